//! Rules: parsed once, and printed as Golly spells them.
//!
//! Every rule has a table of what becomes of a 3x3 neighbourhood of dead and live cells. For a two-state rule of range 1
//! that is all there is. Any other [`Family`] builds on that table, or brings a definition of its own.

mod explain;
mod generations;
mod lists;
mod map;
mod marked;
mod names;
mod neighbourhood;
mod notation;
mod range;
mod table;
mod wolfram;

use std::fmt;
use std::sync::{Arc, LazyLock};

pub(crate) use marked::Markers;
use names::NAMED;
pub(crate) use neighbourhood::OFFSETS;
use neighbourhood::{Neighbourhood, image};
pub(crate) use range::{RangeRule, Weights};
pub(crate) use table::{Diagram, TableRule};

use crate::area::Cell;
use crate::symmetry::Symmetry;
use crate::{Count, Transform};

/// The most states that a rule can have.
const MOST_STATES: usize = 256;
/// A message quotes no more of a rule than this.
const LONGEST_QUOTE: usize = 200;

/// A rule of any family that Golly runs.
///
/// Those of two states and range 1 are Life-like, isotropic, hexagonal, von Neumann, MAP or Wolfram's. Generations,
/// History, Super and Investigator rules add states to them. Larger than Life and HROT look further, and a
/// [rule file](Rule::from_definition) says anything of up to 256 states.
///
/// The default is Conway's Life. Rules are equal if they are printed alike, and have the same definition if any.
///
/// Where empty space comes alive (B0), a pattern holds the cells that differ from that background, as in Golly. If a
/// cell among live ones survives, the background is always alive. If not, it is alive in odd generations.
///
/// ```
/// use lifeboard_engine::Rule;
///
/// assert_eq!("23/36".parse::<Rule>()?.to_string(), "B36/S23");
/// assert_eq!("Life".parse::<Rule>()?, Rule::default());
/// assert_eq!("Brian's Brain".parse::<Rule>()?.states(), 3);
/// # Ok::<(), lifeboard_engine::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Births, then survivals.
    table: Arc<[[bool; 256]; 2]>,
    neighbourhood: Neighbourhood,
    /// That of the table.
    spelling: Spelling,
    family: Family,
    background: Background,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spelling {
    Lists,
    Map,
    Wolfram(u8),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    TwoState,
    /// With so many states, from 3 on.
    Generations(usize),
    Marked(Markers),
    Range(Arc<RangeRule>),
    Table(Arc<TableRule>),
}

/// What state 0 stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Background {
    Dead,
    Alive,
    Alternating,
}

impl Background {
    /// By whether a cell among dead ones is born, and whether one among live ones survives.
    fn of(is_born: bool, survives: bool) -> Self {
        match (is_born, survives) {
            (false, _) => Self::Dead,
            (true, true) => Self::Alive,
            (true, false) => Self::Alternating,
        }
    }
}

/// A rule that could not be read, or that is of a family the engine does not run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot run the rule {text:?}: {reason}")]
pub struct RuleError {
    text: String,
    reason: String,
    line: Option<u64>,
}

impl RuleError {
    fn new(text: &str, reason: String, line: Option<u64>) -> Self {
        Self { text: text.chars().take(LONGEST_QUOTE).collect(), reason, line }
    }

    /// The line of a [definition](Rule::from_definition) that is at fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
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
    /// The two-state rule whose next state is `lives` of the present one and the neighbours within the neighbourhood.
    fn new(neighbourhood: Neighbourhood, spelling: Spelling, lives: impl Fn(bool, u8) -> bool) -> Self {
        let outcomes = |alive| std::array::from_fn(|neighbours| lives(alive, neighbours as u8 & neighbourhood.mask()));
        let table: [[bool; 256]; 2] = [false, true].map(outcomes);
        let background = Background::of(table[0][0], table[1][255]);
        Self { table: table.into(), neighbourhood, spelling, family: Family::TwoState, background }
    }

    /// The isotropic rule under which a cell lives if `lives` says so of any turn or flip of its neighbourhood.
    pub(crate) fn isotropic(lives: impl Fn(bool, u8) -> bool) -> Self {
        let images: Vec<_> = Symmetry::square().into_iter().map(images).collect();
        Self::new(Neighbourhood::Moore, Spelling::Lists, |alive, neighbours| {
            images.iter().any(|image| lives(alive, image[usize::from(neighbours)]))
        })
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
        self.is_binary() && self.table == Self::default().table
    }

