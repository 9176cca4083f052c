//! Snapshots across the crates. Review changes with `cargo insta review`.

mod batches;
mod data;
mod dialogue;
mod files;
mod generations;
mod pictures;
mod programs;
mod scripts;
mod shell;
mod states;
mod stored;
