//! The program `life-gui`.
//!
//! `editor` holds all state and knows nothing of egui: it takes commands, keys and pointer events, and returns effects.
//! `ui` holds the widgets, which read the editor and send it commands. This is a library only for the sake of the
//! benchmarks, and is no interface for other programs.
#![doc(hidden)]
#![allow(missing_docs, reason = "nothing here is a public interface")]

pub mod editor;
mod ui;

pub use ui::{image, run};
