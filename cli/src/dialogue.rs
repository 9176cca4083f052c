//! `life` with no arguments: asks for a grid, prints its generations and offers to save the last.

use std::fmt::Display;
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use lifeboard_engine::{Count, Point, Size, Universe, World};
use lifeboard_formats::{Document, ErrorKind, Format};

use crate::Console;
use crate::console::{printable, shell_word};

/// No path or number that anyone means is longer.
const MAX_ANSWER_LENGTH: u64 = 1 << 16;

fn say(console: &mut Console, line: impl Display) -> Result<()> {
    Ok(writeln!(console.stdout, "{}", printable(&line.to_string()))?)
}

fn ask(console: &mut Console, prompt: &str) -> Result<Vec<u8>> {
    write!(console.stdout, "{prompt} ")?;
    console.stdout.flush()?;
    let mut answer = Vec::new();
    match console.stdin.take(MAX_ANSWER_LENGTH).read_until(b'\n', &mut answer)? as u64 {
        0 => bail!("the input ended before the dialogue did; `life --help` lists the commands for scripts"),
        MAX_ANSWER_LENGTH => bail!("the answer is over the limit of 64 KiB"),
        _ => Ok(answer.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&answer).trim_ascii().to_vec()),
    }
}

fn ask_path(console: &mut Console, prompt: &str) -> Result<PathBuf> {
    let answer = ask(console, prompt)?;
    #[cfg(unix)]
    return Ok(<std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(answer).into());
    #[cfg(not(unix))]
    return Ok(String::from_utf8_lossy(&answer).into_owned().into());
}

fn agrees(console: &mut Console, prompt: &str) -> Result<bool> {
    Ok(matches!(&ask(console, prompt)?.to_ascii_lowercase()[..], b"y" | b"yes"))
}

fn ask_board(console: &mut Console) -> Result<(World, Size)> {
    loop {
        let path = ask_path(console, "Enter input file name:")?;
        match lifeboard_formats::load(&path) {
            Err(error) if error.kind() == ErrorKind::Io(io::ErrorKind::NotFound) => {
                say(console, "No such file. Try again.")?
            }
            Err(error) => say(console, error)?,
            Ok(loaded) => {
                loaded.warnings.iter().for_each(|warning| console.warn(warning));
                let world = loaded.document.world;
                let Some(size) = world.topology().size() else {
                    let name = shell_word(&path);
                    // A grid holds no rule, and its states cannot be read without one.
                    let extension = if world.rule().states() > 2 { "rle" } else { "txt" };
                    say(console, "That pattern has no board of its own. This command gives it one:")?;
                    say(console, format_args!("    life convert {name} --margin 10 -o board.{extension}"))?;
                    continue;
                };
                match Format::Grid.check_board(size) {
                    Ok(()) => return Ok((world, size)),
                    Err(_) => say(console, format_args!("A {size} board is too large to print; use `life run`."))?,
                }
            }
        }
    }
}

fn ask_count(console: &mut Console) -> Result<Count> {
    loop {
        let answer = ask(console, "How many new generations would you like to print?")?;
        match String::from_utf8_lossy(&answer).parse() {
            Ok(count) if answer.iter().all(u8::is_ascii_digit) => return Ok(count),
            _ => say(console, "Not a valid number.")?,
        }
    }
}

fn print_generations(universe: &mut Universe, size: Size, count: &Count, out: &mut dyn Write) -> Result<()> {
    let mut out = BufWriter::new(out);
    let (mut generation, mut text) = (Count::default(), Vec::new());
    loop {
        writeln!(out, "\nGeneration:  {generation}")?;
        Format::Grid.view(&universe.world()?).live_cells().for_each_row_of_bits(&Point::default(), size, |words| {
            text.clear();
            text.extend(
                (0..size.width() as usize).flat_map(|x| [b".*"[(words[x / 64] >> (x % 64)) as usize & 1], b' ']),
            );
            text.pop();
            text.push(b'\n');
            anyhow::Ok(out.write_all(&text)?)
        })?;
        if generation == *count {
            return Ok(out.flush()?);
        }
        universe.advance(1u8)?;
        generation += &1u8.into();
    }
}

fn save(document: &Document, console: &mut Console) -> Result<()> {
    loop {
        let path = ask_path(console, "Enter destination file name:")?;
        if path.as_os_str().is_empty() {
            say(console, "A file name is needed.")?;
            continue;
        }
        if path.is_file() && !agrees(console, "Do you want to overwrite that file? ('y' to continue):")? {
            continue;
        }
        match lifeboard_formats::save(&path, document, Format::Grid) {
            Ok(warnings) => {
                warnings.iter().for_each(|warning| console.warn(warning));
                return say(console, format_args!("Saving data to {}", path.display()));
            }
            Err(error) => say(console, format_args!("Cannot save to {error}"))?,
        }
    }
}

pub(crate) fn run(console: &mut Console) -> Result<()> {
    let (world, size) = ask_board(console)?;
    if world.rule().states() > 2 {
        console.warn(format_args!("{} has more than two states, which only `life run` shows and saves", world.rule()));
    }
    let count = ask_count(console)?;
    let mut universe = Universe::new(world)?;
    print_generations(&mut universe, size, &count, console.stdout)?;
    if agrees(console, "\nWould you like to save the latest generation? ('y' to save):")? {
        let last = universe.world()?;
        save(&Document::new(last.clone().with_pattern(last.live_cells())), console)?;
    }
    say(console, "End of program.")
}
