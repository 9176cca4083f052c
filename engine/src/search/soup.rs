//! The cells of a soup, from its id and its symmetry.

use std::fmt;

use sha2::{Digest, Sha256};

use crate::{Combine, Pattern, Point, Rule, States, Transform, bits};

const NAMES: [&str; 20] = [
    "C1", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x", "D4_+1", "D4_+2", "D4_+4", "D4_x1",
    "D4_x4", "D8_1", "D8_4", "8x32", "4x64", "2x128", "1x256",
];
/// The last row and the last column of a square soup.
const LAST: i64 = 15;

/// The start of a soup.
pub(super) enum Soup {
    /// Those of a square one, which needs no pattern to be made.
    Rows([u64; 16]),
    Cells(States),
}

impl Soup {
    pub(super) fn states(&self) -> States {
        match self {
            Self::Rows(rows) => {
                Pattern::from_cells((0..).zip(rows).flat_map(|(y, &row)| bits::ones(row).map(move |x| (x.into(), y))))
                    .into()
            }
            Self::Cells(cells) => cells.clone(),
        }
    }
}

/// The 16x16 soup that Catagolue makes from this id, under the symmetry C1.
///
/// Row y is the big-endian word in bytes 2y and 2y + 1 of the id's SHA-256, and column x is bit x of that word.
pub fn soup(id: &str) -> Pattern {
    SoupSymmetry::default().soup(id)
}

/// The cells of a hash, in rows of this width.
fn cells(id: &str, width: usize) -> Vec<(i64, i64)> {
    let digest = Sha256::digest(id);
    let rows = (0..).zip(digest.chunks(width / 8));
    let is_alive = |row: &[u8], x: usize| (row[row.len() - 1 - x / 8] >> (x % 8)) & 1 != 0;
    rows.flat_map(|(y, row)| (0..width).filter(move |&x| is_alive(row, x)).map(move |x| (x as i64, y))).collect()
}

/// A square soup's reflection in its antidiagonal.
fn reflected(tile: &Pattern) -> Pattern {
    tile.transform(Transform::FlipAntidiagonal).shift(&Point::new(LAST, LAST))
}

/// One of Catagolue's 20 ways to make a soup on the square grid. The default is C1.
///
/// ```
/// use lifeboard_engine::SoupSymmetry;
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
        let name = self.0;
        if let Some(width) =
            name.split_once('x').filter(|_| !name.starts_with('D')).and_then(|(_, width)| width.parse().ok())
        {
            return Pattern::from_cells(cells(id, width));
        }
        let square = cells(id, LAST as usize + 1);
        let whole = Pattern::from_cells(square.iter().copied());
        // The half above the antidiagonal for a side of -1, or below it for 1, with its reflection.
        let doubled = |side: i64| {
            let half = Pattern::from_cells(square.iter().copied().filter(|(x, y)| side * (x + y - LAST) >= 0));
            half.combine(Combine::Or, &reflected(&half))
        };
        // The first is the tile at the bottom left and opposite it, and the second that of the other two corners.
        let (first, second) = match name.trim_end_matches(['1', '2', '4']) {
            "C" => return whole,
            "D2_x" => return doubled(-1),
            "C2_" if name == "C2_2" && !id.starts_with("l_") => (reflected(&whole), whole),
            "C4_" => (whole.clone(), reflected(&whole)),
            "D4_x" => (doubled(-1), doubled(1)),
            "D8_" => (doubled(-1), doubled(-1)),
            _ => (whole.clone(), whole),
        };
        // Tiles share their column or their row where the axis runs through cells.
        let right = 2 * LAST + i64::from(!name.ends_with('1'));
        let top = -i64::from(name.ends_with('4') || name == "D2_+2");
        let above = second.transform(Transform::FlipVertical).shift(&Point::new(0, top));
        let beside = second.transform(Transform::FlipHorizontal).shift(&Point::new(right, 0));
        let opposite = first.transform(Transform::Rotate180).shift(&Point::new(right, top));
        let others = match &name[..2] {
            "D2" => vec![above],
            "C2" => vec![opposite],
            _ => vec![above, beside, opposite],
        };
        others.iter().fold(first, |all, tile| all.combine(Combine::Or, tile))
    }

    pub(super) fn start(self, id: &str) -> Soup {
        if self != Self::default() {
            return Soup::Cells(self.soup(id).into());
        }
        let digest = Sha256::digest(id);
        Soup::Rows(std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).into()))
    }
}
