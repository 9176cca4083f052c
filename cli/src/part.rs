//! A pattern with the way to place it, as in `glider.rle@10,20,rot90,gen2`. `compose` reads this, and the
//! commands for builders write it.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use lifeboard_engine::analysis::Placement;
use lifeboard_engine::{Analysis, Count, NamedPattern, Pattern, Point, Rule, Topology, Transform, Tuning, World};

use crate::advice::explain;
use crate::options::{Reading, parse_count, parse_point};
use crate::progress::Progress;
use crate::{Console, orientation};

#[derive(Clone)]
pub(crate) enum Operation {
    Turn(Transform),
    Advance(Count),
    /// Goes back along its own path, after it has been placed.
    Delay(Count),
}

impl Operation {
    fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim().to_ascii_lowercase();
        if let Some(generations) = text.strip_prefix("gen") {
            return parse_count(generations).map(Self::Advance).map_err(|error| format!("after gen, {error}"));
        }
        if let Some(generations) = text.strip_prefix("delay") {
            return parse_count(generations).map(Self::Delay).map_err(|error| format!("after delay, {error}"));
        }
        Transform::named(&text).map(Self::Turn).map_err(|error| error + ", genN and delayN")
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Advance(generations) => write!(formatter, "gen{generations}"),
            Self::Delay(generations) => write!(formatter, "delay{generations}"),
            Self::Turn(turn) => formatter.write_str(turn.into()),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) file: PathBuf,
    /// Where the top-left of its bounds goes after the steps. Without it, the cells stay where they are.
    pub(crate) corner: Option<Point>,
    pub(crate) steps: Vec<Operation>,
}

/// A name of the library, spelt so that a shell takes it for one word. Any other word stays as it is.
fn without_spaces(word: &Path) -> PathBuf {
    let is_name = |text: &&str| text.contains([' ', '\'']) && NamedPattern::find(text).is_some() && !word.is_file();
    word.to_str().filter(is_name).map_or(word.into(), |name| name.replace(' ', "-").replace('\'', "").into())
}

impl Part {
    /// A word that names an existing file is that file, even if it holds an `@`.
    pub(crate) fn parse(word: PathBuf) -> Result<Self, String> {
        let Some((file, place)) = word.to_str().filter(|_| !word.exists()).and_then(|word| word.rsplit_once('@'))
        else {
            return Ok(Self::named(&word));
        };
        let fields: Vec<_> = place.split(',').collect();
        let (corner, steps) = fields.split_at(fields.len().min(2));
        let corner = parse_point(&corner.join(",")).map_err(|error| format!("after @, {error}"))?;
        let steps = steps.iter().copied().map(Operation::parse).collect::<Result<_, _>>()?;
        Ok(Self { file: without_spaces(Path::new(file)), corner: Some(corner), steps })
    }

    /// For an argument of a command.
    pub(crate) fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(Self::parse)
    }

    /// A pattern that stays where it is.
    pub(crate) fn named(word: &Path) -> Self {
        Self { file: without_spaces(word), corner: None, steps: Vec::new() }
    }

    /// This part after its own steps, in a further pose and in another place.
    pub(crate) fn placed(&self, Placement { pose, corner }: Placement) -> Self {
        debug_assert!(!self.is_delayed());
        let advance = (pose.phase > 0).then(|| Operation::Advance(pose.phase.into()));
        let turn = (pose.turn != Transform::Identity).then_some(Operation::Turn(pose.turn));
        let steps = self.steps.iter().cloned().chain(advance).chain(turn).collect();
        Self { corner: Some(corner), steps, file: self.file.clone() }
    }

    fn is_delayed(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Operation::Delay(_)))
    }

    /// A world after the turns and the generations of this part.
    pub(crate) fn prepare(&self, mut world: World, tuning: &Tuning, console: &mut Console) -> Result<World> {
        let (name, mut turns) = (self.file.display().to_string(), Vec::new());
        for step in &self.steps {
            match step {
                Operation::Turn(turn) => turns.push(*turn),
                Operation::Advance(generations) => {
                    world = orientation::turned(world, &std::mem::take(&mut turns), &name, console)?;
                    let run = [world.generation().clone(), generations.clone()];
                    let control = Progress::new(console.interactive).control_for_step(run.clone(), run);
                    world = world
                        .advance_with(generations.clone(), &Tuning { control, ..tuning.clone() })
                        .map_err(explain)?;
                }
                Operation::Delay(_) => {}
            }
        }
        orientation::turned(world, &turns, &name, console)
    }

    /// The cells of a prepared world where this part puts them, after any delay.
    pub(crate) fn cells(&self, world: &World, tuning: &Tuning) -> Result<Pattern> {
        let mut cells = self.corner.as_ref().map_or(world.pattern().clone(), |corner| world.pattern().moved_to(corner));
        cells.ensure_memory_for_copy().map_err(explain)?;
        for step in &self.steps {
            if let Operation::Delay(generations) = step {
                let earlier = Analysis { tuning: tuning.clone(), ..Analysis::default() }
                    .rewind(&world.excerpt(cells), generations);
                cells = earlier.map_err(|error| anyhow!("{self}: {}", explain(error)))?.pattern().clone();
            }
        }
        Ok(cells)
    }

    /// Reads the cells of a part that is to be used under a rule, and leaves them where it puts them.
    pub(crate) fn load(
        &self,
        rule: &Rule,
        reading: &Reading,
        tuning: &Tuning,
        console: &mut Console,
    ) -> Result<Pattern> {
        let own =
            reading.read_for(Some(rule), Some(&self.file), console)?.document.world.with_topology(Topology::Plane);
        let refusal = || anyhow!("{self}: it has states of {} that {rule} lacks", own.rule());
        let world = own.clone().try_with_rule(rule.clone()).ok_or_else(refusal)?;
        self.cells(&self.prepare(world, tuning, console)?, tuning)
    }

    /// Reads the cells of a part that will be [put elsewhere](Part::placed).
    pub(crate) fn load_shape(
        &self,
        rule: &Rule,
        reading: &Reading,
        tuning: &Tuning,
        console: &mut Console,
    ) -> Result<Pattern> {
        ensure!(
            !self.is_delayed(),
            "{self}: a delay needs a place, and this part is tried in many; genN sets its phase"
        );
        self.load(rule, reading, tuning, console)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.file.display())?;
        if let Some(Point { x, y }) = &self.corner {
            write!(formatter, "@{x},{y}")?;
        }
        self.steps.iter().try_for_each(|step| write!(formatter, ",{step}"))
    }
}
