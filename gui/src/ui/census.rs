//! The panel of the objects that a pattern leaves.

use eframe::egui::{Align, Atom, Button, IdSalt, Layout, Role, Ui, WidgetInfo, vec2};
use lifeboard_engine::World;
use lifeboard_engine::analysis::Occurrences;

use super::{theme, thumbnail};
use crate::editor::words::number;
use crate::editor::{Action, Command, Editor};

const PICTURE: f32 = 30.0;
const COUNT_WIDTH: f32 = 44.0;

/// The first of these objects by itself.
fn specimen(settled: &World, kind: &Occurrences) -> World {
    let area = &kind.places[0];
    let cells = settled.topology().offsets_from(&area.corner, settled.pattern()).shift(&area.corner);
    World::default().with_rule(settled.rule().clone()).with_pattern(cells.crop(area))
}

fn row(ui: &mut Ui, settled: &World, index: usize, kind: &Occurrences, is_marked: bool) -> Option<Action> {
    let (object, count) = (&kind.object, number(&kind.places.len()));
    let (name, picture) = (object.name().unwrap_or(object.apgcode().as_str()), IdSalt::new("picture"));
    let mark = ui.add(Button::new(&count).selected(is_marked).min_size(vec2(COUNT_WIDTH, 0.0)));
    mark.widget_info(|| WidgetInfo::selected(Role::Button, true, is_marked, format!("Mark {count}: {name}")));
    let button = Button::selectable(false, (Atom::custom(picture, [PICTURE; 2]), name, Atom::grow())).truncate();
    let birth = ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| button.atom_ui(ui)).inner;
    if let Some(rect) = birth.rect(picture).filter(|rect| ui.is_rect_visible(*rect)) {
        ui.painter().rect_filled(rect, 3.0, theme::of(ui).for_rule(settled.rule()).board);
        thumbnail::paint(ui, ("census", index), &specimen(settled, kind), rect.shrink(2.0));
    }
    let birth = birth.response.on_hover_text(format!("{object}\n{}", object.apgcode()));
    mark.clicked().then_some(Action::ToggleCensusRow(index)).or(birth.clicked().then_some(Action::GoToBirth(index)))
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    if ui.add_sized([ui.available_width(), 0.0], Button::new("Run until settled")).clicked() {
        editor.send(Command::RunUntilSettled);
    }
    let Some((census, marked)) = editor.census() else {
        ui.weak("This finds the lifespan, and lists the objects that are left.");
        return;
    };
    ui.label(format!("Settles at generation {}", number(census.world.generation())));
    ui.weak(if census.objects.is_empty() {
        "Nothing is left."
    } else {
        "Click an object to go to its birth, or a count to mark them all."
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut action = None;
    for (index, kind) in census.objects.iter().enumerate() {
        let size = vec2(ui.available_width(), PICTURE + 6.0);
        let show = |ui: &mut Ui| row(ui, &census.world, index, kind, marked == Some(index));
        action = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), show).inner.or(action);
    }
    if let Some(action) = action {
        editor.send(action);
    }
}
