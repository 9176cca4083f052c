//! Opens the window.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use eframe::{EframeWinitApplication, NativeOptions, UserEvent, egui};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, KeyCode, NamedKey};
use winit::window::WindowId;

use super::{App, window_size};
use crate::editor::{Editor, Folders, Keymap};

/// Tells apart the keys that egui takes for others.
struct KeyFilter<'a> {
    inner: EframeWinitApplication<'a>,
    named_clipboard_key: Rc<Cell<bool>>,
}

impl ApplicationHandler<UserEvent> for KeyFilter<'_> {
    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, mut event: WindowEvent) {
        if let WindowEvent::KeyboardInput { event: key, .. } = &mut event {
            if let Key::Named(NamedKey::Insert | NamedKey::Delete | NamedKey::Copy | NamedKey::Cut) = key.logical_key {
                self.named_clipboard_key.set(true);
            }
            // The keypad's Enter is passed on with the physical code of F35, which no keyboard has, so that `keyboard`
            // can tell it from Return. Its meaning in text fields is untouched.
            if key.physical_key == KeyCode::NumpadEnter {
                key.physical_key = KeyCode::F35.into();
            }
        }
        self.inner.window_event(event_loop, window, event);
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.inner.resumed(event_loop);
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        self.inner.new_events(event_loop, cause);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        self.inner.user_event(event_loop, event);
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, device: DeviceId, event: DeviceEvent) {
        self.inner.device_event(event_loop, device, event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.inner.about_to_wait(event_loop);
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        self.inner.suspended(event_loop);
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.inner.exiting(event_loop);
    }
}

/// A glider.
fn icon() -> egui::IconData {
    const CELLS: [[bool; 3]; 3] = [[false, true, false], [false, false, true], [true, true, true]];
    let colors = super::theme::colors(true);
    let pixel = |at: usize| {
        let cell =
            |pixel: usize| (pixel >= 6 && (pixel - 6) % 18 < 16).then(|| (pixel - 6) / 18).filter(|&cell| cell < 3);
        if cell(at % 64).zip(cell(at / 64)).is_some_and(|(x, y)| CELLS[y][x]) { colors.alive } else { colors.board }
            .to_array()
    };
    egui::IconData { rgba: (0..64 * 64).flat_map(pixel).collect(), width: 64, height: 64 }
}

/// Runs the editor until its window closes.
pub fn run(file: Option<PathBuf>, keymap: Option<Keymap>) -> Result<()> {
    let mut builder = EventLoop::<UserEvent>::with_user_event();
    // The default menu takes Cmd+Q, and ends the program with no chance to ask about unsaved work.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    let event_loop = builder.build().map_err(|error| {
        // winit begins its reason with a place in its own source.
        let reason = error.to_string();
        anyhow!(
            "there is no display to open a window on ({}); `life` works without one",
            reason.rsplit(": ").next().unwrap_or_default()
        )
    })?;
    let viewport = egui::ViewportBuilder::default().with_title("Lifeboard").with_app_id("lifeboard").with_icon(icon());
    let options = NativeOptions {
        viewport: viewport.with_inner_size(window_size::USUAL).with_min_inner_size(window_size::LEAST),
        dithering: false,
        ..NativeOptions::default()
    };
    let started = Cell::new(false);
    let named_clipboard_key = Rc::new(Cell::new(false));
    let create = Box::new(|context: &eframe::CreationContext| {
        started.set(true);
        let ctx = context.egui_ctx.clone();
        let editor = Editor::new(file, keymap, Folders::of_user(), Arc::new(move || ctx.request_repaint()));
        let mut app = App::new(editor);
        app.keyboard.named_clipboard_key = named_clipboard_key.clone();
        Ok(Box::new(app) as Box<dyn eframe::App>)
    });
    let inner = eframe::create_native("Lifeboard", options, create, &event_loop);
    let mut handler = KeyFilter { inner, named_clipboard_key: named_clipboard_key.clone() };
    event_loop.run_app(&mut handler)?;
    if !started.get() {
        bail!("the window could not be opened; it needs OpenGL 2 or later");
    }
    Ok(())
}
