//! Where a pattern goes.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use lifeboard_engine::World;
use lifeboard_formats::render::ImageFormat;
use lifeboard_formats::report::Summary;
use lifeboard_formats::save::{Content, Destination};
use lifeboard_formats::{Document, Format, Loaded, Output, WriteOptions};

use super::{NoteOptions, one_of, take_rule_along};
use crate::Console;
use crate::advice::suggest;
use crate::console::{input_name, named_file, usage};
use crate::report::write_json;
use crate::saving::{is_input, write_pattern};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputOptions {
    /// Write this file, whole or not at all, in place of stdout; a final .gz compresses it
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(crate) output: Option<PathBuf>,
    /// The format to write, in its plain form [default: by the output's extension, else as the input]
    #[arg(long, value_name = "FORMAT", value_parser = one_of::<Format>())]
    pub(crate) to: Option<Format>,
    /// Replace the input even if a part of it would be lost
    #[arg(long)]
    pub(crate) force: bool,
    /// Describe the result in JSON on stdout; only --output then gets the pattern
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) notes: NoteOptions,
}

impl OutputOptions {
    pub(crate) fn file(&self) -> Option<&Path> {
        named_file(self.output.as_deref())
    }

    /// Whether the cells are wanted anywhere.
    pub(crate) fn takes_pattern(&self) -> bool {
        self.file().is_some() || !self.json
    }

    /// What these options and those of the rule and the board say about the result.
    pub(crate) fn wishes(&self, sets: WriteOptions<'static>, console: &Console) -> Result<WriteOptions<'_>> {
        if self.to.is_none() && self.file().and_then(ImageFormat::from_path).is_some() {
            return Err(usage("pictures are made by `life render`"));
        }
        if self.to == Some(Format::Npy) && self.is_shown(console) {
            return Err(usage("npy is binary; write it to a file or a pipe"));
        }
        Ok(WriteOptions { format: self.to, path: self.file(), ..sets })
    }

    fn is_shown(&self, console: &Console) -> bool {
        self.file().is_none() && console.columns.is_some()
    }

    /// The way to write what comes of a `source`. It is as [`Output::of`], but no array garbles a terminal.
    pub(crate) fn choose(&self, source: &Loaded, result: &World, wishes: WriteOptions, console: &Console) -> Output {
        let output = Output::of(source, result, wishes);
        if output.format() == Format::Npy && self.is_shown(console) {
            Output::new(Format::Grid, wishes)
        } else {
            output
        }
    }

    /// Refuses to write to `file` if that is the `input`, and not all of it would survive in a result like this one.
    pub(crate) fn protect(
        &self,
        file: Option<&Path>,
        (input, source): (Option<&Path>, &Loaded),
        result: &Document,
        output: Output,
    ) -> Result<()> {
        let Some(file) = file.filter(|file| !self.force && is_input(file, input)) else { return Ok(()) };
        output.check_replacing(source, result).map_err(|error| suggest(error.in_file(file)))
    }

    /// Refuses to replace an `input` that only steers the work, so that no result could stand for it.
    pub(crate) fn spare(&self, input: &Path) -> Result<()> {
        ensure!(
            self.force || !self.file().is_some_and(|file| is_input(file, Some(input))),
            "{}: this is an input, and was not replaced; write another file, or --force replaces it all the same",
            input_name(Some(input)).display()
        );
        Ok(())
    }

    /// Makes a result of the `input` ready for `file`: it takes its rule along, and is [protected](Self::protect).
    pub(crate) fn prepare(
        &self,
        file: Option<&Path>,
        (input, source): (Option<&Path>, &Loaded),
        result: &mut Document,
        output: Output,
    ) -> Result<()> {
        take_rule_along(result, input, file);
        self.protect(file, (input, source), result, output)
    }

    /// Checks the output before the work, and not after it.
    pub(crate) fn open(&self) -> Result<Option<Destination>> {
        Ok(self.file().map(|file| Destination::open(file, Content::Pattern)).transpose()?)
    }

    /// Writes a pattern with the notes that were asked for, if it is wanted anywhere.
    pub(crate) fn write(
        &self,
        destination: Option<&Destination>,
        document: &Document,
        output: Output,
        console: &mut Console,
    ) -> Result<()> {
        if self.takes_pattern() {
            let warnings = write_pattern(destination, &self.notes.apply(document.clone()), output, false, console)?;
            warnings.iter().for_each(|warning| console.warn(warning));
        }
        Ok(())
    }

    /// Writes a command's one result: the pattern, its JSON, or both.
    pub(crate) fn deliver(
        &self,
        destination: Option<&Destination>,
        document: &Document,
        output: Output,
        console: &mut Console,
    ) -> Result<()> {
        self.write(destination, document, output, console)?;
        let summary = || Summary::of(&self.notes.apply(document.clone()), output.format());
        if self.json { write_json(console.stdout, &summary()) } else { Ok(()) }
    }
}
