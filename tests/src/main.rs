//! Snapshots across the crates. Review changes with `cargo insta review`.

mod analysis;
mod batches;
mod building;
mod data;
mod defaults;
mod dialogue;
mod files;
mod generations;
mod pictures;
mod programs;
mod shell;
mod states;
mod stored;
