//! Takes a pattern back in time, where it is objects that have not met.
//!
//! Each object is taken back along its own path, and a run forward proves the result. The proof goes back in stretches
//! that double, so it soon fails if two objects would have met.

use super::cells::{cells_of, ensure_listable, near_origin, pattern_of};
use super::classifier::Classifier;
use super::cycle::Group;
use super::groups::Effort;
use super::{Analysis, MAX_LIMIT};
use crate::model::area::{Area, Cell};
use crate::model::{Count, Pattern, Point, World};
use crate::system::Error;

/// Objects, and the world that they make up.
struct Past<'a> {
    classifier: &'a mut Classifier,
    objects: Vec<Group>,
    /// The rule and the surface. Its generation is 0, which is that of the objects' time 0 as far as the rule cares.
    world: World,
    /// The present, on the objects' clock.
    now: i64,
    /// Where the objects' positions count from.
    origin: &'a Point,
}

impl Past<'_> {
    /// The cells so many generations ago, if no object has met another.
    fn cells(&self, ago: u64) -> Pattern {
        let cells = self.objects.iter().flat_map(|object| object.cells(self.now - ago as i64));
        let mut cells = self.classifier.rule_on_surface.axes.locate_all(cells);
        cells.dedup_by_key(|cell| cell.cell());
        pattern_of(&cells)
    }

    /// The cells that are not as they should be, after a run from `from` generations ago to `to`.
    fn faults(&mut self, from: u64, to: u64) -> Result<Pattern, Error> {
        let parity = (self.now - from as i64).rem_euclid(2) as u8;
        let start = self.world.clone().with_pattern(self.cells(from)).with_generation(parity);
        Ok(self.classifier.runner.after(&start, from - to)?.differences(&self.cells(to)))
    }

    fn proved(&mut self, generations: u64) -> Result<Pattern, Error> {
        let mut proved = 0;
        while proved < generations {
            let mut failed = (2 * proved).clamp(1, generations);
            if self.faults(failed, proved)?.is_empty() {
                proved = failed;
                continue;
            }
            while failed - proved > 1 {
                let middle = proved.midpoint(failed);
                if self.faults(middle, proved)?.is_empty() { proved = middle } else { failed = middle }
            }
            let fault = cells_of(&self.faults(failed, proved)?)?[0].cell();
            return Err(Error::Irreversible(self.meeting(fault, failed)));
        }
        Ok(self.cells(generations))
    }

    /// Says which objects were at a cell so many generations ago.
    fn meeting(&self, cell: Cell, ago: u64) -> String {
        let (axes, contact) = (self.classifier.rule_on_surface.axes, self.classifier.rule_on_surface.contact);
        let distance = |object: &Group| {
            let cells = object.cells(self.now - ago as i64).map(|own| axes.lap_home(own.cell()).cell(own.cell()));
            cells.map(|own| axes.distance(Area::of(own), Area::of(cell))).min().unwrap_or(i64::MAX)
        };
        let mut nearest = Vec::from_iter(&self.objects);
        nearest.sort_by_cached_key(|object| distance(object));
        let name = |group: &Group| {
            let Point { x, y } = self.origin + &Area::around(&Vec::from_iter(group.cells(self.now))).first.point();
            format!("the {} at {x},{y}", group.object().name().unwrap_or(group.object().apgcode().as_str()))
        };
        let other =
            nearest.get(1).filter(|other| distance(other) <= contact).map_or("an edge".into(), |other| name(other));
        let when = if ago == 1 { "a generation".into() } else { format!("{ago} generations") };
        format!("{} and {other} would have met {when} ago", name(nearest[0]))
    }
}

impl Analysis {
    /// A world so many generations earlier, if it is objects that have not met in that time. The result has been run
    /// forward to prove it. Its generation stops at 0, or at 1 where the background of a rule with B0 needs that.
    ///
    /// It serves the rules that [`Analysis::census`] does, but for those with marks, and goes back up to 2^48 generations.
    ///
    /// ```
    /// use lifeboard_engine::{Analysis, World};
    ///
    /// let glider = World::new(".O./..O/OOO".parse()?);
    /// let earlier = Analysis::default().rewind(&glider, &43u8.into())?;
    /// assert_eq!(earlier.advance(43)?.pattern(), glider.pattern());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rewind(&self, world: &World, generations: &Count) -> Result<World, Error> {
        let (rule, refusal) = (world.rule(), |cause: &str| Err(Error::Irreversible(cause.into())));
        let Some(ago) = u64::try_from(generations).ok().filter(|&ago| ago <= MAX_LIMIT) else {
            return refusal("the limit is 2^48 generations");
        };
        if ago == 0 {
            return Ok(world.clone());
        } else if rule.has_marks() {
            return refusal(&format!("marks have no past; take it under {}", rule.without_marks()));
        } else if world.acting_rule() != *rule {
            return refusal("its rule fills empty space");
        }
        ensure_listable(world.pattern())?;
        let (present, origin) = &near_origin(world);
        let mut classifier = Classifier::new(world, &self.tuning)?;
        let cells = classifier.rule_on_surface.at_time_zero(world, cells_of(present)?);
        let now = -(classifier.rule_on_surface.wait_for_even(world) as i64);
        let empty = world.clone().with_pattern(Pattern::default()).with_generation(0u8);
        let rewound = |classifier: &mut Classifier, objects| {
            let mut past = Past { classifier, objects, world: empty.clone(), now, origin };
            if past.cells(0) == *present {
                past.proved(ago)
            } else {
                Err(Error::Irreversible("it has not settled".into()))
            }
        };

        let pieces = classifier.take_apart(&cells)?;
        let earlier = match pieces.rest.first().map(|cells| origin + &Area::around(cells).first.point()) {
            Some(Point { x, y }) => Err(Error::Irreversible(format!("the cells at {x},{y} are in no object"))),
            None => rewound(&mut classifier, pieces.objects),
        };
        // Pieces that meet may be one larger object, as the gliders and reflectors of a loop are.
        let earlier = match earlier {
            Err(Error::Irreversible(cause)) => {
                match classifier.settled_groups(&cells, Effort::thorough(self.capped_limit()))? {
                    Some(groups) => rewound(&mut classifier, groups.iter().flat_map(Group::singles).collect())?,
                    None => return refusal(&cause),
                }
            }
            other => other?,
        };
        Ok(world.clone().with_pattern(earlier.shift(origin)).with_generation(world.generation_before(generations)))
    }
}
