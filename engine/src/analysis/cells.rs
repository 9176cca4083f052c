//! Patterns as sorted lists of cells. Objects are small, and taking them apart needs each cell by itself.

pub(super) use crate::area::{Area, Cell};
use crate::{Error, Pattern, Rule, Topology, World, memory};

/// The most cells that are listed: in one generation, or in all the phases of a cycle.
pub(super) const MOST_LISTED: u64 = 1 << 24;
/// What a listed cell takes, with its part in the clusters and the groups.
const BYTES_PER_CELL: u64 = 64;

/// The live cells, in order.
pub(super) fn cells_of(pattern: &Pattern) -> Result<Vec<Cell>, Error> {
    let Some(bounds) = pattern.bounds() else { return Ok(Vec::new()) };
    Cell::of(&bounds.last())?;
    memory::ensure(
        u64::try_from(&pattern.population()).map_err(|_| Error::TooLargeToAnalyse)?.saturating_mul(BYTES_PER_CELL),
    )?;
    let (corner, mut cells) = (Cell::of(&bounds.corner)?, Vec::new());
    pattern.for_each_run(|run| {
        cells.extend((run.x..run.x + run.length).map(|x| corner + Cell { x: x as i64, y: run.y as i64 }));
        Ok::<(), Error>(())
    })?;
    Ok(cells)
}

pub(super) fn pattern_of(cells: &[Cell]) -> Pattern {
    Pattern::from_cells(cells.iter().map(|cell| (cell.x, cell.y)))
}

/// The offset that moves the widest empty stretch of a ring to its seam.
fn gap_to_seam(mut positions: Vec<i64>, length: i64) -> i64 {
    positions.sort_unstable();
    let before = positions.last().map(|last| last - length).into_iter().chain(positions.iter().copied());
    let widest = before.zip(&positions).map(|(before, &after)| (after - before, after)).max();
    widest.map_or(0, |(gap, after)| gap / 2 - after)
}

/// The neighbours in the order of [`Rule::next`], and then the cell itself.
const AROUND: [(i64, i64); 9] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, 0)];
pub(super) const ITSELF: u16 = 1 << 8;

/// A live cell in the neighbourhood of `site`.
#[derive(Clone, Copy)]
pub(super) struct Influence {
    pub(super) site: Cell,
    /// Its bit in that neighbourhood.
    pub(super) bit: u16,
    /// Its index among the live cells.
    pub(super) source: u32,
}

/// A rule and a space for lists of cells to evolve in.
#[derive(Clone)]
pub(super) struct Habitat {
    pub(super) rule: Rule,
    pub(super) topology: Topology,
}

impl Habitat {
    pub(super) fn of(world: &World) -> Self {
        Self { rule: world.rule().clone(), topology: world.topology() }
    }

    /// The same rule on the plane.
    pub(super) fn unbounded(&self) -> Self {
        Self { rule: self.rule.clone(), topology: Topology::Plane }
    }

    pub(super) fn has_dead_edges(&self) -> bool {
        matches!(self.topology, Topology::Bounded(_))
    }

    pub(super) fn size(&self) -> Option<Cell> {
        self.topology.size().map(|size| Cell { x: size.width() as i64, y: size.height() as i64 })
    }

    /// The cell that a position stands for, unless it is beyond a dead edge.
    #[inline]
    pub(super) fn place(&self, cell: Cell) -> Option<Cell> {
        let Some(size) = self.size() else { return Some(cell) };
        let wrapped = Cell { x: cell.x.rem_euclid(size.x), y: cell.y.rem_euclid(size.y) };
        (self.topology.wraps() || wrapped == cell).then_some(wrapped)
    }

    pub(super) fn place_all(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let mut placed: Vec<_> = cells.into_iter().filter_map(|cell| self.place(cell)).collect();
        placed.sort();
        placed
    }

    /// The size of the board, if it is a torus.
    pub(super) fn torus(&self) -> Option<Cell> {
        self.size().filter(|_| self.topology.wraps())
    }

    /// The cells, moved round a torus so that the seam cuts them as little as can be.
    pub(super) fn clear_of_seam(&self, cells: &[Cell]) -> Vec<Cell> {
        let Some(size) = self.torus() else { return cells.to_vec() };
        let along = |axis: usize| cells.iter().map(|cell| cell.axes()[axis]).collect();
        let offset = Cell { x: gap_to_seam(along(0), size.x), y: gap_to_seam(along(1), size.y) };
        self.place_all(cells.iter().map(|&cell| cell + offset))
    }

    /// The shortest displacement that turns one sorted list into another, `time` generations later. Between dead edges
    /// only the same place will do, since cells that have moved need not do so again.
    pub(super) fn displacement(&self, from: &[Cell], to: &[Cell], time: u64) -> Option<Cell> {
        if from == to {
            return Some(Cell::default());
        }
        let first = *from.first().filter(|_| from.len() == to.len() && !self.has_dead_edges())?;
        if self.torus().is_none() {
            let shift = to[0] - first;
            return from.iter().zip(to).all(|(&from, &to)| from + shift == to).then_some(shift);
        }
        // Round a torus, the first cell may have become any that light could reach.
        let shifts =
            to.iter().map(|&cell| cell + self.turns_towards(Area::around(&[first]), Area::around(&[cell])) - first);
        let mut shifts: Vec<_> =
            shifts.filter(|shift| shift.x.unsigned_abs().max(shift.y.unsigned_abs()) <= time).collect();
        shifts.sort_by_key(|shift| shift.x.abs() + shift.y.abs());
        let lands = |cell| self.place(cell).is_some_and(|cell| to.binary_search(&cell).is_ok());
        shifts.into_iter().find(|&shift| from.iter().all(|&cell| lands(cell + shift)))
    }

