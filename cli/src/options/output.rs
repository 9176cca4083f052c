//! Where a pattern goes.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueHint};
use lifeboard_formats::{Content, Destination, Document, Format, ImageFormat};

use super::format_parser;
use crate::Console;
use crate::console::usage;
use crate::report::{Report, write_json};
use crate::saving::write_pattern;
use crate::summary::Summary;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct Output {
    /// Write this file, whole or not at all, in place of stdout; a final .gz compresses it
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// The format to write [default: by the output's extension, else as the input]
    #[arg(long, value_name = "FORMAT", value_parser = format_parser())]
    pub(crate) to: Option<Format>,
    /// Describe the result in JSON on stdout; only --output then gets the pattern
    #[arg(long)]
    pub(crate) json: bool,
}

impl Output {
    /// For a command whose JSON tells something else.
    pub(crate) fn new(output: Option<PathBuf>, to: Option<Format>) -> Self {
        Self { output, to, json: false }
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&file| file != "-")
    }

    /// Whether the cells are wanted anywhere.
    pub(crate) fn takes_pattern(&self) -> bool {
        self.file().is_some() || !self.json
    }

    pub(crate) fn format(&self, fallback: Format, console: &Console) -> Result<Format> {
        if self.to.is_none() && self.file().and_then(ImageFormat::from_path).is_some() {
            return Err(usage("pictures are made by `life render`"));
        }
        let format = self.to.or_else(|| self.file().and_then(Format::from_path)).unwrap_or(fallback);
        // An array is binary, and would garble a terminal.
        let is_shown = self.file().is_none() && console.columns.is_some();
        match format {
            Format::Npy if is_shown && self.to.is_some() => Err(usage("npy is binary; write it to a file or a pipe")),
            Format::Npy if is_shown => Ok(Format::Grid),
            _ => Ok(format),
        }
    }

    /// As [`Output::format`], for what has come of a pattern in the format `source`. It may have no apgcode.
    pub(crate) fn format_of_result(&self, source: Format, console: &Console) -> Result<Format> {
        self.format(if source == Format::Apgcode { Format::Rle } else { source }, console)
    }

    /// Checks the output before the work, and not after it.
    pub(crate) fn open(&self) -> Result<Option<Destination>> {
        Ok(self.file().map(|file| Destination::open(file, Content::Pattern)).transpose()?)
    }

    /// Writes a command's one result: the pattern, its JSON, or both.
    pub(crate) fn deliver(
        &self,
        destination: Option<&Destination>,
        document: &Document,
        format: Format,
        console: &mut Console,
    ) -> Result<()> {
        if self.takes_pattern() {
            write_pattern(destination, document, format, false, console)?
                .iter()
                .for_each(|warning| console.warn(warning));
        }
        if self.json { write_json(console.stdout, &Summary::of(document, format).json()) } else { Ok(()) }
    }
}
