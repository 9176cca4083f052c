//! Undo. It keeps whole states, which is cheap because patterns share their structure.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use lifeboard_engine::{Pattern, World};

use super::{Editor, Frame, State};

const MOST_STEPS: usize = 2000;

/// What a step of the history was. Several of one kind in a row are one step, except for edits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    Edit,
    Time,
    Notes,
    SlotName(char),
}

pub(super) struct History {
    undo: VecDeque<State>,
    redo: Vec<State>,
    last: Change,
    /// The bytes that keyframes and undo may take together.
    pub(super) budget: u64,
    /// At least what they take. Counting it exactly is left until this is over the budget.
    estimate: u64,
}

impl Default for History {
    fn default() -> Self {
        Self { undo: VecDeque::new(), redo: Vec::new(), last: Change::Edit, budget: 512 << 20, estimate: 0 }
    }
}

impl History {
    pub(super) fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub(super) fn states_mut(&mut self) -> impl Iterator<Item = &mut State> {
        self.undo.iter_mut().chain(&mut self.redo)
    }

    pub(super) fn bytes(&self, present: &State) -> u64 {
        let mut seen = HashSet::new();
        let states = self.undo.iter().chain(&self.redo).chain([present]);
        let frames = states.flat_map(|state| state.timeline.frames().chain([&state.frame]));
        frames.filter(|frame| seen.insert(Arc::as_ptr(frame))).map(|frame| frame.bytes).sum()
    }
}

impl Editor {
    /// To be called before a change, so that it can be undone.
    pub(super) fn remember(&mut self, change: Change) {
        let history = &mut self.history;
        if change == Change::Edit || change != history.last {
            history.undo.push_back(self.state.clone());
            history.redo.clear();
        }
        if history.undo.len() > MOST_STEPS {
            history.undo.pop_front();
        }
        history.last = change;
    }

    pub(super) fn revise(&mut self) {
        self.revisions += 1;
        self.state.revision = self.revisions;
    }

    /// Replaces the generation shown, as part of the change that was last remembered. A step under way is dropped.
    pub(super) fn amend(&mut self, world: World) {
        self.drop_step();
        let frame = Frame::new(world, self.state.timeline.last_edit(self.world().generation()).world.pattern());
        self.state.timeline.edit(&frame);
        self.show(frame);
        self.revise();
    }

    pub(super) fn amend_cells(&mut self, cells: Pattern) {
        self.amend(self.world().clone().with_pattern(cells));
    }

    /// Replaces the cells as one step of the history, unless that changes nothing.
    pub(super) fn edit(&mut self, cells: Pattern) {
        if cells != *self.world().pattern() {
            self.remember(Change::Edit);
            self.amend_cells(cells);
        }
    }

    /// Shows a frame, and keeps within the memory budget.
    pub(super) fn show(&mut self, frame: Arc<Frame>) {
        self.history.estimate += frame.bytes;
        self.state.frame = frame;
        if self.history.estimate > self.history.budget {
            self.economise();
        }
    }

    /// Run frames go first, since replay can make them again; then the oldest undo; then old edits. The start stays.
    fn economise(&mut self) {
        let (history, state) = (&mut self.history, &mut self.state);
        let goal = history.budget / 4 * 3;
        if history.bytes(state) > goal {
            history.states_mut().for_each(|state| state.timeline.forget_run_frames());
        }
        while history.bytes(state) > goal {
            if state.timeline.forget_a_run_frame(state.frame.generation()) {
                continue;
            }
            // The last step can always be undone, whatever it costs.
            match history.undo.len() {
                count @ 2.. => drop(history.undo.drain(..count.div_ceil(8))),
                // The states that are left share most of their edits, so all must let go of one.
                _ if history
                    .states_mut()
                    .chain([&mut *state])
                    .map(|state| state.timeline.forget_an_edit())
                    .filter(|&did| did)
                    .count()
                    > 0 => {}
                _ => break,
            }
        }
        history.estimate = history.bytes(state).min(goal);
    }

    fn return_to(&mut self, state: State) -> State {
        self.pause();
        self.history.last = Change::Edit;
        let left = std::mem::replace(&mut self.state, state);
        if left.file != self.state.file || left.frame.world.topology() != self.world().topology() {
            self.fit();
        }
        left
    }

    pub(super) fn undo(&mut self) {
        let Some(state) = self.history.undo.pop_back() else { return self.say("There is nothing to undo") };
        let left = self.return_to(state);
        self.history.redo.push(left);
    }

    pub(super) fn redo(&mut self) {
        let Some(state) = self.history.redo.pop() else { return self.say("There is nothing to redo") };
        let left = self.return_to(state);
        self.history.undo.push_back(left);
    }
}
