//! Patterns as sorted lists of cells. Objects are small, and taking them apart needs each cell by itself.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Sub};

use crate::{Error, Pattern, Point, Rect, Rule, Topology};

/// A position or a displacement. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Cell {
    pub(super) y: i64,
    pub(super) x: i64,
}

impl Cell {
    /// Positions below 2^this leave room for any run, and are exact as floating-point numbers.
    const BITS: u32 = 51;

    pub(super) fn of(point: &Point) -> Result<Self, Error> {
        let small = |coord| i64::try_from(coord).ok().filter(|value| value.unsigned_abs() >> Self::BITS == 0);
        small(&point.x).zip(small(&point.y)).map(|(x, y)| Self { x, y }).ok_or(Error::TooLargeToAnalyse)
    }

    pub(super) fn point(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub(super) fn axes(self) -> [i64; 2] {
        [self.x, self.y]
    }
}

impl Ord for Cell {
    /// As one wide number, so that sorting has no branch to mispredict.
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |cell: &Self| (i128::from(cell.y) << 64) | i128::from((cell.x ^ i64::MIN) as u64);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<i64> for Cell {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        Self { x: self.x * times, y: self.y * times }
    }
}

/// A rectangle, by its top-left and bottom-right cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Area {
    pub(super) first: Cell,
    pub(super) last: Cell,
}

impl Area {
    pub(super) fn around(cells: &[Cell]) -> Self {
        cells.iter().map(|&cell| Self { first: cell, last: cell }).reduce(Self::union).unwrap_or_default()
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            first: Cell { x: self.first.x.min(other.first.x), y: self.first.y.min(other.first.y) },
            last: Cell { x: self.last.x.max(other.last.x), y: self.last.y.max(other.last.y) },
        }
    }

    pub(super) fn shifted(self, offset: Cell) -> Self {
        Self { first: self.first + offset, last: self.last + offset }
    }

    /// The king's moves between the nearest cells of two areas, or less if they overlap.
    pub(super) fn distance(self, other: Self) -> i64 {
        let (before, after) = (self.first - other.last, other.first - self.last);
        before.x.max(before.y).max(after.x).max(after.y)
    }

    pub(super) fn rect(self) -> Rect {
        Rect::spanning(&self.first.point(), &self.last.point())
    }
}

/// The live cells, in order.
pub(super) fn cells_of(pattern: &Pattern) -> Result<Vec<Cell>, Error> {
    let Some(bounds) = pattern.bounds() else { return Ok(Vec::new()) };
    Cell::of(&bounds.last())?;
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

    /// The shortest displacement that turns one sorted list into another, `time` generations later.
    pub(super) fn displacement(&self, from: &[Cell], to: &[Cell], time: usize) -> Option<Cell> {
        let first = *from.first().filter(|_| from.len() == to.len())?;
        if self.torus().is_none() {
            let shift = to[0] - first;
            return from.iter().zip(to).all(|(&from, &to)| from + shift == to).then_some(shift);
        }
        // Round a torus, the first cell may have become any.
        let shifts =
            to.iter().map(|&cell| cell + self.turns_towards(Area::around(&[first]), Area::around(&[cell])) - first);
        let lands = |cell| self.place(cell).is_some_and(|cell| to.binary_search(&cell).is_ok());
        let possible = shifts.filter(|shift| shift.x.abs().max(shift.y.abs()) <= time as i64);
        possible
            .filter(|&shift| from.iter().all(|&cell| lands(cell + shift)))
            .min_by_key(|shift| shift.x.abs() + shift.y.abs())
    }

    /// The period and the displacement of some phases, after which the first comes back moved by `shift`. The period
    /// may be shorter than the phases are many.
    pub(super) fn motion(&self, phases: &[Vec<Cell>], shift: Cell) -> (usize, Cell) {
        let mut later = phases.iter().enumerate().skip(1);
        let shorter = later.find_map(|(time, cells)| Some((time, self.displacement(&phases[0], cells, time)?)));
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

    /// The first `count` generations.
    pub(super) fn phases(&self, cells: Vec<Cell>, count: u64) -> Vec<Vec<Cell>> {
        std::iter::successors(Some(cells), |cells| Some(self.step(cells))).take(count as usize).collect()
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
