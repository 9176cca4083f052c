//! `life` with no arguments.

use std::fs;

use insta::assert_snapshot;

use crate::shell::Shell;

/// The dialogue as it looks at a terminal, which echoes each answer after its prompt.
fn converse(shell: &mut Shell, answers: &[&str]) {
    let mut shown = 0;
    for count in 0..=answers.len() {
        // Each rerun must find the folder as the first did.
        fs::write(shell.path("glider.txt"), "010\n001\n111\n000\n").unwrap();
        let typed: String = answers[..count].iter().map(|answer| shell.expand(answer) + "\n").collect();
        let stdout = String::from_utf8(shell.execute("life", typed.as_bytes()).stdout).unwrap();
        shell.note(&format!("{}{}\n", &stdout[shown..], answers.get(count).unwrap_or(&"")));
        shown = stdout.len();
    }
}

#[test]
fn load_print_and_save() {
    let mut shell = Shell::new();
    converse(
        &mut shell,
        &["~/glidr.txt", "~/glider.txt", "one", "-1", "1", "YES", "~/glider.txt", "n", "", "~/next.txt"],
    );
    shell.run("cat ~/next.txt");
    assert_snapshot!(shell.transcript);
}

#[test]
fn files_that_will_not_do() {
    let mut shell = Shell::new();
    converse(
        &mut shell,
        &["samples/bad/ragged.txt", "samples/good/glider.rle", "samples/good/glider.board", "0", "no"],
    );
    shell.run("echo missing.txt | life");
    assert_snapshot!(shell.transcript);
}
