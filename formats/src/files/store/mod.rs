//! Our own files: workspaces, search results, and what the editor keeps for itself. Each carries a version, and every
//! later Lifeboard reads it.

mod search_result;
mod sum;
mod versioned;
mod workspace;

pub use search_result::SearchResult;
pub use versioned::{Text, Versioned};
pub use workspace::Workspace;
pub(crate) use workspace::read_slot;

pub use crate::text::stored_kind::StoredKind;
