//! Steps a glider, and keeps its generations as an insta snapshot: `cargo test -p lifeboard-examples --example snapshot`.
//!
//! A pattern's `Debug` form is its picture under its position, so a review of the snapshot shows the glider move.

use std::error::Error;

use lifeboard_engine::Pattern;

fn flight() -> Result<String, Box<dyn Error>> {
    let glider: Pattern = ".O./..O/OOO".parse()?;
    let mut text = String::new();
    for generation in 0..=4 {
        text += &format!("Generation {generation}: {:?}\n", glider.advance(generation)?);
    }
    Ok(text)
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", flight()?);
    Ok(())
}

#[test]
fn a_glider_moves() {
    insta::assert_snapshot!(flight().unwrap());
}
