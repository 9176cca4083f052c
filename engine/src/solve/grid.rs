//! The search for the cells of several generations, of which any may be known, free or the same as others.

use foldhash::HashMap;

use super::builder::{BYTES_PER_CELL, Builder, Layer, Symmetry, area_within_limit, unusable};
use super::problem::{Literal, Problem, Solution};
use crate::model::{Pattern, Rule, Size, Transform, World};
use crate::system::{Error, Tuning};

/// What a [`Grid`] says of a cell's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// It is alive, or dead.
    Known(bool),
    /// It may be either.
    Free,
    /// It equals every other cell that has this variable.
    Same(u32),
    /// It differs from the cells that have this variable.
    Opposite(u32),
}

/// A cell of a [`Grid`] in one generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridCell {
    /// Its state.
    pub term: Term,
    /// Whether it need not follow from the generation before.
    pub is_exempt: bool,
}

/// Generations in a box at (0, 0), as Logic Life Search takes them. All beyond the box is dead, and stays so. The result
/// is the first generation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The rule that takes each generation to the next.
    pub rule: Rule,
    /// The size of the box.
    pub size: Size,
    /// Generation after generation, and row after row.
    pub cells: Vec<GridCell>,
}

impl Grid {
    fn generations(&self) -> impl Iterator<Item = &[GridCell]> {
        self.cells.chunks(self.size.cells() as usize)
    }

    pub(super) fn result(&self, cells: Pattern) -> World {
        World::default().with_rule(self.rule.clone()).with_pattern(cells)
    }

    pub(super) fn problem(&self, transforms: &[Transform], tuning: &Tuning) -> Result<Problem, Error> {
        let mut builder = Builder::new(&self.result(Pattern::default()), tuning)?;
        let area = area_within_limit(&self.size.rect(), 1)?;
        if self.cells.is_empty() || !(self.cells.len() as u64).is_multiple_of(self.size.cells()) {
            return unusable(format!("{} cells are no whole generations of {}", self.cells.len(), self.size));
        }
        builder.check_size(area.widened(1).cell_count() * self.generations().count(), BYTES_PER_CELL)?;
        let (mut variables, mut layers) = (HashMap::default(), Vec::<Layer>::new());
        for cells in self.generations() {
            let mut terms = cells.iter().map(|cell| cell.term);
            let layer = Layer::new(area, |_| match terms.next().unwrap_or(Term::Free) {
                Term::Known(is_alive) => Literal::known(is_alive),
                Term::Free => builder.variable(),
                Term::Same(name) => *variables.entry(name).or_insert_with(|| builder.variable()),
                Term::Opposite(name) => !*variables.entry(name).or_insert_with(|| builder.variable()),
            });
            if let Some(before) = layers.last() {
                let inside = area.cells().zip(cells).filter(|(_, cell)| !cell.is_exempt).map(|(place, _)| place);
                for cell in inside.chain(area.widened(1).cells().filter(|&cell| !area.contains(cell))) {
                    builder.obey(builder.transition(before, layers.len() - 1, cell, layer.at(cell)));
                }
            }
            layers.push(layer);
        }
        builder.make_symmetric(&layers[0], Symmetry { transforms, area })?;
        Ok(builder.build(layers.iter().flat_map(Layer::literals), &Vec::from_iter(&layers)))
    }

    pub(super) fn is_answered_by(&self, solution: &Solution, tuning: &Tuning) -> Result<bool, Error> {
        let area = area_within_limit(&self.size.rect(), 1)?;
        for (age, ([now, next], cells)) in solution.array_windows().zip(self.generations().skip(1)).enumerate() {
            let exempt = area.cells().zip(cells).filter(|(_, cell)| cell.is_exempt).map(|(cell, _)| (cell.x, cell.y));
            let later = self.result(now.clone()).with_generation(age as u64).advance_with(1, tuning)?;
            if !(later.pattern().differences(next) - &Pattern::from_cells(exempt)).is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
