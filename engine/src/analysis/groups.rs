//! Proves that a generation has settled, by parting its cells into groups that each repeat alone and never meet.
//!
//! It starts from clusters. One that does not repeat alone may be part of something larger, so it takes in what lies
//! around it, from ever further away. Groups that could meet are joined and tried again as one.

use std::ops::RangeInclusive;

use num_integer::Integer;

use super::cells::{Area, Cell, Habitat, Sets, clusters};
use super::cycle::{Group, Lab, SHORT_PERIOD};
use crate::Error;
use crate::area_index::AreaIndex;

/// Cells further apart than this share no neighbour.
const CONTACT: i64 = 2;

/// How hard to try.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The widest gap within an object.
    pub(super) cells: i64,
    /// The longest period.
    pub(super) generations: u64,
}

/// The part of `times` in which an area that moves at `velocity` may be in contact with one that stays.
fn meeting(moving: Area, velocity: [f64; 2], fixed: Area, times: &RangeInclusive<f64>) -> Option<RangeInclusive<f64>> {
    let (mut from, mut to) = (*times.start(), *times.end());
    let (least, most) = ((fixed.first - moving.last).axes(), (fixed.last - moving.first).axes());
    for axis in 0..2 {
        // The half cell covers rounding, and keeps zero from being divided by zero.
        let ends = [(least[axis] - CONTACT) as f64 - 0.5, (most[axis] + CONTACT) as f64 + 0.5];
        let [a, b] = ends.map(|way| way / velocity[axis]);
        (from, to) = (from.max(a.min(b)), to.min(a.max(b)));
    }
    (from <= to && from.is_finite()).then_some(from..=to)
}

/// Groups sorted by velocity, since those that keep pace can never run into each other.
pub(super) struct Traffic<'a> {
    groups: &'a [Group],
    /// The velocity of each class and its members. The class that stands still comes first.
    classes: Vec<([f64; 2], Vec<usize>)>,
    /// The envelopes of each class but the last, which is never searched.
    envelopes: Vec<AreaIndex>,
}

impl<'a> Traffic<'a> {
    pub(super) fn new(groups: &'a [Group]) -> Self {
        let mut classes = vec![([0.0; 2], Vec::new())];
        for (index, group) in groups.iter().enumerate() {
            let keeps_pace = |class: &usize| group.keeps_pace_with(&groups[classes[*class].1[0]]);
            let class = if group.moves() { (1..classes.len()).find(keeps_pace) } else { Some(0) };
            match class {
                Some(class) => classes[class].1.push(index),
                None => {
                    classes.push((group.shift().axes().map(|cells| cells as f64 / group.period() as f64), vec![index]))
                }
            }
        }
        let index =
            |members: &[usize]| AreaIndex::new(members.iter().map(|&member| (groups[member].envelope(), member)));
        let envelopes = classes[..classes.len() - 1].iter().map(|(_, members)| index(members)).collect();
        Self { groups, classes, envelopes }
    }

    /// The pairs of groups with different velocities that may be in contact within `times`, and when.
    pub(super) fn encounters(
        &self,
        times: RangeInclusive<f64>,
    ) -> impl Iterator<Item = (usize, usize, RangeInclusive<f64>)> {
        let ships = self.classes.iter().enumerate().skip(1);
        let ships = ships.flat_map(|(class, (_, members))| members.iter().map(move |&ship| (class, ship)));
        ships.flat_map(move |(class, ship)| {
            let (area, [x, y]) = (self.groups[ship].envelope(), self.classes[class].0);
            let mut found = Vec::new();
            for (([other_x, other_y], _), envelopes) in self.classes[..class].iter().zip(&self.envelopes) {
                let contact = |other: Area| meeting(area, [x - other_x, y - other_y], other, &times);
                envelopes.search(
                    |other| contact(other).is_some(),
                    |other| found.extend(contact(self.groups[other].envelope()).map(|when| (ship, other, when))),
                );
            }
            found
        })
    }
}

/// Whether two groups that keep pace come into contact. For large ones, it is quicker to say so and try them as one.
fn may_touch(habitat: &Habitat, a: &Group, b: &Group) -> bool {
    let turns = habitat.turns_towards(a.envelope(), b.envelope());
    let touch = |a: Cell, b: Cell| (a - b - turns).axes().iter().all(|apart| apart.abs() <= CONTACT);
    let is_small = |group: &Group| group.period() <= 4 && group.cells(0).len() <= 32;
    // On a small torus they could touch on their far sides too.
    let is_cramped = habitat.size().is_some_and(|size| {
        let Area { first, last } = a.envelope().union(b.envelope().shifted(turns));
        (size - (last - first)).axes().iter().any(|&room| room <= CONTACT)
    });
    let times = 0..a.period().lcm(&b.period());
    !is_small(a)
        || !is_small(b)
        || is_cramped
        || times.into_iter().any(|time| a.cells(time).any(|a| b.cells(time).any(|b| touch(a, b))))
}

