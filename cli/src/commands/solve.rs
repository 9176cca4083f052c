//! `life solve`.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::{Args, Subcommand, ValueEnum};
use lifeboard_engine::solve::{self, Outside};
use lifeboard_engine::{Control, Error, Topology, Tuning, World};
use lifeboard_formats::Document;
use lifeboard_formats::report::Summary;
use serde::Serialize;

use crate::Console;
use crate::advice::explain;
use crate::console::{answer_by_status, usage};
use crate::options::{Input, OutputOptions, TuningOptions, board_help, take_rule_along};
use crate::progress::Progress;
use crate::report::write_json;

/// Search for a pattern that does something, or prove that there is none
///
/// The exit status is 0 if one is found, 1 if there is none, and 2 if that is not known.
#[derive(Args)]
pub(crate) struct Solve {
    #[command(subcommand)]
    question: Question,
}

#[derive(Subcommand)]
enum Question {
    Parent(Parent),
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum OutsideCells {
    Dead,
    Free,
}

/// Find a pattern that becomes exactly this one, in the same place
#[derive(Args)]
#[command(after_help = "Examples:
  life solve parent word.rle -g 3 -o noise.rle
  life solve parent orphan.rle --outside free")]
#[command(mut_args = board_help(
    "Centre the pattern on a board of this size, which is then the space",
    "Keep every earlier generation within N cells of the pattern's bounds [default: the generations]",
))]
struct Parent {
    /// How many generations to go back
    #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    generations: u16,
    /// What the cells outside the pattern's bounds become; with free, no parent proves a Garden of Eden
    #[arg(long, value_name = "HOW", default_value = "dead")]
    outside: OutsideCells,
    /// The most live cells in the result
    #[arg(long, value_name = "N")]
    max_population: Option<usize>,
    /// Give up after so long
    #[arg(long, value_name = "N", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    tuning: TuningOptions,
}

#[derive(Serialize)]
struct Answer {
    answer: &'static str,
    #[serde(flatten)]
    pattern: Option<Summary>,
}

fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// What it proves that a search has found nothing.
fn proof(search: &solve::Parent, world: &World) -> String {
    let cells = search.max_population.map(|most| format!(" of at most {most} cells")).unwrap_or_default();
    let when =
        if search.generations == 1 { "a generation".into() } else { format!("{} generations", search.generations) };
    let bounds = world.extent().unwrap_or_default();
    let surface =
        if world.topology() == Topology::Plane { String::new() } else { format!(" on the {}", world.topology()) };
    match search.outside {
        _ if world.topology().size().is_some() => format!("no pattern{cells}{surface} becomes this in {when}"),
        Outside::Free => {
            format!("no pattern{cells}{surface} has these {}x{} cells after {when}", bounds.width, bounds.height)
        }
        Outside::Dead { margin } => {
            let space = world.topology().widen(bounds.padded(margin));
            let (size, corner) =
                (format!("{}x{}", space.width, space.height), format!("{},{}", space.corner.x, space.corner.y));
            format!("no pattern{cells}{surface} that stays in the {size} box at {corner} becomes this in {when}")
        }
    }
}

impl Parent {
    fn search(&self) -> Result<solve::Parent> {
        let outside = match (self.outside, self.input.reading.space.margin) {
            (OutsideCells::Free, Some(_)) => return Err(usage("--outside free leaves no use for --margin")),
            (OutsideCells::Free, None) => Outside::Free,
            (OutsideCells::Dead, margin) => {
                let margin = margin.map_or(Ok(self.generations), u16::try_from);
                Outside::Dead { margin: margin.map_err(|_| usage("the margin is too large"))? }
            }
        };
        Ok(solve::Parent { generations: self.generations, outside, max_population: self.max_population })
    }

    fn control(&self, console: &Console) -> Control {
        let (progress, started, limit) = (Progress::new(console.interactive), Instant::now(), self.seconds);
        Control::watched(move |_| {
            let share = limit.map_or(0.0, |limit| started.elapsed().div_duration_f64(limit));
            progress.show(|| (share, "searching".into()));
            share < 1.0
        })
    }

    fn is_found(&self, console: &mut Console) -> Result<bool> {
        let (Input { file, reading }, output, search) = (&self.input, &self.output, self.search()?);
        let (wishes, destination) = (output.wishes(&reading.space, console)?, output.open()?);
        let source = self.input.load(console)?;
        let found =
            search.find(&source.document.world, &Tuning { control: self.control(console), ..self.tuning.tuning() });
        let report = |console: &mut Console, answer, pattern| match output.json {
            true => write_json(console.stdout, &Answer { answer, pattern }),
            false => Ok(()),
        };
        match found {
            Ok(Some(world)) => {
                let format = output.choose(&source, &world, wishes, console);
                // The name and the comments are about the pattern that it becomes.
                let mut result = Document::new(world).with_form_of(&source.document);
                result.embeds_rule = source.document.embeds_rule;
                take_rule_along(&mut result, file.as_deref(), output.file());
                output.protect(output.file(), (file.as_deref(), &source), &result, format)?;
                if output.takes_pattern() {
                    OutputOptions { json: false, ..output.clone() }.deliver(
                        destination.as_ref(),
                        &result,
                        format,
                        console,
                    )?;
                }
                let summary = Summary::of(&output.notes.apply(result), format.format());
                report(console, "found", Some(summary)).map(|()| true)
            }
            Ok(None) => {
                console.remark(format_args!("life: {}", proof(&search, &source.document.world)));
                report(console, "none", None).map(|()| false)
            }
            Err(Error::Cancelled) => {
                report(console, "unknown", None)?;
                bail!("the time ran out, so it is not known whether there is one")
            }
            Err(error) => Err(explain(error)),
        }
    }
}

impl Solve {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let Question::Parent(parent) = self.question;
        answer_by_status(parent.is_found(console))
    }
}
