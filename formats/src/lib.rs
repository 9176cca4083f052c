//! Reads and writes Life pattern files.
//!
//! This crate works on readers, writers and paths. It knows nothing of terminals or windows: errors and warnings come
//! back as values.
//!
//! ```
//! use lifeboard_formats::Format;
//!
//! let glider = lifeboard_formats::read(&b"#N Glider\nbo$2bo$3o!"[..])?;
//! assert_eq!(glider.format, Format::Rle);
//!
//! let mut cells = Vec::new();
//! lifeboard_formats::write(&glider.document, Format::Cells, &mut cells)?;
//! assert_eq!(cells, b"!Name: Glider\n.O.\n..O\nOOO\n");
//! # Ok::<(), lifeboard_formats::Error>(())
//! ```

mod container;
mod document;
mod error;
mod format;
mod golly_folders;
mod losses;
mod output;
mod pattern;
mod read;
mod read_options;
pub mod render;
pub mod report;
mod rule_file;
mod rule_spec;
pub mod save;
mod sequence;
pub mod store;
mod text;
mod write;

pub use document::{Document, Loaded};
pub use error::{Error, ErrorKind, Remedy, Warning, WarningKind};
pub use format::Format;
pub use golly_folders::golly_folders;
pub use output::{Output, Wishes};
pub use read::{load, read};
pub use read_options::ReadOptions;
pub use rule_spec::RuleSpec;
pub use save::save;
pub use text::limits::MAX_OUTPUT_BYTES;
pub use write::{write, write_array};
