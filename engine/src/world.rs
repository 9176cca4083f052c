//! A pattern together with the rule, the space and the time in which it lives.

use std::hash::{Hash, Hasher};

use crate::rule::{Family, Markers};
use crate::{Combine, Coord, Count, Pattern, Point, Rect, Rule, Size, States, Topology, Transform};

/// A pattern with its rule, topology and generation. Clones are cheap.
///
/// On a board, every live cell lies inside the board: cells outside are dropped when the world is made. Likewise
/// every state is one that the rule has.
///
/// ```
/// use lifeboard_engine::{Pattern, Size, Topology, World};
///
/// let row = Pattern::from_cells([(0, 0), (1, 0), (2, 0)]);
/// let world = World::new(row).with_topology(Topology::Torus(Size::new(2, 2)?));
/// assert_eq!(world.pattern().population(), 2u8.into());
/// # Ok::<(), lifeboard_engine::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct World {
    states: States,
    rule: Rule,
    topology: Topology,
    generation: Count,
    /// Whether the cells of a board are the live ones under any rule, and all beyond its dead edges is dead. It makes
    /// a difference only under B0.
    has_true_states: bool,
}

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.facts() == other.facts()
    }
}

impl Eq for World {}

impl Hash for World {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.facts().hash(state);
    }
}

impl World {
    fn facts(&self) -> (&Rule, Topology, &Count, bool, &States) {
        (&self.rule, self.topology, &self.generation, self.departs_from_golly(), &self.states)
    }

    /// Generation 0 of `pattern`, under Conway's rule on the plane.
    pub fn new(pattern: Pattern) -> Self {
        Self { states: pattern.into(), ..Self::default() }
    }

    /// This world with other cells. Under a rule of more states, those that it has already keep theirs, and new ones
    /// are in state 1.
    pub fn with_pattern(self, pattern: Pattern) -> Self {
        let higher = self.states.planes()[1..].iter().map(|plane| plane.combine(Combine::And, &pattern));
        let even = self.pattern().combine(Combine::AndNot, &self.states.planes()[0]);
        let states = States::from_planes([pattern.combine(Combine::AndNot, &even)].into_iter().chain(higher));
        self.with_states(states)
    }

    /// This world with other cells and their states. One that the rule lacks becomes its highest, so set the rule first.
    pub fn with_states(self, states: States) -> Self {
        let states = states.map(|cells| self.topology.axes().clip(cells.clone()));
        Self { states: states.capped((self.rule.states() - 1) as u8), ..self }
    }

    /// This world under another rule. A state that it lacks becomes its highest, as in Golly. But from History, Super
    /// or Investigator to a rule that does not read their states alike, only the live cells are kept.
    pub fn with_rule(self, rule: Rule) -> Self {
        let states = match (self.rule.family(), rule.family()) {
            (Family::Marked(Markers::History), Family::Marked(Markers::Super)) => self.states,
            (Family::Marked(old), new) if *new != Family::Marked(*old) => self.live_cells().into(),
            _ => self.states.capped((rule.states() - 1) as u8),
        };
        Self { states, rule, ..self }
    }

    /// This world with its live cells in state 1 and all others in state 0, for what can show no more. Under History,
    /// Super and Investigator, marks are not alive. Under other rules, every state but 0 is.
    pub fn flattened(&self) -> Self {
        Self { states: self.live_cells().into(), ..self.clone() }
    }

    fn live_cells(&self) -> Pattern {
        match self.rule.family() {
            Family::Marked(Markers::Investigator) => self.states.cells_in(1),
            Family::Marked(_) => self.states.planes()[0].clone(),
            _ => self.pattern().clone(),
        }
    }

    /// The states, with those that make no difference to the live cells of History or Super set to 0 and 1.
    pub(crate) fn essential_states(&self) -> States {
        let Family::Marked(Markers::History | Markers::Super) = self.rule.family() else { return self.states.clone() };
        let boundary = States::uniform(&self.states.cells_in(Markers::BOUNDARY), Markers::BOUNDARY);
        boundary.combine(Combine::Or, &self.live_cells().into())
    }

    /// Under a History, Super or Investigator rule, the live cells under its two-state rule, provided that they evolve
    /// there as they do here.
    pub fn without_markers(&self) -> Option<Self> {
        let (rule, states) = (self.rule.without_markers()?, self.essential_states());
        (states.planes().len() == 1).then(|| Self { states, rule, ..self.clone() })
    }

    /// Whether empty space is alive in this generation, so that the cells are the dead ones.
    pub fn background(&self) -> bool {
        !self.departs_from_golly() && self.rule.background(&self.generation)
    }

    /// Whether it has B0 and [true states](World::with_true_states), which Golly cannot hold.
    pub fn departs_from_golly(&self) -> bool {
        self.has_true_states && self.rule.has_background()
    }

