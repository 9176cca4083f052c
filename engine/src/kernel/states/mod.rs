//! Advances a rectangle of [`Planes`] under a rule of any family. Tiles and HashLife's leaves are both computed this way.
//!
//! Whatever lies outside is unknown, so each generation spoils as many cells along every edge as the rule's range.
//!
//! | Family | Idea |
//! |---|---|
//! | `generations` | The two-state circuit on the cells in state 1, and a counter across the planes |
//! | `marked` | The same circuit, and gates for what each state does |
//! | `sums` | Running sums in place of the circuit, for Larger than Life and HROT |
//! | `lookup` | A byte for each cell, and a few tables |

mod generations;
mod lookup;
mod marked;
mod planes;
mod sums;

use lookup::Lookup;
use planes::MARGIN;
pub(crate) use planes::Planes;
use sums::Sums;

use super::{Circuit, Job, Kernel, Lanes};
use crate::model::rule::{Family, Markers, Parity};
use crate::model::{Rule, bits};

/// How a rule's next states are computed.
pub(super) enum Method {
    Generations,
    Marked(Markers),
    Sums(Sums),
    Lookup(Lookup),
}

impl Method {
    pub(super) fn of(rule: &Rule) -> Self {
        match rule.family() {
            Family::Marked(markers) => Self::Marked(*markers),
            Family::Range(range) if !rule.is_binary() => Self::Sums(Sums::new(range.clone())),
            Family::Table(table) if !rule.is_binary() => Self::Lookup(Lookup::new(&table.diagram)),
            _ => Self::Generations,
        }
    }

    pub(super) fn uses_circuit(&self) -> bool {
        matches!(self, Self::Generations | Self::Marked(_))
    }

    /// About how many times the work of B3/S23 it adds to that of the circuit.
    pub(super) fn cost(&self, rule: &Rule) -> u64 {
        match self {
            Self::Generations if rule.is_binary() => 0,
            Self::Generations => rule.planes() as u64,
            Self::Marked(_) => rule.states() as u64,
            Self::Sums(sums) => sums.cost(),
            Self::Lookup(lookup) => lookup.cost(),
        }
    }
}

/// Scratch buffers, which are kept from one rectangle to the next.
#[derive(Default)]
pub(crate) struct StateBuffers {
    /// The cells that count as alive, and what the two-state rule makes of them.
    alive: Planes,
    lives: Planes,
    next: Planes,
    lookup: lookup::Buffers,
    sums: sums::Buffers,
}

/// Applies the circuit to each plane of `alive`, which is one column wide.
#[inline(always)]
fn run_circuit<L: Lanes>(circuit: &mut impl Circuit, generation: usize, alive: &Planes, lives: &mut Planes) {
    debug_assert_eq!(alive.columns(), 1);
    let end = alive.words.len() - MARGIN;
    circuit.step_words::<L>(generation, &alive.words[MARGIN - 1..=end], &mut lives.words[MARGIN..end]);
}

struct Advance<'a> {
    kernel: &'a Kernel,
    parity: Parity,
    cells: &'a mut Planes,
    generations: usize,
    workspace: &'a mut StateBuffers,
}

impl Job for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, circuit: &mut impl Circuit) {
        let Self { kernel: Kernel { rule, method, .. }, parity, cells, generations, workspace } = self;
        match &**method {
            Method::Generations => generations::advance::<L>(rule, circuit, cells, generations, workspace),
            Method::Marked(markers) => marked::advance::<L>(*markers, rule, circuit, cells, generations, workspace),
            Method::Lookup(lookup) => {
                let (row_length, height) = (cells.row_length(), cells.height);
                cells.unpack_states(workspace.lookup.cells(row_length * height));
                lookup.advance([row_length, height], generations, &mut workspace.lookup);
                cells.pack(generations..height - generations, workspace.lookup.cells(row_length * height));
            }
            Method::Sums(sums) => {
                for generation in 0..generations {
                    let backgrounds = [0, 1].map(|more| rule.background_at(parity.after(generation + more)));
                    sums.step::<L>(backgrounds, cells, generation * rule.range() as usize, workspace);
                    generations::age::<L>(rule.states(), cells, &mut workspace.alive, &workspace.lives);
                }
            }
        }
    }
}

/// The side of the square of [`Kernel::advance_square`].
const SIDE: usize = 8;

struct LookUpSquare<'a> {
    lookup: &'a Lookup,
    rows: &'a mut [u64; SIDE],
    generations: usize,
    buffers: &'a mut lookup::Buffers,
}

impl Job for LookUpSquare<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, _: &mut impl Circuit) {
        self.buffers.cells(SIDE * SIDE).copy_from_slice(self.rows.map(u64::to_le_bytes).as_flattened());
        self.lookup.advance([SIDE; 2], self.generations, self.buffers);
        let rows = self.buffers.cells(SIDE * SIDE).as_chunks().0;
        *self.rows = std::array::from_fn(|y| u64::from_le_bytes(rows[y]));
    }
}

impl Kernel {
    /// Advances a square with a word for each row and a byte for each cell. `window` is a scratch buffer.
    pub(crate) fn advance_square(
        &self,
        parity: Parity,
        rows: &mut [u64; SIDE],
        generations: usize,
        window: &mut Planes,
        workspace: &mut StateBuffers,
    ) {
        if let Method::Lookup(lookup) = &*self.method {
            return self.run(parity, LookUpSquare { lookup, rows, generations, buffers: &mut workspace.lookup });
        }
        window.reset(self.rule.planes(), [SIDE; 2]);
        for plane in 0..window.count {
            window.column_mut(plane, 0).copy_from_slice(&rows.map(|row| bits::gather(row >> plane).into()));
        }
        self.advance(parity, window, generations, workspace);
        let digit = |plane: usize, y: usize| bits::spread(window.column(plane, 0)[y] as u8) << plane;
        *rows = std::array::from_fn(|y| (0..window.count).map(|plane| digit(plane, y)).sum());
    }

    /// Advances some cells from a generation of this parity. At range 1 they are at most 64 wide.
    pub(crate) fn advance(&self, parity: Parity, cells: &mut Planes, generations: usize, workspace: &mut StateBuffers) {
        self.run(parity, Advance { kernel: self, parity, cells, generations, workspace });
    }
}
