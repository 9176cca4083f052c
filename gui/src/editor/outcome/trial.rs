//! Runs a world with a piece in it, to see when the two first touch and how that ends.

use lifeboard_engine::analysis::{Census, Fate, Kind, Object};
use lifeboard_engine::{Analysis, Control, Error, Pattern, Universe, World};

use super::verdict::{Ending, Verdict};
use crate::editor::compute::{job_tuning, job_universe};
use crate::editor::words;

/// Contact is looked for in steps of this many generations, or of 1/this of the age once that is more.
const CONTACT_STRIDE: u64 = 16;
/// Beyond this period, objects are not waited for until all are back in phase.
const MAX_PERIOD: u64 = 1 << 20;

/// After a trial, it is watched for a period or for growth: for half its length, and at most so many generations.
const MAX_WATCH: u64 = 4096;

/// The spaceships of a world, each with its cells. There are none under a rule whose objects cannot be told apart.
pub(super) fn spaceships(world: &World, control: &Control) -> Vec<(Object, Pattern)> {
    let parts = Analysis { tuning: job_tuning(control), ..Analysis::default() }.parts_of(world).unwrap_or_default();
    let ships = parts.into_iter().filter_map(|(object, bounds)| {
        let ship = object.filter(|object| object.kind() == Kind::Spaceship)?;
        Some((ship, world.topology().crop(world.pattern(), &bounds)))
    });
    ships.collect()
}

fn common_period(first: u64, second: u64) -> Option<u64> {
    (first..=MAX_PERIOD).step_by(first as usize).find(|period| period.is_multiple_of(second))
}

/// The same generation of a board, of a piece, and of the board with the piece in it.
#[derive(Clone)]
pub(super) struct Trial {
    pub(super) board: World,
    pub(super) piece: World,
    pub(super) both: World,
}

/// A trial that is apart at the age `from`, and not at `to`.
struct ContactStep {
    /// The trial at `from`.
    start: Trial,
    from: u64,
    to: u64,
}

impl Trial {
    /// Markers that act on no live cell are left out, since they would count as contact.
    pub(super) fn new(board: &World, piece: Pattern, both: Pattern) -> Self {
        let plain = |world: World| world.without_marks();
        let with = |cells| plain(board.clone().with_pattern(cells));
        Self { board: plain(board.clone()), piece: with(piece), both: with(both) }
    }

    /// Whether the board and the piece are together just as each is alone.
    pub(super) fn is_apart(&self) -> bool {
        let (board, piece) = (self.board.pattern(), self.piece.pattern());
        *self.both.pattern() == (board | piece) && (board & piece).is_empty()
    }

    /// The first step that ends in contact, if one does by `limit`. A step is `stride(age)` generations.
    fn step_into_contact(
        &self,
        limit: u64,
        stride: impl Fn(u64) -> u64,
        control: &Control,
    ) -> Result<Option<ContactStep>, Error> {
        let mut board = job_universe(&self.board, control)?;
        let mut piece = job_universe(&self.piece, control)?;
        let mut both = job_universe(&self.both, control)?;
        let (mut last, mut age) = (self.clone(), 0);
        while age < limit {
            let step = stride(age).min(limit - age);
            let run = |universe: &mut Universe| universe.advance(step).and_then(|()| universe.world());
            let next =
                Self::new(&run(&mut board)?, run(&mut piece)?.pattern().clone(), run(&mut both)?.pattern().clone());
            if !next.is_apart() {
                return Ok(Some(ContactStep { start: last, from: age, to: age + step }));
            }
            (last, age) = (next, age + step);
        }
        Ok(None)
    }

    /// The age at which they first act on each other. A touch that soon leaves no trace may be passed over.
    pub(super) fn first_contact(&self, limit: u64, control: &Control) -> Result<Option<u64>, Error> {
        if !self.is_apart() {
            return Ok(Some(0));
        }
        let stride = |age: u64| CONTACT_STRIDE.max(age / CONTACT_STRIDE);
        let Some(coarse) = self.step_into_contact(limit, stride, control)? else { return Ok(None) };
        let fine = coarse.start.step_into_contact(coarse.to - coarse.from, |_| 1, control)?;
        Ok(Some(fine.map_or(coarse.to, |fine| coarse.from + fine.to)))
    }

