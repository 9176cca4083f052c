//! Says what one object is.

use super::cells::{MAX_LISTED, cells_of, near_origin, pattern_of};
use super::classifier::Classifier;
use super::clusters::clusters;
use super::groups::{Effort, Parts};
use super::recurrence::Recurrence;
use super::rule_on_surface::RuleOnSurface;
use super::runner::Runner;
use super::{AGE_PER_PERIOD, Analysis, Object, Unknown};
use crate::model::area::{Area, Cell};
use crate::model::state_cell::StateCell;
use crate::model::{Point, Rect, Topology, World};
use crate::system::Error;

/// How far from a cell the object that it belongs to may stretch.
const SURROUNDINGS: u16 = 512;
/// How far from an object a cell may be, and still point at it.
const NEAR: i64 = 2;
/// An object whose period times its population is larger gets the short form of its code.
const MAX_CELLS_FOR_CODE: u64 = 1 << 22;

/// Between dead edges, what comes back in its place is an oscillator, even if it bounces from side to side. What only
/// comes back elsewhere is a spaceship if it would do the same without the edges.
fn recurrence_between_edges(
    runner: &mut Runner,
    world: &World,
    board: &RuleOnSurface,
    limit: u64,
    watch: impl Fn(u64),
) -> Result<Recurrence, Error> {
    let anywhere = runner.recurrence(world, &board.unbounded(), limit, &watch)?;
    if anywhere
        .map_or_else(|unknown| !matches!(unknown, Unknown::Transient(_)), |(_, shift)| board.axes.allows_shift(shift))
    {
        return Ok(anywhere);
    }
    let in_place = runner.recurrence(world, board, limit, &watch)?;
    let (Ok((period, shift)), Err(_)) = (anywhere, in_place) else { return Ok(in_place) };
    let unbounded = runner.unforced()?.after(&world.clone().with_topology(Topology::Plane), period)?;
    Ok(if unbounded == world.pattern().shift(&shift.point()) { anywhere } else { in_place })
}

/// On a twisted surface a spaceship comes back to its place in the end, and would count as an oscillator. So this looks
/// whether the cells, laid on the plane, are one, and move here as they do there. If so, it gives that world.
fn as_spaceship(
    runner: &mut Runner,
    world: &World,
    board: &RuleOnSurface,
    limit: u64,
) -> Result<Option<(World, Recurrence)>, Error> {
    if !board.axes.is_twisted() || world.pattern().population() > MAX_CELLS_FOR_CODE.into() {
        return Ok(None);
    }
    let cells = board.unfolded(&cells_of(world.pattern())?);
    if !board.axes.has_room(Area::around(&cells), board.contact) {
        return Ok(None);
    }
    let flat = world.clone().with_topology(Topology::Plane).with_pattern(pattern_of(&cells));
    let recurrence = runner.unforced()?.recurrence(&flat, &board.unbounded(), limit, |_| ())?;
    let Some((period, shift)) = recurrence.ok().filter(|(_, shift)| *shift != Cell::default()) else { return Ok(None) };
    let moved = board.axes.locate_all(cells.iter().map(|&cell| cell + shift));
    Ok((runner.after(world, period)? == pattern_of(&moved)).then_some((flat, recurrence)))
}

/// The cells of one period, unless they are too many.
fn phases_of(
    runner: &Runner,
    world: &World,
    surface: &RuleOnSurface,
    period: u64,
) -> Result<Option<Vec<Vec<StateCell>>>, Error> {
    if surface.unlisted_family().is_none() {
        return Ok(surface.phases(surface.at_time_zero(world, cells_of(world.pattern())?), period));
    }
    let mut runner = runner.unforced()?;
    let first = runner.after(&world.clone().with_topology(surface.topology), surface.wait_for_even(world))?;
    let mut phases = vec![cells_of(&first)?];
    let mut listed = 0;
    while (phases.len() as u64) < period && listed <= MAX_LISTED {
        let next = cells_of(&runner.advance(1)?)?;
        listed += next.len() as u64;
        phases.push(next);
    }
    Ok((listed <= MAX_LISTED).then_some(phases))
}

impl Analysis {
    /// The object that the pattern is as a whole, or else why it is none.
    ///
    /// A pattern that only turns into an object is not one. The search also ends once the population is over 64 times
    /// that of the start and 10,000 more; on a board, not below 2^24. It serves every rule. Under History and Super it
    /// looks at the live cells and the boundary alone.
    ///
    /// ```
    /// use lifeboard_engine::{Analysis, Pattern, World};
    ///
    /// let cells = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    /// let glider = Analysis::default().object(&World::new(cells))?.expect("a glider comes back");
    /// assert_eq!((glider.apgcode().as_str(), glider.speed().as_deref()), ("xq4_153", Some("c/4 diagonal")));
    /// # Ok::<(), lifeboard_engine::Error>(())
    /// ```
    pub fn object(&self, world: &World) -> Result<Result<Object, Unknown>, Error> {
        let period = |found: &Result<Object, Unknown>| found.as_ref().ok().map(Object::period);
        self.without_marks(world, |world| self.object_of_states(world), period)
    }

