//! The palette of states, beside the board of a rule that has more than two.

use eframe::egui::{
    Align, Atom, Button, IdSalt, Layout, Panel, RichText, Role, ScrollArea, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};
use lifeboard_engine::Rule;

use super::{state_icons, theme};
use crate::editor::{Action, Editor};

/// The palette's width in a wide window, and in a narrow one.
const WIDTHS: [f32; 2] = [176.0, 136.0];

/// A state's number, with its name if it has one.
pub(super) fn label(rule: &Rule, state: u8) -> String {
    rule.state_name(state).map_or_else(|| state.to_string(), |name| format!("{state} {name}"))
}

#[derive(Default)]
pub(super) struct StatePalette {
    /// The drawing state that was last scrolled into view.
    shown: u8,
}

impl StatePalette {
    fn rows(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (rule, colors) = (editor.tab().world().rule().clone(), theme::of(ui));
        for (state, color) in (0..=u8::MAX).zip(colors.of_states(&rule)) {
            let (swatch, text, is_chosen) =
                (IdSalt::new("swatch"), label(&rule, state), state == editor.drawing_state());
            let content = (Atom::custom(swatch, vec2(16.0, 16.0)), RichText::new(&text), Atom::grow());
            let row = Button::selectable(is_chosen, content).wrap().atom_ui(ui);
            if let Some(rect) = row.rect(swatch) {
                ui.painter().rect(rect, 2.0, color, Stroke::new(1.0, colors.dead_edge), StrokeKind::Outside);
                if rule.state_icon(state).is_some() {
                    ui.painter().add(state_icons::mesh(ui, &rule, [(state, rect)]));
                }
            }
            let row = row.response;
            row.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, format!("State {text}")));
            if is_chosen && std::mem::replace(&mut self.shown, state) != state {
                row.scroll_to_me(None);
            }
            if row.clicked() {
                editor.send(Action::ChooseState(state));
            }
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        if editor.tab().world().rule().states() == 2 {
            return;
        }
        let width = WIDTHS[usize::from(ui.ctx().content_rect().width() < 1000.0)];
        Panel::left("states").resizable(false).exact_size(width).show(ui, |ui| {
            ui.add_space(4.0);
            ui.weak("Draw in");
            ui.spacing_mut().item_spacing.y = 1.0;
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| self.rows(ui, editor)));
        });
    }
}
