//! Where a pattern comes from.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::{Args, ValueHint};
use lifeboard_engine::{NamedPattern, Rule, Tuning, World};
use lifeboard_formats::render::Color;
use lifeboard_formats::{Error, Format, Loaded, ReadOptions};

use super::{Space, one_of};
use crate::Console;
use crate::advice::suggest;
use crate::batch::Batch;
use crate::console::{input_name, named_file, usage};
use crate::report::{Formatted, Origin, Report, Style};
use crate::streams::Streams;

/// One pattern to read.
#[derive(Args)]
pub(crate) struct Input {
    /// The pattern: a file in any format, a name from `life list patterns` or an apgcode; stdin if it is missing or -
    #[arg(value_hint = ValueHint::FilePath)]
    pub(crate) file: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

impl Input {
    pub(crate) fn load(&self, console: &mut Console) -> Result<Loaded> {
        self.reading.load(self.file.as_deref(), console)
    }

    pub(crate) fn load_world(&self, console: &mut Console) -> Result<World> {
        self.reading.load_world(self.file.as_deref(), console)
    }
}

/// Any number of patterns to read.
#[derive(Args)]
pub(crate) struct Inputs {
    /// The patterns: files, folders of them, names from `life list patterns` or apgcodes; stdin if there is none
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
    files: Vec<PathBuf>,
    /// Also take subfolders
    #[arg(long, requires = "files")]
    recursive: bool,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

/// Patterns to report on.
#[derive(Args)]
pub(crate) struct Reports {
    /// Take each pattern of a stream: RLE after RLE, an apgcode to a line, or a census of Catagolue as CSV
    #[arg(long, conflicts_with_all = ["recursive", "from", "slot", "entry", "marks"])]
    pub(crate) each: bool,
    #[command(flatten)]
    pub(crate) style: Style,
    #[command(flatten)]
    pub(crate) inputs: Inputs,
}

impl Inputs {
    pub(crate) fn are_several(&self) -> bool {
        self.files.len() > 1 || self.files.iter().any(|file| file.is_dir())
    }

    pub(crate) fn first(&self) -> Option<&Path> {
        self.files.first().map(PathBuf::as_path)
    }

    /// For a command that writes a file for each input: the batch, if it has a folder for them.
    pub(crate) fn batch_into(&self, folder: Option<&Path>, console: &mut Console) -> Result<Option<Batch>> {
        match (folder, &self.files[..]) {
            (Some(_), []) => Err(usage("--output-dir needs the files to work on")),
            (Some(_), _) => self.batch(folder, console).map(Some),
            (None, [_, _, ..]) => Err(usage("several files need --output-dir; to name the output of one, use -o")),
            (None, _) if self.are_several() => Err(usage("a folder of files needs --output-dir")),
            (None, _) => Ok(None),
        }
    }

    fn batch(&self, outputs: Option<&Path>, console: &mut Console) -> Result<Batch> {
        self.reading.space.rule_name()?;
        Batch::new(&self.files, self.recursive, outputs, console)
    }
}

impl Reports {
    /// Prints a report on each file.
    pub(crate) fn on_files(
        &self,
        threads: Option<NonZeroUsize>,
        console: &mut Console,
        report: impl Fn(Loaded, Origin, &mut Console) -> Result<Formatted> + Sync,
    ) -> Result<()> {
        let reading = &self.inputs.reading;
        let load = |file: Option<&Path>, console: &mut Console| {
            let mut loaded = reading.load(file, console)?;
            loaded.document.world = reading.space.with_margin(loaded.document.world)?;
            anyhow::Ok(loaded)
        };
        if !self.inputs.are_several() {
            return report(load(self.inputs.first(), console)?, Origin::default(), console)?
                .print(true, console.stdout);
        }
        let mut is_first = true;
        self.inputs.batch(None, console)?.run(
            "described",
            threads,
            console,
            |file, console| {
                report(load(Some(&file.path), console)?, Origin { path: Some(&file.path), line: None }, console)
            },
            |_, formatted, console| formatted.print(std::mem::take(&mut is_first), console.stdout),
        )
    }

