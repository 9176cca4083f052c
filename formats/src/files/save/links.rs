//! Where a path leads.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The number of this process's open descriptor that `path` names, as `/dev/fd/1` does.
fn descriptor(path: &Path) -> Option<u32> {
    let number = path.file_name()?.to_str()?.parse().ok()?;
    (folder_of(path).canonicalize().ok()? == Path::new("/dev/fd").canonicalize().ok()?).then_some(number)
}

/// The file or the descriptor that `path` leads to. It need not exist.
pub(super) fn follow(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Some(target) = fs::read_link(&path).ok().filter(|_| descriptor(&path).is_none()) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Opens what `path` leads to if that is written in place: a pipe, a device, or a descriptor, whatever is behind it.
pub(super) fn open_stream(path: &Path) -> io::Result<Option<File>> {
    #[cfg(unix)]
    use std::os::fd::AsFd;

    Ok(Some(match descriptor(&follow(path)?) {
        // A copy of the descriptor shares its position with the shell that opened it.
        #[cfg(unix)]
        Some(1) => io::stdout().as_fd().try_clone_to_owned()?.into(),
        #[cfg(unix)]
        Some(2) => io::stderr().as_fd().try_clone_to_owned()?.into(),
        Some(_) => OpenOptions::new().append(true).open(path)?,
        None if path.metadata().is_ok_and(|metadata| !metadata.is_file()) => {
            OpenOptions::new().write(true).open(path)?
        }
        None => return Ok(None),
    }))
}
