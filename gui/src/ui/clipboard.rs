//! The system's clipboard.

use eframe::egui::{self, ViewportCommand};

use crate::editor::Action;

/// The clipboard's text comes within so many frames of being asked for, or else it has none.
const FRAMES_TO_ANSWER: u8 = 3;

#[derive(Default)]
pub(super) struct Clipboard {
    /// While its text is wanted for a tab of its own: the frames that it has left to come.
    opening: Option<u8>,
    /// It serves the text for as long as it lives.
    #[cfg(all(unix, not(target_os = "macos")))]
    x11: Option<x11_clipboard::Clipboard>,
}

impl Clipboard {
    /// Returns why the text could not be put there, if so.
    pub(super) fn write(&mut self, ctx: &egui::Context, text: String) -> Result<(), String> {
        #[cfg(all(unix, not(target_os = "macos")))]
        if self.is_too_long_for_egui(&text) {
            return self.write_in_pieces(text).map_err(|error| error.to_string());
        }
        ctx.copy_text(text);
        Ok(())
    }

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

/// Under X11, egui sends a text in one request, and whoever pastes a longer one than the server takes waits for ever.
#[cfg(all(unix, not(target_os = "macos")))]
impl Clipboard {
    fn is_too_long_for_egui(&self, text: &str) -> bool {
        /// Every X server takes a request of 256 KiB.
        const LONGEST_REQUEST: usize = 250_000;
        text.len() > LONGEST_REQUEST && std::env::var_os("WAYLAND_DISPLAY").is_none_or(|name| name.is_empty())
    }

    fn write_in_pieces(&mut self, text: String) -> Result<(), x11_clipboard::error::Error> {
        let clipboard = self.x11.take().map_or_else(x11_clipboard::Clipboard::new, Ok)?;
        let clipboard = self.x11.insert(clipboard);
        clipboard.store(clipboard.setter.atoms.clipboard, clipboard.setter.atoms.utf8_string, text)
    }
}
