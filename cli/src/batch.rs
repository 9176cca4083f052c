//! Works through many files: on all cores, with the results in a fixed order, and past any that fail.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use lifeboard_engine::Tuning;
use lifeboard_engine::system::map_in_order;
use lifeboard_formats::save::{Content, Destination};

use crate::console::{is_closed_pipe, usage};
use crate::folders::{Listed, list_files};
use crate::progress::Progress;
use crate::{Console, interrupt};

pub(crate) struct Batch {
    files: Vec<Listed>,
    /// What could not be listed.
    failures: Vec<String>,
}

/// Does the work on a console of its own, and returns its result with its remarks.
fn with_captured_remarks<T>(work: impl FnOnce(&mut Console) -> T) -> (T, Vec<u8>) {
    let (stdin, stdout, mut remarks) = (&mut io::empty(), &mut io::sink(), Vec::new());
    let mut console = Console { stdin, stdout, stderr: &mut remarks, interactive: false, typing: false, columns: None };
    (work(&mut console), remarks)
}

impl Batch {
    /// The files and what lies in the folders, except for the folder of the outputs.
    pub(crate) fn new(
        paths: &[PathBuf],
        recursive: bool,
        outputs: Option<&Path>,
        console: &mut Console,
    ) -> Result<Self> {
        if paths.iter().any(|path| path == "-") {
            return Err(usage("stdin has no name, so it cannot be one of several files, or go with --output-dir"));
        }
        let (files, failures) = list_files(paths, recursive, outputs, console);
        ensure!(files.len() + failures.len() > 0, "there are no files in {}", paths[0].display());
        Ok(Self { files, failures })
    }

    /// Calls `prepare` for the files on several threads, and `finish` for each in order. If any fails, the error at the
    /// end lists them as not `done`, which is a word such as "converted".
    pub(crate) fn run<'a, T: Send>(
        &'a self,
        done: &str,
        threads: Option<NonZeroUsize>,
        console: &mut Console,
        prepare: impl Fn(&'a Listed, &mut Console) -> Result<T> + Sync,
        mut finish: impl FnMut(&'a Listed, T, &mut Console) -> Result<()>,
    ) -> Result<()> {
        let (mut failures, total) = (self.failures.clone(), self.files.len());
        let progress = Progress::new(console.interactive);
        let worker = |_| |(index, file)| (index, file, with_captured_remarks(|console| prepare(file, console)));
        let tuning = Tuning { threads, ..Tuning::default() };
        map_in_order(&tuning, self.files.iter().enumerate(), worker, |(index, file, (prepared, remarks))| {
            let finished = progress.suspend(|| {
                let _ = console.stderr.write_all(&remarks);
                finish(file, prepared?, console)
            });
            match finished {
                Ok(()) => {}
                Err(error) if is_closed_pipe(&error) => return Err(error),
                Err(error) => {
                    let (name, message) = (file.path.display().to_string(), format!("{error:#}"));
                    failures.push(if message.starts_with(&name) { message } else { format!("{name}: {message}") });
                }
            }
            ensure!(!interrupt::is_pending(), "interrupted at {}", file.path.display());
            let done = index + 1;
            progress.show(|| (done as f64 / total as f64, format!("{done} of {total} files")));
            Ok(())
        })?;
        let (failed, total) = (failures.len(), total + self.failures.len());
        ensure!(failed == 0, "{failed} of {total} files were not {done}:\n  {}", failures.join("\n  "));
        Ok(())
    }

    /// Makes the folder for the outputs.
    pub(crate) fn outputs_in(&self, folder: &Path, content: Content) -> Result<Outputs<'_>> {
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        let inputs =
            self.files.iter().filter_map(|input| Some((fs::canonicalize(&input.path).ok()?, input.path.as_path())));
        Ok(Outputs { content, inputs: inputs.collect(), claimed: HashMap::new() })
    }
}

/// Keeps the outputs of a batch from replacing each other, or another input.
pub(crate) struct Outputs<'a> {
    content: Content,
    /// Each input under its real path.
    inputs: HashMap<PathBuf, &'a Path>,
    /// The input of each output so far, under its name in small letters: many file systems do not tell the difference.
    claimed: HashMap<String, &'a Path>,
}

impl<'a> Outputs<'a> {
    pub(crate) fn open(&mut self, output: &Path, input: &'a Path) -> Result<Destination> {
        let replaced = fs::canonicalize(output).ok().and_then(|output| self.inputs.get(&output));
        if let Some(other) = replaced.filter(|&&other| other != input) {
            bail!("its output would replace the input {}", other.display());
        }
        let first = *self.claimed.entry(output.to_string_lossy().to_lowercase()).or_insert(input);
        ensure!(first == input, "its output {} is that of {} already", output.display(), first.display());
        if let Some(subfolder) = output.parent() {
            fs::create_dir_all(subfolder).with_context(|| subfolder.display().to_string())?;
        }
        Ok(Destination::open(output, self.content)?)
    }
}
