//! `life run`.

mod array;
mod boards;
mod paced;
mod partial;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, anyhow};
use clap::Args;
use lifeboard_engine::{Analysis, Control, Count, Error, Pattern, Size, Topology, Universe, World};
use lifeboard_formats::report::{Bounds, Summary};
use lifeboard_formats::save::{Content, Destination};
use lifeboard_formats::{Document, Format, Loaded, Output, Warning, WarningKind, WriteOptions};
use paced::Paced;

use crate::advice::explain;
use crate::console::usage;
use crate::options::{
    Input, OutputOptions, TuningOptions, View, board_help, parse_count, parse_positive, short_help, take_rule_along,
};
use crate::progress::Progress;
use crate::report::write_json;
use crate::saving::{frame_file, generation_in, is_numbered, write_pattern};
use crate::{Console, interrupt};

const CSV_HEADER: &str = "generation,population,x,y,width,height";

/// Advance a pattern by exactly N generations, and write the result
///
/// A run with -o far.rle that is interrupted, runs out of memory or cannot be saved keeps the generation it reached in far.partial.rle.
#[derive(Args)]
#[command(after_help = "Examples:
  life run gun.rle -g 1e9 --json
  life run grid.txt -g 100 --edges wrap -o next.txt
  life run glider.rle -g 40 --every 4 -o 'frame-{gen}.rle'
  life run synthesis.rle -g -100
  life run acorn -g 5206 --every 1 --csv > population.csv
  life run acorn -g 100 --every 1 --view -32,-32,64x64 -o frames.npy
  life soup 32x32 --count 1000 | life run -g 1 --edges wrap -o next.npy")]
#[command(mut_args = board_help(
    "Centre the pattern on a board of this size before the run, so that it meets the edges",
    "Run on the plane, and give the result as a board: its bounds, and N dead cells on each side. With --edges, that board is made before the run",
))]
#[command(mut_args = short_help("--generations --every --csv --view --rule --edges --size --output --to --json"))]
pub(crate) struct Run {
    /// How many generations: 1000, 1_000, 1,000, 1e9 or 2^100. With a minus sign it goes back, if the pattern is objects that have not met in that time
    #[arg(short, long, value_name = "N", value_parser = Generations::parse, allow_hyphen_values = true)]
    generations: Generations,
    /// Write the start, every K-th generation and the last; the name of an --output must hold {gen}, except that npy
    /// is one array of frames
    #[arg(long, value_name = "K", value_parser = parse_positive)]
    every: Option<Count>,
    /// Write the generation, population and bounds of each result, within any --view, as a row of a table; only --output then gets the pattern
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    view: View,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    tuning: TuningOptions,
}

/// How far to go. One of the two is 0.
#[derive(Clone, Default)]
struct Generations {
    forward: Count,
    back: Count,
}

impl Generations {
    fn parse(text: &str) -> Result<Self, String> {
        Ok(match text.strip_prefix('-') {
            Some(count) => Self { back: parse_count(count)?, ..Self::default() },
            None => Self { forward: parse_count(text)?, ..Self::default() },
        })
    }
}

/// What each result of a run is written with.
struct Results<'a> {
    /// The name, author and comments, with the rule, the topology and the first generation.
    notes: &'a Document,
    source: Format,
    /// Kept from one result to the next, since only the generation, the population and the bounds change.
    summary: Summary,
    output: Output,
    /// Where the next result goes, if not to stdout.
    destination: Option<Destination>,
    /// The warnings of the last result, which the next does not repeat.
    warnings: Vec<Warning>,
}

impl Results<'_> {
    fn go_to_file(&self) -> bool {
        self.destination.as_ref().is_some_and(|destination| !destination.is_stream())
    }
}

impl Run {
    /// The file of a generation's result.
    fn file_for(&self, generation: &Count) -> Option<PathBuf> {
        self.output.file().map(|file| frame_file(file, generation))
    }

    fn open_for(&self, generation: &Count) -> Result<Option<Destination>> {
        Ok(self.file_for(generation).map(|file| Destination::open(file, Content::Pattern)).transpose()?)
    }

    fn takes_pattern(&self) -> bool {
        self.output.file().is_some() || !(self.output.json || self.csv)
    }

    fn describe(&self, summary: &Summary, console: &mut Console) -> Result<()> {
        if self.output.json {
            write_json(console.stdout, &summary)?;
        } else if self.csv {
            let Summary { generation, population, .. } = summary;
            let row = match &summary.bounds {
                Some(Bounds { x, y, width, height }) => {
                    format!("{generation},{population},{x},{y},{width},{height}\n")
                }
                None => format!("{generation},0,,,0,0\n"),
            };
            console.stdout.write_all(row.as_bytes())?;
        }
        Ok(())
    }

