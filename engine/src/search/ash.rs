//! Finds the objects in a generation of a soup that may have settled, and the lifespan of one that has.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::bitmap::Bitmap;
use super::escapes::Escaped;
use crate::analysis::Object;
use crate::analysis::classifier::{Classifier, SHORT_PERIOD};
use crate::analysis::cycle::Group;
use crate::analysis::groups::{Effort, Parts};
use crate::analysis::history::{Forecast, History};
use crate::model::state_cell::StateCell;
use crate::model::{Pattern, Rule, World};
use crate::system::{Error, Tuning};

pub(super) const PATIENT: Effort = Effort { cells: 64, generations: 256 };

/// How hard to check for objects.
#[derive(Clone, Copy)]
pub(super) enum Check {
    /// For compact ones of short period, which are nearly all.
    Quick,
    /// For all but the very rare ones that are large or have a long period.
    Patient,
    /// For any that can have shown its period by this age.
    Thorough { age: u64 },
}

/// What a pattern has settled into.
pub(super) struct Ash(Vec<Group>);

impl Ash {
    pub(super) fn objects(&self) -> impl Iterator<Item = &Rc<Object>> {
        self.0.iter().flat_map(Group::objects)
    }
}

/// Finds objects on the plane, and remembers the shapes that it has seen.
pub(super) struct AshCounter {
    pub(super) classifier: Classifier,
    /// Reused by each check at a bitmap, which saves allocations.
    parts: Parts,
}

impl AshCounter {
    /// The longest period that a quick check finds. Most shorter ones divide it.
    pub(super) const QUICK_PERIOD: u64 = SHORT_PERIOD;

    pub(super) fn new(rule: &Rule, tuning: &Tuning) -> Result<Self, Error> {
        let classifier = Classifier::new(&World::default().with_rule(rule.clone()), tuning)?;
        Ok(Self { classifier, parts: Parts::default() })
    }

    /// Drops what HashLife has learnt, which would pile up over a long search.
    pub(super) fn free_memory(&mut self) -> Result<(), Error> {
        self.classifier.runner = self.classifier.runner.unforced()?;
        Ok(())
    }

    fn effort(&self, check: Check) -> Effort {
        match check {
            Check::Quick => Effort::quick(&self.classifier.rule_on_surface),
            Check::Patient => PATIENT,
            Check::Thorough { age } => Effort::thorough(age),
        }
    }

    /// The ash that some sorted cells are, if they have settled.
    pub(super) fn check(&mut self, cells: &[StateCell], check: Check) -> Result<Option<Ash>, Error> {
        Ok(self.classifier.settled_groups(cells, self.effort(check))?.map(Ash))
    }

    /// A quick check of the cells of a bitmap, which it empties, and of the spaceships that have left them.
    pub(super) fn check_bitmap(
        &mut self,
        bitmap: &mut Bitmap,
        escaped: &Escaped,
        age: u64,
    ) -> Result<Option<Ash>, Error> {
        let effort = self.effort(Check::Quick);
        self.parts.clear();
        bitmap.take_clusters(&mut self.classifier, &mut self.parts);
        escaped.add_to(&mut self.parts, age);
        Ok(self.classifier.settled_parts(&mut self.parts, effort)?.map(Ash))
    }

    /// What some ash that was found at `age` is at every other.
    pub(super) fn forecast(&self, age: u64, ash: Ash) -> Forecast {
        Forecast { rule_on_surface: self.classifier.rule_on_surface.clone(), groups: ash.0, age }
    }

    /// The lifespan that a census would give for a pattern that has become as forecast. `known` has its cells at age 0,
    /// and at any others.
    pub(super) fn lifespan(&self, known: BTreeMap<u64, Pattern>, forecast: &Forecast) -> Result<u64, Error> {
        let start = World::default().with_rule(forecast.rule_on_surface.rule.clone());
        History::new(start, known, self.classifier.runner.unforced()?).lifespan(forecast)
    }
}
