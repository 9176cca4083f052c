//! Draws the cells, a line of status and the help.

use lifeboard_engine::model::Viewport;
use lifeboard_engine::{Count, Error, Pattern};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Modifier, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph};

use super::player::Player;
use crate::half_blocks::{Colors, Pixel};

const HELP: &str = "\
Space      pause, or go on
. or n     step
, or b     step back
r          back to the start
+ and -    faster and slower
arrows     pan; so do h, j, k and l
i and o    zoom in and out
f          fit the pattern
c          follow its centre
q          quit";
const HINT: &str = " ? keys  q quit ";
/// Where cells are reduced, a pixel with fewer than this many 255ths alive is dim.
const SPARSE: u8 = 24;

/// A number that may be too long for the line.
fn short(number: &Count) -> String {
    let digits = number.to_string();
    if digits.len() <= 12 { digits } else { format!("{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1) }
}

fn pixels(player: &mut Player, viewport: &Viewport, colors: &Colors) -> Result<Vec<Pixel>, Error> {
    Ok(if colors.are_plain() {
        player.universe.draw(viewport)?.into_iter().map(|share| [0, 0, 0, share]).collect()
    } else {
        colors.draw(player.universe.world()?.pattern(), viewport)
    })
}

fn draw_cells(frame: &mut Frame, area: Rect, player: &mut Player, colors: &Colors) -> Result<(), Error> {
    let (viewport, width) = player.viewport([area.width.into(), 2 * u32::from(area.height)]);
    let pixels = pixels(player, &viewport, colors)?;
    let board = Pattern::filled(&player.topology.widen(viewport.rect()))
        .draw_in_color(&viewport, &[])
        .into_iter()
        .map(|[.., share]| share)
        .collect::<Vec<_>>();
    let enlargement = player.zoom.min(0).unsigned_abs();
    for position in area.positions() {
        let (x, y) = (u32::from(position.x), 2 * u32::from(position.y));
        let [upper, lower] = [y, y + 1].map(|y| ((y >> enlargement) * width + (x >> enlargement)) as usize);
        let (mark, cell) = (colors.mark(pixels[upper], pixels[lower]), &mut frame.buffer_mut()[position]);
        if mark.symbol == ' ' && board[upper] == 0 && board[lower] == 0 {
            cell.set_char('·').set_style(Modifier::DIM);
            continue;
        }
        cell.set_char(mark.symbol);
        if let Some([front, back]) = mark.colors {
            cell.set_fg(Color::Indexed(front)).set_bg(Color::Indexed(back));
        }
        if (1..SPARSE).contains(&pixels[upper][3].max(pixels[lower][3])) {
            cell.set_style(Modifier::DIM);
        }
    }
    Ok(())
}

fn status(player: &mut Player) -> Result<String, Error> {
    if let Some(error) = &player.failure {
        return Ok(format!(" Stopped: {error}"));
    }
    let pace = match (player.is_paused, player.step()) {
        (true, _) if player.is_busy() => "working".into(),
        (true, step) if step == 1u8.into() => "paused".into(),
        (true, step) => format!("paused, step {}", short(&step)),
        (false, step) => format!("{}/s", short(&(step * player.frames_per_second().into()))),
    };
    let factor = short(&Count::power_of_two(player.zoom.unsigned_abs()));
    let zoom = if player.zoom < 0 { format!("{factor}:1") } else { format!("1:{factor}") };
    let (population, following) =
        (short(&player.universe.population()?), if player.is_following { "  following" } else { "" });
    Ok(format!(" Gen {}  Pop {population}  {pace}  {zoom}{following}", short(player.generation())))
}

pub(super) fn draw(frame: &mut Frame, player: &mut Player, colors: &Colors) {
    let [cells, bar] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
    let drawn = if cells.is_empty() { Ok(()) } else { draw_cells(frame, cells, player, colors) };
    let status = drawn.and_then(|()| status(player)).unwrap_or_else(|error| format!(" {error}"));
    if status.len() + HINT.len() <= bar.width.into() {
        frame.render_widget(Line::from(HINT).right_aligned(), bar);
    }
    frame.render_widget(Line::from(status).reversed(), bar);
    if player.shows_help {
        let width = HELP.lines().map(str::len).max().unwrap_or(0) as u16 + 4;
        let area = cells.centered(Constraint::Length(width), Constraint::Length(HELP.lines().count() as u16 + 2));
        frame.render_widget(Clear, area);
        frame.render_widget(
            Paragraph::new(HELP).block(Block::bordered().title(" Keys ").padding(Padding::horizontal(1))),
            area,
        );
    }
}
