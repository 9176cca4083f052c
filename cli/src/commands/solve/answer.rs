//! The options that all questions share, and what is done with the answers.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use lifeboard_engine::solve::{Question, Solver};
use lifeboard_engine::{Control, Error, Transform, Tuning, World};
use lifeboard_formats::report::Summary;
use lifeboard_formats::save::Destination;
use lifeboard_formats::solving::write_dimacs;
use lifeboard_formats::{Document, Error as FileError, ErrorKind, Format, Loaded, Output, WriteOptions};
use serde::Serialize;

use crate::console::usage;
use crate::options::{OutputOptions, TuningOptions, parse_u64};
use crate::progress::Progress;
use crate::report::write_json;
use crate::saving::{is_input, save_or_print};
use crate::{Console, interrupt};

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(super) struct Asking {
    /// The result stays as it is under these steps of `life compose`, about the middle of the box
    #[arg(long, value_name = "STEP,...", value_delimiter = ',', value_parser = Transform::named)]
    symmetry: Vec<Transform>,
    /// The most live cells
    #[arg(long, value_name = "N", value_parser = parse_u64)]
    max_population: Option<u64>,
    /// Find one with the fewest cells; Ctrl+C gives the best so far
    #[arg(long, group = "goal")]
    smallest: bool,
    /// Write every one, in every place and phase, one after another
    #[arg(long, group = "goal")]
    all: bool,
    /// Print how many --all would write
    #[arg(long, group = "goal", conflicts_with_all = ["output", "to"])]
    count: bool,
    /// Write the problem for a SAT solver, and do not solve it
    #[arg(long, group = "goal", conflicts_with_all = ["json", "to", "seconds"])]
    dimacs: bool,
    /// Give up after so long
    #[arg(long, value_name = "N", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    tuning: TuningOptions,
}

/// What a question was made from.
pub(super) struct Source<'a> {
    pub(super) file: Option<&'a Path>,
    pub(super) loaded: Loaded,
    /// What the options have said about the rule and the surface.
    pub(super) sets: WriteOptions<'static>,
}

#[derive(Serialize)]
struct Answer {
    answer: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    /// Whether it is proved that none has fewer cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    smallest: Option<bool>,
    #[serde(flatten)]
    pattern: Option<Summary>,
}

impl Answer {
    const UNKNOWN: Self = Self { answer: "unknown", count: None, smallest: None, pattern: None };

    fn of(is_found: bool) -> Self {
        Self { answer: if is_found { "found" } else { "none" }, ..Self::UNKNOWN }
    }
}

fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// One question on its way to an answer.
struct Job<'a> {
    solver: Solver,
    question: &'a Question,
    source: &'a Source<'a>,
    output: &'a OutputOptions,
    wishes: WriteOptions<'a>,
    destination: Option<Destination>,
    progress: Progress,
}

