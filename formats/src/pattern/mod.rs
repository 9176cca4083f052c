//! The pattern formats, one module to each. `dispatch` picks among them, and none of them imports it.

mod apgcode;
mod detect;
mod dispatch;
mod found;
mod golly;
mod image;
mod life105;
mod life106;
mod macrocell;
mod mcell;
mod npy;
mod picture;
mod rle;
mod rows;
mod size;
mod tags;

pub(crate) use dispatch::{is_pattern, read, replace_rule, write};
pub(crate) use npy::write_array;
pub(crate) use picture::Form;
pub(crate) use size::check_rect;
