//! What a ghost will do: the preview of its outcome where it floats, and the search for better places nearby.

mod fit;
mod picture;
mod trial;
mod verdict;

use std::sync::{Arc, Mutex};
use std::time::Duration;

pub(crate) use fit::Fits;
use lifeboard_engine::{Error, Pattern};
use trial::Trial;
use verdict::Verdict;

use super::feedback::Feedback;
use super::jobs::{Job, Jobs, Visibility};
use super::tab::{Snapshot, Tab};
use super::tools::{Floating, PasteMode};

/// How many generations ahead each pass goes. The first is quick, and the others follow while the ghost rests.
const LIMITS: [u64; 3] = [512, 4096, 32_768];
/// With more cells than this on the board and in the ghost, there is no preview and no search.
const MAX_CELLS: u32 = 200_000;

fn is_too_large(shown: &Snapshot, ghost: &Pattern) -> bool {
    &shown.population + &ghost.population() > MAX_CELLS.into()
}

pub(crate) struct Outcome {
    pub(crate) verdict: Verdict,
    /// State 1 marks the lanes of spaceships, 2 the cells that will live, and 3 what is left.
    pub(crate) picture: Pattern,
}

/// What an outcome is asked for.
#[derive(Clone)]
struct Subject {
    shown: Arc<Snapshot>,
    ghost: Pattern,
    mode: PasteMode,
}

#[derive(Default)]
pub struct Preview {
    subject: Option<Subject>,
    job: Job<Result<Outcome, Error>>,
    /// The passes that are done for this subject. While there are none, the outcome is that of the subject before.
    passes: usize,
    outcome: Option<Outcome>,
    /// One job runs at a time, so that those which are slow to stop do not pile up behind a moving pointer.
    lock: Arc<Mutex<()>>,
}

impl Preview {
    pub(crate) fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Whether the outcome is that of the ghost as it floats now.
    pub fn is_current(&self) -> bool {
        self.passes > 0
    }

    /// Whether there is a ghost whose outcome is too much work.
    pub(crate) fn is_too_large(&self) -> bool {
        self.subject.as_ref().is_some_and(|subject| is_too_large(&subject.shown, &subject.ghost))
    }

    pub(super) fn tick(
        &mut self,
        tab: &Tab,
        jobs: &mut Jobs,
        feedback: &mut Feedback,
        floating: &Floating,
        is_wanted: bool,
    ) {
        let Some(ghost) = floating.ghost().filter(|_| is_wanted) else {
            return *self = Self { lock: self.lock.clone(), ..Self::default() };
        };
        let subject = Subject { shown: tab.shown().clone(), ghost: ghost.cells(), mode: floating.mode() };
        let is_known = |known: &Subject| {
            Arc::ptr_eq(&known.shown, &subject.shown) && known.ghost == subject.ghost && known.mode == subject.mode
        };
        // A result is taken even if the ghost has moved on, or a pointer in motion would never see one.
        let result = self.job.result(Duration::ZERO, feedback);
        let goes_on = matches!(&result, Some(Ok(outcome)) if !outcome.verdict.is_final());
        if let Some(result) = result {
            self.passes += 1;
            self.outcome = result.ok();
        }
        if !self.subject.as_ref().is_some_and(is_known) {
            self.passes = 0;
            self.subject = Some(subject.clone());
            self.start_pass(jobs, subject);
        } else if goes_on && self.passes < LIMITS.len() {
            self.start_pass(jobs, subject);
        }
    }

    fn start_pass(&mut self, jobs: &mut Jobs, Subject { shown, ghost, mode }: Subject) {
        if is_too_large(&shown, &ghost) {
            self.job = Job::default();
            self.outcome = None;
            return;
        }
        let (limit, lock) = (LIMITS[self.passes], self.lock.clone());
        self.job.start(jobs, Visibility::Background, move |control| {
            let _guard = lock.lock();
            if control.is_cancelled() {
                return Err(Error::Cancelled);
            }
            let board = &shown.world;
            let trial = Trial::new(board, board.topology().place(&ghost), mode.apply(board, &ghost));
            let verdict = trial.verdict(limit, control)?;
            Ok(Outcome { picture: picture::picture(&trial, &verdict, control)?, verdict })
        });
    }
}
