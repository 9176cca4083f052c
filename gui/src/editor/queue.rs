//! Keeps actions in the order in which they were sent. Those that follow a task, such as a paste or a fill, wait for its result.

use std::time::Duration;

use super::tools::Delivery;
use super::{Action, Command, Editor, Effect, Pointer};

impl Editor {
    /// The one way in which a widget changes the editor.
    pub fn send(&mut self, action: impl Into<Action>) {
        let action = action.into();
        if let Action::ShutDown = action {
            self.continue_queue(Duration::MAX);
        }
        if self.tasks.is_busy() && self.stops_work(&action) {
            self.waiting.clear();
            self.context.stop_work();
            self.context.feedback.say("Cancelled");
        } else if self.must_wait(&action) {
            self.waiting.push_back(action);
        } else {
            self.update(|editor| editor.act(action));
        }
    }

    /// Escape stops only work whose progress is shown. Before that, it was typed ahead and is meant for the result.
    fn stops_work(&self, action: &Action) -> bool {
        let command = match action {
            Action::StopWork => return true,
            Action::Command(command) => Some(*command),
            Action::Key(key) => self.bindings().command(key),
            _ => None,
        };
        command == Some(Command::Cancel) && self.context.jobs.progress().is_some()
    }

    fn must_wait(&self, action: &Action) -> bool {
        if !self.tasks.is_busy() || self.feedback().question().is_some() {
            return false;
        }
        let only_looks = matches!(
            action,
            Action::LookAt(_)
                | Action::Resize(_)
                | Action::Zoom(_)
                | Action::Pan(_)
                | Action::Pointer(Pointer::Move(_) | Pointer::Leave)
        );
        // A click that waits must find the view as it was.
        !only_looks || !self.waiting.is_empty()
    }

    /// Takes up the result of a task, and does what has waited for it.
    pub(super) fn continue_queue(&mut self, timeout: Duration) {
        while !self.feedback().takes_keys() {
            self.take_task_result(timeout);
            if self.tasks.is_busy() || self.feedback().question().is_some() {
                break;
            }
            let Some(action) = self.waiting.pop_front() else { break };
            self.update(|editor| editor.act(action));
        }
        if self.feedback().takes_keys() {
            // These were sent without having seen the question or the dialog, and are not meant for the board.
            self.waiting.clear();
        }
    }

    fn take_task_result(&mut self, timeout: Duration) {
        let hovered = self.hovered();
        let copied = match self.tasks.take_result(
            timeout,
            &mut self.context.tab,
            &mut self.context.feedback,
            &mut self.floating,
            hovered,
        ) {
            Some(Delivery::Text(text)) => text,
            Some(Delivery::Document(document)) => {
                return self.update(|editor| editor.storage.begin_document(&mut editor.context, &document));
            }
            Some(Delivery::Posted(posted)) => {
                return self.update(|editor| editor.storage.begin_posted(&mut editor.context, posted));
            }
            None => return,
        };
        // A paste that waits has brought what the system's clipboard held before this copy.
        for action in &mut self.waiting {
            if let Action::Paste(text) | Action::OpenText(text) = action {
                text.clone_from(&copied);
            }
        }
        self.context.feedback.push(Effect::WriteClipboard(copied));
    }
}