    /// The world as it is written: within the view, or with its margin.
    fn framed(&self, world: World, format: Format) -> Result<World> {
        let Some(window) = &self.view.window else { return self.input.reading.space.with_margin(world) };
        // Under B0, what is cut away must be what the format leaves blank.
        let world = if world.topology().size().is_some() { format.view(&world) } else { world };
        let inside = world.pattern().crop(window);
        Ok(world.with_pattern(inside))
    }

    fn write(&self, document: &Document, results: &mut Results, console: &mut Console) -> Result<()> {
        // A format that has no positions shows the window as a board.
        let board = self.view.window.as_ref().filter(|_| results.output.format().is_rectangle()).map(|window| {
            let world = document.world.clone().with_topology(Topology::Bounded(Size::of(window)?));
            anyhow::Ok(document.with_world(world.with_pattern(document.world.pattern().shift(&-&window.corner))))
        });
        let board = board.transpose()?;
        // Programs that read CSV expect no comment, and the name of its file has the generation.
        let is_frame = self.every.is_some() && !(results.output.format() == Format::Csv && results.go_to_file());
        let written = board.as_ref().unwrap_or(document);
        let mut warnings = write_pattern(results.destination.as_ref(), written, results.output, is_frame, console)?;
        warnings.retain(|warning| board.is_none() || warning.kind() != WarningKind::TopologyLost);
        warnings.iter().filter(|warning| !results.warnings.contains(warning)).for_each(|warning| console.warn(warning));
        results.warnings = warnings;
        Ok(())
    }

    fn deliver(&self, universe: &mut Universe, results: &mut Results, console: &mut Console) -> Result<()> {
        let is_as_run = self.input.reading.space.margin.is_none() && self.view.window.is_none();
        if !self.takes_pattern() && is_as_run && !results.notes.world.rule().has_background() {
            // The cells need not be copied out of the algorithm to be counted.
            results.summary.generation = universe.generation().into();
            results.summary.population = (&universe.population().map_err(explain)?).into();
            results.summary.bounds = universe.bounds().as_ref().map(Bounds::from);
            return self.describe(&results.summary, console);
        }
        let document =
            results.notes.with_world(self.framed(universe.world().map_err(explain)?, results.output.format())?);
        if self.takes_pattern() {
            self.write(&document, results, console)?;
        }
        self.describe_result(&document, results.source, results.output.format(), console)
    }

    /// Describes a result that comes of a file in the format `source`, as the format `written` holds it.
    fn describe_result(&self, result: &Document, source: Format, written: Format, console: &mut Console) -> Result<()> {
        if !(self.output.json || self.csv) {
            return Ok(());
        }
        let mut summary = Summary::of(result, written);
        summary.format = source.name();
        self.describe(&summary, console)
    }

    /// The generations of the results, from a start.
    fn targets(&self, first: &Count) -> impl Iterator<Item = Count> {
        let end = first + &self.generations.forward;
        let start = if self.every.is_some() { first.clone() } else { end.clone() };
        std::iter::successors(Some(start), move |target| {
            self.every.as_ref().filter(|_| *target < end).map(|every| (target + every).min(end.clone()))
        })
    }

    /// Goes on to a generation, while progress from the `first` is shown. Returns false if a signal came.
    fn advance(
        &self,
        universe: &mut Universe,
        first: &Count,
        target: &Count,
        progress: &Progress,
        console: &mut Console,
    ) -> Result<bool> {
        let mut advance = |control: &dyn Fn([Count; 2]) -> Control| {
            let step = target.checked_sub(universe.generation()).unwrap_or_default();
            universe.set_control(control([universe.generation().clone(), step.clone()]));
            match universe.advance(step) {
                Err(Error::Cancelled) => Ok(false),
                result => result.map(|()| true).map_err(explain),
            }
        };
        // Earlier results must not wait for a slow one, so a step that is not done at once is stopped for a flush.
        if self.every.is_some() {
            progress.show(|| {
                let age = target.checked_sub(first).unwrap_or_default();
                (age.to_f64() / self.generations.forward.to_f64(), format!("generation {target}"))
            });
            // If this fails, so will the next write.
            let _ = console.stdout.flush();
            let deadline = Instant::now() + paced::INTERVAL;
            if advance(&|_| Control::watched(move |_| Instant::now() < deadline && !interrupt::is_pending()))? {
                return Ok(true);
            }
            let _ = console.stdout.flush();
        }
        advance(&|step| progress.control_for_step(step, [first.clone(), self.generations.forward.clone()]))
    }

    fn deliver_all(&self, mut universe: Universe, mut results: Results, console: &mut Console) -> Result<()> {
        let first = universe.generation().clone();
        let (end, progress) = (&first + &self.generations.forward, Progress::new(console.interactive));
        for target in self.targets(&first) {
            results.destination = self.open_for(&target)?;
            let _deferral = results.go_to_file().then(interrupt::Deferral::new);
            let is_done = match self.advance(&mut universe, &first, &target, &progress, console) {
                Ok(is_done) => is_done,
                Err(error) => return Err(self.keep_unfinished(&mut universe, &results, [&target, &end], error)),
            };
            match is_done.then(|| progress.suspend(|| self.deliver(&mut universe, &mut results, console))) {
                Some(Ok(())) => {}
                Some(Err(error)) if !interrupt::is_pending() => {
                    return Err(self.keep_unfinished(&mut universe, &results, [&target, &end], error));
                }
                _ => {
                    return Err(self.keep_unfinished(&mut universe, &results, [&target, &end], anyhow!("interrupted")));
                }
            }
        }
        Ok(())
    }

