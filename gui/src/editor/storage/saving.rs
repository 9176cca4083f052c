//! Saving a pattern.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use lifeboard_formats::{Error, Format, Output, Warning, WarningKind};

use super::Storage;
use super::files::{DiskState, PatternFile, disk_state, is_same};
use crate::editor::context::Context;
use crate::editor::feedback::{Answer, Dialog, Effect, Feedback, Intent, SavePlan, SaveRequest};
use crate::editor::jobs::Visibility;
use crate::editor::playback::Playback;
use crate::editor::tab::{Snapshot, Tab};
use crate::editor::words::number;

pub(super) struct Saved {
    request: SaveRequest,
    result: Result<Vec<Warning>, Error>,
    on_disk: DiskState,
}

/// The generation that a save is of.
fn subject(tab: &Tab, plan: SavePlan) -> &Arc<Snapshot> {
    if plan.of_start { tab.timeline().first_drawing() } else { tab.shown() }
}

/// Whether the generation shown is another than the start, and the start has cells that could be lost.
fn has_left_start(tab: &Tab) -> bool {
    let start = tab.timeline().first_drawing();
    start.bounds.is_some() && start.generation() != tab.generation()
}

/// A warning as a sentence.
fn sentence(warning: &Warning) -> String {
    let text = warning.to_string();
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}

impl Storage {
    /// Saves, after asking which generation if that is in doubt.
    pub(in crate::editor) fn save(&mut self, context: &mut Context, then: Option<Intent>) {
        let (tab, file) = (&context.tab, &self.files[context.tab.file()]);
        let is_chosen = file.path.is_some() && file.generation == *tab.generation() && file.keeps_start(tab);
        if has_left_start(tab) && !is_chosen {
            self.ask_for_generation(&context.tab, &mut context.playback, &mut context.feedback, then, Answer::Save);
        } else {
            self.save_as_planned(context, SavePlan { of_start: false, then });
        }
    }

    /// Asks for a name, and first for the generation if the start is in no file.
    pub(in crate::editor) fn save_under_new_name(
        &mut self,
        tab: &Tab,
        playback: &mut Playback,
        feedback: &mut Feedback,
    ) {
        if has_left_start(tab) && !self.files[tab.file()].keeps_start(tab) {
            self.ask_for_generation(tab, playback, feedback, None, Answer::ChooseFile);
        } else {
            self.ask_for_name(feedback, SavePlan::default());
        }
    }

    fn ask_for_generation(
        &self,
        tab: &Tab,
        playback: &mut Playback,
        feedback: &mut Feedback,
        then: Option<Intent>,
        answer: fn(SavePlan) -> Answer,
    ) {
        playback.pause();
        let [start, shown] =
            [tab.timeline().first_drawing(), tab.shown()].map(|snapshot| number(snapshot.generation()));
        let mut text = format!("The pattern starts at generation {start}, and this is generation {shown}.");
        let mut choices = [("The start", true), ("This generation", false)];
        if self.files[tab.file()].keeps_start(tab) {
            choices.reverse();
        } else {
            text += " The start is in no file.";
        }
        let choices = choices.map(|(label, of_start)| (label, answer(SavePlan { of_start, then })));
        feedback.ask("Save which generation?", text, choices.into_iter().chain([("Cancel", Answer::Nothing)]));
    }

    /// Saves to the pattern's own file if that is safe, and else asks for a name.
    pub(in crate::editor) fn save_as_planned(&mut self, context: &mut Context, plan: SavePlan) {
        match &self.files[context.tab.file()] {
            PatternFile { path: Some(path), format: Some(format), needs_save_as: false, generation, .. }
                if generation == subject(&context.tab, plan).generation() =>
            {
                self.confirm_losses(context, self.request(&context.tab, path.clone(), *format, plan));
            }
            _ => self.ask_for_name(&mut context.feedback, plan),
        }
    }

    pub(in crate::editor) fn ask_for_name(&mut self, feedback: &mut Feedback, plan: SavePlan) {
        self.being_named = plan;
        feedback.push(Effect::Show(Dialog::SaveAs));
    }

    /// Takes the answer of the dialog for Save As, which has asked before replacing a file.
    pub(in crate::editor) fn save_as(&mut self, context: &mut Context, path: PathBuf, format: Format) {
        let (plan, file) = (std::mem::take(&mut self.being_named), &self.files[context.tab.file()]);
        // An extension such as .txt stands for many forms of table, so the file's own names no other format.
        let is_own = file.path.as_ref().and_then(Format::from_path) == Some(format);
        let format = file.format.filter(|own| is_own && own.is_table()).unwrap_or(format);
        self.confirm_losses(context, SaveRequest { replace: true, ..self.request(&context.tab, path, format, plan) });
    }

    fn request(&self, tab: &Tab, path: PathBuf, format: Format, plan: SavePlan) -> SaveRequest {
        let (file, subject, timeline) = (&self.files[tab.file()], subject(tab, plan), tab.timeline());
        let is_elsewhere = file.revision == Some(tab.revision()) && !is_same(file.path.as_deref(), &path);
        let is_start = subject.generation() == timeline.first_drawing().generation();
        SaveRequest {
            document: tab.notes().with_world(subject.world.clone()),
            file: tab.file(),
            revision: tab.revision(),
            start: is_start.then(|| Arc::downgrade(timeline.first_drawing())),
            complete: is_elsewhere || timeline.latest_edit().generation() <= subject.generation(),
            replace: false,
            path,
            format,
            plan,
        }
    }

