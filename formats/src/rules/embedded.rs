//! A rule file within a pattern file: after the `!` of RLE as in Golly, or in the comments of macrocell.

use std::io::Write;

use lifeboard_engine::Rule;

use super::definition::Definition;
use crate::document::Document;
use crate::document::notes::{one_line, split_tag};
use crate::error::Error;
use crate::text::lines::is_blank;

const HEADING: &str = "@RULE";

/// The definitions of the rules that a file is read for. Any others stay comments.
#[derive(Default)]
pub(crate) struct Embedded {
    /// The names that are looked for, each with its definition once that has begun.
    wanted: Vec<(String, Option<Definition>)>,
    /// The one that the next line belongs to.
    open: Option<usize>,
}

impl Embedded {
    pub(crate) fn look_for(&mut self, name: &str) {
        self.wanted.push((name.into(), None));
    }

    /// Takes a line if it is part of a wanted definition, and returns whether it was.
    pub(crate) fn take(&mut self, text: &str, line: u64) -> Result<bool, Error> {
        if let (HEADING, name) = split_tag(text.trim_start_matches(is_blank)) {
            let name = split_tag(name.trim_start_matches(is_blank)).0;
            self.open =
                self.wanted.iter().position(|(wanted, found)| wanted.eq_ignore_ascii_case(name) && found.is_none());
        }
        let Some(index) = self.open else { return Ok(false) };
        let begun = || Definition { offset: line as i64 - 1, ..Definition::default() };
        self.wanted[index].1.get_or_insert_with(begun).push(text).map(|()| true)
    }

    pub(super) fn definition(&self, name: &str) -> Option<&Definition> {
        self.wanted.iter().find(|(wanted, _)| wanted == name)?.1.as_ref()
    }

    /// The lines that were taken and define no transitions. Only comments can keep them.
    pub(crate) fn lines_of_legends(&self) -> impl Iterator<Item = &str> {
        let texts = self.wanted.iter().filter_map(|(_, found)| Some(found.as_ref()?.text.as_str()));
        texts.filter(|text| !Rule::is_defined_by(text)).flat_map(str::lines)
    }
}

/// Writes the document's rule if it is to be embedded, with `mark` before each line.
pub(crate) fn write(document: &Document, mark: &str, out: &mut impl Write) -> Result<(), Error> {
    let rule = document.world.rule();
    let Some(text) = rule.definition().filter(|_| document.embeds_rule) else { return Ok(()) };
    writeln!(out, "{mark}{HEADING} {rule}")?;
    for (index, line) in text.lines().map(one_line).enumerate() {
        match split_tag(line.trim_start()) {
            (HEADING, _) if index == 0 => {}
            // It still ends a section, but begins no other rule.
            (HEADING, _) => writeln!(out, "{mark}@")?,
            _ => writeln!(out, "{}", [mark, &line].concat().trim_end())?,
        }
    }
    Ok(())
}
