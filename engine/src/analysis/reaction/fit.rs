//! Tries a piece in the places, orientations and phases around a cell, and sorts them by their effects.

use foldhash::HashMap;

use super::{Effect, Reaction, Reactor, acting_piece};
use crate::analysis::Analysis;
use crate::analysis::marks::as_analysed;
use crate::analysis::poses::{Placement, poses};
use crate::model::{Pattern, Point, World};
use crate::system::Error;

/// A piece with a longer period is tried in its first phases only.
const MAX_PHASES: u64 = 64;
const MAX_TRIALS: u64 = 10_000_000;

/// The ways to place a piece that have one effect.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    /// That of the first placement. The others differ only in where and when things happen.
    pub effect: Effect,
    /// The cells of the first placement.
    pub cells: Pattern,
    /// The nearest comes first.
    pub placements: Vec<Placement>,
}

impl Reactor {
    /// The effect of a piece, unless it falls off the board, touches the scene at once or changes nothing.
    fn fit(&mut self, piece: &Pattern) -> Result<Option<Effect>, Error> {
        let mut runs = self.runs(piece)?;
        if runs.piece.pattern().population() < piece.population()
            || self.have_met(&mut runs, 0)?
            || self.have_met(&mut runs, 1)?
            || !self.have_met(&mut runs, self.analysis.limit)?
        {
            return Ok(None);
        }
        Ok(Some(self.effect(runs, None)?.0).filter(|effect| !effect.is_none()))
    }
}

impl Analysis {
    /// The whole reaction of the first placement of each fit, with its generations.
    pub fn reactions(&self, scene: &World, fits: &[Fit]) -> Result<Vec<Reaction>, Error> {
        self.try_each(scene, fits, |reactor, fit| reactor.reaction(&fit.cells))
    }

    /// The distinct [effects](Analysis::reaction) of a piece whose middle is up to `reach` cells from `near`, in each
    /// orientation and, if it repeats, in each phase. The cleanest comes first, and any that destroys a part of the
    /// scene comes after all that do not.
    ///
    /// A placement is left out if it touches the scene at once, or changes nothing.
    pub fn fit(&self, scene: &World, piece: &Pattern, near: &Point, reach: u16) -> Result<Vec<Fit>, Error> {
        let piece = as_analysed(scene).excerpt(acting_piece(scene, piece)?);
        if piece.pattern().is_empty() {
            return Err(Error::Unusable("the piece has no live cells".into()));
        }
        let object = Analysis { limit: self.limit, tuning: self.tuning.unforced().quiet() }.object(&piece)?;
        let poses = poses(&piece, object.map_or(1, |object| object.period().min(MAX_PHASES)), true, &self.tuning)?;
        let (reach, count) = (i64::from(reach), (2 * u64::from(reach) + 1).pow(2) * poses.len() as u64);
        if count > MAX_TRIALS {
            return Err(Error::Unusable(format!("that would be {count} trials, and the limit is {MAX_TRIALS}")));
        }
        let mut offsets = Vec::from_iter((-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y))));
        offsets.sort_by_key(|(x, y)| x * x + y * y);
        let trials = Vec::from_iter(offsets.iter().flat_map(|offset| poses.iter().map(move |posed| (offset, posed))));
        let corner = |&(x, y): &(i64, i64), cells: &Pattern| {
            &(near + &Point::new(x, y)) - &cells.bounds().unwrap_or_default().middle()
        };
        let effects = self.try_each(scene, &trials, |reactor, (offset, (_, cells))| {
            reactor.fit(&cells.shift(&corner(offset, cells)))
        })?;

        let (mut fits, mut known) = (Vec::<Fit>::new(), HashMap::default());
        for ((offset, (pose, cells)), effect) in trials.into_iter().zip(effects) {
            let Some(effect) = effect else { continue };
            let index = *known.entry(effect.key()).or_insert(fits.len());
            if index == fits.len() {
                fits.push(Fit { effect, cells: cells.shift(&corner(offset, cells)), placements: Vec::new() });
            }
            fits[index].placements.push(Placement { pose: *pose, corner: corner(offset, cells) });
        }
        fits.sort_by_key(|fit| (fit.effect.rank(), std::cmp::Reverse(fit.placements.len())));
        Ok(fits)
    }
}