    fn confirm_losses(&mut self, context: &mut Context, request: SaveRequest) {
        let mut losses: Vec<_> =
            Output::keeping_form(request.format).losses(&request.document).iter().map(sentence).collect();
        // Another format is no help against what was drawn later.
        let other_format = (!losses.is_empty()).then_some(("Choose another format", Answer::ChooseFile(request.plan)));
        if !request.complete {
            let (saved, last) =
                (request.document.world.generation(), context.tab.timeline().latest_edit().generation());
            losses.push(format!(
                "The file gets generation {saved}, without what was drawn later, up to generation {last}."
            ));
        }
        if losses.is_empty() {
            return self.queue_save(context, request);
        }
        context.playback.pause();
        let choices = [Some(("Save anyway", Answer::SaveAnyway(request.into()))), other_format];
        let choices = choices.into_iter().flatten().chain([("Cancel", Answer::Nothing)]);
        context.feedback.ask("Saving would lose something", losses.join("\n"), choices);
    }

    /// Saves are made one at a time, so that an earlier one cannot overtake a later.
    pub(in crate::editor) fn queue_save(&mut self, context: &mut Context, request: SaveRequest) {
        self.waiting_saves.push_back(request);
        self.start_next_save(context);
    }

    /// Shows the tab of a save whose file has changed on disk, and asks what to do.
    fn ask_to_replace(&mut self, context: &mut Context, request: SaveRequest) {
        if context.feedback.question().is_some() {
            return self.waiting_saves.push_front(request);
        }
        // Later saves of this file would meet the same question, so it is asked for the last.
        let is_alike = |later: &SaveRequest| later.file == request.file && later.path == request.path;
        let last = self.waiting_saves.iter().rfind(|later| is_alike(later)).cloned();
        self.waiting_saves.retain(|later| !is_alike(later));
        let request = last.unwrap_or(request);
        context.show_tab(request.file);
        let text = format!("{} has changed since it was opened or saved here.", request.path.display());
        let choices = [
            ("Save as…", Answer::ChooseFile(request.plan)),
            ("Replace it", Answer::SaveAnyway(SaveRequest { replace: true, ..request.clone() }.into())),
            ("Reload", Answer::Reload(request.path)),
            ("Cancel", Answer::Nothing),
        ];
        context.feedback.ask("The file has changed on disk", text, choices);
    }

    fn start_next_save(&mut self, context: &mut Context) {
        if self.saving.is_running() {
            return;
        }
        let Some(mut request) = self.waiting_saves.pop_front() else { return };
        let now = disk_state(&request.path);
        if !request.replace && now.is_some() && now != self.files[request.file].on_disk {
            return self.ask_to_replace(context, request);
        }
        self.saving.start(&mut context.jobs, Visibility::Saving, move |_| {
            request.document.embed_rule_unless_found(Some(&request.path));
            let output = Output::keeping_form(request.format);
            let result =
                lifeboard_formats::save::save_with(&request.path, |out| output.write(&request.document, false, out));
            Saved { on_disk: disk_state(&request.path), result, request }
        });
    }

    pub(super) fn take_saved(&mut self, context: &mut Context, timeout: Duration) {
        match self.saving.result(timeout, &mut context.feedback) {
            Some(Saved { request, result: Ok(warnings), on_disk }) => {
                self.note_saved(context, request, on_disk, &warnings)
            }
            Some(Saved { result: Err(error), .. }) => context.feedback.show_error("The pattern was not saved", error),
            None => {}
        }
        self.start_next_save(context);
    }

    fn note_saved(&mut self, context: &mut Context, request: SaveRequest, on_disk: DiskState, warnings: &[Warning]) {
        let SaveRequest { path, format, document, file, revision, start, complete, plan, .. } = request;
        self.settings.add_recent(&mut context.feedback, &path);
        match warnings.iter().find(|warning| warning.kind() == WarningKind::BeyondGolly) {
            Some(warning) => context.feedback.warn(format!("Saved {}, but {warning}", path.display())),
            None => context.feedback.say(format!("Saved {}", path.display())),
        }
        // A later generation may have taken the place of the start.
        let earlier = self.files[file].kept_start.take().filter(|(_, home)| !is_same(home.as_deref(), &path));
        self.files[file] = PatternFile {
            kept_start: start.map(|start| (start, Some(path.clone()))).or(earlier),
            path: Some(path),
            format: Some(format),
            untitled: 0,
            revision: complete.then_some(revision),
            generation: document.world.generation().clone(),
            needs_save_as: false,
            on_disk,
            post: None,
        };
        match plan.then {
            // The user has agreed to lose what the file lacks, unless there is more by now.
            Some(intent) if revision == context.tab.revision() => self.carry_out(context, intent),
            Some(intent) => self.confirm_then(context, intent),
            None => {}
        }
    }
}
