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

mod codec;
mod color;
mod container;
pub mod dialogue;
mod document;
mod error;
mod files;
mod format;
mod limits;
pub mod render;
pub mod report;
mod rules;
pub mod solving;
mod text;

pub use codec::{Boards, ReadOptions, write, write_array};
pub use document::{Document, Loaded};
pub use error::{Error, ErrorKind, Remedy, Warning, WarningKind};
pub use files::output::{Output, WriteOptions};
pub use files::read::{load, read};
pub use files::save::save;
pub use files::{save, sequence, store};
pub use format::Format;
pub use limits::MAX_OUTPUT_BYTES;
pub use rules::golly_folders::golly_folders;
pub use rules::spec::RuleSpec;
pub use text::quoting;
