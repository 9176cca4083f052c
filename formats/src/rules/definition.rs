//! The text of a rule file, and where it came from.

use std::io::Read;
use std::path::PathBuf;

use lifeboard_engine::Rule;

use crate::error::Error;
use crate::text::lines::Lines;

/// The rule that a name stands for.
pub(crate) struct FoundRule {
    pub(crate) rule: Rule,
    /// Whether its definition came with the pattern.
    pub(crate) is_embedded: bool,
    /// The faults of its file that were passed over.
    pub(crate) slips: Vec<String>,
}

/// The text of a rule file, as it is read.
#[derive(Clone, Default)]
pub(super) struct Definition {
    pub(super) text: String,
    /// What to add to a line's number in the text to get that in its file.
    pub(super) offset: i64,
    /// Its file, or its entry of a zip. With neither, it is in the pattern's own text.
    pub(super) path: Option<PathBuf>,
    pub(super) entry: Option<String>,
}

impl Definition {
    pub(super) fn push(&mut self, line: &str) -> Result<(), Error> {
        if self.text.len() + line.len() >= Rule::MAX_DEFINITION_BYTES {
            return Err(Error::too_large("the rule is over the limit of 32 MiB"));
        }
        self.text.extend([line, "\n"]);
        Ok(())
    }

    pub(super) fn read(source: impl Read, heading: &str) -> Result<Self, Error> {
        let mut definition =
            Self { text: heading.into(), offset: -(heading.lines().count() as i64), ..Self::default() };
        Lines::new(source).for_each(|line| definition.push(&[line.indent, line.text].concat()))?;
        Ok(definition)
    }

    /// Something that is wrong on a line of the text, with its place.
    pub(super) fn fault(&self, line: u64, cause: String) -> Error {
        let error = Error::malformed(cause).on_line(line.saturating_add_signed(self.offset).max(1));
        match (&self.path, &self.entry) {
            (Some(path), _) => error.in_file(path),
            (_, Some(entry)) => error.in_entry(entry),
            _ => error,
        }
    }

    pub(super) fn compile(&self, name: &str) -> Result<FoundRule, Error> {
        let rule = Rule::from_definition(name, &self.text)
            .map_err(|fault| self.fault(fault.line().unwrap_or(1), fault.to_string()))?;
        let slip = |(line, slip): &(u64, String)| self.fault(*line, format!("in the rule {name}, {slip}")).to_string();
        Ok(FoundRule { slips: rule.slips().iter().map(slip).collect(), is_embedded: self.path.is_none(), rule })
    }
}
