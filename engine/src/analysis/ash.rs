//! Tells the objects in a generation that may have settled. It is all that a search needs of the analysis.

use std::collections::BTreeMap;

use super::cells::cells_of;
use super::classifier::{Classifier, Group, SHORT_PERIOD};
use super::groups::{Effort, Parts};
use super::history::History;
use super::runner::Poll;
use super::{Apgcode, Bitmap, Escaped};
use crate::state_cell::StateCell;
use crate::{Error, Rule, States, Tuning, World};

const PATIENT: Effort = Effort { cells: 64, generations: 256 };

/// How hard to look for objects.
#[derive(Clone, Copy)]
pub(crate) enum Look {
    /// For compact ones of short period, which are nearly all.
    Quick,
    /// For all but the very rare ones that are large or have a long period.
    Patient,
    /// For any that can have shown its period by this age.
    Thorough { age: u64 },
}

/// Calls `count` with each object of some groups, and returns whether there are such.
fn count_objects(groups: Option<Vec<Group>>, mut count: impl FnMut(&Apgcode)) -> bool {
    groups.iter().flatten().flat_map(|group| group.objects(0)).for_each(|(object, _)| count(object.apgcode()));
    groups.is_some()
}

/// Finds objects on the plane, and remembers the shapes that it has seen.
pub(crate) struct AshCounter<'a> {
    pub(super) classifier: Classifier<'a>,
    /// Kept for its room.
    parts: Parts,
}

impl<'a> AshCounter<'a> {
    /// The longest period that a quick look finds. Most shorter ones divide it.
    pub(crate) const QUICK_PERIOD: u64 = SHORT_PERIOD;

    pub(crate) fn new(rule: &Rule, tuning: &Tuning, poll: Poll<'a>) -> Result<Self, Error> {
        let classifier = Classifier::new(&World::default().with_rule(rule.clone()), tuning, poll)?;
        Ok(Self { classifier, parts: Parts::default() })
    }

    /// Drops what HashLife has learnt, which would pile up over a long search.
    pub(crate) fn free_memory(&mut self) -> Result<(), Error> {
        self.classifier.runner = self.classifier.runner.unforced()?;
        Ok(())
    }

    fn effort(&self, look: Look) -> Effort {
        match look {
            Look::Quick => Effort { cells: 2 * self.classifier.rule_on_surface.contact, generations: SHORT_PERIOD },
            Look::Patient => PATIENT,
            Look::Thorough { age } => Effort::thorough(age),
        }
    }

    /// If some sorted cells have settled, calls `count` with each of their objects. Returns whether they have.
    pub(crate) fn count(
        &mut self,
        cells: &[StateCell],
        look: Look,
        count: impl FnMut(&Apgcode),
    ) -> Result<bool, Error> {
        Ok(count_objects(self.classifier.settled_groups(cells, self.effort(look))?, count))
    }

    /// The same with a quick look at the cells of a bitmap, which it empties, and at the spaceships that have left them.
    pub(crate) fn count_bitmap(
        &mut self,
        bitmap: &mut Bitmap,
        escaped: &Escaped,
        age: u64,
        count: impl FnMut(&Apgcode),
    ) -> Result<bool, Error> {
        let effort = self.effort(Look::Quick);
        self.parts.clear();
        bitmap.take_clusters(&mut self.classifier, &mut self.parts);
        escaped.add_to(&mut self.parts, age);
        Ok(count_objects(self.classifier.settled_parts(&mut self.parts, effort)?, count))
    }

    /// The lifespan that a census would give for a pattern, and its population then. `known` has its cells at age 0
    /// and at any others, and `look` has found it settled at `age`.
    pub(crate) fn lifespan(
        &mut self,
        known: BTreeMap<u64, States>,
        age: u64,
        look: Look,
    ) -> Result<Option<(u64, u64)>, Error> {
        let runner = self.classifier.runner.unforced()?;
        let mut history =
            History::new(World::default().with_rule(self.classifier.rule_on_surface.rule.clone()), known, runner);
        let (cells, effort) = (cells_of(&history.at(age)?)?, self.effort(look));
        let Some(forecast) = history.forecast(&mut self.classifier, &cells, age, effort)? else { return Ok(None) };
        let lifespan = history.lifespan(&forecast)?;
        Ok(Some((lifespan, history.at(lifespan)?.pattern().population().saturating_u64())))
    }
}
