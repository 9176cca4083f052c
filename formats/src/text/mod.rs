//! What every text format uses. Nothing here knows of any one format.

pub(crate) mod limits;
mod line;
pub(crate) mod lines;
pub(crate) mod notes;
pub(crate) mod stored_kind;
pub(crate) mod wrapping;
