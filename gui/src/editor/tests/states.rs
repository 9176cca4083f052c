//! States and rule files, through everything that stores cells.

use std::fs;

use lifeboard_formats::Format;

use super::*;

const FUSE: &str = "@RULE Fuse\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n1,2,0,1,0,2\n";
const LIT_FUSE: &str = "x = 5, y = 1, rule = Fuse\nB4A!\n";

/// An editor with a pattern whose rule lies beside it, in a folder where nothing else looks.
fn with_fuse() -> Fixture {
    let fixture = Fixture::new();
    fs::create_dir(fixture.path("fuses")).unwrap();
    fs::write(fixture.path("fuses/Fuse.rule"), FUSE).unwrap();
    fs::write(fixture.path("fuses/lit.rle"), LIT_FUSE).unwrap();
    fixture.another(Some("fuses/lit.rle"))
}

fn cells_in(fixture: &Fixture, state: u8) -> u64 {
    u64::try_from(&fixture.editor.tab().cells().cells_in(state).population()).unwrap()
}

#[test]
fn a_rule_is_embedded_where_it_would_not_be_found() {
    for (name, is_embedded) in [("fuses/copy.rle", false), ("copy.rle", true)] {
        let mut fixture = with_fuse();
        let save = Action::SaveAs(fixture.path(name), Format::Rle);
        fixture.run("Space").send(save);
        assert_eq!(fs::read_to_string(fixture.path(name)).unwrap().contains("@TABLE"), is_embedded);
        assert_eq!(cells_in(&fixture.another(Some(name)), 2), 2);
    }
}

#[test]
fn the_clipboard_carries_states_and_their_rule() {
    let (mut source, mut target) = (with_fuse(), Fixture::new());
    target.clipboard = source.run("Ctrl+A Ctrl+C").clipboard.clone();
    target.run("Ctrl+V ?0 Return Space");
    assert_eq!((cells_in(&target, 1), cells_in(&target, 2)), (3, 2));
}

#[test]
fn slots_and_unsaved_work_keep_their_states_when_the_rule_file_is_gone() {
    let mut fixture = with_fuse();
    fixture.run("Space A :SaveWorkspace 5");
    fixture.editor.storage.keep_unsaved_work_now(&fixture.editor.context).unwrap();
    fs::remove_dir_all(fixture.path("fuses")).unwrap();
    let world = fixture.editor.tab().world().clone();
    let mut restored = fixture.restored();
    assert_eq!(*restored.editor.tab().world(), world);
    assert_eq!(cells_in(restored.run("Ctrl+Delete a"), 2), 2);
}

#[test]
fn a_rule_with_fewer_states_says_what_is_lost_and_is_undone() {
    let mut fixture = with_fuse();
    fixture.editor.send(Action::SetRule("Life".parse().unwrap()));
    assert!(fixture.message().contains("state"));
    assert_eq!(cells_in(&fixture, 2), 0);
    assert_eq!(cells_in(fixture.run("Ctrl+Z"), 2), 1);
}

#[test]
fn a_rule_of_two_states_is_drawn_in_whatever_state_was_chosen_before() {
    let mut fixture = Fixture::new();
    fixture.editor.send(Action::SetRule("WireWorld".parse().unwrap()));
    assert_eq!(fixture.run("}").editor.drawing_state(), 0);
    fixture.editor.send(Action::SetRule("Life".parse().unwrap()));
    assert_eq!(fixture.run("5 @3,3>5,3").population(), 4);
}

#[test]
fn a_ghost_outlasts_a_change_of_rule_only_if_its_states_do() {
    for (cells, stays) in [("AB", true), ("AC", false)] {
        let mut fixture = Fixture::new();
        fs::write(fixture.path("wire.rle"), format!("x = 2, y = 1, rule = WireWorld\n{cells}!\n")).unwrap();
        fixture = fixture.another(Some("wire.rle"));
        fixture.run("Ctrl+A Ctrl+C Ctrl+V").editor.send(Action::SetRule("/2/3".parse().unwrap()));
        assert_eq!(fixture.editor.floating.ghost().is_some(), stays, "{cells}");
    }
}

#[test]
fn a_preset_opens_its_example_unless_that_would_hide_a_drawing() {
    let preset = |label| Action::ChoosePreset(presets::all().into_iter().find(|preset| preset.label == label).unwrap());
    let mut fixture = Fixture::new();
    for (label, title, state) in [("Langton's Ant", "Langton's ant", 2), ("WireWorld", "WireWorld clock", 3)] {
        fixture.editor.send(preset(label));
        let editor = &fixture.run("Space").editor;
        assert_eq!(
            (editor.storage().name(editor.tab()), editor.drawing_state(), editor.tabs().len()),
            (title.into(), state, 1)
        );
        assert_eq!(editor.library().search_built_in("", editor.tab().world().rule())[0].name(), title);
    }
    let population = fixture.run("@3,1>").population();
    fixture.editor.send(preset("Seeds"));
    assert_eq!((fixture.population(), fixture.editor.tab().world().rule().to_string()), (population, "B2/S".into()));
}
