//! The native half of the Python package. It only translates: `lifeboard/_native.pyi` lists what it has, and the Python
//! half gives that its defaults and its documentation.
#![cfg(feature = "extension")]

mod analysis;
mod arrays;
mod calls;
mod convert;
mod dialogue;
mod document;
mod files;
mod searches;
mod solving;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        analysis::{census, find, fit, identify, replace, split},
        arrays::{Batch, ensure_memory, from_array, to_array},
        calls::{configure, forget_calls},
        convert::parse_integer,
        dialogue::life,
        document::Document,
        files::{load, parse, render, save, save_picture, write},
        searches::{Hauls, collide, random_soup, search, soup_of_search},
        solving::Question,
    };
}
