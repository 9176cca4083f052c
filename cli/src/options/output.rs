//! Where a pattern goes.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueHint};
use lifeboard_formats::{Content, Destination, Document, Error, Format, ImageFormat, Warning};

use super::format_parser;
use crate::Console;
use crate::console::usage;
use crate::interrupt::Abandonable;
use crate::report::Summary;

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

/// Saves what `write` writes. A signal in the middle leaves the old file, and nothing beside it.
pub(crate) fn save<T>(
    destination: &Destination,
    write: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<T, Error> {
    if destination.is_stream() {
        return destination.save(write);
    }
    let mut deferral = None;
    destination.save(|out| write(&mut Abandonable { out, deferral: &mut deferral }))
}

/// Writes a pattern to its destination, or else to stdout. A frame of a run goes under its generation.
pub(crate) fn write_pattern(
    destination: Option<&Destination>,
    document: &Document,
    format: Format,
    is_frame: bool,
    console: &mut Console,
) -> Result<Vec<Warning>, Error> {
    let write = |out: &mut dyn Write| {
        if is_frame {
            lifeboard_formats::write_frame(document, format, out)
        } else {
            lifeboard_formats::write(document, format, out)
        }
    };
    match destination {
        Some(destination) => save(destination, write),
        None => write(console.stdout),
    }
}

impl Output {
    pub(crate) fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&file| file != "-")
    }

    /// Whether the cells are wanted anywhere.
    pub(crate) fn takes_pattern(&self) -> bool {
        self.file().is_some() || !self.json
    }

    pub(crate) fn format(&self, fallback: Format) -> Result<Format> {
        if self.to.is_none() && self.file().and_then(ImageFormat::from_path).is_some() {
            return Err(usage("pictures are made by `life render`"));
        }
        Ok(self.to.or_else(|| self.file().and_then(Format::from_path)).unwrap_or(fallback))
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
        if self.json { Summary::of(document, format).write_json(console.stdout) } else { Ok(()) }
    }
}

/// The name of a file without its final `.gz`, if it has one.
pub(crate) fn unpacked_name(file: &Path) -> Option<PathBuf> {
    file.extension()?.eq_ignore_ascii_case("gz").then(|| file.with_extension(""))
}
