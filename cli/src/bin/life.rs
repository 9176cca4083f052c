//! The `life` program.

fn main() -> std::process::ExitCode {
    lifeboard_cli::main(lifeboard_cli::life)
}
