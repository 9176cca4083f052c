//! A pattern as a list of cells.

use std::sync::Arc;

use super::Pattern;
use super::bit_plane::BitPlane;
use super::bit_plane::node::{LEAF_LEVEL, Node};
use crate::model::bits;
use crate::model::geometry::Point;
use crate::system::Error;

/// Nodes of one level that lie side by side, each with its first column, under their first row.
type Strip = (i128, Vec<(i128, Arc<Node>)>);

/// The strips of leaves, from the top down.
fn leaf_strips(mut pending: Vec<Strip>) -> impl Iterator<Item = Strip> {
    std::iter::from_fn(move || {
        while let Some((top, nodes)) = pending.pop() {
            let Some(level) = nodes.first().map(|(_, node)| node.level) else { continue };
            if level == LEAF_LEVEL {
                return Some((top, nodes));
            }
            let half = 1 << (level - 1);
            for lower in [1, 0] {
                let children = nodes.iter().flat_map(|(left, node)| {
                    (0..2).filter_map(move |east| {
                        Some((left + east as i128 * half, node.children()[2 * lower + east].clone()?))
                    })
                });
                pending.push((top + lower as i128 * half, children.collect()));
            }
        }
        None
    })
}

impl Pattern {
    /// The cells that are not 0 as (x, y), in reading order. Fails if one lies beyond the range of `i64`.
    ///
    /// ```
    /// use lifeboard_engine::Pattern;
    ///
    /// let row = Pattern::from_cells([(5, 0), (6, 0), (7, 0)]);
    /// let column: Pattern = row.cells()?.map(|(x, y)| (y, x)).collect();
    /// assert_eq!(Vec::from_iter(column.cells()?), [(0, 5), (0, 6), (0, 7)]);
    /// # Ok::<(), lifeboard_engine::Error>(())
    /// ```
    pub fn cells(&self) -> Result<impl Iterator<Item = (i64, i64)> + use<>, Error> {
        let fits = |cell: Point| i64::try_from(&cell.x).is_ok() && i64::try_from(&cell.y).is_ok();
        if self.bounds().is_some_and(|bounds| !fits(bounds.last()) || !fits(bounds.corner)) {
            return Err(Error::TooWide);
        }
        // The root of cells within 64 bits is within a few more.
        let BitPlane { root, corner } = self.occupied.clone().recentred();
        let near = |position| i128::try_from(position).map_err(|_| Error::TooWide);
        let strips = match root {
            Some(root) => vec![(near(&corner.y)?, vec![(near(&corner.x)?, root)])],
            None => Vec::new(),
        };
        Ok(leaf_strips(strips).flat_map(|(top, leaves)| {
            let count = leaves.len();
            (0..64 * count).flat_map(move |index| {
                let (row, (left, leaf)) = (index / count, &leaves[index % count]);
                let (left, y) = (*left, top + row as i128);
                bits::ones(leaf.rows()[row]).map(move |column| ((left + i128::from(column)) as i64, y as i64))
            })
        }))
    }
}
