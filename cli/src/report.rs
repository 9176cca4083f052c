//! Writes what a command has found out, as text, JSON or CSV.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use clap::Args;
use lifeboard_engine::{Coord, Count, Rect};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::console::printable;

/// An integer that JSON gets in full, however large.
pub(crate) struct Integer<T>(pub(crate) T);

/// Most numbers fit a machine word, which is much quicker to write.
fn serialize_integer<S: Serializer>(
    small: Option<impl Serialize>,
    any: impl Display,
    out: S,
) -> Result<S::Ok, S::Error> {
    match small {
        Some(small) => small.serialize(out),
        None => RawValue::from_string(any.to_string()).map_err(serde::ser::Error::custom)?.serialize(out),
    }
}

impl Serialize for Integer<&Count> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_integer(u64::try_from(self.0).ok(), self.0, serializer)
    }
}

impl Serialize for Integer<&Coord> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_integer(i64::try_from(self.0).ok(), self.0, serializer)
    }
}

#[derive(Serialize)]
pub(crate) struct Bounds<'a> {
    x: Integer<&'a Coord>,
    y: Integer<&'a Coord>,
    width: Integer<&'a Count>,
    height: Integer<&'a Count>,
}

impl<'a> Bounds<'a> {
    pub(crate) fn of(Rect { corner, width, height }: &'a Rect) -> Self {
        Self { x: Integer(&corner.x), y: Integer(&corner.y), width: Integer(width), height: Integer(height) }
    }
}

/// Writes one object on one line.
pub(crate) fn write_json(out: &mut dyn Write, value: &impl Serialize) -> Result<()> {
    // JSON lets the control characters above 126 pass, and a terminal would obey them.
    let escape = |mark: char| if mark.is_control() { format!("\\u{:04x}", u32::from(mark)) } else { mark.into() };
    let mut text = serde_json::to_string(value)?;
    if !text.is_ascii() || text.contains('\x7f') {
        text = text.chars().map(escape).collect();
    }
    text.push('\n');
    Ok(out.write_all(text.as_bytes())?)
}

/// Writes one line of a table of facts.
pub(crate) fn field(out: &mut dyn Write, label: &str, value: impl Display) -> Result<()> {
    Ok(writeln!(out, "{}", format!("{label:<12}{}", printable(&value.to_string())).trim_end())?)
}

/// A line for each value, of which the first has the label.
pub(crate) fn fields(out: &mut dyn Write, label: &str, values: impl IntoIterator<Item: Display>) -> Result<()> {
    std::iter::once(label)
        .chain(std::iter::repeat(""))
        .zip(values)
        .try_for_each(|(label, value)| field(out, label, value))
}

pub(crate) fn describe(Rect { corner, width, height }: &Rect) -> String {
    format!("{width}x{height} at ({}, {})", corner.x, corner.y)
}

/// A row of CSV: the name and the value of each column.
#[derive(Default)]
pub(crate) struct Record(Vec<(&'static str, String)>);

/// Whether a spreadsheet would take this text for a formula, a number or a date.
fn is_evaluated(text: &str) -> bool {
    const WORDS: &str = "january february march april may june july august september october november december e am pm";
    let lower = text.to_lowercase();
    let is_of_a_number =
        |word: &str| word.is_empty() || WORDS.split(' ').any(|known| known == word || known.get(..3) == Some(word));
    let is_numeric =
        text.contains(char::is_numeric) && lower.split(|mark: char| !mark.is_alphabetic()).all(is_of_a_number);
    is_numeric || text.trim_start().starts_with(['=', '+', '-', '@']) || ["true", "false"].contains(&&*lower)
}

impl Record {
    pub(crate) fn number(mut self, column: &'static str, value: Option<impl Display>) -> Self {
        self.0.push((column, value.map(|value| value.to_string()).unwrap_or_default()));
        self
    }

    /// Text that a spreadsheet would evaluate gets an apostrophe before it.
    pub(crate) fn text(self, column: &'static str, value: Option<impl Display>) -> Self {
        let text = value.map(|value| printable(&value.to_string()));
        self.number(column, text.map(|text| if is_evaluated(&text) { format!("'{text}") } else { text }))
    }

    pub(crate) fn bounds(self, bounds: Option<&Rect>) -> Self {
        self.number("x", bounds.map(|rect| &rect.corner.x))
            .number("y", bounds.map(|rect| &rect.corner.y))
            .number("width", bounds.map(|rect| &rect.width))
            .number("height", bounds.map(|rect| &rect.height))
    }
}

fn write_csv(out: &mut Vec<u8>, values: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<()> {
    Ok(csv::Writer::from_writer(out).write_record(values)?)
}

/// What a command has found out about one pattern.
pub(crate) trait Report {
    fn write_text(&self, out: &mut dyn Write) -> Result<()>;
    fn json(&self) -> impl Serialize;
    /// At least one, and all with the same columns.
    fn records(&self) -> Vec<Record>;
}

#[derive(Args, Clone, Copy)]
pub(crate) struct Style {
    /// Write a line of JSON for each, in place of the text
    #[arg(long)]
    json: bool,
    /// Write a table of comma-separated values, under a header, in place of the text
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

/// A report that is ready to be printed.
#[derive(Default)]
pub(crate) struct Formatted {
    /// What comes before the first report.
    header: Vec<u8>,
    /// What comes before any other.
    separator: &'static str,
    body: Vec<u8>,
}

impl Formatted {
    pub(crate) fn print(&self, is_first: bool, out: &mut dyn Write) -> Result<()> {
        out.write_all(if is_first { &self.header } else { self.separator.as_bytes() })?;
        Ok(out.write_all(&self.body)?)
    }
}

impl Style {
    pub(crate) const JSON: Self = Self { json: true, csv: false };

    /// Formats a report. One of several comes with the `path` of its pattern.
    pub(crate) fn format(self, path: Option<&Path>, report: &impl Report) -> Result<Formatted> {
        #[derive(Serialize)]
        struct WithPath<'a, T> {
            #[serde(skip_serializing_if = "Option::is_none")]
            path: Option<&'a str>,
            #[serde(flatten)]
            rest: T,
        }
        let (path, mut formatted) = (path.map(Path::to_string_lossy), Formatted::default());
        if self.json {
            write_json(&mut formatted.body, &WithPath { path: path.as_deref(), rest: report.json() })?;
        } else if self.csv {
            let first = path.as_ref().map(|path| Record::default().text("path", Some(path))).unwrap_or_default();
            for record in report.records() {
                let columns = first.0.iter().chain(&record.0);
                if formatted.header.is_empty() {
                    write_csv(&mut formatted.header, columns.clone().map(|(name, _)| name))?;
                }
                write_csv(&mut formatted.body, columns.map(|(_, value)| value))?;
            }
        } else {
            fields(&mut formatted.body, "Path:", &path)?;
            report.write_text(&mut formatted.body)?;
            formatted.separator = if path.is_some() { "\n" } else { "" };
        }
        Ok(formatted)
    }
}
