//! Proves that a generation has settled, by parting its cells into groups that each repeat alone and never meet.
//!
//! It starts from clusters. One that does not repeat alone may be part of something larger, so it takes in what lies
//! around it, from ever further away. Groups that could meet are joined and tried again as one.

use std::ops::RangeInclusive;

use num_integer::Integer;

use super::cells::{Area, Cell, Habitat, Sets, clusters};
use super::cycle::{Group, Lab, SHORT_PERIOD};
use crate::{Error, Topology};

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

/// The pairs of groups with different velocities that may be in contact within `times`, and when.
pub(super) fn encounters(
    groups: &[Group],
    times: RangeInclusive<f64>,
) -> impl Iterator<Item = (usize, usize, RangeInclusive<f64>)> {
    let velocity = |group: &Group| group.shift().axes().map(|cells| cells as f64 / group.period() as f64);
    let (ships, ash): (Vec<_>, Vec<_>) = (0..groups.len()).partition(|&index| groups[index].moves());
    let hull = ash.iter().map(|&index| groups[index].envelope()).reduce(Area::union);
    (0..ships.len()).flat_map(move |rank| {
        let ship = &groups[ships[rank]];
        let (area, [x, y]) = (ship.envelope(), velocity(ship));
        let near_ash = hull.and_then(|hull| meeting(area, [x, y], hull, &times)).is_some();
        let others = ships[..rank].iter().chain(if near_ash { &ash[..] } else { &[] });
        let meetings = others.filter(|&&other| !ship.keeps_pace_with(&groups[other])).filter_map(|&other| {
            let [other_x, other_y] = velocity(&groups[other]);
            Some((ships[rank], other, meeting(area, [x - other_x, y - other_y], groups[other].envelope(), &times)?))
        });
        meetings.collect::<Vec<_>>()
    })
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
    let around = habitat.torus().map(|size| size.x);
    let span = |(index, group): (usize, &Group)| {
        let area = group.envelope();
        let left = around.map_or(area.first.x, |width| area.first.x.rem_euclid(width));
        (left, left + area.last.x - area.first.x, index)
    };
    let mut spans: Vec<_> = groups.iter().enumerate().map(span).collect();
    spans.sort_unstable();
    let mut pairs = Vec::new();
    for (rank, &(_, right, a)) in spans.iter().enumerate() {
        let wrapped = spans[..rank].iter().map_while(|&(left, _, b)| Some((left + around?, b)));
        let later = spans[rank + 1..].iter().map(|&(left, _, b)| (left, b)).chain(wrapped);
        for (_, b) in later.take_while(|&(left, _)| left <= right + CONTACT) {
            let near = habitat.distance(groups[a].envelope(), groups[b].envelope()) <= CONTACT;
            if near && groups[a].keeps_pace_with(&groups[b]) && may_touch(habitat, &groups[a], &groups[b]) {
                pairs.push((a, b));
            }
        }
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

impl Lab<'_> {
    /// Makes a group of some cells, with as much of the other clusters and groups as that takes.
    pub(super) fn grow(
        &mut self,
        mut cells: Vec<Cell>,
        clusters: &mut Vec<Vec<Cell>>,
        groups: &mut Vec<Group>,
        reach: Reach,
    ) -> Result<Option<Group>, Error> {
        let mut gaps = (1..28).map(|power| 1 << (2 * power)).take_while(|&gap| gap <= reach.cells);
        loop {
            if let Some(group) = self.study(&cells, reach.generations)? {
                return Ok(Some(group));
            }
            self.runner.check()?;
            let (area, mut parts) = (Area::around(&cells), vec![cells]);
            while parts.len() == 1 {
                let Some(gap) = gaps.next() else { return Ok(None) };
                let is_near = |other: Area| self.habitat.distance(area, other) <= gap;
                parts.extend(clusters.extract_if(.., |cluster| is_near(Area::around(cluster))));
                let near = groups.extract_if(.., |group| is_near(group.envelope()));
                parts.extend(near.map(|group| group.cells(0).collect()));
            }
            cells = together(&self.habitat, parts.into_iter());
        }
    }

    /// The groups of a generation, if it has settled. On a torus, those of different velocities may still meet.
    pub(super) fn settle(&mut self, cells: &[Cell], reach: Reach) -> Result<Option<Vec<Group>>, Error> {
        let mut pending = clusters(cells);
        let mut groups = Vec::with_capacity(pending.len());
        loop {
            self.runner.check()?;
            while let Some(cells) = pending.pop() {
                let Some(group) = self.grow(cells, &mut pending, &mut groups, reach)? else { return Ok(None) };
                groups.push(group);
            }
            let mut pairs = companions(&self.habitat, &groups);
            if pairs.is_empty() && !self.habitat.topology.wraps() {
                // A spaceship that is bound to hit something may be part of a loop, but no loop is short.
                pairs.extend(encounters(&groups, 0.0..=f64::INFINITY).next().map(|(a, b, _)| (a, b)));
                if !pairs.is_empty() && reach.generations <= SHORT_PERIOD {
                    return Ok(None);
                }
            }
            if pairs.is_empty() {
                let walled = matches!(self.habitat.topology, Topology::Bounded(_));
                return Ok((!walled || !groups.iter().any(Group::moves)).then_some(groups));
            }
            let mut sets = Sets::new(groups.len());
            pairs.into_iter().for_each(|(a, b)| sets.join(a, b));
            for set in sets.gather(std::mem::take(&mut groups)) {
                if set.len() == 1 {
                    groups.extend(set);
                } else {
                    pending.push(together(&self.habitat, set.iter().map(|group| group.cells(0).collect())));
                }
            }
        }
    }
}
