//! Saves a file whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::versioned::Kind;
use crate::{Document, Error, ErrorKind, Format, Warning, format};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// Saves a pattern as [`save_with`] does, and returns what the format could not hold.
pub fn save(path: impl AsRef<Path>, document: &Document, format: Format) -> Result<Vec<Warning>, Error> {
    save_with(path, |out| crate::write(document, format, out))
}

/// Saves what `write` writes, packed with gzip if the name ends in `.gz`.
///
/// An existing file is replaced only once the new one is whole and on the disk. It keeps its permissions, and a symbolic
/// link is followed. A workspace or a search result is never replaced.
pub fn save_with<T>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<T, Error> {
    let path = path.as_ref();
    protect(Kind::of_file(path), path)?;
    replace(path, write)
}

/// Writes a new file beside the old one, packed if its name asks for that, and renames it into place.
pub(crate) fn replace<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T, Error>) -> Result<T, Error> {
    swap_in(path, |file| {
        if !format::is_gzip(path) {
            return write(file);
        }
        let mut packer = GzEncoder::new(file, Compression::default());
        let result = write(&mut packer)?;
        packer.finish()?;
        Ok(result)
    })
}

/// Refuses to replace a file of this kind, if it is one.
pub(crate) fn protect(kind: Option<Kind>, path: &Path) -> Result<(), Error> {
    let cause = kind.map(|kind| format!("this is {}, and was not replaced", kind.description()));
    cause.map_or(Ok(()), |cause| Err(Error::new(ErrorKind::Protected, cause).in_file(path)))
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that `path` leads to, which need not exist.
pub(crate) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn swap_in<T>(path: &Path, write: impl FnOnce(&mut File) -> Result<T, Error>) -> Result<T, Error> {
    let attempt = || {
        // Opening the old file checks that we may write it, which a rename would not.
        let old = match OpenOptions::new().write(true).open(path) {
            Ok(mut file) if !file.metadata()?.is_file() => return write(&mut file),
            Ok(file) => Some(file.metadata()?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error.into()),
        };
        let target = follow_links(path)?;
        let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
        let mut new = tempfile::Builder::new().prefix(".lifeboard-").make_in(folder_of(&target), create)?;
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away; anyone else keeps at least the group, if they can.
                let _ = fchown(new.as_file(), Some(old.uid()), Some(old.gid()))
                    .or_else(|_| fchown(new.as_file(), None, Some(old.gid())));
            }
            new.as_file().set_permissions(old.permissions())?;
        }
        let result = write(new.as_file_mut())?;
        new.as_file().sync_all()?;
        new.persist(target).map_err(|failure| failure.error)?;
        Ok(result)
    };
    attempt().map_err(|error: Error| error.in_file(path))
}
