//! Runs a soup until it settles, and lists what it leaves: `cargo run --example census -- [ID]`.

use lifeboard_engine::{Analysis, Error, World, soup};

fn main() -> Result<(), Error> {
    let id = std::env::args().nth(1).unwrap_or_else(|| "k_demo0".into());
    let census = Analysis::default().census(&World::new(soup(&id)), |_progress| true)?;
    match census.lifespan() {
        Some(lifespan) => println!("{id} settles at generation {lifespan}"),
        None => println!("{id} does not settle"),
    }
    for found in &census.objects {
        let object = &found.object;
        println!("{:4} {} ({object})", found.places.len(), object.name().unwrap_or(object.apgcode().as_str()));
    }
    Ok(())
}
