//! Writes what a command has found out, as text, JSON or CSV.

mod table;
mod text;

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use clap::Args;
use lifeboard_formats::quoting::printable;
use serde::Serialize;
use table::Columns;
pub(crate) use text::{census_columns, write_census};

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

/// What a command has found out about one pattern.
pub(crate) trait Report: Serialize {
    fn write_text(&self, out: &mut dyn Write) -> Result<()>;
    /// Those of its fields that CSV has, as [`Columns`] takes them.
    fn columns(&self) -> String;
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

/// Where a pattern came from, as far as that tells it from others.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin<'a> {
    pub(crate) path: Option<&'a Path>,
    pub(crate) line: Option<u64>,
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

    /// Formats a report on a pattern.
    pub(crate) fn format(self, origin: Origin, report: &impl Report) -> Result<Formatted> {
        #[derive(Serialize)]
        struct WithOrigin<'a, T> {
            #[serde(skip_serializing_if = "Option::is_none")]
            path: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            line: Option<u64>,
            #[serde(flatten)]
            rest: T,
        }
        let (path, line, mut formatted) = (origin.path.map(Path::to_string_lossy), origin.line, Formatted::default());
        let whole = WithOrigin { path: path.as_deref(), line, rest: report };
        if self.json {
            write_json(&mut formatted.body, &whole)?;
        } else if self.csv {
            let own = report.columns();
            let columns = [path.as_ref().map_or("", |_| "path"), line.map_or("", |_| "line"), &own].join(" ");
            Columns(&columns).write_header(&mut formatted.header)?;
            Columns(&columns).write_rows(&mut serde_json::to_value(whole)?, &mut formatted.body)?;
        } else {
            fields(&mut formatted.body, "Path:", &path)?;
            fields(&mut formatted.body, "Line:", line)?;
            report.write_text(&mut formatted.body)?;
            formatted.separator = if path.is_some() || line.is_some() { "\n" } else { "" };
        }
        Ok(formatted)
    }

    /// Prints a report that is on no file.
    pub(crate) fn print(self, report: impl Report, out: &mut dyn Write) -> Result<()> {
        self.print_all([report], out)
    }

    /// Prints some reports that are on no file.
    pub(crate) fn print_all(self, reports: impl IntoIterator<Item: Report>, out: &mut dyn Write) -> Result<()> {
        let mut reports = reports.into_iter().enumerate();
        reports.try_for_each(|(index, report)| self.format(Origin::default(), &report)?.print(index == 0, out))
    }
}
