//! What every text format uses. Nothing here knows of any one format.

pub(crate) mod fields;
mod line;
pub(crate) mod lines;
pub mod quoting;
pub(crate) mod row;
pub(crate) mod stored_kind;
pub(crate) mod wrapping;
