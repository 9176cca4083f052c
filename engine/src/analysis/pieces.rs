//! Takes one generation apart, whether or not it has settled.
//!
//! Each cluster that repeats when left alone is an object or several. One that does not may be a part of a larger object,
//! or hold a spaceship that is about to hit something. Whatever is neither stays a cluster.

use foldhash::HashSet;

use super::classifier::{Classifier, SHORT_PERIOD};
use super::clusters::clusters;
use super::cycle::Group;
use super::groups::{Effort, Parts};
use crate::model::state_cell::StateCell;
use crate::system::Error;

const CLUSTERS_ALONE: Effort = Effort { cells: 0, generations: SHORT_PERIOD };
/// For objects with small gaps, such as a spaceship with a tagalong.
const NEAR: Effort = Effort { cells: 4, generations: 32 };
/// For such as shuttles. Spaceships are left out here, so that a loop of them is taken apart.
const FAR: Effort = Effort { cells: 16, generations: 512 };

/// A generation as objects and the clusters that are in none.
#[derive(Default)]
pub(super) struct Pieces {
    pub(super) objects: Vec<Group>,
    pub(super) rest: Vec<Vec<StateCell>>,
}

impl Classifier {
    /// Joins clusters of the rest with what is around them, where that makes an object.
    fn join_rest(&mut self, pieces: &mut Pieces, effort: Effort, may_join: fn(&Group) -> bool) -> Result<(), Error> {
        if pieces.rest.is_empty() {
            return Ok(());
        }
        let mut parts = Parts::new(pieces.rest.clone());
        pieces.objects.iter().filter(|group| may_join(group)).for_each(|group| parts.add_group(group.clone()));
        let (groups, _) = self.grow_all(parts, effort)?;
        let axes = self.rule_on_surface.axes;
        let taken = HashSet::from_iter(axes.locate_all(groups.iter().flat_map(|group| group.cells(0))));
        let is_free = |first: Option<StateCell>| !axes.locate_all(first).iter().any(|cell| taken.contains(cell));
        pieces.objects.retain(|group| is_free(group.cells(0).next()));
        pieces.rest.retain(|cells| is_free(cells.first().copied()));
        pieces.objects.extend(groups);
        Ok(())
    }

    /// Takes from the rest each spaceship that no other cell touches.
    fn free_spaceships(&mut self, pieces: &mut Pieces) -> Result<(), Error> {
        for cluster in std::mem::take(&mut pieces.rest) {
            let mut others = Vec::new();
            for island in clusters(&cluster, 1) {
                match self.classify(&island, SHORT_PERIOD)?.filter(Group::moves) {
                    Some(ship) => pieces.objects.push(ship),
                    None => others.extend(island),
                }
            }
            others.sort_unstable();
            let (objects, rest) = self.groups_and_rest(&others, CLUSTERS_ALONE)?;
            pieces.objects.extend(objects);
            pieces.rest.extend(rest);
        }
        Ok(())
    }

    /// Some sorted cells as single objects and the rest.
    pub(super) fn take_apart(&mut self, cells: &[StateCell]) -> Result<Pieces, Error> {
        let (objects, rest) = self.groups_and_rest(cells, CLUSTERS_ALONE)?;
        let mut pieces = Pieces { objects, rest };
        self.join_rest(&mut pieces, NEAR, |_| true)?;
        self.free_spaceships(&mut pieces)?;
        self.join_rest(&mut pieces, FAR, |group| !group.moves())?;
        Ok(Pieces { objects: pieces.objects.iter().flat_map(Group::singles).collect(), ..pieces })
    }
}
