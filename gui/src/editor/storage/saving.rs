//! Saving a pattern.

use std::path::PathBuf;

use lifeboard_formats::{Error, Format, Warning, WarningKind};

use super::Storage;
use super::files::{DiskState, PatternFile, disk_state};
use crate::editor::context::Context;
use crate::editor::feedback::{Answer, Dialog, Effect, Intent, SaveRequest};
use crate::editor::jobs::{Kind, Wait};
use crate::editor::rules::embed_unless_found;
use crate::editor::tab::Tab;

pub(super) struct Saved {
    request: SaveRequest,
    result: Result<Vec<Warning>, Error>,
    on_disk: DiskState,
}

fn request(tab: &Tab, path: PathBuf, format: Format, then: Option<Intent>) -> SaveRequest {
    let complete = tab.timeline().latest_edit().generation() <= tab.generation();
    SaveRequest {
        path,
        format,
        document: tab.document(),
        file: tab.file(),
        revision: tab.revision(),
        complete,
        replace: false,
        then,
    }
}

/// A warning as a sentence.
fn sentence(warning: &Warning) -> String {
    let text = warning.to_string();
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}

impl Storage {
    /// Saves to the pattern's own file if that is safe, and else asks for a name.
    pub(in crate::editor) fn save(&mut self, context: &mut Context, then: Option<Intent>) {
        match &self.files[context.tab.file()] {
            PatternFile { path: Some(path), format: Some(format), needs_save_as: false, generation, .. }
                if generation == context.tab.generation() =>
            {
                self.confirm_losses(context, request(&context.tab, path.clone(), *format, then));
            }
            _ => self.ask_for_name(context, then),
        }
    }

    pub(in crate::editor) fn ask_for_name(&mut self, context: &mut Context, then: Option<Intent>) {
        self.after_save = then;
        context.feedback.push(Effect::Show(Dialog::SaveAs));
    }

    /// Takes the answer of the dialog for Save As, which has asked before replacing a file.
    pub(in crate::editor) fn save_as(&mut self, context: &mut Context, path: PathBuf, format: Format) {
        let request = SaveRequest { replace: true, ..request(&context.tab, path, format, self.after_save.take()) };
        self.confirm_losses(context, request);
    }

    fn confirm_losses(&mut self, context: &mut Context, request: SaveRequest) {
        let mut losses: Vec<_> = request.format.all_losses(&request.document).iter().map(sentence).collect();
        if !request.complete {
            let (shown, last) = (context.tab.generation(), context.tab.timeline().latest_edit().generation());
            losses.push(format!(
                "The file gets generation {shown}, without what was drawn later, up to generation {last}."
            ));
        }
        if losses.is_empty() {
            return self.queue_save(context, request);
        }
        context.playback.pause();
        let other_format = Answer::ChooseFile(request.then);
        let choices = [
            ("Save anyway", Answer::SaveAnyway(request.into())),
            ("Choose another format", other_format),
            ("Cancel", Answer::Nothing),
        ];
        context.feedback.ask("Saving would lose something", losses.join("\n"), choices);
    }

    /// Saves are made one at a time, so that an earlier one cannot overtake a later.
    pub(in crate::editor) fn queue_save(&mut self, context: &mut Context, request: SaveRequest) {
        self.waiting_saves.push_back(request);
        self.start_next_save(context);
    }

    fn start_next_save(&mut self, context: &mut Context) {
        if self.saving.is_running() {
            return;
        }
        let Some(mut request) = self.waiting_saves.pop_front() else { return };
        let now = disk_state(&request.path);
        if !request.replace && now.is_some() && now != self.files[request.file].on_disk {
            // Those behind it would meet the same question, so it is asked for the last.
            let request = std::mem::take(&mut self.waiting_saves).pop_back().unwrap_or(request);
            let text = format!("{} has changed since it was opened or saved here.", request.path.display());
            let choices = [
                ("Save as…", Answer::ChooseFile(request.then)),
                ("Replace it", Answer::SaveAnyway(SaveRequest { replace: true, ..request }.into())),
                ("Cancel", Answer::Nothing),
            ];
            return context.feedback.ask("The file has changed on disk", text, choices);
        }
        self.saving.start(&mut context.jobs, Kind::Saving, move |_| {
            embed_unless_found(&mut request.document, Some(&request.path));
            let result = lifeboard_formats::save(&request.path, &request.document, request.format);
            Saved { on_disk: disk_state(&request.path), result, request }
        });
    }

    pub(super) fn take_saved(&mut self, context: &mut Context, wait: Wait) {
        match self.saving.result(wait, &mut context.feedback) {
            Some(Saved { request, result: Ok(warnings), on_disk }) => {
                self.note_saved(context, request, on_disk, &warnings)
            }
            Some(Saved { result: Err(error), .. }) => context.feedback.show_error("The pattern was not saved", error),
            None => {}
        }
        self.start_next_save(context);
    }

    fn note_saved(&mut self, context: &mut Context, request: SaveRequest, on_disk: DiskState, warnings: &[Warning]) {
        let SaveRequest { path, format, document, file, revision, complete, then, .. } = request;
        self.settings.add_recent(&mut context.feedback, &path);
        match warnings.iter().find(|warning| warning.kind() == WarningKind::BeyondGolly) {
            Some(warning) => context.feedback.warn(format!("Saved {}, but {warning}", path.display())),
            None => context.feedback.say(format!("Saved {}", path.display())),
        }
        self.files[file] = PatternFile {
            path: Some(path),
            format: Some(format),
            untitled: 0,
            revision: complete.then_some(revision),
            generation: document.world.generation().clone(),
            needs_save_as: false,
            on_disk,
        };
        match then {
            // The user has agreed to lose what the file lacks, unless there is more by now.
            Some(intent) if revision == context.tab.revision() => self.carry_out(context, intent),
            Some(intent) => self.confirm_then(context, intent),
            None => {}
        }
    }
}