    /// The cells at the start without the spaceships, provided that they include some of the piece, and are all alive
    /// again after a whole number of periods. `settled` is `both` at `age`.
    fn recurring_cells(
        &self,
        settled: &World,
        age: u64,
        period: u64,
        control: &Control,
    ) -> Result<Option<Pattern>, Error> {
        let mut lasting = self.both.pattern().clone();
        for (_, ship) in spaceships(&self.both, control) {
            lasting = &lasting - &ship;
        }
        let in_phase = settled.advance_with(age.next_multiple_of(period) - age, &job_tuning(control))?;
        let has_piece = !(&lasting & self.piece.pattern()).is_empty();
        Ok((has_piece && (&lasting - in_phase.pattern()).is_empty()).then_some(lasting))
    }

    /// Whether the piece has stopped a growth, and all is as it was. That needs no census.
    fn stops_growth(&self, last: &World, age: u64, period: u64, control: &Control) -> Result<bool, Error> {
        Ok(last.advance_with(period, &job_tuning(control))?.pattern() == last.pattern()
            && self.board.advance_with(age, &job_tuning(control))?.pattern().population() > last.pattern().population()
            && self.recurring_cells(last, age, period, control)?.is_some())
    }

    /// Objects that the board would have without the piece are not named.
    fn settled(&self, census: &Census, lifespan: u64, control: &Control) -> Result<Ending, Error> {
        let part = |cells: &Pattern, place| self.both.topology().crop(cells, place);
        let (cells, alone) = (census.world.pattern(), self.board.advance_with(lifespan, &job_tuning(control))?);
        let all = census.objects.iter().flat_map(|kind| kind.places.iter().map(|place| (&kind.object, place)));
        let mut new: Vec<_> = all.filter(|(_, place)| part(cells, place) != part(alone.pattern(), place)).collect();
        let stationary = new.iter().filter(|(object, _)| object.kind() != Kind::Spaceship);
        let mut period = None;
        if let Some(common @ 2..) = stationary.map(|(object, _)| object.period()).try_fold(1, common_period)
            && let Some(lasting) = self.recurring_cells(&census.world, lifespan, common, control)?
        {
            new.retain(|(object, place)| object.kind() == Kind::Spaceship || part(&lasting, place).is_empty());
            period = Some(common);
        }
        let size = if period.is_some() { cells.population().to_f64() as u64 } else { new.len() as u64 };
        let names = (!new.is_empty()).then(|| words::list(new.iter().map(|&(object, _)| (object, 1))));
        Ok(Ending::Settled { lifespan, size, period, names })
    }

    /// How the trial ends, given `last`, which is `both` at the age `limit`.
    ///
    /// The lifespan is exact only if `is_timed` and no growth is stopped. Else it is an age by which all has settled,
    /// which is far quicker to find.
    pub(super) fn ending(&self, last: &World, limit: u64, is_timed: bool, control: &Control) -> Result<Ending, Error> {
        // A census is slow to give up, and most trials do not settle.
        let watch = Analysis { limit: (limit / 2).min(MAX_WATCH), tuning: job_tuning(control) };
        match watch.identity_of(last)?.map(|object| object.period()) {
            Some(period @ 2..) if self.stops_growth(last, limit, period, control)? => {
                let size = last.pattern().population().to_f64() as u64;
                return Ok(Ending::Settled { lifespan: limit, size, period: Some(period), names: None });
            }
            None if watch.growth(last)?.is_some_and(|growth| !growth.codes.is_empty()) => return Ok(Ending::Growing),
            _ => {}
        }
        match (Analysis { limit, ..watch }).census(if is_timed { &self.both } else { last }, |_| true) {
            Err(Error::Cancelled) => Err(Error::Cancelled),
            Err(_) => Ok(Ending::Unknown),
            Ok(census) if census.fate == Fate::Growing => Ok(Ending::Growing),
            Ok(census) if census.fate != Fate::Settled => Ok(Ending::Active),
            Ok(census) => {
                let age = census.world.generation().checked_sub(self.both.generation()).unwrap_or_default();
                self.settled(&census, u64::try_from(&age).unwrap_or(limit), control)
            }
        }
    }

    pub(super) fn verdict(&self, limit: u64, control: &Control) -> Result<Verdict, Error> {
        let contact = self.first_contact(limit, control)?;
        let is_alone = self.board.pattern().is_empty();
        let ending = if contact.is_some() || is_alone {
            Some(self.ending(&self.both.advance_with(limit, &job_tuning(control))?, limit, true, control)?)
        } else {
            None
        };
        Ok(Verdict { start: self.both.generation().clone(), limit, contact, ending })
    }
}
