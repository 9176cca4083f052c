//! The search for a still life that a pattern disturbs, and that recovers.

use foldhash::HashMap;

use super::builder::{BYTES_PER_CELL, Builder, Layer, Symmetry, area_within_limit, unusable};
use super::problem::{Literal, Problem};
use crate::model::area::{Area, Cell};
use crate::model::{Pattern, Rect, Transform, World};
use crate::system::{Error, Tuning};

/// A still life that loses a cell to a pattern, and is whole again in time.
///
/// It is whole when its cells are alive and those around them dead, as they are at the start. The result holds the
/// pattern too, but symmetry and population are those of the still life.
#[derive(Clone, Debug)]
pub struct Catalyst {
    /// What acts on it.
    pub world: World,
    /// Where the still life may lie.
    pub region: Rect,
    /// When it is whole again.
    pub generations: u16,
    /// Whether nothing else may be left by then.
    pub clean: bool,
}

impl Catalyst {
    /// The cells that may change because of those in an area. At an edge, that may be any along the other side.
    fn around(&self, area: Area) -> Result<Area, Error> {
        let near = area.widened(1).rect();
        let whole = self.world.topology().widen(near.clone());
        let is_local = whole.union(&near) == whole && !self.world.acting_rule().fills_empty_space();
        area_within_limit(if is_local { &near } else { &whole }, 1)
    }

    /// Makes the still life whole in a generation.
    fn require_whole(&self, builder: &mut Builder, still: &Layer, layer: &Layer) -> Result<(), Error> {
        for cell in self.around(still.area)?.cells() {
            let (own, now) = (still.at(cell), layer.at(cell));
            builder.require([!own, now]);
            builder.neighbours(still, cell).into_iter().for_each(|neighbour| builder.require([!neighbour, own, !now]));
        }
        Ok(())
    }

    pub(super) fn problem(&self, transforms: &[Transform], tuning: &Tuning) -> Result<Problem, Error> {
        let mut builder = Builder::new(&self.world, tuning)?;
        let Some(bounds) = self.world.pattern().bounds() else { return unusable("the pattern has no cells") };
        let region = area_within_limit(&self.region, self.generations.max(1))?;
        if self.world.acting_rule().alternates() {
            return unusable(format!("nothing is still under {}, where empty space has period 2", self.world.rule()));
        } else if !area_within_limit(&self.world.topology().widen(region.rect()), 1)?.encloses(region) {
            return unusable("the region reaches past the edge of the board");
        }
        let both = area_within_limit(&self.region.union(&bounds), 1)?;
        builder.check_size(both.cell_count(), BYTES_PER_CELL)?;
        let still = builder.unknown_layer(region);
        let pattern = Layer::known(area_within_limit(&bounds, 1)?, self.world.pattern())?;
        let taken = still.entries().filter(|&(cell, _)| pattern.at(cell) == Literal::ALIVE);
        taken.for_each(|(_, literal)| builder.equate(literal, Literal::DEAD));
        builder.make_symmetric(&still, Symmetry { transforms, area: region })?;

        // Equal neighbourhoods have equal outcomes. So a cell stays the still life's own until it may be disturbed.
        let mut outcomes = HashMap::default();
        for cell in self.around(region)?.cells() {
            let transition = builder.transition(&still, 0, cell, still.at(cell));
            outcomes.insert(transition[..9].to_vec(), builder.resolve(still.at(cell)));
            builder.obey(transition);
        }
        let mut layers =
            vec![Layer::new(
                both,
                |cell| if pattern.at(cell) == Literal::ALIVE { Literal::ALIVE } else { still.at(cell) },
            )];
        let mut cells = 0;
        for age in 0..usize::from(self.generations) {
            tuning.control.check()?;
            let (now, used) = (&layers[age], layers[age].entries().filter(|&(_, literal)| literal != Literal::DEAD));
            let area = self.around(used.map(|(cell, _)| Area::of(cell)).fold(region, Area::union))?;
            cells += area.cell_count();
            builder.check_size(cells, BYTES_PER_CELL)?;
            let next = |cell: Cell| {
                let transition = builder.transition(now, age, cell, Literal::DEAD);
                builder.outcome(&transition, age).unwrap_or_else(|| {
                    *outcomes.entry(transition[..9].to_vec()).or_insert_with(|| {
                        let next = builder.variable();
                        builder.obey(builder.transition(now, age, cell, next));
                        next
                    })
                })
            };
            layers.push(Layer::new(area, next));
        }

        let last = &layers[layers.len() - 1];
        self.require_whole(&mut builder, &still, &layers[0])?;
        self.require_whole(&mut builder, &still, last)?;
        builder
            .require_a_pair(layers.iter().flat_map(|layer| still.entries().map(|(cell, own)| [own, !layer.at(cell)])));
        if self.clean {
            last.entries().for_each(|(cell, literal)| builder.equate(literal, still.at(cell)));
        }
        Ok(builder.build(still.literals().chain(layers.iter().flat_map(Layer::literals)), &[&still]))
    }

    pub(super) fn is_answered_by(&self, still: &Pattern, tuning: &Tuning) -> Result<bool, Error> {
        let after = |cells: Pattern, generations: u16| {
            self.world
                .clone()
                .with_pattern(cells)
                .advance_with(generations, tuning)
                .map(|world| world.pattern().clone())
        };
        let end = after(self.world.pattern() | still, self.generations)?;
        Ok(after(still.clone(), 1)? == *still && (still - &end).is_empty() && (!self.clean || end == *still))
    }
}
