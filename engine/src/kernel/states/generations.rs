//! Generations on bit planes. The states are a binary counter, which goes up unless a cell stays dead or survives.

use super::{MARGIN, Planes, StateBuffers, run_circuit};
use crate::kernel::{Circuit, Lanes};
use crate::model::Rule;

/// Sets the one plane of `found` to the cells in a state.
#[inline(always)]
pub(super) fn find(state: usize, cells: &Planes, found: &mut Planes) {
    found.reset(1, [cells.width, cells.height]);
    found.words.fill(!0);
    for (plane, words) in cells.words[MARGIN..].chunks_exact(cells.plane_length()).take(cells.count).enumerate() {
        let flip = if (state >> plane) & 1 == 0 { !0 } else { 0 };
        found.words[MARGIN..].iter_mut().zip(words).for_each(|(found, word)| *found &= word ^ flip);
    }
}

#[inline(always)]
fn age_planes<L: Lanes, const PLANES: usize>(states: usize, cells: &mut Planes, alive: &mut Planes, lives: &Planes) {
    let length = cells.plane_length();
    let (alive, lives) = (&mut alive.words[MARGIN..][..length], &lives.words[MARGIN..][..length]);
    let mut planes = cells.words[MARGIN..].chunks_exact_mut(length);
    let planes: [&mut [u64]; PLANES] = std::array::from_fn(|_| &mut planes.next().expect("it has so many")[..length]);
    // For each plane, all ones if the last state lacks its bit.
    let lacking: [u64; PLANES] = std::array::from_fn(|plane| (((states - 1) >> plane) as u64 & 1).wrapping_sub(1));
    for at in (0..length / L::WORDS).map(|vector| vector * L::WORDS) {
        let (mut digits, mut is_dying, mut is_last) = ([L::splat(0); PLANES], L::splat(0), L::splat(!0));
        for plane in 0..PLANES {
            digits[plane] = L::load(&planes[plane][at..]);
            is_last = is_last & (digits[plane] | L::splat(lacking[plane]));
            if plane > 0 {
                is_dying = is_dying | digits[plane];
            }
        }
        let is_alive = L::load(&lives[at..]).and_not(is_dying);
        let ages = (digits[0] | is_dying).and_not(is_alive | is_last);
        is_alive.store(&mut alive[at..]);
        (is_alive | ages.and_not(digits[0])).store(&mut planes[0][at..]);
        let mut carry = digits[0];
        for plane in 1..PLANES {
            (ages & (digits[plane] ^ carry)).store(&mut planes[plane][at..]);
            carry = carry & digits[plane];
        }
    }
}

/// Gives each cell its next state, where `lives` says whether a dead or live one would live. It leaves the cells that
/// are then in state 1 in `alive`.
#[inline(always)]
pub(super) fn age<L: Lanes>(states: usize, cells: &mut Planes, alive: &mut Planes, lives: &Planes) {
    match cells.count {
        1 => age_planes::<L, 1>(states, cells, alive, lives),
        2 => age_planes::<L, 2>(states, cells, alive, lives),
        3 => age_planes::<L, 3>(states, cells, alive, lives),
        4 => age_planes::<L, 4>(states, cells, alive, lives),
        5 => age_planes::<L, 5>(states, cells, alive, lives),
        6 => age_planes::<L, 6>(states, cells, alive, lives),
        7 => age_planes::<L, 7>(states, cells, alive, lives),
        _ => age_planes::<L, 8>(states, cells, alive, lives),
    }
}

#[inline(always)]
pub(super) fn advance<L: Lanes>(
    rule: &Rule,
    circuit: &mut impl Circuit,
    cells: &mut Planes,
    generations: usize,
    StateBuffers { alive, lives, .. }: &mut StateBuffers,
) {
    find(1, cells, alive);
    lives.reset(1, [cells.width, cells.height]);
    for generation in 0..generations {
        run_circuit::<L>(circuit, generation, alive, lives);
        // A circuit cannot have B0, so it computes the opposite of such a rule.
        if rule.fills_empty_space() {
            lives.words.iter_mut().for_each(|word| *word = !*word);
        }
        age::<L>(rule.states(), cells, alive, lives);
    }
}
