//! The window's size, which fits the screen and is kept from one start to the next.

use eframe::egui::{Context, Vec2, ViewportCommand, vec2};

use crate::editor::{Action, Editor};

pub(super) const USUAL: Vec2 = vec2(1280.0, 800.0);
pub(super) const LEAST: Vec2 = vec2(520.0, 320.0);
/// What the window's frame and the desktop's bars take of the screen.
const DESKTOP: Vec2 = vec2(16.0, 80.0);

fn first_size(kept: Option<[u32; 2]>, screen: Option<Vec2>) -> Vec2 {
    let wanted = kept.map_or(USUAL, |[width, height]| vec2(width as f32, height as f32));
    screen.map_or(wanted, |screen| wanted.min(screen - DESKTOP)).max(LEAST)
}

#[derive(Default)]
pub(super) struct WindowSize {
    first: Option<Vec2>,
    last: Option<Vec2>,
}

impl WindowSize {
    /// Sets the size in the first frame, before which the screen is not known and the window not shown.
    pub(super) fn watch(&mut self, ctx: &Context, editor: &Editor) {
        let window = ctx.input(|input| input.viewport().clone());
        if self.first.is_none() {
            let size = *self.first.insert(first_size(editor.settings().window, window.monitor_size));
            ctx.send_viewport_cmd(ViewportCommand::InnerSize(size));
        } else if window.maximized != Some(true) && window.fullscreen != Some(true) {
            self.last = Some(ctx.content_rect().size());
        }
    }

    pub(super) fn keep(&self, editor: &mut Editor) {
        if let Some(size) = self.last.map(Vec2::round).filter(|&size| Some(size) != self.first.map(Vec2::round)) {
            editor.send(Action::KeepWindowSize([size.x as u32, size.y as u32]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_fits_the_screen() {
        assert_eq!(first_size(None, Some(vec2(1280.0, 800.0))), vec2(1264.0, 720.0));
        assert_eq!(first_size(Some([900, 2000]), Some(vec2(1920.0, 1080.0))), vec2(900.0, 1000.0));
    }
}
