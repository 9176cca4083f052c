//! Where a pattern comes from.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::{Args, ValueHint};
use lifeboard_formats::{Error, Format, Loaded, ReadOptions, Remedy};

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
    #[command(flatten)]
    pub(crate) space: Space,
}

fn parse_slot(text: &str) -> Result<char, &'static str> {
    text.parse().ok().filter(char::is_ascii_alphabetic).ok_or("expected one letter from a to z")
}

/// Adds to an error the option or the command that would get at the file.
fn suggest(error: Error) -> anyhow::Error {
    match error.remedy() {
        Some(Remedy::ReadAsPositions) => {
            anyhow!("{error}; if each pair is the x and y of a live cell, read it with --from life106")
        }
        Some(Remedy::ChooseSlot) => anyhow!("{error}; name one of its slots with --slot"),
        Some(Remedy::ReadAsHaul) => anyhow!("{error}; `life merge` shows it"),
        _ => error.into(),
    }
}

impl Reading {
    /// Reads a file or stdin, reports the warnings, and gives the pattern the rule and topology that were asked for.
    pub(crate) fn load(&self, file: Option<&Path>, console: &mut Console) -> Result<Loaded> {
        let mut options = ReadOptions::default();
        options.format = self.from;
        options.slot = self.slot;
        options.rule = self.space.rule()?.map(|spec| spec.rule);
        let file = file.filter(|&file| file != "-");
        if file.is_none() && console.typing {
            console.remark("life: reading a pattern from the terminal; end it with Ctrl+D, or name a file");
        }
        let name = file.unwrap_or(Path::new("stdin"));
        let loaded = file.map_or_else(|| options.read(&mut console.stdin), |file| options.load(file));
        let mut loaded = loaded.map_err(|error| suggest(error.in_file(name)))?;
        loaded.warnings.iter().for_each(|warning| console.warn(format_args!("{}: {warning}", name.display())));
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
