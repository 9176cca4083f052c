//! The search for a still life, an oscillator or a spaceship in a box.

use num_integer::Integer;

use super::builder::{Builder, Layer, Symmetry, area_within_limit, unusable};
use super::phases::{Phases, Sweep};
use super::problem::{Literal, Problem};
use crate::model::area::{Area, Cell};
use crate::model::{Pattern, Point, Rect, Topology, Transform, World};
use crate::system::{Error, Tuning};

/// What a cell costs in all the sweeps, their parts and their scouts together.
const BYTES_PER_CELL: u64 = 4096;
/// With more cells, to find the symmetries takes long, and no proof would finish even with them broken.
const MAX_CELLS_FOR_BREAKING: usize = 1 << 16;

/// A pattern on the plane that repeats after exactly so many generations, and is not empty.
#[derive(Clone, Debug)]
pub struct Periodic {
    /// The rule, and the cells that are known to be alive in phase 0.
    pub world: World,
    /// The cells that may be alive or dead in phase 0. All the rest are dead.
    pub unknown: Pattern,
    /// Every phase lies in this box.
    pub bounds: Rect,
    /// It is 1 for a still life.
    pub period: u16,
    /// How far it moves in a period.
    pub movement: Point,
}

/// A part of the box, and the symmetry about its middle.
#[derive(Clone)]
pub(super) struct Scope {
    pub(super) area: Area,
    pub(super) transforms: Vec<Transform>,
}

/// Which of the solutions that are turns, flips, shifts or other phases of each other must be kept.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    /// One of each family is enough.
    Any,
    /// Population counts. Phases differ in it, so one cannot stand for another.
    EachPhase,
    /// They are being listed or counted.
    All,
}

impl Periodic {
    /// An oscillator under the rule of `world`, in a box whose cells are all unknown.
    pub fn in_box(world: &World, bounds: Rect, period: u16) -> Self {
        let (world, unknown) = (world.excerpt(Pattern::default()), Pattern::filled(&bounds));
        Self { world, unknown, bounds, period, movement: Point::default() }
    }

    /// Whether no cell of the box is known.
    pub(super) fn is_free(&self) -> bool {
        self.world.pattern().is_empty() && self.unknown.crop(&self.bounds) == Pattern::filled(&self.bounds)
    }

    /// The whole box, if the question makes sense.
    pub(super) fn scope(&self, transforms: &[Transform]) -> Result<Scope, Error> {
        let (rule, period) = (self.world.rule(), self.period);
        let distance = Cell::of(&self.movement).map_or(i64::MAX, |Cell { x, y }| x.abs().max(y.abs()));
        let turns_aside = |turn: &Transform| rule.has_symmetry(*turn) && turn.point(&self.movement) != self.movement;
        if period == 0 {
            unusable("a period is at least 1")
        } else if self.world.topology() != Topology::Plane {
            unusable("oscillators and spaceships are solved for on the unbounded plane")
        } else if distance > period.into() {
            unusable(format!("nothing moves faster than a cell in a generation, and the period is {period}"))
        } else if rule.alternates() && period % 2 == 1 {
            unusable(format!("under {rule} empty space has period 2, so every period is even"))
        } else if transforms.iter().any(turns_aside) {
            unusable("a pattern with this symmetry cannot move in that direction")
        } else if self.world.pattern().crop(&self.bounds) != *self.world.pattern() {
            unusable("some of the live cells lie outside the box")
        } else {
            Ok(Scope { area: area_within_limit(&self.bounds, period)?, transforms: transforms.into() })
        }
    }

    pub(super) fn step(&self) -> Cell {
        Cell::of(&self.movement).unwrap_or_default()
    }

    /// The lower periods that divide this one by a prime, each with how far a pattern would move in it.
    fn lower_periods(&self) -> impl Iterator<Item = (i64, Cell)> {
        let (period, Cell { x, y }) = (i64::from(self.period), self.step());
        let (common, is_prime) = (period.gcd(&x).gcd(&y), |number: &i64| (2..*number).all(|other| number % other != 0));
        let primes = (2..=common).filter(move |number| common % number == 0).filter(is_prime);
        let lower = primes.map(move |prime| (period / prime, Cell { x: x / prime, y: y / prime }));
        lower.filter(|(period, _)| period % 2 == 0 || !self.world.rule().alternates())
    }

    /// Whether it is a spaceship that no pattern of a lower period can pass for.
    pub(super) fn is_primitive_ship(&self) -> bool {
        self.movement != Point::default() && self.lower_periods().next().is_none()
    }

    pub(super) fn problem(
        &self,
        mut builder: Builder,
        scope: &Scope,
        sweep: Sweep,
        keep: Keep,
    ) -> Result<Problem, Error> {
        let symmetry = Symmetry { transforms: &scope.transforms, area: scope.area };
        let kept = if builder.keeps(&scope.transforms) { symmetry } else { Symmetry::NONE };
        builder.check_size(scope.area.widened(1).cell_count() * usize::from(self.period), BYTES_PER_CELL)?;
        let layers = Vec::from_iter((0..self.period).map(|_| builder.unknown_layer(scope.area)));
        let (known, unknown) =
            (Layer::known(scope.area, self.world.pattern())?, Layer::known(scope.area, &self.unknown)?);
        for (cell, literal) in layers[0].entries() {
            if known.at(cell) == Literal::ALIVE || unknown.at(cell) == Literal::DEAD {
                builder.equate(literal, known.at(cell));
            }
        }
        builder.make_symmetric(&layers[0], symmetry)?;
        layers[1..].iter().try_for_each(|layer| builder.make_symmetric(layer, kept))?;
        let again = layers[0].shifted(self.step());
        for (age, (now, next)) in layers.iter().zip(layers[1..].iter().chain([&again])).enumerate() {
            let reached = now.area.widened(1);
            builder.evolve([now, next], age, reached, kept)?;
            let beyond = next.entries().filter(|&(cell, _)| !reached.contains(cell));
            beyond.for_each(|(_, literal)| builder.equate(literal, Literal::DEAD));
        }
        builder.require(layers[0].literals());
        for (period, step) in self.lower_periods() {
            let (first, later) = (layers[0].shifted(step), &layers[period as usize]);
            builder.require_a_pair(
                first
                    .entries()
                    .map(|(cell, literal)| [literal, !later.at(cell)])
                    .chain(later.entries().map(|(cell, literal)| [literal, !first.at(cell)])),
            );
        }

        let phases = Phases::new(&layers, self.step(), sweep);
        if keep != Keep::All && scope.area.cell_count() * layers.len() <= MAX_CELLS_FOR_BREAKING {
            let tick = if self.world.rule().alternates() { 2 } else { 1 };
            let tick = (keep == Keep::Any && builder.keeps(&scope.transforms)).then_some(tick);
            phases.prefer_to_images(&mut builder, tick);
            if self.is_free() {
                phases.push_to_front(&mut builder, &scope.transforms, tick);
            }
        }
        let places = phases.places(&builder);
        Ok(Problem { places, ..builder.build(phases.literals(), &[&layers[0]]) })
    }

    pub(super) fn is_answered_by(&self, world: &World, tuning: &Tuning) -> Result<bool, Error> {
        let comes_back = |period: i64, step: Cell| {
            Ok::<_, Error>(
                *world.advance_with(period as u64, tuning)?.pattern() == world.pattern().shift(&step.point()),
            )
        };
        for (period, step) in self.lower_periods() {
            if comes_back(period, step)? {
                return Ok(false);
            }
        }
        Ok(!world.pattern().is_empty() && comes_back(self.period.into(), self.step())?)
    }
}