    fn object_of_states(&self, world: &World) -> Result<Result<Object, Unknown>, Error> {
        let mut rule_on_surface = RuleOnSurface::of(world);
        let population = u64::try_from(&world.pattern().population()).map_err(|_| Error::TooLargeToAnalyse)?;
        let axes = rule_on_surface.axes;
        let (mut cells, _) = near_origin(world);
        if axes.wraps() && axes.is_straight() && population <= MAX_LISTED {
            // Where several gaps are equally wide, the code should not depend on which of them the seam lies in.
            cells = pattern_of(&axes.clear_of_seams(&cells_of(&cells)?));
        }
        let mut world = world.clone().with_pattern(cells);
        let limit = self.capped_limit();
        let watch = |age| self.report(age, limit);
        let mut runner = Runner::new(world.clone(), &self.tuning)?;
        let recurrence = if let Some((flat, recurrence)) = as_spaceship(&mut runner, &world, &rule_on_surface, limit)? {
            world = flat;
            recurrence
        } else if !axes.wraps() && !axes.is_uniform() {
            recurrence_between_edges(&mut runner, &world, &rule_on_surface, limit, watch)?
        } else {
            runner.recurrence(&world, &rule_on_surface, limit, watch)?
        };
        let (period, shift) = match recurrence {
            Ok(found) => found,
            Err(unknown) => return Ok(Err(unknown)),
        };
        if !axes.allows_shift(shift) {
            rule_on_surface = rule_on_surface.unbounded();
        }
        let is_narrow = world.pattern().bounds().is_none_or(|bounds| Cell::of(&bounds.last()).is_ok());
        let phases = if is_narrow && population.saturating_mul(period) <= MAX_CELLS_FOR_CODE {
            phases_of(&runner, &world, &rule_on_surface, period)?
        } else {
            None
        };
        Ok(Ok(match phases {
            Some(phases) => Object::new(&rule_on_surface, &phases, shift),
            None => Object::with_phases(&rule_on_surface, &[], population, period, shift),
        }))
    }

    /// The object at or right beside a cell, taken by itself, and its bounds; `None` if what is there does not repeat.
    ///
    /// It serves the rules that [`Analysis::census`] does.
    pub fn object_at(&self, world: &World, cell: &Point) -> Result<Option<(Object, Rect)>, Error> {
        let period = |found: &Option<(Object, Rect)>| found.as_ref().map(|(object, _)| object.period());
        self.without_marks(world, |world| self.object_among_states(world, cell), period)
    }

    fn object_among_states(&self, world: &World, cell: &Point) -> Result<Option<(Object, Rect)>, Error> {
        let origin = world.topology().widen(Rect::new(cell.clone(), 1u8, 1u8)).corner;
        let (pattern, here) = (world.pattern().shift(&-&origin), Cell::of(&(cell - &origin))?);
        let mut classifier = Classifier::new(world, &self.tuning)?;
        let rule_on_surface = classifier.rule_on_surface.clone();
        let axes = rule_on_surface.axes;

        // The surroundings go on beyond joined edges.
        let mut cells = Vec::new();
        for lap in axes.neighbouring_laps() {
            let corner = &lap.cell(here).point() - &Point::new(SURROUNDINGS, SURROUNDINGS);
            cells.extend(cells_of(&pattern.crop(&Rect::new(corner, 2 * SURROUNDINGS, 2 * SURROUNDINGS)))?);
        }
        cells.sort();
        cells.dedup();
        let cells = rule_on_surface.at_time_zero(world, cells);
        // No seam may cut what is near.
        let spot = Area::of(here);
        let mut cells: Vec<_> =
            cells.into_iter().map(|cell| axes.lap_towards(spot, Area::of(cell.cell())).carry(cell)).collect();
        cells.sort();

        let others = clusters(&cells, rule_on_surface.contact);
        let distance = |cells: &[StateCell]| cells.iter().map(|cell| axes.distance(spot, Area::of(cell.cell()))).min();
        let nearest = others.iter().map(|cluster| distance(cluster)).zip(0..).min();
        let Some((Some(..=NEAR), index)) = nearest else { return Ok(None) };
        let effort = Effort { cells: SURROUNDINGS.into(), generations: self.capped_limit() / AGE_PER_PERIOD };
        let group = classifier.grow(&mut Parts::new(others), index, effort)?;
        let Some(group) = group else { return Ok(None) };
        let now = -(rule_on_surface.wait_for_even(world) as i64);
        let nearest = group.objects_at(now).min_by_key(|(_, area)| axes.distance(spot, *area));
        Ok(nearest.map(|(object, area)| (object.clone(), axes.lap_towards(spot, area).area(area).rect_from(&origin))))
    }
}
