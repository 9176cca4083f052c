//! Takes off gzip and zip. Both are known by their content, and nothing is unpacked to disk.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use crate::error::{Error, ErrorKind, Remedy, quoted};
use crate::limits;
use crate::limits::Metered;

/// Enough of a file's start for any signature.
const PEEK: u64 = 64;
/// A message names no more entries than this, so no more are looked for.
const MAX_ENTRIES_NAMED: usize = 20;
/// Golly's zips hold these beside their patterns, and some of them quote one.
const NOT_PATTERNS: [&str; 9] = ["py", "lua", "pl", "rule", "table", "tree", "icons", "html", "htm"];

pub(crate) enum Container<'a> {
    Single(Box<dyn BufRead + 'a>),
    Zip(Vec<u8>),
}

/// The source, with its first bytes in the buffer however slowly they come.
fn peekable<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    let mut start = Vec::new();
    source.by_ref().take(PEEK).read_to_end(&mut start)?;
    // A terminal would wait for more after its end.
    let rest = if (start.len() as u64) < PEEK { 0 } else { u64::MAX };
    Ok(Box::new(Cursor::new(start).chain(BufReader::new(source.take(rest)))))
}

fn metered(inner: impl Read) -> impl Read {
    Metered {
        inner,
        left: limits::UNPACKED,
        refusal: || Error::too_large("the file unpacks to more than the limit of 16 GiB"),
    }
}

/// Says what is wrong with gzip data in our words.
struct Gunzip<R>(MultiGzDecoder<R>);

impl<R: BufRead> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::other(Error::malformed(format!("the gzip data is damaged or cut off ({error})"))),
        })
    }
}

/// The content of a file that may be packed with gzip.
pub(crate) fn gunzipped<'a>(source: impl Read + 'a) -> Result<Box<dyn BufRead + 'a>, Error> {
    let mut source = peekable(source)?;
    if !source.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
        return Ok(source);
    }
    Ok(peekable(metered(Gunzip(MultiGzDecoder::new(source))))?)
}

pub(crate) fn is_zip(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04")
}

fn zip_too_large() -> Error {
    Error::too_large("the zip is over the limit of 1 GiB")
}

/// Refuses a zip whose size is known to be over the limit, before any memory is spent on it.
pub(crate) fn check_size(file: &mut File) -> Result<(), Error> {
    if file.metadata()?.len() <= limits::ZIP {
        return Ok(());
    }
    let mut start = [0; 4];
    file.read_exact(&mut start)?;
    if is_zip(&start) { Err(zip_too_large()) } else { Ok(file.rewind()?) }
}

pub(crate) fn open<'a>(source: impl Read + 'a) -> Result<Container<'a>, Error> {
    let mut source = gunzipped(source)?;
    if !is_zip(source.fill_buf()?) {
        return Ok(Container::Single(source));
    }
    // A zip's directory is at its end, and a pipe cannot go back.
    let mut bytes = Vec::new();
    Metered { inner: source, left: limits::ZIP, refusal: zip_too_large }.read_to_end(&mut bytes)?;
    Ok(Container::Zip(bytes))
}

fn unreadable(error: zip::result::ZipError) -> Error {
    Error::malformed(format!("the zip cannot be read ({error})"))
}

#[derive(Clone)]
pub(crate) struct Zip<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Zip<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        ZipArchive::new(Cursor::new(bytes)).map(Self).map_err(unreadable)
    }

    pub(crate) fn name(&self, index: usize) -> String {
        self.0.name_for_index(index).and_then(Result::ok).unwrap_or_default().into_owned()
    }

    fn content(&mut self, index: usize) -> Result<Box<dyn BufRead + '_>, Error> {
        gunzipped(metered(self.0.by_index(index).map_err(unreadable)?))
    }

    /// The first few entries that are patterns. One that cannot be opened may be, so it counts.
    pub(crate) fn entries(&mut self, is_pattern: fn(&mut dyn BufRead) -> bool) -> Vec<usize> {
        let count = self.0.len();
        let wanted = |&index: &usize| {
            let name = self.name(index);
            let is_litter = name.split('/').any(|part| part.starts_with('.') && part != "." || part == "__MACOSX");
            let is_other = name.rsplit_once('.').is_some_and(|(_, extension)| NOT_PATTERNS.contains(&extension));
            !name.ends_with('/')
                && !is_litter
                && !is_other
                && self.content(index).map_or(true, |mut content| is_pattern(&mut content))
        };
        (0..count).filter(wanted).take(MAX_ENTRIES_NAMED + 1).collect()
    }

    /// The entry with this path, or else all whose path ends in it.
    pub(crate) fn named(&self, name: &str) -> Vec<usize> {
        let ending = format!("/{name}");
        let ends_so = |&index: &usize| self.name(index).ends_with(&ending);
        self.0.index_for_name(name).map_or_else(|| (0..self.0.len()).filter(ends_so).collect(), |index| vec![index])
    }

    /// The entry with this file name: that beside the entry `other`, or else the one nearest the root.
    pub(crate) fn nearest(&self, name: &str, other: usize) -> Option<usize> {
        let beside = self.name(other).rsplit_once('/').map(|(folder, _)| format!("{folder}/{name}"));
        let beside = beside.and_then(|path| self.0.index_for_name(&path));
        beside.or_else(|| self.named(name).into_iter().min_by_key(|&index| self.name(index).matches('/').count()))
    }

    /// Reads an entry, and names it in any error that names no other file.
    pub(crate) fn read_entry<T>(
        &mut self,
        index: usize,
        read: impl FnOnce(&mut dyn BufRead) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let name = self.name(index);
        self.content(index).and_then(|mut content| read(&mut content)).map_err(|error| error.in_entry(&name))
    }

    /// The entry that is `wanted`, or else the one pattern in the zip.
    pub(crate) fn choose(
        &mut self,
        wanted: Option<&str>,
        is_pattern: fn(&mut dyn BufRead) -> bool,
    ) -> Result<usize, Error> {
        let (problem, entries) = match wanted.map(|name| (quoted(name), self.named(name))) {
            Some((name, entries)) if entries.is_empty() => (format!("no {name}, but"), self.entries(is_pattern)),
            Some((_, entries)) if entries.len() == 1 => return Ok(entries[0]),
            Some((name, entries)) => (format!("{name} more than once:"), entries),
            None => ("several patterns:".into(), self.entries(is_pattern)),
        };
        match entries[..] {
            [] => Err(Error::new(ErrorKind::Unrecognized, "there is no pattern in the zip")),
            [index] if wanted.is_none() => Ok(index),
            _ => {
                let names: Vec<_> = entries.iter().take(MAX_ENTRIES_NAMED).map(|&index| self.name(index)).collect();
                let list = names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
                let more = if entries.len() > names.len() { " and more" } else { "" };
                let cause = format!("the zip holds {problem} {list}{more}");
                Err(Error::new(ErrorKind::Unsupported, cause).with_remedy(Remedy::ChooseEntry).with_choices(names))
            }
        }
    }
}
