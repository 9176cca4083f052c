//! StreamLife, after Adam Goucher (2018).
//!
//! Two streams of spaceships that pass each other never make the same picture twice, though each alone repeats. So the
//! cells are kept in two trees that lie over each other: the second has the ships that go backward, and the first all
//! else. A "pair" is the two nodes at one place. Where the [motions](super::motion) of a pair show that its nodes miss
//! each other, each is left to plain HashLife. Elsewhere both go through the recursion side by side, and at the bottom
//! they are merged, run by brute force, and split again.
//!
//! Pairs and motions are stored as nodes, so that they are memoised, shared among threads and collected like any other:
//!
//! ```text
//!  branch [first, second, MARKER, EMPTY]    a pair; its memo is the pair that is its result
//!  leaf                                     the bytes of a `Motion`; the empty leaf has no direction
//! ```
//!
//! A branch has its motion in a second memo, which every collection clears.
//!
//! A list of n pairs is "split" when it lies on the stack as the n first nodes, followed by the n second ones.

use std::sync::atomic::Ordering;

use super::arena::{Arena, MemoKind, Quartet};
use super::leaf::{BitLeaf, BlockRun, Leaf};
use super::list::List;
use super::motion::{FindMotion, Motion, SplitByDirection};
use super::ninths::{grid, quartets_of, straddling};
use super::recursion::{Jump, MAX_BATCH, Unfinished};
use super::table::Id;
use crate::system::Error;
use crate::system::events::{self, Event};

type Recursion<'t, 'a> = super::recursion::Recursion<'t, 'a, BitLeaf>;
type Stack<'t, 'a> = super::stack::Stack<'t, 'a, BitLeaf>;

const EMPTY: Id = Id::EMPTY;
/// The level of a block, which is a node of four leaves.
const BLOCK_LEVEL: u32 = BitLeaf::LEVEL + 1;
/// Splitting a block by direction takes about as long as this many results of blocks.
const COST_OF_SPLITTING: u32 = 2;

/// How the two nodes of a pair are run.
#[derive(Clone, Copy, PartialEq)]
enum Treatment {
    /// They miss each other, so each is left to HashLife.
    Apart,
    /// They miss each other, and each is in the tree of the other's direction, so their results change places.
    ApartAndSwapped,
    /// They may meet.
    Mixed,
}

fn pair(first: Id, second: Id) -> Quartet {
    if [first, second] == [EMPTY; 2] { [EMPTY; 4] } else { [first, second, Id::MARKER, EMPTY] }
}

/// The motion of a node, given the leaf that holds it.
fn motion_of(arena: &Arena<BitLeaf>, node: Id, leaf: Id) -> &Motion {
    // Leaves begin at cache lines, which is alignment enough.
    if node == EMPTY { &Motion::ANY } else { bytemuck::cast_ref(arena.leaf(leaf)) }
}

/// Pushes some pairs, split.
fn push_split(stack: &mut Stack, pairs: &[Id]) {
    let (arena, _, ids) = stack.parts();
    for side in 0..2 {
        ids.extend(pairs.iter().map(|&pair| arena.quartet(pair)[side]));
    }
}

/// Pushes the nine ninths of each node, row by row.
fn push_ninths(stack: &mut Stack, nodes: &[Id], level: u32) -> Result<(), Error> {
    let first = stack.len();
    stack.push_branches(|arena, _, quartets| {
        let branches = arena.branches();
        arena.prefetch_children(nodes, level);
        quartets.extend_flat(nodes.iter().map(|&id| straddling(&branches, id)));
    })?;
    let (arena, _, ids) = stack.parts();
    let (below, grids) = ids.grow(9 * nodes.len());
    for ((place, &id), &between) in grids.as_chunks_mut().0.iter_mut().zip(nodes).zip(below[first..].as_chunks().0) {
        *place = grid(arena.quartet(id), between);
    }
    Ok(())
}

/// The top `count` nodes are split pairs of this level. Pushes their results, split too.
pub(super) fn push_results(recursion: &mut Recursion, count: usize, level: u32) -> Result<(), Unfinished> {
    let pairs = count / 2;
    recursion.stack().push_branches(|_, stack, quartets| {
        let (firsts, seconds) = stack.top(count).split_at(pairs);
        quartets.extend(firsts.iter().zip(seconds).map(|(&first, &second)| pair(first, second)));
    })?;
    let key = recursion.jump().memo_key(level);
    recursion
        .push_memoised(pairs, level, MemoKind::Result, key, |recursion, batch| compute(recursion, batch, level))?;
    let (arena, _, ids) = recursion.stack().parts();
    let results = ids.len() - pairs..ids.len();
    for side in 0..2 {
        results.clone().for_each(|place| ids.push(arena.quartet(ids[place])[side]));
    }
    Ok(())
}

