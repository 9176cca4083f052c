//! The population over time, which is also the bar for scrubbing through a run.

use eframe::egui::{CursorIcon, Role, Ui, WidgetInfo};
use egui_plot::{AxisHints, GridMark, Line, LineStyle, Plot, PlotBounds, Points, VLine};

use super::theme;
use crate::editor::words::number;
use crate::editor::{Action, Editor};

const HEIGHT: f32 = 66.0;
/// The room for the labels on the left of the curve.
const GUTTER: f32 = 64.0;
/// The share of the height that is left free above the peak.
const HEADROOM: f64 = 0.1;

/// A tick's label. Neither generations nor cells come in fractions.
fn label(value: f64, sign: &str) -> String {
    match value {
        _ if value.fract() != 0.0 => String::new(),
        ..1e8 => format!("{sign}{}", number(&value.abs())),
        _ => format!("{sign}{value:.2e}").replace(".00e", "e"),
    }
}

pub(super) fn has_curve(editor: &Editor) -> bool {
    editor.tab().timeline().end() > editor.tab().timeline().start()
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.add_space(4.0);
    let (colors, unsampled, timeline) = (theme::of_panels(ui), ui.visuals().weak_text_color(), editor.tab().timeline());
    let age = |generation| timeline.age(generation).to_f64().min(1e300);
    let (span, points) = (age(timeline.end()), timeline.plot());
    let peak = points.iter().map(|point| point[1]).fold(1.0, f64::max);
    let known = points.partition_point(|point| point[0] <= age(timeline.sampled()));
    let present = [age(editor.tab().generation()), editor.tab().shown().population.to_f64().min(peak)];
    // Ticks count from the start, which they say by a plus sign unless that is generation 0.
    let sign = if timeline.start().is_zero() { "" } else { "+" };
    let populations = AxisHints::new_y().formatter(|mark, _| label(mark.value, "")).label_spacing(14.0..=16.0);
    let plot = Plot::new("population")
        .height(HEIGHT)
        .custom_x_axes(vec![AxisHints::new_x().formatter(|mark, _| label(mark.value, sign))])
        .custom_y_axes(vec![populations.min_thickness(GUTTER)])
        .y_grid_spacer(move |_| Vec::from([0.0, peak].map(|value| GridMark { value, step_size: peak })))
        .show_grid([false, true])
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_x(false)
        .show_y(false)
        .cursor_color(colors.cursor);
    let shown = plot.show(ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([0.0, 0.0], [span, peak * (1.0 + HEADROOM)]));
        plot.line(Line::new("", points[..known].to_vec()).color(colors.alive).fill(0.0).fill_alpha(0.15));
        // Beyond what has been sampled, nothing is known between two points.
        let rest = points[known.saturating_sub(1)..].to_vec();
        plot.line(Line::new("", rest).color(unsampled).style(LineStyle::dashed_dense()));
        plot.vline(VLine::new("", present[0]).color(colors.cursor).width(1.5));
        plot.points(Points::new("", present).color(colors.cursor).radius(3.5));
    });
    let response = shown.response.on_hover_cursor(CursorIcon::ResizeHorizontal);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
    if let Some(pointer) = response.interact_pointer_pos() {
        editor.send(Action::Scrub((shown.transform.value_from_position(pointer).x / span) as f32));
    }
}
