//! The ways to leave the editor, and the unsaved work that is kept for the next.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use lifeboard_formats::Error;

use super::Storage;
use super::files::PatternFile;
use super::opening::{PatternRead, read_pattern};
use super::recovery::{Offer, Stamp};
use super::unsaved::{Unsaved, UnsavedTab};
use crate::editor::context::Context;
use crate::editor::feedback::{Answer, Effect, Feedback};
use crate::editor::tab::{Change, Snapshot, Tab};

fn refuse_to_leave(feedback: &mut Feedback, error: &Error) {
    let choices = [
        ("Write them elsewhere…", Answer::ChooseWorkspace),
        ("Quit without writing", Answer::Quit),
        ("Cancel", Answer::Nothing),
    ];
    feedback.ask("The slots were not written", error.to_string(), choices);
}

impl Storage {
    fn finish_saving(&mut self, context: &mut Context) {
        context.stop_work();
        while self.saving.is_running() {
            self.take_saved(context, Duration::MAX);
        }
    }

    /// Writes the changed slots and leaves, once the user has said what to do with the patterns.
    pub(in crate::editor) fn close(&mut self, context: &mut Context) {
        if let Err(error) = self.workspace.write_if_changed(&mut context.tab, &mut context.feedback) {
            return refuse_to_leave(&mut context.feedback, &error);
        }
        self.finish_saving(context);
        let has_save_failed = context.feedback.question().is_some() && self.is_modified(&context.tab);
        if !has_save_failed {
            self.recovery.discard();
            context.feedback.push(Effect::Quit);
        }
    }

    /// Writes the changed slots and leaves, once the unsaved patterns are safely kept for the next start.
    pub(in crate::editor) fn keep_all_and_close(&mut self, context: &mut Context) {
        if let Err(error) = self.workspace.write_if_changed(&mut context.tab, &mut context.feedback) {
            return refuse_to_leave(&mut context.feedback, &error);
        }
        self.quit(context);
    }

    /// Writes the slots and leaves, without a question unless that fails.
    pub(in crate::editor) fn exit(&mut self, context: &mut Context) {
        match self.workspace.write(&mut context.tab, &mut context.feedback) {
            Ok(()) => self.quit(context),
            Err(error) => refuse_to_leave(&mut context.feedback, &error),
        }
    }

    /// Leaves, once what is unsaved is kept to be offered at the next start.
    pub(in crate::editor) fn quit(&mut self, context: &mut Context) {
        self.finish_saving(context);
        let Err(error) = self.keep_unsaved_work_now(context) else { return context.feedback.push(Effect::Quit) };
        let choices =
            [("Save all", Answer::SaveAll), ("Quit and lose it", Answer::QuitAnyway), ("Cancel", Answer::Nothing)];
        context.feedback.ask("The work cannot be kept for next time", error.to_string(), choices);
    }

    /// For a window that is closed with no chance to ask.
    pub(in crate::editor) fn shut_down(&mut self, context: &mut Context) {
        if let Some(files) = self.exports_under_way() {
            eprintln!("life-gui: the export of {files} was stopped");
        }
        // Slots that cannot be written are kept with the rest.
        let _ = self.workspace.write_if_changed(&mut context.tab, &mut context.feedback);
        self.finish_saving(context);
        if let Err(error) = self.keep_unsaved_work_now(context) {
            eprintln!("life-gui: the unsaved work could not be kept: {error}");
        }
        context.feedback.push(Effect::Quit);
    }

    pub(in crate::editor) fn changed_slots(&self, tab: &Tab) -> Vec<char> {
        self.workspace.changed_slots(tab)
    }

    fn stamp(&self, context: &Context) -> Stamp {
        let (tabs, letters) = (context.tabs(), self.changed_slots(&context.tab));
        let is_worth_keeping = tabs.len() > 1 || self.is_modified(&context.tab);
        let of_tab = |tab: &Tab| {
            // A run would rewrite the file all the time, for the sake of one number.
            let runs = tab.file() == context.tab.file() && context.playback.mode().is_some();
            (tab.revision(), self.is_modified(tab), (!runs).then(|| context.target_generation(tab).clone()))
        };
        Stamp {
            tabs: tabs.into_iter().filter(|_| is_worth_keeping).map(of_tab).collect(),
            slots: (!letters.is_empty()).then(|| context.tab.slots().clone()),
            letters,
        }
    }

