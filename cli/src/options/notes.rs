//! The options that give a result its name, author and comments.

use clap::Args;
use lifeboard_formats::Document;

#[derive(Args, Clone)]
pub(crate) struct NoteOptions {
    /// Give the result this name; an empty one takes its name away
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    name: Option<String>,
    /// Give the result this author; an empty one takes its author away
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    author: Option<String>,
    /// Add this comment to the result; it can be repeated
    #[arg(long = "comment", value_name = "TEXT", allow_hyphen_values = true)]
    comments: Vec<String>,
}

impl NoteOptions {
    pub(crate) fn are_given(&self) -> bool {
        self.name.is_some() || self.author.is_some() || !self.comments.is_empty()
    }

    pub(crate) fn apply(&self, mut document: Document) -> Document {
        for (given, note) in [(&self.name, &mut document.name), (&self.author, &mut document.author)] {
            if let Some(text) = given {
                *note = Some(text.clone()).filter(|text| !text.is_empty());
            }
        }
        document.comments.extend(self.comments.iter().flat_map(|comment| comment.lines()).map(String::from));
        document
    }
}
