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

/// Two files that have been edited, and the question whether to save them.
fn closing_with_two_edits() -> Fixture {
    let mut fixture = Fixture::new();
    for name in ["one.rle", "two.rle"] {
        fs::write(fixture.path(name), "3o!").unwrap();
        fixture.open(&fixture.path(name));
        fixture.run("5");
    }
    assert_eq!(fixture.run("Ctrl+Q").question(), Some("Save the patterns?"));
    fixture
}

#[test]
fn closing_the_window_asks_once_about_all_unsaved_tabs() {
    // The answer, whether the window closes, the cells in each file, and those that the next start restores.
    for (answer, quits, saved, restored) in
        [("?0", true, 2, 0), ("?1", true, 3, 2), ("?2", true, 3, 0), ("?3", false, 3, 0)]
    {
        let mut fixture = closing_with_two_edits();
        assert_eq!(fixture.run(answer).has_quit(), quits, "{answer}");
        assert_eq!(["one.rle", "two.rle"].map(|name| fixture.another(Some(name)).population()), [saved; 2], "{answer}");
        assert!(!quits || fixture.restored().population() == restored, "{answer}");
    }
}

#[test]
fn closing_the_last_tab_leaves_an_empty_board() {
    let mut fixture = Fixture::new();
    assert!(!fixture.run("g Ctrl+W ?1 Ctrl+W").has_quit());
    assert_eq!(
        (fixture.editor.title().as_str(), fixture.population(), fixture.editor.tabs().len()),
        ("Untitled - Lifeboard", 0, 1)
    );
}

#[test]
fn a_file_that_has_changed_is_reloaded_into_its_tab() {
    let mut fixture = Fixture::new();
    let file = fixture.path("row.rle");
    for (text, population) in [("3o!", 3), ("10o!", 10)] {
        fs::write(&file, text).unwrap();
        fixture.open(&file);
        assert_eq!((fixture.editor.tabs().len(), fixture.population()), (1, population));
    }
    fs::write(&file, "100o!").unwrap();
    fixture.run("5").open(&file);
    assert_eq!((fixture.question(), fixture.run("?1").population()), (Some("The file has changed on disk"), 9));
    assert_eq!((fixture.run("Ctrl+S ?2").population(), fixture.editor.title().as_str()), (100, "row.rle - Lifeboard"));
    assert_eq!((fixture.run("Ctrl+Z").population(), fixture.editor.title().as_str()), (9, "row.rle* - Lifeboard"));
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
