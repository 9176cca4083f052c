//! Mirek's Cellebration, as Golly reads it: <https://golly.sourceforge.io/Help/formats.html#mcell>.
//!
//! Every line has a tag. Those of `#L` hold runs as in RLE, and their states above 24 have the prefixes `a` to `j`.

use lifeboard_engine::{Coord, Pattern, Point, Size, Topology};

use super::found::Found;
use super::rle::{Body, Letters};
use crate::document::notes;
use crate::document::notes::split_tag;
use crate::error::{Error, ErrorKind, WarningKind, quoted};
use crate::text::lines::{Lines, is_blank};

/// Those whose rules are written as Golly writes them.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

fn parse_board(text: &str) -> Result<Size, Error> {
    let lengths = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| width.trim().parse().ok().zip(height.trim().parse().ok()));
    let (width, height) =
        lengths.ok_or_else(|| Error::malformed(format!("{} is not a size such as 80x50", quoted(text))))?;
    Ok(Size::new(width, height)?)
}

pub(crate) fn read(lines: &mut Lines, found: &mut Found) -> Result<Pattern, Error> {
    let mut body = Body::new(Letters::PrefixedFrom(b'a'));
    let (mut game, mut has_rule, mut board, mut wraps, mut begun) = (None::<(String, u64)>, false, None, false, false);
    lines.for_each(|line| {
        let Some((tag, value)) = line.text.strip_prefix('#').map(split_tag) else {
            return if line.text.is_empty() { Ok(()) } else { Err(line.unexpected(0, "a tag such as #L")) };
        };
        match (tag, value.trim_start_matches(is_blank)) {
            ("MCell", _) if begun => return Err(notes::several_patterns()),
            ("GAME", name) => game = Some((name.to_owned(), line.number)),
            ("RULE" | "GOLLY", rule) if !has_rule => {
                has_rule = true;
                found.set_rule(rule, line.number).map_err(|error| match &game {
                    Some((game, _)) if tag == "RULE" && !GAMES.iter().any(|known| known.eq_ignore_ascii_case(game)) => {
                        Error::new(ErrorKind::Unsupported, format!("MCell's game {} is not supported", quoted(game)))
                    }
                    _ => error,
                })?;
            }
            ("BOARD", size) => board = Some(parse_board(size)?),
            ("WRAP", flag) => wraps = flag != "0",
            ("D", _) => found.notes.comment(value)?,
            ("L", _) => {
                begun = true;
                body.read(line.after("#L".len()))?;
            }
            ("DIV", _) => found
                .warn(WarningKind::TextSkipped, "MCell's diversities, which change cells during a run, were skipped"),
            // The speed, the colours and the like.
            _ => found.notes.count(value)?,
        }
        Ok(())
    })?;
    if let Some((game, line)) = game.filter(|(game, _)| !has_rule && !game.eq_ignore_ascii_case("Life")) {
        found.set_rule(&game, line).map_err(|error| error.on_line(line))?;
    }
    found.omit("MCell's settings");
    let mut states = body.finish()?;
    // A state that the rule lacks is only the colour of a live cell.
    for state in found.rule()?.states()..=states.highest_state().into() {
        states = &states | states.cells_in(state as u8);
    }
    let Some(size) = board else { return Ok(states) };
    found.set_topology(if wraps { Topology::Torus(size) } else { Topology::Bounded(size) })?;
    let size = found.topology.size().unwrap_or(size);
    let bounds = states.bounds().unwrap_or_default();
    let margin = |board: u64, pattern| (Coord::from(board + 1) - Coord::from(pattern)) >> 1;
    Ok(states.shift(&Point::new(margin(size.width(), bounds.width), margin(size.height(), bounds.height))))
}
