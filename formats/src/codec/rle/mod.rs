//! Run-length encoding: <https://conwaylife.com/wiki/Run_Length_Encoded>, with Golly's `#CXRLE` line and boards.

mod body;
mod header;
mod reader;
mod writer;

pub(crate) use body::{Body, Letters};
pub(crate) use header::{ends_row, is_body, is_header, may_begin_runs, rule_in_header};
pub(crate) use reader::read;
pub(crate) use writer::write;
