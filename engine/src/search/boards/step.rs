//! Advances the squares that are near a change, where they lie.
//!
//! No change can reach the other squares within a step, so those only alternate between the two phases that the board
//! has for them. Each loop here runs over one list of the squares of all boards: loops over the few squares of one
//! board would end where the processor cannot foresee it, and that costs more than the rule does.

use super::list::{List, Position, occupied};
use super::outline::Outline;
use super::{BOARDS, Bands, Board, STEP, STRIPS_PER_BOARD, Strips};
use crate::kernel::squares::{MOST_PER_VECTOR, Phase, SIDE, STRIPS};
use crate::kernel::{Circuit, Job, Lanes, Logic, SquareVector};

/// The cells of four rows from which a change can reach the strip to the west in a step, and the strip to the east.
const WEST: u64 = 0x0001_0001_0001_0001 * ((1 << STEP) - 1);
const EAST: u64 = WEST << (SIDE - STEP);
const QUARTERS: usize = 4;
const ALL_QUARTERS: usize = (1 << QUARTERS) - 1;

/// For each set of the quarters of a vector that have not changed, the squares that a change can reach in a step. The
/// lowest bit is for the square above.
static REACHED: [u8; 1 << (QUARTERS * MOST_PER_VECTOR)] = {
    assert!(STEP == SIDE / QUARTERS);
    let (mut table, mut at) = ([0; _], 0);
    while at < table.len() * QUARTERS * MOST_PER_VECTOR {
        let (unchanged, quarter) = (at % table.len(), at / table.len());
        if unchanged >> quarter & 1 == 0 {
            table[unchanged] |= 1 << quarter.div_ceil(QUARTERS) | 1 << ((quarter + QUARTERS + 1) / QUARTERS);
        }
        at += 1;
    }
    table
};

/// Looks up [`REACHED`] for the cells that have changed.
#[inline(always)]
fn reached<S: SquareVector>(changed: S) -> Bands {
    // The quarters that a narrow vector lacks have not changed.
    REACHED[REACHED.len() - (1 << (QUARTERS * S::SQUARES)) + changed.empty_quarters()].into()
}

pub(super) struct Step<'a> {
    pub(super) phases: &'a mut [Phase; 2],
    pub(super) awake: &'a mut [Strips; BOARDS],
    pub(super) boards: &'a mut [Board; BOARDS],
    pub(super) list: &'a mut List,
    pub(super) steps: usize,
}

#[inline(always)]
fn outline<L: Lanes>(strips: &Strips) -> Outline {
    Outline { strips: occupied::<L>(strips), bands: strips.iter().fold(0, |all, bands| all | bands) }
}

impl Step<'_> {
    /// Adds the squares that it steps to a set, and tells `note` of the cells of each that are not as they were two
    /// generations ago.
    #[inline(always)]
    fn step<L: Lanes>(
        &mut self,
        circuit: &mut impl Circuit,
        stepped: &mut [Strips; BOARDS],
        mut note: impl FnMut(Position, L::Square),
    ) {
        let (places, positions) = self.list.take::<L>(self.awake, |board, strip, bands| stepped[board][strip] |= bands);
        let ([even, odd], awake) = (&mut *self.phases, &mut self.awake.as_flattened_mut()[..STRIPS]);
        for generation in 0..STEP - 1 {
            let (from, to) = if generation % 2 == 0 { (&mut *even, &mut *odd) } else { (&mut *odd, &mut *even) };
            circuit.step_squares(
                generation,
                places,
                from,
                #[inline(always)]
                |_, place, next: L::Square| to.cells.set(place, next),
            );
        }
        circuit.step_squares(
            STEP - 1,
            places,
            odd,
            #[inline(always)]
            |index, place, next: L::Square| {
                let (changed, position) = (next ^ even.cells.get(place), positions[index]);
                even.cells.set(place, next);
                let strips: &mut [_; 3] = awake[position.strip() - 1..].first_chunk_mut().expect("it lies within");
                for (bands, columns) in strips.iter_mut().zip([WEST, u64::MAX, EAST]) {
                    *bands |= reached(changed & L::Square::splat(columns)) << position.band() >> 1;
                }
                note(position, changed);
            },
        );
    }

    /// Finds out which of the squares that were stepped are used now, and where those of each board lie.
    #[inline(always)]
    fn review<L: Lanes>(&mut self, stepped: &mut [Strips; BOARDS]) {
        let (boards, [even, odd]) = (&mut *self.boards, &*self.phases);
        let (places, positions) =
            self.list.take::<L>(stepped, |board, strip, bands| boards[board].used[strip] &= !bands);
        for (&place, position) in places.iter().zip(positions) {
            let empty = (even.cells.get::<L::Square>(place) | odd.cells.get(place)).empty_quarters();
            let used = &mut boards[position.strip() / STRIPS_PER_BOARD].used[position.strip() % STRIPS_PER_BOARD];
            for below in 0..L::Square::SQUARES {
                let is_used = empty >> (QUARTERS * below) & ALL_QUARTERS != ALL_QUARTERS;
                *used |= Bands::from(is_used) << below << position.band();
            }
        }
        for (board, awake) in boards.iter_mut().zip(&*self.awake) {
            board.outline = outline::<L>(&board.used);
            board.asleep = outline::<L>(&std::array::from_fn(|strip| board.used[strip] & !awake[strip]));
        }
    }
}

impl Job for Step<'_> {
    /// For each board, the number of cells that are not as they were two generations ago.
    type Output = [u64; BOARDS];

    #[inline(always)]
    fn run<L: Lanes>(mut self, circuit: &mut impl Circuit) -> Self::Output {
        let (mut stepped, mut changes) = ([[0; _]; _], [0; BOARDS]);
        for _ in 1..self.steps {
            self.step::<L>(circuit, &mut stepped, |_, _| ());
        }
        self.step::<L>(
            circuit,
            &mut stepped,
            #[inline(always)]
            |position, changed| changes[position.strip() / STRIPS_PER_BOARD] += changed.population(),
        );
        self.review::<L>(&mut stepped);
        changes
    }
}
