//! `life compose`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Result, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};
use lifeboard_engine::{Combine, Count, Pattern, Topology, Tuning, World};
use lifeboard_formats::{Document, Format, Output};

use crate::advice::explain;
use crate::options::{OutputOptions, Reading, TuningOptions, board_help, centred, take_rule_along};
use crate::part::{Operation, Part};
use crate::progress::Progress;
use crate::{Console, orientation};

#[derive(Clone, Copy, ValueEnum)]
enum Mode {
    Or,
    Xor,
    And,
}

/// Build one pattern from parts, with the rule and the board of the first
///
/// A part is FILE, which stays where it is, or FILE@X,Y followed by any of the steps ,rot90 ,rot180 ,rot270
/// ,flip-horizontal ,flip-vertical ,flip-diagonal ,flip-antidiagonal and ,genN. They apply in order, and then the top-left
/// of its bounds goes to X,Y.
#[derive(Args)]
#[command(after_help = "Examples:
  life compose glider block@8,6 | life census
  life compose gun.rle eater.rle@40,26,rot180 -o stopped.rle
  life compose glider@0,0,gen2 glider@12,1,flip-horizontal")]
#[command(mut_args = board_help(
    "Centre the result on a board of this size",
    "Make a result on the plane a board: its bounds, and N dead cells on each side",
))]
pub(crate) struct Compose {
    /// FILE or FILE@X,Y[,STEP...], where FILE may also be a name, an apgcode or - for stdin
    #[arg(value_name = "PART", required = true, value_hint = ValueHint::FilePath)]
    #[arg(value_parser = PathBufValueParser::new().try_map(Part::parse))]
    parts: Vec<Part>,
    /// How each part is combined with those before it
    #[arg(long, default_value = "or")]
    mode: Mode,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    tuning: TuningOptions,
}

impl Compose {
    fn advance(&self, world: World, generations: &Count, console: &Console) -> Result<World> {
        let run = [world.generation().clone(), generations.clone()];
        let control = Progress::new(console.interactive).control_for_step(run.clone(), run);
        world.advance_with(generations.clone(), &Tuning { control, ..self.tuning.tuning() }).map_err(explain)
    }

    /// A part after its steps.
    fn prepare(&self, part: &Part, mut world: World, console: &mut Console) -> Result<World> {
        let (name, mut turns) = (part.file.display().to_string(), Vec::new());
        for step in &part.steps {
            match step {
                Operation::Turn(turn) => turns.push(*turn),
                Operation::Advance(generations) => {
                    world = orientation::turned(world, &std::mem::take(&mut turns), &name, console)?;
                    world = self.advance(world, generations, console)?;
                }
            }
        }
        orientation::turned(world, &turns, &name, console)
    }

    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let (wishes, destination) = (self.output.wishes(&self.reading.space, console)?, self.output.open()?);
        let mut files = HashMap::new();
        for part in &self.parts {
            if let Entry::Vacant(entry) = files.entry(&part.file) {
                entry.insert(self.reading.read(Some(&part.file), console)?);
            }
        }
        let first = &files[&self.parts[0].file];
        let setting = self.prepare(&self.parts[0], first.document.world.clone(), console)?;
        // Under B0 a table holds the cells that are really alive, and the other parts then give such cells too.
        let (rule, background, is_table) = (setting.rule(), setting.background(), setting.departs_from_golly());
        // Parts go on the board that was asked for if it is as large as the first part's. Else the result is centred on it.
        let empty = setting.clone().with_pattern(Pattern::default());
        let board =
            (empty.topology() != Topology::Plane).then(|| self.reading.space.apply(empty.clone())).transpose()?;
        let keeps_lengths =
            |new: &Topology| (0..2).all(|axis| [None, empty.topology().lengths()[axis]].contains(&new.lengths()[axis]));
        let same_size = board.as_ref().map(World::topology).filter(keeps_lengths);
        let place = |part: &Part, world: &World| {
            let cells = part.corner.as_ref().map_or(world.pattern().clone(), |corner| world.pattern().moved_to(corner));
            cells.ensure_memory_for_copy().map_err(explain)?;
            orientation::placed(&cells, same_size.unwrap_or(Topology::Plane), part)
        };
        let how = match self.mode {
            Mode::Or => Combine::Or,
            Mode::Xor => Combine::Xor,
            Mode::And => Combine::And,
        };
        let mut cells = place(&self.parts[0], &setting)?;
        for part in &self.parts[1..] {
            let own = &files[&part.file].document.world;
            if own.rule() != rule && !own.rule().is_life() {
                console.warn(format_args!("{}: its rule {} gives way to {rule}", part.file.display(), own.rule()));
            }
            let own = if is_table && own.departs_from_golly() {
                own.clone()
            } else {
                own.clone().with_topology(Topology::Plane)
            };
            let world = own.clone().with_rule(rule.clone());
            ensure!(
                world.pattern() == own.pattern() || own.rule().has_marks(),
                "{part}: it has states of {} that {rule} lacks; put first the part whose rule the result should have",
                own.rule()
            );
            let world = self.prepare(part, world, console)?;
            ensure!(
                is_table || world.background() == background,
                "{part}: under {rule} its generation has another background than that of the first part; add ,gen1"
            );
            cells = cells.combine(how, &place(part, &world)?);
        }

        // The result is at generation 0, or at 1 if its background is that of an odd generation under B0.
        let generation = u8::from(!is_table && background != rule.background(&Count::default()));
        let loose = World::default().with_rule(rule.clone()).with_pattern(cells).with_generation(generation);
        let world = match board {
            None => self.reading.space.apply(loose)?,
            Some(board) => {
                let placed = if same_size.is_some() { loose } else { centred(loose, board.topology())? };
                board.with_generation(generation).with_pattern(placed.pattern().clone())
            }
        };
        let world = self.reading.space.with_margin(world)?;
        // The notes of a built-in pattern are about that pattern alone.
        let mut document = if first.path.is_some() {
            first.document.clone()
        } else {
            Document::default().with_form_of(&first.document)
        };
        (document.world, document.embeds_rule) = (world, first.document.embeds_rule);
        take_rule_along(&mut document, Some(&self.parts[0].file), self.output.file());
        let output = match first.format {
            _ if files.values().any(|file| file.format == Format::Macrocell) => Output::new(Format::Macrocell, wishes),
            format if format.is_table() => self.output.choose(first, &document.world, wishes, console),
            _ => Output::new(Format::Rle, wishes),
        };
        for (file, source) in &files {
            self.output.protect(self.output.file(), (Some(file), source), &document, output)?;
        }
        self.output.deliver(destination.as_ref(), &document, output, console)
    }
}
