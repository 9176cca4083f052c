//! Lists objects with their counts, as JSON and as text.

use std::io::Write;

use anyhow::Result;
use lifeboard_engine::{Apgcode, Object, Occurrences, Rect};
use serde::Serialize;

use crate::console::printable;
use crate::report::Bounds;

/// No screen shows a longer code, so it sticks out of its column instead of padding every row.
const WIDEST_COLUMN: usize = 1000;

#[derive(Serialize)]
pub(crate) struct Row<'a> {
    apgcode: &'a str,
    name: Option<&'a str>,
    count: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    samples: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    places: Option<Vec<Bounds<'a>>>,
}

impl<'a> Row<'a> {
    pub(crate) fn new(apgcode: &'a Apgcode, name: Option<&'a str>, count: u64) -> Self {
        Self { apgcode: apgcode.as_str(), name, count, samples: None, places: None }
    }

    pub(crate) fn of(Occurrences { object, places, .. }: &'a Occurrences) -> Self {
        Self::new(object.apgcode(), object.name(), places.len() as u64)
    }

    pub(crate) fn sampled(apgcode: &'a str, name: Option<&'a str>, count: u64, samples: Vec<String>) -> Self {
        Self { apgcode, name, count, samples: Some(samples), places: None }
    }

    pub(crate) fn sample(&self) -> Option<&str> {
        self.samples.iter().flatten().next().map(String::as_str)
    }

    pub(crate) fn with_places(self, places: Option<&'a [Rect]>) -> Self {
        Self { places: places.map(|places| places.iter().map(Bounds::of).collect()), ..self }
    }
}

/// An object's name and code, or its code alone.
pub(crate) fn name_and_code(object: &Object) -> String {
    object.name().map_or_else(|| object.apgcode().to_string(), |name| format!("{name} ({})", object.apgcode()))
}

/// Writes the rows under a blank line and a heading, if there are any.
pub(crate) fn write_table(out: &mut dyn Write, rows: &[Row]) -> Result<()> {
    let Some(first) = rows.first() else { return Ok(()) };
    let heading = ["Count", "Apgcode", "Name", if first.samples.is_some() { "Sample" } else { "" }].map(String::from);
    let cells = |row: &Row| {
        let sample = row.sample().unwrap_or_default();
        [row.count.to_string(), row.apgcode.into(), row.name.unwrap_or_default().into(), printable(sample)]
    };
    let lines: Vec<_> = std::iter::once(heading).chain(rows.iter().map(cells)).collect();
    let lengths = |column: usize| lines.iter().map(move |line| line[column].len());
    let [a, b, c] =
        [0, 1, 2].map(|column| lengths(column).filter(|&length| length <= WIDEST_COLUMN).max().unwrap_or(0));
    writeln!(out)?;
    for [count, apgcode, name, sample] in &lines {
        writeln!(out, "{}", format!("{count:>a$}  {apgcode:b$}  {name:c$}  {sample}").trim_end())?;
    }
    Ok(())
}
