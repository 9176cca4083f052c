//! Says what one object is.

use super::cells::{Area, Cell, Habitat, cells_of, clusters, pattern_of};
use super::cycle::{Lab, MOST_LISTED};
use super::groups::Reach;
use super::runner::{Progress, Runner};
use super::{Analysis, HIGHEST_LIMIT, Object};
use crate::{Error, Point, Rect, Topology, World};

/// How far from a cell the object that it belongs to may stretch.
const SURROUNDINGS: u16 = 512;

impl Analysis {
    /// What the pattern is as a whole, or `None` if it does not come back within the limit.
    ///
    /// A pattern that only turns into an object is not one. The search also ends once the population is over 64 times
    /// that of the start and 10,000 more.
    ///
    /// ```
    /// use lifeboard_engine::{Analysis, Pattern, World};
    ///
    /// let cells = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    /// let glider = Analysis::default().identify(&World::new(cells), |_| true)?.expect("a glider comes back");
    /// assert_eq!((glider.apgcode().as_str(), glider.speed().as_deref()), ("xq4_153", Some("c/4 diagonal")));
    /// # Ok::<(), lifeboard_engine::Error>(())
    /// ```
    pub fn identify(&self, world: &World, keep_going: impl FnMut(f64) -> bool) -> Result<Option<Object>, Error> {
        let habitat = Habitat { rule: world.rule().clone(), topology: world.topology() };
        let population = u64::try_from(&world.pattern().population()).map_err(|_| Error::TooLargeToAnalyse)?;
        let world = world.clone().with_pattern(match world.topology() {
            Topology::Plane => world.pattern().at_origin(),
            // An object across the seam would take a whole lap to look the same.
            Topology::Torus(_) if population <= MOST_LISTED => {
                pattern_of(&habitat.clear_of_seam(&cells_of(world.pattern())?))
            }
            _ => world.pattern().clone(),
        });
        let (progress, limit) = (Progress::new(keep_going), self.limit.min(HIGHEST_LIMIT));
        let poll = || progress.poll();
        let mut runner = Runner::new(world.clone(), self.tuning.clone(), &poll)?;
        let Some((period, shift)) = runner.recurrence(&world, limit, |age| progress.set(age, limit))? else {
            return Ok(None);
        };
        let cells = (population.saturating_mul(period) <= MOST_LISTED / 4).then(|| cells_of(world.pattern()).ok());
        let shift = Cell::of(&shift)?;
        Ok(Some(match cells.flatten() {
            Some(cells) => Object::new(&habitat, &habitat.phases(cells, period), shift),
            None => Object::with_phases(world.rule(), &[], population, period, shift),
        }))
    }

    /// The object at or right beside a cell, taken by itself, and its bounds; `None` if what is there does not repeat.
    pub fn identify_at(
        &self,
        world: &World,
        cell: &Point,
        keep_going: impl FnMut(f64) -> bool,
    ) -> Result<Option<(Object, Rect)>, Error> {
        let origin = if world.topology().size().is_some() { Point::default() } else { cell.clone() };
        let (pattern, here) = (world.pattern().shift(&-&origin), Cell::of(&(cell - &origin))?);
        let progress = Progress::new(keep_going);
        let poll = || progress.poll();
        let mut lab = Lab::new(world, &self.tuning, &poll)?;

        // On a torus, the surroundings go on beyond the seam.
        let turns = lab.habitat.torus().unwrap_or_default();
        let mut cells = Vec::new();
        for turn in (0..9).map(|index| Cell { x: (index % 3 - 1) * turns.x, y: (index / 3 - 1) * turns.y }) {
            let corner = &(here + turn).point() - &Point::new(SURROUNDINGS, SURROUNDINGS);
            cells.extend(cells_of(&pattern.crop(&Rect::new(corner, 2 * SURROUNDINGS, 2 * SURROUNDINGS)))?);
        }
        cells.sort();
        cells.dedup();

        let mut others = clusters(&cells);
        let spot = Area { first: here, last: here };
        let habitat = lab.habitat.clone();
        let distance =
            |cells: &[Cell]| cells.iter().map(|&cell| habitat.distance(spot, Area { first: cell, last: cell })).min();
        let nearest = others.iter().map(|cluster| distance(cluster)).zip(0..).min();
        let Some((Some(..=2), index)) = nearest else { return Ok(None) };
        let cluster = others.swap_remove(index);
        let reach = Reach { cells: SURROUNDINGS.into(), generations: self.limit.min(HIGHEST_LIMIT) / 4 };
        let group = lab.grow(cluster, &mut others, &mut Vec::new(), reach)?;
        let objects = group.iter().flat_map(|group| group.objects(0));
        let nearest = objects.min_by_key(|(_, area)| habitat.distance(spot, *area));
        Ok(nearest.map(|(object, area)| {
            let rect = area.shifted(habitat.turns_towards(spot, area)).rect();
            (object.clone(), Rect { corner: &rect.corner + &origin, ..rect })
        }))
    }
}
