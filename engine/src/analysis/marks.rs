//! Under History and Super, the analysis is of the live cells. Of the other states only a boundary can affect them.

use super::Analysis;
use super::runner::{Progress, Runner};
use crate::rule::{Family, Markers};
use crate::{Combine, Error, Point, World};

pub(super) type KeepGoing<'a> = &'a mut dyn FnMut(f64) -> bool;

/// The world under the rule that acts on it.
pub(super) fn as_analysed(world: &World) -> World {
    let rule = world.acting_rule();
    if rule == *world.rule() { world.clone() } else { world.clone().with_rule(rule) }
}

impl Analysis {
    /// Whether the live cells stay clear of every boundary cell for so many generations.
    fn avoids_boundary(&self, world: &World, generations: u64, keep_going: KeepGoing) -> Result<bool, Error> {
        let progress = Progress::new(keep_going);
        let poll = || progress.poll();
        // A cell that has been alive is never 0 again.
        let envelope = Runner::new(world.flattened(), self.tuning.clone(), &poll)?.world_after(generations)?;
        let boundary = world.states().cells_in(Markers::BOUNDARY);
        let beside = |x, y| world.topology().place(&boundary.shift(&Point::new(x, y)));
        Ok((-1..=1).all(|x| (-1..=1).all(|y| envelope.pattern().combine(Combine::And, &beside(x, y)).is_empty())))
    }

    /// Analyses a world without the states that make no difference, since a trail would keep a spaceship from coming
    /// back. `span` says how many generations a result speaks of, in which no boundary must have been met.
    pub(super) fn without_marks<T>(
        &self,
        world: &World,
        keep_going: KeepGoing,
        analyse: impl Fn(&World, KeepGoing) -> Result<T, Error>,
        span: impl Fn(&T) -> Option<u64>,
    ) -> Result<T, Error> {
        let world = &as_analysed(world);
        if let Some(plain) = world.without_markers() {
            return analyse(&plain, keep_going);
        }
        if let Family::Marked(Markers::History | Markers::Super) = world.rule().family()
            && let Some(plain) = world.flattened().without_markers()
            && let result = analyse(&plain, keep_going)?
            && let Some(generations) = span(&result)
            && self.avoids_boundary(world, generations, keep_going)?
        {
            return Ok(result);
        }
        analyse(&world.clone().with_states(world.essential_states()), keep_going)
    }
}
