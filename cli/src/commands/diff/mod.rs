//! `life diff`.

mod seams;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum, ValueHint};
use lifeboard_engine::analysis::{Object, Placement, Pose};
use lifeboard_engine::{Analysis, Coord, Error, Pattern, Point, Transform, Universe, World};
use lifeboard_formats::quoting::printable;
use lifeboard_formats::report::{Bounds, Integer};
use serde::Serialize;

use crate::Console;
use crate::advice::explain;
use crate::console::{answer_by_status, is_closed_pipe, usage};
use crate::options::{Reading, TuningOptions, board_help, short_help};
use crate::part::{Operation, Part};
use crate::report::{field, write_json};

/// Up to so many cells are listed one by one.
const MAX_LISTED: u8 = 6;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Freedom {
    /// Any position
    Shift,
    /// Any turn or flip that the rule allows, in any position
    Symmetry,
    /// Any generation of an oscillator or a spaceship
    Phase,
}

/// Compare the cells of two patterns, and say how they differ
///
/// The exit status is 0 if they are the same, 1 if they differ, and 2 for trouble or if it cannot be told. With --up-to, the move that makes A
/// into B is printed as a part for `life compose`.
#[derive(Args)]
#[command(after_help = "Examples:
  life diff old.rle new.mc
  life run synthesis.rle -g 100 | life diff - pond --up-to shift
  life diff found.rle glider --up-to symmetry,phase")]
#[command(mut_args = board_help(
    "Centre each pattern on a board of this size",
    "Make each pattern of the plane a board: its bounds, and N dead cells on each side",
))]
#[command(mut_args = short_help("--up-to --json"))]
pub(crate) struct Diff {
    /// A file, a name, an apgcode, or - for stdin
    #[arg(value_hint = ValueHint::FilePath)]
    a: PathBuf,
    /// The same for the other pattern
    #[arg(value_hint = ValueHint::FilePath)]
    b: PathBuf,
    /// What may differ, between commas
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    up_to: Vec<Freedom>,
    /// Write a line of JSON in place of the text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    tuning: TuningOptions,
}

/// Some of the cells that differ.
#[derive(Serialize)]
struct Cells {
    population: Integer,
    bounds: Option<Bounds>,
    #[serde(skip)]
    cells: Pattern,
}

impl Cells {
    fn new(cells: Pattern) -> Self {
        Self { population: (&cells.population()).into(), bounds: cells.bounds().as_ref().map(Bounds::from), cells }
    }

    fn write(&self, out: &mut dyn Write, label: &str) -> Result<()> {
        let Some(bounds) = &self.bounds else { return Ok(()) };
        match (self.cells.population() <= MAX_LISTED.into()).then(|| self.cells.cells()) {
            Some(Ok(cells)) => field(out, label, cells.map(|cell| format!("{cell:?}")).collect::<Vec<_>>().join(" ")),
            _ => field(out, label, format_args!("{} cells, within {bounds}", self.population)),
        }
    }
}

#[derive(Serialize)]
struct Move {
    x: Integer,
    y: Integer,
    steps: Vec<String>,
}

#[derive(Serialize)]
struct Comparison {
    same: bool,
    r#move: Option<Move>,
    only_a: Cells,
    only_b: Cells,
    other_state: Cells,
}

/// Whether whole periods, ahead or back, add up to this offset.
fn is_multiple(offset: &Point, (x, y): (i64, i64)) -> bool {
    let periods = match (x, y) {
        (0, 0) => Coord::default(),
        (0, y) => offset.y.clone() / y.into(),
        (x, _) => offset.x.clone() / x.into(),
    };
    Point::new(&periods * &x.into(), &periods * &y.into()) == *offset
}

impl Diff {
    /// Where A's cells, turned so, must go to be B's, if that place is allowed. They can have moved by any number of
    /// `displacement`s.
    fn corner(cells: &Pattern, b: &World, may_shift: bool, displacement: (i64, i64)) -> Result<Option<Point>, Error> {
        let [own, target] = [cells, b.pattern()].map(|cells| cells.bounds().unwrap_or_default());
        let is_in_place = may_shift || is_multiple(&(&target.corner - &own.corner), displacement);
        if is_in_place && own.width == target.width && cells.moved_to(&target.corner) == *b.pattern() {
            return Ok(Some(target.corner));
        }
        if !b.topology().is_periodic() || !(may_shift || displacement != (0, 0)) {
            return Ok(None);
        }
        let is_allowed = |offset| may_shift || seams::is_on_path(offset, displacement.into(), b.topology().lengths());
        Ok(seams::offset_between(cells, b.pattern(), b.topology(), is_allowed)?.map(|offset| &own.corner + &offset))
    }

