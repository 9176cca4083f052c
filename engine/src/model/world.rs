//! A pattern together with the rule, the surface and the time in which it lives.

use std::hash::{Hash, Hasher};

use crate::model::geometry::{Point, Rect, Transform};
use crate::model::number::{Coord, Count};
use crate::model::pattern::Pattern;
use crate::model::rule::{Family, Markers, Parity, Rule};
use crate::model::size::Size;
use crate::model::topology::Topology;
use crate::system::Error;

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
#[must_use = "a world never changes; its methods return a new one"]
pub struct World {
    pattern: Pattern,
    /// The cells that [`World::new`] was given, if they have states that Conway's rule lacks and the next rule may have.
    with_all_states: Option<Pattern>,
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
    fn facts(&self) -> (&Rule, Topology, &Count, bool, &Pattern) {
        (&self.rule, self.topology, &self.generation, self.departs_from_golly(), &self.pattern)
    }

    /// Generation 0 of `pattern`, under Conway's rule on the plane. Any state above 1 counts as 1, unless
    /// [`World::with_rule`] then gives a rule that has it.
    pub fn new(pattern: Pattern) -> Self {
        let with_all_states = (!pattern.is_binary()).then(|| pattern.clone());
        Self { with_all_states, ..Self::default().with_pattern(pattern) }
    }

    /// This world with cells that are known to suit its rule and its surface.
    fn holding(self, pattern: Pattern) -> Self {
        Self { pattern, with_all_states: None, ..self }
    }

    /// This world on a surface, with its cells rearranged to suit that.
    fn rearranged(self, topology: Topology, rearrange: impl Fn(Pattern) -> Pattern) -> Self {
        let with_all_states = self.with_all_states.map(&rearrange);
        Self { pattern: rearrange(self.pattern), with_all_states, topology, ..self }
    }

    /// This world with other cells. A state that the rule lacks becomes its highest, so set the rule first.
    pub fn with_pattern(self, pattern: Pattern) -> Self {
        let pattern = self.topology.clip(pattern).capped(self.rule.highest_state());
        self.holding(pattern)
    }

    /// This world under another rule. A state that it lacks becomes its highest, as in Golly. But from History, Super
    /// or Investigator to a rule that does not read their states alike, only the live cells are kept.
    pub fn with_rule(self, rule: Rule) -> Self {
        let pattern = match (self.rule.family(), rule.family()) {
            (Family::Marked(Markers::History), Family::Marked(Markers::Super)) => self.pattern,
            (Family::Marked(old), new) if *new != Family::Marked(*old) => self.live_cells(),
            _ => self.with_all_states.unwrap_or(self.pattern).capped(rule.highest_state()),
        };
        Self { pattern, with_all_states: None, rule, ..self }
    }

    /// As [`World::with_rule`], or `None` if a cell has a state that the rule lacks. Marks may still be dropped.
    pub fn try_with_rule(self, rule: Rule) -> Option<Self> {
        let states = self.with_all_states.as_ref().unwrap_or(&self.pattern);
        (self.rule.has_marks() || states.highest_state() <= rule.highest_state()).then(|| self.with_rule(rule))
    }

    /// The cells that [the rule takes for alive](Rule::live_cells), in state 1.
    pub fn live_cells(&self) -> Pattern {
        self.rule.live_cells(&self.pattern)
    }

    /// This world without the marks of History, Super or Investigator that make no difference to the live cells. If
    /// that leaves none, it is under the two-state rule that those add to. Any other world stays as it is.
    pub fn without_marks(&self) -> Self {
        let pattern = self.rule.acting_cells(&self.pattern);
        let rule = if pattern.is_binary() { self.rule.without_marks() } else { self.rule.clone() };
        Self { rule, ..self.clone().holding(pattern) }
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
        let inverse = Pattern::filled(&size.rect()) - &self.pattern;
        self.holding(inverse)
    }

    /// A board whose cells are the live ones even under B0, as those of a table are, and beyond whose dead edges all is
    /// dead. Only a board can be so; any other world stays as it is. Without B0 the world still equals the one before, and
    /// the difference shows once it gets a rule with B0.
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

    /// This world on another surface. The cells keep their positions.
    pub fn with_topology(mut self, topology: Topology) -> Self {
        if topology.size().is_none() {
            self = self.against_background();
        }
        self.rearranged(topology, |cells| topology.clip(cells))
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
        let to_middle = Point { x, y };
        Some(self.rearranged(topology, |cells| cells.shift(&to_middle)))
    }

    /// This world turned or flipped. A board turns as a whole; on the plane, the bounds keep their top-left cell.
    ///
    /// It evolves as before only if [`Rule::has_symmetry`] and [`Topology::can_turn`].
    pub fn transformed(self, transform: Transform) -> Result<Self, Error> {
        let topology = self.topology.transformed(transform);
        let Some(extent) = self.extent() else { return Ok(Self { topology, ..self }) };
        self.pattern.ensure_memory_for_copy()?;
        let corner = topology.widen(extent.clone()).corner;
        let back = &corner - &transform.rect(&extent).corner;
        Ok(self.rearranged(topology, |cells| cells.transform(transform).shift(&back)))
    }

    /// The board, or else the bounds of the cells, if there are any. On a tube or a strip those are widened to its
    /// edges. It is what a picture of the world shows.
    pub fn extent(&self) -> Option<Rect> {
        self.topology.size().map(Size::rect).or_else(|| Some(self.topology.widen(self.pattern().bounds()?)))
    }

    /// Some cells by themselves on the plane, with all that they need to evolve as they would here: the rule, and
    /// generation 1 if the background is not that of generation 0.
    pub fn excerpt(&self, cells: Pattern) -> Self {
        let is_odd = self.rule.background(&self.generation) != self.rule.background(&Count::default());
        Self::default().with_rule(self.rule.clone()).with_pattern(cells).with_generation(u8::from(is_odd))
    }

    /// This world with another generation number.
    pub fn with_generation(self, generation: impl Into<Count>) -> Self {
        Self { generation: generation.into(), ..self }
    }

    /// The generation so many before this one. It stops at 0, or at 1 where the background needs an odd one.
    pub(crate) fn generation_before(&self, generations: &Count) -> Count {
        let is_odd = self.acting_rule().alternates() && Parity::of(&self.generation) != Parity::of(generations);
        self.generation.checked_sub(generations).unwrap_or(u8::from(is_odd).into())
    }

    /// The cells.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The surface.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The generation.
    pub fn generation(&self) -> &Count {
        &self.generation
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_world_keeps_its_states_for_a_rule_wherever_it_is_moved() {
        let new = World::new(Pattern::from_states([(0i64, 0i64, 1u8), (1, 0, 2), (1, 1, 3)]));
        let (rule, torus) = ("Star Wars".parse::<Rule>().unwrap(), Topology::Torus(Size::new(9, 7).unwrap()));
        let moves: [&dyn Fn(World) -> World; 3] =
            [&|world| world.with_topology(torus), &|world| world.centred_in(torus).unwrap(), &|world| {
                world.transformed(Transform::Rotate90).unwrap()
            }];
        for moved in moves {
            let ruled_last = moved(new.clone()).with_rule(rule.clone());
            assert_eq!(ruled_last.pattern().highest_state(), 3);
            assert_eq!(ruled_last, moved(new.clone().with_rule(rule.clone())));
        }
    }
}
