//! Tries the ghost in the places, phases and orientations near it, and sorts them by their outcomes.

use std::sync::Arc;
use std::time::Duration;

use lifeboard_engine::system::map_in_order;
use lifeboard_engine::{Control, Error, Pattern, Point, Transform, Tuning, World};

use super::is_too_large;
use super::trial::Trial;
use super::verdict::Ending;
use crate::editor::compute::job_tuning;
use crate::editor::context::Context;
use crate::editor::feedback::Feedback;
use crate::editor::jobs::{Job, Visibility};
use crate::editor::tab::{Snapshot, Tab};
use crate::editor::tools::{Floating, Ghost};

/// The ghost is tried up to so many cells each way, and in so many phases.
const REACH: i64 = 6;
const MAX_PHASES: u64 = 8;
/// A trial lasts as long as a glider needs to cross all that there is, and so many generations more. The
/// crossing is cut off at [`MAX_CROSSING`].
const SPARE_GENERATIONS: u64 = 384;
const MAX_CROSSING: u64 = 4096;

/// The fits that end alike, the nearest first.
pub(crate) struct FitGroup {
    pub(crate) label: String,
    pub(crate) ghosts: Vec<Ghost>,
}

/// The ghost in each orientation and phase that differs from the others.
fn variants(ghost: &Ghost, board: &World) -> Result<Vec<Ghost>, Error> {
    let rule = board.rule();
    let phases = ghost.object(rule).map_or(1, |object| object.period().min(MAX_PHASES));
    let shape = |ghost: &Ghost| {
        let cells = ghost.cells();
        cells.shift(&-&cells.bounds().unwrap_or_default().corner)
    };
    let (mut variants, mut phase) = (Vec::<Ghost>::new(), ghost.clone());
    for _ in 0..phases {
        for transform in Transform::ALL.into_iter().filter(|&transform| rule.has_symmetry(transform)) {
            let mut turned = phase.clone();
            turned.transform(transform);
            if turned.suits(board) && !variants.iter().any(|known| shape(known) == shape(&turned)) {
                variants.push(turned);
            }
        }
        phase.advance(rule)?;
    }
    Ok(variants)
}

/// The board as it is, after one generation, and at the end of a trial.
struct Search<'a> {
    board: World,
    next: World,
    last: World,
    limit: u64,
    control: &'a Control,
}

impl Search<'_> {
    /// How it ends, unless the ghost misses everything or touches something from the start.
    fn ending(&self, ghost: &Ghost) -> Result<Option<Ending>, Error> {
        let piece = self.board.topology().place(&ghost.cells());
        let trial = Trial::new(&self.board, piece.clone(), self.board.pattern() | &piece);
        let is_apart_at = |age, board: &World, both: &World| {
            let piece = trial.piece.advance_with(age, &job_tuning(self.control))?;
            Ok::<_, Error>(Trial::new(board, piece.pattern().clone(), both.pattern().clone()).is_apart())
        };
        let is_whole = piece.population() == ghost.cells().population();
        if !is_whole
            || !trial.is_apart()
            || !is_apart_at(1, &self.next, &trial.both.advance_with(1, &job_tuning(self.control))?)?
        {
            return Ok(None);
        }
        let last = trial.both.advance_with(self.limit, &job_tuning(self.control))?;
        if is_apart_at(self.limit, &self.last, &last)? {
            return Ok(None);
        }
        trial.ending(&last, self.limit, false, self.control).map(Some)
    }
}

fn search(board: &World, ghost: &Ghost, control: &Control) -> Result<Vec<FitGroup>, Error> {
    let all = board.pattern() | ghost.cells();
    let span = all.bounds().map(|bounds| bounds.width.max(bounds.height)).unwrap_or_default();
    let limit = SPARE_GENERATIONS + 4 * u64::try_from(&span).unwrap_or(u64::MAX).min(MAX_CROSSING / 4);
    let (next, last) = (board.advance_with(1, &job_tuning(control))?, board.advance_with(limit, &job_tuning(control))?);
    let search = Search { board: board.clone(), next, last, limit, control };

    let mut offsets: Vec<_> = (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| (x, y))).collect();
    offsets.sort_by_key(|(x, y)| x * x + y * y);
    let variants = variants(ghost, board)?;
    let at_offset = |&(x, y): &(i64, i64)| variants.iter().map(move |variant| variant.shifted(&Point::new(x, y)));
    let candidates: Vec<_> = offsets.iter().flat_map(at_offset).collect();
    let (mut fits, mut tried) = (Vec::new(), 0);
    let tuning = Tuning { control: control.clone(), ..Tuning::default() };
    map_in_order(
        &tuning,
        candidates.iter(),
        |_| |ghost| (search.ending(ghost), ghost),
        |(ending, ghost)| {
            tried += 1;
            control.report(|| tried as f64 / candidates.len() as f64);
            ending.map(|ending| fits.extend(ending.map(|ending| (ending, ghost.clone()))))
        },
    )?;

    fits.sort_by_key(|(ending, _)| ending.rank());
    let mut groups: Vec<FitGroup> = Vec::new();
    for (ending, ghost) in fits {
        let label = ending.label();
        match groups.iter_mut().find(|group| group.label == label) {
            Some(group) => group.ghosts.push(ghost),
            None => groups.push(FitGroup { label, ghosts: vec![ghost] }),
        }
    }
    Ok(groups)
}

