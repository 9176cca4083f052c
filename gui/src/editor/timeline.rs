//! The past and the future of the generation shown: keyframes, from which any generation is found by replay.

use std::sync::Arc;

use lifeboard_engine::Count;

use super::Frame;

const MOST_RUN_FRAMES: usize = 48;
const MOST_EDITS: usize = 2048;
const MOST_PLOT_POINTS: usize = 1024;

#[derive(Clone)]
pub(crate) struct Timeline {
    /// Generations that replay cannot reach: the start, and each one that was edited. In order, and never empty.
    edits: Arc<Vec<Arc<Frame>>>,
    /// Generations that are kept only to shorten replay, in order.
    run: Arc<Vec<Arc<Frame>>>,
    /// Whether edits after the start were forgotten, so that the generations up to the next kept one are lost.
    gap: bool,
    /// The furthest generation seen.
    end: Count,
    /// Generation and population, in order.
    plot: Arc<Vec<[f64; 2]>>,
}

impl Timeline {
    pub(super) fn new(start: &Arc<Frame>) -> Self {
        let (edits, end) = (Arc::new(vec![start.clone()]), start.generation().clone());
        let mut timeline = Self { edits, run: Arc::default(), gap: false, end, plot: Arc::default() };
        timeline.add_point(start);
        timeline
    }

    pub(crate) fn start(&self) -> &Count {
        self.edits[0].generation()
    }

    pub(crate) fn end(&self) -> &Count {
        &self.end
    }

    /// Generations, counted from the start, with their populations.
    pub(crate) fn plot(&self) -> &[[f64; 2]] {
        &self.plot
    }

    /// The generations from the start to this one.
    pub(crate) fn age(&self, generation: &Count) -> Count {
        generation.checked_sub(self.start()).unwrap_or_default()
    }

    pub(super) fn frames(&self) -> impl Iterator<Item = &Arc<Frame>> {
        self.edits.iter().chain(&*self.run)
    }

    /// The last edit up to a generation.
    pub(super) fn last_edit(&self, generation: &Count) -> &Arc<Frame> {
        &self.edits[self.edits.partition_point(|frame| frame.generation() <= generation).saturating_sub(1)]
    }

    /// The last edit of all, which may lie ahead of the generation shown.
    pub(super) fn latest_edit(&self) -> &Arc<Frame> {
        &self.edits[self.edits.len() - 1]
    }

    /// The first generation after the start that is still known, if some before it are not.
    fn end_of_gap(&self) -> Option<&Count> {
        self.edits.get(1).filter(|_| self.gap).map(|frame| frame.generation())
    }

    /// This generation if it is known, and else the start.
    pub(super) fn reachable(&self, generation: Count) -> Count {
        if generation < *self.end_of_gap().unwrap_or(self.start()) { self.start().clone() } else { generation }
    }

    /// This generation if it is known, and else the next that is.
    pub(super) fn next_reachable(&self, generation: Count) -> Count {
        generation.max(self.end_of_gap().unwrap_or(self.start()).clone())
    }

    /// The best frame from which to replay to a generation, given the one that is shown.
    pub(super) fn base_for<'a>(&'a self, generation: &Count, shown: &'a Arc<Frame>) -> &'a Arc<Frame> {
        let edit = self.last_edit(generation);
        let later = self
            .run
            .iter()
            .chain([shown])
            .filter(|frame| frame.generation() > edit.generation() && frame.generation() <= generation);
        later.max_by_key(|frame| frame.generation()).unwrap_or(edit)
    }

    fn add_point(&mut self, frame: &Frame) {
        let point = [self.age(frame.generation()).to_f64(), frame.population.to_f64()].map(|value| value.min(1e300));
        let plot = Arc::make_mut(&mut self.plot);
        match plot.binary_search_by(|known| known[0].total_cmp(&point[0])) {
            Ok(at) => plot[at] = point,
            Err(at) => plot.insert(at, point),
        }
        if plot.len() > MOST_PLOT_POINTS {
            // Evenly spaced points stay, so that the early part does not grow ever coarser.
            let (spacing, mut next) = (2.0 * plot[plot.len() - 1][0] / MOST_PLOT_POINTS as f64, 0.0);
            plot.retain(|&[age, _]| {
                let keep = age >= next;
                next = if keep { age + spacing } else { next };
                keep
            });
        }
    }

    /// Takes an edited generation, whose future is dropped.
    pub(super) fn edit(&mut self, frame: &Arc<Frame>) {
        let age = self.age(frame.generation()).to_f64();
        for frames in [&mut self.edits, &mut self.run] {
            Arc::make_mut(frames).retain(|kept| kept.generation() < frame.generation());
        }
        self.gap &= !self.edits.is_empty();
        Arc::make_mut(&mut self.edits).push(frame.clone());
        Arc::make_mut(&mut self.plot).retain(|point| point[0] < age);
        self.end = frame.generation().clone();
        self.add_point(frame);
        if self.edits.len() > MOST_EDITS {
            self.forget_an_edit();
        }
    }

    /// Takes a generation that was computed.
    pub(super) fn visit(&mut self, frame: &Arc<Frame>) {
        self.end = (&self.end).max(frame.generation()).clone();
        self.add_point(frame);
        if let Err(at) = self.run.binary_search_by_key(&frame.generation(), |kept| kept.generation()) {
            Arc::make_mut(&mut self.run).insert(at, frame.clone());
        }
        if self.run.len() > MOST_RUN_FRAMES {
            self.forget_a_run_frame(frame.generation());
        }
    }

    /// Drops the frame that is missed least. That leaves frames dense near the present, and ever sparser away from it.
    pub(super) fn forget_a_run_frame(&mut self, present: &Count) -> bool {
        let ages: Vec<f64> = self.run.iter().map(|frame| self.age(frame.generation()).to_f64()).collect();
        let (present, end) = (self.age(present).to_f64(), self.age(&self.end).to_f64());
        let loss = |at: usize| {
            (ages.get(at + 1).unwrap_or(&end) - at.checked_sub(1).map_or(0.0, |before| ages[before]))
                / (ages[at] - present).abs()
        };
        let least = (0..ages.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b)));
        least.map(|at| Arc::make_mut(&mut self.run).remove(at)).is_some()
    }

    pub(super) fn forget_run_frames(&mut self) {
        self.run = Arc::default();
    }

    /// Drops the oldest edit but the start and the last.
    pub(super) fn forget_an_edit(&mut self) -> bool {
        if self.edits.len() <= 2 {
            return false;
        }
        Arc::make_mut(&mut self.edits).remove(1);
        self.gap = true;
        true
    }
}
