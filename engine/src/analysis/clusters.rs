//! Cells that are near enough to affect each other.

use super::disjoint_sets::Sets;
use crate::model::area::{Area, Cell};
use crate::model::state_cell::StateCell;

/// Splits sorted cells into clusters that are more than `contact` apart.
pub(crate) fn clusters(cells: &[StateCell], contact: i64) -> Vec<Vec<StateCell>> {
    debug_assert!(cells.is_sorted());
    // A glider, which a search asks about for nearly every soup, is within its own reach.
    if !cells.is_empty() && Area::around(cells).size().iter().all(|&length| length <= contact as usize + 1) {
        return vec![cells.to_vec()];
    }
    let mut sets = Sets::new(cells.len());
    // For this row and each one above within reach, the first cell that is not too far to the left.
    let mut starts = vec![0; contact as usize + 1];
    for (index, cell) in cells.iter().map(|cell| cell.cell()).enumerate() {
        for (y, start) in (-contact..).zip(&mut starts) {
            while cells[*start].cell() < cell + (Cell { x: -contact, y }) {
                *start += 1;
            }
            let near = (*start..index).take_while(|&other| cells[other].cell() <= cell + Cell { x: contact, y });
            near.for_each(|other| sets.join(index, other));
        }
    }
    sets.gather(cells.iter().copied())
}
