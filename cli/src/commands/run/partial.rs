//! The file that keeps an unfinished run: `far.partial.rle` for `far.rle`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use lifeboard_formats::{Document, ErrorKind, Format};

use crate::saving::unpacked_name;

fn name(output: &Path, format: Format) -> PathBuf {
    let unpacked = unpacked_name(output);
    let is_packed = unpacked.is_some();
    let unpacked = unpacked.unwrap_or_else(|| output.into());
    let stem = if Format::from_path(&unpacked).is_some() { unpacked.with_extension("") } else { unpacked };
    let name = stem.with_added_extension("partial").with_added_extension(format.extension());
    if is_packed { name.with_added_extension("gz") } else { name }
}

/// Moves an earlier file out of the way, to the first of `far.partial.rle.1`, `.2` and so on that is free.
fn keep_earlier(file: &Path) -> std::io::Result<()> {
    let mut names = (1u64..).map(|number| file.with_added_extension(number.to_string()));
    names.find(|name| !name.exists()).map_or(Ok(()), |free| std::fs::rename(file, free))
}

/// Saves the document beside `output`, and returns where. Whatever format was `wanted`, it takes one that loses nothing.
/// An earlier file of that name is kept too, unless it is the `input` that this run went on from.
pub(super) fn save(output: &Path, input: Option<&Path>, document: &Document, wanted: Format) -> Result<PathBuf> {
    let save_as = |format| {
        let file = name(output, format);
        if file.exists() && input.and_then(|input| input.canonicalize().ok()) != file.canonicalize().ok() {
            keep_earlier(&file)?;
        }
        lifeboard_formats::save(&file, document, format).map(|_| file)
    };
    if wanted != Format::Macrocell {
        match save_as(Format::Rle) {
            Err(error) if error.kind() == ErrorKind::TooLarge => {}
            saved => return Ok(saved?),
        }
    }
    Ok(save_as(Format::Macrocell)?)
}
