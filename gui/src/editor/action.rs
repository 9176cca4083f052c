//! Everything that a widget can ask of the editor.

use std::path::PathBuf;

use lifeboard_engine::{Count, Rule, Topology};
use lifeboard_formats::render::{ImageFormat, RenderOptions};
use lifeboard_formats::{Document, Format};

use super::command::Command;
use super::key::Key;
use super::library::Item;
use super::presets::Preset;
use super::search::Search;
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
    /// The clipboard's text, to be opened in a tab.
    OpenText(String),
    NewBoard(Topology),
    Open(PathBuf),
    /// Shows the tab of the file with this index.
    ShowTab(usize),
    CloseTab(usize),
    /// Lists a folder in the library, or else the patterns that are built in.
    Browse(Option<PathBuf>),
    AddFolder(PathBuf),
    ForgetFolder(PathBuf),
    /// These files are in sight, and want pictures.
    LookAt(Vec<PathBuf>),
    FloatItem(Item),
    OpenItem(Item),
    /// Ends the drag of a pattern from a list: its ghost stays if that is over the board.
    DropGhost,
    /// Renders some frames as an export with these options would, or else drops them.
    PreviewExport(Option<Box<RenderOptions>>),
    /// Gives a command this key, or else those of the keymap again.
    Bind(Command, Option<Key>),
    SetStep(Count),
    /// Shows the first fit of the outcome with this index.
    ChooseOutcome(usize),
    CloseCard,
    SaveAs(PathBuf, Format),
    Export(PathBuf, ImageFormat, Box<RenderOptions>),
    WriteSlotsTo(PathBuf),
    RenameSlot(char, String),
    SetRule(Rule),
    /// Sets the rule, or opens its example if the tab has nothing of the user's.
    ChoosePreset(Preset),
    OpenExample(Preset),
    /// Takes the selection so many generations back.
    RewindSelection(Count),
    Solve(Search),
    /// Fills at random with so many live cells in a hundred, now and from now on.
    FillAtDensity(u8),
    /// Those of dead and of live cells, or else the theme's.
    SetColors(Option<[[u8; 3]; 2]>),
    KeepWindowSize([u32; 2]),
    /// The state to draw in.
    ChooseState(u8),
    SetTopology(Topology),
    /// The name, author and comments of this document.
    SetNotes(Box<Document>),
    GoTo(Count),
    /// To a point between the start, at 0, and the furthest generation seen, at 1.
    Scrub(f32),
    ToggleCensusRow(usize),
    /// Goes to the generation in which an object of this row of the census was born: the next one each time.
    GoToBirth(usize),
    /// The choice with this index answers the question.
    Answer(usize),
    RestoreUnsavedWork,
    DiscardUnsavedWork,
    /// Something has failed in the window.
    Warn(String),
    /// Cancels the step and the jobs under way.
    StopWork,
    /// The window is gone, with no chance to ask anything.
    ShutDown,
}

impl Action {
    /// Whether a selection that has been lifted can stay afloat. Commands, keys and the pointer decide that for themselves.
    pub(super) fn leaves_afloat(&self) -> bool {
        use Action::*;
        matches!(self, Command(_) | Key(_) | Pointer(_) | Resize(_) | Zoom(_) | Pan(_) | Browse(_) | LookAt(_))
            || matches!(self, ChooseOutcome(_) | PreviewExport(_) | SetColors(_) | Bind(..) | Warn(_) | StopWork)
    }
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
