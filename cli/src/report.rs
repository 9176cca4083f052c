//! Describes a pattern, as JSON and as text.

use std::fmt::Display;
use std::io::Write;

use anyhow::Result;
use lifeboard_engine::{Count, Rect, Rule, Topology};
use lifeboard_formats::{Document, Format};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::console::printable;

/// An integer that JSON gets in full, however large.
pub(crate) struct Integer<T>(pub(crate) T);

impl<T: Display> Serialize for Integer<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.to_string()).map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

/// Writes one object on one line.
pub(crate) fn write_json(out: &mut dyn Write, value: &impl Serialize) -> Result<()> {
    // JSON lets the control characters above 126 pass, and a terminal would obey them.
    let escape = |mark: char| if mark.is_control() { format!("\\u{:04x}", u32::from(mark)) } else { mark.into() };
    let text = serde_json::to_string(value)?;
    Ok(writeln!(out, "{}", if text.contains(char::is_control) { text.chars().map(escape).collect() } else { text })?)
}

/// What `info` and `run` tell of a pattern. It holds no cells, so that a run need not copy its own out.
pub(crate) struct Summary<'a> {
    pub(crate) format: Format,
    /// The source of the name, author and comments.
    pub(crate) notes: &'a Document,
    pub(crate) rule: &'a Rule,
    pub(crate) topology: Topology,
    pub(crate) generation: Count,
    pub(crate) population: Count,
    pub(crate) bounds: Option<Rect>,
}

#[derive(Serialize)]
struct Json<'a> {
    format: &'a str,
    name: Option<&'a str>,
    author: Option<&'a str>,
    comments: &'a [String],
    rule: String,
    edges: &'a str,
    size: Option<[u64; 2]>,
    generation: Integer<&'a Count>,
    population: Integer<&'a Count>,
    bounds: Option<Bounds>,
    surface: Option<String>,
    states: usize,
}

#[derive(Serialize)]
struct Bounds {
    x: Integer<String>,
    y: Integer<String>,
    width: Integer<String>,
    height: Integer<String>,
}

impl<'a> Summary<'a> {
    pub(crate) fn of(document: &'a Document, format: Format) -> Self {
        let world = &document.world;
        Self {
            format,
            notes: document,
            rule: world.rule(),
            topology: world.topology(),
            generation: world.generation().clone(),
            population: world.pattern().population(),
            bounds: world.pattern().bounds(),
        }
    }

    pub(crate) fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let json = Json {
            format: self.format.name(),
            name: self.notes.name.as_deref(),
            author: self.notes.author.as_deref(),
            comments: &self.notes.comments,
            rule: self.rule.to_string(),
            edges: self.topology.edges(),
            size: self.topology.size().map(|size| [size.width(), size.height()]),
            generation: Integer(&self.generation),
            population: Integer(&self.population),
            bounds: self.bounds.as_ref().map(|Rect { corner, width, height }| Bounds {
                x: Integer(corner.x.to_string()),
                y: Integer(corner.y.to_string()),
                width: Integer(width.to_string()),
                height: Integer(height.to_string()),
            }),
            surface: self.topology.notation(),
            states: self.rule.states(),
        };
        write_json(out, &json)
    }

    pub(crate) fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let bounds = self.bounds.as_ref().map_or("none".into(), |Rect { corner, width, height }| {
            format!("{width}x{height} at ({}, {})", corner.x, corner.y)
        });
        field(out, "Format:", self.format)?;
        if let Some(name) = &self.notes.name {
            field(out, "Name:", name)?;
        }
        if let Some(author) = &self.notes.author {
            field(out, "Author:", author)?;
        }
        field(out, "Rule:", self.rule)?;
        if self.rule.states() > 2 {
            field(out, "States:", self.rule.states())?;
        }
        field(out, "Topology:", self.topology)?;
        field(out, "Generation:", &self.generation)?;
        field(out, "Population:", &self.population)?;
        field(out, "Bounds:", bounds)?;
        let labels = std::iter::once("Comments:").chain(std::iter::repeat(""));
        labels.zip(&self.notes.comments).try_for_each(|(label, comment)| field(out, label, comment))
    }
}

/// Writes one line of a table of facts.
pub(crate) fn field(out: &mut dyn Write, label: &str, value: impl Display) -> Result<()> {
    Ok(writeln!(out, "{}", format!("{label:<12}{}", printable(&value.to_string())).trim_end())?)
}
