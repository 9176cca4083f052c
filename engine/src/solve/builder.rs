//! States a problem: generations of unknown cells, the rule between them, and which cells are the same.

use std::sync::Arc;

use super::problem::{Literal, Problem, Transition, Uses, key_of_known};
use super::table::{Forced, Table};
use crate::model::area::{Area, Cell};
use crate::model::rule::OFFSETS;
use crate::model::{Count, Pattern, Rect, Rule, Topology, Transform, World};
use crate::system::{Error, Tuning, memory};

/// The most cells in all the generations of a problem together.
pub const MAX_CELLS: u64 = 1 << 22;
/// What a cell costs in the problem and in all of its learning searches, besides the clauses that they learn.
pub(super) const BYTES_PER_CELL: u64 = 1024;
/// The control is checked after so many transitions.
const TRANSITIONS_PER_CHECK: usize = 1 << 14;

pub(super) fn unusable<T>(reason: impl Into<String>) -> Result<T, Error> {
    Err(Error::Unusable(reason.into()))
}

fn too_large<T>() -> Result<T, Error> {
    unusable("the limit is 2^22 cells in all the generations together, with a border of one cell around each")
}

/// The cells of a rectangle, unless so many generations of it are past the limit.
pub(super) fn area_within_limit(rect: &Rect, generations: u16) -> Result<Area, Error> {
    let cells = &(&rect.width * &rect.height) * &Count::from(generations);
    match (Cell::of(&rect.corner), Cell::of(&rect.last())) {
        _ if cells.is_zero() => unusable("there are no cells to solve for"),
        (Ok(first), Ok(last)) if cells <= MAX_CELLS.into() => Ok(Area { first, last }),
        (Ok(_), Ok(_)) => too_large(),
        _ => unusable("the cells must lie within 2^51 of the origin"),
    }
}

/// Where a turn or a flip about the middle of an area takes a cell. The area must be square if it swaps the axes.
pub(super) fn image(cell: Cell, transform: Transform, area: Area) -> Cell {
    let sum = area.first + area.last;
    let (x, y) = transform.apply(2 * cell.x - sum.x, 2 * cell.y - sum.y);
    Cell { x: (x + sum.x) / 2, y: (y + sum.y) / 2 }
}

/// The cells of an area in one generation. All others are dead. Under B0, alive means unlike the background.
#[derive(Clone)]
pub(super) struct Layer {
    pub(super) area: Area,
    cells: Vec<Literal>,
}

impl Layer {
    pub(super) fn new(area: Area, cell: impl FnMut(Cell) -> Literal) -> Self {
        Self { area, cells: area.cells().map(cell).collect() }
    }

    pub(super) fn known(area: Area, alive: &Pattern) -> Result<Self, Error> {
        Ok(Self {
            area,
            cells: alive.to_array(&area.rect())?.into_iter().map(|state| Literal::known(state != 0)).collect(),
        })
    }

    pub(super) fn at(&self, cell: Cell) -> Literal {
        let (Cell { x, y }, [width, _]) = (cell - self.area.first, self.area.size());
        if self.area.contains(cell) { self.cells[y as usize * width + x as usize] } else { Literal::DEAD }
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (Cell, Literal)> {
        self.area.cells().zip(self.cells.iter().copied())
    }

    pub(super) fn literals(&self) -> impl Iterator<Item = Literal> {
        self.cells.iter().copied()
    }

    pub(super) fn shifted(&self, offset: Cell) -> Self {
        Self { area: self.area.shifted(offset), cells: self.cells.clone() }
    }
}

/// Turns and flips about the middle of an area.
#[derive(Clone, Copy)]
pub(super) struct Symmetry<'a> {
    pub(super) transforms: &'a [Transform],
    pub(super) area: Area,
}

impl Symmetry<'_> {
    pub(super) const NONE: Self =
        Self { transforms: &[], area: Area { first: Cell { x: 0, y: 0 }, last: Cell { x: 0, y: 0 } } };

    fn images(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.transforms.iter().map(move |&transform| image(cell, transform, self.area))
    }
}

#[derive(Clone)]
pub(super) struct Builder {
    table: Arc<Table>,
    rule: Rule,
    topology: Topology,
    /// Whether empty space is alive in the first generation, and in the second. After those it repeats.
    backgrounds: [bool; 2],
    tuning: Tuning,
    /// For each variable, a literal that equals it: its own, or one of a lower variable.
    equals: Vec<Literal>,
    transitions: Vec<Transition>,
    clauses: Vec<Vec<Literal>>,
}

