//! `life_board_draw WIDTH HEIGHT ITERATIONS`: pen commands in, a board out.
//!
//! It does without clap, because it has no options at all: `--help` and `--` are errors too.

use std::ffi::OsString;
use std::io::{self, BufRead};

use anyhow::{Context, Result, anyhow, bail};
use lifeboard_engine::{Count, Pattern, PatternBuilder, Size, Topology, Universe, World};
use lifeboard_formats::{Document, Format};

use crate::Console;

const USAGE: &str = "usage: life_board_draw WIDTH HEIGHT ITERATIONS < commands";

fn number(name: &str, argument: &OsString) -> Result<Count> {
    match argument.to_str().filter(|text| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())) {
        Some(digits) => digits.parse().context(name.to_owned()),
        None => bail!("{name} must be written in digits alone, not as {argument:?}"),
    }
}

fn arguments(args: &[OsString]) -> Result<(Size, Count)> {
    let [width, height, iterations] = args else { bail!("expected 3 arguments, not {}", args.len()) };
    let length = |name, argument| number(name, argument).map(|length| u64::try_from(&length).unwrap_or(u64::MAX));
    let size = Size::new(length("WIDTH", width)?, length("HEIGHT", height)?)?;
    Format::Board
        .check_board(size)
        .map_err(|_| anyhow!("a {size} board is past the limit of 8 GiB of output, or of 256 MiB a row"))?;
    Ok((size, number("ITERATIONS", iterations)?))
}

/// The cells that the pen visits while it is down.
fn follow_pen(size: Size, commands: &mut dyn BufRead) -> Result<Pattern> {
    let (right, bottom) = (size.width() as i64 - 1, size.height() as i64 - 1);
    let (mut x, mut y, mut down) = (0, 0, false);
    let mut builder = PatternBuilder::new();
    // Visits are collected without a branch, which the processor could not predict, and added afterwards.
    let mut visited = [(0, 0); 1024];
    loop {
        let chunk = match commands.fill_buf() {
            Ok([]) => return Ok(builder.build()),
            Ok(chunk) => &chunk[..chunk.len().min(visited.len())],
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(error).context("cannot read the commands"),
        };
        let mut count = 0;
        for &command in chunk {
            down ^= command == b'p';
            x = (x + i64::from(command == b'r') - i64::from(command == b'l')).max(0).min(right);
            y = (y + i64::from(command == b'd') - i64::from(command == b'u')).max(0).min(bottom);
            visited[count] = (x, y);
            count += usize::from(down);
        }
        visited[..count].iter().try_for_each(|&(x, y)| builder.add_cell(x, y))?;
        let length = chunk.len();
        commands.consume(length);
    }
}

pub(crate) fn run(args: &[OsString], console: &mut Console) -> Result<()> {
    let (size, iterations) = arguments(args).map_err(|reason| anyhow!("{reason:#}\n{USAGE}"))?;
    let drawing = follow_pen(size, console.stdin)?;
    let mut universe = Universe::new(World::new(drawing).with_topology(Topology::Bounded(size)))?;
    universe.advance(iterations)?;
    lifeboard_formats::write(&Document::new(universe.world()?), Format::Board, &mut console.stdout)?;
    Ok(())
}
