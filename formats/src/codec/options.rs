//! The options for reading.

use std::path::PathBuf;

use lifeboard_engine::Rule;

use crate::color::Color;
use crate::format::Format;

/// Ways to overrule what a file says.
///
/// ```
/// use lifeboard_formats::{Format, ReadOptions};
///
/// let options = ReadOptions { format: Some(Format::Life106), ..ReadOptions::default() };
/// let loaded = options.read(&b"1 0\n1 1\n"[..])?;
/// assert_eq!(loaded.document.world.pattern().population(), 2u8.into());
/// # Ok::<(), lifeboard_formats::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Reads this format, in place of the one that the content suggests.
    pub format: Option<Format>,
    /// Replaces the file's rule, which then need not be one that we can run.
    pub rule: Option<Rule>,
    /// Reads this slot of a [`Workspace`](crate::store::Workspace). An empty slot is an empty pattern.
    pub slot: Option<char>,
    /// Replaces the file's rule by the one of this name or notation, which is looked for as the file's own would be.
    pub rule_name: Option<String>,
    /// Where to look for a rule file that is neither in the pattern's own file or zip, nor beside it.
    ///
    /// After these come the folders in `LIFEBOARD_RULES`, `Rules` in the user's data folder, the names that are built
    /// in, and the `Rules` of an installed Golly.
    pub rule_folders: Vec<PathBuf>,
    /// The character of each state from 0, for a picture or a table whose marks we do not know. With a space for state
    /// 0 it lies on the plane.
    pub marks: Option<String>,
    /// The colour of the dead cells in a PNG, GIF, BMP or Netpbm picture. All others are alive.
    pub background: Option<Color>,
    /// Reads the entry of a zip that has this path, or this file name.
    pub entry: Option<String>,
}
