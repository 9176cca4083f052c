//! Under History and Super, the analysis is of the live cells. Of the other states only a boundary can affect them.

use super::Analysis;
use crate::model::rule::{Family, Markers};
use crate::model::{Point, World};
use crate::system::Error;

/// The world under the rule that acts on it, and without the marks that make no difference. A trail would keep a
/// spaceship from coming back.
pub(super) fn as_analysed(world: &World) -> World {
    let rule = world.acting_rule();
    if rule == *world.rule() { world.without_marks() } else { world.clone().with_rule(rule).without_marks() }
}

impl Analysis {
    /// Whether the live cells stay clear of every boundary cell for so many generations.
    fn avoids_boundary(&self, world: &World, generations: u64) -> Result<bool, Error> {
        // A cell that has been alive is never 0 again.
        let envelope =
            world.clone().with_pattern(world.live_cells()).advance_with(generations, &self.tuning.quiet())?;
        let boundary = world.pattern().cells_in(Markers::BOUNDARY);
        let beside = |x, y| world.topology().place(&boundary.shift(&Point::new(x, y)));
        Ok((-1..=1).all(|x| (-1..=1).all(|y| (envelope.pattern() & beside(x, y)).is_empty())))
    }

    /// Analyses a world without its marks, and without its boundary too if the live cells never meet that. `span` says
    /// how many generations a result speaks of.
    pub(super) fn without_marks<T>(
        &self,
        world: &World,
        mut analyse: impl FnMut(&World) -> Result<T, Error>,
        span: impl Fn(&T) -> Option<u64>,
    ) -> Result<T, Error> {
        let world = &as_analysed(world);
        if let Family::Marked(Markers::History | Markers::Super) = world.rule().family()
            && let result = analyse(&world.clone().with_pattern(world.live_cells()).without_marks())?
            && let Some(generations) = span(&result)
            && self.avoids_boundary(world, generations)?
        {
            return Ok(result);
        }
        analyse(world)
    }
}
