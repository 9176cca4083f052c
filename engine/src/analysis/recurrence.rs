//! Finds the first generation in which a pattern is as it began.
//!
//! Checking every generation would be slow, so it takes baby steps and giant steps: it keeps a fingerprint of each of
//! the first n generations, and then checks only every n-th. A fingerprint only suggests a repeat; the cells decide.

use std::collections::BTreeMap;
use std::fmt;

use foldhash::HashMap;

use super::cells::{MAX_LISTED, cells_of};
use super::rule_on_surface::RuleOnSurface;
use super::runner::{Runner, later};
use crate::model::area::Cell;
use crate::model::pattern::bit_plane::BitPlane;
use crate::model::{Axes, Count, Pattern, Point, Rect, World, bits};
use crate::system::Error;

/// The baby steps cost a fingerprint each, so there are no more than this.
const MAX_GIANT_STEP: u64 = 4096;
/// No object of the plane has a phase with this many times the cells of another, and [`FEW_CELLS`] more.
const MAX_GROWTH: u32 = 64;
const FEW_CELLS: u32 = 10_000;

/// The first age at which [`Runner::spreads`] looks. Each further one is twice the last.
const FIRST_LEAP: u64 = 256;
/// A pattern that takes more generations than this to spread by a cell is not followed by leaps.
const MAX_GENERATIONS_PER_CELL: u64 = 8;

/// Why a pattern is not known as an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unknown {
    /// Within this many generations it had turned into something else that repeats, so it never comes back.
    Transient(u64),
    /// It had not come back after this many generations, which was the limit.
    Limit(u64),
    /// After this many generations it had too many cells to be followed further.
    Outgrew(u64),
}

impl Unknown {
    /// The generations that the pattern was run for.
    pub fn generations(self) -> u64 {
        let (Self::Transient(age) | Self::Limit(age) | Self::Outgrew(age)) = self;
        age
    }
}

/// Says it in a few words, to follow "it".
impl fmt::Display for Unknown {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Transient(_) => write!(formatter, "turns into something else, and never comes back"),
            Self::Limit(limit) => write!(formatter, "does not come back within {limit} generations"),
            Self::Outgrew(age) => write!(formatter, "had grown too large to follow after {age} generations"),
        }
    }
}

/// The period and the displacement, or why there is none.
pub(super) type Recurrence = Result<(u64, Cell), Unknown>;

/// A hash of the populations of the occupied lines round a torus, and of the gaps between them. It is the same wherever
/// the seam lies.
fn ring_fingerprint(bands: &BTreeMap<i64, [u64; 64]>, circumference: Option<i64>) -> u64 {
    let lines = bands.iter().flat_map(|(&start, counts)| (start..).zip(counts)).filter(|(_, count)| **count > 0);
    let gap = |cells: i64| circumference.map_or(cells, |length| cells.rem_euclid(length));
    let following = lines.clone().cycle().skip(1);
    let hashes = lines.zip(following).map(|((at, count), (next, more))| bits::hash((count, more, gap(next - at))));
    hashes.fold(0, u64::wrapping_add)
}

/// A hash that is the same for patterns that have a [`displacement`].
fn fingerprint(rule_on_surface: &RuleOnSurface, cells: &Pattern, age: u64) -> Result<u64, Error> {
    let axes = rule_on_surface.axes;
    let shape = if axes == Axes::PLANE {
        cells.fingerprint()
    } else if axes.is_uniform() {
        cells
            .planes()
            .iter()
            .try_fold(0, |all, plane| Ok::<_, Error>(bits::hash((all, fingerprint_round_seams(axes, plane)?))))?
    } else {
        let Point { x, y } = cells.bounds().unwrap_or_default().corner;
        let place = [(x, axes.lengths()[0]), (y, axes.lengths()[1])].map(|(at, length)| length.map(|_| at));
        bits::hash((cells.fingerprint(), place))
    };
    Ok(shape ^ (age % rule_on_surface.rule_period()))
}

fn fingerprint_round_seams(axes: Axes, cells: &BitPlane) -> Result<u64, Error> {
    let (mut columns, mut rows) = (BTreeMap::new(), BTreeMap::new());
    cells.for_each_leaf(&Point::default(), |x, y, leaf| {
        let mut turned = *leaf;
        bits::transpose(&mut turned);
        for (bands, start, lines) in [(&mut columns, x, &turned), (&mut rows, y, leaf)] {
            let counts = bands.entry(start).or_insert([0; 64]);
            counts.iter_mut().zip(lines).for_each(|(count, line)| *count += u64::from(line.count_ones()));
        }
        Ok(())
    })?;
    // A line that comes back shifted is no ring, and its cells change lines as they move along it.
    let ring = |axis: usize, lines| {
        axes.0[1 - axis].is_straight().then(|| ring_fingerprint(lines, axes.circumferences()[axis]))
    };
    Ok(bits::hash((ring(0, &columns), ring(1, &rows))))
}

