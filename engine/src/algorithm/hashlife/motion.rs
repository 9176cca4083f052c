//! Which way the whole content of a node moves, and on which lanes.
//!
//! A node has a direction if four generations only shift it that way, in all the cells that do not depend on what lies
//! outside it. That then holds for any number of generations. Two nodes that move along the same axis, on lanes that
//! are apart, can never act on each other.

use bytemuck::{Pod, Zeroable};

use super::leaf::{BitLeaf, BlockRun};
use crate::kernel::{Circuit, Job, Lanes};
use crate::model::bits::{self, Block};

const PERIOD: usize = 4;
/// How far c/2 orthogonal and c/4 diagonal spaceships go in a period, forward along each axis.
const AXES: [(i32, i32); 4] = [(2, 0), (0, 2), (1, 1), (-1, 1)];
/// Cells that are in contact are on the same lane, or on two that lie side by side.
const LANE_WIDTH: i32 = 4;
const LANES: u32 = u128::BITS;
/// The directions are bits: first forward along each axis, and then backward.
const FORWARD: u128 = 0x0f;
const BACKWARD: u128 = 0xf0;

/// The directions in which a node moves, and its lanes. It is as large as a leaf, and is kept in the arena as one. All
/// zeros has no direction.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Motion {
    directions: u128,
    /// For each axis along which it moves, a bit for each lane that a cell is on in any phase, modulo 128.
    lanes: [u128; 4],
    padding: [u128; 3],
}

/// How far from the lane of (0, 0) a cell is.
fn across(axis: usize, x: i32, y: i32) -> i32 {
    let (right, down) = AXES[axis];
    x * down.signum() - y * right.signum()
}

/// A cell is taken for part of a spaceship if all cells within this distance move as one.
const NEAR: usize = 3;

/// The mask of a row without `margin` cells at each end.
#[inline(always)]
fn columns(margin: usize) -> u64 {
    u64::MAX >> (2 * margin) << margin
}

/// Generations 0 to 4 of a block. Generation n is unknown within n cells of the edges.
struct Phases {
    first: Block,
    last: Block,
    /// The cells that are known to be alive in any of generations 0 to 3.
    ever_alive: Block,
}

impl Phases {
    /// Takes a window from generation 0 to the last phase.
    #[inline(always)]
    fn of<L: Lanes>(run: &mut BlockRun, circuit: &mut impl Circuit) -> Self {
        let (first, mut ever_alive) = (*run.rows(), [0; 64]);
        for phase in 0..PERIOD {
            let rows = ever_alive[phase..64 - phase].iter_mut().zip(&run.rows()[phase..]);
            rows.for_each(|(ever_alive, row)| *ever_alive |= row & columns(phase));
            run.step::<L>(circuit, phase + 1..63 - phase);
        }
        Self { first, last: *run.rows(), ever_alive }
    }

    /// The cells of some rows in which the last phase is not the first, shifted.
    #[inline(always)]
    fn differences(&self, (right, down): (i32, i32), top: usize, count: usize) -> impl Iterator<Item = u64> {
        let (first, last) = (&self.first[(top as i32 - down) as usize..][..count], &self.last[top..][..count]);
        first.iter().zip(last).map(move |(first, last)| (first << right.max(0) >> (-right).max(0)) ^ last)
    }

    #[inline(always)]
    fn motion(&self) -> Motion {
        let mut motion = Motion::default();
        for (axis, (right, down)) in AXES.into_iter().enumerate() {
            let moves = |shift| {
                let rows = self.differences(shift, PERIOD, 64 - 2 * PERIOD);
                rows.fold(0, |all, row| all | row) & columns(PERIOD) == 0
            };
            let directions = u128::from(moves((right, down))) | u128::from(moves((-right, -down))) << AXES.len();
            motion.directions |= directions << axis;
            for (y, &row) in self.ever_alive.iter().enumerate().filter(|_| directions != 0) {
                for x in bits::ones(row) {
                    let lane = across(axis, x as i32, y as i32).div_euclid(LANE_WIDTH);
                    motion.lanes[axis] |= 1u128.rotate_left(lane as u32);
                }
            }
        }
        motion
    }

    /// The cells of so many rows of the last phase, from `top` on, that seem to be spaceships with this shift. It is only
    /// a guess, which may cost time but cannot change a result.
    #[inline(always)]
    fn ships<const ROWS: usize>(&self, shift: (i32, i32), top: usize) -> [u64; ROWS] {
        let (mut differing, mut ships) = ([0; 64], [0; ROWS]);
        let rows = self.differences(shift, top - NEAR, ROWS + 2 * NEAR);
        differing.iter_mut().zip(rows).for_each(|(differing, row)| *differing = row);
        for (y, (ships, row)) in ships.iter_mut().zip(&self.last[top..][..ROWS]).enumerate() {
            let column = differing[y..=y + 2 * NEAR].iter().fold(0, |all, row| all | row);
            let three = column << 1 | column | column >> 1;
            *ships = row & !(three << (NEAR - 1) | three | three >> (NEAR - 1));
        }
        ships
    }
}

