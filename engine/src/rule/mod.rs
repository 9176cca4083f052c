//! Rules: parsed once into a table of 3x3 neighbourhoods, and printed under their canonical name.

mod hensel;
mod names;
mod notation;

use std::fmt;
use std::sync::{Arc, LazyLock};

use hensel::Outcomes;
use names::NAMED;

use crate::Transform;

/// Where each neighbour lies, in the order of the bits of [`Rule::next`].
const NEIGHBOURS: [(i64, i64); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// A two-state rule on the eight nearest neighbours: Life-like, or isotropic in Hensel notation.
///
/// The default is Conway's Life. Rules in which a cell with no neighbours is born (B0) are refused.
///
/// ```
/// use lifeboard_engine::Rule;
///
/// assert_eq!("23/36".parse::<Rule>()?.to_string(), "B36/S23");
/// assert_eq!("Life".parse::<Rule>()?, Rule::default());
/// # Ok::<(), lifeboard_engine::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Births, then survivals.
    table: Arc<[Outcomes; 2]>,
}

/// A rule that could not be read, or that is of a family the engine does not run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot run the rule {text:?}: {reason}")]
pub struct RuleError {
    text: String,
    reason: String,
}

impl Rule {
    /// The rules that are known by name, Life first.
    pub fn named() -> impl Iterator<Item = (&'static str, Rule)> {
        NAMED.iter().filter_map(|(name, notation)| Some((*name, notation.parse().ok()?)))
    }

    /// Whether this is Conway's Life, B3/S23.
    pub fn is_life(&self) -> bool {
        *self == Self::default()
    }

    /// Whether a cell is alive in the next generation. Bit 0 of `neighbours` is the cell to the north, and the other
    /// bits go clockwise from there.
    pub fn next(&self, alive: bool, neighbours: u8) -> bool {
        self.table[usize::from(alive)][usize::from(neighbours)]
    }

    /// Where each neighbour lies, in the order of the bits of [`Rule::next`].
    pub(crate) fn neighbours(&self) -> &'static [(i64, i64)] {
        &NEIGHBOURS
    }

    /// How far the furthest neighbour is along an axis, and so how far a change can spread in a generation.
    pub(crate) fn range(&self) -> i64 {
        self.neighbours().iter().fold(0, |range, (x, y)| range.max(x.abs()).max(y.abs()))
    }

    /// The rule whose next state is `lives` of the present one and the neighbours.
    pub(crate) fn from_fn(lives: impl Fn(bool, u8) -> bool) -> Self {
        Self {
            table: Arc::new(
                [false, true].map(|alive| std::array::from_fn(|neighbours| lives(alive, neighbours as u8))),
            ),
        }
    }

    /// The rule under which a turned pattern does what the pattern does under this one.
    pub(crate) fn transformed(&self, transform: Transform) -> Self {
        let images = NEIGHBOURS.map(|(x, y)| {
            NEIGHBOURS
                .iter()
                .position(|&image| image == transform.apply(x, y))
                .expect("a turn only exchanges the neighbours")
        });
        let original = |turned: u8| (0..8).fold(0, |all, bit| all | ((turned >> images[bit]) & 1) << bit);
        Self::from_fn(|alive, turned| self.next(alive, original(turned)))
    }

    /// The turns and flips that make no difference to how a pattern evolves.
    pub(crate) fn symmetries(&self) -> Vec<Transform> {
        if self.is_life_like() {
            return Transform::ALL.into();
        }
        Transform::ALL.into_iter().filter(|&transform| self.transformed(transform) == *self).collect()
    }

    /// Whether only the number of neighbours matters.
    pub(crate) fn is_life_like(&self) -> bool {
        self.table.iter().all(|outcomes| (0..256usize).all(|n| outcomes[n] == outcomes[(1 << n.count_ones()) - 1]))
    }
}

impl Default for Rule {
    fn default() -> Self {
        static LIFE: LazyLock<Rule> = LazyLock::new(|| {
            Rule::from_fn(|alive, neighbours| neighbours.count_ones() == 3 || (alive && neighbours.count_ones() == 2))
        });
        LIFE.clone()
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
