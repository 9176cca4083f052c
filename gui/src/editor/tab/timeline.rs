//! The past and the future of the generation shown: snapshots, from which any generation is found by replay.

use std::ops::Bound::Excluded;
use std::ops::RangeBounds;
use std::sync::Arc;

use lifeboard_engine::Count;

use super::plot::Plot;
use super::snapshot::Snapshot;

const MAX_KEYFRAMES: usize = 48;
const MAX_EDITS: usize = 2048;

#[derive(Clone)]
pub(crate) struct Timeline {
    /// Generations that replay cannot reach: the start, and each one that was edited. In order, and never empty.
    edits: Arc<Vec<Arc<Snapshot>>>,
    /// Generations that are kept only to shorten replay, in order.
    keyframes: Arc<Vec<Arc<Snapshot>>>,
    /// Whether edits after the start were forgotten, so that the generations up to the next kept one are lost.
    gap: bool,
    /// The furthest generation seen.
    end: Count,
    plot: Plot,
    sampled: Count,
}

impl Timeline {
    pub(super) fn new(start: &Arc<Snapshot>) -> Self {
        let (edits, end) = (Arc::new(vec![start.clone()]), start.generation().clone());
        let mut timeline =
            Self { edits, keyframes: Arc::default(), gap: false, sampled: end.clone(), end, plot: Plot::default() };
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
        self.plot.points()
    }

    /// The generations from the start to this one.
    pub(crate) fn age(&self, generation: &Count) -> Count {
        generation.checked_sub(self.start()).unwrap_or_default()
    }

    pub(super) fn snapshots(&self) -> impl Iterator<Item = &Arc<Snapshot>> {
        self.edits.iter().chain(&*self.keyframes)
    }

    /// The last edit up to a generation.
    pub(in crate::editor) fn last_edit(&self, generation: &Count) -> &Arc<Snapshot> {
        &self.edits[self.edits.partition_point(|snapshot| snapshot.generation() <= generation).saturating_sub(1)]
    }

    /// The start, or if that is empty, the first edit that is not. It is the drawing that all else comes from.
    pub(in crate::editor) fn first_drawing(&self) -> &Arc<Snapshot> {
        self.edits.iter().find(|edit| edit.bounds.is_some()).unwrap_or(&self.edits[0])
    }

    /// Whether replay from the first drawing is not all that leads to the latest edit.
    pub(in crate::editor) fn has_edits_between(&self) -> bool {
        let span = (Excluded(self.first_drawing().generation()), Excluded(self.latest_edit().generation()));
        self.gap || self.edits.iter().any(|edit| span.contains(edit.generation()))
    }

    /// Takes an edit whose predecessors, but for the start, are forgotten if `has_gap`.
    pub(super) fn resume(&mut self, snapshot: &Arc<Snapshot>, has_gap: bool) {
        self.edit(snapshot);
        self.gap = has_gap;
    }

    /// The last edit of all, which may lie ahead of the generation shown.
    pub(in crate::editor) fn latest_edit(&self) -> &Arc<Snapshot> {
        &self.edits[self.edits.len() - 1]
    }

    /// The first generation after the start that is still known, if some before it are not.
    fn end_of_gap(&self) -> Option<&Count> {
        self.edits.get(1).filter(|_| self.gap).map(|snapshot| snapshot.generation())
    }

    /// This generation if it is known, and else the start.
    pub(in crate::editor) fn reachable(&self, generation: Count) -> Count {
        if generation < *self.end_of_gap().unwrap_or(self.start()) { self.start().clone() } else { generation }
    }

    /// This generation if it is known, and else the next that is.
    pub(in crate::editor) fn next_reachable(&self, generation: Count) -> Count {
        generation.max(self.end_of_gap().unwrap_or(self.start()).clone())
    }

    /// The best snapshot from which to replay to a generation, given the one that is shown.
    pub(in crate::editor) fn base_for<'a>(&'a self, generation: &Count, shown: &'a Arc<Snapshot>) -> &'a Arc<Snapshot> {
        let edit = self.last_edit(generation);
        let later = self
            .keyframes
            .iter()
            .chain([shown])
            .filter(|snapshot| snapshot.generation() > edit.generation() && snapshot.generation() <= generation);
        later.max_by_key(|snapshot| snapshot.generation()).unwrap_or(edit)
    }

    fn add_point(&mut self, snapshot: &Snapshot) {
        self.plot.add([[self.age(snapshot.generation()).to_f64(), snapshot.population.to_f64()]]);
        if *snapshot.generation() == &self.sampled + &1u8.into() {
            self.sampled = snapshot.generation().clone();
        }
    }

    /// The generation up to which the plot leaves nothing out. After it, there are only the generations that were shown.
    pub(crate) fn sampled(&self) -> &Count {
        &self.sampled
    }

    /// The first generation after this one that was edited.
    pub(in crate::editor) fn next_edit(&self, generation: &Count) -> Option<&Count> {
        self.edits.iter().map(|edit| edit.generation()).find(|&edited| edited > generation)
    }

    /// Takes generations with their populations, which go on from [`Timeline::sampled`] up to `last`.
    pub(super) fn add_samples(&mut self, samples: &[(Count, f64)], last: Count) {
        let points = samples.iter().map(|(generation, population)| [self.age(generation).to_f64(), *population]);
        let points: Vec<_> = points.collect();
        self.plot.add(points);
        self.sampled = last.max(self.sampled.clone());
    }

    /// Takes an edited generation, whose future is dropped.
    pub(super) fn edit(&mut self, snapshot: &Arc<Snapshot>) {
        let age = self.age(snapshot.generation()).to_f64();
        for snapshots in [&mut self.edits, &mut self.keyframes] {
            Arc::make_mut(snapshots).retain(|kept| kept.generation() < snapshot.generation());
        }
        self.gap &= !self.edits.is_empty();
        Arc::make_mut(&mut self.edits).push(snapshot.clone());
        self.plot.forget_from(age);
        self.end = snapshot.generation().clone();
        self.sampled = (&self.sampled).min(&self.end).clone();
        self.add_point(snapshot);
        if self.edits.len() > MAX_EDITS {
            self.forget_an_edit();
        }
    }

    /// Takes a generation that was computed.
    pub(super) fn visit(&mut self, snapshot: &Arc<Snapshot>) {
        self.end = (&self.end).max(snapshot.generation()).clone();
        self.add_point(snapshot);
        if let Err(at) = self.keyframes.binary_search_by_key(&snapshot.generation(), |kept| kept.generation()) {
            Arc::make_mut(&mut self.keyframes).insert(at, snapshot.clone());
        }
        if self.keyframes.len() > MAX_KEYFRAMES {
            self.forget_a_keyframe(snapshot.generation());
        }
    }

    /// Drops the keyframe that leaves the smallest gap for its distance from the present, so that keyframes are dense
    /// near the present and ever sparser away from it.
    pub(super) fn forget_a_keyframe(&mut self, present: &Count) -> bool {
        let ages: Vec<f64> = self.keyframes.iter().map(|snapshot| self.age(snapshot.generation()).to_f64()).collect();
        let (present, end) = (self.age(present).to_f64(), self.age(&self.end).to_f64());
        let loss = |at: usize| {
            (ages.get(at + 1).unwrap_or(&end) - at.checked_sub(1).map_or(0.0, |before| ages[before]))
                / (ages[at] - present).abs()
        };
        let Some(least) = (0..ages.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b))) else { return false };
        Arc::make_mut(&mut self.keyframes).remove(least);
        true
    }

    pub(super) fn forget_keyframes(&mut self) {
        self.keyframes = Arc::default();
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
