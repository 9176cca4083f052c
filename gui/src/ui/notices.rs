//! What floats over the board: the card of an object, and the offer of unsaved work. Neither takes the keyboard.

use std::time::SystemTime;

use eframe::egui::{Align, Align2, Area, Frame, Grid, Id, Label, Layout, Order, Rect, RichText, Ui};

use super::thumbnail;
use crate::editor::{Action, Editor};

/// The offer names so many patterns.
const MAX_NAMES: usize = 4;

fn time_ago(time: SystemTime) -> String {
    let seconds = time.elapsed().unwrap_or_default().as_secs();
    let mut units = [(86_400, "day"), (3600, "hour"), (60, "minute")].into_iter();
    match units.find(|(length, _)| seconds >= *length).map(|(length, unit)| (seconds / length, unit)) {
        None => "a moment ago".into(),
        Some((1, unit)) => format!("1 {unit} ago"),
        Some((count, unit)) => format!("{count} {unit}s ago"),
    }
}

fn offer(ui: &mut Ui, editor: &mut Editor) {
    let Some((offer, others)) = editor.storage().offer() else { return };
    let mut names = offer.names.clone();
    if names.len() > MAX_NAMES {
        names.truncate(MAX_NAMES - 1);
        names.push(format!("{} more", offer.names.len() - names.len()));
    }
    ui.label(format!("There is unsaved work from {}:", offer.written.map_or("last time".into(), time_ago)));
    ui.strong(names.join(", "));
    ui.horizontal(|ui| {
        if ui.button("Restore").clicked() {
            editor.send(Action::RestoreUnsavedWork);
        }
        if ui.button("Discard…").clicked() {
            editor.send(Action::DiscardUnsavedWork);
        }
        if others > 0 {
            ui.weak(format!("{others} more from earlier"));
        }
    });
}

fn card(ui: &mut Ui, editor: &mut Editor) {
    let Some(card) = editor.card() else { return };
    let close = ui.with_layout(Layout::right_to_left(Align::TOP), |ui| {
        let close = ui.small_button("Close");
        ui.with_layout(Layout::top_down(Align::LEFT), |ui| ui.label(RichText::new(&card.title).strong().size(15.0)));
        close
    });
    thumbnail::show(ui, ("card", 0), &card.world, [ui.available_width(), 90.0]);
    Grid::new("figures").num_columns(2).spacing([10.0, 2.0]).min_row_height(0.0).show(ui, |ui| {
        for (label, value) in &card.figures {
            ui.weak(*label);
            ui.add(Label::new(value).truncate().selectable(true));
            ui.end_row();
        }
    });
    if close.inner.clicked() {
        editor.send(Action::CloseCard);
    }
}

pub(super) fn show(ui: &Ui, board: Rect, editor: &mut Editor) {
    let (id, corner, width, notice): (_, _, f32, fn(&mut Ui, &mut Editor)) = if editor.floating().ghost().is_some() {
        return;
    } else if editor.card().is_some() {
        ("card", Align2::RIGHT_TOP, 230.0, card)
    } else if editor.storage().offer().is_some() {
        ("recovery", Align2::CENTER_TOP, 320.0, offer)
    } else {
        return;
    };
    let area =
        Area::new(Id::unique(id)).order(Order::Middle).pivot(corner).fixed_pos(corner.pos_in_rect(&board.shrink(8.0)));
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width(width.min(board.width() - 32.0));
            notice(ui, editor);
        })
    });
}
