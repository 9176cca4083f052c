//! A pattern of which some cells are unknown.

use std::io::Read;
use std::path::Path;

use lifeboard_engine::{Pattern, Rect, Topology, World};

use crate::codec::{ALIVE, DEAD, ReadOptions, is_header};
use crate::container::gunzipped;
use crate::document::Loaded;
use crate::error::Error;
use crate::files::sequence::{for_each_line, named_rule};
use crate::limits::Metered;

/// The bytes in its file, which is read whole.
const MAX_BYTES: u64 = 64 << 20;
/// The state of an unknown cell under LifeHistory, and under Barrister's LifeBellman.
const UNKNOWN_IN_HISTORY: u8 = 2;
const UNKNOWN_IN_BELLMAN: u8 = 5;

/// A picture with `?` for an unknown cell, LifeHistory with state 2, or LifeBellman with state 5.
#[derive(Clone, Debug)]
pub struct Partial {
    /// The file, whose world has the live cells on the plane, under a rule without marks.
    pub loaded: Loaded,
    /// The cells that may be alive or dead.
    pub unknown: Pattern,
    /// The box that the file shows.
    pub bounds: Rect,
}

/// The marks of a dead, a live and an unknown cell, if the text is a picture that has the last.
fn marks_with_unknown(bytes: &[u8]) -> Result<Option<String>, Error> {
    let (mut seen, is_mark) =
        (String::new(), |mark: &char| *mark == '?' || DEAD.contains(mark) || ALIVE.contains(mark));
    for_each_line(bytes, |_, text| {
        // Above the header of an RLE, `#O ?` would pass for a row.
        if is_header(text) {
            seen.clear();
            return false;
        }
        // A title or a comment has words, and may well ask a question.
        if !text.starts_with('!') && text.chars().all(|mark| is_mark(&mark) || !mark.is_alphanumeric()) {
            for mark in text.chars().filter(is_mark) {
                seen.extend((!seen.contains(mark)).then_some(mark));
            }
        }
        true
    })?;
    let first_of = |marks: &[char]| marks.iter().copied().find(|&mark| seen.contains(mark)).unwrap_or(marks[0]);
    Ok(seen.contains('?').then(|| String::from_iter([first_of(&DEAD), first_of(&ALIVE), '?'])))
}

impl Partial {
    /// This pattern with so many more unknown cells on each side of its box.
    pub fn with_margin(self, margin: u16) -> Self {
        let bounds = self.bounds.padded(margin);
        Self { unknown: self.unknown | (Pattern::filled(&bounds) - Pattern::filled(&self.bounds)), bounds, ..self }
    }

    /// Reads one, or any other pattern as one with no unknown cells. Rule files are sought in the `folder` of its file.
    pub fn read(source: impl Read, folder: Option<&Path>, options: &ReadOptions) -> Result<Self, Error> {
        let (mut bytes, refusal) = (Vec::new(), || Error::too_large("the file is over the limit of 64 MiB"));
        Metered { inner: gunzipped(source)?, left: MAX_BYTES, refusal }.read_to_end(&mut bytes)?;
        // What is not text is left to the reader of patterns.
        let is_bellman =
            named_rule(&bytes[..]).ok().flatten().is_some_and(|name| name.eq_ignore_ascii_case("LifeBellman"));
        let marks = options.marks.clone().or_else(|| marks_with_unknown(&bytes).ok()?);
        let rule = (is_bellman || marks.is_some()).then(|| "LifeHistory".parse().expect("it is built in"));
        let mut loaded =
            ReadOptions { rule, rule_name: None, marks, ..options.clone() }.read_beside(&bytes[..], folder)?;

        let states = &loaded.document.world;
        let unknown = match states.rule().has_marks() {
            true => states.pattern().cells_in(if is_bellman { UNKNOWN_IN_BELLMAN } else { UNKNOWN_IN_HISTORY }),
            false => Pattern::default(),
        };
        if !loaded.format.is_table() && states.topology() != Topology::Plane {
            return Err(Error::malformed(format!("this lies on a {}, and not on the plane", states.topology())));
        }
        let bounds = states.extent().into_iter().chain(loaded.frame.clone()).reduce(|one, other| one.union(&other));
        let rule = match (&options.rule_name, &options.rule) {
            (Some(name), _) => options.find_rule(name)?.rule,
            (None, rule) => rule.as_ref().unwrap_or(states.rule()).clone(),
        };
        let alive = states.live_cells() - &unknown;
        // Under B0 the generation says whether empty space is alive.
        let empty = World::default().with_rule(rule.without_marks()).with_generation(states.generation().clone());
        loaded.document.world = empty.excerpt(alive);
        Ok(Self { loaded, unknown, bounds: bounds.ok_or_else(|| Error::malformed("the pattern has no cells"))? })
    }
}
