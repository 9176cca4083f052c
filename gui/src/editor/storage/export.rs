//! Exporting a picture, and showing beforehand what it will be.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use lifeboard_engine::{Control, Tuning};
use lifeboard_formats::render::{ImageFormat, RenderOptions};
use lifeboard_formats::save::{Content, Destination};
use lifeboard_formats::{Document, Error};

use super::Storage;
use crate::editor::command::Command;
use crate::editor::feedback::{Answer, Feedback};
use crate::editor::jobs::{Job, Jobs, Visibility};
use crate::editor::tab::Tab;

/// A preview has at most so many frames, with so many pixels along a side.
const MAX_FRAMES: usize = 120;
const MAX_SIDE: u32 = 320;

pub(crate) struct ExportPreview {
    /// The pixels across and down that the file will have.
    pub(crate) size: [u32; 2],
    /// Its first frames as PNG, reduced if they are large.
    pub(crate) frames: Vec<Vec<u8>>,
}

#[derive(Default)]
pub(super) struct Exports {
    writing: Vec<(PathBuf, Job<Result<(), Error>>)>,
    previewing: Job<Result<ExportPreview, Error>>,
    preview: Option<Result<Arc<ExportPreview>, String>>,
}

/// The selection, or everything.
fn subject(tab: &Tab) -> Document {
    let mut document = tab.document();
    if tab.selection().is_some() {
        document.world = document.world.excerpt(tab.selected_cells());
    }
    document
}

fn first_frames(
    document: &Document,
    options: &RenderOptions,
    most: usize,
    control: &Control,
) -> Result<Vec<Vec<u8>>, Error> {
    let mut frames = Vec::new();
    let options = RenderOptions { tuning: Tuning { control: control.quiet(), ..Tuning::default() }, ..options.clone() };
    let rendered = options.render_frames(document, ImageFormat::Png, |_, frame| {
        frames.push(frame.to_vec());
        if frames.len() < most { Ok(()) } else { Err(lifeboard_engine::Error::Cancelled.into()) }
    });
    if frames.len() == most { Ok(frames) } else { rendered.map(|()| frames) }
}

fn preview(document: &Document, mut options: RenderOptions, control: &Control) -> Result<ExportPreview, Error> {
    let first = first_frames(document, &options, 1, control)?.concat();
    // A PNG has its width and its height at these offsets.
    let size = [16, 20].map(|at| first[at..].first_chunk().copied().map_or(0, u32::from_be_bytes));
    let longest = size[0].max(size[1]);
    if longest > MAX_SIDE {
        options.fit = Some(size.map(|pixels| (pixels * MAX_SIDE).div_ceil(longest)));
    }
    Ok(ExportPreview { size, frames: first_frames(document, &options, MAX_FRAMES, control)? })
}

impl Storage {
    pub(in crate::editor) fn export(
        &mut self,
        tab: &Tab,
        jobs: &mut Jobs,
        path: PathBuf,
        format: ImageFormat,
        options: RenderOptions,
    ) {
        // An earlier export to this file must not overtake the one that replaces it.
        self.exports.writing.retain(|(earlier, _)| *earlier != path);
        let (document, file, mut job) = (subject(tab), path.clone(), Job::default());
        job.start(jobs, Visibility::Shown("Exporting"), move |control| {
            let destination = Destination::open(&file, Content::Picture)?;
            let options = RenderOptions { tuning: Tuning { control: control.clone(), ..Tuning::default() }, ..options };
            destination.save(|out| options.render(&document, format, out))?;
            Ok(())
        });
        self.exports.writing.push((path, job));
    }

    /// The files that are being exported, in words, if there are any.
    pub(super) fn exports_under_way(&self) -> Option<String> {
        let running = self.exports.writing.iter().filter(|(_, job)| job.is_running());
        running.map(|(path, _)| path.display().to_string()).reduce(|all, file| format!("{all}, {file}"))
    }

    /// Asks before a command that leaves the editor, if that would end an export. Returns whether it has asked.
    pub(in crate::editor) fn ask_to_stop_exports(&self, feedback: &mut Feedback, leaving: Command) -> bool {
        let Some(files) = self.exports_under_way() else { return false };
        let choices = [("Stop and leave", Answer::StopExports(leaving)), ("Cancel", Answer::Nothing)];
        feedback.ask("Stop the export?", format!("Not yet written: {files}."), choices);
        true
    }

    pub(in crate::editor) fn stop_exports(&mut self) {
        self.exports.writing.clear();
    }

    /// With no options, the preview is dropped.
    pub(in crate::editor) fn preview_export(&mut self, tab: &Tab, jobs: &mut Jobs, options: Option<RenderOptions>) {
        let Some(options) = options else {
            self.exports.previewing = Job::default();
            self.exports.preview = None;
            return;
        };
        let document = subject(tab);
        self.exports
            .previewing
            .start(jobs, Visibility::Background, move |control| preview(&document, options, control));
    }

    pub(crate) fn export_preview(&self) -> Option<&Result<Arc<ExportPreview>, String>> {
        self.exports.preview.as_ref()
    }

    pub(super) fn take_exported(&mut self, feedback: &mut Feedback) {
        self.exports.writing.retain_mut(|(path, job)| {
            if !job.is_running() {
                feedback.warn(format!("The export of {} was cancelled", path.display()));
            }
            match job.result(Duration::ZERO, feedback) {
                Some(Ok(())) => feedback.say(format!("Exported {}", path.display())),
                Some(Err(error)) => feedback.show_error("The picture was not exported", error),
                None => {}
            }
            job.is_running()
        });
        if let Some(preview) = self.exports.previewing.result(Duration::ZERO, feedback) {
            self.exports.preview = Some(preview.map(Arc::new).map_err(|error| error.to_string()));
        }
    }
}
