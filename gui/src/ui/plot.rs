//! The population over time, which is also the bar for scrubbing through a run.

use eframe::egui::{Align2, CursorIcon, FontId, Mesh, Pos2, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::bars::number;
use super::theme;
use crate::editor::{Action, Editor};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.add_space(4.0);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 52.0), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
    let area = rect.shrink2(vec2(6.0, 5.0));
    if let Some(pointer) = response.interact_pointer_pos() {
        editor.send(Action::Scrub((pointer.x - area.left()) / area.width()));
    }

    let (colors, painter, timeline) = (theme::of(ui), ui.painter_at(rect), editor.tab().timeline());
    let note = |at: Pos2, anchor, text: String| {
        painter.text(at, anchor, text, FontId::proportional(11.0), ui.visuals().weak_text_color())
    };
    painter.rect_filled(rect, 4.0, colors.board);
    let span = timeline.age(timeline.end()).to_f64().min(1e300);
    if span == 0.0 {
        note(
            rect.center(),
            Align2::CENTER_CENTER,
            "The population is plotted here as the pattern runs. Drag to go back in time.".into(),
        );
        return;
    }
    response.on_hover_cursor(CursorIcon::ResizeHorizontal);
    let peak = timeline.plot().iter().map(|point| point[1]).fold(1.0, f64::max);
    let place = |[age, population]: [f64; 2]| {
        pos2(
            area.left() + area.width() * (age.min(span) / span) as f32,
            area.bottom() - (area.height() - 10.0) * (population / peak) as f32,
        )
    };
    let line: Vec<Pos2> = timeline.plot().iter().copied().map(place).collect();
    let mut under = Mesh::default();
    for (index, &point) in (0..).zip(&line) {
        under.colored_vertex(point, colors.alive.gamma_multiply(0.25));
        under.colored_vertex(pos2(point.x, rect.bottom()), colors.alive.gamma_multiply(0.04));
        if index > 0 {
            under.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            under.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    painter.add(under);
    painter.extend(line.windows(2).map(|pair| Shape::line_segment([pair[0], pair[1]], Stroke::new(1.0, colors.alive))));
    note(
        area.left_top() - vec2(0.0, 3.0),
        Align2::LEFT_TOP,
        format!("Population, up to {}", number(&format!("{peak:.0}"))),
    );
    note(
        area.right_top() - vec2(6.0, 3.0),
        Align2::RIGHT_TOP,
        format!("Generations {} to {}", number(timeline.start()), number(timeline.end())),
    );
    let present = place([
        timeline.age(editor.tab().world().generation()).to_f64(),
        editor.tab().shown().population.to_f64().min(peak),
    ]);
    painter.vline(present.x, rect.y_range(), Stroke::new(1.5, colors.cursor));
    painter.circle_filled(present, 3.5, colors.cursor);
}
