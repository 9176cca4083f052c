//! Patterns: a state for every cell of the plane, kept as one `bit_plane` for each binary digit of the states.

mod array;
pub(crate) mod bit_plane;
mod builder;
mod draw;
mod list;
mod matching;
mod operators;
mod picture;
mod random;
mod scan;
pub(crate) mod stack;
mod tree;

use std::hash::{Hash, Hasher};

use bit_plane::BitPlane;
use bit_plane::node::level_to_cover;
pub use bit_plane::{Combine, Viewport};
pub use builder::PatternBuilder;
pub use picture::PictureError;
pub use scan::Run;
pub use tree::{Leaves, TreeNode};

use crate::model::bits;
use crate::model::geometry::{Point, Rect, Transform};
use crate::model::number::Count;
use crate::system::Error;

/// The binary digits of a state.
pub(crate) const MAX_PLANES: usize = 8;

/// A state from 0 to 255 for every cell of the plane, of which finitely many are not 0. In Life, 1 is alive.
///
/// Clones and shifts are cheap, and equal parts are stored once, so an operation costs what the structure costs.
/// `|`, `&`, `^` and `-` [combine](Pattern::combine) two patterns.
///
/// ```
/// use lifeboard_engine::{Count, Pattern, Point, Rect};
///
/// let side = Count::power_of_two(30);
/// let square = Pattern::filled(&Rect::new(Point::new(0, 0), side.clone(), side));
/// let rim = &square - &square.shift(&Point::new(1, 1));
/// assert_eq!(rim.population(), Count::from((1u64 << 31) - 1));
///
/// let signal = "3333".parse::<Pattern>()? | Pattern::from_cells([(1, 0)]);
/// assert_eq!([0, 1, 4].map(|x| signal.state(&Point::new(x, 0))), [3, 1, 0]);
/// assert_eq!(signal.cells_in(3).to_string(), "O.OO\n");
/// # Ok::<(), lifeboard_engine::model::PictureError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
#[must_use = "a pattern never changes; its methods return a new one"]
pub struct Pattern {
    /// The cells that are not 0.
    occupied: BitPlane,
    /// The binary digits of the states, the lowest first. There are none if no state is above 1. Otherwise the last
    /// plane is not empty.
    planes: Vec<BitPlane>,
}

impl From<BitPlane> for Pattern {
    fn from(occupied: BitPlane) -> Self {
        Self { occupied, planes: Vec::new() }
    }
}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.bounds(), self.fingerprint()).hash(state);
    }
}

impl Pattern {
    /// The pattern in which every cell of `rect` is in state 1.
    pub fn filled(rect: &Rect) -> Self {
        BitPlane::filled(rect).into()
    }

    /// The cells whose states have these binary digits, the lowest first.
    pub(crate) fn from_planes(planes: impl IntoIterator<Item = BitPlane>) -> Self {
        let planes = Vec::from_iter(planes);
        debug_assert!(planes.len() <= MAX_PLANES);
        Self::new(planes.iter().fold(BitPlane::default(), |all, plane| all.combine(Combine::Or, plane)), planes)
    }

    fn new(occupied: BitPlane, mut planes: Vec<BitPlane>) -> Self {
        let Some(last @ 1..) = planes.iter().rposition(|plane| !plane.is_empty()) else { return occupied.into() };
        planes.truncate(last + 1);
        Self { occupied, planes }
    }

    /// Applies to every plane a function that only moves or drops cells, by their positions.
    fn map(&self, function: impl Fn(&BitPlane) -> BitPlane) -> Self {
        Self::new(function(&self.occupied), self.planes.iter().map(&function).collect())
    }

    /// The cells that are not 0.
    pub(crate) fn occupied(&self) -> &BitPlane {
        &self.occupied
    }

    /// As many planes as the highest state has binary digits, and at least one.
    pub(crate) fn planes(&self) -> &[BitPlane] {
        if self.is_binary() { std::slice::from_ref(&self.occupied) } else { &self.planes }
    }

    /// The cells whose state has this binary digit.
    pub(crate) fn plane(&self, digit: usize) -> BitPlane {
        self.planes().get(digit).cloned().unwrap_or_default()
    }

    /// Whether every cell is 0.
    pub fn is_empty(&self) -> bool {
        self.occupied.is_empty()
    }

    /// Whether every cell is 0 or 1.
    pub fn is_binary(&self) -> bool {
        self.planes.is_empty()
    }

    /// The number of cells that are not 0.
    pub fn population(&self) -> Count {
        self.occupied.population()
    }

    /// The smallest rectangle that holds every cell that is not 0, if there is one.
    pub fn bounds(&self) -> Option<Rect> {
        self.occupied.bounds()
    }

    /// Whether the cell is not 0.
    pub fn contains(&self, cell: &Point) -> bool {
        self.occupied.contains(cell)
    }

    /// The state of a cell.
    pub fn state(&self, cell: &Point) -> u8 {
        self.planes().iter().rev().fold(0, |state, plane| state << 1 | u8::from(plane.contains(cell)))
    }

    /// The highest state of any cell.
    pub fn highest_state(&self) -> u8 {
        let (mut highest, mut candidates) = (0, self.occupied.clone());
        for (digit, plane) in self.planes().iter().enumerate().rev() {
            let with_digit = candidates.combine(Combine::And, plane);
            if !with_digit.is_empty() {
                highest |= 1 << digit;
                candidates = with_digit;
            }
        }
        highest
    }

