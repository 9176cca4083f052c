//! What the editor has to tell the window: messages, questions and effects.

use std::path::PathBuf;
use std::sync::Weak;

use lifeboard_engine::{Rule, Topology, World};
use lifeboard_formats::{Document, Format};

use super::command::Command;
use super::search::Search;
use super::tab::Snapshot;

/// Something that only the window can do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    Show(Dialog),
    WriteClipboard(String),
    /// Answered by the action `Paste`.
    ReadClipboard,
    /// Answered by the action `OpenText`.
    OpenClipboard,
    /// Shows a page of the side panel.
    ShowPage(Page),
    Redraw,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Dialog {
    NewBoard,
    Open,
    SaveAs,
    Export,
    SaveWorkspace,
    AddFolder,
    GoTo,
    StepSize,
    Rewind,
    /// It asks for the numbers of a search, and these are offered.
    Solve(Search),
    Density,
    Colors,
    Palette,
    Help,
    Keys,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Page {
    Library,
    Slots,
    Pattern,
    Census,
}

/// A line in the status bar.
pub(crate) struct Message {
    pub(crate) text: String,
    pub(crate) is_warning: bool,
}

/// Something that would lose unsaved work, and so may need to be confirmed.
#[derive(Clone, Copy)]
pub(crate) enum Intent {
    /// Closes the tab of this file.
    CloseTab(usize),
    CloseWindow,
    /// Closes the window, and saves each pattern without asking whether to.
    SaveAllAndClose,
}

/// What a save is of, and what follows it.
#[derive(Clone, Copy, Default)]
pub(crate) struct SavePlan {
    /// Whether the file gets the start, and not the generation shown.
    pub(super) of_start: bool,
    /// What to do once it has succeeded.
    pub(super) then: Option<Intent>,
}

/// A save that has been asked for, with the pattern as it was then.
#[derive(Clone)]
pub(crate) struct SaveRequest {
    pub(super) path: PathBuf,
    pub(super) format: Format,
    pub(super) document: Document,
    /// Which of the files that have been open it is of, and at which revision.
    pub(super) file: usize,
    pub(super) revision: u64,
    /// The start, if that is what it holds.
    pub(super) start: Option<Weak<Snapshot>>,
    /// Whether every edit is then in a file, which those of later generations may not be.
    pub(super) complete: bool,
    /// Whether the user has agreed to replace whatever is there.
    pub(super) replace: bool,
    pub(super) plan: SavePlan,
}

#[derive(Clone)]
pub(crate) enum Answer {
    Nothing,
    SaveFirst(Intent),
    Discard(Intent),
    /// Saves, though something will be lost.
    SaveAnyway(Box<SaveRequest>),
    /// Saves to the pattern's own file if that is safe, and else asks for a name.
    Save(SavePlan),
    ChooseFile(SavePlan),
    ChooseWorkspace,
    SetTopology(Topology),
    /// Floats a pattern, once the board runs this rule.
    Float(Box<World>, Rule),
    /// Opens this pattern of a zip.
    OpenEntry(PathBuf, String),
    /// Puts the samples back in these slots.
    RestoreSamples(Vec<char>),
    /// Reads a file again, into its tab.
    Reload(PathBuf),
    /// Removes the unsaved work that is on offer.
    DeclineOffer,
    /// Stops the exports, and goes on with this way of leaving.
    StopExports(Command),
    /// These close the window, with all its unsaved patterns.
    SaveAll,
    KeepAll,
    DiscardAll,
    Quit,
    /// Leaves, though the unsaved work could not be kept.
    QuitAnyway,
}

/// It must be answered before anything else is done.
pub(crate) struct Question {
    pub(crate) title: &'static str,
    pub(crate) text: String,
    /// The first is the default, and the last changes nothing.
    pub(crate) choices: Vec<(String, Answer)>,
}

#[derive(Default)]
pub(crate) struct Feedback {
    message: Option<Message>,
    question: Option<Question>,
    effects: Vec<Effect>,
}

impl Feedback {
    pub(crate) fn message(&self) -> Option<&Message> {
        self.message.as_ref()
    }

    pub(crate) fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    /// Whether the keys that follow are for a question, or for a dialog that is about to open.
    pub(crate) fn takes_keys(&self) -> bool {
        let opens_field = |effect: &Effect| match effect {
            Effect::Show(dialog) => *dialog != Dialog::Help,
            effect => *effect == Effect::ShowPage(Page::Library),
        };
        self.question.is_some() || self.effects.iter().any(opens_field)
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_warning: false });
    }

    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_warning: true });
    }

    pub(super) fn clear_message(&mut self) {
        self.message = None;
    }

    pub(super) fn ask(
        &mut self,
        title: &'static str,
        text: String,
        choices: impl IntoIterator<Item = (impl Into<String>, Answer)>,
    ) {
        let choices = choices.into_iter().map(|(label, answer)| (label.into(), answer)).collect();
        self.question = Some(Question { title, text, choices });
    }

    pub(super) fn show_error(&mut self, title: &'static str, error: impl ToString) {
        self.ask(title, error.to_string(), [("OK", Answer::Nothing)]);
    }

    pub(super) fn take_question(&mut self) -> Option<Question> {
        self.question.take()
    }

    pub(super) fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}