    fn unsaved_tab(&self, context: &Context, tab: &Tab) -> UnsavedTab {
        let (edit, path) = (tab.timeline().latest_edit(), self.path(tab).map(PathBuf::from));
        let is_on_disk = !self.is_modified(tab) && self.files[tab.file()].on_disk.is_some();
        let start = Some(tab.timeline().first_drawing()).filter(|start| start.generation() < edit.generation());
        UnsavedTab {
            start: start.filter(|_| !is_on_disk).map(|start| start.world.clone()),
            has_gap: tab.timeline().has_edits_between(),
            name: self.name(tab),
            pattern: (!is_on_disk).then(|| tab.notes().with_world(edit.world.clone())),
            path,
            generation: context.target_generation(tab).max(edit.generation()).clone(),
        }
    }

    fn keep_unsaved_work(&mut self, context: &Context) -> anyhow::Result<()> {
        let tabs = context.tabs().into_iter().filter(|tab| !context.hidden.is_empty() || self.is_modified(tab));
        let unsaved = Unsaved {
            tabs: tabs.map(|tab| self.unsaved_tab(context, tab)).collect(),
            letters: self.changed_slots(&context.tab),
            slots: context.tab.slots().clone(),
        };
        self.recovery.keep(self.stamp(context), unsaved)
    }

    /// Returns only when the file is on the disk.
    pub(in crate::editor) fn keep_unsaved_work_now(&mut self, context: &Context) -> anyhow::Result<()> {
        // Only this write counts, whatever became of the last.
        let _ = self.recovery.finish();
        self.keep_unsaved_work(context)?;
        self.recovery.finish()
    }

    /// Returns when to come again.
    pub(super) fn keep_unsaved_work_when_due(&mut self, context: &mut Context, now: Instant) -> Option<Instant> {
        let due = self.recovery.due(&self.stamp(context), now)?;
        if now < due {
            return Some(due);
        }
        if let Err(error) = self.keep_unsaved_work(context) {
            context.feedback.warn(format!("Unsaved work cannot be kept against a crash: {error}"));
        }
        None
    }

    fn restore_tab(&mut self, context: &mut Context, tab: UnsavedTab) -> Result<(), Error> {
        match (tab.pattern, tab.path) {
            (Some(mut document), path) => {
                let mut file = PatternFile { needs_save_as: true, ..PatternFile::named(path) };
                // The form of a table is in its file alone.
                if let Some(Ok(PatternRead { loaded, .. })) = file.path.as_deref().map(|path| read_pattern(path, None))
                {
                    document = document.with_form_of(&loaded.document);
                    file.format = Some(loaded.format);
                }
                let has_start = tab.start.is_some();
                self.begin(context, file, &document, Snapshot::new(tab.start.unwrap_or(document.world.clone())));
                if has_start {
                    context.tab.resume(Snapshot::new(document.world), tab.has_gap);
                }
                let file = &mut self.files[context.tab.file()];
                (file.revision, file.kept_start) = (None, None);
            }
            (None, Some(path)) => {
                // It had no changes, so a tab that is open for it already stays as it is.
                if self.show_tab_of(context, &path) {
                    return Ok(());
                }
                let pattern = read_pattern(&path, None)?;
                self.begin_loaded(context, path, pattern);
            }
            (None, None) => return Ok(()),
        }
        context.go_to("go to the generation", tab.generation);
        Ok(())
    }

    /// Takes up the latest work that was left behind, in tabs of its own.
    pub(in crate::editor) fn restore(&mut self, context: &mut Context) {
        let Some(Offer { file, .. }) = self.recovery.take_offer() else { return };
        let Unsaved { tabs, letters, slots } = match Unsaved::read(&file.path) {
            Ok(unsaved) => unsaved,
            Err(error) => {
                return context.feedback.show_error("The work cannot be restored", error);
            }
        };
        let failures = tabs.into_iter().filter_map(|tab| self.restore_tab(context, tab).err());
        let failures: Vec<_> = failures.map(|error| error.to_string()).collect();
        if !failures.is_empty() {
            context.feedback.show_error("A file cannot be opened again", failures.join("\n"));
        }
        if !letters.is_empty() {
            context.tab.transact(Change::Edit("restore the slots"), |edit| {
                letters.iter().for_each(|&letter| edit.set_slot(letter, slots.slot(letter).cloned()));
            });
        }
        // The old file goes only once this editor's own holds the work.
        if self.keep_unsaved_work_now(context).is_ok() {
            file.remove();
        }
    }

    pub(in crate::editor) fn ask_to_decline_offer(&self, feedback: &mut Feedback) {
        if let Some((offer, _)) = self.offer() {
            let text = format!("This cannot be undone, and loses: {}.", offer.names.join(", "));
            feedback.ask(
                "Discard the unsaved work?",
                text,
                [("Discard it", Answer::DeclineOffer), ("Cancel", Answer::Nothing)],
            );
        }
    }

    /// Turns down the latest work that was left behind.
    pub(in crate::editor) fn decline_offer(&mut self) {
        if let Some(offer) = self.recovery.take_offer() {
            offer.file.remove();
        }
    }
}
