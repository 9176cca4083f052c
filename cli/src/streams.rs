//! Reports on each pattern of a stream: on all cores, in order, and past any that fail.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use lifeboard_engine::Tuning;
use lifeboard_engine::system::map_in_order;
use lifeboard_formats::sequence::{Unread, for_each_pattern};
use lifeboard_formats::{Error, Loaded, ReadOptions};

use crate::Console;
use crate::advice::suggest;
use crate::console::{input_name, open_input};
use crate::options::Space;
use crate::report::{Formatted, Origin, Report, Style};

/// Patterns are handed to the threads once there are this many, or they take this many bytes, or have waited this long.
const MAX_WAITING: usize = 1 << 15;
const MAX_BYTES: usize = 16 << 20;
const MAX_WAIT: Duration = Duration::from_millis(500);
/// A thread takes at most this many at a time, and fewer where that gives each thread several turns.
const MAX_PER_TASK: usize = 64;
const MIN_TASKS: usize = 64;

/// What has come of one pattern.
struct Answer {
    warnings: Vec<String>,
    report: Result<Formatted>,
}

pub(crate) struct Streams<'a> {
    style: Style,
    space: &'a Space,
    tuning: &'a Tuning,
    names_files: bool,
    reported: u64,
    failed: u64,
    failed_files: u64,
}

impl<'a> Streams<'a> {
    pub(crate) fn new(style: Style, space: &'a Space, tuning: &'a Tuning, names_files: bool) -> Self {
        Self { style, space, tuning, names_files, reported: 0, failed: 0, failed_files: 0 }
    }

    fn answers<R: Report>(
        &self,
        (file, options): (&Path, &ReadOptions),
        texts: &[Unread],
        work: &mut impl FnMut(&[Loaded]) -> Result<Vec<Result<R>>>,
    ) -> Result<Vec<Answer>> {
        let place = |text: &Unread| format!("{}: line {}", file.display(), text.line());
        let mut patterns = Vec::new();
        let mut read = |text: &Unread| {
            let mut loaded = text.read(options).map_err(|error| suggest(error.in_file(file)))?;
            let world = self.space.apply(std::mem::take(&mut loaded.document.world));
            let world = world.and_then(|world| self.space.with_margin(world));
            loaded.document.world = world.map_err(|error| anyhow!("{}: {error}", place(text)))?;
            let warnings = Vec::from_iter(loaded.warnings.iter().map(|warning| format!("{}: {warning}", place(text))));
            patterns.push(loaded);
            anyhow::Ok(warnings)
        };
        let readings = Vec::from_iter(texts.iter().map(&mut read));
        let mut reports = work(&patterns)?.into_iter();
        let answer = |(text, reading): (&Unread, Result<Vec<String>>)| match reading {
            Err(error) => Answer { warnings: Vec::new(), report: Err(error) },
            Ok(warnings) => {
                let origin = Origin { path: self.names_files.then_some(file), line: Some(text.line()) };
                let report = reports.next().expect("each pattern has a report");
                let report = report.and_then(|report| self.style.format(origin, &report));
                Answer { warnings, report: report.map_err(|error| anyhow!("{}: {error}", place(text))) }
            }
        };
        Ok(texts.iter().zip(readings).map(answer).collect())
    }

    fn print<R: Report, W: FnMut(&[Loaded]) -> Result<Vec<Result<R>>>>(
        &mut self,
        source: (&Path, &ReadOptions),
        texts: &[Unread],
        console: &mut Console,
        worker: &(impl Fn(Tuning) -> W + Sync),
    ) -> Result<()> {
        let (this, mut reported, mut failed) = (&*self, self.reported, self.failed);
        let worker = |tuning| {
            let mut work = worker(tuning);
            move |texts| this.answers(source, texts, &mut work)
        };
        let tasks = texts.chunks((texts.len() / MIN_TASKS).clamp(1, MAX_PER_TASK));
        map_in_order(self.tuning, tasks, worker, |answers: Result<Vec<Answer>>| {
            let mut printed = Vec::new();
            for Answer { warnings, report } in answers? {
                warnings.iter().for_each(|warning| console.warn(warning));
                match report {
                    Ok(report) => {
                        report.print(reported == 0, &mut printed)?;
                        reported += 1;
                    }
                    Err(error) => {
                        console.remark(format_args!("life: {error:#}"));
                        failed += 1;
                    }
                }
            }
            anyhow::Ok(console.stdout.write_all(&printed)?)
        })?;
        (self.reported, self.failed) = (reported, failed);
        Ok(console.stdout.flush()?)
    }

    /// One file of several that cannot be read does not stop the others.
    fn pass_over(&mut self, error: Error, console: &mut Console) -> Result<()> {
        if !self.names_files {
            return Err(error.into());
        }
        console.remark(format_args!("life: {error}"));
        self.failed_files += 1;
        Ok(())
    }

    /// Reports on the patterns of a file, or of stdin for `-`.
    pub(crate) fn report_on<R: Report, W: FnMut(&[Loaded]) -> Result<Vec<Result<R>>>>(
        &mut self,
        file: &Path,
        options: &ReadOptions,
        console: &mut Console,
        worker: &(impl Fn(Tuning) -> W + Sync),
    ) -> Result<()> {
        let name = input_name(Some(file));
        let source = open_input(Some(file), console.stdin);
        let (stdin, stdout, stderr) = (&mut std::io::empty(), &mut *console.stdout, &mut *console.stderr);
        let console = &mut Console { stdin, stdout, stderr, ..*console };
        let source = match source {
            Ok(source) => source,
            Err(error) => return self.pass_over(error, console),
        };
        let (mut waiting, mut bytes, mut since, mut printed) = (Vec::new(), 0, Instant::now(), Ok(()));
        let read = for_each_pattern(source, |text| {
            bytes += text.bytes();
            waiting.push(text);
            if waiting.len() == MAX_WAITING || bytes >= MAX_BYTES || since.elapsed() >= MAX_WAIT {
                printed = self.print((name, options), &std::mem::take(&mut waiting), console, worker);
                (bytes, since) = (0, Instant::now());
            }
            printed.is_ok()
        });
        printed?;
        self.print((name, options), &waiting, console, worker)?;
        read.or_else(|error| self.pass_over(error.in_file(name), console))
    }

    pub(crate) fn finish(self) -> Result<()> {
        ensure!(self.failed_files == 0, "{} of the files could not be read to the end", self.failed_files);
        ensure!(self.failed == 0, "{} of the {} patterns were left out", self.failed, self.failed + self.reported);
        Ok(())
    }
}
