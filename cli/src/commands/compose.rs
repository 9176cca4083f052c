//! `life compose`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum, ValueHint};
use lifeboard_engine::{Combine, Count, Pattern, Topology, World};
use lifeboard_formats::sequence::for_each_line;
use lifeboard_formats::{Document, Format, Output};

use crate::console::{input_name, open_input};
use crate::options::{OutputOptions, Reading, TuningOptions, board_help, centred, short_help, take_rule_along};
use crate::part::Part;
use crate::{Console, orientation};

#[derive(Clone, Copy, ValueEnum)]
enum Mode {
    Or,
    Xor,
    And,
    AndNot,
}

/// Build one pattern from parts, with the rule and the board of the first
///
/// A part is FILE, which stays where it is, or FILE@X,Y followed by any of the steps ,rot90 ,rot180 ,rot270
/// ,flip-horizontal ,flip-vertical ,flip-diagonal ,flip-antidiagonal and ,genN. They apply in order, and then the top-left
/// of its bounds goes to X,Y. After that, ,delayN takes it back N generations along its own path.
#[derive(Args)]
#[command(after_help = "Examples:
  life compose glider block@8,6 | life census
  life compose gun.rle eater.rle@40,26,rot180 -o stopped.rle
  life compose glider@0,0,gen2 glider@12,1,flip-horizontal")]
#[command(mut_args = board_help(
    "Centre the result on a board of this size",
    "Make a result on the plane a board: its bounds, and N dead cells on each side",
))]
#[command(mut_args = short_help("--parts --output --to"))]
pub(crate) struct Compose {
    /// FILE or FILE@X,Y[,STEP...], where FILE may also be a name, an apgcode, runs such as 2o$o! or - for stdin
    #[arg(value_name = "PART", required_unless_present = "list", value_parser = Part::parser(), value_hint = ValueHint::FilePath)]
    parts: Vec<Part>,
    /// Also take a part from each line of this file, as `life split` writes them
    #[arg(long = "parts", value_name = "FILE", value_hint = ValueHint::FilePath)]
    list: Option<PathBuf>,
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
    /// The parts that are arguments, and then those that are listed in a file.
    fn all_parts(&self, console: &mut Console) -> Result<Vec<Part>> {
        let (mut parts, mut fault) = (self.parts.clone(), None);
        let Some(file) = &self.list else { return Ok(parts) };
        self.output.spare(file)?;
        let name = input_name(Some(file));
        let take = |line, text: &str| {
            match Some(text).filter(|text| !text.starts_with('#')).map(|text| Part::parse(text.into())).transpose() {
                Ok(part) => parts.extend(part),
                Err(cause) => fault = Some(anyhow!("{}: line {line}: {cause}", name.display())),
            }
            fault.is_none()
        };
        for_each_line(open_input(Some(file), console.stdin)?, take).map_err(|error| error.in_file(name))?;
        fault.map_or(Ok(()), Err)?;
        ensure!(!parts.is_empty(), "{}: it lists no parts", name.display());
        Ok(parts)
    }

    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let (wishes, destination) = (self.output.wishes(self.reading.space.sets(), console)?, self.output.open()?);
        let (parts, tuning) = (self.all_parts(console)?, self.tuning.tuning());
        let mut files = HashMap::from([(&parts[0].file, self.reading.read(Some(&parts[0].file), console)?)]);
        let rule = files[&parts[0].file].document.world.rule().clone();
        for part in &parts {
            if let Entry::Vacant(entry) = files.entry(&part.file) {
                entry.insert(self.reading.read_for(Some(&rule), Some(&part.file), console)?);
            }
        }
        let first = &files[&parts[0].file];
        let setting = parts[0].prepare(first.document.world.clone(), &tuning, console)?;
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
            orientation::placed(&part.cells(world, &tuning)?, same_size.unwrap_or(Topology::Plane), part)
        };
        let how = match self.mode {
            Mode::Or => Combine::Or,
            Mode::Xor => Combine::Xor,
            Mode::And => Combine::And,
            Mode::AndNot => Combine::AndNot,
        };
        let (mut cells, mut overlapping) = (place(&parts[0], &setting)?, Vec::new());
        for part in &parts[1..] {
            let own = &files[&part.file].document.world;
            if own.rule() != rule && !own.rule().is_life() {
                console.warn(format_args!("{}: its rule {} gives way to {rule}", part.file.display(), own.rule()));
            }
            let own = if is_table && own.departs_from_golly() {
                own.clone()
            } else {
                own.clone().with_topology(Topology::Plane)
            };
            let Some(world) = own.clone().try_with_rule(rule.clone()) else {
                bail!(
                    "{part}: it has states of {} that {rule} lacks; put first the part whose rule the result should have",
                    own.rule()
                );
            };
            let world = part.prepare(world, &tuning, console)?;
            ensure!(
                is_table || world.background() == background,
                "{part}: under {rule} its generation has another background than that of the first part; add ,gen1"
            );
            let placed = place(part, &world)?;
            if how == Combine::Or && !(&cells & &placed).is_empty() {
                overlapping.push(part);
            }
            cells = cells.combine(how, &placed);
        }
        match overlapping[..] {
            [] => {}
            [part] => console.warn(format_args!("{part} overlaps a part before it")),
            [part, ..] => {
                console.warn(format_args!("{part} and {} more overlap parts before them", overlapping.len() - 1))
            }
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
        take_rule_along(&mut document, Some(&parts[0].file), self.output.file());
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