/// While there is a search or its result, the ghost does not follow the pointer.
#[derive(Default)]
pub(crate) struct Fits {
    job: Job<Result<Vec<FitGroup>, Error>>,
    /// The generation that was searched, and the cells that the ghost has unless the user has changed it.
    about: Option<(Arc<Snapshot>, Pattern)>,
    groups: Vec<FitGroup>,
    /// The group and the fit within it that the ghost shows.
    chosen: (usize, usize),
    /// Whether the first fit is to be placed as soon as it is found.
    pub(in crate::editor) places_first: bool,
}

impl Fits {
    pub(crate) fn groups(&self) -> &[FitGroup] {
        &self.groups
    }

    pub(crate) fn is_searching(&self) -> bool {
        self.job.is_running()
    }

    pub(crate) fn chosen(&self) -> (usize, usize) {
        self.chosen
    }

    /// Starts a search, or goes round the outcomes of the last by a step of 1 or -1.
    pub(in crate::editor) fn next_outcome(&mut self, context: &mut Context, floating: &mut Floating, step: isize) {
        let Some(ghost) = floating.ghost().cloned() else {
            return context.feedback.say("First float a pattern from the library, a slot or the clipboard");
        };
        if !self.groups.is_empty() {
            let group = (self.chosen.0 as isize + step).rem_euclid(self.groups.len() as isize);
            return self.choose(floating, group as usize, 0);
        }
        let shown = context.tab.shown().clone();
        if is_too_large(&shown, &ghost.cells()) {
            return context.feedback.warn("There are too many cells to search for a fit");
        }
        if !self.job.is_running() {
            context.playback.pause();
            floating.pin(true);
            self.about = Some((shown.clone(), ghost.cells()));
            let work = move |control: &Control| search(&shown.world, &ghost, control);
            self.job.start(&mut context.jobs, Visibility::Shown("Finding a fit"), work);
        }
    }

    pub(in crate::editor) fn next_fit(&mut self, floating: &mut Floating) {
        self.choose(floating, self.chosen.0, self.chosen.1 + 1);
    }

    pub(in crate::editor) fn choose(&mut self, floating: &mut Floating, group: usize, fit: usize) {
        let (Some(FitGroup { ghosts, .. }), Some((_, cells))) = (self.groups.get(group), &mut self.about) else {
            return;
        };
        self.chosen = (group, fit % ghosts.len());
        *cells = ghosts[self.chosen.1].cells();
        floating.replace(ghosts[self.chosen.1].clone());
    }

    /// Drops the search or its result and unpins the ghost. Returns whether there was either.
    pub(in crate::editor) fn forget(&mut self, floating: &mut Floating) -> bool {
        floating.pin(false);
        std::mem::take(self).about.is_some()
    }

    /// Takes up the result of a search, and forgets it once the ghost or the board has been changed.
    pub(in crate::editor) fn tick(&mut self, tab: &mut Tab, feedback: &mut Feedback, floating: &mut Floating) {
        let Some((shown, cells)) = &self.about else { return };
        let holds = Arc::ptr_eq(shown, tab.shown()) && floating.ghost().is_some_and(|ghost| ghost.cells() == *cells);
        match self.job.result(Duration::ZERO, feedback).filter(|_| holds) {
            Some(Ok(groups)) if groups.is_empty() => {
                feedback.say(format!(
                    "Within {REACH} cells of here, the ghost meets nothing that it does not touch at once"
                ));
            }
            Some(Ok(groups)) => {
                self.groups = groups;
                self.choose(floating, 0, 0);
                if self.places_first {
                    floating.place(tab, feedback);
                    floating.discard();
                    feedback.say(format!("Placed the first fit. {}", self.groups[0].label));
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
