//! The population over time, which is also the bar for scrubbing through a run.

use eframe::egui::{
    Align2, CursorIcon, FontId, Mesh, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2,
};

use super::theme;
use crate::editor::words::number;
use crate::editor::{Action, Editor};

const HEIGHT: f32 = 66.0;
/// The room for labels on the left of the curve, and below it.
const GUTTERS: [f32; 2] = [64.0, 16.0];
/// The least distance between ticks.
const TICK_GAP: f32 = 90.0;
/// A span that is not sampled is dashed from the first of these widths on, and labelled from the second.
const MARKED_SPAN: f32 = 6.0;
const NAMED_SPAN: f32 = 90.0;

/// The least of 1, 2, 5, 10, 20 and so on that is at least `length`.
fn round_step(length: f64) -> f64 {
    let unit = 10f64.powf(length.max(1.0).log10().floor());
    [1.0, 2.0, 5.0].map(|factor| factor * unit).into_iter().find(|&step| step >= length).unwrap_or(10.0 * unit)
}

fn short(value: f64) -> String {
    if value < 1e8 { number(&value.round()) } else { format!("{value:.2e}").replace(".00e", "e") }
}

fn note(ui: &Ui, at: Pos2, anchor: Align2, text: impl ToString) {
    ui.painter().text(at, anchor, text, FontId::proportional(11.0), ui.visuals().weak_text_color());
}

/// Ticks count from the start, which they say by a plus sign unless that is generation 0.
fn ticks(ui: &Ui, area: Rect, span: f64, sign: &str) {
    let step = round_step(span * f64::from(TICK_GAP / area.width()));
    for age in (0..).map(|index| f64::from(index) * step).take_while(|&age| age <= span) {
        let x = area.left() + area.width() * (age / span) as f32;
        ui.painter().vline(x, area.top()..=area.bottom() + 3.0, Stroke::new(1.0, theme::of(ui).bold_grid));
        let anchor = if area.right() - x < TICK_GAP / 3.0 { Align2::RIGHT_TOP } else { Align2::CENTER_TOP };
        note(ui, pos2(x, area.bottom() + 2.0), anchor, format!("{sign}{}", short(age)));
    }
}

/// Beyond `sampled`, nothing is known between two points, so a wide span is dashed.
fn curve(ui: &Ui, area: Rect, points: &[Pos2], sampled: f32) {
    let (color, mut under, mut lines) = (theme::of(ui).alive, Mesh::default(), Vec::new());
    for pair in points.windows(2) {
        let width = pair[1].x - pair[0].x;
        if pair[1].x > sampled && width >= MARKED_SPAN {
            lines.extend(Shape::dashed_line(pair, Stroke::new(1.0, ui.visuals().weak_text_color()), 3.0, 3.0));
            if width >= NAMED_SPAN {
                note(ui, pos2(pair[0].x + width / 2.0, area.bottom()), Align2::CENTER_BOTTOM, "not sampled");
            }
            continue;
        }
        let first = under.vertices.len() as u32;
        for point in pair {
            under.colored_vertex(*point, color.gamma_multiply(0.25));
            under.colored_vertex(pos2(point.x, area.bottom()), color.gamma_multiply(0.04));
        }
        under.add_triangle(first, first + 1, first + 2);
        under.add_triangle(first + 1, first + 2, first + 3);
        lines.push(Shape::line_segment([pair[0], pair[1]], Stroke::new(1.0, color)));
    }
    ui.painter().add(under);
    ui.painter().extend(lines);
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.add_space(4.0);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
    let area = Rect::from_min_max(rect.min + vec2(GUTTERS[0], 7.0), rect.max - vec2(8.0, GUTTERS[1]));
    if let Some(pointer) = response.interact_pointer_pos() {
        editor.send(Action::Scrub((pointer.x - area.left()) / area.width()));
    }

    let (colors, timeline) = (theme::of(ui), editor.tab().timeline());
    ui.painter().rect_filled(rect, 4.0, colors.board);
    let age = |generation| timeline.age(generation).to_f64().min(1e300);
    let span = age(timeline.end());
    if span == 0.0 {
        let text = "The population is plotted here as the pattern runs. Drag to go back in time.";
        return note(ui, rect.center(), Align2::CENTER_CENTER, text);
    }
    response.on_hover_cursor(CursorIcon::ResizeHorizontal);
    let peak = timeline.plot().iter().map(|point| point[1]).fold(1.0, f64::max);
    let place = |[age, population]: [f64; 2]| {
        area.left_bottom() + area.size() * vec2((age.min(span) / span) as f32, -(population.min(peak) / peak) as f32)
    };
    let more = if timeline.sampled() < timeline.end() { "+" } else { "" };
    for (share, text) in [(0.0, short(peak) + more), (0.5, "Population".into()), (1.0, "0".into())] {
        note(ui, area.lerp_inside([0.0, share]) - vec2(6.0, 0.0), Align2::RIGHT_CENTER, text);
    }
    ticks(ui, area, span, if timeline.start().is_zero() { "" } else { "+" });
    ui.painter().hline(area.x_range(), area.bottom(), Stroke::new(1.0, colors.bold_grid));
    let points: Vec<Pos2> = timeline.plot().iter().copied().map(place).collect();
    curve(ui, area, &points, place([age(timeline.sampled()), 0.0]).x);
    let present = place([age(editor.tab().generation()), editor.tab().shown().population.to_f64()]);
    ui.painter().vline(present.x, area.y_range(), Stroke::new(1.5, colors.cursor));
    ui.painter().circle_filled(present, 3.5, colors.cursor);
}
