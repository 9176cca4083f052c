//! Every command, with the board after it.

use insta::assert_snapshot;
use lifeboard_engine::Topology::{Bounded, Torus};

use super::*;

const CURSOR: &str = "Left 4 Up 5
    Right 6 Down 2 8 5 0
    4 8 5
    0 0 :CursorTab
    :CursorTab :CursorNextRow";

const WORKBENCH: &str = "g
    9
    7
    A Ctrl+Delete 0 a
    a Z z
    0 1
    Delete 3
    Ctrl+Z Ctrl+Z Ctrl+Y";

const CLASSIC: &str = ":ClassicKeys g Ctrl+F Ctrl+F Space Ctrl+H Ctrl+N Ctrl+N Ctrl+P KeypadEnter
    Return Tab Ctrl+L
    Ctrl+Z
    Alt+Backspace :StandardKeys Space
    :ClassicKeys Ctrl+C Ctrl+X";

const DRAWING: &str = "F2 @0,0>6,2>6,5
    @6,5>6,3
    F3 @0,6>8,0>3,4
    Ctrl+Z Shift+F3 @0,3>4,6
    F4 @0,3>2,6
    @1,4>7,4
    Delete Escape F5 @1,1>3,3
    F4 @0,0>2,1 Ctrl+5";

const SELECTION: &str = "g Ctrl+A >
    < |
    _
    Ctrl+X Ctrl+V @1,1
    . . , Right >
    Ctrl+Return Ctrl+C Ctrl+V Escape
    Escape Ctrl+A Ctrl+C Escape :PlaceByXor Ctrl+V Return
    Ctrl+Z :PlaceByCopy Ctrl+V Right Return
    Ctrl+Z :PlaceByOr Ctrl+V Right Return";

/// Two gliders that leave two blocks, or nothing when one starts a row lower.
const COLLISION: &str = "@3,0> @4,1> @2,2>4,2 Ctrl+A Ctrl+C Ctrl+V | @9,1
    @9,1> Escape Ctrl+U
    Ctrl+Z Ctrl+Z Ctrl+V | @9,2> Escape Tab
    Backspace
    Ctrl+R";

const ANALYSIS: &str = "Ctrl+I
    g Ctrl+I
    @0,0>1,0 @0,1>1,1 @1,1 Ctrl+I
    Ctrl+A Ctrl+I
    Escape Ctrl+U";

/// A signal on a wire, which is copied, turned, kept in a slot and taken back.
const STATES: &str = "F2 { { @0,1>6,1 { @0,1> { @1,1>
    Space Space
    F4 @1,1>4,1 Ctrl+C Escape Ctrl+V > @8,2>
    Escape Shift+F2 @2,1> @0,4>2,4 } @3,4>
    0 A Ctrl+Delete 0 a
    Ctrl+Z Ctrl+Z Ctrl+Z";

const PARTS: &str = "@0,1>2,1 @6,1>8,1 F4 @0,0>3,3 Ctrl+Space
    Ctrl+Shift+Space
    Ctrl+Shift+A Shift+Home Shift+Right Shift+Right Shift+Down Shift+Down Shift+Up
    Shift+Right Shift+Right Shift+Right Shift+Right Shift+Left Shift+Left
    Alt+Delete
    Ctrl+Z Ctrl+Z";

const SYMMETRY: &str = ":MirrorLeftRight @0,0>1,0
    Ctrl+Z :MirrorTopBottom @0,0>1,0
    Ctrl+Z :MirrorBoth @0,0>1,0
    Ctrl+Z :HalfTurn @0,0>1,0
    Ctrl+Z :QuarterTurn @0,0>1,0
    Ctrl+Z :FullSymmetry @1,0>
    :NoSymmetry @1,0>";

/// A glider meets a block, and then its own copy, which is taken back past its first phase.
const OUTCOMES: &str = "@1,0> @2,1> @0,2>2,2 @10,9>11,9 @10,10>11,10 F4 @10,9>11,10 Ctrl+X Escape Ctrl+V @11,1
    @7,7
    F7
    F8
    F7 F7 Shift+F7
    Escape :Preview
    Escape :Preview Ctrl+C Ctrl+V @7,7 , , , ,";

const TABS: &str = "v Ctrl+C Ctrl+Shift+O
    Ctrl+Tab
    Ctrl+Shift+Tab Ctrl+W";

const SAMPLES: &str = "I
    v G :RestoreSamples
    ?0
    :RestoreSamples ?0 :RestoreSamples";

