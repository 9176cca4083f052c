//! The cells of a soup, from its id and its symmetry.

use std::fmt;

use sha2::{Digest, Sha256};

use crate::model::area::Cell;
use crate::model::{Pattern, Rule, Transform, bits};

const NAMES: [&str; 20] = [
    "C1", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x", "D4_+1", "D4_+2", "D4_+4", "D4_x1",
    "D4_x4", "D8_1", "D8_4", "8x32", "4x64", "2x128", "1x256",
];
/// The last row and the last column of a square soup.
const LAST: i64 = 15;

pub(super) fn pattern_of(cells: &[Cell]) -> Pattern {
    Pattern::from_cells(cells.iter().map(|cell| (cell.x, cell.y)))
}

/// The 16x16 soup that Catagolue makes from this id, under the symmetry C1.
///
/// Row y is the big-endian word in bytes 2y and 2y + 1 of the id's SHA-256, and column x is bit x of that word.
pub fn soup(id: &str) -> Pattern {
    SoupSymmetry::default().soup(id)
}

/// The cells of a hash, in rows of this width, which is a power of two.
fn hashed_cells(id: &str, width: usize) -> Vec<Cell> {
    let (digest, mut cells) = (Sha256::digest(id), Vec::with_capacity(256));
    // Read as one big-endian number, the hash ends with the first column of the last row.
    for (word, bytes) in digest.as_chunks::<8>().0.iter().rev().enumerate() {
        let places = bits::ones(u64::from_be_bytes(*bytes)).map(|bit| 64 * word + bit as usize);
        cells.extend(places.map(|at| Cell { x: (at & (width - 1)) as i64, y: ((255 - at) >> width.ilog2()) as i64 }));
    }
    cells
}

/// A square soup's reflection in its antidiagonal.
fn reflected(tile: &[Cell]) -> Vec<Cell> {
    tile.iter().map(|cell| Cell { x: LAST - cell.y, y: LAST - cell.x }).collect()
}

/// One of Catagolue's 20 ways to make a soup on the square grid. The default is C1.
///
/// ```
/// use lifeboard_engine::search::SoupSymmetry;
///
/// let soup = SoupSymmetry::named("D8_1").expect("it is one of the 20").soup("k_demo0");
/// assert_eq!(soup.bounds().map(|bounds| bounds.width), Some(31u8.into()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupSymmetry(&'static str);

impl Default for SoupSymmetry {
    fn default() -> Self {
        Self(NAMES[0])
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
}

impl SoupSymmetry {
    /// All of them.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(Self)
    }

    /// The one with a name such as `D4_+2` or `8x32`, in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|known| known.0.eq_ignore_ascii_case(name))
    }

    /// Whether its soups stay symmetric under a rule.
    pub fn is_kept_by(self, rule: &Rule) -> bool {
        use Transform::*;
        let generators: &[Transform] = match self.0.trim_end_matches(['1', '2', '4']) {
            "C2_" => &[Rotate180],
            "C4_" => &[Rotate90],
            "D2_+" => &[FlipVertical],
            "D2_x" => &[FlipAntidiagonal],
            "D4_+" => &[FlipVertical, FlipHorizontal],
            "D4_x" => &[FlipDiagonal, FlipAntidiagonal],
            "D8_" => &[FlipVertical, FlipDiagonal],
            _ => &[],
        };
        generators.iter().all(|&transform| rule.has_symmetry(transform))
    }

    /// The soup that Catagolue makes from this id.
    pub fn soup(self, id: &str) -> Pattern {
        pattern_of(&self.cells(id))
    }

    pub(super) fn cells(self, id: &str) -> Vec<Cell> {
        let name = self.0;
        if let Some((_, width)) = name.split_once('x').filter(|_| !name.starts_with('D')) {
            return hashed_cells(id, width.parse().expect("the name ends in a width"));
        }
        let whole = hashed_cells(id, LAST as usize + 1);
        // The half above the antidiagonal for a side of -1, or below it for 1, with its reflection.
        let doubled = |side: i64| {
            let half: Vec<_> = whole.iter().copied().filter(|cell| side * (cell.x + cell.y - LAST) >= 0).collect();
            [reflected(&half), half].concat()
        };
        // The first is the tile at the bottom left and opposite it, and the second that of the other two corners.
        let (first, second) = match name.trim_end_matches(['1', '2', '4']) {
            "C" => return whole,
            "C2_" if name == "C2_2" && !id.starts_with("l_") => (reflected(&whole), whole),
            "C4_" => (whole.clone(), reflected(&whole)),
            "D4_x" => (doubled(-1), doubled(1)),
            "D2_x" | "D8_" => (doubled(-1), doubled(-1)),
            _ => (whole.clone(), whole),
        };
        // Tiles share their column or their row where the axis runs through cells.
        let right = 2 * LAST + i64::from(!name.ends_with('1'));
        let top = -i64::from(name.ends_with('4') || name == "D2_+2");
        let above = second.iter().map(|cell| Cell { x: cell.x, y: top - cell.y });
        let beside = second.iter().map(|cell| Cell { x: right - cell.x, y: cell.y });
        let opposite = first.iter().map(|cell| Cell { x: right - cell.x, y: top - cell.y });
        let mut cells = first.clone();
        match &name[..4] {
            "D2_x" => {}
            "D2_+" => cells.extend(above),
            _ if name.starts_with("C2") => cells.extend(opposite),
            _ => cells.extend(above.chain(beside).chain(opposite)),
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
