//! A still life, an oscillator or a spaceship.

use std::fmt;

use num_integer::Integer;

use super::rule_on_surface::RuleOnSurface;
use super::{Apgcode, Kind};
use crate::model::Rect;
use crate::model::area::Cell;
use crate::model::state_cell::StateCell;

/// A pattern that comes back as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    kind: Kind,
    period: u64,
    shift: Cell,
    hexagonal: bool,
    apgcode: Apgcode,
    name: Option<&'static str>,
}

/// The objects of a census that have the same apgcode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occurrences {
    /// One of them.
    pub object: Object,
    /// The bounds of each, in reading order. They may reach over joined edges: on a torus, the right and the bottom one.
    pub places: Vec<Rect>,
}

impl Object {
    /// The object whose first phase comes back after the last, moved by `shift`.
    pub(super) fn new(rule_on_surface: &RuleOnSurface, phases: &[Vec<StateCell>], shift: Cell) -> Self {
        let (period, shift) = rule_on_surface.motion(phases, shift);
        // A code is read as generation 0, so under a rule that alternates it must be that of an even one.
        let phases = phases[..period].iter().step_by(rule_on_surface.rule_period() as usize);
        let phases: Vec<_> = phases.map(|cells| rule_on_surface.unfolded(cells)).collect();
        Self::with_phases(rule_on_surface, &phases, phases[0].len() as u64, period as u64, shift)
    }

    /// `phases` are those of one period, or none if they are too large to list.
    pub(super) fn with_phases(
        rule_on_surface: &RuleOnSurface,
        phases: &[Vec<StateCell>],
        population: u64,
        period: u64,
        shift: Cell,
    ) -> Self {
        let (kind, letter, number) = match (population, period) {
            (0, _) if period == 1 || !rule_on_surface.rule.fills_empty_space() => (Kind::Empty, 's', 0),
            _ if shift != Cell::default() => (Kind::Spaceship, 'q', period),
            (_, 1) => (Kind::StillLife, 's', population),
            _ => (Kind::Oscillator, 'p', period),
        };
        let apgcode = Apgcode::canonical(letter, number, phases, rule_on_surface);
        let rule = &rule_on_surface.rule;
        Self { kind, period, shift, hexagonal: rule.is_hexagonal(), name: apgcode.name(rule), apgcode }
    }

    /// What kind it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The generations until it first comes back, which is 1 for a still life.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// How far it moves right and down in one period.
    pub fn displacement(&self) -> (i64, i64) {
        (self.shift.x, self.shift.y)
    }

    /// Its code, which is the same for every phase, position and orientation that the rule cannot tell apart. That of
    /// an object that reaches round a surface can depend on where the seam cuts it.
    pub fn apgcode(&self) -> &Apgcode {
        &self.apgcode
    }

    /// Its name, if it is one of the well-known objects of Life, and evolves here as it does there.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// A spaceship's speed: `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6 oblique`. Among hexagons, the steps are along
    /// the two nearest of the six directions, and diagonal is halfway between two of those.
    pub fn speed(&self) -> Option<String> {
        speed(self.shift, self.period, self.hexagonal)
    }
}

/// A displacement in a period as a speed, such as `c/4 diagonal`, or `None` if there is no displacement.
pub(super) fn speed(Cell { x, y }: Cell, period: u64, hexagonal: bool) -> Option<String> {
    let mut steps = [x, y, if hexagonal { x - y } else { i64::MAX }].map(i64::unsigned_abs);
    steps.sort_unstable();
    let divisor = steps[0].gcd(&steps[1]).gcd(&period);
    let [more, less, period] = [steps[1], steps[0], period].map(|number| number / divisor);
    let whole = if more == 1 { String::new() } else { more.to_string() };
    let (cells, direction) = match (more, less) {
        (0, _) => return None,
        (_, 0) => (whole, "orthogonal"),
        _ if more == less && hexagonal => (format!("({more},{less})"), "diagonal"),
        _ if more == less => (whole, "diagonal"),
        _ => (format!("({more},{less})"), "oblique"),
    };
    Some(if period == 1 { format!("{cells}c {direction}") } else { format!("{cells}c/{period} {direction}") })
}

/// Says what it is in a few words, without its name: `period 4 spaceship, c/4 diagonal`.
impl fmt::Display for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if matches!(self.kind, Kind::Oscillator | Kind::Spaceship) {
            write!(formatter, "period {} ", self.period)?;
        }
        write!(formatter, "{}", self.kind)?;
        self.speed().map_or(Ok(()), |speed| write!(formatter, ", {speed}"))
    }
}