    /// Dead for alive and alive for dead, if this is a board on which the rule's background is alive.
    fn inverted_on_background(self) -> Self {
        let inverts = self.rule.has_background() && self.rule.background(&self.generation);
        let Some(size) = self.topology.size().filter(|_| inverts) else { return self };
        Self { states: Pattern::filled(&size.rect()).combine(Combine::AndNot, self.pattern()).into(), ..self }
    }

    /// A board whose cells are the live ones even under B0, as those of a table are, and beyond whose dead edges all is
    /// dead. Only a board can be so; any other world stays as it is.
    ///
    /// ```
    /// use lifeboard_engine::{Size, Topology, World};
    ///
    /// let board = World::default().with_topology(Topology::Torus(Size::new(3, 3)?));
    /// let table = board.with_rule("AntiLife".parse()?).with_true_states();
    /// assert_eq!(table.pattern().population(), 9u8.into());
    /// assert!(table.against_background().pattern().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_true_states(self) -> Self {
        if self.has_true_states || self.topology.size().is_none() {
            return self;
        }
        Self { has_true_states: true, ..self.inverted_on_background() }
    }

    /// The world as Golly holds it: under B0, the cells that differ from the background, which lies beyond dead edges too.
    pub fn against_background(self) -> Self {
        if self.has_true_states { Self { has_true_states: false, ..self.inverted_on_background() } } else { self }
    }

    /// The rule as it acts on these cells: with no background for true states, and Wolfram's along a single row.
    pub(crate) fn acting_rule(&self) -> Rule {
        if self.departs_from_golly() {
            return self.rule.without_background();
        }
        self.one_dimensional_rule().unwrap_or_else(|| self.rule.clone())
    }

    fn one_dimensional_rule(&self) -> Option<Rule> {
        (self.topology.lengths()[1] == Some(1)).then(|| self.rule.along_one_row())?
    }

    /// Whether it has one of Wolfram's rules and a single row, along which that rule then runs.
    pub fn is_one_dimensional(&self) -> bool {
        self.one_dimensional_rule().is_some()
    }

    /// This world in another space. The cells keep their positions.
    pub fn with_topology(mut self, topology: Topology) -> Self {
        if topology.size().is_none() {
            self = self.against_background();
        }
        self.topology = topology;
        let states = std::mem::take(&mut self.states);
        self.with_states(states)
    }

    /// This world on another surface, with the pattern in the middle of each side that has a length, as Golly centres
    /// it; `None` if it does not fit.
    pub fn centred_in(self, topology: Topology) -> Option<Self> {
        if self.has_true_states && topology.size().is_none() {
            return self.against_background().centred_in(topology);
        }
        let Some(bounds) = self.pattern().bounds() else { return Some(self.with_topology(topology)) };
        let offset = |board: Option<u64>, start: &Coord, length: &Count| {
            let Some(board) = board else { return Some(Coord::default()) };
            let length = u64::try_from(length).ok().filter(|&length| length <= board)?;
            Some(&Coord::from(board / 2 - length / 2) - start)
        };
        let [width, height] = topology.lengths();
        let x = offset(width, &bounds.corner.x, &bounds.width)?;
        let y = offset(height, &bounds.corner.y, &bounds.height)?;
        Some(Self { states: self.states.shift(&Point { x, y }), topology, ..self })
    }

    /// This world turned or flipped. A board turns as a whole; on the plane, the bounds keep their top-left cell.
    ///
    /// It evolves as before only if [`Rule::has_symmetry`] and [`Topology::can_turn`].
    pub fn transformed(self, transform: Transform) -> Self {
        let topology = self.topology.transformed(transform);
        let Some(extent) = self.extent() else { return Self { topology, ..self } };
        let corner = topology.widen(extent.clone()).corner;
        let states = self.states.transform(transform).shift(&(&corner - &transform.rect(&extent).corner));
        Self { states, topology, ..self }
    }

    /// The board, or else the bounds of the cells, if there are any. On a tube or a strip those are widened to its
    /// edges. It is what a picture of the world shows.
    pub fn extent(&self) -> Option<Rect> {
        self.topology.size().map(Size::rect).or_else(|| Some(self.topology.widen(self.pattern().bounds()?)))
    }

    /// This world with another generation number.
    pub fn with_generation(self, generation: impl Into<Count>) -> Self {
        Self { generation: generation.into(), ..self }
    }

    /// The live cells, or under a rule of more states all that are not 0.
    pub fn pattern(&self) -> &Pattern {
        self.states.pattern()
    }

    /// The cells with their states.
    pub fn states(&self) -> &States {
        &self.states
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The space.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The generation.
    pub fn generation(&self) -> &Count {
        &self.generation
    }
}
