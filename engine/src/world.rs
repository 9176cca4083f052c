//! A pattern together with the rule, the space and the time in which it lives.

use crate::{Coord, Count, Pattern, Point, Rect, Rule, Size, Topology, Transform};

/// A pattern with its rule, topology and generation. Clones are cheap.
///
/// On a board, every live cell lies inside the board: cells outside are dropped when the world is made.
///
/// ```
/// use lifeboard_engine::{Pattern, Size, Topology, World};
///
/// let row = Pattern::from_cells([(0, 0), (1, 0), (2, 0)]);
/// let world = World::new(row).with_topology(Topology::Torus(Size::new(2, 2)?));
/// assert_eq!(world.pattern().population(), 2u8.into());
/// # Ok::<(), lifeboard_engine::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct World {
    pattern: Pattern,
    rule: Rule,
    topology: Topology,
    generation: Count,
}

impl World {
    /// Generation 0 of `pattern`, under Conway's rule on the plane.
    pub fn new(pattern: Pattern) -> Self {
        Self { pattern, ..Self::default() }
    }

    /// This world with other cells.
    pub fn with_pattern(mut self, pattern: Pattern) -> Self {
        self.pattern = self.topology.axes().clip(pattern);
        self
    }

    /// This world under another rule.
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// This world in another space. The cells keep their positions.
    pub fn with_topology(mut self, topology: Topology) -> Self {
        self.topology = topology;
        let pattern = std::mem::take(&mut self.pattern);
        self.with_pattern(pattern)
    }

    /// This world on another surface, with the pattern in the middle of each side that has a length, as Golly centres
    /// it; `None` if it does not fit.
    pub fn centred_in(self, topology: Topology) -> Option<Self> {
        let Some(bounds) = self.pattern.bounds() else { return Some(self.with_topology(topology)) };
        let offset = |board: Option<u64>, start: &Coord, length: &Count| {
            let Some(board) = board else { return Some(Coord::default()) };
            let length = u64::try_from(length).ok().filter(|&length| length <= board)?;
            Some(&Coord::from(board / 2 - length / 2) - start)
        };
        let [width, height] = topology.lengths();
        let x = offset(width, &bounds.corner.x, &bounds.width)?;
        let y = offset(height, &bounds.corner.y, &bounds.height)?;
        Some(Self { pattern: self.pattern.shift(&Point { x, y }), topology, ..self })
    }

    /// This world turned or flipped. A board turns as a whole; on the plane, the bounds keep their top-left cell.
    ///
    /// It evolves as before only if [`Rule::has_symmetry`] and [`Topology::can_turn`].
    pub fn transformed(self, transform: Transform) -> Self {
        let topology = self.topology.transformed(transform);
        let Some(extent) = self.extent() else { return Self { topology, ..self } };
        let corner = topology.widen(extent.clone()).corner;
        let pattern = self.pattern.transform(transform).shift(&(&corner - &transform.rect(&extent).corner));
        Self { pattern, topology, ..self }
    }

    /// The board, or else the bounds of the cells, if there are any. On a tube or a strip those are widened to its
    /// edges. It is what a picture of the world shows.
    pub fn extent(&self) -> Option<Rect> {
        self.topology.size().map(Size::rect).or_else(|| Some(self.topology.widen(self.pattern.bounds()?)))
    }

    /// This world with another generation number.
    pub fn with_generation(self, generation: impl Into<Count>) -> Self {
        Self { generation: generation.into(), ..self }
    }

    /// The live cells.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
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
