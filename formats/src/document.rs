//! What a pattern file holds.

use std::path::Path;

use lifeboard_engine::World;

use crate::{Format, Warning};

/// A world, with what people have written about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Document {
    /// The cells, rule, topology and generation.
    pub world: World,
    /// The pattern's name.
    pub name: Option<String>,
    /// Who found or built it.
    pub author: Option<String>,
    /// One entry for each line of comment.
    pub comments: Vec<String>,
    /// Whether RLE and macrocell get the [definition](lifeboard_engine::Rule::definition) of its rule too. It is set
    /// if that was in the pattern's own file or zip.
    pub embeds_rule: bool,
}

impl Document {
    /// A document with no name, author or comments.
    pub fn new(world: World) -> Self {
        Self { world, ..Self::default() }
    }

    /// A document with the same name, author and comments, and another world.
    pub fn with_world(&self, world: World) -> Self {
        Self { world, ..self.clone() }
    }
}

/// A file that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// What it holds.
    pub document: Document,
    /// The format it was in.
    pub format: Format,
    /// Whether it was in a form that we read and do not write, such as a zip or MCell. `format` is then the nearest one,
    /// and saving in it under the same name would leave a file that is not what its name says.
    pub foreign: bool,
    /// What was lost or guessed.
    pub warnings: Vec<Warning>,
}

impl Loaded {
    /// The format in which to save it under a name: its own, except that a grid is CSV, JSON or PBM if the name says so.
    pub fn format_for(&self, path: impl AsRef<Path>) -> Format {
        match (self.format, Format::from_path(path)) {
            (Format::Grid, Some(named @ (Format::Csv | Format::Json | Format::Pbm))) => named,
            _ => self.format,
        }
    }
}
