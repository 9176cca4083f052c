//! The search for the places, phases and orientations near the ghost, and the choice among what it finds.

use std::sync::Arc;
use std::time::Duration;

use lifeboard_engine::analysis::{Change, Fit, Reaction, in_words};
use lifeboard_engine::{Analysis, Control, Error, Pattern};

use super::is_too_large;
use crate::editor::compute::analysis;
use crate::editor::context::Context;
use crate::editor::feedback::Feedback;
use crate::editor::jobs::{Job, Visibility};
use crate::editor::tab::{Snapshot, Tab};
use crate::editor::tools::{Floating, Ghost};

/// The ghost is tried up to this many cells each way.
const REACH: u16 = 6;

/// What a search is about.
struct Subject {
    shown: Arc<Snapshot>,
    /// The ghost as it was when the search began.
    ghost: Ghost,
    /// The cells that the ghost has now, unless the user has changed it.
    cells: Pattern,
    limit: u64,
}

/// While there is a search or its result, the ghost does not follow the pointer.
#[derive(Default)]
pub(crate) struct Fits {
    job: Job<Result<Vec<Fit>, Error>>,
    about: Option<Subject>,
    groups: Vec<Fit>,
    /// What each group wrecks.
    wrecks: Vec<Option<String>>,
    /// The group and the fit within it that the ghost shows.
    chosen: (usize, usize),
    /// Whether the first fit is to be placed as soon as it is found.
    pub(in crate::editor) places_first: bool,
}

/// What a fit destroys, in words. Of several things it is the first of the scene's, and a gun comes before all others.
fn wrecked(fit: &Fit) -> Option<String> {
    let (destroyed, ghost) = (&fit.effect.destroyed, fit.cells.bounds());
    let is_the_ghost = |change: &&Change| change.places.iter().all(|place| Some(place) == ghost.as_ref());
    let change = destroyed.iter().find(|change| !is_the_ghost(change)).or(destroyed.first())?;
    Some(if fit.effect.harms_scene { in_words([(change.subject.clone(), 1)]) } else { "the ghost".into() })
}

/// The fits in their order, but with all that wreck one thing where the first of them is; and what each wrecks.
fn with_wrecks_together(fits: Vec<Fit>) -> (Vec<Fit>, Vec<Option<String>>) {
    let wrecks = Vec::from_iter(fits.iter().map(wrecked));
    let mut numbered = Vec::from_iter(fits.into_iter().enumerate());
    numbered.sort_by_cached_key(|(index, _)| {
        wrecks.iter().position(|other| other.is_some() && *other == wrecks[*index]).unwrap_or(*index)
    });
    numbered.into_iter().map(|(index, fit)| (fit, wrecks[index].clone())).unzip()
}

impl Fits {
    pub(crate) fn groups(&self) -> &[Fit] {
        &self.groups
    }

    pub(crate) fn wrecks(&self) -> &[Option<String>] {
        &self.wrecks
    }

    /// The generations for which the fits were run.
    pub(super) fn limit(&self) -> Option<u64> {
        self.about.as_ref().map(|subject| subject.limit)
    }

    pub(crate) fn is_searching(&self) -> bool {
        self.job.is_running()
    }

    pub(crate) fn chosen(&self) -> (usize, usize) {
        self.chosen
    }

    /// Starts a search, or goes round the outcomes of the last by a step of 1 or -1.
    pub(in crate::editor) fn next_outcome(&mut self, context: &mut Context, floating: &mut Floating, step: isize) {
        if floating.ghost().is_none() {
            floating.lift(&context.tab);
        }
        let Some(ghost) = floating.ghost().cloned() else {
            return context.feedback.say("First select something, or float a pattern from the library or a slot");
        };
        if !self.groups.is_empty() {
            let group = (self.chosen.0 as isize + step).rem_euclid(self.groups.len() as isize);
            return self.choose(floating, group as usize, 0);
        }
        let shown = floating.scene(&context.tab).clone();
        if is_too_large(&shown, &ghost.cells()) {
            return context.feedback.warn("There are too many cells to search for a fit");
        }
        if !self.job.is_running() {
            context.playback.pause();
            floating.pin(true);
            let (cells, limit) = (ghost.cells(), Reaction::usual_limit(&shown.world, &ghost.cells()));
            self.about = Some(Subject { shown: shown.clone(), ghost, cells: cells.clone(), limit });
            let work = move |control: &Control| {
                let near = cells.bounds().unwrap_or_default().middle();
                Analysis { limit, ..analysis(control) }.fit(&shown.world, &cells, &near, REACH)
            };
            self.job.start(&mut context.jobs, Visibility::Shown("Finding a fit"), work);
        }
    }

    pub(in crate::editor) fn next_fit(&mut self, floating: &mut Floating) {
        self.choose(floating, self.chosen.0, self.chosen.1 + 1);
    }

    pub(in crate::editor) fn choose(&mut self, floating: &mut Floating, group: usize, fit: usize) {
        let (Some(Fit { placements, .. }), Some(subject)) = (self.groups.get(group), &mut self.about) else { return };
        let fit = fit % placements.len();
        // The search has advanced it as far, so this does not fail.
        if let Ok(ghost) = subject.ghost.placed(&placements[fit], subject.shown.world.rule()) {
            (self.chosen, subject.cells) = ((group, fit), ghost.cells());
            floating.replace(ghost);
        }
    }

    /// Drops the search or its result and unpins the ghost. Returns whether there was either.
    pub(in crate::editor) fn forget(&mut self, floating: &mut Floating) -> bool {
        floating.pin(false);
        std::mem::take(self).about.is_some()
    }

    /// Takes up the result of a search, and forgets it once the ghost or the board has been changed.
    pub(in crate::editor) fn tick(&mut self, tab: &mut Tab, feedback: &mut Feedback, floating: &mut Floating) {
        let Some(Subject { shown, cells, .. }) = &self.about else { return };
        let holds =
            Arc::ptr_eq(shown, floating.scene(tab)) && floating.ghost().is_some_and(|ghost| ghost.cells() == *cells);
        match self.job.result(Duration::ZERO, feedback).filter(|_| holds) {
            Some(Ok(groups)) if groups.is_empty() => {
                feedback.say(format!(
                    "Within {REACH} cells of here, the ghost meets nothing that it does not touch at once"
                ));
            }
            Some(Ok(groups)) => {
                (self.groups, self.wrecks) = with_wrecks_together(groups);
                self.choose(floating, 0, 0);
                if self.places_first {
                    floating.land(tab, feedback);
                    feedback.say(format!("Placed the first fit. {}", self.groups[0].effect));
                    self.forget(floating);
                }
            }
            Some(Err(error)) => feedback.warn(format!("Cannot find a fit: {error}")),
            None => {}
        }
        if !holds || (self.groups.is_empty() && !self.job.is_running()) {
            self.forget(floating);
        }
    }
}
