//! Undo. It keeps whole states, which is cheap because patterns share their structure.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use super::state::State;

const MAX_STEPS: usize = 2000;
const BUDGET: u64 = 512 << 20;
/// A history that is over its budget is trimmed to this share of it, so that it need not be trimmed again at once.
const TRIMMED_SHARE: f64 = 0.75;
/// Trimming drops 1/this of the steps at a time, since counting the bytes after each step would be slow.
const STEPS_PER_DROPPED: usize = 8;

/// A change, with the name that Undo shows for it.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::editor) enum Change {
    Edit(&'static str),
    /// Those in a row with the same name and number are one step, as are the moves of one gesture.
    Part(&'static str, u64),
}

/// The state at one end of a step.
struct UndoStep {
    name: &'static str,
    state: State,
}

pub(super) struct History {
    undo: VecDeque<UndoStep>,
    redo: Vec<UndoStep>,
    last: Option<Change>,
    /// The bytes that the snapshots of all states may take together.
    pub(super) budget: u64,
    /// A running estimate of what they take. They are counted exactly only when this is over the budget.
    estimate: u64,
}

impl Default for History {
    fn default() -> Self {
        Self { undo: VecDeque::new(), redo: Vec::new(), last: None, budget: BUDGET, estimate: 0 }
    }
}

impl History {
    pub(super) fn next_undo(&self) -> Option<&'static str> {
        self.undo.back().map(|step| step.name)
    }

    pub(super) fn next_redo(&self) -> Option<&'static str> {
        self.redo.last().map(|step| step.name)
    }

    pub(super) fn oldest(&self) -> Option<&State> {
        self.undo.front().map(|step| &step.state)
    }

    pub(super) fn states_mut(&mut self) -> impl Iterator<Item = &mut State> {
        self.undo.iter_mut().chain(&mut self.redo).map(|step| &mut step.state)
    }

    pub(super) fn bytes(&self, present: &State) -> u64 {
        let mut seen = HashSet::new();
        let states = self.undo.iter().chain(&self.redo).map(|step| &step.state).chain([present]);
        let snapshots = states.flat_map(|state| state.timeline.snapshots().chain([&state.shown]));
        snapshots.filter(|snapshot| seen.insert(Arc::as_ptr(snapshot))).map(|snapshot| snapshot.bytes).sum()
    }

    /// Takes note of a change from one state to the present one, and keeps within the budget.
    pub(super) fn record(&mut self, change: Change, before: State, present: &mut State) {
        if !Arc::ptr_eq(&before.shown, &present.shown) {
            self.estimate += present.shown.bytes;
        }
        let (Change::Edit(name) | Change::Part(name, _)) = change;
        if self.last.replace(change) != Some(change) || matches!(change, Change::Edit(_)) {
            self.undo.push_back(UndoStep { name, state: before });
            self.redo.clear();
        }
        if self.undo.len() > MAX_STEPS {
            self.undo.pop_front();
        }
        if self.estimate > self.budget {
            self.trim(present);
        }
    }

    /// Keyframes go first, since replay can make them again; then the oldest steps; then old edits. The start stays.
    fn trim(&mut self, present: &mut State) {
        let goal = (TRIMMED_SHARE * self.budget as f64) as u64;
        if self.bytes(present) > goal {
            self.states_mut().for_each(|state| state.timeline.forget_keyframes());
        }
        while self.bytes(present) > goal {
            if present.timeline.forget_a_keyframe(present.shown.generation()) {
                continue;
            }
            // The last step can always be undone, whatever it costs.
            if self.undo.len() > 1 {
                self.undo.drain(..self.undo.len().div_ceil(STEPS_PER_DROPPED));
                continue;
            }
            // The states that are left share most of their edits, so all must forget one for it to be freed.
            let mut forgot = false;
            for state in self.states_mut().chain([&mut *present]) {
                forgot |= state.timeline.forget_an_edit();
            }
            if !forgot {
                break;
            }
        }
        self.estimate = self.bytes(present).min(goal);
    }

    /// Returns the name of the step, if there was one.
    pub(super) fn undo(&mut self, present: &mut State) -> Option<&'static str> {
        let UndoStep { name, state } = self.undo.pop_back()?;
        self.redo.push(UndoStep { name, state: std::mem::replace(present, state) });
        self.last = None;
        Some(name)
    }

    pub(super) fn redo(&mut self, present: &mut State) -> Option<&'static str> {
        let UndoStep { name, state } = self.redo.pop()?;
        self.undo.push_back(UndoStep { name, state: std::mem::replace(present, state) });
        self.last = None;
        Some(name)
    }
}
