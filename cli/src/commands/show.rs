//! `life show`.

use anyhow::Result;
use clap::Args;
use lifeboard_engine::model::Viewport;
use ratatui::crossterm::style::{Color, Stylize};

use crate::Console;
use crate::half_blocks::{Colors, Mark, scale_to_fit};
use crate::options::{Input, View, board_help, short_help};

const USUAL_COLUMNS: u16 = 80;
/// A taller pattern is reduced too.
const MAX_ROWS: u32 = 2048;

/// Print a pattern in half blocks, two rows to a line, reduced if it is wider than the terminal
#[derive(Args)]
#[command(after_help = "Examples:
  life show pulsar
  life run acorn -g 500 | life show")]
#[command(mut_args = board_help(
    "Centre the pattern on a board of this size",
    "Show N dead cells on each side of a pattern of the plane",
))]
#[command(mut_args = short_help("--columns --view"))]
pub(crate) struct Show {
    /// The most characters in a line [default: the terminal's width, or 80]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    columns: Option<u16>,
    #[command(flatten)]
    view: View,
    #[command(flatten)]
    input: Input,
}

fn styled(mark: Mark) -> String {
    match mark.colors.map(|colors| colors.map(Color::AnsiValue)) {
        Some([front, back]) => mark.symbol.with(front).on(back).to_string(),
        None => mark.symbol.into(),
    }
}

impl Show {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let world = self.input.load_world(console)?;
        let Some(rect) = self.view.window.or(world.extent()) else {
            console.remark("life: the pattern is empty");
            return Ok(());
        };
        let columns = self.columns.or(console.columns).filter(|&columns| columns > 0).unwrap_or(USUAL_COLUMNS);
        let scale = scale_to_fit(&rect.width, columns.into()).max(scale_to_fit(&rect.height, MAX_ROWS));
        let [width, height] = [&rect.width, &rect.height].map(|length| {
            let last = length.checked_sub(&1u8.into()).unwrap_or_default() >> scale;
            u32::try_from(&last).expect("it was reduced to fit") + 1
        });
        let colors = if console.columns.is_some() { Colors::for_terminal(world.rule()) } else { Colors::plain() };
        let cells = world.pattern().crop(&rect);
        let pixels = colors.draw(&cells, &Viewport::new(rect.corner, width, height.next_multiple_of(2), scale));
        for (upper, lower) in pixels.chunks(2 * width as usize).map(|rows| rows.split_at(width as usize)) {
            let line: String =
                upper.iter().zip(lower).map(|(&upper, &lower)| styled(colors.mark(upper, lower))).collect();
            writeln!(console.stdout, "{}", line.trim_end())?;
        }
        if scale > 0 {
            let side = if scale < u32::BITS { (1u32 << scale).to_string() } else { format!("2^{scale}") };
            console.remark(format_args!("life: each half block stands for {side}x{side} cells"));
        }
        Ok(())
    }
}
