//! A pattern together with the rule, the space and the time in which it lives.

use std::fmt;

use crate::{Count, Error, Pattern, Point, Rect, Rule, Transform};

/// The width and height of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u64,
    height: u64,
}

impl Size {
    /// The most cells that a board can have.
    pub const MAX_CELLS: u64 = 1 << 36;

    /// Checks that a board of this size has at least one cell and at most [`Size::MAX_CELLS`].
    pub fn new(width: u64, height: u64) -> Result<Self, Error> {
        match width.checked_mul(height) {
            Some(1..=Self::MAX_CELLS) => Ok(Self { width, height }),
            _ => Err(Error::BoardSize),
        }
    }

    /// The size of a board that is as large as `rect`.
    pub fn of(rect: &Rect) -> Result<Self, Error> {
        let length = |count| u64::try_from(count).map_err(|_| Error::BoardSize);
        Self::new(length(&rect.width)?, length(&rect.height)?)
    }

    /// The number of columns.
    pub fn width(self) -> u64 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u64 {
        self.height
    }

    /// The board's cells. Its top-left cell is (0, 0).
    pub fn rect(self) -> Rect {
        Rect::new(Point::default(), self.width, self.height)
    }

    /// This size with width and height exchanged.
    pub fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    pub(crate) fn cells(self) -> u64 {
        self.width * self.height
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

/// The space in which a pattern lives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// The unbounded plane.
    #[default]
    Plane,
    /// A board outside which every cell is dead.
    Bounded(Size),
    /// A board whose opposite edges are joined. On a tiny one, a neighbour counts once for each direction in which it
    /// is seen.
    Torus(Size),
}

impl Topology {
    /// The size of the board, if this is one.
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Plane => None,
            Self::Bounded(size) | Self::Torus(size) => Some(size),
        }
    }

    /// A board of another size with the same edges. The plane becomes a board with dead edges.
    pub fn resized(self, size: Size) -> Self {
        if self.wraps() { Self::Torus(size) } else { Self::Bounded(size) }
    }

    pub(crate) fn wraps(self) -> bool {
        matches!(self, Self::Torus(_))
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plane => write!(formatter, "unbounded plane"),
            Self::Bounded(size) => write!(formatter, "{size} board with dead edges"),
            Self::Torus(size) => write!(formatter, "{size} torus"),
        }
    }
}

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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
        self.pattern = match self.topology.size() {
            Some(size) => pattern.crop(&size.rect()),
            None => pattern,
        };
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

    /// This world on another board, with the pattern in the middle as Golly centres it; `None` if it does not fit.
    pub fn centred_in(self, topology: Topology) -> Option<Self> {
        let (Some(size), Some(bounds)) = (topology.size(), self.pattern.bounds()) else {
            return Some(self.with_topology(topology));
        };
        let fitted =
            Size::of(&bounds).ok().filter(|fitted| fitted.width <= size.width && fitted.height <= size.height)?;
        let corner = Point::new(size.width / 2 - fitted.width / 2, size.height / 2 - fitted.height / 2);
        Some(Self { pattern: self.pattern.shift(&(&corner - &bounds.corner)), topology, ..self })
    }

    /// This world turned or flipped. A board turns as a whole; on the plane, the bounds keep their top-left cell.
    pub fn transformed(self, transform: Transform) -> Self {
        let Some(frame) = self.topology.size().map(Size::rect).or_else(|| self.pattern.bounds()) else { return self };
        let pattern = self.pattern.transform(transform).shift(&(&frame.corner - &transform.rect(&frame).corner));
        let turned = self.topology.size().filter(|_| transform.swaps_axes());
        Self {
            pattern,
            topology: turned.map_or(self.topology, |size| self.topology.resized(size.transposed())),
            ..self
        }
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