impl Builder {
    /// For the rule and the surface of a world, whose generation is the first of the problem.
    pub(super) fn new(world: &World, tuning: &Tuning) -> Result<Self, Error> {
        let (rule, topology) = (world.acting_rule(), world.topology());
        let obstacles = [
            (rule.states() > 2, "has more than two states"),
            (rule.range() > 1, "has a range above 1"),
            (world.is_one_dimensional(), "runs along a single row here"),
            (rule.fills_empty_space() && topology.size().is_none(), "fills the plane"),
        ];
        if let Some((_, obstacle)) = obstacles.into_iter().find(|(holds, _)| *holds) {
            return unusable(format!("nothing can be solved for under {}, which {obstacle}", world.rule()));
        }
        let backgrounds = [0u8, 1].map(|later| rule.background(&(world.generation() + &later.into())));
        let (table, equals) = (Arc::new(Table::new(&rule)), vec![Literal::ALIVE]);
        Ok(Self {
            table,
            rule,
            topology,
            backgrounds,
            tuning: tuning.clone(),
            equals,
            transitions: vec![],
            clauses: vec![],
        })
    }

    /// Fails if a problem of so many cells is past the limit, or would take over half of the memory.
    pub(super) fn check_size(&self, cells: usize, bytes_per_cell: u64) -> Result<(), Error> {
        match (cells as u64, self.tuning.memory) {
            (cells, _) if cells > MAX_CELLS => too_large(),
            (cells, Some(bytes)) if cells * bytes_per_cell > bytes / 2 => Err(Error::OverBudget { bytes }),
            (cells, _) => memory::ensure(cells * bytes_per_cell),
        }
    }

    pub(super) fn variable(&mut self) -> Literal {
        let literal = Literal::new(self.equals.len(), true);
        self.equals.push(literal);
        literal
    }

    pub(super) fn unknown_layer(&mut self, area: Area) -> Layer {
        Layer::new(area, |_| self.variable())
    }

    /// The literal of the lowest variable that equals this one.
    pub(super) fn resolve(&self, mut literal: Literal) -> Literal {
        loop {
            let lower = self.equals[literal.variable()].negated_if(!literal.is_positive());
            if lower == literal {
                return literal;
            }
            literal = lower;
        }
    }

    pub(super) fn equate(&mut self, one: Literal, other: Literal) {
        let (one, other) = (self.resolve(one), self.resolve(other));
        let (lower, higher) = (one.min(other), one.max(other));
        if lower == !higher {
            self.require([]);
        } else {
            self.equals[higher.variable()] = lower.negated_if(!higher.is_positive());
        }
    }

    /// At least one of these must be true.
    pub(super) fn require(&mut self, clause: impl IntoIterator<Item = Literal>) {
        self.clauses.push(clause.into_iter().collect());
    }

    /// At least one of these pairs must be true in both of its literals.
    pub(super) fn require_a_pair(&mut self, pairs: impl IntoIterator<Item = [Literal; 2]>) {
        let mut witnesses = Vec::new();
        for pair in pairs {
            let [one, other] = pair.map(|literal| self.resolve(literal));
            if one != Literal::DEAD && other != Literal::DEAD && one != !other {
                let witness = self.variable();
                self.clauses.extend([vec![!witness, one], vec![!witness, other]]);
                witnesses.push(witness);
            }
        }
        self.require(witnesses);
    }

    /// Whether every pattern with this symmetry still has it a generation later.
    pub(super) fn keeps(&self, transforms: &[Transform]) -> bool {
        let keeps_edges = |turn| self.topology.can_turn(turn) && self.topology.transformed(turn) == self.topology;
        transforms.iter().all(|&turn| self.rule.has_symmetry(turn) && keeps_edges(turn))
    }

    pub(super) fn make_symmetric(&mut self, layer: &Layer, symmetry: Symmetry) -> Result<(), Error> {
        let [width, height] = symmetry.area.size();
        if width != height && symmetry.transforms.iter().any(|transform| transform.swaps_axes()) {
            return unusable(format!(
                "a quarter turn or a diagonal flip needs a square, and the box is {width}x{height}"
            ));
        }
        for (cell, literal) in layer.entries() {
            symmetry.images(cell).for_each(|image| self.equate(literal, layer.at(image)));
        }
        Ok(())
    }

    /// In the order of a transition.
    pub(super) fn neighbours(&self, layer: &Layer, cell: Cell) -> [Literal; 8] {
        let across_edges = |cell: Cell| match self.topology {
            Topology::Plane => cell,
            surface => Cell::of(&surface.across_edges(cell.point())).unwrap_or(cell),
        };
        OFFSETS.map(|offset| layer.at(across_edges(cell + offset)))
    }

