//! Reading: detection, then the format's own reader, then the steps that all formats share.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use lifeboard_engine::{Count, Pattern, Point, Rule, Topology, World};

use crate::detect::detect;
use crate::error::quoted;
use crate::lines::{Lines, is_blank};
use crate::notes::Notes;
use crate::rule_spec::{parse_rule, parse_suffix};
use crate::{Document, Error, Format, Warning, WarningKind, apgcode, cells, grid, life105, life106, macrocell, rle};

/// A file that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// What it holds.
    pub document: Document,
    /// The format it was in.
    pub format: Format,
    /// What was lost or guessed.
    pub warnings: Vec<Warning>,
}

/// Ways to overrule what a file says.
///
/// ```
/// let mut options = lifeboard_formats::ReadOptions::default();
/// options.format = Some(lifeboard_formats::Format::Life106);
/// let loaded = options.read(&b"1 0\n1 1\n"[..])?;
/// assert_eq!(loaded.document.world.pattern().population(), 2u8.into());
/// # Ok::<(), lifeboard_formats::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Reads this format, in place of the one that the content suggests.
    pub format: Option<Format>,
    /// Replaces the file's rule, which then need not be one that we can run.
    pub rule: Option<Rule>,
    /// Reads this slot of a [`Workspace`](crate::Workspace). An empty slot is an empty pattern.
    pub slot: Option<char>,
}

/// Reads a pattern in any format, packed with gzip or not.
pub fn read(source: impl Read) -> Result<Loaded, Error> {
    ReadOptions::default().read(source)
}

/// Reads the pattern file at `path`.
pub fn load(path: impl AsRef<Path>) -> Result<Loaded, Error> {
    ReadOptions::default().load(path)
}

impl ReadOptions {
    /// As [`read`], with these options.
    pub fn read(&self, source: impl Read) -> Result<Loaded, Error> {
        if let Some(letter) = self.slot {
            let mut loaded = crate::workspace::read_slot(source, letter)?;
            loaded.document.world = self.rule.iter().cloned().fold(loaded.document.world, World::with_rule);
            return Ok(loaded);
        }
        let mut lines = Lines::new(source)?;
        let format = self.format.map_or_else(|| detect(&mut lines), Ok)?;
        lines.rewind();
        let mut found = Found { rule: self.rule.clone(), rule_is_forced: self.rule.is_some(), ..Found::default() };
        let reader = match format {
            Format::Grid => grid::read_grid,
            Format::Board => grid::read_board,
            Format::Rle => rle::read,
            Format::Cells => cells::read,
            Format::Life105 => life105::read,
            Format::Life106 => life106::read,
            Format::Macrocell => macrocell::read,
            Format::Apgcode => apgcode::read,
        };
        let pattern = reader(&mut lines, &mut found)?;
        Ok(found.finish(pattern, format))
    }

    /// As [`load`], with these options.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Loaded, Error> {
        File::open(&path).map_err(Error::from).and_then(|file| self.read(file)).map_err(|error| error.in_file(path))
    }
}

/// Everything but the cells that a reader has found so far.
#[derive(Default)]
pub(crate) struct Found {
    pub(crate) notes: Notes,
    pub(crate) topology: Topology,
    pub(crate) generation: Option<Count>,
    rule: Option<Rule>,
    rule_is_forced: bool,
    warnings: Vec<Warning>,
}

impl Found {
    /// Adds a warning, unless it has been given.
    pub(crate) fn warn(&mut self, kind: WarningKind, message: impl Into<String>) {
        let warning = Warning::new(kind, message);
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Takes a rule with its suffix. Returns whether it is a rule with marked states, such as LifeHistory.
    pub(crate) fn set_rule(&mut self, text: &str) -> Result<bool, Error> {
        let (name, suffix) = text.split_once(':').map_or((text, None), |(name, suffix)| (name, Some(suffix)));
        let name = name.trim_matches(is_blank);
        let lower_case = name.to_ascii_lowercase();
        let plain = ["history", "super"].iter().find_map(|ending| lower_case.strip_suffix(ending));
        if !self.rule_is_forced {
            self.rule = Some(plain.and_then(|plain| parse_rule(plain).ok()).map_or_else(|| parse_rule(name), Ok)?);
        }
        if plain.is_some() {
            self.warn(
                WarningKind::StatesLost,
                format!("{} was read with two states: its odd states are alive", quoted(name)),
            );
        }
        self.topology = suffix.map_or(Ok(Topology::Plane), parse_suffix)?;
        Ok(plain.is_some())
    }

    fn finish(mut self, pattern: Pattern, format: Format) -> Loaded {
        let world = World::new(pattern.clone()).with_topology(self.topology);
        let dropped =
            self.topology.size().and_then(|_| pattern.population().checked_sub(&world.pattern().population()));
        if let Some(dropped) = dropped.filter(|dropped| !dropped.is_zero()) {
            let message = format!("live cells outside the {} were dropped: {dropped}", self.topology);
            self.warn(WarningKind::CellsLost, message);
        }
        let Notes { name, author, comments, generation, .. } = self.notes;
        let generation = self.generation.or(generation).unwrap_or_default();
        let world = world.with_rule(self.rule.unwrap_or_default()).with_generation(generation);
        Loaded { document: Document { world, name, author, comments }, format, warnings: self.warnings }
    }
}

/// Reads two signed integers with blanks between them.
pub(crate) fn parse_point(text: &str) -> Option<Point> {
    let mut numbers = text.split(is_blank).filter(|word| !word.is_empty());
    let point = Point { x: numbers.next()?.parse().ok()?, y: numbers.next()?.parse().ok()? };
    numbers.next().is_none().then_some(point)
}

pub(crate) fn parse_generation(text: &str) -> Result<Count, Error> {
    text.parse().map_err(|error| Error::malformed(format!("{} is not a generation: {error}", quoted(text))))
}

/// Keeps cells at positions of any size within `i64`, by counting from the first position given.
#[derive(Default)]
pub(crate) struct Anchor {
    origin: Option<Point>,
    /// Set once a position has been given that is small as it stands, which makes (0, 0) the origin.
    pub(crate) at_zero: bool,
}

impl Anchor {
    pub(crate) fn offset(&mut self, position: &Point) -> Result<(i64, i64), Error> {
        let small = |point: &Point| i64::try_from(&point.x).ok().zip(i64::try_from(&point.y).ok());
        let origin = self.origin.get_or_insert_with(|| {
            self.at_zero = small(position).is_some_and(|(x, y)| x.unsigned_abs().max(y.unsigned_abs()) < 1 << 32);
            if self.at_zero { Point::default() } else { position.clone() }
        });
        Ok(small(&(position - origin)).ok_or(lifeboard_engine::Error::TooWide)?)
    }

    pub(crate) fn place(self, pattern: &Pattern) -> Pattern {
        pattern.shift(&self.origin.unwrap_or_default())
    }
}
