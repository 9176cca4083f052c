//! Records what tiles and HashLife take on some patterns, as the traces on which the choice of algorithm is tested.
//!
//!     cargo bench -p lifeboard-cli --bench traces -- FILE... > TRACES.tsv
//!
//! `engine/src/universe/plane/replay.rs` says what the columns are.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use lifeboard_engine::system::Algorithm;
use lifeboard_engine::{Control, Error, Pattern, Topology, Tuning, Universe, World};

/// A series ends once it has taken so many seconds, or at generation 2^this.
const MAX_SECONDS: f64 = 1.0;
const MAX_EXPONENT: u32 = 26;
/// The population matters only while a soup settles.
const POPULATIONS: usize = 15;

fn forced(world: &World, algorithm: Algorithm) -> Result<Universe, Error> {
    Universe::with_tuning(world.clone(), Tuning { algorithm: Some(algorithm), ..Tuning::default() })
}

/// The seconds of a step, unless they are more than `limit`.
fn time(universe: &mut Universe, generations: u64, limit: f64) -> Option<f64> {
    let start = Instant::now();
    universe.set_control(Control::watched(move |_| start.elapsed().as_secs_f64() < limit));
    universe.advance(generations).ok().map(|()| start.elapsed().as_secs_f64())
}

/// The seconds of each step to a generation 2^k, with the blocks and the population there.
fn doubling(mut universe: Universe) -> Vec<[f64; 3]> {
    let mut total = 0.0;
    let step = |exponent: u32| {
        let seconds = time(&mut universe, 1 << exponent.saturating_sub(1), MAX_SECONDS - total)?;
        total += seconds;
        let cells = universe.pattern().ok()?;
        Some([seconds, blocks(&cells)?, cells.population().to_f64()])
    };
    (0..=MAX_EXPONENT).map_while(step).collect()
}

fn blocks(cells: &Pattern) -> Option<f64> {
    cells.sum_over_blocks(|_, _| 1).ok().map(|count| count.to_f64())
}

fn list(values: impl IntoIterator<Item = f64>, unit: f64) -> String {
    Vec::from_iter(values.into_iter().map(|value| format!("{:.0}", (value / unit).max(1.0)))).join(" ")
}

/// The line for a world, unless it is too slow to have one.
fn trace(world: &World) -> Result<Option<String>, Error> {
    let leap = |exponent: u32| time(&mut forced(world, Algorithm::HashLife).ok()?, 1 << exponent, MAX_SECONDS);
    let leaps = Vec::from_iter((0..=MAX_EXPONENT).step_by(2).map_while(leap));
    let (tiles, steps) = (doubling(forced(world, Algorithm::Tiles)?), doubling(forced(world, Algorithm::HashLife)?));
    // Blocks are stored once each, so the memory tells about how many differ.
    let distinct = world.pattern().memory_beyond(&Pattern::default()) as f64 / 800.0;
    let longer = if tiles.len() > steps.len() { &tiles } else { &steps };
    let column = |series: &[[f64; 3]], index: usize| Vec::from_iter(series.iter().map(|entry| entry[index]));
    let populations = [world.pattern().population().to_f64()].into_iter().chain(column(longer, 2).into_iter().skip(1));
    let fields = [
        list([distinct], 1.0),
        list(column(longer, 1), 1.0),
        list(populations.take(POPULATIONS), 1.0),
        list(column(&tiles, 0), 1e-6),
        list(column(&steps, 0), 1e-6),
        list(leaps, 1e-6),
    ];
    Ok((tiles.len().min(steps.len()) > 2).then(|| fields.join("\t")))
}

fn main() -> Result<()> {
    for file in std::env::args().skip(1).filter(|argument| !argument.starts_with('-')) {
        let Ok(loaded) = lifeboard_formats::load(&file) else { continue };
        let world = loaded.document.world;
        if world.topology() != Topology::Plane || forced(&world, Algorithm::HashLife).is_err() {
            continue;
        }
        if let Some(line) = trace(&world)? {
            println!("{}\t{line}", Path::new(&file).file_name().unwrap_or_default().display());
        }
    }
    Ok(())
}