    /// The cells that are in this state, put in state 1. For state 0 there are none.
    pub fn cells_in(&self, state: u8) -> Self {
        let how = |digit: usize| if (state >> digit) & 1 != 0 { Combine::And } else { Combine::AndNot };
        let narrow = |cells: BitPlane, digit| cells.combine(how(digit), &self.plane(digit));
        (0..MAX_PLANES).fold(self.occupied.clone(), narrow).into()
    }

    /// The cells that are not 0, all put in one state.
    pub fn in_state(&self, state: u8) -> Self {
        let cells_if = |is_set: bool| if is_set { self.occupied.clone() } else { BitPlane::default() };
        Self::new(cells_if(state != 0), (0..MAX_PLANES).map(|digit| cells_if((state >> digit) & 1 != 0)).collect())
    }

    /// This pattern with every state above `highest` lowered to it.
    pub(crate) fn capped(self, highest: u8) -> Self {
        if (1 << self.planes().len()) - 1 <= usize::from(highest) {
            return self;
        }
        let above = self.planes.iter().enumerate().fold(BitPlane::default(), |above, (digit, plane)| {
            above.combine(if (highest >> digit) & 1 != 0 { Combine::And } else { Combine::Or }, plane)
        });
        self | Self::from(above).in_state(highest)
    }

    /// This pattern, moved right by `offset.x` and down by `offset.y`.
    pub fn shift(&self, offset: &Point) -> Self {
        self.map(|plane| plane.shift(offset))
    }

    /// This pattern, moved so that the top-left cell of its bounds is `corner`.
    pub fn moved_to(&self, corner: &Point) -> Self {
        self.shift(&(corner - &self.bounds().unwrap_or_default().corner))
    }

    /// This pattern, turned or flipped about the cell (0, 0). States stay, even those that stand for a direction.
    pub fn transform(&self, transform: Transform) -> Self {
        self.map(|plane| plane.transform(transform))
    }

    /// The cells that lie inside `rect`.
    pub fn crop(&self, rect: &Rect) -> Self {
        self.map(|plane| plane.crop(rect))
    }

    /// This pattern combined with another. Each cell of the result keeps its state. Where both patterns have one, that
    /// of `other` wins under [`Combine::Or`], and that of this one under [`Combine::And`].
    pub fn combine(&self, how: Combine, other: &Self) -> Self {
        let occupied = self.occupied.combine(how, &other.occupied);
        let plane = |digit| match how {
            Combine::And | Combine::AndNot => self.plane(digit).combine(how, &other.occupied),
            Combine::Or => {
                self.plane(digit).combine(Combine::AndNot, &other.occupied).combine(how, &other.plane(digit))
            }
            Combine::Xor => self.plane(digit).combine(how, &other.plane(digit)).combine(Combine::And, &occupied),
        };
        let planes = (0..self.planes.len().max(other.planes.len())).map(plane).collect();
        Self::new(occupied, planes)
    }

    /// The cells whose state is another in `other`, put in state 1.
    pub fn differences(&self, other: &Self) -> Self {
        let digits = 0..self.planes().len().max(other.planes().len());
        let planes = digits.map(|digit| self.plane(digit).combine(Combine::Xor, &other.plane(digit)));
        planes.fold(BitPlane::default(), |all, plane| all.combine(Combine::Or, &plane)).into()
    }

    /// The shift that turns this pattern into `other`, if there is one.
    pub fn displacement_to(&self, other: &Self) -> Option<Point> {
        let shift = &other.bounds().unwrap_or_default().corner - &self.bounds().unwrap_or_default().corner;
        (self.shift(&shift) == *other).then_some(shift)
    }

    /// A hash of the cells that does not depend on their position.
    pub(crate) fn fingerprint(&self) -> u64 {
        let bounds = self.bounds().unwrap_or_default();
        let level = level_to_cover(&bounds);
        let hash = |plane: &BitPlane| plane.square(&bounds.corner, level).map_or(0, |root| root.hash);
        self.planes().iter().fold(0, |all, plane| bits::hash((all, hash(plane))))
    }

    /// Checks that there is memory for a second pattern as large as this.
    ///
    /// [`Pattern::transform`], [`Pattern::crop`] and [`Pattern::combine`] may make one, and like the collections of
    /// the standard library they end the program if they cannot. All else that takes much memory returns an error.
    pub fn ensure_memory_for_copy(&self) -> Result<(), Error> {
        self.occupied.ensure_memory_for_copies(1 + self.planes.len() as u64)
    }

    /// An estimate of the bytes that this pattern takes beyond the parts it shares with `other`.
    pub fn memory_beyond(&self, other: &Self) -> u64 {
        let planes = self.planes.iter().enumerate().map(|(digit, plane)| plane.memory_beyond(&other.plane(digit)));
        self.occupied.memory_beyond(&other.occupied) + planes.sum::<u64>()
    }

    /// A lower bound on the number of runs of equal cells in a row, as in RLE. Its cost follows the structure, so a writer can
    /// refuse at once a pattern that it could never finish.
    pub fn min_runs(&self) -> Count {
        self.planes.iter().map(BitPlane::min_runs).fold(self.occupied.min_runs() << 1, Count::max)
    }

    /// Adds up `value` over the occupied blocks of 64x64 that are laid out from the top-left of the bounds. Its cost
    /// follows the structure, so a writer can reckon the size of its output.
    ///
    /// `value` is given the rows of a block, with a bit for each cell that is not 0, and a number of columns to its
    /// left that are empty in all of those rows. There may be more of them.
    pub fn sum_over_blocks(&self, value: impl Fn(&[u64; 64], u64) -> u64) -> Result<Count, Error> {
        self.occupied.sum_over_blocks(value)
    }
}
