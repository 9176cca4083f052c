//! Advances the squares that are near a change, where they lie.
//!
//! No change can reach the other squares within a step, so those only alternate between the two phases that the board
//! has for them. Each loop here runs over one list of the squares of all boards: loops over the few squares of one
//! board would end where the processor cannot foresee it, and that costs more than the rule does.

use super::list::{List, Position, occupied};
use super::outline::Outline;
use super::{BOARDS, Bands, Board, STEP, STRIPS_PER_BOARD, Strips};
use crate::kernel::squares::{Phase, SIDE, STRIPS, Square};
use crate::kernel::{Circuit, Job, Lanes, Logic, SquareVector};

/// The cells of four rows from which a change can reach the strip to the west in a step, and the strip to the east.
const WEST: u64 = 0x0001_0001_0001_0001 * ((1 << STEP) - 1);
const EAST: u64 = WEST << (SIDE - STEP);
const ALL_QUARTERS: usize = 0b1111;

/// For each set of a square's quarters that have not changed, a bit for the square above, for itself and for the one
/// below, if a change can reach it in a step.
const REACHED: [u8; ALL_QUARTERS + 1] = {
    assert!(STEP == SIDE / 4);
    let (mut table, mut unchanged) = ([0; _], 0);
    while unchanged < ALL_QUARTERS {
        table[unchanged] = (unchanged & 0b0001 == 0) as u8 | 0b010 | ((unchanged & 0b1000 == 0) as u8) << 2;
        unchanged += 1;
    }
    table
};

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
        mut note: impl FnMut(Position, Square),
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
                |index, next: L::Square| *to.cells.square_mut(places[index]) = next.rows(),
            );
        }
        circuit.step_squares(
            STEP - 1,
            places,
            odd,
            #[inline(always)]
            |index, next: L::Square| {
                let (square, position) = (even.cells.square_mut(places[index]), positions[index]);
                let changed = next ^ L::Square::from_rows(square);
                *square = next.rows();
                for (beside, columns) in [(STRIPS - 1, WEST), (0, u64::MAX), (1, EAST)] {
                    let reached = REACHED[(changed & L::Square::splat(columns)).empty_quarters()];
                    awake[(position.strip() + beside) % STRIPS] |= Bands::from(reached) << (position.band() - 1);
                }
                note(position, changed.rows());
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
            let cells = L::Square::from_rows(even.cells.square(place)) | L::Square::from_rows(odd.cells.square(place));
            let used = &mut boards[position.strip() / STRIPS_PER_BOARD].used[position.strip() % STRIPS_PER_BOARD];
            *used |= Bands::from(cells.empty_quarters() != ALL_QUARTERS) << position.band();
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
            |position, changed| {
                let words: [u64; 4] = bytemuck::cast(changed);
                changes[position.strip() / STRIPS_PER_BOARD] +=
                    words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            },
        );
        self.review::<L>(&mut stepped);
        changes
    }
}
