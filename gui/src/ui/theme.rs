//! Colours and spacing.

use eframe::egui::{self, Color32, CornerRadius, Id, Stroke, Theme, Visuals, vec2};
use lifeboard_engine::Rule;
use lifeboard_formats::render::{Color, RenderOptions};

use crate::editor::{Coloring, Traces};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Colors {
    /// Beyond a board's edges.
    pub(super) void: Color32,
    pub(super) board: Color32,
    pub(super) grid: Color32,
    pub(super) bold_grid: Color32,
    pub(super) dead_edge: Color32,
    pub(super) alive: Color32,
    pub(super) accent: Color32,
    pub(super) cursor: Color32,
    pub(super) ghost: Color32,
    /// Where the ghost lies on a live cell.
    pub(super) overlap: Color32,
    panel: Color32,
    widget: Color32,
    pub(super) text: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub(super) fn colors(dark: bool) -> Colors {
    let pick = |on_dark, on_light| rgb(if dark { on_dark } else { on_light });
    Colors {
        void: pick(0x06080b, 0xdfe3ea),
        board: pick(0x11161e, 0xffffff),
        grid: pick(0x1d2531, 0xeef0f4),
        bold_grid: pick(0x252e3c, 0xd9dde5),
        dead_edge: pick(0x6b778a, 0x7a8494),
        alive: pick(0x7ee8c7, 0x16324f),
        accent: pick(0x5aa9ff, 0x1f6fd6),
        cursor: pick(0xffc857, 0xe07800),
        ghost: pick(0xff8fb8, 0xd6336c),
        overlap: pick(0xff3b30, 0xffb400),
        panel: pick(0x181d26, 0xf5f6f9),
        widget: pick(0x262e3b, 0xe3e7ee),
        text: pick(0xd3dae6, 0x1c2430),
    }
}

/// Whether the theme is dark, and the user's own colours of dead and of live cells.
pub(super) type Choice = (bool, Option<[[u8; 3]; 2]>);

/// The theme's own colours, which suit its panels whatever the user has chosen for the board.
pub(super) fn of_panels(ui: &egui::Ui) -> Colors {
    colors(ui.visuals().dark_mode)
}

/// The colours that were last applied.
pub(super) fn of(ui: &egui::Ui) -> Colors {
    ui.data(|data| data.get_temp(Id::unique("colors"))).unwrap_or(of_panels(ui))
}

impl Colors {
    /// These colours for cells, wherever a rule has none of its own.
    pub(super) fn render_options(self) -> RenderOptions {
        let mut options = RenderOptions::default();
        [options.alive, options.dead] = [self.alive, self.board].map(|color| Color([color.r(), color.g(), color.b()]));
        options
    }

    /// The colour of each state of a rule.
    pub(super) fn of_states(self, rule: &Rule) -> Vec<Color32> {
        let colors = self.render_options().colors(rule).into_iter();
        colors.map(|Color([red, green, blue])| Color32::from_rgb(red, green, blue)).collect()
    }

    /// The colours of an outcome's picture: nothing, a lane, the envelope, and what is left.
    pub(super) fn of_outcome(self) -> [Color32; 4] {
        let faint = |color, share| self.board.lerp_to_gamma(color, share);
        [self.board, faint(self.accent, 0.24), faint(self.ghost, 0.2), faint(self.cursor, 0.6)]
    }

    /// The colours of the picture of traces: trails fade, and cells go from young to old.
    pub(super) fn of_traces(self, coloring: Coloring) -> Vec<Color32> {
        let level = |index: usize| {
            let share = index as f32 / (Traces::LEVELS - 1) as f32;
            match coloring {
                Coloring::Ages if share < 0.5 => self.cursor.lerp_to_gamma(self.ghost, 2.0 * share),
                Coloring::Ages => self.ghost.lerp_to_gamma(self.accent, 2.0 * share - 1.0),
                _ => self.board.lerp_to_gamma(self.accent, 0.65 - 0.47 * share),
            }
        };
        [self.board].into_iter().chain((0..Traces::LEVELS).map(level)).collect()
    }

    /// A rule's own colours were chosen for its own background. So that becomes the board, with lines and marks to suit.
    pub(super) fn for_rule(self, rule: &Rule) -> Self {
        rule.state_color(0).map_or(self, |board| self.on(board))
    }

    fn on(self, [red, green, blue]: [u8; 3]) -> Self {
        let board = Color32::from_rgb(red, green, blue);
        let suited = colors(board.intensity() < 0.5);
        let [grid, bold_grid] = [0.06, 0.14].map(|share| board.lerp_to_gamma(suited.text, share));
        Self { void: self.void, board, grid, bold_grid, ..suited }
    }
}

pub(super) fn apply(ctx: &egui::Context, (dark, own): Choice) {
    let (colors, theme) = (colors(dark), if dark { Theme::Dark } else { Theme::Light });
    let of_board = |[dead, [red, green, blue]]: [[u8; 3]; 2]| Colors {
        alive: Color32::from_rgb(red, green, blue),
        ..colors.on(dead)
    };
    ctx.data_mut(|data| data.insert_temp(Id::unique("colors"), own.map_or(colors, of_board)));
    let mut visuals = if dark { Visuals::dark() } else { Visuals::light() };
    visuals.panel_fill = colors.panel;
    visuals.window_fill = colors.panel;
    visuals.extreme_bg_color = colors.board;
    visuals.selection.bg_fill = colors.panel.lerp_to_gamma(colors.accent, 0.3);
    visuals.selection.stroke = Stroke::new(1.0, colors.text);
    visuals.window_stroke = Stroke::new(1.0, colors.bold_grid);
    visuals.weak_text_color = Some(colors.panel.lerp_to_gamma(colors.text, 0.66));
    visuals.warn_fg_color = if dark { colors.cursor } else { rgb(0xa85400) };
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, colors.bold_grid);
    for (lift, widget) in [
        (0.0, &mut widgets.inactive),
        (0.1, &mut widgets.hovered),
        (0.2, &mut widgets.active),
        (0.1, &mut widgets.open),
    ] {
        widget.bg_fill = colors.widget.lerp_to_gamma(colors.text, lift);
        widget.weak_bg_fill = widget.bg_fill;
        widget.corner_radius = CornerRadius::same(4);
        widget.expansion = 0.0;
    }
    widgets.noninteractive.fg_stroke.color = colors.text;
    widgets.inactive.fg_stroke.color = colors.text;
    ctx.set_theme(theme);
    ctx.style_mut_of(theme, |style| {
        style.visuals = visuals;
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.interaction.selectable_labels = false;
    });
}
