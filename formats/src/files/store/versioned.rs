//! Our own files: RON, as one named structure with a `version` field.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::container::gunzipped;
use crate::error::{Error, ErrorKind};
use crate::files::save;
use crate::text::lines::decoded;
use crate::text::stored_kind::StoredKind;

/// Our files are read whole, so they have a limit of their own.
const MAX_BYTES: usize = 1 << 30;
/// The structure's name comes within so many bytes.
const HEAD_BYTES: u64 = 1 << 16;

fn too_large() -> Error {
    Error::too_large("the file is over the limit of 1 GiB")
}

/// The text of one of our files, with blanks in place of the structure's name, so that any type can read it.
pub struct Text(String);

impl Text {
    fn read(source: impl Read, kind: StoredKind) -> Result<Self, Error> {
        let (mut source, mut bytes) = (decoded(gunzipped(source)?), Vec::new());
        source.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
        let head = String::from_utf8_lossy(&bytes);
        let first = head.split(['\n', '\r']).map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//"));
        let Some(first) = first.filter(|line| StoredKind::of_line(line) == Some(kind)) else {
            let empty = if first.is_none() { "empty, and " } else { "" };
            return Err(Error::new(ErrorKind::Unrecognized, format!("this is {empty}not {}", kind.description())));
        };
        let start = first.as_ptr().addr() - head.as_ptr().addr();
        let name = start..start + first.find('(').unwrap_or(0);
        bytes[name].fill(b' ');
        source.take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_BYTES {
            return Err(too_large());
        }
        Ok(Self(String::from_utf8(bytes).expect("the decoder gives UTF-8")))
    }

    /// Reads it as the fields of a type.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        ron::from_str(&self.0).map_err(|error| {
            let start = error.span.start;
            Error::malformed(error.code.to_string()).on_line(start.line as u64).in_column(start.col as u64)
        })
    }
}

/// The fields of one of our files in its latest version. One of them is `version`.
pub trait Versioned: Serialize + DeserializeOwned {
    /// Which file it is.
    const KIND: StoredKind;
    /// Its latest version, counted from 1.
    const VERSION: u32;
    /// How many levels of the structure have a line for each item.
    const LEVELS_ON_OWN_LINES: usize = usize::MAX;

    /// Reads an older version. By default that only lacks some fields, which have defaults.
    fn migrate(_version: u32, text: &Text) -> Result<Self, Error> {
        text.parse()
    }

    /// Reads any version up to the latest.
    fn read(source: impl Read) -> Result<Self, Error> {
        // The number is read alone first, since another version may differ in all else.
        #[derive(Deserialize)]
        struct Numbered {
            version: u32,
        }
        let (text, latest) = (Text::read(source, Self::KIND)?, Self::VERSION);
        match text.parse::<Numbered>()?.version {
            0 => Err(Error::malformed("there has never been a version 0 of this file")),
            older if older < latest => Self::migrate(older, &text),
            newer if newer > latest => Err(Error::new(
                ErrorKind::Unsupported,
                format!(
                    "this file has version {newer}, and this Lifeboard knows only {latest}; a newer one can read it"
                ),
            )),
            _ => text.parse(),
        }
    }

    /// Writes the latest version.
    fn write(&self, mut out: impl Write) -> Result<(), Error> {
        let style =
            ron::ser::PrettyConfig::new().struct_names(true).new_line("\n").depth_limit(Self::LEVELS_ON_OWN_LINES);
        let text = ron::ser::to_string_pretty(self, style).map_err(|error| Error::malformed(error.to_string()))? + "\n";
        if text.len() > MAX_BYTES {
            return Err(too_large());
        }
        Ok(out.write_all(text.as_bytes())?)
    }

    /// Reads the file at `path`.
    fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        read_file(path, Self::read)
    }

    /// Replaces the file at `path`, whole or not at all, and makes its folder if that is missing.
    fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        std::fs::create_dir_all(save::folder_of(path.as_ref()))?;
        save::replace(path.as_ref(), |out| self.write(out))
    }
}

/// Reads a file, and names it in any error.
pub(super) fn read_file<T>(path: impl AsRef<Path>, read: fn(File) -> Result<T, Error>) -> Result<T, Error> {
    File::open(&path).map_err(Error::from).and_then(read).map_err(|error| error.in_file(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Serialize, Deserialize)]
    struct Letters {
        letters: String,
    }

    impl Versioned for Letters {
        const KIND: StoredKind = StoredKind::Workspace;
        const VERSION: u32 = 2;

        fn migrate(_: u32, text: &Text) -> Result<Self, Error> {
            #[derive(Deserialize)]
            struct Version1 {
                slot: char,
            }
            Ok(Self { letters: text.parse::<Version1>()?.slot.into() })
        }
    }

    #[test]
    fn an_older_version_is_migrated_and_no_other_is_read() {
        let read = |fields: &str| Letters::read(format!("// mine\n Workspace({fields})").as_bytes());
        let fields = ["version: 1, slot: 'a'", "version: 2, letters: \"abc\""];
        assert_eq!(fields.map(|fields| read(fields).unwrap().letters), ["a", "abc"]);
        let refusals = ["version: 0, slot: 'a'", "version: 3"].map(|fields| read(fields).unwrap_err().kind());
        assert_eq!(refusals, [ErrorKind::Malformed, ErrorKind::Unsupported]);
    }
}
