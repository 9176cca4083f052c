//! Looks beyond the end of a run for anything that a gun or a puffer, or what it sends out, is on its way to meet.
//!
//! Everything moves at a steady velocity. What an engine has yet to make lies on a stream, which at time t stretches from
//! t times the engine's velocity to t times that of its output. So each thing is a box that is swept along a segment, and
//! whether two of them meet is a few inequalities in t. What meets before the end of the run has been seen to do no harm.

use foldhash::HashSet;

use super::engine::Engine;
use crate::analysis::cycle::Group;
use crate::analysis::encounters::ByVelocity;
use crate::analysis::rule_on_surface::RuleOnSurface;
use crate::model::area::{Area, Cell};

type Vector = [f64; 2];

/// A box that is at every velocity between two at once. For a single object they are the same.
struct Sweep {
    area: Area,
    velocities: [Vector; 2],
}

/// The least and the greatest product of some vectors with a direction.
fn span(vectors: impl IntoIterator<Item = Vector>, direction: Vector) -> [f64; 2] {
    let products = vectors.into_iter().map(|[x, y]| x * direction[0] + y * direction[1]);
    products.fold([f64::INFINITY, f64::NEG_INFINITY], |[least, most], product| [least.min(product), most.max(product)])
}

impl Sweep {
    fn of(group: &Group) -> Self {
        Self { area: group.envelope(), velocities: [group.velocity(); 2] }
    }

    fn corners(&self, margin: i64) -> [Vector; 4] {
        let Area { first, last } = self.area.widened(margin);
        [[first.x, first.y], [last.x, first.y], [first.x, last.y], [last.x, last.y]].map(|at| at.map(|at| at as f64))
    }

    /// At right angles to its segment.
    fn normal(&self) -> Vector {
        let [from, to] = self.velocities;
        [from[1] - to[1], to[0] - from[0]]
    }

    /// The first and the last time at which no line across one of these directions runs between the two.
    fn contact_with(&self, other: &Self, contact: i64, directions: &[Vector]) -> Option<[f64; 2]> {
        /// Rates that are equal but for rounding must not seem to close a gap.
        const NOISE: f64 = 1e-12;
        let (mut first, mut last) = (0f64, f64::INFINITY);
        for &direction in directions {
            let (own, others) = (span(self.corners(contact), direction), span(other.corners(0), direction));
            let (own_rate, other_rate) = (span(self.velocities, direction), span(other.velocities, direction));
            // The far side of each must have passed the near side of the other: lead + rate * t >= 0.
            let sides =
                [(own[1] - others[0], own_rate[1] - other_rate[0]), (others[1] - own[0], other_rate[1] - own_rate[0])];
            for (lead, rate) in sides {
                if rate > NOISE {
                    first = first.max(-lead / rate);
                } else if rate < -NOISE {
                    last = last.min(-lead / rate);
                } else if lead < 0.0 {
                    return None;
                }
            }
        }
        (first <= last).then_some([first, last])
    }
}

/// The parts of an engine, and the streams of what they will make.
fn sweeps(Engine { period, survey, next, shifts }: &Engine) -> Vec<Sweep> {
    let velocity = |shift: Cell| shift.axes().map(|cells| cells as f64 / *period as f64);
    let parts: Vec<_> = survey.parts.iter().map(|cells| Area::around(cells)).zip(shifts).collect();
    let mut sweeps = Vec::new();
    for &(area, shifts) in &parts {
        sweeps.extend(shifts.iter().map(|&shift| Sweep { area, velocities: [shifts[0], shift].map(velocity) }));
    }
    let older: HashSet<_> = survey.groups.iter().map(|group| group.cells(*period as i64).next()).collect();
    for made in next.groups.iter().filter(|group| !older.contains(&group.cells(0).next())) {
        let maker = parts.iter().min_by_key(|(area, _)| area.distance(made.envelope()));
        sweeps.extend(maker.into_iter().flat_map(|(_, shifts)| shifts.iter()).map(|&shift| Sweep {
            area: made.envelope().shifted(shift * -1),
            velocities: [velocity(shift), made.velocity()],
        }));
    }
    sweeps
}

/// The time of the first meeting that a run of `checked` generations from the engine's survey has not shown.
pub(super) fn first_after(engine: &Engine, rule_on_surface: &RuleOnSurface, checked: u64) -> Option<u64> {
    // A contact that never ends is harmless only if it has gone on for a good part of the run.
    let is_unchecked =
        |&[first, last]: &[f64; 2]| if last.is_finite() { last > checked as f64 } else { 2.0 * first > checked as f64 };
    let groups = &engine.survey.groups;
    let among_objects = ByVelocity::new(groups, rule_on_surface);
    let mut contacts: Vec<_> = among_objects
        .encounters(checked as f64..=f64::INFINITY)
        .map(|(_, _, times)| [*times.start(), *times.end()])
        .collect();

    let (sweeps, objects) = (sweeps(engine), groups.iter().map(Sweep::of).collect::<Vec<_>>());
    for (index, sweep) in sweeps.iter().enumerate() {
        contacts.extend(sweeps[..index].iter().chain(&objects).filter_map(|other| {
            // Round a tube, things can stay apart only along its length.
            let directions: &[Vector] = match rule_on_surface.axes.circumferences() {
                [Some(_), None] => &[[0.0, 1.0]],
                [None, Some(_)] => &[[1.0, 0.0]],
                _ => &[[1.0, 0.0], [0.0, 1.0], sweep.normal(), other.normal()],
            };
            sweep.contact_with(other, rule_on_surface.contact, directions).filter(is_unchecked)
        }));
    }
    contacts.into_iter().filter(is_unchecked).map(|[first, _]| (first as u64).max(checked)).min()
}
