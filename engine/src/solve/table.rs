//! What the known cells of a transition say about its others.
//!
//! Each of the ten cells is a digit in base 3, so the table has an entry for each of 3^10 keys.

use crate::model::Rule;

/// The digits.
pub(super) const UNKNOWN: u8 = 0;
pub(super) const TRUE: u8 = 1;
pub(super) const FALSE: u8 = 2;

/// What a digit is worth in each place.
pub(super) const WEIGHTS: [u16; 10] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];
const KEYS: usize = 59049;

/// The places of the unknown cells that must be alive, and of those that must be dead, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Forced {
    pub(super) alive: u16,
    pub(super) dead: u16,
}

impl Forced {
    /// The known cells break the rule, whatever the others are.
    pub(super) const CONFLICT: Self = Self { alive: u16::MAX, dead: u16::MAX };

    /// Each place that is forced, and whether it must be alive.
    #[inline]
    pub(super) fn places(self) -> impl Iterator<Item = (usize, bool)> {
        let mut places = self.alive | self.dead;
        std::iter::from_fn(move || {
            let place = (places != 0).then(|| places.trailing_zeros())?;
            places &= places - 1;
            Some((place as usize, self.alive >> place & 1 == 1))
        })
    }
}

/// It has room for every `u16`, so that a key needs no check of bounds.
pub(super) struct Table(Box<[Forced; 1 << 16]>);

fn digit(key: usize, place: usize) -> u8 {
    (key / usize::from(WEIGHTS[place]) % 3) as u8
}

fn obeys(rule: &Rule, alive: u16) -> bool {
    rule.next(alive >> 8 & 1 == 1, alive as u8) == (alive >> 9 == 1)
}

impl Table {
    pub(super) fn new(rule: &Rule) -> Self {
        let mut entries = vec![Forced::default(); 1 << 16];
        // A key with an unknown cell follows from the two higher keys in which that is known.
        for key in (0..KEYS).rev() {
            let Some(place) = (0..10).find(|&place| digit(key, place) == UNKNOWN) else {
                let alive = (0..10).map(|place| u16::from(digit(key, place) == TRUE) << place).sum();
                entries[key] = if obeys(rule, alive) { Forced::default() } else { Forced::CONFLICT };
                continue;
            };
            let with = |digit: u8| entries[key + usize::from(WEIGHTS[place] * u16::from(digit))];
            entries[key] = match (with(TRUE), with(FALSE)) {
                (if_alive, Forced::CONFLICT) => Forced { alive: if_alive.alive | 1 << place, ..if_alive },
                (Forced::CONFLICT, if_dead) => Forced { dead: if_dead.dead | 1 << place, ..if_dead },
                (one, other) => Forced { alive: one.alive & other.alive, dead: one.dead & other.dead },
            };
        }
        Self(entries.try_into().expect("it has that length"))
    }

    #[inline]
    pub(super) fn forced(&self, key: u16) -> Forced {
        self.0[usize::from(key)]
    }

    /// The rule as clauses: each set of states that breaks it, and of which no smaller set does.
    pub(super) fn least_conflicts(&self) -> Vec<Vec<(usize, bool)>> {
        let is_conflict = |key: usize| self.0[key] == Forced::CONFLICT;
        let known =
            |key: usize| (0..10).map(move |place| (place, digit(key, place))).filter(|known| known.1 != UNKNOWN);
        let is_least = |&key: &usize| {
            known(key).all(|(place, digit)| !is_conflict(key - usize::from(WEIGHTS[place] * u16::from(digit))))
        };
        let least = (0..KEYS).filter(|&key| is_conflict(key)).filter(is_least);
        least.map(|key| known(key).map(|(place, digit)| (place, digit == TRUE)).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_forces_what_all_completions_share() {
        for rule in ["B3/S23", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "B2/S34H"].map(|text| text.parse().unwrap()) {
            let table = Table::new(&rule);
            for key in (0..KEYS).step_by(7) {
                let places = |wanted| (0..10).map(|place| u16::from(digit(key, place) == wanted) << place).sum::<u16>();
                let (unknown, alive) = (places(UNKNOWN), places(TRUE));
                let completions = (0..1024).filter(|&cells| cells & !unknown == alive && obeys(&rule, cells));
                let shared = completions.fold(Forced::CONFLICT, |all, cells| Forced {
                    alive: all.alive & cells & unknown,
                    dead: all.dead & !cells & unknown,
                });
                assert_eq!(table.forced(key as u16), shared, "{key} under {rule}");
            }
        }
    }
}
