//! Tells the objects in a generation that may have settled. It is all that a search needs of the analysis.

use super::cells::cells_of;
use super::classifier::{Classifier, SHORT_PERIOD};
use super::groups::Effort;
use super::history::History;
use super::runner::Poll;
use super::{AGE_PER_PERIOD, Apgcode};
use crate::state_cell::StateCell;
use crate::{Error, Rule, States, Tuning, World};

/// How hard to look for objects.
#[derive(Clone, Copy)]
pub(crate) enum Look {
    /// For compact ones of short period, which are nearly all.
    Quick,
    /// For any that can have shown its period by this age.
    Thorough { age: u64 },
}

/// Finds objects on the plane, and remembers the shapes that it has seen.
pub(crate) struct AshCounter<'a>(pub(super) Classifier<'a>);

impl<'a> AshCounter<'a> {
    /// The longest period that a quick look finds. Most shorter ones divide it.
    pub(crate) const QUICK_PERIOD: u64 = SHORT_PERIOD;

    pub(crate) fn new(rule: &Rule, tuning: &Tuning, poll: Poll<'a>) -> Result<Self, Error> {
        Classifier::new(&World::default().with_rule(rule.clone()), tuning, poll).map(Self)
    }

    /// If some sorted cells have settled, calls `count` with each of their objects. Returns whether they have.
    pub(crate) fn count(
        &mut self,
        cells: &[StateCell],
        look: Look,
        mut count: impl FnMut(&Apgcode),
    ) -> Result<bool, Error> {
        let effort = match look {
            Look::Quick => Effort { cells: 2 * self.0.rule_on_surface.contact, generations: SHORT_PERIOD },
            Look::Thorough { age } => Effort { cells: i64::MAX, generations: age / AGE_PER_PERIOD },
        };
        let Some(groups) = self.0.settled_groups(cells, effort)? else { return Ok(false) };
        groups.iter().flat_map(|group| group.objects(0)).for_each(|(object, _)| count(object.apgcode()));
        Ok(true)
    }

    /// The lifespan that a census would give for a pattern that has settled by an age, and its population then.
    pub(crate) fn lifespan(&mut self, start: States, age: u64) -> Result<Option<(u64, u64)>, Error> {
        let start = World::default().with_rule(self.0.rule_on_surface.rule.clone()).with_states(start);
        let mut runner = self.0.runner.unforced()?;
        let mut history = History::new(start, &mut runner);
        // It is likely to have settled only just before, and then need not be run again from the start.
        history.at(age - age / 8)?;
        let cells = cells_of(&history.at(age)?)?;
        let Some(forecast) = history.forecast(&mut self.0, &cells, age)? else { return Ok(None) };
        let lifespan = history.lifespan(&forecast)?;
        Ok(Some((lifespan, history.at(lifespan)?.pattern().population().saturating_u64())))
    }
}
