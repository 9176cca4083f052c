//! The soups of a search, made from their ids or supplied by the caller, and laid in the middle of a board.

use std::borrow::Cow;

use super::boards::ROOM;
use super::soup::pattern_of;
use super::{Search, SoupSymmetry};
use crate::analysis::cells_of;
use crate::model::area::{Area, Cell};
use crate::model::state_cell::StateCell;
use crate::model::{Count, Pattern, Point, Rect, World};
use crate::system::Error;

/// Where the soups of a search come from. Each has a place, which counts from 0, and a number that it goes by.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Ids(&'a Search, SoupSymmetry),
    /// The numbers and the cells of those from the place `first` on.
    Supplied {
        first: u64,
        soups: &'a [(u64, Pattern)],
        /// Has the search's rule, which says what their states mean.
        world: &'a World,
    },
}

impl Source<'_> {
    pub(super) fn number(self, place: u64) -> u64 {
        match self {
            Self::Ids(..) => place,
            Self::Supplied { first, soups, .. } => soups[(place - first) as usize].0,
        }
    }

    /// It lies in the middle of a board, whether or not it fits.
    pub(super) fn soup(self, place: u64) -> Soup {
        match self {
            Self::Ids(search, symmetry) => {
                let mut cells = symmetry.cells(&search.id(place));
                let sum = cells.iter().fold(Cell::default(), |sum, &cell| sum + cell);
                let [x, y] = sum.axes().map(|sum| sum.checked_div_euclid(cells.len() as i64).unwrap_or(0));
                cells.iter_mut().for_each(|cell| *cell = *cell + (ROOM.middle() - Cell { x, y }));
                Soup::Made(cells)
            }
            Self::Supplied { first, soups, world } => {
                let world = world.clone().with_pattern(soups[(place - first) as usize].1.clone()).without_marks();
                let cells = world.pattern();
                let Rect { corner, width, height } = cells.bounds().unwrap_or_default();
                let [x, y] = [width, height].map(|length| Count(length.0 / 2u8));
                Soup::Supplied(cells.shift(&(&ROOM.middle().point() - &(&corner + &Point::new(x, y)))))
            }
        }
    }
}

/// The start of a soup.
pub(super) enum Soup {
    /// From an id, and so small enough for a board. No cell is in the list twice.
    Made(Vec<Cell>),
    Supplied(Pattern),
}

impl Soup {
    pub(super) fn pattern(&self) -> Pattern {
        match self {
            Self::Made(cells) => pattern_of(cells),
            Self::Supplied(cells) => cells.clone(),
        }
    }

    /// The live cells, if they all lie within an area.
    pub(super) fn cells_within(&self, room: Area) -> Result<Option<Cow<'_, [Cell]>>, Error> {
        Ok(match self {
            Self::Made(cells) => Some(cells.into()),
            Self::Supplied(cells) if cells.crop(&room.rect()) != *cells => None,
            Self::Supplied(cells) => Some(cells_of(cells)?.into_iter().map(StateCell::cell).collect()),
        })
    }
}
