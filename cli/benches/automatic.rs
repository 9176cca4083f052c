//! Times the automatic choice of algorithm against the better of tiles and HashLife.
//!
//!     cargo bench -p lifeboard-cli --bench automatic -- FILE...

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use lifeboard_engine::system::Algorithm;
use lifeboard_engine::{Control, Error, Topology, Tuning, Universe, World};

/// The generations are the first power of four at which the better algorithm takes so many seconds, or else the most.
const MIN_SECONDS: f64 = 0.05;
const MAX_GENERATIONS: u64 = 1 << 40;
/// The two are run in turn so often, and the median time of each counts.
const ROUNDS: usize = 5;
/// The start of a process takes about as long, so no user could tell a smaller difference.
const UNNOTICED: f64 = 0.003;

/// The seconds of a run, or infinity if they are more than `limit`.
fn seconds(world: &World, generations: u64, algorithm: Option<Algorithm>, limit: f64) -> Result<f64> {
    let start = Instant::now();
    let control = Control::watched(move |_| start.elapsed().as_secs_f64() < limit);
    match Universe::with_tuning(world.clone(), Tuning { algorithm, control, ..Tuning::default() })?.advance(generations)
    {
        Err(Error::Cancelled) => Ok(f64::INFINITY),
        result => Ok(result.map(|()| start.elapsed().as_secs_f64())?),
    }
}

/// The better algorithm and its seconds. Each gets twice as long until one is done, since the other may take for ever.
fn better(world: &World, generations: u64) -> Result<(Algorithm, f64)> {
    let mut limit = MIN_SECONDS;
    loop {
        let hashlife = seconds(world, generations, Some(Algorithm::HashLife), limit)?;
        let tiles = seconds(world, generations, Some(Algorithm::Tiles), limit.min(hashlife))?;
        if tiles.min(hashlife).is_finite() {
            return Ok(if tiles < hashlife { (Algorithm::Tiles, tiles) } else { (Algorithm::HashLife, hashlife) });
        }
        limit *= 4.0;
    }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() -> Result<()> {
    println!("| Pattern | Generations | Better | Its seconds | Automatic, times that |\n|---|--:|---|--:|--:|");
    let mut ratios = Vec::new();
    for file in std::env::args().skip(1).filter(|argument| !argument.starts_with('-')) {
        let Ok(loaded) = lifeboard_formats::load(&file) else { continue };
        let (name, world) = (Path::new(&file).file_name().unwrap_or_default().display(), &loaded.document.world);
        if world.topology() != Topology::Plane || world.rule().range() > 1 {
            continue;
        }
        let mut generations = 256;
        let (algorithm, first) = loop {
            let (algorithm, best) = better(world, generations)?;
            if best >= MIN_SECONDS || generations == MAX_GENERATIONS {
                break (algorithm, best);
            }
            generations *= 4;
        };
        let (mut bests, mut automatics) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            bests.push(seconds(world, generations, Some(algorithm), f64::INFINITY)?);
            automatics.push(seconds(world, generations, None, 20.0 * first + 1.0)?);
        }
        let [best, automatic] = [bests, automatics].map(median);
        let ratio = (automatic + UNNOTICED) / (best + UNNOTICED);
        println!("| {name} | 2^{} | {algorithm} | {best:.3} | {ratio:.2} |", generations.ilog2());
        ratios.push(ratio);
    }
    let within = |factor: f64| ratios.iter().filter(|&&ratio| ratio <= factor).count();
    println!("\nOf {}, {} are within 1.3 times, and {} within 2.5.", ratios.len(), within(1.3), within(2.5));
    Ok(())
}
