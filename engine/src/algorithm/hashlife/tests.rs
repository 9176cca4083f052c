//! Steps under conditions that a run cannot be sure to meet: shared by all threads, or after a collection.

use std::num::NonZeroUsize;
use std::sync::Barrier;

use super::recursion::Recursion;
use super::team::Team;
use super::*;
use crate::model::{Size, World};
use crate::system::Tuning;
use crate::tests::plain::picture;

const THREADS: usize = 4;
const EXPONENT: u32 = 9;
const ALGORITHMS: [PushResults<BitLeaf>; 2] =
    [|recursion, count, level| recursion.push_results(count, level), streams::push_results];

/// A soup that is ready for one step of either algorithm, and what tiles make of it.
fn soup(memory: u64) -> (HashLife<BitLeaf>, Pattern) {
    let (cells, kernel) =
        (Pattern::random(Size::new(600, 600).unwrap(), 0.4, 1).unwrap(), Kernel::new(&Rule::default(), None).unwrap());
    let mut hashlife =
        HashLife::new(&cells, &Setup { axes: Axes::PLANE, kernel: &kernel, memory: Some(memory) }).unwrap();
    hashlife.fit_root(EXPONENT).and_then(|()| hashlife.pad()).unwrap();
    hashlife.arena.reserve_motions().unwrap();
    let tiles = Tuning { algorithm: Some(Algorithm::Tiles), ..Tuning::default() };
    (hashlife, World::new(cells).advance_with(1 << EXPONENT, &tiles).unwrap().pattern().clone())
}

/// Takes the step, and returns whether it was done. Each thread waits for all the others before it begins, so none can
/// miss the step, and declines to go on after so many polls.
fn try_step(hashlife: &mut HashLife<BitLeaf>, push_results: PushResults<BitLeaf>, polls: u32) -> bool {
    let (roots, level) = (hashlife.roots, hashlife.level);
    let jump =
        Jump { kernel: &hashlife.kernel, exponent: EXPONENT, parity: Parity::Even, streams_passed: &false.into() };
    let (team, start) = (Team::new(&mut hashlife.arena, THREADS, &roots), Barrier::new(THREADS));
    let work = |number| {
        let (member, mut polls) = (team.join(number), 0..polls);
        start.wait();
        Recursion::new(member, jump, &mut |_| polls.next().is_some()).run(roots, level, push_results)
    };
    let outcomes: [_; THREADS] = std::thread::scope(|scope| {
        std::array::from_fn(|number| scope.spawn(move || work(number))).map(|thread| thread.join().unwrap())
    });
    assert!(!outcomes.iter().any(|outcome| matches!(outcome, Err(Unfinished::Failed(_)))), "{outcomes:?}");
    let Some(results) = outcomes.into_iter().flatten().next() else { return false };
    (hashlife.roots, hashlife.level) = (results, level - 1);
    true
}

#[test]
fn garbage_is_collected_while_threads_share_a_step() {
    for push_results in ALGORITHMS {
        let (mut hashlife, expected) = soup(512 << 10);
        assert!(try_step(&mut hashlife, push_results, u32::MAX));
        // Once a thread has left, each of the others can start at most a collection or two before it stops.
        assert!(hashlife.arena.collections() > 3 * THREADS as u64, "{}", hashlife.arena.collections());
        assert_eq!(hashlife.export().unwrap(), expected);
    }
}

#[test]
fn a_shared_step_that_is_cancelled_can_be_taken_up_again() {
    for push_results in ALGORITHMS {
        let (mut hashlife, expected) = soup(64 << 20);
        let cancellations = std::iter::repeat_with(|| try_step(&mut hashlife, push_results, 1));
        assert!(cancellations.take_while(|is_done| !is_done).count() > 2);
        assert_eq!(hashlife.export().unwrap(), expected);
    }
}

#[test]
fn streamlife_is_judged_useless_by_much_work_and_not_by_little_also_in_a_full_table() {
    let (mut hashlife, _) = soup(512 << 10);
    assert!(try_step(&mut hashlife, streams::push_results, u32::MAX));
    hashlife.use_streams(true).unwrap();
    let threads = Threads::new(NonZeroUsize::new(1));
    // No streams pass beside a lone glider, nor in the first generations of a soup.
    let young_soup = Pattern::random(Size::new(600, 600).unwrap(), 0.4, 2).unwrap();
    for (cells, share) in [(picture(".O./..O/OOO"), None), (young_soup, Some(0.0))] {
        hashlife.load(&cells).unwrap();
        for _ in 0..8 {
            hashlife.advance(Parity::Even, &2u8.into(), &threads, &mut || true).unwrap();
        }
        assert_eq!(hashlife.share_in_streams(Parity::Even), share);
    }
}