/// The motion of a block.
pub(super) struct FindMotion<'a>(pub(super) BlockRun<'a>);

impl Job for FindMotion<'_> {
    type Output = Motion;

    #[inline(always)]
    fn run<L: Lanes>(mut self, circuit: &mut impl Circuit) -> Motion {
        Phases::of::<L>(&mut self.0, circuit).motion()
    }
}

/// The middle of a block after some generations, as two leaves: all else, and the spaceships that go backward.
pub(super) struct SplitByDirection<'a> {
    pub(super) run: BlockRun<'a>,
    pub(super) generations: usize,
}

impl Job for SplitByDirection<'_> {
    type Output = [BitLeaf; 2];

    #[inline(always)]
    fn run<L: Lanes>(self, circuit: &mut impl Circuit) -> [BitLeaf; 2] {
        let Self { mut run, generations } = self;
        let mut backward = [0; 32];
        if let Some(periods) = (generations / PERIOD).checked_sub(1).map(|periods| periods as i32) {
            let phases = Phases::of::<L>(&mut run, circuit);
            for (right, down) in AXES {
                // Those that will be in the middle are this far from it now.
                let ships = phases.ships::<32>((-right, -down), (16 + down * periods) as usize);
                backward
                    .iter_mut()
                    .zip(ships)
                    .for_each(|(cells, row)| *cells |= (row >> (16 + right * periods)) as u32);
            }
        }
        let all = run.middle::<L>(circuit, generations);
        [std::array::from_fn(|y| all[y] & !backward[y]), std::array::from_fn(|y| all[y] & backward[y])]
    }
}

/// Whether the inside of a block has spaceships that go forward, any that go backward, and anything else.
pub(super) struct FindShips<'a>(pub(super) BlockRun<'a>);

impl Job for FindShips<'_> {
    type Output = [bool; 3];

    #[inline(always)]
    fn run<L: Lanes>(mut self, circuit: &mut impl Circuit) -> [bool; 3] {
        const MARGIN: usize = 2 * PERIOD + NEAR;
        let phases = Phases::of::<L>(&mut self.0, circuit);
        const ROWS: usize = 64 - 2 * MARGIN;
        let is_occupied = |rows: &[u64; ROWS]| rows.iter().any(|row| row & columns(MARGIN) != 0);
        let mut rest = std::array::from_fn(|y| phases.last[MARGIN + y]);
        let [forward, backward] = [1, -1].map(|way| {
            let ships = AXES.map(|(right, down)| phases.ships::<ROWS>((way * right, way * down), MARGIN));
            ships.iter().for_each(|ships| rest.iter_mut().zip(ships).for_each(|(rest, ships)| *rest &= !ships));
            ships.iter().any(is_occupied)
        });
        [forward, backward, is_occupied(&rest)]
    }
}

impl Motion {
    /// The motion of the empty node, which can be taken to go any way.
    pub(super) const ANY: Self = Self { directions: FORWARD | BACKWARD, lanes: [0; 4], padding: [0; 3] };

    /// The motion of a node of this level, from those of its ninths in reading order.
    pub(super) fn of_ninths(ninths: [&Self; 9], level: u32) -> Self {
        let mut whole =
            Self { directions: ninths.iter().fold(!0, |all, ninth| all & ninth.directions), ..Self::default() };
        let lanes_apart = (1u32.unbounded_shl(level - 2) / LANE_WIDTH as u32 % LANES) as i32;
        for axis in whole.axes() {
            for (at, ninth) in (0..).zip(&ninths) {
                whole.lanes[axis] |= ninth.lanes[axis].rotate_left((across(axis, at % 3, at / 3) * lanes_apart) as u32);
            }
        }
        whole
    }

    fn axes(&self) -> impl Iterator<Item = usize> + use<> {
        bits::ones(((self.directions | self.directions >> AXES.len()) & FORWARD) as u64).map(|axis| axis as usize)
    }

    /// Whether both move along one axis, on lanes that are neither the same nor side by side.
    pub(super) fn misses(&self, other: &Self) -> bool {
        self.axes().any(|axis| {
            let lanes = self.lanes[axis];
            other.axes().any(|other| other == axis)
                && (lanes.rotate_left(1) | lanes | lanes.rotate_right(1)) & other.lanes[axis] == 0
        })
    }

    pub(super) fn can_go_forward(&self) -> bool {
        self.directions & FORWARD != 0
    }

    pub(super) fn can_go_backward(&self) -> bool {
        self.directions & BACKWARD != 0
    }
}
