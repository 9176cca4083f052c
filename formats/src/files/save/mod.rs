//! Saves a file whole or not at all, and never over work of another kind.

mod links;
mod lock;
mod replace;

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

pub(crate) use links::folder_of;
pub use lock::Lock;
pub(crate) use replace::replace;

use crate::document::Document;
use crate::error::{Error, ErrorKind, Warning};
use crate::format::Format;
use crate::text::lines::Lines;
use crate::text::stored_kind::StoredKind;
use crate::{codec, container};

/// How much of a file is looked at to tell whether it may be replaced.
const DETECTION_BYTES: u64 = 1 << 16;

/// Saves a pattern as [`save_with`] does, and returns what the format could not hold.
pub fn save(path: impl AsRef<Path>, document: &Document, format: Format) -> Result<Vec<Warning>, Error> {
    save_with(path, |out| codec::write(document, format, out))
}

/// Saves what `write` writes, as [`Destination::save`] does. It replaces only what a pattern may.
pub fn save_with<T>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<T, Error> {
    Destination::unchecked(path.as_ref(), Content::Pattern)?.save(write)
}

/// What is to be saved, which decides what it may replace. Nothing replaces a workspace, a zip or a rule file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// It never replaces a search result.
    Pattern,
    /// It never replaces a search result or a pattern.
    Picture,
    /// It never replaces a pattern.
    SearchResult,
}

/// A place to save to, which has been checked before the work whose result goes there.
#[derive(Debug)]
pub struct Destination {
    path: PathBuf,
    content: Content,
    /// A pipe, a device or an open descriptor, which is written to and not replaced.
    stream: Option<File>,
    lock: Option<Lock>,
}

/// The regular file at `path`. Opening a pipe would block, and take data meant for its reader.
fn regular_file(path: &Path) -> Option<File> {
    path.is_file().then(|| File::open(path).ok())?
}

/// The start of the regular file at `path`, with any gzip taken off.
fn start_of(path: &Path) -> Option<impl BufRead> {
    Some(container::gunzipped(regular_file(path)?).ok()?.take(DETECTION_BYTES))
}

/// The first line of a text file that is not blank and does not begin with `comment`.
fn first_line(path: &Path, comment: &str) -> Option<String> {
    let mut first = None;
    let read = Lines::new(start_of(path)?).for_each_while(|line| {
        if !line.text.is_empty() && !line.text.starts_with(comment) {
            first = Some(line.text.to_owned());
        }
        Ok(first.is_none())
    });
    read.ok().and(first)
}

impl StoredKind {
    /// The kind of the file at `path`, if it is one of our own.
    pub fn at(path: impl AsRef<Path>) -> Option<Self> {
        Self::of_line(&first_line(path.as_ref(), "//")?)
    }
}

fn is_zip(path: &Path) -> bool {
    start_of(path).is_some_and(|mut start| start.fill_buf().is_ok_and(container::is_zip))
}

/// Whether the file has a rule file's extension, or its heading first.
fn is_rule_file(path: &Path) -> bool {
    let is_named = path.extension().is_some_and(|found| ["rule", "table", "tree"].map(OsStr::new).contains(&found));
    (is_named && path.is_file()) || first_line(path, "#").is_some_and(|line| line.starts_with("@RULE"))
}

impl Destination {
    /// Checks that `content` could be saved at `path`, and changes nothing there. A named pipe is opened, which waits for
    /// its reader. A search result is locked against other searches until the destination is dropped.
    pub fn open(path: impl AsRef<Path>, content: Content) -> Result<Self, Error> {
        let path = path.as_ref();
        let mut destination = Self::unchecked(path, content)?;
        if destination.stream.is_none() {
            destination.check().map_err(|error| error.in_file(path))?;
        }
        Ok(destination)
    }

    fn unchecked(path: &Path, content: Content) -> Result<Self, Error> {
        let stream = links::open_stream(path).map_err(|error| Error::from(error).in_file(path))?;
        Ok(Self { path: path.into(), content, stream, lock: None })
    }

    fn check(&mut self) -> Result<(), Error> {
        let folder = links::folder_of(&self.path);
        if !folder.is_dir() {
            return Err(Error::new(
                ErrorKind::Io(io::ErrorKind::NotFound),
                format!("there is no folder {}", folder.display()),
            ));
        }
        self.protect()?;
        replace::check(&self.path)?;
        if self.content == Content::SearchResult {
            let in_use = || Error::new(ErrorKind::InUse, "another search is saving to this file");
            self.lock = Some(Lock::try_for(&self.path)?.ok_or_else(in_use)?);
        }
        Ok(())
    }

    fn protect(&self) -> Result<(), Error> {
        let held = match StoredKind::at(&self.path) {
            Some(StoredKind::SearchResult) if self.content == Content::SearchResult => return Ok(()),
            Some(kind) => kind.description(),
            None if is_zip(&self.path) => "a zip",
            None if is_rule_file(&self.path) => "a rule file",
            None if self.content != Content::Pattern && regular_file(&self.path).is_some_and(codec::is_pattern) => {
                "a pattern"
            }
            None => return Ok(()),
        };
        Err(Error::new(ErrorKind::Protected, format!("this is {held}, and was not replaced")))
    }

    /// Whether it is a pipe, a device or an open descriptor such as `/dev/stdout`. Each save then adds to the last.
    pub fn is_stream(&self) -> bool {
        self.stream.is_some()
    }

    /// Saves what `write` writes, packed with gzip if the name ends in `.gz`.
    ///
    /// An existing file is replaced only once the new one is whole and on the disk. It keeps its permissions, and a
    /// symbolic link is followed. Nothing is made on the disk before the first byte is written.
    pub fn save<T>(&self, write: impl FnOnce(&mut dyn Write) -> Result<T, Error>) -> Result<T, Error> {
        let saved = match self.stream.as_ref() {
            Some(mut stream) => replace::packed_by_name(&self.path, &mut stream, write),
            None => self.protect().and_then(|()| replace(&self.path, write)),
        };
        saved.map_err(|error| error.in_file(&self.path))
    }
}
