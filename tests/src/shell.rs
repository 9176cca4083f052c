//! Runs the programs in this process, and writes down what a person at a terminal would have seen.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use lifeboard_cli::{Console, Program};
use tempfile::TempDir;

/// A scratch folder, which commands call `~`, and the transcript so far.
pub(crate) struct Shell {
    folder: TempDir,
    pub(crate) transcript: String,
}

pub(crate) struct Outcome {
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: String,
    status: u8,
}

/// Leaves out the list of folders in which a rule file was looked for, which depends on what is installed.
pub(crate) fn without_rule_folders(text: &str) -> String {
    let Some((before, folders)) = text.split_once("is not in: ") else { return text.into() };
    format!("{before}is not in: [folders]{}", &folders[folders.find([';', '\n']).unwrap_or(folders.len())..])
}

impl Shell {
    pub(crate) fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), transcript: String::new() }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn expand(&self, text: &str) -> String {
        text.replace('~', self.folder.path().to_str().unwrap())
    }

    /// Adds text to the transcript, without what differs from one system to the next.
    pub(crate) fn note(&mut self, text: &str) {
        let text = without_rule_folders(text).replace(self.folder.path().to_str().unwrap(), "~");
        self.transcript += &if cfg!(windows) { text.replace("~\\", "~/") } else { text };
    }

    pub(crate) fn execute(&self, command: &str, mut stdin: &[u8]) -> Outcome {
        let words = shlex::split(command).unwrap();
        let success = |stdout: Vec<u8>| Outcome { stdout, stderr: String::new(), status: 0 };
        let program: Program = match words[0].as_str() {
            "life" => lifeboard_cli::life,
            "life_board_draw" => lifeboard_cli::life_board_draw,
            "echo" => return success(format!("{}\n", words[1].replace("\\n", "\n")).into()),
            "cat" => return success(fs::read(self.expand(&words[1])).unwrap()),
            other => panic!("there is no program {other}"),
        };
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let mut console = Console {
            stdin: &mut stdin,
            stdout: &mut stdout,
            stderr: &mut stderr,
            interactive: false,
            typing: false,
            columns: None,
        };
        let status = program(words[1..].iter().map(|word| self.expand(word).into()).collect(), &mut console);
        Outcome { stdout, stderr: String::from_utf8(stderr).unwrap(), status }
    }

    /// Runs a pipeline. Lines of stderr are marked with `!`.
    pub(crate) fn run(&mut self, pipeline: &str) {
        self.note(&format!("$ {pipeline}\n"));
        let (mut piped, mut remarks) = (Vec::new(), String::new());
        for command in pipeline.split(" | ") {
            let outcome = self.execute(command, &piped);
            outcome.stderr.lines().for_each(|line| writeln!(remarks, "{}", format!("! {line}").trim_end()).unwrap());
            if outcome.status != 0 {
                writeln!(remarks, "[status {}]", outcome.status).unwrap();
            }
            piped = outcome.stdout;
        }
        self.note(&format!("{}{remarks}\n", String::from_utf8_lossy(&piped)));
    }
}

/// The transcript of some pipelines, one to a line.
pub(crate) fn transcript(script: &str) -> String {
    let mut shell = Shell::new();
    script.lines().map(str::trim).filter(|line| !line.is_empty()).for_each(|line| shell.run(line));
    shell.transcript
}
