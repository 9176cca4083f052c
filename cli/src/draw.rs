//! `life_board_draw WIDTH HEIGHT ITERATIONS`: pen commands in, a board out.
//!
//! It does without clap, because it has no options at all: `--help` and `--` are errors too.

use std::ffi::OsString;
use std::hint::select_unpredictable;
use std::io::{self, BufRead};

use anyhow::{Context, Result, anyhow, bail};
use lifeboard_engine::model::PatternBuilder;
use lifeboard_engine::{Count, Pattern, Size, Topology, Universe, World};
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
    let (width, cells) = (size.width(), size.width() * size.height());
    let effects: [_; 256] = std::array::from_fn(|byte| match byte as u8 {
        b'l' => (-1, 0, 0),
        b'r' => (1, 0, 0),
        b'u' => (0, -(width as i64), 0),
        b'd' => (0, width as i64, 0),
        byte => (0, 0, u64::from(byte == b'p')),
    });
    // `row` is the number of cells above the cursor's row.
    let (mut x, mut row, mut down) = (0u64, 0u64, 0);
    // One bit for each cell, in reading order. Pages that the pen never comes to cost nothing.
    let mut visited = bytemuck::allocation::try_zeroed_vec::<u64>(cells.div_ceil(64) as usize)
        .map_err(|()| anyhow!("a {size} board needs more memory than can be had"))?;
    loop {
        let chunk = match commands.fill_buf() {
            Ok([]) => break,
            Ok(chunk) => chunk,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(error).context("cannot read the commands"),
        };
        // There is no branch on the command, which the processor could not predict.
        for &command in chunk {
            let (across, along, toggle) = effects[usize::from(command)];
            let (next_x, next_row) = (x.wrapping_add_signed(across), row.wrapping_add_signed(along));
            (x, row, down) = (
                select_unpredictable(next_x < width, next_x, x),
                select_unpredictable(next_row < cells, next_row, row),
                down ^ toggle,
            );
            visited[((row + x) / 64) as usize] |= down << ((row + x) % 64);
        }
        let length = chunk.len();
        commands.consume(length);
    }
    let mut builder = PatternBuilder::default();
    for (first, mut word) in (0..).step_by(64).zip(visited) {
        let mut cell = first;
        while word != 0 {
            let length = (width - cell % width).min(64);
            builder.add_row((cell % width) as i64, (cell / width) as i64, &[word & (u64::MAX >> (64 - length))], 1)?;
            cell += length;
            word = word.unbounded_shr(length as u32);
        }
    }
    Ok(builder.build())
}

pub(crate) fn run(args: &[OsString], console: &mut Console) -> Result<()> {
    let (size, iterations) = arguments(args).map_err(|reason| anyhow!("{reason:#}\n{USAGE}"))?;
    let drawing = follow_pen(size, console.stdin)?;
    let mut universe = Universe::new(World::new(drawing).with_topology(Topology::Bounded(size)))?;
    universe.advance(iterations)?;
    lifeboard_formats::write(&Document::new(universe.world()?), Format::Board, &mut console.stdout)?;
    Ok(())
}
