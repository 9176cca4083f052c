//! Cells as the characters of a terminal, each of which has an upper and a lower pixel.

use lifeboard_engine::model::Viewport;
use lifeboard_engine::{Count, Pattern, Rule};
use lifeboard_formats::render::RenderOptions;

/// Red, green, blue and the share of live cells.
pub(crate) type Pixel = [u8; 4];

/// The least power of two by which a length must be reduced to fit so many pixels.
pub(crate) fn scale_to_fit(length: &Count, pixels: u32) -> u32 {
    let last = length.checked_sub(&1u8.into()).unwrap_or_default();
    (last / pixels.max(1).into()).bits() as u32
}

/// The colours of a rule's states. Two states need none, and take those of the terminal.
pub(crate) struct Colors(Vec<[u8; 3]>);

/// One character. Its colours are among the 256 that nearly every terminal has.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub(crate) symbol: char,
    /// The foreground and the background.
    pub(crate) colors: Option<[u8; 2]>,
}

/// The nearest of the cube of 6x6x6 colours, whose levels are 0 and 95 to 255.
fn terminal_color([red, green, blue]: [u8; 3]) -> u8 {
    16 + [red, green, blue]
        .into_iter()
        .fold(0, |index, part| 6 * index + if part < 48 { 0 } else { (part.max(75) - 35) / 40 })
}

impl Colors {
    /// No colours, so that every state but 0 looks alike.
    pub(crate) fn plain() -> Self {
        Self(vec![[0; 3]; 2])
    }

    /// Those of the rule on a dark background, unless the user has asked for none: <https://no-color.org>.
    pub(crate) fn for_terminal(rule: &Rule) -> Self {
        if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
            return Self::plain();
        }
        let mut options = RenderOptions::default();
        std::mem::swap(&mut options.alive, &mut options.dead);
        options.dead.0 = [0; 3];
        Self(options.colors(rule).into_iter().map(|color| color.0).collect())
    }

    pub(crate) fn are_plain(&self) -> bool {
        self.0.len() == 2
    }

    pub(crate) fn draw(&self, cells: &Pattern, viewport: &Viewport) -> Vec<Pixel> {
        cells.draw_in_color(viewport, &self.0)
    }

    pub(crate) fn mark(&self, upper: Pixel, lower: Pixel) -> Mark {
        let [above, below] = [upper, lower].map(|[color @ .., share]| (share > 0).then(|| terminal_color(color)));
        let dead = terminal_color(self.0[0]);
        let (symbol, colors) = match (above, below) {
            (None, None) => (' ', [dead; 2]),
            (Some(above), None) => ('▀', [above, dead]),
            (None, Some(below)) => ('▄', [below, dead]),
            (Some(above), Some(below)) if above == below || self.are_plain() => ('█', [above, dead]),
            (Some(above), Some(below)) => ('▀', [above, below]),
        };
        Mark { symbol, colors: (!self.are_plain()).then_some(colors) }
    }
}
