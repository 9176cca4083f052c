//! Jumps the Gosper glider gun to generation 2^100: `cargo run --example far_future`.

use std::error::Error;

use lifeboard_engine::{Count, Universe};

fn main() -> Result<(), Box<dyn Error>> {
    let gun = lifeboard_formats::read(&include_bytes!("patterns/gun.rle")[..])?;
    let mut universe = Universe::new(gun.document.world)?;
    universe.advance(Count::power_of_two(100))?;
    let population = universe.population()?;
    println!("Generation {} has {population} cells", universe.generation());
    Ok(())
}