/// Commands whose effect is not on the board.
const SWITCHES: &str = "Ctrl+N Ctrl+O Ctrl+S Ctrl+Shift+S Ctrl+E :SaveWorkspaceAs :SaveWorkspace Ctrl+G F1 Ctrl+P
    Ctrl+B :AddFolder :ChangeRule Ctrl+Shift+G :ChangeKeys F11 Shift+F11 Shift+F11 Ctrl+= Ctrl+-
    F6 Return Ctrl+J 'x \\ 'x + + + - ] ] [ Ctrl+T # Ctrl+D F9 Ctrl+F Ctrl+Shift+N Ctrl+Q";

#[test]
fn cursor() {
    assert_snapshot!(Fixture::on(Torus, 11, 5).play(CURSOR));
}

#[test]
fn workbench() {
    assert_snapshot!(Fixture::on(Torus, 12, 11).play(WORKBENCH));
}

#[test]
fn a_turn_says_what_it_loses() {
    assert_snapshot!(
        Fixture::on(Bounded, 7, 3).play("4 4 4 4 5 6 6 5 6 9") + &Fixture::on(Torus, 7, 3).play("5 4 4 4 5 6 6 6 9")
    );
}

#[test]
fn classic_keys() {
    assert_snapshot!(Fixture::on(Torus, 11, 7).play(CLASSIC));
}

#[test]
fn drawing() {
    assert_snapshot!(Fixture::on(Bounded, 9, 7).play(DRAWING));
}

#[test]
fn selection_and_ghost() {
    assert_snapshot!(Fixture::on(Bounded, 7, 5).play(SELECTION));
}

#[test]
fn a_ghost_that_is_too_large_offers_room() {
    let mut fixture = Fixture::on(Torus, 5, 3);
    fixture.clipboard = "x = 7, y = 1, rule = HighLife\n7o!".into();
    assert_snapshot!(fixture.play("Ctrl+V\n?1\n?0 Return"));
}

#[test]
fn a_ghost_crosses_a_twisted_edge_and_a_tube_has_only_one_length() {
    let mut klein = Fixture::on(|_| "K9*,5".parse().unwrap(), 1, 1);
    klein.clipboard = "bo$2bo$3o!".into();
    let mut tube = Fixture::on(|_| "T4,0".parse().unwrap(), 1, 1);
    tube.clipboard = "6o!".into();
    assert_snapshot!(
        klein.play("Ctrl+V @2,0\nReturn Down Down :CursorNextRow")
            + &tube.play("F4 @1,-2>9,1\nEscape Ctrl+V\n?1 Return")
    );
}

#[test]
fn hexagons_are_drawn_on_and_warn_of_a_quarter_turn() {
    let mut fixture = Fixture::on(Bounded, 7, 7);
    fixture.editor.send(Action::SetRule("B2/S34H".parse().unwrap()));
    assert!(fixture.editor.camera().is_hexagonal());
    assert_snapshot!(fixture.play("@1,1>3,3 @6,0> @0,6>\n>"));
}

#[test]
fn cells_remember_the_parity_of_their_generation() {
    let mut fixture = Fixture::on(Bounded, 9, 7);
    fixture.editor.send(Action::SetRule("B013468/S02".parse().unwrap()));
    assert_snapshot!(
        fixture.play("@3,3>4,3 Space Ctrl+C Z Ctrl+V\nEscape Space Ctrl+V\nEscape z\nSpace Ctrl+V . Return")
    );
}

#[test]
fn states() {
    let mut fixture = Fixture::on(Bounded, 9, 5);
    fixture.editor.send(Action::SetRule("WireWorld".parse().unwrap()));
    assert_snapshot!(fixture.play(STATES));
}

#[test]
fn a_paste_with_states_offers_its_rule() {
    let mut fixture = Fixture::on(Bounded, 7, 3);
    fixture.clipboard = "x = 5, y = 1, rule = LifeHistory\nABCDE!".into();
    assert_snapshot!(fixture.play("Ctrl+V\n?1 Return\nCtrl+Z Ctrl+V ?0 Return"));
}

#[test]
fn parts_of_a_pattern() {
    assert_snapshot!(Fixture::on(Bounded, 9, 5).play(PARTS));
}

#[test]
fn symmetry() {
    assert_snapshot!(Fixture::on(Bounded, 6, 6).play(SYMMETRY));
}

#[test]
fn outcomes() {
    assert_snapshot!(Fixture::on(Bounded, 13, 12).play(OUTCOMES));
}

#[test]
fn tabs() {
    assert_snapshot!(Fixture::on(Bounded, 5, 3).play(TABS));
}

#[test]
fn samples() {
    assert_snapshot!(Fixture::on(Bounded, 5, 3).play(SAMPLES));
}

#[test]
fn collision() {
    assert_snapshot!(Fixture::on(Bounded, 13, 8).play(COLLISION));
}

#[test]
fn analysis() {
    let mut fixture = Fixture::on(Bounded, 12, 9);
    assert_snapshot!(fixture.play(ANALYSIS));
    fixture.run("Backspace").editor.send(Action::ToggleCensusRow(0));
    fixture.editor.wait_until_idle();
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
    let scripts = [
        CURSOR, WORKBENCH, CLASSIC, DRAWING, SELECTION, COLLISION, ANALYSIS, STATES, PARTS, SYMMETRY, OUTCOMES, TABS,
        SAMPLES, SWITCHES,
    ];
    let words = |script: &'static str| {
        let keymap = if script == CLASSIC { Keymap::Classic } else { Keymap::Standard };
        script.split_whitespace().map(move |word| (word, keymap))
    };
    for entry in TABLE {
        let gives =
            |(word, keymap)| word == format!(":{:?}", entry.command) || entry.keys(keymap).any(|key| key == word);
        assert!(scripts.into_iter().flat_map(words).any(gives), "{:?}", entry.command);
    }
}