    /// The period and the displacement of some phases, after which the first comes back moved by `shift`. The period
    /// may be shorter than the phases are many.
    pub(super) fn motion(&self, phases: &[Vec<Cell>], shift: Cell) -> (usize, Cell) {
        let mut later = phases.iter().enumerate().skip(1);
        let shorter = later.find_map(|(time, cells)| Some((time, self.displacement(&phases[0], cells, time as u64)?)));
        shorter.unwrap_or((phases.len(), shift))
    }

    /// The whole turns round a torus that bring `area` nearest to `anchor`.
    pub(super) fn turns_towards(&self, anchor: Area, area: Area) -> Cell {
        let Some(size) = self.torus() else { return Cell::default() };
        let twice_apart = (anchor.first + anchor.last) - (area.first + area.last);
        let turns = |twice_apart: i64, length: i64| (twice_apart + length).div_euclid(2 * length) * length;
        Cell { x: turns(twice_apart.x, size.x), y: turns(twice_apart.y, size.y) }
    }

    pub(super) fn distance(&self, a: Area, b: Area) -> i64 {
        a.distance(b.shifted(self.turns_towards(a, b)))
    }

    /// Every influence of the cells, sorted by site.
    pub(super) fn influences(&self, cells: &[Cell]) -> Vec<Influence> {
        let mut influences = Vec::with_capacity(9 * cells.len());
        for (direction, (x, y)) in AROUND.into_iter().enumerate() {
            influences.extend((0..).zip(cells).filter_map(|(source, &cell)| {
                Some(Influence { site: self.place(cell - Cell { x, y })?, bit: 1 << direction, source })
            }));
        }
        // The stable sort merges the nine sorted runs.
        influences.sort_by_key(|influence| influence.site);
        influences
    }

    /// Whether these bits of a neighbourhood make its cell live.
    pub(super) fn lives(&self, bits: impl IntoIterator<Item = u16>) -> bool {
        let bits = bits.into_iter().fold(0, |all, bit| all | bit);
        self.rule.next(bits & ITSELF != 0, bits as u8)
    }

    pub(super) fn step(&self, cells: &[Cell]) -> Vec<Cell> {
        let influences = self.influences(cells);
        let sites = influences.chunk_by(|a, b| a.site == b.site);
        sites.filter(|site| self.lives(site.iter().map(|influence| influence.bit))).map(|site| site[0].site).collect()
    }

    /// The first `count` generations, unless they have too many cells in all to be listed.
    pub(super) fn phases(&self, cells: Vec<Cell>, count: u64) -> Option<Vec<Vec<Cell>>> {
        let mut listed = cells.len();
        let mut phases = vec![cells];
        for earlier in 0..count as usize - 1 {
            let next = self.step(&phases[earlier]);
            listed += next.len();
            if listed as u64 > MOST_LISTED {
                return None;
            }
            phases.push(next);
        }
        Some(phases)
    }
}

/// Disjoint sets of the numbers from 0. The least number of each set stands for it.
#[derive(Clone)]
pub(super) struct Sets(Vec<u32>);

impl Sets {
    pub(super) fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub(super) fn find(&mut self, mut item: usize) -> usize {
        while self.0[item] as usize != item {
            self.0[item] = self.0[self.0[item] as usize];
            item = self.0[item] as usize;
        }
        item
    }

    pub(super) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }

    /// The set of each item, numbered from 0 in order of appearance, and the number of sets.
    pub(super) fn labels(mut self) -> (Vec<u32>, usize) {
        let mut count = 0;
        // A parent is never greater than its child, so it has its label by then.
        for item in 0..self.0.len() {
            let parent = self.0[item] as usize;
            self.0[item] = if parent == item { count } else { self.0[parent] };
            count += u32::from(parent == item);
        }
        (self.0, count as usize)
    }

    /// The items of each set, in their order.
    pub(super) fn gather<T>(self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let (labels, count) = self.labels();
        let mut sets: Vec<Vec<T>> = (0..count).map(|_| Vec::with_capacity(8)).collect();
        labels.into_iter().zip(items).for_each(|(label, item)| sets[label as usize].push(item));
        sets
    }
}

/// Parts sorted cells into clusters that are too far apart to share a neighbour.
pub(super) fn clusters(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let (mut sets, mut starts) = (Sets::new(cells.len()), [0; 3]);
    for (index, &cell) in cells.iter().enumerate() {
        for (y, start) in (-2..).zip(&mut starts) {
            while cells[*start] < cell + (Cell { x: -2, y }) {
                *start += 1;
            }
            let near = (*start..index).take_while(|&other| cells[other] <= cell + Cell { x: 2, y });
            near.for_each(|other| sets.join(index, other));
        }
    }
    sets.gather(cells.iter().copied())
}
