//! The classroom's dialogue: it asks for a grid, prints its generations and offers to save the last.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;

use lifeboard_engine::{Count, Point, Size, Universe, World};

use crate::document::Document;
use crate::error::ErrorKind;
use crate::files::read::load;
use crate::files::save;
use crate::format::Format;
use crate::text::quoting::{printable, shell_word};

/// Generations are printed in pieces of about this size.
const BUFFER_BYTES: usize = 8 << 10;

/// Where the dialogue is held.
pub trait Terminal {
    /// What ends it early.
    type Error: From<lifeboard_engine::Error>;

    /// Shows a prompt, and gives the line that is typed.
    fn read_line(&mut self, prompt: &str) -> Result<Vec<u8>, Self::Error>;

    /// Shows some text, which has its own line ends.
    fn print(&mut self, text: &str) -> Result<(), Self::Error>;

    /// Tells of something that was lost or guessed, apart from the dialogue.
    fn warn(&mut self, message: &str) -> Result<(), Self::Error>;
}

fn say<T: Terminal>(terminal: &mut T, line: impl Display) -> Result<(), T::Error> {
    terminal.print(&(printable(&line.to_string()) + "\n"))
}

fn ask<T: Terminal>(terminal: &mut T, prompt: &str) -> Result<Vec<u8>, T::Error> {
    let answer = terminal.read_line(&format!("{prompt} "))?;
    Ok(answer.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&answer).trim_ascii().to_vec())
}

fn ask_path<T: Terminal>(terminal: &mut T, prompt: &str) -> Result<PathBuf, T::Error> {
    let answer = ask(terminal, prompt)?;
    #[cfg(unix)]
    return Ok(<std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(answer).into());
    #[cfg(not(unix))]
    return Ok(String::from_utf8_lossy(&answer).into_owned().into());
}

fn agrees<T: Terminal>(terminal: &mut T, prompt: &str) -> Result<bool, T::Error> {
    Ok(matches!(&ask(terminal, prompt)?.to_ascii_lowercase()[..], b"y" | b"yes"))
}

fn ask_board<T: Terminal>(terminal: &mut T) -> Result<(World, Size), T::Error> {
    loop {
        let path = ask_path(terminal, "Enter input file name:")?;
        match load(&path) {
            Err(error) if error.kind() == ErrorKind::Io(io::ErrorKind::NotFound) => {
                say(terminal, "No such file. Try again.")?
            }
            Err(error) => say(terminal, error)?,
            Ok(loaded) => {
                loaded.warnings.iter().try_for_each(|warning| terminal.warn(&warning.to_string()))?;
                let world = loaded.document.world;
                let Some(size) = world.topology().size() else {
                    let name = shell_word(&path);
                    // A grid holds no rule, and its states cannot be read without one.
                    let extension = if world.rule().states() > 2 { "rle" } else { "txt" };
                    say(terminal, "That pattern has no board of its own. This command gives it one:")?;
                    say(terminal, format_args!("    life convert {name} --margin 10 -o board.{extension}"))?;
                    continue;
                };
                match Format::Grid.check_board(size) {
                    Ok(()) => return Ok((world, size)),
                    Err(_) => say(terminal, format_args!("A {size} board is too large to print; use `life run`."))?,
                }
            }
        }
    }
}

fn ask_count<T: Terminal>(terminal: &mut T) -> Result<Count, T::Error> {
    loop {
        let answer = ask(terminal, "How many new generations would you like to print?")?;
        match String::from_utf8_lossy(&answer).parse() {
            Ok(count) if answer.iter().all(u8::is_ascii_digit) => return Ok(count),
            _ => say(terminal, "Not a valid number.")?,
        }
    }
}

fn print_generations<T: Terminal>(
    universe: &mut Universe,
    size: Size,
    count: &Count,
    terminal: &mut T,
) -> Result<(), T::Error> {
    let (mut generation, mut text) = (Count::default(), Vec::new());
    let mut print = |text: &mut Vec<u8>| terminal.print(str::from_utf8(&std::mem::take(text)).expect("it is ASCII"));
    loop {
        text.extend(format!("\nGeneration:  {generation}\n").bytes());
        Format::Grid.view(&universe.world()?).live_cells().for_each_row_of_bits(&Point::default(), size, |words| {
            text.extend(
                (0..size.width() as usize).flat_map(|x| [b".*"[(words[x / 64] >> (x % 64)) as usize & 1], b' ']),
            );
            text.pop();
            text.push(b'\n');
            if text.len() < BUFFER_BYTES { Ok(()) } else { print(&mut text) }
        })?;
        if generation == *count {
            return print(&mut text);
        }
        universe.advance(1u8)?;
        generation += &1u8.into();
    }
}

fn ask_to_save<T: Terminal>(document: &Document, terminal: &mut T) -> Result<(), T::Error> {
    loop {
        let path = ask_path(terminal, "Enter destination file name:")?;
        if path.as_os_str().is_empty() {
            say(terminal, "A file name is needed.")?;
            continue;
        }
        if path.is_file() && !agrees(terminal, "Do you want to overwrite that file? ('y' to continue):")? {
            continue;
        }
        match save::save(&path, document, Format::Grid) {
            Ok(warnings) => {
                warnings.iter().try_for_each(|warning| terminal.warn(&warning.to_string()))?;
                return say(terminal, format_args!("Saving data to {}", path.display()));
            }
            Err(error) => say(terminal, format_args!("Cannot save to {error}"))?,
        }
    }
}

/// Holds the dialogue to its end.
pub fn run<T: Terminal>(terminal: &mut T) -> Result<(), T::Error> {
    let (world, size) = ask_board(terminal)?;
    if world.rule().states() > 2 {
        terminal.warn(&format!("{} has more than two states, which only `life run` shows and saves", world.rule()))?;
    }
    let count = ask_count(terminal)?;
    let mut universe = Universe::new(world)?;
    print_generations(&mut universe, size, &count, terminal)?;
    if agrees(terminal, "\nWould you like to save the latest generation? ('y' to save):")? {
        let last = universe.world()?;
        ask_to_save(&Document::new(last.clone().with_pattern(last.live_cells())), terminal)?;
    }
    say(terminal, "End of program.")
}
