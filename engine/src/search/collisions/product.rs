//! What a collision is wanted to leave.

use crate::analysis::{Analysis, Census, Fate, UpTo};
use crate::model::World;
use crate::system::Error;

/// Some objects as they lie to each other, or nothing at all. It comes from [`Analysis::product`].
#[derive(Clone, Debug)]
pub struct Product(Census);

impl Analysis {
    /// The product that a world is. It must repeat, or be empty.
    pub fn product(&self, world: &World) -> Result<Product, Error> {
        let refusal = "only a still life, an oscillator or a spaceship can be made, and this does not repeat";
        self.object(world)?.map_err(|_| Error::Unusable(refusal.into()))?;
        self.census(world, |_| true).map(Product)
    }
}

impl Product {
    /// Whether a census has this and nothing else, in any place, orientation and phase.
    pub fn is_left_by(&self, census: &Census) -> bool {
        let Self(wanted) = self;
        let kinds = |census: &'_ Census| {
            Vec::from_iter(census.objects.iter().map(|kind| (kind.object.apgcode().clone(), kind.places.len())))
        };
        // Several objects must also lie as they should.
        let is_arranged = || {
            let copies =
                Analysis::default().find(&census.world, wanted.world.pattern(), UpTo { symmetry: true, phase: true });
            copies.is_ok_and(|copies| !copies.count().is_zero())
        };
        census.fate == Fate::Settled
            && census.objects.len() == wanted.objects.len()
            && kinds(census) == kinds(wanted)
            && (wanted.objects.is_empty() || wanted.single_object().is_some() || is_arranged())
    }
}
