//! Catagolue's code is that of one growing object, so this takes a pattern apart until each is left by itself.
//!
//! The code is made from populations. It is thrown off by a second engine, and by ash whose population changes, as that of
//! a beacon does. Whether some cells can be taken away is found by running the pattern without them.

use super::engine::Survey;
use super::population::Trend;
use crate::analysis::cells::pattern_of;
use crate::analysis::classifier::Classifier;
use crate::analysis::cycle::Group;
use crate::analysis::disjoint_sets::Sets;
use crate::model::area::Area;
use crate::model::area_index::AreaIndex;
use crate::model::state_cell::StateCell;
use crate::model::{Pattern, World};
use crate::system::Error;

/// Parts that are this near each other are one engine. Each further try joins those that are four times as far apart.
const FIRST_GAP: i64 = 16;

fn changes_population(group: &Group) -> bool {
    (1..group.period()).any(|time| group.cells(time).len() != group.cells(0).len())
}

/// The cells of the parts, joined where they are at most `gap` apart.
fn joined(parts: &[Vec<StateCell>], gap: i64) -> Vec<Pattern> {
    let areas: Vec<_> = parts.iter().map(|cells| Area::around(cells)).collect();
    let (index, mut sets) = (AreaIndex::new(areas.iter().copied().zip(0..)), Sets::new(parts.len()));
    for (part, area) in areas.iter().enumerate() {
        index.search(|other| area.distance(other) <= gap, |other| sets.join(part, other));
    }
    sets.gather(parts.iter().cloned()).iter().map(|parts| pattern_of(&parts.concat())).collect()
}

impl Classifier {
    fn run(&mut self, world: &World, cells: Pattern, span: u64) -> Result<Pattern, Error> {
        self.runner.after(&world.clone().with_pattern(cells), span)
    }

    /// Whether each of some engines grows among the `objects` alone, and all of them together do just the same.
    fn are_independent(
        &mut self,
        world: &World,
        engines: &[Pattern],
        objects: &Pattern,
        span: u64,
    ) -> Result<bool, Error> {
        let undisturbed = self.run(world, objects.clone(), span)?;
        let mut together = undisturbed.in_state(1);
        for engine in engines {
            let alone = self.run(world, objects | engine, span)?;
            if alone.population() <= undisturbed.population() + engine.population() {
                return Ok(false);
            }
            together = together ^ alone.in_state(1) ^ undisturbed.in_state(1);
        }
        Ok(together == self.runner.after(world, span)?.in_state(1))
    }

    /// The pattern once for each independent engine, with all the objects and without the other engines.
    fn each_engine(&mut self, Survey { world, parts, .. }: &Survey, span: u64) -> Result<Vec<World>, Error> {
        let objects = world.pattern() - pattern_of(&parts.concat());
        let (mut gap, mut tried) = (FIRST_GAP, 0);
        loop {
            let engines = joined(parts, gap);
            if engines.len() == 1 {
                return Ok(vec![world.clone()]);
            }
            if engines.len() != tried && self.are_independent(world, &engines, &objects, span)? {
                let alone = |engine| world.clone().with_pattern(&objects | engine);
                return Ok(engines.iter().map(alone).collect());
            }
            (gap, tried) = (gap.saturating_mul(4), engines.len());
        }
    }

    fn cells_of_groups(&self, groups: &[&Group], time: u64) -> Pattern {
        pattern_of(&self.rule_on_surface.axes.locate_all(groups.iter().flat_map(|group| group.cells(time as i64))))
    }

    /// Whether the rest of a world does the same without some groups, and leaves them as they are.
    fn is_ash(&mut self, world: &World, groups: &[&Group], span: u64) -> Result<bool, Error> {
        let without = self.run(world, world.pattern() - self.cells_of_groups(groups, 0), span)?;
        Ok((&without | self.cells_of_groups(groups, span)) == self.runner.after(world, span)?)
    }

    /// Those of some groups that are ash. It halves the list until the ones that the engine needs stand alone.
    fn ash_among<'g>(&mut self, world: &World, groups: &[&'g Group], span: u64) -> Result<Vec<&'g Group>, Error> {
        if groups.is_empty() || self.is_ash(world, groups, span)? {
            return Ok(groups.to_vec());
        }
        let (first, second) = groups.split_at(groups.len() / 2);
        if first.is_empty() {
            return Ok(Vec::new());
        }
        Ok([self.ash_among(world, first, span)?, self.ash_among(world, second, span)?].concat())
    }

    /// The code of each growing object, in order; `None` if that of the whole pattern serves. The populations were seen
    /// to be linear within `span` generations, and to stay so for `checked` more.
    pub(super) fn codes(&mut self, survey: &Survey, span: u64, checked: u64) -> Result<Option<Vec<String>>, Error> {
        let changing: Vec<_> = survey.groups.iter().filter(|group| changes_population(group)).collect();
        let (worlds, mut codes) = (self.each_engine(survey, span)?, Vec::new());
        for world in &worlds {
            let mut ash = self.ash_among(world, &changing, span)?;
            // A spaceship within a large gun may be missed only much later.
            if ash.iter().any(|group| group.moves()) && !self.is_ash(world, &ash, checked)? {
                ash.retain(|group| !group.moves());
            }
            if ash.is_empty() && worlds.len() == 1 {
                return Ok(None);
            }
            let bare = world.clone().with_pattern(world.pattern() - self.cells_of_groups(&ash, 0));
            self.runner.restart(bare.clone())?;
            let linear = Trend::take(&mut self.runner, span, |_| ())?.linear_growth(&mut self.runner, &bare)?;
            let Some(code) = linear.and_then(|linear| linear.apgcode()) else { return Ok(None) };
            codes.push(code);
        }
        codes.sort();
        Ok(Some(codes))
    }
}
