//! Everything that a widget can ask of the editor.

use std::path::PathBuf;

use lifeboard_engine::{Count, Rule, Topology};
use lifeboard_formats::{Document, Format, ImageFormat, RenderOptions};

use super::command::Command;
use super::key::Key;
use super::tools::Pointer;

/// A command of the table, some input, or a command that needs a value and so has no key.
pub enum Action {
    Command(Command),
    Key(Key),
    Pointer(Pointer),
    /// The canvas has this size in pixels.
    Resize([f32; 2]),
    /// Steps in, or out if they are negative, at the pointer.
    Zoom(i32),
    Pan([f32; 2]),
    /// The text on the clipboard.
    Paste(String),
    NewBoard(Topology),
    Open(PathBuf),
    SaveAs(PathBuf, Format),
    Export(PathBuf, ImageFormat, Box<RenderOptions>),
    WriteSlotsTo(PathBuf),
    RenameSlot(char, String),
    SetRule(Rule),
    /// The state to draw in.
    ChooseState(u8),
    SetTopology(Topology),
    /// The name, author and comments of this document.
    SetNotes(Box<Document>),
    GoTo(Count),
    /// To a point between the start, at 0, and the furthest generation seen, at 1.
    Scrub(f32),
    ToggleCensusRow(usize),
    /// The choice with this index answers the question.
    Answer(usize),
    RestoreUnsavedWork,
    DiscardUnsavedWork,
    /// Cancels the step and the jobs under way.
    StopWork,
    /// The window is gone, with no chance to ask anything.
    ShutDown,
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<Key> for Action {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<Pointer> for Action {
    fn from(event: Pointer) -> Self {
        Self::Pointer(event)
    }
}
