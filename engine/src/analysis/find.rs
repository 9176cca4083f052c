//! Finds and replaces the copies of a needle.

use super::Analysis;
use super::cells::cells_of;
use super::poses::{Placement, Pose, poses};
use crate::model::{Count, Pattern, Point, Rect, Surface, Topology, World};
use crate::system::Error;

/// The largest needle: its width and height, and its cells in all the phases that are sought.
const MAX_SIDE: u32 = 60_000;
const MAX_CELLS: u32 = 1 << 22;

/// How a copy may differ from the needle, besides its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UpTo {
    /// It may be turned or flipped in any way that the rule allows.
    pub symmetry: bool,
    /// It may be in any phase. The needle must then be an oscillator or a spaceship.
    pub phase: bool,
}

/// The copies of a needle in one pose.
#[derive(Clone, Debug)]
struct Posed {
    pose: Pose,
    /// The needle in that pose, from (0, 0).
    cells: Pattern,
    /// The top-left cell of each copy.
    corners: Pattern,
}

/// What [`Analysis::find`] has found.
#[derive(Clone, Debug)]
pub struct Copies {
    world: World,
    needle: World,
    posed: Vec<Posed>,
}

impl Copies {
    /// How many there are.
    pub fn count(&self) -> Count {
        self.posed.iter().fold(Count::default(), |all, posed| all + posed.corners.population())
    }

    /// The bounds of the first so many.
    pub fn bounds(&self, most: usize) -> Vec<Rect> {
        let mut all = Vec::new();
        // The error only ends the listing.
        let _ = self.for_each(|Placement { pose, corner }| {
            let cells = self.posed.iter().find(|posed| posed.pose == pose).map(|posed| &posed.cells);
            all.extend(cells.and_then(Pattern::bounds).map(|bounds| bounds.shift(&corner)));
            if all.len() < most { Ok(()) } else { Err(Error::Cancelled) }
        });
        all.truncate(most);
        all
    }

    /// Calls `visit` with each copy: pose by pose, and within a pose in reading order.
    pub fn for_each<E: From<Error>>(&self, mut visit: impl FnMut(Placement) -> Result<(), E>) -> Result<(), E> {
        self.posed.iter().try_for_each(|Posed { pose, corners, .. }| {
            let origin = corners.bounds().unwrap_or_default().corner;
            corners.for_each_run(|run| {
                let corner = |x: u64| &origin + &Point::new(x, run.y);
                (run.x..run.x + run.length).try_for_each(|x| visit(Placement { pose: *pose, corner: corner(x) }))
            })
        })
    }
}

/// A pattern under a world's rule on the plane, unless the rule lacks one of its states.
pub(crate) fn piece_for(world: &World, cells: &Pattern, what: &str) -> Result<World, Error> {
    let (state, rule) = (cells.highest_state(), world.rule());
    if state > rule.highest_state() {
        return Err(Error::Unusable(format!("the {what} has state {state}, which {rule} lacks")));
    }
    Ok(world.excerpt(cells.clone()))
}

