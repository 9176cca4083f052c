//! Lists objects with their counts, as JSON and as text.

use std::io::Write;

use anyhow::Result;
use lifeboard_engine::{Apgcode, Haul, Object, Rect};
use serde::Serialize;

use crate::console::printable;
use crate::report::{Bounds, field, write_json};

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
        let sample = row.samples.iter().flatten().next().map_or("", String::as_str);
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

/// Writes the result of `search` or `merge`.
pub(crate) fn write_haul(out: &mut dyn Write, haul: &Haul, json: bool) -> Result<()> {
    #[derive(Serialize)]
    struct Json<'a> {
        rule: String,
        seed: &'a str,
        soups: u64,
        objects: Vec<Row<'a>>,
        unsettled: Vec<String>,
    }
    let search = &haul.search;
    let ids = |soups: &[u64]| soups.iter().map(|&soup| search.id(soup)).collect::<Vec<_>>();
    let rows = haul.ranked().into_iter().map(|(apgcode, tally)| Row {
        samples: Some(ids(&tally.samples)),
        ..Row::new(apgcode, apgcode.name(&search.rule), tally.count)
    });
    let (objects, unsettled): (Vec<_>, _) = (rows.collect(), ids(&haul.unsettled));
    if json {
        let (rule, soups) = (search.rule.to_string(), haul.soups());
        return write_json(out, &Json { rule, seed: &search.seed, soups, objects, unsettled });
    }
    field(out, "Rule:", &search.rule)?;
    field(out, "Seed:", &search.seed)?;
    let of = if haul.soups() < search.soups { format!(" of {}", search.soups) } else { String::new() };
    field(out, "Soups:", format_args!("{}{of}", haul.soups()))?;
    field(out, "Objects:", objects.iter().map(|row| u128::from(row.count)).sum::<u128>())?;
    field(out, "Unsettled:", if unsettled.is_empty() { "none".into() } else { unsettled.join(" ") })?;
    write_table(out, &objects)
}
