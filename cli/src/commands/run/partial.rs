//! Keeps an unfinished run, in `far.partial.rle` for `far.rle`, and tells how to resume it.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use lifeboard_engine::{Count, Rect, Topology, Universe};
use lifeboard_formats::quoting::shell_word;
use lifeboard_formats::{Document, ErrorKind, Format};

use super::{Results, Run};
use crate::interrupt;
use crate::saving::unpacked_name;

fn name(output: &Path, format: Format) -> PathBuf {
    let unpacked = unpacked_name(output);
    let is_packed = unpacked.is_some();
    let unpacked = unpacked.unwrap_or_else(|| output.into());
    let stem = if Format::from_path(&unpacked).is_some() { unpacked.with_extension("") } else { unpacked };
    let name = stem.with_added_extension("partial").with_added_extension(format.extension());
    if is_packed { name.with_added_extension("gz") } else { name }
}

/// Moves an earlier file out of the way, to the first of `far.partial.rle.1`, `.2` and so on that is free.
fn keep_earlier(file: &Path) -> std::io::Result<()> {
    let mut names = (1u64..).map(|number| file.with_added_extension(number.to_string()));
    names.find(|name| !name.exists()).map_or(Ok(()), |free| std::fs::rename(file, free))
}

/// Saves the document beside `output`, and returns where. Whatever format was `wanted`, it takes one that loses nothing.
/// An earlier file of that name is kept too, unless it is the `input` that this run went on from.
fn save(output: &Path, input: Option<&Path>, document: &Document, wanted: Format) -> Result<PathBuf> {
    let save_as = |format| {
        let file = name(output, format);
        if file.exists() && input.and_then(|input| input.canonicalize().ok()) != file.canonicalize().ok() {
            keep_earlier(&file)?;
        }
        lifeboard_formats::save(&file, document, format).map(|_| file)
    };
    if wanted != Format::Macrocell {
        match save_as(Format::Rle) {
            Err(error) if error.kind() == ErrorKind::TooLarge => {}
            saved => return Ok(saved?),
        }
    }
    Ok(save_as(Format::Macrocell)?)
}

impl Run {
    /// The command that finishes the run from the file that holds generation `reached`.
    fn resume_command(&self, partial: &Path, reached: &Count, [next, end]: [&Count; 2], results: &Results) -> String {
        let (space, world) = (&self.input.reading.space, &results.notes.world);
        let folders = space.rules.folders.iter().filter(|_| world.rule().definition().is_some());
        let rules = String::from_iter(folders.map(|folder| format!(" --rules {}", shell_word(folder))));
        let [to_next, rest] = [next.checked_sub(reached), end.checked_sub(next)].map(Option::unwrap_or_default);
        let mut command = format!("life run {} -g {to_next}{rules}", shell_word(partial));
        // Frames count from the start of a run, so theirs must start at the one that is due.
        if let Some(every) = &self.every {
            command += &format!(" --to mc | life run -g {rest} --every {every}{rules}");
        }
        if let Some(margin) = space.margin.filter(|_| world.topology() == Topology::Plane) {
            command += &format!(" --margin {margin}");
        }
        if let Some(Rect { corner, width, height }) = &self.view.window {
            command += &format!(" --view {},{},{width}x{height}", corner.x, corner.y);
        }
        if self.csv {
            command += " --csv";
        }
        if self.output.json {
            command += " --json";
        }
        let output = self.output.file().unwrap_or(Path::new("-"));
        if Format::from_path(output) != Some(results.output.format()) {
            command += &format!(" --to {}", results.output.format());
        }
        format!("{command} -o {}", shell_word(output))
    }

    /// Keeps the generation that an unfinished run has reached, and adds to its error how to go on. The generations
    /// are those of the `next` result and of the last.
    pub(super) fn keep_unfinished(
        &self,
        universe: &mut Universe,
        results: &Results,
        [next, end]: [&Count; 2],
        cause: anyhow::Error,
    ) -> anyhow::Error {
        let generation = universe.generation().clone();
        let has_advanced = generation > *results.notes.world.generation();
        let Some(file) = self.file_for(&generation).filter(|_| results.go_to_file() && has_advanced) else {
            return cause;
        };
        let document = universe.world().map(|world| results.notes.with_world(world)).map_err(anyhow::Error::from);
        match document.and_then(|document| save(&file, self.input.file.as_deref(), &document, results.output.format()))
        {
            // The command would only fail to save it again.
            Ok(partial) if generation == *end && !interrupt::is_pending() => {
                anyhow!("{cause}\nGeneration {generation} is kept in {}.", partial.display())
            }
            Ok(partial) => {
                let command = self.resume_command(&partial, &generation, [next, end], results);
                let partial = partial.display();
                anyhow!(
                    "{cause}\nGeneration {generation} is kept in {partial}. This goes on from there:\n    {command}"
                )
            }
            Err(error) => anyhow!("{cause}\nGeneration {generation} could not be kept: {error:#}"),
        }
    }
}
