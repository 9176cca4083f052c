//! Several patterns at once.

use std::fs;

use super::*;

/// Those of three tabs, as each is shown in turn.
fn worlds(fixture: &mut Fixture) -> Vec<World> {
    (0..3).map(|_| fixture.run("Ctrl+Tab").editor.tab().world().clone()).collect()
}

#[test]
fn each_tab_has_its_own_speed_and_history_and_all_share_the_slots() {
    let mut fixture = Fixture::new();
    fixture.run("v Z + + + + Ctrl+Shift+N");
    assert_eq!(
        (fixture.editor.playback().speed().to_string(), fixture.editor.tab().next_undo()),
        ("30 per second".into(), None)
    );
    assert_eq!(fixture.run("z").population(), 3);
    assert_eq!(fixture.run("Ctrl+Tab").editor.playback().speed().to_string(), "8 per frame");
}

#[test]
fn three_tabs_come_back_after_a_crash() {
    let mut fixture = Fixture::new();
    let saved = fixture.path("blinker.rle");
    fs::write(&saved, "3o!").unwrap();
    fixture.run("i Tab").open(&saved);
    fixture.run("Space Ctrl+Shift+N r Tab Tab");
    let before = worlds(&mut fixture);
    // Twice, since the tabs that are not shown have yet to reach their generations.
    let mut restored = fixture.crashed_and_restored().crashed_and_restored();
    assert_eq!(worlds(&mut restored), before);
    let modified = restored.editor.tabs().into_iter().map(|tab| restored.editor.storage().is_modified(tab));
    assert_eq!(modified.collect::<Vec<_>>(), [true, false, true]);
}

#[test]
fn closing_the_window_asks_about_each_unsaved_tab() {
    let mut fixture = Fixture::new();
    fixture.run("v Ctrl+Shift+N g Ctrl+Q");
    assert_eq!((fixture.question(), fixture.population()), (Some("Save the pattern?"), 5));
    assert_eq!((fixture.run("?1").question(), fixture.population()), (Some("Save the pattern?"), 3));
    assert_eq!(fixture.run("?2").editor.tabs().len(), 2);
    assert!(!fixture.run("Ctrl+Q ?1").has_quit() && fixture.run("?1").has_quit());
}

#[test]
fn a_file_that_is_open_is_shown_and_not_opened_again() {
    let mut fixture = Fixture::new();
    let file = fixture.path("blinker.rle");
    fs::write(&file, "3o!").unwrap();
    fixture.open(&file);
    fs::create_dir(fixture.path("other")).unwrap();
    let other_name = fixture.path("other/../blinker.rle");
    fixture.run("Ctrl+Shift+N g").open(&other_name);
    assert_eq!((fixture.editor.tabs().len(), fixture.population()), (2, 3));
}

#[test]
fn undo_brings_a_slot_back_across_tabs() {
    let cells = |fixture: &mut Fixture| {
        fixture.editor.tab().slots().slot('a').map(|slot| slot.world.pattern().population().to_f64())
    };
    let mut fixture = Fixture::new();
    assert_eq!(cells(fixture.run("v A Ctrl+Shift+N A Ctrl+W")), None);
    assert_eq!([cells(fixture.run("Ctrl+Z")), cells(fixture.run("Ctrl+Z"))], [Some(3.0), Some(7.0)]);
    assert_eq!(cells(fixture.run("A Ctrl+Shift+N g A Ctrl+Tab Ctrl+Z")), Some(7.0));
}
