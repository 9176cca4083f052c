//! Every command, with the board after it. Each file in `scripts/` has a snapshot beside it.
//!
//! A line of a script holds the words that [`Fixture::act`] takes. `board T9,7` starts a new editor on that surface, `rule`
//! and `clipboard` set those, and `//` begins a comment.

use std::fs;

use insta::{assert_snapshot, glob, with_settings};

use super::*;

/// Commands whose effect is not on the board.
const SWITCHES: &str = "Ctrl+N Ctrl+O Ctrl+S Ctrl+Shift+S Ctrl+E :SaveWorkspaceAs :SaveWorkspace Ctrl+G F1 Ctrl+P
    Ctrl+B :AddFolder :ChangeRule Ctrl+Shift+G :ChangeKeys Ctrl+6 :Colors F11 Shift+F11 Shift+F11 Ctrl+= Ctrl+-
    F6 Return Ctrl+J 'x \\ 'x + + + - ] ] [ Ctrl+T # Ctrl+D F9 Ctrl+F Ctrl+Shift+N Ctrl+Q";

fn play(script: &str) -> String {
    let (mut fixture, mut transcript) = (Fixture::new(), String::new());
    for line in script.lines() {
        match line.split_once(' ') {
            Some(("//", _)) => {}
            Some(("board", surface)) => fixture = Fixture::on(surface),
            Some(("rule", rule)) => fixture.editor.send(Action::SetRule(rule.parse().unwrap())),
            Some(("clipboard", text)) => fixture.clipboard = text.replace("\\n", "\n"),
            _ => {
                fixture.run(line).picture();
                transcript += &std::mem::take(&mut fixture.transcript);
            }
        }
    }
    transcript
}

#[test]
fn script() {
    with_settings!({snapshot_path => "scripts", prepend_module_to_snapshot => false, omit_expression => true}, {
        glob!("scripts/*.keys", |path| assert_snapshot!(play(&fs::read_to_string(path).unwrap())));
    });
}

#[test]
fn a_row_of_the_census_is_marked_until_an_edit() {
    let mut fixture = Fixture::on("P12,9");
    fixture.run("g @0,0>1,0 @0,1>1,1 Ctrl+U Backspace").send(Action::ToggleCensusRow(0));
    assert_eq!(fixture.editor.marks().len(), 2);
    assert!(fixture.run("5").editor.marks().is_empty());
}

#[test]
fn switches() {
    let mut fixture = Fixture::new();
    let facts = |editor: &Editor| {
        let on = TABLE.iter().filter(|entry| editor.is_on(entry.command) == Some(true)).map(|entry| entry.command);
        let (playback, zoom) = (editor.playback(), editor.camera().square());
        format!(
            "  {:?}, {}, {zoom} px, {}, {:?}",
            playback.mode(),
            playback.speed(),
            editor.tab().topology(),
            on.collect::<Vec<_>>()
        )
    };
    for word in SWITCHES.split_whitespace() {
        let before = facts(&fixture.editor);
        let after = facts(&fixture.run(word).editor);
        if after != before {
            fixture.note(after);
        }
    }
    assert_snapshot!(fixture.transcript);
}

#[test]
fn the_scripts_cover_every_command() {
    let files = fs::read_dir("src/editor/tests/scripts").unwrap().map(|entry| entry.unwrap().path());
    let scripts =
        files.filter(|path| path.extension().unwrap() == "keys").map(|path| fs::read_to_string(path).unwrap());
    let scripts: Vec<_> = scripts.chain([SWITCHES.into()]).collect();
    for entry in TABLE {
        let gives = |script: &String| {
            let keymap = if script.contains(":ClassicKeys") { Keymap::Classic } else { Keymap::Standard };
            let name = format!(":{:?}", entry.command);
            script.split_whitespace().any(|word| word == name || entry.keys(keymap).any(|key| key == word))
        };
        assert!(scripts.iter().any(gives), "{:?}", entry.command);
    }
}
