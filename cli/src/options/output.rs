//! Where a pattern goes.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use lifeboard_formats::{Document, Format, ImageFormat, Warning};

use super::format_parser;
use crate::Console;
use crate::console::usage;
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

/// Finds a missing folder before the work, and not after it.
pub(crate) fn check_folder(file: &Path) -> Result<()> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "{}: there is no folder {}", file.display(), folder.display());
    Ok(())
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

    /// Writes the pattern to its file or to stdout. A frame of a run goes under its generation.
    pub(crate) fn write(
        &self,
        document: &Document,
        format: Format,
        frame: bool,
        console: &mut Console,
    ) -> Result<Vec<Warning>> {
        let write = |out: &mut dyn std::io::Write| {
            if frame {
                lifeboard_formats::write_frame(document, format, out)
            } else {
                lifeboard_formats::write(document, format, out)
            }
        };
        Ok(match self.file().map(|file| (file, file.to_str())) {
            Some((_, Some(name))) if frame => {
                lifeboard_formats::save_with(name.replace("{gen}", &document.world.generation().to_string()), write)?
            }
            Some((file, _)) => lifeboard_formats::save_with(file, write)?,
            None => write(console.stdout)?,
        })
    }

    /// Writes a command's one result: the pattern, its JSON, or both.
    pub(crate) fn deliver(&self, document: &Document, format: Format, console: &mut Console) -> Result<()> {
        if self.takes_pattern() {
            self.write(document, format, false, console)?.iter().for_each(|warning| console.warn(warning));
        }
        if self.json { Summary::of(document, format).write_json(console.stdout) } else { Ok(()) }
    }
}