    /// The transition of a cell from `layer`, which is so many generations after the first, to the state `next`.
    pub(super) fn transition(&self, layer: &Layer, age: usize, cell: Cell, next: Literal) -> Transition {
        let [now, then] = [age, age + 1].map(|age| self.backgrounds[age % 2]);
        let mut cells = [layer.at(cell).negated_if(now); 10];
        cells[..8].copy_from_slice(&self.neighbours(layer, cell).map(|neighbour| neighbour.negated_if(now)));
        cells[9] = next.negated_if(then);
        cells.map(|literal| self.resolve(literal))
    }

    /// The state that the known cells of a transition give the next generation, if they are enough.
    pub(super) fn outcome(&self, transition: &Transition, age: usize) -> Option<Literal> {
        let Forced { alive, dead } = self.table.forced(key_of_known(&transition[..9]));
        ((alive | dead) >> 9 == 1).then(|| Literal::known((alive >> 9 == 1) != self.backgrounds[(age + 1) % 2]))
    }

    pub(super) fn obey(&mut self, transition: Transition) {
        self.transitions.push(transition);
    }

    /// The rule takes one layer to the next in these cells. If both have a symmetry that the rule keeps, a cell that
    /// has an earlier image is left out, since it would say the same again.
    pub(super) fn evolve(
        &mut self,
        [now, next]: [&Layer; 2],
        age: usize,
        ruled: Area,
        symmetry: Symmetry,
    ) -> Result<(), Error> {
        for cell in ruled.cells().filter(|&cell| symmetry.images(cell).all(|image| image >= cell)) {
            if self.transitions.len().is_multiple_of(TRANSITIONS_PER_CHECK) {
                self.tuning.control.check()?;
            }
            self.obey(self.transition(now, age, cell, next.at(cell)));
        }
        Ok(())
    }

    /// The problem whose solutions show these layers, the result first. `order` has every cell, in the order in which
    /// to decide them.
    pub(super) fn build(self, order: impl IntoIterator<Item = Literal>, shown: &[&Layer]) -> Problem {
        let (mut numbers, mut variables) = (vec![None; self.equals.len()], 0);
        let mut renumber = |literal: Literal| {
            let literal = self.resolve(literal);
            let number = *numbers[literal.variable()].get_or_insert(variables);
            variables = variables.max(number + 1);
            Literal::new(number, literal.is_positive())
        };
        let order = [Literal::ALIVE].into_iter().chain(order);
        let cells = order.map(|literal| renumber(literal).variable() + 1).max().unwrap_or(1);

        let mut clauses = Vec::from_iter(
            self.clauses
                .iter()
                .filter_map(|clause| simplified(clause.iter().map(|&literal| renumber(literal)).collect())),
        );
        let mut transitions = Vec::from_iter(self.transitions.iter().map(|cells| cells.map(&mut renumber)));
        for cells in &transitions {
            // A search looks at a transition only when one of its variables gets a value.
            match self.table.forced(key_of_known(cells)) {
                Forced::CONFLICT => clauses.push(Vec::new()),
                forced => clauses.extend(forced.places().map(|(place, alive)| vec![cells[place].negated_if(!alive)])),
            }
        }
        transitions.retain(|cells| cells.iter().any(|cell| !cell.is_known()));

        let mut not_dead = |layer: &&Layer| {
            let entries = layer.entries().map(|(cell, literal)| (cell, renumber(literal)));
            Vec::from_iter(entries.filter(|&(_, literal)| literal != Literal::DEAD))
        };
        let shown = Vec::from_iter(shown.iter().map(&mut not_dead));
        let mut weights = vec![0; 2 * variables];
        shown[0].iter().for_each(|(_, literal)| weights[literal.index()] += 1);
        let uses = Uses::new(variables, &transitions);
        Problem { table: self.table, variables, cells, places: Vec::new(), transitions, uses, clauses, shown, weights }
    }
}

/// A clause without constants or repeats, or `None` if it always holds.
pub(super) fn simplified(mut clause: Vec<Literal>) -> Option<Vec<Literal>> {
    clause.sort_unstable();
    clause.dedup();
    clause.retain(|&literal| literal != Literal::DEAD);
    let holds = clause.first() == Some(&Literal::ALIVE) || clause.array_windows().any(|[one, other]| *one == !*other);
    (!holds).then_some(clause)
}
