//! Pictures and tables: rows of two marks, perhaps with separators, under a title or inside brackets.
//!
//! We write grids of `0` and `1`, boards of `@` and `.`, plaintext (<https://conwaylife.com/wiki/Plaintext>), CSV and
//! JSON. Courses, puzzles and notebooks have many more forms, so the reader knows none of them by name. `style` looks at
//! the start of a file for its marks and its layout, and `reader` holds every line to those. It notes the `Form` as it
//! goes, in which `writer` gives the table back.

mod heading;
mod labels;
mod lists;
mod marks;
mod reader;
mod style;
mod writer;

pub(crate) use marks::{ALIVE, DEAD, Key, is_all_marks};
pub(crate) use reader::read;
pub(crate) use style::{Hints, Style};
pub(crate) use writer::write;
