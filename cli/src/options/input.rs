//! Where a pattern comes from.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::{Args, ValueHint};
use lifeboard_formats::{Error, Format, Loaded, Remedy, WarningKind};

use super::{Space, format_parser};
use crate::Console;

/// One pattern to read.
#[derive(Args)]
pub(crate) struct Input {
    /// The pattern, in any format; stdin if it is missing or -
    #[arg(value_hint = ValueHint::FilePath)]
    pub(crate) file: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

impl Input {
    pub(crate) fn load(&self, console: &mut Console) -> Result<Loaded> {
        self.reading.load(self.file.as_deref(), console)
    }
}

/// How patterns are read.
#[derive(Args)]
pub(crate) struct Reading {
    /// Read this format, whatever the content suggests
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(), help_heading = "Input")]
    from: Option<Format>,
    /// Read this slot of an editor workspace; the saved cursor is (0, 0)
    #[arg(long, value_name = "LETTER", value_parser = parse_slot, conflicts_with = "from", help_heading = "Input")]
    slot: Option<char>,
    /// Read this pattern of a zip that holds several
    #[arg(long, value_name = "NAME", conflicts_with = "slot", help_heading = "Input")]
    entry: Option<String>,
    /// Keep the marked states of a History, Super or Investigator rule, and not only its live cells
    #[arg(long, help_heading = "Input")]
    keep_states: bool,
    #[command(flatten)]
    pub(crate) space: Space,
}

fn parse_slot(text: &str) -> Result<char, &'static str> {
    text.parse().ok().filter(char::is_ascii_alphabetic).ok_or("expected one letter from a to z")
}

/// Adds to an error the option or the command that would get at the file.
pub(super) fn suggest(error: Error) -> anyhow::Error {
    match error.remedy() {
        Some(Remedy::ReadAsPositions) => {
            anyhow!("{error}; if each pair is the x and y of a live cell, read it with --from life106")
        }
        Some(Remedy::ChooseSlot) => anyhow!("{error}; name one of its slots with --slot"),
        Some(Remedy::ReadAsHaul) => anyhow!("{error}; `life merge` shows it"),
        Some(Remedy::ChooseEntry) => anyhow!("{error}; name one with --entry"),
        Some(Remedy::SupplyRule) => {
            anyhow!("{error}; --rules adds a folder, and `life list rules` has the built-in names")
        }
        Some(Remedy::ChooseRule) => anyhow!("{error}; --rule gives it another rule"),
        _ => error.into(),
    }
}

impl Reading {
    /// Reads a file or stdin, reports the warnings, and gives the pattern the rule and topology that were asked for.
    pub(crate) fn load(&self, file: Option<&Path>, console: &mut Console) -> Result<Loaded> {
        let file = file.filter(|&file| file != "-");
        let mut options = self.space.folders.options(file)?;
        options.format = self.from;
        options.slot = self.slot;
        options.entry = self.entry.clone();
        options.keep_states = self.keep_states;
        options.rule_name = self.space.rule_name()?.map(String::from);
        if file.is_none() && console.typing {
            console.remark("life: reading a pattern from the terminal; end it with Ctrl+D, or name a file");
        }
        let name = file.unwrap_or(Path::new("stdin"));
        let loaded = file.map_or_else(|| options.read(&mut console.stdin), |file| options.load(file));
        let mut loaded = loaded.map_err(|error| suggest(error.in_file(name)))?;
        for warning in &loaded.warnings {
            let is_avoidable = warning.kind() == WarningKind::StatesLost && options.rule_name.is_none();
            let advice = if is_avoidable { "; --keep-states keeps them all" } else { "" };
            console.warn(format_args!("{}: {warning}{advice}", name.display()));
        }
        if self.space.ignores_margin(&loaded.document.world)? {
            console.warn(format_args!(
                "{}: --margin does nothing to a board; add --edges none to go by the bounds",
                name.display()
            ));
        }
        loaded.document.world = self.space.apply(std::mem::take(&mut loaded.document.world))?;
        Ok(loaded)
    }
}