    /// Prints a report on each pattern of each file. Each thread calls `worker` once, for a function that reports on
    /// several patterns at a time.
    pub(crate) fn on_streams<R: Report, W: FnMut(&[Loaded]) -> Result<Vec<Result<R>>>>(
        &self,
        tuning: &Tuning,
        console: &mut Console,
        worker: impl Fn(Tuning) -> W + Sync,
    ) -> Result<()> {
        let Inputs { files, reading, .. } = &self.inputs;
        let mut streams = Streams::new(self.style, &reading.space, tuning, files.len() > 1);
        for file in if files.is_empty() { vec![Path::new("-")] } else { files.iter().map(PathBuf::as_path).collect() } {
            streams.report_on(file, &reading.options(None)?, console, &worker)?;
        }
        streams.finish()
    }
}

/// How patterns are read.
#[derive(Args)]
pub(crate) struct Reading {
    /// Read this format, whatever the content suggests
    #[arg(long, value_name = "FORMAT", value_parser = one_of::<Format>(), help_heading = "Input")]
    from: Option<Format>,
    /// Read this slot of an editor workspace; the saved cursor is (0, 0)
    #[arg(long, value_name = "LETTER", value_parser = parse_slot, conflicts_with = "from", help_heading = "Input")]
    slot: Option<char>,
    /// Read this pattern of a zip that holds several
    #[arg(long, value_name = "NAME", conflicts_with = "slot", help_heading = "Input")]
    entry: Option<String>,
    /// Read a picture in which these characters are the states from 0; with a space first, it lies on the plane
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, conflicts_with = "slot", help_heading = "Input")]
    marks: Option<String>,
    /// The colour of the dead cells, when a PNG, GIF, BMP or Netpbm picture is read as a board
    #[arg(long, value_name = "COLOR", help_heading = "Input")]
    background: Option<Color>,
    #[command(flatten)]
    pub(crate) space: Space,
}

fn parse_slot(text: &str) -> Result<char, &'static str> {
    text.parse().ok().filter(char::is_ascii_alphabetic).ok_or("expected one letter from a to z")
}

/// Reads a file, or if there is none, the pattern that its name stands for. That is read under any `rule`.
fn load_file_or_name(options: ReadOptions, file: &Path, rule: Option<&Rule>) -> Result<Loaded, Error> {
    let word = file.to_str().filter(|_| file.symlink_metadata().is_err() || file.is_dir());
    let rule_name = options.rule_name.clone().filter(|_| rule.is_none());
    let for_word = ReadOptions { rule: rule.cloned(), rule_name, ..options.clone() };
    word.and_then(|word| for_word.read_word(word)).unwrap_or_else(|| options.load(file))
}

impl Reading {
    /// Reads a pattern, and gives it the topology that was asked for.
    pub(crate) fn load(&self, file: Option<&Path>, console: &mut Console) -> Result<Loaded> {
        let mut loaded = self.read(file, console)?;
        if self.space.ignores_margin(&loaded.document.world)? {
            console.warn(format_args!(
                "{}: --margin does nothing to a board; add --edges none to go by the bounds",
                input_name(file).display()
            ));
        }
        loaded.document.world = self.space.apply(std::mem::take(&mut loaded.document.world))?;
        Ok(loaded)
    }

    /// Reads a pattern without its notes, and gives it the topology and the margin that were asked for.
    pub(crate) fn load_world(&self, file: Option<&Path>, console: &mut Console) -> Result<World> {
        self.space.with_margin(self.load(file, console)?.document.world)
    }

    fn options(&self, file: Option<&Path>) -> Result<ReadOptions> {
        Ok(ReadOptions {
            format: self.from,
            slot: self.slot,
            entry: self.entry.clone(),
            marks: self.marks.clone(),
            background: self.background,
            rule_name: self.space.rule_name()?.map(String::from),
            ..self.space.rules.options(file)?
        })
    }

    /// Reads a file or stdin under the rule that was asked for, and reports the warnings.
    pub(crate) fn read(&self, file: Option<&Path>, console: &mut Console) -> Result<Loaded> {
        self.read_for(None, file, console)
    }

    /// Reads a pattern that is to go with another. A name, an apgcode or runs are taken under the other's `rule`.
    pub(crate) fn read_for(&self, rule: Option<&Rule>, file: Option<&Path>, console: &mut Console) -> Result<Loaded> {
        let file = named_file(file);
        let (options, name) = (self.options(file)?, input_name(file));
        if file.is_none() && console.typing {
            console.remark("life: reading a pattern from the terminal; end it with Ctrl+D, or name a file");
        }
        let loaded = match file {
            Some(file) => load_file_or_name(options, file, rule),
            None => options.read(&mut console.stdin),
        };
        let is_unknown_word = |word: &&str| {
            !name.exists() && !word.contains(['.', '/', '\\']) && ReadOptions::default().read_word(word).is_none()
        };
        let loaded = loaded.map_err(|error| {
            match (error.in_file(name), file.and_then(Path::to_str).filter(is_unknown_word)) {
                (error, Some(word)) => {
                    let nearest = NamedPattern::nearest_name(word).map(|name| format!("; the nearest is {name}"));
                    anyhow!("{error}; nor is it a name from `life list patterns`{}", nearest.unwrap_or_default())
                }
                (error, None) => suggest(error),
            }
        })?;
        for warning in &loaded.warnings {
            console.warn(format_args!("{}: {warning}", name.display()));
        }
        Ok(loaded)
    }
}
