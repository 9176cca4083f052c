//! The ways to leave the editor, and the unsaved work that is kept for the next.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use lifeboard_engine::States;
use lifeboard_formats::Error;

use super::Storage;
use super::files::PatternFile;
use super::opening::start_document;
use super::recovery::Stamp;
use super::unsaved::Unsaved;
use crate::editor::context::Context;
use crate::editor::feedback::{Answer, Effect};
use crate::editor::jobs::Wait;
use crate::editor::tab::{Change, Snapshot, Tab, Transaction};

fn refuse_to_leave(context: &mut Context, error: &Error) {
    let choices = [
        ("Write them elsewhere…", Answer::ChooseWorkspace),
        ("Quit without writing", Answer::Quit),
        ("Cancel", Answer::Nothing),
    ];
    context.feedback.ask("The slots were not written", error.to_string(), choices);
}

impl Storage {
    fn finish_saving(&mut self, context: &mut Context) {
        context.stop_work();
        while self.saving.is_running() {
            self.take_saved(context, Wait::UntilDone);
        }
    }

    /// Writes the changed slots and leaves, once the user has said what to do with the pattern.
    pub(super) fn close(&mut self, context: &mut Context) {
        if let Err(error) = self.workspace.write_if_changed(context) {
            return refuse_to_leave(context, &error);
        }
        self.finish_saving(context);
        let has_save_failed = context.feedback.question().is_some() && self.is_modified(&context.tab);
        if !has_save_failed {
            self.recovery.discard();
            context.feedback.push(Effect::Quit);
        }
    }

    /// Writes the slots and leaves, without a question unless that fails.
    pub(in crate::editor) fn exit(&mut self, context: &mut Context) {
        match self.workspace.write(context) {
            Ok(()) => self.quit(context),
            Err(error) => refuse_to_leave(context, &error),
        }
    }

    /// Leaves at once. What is unsaved is kept to be offered at the next start.
    pub(in crate::editor) fn quit(&mut self, context: &mut Context) {
        self.finish_saving(context);
        if let Err(error) = self.keep_unsaved_work_now(context) {
            eprintln!("life-gui: the unsaved work could not be kept: {error}");
        }
        context.feedback.push(Effect::Quit);
    }

    /// For a window that is closed with no chance to ask.
    pub(in crate::editor) fn shut_down(&mut self, context: &mut Context) {
        // Slots that cannot be written are kept with the rest.
        let _ = self.workspace.write_if_changed(context);
        self.quit(context);
    }

    pub(in crate::editor) fn changed_slots(&self, tab: &Tab) -> Vec<char> {
        self.workspace.changed_slots(tab)
    }

    fn stamp(&self, context: &Context) -> Stamp {
        let tab = &context.tab;
        let (modified, letters) = (self.is_modified(tab), self.changed_slots(tab));
        Stamp {
            revision: modified.then_some(tab.revision()),
            // A run would rewrite the file all the time, for the sake of one number.
            generation: (modified && context.playback.mode().is_none()).then(|| tab.generation().clone()),
            slots: (!letters.is_empty()).then(|| Arc::as_ptr(tab.slots()).addr()),
            letters,
        }
    }

    fn keep_unsaved_work(&mut self, context: &Context) -> anyhow::Result<()> {
        let tab = &context.tab;
        let edit = tab.timeline().latest_edit();
        let unsaved = Unsaved {
            path: self.path(tab).map(PathBuf::from),
            pattern: self.is_modified(tab).then(|| tab.notes().with_world(edit.world.clone())),
            generation: tab.generation().max(edit.generation()).clone(),
            letters: self.changed_slots(tab),
            slots: tab.slots().clone(),
        };
        self.recovery.keep(self.stamp(context), unsaved)
    }

    /// Returns only when the file is on the disk.
    pub(in crate::editor) fn keep_unsaved_work_now(&mut self, context: &Context) -> anyhow::Result<()> {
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

    /// Takes up the latest work that was left behind. It can be undone.
    pub(super) fn restore(&mut self, context: &mut Context) {
        let Some(offer) = self.recovery.take_offer() else { return };
        let Unsaved { path, pattern, generation, letters, slots } = match Unsaved::read(&offer.path) {
            Ok(unsaved) => unsaved,
            Err(error) => {
                return context
                    .feedback
                    .show_error("The work cannot be restored", format!("{}: {error}", offer.path.display()));
            }
        };
        let set_slots = |edit: &mut Transaction| {
            letters.iter().for_each(|&letter| edit.set_slot(letter, slots.slot(letter).cloned()))
        };
        if let Some(document) = pattern {
            let start = Snapshot::new(document.world.clone(), &States::default());
            self.begin(
                context,
                Change::Edit,
                PatternFile { needs_save_as: true, ..PatternFile::named(path) },
                |edit| {
                    set_slots(edit);
                    start_document(edit, &document, start);
                },
            );
            self.files[context.tab.file()].revision = None;
            context.go_to(generation);
        } else {
            context.tab.transact(Change::Edit, set_slots);
        }
        // The old file goes only once this editor's own holds the work.
        if self.keep_unsaved_work_now(context).is_ok() {
            offer.remove();
        }
    }

    /// Turns down the latest work that was left behind.
    pub(in crate::editor) fn decline_offer(&mut self) {
        if let Some(offer) = self.recovery.take_offer() {
            offer.remove();
        }
    }
}
