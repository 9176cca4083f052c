//! What the commands find out, each as one structure. JSON is that structure as serde gives it, and a table is some of
//! its fields. The manual says what each field means.
#![allow(missing_docs, reason = "the fields are those of the JSON, which the manual describes")]

mod analysis;
mod search;

use std::fmt;

pub use analysis::{Becomes, Census, Counted, Growth, Identity, Measures, Reaction};
use lifeboard_engine::{Coord, Count, Rect};
pub use search::{LongLived, Search};
use serde::{Serialize, Serializer};

use crate::document::Document;
use crate::format::Format;

/// An integer that JSON gets in full, however large.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Integer(pub Coord);

impl From<&Count> for Integer {
    fn from(count: &Count) -> Self {
        Self(count.clone().into())
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Serialize for Integer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match i64::try_from(&self.0) {
            Ok(small) => small.serialize(serializer),
            Err(_) => {
                self.to_string().parse::<serde_json::Number>().map_err(serde::ser::Error::custom)?.serialize(serializer)
            }
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Bounds {
    pub x: Integer,
    pub y: Integer,
    pub width: Integer,
    pub height: Integer,
}

impl From<&Rect> for Bounds {
    fn from(Rect { corner, width, height }: &Rect) -> Self {
        Self { x: Integer(corner.x.clone()), y: Integer(corner.y.clone()), width: width.into(), height: height.into() }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{} at ({}, {})", self.width, self.height, self.x, self.y)
    }
}

/// A pattern as `life info` describes it.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub format: &'static str,
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
    pub rule: String,
    pub edges: &'static str,
    pub size: Option<[u64; 2]>,
    pub generation: Integer,
    pub population: Integer,
    pub bounds: Option<Bounds>,
    pub surface: Option<String>,
    pub states: usize,
    /// The surface in words.
    #[serde(skip)]
    pub topology: String,
}

impl Summary {
    /// Its population and bounds are those of the cells as `format` holds them.
    pub fn of(document: &Document, format: Format) -> Self {
        let (world, held) = (&document.world, format.view(&document.world));
        // A table of a pattern on the plane begins at its bounds.
        let corner = world.extent().filter(|_| held.topology() != world.topology()).unwrap_or_default().corner;
        Self {
            format: format.name(),
            name: document.name.clone(),
            author: document.author.clone(),
            comments: document.comments.clone(),
            rule: world.rule().to_string(),
            edges: world.topology().kind().into(),
            size: world.topology().size().map(|size| [size.width(), size.height()]),
            generation: world.generation().into(),
            population: (&held.pattern().population()).into(),
            bounds: held.pattern().shift(&corner).bounds().as_ref().map(Bounds::from),
            surface: world.topology().notation(),
            states: world.rule().states(),
            topology: world.topology().to_string(),
        }
    }
}
