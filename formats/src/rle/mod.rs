//! Run-length encoding: <https://conwaylife.com/wiki/Run_Length_Encoded>, with Golly's `#CXRLE` line and boards.

mod body;
mod reader;
mod writer;

pub(crate) use reader::{is_header, read};
pub(crate) use writer::write;
