//! What a pattern file holds.

use lifeboard_engine::World;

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
