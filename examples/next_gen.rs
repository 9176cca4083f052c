//! Steps a grid that is given as a list of rows: `cargo run --example next_gen`.

fn main() -> Result<(), lifeboard_engine::Error> {
    let glider = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]];
    for row in lifeboard_engine::next_gen(&glider)? {
        println!("{row:?}");
    }
    Ok(())
}
