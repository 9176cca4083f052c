//! The nine overlapping nodes of half the side that lie within a node, called its ninths.
//!
//! ```text
//!  nw     north   ne        The four corners are the node's children. Each of the five between them straddles
//!  west   middle  east      two or four children, and is made of their grandchildren.
//!  sw     south   se
//! ```

use super::arena::{Branch, Quartet};
use super::table::{Id, Nodes};

/// The children of north, west, middle, east and south.
#[inline(always)]
pub(super) fn straddling(branches: &Nodes<Branch>, id: Id) -> [Quartet; 5] {
    let [a, b, c, d] = branches.get(id).children;
    let [a, b, c, d] =
        [branches.get(a).children, branches.get(b).children, branches.get(c).children, branches.get(d).children];
    [
        [a[1], b[0], a[3], b[2]],
        [a[2], a[3], c[0], c[1]],
        [a[3], b[2], c[1], d[0]],
        [b[2], b[3], d[0], d[1]],
        [c[1], d[0], c[3], d[2]],
    ]
}

/// The corners and the five between them, row by row.
#[inline(always)]
pub(super) fn grid([nw, ne, sw, se]: Quartet, [north, west, middle, east, south]: [Id; 5]) -> [Id; 9] {
    [nw, north, ne, west, middle, east, sw, south, se]
}

/// The four 2x2 groups of a 3x3 grid.
#[inline(always)]
pub(super) fn quartets_of([nw, north, ne, west, middle, east, sw, south, se]: [Id; 9]) -> [Quartet; 4] {
    [[nw, north, west, middle], [north, ne, middle, east], [west, middle, sw, south], [middle, east, south, se]]
}
