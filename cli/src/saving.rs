//! Writes results to files and to stdout, and names those files.

use std::io::Write;
use std::path::{Path, PathBuf};

use lifeboard_engine::Count;
use lifeboard_formats::save::Destination;
use lifeboard_formats::{Document, Error, Output, Warning};
use same_file::Handle;

use crate::Console;
use crate::console::named_file;
use crate::interrupt::Abandonable;

/// Saves what `write` writes. A signal in the middle leaves the old file, and nothing beside it.
pub(crate) fn save<T>(
    destination: &Destination,
    write: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<T, Error> {
    if destination.is_stream() {
        return destination.save(write);
    }
    let mut deferral = None;
    destination.save(|out| write(&mut Abandonable { out, deferral: &mut deferral }))
}

/// Saves what `write` writes, or with no destination prints it.
pub(crate) fn save_or_print<T>(
    destination: Option<&Destination>,
    console: &mut Console,
    write: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<T, Error> {
    match destination {
        Some(destination) => save(destination, write),
        None => write(console.stdout),
    }
}

/// Writes a pattern to its destination, or else to stdout. A frame of a run goes under its generation.
pub(crate) fn write_pattern(
    destination: Option<&Destination>,
    document: &Document,
    output: Output,
    is_frame: bool,
    console: &mut Console,
) -> Result<Vec<Warning>, Error> {
    save_or_print(destination, console, |out| output.write(document, is_frame, out))
}

/// Whether writing `file` would replace the `input`, which is stdin if it is missing or `-`.
pub(crate) fn is_input(file: &Path, input: Option<&Path>) -> bool {
    // To open a pipe would be to wait for its other end.
    let regular = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = named_file(input).map_or_else(|| Handle::stdin().ok(), regular);
    input.is_some() && input == regular(file)
}

/// Whether the name holds `{gen}`, and so stands for a file for each frame.
pub(crate) fn is_numbered(file: &Path) -> bool {
    file.to_str().is_some_and(|name| name.contains("{gen}"))
}

/// The name with a generation in place of `{gen}`.
pub(crate) fn frame_file(file: &Path, generation: &Count) -> PathBuf {
    file.to_str().map_or(file.into(), |name| name.replace("{gen}", &generation.to_string()).into())
}

/// The generation whose frame would have the name of `other`, if there is one.
pub(crate) fn generation_in(file: &Path, other: &Path) -> Option<Count> {
    let (before, after) = file.file_name()?.to_str()?.split_once("{gen}")?;
    other.file_name()?.to_str()?.strip_prefix(before)?.strip_suffix(after)?.parse().ok()
}

/// The name of a file without its final `.gz`, if it has one.
pub(crate) fn unpacked_name(file: &Path) -> Option<PathBuf> {
    file.extension()?.eq_ignore_ascii_case("gz").then(|| file.with_extension(""))
}
