//! The panel of slots.

use eframe::egui::{Align2, FontId, Label, Popup, PopupCloseBehavior, RichText, Role, TextEdit, Ui, WidgetInfo, vec2};

use super::{theme, thumbnail};
use crate::editor::words::number;
use crate::editor::{Action, Command, Editor};

/// What a slot is called in lists.
pub(super) fn name(editor: &Editor, letter: char) -> String {
    editor.tab().slots().slot(letter).map_or("(empty)".into(), |slot| {
        slot.name.clone().unwrap_or_else(|| format!("{} cells", number(&slot.world.pattern().population())))
    })
}

fn card(ui: &mut Ui, editor: &mut Editor, letter: char, width: f32) {
    let (slot, name) = (editor.tab().slots().slot(letter).cloned(), name(editor, letter));
    let world = slot.as_ref().map(|slot| &slot.world);
    let response = thumbnail::card(ui, ("slot", letter as usize), world, &name, width);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Slot {letter}: {name}")));
    let color = world.map_or(theme::of(ui), |world| theme::of(ui).for_rule(world.rule())).cursor;
    ui.painter().text(response.rect.min + vec2(5.0, 2.0), Align2::LEFT_TOP, letter, FontId::monospace(12.0), color);

    thumbnail::take_drag(&response, editor, || Command::PlaceSlot(letter).into());
    if response.clicked() {
        editor.send(Command::PlaceSlot(letter));
    }
    let menu = Popup::context_menu(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    menu.show(|ui| {
        for (label, command) in
            [("XOR at the cursor", Command::FetchSlot(letter)), ("Save here", Command::SaveSlot(letter))]
        {
            if ui.button(label).clicked() {
                editor.send(command);
                ui.close();
            }
        }
        if let Some(mut name) = slot.as_ref().map(|slot| slot.name.clone().unwrap_or_default()) {
            let label = ui.weak("Name");
            if ui.add(TextEdit::singleline(&mut name).desired_width(160.0)).labelled_by(label.id).changed() {
                editor.send(Action::RenameSlot(letter, name));
            }
        }
    });
    response.on_hover_ui(|ui| {
        ui.strong(&name);
        for line in slot.iter().flat_map(|slot| slot.author.iter().chain(slot.comments.iter().take(3))) {
            ui.label(line);
        }
        ui.weak(format!(
            "Click it, or drag it onto the board. {letter} fetches it at the cursor, and {} saves over it.",
            letter.to_ascii_uppercase()
        ));
    });
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing = [thumbnail::CARD_GAP; 2].into();
    let (columns, width) = thumbnail::columns(ui);
    for row in Vec::from_iter('a'..='z').chunks(columns) {
        ui.horizontal(|ui| row.iter().for_each(|&letter| card(ui, editor, letter, width)));
    }
    let file = editor.storage().workspace_path().file_name().unwrap_or_default().to_string_lossy();
    ui.add(Label::new(RichText::new(file).weak().small()).truncate())
        .on_hover_text(editor.storage().workspace_path().to_string_lossy());
}
