//! Our own files: RON, as one named structure with a `version` field.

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

/// Reads a file of this kind and version.
pub(crate) fn read<T: DeserializeOwned>(source: impl Read, kind: StoredKind, version: u32) -> Result<T, Error> {
    let (mut text, mut found) = (String::new(), None);
    let mut lines = Lines::new(gunzipped(source)?);
    lines.rewind_for_good();
    lines.for_each(|line| {
        if found.is_none() && !line.text.is_empty() && !line.text.starts_with("//") {
            found = StoredKind::of_line(line.text).filter(|&found| found == kind);
            found.ok_or_else(|| Error::new(ErrorKind::Unrecognized, format!("this is not {}", kind.description())))?;
        }
        text.extend([line.indent, line.text, "\n"]);
        if text.len() > LARGEST { Err(too_large()) } else { Ok(()) }
    })?;
    found
        .ok_or_else(|| Error::new(ErrorKind::Unrecognized, format!("this is empty, and not {}", kind.description())))?;

    // The version is read alone first, since a later one may have changed all else.
    #[derive(Deserialize)]
    struct Workspace {
        version: u32,
    }
    #[derive(Deserialize)]
    struct SearchResult {
        version: u32,
    }
    let found = match kind {
        StoredKind::Workspace => parse::<Workspace>(&text)?.version,
        StoredKind::SearchResult => parse::<SearchResult>(&text)?.version,
    };
    if found != version {
        let cause =
            format!("this file has version {found}, and this Lifeboard knows only {version}; a newer one can read it");
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    parse(&text)
}

/// Writes a value with one line for each item down to `depth`.
pub(crate) fn write(value: &impl Serialize, depth: usize, mut out: impl Write) -> Result<(), Error> {
    let style = ron::ser::PrettyConfig::new().struct_names(true).new_line("\n").depth_limit(depth);
    let text = ron::ser::to_string_pretty(value, style).map_err(|error| Error::malformed(error.to_string()))? + "\n";
    if text.len() > LARGEST {
        return Err(too_large());
    }
    Ok(out.write_all(text.as_bytes())?)
}
