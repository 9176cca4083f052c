//! Objects in free flight, and when one first acts on others.

use std::sync::Arc;

use md5::{Digest, Md5};

use crate::analysis::rule_on_surface::{ITSELF, RuleOnSurface};
use crate::kernel::RANGE;
use crate::model::Transform;
use crate::model::area::{Area, Cell};
use crate::model::state_cell::StateCell;

/// One generation of some cells, with the bits that they give to the neighbourhood of each site.
struct Field {
    area: Area,
    /// Row by row, for the area and the ring around it.
    sites: Vec<u16>,
}

impl Field {
    fn of(cells: &[StateCell], rule: &RuleOnSurface) -> Self {
        let area = Area::around(cells);
        let mut field = Self { area, sites: vec![0; area.widened(RANGE).size().iter().product()] };
        for influence in rule.influences(cells) {
            let index = field.index(influence.site);
            field.sites[index] |= influence.bit;
        }
        field
    }

    fn index(&self, site: Cell) -> usize {
        let all = self.area.widened(RANGE);
        (site.y - all.first.y) as usize * all.size()[0] + (site.x - all.first.x) as usize
    }

    /// The bits of both fields at each site that has some of each. The other field is shifted by `offset`.
    fn shared(&self, other: &Self, offset: Cell) -> impl Iterator<Item = (u16, u16)> {
        let both = self.area.widened(RANGE).intersection(other.area.widened(RANGE).shifted(offset));
        let rows = both.into_iter().flat_map(move |both| {
            (both.first.y..=both.last.y).map(move |y| (Cell { y, ..both.first }, both.size()[0]))
        });
        let row = move |(first, width): (Cell, usize)| {
            self.sites[self.index(first)..][..width]
                .iter()
                .copied()
                .zip(other.sites[other.index(first - offset)..].iter().copied())
        };
        rows.flat_map(row).filter(|&(a, b)| a != 0 && b != 0)
    }
}

/// An object in one pose. Its cells at time 0 begin at (0, 0).
pub(super) struct Path {
    phases: Vec<(Vec<StateCell>, Field)>,
    shift: Cell,
    pub(super) is_target: bool,
    /// Whether it is not turned. Those are enough for the first object of a collision.
    pub(super) is_upright: bool,
}

impl Path {
    pub(super) fn new(
        cells: Vec<StateCell>,
        period: u64,
        rule: &RuleOnSurface,
        is_target: bool,
        is_upright: bool,
    ) -> Option<Self> {
        let mut phases = rule.phases(cells, period + 1)?;
        let shift = rule.displacement(&phases[0].clone(), &phases.pop()?, period)?;
        let with_field = |cells: Vec<StateCell>| {
            let field = Field::of(&cells, rule);
            (cells, field)
        };
        Some(Self { phases: phases.into_iter().map(with_field).collect(), shift, is_target, is_upright })
    }

    pub(super) fn area(&self) -> Area {
        self.phases[0].1.area
    }
}

/// An object on its way, if nothing stops it.
#[derive(Clone)]
pub(super) struct Flight {
    pub(super) path: Arc<Path>,
    pub(super) origin: Cell,
}

impl Flight {
    fn at(&self, time: i64) -> (&(Vec<StateCell>, Field), Cell) {
        let period = self.path.phases.len() as i64;
        (&self.path.phases[time.rem_euclid(period) as usize], self.origin + self.path.shift * time.div_euclid(period))
    }

    pub(super) fn cells(&self, time: i64) -> impl Iterator<Item = StateCell> {
        let ((cells, _), origin) = self.at(time);
        cells.iter().map(move |&cell| cell + origin)
    }

    pub(super) fn area(&self, time: i64) -> Area {
        let ((_, field), origin) = self.at(time);
        field.area.shifted(origin)
    }
}

/// Some cells turned, sorted, and moved so that they begin at (0, 0), and where they began.
pub(super) fn shape_of(cells: impl Iterator<Item = StateCell>, turn: Transform) -> (Vec<StateCell>, Cell) {
    let turned = |cell: StateCell| {
        let (x, y) = turn.apply(cell.cell().x, cell.cell().y);
        cell.at(Cell { x, y })
    };
    let mut cells = Vec::from_iter(cells.map(turned));
    let corner = Area::around(&cells).first;
    cells.iter_mut().for_each(|cell| *cell = *cell - corner);
    cells.sort_unstable();
    (cells, corner)
}

/// A digest of some objects at time 0 that is the same in any place, after any of some turns, and on any machine.
pub(super) fn digest(flights: &[Flight], turns: &[Transform]) -> u128 {
    let shapes = turns.iter().map(|&turn| shape_of(flights.iter().flat_map(|flight| flight.cells(0)), turn).0);
    let mut digest = Md5::new();
    for cell in shapes.min().unwrap_or_default() {
        digest.update(
            [cell.cell().x as i32, cell.cell().y as i32, cell.state().into()].map(i32::to_le_bytes).as_flattened(),
        );
    }
    u128::from_le_bytes(digest.finalize().into())
}

/// What some objects do that fly freely until time 0, from long before that to long after.
pub(super) struct Course {
    /// From the time `-span` to `span`.
    fields: Vec<Field>,
    span: i64,
}

impl Course {
    pub(super) fn of(flights: &[Flight], span: i64, rule: &RuleOnSurface) -> Self {
        let mut cells = Vec::new();
        let field = |time| {
            if time <= 0 {
                cells = Vec::from_iter(flights.iter().flat_map(|flight| flight.cells(time)));
            } else {
                cells = rule.step(0, &cells);
            }
            Field::of(&cells, rule)
        };
        Self { fields: (-span..=span).map(field).collect(), span }
    }

    /// The last time at which another object is as it would be alone, and leaves these so, unless it always is.
    pub(super) fn meeting(&self, flight: &Flight, rule: &RuleOnSurface) -> Option<i64> {
        let (mut time, lives) = (-self.span, |bits| rule.lives(0, [bits]));
        while let Some(field) = self.fields.get((time + self.span) as usize) {
            let ((_, own), origin) = flight.at(time);
            let gap = own.area.shifted(origin).distance(field.area) - rule.contact;
            if gap <= 0 {
                if field.shared(own, origin).any(|(a, b)| a & ITSELF != 0 && b & ITSELF != 0) {
                    return Some(time - 1);
                } else if field.shared(own, origin).any(|(a, b)| lives(a | b) != (lives(a) || lives(b))) {
                    return Some(time);
                }
            }
            // Neither comes nearer faster than light.
            time += (gap / (2 * RANGE)).max(1);
        }
        None
    }
}
