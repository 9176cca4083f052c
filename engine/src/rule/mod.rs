//! Rules: parsed once into a table of 3x3 neighbourhoods, and printed as Golly spells them.

mod lists;
mod map;
mod names;
mod neighbourhood;
mod notation;
mod wolfram;

use std::fmt;
use std::sync::{Arc, LazyLock};

use names::NAMED;
pub(crate) use neighbourhood::OFFSETS;
use neighbourhood::{Neighbourhood, image};

use crate::area::Cell;
use crate::symmetry::Symmetry;
use crate::{Count, Transform};

/// A two-state rule on the nearest neighbours: Life-like, isotropic, hexagonal, von Neumann, MAP or Wolfram's.
///
/// The default is Conway's Life. Rules are equal if they are printed alike.
///
/// Where empty space comes alive (B0), a pattern holds the cells that differ from that background, as in Golly. If a
/// cell among live ones survives, the background is always alive. If not, it is alive in odd generations.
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
    table: Arc<[[bool; 256]; 2]>,
    neighbourhood: Neighbourhood,
    spelling: Spelling,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spelling {
    Lists,
    Map,
    Wolfram(u8),
}

/// A rule that could not be read, or that is of a family the engine does not run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot run the rule {text:?}: {reason}")]
pub struct RuleError {
    text: String,
    reason: String,
}

/// Whether a generation is even or odd, which matters to a rule that [alternates](Rule::alternates).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Parity {
    #[default]
    Even,
    Odd,
}

impl Parity {
    pub(crate) fn of(generation: &Count) -> Self {
        Self::Even.after(generation.0.bit(0).into())
    }

    #[inline(always)]
    pub(crate) fn after(self, generations: usize) -> Self {
        if (self as usize ^ generations) & 1 == 0 { Self::Even } else { Self::Odd }
    }
}

impl Rule {
    /// The rule whose next state is `lives` of the present one and the neighbours within the neighbourhood.
    fn new(neighbourhood: Neighbourhood, spelling: Spelling, lives: impl Fn(bool, u8) -> bool) -> Self {
        let outcomes = |alive| std::array::from_fn(|neighbours| lives(alive, neighbours as u8 & neighbourhood.mask()));
        Self { table: Arc::new([false, true].map(outcomes)), neighbourhood, spelling }
    }

    /// The rules that are known by name, Life first.
    pub fn named() -> impl Iterator<Item = (&'static str, Rule)> {
        static RULES: LazyLock<Vec<(&str, Rule)>> = LazyLock::new(|| {
            NAMED.iter().map(|(name, notation)| (*name, notation.parse().expect("the notation is valid"))).collect()
        });
        RULES.iter().cloned()
    }

    /// Whether this is Conway's Life, B3/S23, in any notation.
    pub fn is_life(&self) -> bool {
        self.table == Self::default().table
    }

    /// Whether the cells are hexagons. Those to the north-east and the south-west are then no neighbours.
    pub fn is_hexagonal(&self) -> bool {
        self.neighbourhood == Neighbourhood::Hexagonal
    }

    /// Whether empty space is alive in this generation, so that a pattern holds the dead cells.
    pub fn background(&self, generation: &Count) -> bool {
        self.background_at(Parity::of(generation))
    }

    fn background_at(&self, parity: Parity) -> bool {
        self.next(false, 0) && (!self.alternates() || parity == Parity::Odd)
    }

    /// Whether empty space is alive in odd generations, so that the same cells evolve differently in odd and even ones.
    pub(crate) fn alternates(&self) -> bool {
        self.next(false, 0) && !self.next(true, u8::MAX)
    }

    /// Whether a pattern that is turned or flipped in this way evolves as it did.
    pub fn has_symmetry(&self, transform: Transform) -> bool {
        self.is_kept_by(transform.into())
    }

    /// Whether a cell is alive in the next generation. Bit 0 of `neighbours` is the cell to the north, and the other
    /// bits go clockwise from there. These are true states, whatever the background.
    pub fn next(&self, alive: bool, neighbours: u8) -> bool {
        self.table[usize::from(alive)][usize::from(neighbours)]
    }

    /// The rule for the cells that differ from the background, in a generation of this parity. It has no B0.
    pub(crate) fn against_background(&self, parity: Parity) -> Self {
        let (now, next) = (self.background_at(parity), self.background_at(parity.after(1)));
        Self::new(self.neighbourhood, Spelling::Map, |differs, neighbours| {
            self.next(differs != now, if now { !neighbours } else { neighbours }) != next
        })
    }

    /// Each neighbour's bit in [`Rule::next`], and where it lies.
    pub(crate) fn neighbours(&self) -> impl Iterator<Item = (u8, Cell)> + use<> {
        self.neighbourhood.members()
    }

    /// How far the furthest neighbour is along an axis, and so how far a change can spread in a generation.
    pub(crate) fn range(&self) -> i64 {
        self.neighbours().fold(0, |range, (_, Cell { x, y })| range.max(x.abs()).max(y.abs()))
    }

    /// The rule under which a pattern with rows and columns exchanged does what the pattern does under this one.
    pub(crate) fn transposed(&self) -> Self {
        let original = images(Transform::FlipDiagonal.into());
        Self::new(self.neighbourhood, Spelling::Map, |alive, neighbours| {
            self.next(alive, original[usize::from(neighbours)])
        })
    }

    fn is_kept_by(&self, symmetry: Symmetry) -> bool {
        let images = images(symmetry);
        self.table
            .iter()
            .all(|outcomes| outcomes.iter().zip(images).all(|(&own, image)| own == outcomes[usize::from(image)]))
    }

    /// The turns and flips of its grid that make no difference to how a pattern evolves.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        let mut symmetries = self.neighbourhood.symmetries();
        symmetries.retain(|&symmetry| self.spelling == Spelling::Lists || self.is_kept_by(symmetry));
        symmetries
    }
}

/// Where a symmetry takes each set of neighbours.
fn images(symmetry: Symmetry) -> [u8; 256] {
    let mut images = [0; 256];
    for set in 1..256usize {
        let lowest = set & set.wrapping_neg();
        images[set] = if set == lowest { image(set as u8, symmetry) } else { images[lowest] | images[set ^ lowest] };
    }
    images
}

impl Default for Rule {
    fn default() -> Self {
        static LIFE: LazyLock<Rule> = LazyLock::new(|| {
            Rule::new(Neighbourhood::Moore, Spelling::Lists, |alive, neighbours| {
                neighbours.count_ones() == 3 || (alive && neighbours.count_ones() == 2)
            })
        });
        LIFE.clone()
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