/// Leaves the results of a batch of pairs on top of the stack, as pairs.
fn compute(recursion: &mut Recursion, batch: &[Id], level: u32) -> Result<(), Unfinished> {
    let (count, treatments) = (batch.len(), treatments(recursion, batch, level)?);
    // The pairs that are apart keep their positions, with the empty pair in place of each mixed one.
    let (mut apart, mut mixed, mut mixed_count) = ([EMPTY; MAX_BATCH], [EMPTY; MAX_BATCH], 0);
    for (at, &id) in batch.iter().enumerate() {
        if treatments[at] == Treatment::Mixed {
            mixed[mixed_count] = id;
            mixed_count += 1;
        } else {
            apart[at] = id;
        }
    }
    push_split(recursion.stack(), &apart[..count]);
    recursion.push_results(2 * count, level)?;
    let apart_results = recursion.stack().len() - 2 * count;
    push_split(recursion.stack(), &mixed[..mixed_count]);
    if level == BLOCK_LEVEL {
        compute_mixed_blocks(recursion, mixed_count)?;
    } else if mixed_count > 0 {
        let mut nodes = [EMPTY; 2 * MAX_BATCH];
        nodes[..2 * mixed_count].copy_from_slice(recursion.stack().top(2 * mixed_count));
        compute_mixed_by_ninths(recursion, &nodes[..2 * mixed_count], level)?;
    }
    Ok(recursion.stack().push_branches(|_, stack, quartets| {
        let mut next_mixed = stack.len() - 2 * mixed_count;
        for (at, treatment) in (apart_results..).zip(&treatments[..count]) {
            let (first, second) = match treatment {
                Treatment::Apart => (at, at + count),
                Treatment::ApartAndSwapped => (at + count, at),
                Treatment::Mixed => {
                    next_mixed += 1;
                    (next_mixed - 1, next_mixed - 1 + mixed_count)
                }
            };
            quartets.push(pair(stack[first], stack[second]));
        }
    })?)
}

/// How each pair of a batch is to be run. It leaves their nodes and motions on the stack.
fn treatments(recursion: &mut Recursion, batch: &[Id], level: u32) -> Result<[Treatment; MAX_BATCH], Unfinished> {
    let (count, stack) = (batch.len(), recursion.stack());
    let [firsts, seconds] = [stack.len(), stack.len() + count];
    push_split(stack, batch);
    let (below, copies) = stack.grow(count);
    copies.copy_from_slice(&below[firsts..seconds]);
    let first_motions = push_motions(recursion, count, level)?;
    let stack = recursion.stack();
    for at in 0..count {
        // Where the first node has cells and no direction, that of the second does not matter.
        let matters = stack[firsts + at] == EMPTY || stack[first_motions + at] != EMPTY;
        let second = if matters { stack[seconds + at] } else { EMPTY };
        stack.push(second);
    }
    let second_motions = push_motions(recursion, count, level)?;
    let streams_passed = recursion.jump().streams_passed;
    let (stack, mut treatments) = (&*recursion.stack(), [Treatment::Mixed; MAX_BATCH]);
    for (at, treatment) in treatments[..count].iter_mut().enumerate() {
        let first = motion_of(stack.arena(), stack[firsts + at], stack[first_motions + at]);
        let second = motion_of(stack.arena(), stack[seconds + at], stack[second_motions + at]);
        if first.misses(second) {
            if stack[firsts + at] != EMPTY && stack[seconds + at] != EMPTY && !streams_passed.load(Ordering::Relaxed) {
                events::record(Event::StreamsPassed);
                streams_passed.store(true, Ordering::Relaxed);
            }
            let is_swapped = (!first.can_go_forward() && second.can_go_forward())
                || (!second.can_go_backward() && first.can_go_backward());
            *treatment = if is_swapped { Treatment::ApartAndSwapped } else { Treatment::Apart };
        }
    }
    Ok(treatments)
}

