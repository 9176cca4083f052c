//! The panel of slots.

use std::collections::HashMap;

use eframe::egui::{
    Align2, Color32, FontId, Label, Mesh, Pos2, Rect, RichText, Role, Sense, TextEdit, TextureHandle, TextureOptions,
    Ui, WidgetInfo, pos2, vec2,
};
use lifeboard_engine::{States, Viewport};

use super::{canvas, theme};
use crate::editor::{Action, Command, Editor};

/// The most squares along a thumbnail's side, as a power of two.
const DETAIL: u64 = 6;
const CARD_WIDTH: f32 = 84.0;

/// What a slot is called in lists.
pub(super) fn name(editor: &Editor, letter: char) -> String {
    editor.tab().slots().slot(letter).map_or("(empty)".into(), |slot| {
        slot.name
            .clone()
            .unwrap_or_else(|| format!("{} cells", super::bars::number(&slot.world.pattern().population())))
    })
}

#[derive(Default)]
pub(super) struct Thumbnails(HashMap<char, (States, Vec<Color32>, TextureHandle)>);

impl Thumbnails {
    fn texture(&mut self, ui: &Ui, letter: char, cells: &States, colors: Vec<Color32>) -> &TextureHandle {
        self.0.retain(|&known, (drawn, drawn_in, _)| known != letter || (drawn == cells && *drawn_in == colors));
        let draw = || {
            let bounds = cells.pattern().bounds().unwrap_or_default();
            let scale = bounds.width.bits().max(bounds.height.bits()).saturating_sub(DETAIL) as u32;
            let size = [bounds.width, bounds.height]
                .map(|length| (u32::try_from(&(length >> scale)).unwrap_or(0) + u32::from(scale > 0)).max(1));
            let image = canvas::image(cells, &Viewport::new(bounds.corner, size[0], size[1], scale), size, &colors);
            (cells.clone(), colors, ui.ctx().load_texture("slot", image, TextureOptions::NEAREST))
        };
        &self.0.entry(letter).or_insert_with(draw).2
    }

    fn card(&mut self, ui: &mut Ui, editor: &mut Editor, letter: char, width: f32) {
        let (slot, name) = (editor.tab().slots().slot(letter).cloned(), name(editor, letter));
        let colors = slot.as_ref().map_or(theme::of(ui), |slot| theme::of(ui).for_rule(slot.world.rule()));
        let (rect, response) = ui.allocate_exact_size(vec2(width, 66.0), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Slot {letter}: {name}")));
        ui.painter().rect_filled(rect, 5.0, if response.hovered() { colors.bold_grid } else { colors.board });
        if let Some(slot) = &slot {
            let texture = self.texture(ui, letter, slot.world.states(), colors.of_states(slot.world.rule()));
            let pixels_per_point = ui.pixels_per_point();
            // Whole pixels to a cell keep the picture even.
            let zoom = (vec2(width - 12.0, 40.0) * pixels_per_point / texture.resolution_vec2())
                .min_elem()
                .min(6.0 * pixels_per_point);
            let size = texture.resolution_vec2() * if zoom >= 1.0 { zoom.floor() } else { zoom } / pixels_per_point;
            let corner =
                ((pos2(rect.center().x, rect.top() + 26.0) - size / 2.0) * pixels_per_point).round() / pixels_per_point;
            let picture = Rect::from_min_size(corner, size);
            let mut mesh = Mesh::with_texture(texture.id());
            mesh.add_rect_with_uv(picture, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
            if slot.world.rule().is_hexagonal() {
                // Slanted as on the board, where it would be too small for hexagons too.
                mesh.vertices.iter_mut().for_each(|vertex| vertex.pos.x -= (vertex.pos.y - picture.center().y) / 2.0);
            }
            ui.painter_at(rect).add(mesh);
        }
        ui.painter().text(rect.min + vec2(5.0, 2.0), Align2::LEFT_TOP, letter, FontId::monospace(12.0), colors.cursor);
        let caption = Rect::from_min_max(pos2(rect.left() + 3.0, rect.bottom() - 17.0), rect.max - vec2(3.0, 2.0));
        let text = RichText::new(&name).size(11.0).color(colors.text);
        ui.place(caption, Label::new(text).truncate().show_tooltip_when_elided(false));

        if response.clicked() {
            editor.send(Command::PlaceSlot(letter));
        }
        let menu = eframe::egui::Popup::context_menu(&response)
            .close_behavior(eframe::egui::PopupCloseBehavior::CloseOnClickOutside);
        menu.show(|ui| {
            for (label, command) in
                [("Fetch at the cursor", Command::FetchSlot(letter)), ("Save here", Command::SaveSlot(letter))]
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
                "Click to place it. {letter} fetches it at the cursor, and {} saves over it.",
                letter.to_ascii_uppercase()
            ));
        });
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let columns = ((ui.available_width() / CARD_WIDTH) as usize).max(1);
        let width = ((ui.available_width() + 4.0) / columns as f32 - 4.0).floor();
        for row in Vec::from_iter('a'..='z').chunks(columns) {
            ui.horizontal(|ui| row.iter().for_each(|&letter| self.card(ui, editor, letter, width)));
        }
        let file = editor.storage().workspace_path().file_name().unwrap_or_default().to_string_lossy();
        ui.add(Label::new(RichText::new(file).weak().small()).truncate())
            .on_hover_text(editor.storage().workspace_path().to_string_lossy());
    }
}
