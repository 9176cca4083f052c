//! Keeps other writers away from a file.
//!
//! The file itself cannot be locked, because saving replaces it, and a lock on its folder would not reach other hosts of
//! a network file system. So a hidden file beside it is locked, and is removed by whoever holds it last.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::links;

/// The lock of a file. The system lets go of it however its holder ends.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Waits until nobody else has the lock of the file at `path`.
    pub(crate) fn wait_for(path: &Path) -> io::Result<Option<Self>> {
        Self::take(path, |file| file.lock().map_err(TryLockError::Error))
    }

    /// The lock of the file at `path`, unless somebody else has it.
    pub fn try_for(path: &Path) -> io::Result<Option<Self>> {
        Self::take(path, File::try_lock)
    }

    fn take(path: &Path, lock: fn(&File) -> Result<(), TryLockError>) -> io::Result<Option<Self>> {
        let target = links::follow(path)?;
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        let path = target.with_file_name(format!(".{}.lock", &name[..name.floor_char_boundary(200)]));
        loop {
            // One that another user left behind can still be locked for reading, on a local disk.
            let writable = OpenOptions::new().write(true).create(true).truncate(false).open(&path);
            let file = writable.or_else(|error| File::open(&path).map_err(|_| error))?;
            // Some file systems have no locks, and a save without one is better than none.
            if let Err(TryLockError::WouldBlock) = lock(&file) {
                return Ok(None);
            }
            // The last holder may have removed the file in the meantime, and another have made a new one.
            let held = Handle::from_file(file)?;
            match Handle::from_path(&path) {
                Ok(named) if named == held => return Ok(Some(Self { path, _held: held })),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that stays behind does no harm.
        let _ = fs::remove_file(&self.path);
    }
}