impl Analysis {
    /// The copies of a needle that have no other cell next to them. Their cost follows the structure of the world, and
    /// not their number.
    ///
    /// States must be the same, except that a needle of plain live cells is sought among the live cells of History or
    /// Super. A copy may lie across joined edges, but not those of a sphere.
    ///
    /// ```
    /// use lifeboard_engine::analysis::UpTo;
    /// use lifeboard_engine::{Analysis, Count, NamedPattern, World};
    ///
    /// let [gun, glider] = ["Gosper gun", "glider"].map(|name| NamedPattern::find(name).unwrap().pattern());
    /// let far = World::new(gun).advance(3_000_000_000u64)?;
    /// let copies = Analysis::default().find(&far, &glider, UpTo { symmetry: true, phase: true })?;
    /// assert_eq!(copies.count(), Count::from(100_000_000u32));
    /// # Ok::<(), lifeboard_engine::Error>(())
    /// ```
    pub fn find(&self, world: &World, needle: &Pattern, up_to: UpTo) -> Result<Copies, Error> {
        let unusable = |cause: String| Error::Unusable(format!("the needle {cause}"));
        let bounds = needle.bounds().ok_or_else(|| unusable("has no cells".into()))?;
        let mut needle = piece_for(world, needle, "needle")?;
        let mut haystack = world.pattern().clone();
        if world.rule().has_marks() && needle.pattern().is_binary() {
            (needle, haystack) = (needle.without_marks(), world.live_cells());
        }
        let no_phases = |reason| unusable(format!("has no phases, since it {reason}"));
        let phases = if up_to.phase { self.object(&needle)?.map_err(no_phases)?.period() } else { 1 };
        if bounds.width.max(bounds.height) > MAX_SIDE.into()
            || needle.pattern().population() * phases.into() > MAX_CELLS.into()
        {
            return Err(unusable(format!("may be {MAX_SIDE} cells across, and have 2^22 in all its phases")));
        }

        let (topology, poses) = (world.topology(), poses(&needle, phases, up_to.symmetry, &self.tuning)?);
        let reach = poses.iter().filter_map(|(_, cells)| cells.bounds()).map(|rect| rect.width.max(rect.height)).max();
        let haystack = topology.with_surroundings(&haystack, reach.unwrap_or_default() + 1u8.into());
        let mut posed = Vec::new();
        for (done, (pose, cells)) in (0..).zip(&poses) {
            self.report(done, poses.len() as u64);
            let corners = on_surface(haystack.copies_of(&cells_of(cells)?, &self.tuning.control)?, cells, topology);
            if !corners.is_empty() {
                posed.push(Posed { pose: *pose, cells: cells.clone(), corners });
            }
        }
        Ok(Copies { world: world.clone(), needle, posed })
    }

    /// The world in which some copies were found, with `new` in place of each. It is advanced and turned as the copy is.
    ///
    /// With an `offset`, the top-left of its bounds lies that far from the needle's before the two are advanced and
    /// turned together. With none, it lies where that of the copy was.
    pub fn replace(&self, copies: &Copies, new: &Pattern, offset: Option<&Point>) -> Result<World, Error> {
        let Copies { world, needle, posed } = copies;
        let corner_of = |cells: &Pattern| cells.bounds().unwrap_or_default().corner;
        let beside_needle = new.moved_to(&(&corner_of(needle.pattern()) + offset.unwrap_or(&Point::default())));
        let mut new = piece_for(world, &beside_needle, "replacement")?;
        if new.pattern().is_binary() {
            new = new.without_marks();
        }
        let (topology, control) = (world.topology(), &self.tuning.control);
        let (mut removed, mut added) = (Pattern::default(), Pattern::default());
        for Posed { pose, cells, corners } in posed {
            let replacement = pose.of(&new, &self.tuning)?;
            let anchor = if offset.is_some() { pose.of(needle, &self.tuning)? } else { replacement.clone() };
            removed = removed | cells.stamped(corners, control)?;
            added = added | replacement.shift(&-&corner_of(&anchor)).stamped(corners, control)?;
        }
        let placed = topology.place(&added);
        if placed.population() < added.population() {
            return Err(Error::Unusable(format!("the {topology} has no room for a replacement")));
        }
        Ok(world.clone().with_pattern((world.pattern() - topology.place(&removed)) | placed))
    }
}

/// Of the corners of copies among a surface's cells and their surroundings, one for each copy.
fn on_surface(corners: Pattern, needle: &Pattern, topology: Topology) -> Pattern {
    let corners = topology.clip(corners);
    let Some(board) = topology.size().filter(|_| topology.kind() == Surface::Sphere) else { return corners };
    // Across a sphere's joins, a copy has its corner on the board from both sides or from neither.
    let last = needle.bounds().unwrap_or_default().last();
    corners.crop(&Rect { corner: -&last, ..board.rect() })
}
