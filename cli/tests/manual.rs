//! Runs the commands in the `console` blocks of the manual, and compares what they print.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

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

    let text = fs::read_to_string(root.join(page)).unwrap();
    let blocks = text.split("```console").skip(1).map(|block| block.split_once("\n```").unwrap().0);
    let steps: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(!steps.is_empty(), "{page} has no commands");
    for step in steps {
        let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
        if is_missing(command) {
            continue;
        }
        let mut shell = Command::new("bash");
        shell.args(["-c", &format!("exec 2>&1; {}", command.replace(CARGO_RUN, "life"))]);
        let output = shell.env("PATH", &path).current_dir(&folder).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim_end(), expected.trim_end(), "{command}");
        assert!(output.status.success(), "{command}");
    }
}

#[test]
fn the_manual_tells_the_truth() {
    std::thread::scope(|scope| {
        scope.spawn(|| check("README.md"));
        for page in ["analysis", "commands", "formats", "recipes", "rules", "searches"] {
            scope.spawn(move || check(&format!("docs/{page}.md")));
        }
    });
}
