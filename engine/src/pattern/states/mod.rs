//! Cells with states, as bit planes: one [`Pattern`] for each binary digit.

mod draw;
mod flat;
pub(crate) mod stack;

use super::node::level_to_cover;
use super::{Combine, Pattern};
use crate::{Error, Point, Rect, Transform, bits};

/// The binary digits of a state.
pub(crate) const MOST_PLANES: usize = 8;

/// A state from 0 to 255 for every cell of the plane, of which finitely many are not 0.
///
/// It shares its parts as a [`Pattern`] does, and costs no more than one if every state is 0 or 1.
///
/// ```
/// use lifeboard_engine::{Combine, Pattern, Point, States};
///
/// let wire = States::uniform(&"OOOO".parse()?, 3);
/// let signal = wire.combine(Combine::Or, &Pattern::from_cells([(1, 0)]).into());
/// assert_eq!([0, 1, 4].map(|x| signal.state(&Point::new(x, 0))), [3, 1, 0]);
/// assert_eq!(signal.cells_in(3).to_string(), "O.OO\n");
/// # Ok::<(), lifeboard_engine::PictureError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct States {
    occupied: Pattern,
    /// None if no state is above 1. Else the last is not empty.
    planes: Vec<Pattern>,
}

/// The live cells are in state 1.
impl From<Pattern> for States {
    fn from(occupied: Pattern) -> Self {
        Self { occupied, planes: Vec::new() }
    }
}

impl States {
    /// The cells whose states have these binary digits, the lowest first. Planes after the eighth are ignored.
    pub fn from_planes(planes: impl IntoIterator<Item = Pattern>) -> Self {
        let planes: Vec<_> = planes.into_iter().take(MOST_PLANES).collect();
        Self::new(planes.iter().fold(Pattern::default(), |all, plane| all.combine(Combine::Or, plane)), planes)
    }

    fn new(occupied: Pattern, mut planes: Vec<Pattern>) -> Self {
        let last = planes.iter().rposition(|plane| !plane.is_empty()).filter(|&last| last > 0);
        planes.truncate(last.map_or(0, |last| last + 1));
        Self { occupied, planes }
    }

    /// The live cells of a pattern, all in one state.
    pub fn uniform(cells: &Pattern, state: u8) -> Self {
        let cells_if = |is_set: bool| if is_set { cells.clone() } else { Pattern::default() };
        Self::new(cells_if(state != 0), (0..MOST_PLANES).map(|plane| cells_if((state >> plane) & 1 != 0)).collect())
    }

    /// The cells that are not 0.
    pub fn pattern(&self) -> &Pattern {
        &self.occupied
    }

    /// As many planes as the highest state has binary digits, and at least one.
    pub fn planes(&self) -> &[Pattern] {
        if self.planes.is_empty() { std::slice::from_ref(&self.occupied) } else { &self.planes }
    }

    /// It is empty if no state has that digit.
    pub(crate) fn plane(&self, index: usize) -> Pattern {
        self.planes().get(index).cloned().unwrap_or_default()
    }

    /// The state of a cell.
    pub fn state(&self, cell: &Point) -> u8 {
        self.planes().iter().rev().fold(0, |state, plane| state << 1 | u8::from(plane.contains(cell)))
    }

    /// The cells in a state. For state 0 there are none.
    pub fn cells_in(&self, state: u8) -> Pattern {
        (0..MOST_PLANES).fold(self.occupied.clone(), |cells, plane| {
            cells.combine(if (state >> plane) & 1 != 0 { Combine::And } else { Combine::AndNot }, &self.plane(plane))
        })
    }

    /// These states, with any above `highest` lowered to it.
    pub(crate) fn capped(self, highest: u8) -> Self {
        if (1 << self.planes().len()) - 1 <= usize::from(highest) {
            return self;
        }
        let above = (0..self.planes.len()).fold(Pattern::default(), |above, plane| {
            above.combine(if (highest >> plane) & 1 != 0 { Combine::And } else { Combine::Or }, &self.planes[plane])
        });
        self.combine(Combine::Or, &Self::uniform(&above, highest))
    }

    /// Applies to the cells of every state a function that only moves, copies or drops cells, by their positions.
    pub fn map(&self, function: impl Fn(&Pattern) -> Pattern) -> Self {
        Self::new(function(&self.occupied), self.planes.iter().map(&function).collect())
    }

    /// As [`Pattern::shift`].
    pub fn shift(&self, offset: &Point) -> Self {
        self.map(|cells| cells.shift(offset))
    }

    /// As [`Pattern::transform`]. States stay as they are, even those that stand for a direction.
    pub fn transform(&self, transform: Transform) -> Self {
        self.map(|cells| cells.transform(transform))
    }

    /// As [`Pattern::crop`].
    pub fn crop(&self, rect: &Rect) -> Self {
        self.map(|cells| cells.crop(rect))
    }

    /// The cells that [`Pattern::combine`] gives, each in the state that it had. Where both have one, that of `other`
    /// wins under [`Combine::Or`], and that of these under [`Combine::And`].
    pub fn combine(&self, how: Combine, other: &States) -> Self {
        let occupied = self.occupied.combine(how, &other.occupied);
        let plane = |index| match how {
            Combine::And | Combine::AndNot => self.plane(index).combine(how, &other.occupied),
            Combine::Or => {
                self.plane(index).combine(Combine::AndNot, &other.occupied).combine(how, &other.plane(index))
            }
            Combine::Xor => self.plane(index).combine(how, &other.plane(index)).combine(Combine::And, &occupied),
        };
        let planes = (0..self.planes.len().max(other.planes.len())).map(plane).collect();
        Self::new(occupied, planes)
    }

    /// As [`Pattern::displacement_to`].
    pub(crate) fn displacement_to(&self, other: &States) -> Option<Point> {
        let shift = self.occupied.displacement_to(&other.occupied)?;
        self.planes.iter().map(|plane| plane.shift(&shift)).eq(other.planes.iter().cloned()).then_some(shift)
    }

    /// A hash of the cells that does not depend on their position.
    pub(crate) fn fingerprint(&self) -> u64 {
        let bounds = self.occupied.bounds().unwrap_or_default();
        let level = level_to_cover(&bounds);
        let hash = |plane: &Pattern| plane.square(&bounds.corner, level).map_or(0, |root| root.hash);
        self.planes().iter().fold(0, |all, plane| bits::hash((all, hash(plane))))
    }

    /// As [`Pattern::ensure_memory_for_copy`].
    pub fn ensure_memory_for_copy(&self) -> Result<(), Error> {
        self.occupied.ensure_memory_for_copies(1 + self.planes.len() as u64)
    }

    /// As [`Pattern::memory_beyond`].
    pub fn memory_beyond(&self, other: &States) -> u64 {
        let planes = self.planes.iter().enumerate().map(|(index, plane)| plane.memory_beyond(&other.plane(index)));
        self.occupied.memory_beyond(&other.occupied) + planes.sum::<u64>()
    }
}
