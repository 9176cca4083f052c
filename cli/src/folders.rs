//! Turns the files and folders on a command line into a list of files.

use std::fs;
use std::path::{Path, PathBuf};

use lifeboard_engine::NamedPattern;
use walkdir::{DirEntry, WalkDir};

use crate::Console;

pub(crate) struct Listed {
    pub(crate) path: PathBuf,
    /// Its path within the folder that was given, or else its own name.
    pub(crate) name: PathBuf,
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// The files, with each folder replaced by the visible files in it, by name; and what could not be listed. Rule files
/// and the subfolder `except` are passed over.
pub(crate) fn list_files(
    paths: &[PathBuf],
    recursive: bool,
    except: Option<&Path>,
    console: &mut Console,
) -> (Vec<Listed>, Vec<String>) {
    let except = except.and_then(|folder| fs::canonicalize(folder).ok());
    let is_excepted = |entry: &DirEntry| {
        entry.file_type().is_dir() && except.is_some() && fs::canonicalize(entry.path()).ok() == except
    };
    let (mut files, mut failures) = (Vec::new(), Vec::new());
    for path in paths {
        if !path.is_dir() {
            // The name of a pattern has no extension and no folder, whatever dots and slashes are in it.
            let known = path.to_str().filter(|word| !path.exists() && NamedPattern::find(word).is_some());
            let name = known.map(|word| format!("{}.rle", word.replace('/', "-")).into());
            files
                .push(Listed { path: path.clone(), name: name.unwrap_or(path.file_name().unwrap_or_default().into()) });
            continue;
        }
        let walk = WalkDir::new(path).min_depth(1).max_depth(if recursive { usize::MAX } else { 1 });
        let entries = walk.follow_links(true).sort_by_file_name().into_iter();
        let mut skipped = Vec::new();
        for entry in entries.filter_entry(|entry| !is_hidden(entry) && !is_excepted(entry)) {
            match entry {
                Err(error) => failures.push(match (error.path(), error.io_error()) {
                    (Some(path), Some(cause)) => format!("{}: {cause}", path.display()),
                    _ => error.to_string(),
                }),
                Ok(folder) if folder.file_type().is_dir() => skipped.push(folder.into_path()),
                // A pipe would wait for its writer.
                Ok(other) if !other.file_type().is_file() => {
                    console.warn(format_args!("skipped {}, which is not a regular file", other.path().display()));
                }
                Ok(file) if file.path().extension().is_some_and(|extension| extension == "rule") => {}
                Ok(file) => {
                    let name = file.path().strip_prefix(path).expect("a walk stays below its start").into();
                    files.push(Listed { path: file.into_path(), name });
                }
            }
        }
        if let Some(first) = skipped.first().filter(|_| !recursive) {
            let others = if skipped.len() > 1 { format!(" and {} more", skipped.len() - 1) } else { String::new() };
            console.warn(format_args!(
                "skipped the subfolder {}{others}; --recursive takes subfolders too",
                first.display()
            ));
        }
    }
    (files, failures)
}
