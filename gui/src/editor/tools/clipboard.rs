//! Cells as the text of the clipboard, and back.

use lifeboard_engine::{Pattern, Point, Rule, World};
use lifeboard_formats::{Document, Error, Format, Loaded, ReadOptions, Remedy};

use crate::editor::rules::read_options;

/// More runs than this go to the clipboard as macrocell, which is far smaller for a regular pattern.
const MAX_RUNS_AS_RLE: u32 = 10_000_000;
/// So does a pattern whose width has this many binary digits, which RLE cannot hold.
const WIDTH_BITS_FOR_MACROCELL: u64 = 63;

/// The cells as RLE or macrocell, at the origin.
pub(super) fn as_text(world: &World, cells: &Pattern) -> Result<String, Error> {
    let bounds = cells.bounds().unwrap_or_default();
    let mut document = Document::new(world.excerpt(cells.moved_to(&Point::default())));
    document.embed_rule_unless_found(None);
    let runs = (cells.min_runs() >> 1).max(bounds.height.min(cells.population()));
    let is_small = runs <= MAX_RUNS_AS_RLE.into() && bounds.width.bits() < WIDTH_BITS_FOR_MACROCELL;
    let mut text = Vec::new();
    lifeboard_formats::write(&document, if is_small { Format::Rle } else { Format::Macrocell }, &mut text)?;
    Ok(String::from_utf8_lossy(&text).into())
}

/// Reads a text of any format. States that come with no rule for them are taken to be those of the board's.
pub(super) fn from_text(text: &str, own: Rule) -> Result<Loaded, Error> {
    read_options(None).read(text.as_bytes()).or_else(|error| match error.remedy() {
        Some(Remedy::ChooseRule) => {
            ReadOptions { rule: Some(own), ..read_options(None) }.read(text.as_bytes()).or(Err(error))
        }
        _ => Err(error),
    })
}
