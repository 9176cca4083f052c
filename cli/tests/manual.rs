//! Runs the commands in the `console` blocks of the manual, and compares what they print. With
//! `INSTA_UPDATE=always` it writes that into the pages instead, as insta does with snapshots.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use similar::TextDiff;

const CARGO_RUN: &str = "cargo run -q --release -p lifeboard-cli --";

/// Programs of others that the recipes use, each with a command that works if it is installed.
const OTHER_PROGRAMS: [(&str, &str); 4] = [
    ("gnuplot", "gnuplot --version"),
    ("python3", "python3 -c 'import numpy'"),
    ("ffmpeg", "ffmpeg -version"),
    ("ffprobe", "ffprobe -version"),
];

/// Whether a command needs a program that is not installed. `.ci/run` allows none to be missing.
fn is_missing(command: &str) -> bool {
    let Some((_, probe)) = OTHER_PROGRAMS.iter().find(|(name, _)| command.starts_with(name)) else { return false };
    let is_missing = !Command::new("sh").args(["-c", probe]).output().unwrap().status.success();
    assert!(!is_missing || std::env::var_os("TEST_ALL_RECIPES").is_none(), "this fails: {probe}");
    is_missing
}

fn check(page: &str) {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), tempfile::tempdir().unwrap());
    std::os::unix::fs::symlink(root.join("examples"), folder.path().join("examples")).unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_life")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());

    let run = |step: &str| {
        let command = step.lines().next().unwrap();
        if is_missing(command) {
            return format!("\n$ {step}");
        }
        let mut shell = Command::new("bash");
        shell.args(["-c", &format!("exec 2>&1; {}", command.replace(CARGO_RUN, "life"))]);
        let output = shell.env("PATH", &path).current_dir(&folder).output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success(), "{command}\n{printed}");
        format!("\n$ {command}\n{printed}").trim_end().into()
    };
    let text = fs::read_to_string(root.join(page)).unwrap();
    let (opening, blocks) = text.split_once("```console").unwrap_or_else(|| panic!("{page} has no commands"));
    let mut truth = opening.to_owned();
    for block in blocks.split("```console") {
        let (steps, prose) = block.split_once("\n```").unwrap();
        truth += &format!("```console{}\n```{prose}", steps.split("\n$ ").skip(1).map(run).collect::<String>());
    }
    if truth != text && std::env::var_os("INSTA_UPDATE").is_some_and(|when| when == "always") {
        return fs::write(root.join(page), truth).unwrap();
    }
    assert!(truth == text, "{page}\n{}", TextDiff::from_lines(&text, &truth).unified_diff());
}

#[test]
fn the_manual_tells_the_truth() {
    std::thread::scope(|scope| {
        scope.spawn(|| check("README.md"));
        for page in ["analysis", "building", "commands", "formats", "recipes", "rules", "searches", "solving"] {
            scope.spawn(move || check(&format!("docs/{page}.md")));
        }
    });
}
