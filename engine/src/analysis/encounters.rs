//! Finds the groups that may come into contact: those that run into each other, and those that travel side by side.

use std::ops::RangeInclusive;

use num_integer::Integer;

use super::cycle::Group;
use super::rule_on_surface::RuleOnSurface;
use crate::area::{Area, Cell};
use crate::area_index::AreaIndex;

/// Groups up to this period and population are compared cell by cell.
const SMALL_PERIOD: i64 = 4;
const SMALL_POPULATION: usize = 32;

/// The part of `times` in which an area that moves at `velocity` may be in contact with one that stays, as far
/// as these axes tell.
fn meeting(
    moving: Area,
    velocity: [f64; 2],
    fixed: Area,
    contact: i64,
    axes: &[usize],
    times: &RangeInclusive<f64>,
) -> Option<RangeInclusive<f64>> {
    let (mut from, mut to) = (*times.start(), *times.end());
    let (least, most) = ((fixed.first - moving.last).axes(), (fixed.last - moving.first).axes());
    for &axis in axes {
        // The half cell covers rounding, and keeps zero from being divided by zero.
        let ends = [(least[axis] - contact) as f64 - 0.5, (most[axis] + contact) as f64 + 0.5];
        let [a, b] = ends.map(|way| way / velocity[axis]);
        from = from.max(a.min(b));
        to = to.min(a.max(b));
    }
    (from <= to && from.is_finite()).then_some(from..=to)
}

/// Whether two groups on the plane may be in contact at this time or later.
pub(super) fn may_meet(a: &Group, b: &Group, contact: i64, time: i64) -> bool {
    let velocity = [0, 1].map(|axis| a.velocity()[axis] - b.velocity()[axis]);
    meeting(a.envelope(), velocity, b.envelope(), contact, &[0, 1], &(time as f64..=f64::INFINITY)).is_some()
}

/// Groups sorted by velocity, since those that keep pace can never run into each other.
pub(super) struct ByVelocity<'a> {
    groups: &'a [Group],
    contact: i64,
    /// The axes along which groups can stay apart. Round a tube they cannot.
    axes: &'static [usize],
    /// The velocity of each class and its members. The class that stands still comes first.
    classes: Vec<([f64; 2], Vec<usize>)>,
    /// The envelopes of each class but the last, which is never searched.
    envelopes: Vec<AreaIndex>,
}

impl<'a> ByVelocity<'a> {
    pub(super) fn new(groups: &'a [Group], rule_on_surface: &RuleOnSurface) -> Self {
        let axes: &[usize] = match rule_on_surface.axes.circumferences() {
            [Some(_), None] => &[1],
            [None, Some(_)] => &[0],
            _ => &[0, 1],
        };
        let mut classes = vec![([0.0; 2], Vec::with_capacity(groups.len()))];
        for (index, group) in groups.iter().enumerate() {
            let keeps_pace = |class: &usize| group.keeps_pace_with(&groups[classes[*class].1[0]]);
            let class = if group.moves() { (1..classes.len()).find(keeps_pace) } else { Some(0) };
            match class {
                Some(class) => classes[class].1.push(index),
                None => classes.push((group.velocity(), vec![index])),
            }
        }
        let index =
            |members: &[usize]| AreaIndex::new(members.iter().map(|&member| (groups[member].envelope(), member)));
        let envelopes = classes[..classes.len() - 1].iter().map(|(_, members)| index(members)).collect();
        Self { groups, contact: rule_on_surface.contact, axes, classes, envelopes }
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
                let when_near =
                    |other: Area| meeting(area, [x - other_x, y - other_y], other, self.contact, self.axes, &times);
                envelopes.search(
                    |other| when_near(other).is_some(),
                    |other| found.extend(when_near(self.groups[other].envelope()).map(|when| (ship, other, when))),
                );
            }
            found
        })
    }
}

/// Whether two groups that keep pace come into contact. For large ones, it is quicker to say so and try them as one.
fn may_touch(rule_on_surface: &RuleOnSurface, a: &Group, b: &Group) -> bool {
    let lap = rule_on_surface.axes.lap_towards(a.envelope(), b.envelope());
    let touch = |a: Cell, b: Cell| (a - b).axes().iter().all(|apart| apart.abs() <= rule_on_surface.contact);
    let touch_at = |time| {
        let own = a.cells(time);
        b.cells(time).map(|b| lap.cell(b.cell())).any(|b| own.clone().any(|a| touch(a.cell(), b)))
    };
    let is_small = |group: &Group| group.period() <= SMALL_PERIOD && group.cells(0).len() <= SMALL_POPULATION;
    // On a small torus they could touch on their far sides too.
    let is_cramped =
        !rule_on_surface.axes.has_room(a.envelope().union(lap.area(b.envelope())), rule_on_surface.contact);
    let times = 0..a.period().lcm(&b.period());
    !is_small(a) || !is_small(b) || is_cramped || times.into_iter().any(touch_at)
}

/// The pairs of groups that keep pace with each other, and are close enough to be in contact.
pub(super) fn touching_pairs(rule_on_surface: &RuleOnSurface, groups: &[Group]) -> Vec<(usize, usize)> {
    let envelopes = AreaIndex::new(groups.iter().map(Group::envelope).zip(0..));
    let mut pairs = Vec::new();
    let (axes, contact, wraps) = (rule_on_surface.axes, rule_on_surface.contact, rule_on_surface.axes.wraps());
    // Still lifes are clusters that were found to be apart, though not across joined edges.
    let may_come_near = |group: &Group| group.period() > 1 || group.moves() || wraps;
    for (a, group) in groups.iter().enumerate().filter(|(_, group)| may_come_near(group)) {
        let envelope = group.envelope();
        envelopes.search(
            move |other| (if wraps { axes.distance(envelope, other) } else { envelope.distance(other) }) <= contact,
            |b| {
                let is_new = a < b || !may_come_near(&groups[b]);
                if is_new && group.keeps_pace_with(&groups[b]) && may_touch(rule_on_surface, group, &groups[b]) {
                    pairs.push((a, b));
                }
            },
        );
    }
    pairs
}