/// How far the cells have moved, if they are otherwise the same. Only round a torus are the cells listed, and a
/// pattern too large for that must be in place.
fn displacement(
    rule_on_surface: &RuleOnSurface,
    from: &Pattern,
    to: &Pattern,
    time: u64,
) -> Result<Option<Cell>, Error> {
    let axes = rule_on_surface.axes;
    if !time.is_multiple_of(rule_on_surface.rule_period()) {
        return Ok(None);
    }
    if !axes.wraps() || axes.is_twisted() {
        let shift = from.displacement_to(to).map(|shift| Cell::of(&shift)).transpose()?;
        return Ok(shift.filter(|&shift| axes.allows_shift(shift)));
    }
    if from == to {
        return Ok(Some(Cell::default()));
    }
    let may_have_moved = from.population().max(to.population()) <= MAX_LISTED.into();
    Ok(if may_have_moved { rule_on_surface.displacement(&cells_of(from)?, &cells_of(to)?, time) } else { None })
}

/// The population at which to give up. A rule that explodes would otherwise take all memory. On a board an oscillator may fill it.
fn max_cells(world: &World) -> Count {
    let grown = world.pattern().population() * MAX_GROWTH.into() + FEW_CELLS.into();
    if world.topology().size().is_some() { grown.max(MAX_LISTED.into()) } else { grown }
}

impl Runner {
    /// Whether a pattern on the plane is soon seen to spread too far to repeat within `max_period` generations. This takes
    /// a few leaps, where [`Runner::recurrence`] looks at hundreds of generations.
    pub(super) fn spreads(&mut self, world: &World, max_period: u64) -> Result<bool, Error> {
        let size = |cells: &Pattern| {
            let Rect { width, height, .. } = cells.bounds().unwrap_or_default();
            [width, height].map(|length| length.saturating_u64())
        };
        let (first, max_cells) = (size(world.pattern()), max_cells(world));
        let (mut age, mut cells) = (FIRST_LEAP, self.after(world, FIRST_LEAP)?);
        loop {
            let [width, height] = size(&cells);
            let gain = width.saturating_sub(first[0]).max(height.saturating_sub(first[1]));
            // Every phase lies within the reach of light from the first, so none is larger than this.
            if gain > 2 * max_period * world.rule().range() as u64 {
                return Ok(true);
            }
            if gain < (age - FIRST_LEAP) / MAX_GENERATIONS_PER_CELL || cells.population() > max_cells {
                return Ok(false);
            }
            cells = self.advance(age)?;
            age *= 2;
        }
    }

    /// The first generation up to `limit` in which the cells are those of the start again, and how far they moved.
    /// `rule_on_surface` says what counts as moved, and `watch` is told each generation that is looked at.
    pub(super) fn recurrence(
        &mut self,
        world: &World,
        rule_on_surface: &RuleOnSurface,
        limit: u64,
        watch: impl Fn(u64),
    ) -> Result<Recurrence, Error> {
        let start = world.pattern();
        let max_cells = max_cells(world);
        // HashLife takes a power of two in one step.
        let giant_step = 1 << limit.isqrt().clamp(1, MAX_GIANT_STEP).ilog2();
        let mut early = HashMap::from_iter([(fingerprint(rule_on_surface, start, 0)?, vec![0])]);
        // A later generation, which moves up whenever the age has doubled. It shows a cycle that begins late.
        let mut anchor: Option<(u64, u64, Pattern)> = None;
        let mut cells = self.after(world, 0)?;
        let mut age = 0;
        while age < limit {
            if cells.population() > max_cells {
                return Ok(Err(Unknown::Outgrew(age)));
            }
            let step = if age < giant_step { 1 } else { giant_step };
            cells = self.advance(step)?;
            age += step;
            watch(age);
            let print = fingerprint(rule_on_surface, &cells, age)?;
            if let Some(candidates) = early.get(&print) {
                for &earlier in candidates.iter().rev() {
                    let period = age - earlier;
                    if displacement(rule_on_surface, &self.after(world, earlier)?, &cells, period)?.is_none() {
                        continue;
                    }
                    // This is the first repeat, so either the start is part of the cycle or it never comes back.
                    return Ok(match displacement(rule_on_surface, start, &self.after(world, period)?, period)? {
                        Some(shift) if period <= limit => Ok((period, shift)),
                        Some(_) => Err(Unknown::Limit(limit)),
                        None => Err(Unknown::Transient(age)),
                    });
                }
                self.restart(later(world, age, &cells))?;
            }
            if age < giant_step {
                early.entry(print).or_default().push(age);
                continue;
            }
            match &anchor {
                Some((then, old_print, old))
                    if *old_print == print && displacement(rule_on_surface, old, &cells, age - then)?.is_some() =>
                {
                    return Ok(Err(Unknown::Transient(age)));
                }
                Some((then, ..)) if age < 2 * then => {}
                _ => anchor = Some((age, print, cells.clone())),
            }
        }
        Ok(Err(Unknown::Limit(limit)))
    }
}
