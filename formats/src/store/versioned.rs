//! Our own files: RON, as one named structure with a `version` field.
//!
//! Each version of a file is a type, which names the one before it and how to migrate from that. An old file is read as
//! its own version, and migrated one version at a time.

use std::io::{Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::container::gunzipped;
use crate::text::lines::Lines;
use crate::text::stored_kind::StoredKind;
use crate::{Error, ErrorKind};

/// Our files are read whole, so they have a limit of their own.
const LARGEST: usize = 1 << 30;

fn too_large() -> Error {
    Error::too_large("the file is over the limit of 1 GiB")
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    ron::from_str(text).map_err(|error| {
        let start = error.span.start;
        Error::malformed(error.code.to_string()).on_line(start.line as u64).in_column(start.col as u64)
    })
}

/// One version of one of our files.
pub(super) trait Version: DeserializeOwned {
    const NUMBER: u32;
    /// The version before. The first names itself.
    type Previous: Version;

    fn migrate(previous: Self::Previous) -> Result<Self, Error>;
}

/// Reads a text that has this version number, and brings it up to version `T`.
fn parse_and_migrate<T: Version>(text: &str, number: u32) -> Result<T, Error> {
    if number == T::NUMBER {
        return parse(text);
    }
    if number < T::NUMBER && T::Previous::NUMBER < T::NUMBER {
        return T::migrate(parse_and_migrate(text, number)?);
    }
    if number < T::NUMBER {
        return Err(Error::malformed(format!("there has never been a version {number} of this file")));
    }
    let cause =
        format!("this file has version {number}, and this Lifeboard knows only {}; a newer one can read it", T::NUMBER);
    Err(Error::new(ErrorKind::Unsupported, cause))
}

/// The text of a file of this kind, with blanks in place of the structure's name, so that any type can read it.
fn read_text(source: impl Read, kind: StoredKind) -> Result<String, Error> {
    let mut lines = Lines::new(gunzipped(source)?);
    lines.rewind_for_good();
    let mut text = String::new();
    let mut is_named = false;
    lines.for_each(|line| {
        text += line.indent;
        if is_named || line.text.is_empty() || line.text.starts_with("//") {
            text += line.text;
        } else if StoredKind::of_line(line.text) == Some(kind) {
            let (name, fields) = line.text.split_at(line.text.find('(').expect("a name ends in a bracket"));
            text += &" ".repeat(name.len());
            text += fields;
            is_named = true;
        } else {
            return Err(Error::new(ErrorKind::Unrecognized, format!("this is not {}", kind.description())));
        }
        text.push('\n');
        if text.len() > LARGEST { Err(too_large()) } else { Ok(()) }
    })?;
    if !is_named {
        return Err(Error::new(ErrorKind::Unrecognized, format!("this is empty, and not {}", kind.description())));
    }
    Ok(text)
}

/// Reads a file of this kind, in version `T` or any before it.
pub(super) fn read<T: Version>(source: impl Read, kind: StoredKind) -> Result<T, Error> {
    // The number is read alone first, since another version may differ in all else.
    #[derive(Deserialize)]
    struct Numbered {
        version: u32,
    }
    let text = read_text(source, kind)?;
    parse_and_migrate(&text, parse::<Numbered>(&text)?.version)
}

/// Writes a value with one line for each item down to `depth`.
pub(super) fn write(value: &impl Serialize, depth: usize, mut out: impl Write) -> Result<(), Error> {
    let style = ron::ser::PrettyConfig::new().struct_names(true).new_line("\n").depth_limit(depth);
    let text = ron::ser::to_string_pretty(value, style).map_err(|error| Error::malformed(error.to_string()))? + "\n";
    if text.len() > LARGEST {
        return Err(too_large());
    }
    Ok(out.write_all(text.as_bytes())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Deserialize)]
    struct First {
        slot: char,
    }

    #[derive(Deserialize)]
    struct Second {
        slots: Vec<char>,
    }

    #[derive(Debug, Deserialize)]
    struct Third {
        letters: String,
    }

    impl Version for First {
        const NUMBER: u32 = 1;
        type Previous = Self;

        fn migrate(previous: Self) -> Result<Self, Error> {
            Ok(previous)
        }
    }

    impl Version for Second {
        const NUMBER: u32 = 2;
        type Previous = First;

        fn migrate(previous: First) -> Result<Self, Error> {
            Ok(Self { slots: vec![previous.slot] })
        }
    }

    impl Version for Third {
        const NUMBER: u32 = 3;
        type Previous = Second;

        fn migrate(previous: Second) -> Result<Self, Error> {
            Ok(Self { letters: previous.slots.into_iter().collect() })
        }
    }

    #[test]
    fn each_older_version_is_migrated_and_no_other_is_read() {
        let read = |fields: &str| read::<Third>(format!("Workspace({fields})").as_bytes(), StoredKind::Workspace);
        let fields = ["version: 1, slot: 'a'", "version: 2, slots: ['a', 'b']", "version: 3, letters: \"abc\""];
        assert_eq!(fields.map(|fields| read(fields).unwrap().letters), ["a", "ab", "abc"]);
        let refusals = ["version: 0, slot: 'a'", "version: 4"].map(|fields| read(fields).unwrap_err().kind());
        assert_eq!(refusals, [ErrorKind::Malformed, ErrorKind::Unsupported]);
    }
}
