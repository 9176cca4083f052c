//! History, Super and Investigator on bit planes.
//!
//! The planes are decoded into a mask for each state. A rule is then a list of cases, of which the first that holds for
//! a cell gives its next state. A closure would lose the instruction set, so none handles vectors.

use super::{MARGIN, Planes, StateBuffers, run_circuit};
use crate::kernel::{Circuit, Lanes};
use crate::model::Rule;
use crate::model::area::Cell;
use crate::model::rule::Markers;

/// A mask for each of `N` states, which is a power of two.
#[derive(Clone, Copy)]
struct ByState<L, const N: usize>([L; N]);

impl<L: Lanes, const N: usize> ByState<L, N> {
    /// The cells in each state, in the vector of rows that begins at word `at` of the first plane.
    #[inline(always)]
    fn load(cells: &Planes, at: usize) -> Self {
        let mut masks = [L::splat(!0); N];
        for plane in 0..N.ilog2() as usize {
            let digit = L::load(&cells.words[at + plane * cells.stride..]);
            for state in 0..1 << plane {
                masks[state + (1 << plane)] = masks[state] & digit;
                masks[state] = masks[state].and_not(digit);
            }
        }
        Self(masks)
    }

    /// The cells that have a neighbour in each state. `corners` is all ones where the north-west and the south-east
    /// are neighbours, and where the other two corners are.
    #[inline(always)]
    fn near(cells: &Planes, at: usize, corners: [u64; 2]) -> Self {
        let (above, mut masks, below) =
            (Self::load(cells, at - 1).0, Self::load(cells, at).0, Self::load(cells, at + 1).0);
        let (falling, rising) = (L::splat(corners[0]), L::splat(corners[1]));
        for state in 0..N {
            let (above, level, below) = (above[state], masks[state], below[state]);
            let (west, east) =
                (level | (above & falling) | (below & rising), level | (above & rising) | (below & falling));
            masks[state] = above | below | west.up() | east.down();
        }
        Self(masks)
    }

    /// The union of the masks of some states. One that there is no mask for has no cells.
    #[inline(always)]
    fn any<const COUNT: usize>(&self, states: [usize; COUNT]) -> L {
        let mut all = L::splat(0);
        for state in states {
            if state < N {
                all = all | self.0[state];
            }
        }
        all
    }
}

/// The next states of a vector of cells, as far as they are decided.
struct Cases<L> {
    digits: [L; 5],
    decided: L,
}

impl<L: Lanes> Cases<L> {
    #[inline(always)]
    fn case(&mut self, cells: L, state: usize) {
        let cells = cells.and_not(self.decided);
        self.decided = self.decided | cells;
        for plane in 0..self.digits.len() {
            if (state >> plane) & 1 != 0 {
                self.digits[plane] = self.digits[plane] | cells;
            }
        }
    }
}

/// The live states of Super that leave no trail.
const TRAILLESS: [usize; 7] = [13, 15, 17, 19, 21, 23, 25];

/// A birth in Super takes its state from the set of states of its live neighbours.
#[inline(always)]
fn inherit<L: Lanes, const N: usize>(next: &mut Cases<L>, born: L, near: &ByState<L, N>) {
    let (mut trailless, mut several) = (L::splat(0), L::splat(0));
    for state in TRAILLESS {
        several = several | (trailless & near.any([state]));
        trailless = trailless | near.any([state]);
    }
    let of_one_kind = born.and_not(several | near.any([1, 5, 7, 9, 11]));
    for state in TRAILLESS {
        next.case(of_one_kind & near.any([state]), state);
    }
    let unmarked = born.and_not(near.any([1, 3, 5]));
    next.case(unmarked.and_not(near.any([9, 11])), 13);
    next.case(unmarked.and_not(trailless | near.any([11])), 9);
    next.case(unmarked.and_not(trailless | near.any([9])), 11);
}

