//! The programs `life` and `life_board_draw`.
//!
//! They are a library only so that tests can run them on their own input and output. It is no interface for other
//! programs: use `lifeboard-engine` and `lifeboard-formats`.
#![doc(hidden)]

mod advice;
mod batch;
mod commands;
mod console;
mod dialogue;
mod draw;
mod folders;
mod half_blocks;
mod interrupt;
mod options;
mod orientation;
mod part;
mod progress;
mod report;
mod saving;
mod streams;
mod supplied;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

pub use console::Console;
use ratatui::crossterm::terminal;

/// A program: from its arguments, without its own name, to its exit status.
pub type Program = fn(Vec<OsString>, &mut Console) -> u8;

/// Runs a program on this process's arguments and standard streams.
pub fn main(program: Program) -> ExitCode {
    let mut console = Console {
        interactive: io::stderr().is_terminal(),
        typing: io::stdin().is_terminal(),
        columns: io::stdout().is_terminal().then(|| terminal::size().map_or(0, |(columns, _)| columns)),
        stdin: &mut io::stdin().lock(),
        stdout: &mut io::stdout().lock(),
        stderr: &mut io::stderr(),
    };
    let status = program(std::env::args_os().skip(1).collect(), &mut console);
    interrupt::reraise();
    status.into()
}

/// The `life` program.
pub fn life(args: Vec<OsString>, console: &mut Console) -> u8 {
    let result = if args.is_empty() { lifeboard_formats::dialogue::run(console) } else { commands::run(args, console) };
    console.finish("life", result)
}

/// The `life_board_draw` program.
pub fn life_board_draw(args: Vec<OsString>, console: &mut Console) -> u8 {
    let result = draw::run(&args, console);
    console.finish("life_board_draw", result)
}
