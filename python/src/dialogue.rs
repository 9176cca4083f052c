//! The dialogue, through Python's `input` and `print`.

use lifeboard_formats::dialogue::{self, Terminal};
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use crate::calls::{Failure, Result, warn};

/// The built-in functions are looked up at each use, since a notebook or a test may have replaced them.
struct Builtins<'py>(Bound<'py, PyModule>);

impl Terminal for Builtins<'_> {
    type Error = Failure;

    fn read_line(&mut self, prompt: &str) -> Result<Vec<u8>> {
        let answer = self.0.call_method1("input", (prompt,))?;
        Ok(self.0.py().import("os")?.call_method1("fsencode", (answer,))?.extract()?)
    }

    fn print(&mut self, text: &str) -> Result<()> {
        self.0.call_method("print", (text,), Some(&[("end", "")].into_py_dict(self.0.py())?))?;
        Ok(self.0.py().check_signals()?)
    }

    fn warn(&mut self, message: &str) -> Result<()> {
        warn(self.0.py(), [message])
    }
}

#[pyfunction]
pub(crate) fn life(py: Python) -> Result<()> {
    dialogue::run(&mut Builtins(py.import("builtins")?))
}
