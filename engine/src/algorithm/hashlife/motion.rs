//! Which way the whole content of a square moves, and on which lanes.
//!
//! A square has a direction if four generations only shift it that way, in all the cells that do not depend on what lies
//! outside it. That then holds for any number of generations. Two squares that move along the same axis, on lanes that
//! are apart, can never act on each other.

use bytemuck::{Pod, Zeroable};

use super::leaf::{BitLeaf, fill_window};
use crate::bits::{self, Block};
use crate::kernel::{Circuit, Job, Kernel, Lanes, Window};
use crate::rule::Parity;

const PERIOD: usize = 4;
/// How far c/2 orthogonal and c/4 diagonal spaceships go in a period, forward along each axis.
const AXES: [(i32, i32); 4] = [(2, 0), (0, 2), (1, 1), (-1, 1)];
/// Cells that are in contact are on the same lane, or on two that lie side by side.
const LANE_WIDTH: i32 = 4;
const LANES: u32 = u128::BITS;
/// The directions are bits: first forward along each axis, and then backward.
const FORWARD: u128 = 0x0f;
const BACKWARD: u128 = 0xf0;

/// It is kept in the arena as if it were a leaf. All zeros has no direction.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Motion {
    directions: u128,
    /// For each axis of those, a bit for the lanes that a cell is on in any phase. They count round and round.
    lanes: [u128; 4],
    unused: [u128; 3],
}

/// How far from the lane of (0, 0) a cell is.
fn across(axis: usize, x: i32, y: i32) -> i32 {
    let (right, down) = AXES[axis];
    x * down.signum() - y * right.signum()
}

fn shifted(rows: &Block, (right, down): (i32, i32)) -> Block {
    let mut moved = [0; 64];
    let (to, from) = (down.max(0) as usize, (-down).max(0) as usize);
    for (moved, row) in moved[to..].iter_mut().zip(&rows[from..]) {
        *moved = row << right.max(0) >> (-right).max(0);
    }
    moved
}

/// The rows of a square without so many cells along each edge.
fn inner(rows: &Block, margin: usize) -> impl Iterator<Item = (usize, u64)> {
    (margin..64 - margin).map(move |y| (y, rows[y] & u64::MAX >> (2 * margin) << margin))
}

/// The first generations of a square of four leaves. Each is wrong in as many cells along the edges as its number.
pub(super) struct Phases([Block; PERIOD + 1]);

struct Run<'a> {
    leaves: [&'a BitLeaf; 4],
    windows: &'a mut [Window; 2],
}

impl Job for Run<'_> {
    type Output = Phases;

    #[inline(always)]
    fn run<L: Lanes>(self, circuit: &mut impl Circuit) -> Phases {
        let (mut phases, [window, next]) = ([[0; 64]; PERIOD + 1], self.windows);
        let (mut window, mut next) = (window, next);
        fill_window(window, self.leaves);
        phases[0].copy_from_slice(window.rows());
        for generation in 0..PERIOD {
            window.step::<L>(circuit, generation, 0..64, next);
            (window, next) = (next, window);
            phases[generation + 1].copy_from_slice(window.rows());
        }
        Phases(phases)
    }
}

impl Phases {
    pub(super) fn of(leaves: [&BitLeaf; 4], kernel: &Kernel, parity: Parity, windows: &mut [Window; 2]) -> Self {
        kernel.run(parity, Run { leaves, windows })
    }

    /// The cells in which the last phase is not the first, shifted.
    fn differences(&self, shift: (i32, i32)) -> Block {
        let moved = shifted(&self.0[0], shift);
        std::array::from_fn(|y| moved[y] ^ self.0[PERIOD][y])
    }

    pub(super) fn motion(&self) -> Motion {
        let mut motion = Motion::default();
        for (axis, (right, down)) in AXES.into_iter().enumerate() {
            let moves = |shift| inner(&self.differences(shift), PERIOD).fold(0, |all, (_, row)| all | row) == 0;
            let directions = u128::from(moves((right, down))) | u128::from(moves((-right, -down))) << AXES.len();
            motion.directions |= directions << axis;
            if directions != 0 {
                let rows = (0..PERIOD).flat_map(|phase| inner(&self.0[phase], phase));
                let cells = rows.flat_map(|(y, row)| bits::ones(row).map(move |x| across(axis, x as i32, y as i32)));
                motion.lanes[axis] =
                    cells.fold(0, |lanes, at| lanes | 1u128.rotate_left(at.div_euclid(LANE_WIDTH) as u32));
            }
        }
        motion
    }

    /// Where the spaceships that go backward will be in the middle of the square after so many generations. It is only
    /// a guess, which may cost time but cannot change a result.
    pub(super) fn backward_ships(&self, generations: usize) -> BitLeaf {
        /// A cell is taken for part of a ship if all that is this near moves as one.
        const NEAR: usize = 3;
        let mut ships = [0; 32];
        let Some(periods) = (generations / PERIOD).checked_sub(1) else { return ships };
        for (right, down) in AXES {
            let differences = self.differences((-right, -down));
            let beside = differences.map(|row| (1..=NEAR).fold(row, |all, cells| all | row << cells | row >> cells));
            let mut moving = [0; 64];
            for (y, near) in (NEAR..).zip(beside.array_windows::<{ 2 * NEAR + 1 }>()) {
                moving[y] = near.iter().fold(self.0[PERIOD][y], |moving, row| moving & !row);
            }
            let later = shifted(&moving, (-right * periods as i32, -down * periods as i32));
            ships.iter_mut().zip(&later[16..]).for_each(|(ships, row)| *ships |= (row >> 16) as u32);
        }
        ships
    }
}

impl Motion {
    /// That of the empty square.
    pub(super) const ANY: Self = Self { directions: FORWARD | BACKWARD, lanes: [0; 4], unused: [0; 3] };

    /// That of a square of this level, from those of its nine overlapping halves in reading order.
    pub(super) fn of_ninths(ninths: [Self; 9], level: u32) -> Self {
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

    pub(super) fn misses(&self, other: &Self) -> bool {
        self.axes().any(|axis| {
            let lanes = self.lanes[axis];
            other.axes().any(|other| other == axis)
                && (lanes.rotate_left(1) | lanes | lanes.rotate_right(1)) & other.lanes[axis] == 0
        })
    }

    /// Whether it goes forward, and whether it goes backward.
    pub(super) fn ways(&self) -> [bool; 2] {
        [FORWARD, BACKWARD].map(|way| self.directions & way != 0)
    }
}
