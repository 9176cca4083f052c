//! Loads a pattern, runs it and saves it: `cargo run --example run_file -- IN GENERATIONS OUT`.

use std::error::Error;

use lifeboard_engine::{Count, Universe};
use lifeboard_formats::Format;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [input, generations, output] = &args[..] else { return Err("usage: run_file IN GENERATIONS OUT".into()) };

    let loaded = lifeboard_formats::load(input)?;
    let mut universe = Universe::new(loaded.document.world.clone())?;
    universe.advance(generations.parse::<Count>()?)?;

    // The name, author and comments go with the new generation.
    let result = loaded.document.with_world(universe.world()?);
    let format = Format::from_path(output).unwrap_or(loaded.format);
    let losses = lifeboard_formats::save(output, &result, format)?;
    for warning in loaded.warnings.iter().chain(&losses) {
        eprintln!("warning: {warning}");
    }
    println!(
        "Saved generation {} as {format}, with {} cells",
        result.world.generation(),
        result.world.pattern().population()
    );
    Ok(())
}
