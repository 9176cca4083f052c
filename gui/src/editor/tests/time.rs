//! Running, going back, and the memory budget.

use std::time::Duration;

use lifeboard_engine::{Count, Universe};

use super::*;

/// Lets a run go on until a generation, on a clock that does not wait.
fn run_until(bench: &mut Bench, generation: u64) {
    let mut now = Instant::now();
    while bench.generation() < generation {
        now += Duration::from_secs(1);
        bench.editor.tick(now);
        std::thread::yield_now();
    }
}

fn after(world: &World, generations: u64) -> World {
    let mut universe = Universe::new(world.clone()).unwrap();
    universe.advance(generations).unwrap();
    universe.world().unwrap()
}

fn visit(bench: &mut Bench, generation: u64) -> World {
    bench.editor.go_to(generation.into());
    bench.editor.settle();
    bench.editor.world().clone()
}

#[test]
fn the_key_that_stops_a_run_does_nothing_else() {
    let mut bench = Bench::new();
    run_until(bench.run("v Ctrl+J"), 5);
    assert_eq!((bench.run("i").population(), bench.editor.clock.run), (3, None));
}

#[test]
fn stirring_comes_every_hundred_generations_and_can_be_replayed() {
    let mut bench = Bench::new();
    run_until(bench.run("+ + + + + + \\"), 250);
    let (last, shown) = (bench.run("x").generation(), bench.editor.world().clone());
    let [start, before, stirred, later] = [0, 99, 100, 199].map(|generation| visit(&mut bench, generation));
    assert_eq!((after(&start, 99), after(&stirred, 99)), (before.clone(), later));
    let stirred = stirred.pattern().combine(lifeboard_engine::Combine::Xor, after(&before, 1).pattern());
    assert!(!stirred.is_empty() && stirred.crop(&Rect::new(Point::new(38, 23), 5u8, 5u8)) == stirred);
    assert_eq!(visit(&mut bench, last), shown);
}

#[test]
fn an_edit_in_the_past_drops_the_future_undoably() {
    let mut bench = Bench::new();
    bench.run("r Tab Tab g Tab");
    let end = bench.editor.world().clone();
    bench.editor.scrub(0.5);
    bench.editor.settle();
    assert_eq!(bench.run("5").editor.state.timeline.end(), &Count::from(12u8));
    assert_eq!(visit(bench.run("Ctrl+Z"), 24), end);
}

#[test]
fn an_edit_during_a_step_applies_to_the_generation_shown() {
    let mut bench = Bench::new();
    bench.run("Ctrl+Shift+N 3 Ctrl+A").editor.set_rule("Seeds".parse().unwrap());
    bench.editor.go_to(Count::power_of_two(40));
    assert_eq!((bench.run("Delete").generation(), bench.population()), (0, 0));
}

#[test]
fn history_keeps_to_its_budget_and_keeps_the_start() {
    let mut bench = Bench::on(Topology::Torus, 256, 256);
    bench.editor.history.budget = 200_000;
    let start = bench.run("Ctrl+5").editor.world().clone();
    for _ in 0..60 {
        bench.run("/ / 5");
        assert!(bench.editor.history.bytes(&bench.editor.state) <= 200_000);
    }
    let edited = bench.editor.world().clone();
    assert_ne!(*bench.run("Ctrl+Z").editor.world(), edited);
    assert_eq!(*bench.run("Ctrl+R").editor.world(), start);
}

#[test]
fn the_view_follows_a_glider_however_far() {
    let mut bench = Bench::new();
    bench.run("Ctrl+Shift+N g Ctrl+T").editor.go_to(Count::power_of_two(100));
    bench.editor.settle();
    let bounds = bench.editor.state.frame.bounds.clone().unwrap();
    assert!(bench.editor.camera.visible().contains(&bounds.corner));
    let pixel = bench.editor.camera.screen_from_cell(&bounds.corner).map(|pixel| pixel + 1.0);
    bench.editor.zoom(-3, Some(pixel));
    assert_eq!(bench.editor.camera.cell_from_screen(pixel), bounds.corner);
}
