//! What one generation is made of, settled or not.

use super::cells::{MAX_LISTED, cells_of};
use super::classifier::Classifier;
use super::groups::Effort;
use super::marks::as_analysed;
use super::{Analysis, Object};
use crate::model::area::Area;
use crate::model::{Rect, World};
use crate::system::Error;

impl Analysis {
    /// The bounds of each part of a world, and the object that it would be if it were left alone. A part that would not
    /// come back within 12 generations has none.
    ///
    /// It serves the rules that [`Analysis::census`] does. Under B0 the bounds may be those of the next generation.
    pub fn parts_of(&self, world: &World) -> Result<Vec<(Option<Object>, Rect)>, Error> {
        let world = as_analysed(world);
        if world.pattern().population() > MAX_LISTED.into() {
            return Err(Error::TooLargeToAnalyse);
        }
        let origin = world.extent().unwrap_or_default().corner;
        let mut classifier = Classifier::new(&world, &self.tuning)?;
        let cells = classifier.rule_on_surface.at_time_zero(&world, cells_of(&world.pattern().shift(&-&origin))?);
        let effort = Effort::quick(&classifier.rule_on_surface);
        let (groups, rest) = classifier.groups_and_rest(&cells, effort)?;
        let objects =
            groups.iter().flat_map(|group| group.objects_at(0)).map(|(object, area)| (Some(object.clone()), area));
        let parts = objects.chain(rest.iter().map(|cells| (None, Area::around(cells))));
        Ok(parts.map(|(object, area)| (object, area.rect_from(&origin))).collect())
    }
}
