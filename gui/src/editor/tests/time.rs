//! Running, going back, and the memory budget.

use std::time::Duration;

use lifeboard_engine::Count;

use super::*;

/// Lets a run go on until a generation, on a clock that does not wait.
fn run_until(fixture: &mut Fixture, generation: u64) {
    let mut now = Instant::now();
    while fixture.generation() < generation {
        now += Duration::from_secs(1);
        fixture.editor.tick(now);
        std::thread::yield_now();
    }
}

fn visit(fixture: &mut Fixture, generation: u64) -> World {
    fixture.send(Action::GoTo(generation.into()));
    fixture.editor.tab().world().clone()
}

#[test]
fn the_key_that_stops_a_run_does_nothing_else() {
    let mut fixture = Fixture::new();
    run_until(fixture.run("v Ctrl+J"), 5);
    assert_eq!((fixture.run("5").population(), fixture.editor.playback().mode()), (3, None));
}

#[test]
fn randomising_comes_every_hundred_generations_and_can_be_replayed() {
    let mut fixture = Fixture::new();
    run_until(fixture.run("+ + + + + + \\"), 250);
    let (last, shown) = (fixture.run("x").generation(), fixture.editor.tab().world().clone());
    let [start, before, randomised, later] = [0, 99, 100, 199].map(|generation| visit(&mut fixture, generation));
    assert_eq!((after(&start, 99), after(&randomised, 99)), (before.clone(), later));
    let randomised = randomised.pattern() ^ after(&before, 1).pattern();
    assert!(!randomised.is_empty() && randomised.crop(&Rect::new(Point::new(38, 23), 5u8, 5u8)) == randomised);
    assert_eq!(visit(&mut fixture, last), shown);
}

#[test]
fn an_edit_in_the_past_drops_the_future_undoably() {
    let mut fixture = Fixture::new();
    fixture.run("r Tab Tab g Tab");
    let end = fixture.editor.tab().world().clone();
    fixture.send(Action::Scrub(0.5));
    assert_eq!(fixture.run("5").editor.tab().timeline().end(), &Count::from(12u8));
    assert_eq!(visit(fixture.run("Ctrl+Z"), 24), end);
}

#[test]
fn an_edit_during_a_step_applies_to_the_generation_shown() {
    let mut fixture = Fixture::new();
    fixture.run("Ctrl+Shift+N 3 Ctrl+A").editor.send(Action::SetRule("Seeds".parse().unwrap()));
    fixture.editor.send(Action::GoTo(Count::power_of_two(40)));
    assert_eq!((fixture.run("Delete").generation(), fixture.population()), (0, 0));
}

#[test]
fn history_keeps_to_its_budget_and_keeps_the_start() {
    let mut fixture = Fixture::on("T256,256");
    fixture.editor.context.tab.set_history_budget(200_000);
    let start = fixture.run("Ctrl+5").editor.tab().world().clone();
    for _ in 0..60 {
        fixture.run("/ / 5");
        assert!(fixture.editor.tab().history_bytes() <= 200_000);
    }
    let edited = fixture.editor.tab().world().clone();
    assert_ne!(*fixture.run("Ctrl+Z").editor.tab().world(), edited);
    assert_eq!(*fixture.run("Ctrl+R").editor.tab().world(), start);
}

#[test]
fn the_view_follows_a_glider_however_far() {
    let mut fixture = Fixture::new();
    fixture.run("Ctrl+Shift+N g Ctrl+T").send(Action::GoTo(Count::power_of_two(100)));
    let bounds = fixture.editor.tab().shown().bounds.clone().unwrap();
    assert!(fixture.editor.camera().visible().contains(&bounds.corner));
    let pixel = fixture.editor.camera().screen_from_cell(&bounds.corner).map(|pixel| pixel + 1.0);
    fixture.editor.context.camera.zoom(-3, Some(pixel));
    assert_eq!(fixture.editor.camera().cell_from_screen(pixel), bounds.corner);
}

#[test]
fn input_that_outruns_a_job_does_what_slow_input_does() {
    for script in [
        "Ctrl+5 :Undo",
        "Ctrl+5 :Step",
        "Ctrl+5 @3,3>9,3 :Undo :Undo :Redo",
        ":Select @0,0>5,5 Ctrl+5 @20,20>25,25 Ctrl+5",
        "Ctrl+5 :Select @0,0>9,9 :Cut :Cancel :Copy",
        "Ctrl+5 :Close",
    ] {
        let (mut slow, mut fast) = (Fixture::new(), Fixture::new());
        slow.run(script);
        script.split(' ').for_each(|word| fast.act(word));
        fast.editor.wait_until_idle();
        assert_eq!(fast.editor.tab().world(), slow.editor.tab().world(), "{script}");
        assert_eq!(fast.question(), slow.question(), "{script}");
    }
}

#[test]
fn a_paste_that_outruns_a_cut_brings_what_was_cut() {
    let mut fixture = Fixture::new();
    fixture.run("@3,3>9,3").act(":Cut");
    fixture.editor.send(Action::Paste("o!".into()));
    fixture.act("Return");
    fixture.editor.wait_until_idle();
    assert_eq!((fixture.population(), fixture.editor.playback().mode()), (7, None));
}

#[test]
fn stopping_a_job_drops_what_waits_for_it() {
    let mut fixture = Fixture::new();
    fixture.act("Ctrl+5");
    fixture.act("@3,3>9,3");
    fixture.send(Action::StopWork);
    assert_eq!(fixture.population(), 0);
    assert_eq!(fixture.message(), "Cancelled");
}

#[test]
fn a_fill_that_an_edit_has_overtaken_is_dropped() {
    let mut fixture = Fixture::new();
    fixture.editor.send(Command::RandomFill);
    // Input would wait for the job, but the result of another job does not.
    fixture.editor.act(Action::SetRule("HighLife".parse().unwrap()));
    fixture.editor.wait_until_idle();
    assert!(fixture.message().contains("changed in the meantime"));
    assert_eq!((fixture.population(), fixture.editor.tab().world().rule().to_string()), (0, "B36/S23".into()));
}

#[test]
fn a_run_waits_for_a_fill() {
    let mut fixture = Fixture::on("T500,500");
    run_until(fixture.run("Return"), 3);
    assert!(fixture.run("Ctrl+5").population() > 10_000);
    assert_eq!(fixture.editor.playback().mode(), Some(RunMode::Free));
}

#[test]
fn each_move_in_time_is_undone_by_itself() {
    let mut fixture = Fixture::new();
    let _ = visit(fixture.run("g Space Space"), 100);
    fixture.run("Ctrl+R");
    let undo = |_| (fixture.editor.tab().next_undo().unwrap(), fixture.run("Ctrl+Z").generation());
    assert_eq!([0; 3].map(undo), [("go back to the start", 100), ("go to the generation", 2), ("step", 0)]);
}

#[test]
fn a_step_may_have_any_size() {
    let mut fixture = Fixture::new();
    fixture.editor.send(Action::SetStep(30u8.into()));
    assert_eq!(fixture.run("i Tab").generation(), 30);
    run_until(fixture.run("Return"), 31);
    assert_eq!(fixture.generation(), 60);
}
