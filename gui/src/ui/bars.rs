//! The toolbar, the status bar, and the notices that float over the board.

use eframe::egui::{Align, Align2, Area, Frame, Id, Label, Layout, Order, ProgressBar, Rect, RichText, Ui, vec2};
use lifeboard_engine::{Point, Topology};

use super::{icons, states};
use crate::editor::{Action, Command, Editor};

/// A number with its thousands marked, or as a power of ten once it is too long to read.
pub(super) fn number(value: &impl ToString) -> String {
    let text = value.to_string();
    let (sign, digits) = text.split_at(text.starts_with('-').into());
    if digits.len() > 15 {
        return format!("{sign}{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1);
    }
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{sign}{}", groups.join(","))
}

fn position(cell: &Point) -> String {
    format!("({}, {})", number(&cell.x), number(&cell.y))
}

fn buttons(ui: &mut Ui, editor: &mut Editor, commands: &[Command]) {
    for &command in commands {
        icons::button(ui, editor, command);
    }
}

fn reading(ui: &mut Ui, text: String, width: f32) {
    ui.add_sized([width, 26.0], Label::new(text).truncate());
}

pub(super) fn toolbar(ui: &mut Ui, editor: &mut Editor) {
    use Command::*;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for group in
            [&[Pencil, Line, Rectangle, Pick, Select, Pan][..], &[Undo, Redo], &[Rewind, StepBack, RunOrPause, Step]]
        {
            buttons(ui, editor, group);
            ui.separator();
        }
        buttons(ui, editor, &[Slower]);
        reading(ui, editor.playback().speed().to_string(), 96.0);
        buttons(ui, editor, &[Faster]);
        ui.separator();
        buttons(ui, editor, &[ZoomOut]);
        let zoom = match editor.camera().scale() {
            0 => format!("{} px", editor.camera().square()),
            scale @ 1..=10 => format!("1:{}", 1 << scale),
            scale => format!("1:2^{scale}"),
        };
        reading(ui, zoom, 52.0);
        buttons(ui, editor, &[ZoomIn, Fit, Follow]);
    });
    ui.add_space(2.0);
}

pub(super) fn status(ui: &mut Ui, editor: &mut Editor) {
    let fact = |ui: &mut Ui, label: &str, value: String| {
        ui.weak(label);
        ui.label(value);
        ui.add_space(8.0);
    };
    let (world, roomy) = (editor.tab().world(), ui.available_width() > 1000.0);
    ui.horizontal(|ui| {
        fact(ui, "Generation", number(world.generation()));
        fact(ui, "Population", number(&editor.tab().shown().population));
        fact(ui, "Cursor", position(editor.tab().cursor()));
        if let Some(rect) = editor.tab().selection().filter(|_| roomy) {
            fact(ui, "Selection", format!("{}x{}", number(&rect.width), number(&rect.height)));
        }
        if let Some(cell) = editor.hovered().filter(|_| roomy) {
            fact(ui, "Pointer", position(&cell));
        }
        if let Some(cell) = editor.hovered().filter(|_| world.rule().states() > 2) {
            fact(ui, "State", states::label(world.rule(), world.states().state(&cell)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let edges = match world.topology() {
                Topology::Bounded(size) => format!("{size} dead edges"),
                Topology::Plane => "plane".into(),
                other => other.to_string(),
            };
            let text = format!("{}   ·   {edges}   ·   {:?} keys", world.rule(), editor.keymap());
            ui.add(Label::new(RichText::new(text).weak()).truncate());
        });
    });
    // The second line is always there, so that the board does not jump when a message comes.
    ui.horizontal(|ui| {
        if let Some((label, share)) = editor.progress() {
            ui.add(ProgressBar::new(share).desired_width(120.0).desired_height(8.0));
            ui.label(label);
            if ui.small_button("Stop").clicked() {
                editor.send(Action::StopWork);
            }
        }
        let text = match editor.feedback().message() {
            Some(message) if message.is_warning => RichText::new(&message.text).color(ui.visuals().warn_fg_color),
            _ if editor.playback().waits_for_key() => RichText::new("Running until a key is typed"),
            Some(message) => RichText::new(&message.text),
            None => RichText::new("Draw with the mouse, or type a letter for its slot. F1 lists the keys.").weak(),
        };
        ui.add(Label::new(text).truncate());
    });
}

fn ghost_bar(ui: &mut Ui, editor: &mut Editor) {
    use Command::*;
    let Some(ghost) = editor.floating().ghost() else { return };
    let (phase, corner) = (ghost.phase(), ghost.cells().pattern().bounds().unwrap_or_default().corner);
    let place = match editor.tab().selection() {
        Some(selection) => format!("{} from the selection", position(&(&corner - &selection.corner))),
        None => format!("at {}", position(&corner)),
    };
    let row = |ui: &mut Ui, editor: &mut Editor, commands: &[(&str, Command)]| {
        for &(label, command) in commands {
            let tip = command
                .entry()
                .map(|entry| format!("{} {}", entry.label, entry.keys(editor.keymap()).next().unwrap_or_default()));
            let button = match editor.is_on(command) {
                Some(on) => ui.selectable_label(on, label),
                None => ui.button(label),
            };
            if button.on_hover_text(tip.unwrap_or_default()).clicked() {
                editor.send(command);
            }
        }
    };
    ui.horizontal(|ui| {
        row(
            ui,
            editor,
            &[("Turn", TurnClockwise), ("Flip", FlipLeftRight), ("Earlier", GhostBack), ("Later", GhostForward)],
        );
        ui.separator();
        row(ui, editor, &[("Or", PlaceByOr), ("Xor", PlaceByXor), ("Copy", PlaceByCopy)]);
        ui.separator();
        row(ui, editor, &[("Cancel", Cancel)]);
    });
    ui.weak(format!("Phase {phase}, {place}. Click or Return places it."));
}

fn recovery_notice(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal(|ui| {
        ui.label(match editor.storage().recoverable_count() {
            1 => "There is unsaved work from last time.".into(),
            count => format!("There is unsaved work from {count} earlier times. The latest:"),
        });
        if ui.button("Restore").clicked() {
            editor.send(Action::RestoreUnsavedWork);
        }
        if ui.button("Discard").clicked() {
            editor.send(Action::DiscardUnsavedWork);
        }
    });
}

/// Shows the notices that apply, at the top of the board. None takes the keyboard.
pub(super) fn notices(ui: &Ui, board: Rect, editor: &mut Editor) {
    let (id, notice): (_, fn(&mut Ui, &mut Editor)) = if editor.floating().ghost().is_some() {
        ("ghost", ghost_bar)
    } else if editor.storage().recoverable_count() > 0 {
        ("recovery", recovery_notice)
    } else {
        return;
    };
    let area = Area::new(Id::unique(id))
        .order(Order::Middle)
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(board.center_top() + vec2(0.0, 8.0));
    area.show(ui.ctx(), |ui| Frame::popup(ui.style()).show(ui, |ui| notice(ui, editor)));
}