/// The pairs of groups that keep pace with each other, and are close enough to be in contact.
fn companions(habitat: &Habitat, groups: &[Group]) -> Vec<(usize, usize)> {
    let envelopes = AreaIndex::new(groups.iter().map(Group::envelope).zip(0..));
    let mut pairs = Vec::new();
    for (a, group) in groups.iter().enumerate() {
        let envelope = group.envelope();
        envelopes.search(
            |other| habitat.distance(envelope, other) <= CONTACT,
            |b| {
                if a < b && group.keeps_pace_with(&groups[b]) && may_touch(habitat, group, &groups[b]) {
                    pairs.push((a, b));
                }
            },
        );
    }
    pairs
}

/// The cells of several parts as one sorted list. On a torus, the parts are brought together across the seam.
fn together(habitat: &Habitat, mut parts: impl Iterator<Item = Vec<Cell>>) -> Vec<Cell> {
    let mut cells = parts.next().unwrap_or_default();
    let anchor = Area::around(&cells);
    for part in parts {
        let turns = habitat.turns_towards(anchor, Area::around(&part));
        cells.extend(part.into_iter().map(|cell| cell + turns));
    }
    cells.sort();
    cells
}

/// The clusters of a generation, as they are joined into parts that repeat alone. A part goes by its first cluster.
pub(super) struct Parts {
    /// Empty for a cluster that another has taken in.
    cells: Vec<Vec<Cell>>,
    /// Known once the part is found to repeat.
    groups: Vec<Option<Group>>,
    joined: Sets,
    /// Most generations never need it.
    areas: Option<AreaIndex>,
}

impl Parts {
    pub(super) fn new(clusters: Vec<Vec<Cell>>) -> Self {
        Self { groups: vec![None; clusters.len()], joined: Sets::new(clusters.len()), cells: clusters, areas: None }
    }

    /// The part and those within `gap` of it.
    fn near(&mut self, habitat: &Habitat, part: usize, gap: i64) -> Vec<usize> {
        let present = self.cells.iter().zip(0..).filter(|(cells, _)| !cells.is_empty());
        let areas =
            self.areas.get_or_insert_with(|| AreaIndex::new(present.map(|(cells, at)| (Area::around(cells), at))));
        let area = Area::around(&self.cells[part]);
        let mut others = Vec::new();
        areas.search(|other| habitat.distance(area, other) <= gap, |other| others.push(self.joined.find(other)));
        others.sort_unstable();
        others.dedup();
        others.retain(|&other| other != part);
        others.insert(0, part);
        others
    }

    /// Makes one part of several, and returns it.
    fn join(&mut self, habitat: &Habitat, parts: &[usize]) -> usize {
        let cells = together(habitat, parts.iter().map(|&part| std::mem::take(&mut self.cells[part])));
        for &part in parts {
            self.groups[part] = None;
            self.joined.join(parts[0], part);
        }
        let whole = self.joined.find(parts[0]);
        self.cells[whole] = cells;
        whole
    }
}

impl Lab<'_> {
    /// Makes a group of a part, with as much of the others as that takes.
    pub(super) fn grow(&mut self, parts: &mut Parts, mut part: usize, reach: Reach) -> Result<Option<Group>, Error> {
        let mut gaps = (1..28).map(|power| 1 << (2 * power)).take_while(|&gap| gap <= reach.cells);
        loop {
            if let Some(group) = self.study(&parts.cells[part], reach.generations)? {
                parts.groups[part] = Some(group.clone());
                return Ok(Some(group));
            }
            self.runner.check()?;
            let mut widening = gaps.by_ref().map(|gap| parts.near(&self.habitat, part, gap));
            let Some(near) = widening.find(|near| near.len() > 1) else { return Ok(None) };
            part = parts.join(&self.habitat, &near);
        }
    }

    /// The groups of a generation, if each repeats alone and no two meet. On a board, a spaceship among them may still
    /// meet the edge, or come round the torus and meet another.
    pub(super) fn settle(&mut self, cells: &[Cell], reach: Reach) -> Result<Option<Vec<Group>>, Error> {
        let mut parts = Parts::new(clusters(cells));
        loop {
            self.runner.check()?;
            for part in (0..parts.cells.len()).rev() {
                let is_pending = parts.groups[part].is_none() && !parts.cells[part].is_empty();
                if is_pending && self.grow(&mut parts, part, reach)?.is_none() {
                    return Ok(None);
                }
            }
            let found = parts.groups.iter().enumerate().filter_map(|(part, group)| Some((part, group.clone()?)));
            let (owners, groups): (Vec<_>, Vec<_>) = found.unzip();
            let mut pairs = companions(&self.habitat, &groups);
            if pairs.is_empty() && !self.habitat.topology.wraps() {
                // A spaceship that is bound to hit something may be part of a loop, but no loop is short.
                pairs.extend(Traffic::new(&groups).encounters(0.0..=f64::INFINITY).next().map(|(a, b, _)| (a, b)));
                if !pairs.is_empty() && reach.generations <= SHORT_PERIOD {
                    return Ok(None);
                }
            }
            if pairs.is_empty() {
                return Ok(Some(groups));
            }
            let mut sets = Sets::new(groups.len());
            pairs.into_iter().for_each(|(a, b)| sets.join(a, b));
            for set in sets.gather(owners).into_iter().filter(|set| set.len() > 1) {
                parts.join(&self.habitat, &set);
            }
        }
    }
}
