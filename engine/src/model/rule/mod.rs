//! Rules: parsed once, and printed as Golly spells them.
//!
//! Every rule has a table of what becomes of a 3x3 neighbourhood of dead and live cells. For a two-state rule of range 1
//! that is all there is. Any other [`Family`] builds on that table, or brings a definition of its own.

mod background;
mod explain;
mod generations;
mod lists;
mod map;
mod marked;
mod names;
mod neighbourhood;
mod notation;
mod range;
mod symmetries;
mod table;
mod wolfram;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use background::Background;
pub(crate) use background::Parity;
pub(crate) use marked::Markers;
use names::NAMED;
use neighbourhood::Neighbourhood;
pub(crate) use neighbourhood::OFFSETS;
pub(crate) use range::{RangeRule, Weights, cells_within};
pub use table::Icon;
use table::Legend;
pub(crate) use table::{Diagram, TableRule};

use crate::model::area::Cell;
use crate::model::pattern::Pattern;
use crate::model::size::Size;
use crate::system::Error;

/// The most states that a rule can have.
const MAX_STATES: usize = 256;
/// A message quotes no more of a rule than this.
const MAX_QUOTE_LENGTH: usize = 200;

/// A rule of any family that Golly runs.
///
/// Those of two states and range 1 are Life-like, isotropic, hexagonal, von Neumann, MAP or Wolfram's. Generations,
/// History, Super and Investigator rules add states to them. Larger than Life and HROT look further, and a
/// [rule file](Rule::from_definition) can define any rule of range 1 with up to 256 states.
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
/// # Ok::<(), lifeboard_engine::model::RuleError>(())
/// ```
#[derive(Clone)]
pub struct Rule {
    /// Births, then survivals.
    table: Arc<[[bool; 256]; 2]>,
    neighbourhood: Neighbourhood,
    /// How the table is printed.
    spelling: Spelling,
    family: Family,
    background: Background,
    /// The colours and names that a rule file gives to the states.
    legend: Option<Arc<Legend>>,
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.facts() == other.facts()
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.facts().hash(state);
    }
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
        Self { text: text.chars().take(MAX_QUOTE_LENGTH).collect(), reason, line }
    }

    /// The line of a [definition](Rule::from_definition) that is at fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl Rule {
    /// The two-state rule whose next state is `lives` of the present one and the neighbours within the neighbourhood.
    fn new(neighbourhood: Neighbourhood, spelling: Spelling, lives: impl Fn(bool, u8) -> bool) -> Self {
        let outcomes = |alive| std::array::from_fn(|neighbours| lives(alive, neighbours as u8 & neighbourhood.mask()));
        let table: [[bool; 256]; 2] = [false, true].map(outcomes);
        let background = Background::of(table[0][0], table[1][255]);
        Self { table: table.into(), neighbourhood, spelling, family: Family::TwoState, background, legend: None }
    }

    /// All but the legend, which does not change what a rule does.
    fn facts(&self) -> (&[[bool; 256]; 2], Neighbourhood, Spelling, &Family, Background) {
        (&self.table, self.neighbourhood, self.spelling, &self.family, self.background)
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

    /// The last of its states.
    pub fn highest_state(&self) -> u8 {
        (self.states() - 1) as u8
    }

    /// The cells of [`Pattern::random`], as a soup for this rule. Under a table each is in any state but 0, with equal
    /// chances. Under other rules, whose higher states are only the traces or marks of live cells, each is in state 1.
    pub fn random_soup(&self, size: Size, density: f64, seed: u64) -> Result<Pattern, Error> {
        let cells = Pattern::random(size, density, seed)?;
        match self.family {
            Family::Table(_) if self.states() > 2 => cells.with_random_states(self.highest_state(), !seed),
            _ => Ok(cells),
        }
    }

    /// What a state is called, if the rule says.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        match &self.family {
            _ if usize::from(state) >= self.states() => None,
            _ if let Some(legend) = &self.legend => legend.name(state),
            Family::Marked(markers) => Some(markers.legend(state).0),
            _ => Some(["dead", "alive", "dying"][usize::from(state).min(2)]),
        }
    }

    /// The red, green and blue of a state, if the rule gives it a colour.
    pub fn state_color(&self, state: u8) -> Option<[u8; 3]> {
        match &self.family {
            _ if usize::from(state) >= self.states() => None,
            _ if let Some(legend) = &self.legend => legend.color(state),
            Family::Marked(markers) => Some(markers.legend(state).1),
            _ => None,
        }
    }

    /// The picture of a state, if the rule gives it one.
    pub fn state_icon(&self, state: u8) -> Option<&Icon> {
        self.legend.as_ref()?.icon(state)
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

    /// Whether a cell changes when it and its neighbours are all in state 0. Such a rule runs only on a board.
    pub(crate) fn fills_empty_space(&self) -> bool {
        match &self.family {
            Family::Table(rule) => rule.diagram.next(|_| 0) != 0,
            _ => self.background == Background::Dead && self.next(false, 0),
        }
    }

    /// Whether the cells are hexagons. Those to the north-east and the south-west are then no neighbours.
    pub fn is_hexagonal(&self) -> bool {
        self.neighbourhood == Neighbourhood::Hexagonal
    }

    /// Whether a cell is alive in the next generation. Bit 0 of `neighbours` is the cell to the north, and the other
    /// bits go clockwise from there. These are true states, whatever the background.
    ///
    /// Under a rule with more states or a longer range, alive is state 1 and every other cell is in state 0.
    pub fn next(&self, alive: bool, neighbours: u8) -> bool {
        self.table[usize::from(alive)][usize::from(neighbours)]
    }

    /// Each neighbour's bit in [`Rule::next`], and where it lies.
    pub(crate) fn neighbours(&self) -> impl Iterator<Item = (u8, Cell)> + use<> {
        self.neighbourhood.members()
    }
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