    /// The number of states, from 2 to 256. Empty space is state 0.
    pub fn states(&self) -> usize {
        match &self.family {
            Family::TwoState => 2,
            Family::Generations(states) => *states,
            Family::Marked(markers) => markers.states(),
            Family::Range(rule) => rule.states,
            Family::Table(rule) => rule.diagram.states,
        }
    }

    /// What a state is called, if the rule says.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        match &self.family {
            _ if usize::from(state) >= self.states() => None,
            Family::Marked(markers) => Some(markers.legend(state).0),
            Family::Table(rule) => rule.legend.name(state),
            _ => Some(["dead", "alive", "dying"][usize::from(state).min(2)]),
        }
    }

    /// The red, green and blue of a state, if the rule gives it a colour.
    pub fn state_color(&self, state: u8) -> Option<[u8; 3]> {
        match &self.family {
            _ if usize::from(state) >= self.states() => None,
            Family::Marked(markers) => Some(markers.legend(state).1),
            Family::Table(rule) => rule.legend.color(state),
            _ => None,
        }
    }

    /// How far the furthest neighbour is along an axis, and so how far a change can spread in a generation.
    pub fn range(&self) -> i64 {
        if let Family::Range(rule) = &self.family { rule.weights.range } else { 1 }
    }

    pub(crate) fn family(&self) -> &Family {
        &self.family
    }

    /// The bits that a state takes.
    pub(crate) fn planes(&self) -> usize {
        (self.states() - 1).ilog2() as usize + 1
    }

    /// Whether its table says all there is to it, so that the algorithms for two states can run it.
    pub(crate) fn is_binary(&self) -> bool {
        self.states() == 2 && self.range() == 1 && !self.fills_empty_space()
    }

    /// Whether a cell of state 0 among others changes, which only a board can show.
    pub(crate) fn fills_empty_space(&self) -> bool {
        matches!(&self.family, Family::Table(rule) if rule.diagram.next(|_| 0) != 0)
    }

    /// Whether the cells are hexagons. Those to the north-east and the south-west are then no neighbours.
    pub fn is_hexagonal(&self) -> bool {
        self.neighbourhood == Neighbourhood::Hexagonal
    }

    /// Whether empty space is alive in this generation, so that a pattern holds the dead cells.
    pub fn background(&self, generation: &Count) -> bool {
        self.background_at(Parity::of(generation))
    }

    pub(crate) fn background_at(&self, parity: Parity) -> bool {
        self.background == Background::Alive || (self.alternates() && parity == Parity::Odd)
    }

    /// Whether empty space is alive in odd generations, so that the same cells evolve differently in odd and even ones.
    pub(crate) fn alternates(&self) -> bool {
        self.background == Background::Alternating
    }

    /// Whether a pattern that is turned or flipped in this way evolves as it did.
    pub fn has_symmetry(&self, transform: Transform) -> bool {
        self.is_kept_by(transform.into())
    }

    /// Whether a cell is alive in the next generation. Bit 0 of `neighbours` is the cell to the north, and the other
    /// bits go clockwise from there. These are true states, whatever the background.
    ///
    /// Under a rule with more states or a longer range, alive is state 1 and every other cell is in state 0.
    pub fn next(&self, alive: bool, neighbours: u8) -> bool {
        self.table[usize::from(alive)][usize::from(neighbours)]
    }

    /// Its table as a two-state rule for the cells that differ from the background, in a generation of this
    /// parity. It has no B0.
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

    /// The two-state rule under which a pattern with rows and columns exchanged does what the pattern does under this
    /// one's table.
    pub(crate) fn transposed(&self) -> Self {
        let original = images(Transform::FlipDiagonal.into());
        Self::new(self.neighbourhood, Spelling::Map, |alive, neighbours| {
            self.next(alive, original[usize::from(neighbours)])
        })
    }

    fn is_kept_by(&self, symmetry: Symmetry) -> bool {
        let images = images(symmetry);
        let is_kept = |outcomes: &[bool; 256]| (0..256).all(|set| outcomes[set] == outcomes[usize::from(images[set])]);
        let mask = self.neighbourhood.mask();
        match &self.family {
            Family::Range(rule) => rule.weights.is_kept_by(symmetry),
            Family::Table(rule) if rule.diagram.states > 2 => rule.is_kept_by(symmetry),
            Family::Marked(_) if images[usize::from(mask)] != mask => false,
            _ => self.table.iter().all(is_kept),
        }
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