    /// The way to write the results, once it is clear that none of them loses a part of the input by replacing it.
    fn choose_output(&self, source: &Loaded, wishes: WriteOptions, console: &Console) -> Result<Output> {
        let start = &source.document;
        let wishes = WriteOptions { advances: true, ..wishes };
        let like_result = match self.input.reading.space.margin.is_some() && start.world.topology() == Topology::Plane {
            true => start.with_world(start.world.clone().with_topology(Topology::Bounded(Size::new(1, 1)?))),
            false => start.clone(),
        };
        let output = self.output.choose(source, &like_result.world, wishes, console);
        // Of numbered frames, the input may be any that lies in the same folder, so its own name tells the generation.
        let input = self.input.file.as_deref();
        let frame = self.output.file().zip(input).and_then(|(file, input)| generation_in(file, input));
        let is_written = |generation: &Count| {
            let (first, last) = (start.world.generation(), start.world.generation() + &self.generations.forward);
            let is_frame = |(age, every): (Count, Count)| age.clone() / every.clone() * every == age;
            *generation == last
                || (*generation < last && generation.checked_sub(first).zip(self.every.clone()).is_some_and(is_frame))
        };
        let file = self.file_for(
            &frame.filter(is_written).unwrap_or_else(|| start.world.generation() + &self.generations.forward),
        );
        self.output.protect(file.as_deref(), (input, source), &like_result, output)?;
        Ok(output)
    }

    fn run_on(&self, console: &mut Console) -> Result<()> {
        let is_one_file = self.every.is_some() && !self.output.file().is_some_and(is_numbered);
        let wishes = self.output.wishes(self.input.reading.space.sets(), console)?;
        if is_one_file && self.output.file().is_some() && Output::new(Format::Rle, wishes).format() != Format::Npy {
            let hint = if self.csv { "; the table of --csv goes to stdout, so keep it with >" } else { "" };
            return Err(usage(format!(
                "with --every, the name of the output must hold {{gen}}, as in frame-{{gen}}.rle{hint}"
            )));
        }
        if self.every.is_some() && !self.generations.back.is_zero() {
            return Err(usage("--every goes forward; go back first, and give that result to another `life run`"));
        }
        if let Some(boards) = self.boards(console)? {
            return self.run_boards(boards, console);
        }
        let mut loaded = self.input.load(console)?;
        let analysis = Analysis { tuning: self.tuning.tuning(), ..Analysis::default() };
        loaded.document.world = analysis.rewind(&loaded.document.world, &self.generations.back).map_err(explain)?;
        let output = self.choose_output(&loaded, wishes, console)?;
        let (format, Loaded { document, format: source, .. }) = (output.format(), loaded);
        let mut notes = self.output.notes.apply(document);
        take_rule_along(&mut notes, self.input.file.as_deref(), self.output.file());
        let window = self.view.window.as_ref().filter(|_| format.is_rectangle()).map(Size::of).transpose()?;
        if let Some(size) = window.or(notes.world.topology().size()).filter(|_| self.takes_pattern()) {
            format.check_board(size)?;
        }
        if self.csv {
            writeln!(console.stdout, "{CSV_HEADER}")?;
        }
        if is_one_file && format == Format::Npy && self.takes_pattern() {
            return self.write_array(&notes, source, console);
        }
        // The universe gets the only copy of the cells, so that it can free them.
        let setting = notes.world.clone().with_pattern(Pattern::default());
        let world = std::mem::replace(&mut notes.world, setting);
        let universe = Universe::with_tuning(world, self.tuning.tuning()).map_err(explain)?;
        let summary = Summary::of(&notes, source);
        let results = Results { notes: &notes, source, summary, output, destination: None, warnings: Vec::new() };
        self.deliver_all(universe, results, console)
    }

    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        match self.output.file().is_some() {
            true => console.working_on_files(|console| self.run_paced(console)),
            false => self.run_paced(console),
        }
    }

    fn run_paced(&self, console: &mut Console) -> Result<()> {
        if self.every.is_none() || console.columns.is_some() {
            return self.run_on(console);
        }
        let mut paced = Paced::new(&mut *console.stdout);
        let (stdin, stderr) = (&mut *console.stdin, &mut *console.stderr);
        let result = self.run_on(&mut Console { stdin, stdout: &mut paced, stderr, ..*console });
        result.and(paced.finish().map_err(Into::into))
    }
}
