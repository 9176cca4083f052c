//! What a ghost will do: the preview of its reaction where it floats, and the search for better places nearby.

mod fit;
mod picture;
mod verdict;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use fit::Fits;
use lifeboard_engine::analysis::Reaction;
use lifeboard_engine::{Analysis, Control, Error, Pattern, World};
use parking_lot::Mutex;
use verdict::Verdict;

use super::compute::job_tuning;
use super::feedback::Feedback;
use super::jobs::{Job, Jobs, Visibility};
use super::tab::{Snapshot, Tab};
use super::tools::{Floating, PasteMode};

/// While the ghost rests, a verdict that is not final is worked out again to this generation.
const LONG_LIMIT: u64 = 32_768;
/// With more cells than this on the board and in the ghost, there is no preview and no search.
const MAX_CELLS: u32 = 200_000;

fn is_too_large(shown: &Snapshot, ghost: &Pattern) -> bool {
    &shown.population + &ghost.population() > MAX_CELLS.into()
}

/// What a preview is asked for.
#[derive(Clone)]
struct Subject {
    shown: Arc<Snapshot>,
    ghost: Pattern,
    mode: PasteMode,
    /// That of the search whose fit the ghost shows, so that the two say the same.
    limit_of_fit: Option<u64>,
}

impl Subject {
    /// The board without the cells that the ghost would take away, and the cells that the ghost would have there.
    fn scene_and_piece(&self) -> (World, Pattern) {
        let board = &self.shown.world;
        let both = self.mode.apply(board, &self.ghost);
        (board.clone().with_pattern(board.pattern() & &both), board.topology().place(&self.ghost) & both)
    }
}

/// What a job of the preview gives. The verdict comes first, since it is the quicker. Each has its limit.
enum Answer {
    Verdict(Arc<Verdict>, u64),
    Picture(Pattern, u64),
}

#[derive(Default)]
pub struct Preview {
    subject: Option<Subject>,
    job: Job<Result<Answer, Error>>,
    /// Whether a job for this subject has ended. Until then, the verdict is that of the subject before.
    is_current: bool,
    verdict: Option<Arc<Verdict>>,
    picture: Pattern,
    /// One job runs at a time, so that those which are slow to stop do not pile up behind a moving pointer.
    lock: Arc<Mutex<()>>,
}

impl Preview {
    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_deref()
    }

    /// State 1 marks the lanes of spaceships, 2 the cells that will live, and 3 what is left.
    pub(crate) fn picture(&self) -> &Pattern {
        &self.picture
    }

    /// Whether the verdict is that of the ghost as it floats now.
    pub fn is_current(&self) -> bool {
        self.is_current
    }

    /// Whether there is a ghost whose verdict is too much work.
    pub(crate) fn is_too_large(&self) -> bool {
        self.subject.as_ref().is_some_and(|subject| is_too_large(&subject.shown, &subject.ghost))
    }

    pub(super) fn clear(&mut self) {
        *self = Self { lock: self.lock.clone(), ..Self::default() };
    }

    pub(super) fn tick(
        &mut self,
        tab: &Tab,
        jobs: &mut Jobs,
        feedback: &mut Feedback,
        floating: &Floating,
        fits: &Fits,
    ) {
        let Some(ghost) = floating.ghost().map(|ghost| ghost.cells()) else { return self.clear() };
        let subject =
            Subject { shown: floating.scene(tab).clone(), ghost, mode: floating.mode(), limit_of_fit: fits.limit() };
        let is_known = self.subject.as_ref().is_some_and(|known| {
            Arc::ptr_eq(&known.shown, &subject.shown)
                && (&known.ghost, known.mode, known.limit_of_fit)
                    == (&subject.ghost, subject.mode, subject.limit_of_fit)
        });
        // A result is taken even if the ghost has moved on, or a pointer in motion would never see one.
        let answer = self.job.result(Duration::ZERO, feedback);
        self.is_current = is_known && (self.is_current || answer.is_some());
        match answer {
            Some(Ok(Answer::Verdict(verdict, limit))) => {
                self.verdict = Some(verdict.clone());
                self.start(jobs, &subject, move |scene, piece, control| {
                    Ok(Answer::Picture(picture::picture(scene, piece, &verdict, limit, control)?, limit))
                });
            }
            Some(Ok(Answer::Picture(picture, limit))) => {
                self.picture = picture;
                let is_open = self.verdict().is_some_and(|verdict| !verdict.is_final());
                if is_open && limit < LONG_LIMIT && subject.limit_of_fit.is_none() {
                    self.start_verdict(jobs, &subject, Some(LONG_LIMIT));
                }
            }
            Some(Err(_)) => (self.verdict, self.picture) = Default::default(),
            None => {}
        }
        if !is_known {
            self.start_verdict(jobs, &subject, subject.limit_of_fit);
            self.subject = Some(subject);
        }
    }

    fn start_verdict(&mut self, jobs: &mut Jobs, subject: &Subject, limit: Option<u64>) {
        if is_too_large(&subject.shown, &subject.ghost) {
            return self.clear();
        }
        self.start(jobs, subject, move |scene, piece, control| {
            let limit = limit.unwrap_or(Reaction::usual_limit(scene, piece));
            Ok(Answer::Verdict(
                Verdict::of(scene, piece, &Analysis { limit, tuning: job_tuning(control) })?.into(),
                limit,
            ))
        });
    }

    fn start(
        &mut self,
        jobs: &mut Jobs,
        subject: &Subject,
        work: impl FnOnce(&World, &Pattern, &Control) -> Result<Answer, Error> + Send + 'static,
    ) {
        let (subject, lock) = (subject.clone(), self.lock.clone());
        self.job.start(jobs, Visibility::Background, move |control| {
            let _guard = lock.lock();
            control.check()?;
            let (scene, piece) = subject.scene_and_piece();
            work(&scene, &piece, control)
        });
    }
}