/// Super, or with eight states History, which is Super without the states from 7 on.
#[inline(always)]
fn history<L: Lanes, const N: usize>(
    next: &mut Cases<L>,
    is: &ByState<L, N>,
    near: &ByState<L, N>,
    alive: L,
    lives: L,
) {
    let dies = alive.and_not(lives.and_not(near.any([6])));
    let born = lives.and_not(alive | is.any([6]));
    next.case(dies & is.any([1]), 2);
    next.case(dies & is.any([3, 5]), 4);
    next.case(born & is.any([4]), 3);
    if N == 8 {
        return next.case(born, 1);
    }
    next.case(near.any([6]) & is.any([7, 8, 14, 16, 18, 20, 22, 24]), 0);
    next.case(dies & is.any(TRAILLESS), 0);
    for state in [7, 9, 11] {
        next.case(dies & is.any([state]), state + 1);
    }
    next.case(born & is.any([8]), 7);
    inherit(next, born, near);
    next.case(born, 1);
    let erased = near.any([1, 3, 5, 7, 9, 11, 14]) | near.any(TRAILLESS);
    next.case(is.any([14]), 0);
    next.case(is.any([16]) & erased, 14);
    next.case(is.any([24]) & (erased | near.any([18])), 18);
    for [state, neighbour] in [[18, 22], [22, 20], [20, 18]] {
        next.case(is.any([state]) & near.any([neighbour]), neighbour);
    }
}

/// The states that count as alive for a birth in Investigator, and for a survival.
const ALIVE_FOR: [[usize; 11]; 2] = [[1, 2, 4, 6, 8, 10, 12, 15, 16, 17, 19], [1, 2, 4, 6, 8, 10, 12, 15, 16, 18, 20]];

#[inline(always)]
fn investigator<L: Lanes>(next: &mut Cases<L>, is: &ByState<L, 32>, near: &ByState<L, 32>, [born, survives]: [L; 2]) {
    for state in [6, 10, 12, 19] {
        next.case(is.any([state]), state + 1);
        next.case(is.any([state + 1]), state);
    }
    next.case(is.any([1]).and_not(survives.and_not(near.any([2, 3, 6, 7, 14, 16]))), 0);
    let is_barred = near.any([15, 16]).and_not(near.any([1]));
    next.case(is.any([0]) & (near.any([8, 9, 12, 13, 14]) | born.and_not(is_barred)), 1);
}

#[inline(always)]
pub(super) fn advance<L: Lanes>(
    markers: Markers,
    rule: &Rule,
    circuit: &mut impl Circuit,
    cells: &mut Planes,
    generations: usize,
    StateBuffers { alive, lives, next, .. }: &mut StateBuffers,
) {
    let (size, stride) = ([cells.width, cells.height], cells.stride);
    let circuits = if markers == Markers::Investigator { ALIVE_FOR.len() } else { 1 };
    alive.reset(circuits, size);
    lives.reset(circuits, size);
    next.reset(cells.count, size);
    let corners = [-1, 1].map(|x| if rule.neighbours().any(|(_, cell)| cell == Cell { x, y: -1 }) { !0 } else { 0 });
    let vectors = || (MARGIN..MARGIN + stride).step_by(L::WORDS);
    for generation in 0..generations {
        for at in vectors() {
            if markers == Markers::Investigator {
                let is = ByState::<L, 32>::load(cells, at);
                is.any(ALIVE_FOR[0]).store(&mut alive.words[at..]);
                is.any(ALIVE_FOR[1]).store(&mut alive.words[at + stride..]);
            } else {
                L::load(&cells.words[at..]).store(&mut alive.words[at..]);
            }
        }
        run_circuit::<L>(circuit, generation, alive, lives);
        for at in vectors() {
            let mut cases = Cases { digits: [L::splat(0); 5], decided: L::splat(0) };
            let (is_odd, lives_on) = (L::load(&cells.words[at..]), L::load(&lives.words[at..]));
            if markers == Markers::History {
                history::<L, 8>(
                    &mut cases,
                    &ByState::load(cells, at),
                    &ByState::near(cells, at, corners),
                    is_odd,
                    lives_on,
                );
            } else {
                let (is, near) = (ByState::load(cells, at), ByState::near(cells, at, corners));
                if markers == Markers::Super {
                    history(&mut cases, &is, &near, is_odd, lives_on);
                } else {
                    investigator(&mut cases, &is, &near, [lives_on, L::load(&lives.words[at + stride..])]);
                }
            }
            for plane in 0..cells.count {
                let stays = L::load(&cells.words[at + plane * stride..]).and_not(cases.decided);
                (cases.digits[plane] | stays).store(&mut next.words[at + plane * stride..]);
            }
        }
        std::mem::swap(cells, next);
    }
}
