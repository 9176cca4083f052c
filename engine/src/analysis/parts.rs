//! The parts of a pattern as it stands, from which it can be built again.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::cells::{cells_of, ensure_listable, near_origin, pattern_of};
use super::classifier::Classifier;
use super::clusters::clusters;
use super::groups::Effort;
use super::library::NamedPattern;
use super::marks::as_analysed;
use super::pieces::Pieces;
use super::poses::{Pose, poses};
use super::rule_on_surface::RuleOnSurface;
use super::{Analysis, Object};
use crate::model::area::Area;
use crate::model::{Pattern, Rect, Rule, World};
use crate::system::Error;

/// An object, or some cells that lie together and are in none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// Its cells, where they lie.
    pub cells: Pattern,
    /// What it would be if it were left alone.
    pub object: Option<Object>,
    /// How its cells come of those that the object's name stands for, or else its apgcode.
    pub pose: Option<Pose>,
}

/// The cells that an object's name stands for, or else its apgcode.
fn usual_form(object: &Object, rule: &Rule) -> Option<Pattern> {
    object.name().and_then(NamedPattern::find).map(NamedPattern::pattern).or_else(|| object.apgcode().pattern(rule))
}

impl Analysis {
    /// The parts of a pattern as it stands, in reading order. Each cell is in just one, and the edges of a board play no
    /// part.
    ///
    /// Objects are divided as a [census](Analysis::census) divides them, but a circuit in which spaceships fly is taken
    /// apart too. Other cells go by nearness, as do all under a rule that alternates, that has marks or that has no
    /// census.
    ///
    /// ```
    /// use lifeboard_engine::{Analysis, World};
    ///
    /// let world = World::new("OO...O/OO...O/.....O".parse()?);
    /// let names = Analysis::default().split(&world)?.into_iter().map(|part| part.object?.name());
    /// assert!(names.eq([Some("block"), Some("blinker")]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn split(&self, world: &World) -> Result<Vec<Part>, Error> {
        ensure_listable(world.pattern())?;
        let (rule, origin) = (world.rule(), world.pattern().bounds().unwrap_or_default().corner);
        let cells = cells_of(&world.pattern().shift(&-&origin))?;
        let plane = world.excerpt(Pattern::default());
        let rule_on_surface = RuleOnSurface::of(&plane);
        let pieces = if rule.has_background() || rule.has_marks() || rule_on_surface.unlisted_family().is_some() {
            Pieces { rest: clusters(&cells, rule_on_surface.contact), ..Pieces::default() }
        } else {
            Classifier::new(&plane, &self.tuning)?.take_apart(&cells)?
        };

        let objects = pieces.objects.iter().map(|group| (Vec::from_iter(group.cells(0)), Some(group.object())));
        let mut listed = Vec::from_iter(objects.chain(pieces.rest.into_iter().map(|cells| (cells, None))));
        listed.sort_by_key(|(cells, _)| Area::around(cells).first);
        // Equal shapes share their cells, and have their pose worked out once. One shape can be an object in one place
        // and not be known as one in another, beside active cells.
        let mut shapes = HashMap::default();
        let mut parts = Vec::with_capacity(listed.len());
        for (cells, object) in listed {
            let corner = Area::around(&cells).first;
            let shape = Vec::from_iter(cells.iter().map(|&cell| cell - corner));
            let (cells, pose) = match shapes.entry((shape, object.is_some())) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let cells = pattern_of(&new.key().0);
                    let pose = object.map(|object| self.pose_of(&cells, object, &plane)).transpose()?.flatten();
                    new.insert((cells, pose))
                }
            };
            parts.push(Part { cells: cells.shift(&(&origin + &corner.point())), object: object.cloned(), pose: *pose });
        }
        Ok(parts)
    }

    /// A quick outline of a world on its own surface: the bounds of each part, and the object that it would be if it
    /// were left alone. A part that would not come back within 12 generations has none.
    ///
    /// It serves the rules that [`Analysis::census`] does. Under B0 the bounds may be those of the next generation.
    pub fn parts_of(&self, world: &World) -> Result<Vec<(Option<Object>, Rect)>, Error> {
        let world = as_analysed(world);
        ensure_listable(world.pattern())?;
        let (cells, origin) = near_origin(&world);
        let mut classifier = Classifier::new(&world, &self.tuning)?;
        let cells = classifier.rule_on_surface.at_time_zero(&world, cells_of(&cells)?);
        let effort = Effort::quick(&classifier.rule_on_surface);
        let (groups, rest) = classifier.groups_and_rest(&cells, effort)?;
        let objects =
            groups.iter().flat_map(|group| group.objects_at(0)).map(|(object, area)| (Some(object.clone()), area));
        let parts = objects.chain(rest.iter().map(|cells| (None, Area::around(cells))));
        Ok(parts.map(|(object, area)| (object, area.rect_from(&origin))).collect())
    }

    /// The pose in which the usual form of an object has these cells, which begin at (0, 0).
    fn pose_of(&self, cells: &Pattern, object: &Object, plane: &World) -> Result<Option<Pose>, Error> {
        let Some(usual) = usual_form(object, plane.rule()) else { return Ok(None) };
        let poses = poses(&plane.clone().with_pattern(usual), object.period(), true, &self.tuning)?;
        Ok(poses.into_iter().find(|(_, posed)| posed == cells).map(|(pose, _)| pose))
    }
}
