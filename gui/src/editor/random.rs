//! Random cells.

use std::hash::{BuildHasher, RandomState};

use lifeboard_engine::{Error, Pattern, Point, Rect, Size, World};

use super::cells::overwritten;

/// Gives each soup a seed of its own.
pub(super) struct Seeds(pub(super) u64);

impl Seeds {
    pub(super) fn new() -> Self {
        Self(RandomState::new().hash_one(()))
    }

    pub(super) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(1);
        self.0
    }
}

pub(super) fn square_around(centre: &Point, side: u8) -> Rect {
    Rect::new(centre - &Point::new(side / 2, side / 2), side, side)
}

/// The cells of a world, with those of `rect` replaced by random ones.
pub(super) fn randomised(world: &World, rect: &Rect, density: f64, seed: u64) -> Result<Pattern, Error> {
    let soup = world.rule().random_soup(Size::of(rect)?, density, seed)?.shift(&rect.corner);
    soup.ensure_memory_for_copy()?;
    Ok(overwritten(world, rect, &soup))
}
