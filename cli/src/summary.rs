//! Describes a pattern.

use std::io::Write;

use anyhow::Result;
use lifeboard_engine::{Count, Rect, Rule, Topology};
use lifeboard_formats::{Document, Format};
use serde::Serialize;

use crate::report::{Bounds, Integer, Record, Report, describe, field, fields};

/// What `info` and `run` tell of a pattern. It holds no cells, so that a run need not copy its own out.
pub(crate) struct Summary<'a> {
    pub(crate) format: Format,
    /// The source of the name, author and comments.
    notes: &'a Document,
    rule: &'a Rule,
    /// The rule as it is written, which takes a while to work out.
    notation: String,
    topology: Topology,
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
    rule: &'a str,
    edges: &'a str,
    size: Option<[u64; 2]>,
    generation: Integer<&'a Count>,
    population: Integer<&'a Count>,
    bounds: Option<Bounds<'a>>,
    surface: Option<String>,
    states: usize,
}

impl<'a> Summary<'a> {
    /// Its population and bounds are those of the cells as `format` holds them.
    pub(crate) fn of(document: &'a Document, format: Format) -> Self {
        let (world, held) = (&document.world, format.view(&document.world));
        // A table of a pattern on the plane begins at its bounds.
        let corner = world.extent().filter(|_| held.topology() != world.topology()).unwrap_or_default().corner;
        Self {
            format,
            notes: document,
            rule: world.rule(),
            notation: world.rule().to_string(),
            topology: world.topology(),
            generation: world.generation().clone(),
            population: held.pattern().population(),
            bounds: held.pattern().shift(&corner).bounds(),
        }
    }
}

impl Report for Summary<'_> {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        field(out, "Format:", self.format)?;
        fields(out, "Name:", &self.notes.name)?;
        fields(out, "Author:", &self.notes.author)?;
        field(out, "Rule:", &self.notation)?;
        if self.rule.states() > 2 {
            field(out, "States:", self.rule.states())?;
        }
        field(out, "Topology:", self.topology)?;
        field(out, "Generation:", &self.generation)?;
        field(out, "Population:", &self.population)?;
        field(out, "Bounds:", self.bounds.as_ref().map_or("none".into(), describe))?;
        fields(out, "Comments:", &self.notes.comments)
    }

    fn json(&self) -> impl Serialize {
        Json {
            format: self.format.name(),
            name: self.notes.name.as_deref(),
            author: self.notes.author.as_deref(),
            comments: &self.notes.comments,
            rule: &self.notation,
            edges: self.topology.edges(),
            size: self.topology.size().map(|size| [size.width(), size.height()]),
            generation: Integer(&self.generation),
            population: Integer(&self.population),
            bounds: self.bounds.as_ref().map(Bounds::of),
            surface: self.topology.notation(),
            states: self.rule.states(),
        }
    }

    fn records(&self) -> Vec<Record> {
        let record = Record::default()
            .text("format", Some(self.format))
            .text("name", self.notes.name.as_ref())
            .text("author", self.notes.author.as_ref())
            .text("rule", Some(&self.notation))
            .number("states", Some(self.rule.states()))
            .text("surface", self.topology.notation())
            .number("generation", Some(&self.generation))
            .number("population", Some(&self.population))
            .bounds(self.bounds.as_ref());
        vec![record.text("comments", Some(self.notes.comments.join(" ")))]
    }
}
