//! Opening the system's clipboard in a tab. egui answers a request for it with an ordinary paste.

use eframe::egui::{self, ViewportCommand};

use crate::editor::Action;

/// The clipboard's text comes within so many frames of being asked for, or else it has none.
const FRAMES_TO_ANSWER: u8 = 3;

#[derive(Default)]
pub(super) struct Clipboard {
    /// While its text is wanted for a tab of its own: the frames that it has left to come.
    opening: Option<u8>,
}

impl Clipboard {
    pub(super) fn ask_to_open(&mut self, ctx: &egui::Context) {
        self.opening = Some(FRAMES_TO_ANSWER);
        ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
    }

    /// Makes a paste that was asked for by [`Clipboard::ask_to_open`] an opening.
    pub(super) fn redirect(&mut self, action: Action) -> Action {
        match action {
            Action::Paste(text) if self.opening.take().is_some() => Action::OpenText(text),
            other => other,
        }
    }

    /// Counts a frame, and returns whether a text that was asked for has failed to come.
    pub(super) fn has_no_answer(&mut self, ctx: &egui::Context) -> bool {
        let Some(frames) = self.opening else { return false };
        ctx.request_repaint();
        self.opening = frames.checked_sub(1);
        self.opening.is_none()
    }
}
