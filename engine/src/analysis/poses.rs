//! The ways in which one pattern can lie: its phases and orientations.

use foldhash::HashSet;

use super::runner::Runner;
use crate::model::{Pattern, Point, Topology, Transform, World};
use crate::system::{Error, Tuning};

/// A phase and an orientation: a pattern is advanced by `phase` generations on the plane, and then turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    /// The generations.
    pub phase: u64,
    /// The turn or flip.
    pub turn: Transform,
}

/// A pose and a place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    /// How the pattern is advanced and turned.
    pub pose: Pose,
    /// Where the top-left of its bounds then goes.
    pub corner: Point,
}

impl Pose {
    /// A pattern as it is.
    pub const PLAIN: Self = Self { phase: 0, turn: Transform::Identity };

    /// The cells of a world in this pose. They have moved and turned about (0, 0).
    pub fn of(self, world: &World, tuning: &Tuning) -> Result<Pattern, Error> {
        let later = world.clone().with_topology(Topology::Plane).advance_with(self.phase, &tuning.quiet())?;
        Ok(later.pattern().transform(self.turn))
    }
}

/// The poses of a world that differ, among its first `phases` generations and, if it `may_turn`, the orientations that
/// its rule cannot tell apart. The cells of each begin at (0, 0).
pub(crate) fn poses(
    world: &World,
    phases: u64,
    may_turn: bool,
    tuning: &Tuning,
) -> Result<Vec<(Pose, Pattern)>, Error> {
    let (rule, mut cells) = (world.rule(), world.pattern().clone());
    let mut runner = Runner::new(world.clone().with_topology(Topology::Plane), &tuning.unforced())?;
    let is_allowed = |&turn: &Transform| turn == Transform::Identity || (may_turn && rule.has_symmetry(turn));
    // Under a rule that alternates, only every other generation has the same background.
    let stride = 1 + u64::from(rule.alternates());
    let (mut poses, mut seen) = (Vec::new(), HashSet::default());
    for phase in (0..phases).step_by(stride as usize) {
        if phase > 0 {
            cells = runner.advance(stride)?;
        }
        for turn in Transform::ALL.into_iter().filter(is_allowed) {
            let turned = cells.transform(turn).moved_to(&Point::default());
            if seen.insert(turned.clone()) {
                poses.push((Pose { phase, turn }, turned));
            }
        }
    }
    Ok(poses)
}
