//! The whole of what a cell is a part of: a gun, a circuit of the library, or else a single part.

use super::runner::Runner;
use super::{Analysis, Kind, NamedPattern, Part, UpTo};
use crate::model::{Pattern, Point, Rect, World};
use crate::system::Error;

/// The whole is looked for within so many cells.
const REACH: u8 = 96;
/// A cell that is at most so far from a part points at it.
const NEAR: f64 = 2.0;
/// A gun has at most so many parts, and at most this period.
const MAX_PARTS: usize = 24;
const MAX_PERIOD: usize = 256;

/// How far apart the bounds of two patterns are.
fn gap(one: &Pattern, other: &Pattern) -> f64 {
    let [one, other] = [one, other].map(|cells| cells.bounds().unwrap_or_default());
    let steps = [&one.corner - &other.last(), &other.corner - &one.last()];
    steps.iter().flat_map(|step| [step.x.to_f64(), step.y.to_f64()]).fold(0.0, f64::max)
}

fn union(parts: &[Part]) -> Pattern {
    parts.iter().fold(Pattern::default(), |all, part| all | &part.cells)
}

fn is_spaceship(part: &Part) -> bool {
    part.object.as_ref().is_some_and(|object| object.kind() == Kind::Spaceship)
}

impl Analysis {
    /// The live cells of what is at or right beside a cell: a whole gun, a circuit of the library, or else one
    /// [part](Analysis::split). They may reach across joined edges.
    ///
    /// ```
    /// use lifeboard_engine::{Analysis, NamedPattern, Point, World};
    ///
    /// let gun = NamedPattern::find("Gosper gun").unwrap().pattern();
    /// let left_block = Point::new(0, 4);
    /// assert_eq!(Analysis::default().whole_at(&World::new(gun.clone()), &left_block)?, Some(gun));
    /// # Ok::<(), lifeboard_engine::Error>(())
    /// ```
    pub fn whole_at(&self, world: &World, cell: &Point) -> Result<Option<Pattern>, Error> {
        let (world, spot) = (world.without_marks(), Rect::new(Point::default(), 1u8, 1u8));
        let around = world.topology().offsets_from(cell, world.pattern()).crop(&spot.padded(REACH));
        let around = world.excerpt(around);
        let (mut others, spot) = (self.split(&around)?, Pattern::filled(&spot));
        // Bounds may overlap, so a part with a cell right there comes first.
        let distance = |part: &Part| gap(&part.cells, &spot) - f64::from(part.cells.contains(&Point::default()));
        let nearest = (0..others.len()).min_by(|&a, &b| distance(&others[a]).total_cmp(&distance(&others[b])));
        let Some(first) = nearest.map(|index| others.swap_remove(index)).filter(|part| distance(part) <= NEAR) else {
            return Ok(None);
        };
        others.retain(|part| !is_spaceship(part));
        let whole = match self.gun_with(&around, &first, others)? {
            Some(gun) => gun,
            None => self.circuit_with(&around, &first.cells)?.unwrap_or(first.cells),
        };
        Ok(Some(whole.shift(cell)))
    }

    /// The fewest parts around `first` that keep working when left alone, if some of them would not by themselves.
    fn gun_with(&self, around: &World, first: &Part, mut others: Vec<Part>) -> Result<Option<Pattern>, Error> {
        let mut parts = vec![first.clone()];
        let works = |parts: &[Part]| {
            let is_active = parts.iter().any(|part| part.object.is_none());
            Ok::<_, Error>(is_active && self.comes_back(around.clone().with_pattern(union(parts)))?)
        };
        while !works(&parts)? {
            let taken = union(&parts);
            others.sort_by(|a, b| gap(&b.cells, &taken).total_cmp(&gap(&a.cells, &taken)));
            match others.pop().filter(|_| parts.len() < MAX_PARTS && !is_spaceship(first)) {
                Some(nearest) => parts.push(nearest),
                None => return Ok(None),
            }
        }
        for index in (0..parts.len()).rev() {
            let part = parts.remove(index);
            if !works(&parts)? {
                parts.insert(index, part);
            }
        }
        // A gun can do without the spaceship that it is making, but that is a part of it.
        let gun = around.pattern().crop(&union(&parts).bounds().unwrap_or_default());
        Ok(Some(gun).filter(|gun| !(gun & &first.cells).is_empty()))
    }

    /// Whether all the cells are back in place after some period, and again after twice that, whatever else is made.
    fn comes_back(&self, world: World) -> Result<bool, Error> {
        let cells = world.pattern().clone();
        let mut runner = Runner::new(world, &self.tuning.unforced())?;
        let mut is_back = vec![false];
        for age in 1..=2 * MAX_PERIOD {
            is_back.push((&cells - runner.advance(1)?).is_empty());
            if age % 2 == 0 && is_back[age] && is_back[age / 2] {
                return Ok(true);
            } else if age == MAX_PERIOD && !is_back.contains(&true) {
                break;
            }
        }
        Ok(false)
    }

    /// The largest copy of a circuit of the library that has these cells.
    fn circuit_with(&self, around: &World, part: &Pattern) -> Result<Option<Pattern>, Error> {
        let mut found = Vec::new();
        for circuit in NamedPattern::famous().filter(|known| known.signal.is_some() && around.rule().is_life()) {
            let cells = circuit.pattern();
            self.find(around, &cells, UpTo { symmetry: true, phase: false })?.for_each(|copy| {
                found.push(cells.transform(copy.pose.turn).moved_to(&copy.corner));
                Ok::<_, Error>(())
            })?;
        }
        Ok(found.into_iter().filter(|copy| (part - copy).is_empty()).max_by_key(Pattern::population))
    }
}
