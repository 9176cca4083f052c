//! Finds the groups that may come into contact: those that run into each other, and those that travel side by side.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use num_integer::Integer;

use super::cycle::Group;
use super::rule_on_surface::RuleOnSurface;
use crate::model::area::{Area, Cell};
use crate::model::area_index::AreaIndex;

/// Two groups are compared cell by cell if that takes no more comparisons than this.
const MAX_COMPARISONS: i64 = 1 << 16;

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
pub(crate) fn may_meet(a: &Group, b: &Group, contact: i64, time: i64) -> bool {
    let velocity = [0, 1].map(|axis| a.velocity()[axis] - b.velocity()[axis]);
    meeting(a.envelope(), velocity, b.envelope(), contact, &[0, 1], &(time as f64..=f64::INFINITY)).is_some()
}

/// Groups that keep pace with each other.
struct Class {
    velocity: [f64; 2],
    members: Vec<usize>,
    /// Holds all their envelopes.
    bounds: Area,
    /// Few classes need it, since most spaceships have left the others behind.
    envelopes: OnceCell<AreaIndex>,
}

/// Groups sorted by velocity, since those that keep pace can never run into each other.
pub(super) struct ByVelocity<'a> {
    groups: &'a [Group],
    contact: i64,
    /// The axes along which groups can stay apart. Round a tube they cannot.
    axes: &'static [usize],
    /// Any that stands still comes first.
    classes: Vec<Class>,
}

impl<'a> ByVelocity<'a> {
    pub(super) fn new(groups: &'a [Group], rule_on_surface: &RuleOnSurface) -> Self {
        let axes: &[usize] = match rule_on_surface.axes.circumferences() {
            [Some(_), None] => &[1],
            [None, Some(_)] => &[0],
            _ => &[0, 1],
        };
        let mut classes = Vec::<Class>::new();
        for (index, group) in groups.iter().enumerate() {
            match classes.iter_mut().find(|class| group.keeps_pace_with(&groups[class.members[0]])) {
                Some(class) => {
                    class.members.push(index);
                    class.bounds = class.bounds.union(group.envelope());
                }
                None => {
                    let mut members = Vec::with_capacity(if group.moves() { 1 } else { groups.len() });
                    members.push(index);
                    let (velocity, bounds) = (group.velocity(), group.envelope());
                    classes.push(Class { velocity, members, bounds, envelopes: OnceCell::new() });
                }
            }
        }
        classes.sort_by_key(|class| groups[class.members[0]].moves());
        Self { groups, contact: rule_on_surface.contact, axes, classes }
    }

    /// The pairs of groups with different velocities that may be in contact within `times`, and when.
    pub(super) fn encounters(
        &self,
        times: RangeInclusive<f64>,
    ) -> impl Iterator<Item = (usize, usize, RangeInclusive<f64>)> {
        let ships = self.classes.iter().enumerate().skip(1);
        let ships = ships.flat_map(|(class, Class { members, .. })| members.iter().map(move |&ship| (class, ship)));
        ships.flat_map(move |(class, ship)| {
            let (area, [x, y]) = (self.groups[ship].envelope(), self.classes[class].velocity);
            let mut found = Vec::new();
            for Class { velocity: [other_x, other_y], members, bounds, envelopes } in &self.classes[..class] {
                let when_near =
                    |other: Area| meeting(area, [x - other_x, y - other_y], other, self.contact, self.axes, &times);
                if when_near(*bounds).is_none() {
                    continue;
                }
                let index = || AreaIndex::new(members.iter().map(|&member| (self.groups[member].envelope(), member)));
                envelopes.get_or_init(index).search(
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
    let period = a.period().lcm(&b.period());
    let is_large = period.saturating_mul((a.cells(0).len() * b.cells(0).len()) as i64) > MAX_COMPARISONS;
    // On a small torus they could touch on their far sides too.
    let is_cramped =
        !rule_on_surface.axes.has_room(a.envelope().union(lap.area(b.envelope())), rule_on_surface.contact);
    is_large || is_cramped || (0..period).any(touch_at)
}

/// The pairs of groups that keep pace with each other, and are close enough to be in contact.
pub(super) fn touching_pairs(rule_on_surface: &RuleOnSurface, groups: &[Group]) -> Vec<(usize, usize)> {
    let envelopes = AreaIndex::new(groups.iter().map(Group::envelope).zip(0..));
    let mut pairs = Vec::new();
    let (axes, contact, wraps) = (rule_on_surface.axes, rule_on_surface.contact, rule_on_surface.axes.wraps());
    // Still lifes are clusters that were found to be apart, though not across joined edges.
    let may_come_near = |group: &Group| group.period() > 1 || group.moves() || wraps;
    for (a, group) in groups.iter().enumerate().filter(|(_, group)| may_come_near(group)) {
        let mut visit = |b: usize| {
            let is_new = a < b || !may_come_near(&groups[b]);
            if is_new && group.keeps_pace_with(&groups[b]) && may_touch(rule_on_surface, group, &groups[b]) {
                pairs.push((a, b));
            }
        };
        if wraps {
            envelopes.search(|other| axes.distance(group.envelope(), other) <= contact, &mut visit);
        } else {
            let near = group.envelope().widened(contact);
            envelopes.search(move |other| near.overlaps(other), &mut visit);
        }
    }
    pairs
}
