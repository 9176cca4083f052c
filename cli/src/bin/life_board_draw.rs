//! The `life_board_draw` program.

fn main() -> std::process::ExitCode {
    lifeboard_cli::main(lifeboard_cli::life_board_draw)
}
