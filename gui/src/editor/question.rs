//! Questions that the user must answer before going on.

use std::path::PathBuf;

use lifeboard_engine::Topology;

use super::files::Save;
use super::{Editor, board};

/// Something that would lose unsaved work, and so waits for the user's word.
#[derive(Clone)]
pub(crate) enum Intent {
    New(Topology),
    Open(PathBuf),
    /// Takes up the work that an earlier editor left behind.
    Restore,
    Close,
}

#[derive(Clone)]
pub(crate) enum Answer {
    Nothing,
    SaveFirst(Intent),
    Discard(Intent),
    /// Saves, though something will be lost.
    SaveAnyway(Box<Save>),
    ChooseFile(Option<Intent>),
    ChooseWorkspace,
    Reshape(Topology),
    Quit,
}

pub(crate) struct Question {
    pub(crate) title: &'static str,
    pub(crate) text: String,
    /// The first is the default, and the last changes nothing.
    pub(crate) choices: Vec<(String, Answer)>,
}

impl Editor {
    pub(super) fn ask(
        &mut self,
        title: &'static str,
        text: String,
        choices: impl IntoIterator<Item = (impl Into<String>, Answer)>,
    ) {
        let choices = choices.into_iter().map(|(label, answer)| (label.into(), answer)).collect();
        self.gesture = None;
        self.question = Some(Question { title, text, choices });
    }

    pub(super) fn complain(&mut self, title: &'static str, text: String) {
        self.ask(title, text, [("OK", Answer::Nothing)]);
    }

    pub(crate) fn answer(&mut self, choice: usize) {
        let Some((_, answer)) = self.question.take().and_then(|question| question.choices.into_iter().nth(choice))
        else {
            return;
        };
        match answer {
            Answer::Nothing => {}
            Answer::SaveFirst(intent) => self.save(Some(intent)),
            Answer::Discard(intent) => self.carry_out(intent),
            Answer::SaveAnyway(save) => self.queue_save(*save),
            Answer::ChooseFile(then) => self.ask_save_path(then),
            Answer::ChooseWorkspace => self.command(super::Command::SaveWorkspaceAs),
            Answer::Reshape(topology) => {
                self.set_topology(topology);
                let centre = board::confine(topology, &self.centre());
                self.ghost.iter_mut().for_each(|ghost| ghost.at = centre.clone());
            }
            Answer::Quit => self.quit(),
        }
    }
}
