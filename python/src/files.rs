//! Patterns from and to text, files and pictures.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use lifeboard_engine::NamedPattern;
use lifeboard_formats::render::{ImageFormat, RenderOptions};
use lifeboard_formats::save::{Content, Destination};
use lifeboard_formats::{Format, Loaded, Output, ReadOptions, WriteOptions};
use num_bigint::BigInt;
use pyo3::prelude::*;

use crate::calls::{Result, detached, invalid, warn};
use crate::convert::{Frame, count, read_options, rect, small};
use crate::document::Document;

/// Reads under a rule, whose suffix may give a board.
fn read(py: Python, rule: Option<&str>, read: impl FnOnce(ReadOptions) -> Result<Loaded> + Send) -> Result<Document> {
    let (name, suffix) = rule.map(|rule| rule.split_once(':').unwrap_or((rule, ""))).unzip();
    let loaded = detached(py, |_| read(read_options(name)))?;
    warn(py, &loaded.warnings)?;
    let document = Document { document: loaded.document.clone(), source: Some(loaded.into()) };
    let document = document.with_world(document.world().clone());
    match suffix {
        None | Some("") => Ok(document),
        Some(edges) => document.with_edges(edges, None),
    }
}

#[pyfunction]
pub(crate) fn parse(py: Python, text: &[u8], rule: Option<&str>) -> Result<Document> {
    let word = str::from_utf8(text).ok().map(str::trim).filter(|word| !word.contains('\n'));
    read(py, rule, |options| {
        let loaded = word.and_then(|word| options.read_word(word)).unwrap_or_else(|| options.read(text));
        loaded.map_err(|error| {
            match word.filter(|word| word.starts_with(char::is_alphabetic) && !word.contains(['=', '$'])) {
                Some(word) if Path::new(word).is_file() => invalid(format!("{word:?} is a file, which load() reads")),
                Some(word) if NamedPattern::find(word).is_none() && !word.contains('_') => {
                    let nearest = NamedPattern::nearest_name(word).map(|name| format!("; the nearest is {name:?}"));
                    invalid(format!("no pattern is called {word:?}{}", nearest.unwrap_or_default()))
                }
                _ => error.into(),
            }
        })
    })
}

#[pyfunction]
pub(crate) fn load(py: Python, path: PathBuf, rule: Option<&str>) -> Result<Document> {
    // The current folder may change before it is saved.
    let whole = std::path::absolute(&path).ok();
    read(py, rule, |options| Ok(Loaded { path: whole, ..options.load(&path)? }))
}

/// The document with the file of its rule, unless a reader would find that anyway.
fn self_contained(document: &Document) -> lifeboard_formats::Document {
    let mut whole = document.document.clone();
    whole.embed_rule_unless_found(None);
    whole
}

/// With `is_whole` it is for a pickle, which takes any rule file along and need not suit Golly.
#[pyfunction]
pub(crate) fn write(py: Python, document: &Document, format: &str, is_whole: bool) -> Result<Vec<u8>> {
    let (format, mut written, mut bytes): (Format, _, _) = (format.parse()?, self_contained(document), Vec::new());
    written.embeds_rule |= is_whole && written.world.rule().definition().is_some();
    let output = Output::new(format, WriteOptions::default());
    let warnings = detached(py, |_| Ok(output.write(&written, false, Growing(&mut bytes))?))?;
    warn(py, warnings.iter().filter(|_| !is_whole)).map(|()| bytes)
}

/// A vector that fails, where another would abort, if it cannot grow.
struct Growing<'a>(&'a mut Vec<u8>);

impl Write for Growing<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.0.len() + bytes.len() > self.0.capacity() {
            // It doubles, and Python makes a copy or two.
            lifeboard_engine::system::ensure_memory(4 * self.0.len() as u64)
                .map_err(|_| std::io::ErrorKind::OutOfMemory)?;
        }
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[pyfunction]
pub(crate) fn save(py: Python, document: &Document, path: PathBuf, format: Option<&str>, force: bool) -> Result<()> {
    let wishes =
        WriteOptions { format: format.map(str::parse).transpose()?, path: Some(&path), ..WriteOptions::default() };
    let (result, source) =
        (self_contained(document), document.source.as_deref().filter(|source| source.path.is_some()));
    let output = source.map_or(Output::new(Format::Rle, wishes), |source| Output::of(source, &result.world, wishes));
    if !force && let Some(source) = document.source_at(&path) {
        // Any other rule, surface or notes are what the user has asked for.
        let asked = Loaded { document: result.with_world(source.document.world.clone()), ..source.clone() };
        let changing =
            Output::of(source, &result.world, WriteOptions { sets_rule: true, sets_surface: true, ..wishes });
        changing.check_replacing(&asked, &result).map_err(|error| error.in_file(&path))?;
    }
    let warnings = detached(py, |_| {
        Ok(Destination::open(&path, Content::Pattern)?.save(|out| output.write(&result, false, out))?)
    })?;
    warn(py, warnings)
}

/// The fields of the Python half's `Look`.
#[derive(FromPyObject)]
pub(crate) struct Look {
    generations: BigInt,
    every: BigInt,
    delay: f64,
    cell_size: Option<BigInt>,
    fit: Option<[u32; 2]>,
    view: Option<Frame>,
    follow: bool,
    seamless: bool,
}

#[pyfunction]
pub(crate) fn save_picture(path: PathBuf, bytes: &[u8]) -> Result<()> {
    Ok(Destination::open(path, Content::Picture)?.save(|out| Ok(out.write_all(bytes)?))?)
}

#[pyfunction]
pub(crate) fn render(py: Python, document: &Document, format: &str, look: Look) -> Result<Vec<u8>> {
    let format =
        ImageFormat::from_path(format!("picture.{format}")).ok_or_else(|| invalid("a picture is png, svg or gif"))?;
    detached(py, |tuning| {
        let options = RenderOptions {
            generations: count(look.generations, "generations")?,
            every: count(look.every, "every")?,
            delay: Duration::try_from_secs_f64(look.delay).map_err(|_| invalid("delay is a number of seconds"))?,
            cell_size: look.cell_size.map(|pixels| small(&pixels.max(1.into()), "cell_size")).transpose()?,
            fit: look.fit,
            view: look.view.map(rect).transpose()?,
            follow: look.follow,
            seamless: look.seamless,
            tuning,
            ..RenderOptions::default()
        };
        let mut bytes = Vec::new();
        options.render(&document.document, format, Growing(&mut bytes))?;
        Ok(bytes)
    })
}
