//! The `life-gui` program.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use lifeboard_gui::editor::Keymap;

/// Draw and run patterns of Conway's Game of Life.
#[derive(Parser)]
#[command(name = "life-gui", version, after_help = "Press F1 in the window for the keys.")]
struct Args {
    /// A pattern, or a workspace of 26 slots [default: the workspace LIFE.DAT]
    file: Option<PathBuf>,
    /// The keymap [default: the last one chosen in the menu, else standard]
    #[arg(long, value_parser = ["standard", "classic"])]
    keys: Option<String>,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let keymap = args.keys.map(|keys| if keys == "classic" { Keymap::Classic } else { Keymap::Standard });
    match lifeboard_gui::run(args.file, keymap) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("life-gui: {error:#}");
            ExitCode::FAILURE
        }
    }
}