/// HashLife's four stages for some split pairs, whose ninths are paired in turn.
fn compute_mixed_by_ninths(recursion: &mut Recursion, nodes: &[Id], level: u32) -> Result<(), Unfinished> {
    recursion.poll()?;
    push_ninths(recursion.stack(), nodes, level)?;
    push_results(recursion, 9 * nodes.len(), level - 1)?;
    let list_quartets = |stack: &List<Id>, quartets: &mut List<Quartet>| {
        quartets.extend_flat(stack.top(9 * nodes.len()).as_chunks().0.iter().copied().map(quartets_of));
    };
    if recursion.jump().exponent >= level - 2 {
        recursion.stack().push_branches(|_, stack, quartets| list_quartets(stack, quartets))?;
        push_results(recursion, 4 * nodes.len(), level - 1)?;
    } else {
        recursion.stack().push_centres(level - 2, list_quartets)?;
    }
    Ok(recursion.push_joined(nodes.len())?)
}

/// The top of the stack is `count` split pairs of blocks. Runs each pair as one block, and pushes the results, split.
fn compute_mixed_blocks(recursion: &mut Recursion, count: usize) -> Result<(), Error> {
    let Jump { kernel, exponent, parity, .. } = recursion.jump();
    let generations = 1 << exponent.min(BitLeaf::LEVEL - 1);
    let cost = count as u32 * (COST_OF_SPLITTING + BitLeaf::cost(kernel));
    recursion.push_computed_leaves(cost, |arena, stack, scratch, leaves| {
        let blocks = stack.top(2 * count);
        arena.prefetch_children(blocks, BLOCK_LEVEL);
        leaves.resize(2 * count, BitLeaf::default());
        for at in 0..count {
            let [first, second] = [at, count + at].map(|at| arena.leaves_of(blocks[at]));
            let merged: [BitLeaf; 4] =
                std::array::from_fn(|quarter| std::array::from_fn(|y| first[quarter][y] | second[quarter][y]));
            let run = BlockRun::new(merged.each_ref(), scratch);
            [leaves[at], leaves[count + at]] = kernel.run(parity, SplitByDirection { run, generations });
        }
    })
}

/// Pushes the motion of each of the top `count` nodes, and returns where on the stack those begin.
fn push_motions(recursion: &mut Recursion, count: usize, level: u32) -> Result<usize, Unfinished> {
    let key = 1 + recursion.jump().parity as u32;
    recursion.push_memoised(count, level, MemoKind::Motion, key, |recursion, batch| {
        compute_motions(recursion, batch, level)
    })?;
    Ok(recursion.stack().len() - count)
}

/// Leaves the motions of a batch of nodes on top of the stack.
fn compute_motions(recursion: &mut Recursion, batch: &[Id], level: u32) -> Result<(), Unfinished> {
    recursion.poll()?;
    let (count, Jump { kernel, parity, .. }) = (batch.len(), recursion.jump());
    if level == BLOCK_LEVEL {
        return Ok(recursion.push_computed_leaves(count as u32, |arena, _, scratch, leaves| {
            arena.prefetch_children(batch, level);
            for &id in batch {
                let run = BlockRun::new(arena.leaves_of(id), scratch);
                leaves.push(bytemuck::cast(kernel.run(parity, FindMotion(run))));
            }
        })?);
    }
    // The motions of the children are mostly known, and mostly show that the node has no direction.
    let children = recursion.stack().len();
    recursion.stack().push_children(batch);
    let motions = push_motions(recursion, 4 * count, level - 1)?;
    let (stack, mut candidates) = (recursion.stack(), [EMPTY; MAX_BATCH]);
    for (at, &id) in batch.iter().enumerate() {
        let may_move = (4 * at..4 * at + 4).all(|at| stack[children + at] == EMPTY || stack[motions + at] != EMPTY);
        candidates[at] = if may_move { id } else { EMPTY };
    }
    push_ninths(stack, &candidates[..count], level)?;
    let ninths = stack.len() - 9 * count;
    let motions = push_motions(recursion, 9 * count, level - 1)?;
    Ok(recursion.push_computed_leaves(count as u32, |arena, stack, _, leaves| {
        for (first, id) in (0..9 * count).step_by(9).zip(candidates) {
            let ninth = |at| motion_of(arena, stack[ninths + first + at], stack[motions + first + at]);
            let motion =
                if id == EMPTY { Motion::default() } else { Motion::of_ninths(std::array::from_fn(ninth), level) };
            leaves.push(bytemuck::cast(motion));
        }
    })?)
}