    /// The part that makes A into B. If A is given as an object, each of its phases is tried.
    fn matching_move(
        &self,
        a: &World,
        b: &World,
        freedoms: &[Freedom],
        object: Option<&Object>,
    ) -> Result<Option<Part>, Error> {
        let may_turn = freedoms.contains(&Freedom::Symmetry);
        let may_shift = may_turn || freedoms.contains(&Freedom::Shift);
        let (period, displacement) = object.map_or((1, (0, 0)), |object| (object.period(), object.displacement()));
        let population = b.pattern().population();
        let mut universe = Universe::with_tuning(a.clone(), self.tuning.tuning())?;
        for phase in 0..period {
            universe.advance(u8::from(phase > 0))?;
            if universe.population()? != population {
                continue;
            }
            let cells = universe.pattern()?;
            cells.ensure_memory_for_copy()?;
            let is_allowed =
                |&turn: &Transform| turn == Transform::Identity || (may_turn && a.rule().has_symmetry(turn));
            for turn in Transform::ALL.into_iter().filter(is_allowed) {
                if let Some(corner) = Self::corner(&cells.transform(turn), b, may_shift, displacement)? {
                    return Ok(Some(Part::named(&self.a).placed(Placement { pose: Pose { phase, turn }, corner })));
                }
            }
        }
        Ok(None)
    }

    /// The part that makes A into B, if A repeats. If neither does, no run could show that they differ.
    fn matching_phase(&self, a: &World, b: &World) -> Result<Option<Part>> {
        let analysis = Analysis { tuning: self.tuning.tuning(), ..Analysis::default() };
        match analysis.object(a).map_err(explain)? {
            Ok(object) => self.matching_move(a, b, &self.up_to, Some(&object)).map_err(explain),
            // Every phase of an object repeats too.
            Err(_) if a.rule() == b.rule() && analysis.object(b).map_err(explain)?.is_ok() => Ok(None),
            Err(reason) => bail!(
                "cannot tell whether they are the same up to phase, which is for oscillators and spaceships: {} {reason}",
                self.a.display()
            ),
        }
    }

    fn write(&self, a: &World, b: &World, found: Option<&Part>, out: &mut dyn Write) -> Result<()> {
        if let Some(part) = found.filter(|_| !self.json) {
            if !self.up_to.is_empty() {
                writeln!(out, "{}", printable(&part.to_string()))?;
            }
            return Ok(());
        }
        let differences = if found.is_some() { Pattern::default() } else { a.pattern().differences(b.pattern()) };
        let [only_a, only_b] = [b, a].map(|other| Cells::new(&differences - other.pattern()));
        let other_state = Cells::new((&differences & a.pattern()) & b.pattern());
        if self.json {
            let r#move = found.and_then(|part| {
                let Point { x, y } = part.corner.clone()?;
                Some(Move {
                    x: Integer(x),
                    y: Integer(y),
                    steps: part.steps.iter().map(Operation::to_string).collect(),
                })
            });
            return write_json(out, &Comparison { same: found.is_some(), r#move, only_a, only_b, other_state });
        }
        field(out, "A:", format_args!("{}, population {}", self.a.display(), a.pattern().population()))?;
        field(out, "B:", format_args!("{}, population {}", self.b.display(), b.pattern().population()))?;
        only_a.write(out, "Only in A:")?;
        only_b.write(out, "Only in B:")?;
        other_state.write(out, "States at:")?;
        if !self.up_to.contains(&Freedom::Symmetry)
            && let Some(part) = self.matching_move(a, b, &[Freedom::Symmetry], None).map_err(explain)?
        {
            let freedom = if part.steps.is_empty() { "shift" } else { "symmetry" };
            field(out, "", format_args!("They are the same up to {freedom}: B is {part}"))?;
        }
        Ok(())
    }

    fn are_same(&self, console: &mut Console) -> Result<bool> {
        let mut load = |file| self.reading.load_world(Some(file), console);
        let mut worlds = [load(&self.a)?, load(&self.b)?];
        if worlds[0].departs_from_golly() != worlds[1].departs_from_golly() {
            // Under B0 a table and RLE give the same cells in different ways.
            let are_boards = worlds.iter().all(|world| world.topology().size().is_some());
            worlds = worlds.map(if are_boards { World::with_true_states } else { World::against_background });
        }
        let [a, b] = worlds;
        let facts = |world: &World| {
            let background = if world.background() { "alive" } else { "dead" };
            [world.rule().to_string(), world.topology().to_string(), background.into()]
        };
        for (what, (own, other)) in
            ["rules", "surfaces", "backgrounds"].into_iter().zip(facts(&a).into_iter().zip(facts(&b)))
        {
            if own != other {
                console.warn(format_args!("only the cells are compared, and the {what} differ: {own} and {other}"));
            }
        }
        let mut found = self.matching_move(&a, &b, &self.up_to, None).map_err(explain)?;
        if found.is_none() && self.up_to.contains(&Freedom::Phase) {
            found = self.matching_phase(&a, &b)?;
        }
        match self.write(&a, &b, found.as_ref(), console.stdout) {
            Err(error) if !is_closed_pipe(&error) => Err(error),
            _ => Ok(found.is_some()),
        }
    }

    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        if self.a == Path::new("-") && self.a == self.b {
            return Err(usage("only one of the two can come from stdin"));
        }
        answer_by_status(self.are_same(console))
    }
}
