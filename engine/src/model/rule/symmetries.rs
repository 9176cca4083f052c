//! A rule under turns and flips: which of them keep it, and the rules that they make of it.

use super::neighbourhood::{Neighbourhood, image};
use super::{Family, Rule, Spelling};
use crate::model::geometry::Transform;
use crate::model::symmetry::Symmetry;

/// Where a symmetry takes each set of neighbours.
fn images(symmetry: Symmetry) -> [u8; 256] {
    let mut images = [0; 256];
    for set in 1..256usize {
        let lowest = set & set.wrapping_neg();
        images[set] = if set == lowest { image(set as u8, symmetry) } else { images[lowest] | images[set ^ lowest] };
    }
    images
}

impl Rule {
    /// The isotropic rule under which a cell lives if `lives` says so of any turn or flip of its neighbourhood.
    pub(crate) fn isotropic(lives: impl Fn(bool, u8) -> bool) -> Self {
        let images: Vec<_> = Symmetry::square().into_iter().map(images).collect();
        Self::new(Neighbourhood::Moore, Spelling::Lists, |alive, neighbours| {
            images.iter().any(|image| lives(alive, image[usize::from(neighbours)]))
        })
    }

    /// The two-state rule under which a pattern with rows and columns exchanged does what the pattern does under this
    /// one's table.
    pub(crate) fn transposed(&self) -> Self {
        let original = images(Transform::FlipDiagonal.into());
        Self::new(self.neighbourhood, Spelling::Map, |alive, neighbours| {
            self.next(alive, original[usize::from(neighbours)])
        })
    }

    /// Whether a pattern that is turned or flipped in this way evolves as it did.
    pub fn has_symmetry(&self, transform: Transform) -> bool {
        self.is_kept_by(transform.into())
    }

    fn is_kept_by(&self, symmetry: Symmetry) -> bool {
        let images = images(symmetry);
        let is_kept = |outcomes: &[bool; 256]| (0..256).all(|set| outcomes[set] == outcomes[usize::from(images[set])]);
        let mask = self.neighbourhood.mask();
        match &self.family {
            Family::Range(rule) => rule.weights.is_kept_by(symmetry),
            Family::Table(rule) if rule.diagram.states > 2 => rule.is_kept_by(symmetry),
            Family::Marked(_) if images[usize::from(mask)] != mask => false,
            _ => self.table.iter().all(is_kept),
        }
    }

    /// The turns and flips of its grid that make no difference to how a pattern evolves.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        let mut symmetries = self.neighbourhood.symmetries();
        symmetries.retain(|&symmetry| self.spelling == Spelling::Lists || self.is_kept_by(symmetry));
        symmetries
    }
}
