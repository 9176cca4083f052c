//! Advances the patches that are near a change, where they lie.
//!
//! No change can reach the other patches within a step, so those only alternate between the two phases that the board
//! has for them. Each loop here runs over one list of the patches of all boards: loops over the few patches of one
//! board would end where the processor cannot foresee it, and that costs more than the rule does.

use super::list::{List, Position};
use super::set::with_neighbours;
use super::{BOARDS, Bands, STEP, STRIPS_PER_BOARD, Sets, Summary};
use crate::kernel::patches::{MAX_PER_VECTOR, Phase, SIDE, STRIPS};
use crate::kernel::{Circuit, Job, Lanes, Logic, PatchVector};

/// The cells of four rows from which a change can reach the strip to the west in a step, and the strip to the east.
const WEST: u64 = 0x0001_0001_0001_0001 * ((1 << STEP) - 1);
const EAST: u64 = WEST << (SIDE - STEP);
const QUARTERS: usize = 4;
const ALL_QUARTERS: usize = (1 << QUARTERS) - 1;

/// For each set of the quarters of a vector that have not changed, the patches that a change can reach in a step. The
/// lowest bit is for the patch above.
const REACHED: [u8; 1 << (QUARTERS * MAX_PER_VECTOR)] = {
    assert!(STEP == SIDE / QUARTERS);
    let (mut table, mut at) = ([0; _], 0);
    while at < table.len() * QUARTERS * MAX_PER_VECTOR {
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
fn reached<S: PatchVector>(changed: S) -> Bands {
    // The quarters that a narrow vector lacks have not changed.
    REACHED[REACHED.len() - (1 << (QUARTERS * S::PATCHES)) + changed.empty_quarters()].into()
}

pub(super) struct StepPatches<'a> {
    pub(super) phases: &'a mut [Phase; 2],
    pub(super) sets: &'a mut Sets,
    pub(super) list: &'a mut List,
    pub(super) steps: usize,
}

impl StepPatches<'_> {
    /// Tells `note` of the cells of each patch that are not as they were two generations ago.
    #[inline(always)]
    fn step<L: Lanes>(&mut self, circuit: &mut impl Circuit, mut note: impl FnMut(Position, L::Patch)) {
        let Sets { awake, stepped, .. } = self.sets;
        for board in 0..BOARDS {
            stepped.strips[board] |= awake.trim::<L>(board).strips;
        }
        let (places, positions) =
            self.list.take::<L>(awake, |board, strip, bands| stepped.bands[board][strip] |= bands);
        awake.strips = awake.strips.map(with_neighbours);
        let ([even, odd], awake) = (&mut *self.phases, &mut awake.bands.as_flattened_mut()[..STRIPS]);
        for generation in 0..STEP - 1 {
            let (from, to) = if generation % 2 == 0 { (&mut *even, &mut *odd) } else { (&mut *odd, &mut *even) };
            circuit.step_patches(
                generation,
                places,
                from,
                #[inline(always)]
                |_, place, next: L::Patch| to.cells.set(place, next),
            );
        }
        circuit.step_patches(
            STEP - 1,
            places,
            odd,
            #[inline(always)]
            |index, place, next: L::Patch| {
                let (changed, position) = (next ^ even.cells.get(place), positions[index]);
                even.cells.set(place, next);
                // The remainder spares a check of bounds, and keeps the compiler from joining two of these writes into
                // one, which the next strip would have to wait for.
                for (strip, columns) in (position.strip_before()..).zip([WEST, u64::MAX, EAST]) {
                    awake[strip % STRIPS] |= reached(changed & L::Patch::splat(columns)) << position.band_above();
                }
                note(position, changed);
            },
        );
    }

    /// Finds out which of the patches that were stepped are used now.
    #[inline(always)]
    fn review<L: Lanes>(&mut self) {
        let (Sets { used, stepped, .. }, [even, odd]) = (&mut *self.sets, &*self.phases);
        let (places, positions) =
            self.list.take::<L>(stepped, |board, strip, bands| used.bands[board][strip] &= !bands);
        for (&place, position) in places.iter().zip(positions) {
            let empty = (even.cells.get::<L::Patch>(place) | odd.cells.get(place)).empty_quarters();
            let used = &mut used.bands.as_flattened_mut()[position.strip() % STRIPS];
            for below in 0..L::Patch::PATCHES {
                let is_used = empty >> (QUARTERS * below) & ALL_QUARTERS != ALL_QUARTERS;
                *used |= Bands::from(is_used) << (below + 1) << position.band_above();
            }
        }
        for board in 0..BOARDS {
            used.strips[board] |= std::mem::take(&mut stepped.strips[board]);
        }
    }
}

impl Job for StepPatches<'_> {
    type Output = [Summary; BOARDS];

    #[inline(always)]
    fn run<L: Lanes>(mut self, circuit: &mut impl Circuit) -> Self::Output {
        let mut summaries = [Summary::default(); BOARDS];
        for _ in 1..self.steps {
            self.step::<L>(circuit, |_, _| ());
        }
        self.step::<L>(
            circuit,
            #[inline(always)]
            |position, changed| summaries[position.strip() % STRIPS / STRIPS_PER_BOARD].changes += changed.population(),
        );
        self.review::<L>();
        for (board, summary) in summaries.iter_mut().enumerate() {
            summary.used = self.sets.used.trim::<L>(board);
            summary.asleep = self.sets.used.outline_without::<L>(&self.sets.awake, board);
        }
        summaries
    }
}