impl Job<'_> {
    /// A result as a document, and the way to write it. It fails if that would take the place of more than it holds.
    fn document(&self, world: World, console: &Console) -> Result<(Document, Output)> {
        let Source { file, loaded, .. } = self.source;
        let format = self.output.choose(loaded, &world, self.wishes, console);
        // The name and the comments are about the pattern that was given.
        let mut result = Document::new(world).with_form_of(&loaded.document);
        result.embeds_rule = loaded.document.embeds_rule;
        self.output.prepare(self.output.file(), (*file, loaded), &mut result, format)?;
        Ok((result, format))
    }

    fn give(&self, found: Option<World>, console: &mut Console) -> Result<Answer> {
        self.progress.clear();
        let Some(world) = found else { return Ok(Answer::of(false)) };
        let (result, format) = self.document(world, console)?;
        self.output.write(self.destination.as_ref(), &result, format, console)?;
        Ok(Answer { pattern: Some(Summary::of(&self.output.notes.apply(result), format.format())), ..Answer::of(true) })
    }

    fn smallest(&self, console: &mut Console) -> Result<Answer> {
        let (deferral, mut best) = (interrupt::Deferral::new(), None);
        let result = self.solver.smallest(self.question, |world| {
            self.progress.set_note(format!("the best so far has {} cells", world.pattern().population()));
            best = Some(world.clone());
        });
        drop(deferral);
        let is_cut_short = result == Err(Error::Cancelled) && best.is_some();
        let best = if is_cut_short { best } else { result? };
        interrupt::take();
        let answer = self.give(best, console)?;
        if is_cut_short {
            console.remark("life: this is the best so far; there may be a smaller one");
        }
        Ok(Answer { smallest: answer.pattern.as_ref().map(|_| !is_cut_short), ..answer })
    }

    /// What has been found is kept, even if the search is cut short.
    fn all(&self, console: &mut Console) -> Result<Answer> {
        let format = Output::new(Format::Rle, self.wishes);
        if ![Format::Rle, Format::Apgcode].contains(&format.format()) {
            return Err(usage("only rle and apgcode can hold the several patterns of --all"));
        }
        // With none, an older file of that name must stay.
        let Some(first) = self.solver.find(self.question)? else {
            return Ok(Answer { count: Some(0), ..Answer::of(false) });
        };
        let list = |out: &mut dyn Write| {
            let mut count = 0;
            let mut write = |world: World| {
                let mut text = Vec::new();
                format.write(&self.output.notes.apply(Document::new(world)), false, &mut text)?;
                count += 1;
                self.progress.set_note(format!("{count} so far"));
                Ok::<_, FileError>(self.progress.suspend(|| out.write_all(&text))?)
            };
            write(first.clone())?;
            let answer =
                match self.solver.for_each(self.question, |world| if world == first { Ok(()) } else { write(world) }) {
                    Err(error) if error.kind() == ErrorKind::Cancelled => Answer::UNKNOWN,
                    listed => listed.map(|()| Answer::of(true))?,
                };
            Ok(Answer { count: Some(count), ..answer })
        };
        Ok(match &self.destination {
            Some(destination) => {
                let _deferral = (!destination.is_stream()).then(interrupt::Deferral::new);
                destination.save(list)
            }
            None if self.output.json => list(&mut std::io::sink()),
            None => list(console.stdout),
        }?)
    }

    fn count(&self, console: &mut Console) -> Result<Answer> {
        let count = self.solver.count(self.question)?;
        self.progress.clear();
        if !self.output.json {
            writeln!(console.stdout, "{count}")?;
        }
        Ok(Answer { count: Some(count), ..Answer::of(count > 0) })
    }

    fn dimacs(&self, console: &mut Console) -> Result<Answer> {
        let cnf = self.solver.clauses(self.question)?;
        save_or_print(self.destination.as_ref(), console, |out| write_dimacs(&cnf, out))?;
        Ok(Answer::of(true))
    }
}

impl Asking {
    fn control(&self, progress: Progress) -> Control {
        let (started, limit) = (Instant::now(), self.seconds);
        Control::watched(move |_| {
            progress.show_note();
            limit.is_none_or(|limit| started.elapsed() < limit) && !interrupt::is_pending()
        })
    }

    /// Gives the answer, and returns whether a pattern was found.
    pub(super) fn ask(&self, question: &Question, source: &Source, console: &mut Console) -> Result<bool> {
        let (output, progress) = (&self.output, Progress::new(console.interactive));
        if (self.all || self.dimacs) && !output.force && output.file().is_some_and(|file| is_input(file, source.file)) {
            return Err(usage("the output is the input, which would be lost; write another file"));
        }
        let tuning = Tuning { control: self.control(progress.clone()), ..self.tuning.tuning() };
        let solver = Solver { symmetry: self.symmetry.clone(), max_population: self.max_population, tuning };
        let (wishes, destination) = (output.wishes(source.sets, console)?, output.open()?);
        let job = Job { solver, question, source, output, wishes, destination, progress };
        // A result that may not be written is refused before the search, and not after it.
        job.document(source.loaded.document.world.clone(), console)?;
        let answer = match self {
            Self { smallest: true, .. } => job.smallest(console),
            Self { all: true, .. } => job.all(console),
            Self { count: true, .. } => job.count(console),
            Self { dimacs: true, .. } => job.dimacs(console),
            _ => job.solver.find(question).map_err(Into::into).and_then(|found| job.give(found, console)),
        };
        job.progress.clear();
        let answer = answer.or_else(|error| match error.downcast_ref() {
            Some(Error::Cancelled) => Ok(Answer::UNKNOWN),
            Some(Error::OverBudget { .. }) => {
                Err(anyhow!("the problem does not fit in --memory; allow more, or ask about a smaller box"))
            }
            _ => Err(error),
        })?;
        if output.json {
            write_json(console.stdout, &answer)?;
        }
        let cause = if interrupt::is_pending() { "it was interrupted" } else { "the time ran out" };
        match (answer.answer, answer.count) {
            ("found", _) => Ok(true),
            ("none", _) => {
                console.remark(format_args!("life: {}", job.solver.denial(question)));
                Ok(false)
            }
            (_, Some(count)) => bail!("{cause} after {count}, and there may be more"),
            _ if self.count => bail!("{cause}, so it is not known how many there are"),
            _ => bail!("{cause}, so it is not known whether there is one"),
        }
    }
}
