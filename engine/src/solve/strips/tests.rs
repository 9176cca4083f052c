//! Strips against the search that backtracks, which brute force vouches for.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::*;
use crate::model::{Pattern, Point, Rect, Transform, World};
use crate::solve::builder::Builder;
use crate::solve::lookahead::Lookahead;
use crate::solve::periodic::{Keep, Periodic};
use crate::solve::phases::Sweep;
use crate::solve::portfolio::{Goal, Portfolio, Team};
use crate::system::Tuning;

/// Rules, periods and movements. Several have a small ship. One rule has B0, and one no mirror symmetry.
const SPEEDS: [(&str, u16, [i64; 2]); 10] = [
    ("B3/S23", 4, [1, 1]),
    ("B2/S", 1, [0, 1]),
    ("B25/S4", 1, [0, 1]),
    ("B3/S2-i34q", 5, [0, 1]),
    ("B2ce3aiy/S12aei3r", 2, [0, 1]),
    ("B017/S1", 2, [0, 1]),
    ("B2/S34H", 2, [1, 1]),
    ("B2-a/S12", 3, [0, 1]),
    ("B3/S23", 5, [2, 1]),
    ("B2/S", 3, [0, 2]),
];

fn problem(ship: &Periodic, symmetry: &[Transform], sweep: Sweep, keep: Keep) -> Arc<Problem> {
    let builder = Builder::new(&ship.world, &Tuning::default()).unwrap();
    ship.problem(builder, &ship.scope(symmetry).unwrap(), sweep, keep).unwrap().into()
}

fn ship(rule: &str, [width, height]: [u8; 2], period: u16, [x, y]: [i64; 2]) -> Periodic {
    let world = World::default().with_rule(rule.parse().unwrap());
    let bounds = Rect::new(Point::new(-2, 3), width, height);
    Periodic { movement: Point::new(x, y), ..Periodic::in_box(&world, bounds, period) }
}

#[test]
fn strips_find_a_ship_wherever_backtracking_does() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let (mut found, mut refuted) = (0, 0);
    for (rule, period, movement) in SPEEDS {
        for turn in Transform::ALL.repeat(3) {
            let mut ship = ship(rule, [2 + below(6) as u8, 2 + below(6) as u8], period, movement);
            ship.movement = turn.point(&ship.movement);
            let known = Pattern::from_cells((0..below(3)).map(|_| (below(2) as i64 - 2, below(2) as i64 + 3)));
            ship.unknown = &ship.unknown - &known;
            if below(2) == 0 {
                ship.world = ship.world.with_pattern(known);
            }
            let symmetry = &[Transform::FlipHorizontal, Transform::FlipVertical][below(2)..][..below(2)];
            let Ok(scope) = ship.scope(symmetry) else { continue };
            for sweep in ship.sweeps(&scope) {
                let Some(mut strips) = Strips::new(problem(&ship, symmetry, sweep, Keep::Any), u64::MAX) else {
                    continue;
                };
                let stop = strips.run(u64::MAX);
                let expected = Lookahead::new(problem(&ship, symmetry, sweep, Keep::All)).run(u64::MAX);
                assert_eq!(stop, expected, "{ship:?} {symmetry:?}");
                if stop == Stop::Found {
                    let world = ship.world.clone().with_pattern(strips.trail.solution().remove(0));
                    assert!(ship.is_answered_by(&world, &Tuning::default()).unwrap(), "{world:?}");
                }
                *if stop == Stop::Found { &mut found } else { &mut refuted } += 1;
            }
        }
    }
    assert!(found >= 25 && refuted >= 50, "only {found} were found and {refuted} refuted");
}

#[test]
fn strips_that_run_out_of_memory_prove_nothing() {
    let ship = ship("B3/S2-i34q", [7, 7], 5, [0, -1]);
    let problem = problem(&ship, &[], ship.sweeps(&ship.scope(&[]).unwrap())[0], Keep::Any);
    let stop = |memory| Strips::new(problem.clone(), memory).unwrap().run(u64::MAX);
    assert_eq!([stop(10_000), stop(u64::MAX)], [Stop::GaveUp, Stop::Found]);

    let team = Team::new(Strips::new(problem, 10_000).unwrap(), 1000);
    let mut portfolio = Portfolio::new(vec![team], Default::default(), &Tuning::default());
    assert!(!portfolio.round(Goal::One).unwrap().is_last);
}
