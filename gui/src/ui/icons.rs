//! Icons, painted as lines on a 16x16 grid, because the fonts have no such symbols.

use eframe::egui::{Button, Color32, Painter, Pos2, Role, Shape, Stroke, Ui, WidgetInfo, vec2};

use super::keyboard::key_in_brackets;
use crate::editor::{Command, Editor};

pub(super) const HEIGHT: f32 = 26.0;
pub(super) const FOLDER: &str = "-2 1 5 1 7 4 18 4 18 16 -2 16 -2 1 5 1";
pub(super) const CHECK_MARK: &str = "3 8 6 12 13 4";

/// Paths of `x y` pairs, parted by commas. One that begins with `*` is filled, and must be convex and clockwise.
fn paths(command: Command, advancing: bool) -> &'static str {
    use Command::*;
    match command {
        Pencil => "2 14 3 10 11 2 14 5 6 13 2 14, 9 4 12 7",
        Line => "2 14 14 2",
        Rectangle => "2 3 14 3 14 13 2 13 2 3 14 3",
        Fill => "7 2 13 8 7 14 1 8 7 2, *1 8 13 8 7 14, *14 10 16 14 12 14",
        ClearBoard => "2 4 14 4, 6 4 6 2 10 2 10 4, 3 4 4 14 12 14 13 4, 6 7 6 11, 10 7 10 11",
        RandomFill => {
            "2 2 14 2 14 14 2 14 2 2 14 2, *4 4 7 4 7 7 4 7, *9 4 12 4 12 7 9 7, *4 9 7 9 7 12 4 12, *9 9 12 9 12 12 9 12"
        }
        Pick => "2 14 3 11 9 5, 11 7 5 13 2 14, 7 3 13 9, *9 5 12 2 14 2 14 4 11 7",
        Select => "2 6 2 3 5 3, 11 3 14 3 14 6, 14 10 14 13 11 13, 5 13 2 13 2 10, 7 3 9 3, 7 13 9 13",
        Pan => "8 1 8 15, 1 8 15 8, 6 3 8 1 10 3, 6 13 8 15 10 13, 3 6 1 8 3 10, 13 6 15 8 13 10",
        RunOrPause if advancing => "*3 2 7 2 7 14 3 14, *9 2 13 2 13 14 9 14",
        RunOrPause => "*4 2 14 8 4 14",
        Step => "*3 3 11 8 3 13, 13 3 13 13",
        StepBack => "*13 3 13 13 5 8, 3 3 3 13",
        Rewind => "*9 4 9 12 3 8, *15 4 15 12 9 8, 2 3 2 13",
        Slower | ZoomOut => "4 8 12 8",
        Faster | ZoomIn => "4 8 12 8, 8 4 8 12",
        Undo => "6 2 2 6 6 10, 2 6 10 6 13 7 14 10 13 13 10 14 6 14",
        Redo => "10 2 14 6 10 10, 14 6 6 6 3 7 2 10 3 13 6 14 10 14",
        Fit => "2 6 2 2 6 2, 10 2 14 2 14 6, 14 10 14 14 10 14, 6 14 2 14 2 10, *6 6 10 6 10 10 6 10",
        // A crosshair, for Follow.
        _ => "8 1 8 5, 8 11 8 15, 1 8 5 8, 11 8 15 8, 8 3 12 4 13 8 12 12 8 13 4 12 3 8 4 4 8 3",
    }
}

pub(super) fn paint(painter: &Painter, centre: Pos2, paths: &str, color: Color32) {
    for path in paths.split(',').map(str::trim) {
        let numbers: Vec<f32> =
            path.trim_start_matches('*').split(' ').filter_map(|number| number.parse().ok()).collect();
        let points = numbers.chunks_exact(2).map(|pair| centre + vec2(pair[0] - 8.0, pair[1] - 8.0)).collect();
        painter.add(if path.starts_with('*') {
            Shape::convex_polygon(points, color, Stroke::NONE)
        } else {
            Shape::line(points, Stroke::new(1.4, color))
        });
    }
}

/// A button for a command, with its label and key as the tip.
pub(super) fn button(ui: &mut Ui, editor: &mut Editor, command: Command) {
    let Some(entry) = command.entry() else { return };
    let (on, enabled) = (editor.is_on(command) == Some(true), editor.is_enabled(command));
    let response = ui.add_enabled(enabled, Button::selectable(on, "").min_size(vec2(26.0, HEIGHT)));
    response.widget_info(|| WidgetInfo::selected(Role::Button, enabled, on, entry.label));
    let color =
        if command == Command::RunOrPause { super::theme::of_panels(ui).accent } else { ui.visuals().text_color() };
    paint(
        ui.painter(),
        response.rect.center(),
        paths(command, editor.playback().is_advancing()),
        color.gamma_multiply(if enabled { 1.0 } else { 0.3 }),
    );
    if response.clicked() {
        editor.send(command);
    }
    response.on_hover_text(format!("{}{}", entry.label, key_in_brackets(editor, command)));
}
