//! Decides between tiles and HashLife on the plane.
//!
//! The cost of tiles can be foreseen: the time of a generation, times the generations to go. That of HashLife cannot, so
//! it runs on credit. It is lent a small share of what the whole run would take on tiles; its time is charged to that
//! account, and every generation it completes earns what tiles would have spent on it. When the credit runs out, tiles
//! take over, and their time adds to the loan. So a HashLife that is faster keeps the run, and one that is slower wastes
//! no more than that share. All figures are seconds.

/// The share of the time on tiles that HashLife may waste.
const LOAN: f64 = 0.25;
/// The same before tiles have been timed, and for a pattern that is dying down. That is a soup, on which tiles will
/// soon be quicker than they are now, and HashLife has little to learn.
const WARY_LOAN: f64 = 0.02;
/// The first spells after a move are slow, while memory and threads are got.
pub(super) const SPELLS_TO_TIME: u32 = 3;
/// Credit that is not worth a move.
const SMALLEST_TRIAL: f64 = 0.002;
/// With less credit than this at the start, it is better to time the tiles first.
const SMALLEST_OPENING: f64 = 0.02;
/// Earnings beyond this many times the time spent are not kept, so that a pattern that turns chaotic is noticed.
const SAVINGS: f64 = 2.0;
/// Rough costs for each occupied square of 64x64: of a generation before any was timed, and of a move.
const GENERATION_PER_LEAF: f64 = 50e-9;
const MOVE_PER_LEAF: f64 = 2e-6;

/// Some generations on tiles.
pub(super) struct Spell {
    pub(super) seconds: f64,
    pub(super) generations: f64,
    pub(super) tiles: f64,
    pub(super) dying_down: bool,
}

#[derive(Default)]
pub(super) struct Referee {
    /// What a generation on tiles took when last timed.
    generation: f64,
    on_tiles: f64,
    /// The spells on tiles since HashLife last ran.
    spells: u32,
    /// Whether HashLife gets the full loan.
    trusted: bool,
    on_hashlife: f64,
    /// What HashLife has spent beyond its earnings.
    debt: f64,
    /// The credit that the last trial began with. The next must have twice as much, or it would only fail again.
    last_trial: f64,
    /// The time and the generations of HashLife since tiles last ran.
    trial: (f64, f64),
    /// What a move to tiles would cost. HashLife may run that much further into debt.
    removal: f64,
}

impl Referee {
    /// Whether a pattern with this many occupied squares should begin on HashLife.
    pub(super) fn starts_with_hashlife(&mut self, leaves: f64, cost: u64, remaining: f64) -> bool {
        self.removal = leaves * MOVE_PER_LEAF;
        if self.on_tiles == 0.0 {
            self.generation = leaves.max(2.0) * GENERATION_PER_LEAF * cost as f64;
        }
        self.grants_trial(remaining, SMALLEST_OPENING)
    }

    /// What HashLife may still spend without completing a generation.
    pub(super) fn credit(&self, remaining: f64) -> f64 {
        let loan = if self.trusted { LOAN } else { WARY_LOAN };
        loan * (self.on_tiles + self.generation * remaining) + self.removal - self.debt
    }

    fn grants_trial(&mut self, remaining: f64, price: f64) -> bool {
        let credit = self.credit(remaining);
        let granted = credit >= SMALLEST_TRIAL.max(2.0 * self.last_trial) + price;
        if granted {
            self.last_trial = credit.min(1e6);
        }
        granted
    }

    /// Takes note of a spell on tiles, and returns whether HashLife should have a turn.
    pub(super) fn after_tiles(&mut self, spell: Spell, remaining: f64) -> bool {
        let timed = spell.seconds / spell.generations;
        // One slow spell may be the system's doing, so the estimate rises by degrees.
        self.generation = if self.spells == 0 { timed } else { timed.min(1.5 * self.generation) };
        (self.on_tiles, self.spells, self.removal) =
            (self.on_tiles + spell.seconds, self.spells.saturating_add(1), 0.0);
        if self.spells < SPELLS_TO_TIME {
            return false;
        }
        self.trusted = !spell.dying_down;
        let (trial_seconds, trial_generations) = std::mem::take(&mut self.trial);
        if trial_seconds < trial_generations * self.generation {
            // HashLife was the faster after all, and fell into debt only because tiles were underrated.
            (self.debt, self.last_trial) = (0.0, 0.0);
        }
        self.grants_trial(remaining, 2.0 * spell.tiles * MOVE_PER_LEAF)
    }

    pub(super) fn after_hashlife(&mut self, seconds: f64, generations: f64) {
        (self.on_hashlife, self.spells) = (self.on_hashlife + seconds, 0);
        self.trial = (self.trial.0 + seconds, self.trial.1 + generations);
        self.debt = (self.debt + seconds - generations * self.generation).max(-SAVINGS * self.on_hashlife);
    }

    /// Whether to leave HashLife now that its credit has run out, given the squares that tiles would have to take on.
    pub(super) fn evicts_hashlife(&mut self, leaves: f64, remaining: f64) -> bool {
        // The price must have risen by half for HashLife to stay, or this would be asked over and over.
        let risen = leaves * MOVE_PER_LEAF > 1.5 * self.removal;
        self.removal = leaves * MOVE_PER_LEAF;
        !risen || self.credit(remaining) <= 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds for a million generations, where tiles take 10 µs for each and HashLife takes `hashlife`.
    fn play(hashlife: f64) -> f64 {
        let (mut referee, mut remaining, mut total) = (Referee::default(), 1e6, 0.0);
        let mut hashing = referee.starts_with_hashlife(100.0, 1, remaining);
        while remaining > 0.0 {
            let seconds = 100.0 * if hashing { hashlife } else { 10e-6 };
            (remaining, total) = (remaining - 100.0, total + seconds);
            if hashing {
                referee.after_hashlife(seconds, 100.0);
                hashing = referee.credit(remaining) > 0.0 || !referee.evicts_hashlife(100.0, remaining);
            } else {
                hashing = referee
                    .after_tiles(Spell { seconds, generations: 100.0, tiles: 100.0, dying_down: false }, remaining);
            }
        }
        total
    }

    #[test]
    fn stays_close_to_the_better_algorithm() {
        for hashlife in [0.01e-6, 1e-6, 7e-6, 12e-6, 100e-6, 1000e-6] {
            let best = 1e6 * f64::min(hashlife, 10e-6);
            assert!(play(hashlife) < 1.3 * best, "{hashlife}: {} against {best}", play(hashlife));
        }
    }
}
