//! Writes a new file beside the old one, and renames it into place.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::links;
use crate::error::Error;
use crate::format;

/// A file that is begun only when there is something to write, so that long work before that can be killed cleanly.
struct NewFile {
    target: PathBuf,
    file: Option<AtomicWriteFile>,
}

/// Gives a new file the owner, the group and the permissions of an old one, as far as we may.
#[cfg(unix)]
fn keep_access(file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    // Only root may give a file away, but anyone may keep a group that they are in.
    let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
    // Another group gets no more than everyone had.
    let withheld = if file.metadata()?.gid() == old.gid() { 0 } else { 0o070 & !(old.mode() << 3) };
    file.set_permissions(fs::Permissions::from_mode(old.mode() & !withheld))
}

#[cfg(not(unix))]
fn keep_access(file: &File, old: &Metadata) -> io::Result<()> {
    file.set_permissions(old.permissions())
}

impl NewFile {
    fn new(path: &Path) -> io::Result<Self> {
        // Opening the old file checks that we may write it, which a rename would not.
        match OpenOptions::new().write(true).open(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ if path.as_os_str().as_encoded_bytes().ends_with(b"/") => Err(io::ErrorKind::IsADirectory.into()),
            _ => Ok(Self { target: links::follow(path)?, file: None }),
        }
    }

    fn take_or_begin(&mut self) -> io::Result<AtomicWriteFile> {
        if let Some(file) = self.file.take() {
            return Ok(file);
        }
        let mut options = AtomicWriteFile::options();
        // It would fail for an owner that a user namespace does not map.
        #[cfg(unix)]
        atomic_write_file::unix::OpenOptionsExt::preserve_owner(&mut options, false);
        options.open(&self.target)
    }

    fn commit(mut self) -> io::Result<()> {
        let file = self.take_or_begin()?;
        if let Ok(old) = self.target.metadata() {
            keep_access(file.as_file(), &old)?;
        }
        file.commit()
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let file = self.take_or_begin()?;
        self.file.insert(file).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Checks that a new file could be made for `path`.
pub(super) fn check(path: &Path) -> io::Result<()> {
    NewFile::new(path)?.take_or_begin().map(drop)
}

/// Lets `write` write to `out`, through gzip if the name ends in `.gz`.
pub(super) fn packed_by_name<T>(
    path: &Path,
    out: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<T, Error> {
    if !format::is_gzip(path) {
        return write(out);
    }
    let mut packer = GzEncoder::new(out, Compression::default());
    let result = write(&mut packer)?;
    packer.finish()?;
    Ok(result)
}

/// Replaces the file with what `write` writes. Both the file and its folder are on the disk when it returns.
pub(crate) fn replace<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T, Error>) -> Result<T, Error> {
    let attempt = || {
        let mut file = NewFile::new(path)?;
        let result = packed_by_name(path, &mut file, write)?;
        file.commit()?;
        Ok(result)
    };
    attempt().map_err(|error: Error| error.in_file(path))
}
