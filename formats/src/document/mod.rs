//! What a pattern file holds.

pub(crate) mod form;
pub(crate) mod notes;

use std::path::PathBuf;
use std::sync::Arc;

use form::Form;
use lifeboard_engine::{Rect, World};

use crate::error::Warning;
use crate::format::Format;

/// A world, with what people have written about it.
#[derive(Clone, Debug, Default)]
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
    /// How the table that it came from was laid out. [`Output`](crate::Output) writes it in the same way.
    pub(crate) form: Option<Arc<Form>>,
}

/// The form of a table is no part of what it says.
impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        (&self.world, self.notes(), self.embeds_rule) == (&other.world, other.notes(), other.embeds_rule)
    }
}

impl Eq for Document {}

impl Document {
    /// A document with no name, author or comments.
    pub fn new(world: World) -> Self {
        Self { world, ..Self::default() }
    }

    /// A document with the same name, author, comments and form, and another world.
    pub fn with_world(&self, world: World) -> Self {
        Self { world, ..self.clone() }
    }

    /// This document with the marks, separators and heading of the table that `other` came from, if it came from one.
    pub fn with_form_of(self, other: &Document) -> Self {
        Self { form: other.form.clone(), ..self }
    }

    /// This document without the form of any table.
    pub(crate) fn plain(&self) -> Self {
        Self { form: None, ..self.clone() }
    }

    pub(crate) fn notes(&self) -> (&Option<String>, &Option<String>, &[String]) {
        (&self.name, &self.author, &self.comments)
    }

    pub(crate) fn has_notes(&self) -> bool {
        self.notes() != Self::default().notes()
    }

    /// The form in which this format writes it, unless that is the plain one.
    pub(crate) fn form_in(&self, format: Format) -> Option<&Form> {
        self.form.as_deref().filter(|form| form.format == format)
    }
}

/// A file that was read.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// What it holds.
    pub document: Document,
    /// The format it was in, or the nearest one that we write.
    pub format: Format,
    /// Where it was, if it came from a file.
    pub path: Option<PathBuf>,
    /// The rectangle that the header of an RLE claims. The cells need not keep to it.
    pub frame: Option<Rect>,
    /// What else the file has that is no part of a pattern, such as "the other slots".
    pub omitted: Vec<&'static str>,
    /// What was lost or guessed.
    pub warnings: Vec<Warning>,
}
