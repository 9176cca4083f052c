//! NumPy's arrays. The Python half makes each of them contiguous bytes first.

use lifeboard_engine::{Pattern, World};
use num_bigint::BigInt;
use numpy::{
    IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray2, PyReadonlyArrayDyn, PyReadwriteArrayDyn,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;

use crate::calls::{Result, detached, invalid};
use crate::convert::{Frame, Pair, count, rect, size, space};
use crate::document::{Document, holding};

#[pyclass(frozen, module = "lifeboard._native")]
pub(crate) struct Batch {
    batch: lifeboard_engine::Batch,
    shape: [usize; 2],
    #[pyo3(get)]
    highest_state: u8,
    /// Whether its rule has a file, which may change.
    #[pyo3(get)]
    has_definition: bool,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(rule: &str, edges: &str, lengths: Pair) -> Result<Self> {
        let size = size(&lengths)?;
        let spec = space(rule, edges, size)?;
        Ok(Self {
            batch: lifeboard_engine::Batch::new(&spec.rule, spec.topology)?,
            shape: [size.height(), size.width()].map(|length| length as usize),
            highest_state: spec.rule.highest_state(),
            has_definition: spec.rule.definition().is_some(),
        })
    }

    fn advance(
        &self,
        boards: PyReadonlyArrayDyn<u8>,
        generations: BigInt,
        mut later: PyReadwriteArrayDyn<u8>,
    ) -> Result<()> {
        if boards.shape() != later.shape() || !boards.shape().ends_with(&self.shape) {
            return Err(invalid("the arrays do not have the shape of the batch"));
        }
        let (py, generations) = (boards.py(), count(generations, "generations")?);
        let (boards, later) = (boards.as_slice().map_err(invalid)?, later.as_slice_mut().map_err(invalid)?);
        detached(py, |tuning| Ok(self.batch.advance(boards, generations, later, &tuning)?))
    }
}

#[pyfunction]
pub(crate) fn ensure_memory(length: BigInt) -> Result<()> {
    Ok(lifeboard_engine::system::ensure_memory(u64::try_from(length).unwrap_or(u64::MAX))?)
}

#[pyfunction]
pub(crate) fn from_array(states: PyReadonlyArray2<u8>, rule: &str, edges: &str) -> Result<Document> {
    let (height, width) = (states.shape()[0], states.shape()[1]);
    let size = size(&[width.into(), height.into()])?;
    let spec = space(rule, edges, size)?;
    let cells = Pattern::from_array(states.as_slice().map_err(invalid)?, width)?;
    let empty = World::default().with_topology(spec.topology).with_true_states().with_rule(spec.rule);
    // On the plane, a pattern holds the cells that differ from the background.
    let world = holding(&empty, cells)?;
    let differing = || Pattern::filled(&size.rect()) - world.pattern();
    Ok(Document::from(if world.background() && world.rule().states() == 2 {
        empty.with_pattern(differing())
    } else {
        world
    }))
}

/// The states in a window, or else in the board or the bounds. Under B0 they are the true states.
#[pyfunction]
pub(crate) fn to_array<'py>(
    py: Python<'py>,
    document: &Document,
    window: Option<Frame>,
) -> Result<Bound<'py, PyArray2<u8>>> {
    let world = document.world().clone().with_true_states();
    let Some(window) = window.map(rect).transpose()?.or(world.extent()) else {
        return Ok(PyArray2::zeros(py, [0, 0], false));
    };
    let shape = [&window.height, &window.width].map(|length| length.to_f64() as usize);
    let mut states = detached(py, |_| Ok(world.pattern().to_array(&window)?))?;
    if world.background() && world.rule().states() == 2 {
        states.iter_mut().for_each(|state| *state ^= 1);
    }
    Ok(states.into_pyarray(py).reshape(shape)?)
}
