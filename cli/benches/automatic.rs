//! Times the automatic choice of algorithm against the better of tiles and HashLife, on Golly's patterns of Life.
//!
//! `cargo bench -p lifeboard-cli --bench automatic` runs them all, and with `-- WORD` those whose path holds the word.
//! It needs Golly's patterns in `GOLLY_PATTERNS` or where Debian puts them.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use lifeboard_engine::{Algorithm, Control, Error, Topology, Tuning, Universe, World};

/// So many are taken, evenly from all.
const PATTERNS: usize = 56;
/// The generations are the first power of four at which the better algorithm takes so many seconds, or else the most.
const SHORTEST_RUN: f64 = 0.05;
const MOST_GENERATIONS: u64 = 1 << 40;
/// The two are run in turn so often, and the median time of each counts.
const ROUNDS: usize = 9;
/// The start of a process takes about as long, so no user could tell a smaller difference.
const UNNOTICED: f64 = 0.003;

fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in folder.read_dir().with_context(|| folder.display().to_string())? {
        let path = entry?.path();
        found.extend(if path.is_dir() { files(&path)? } else { vec![path] });
    }
    found.sort();
    Ok(found)
}

/// The seconds of a run, or infinity if they are more than `most`.
fn seconds(world: &World, generations: u64, algorithm: Option<Algorithm>, most: f64) -> Result<f64> {
    let start = Instant::now();
    let control = Control::watched(move |_| start.elapsed().as_secs_f64() < most);
    match Universe::with_tuning(world.clone(), Tuning { algorithm, control, ..Tuning::default() })?.advance(generations)
    {
        Err(Error::Cancelled) => Ok(f64::INFINITY),
        result => Ok(result.map(|()| start.elapsed().as_secs_f64())?),
    }
}

/// The better algorithm and its seconds. Each gets twice as long until one is done, since the other may take for ever.
fn better(world: &World, generations: u64) -> Result<(Algorithm, f64)> {
    let mut most = SHORTEST_RUN;
    loop {
        let hashlife = seconds(world, generations, Some(Algorithm::HashLife), most)?;
        let tiles = seconds(world, generations, Some(Algorithm::Tiles), most.min(hashlife))?;
        if tiles.min(hashlife).is_finite() {
            return Ok(if tiles < hashlife { (Algorithm::Tiles, tiles) } else { (Algorithm::HashLife, hashlife) });
        }
        most *= 4.0;
    }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() -> Result<()> {
    let word = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let collection = PathBuf::from(std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into()));
    let mut worlds = Vec::new();
    for path in [files(&collection.join("HashLife"))?, files(&collection.join("Life"))?].concat() {
        // The collection also has scripts, and patterns for boards and for other rules.
        let Ok(loaded) = lifeboard_formats::load(&path) else { continue };
        let world = loaded.document.world;
        if world.rule().is_life() && world.topology() == Topology::Plane {
            worlds.push((path.strip_prefix(&collection)?.display().to_string(), world));
        }
    }
    println!("| Pattern | Generations | Better | Its seconds | Automatic, times that |\n|---|--:|---|--:|--:|");
    let mut ratios = Vec::new();
    for (name, world) in (0..PATTERNS).filter_map(|number| worlds.get(number * worlds.len() / PATTERNS)) {
        if !name.contains(&word) {
            continue;
        }
        let mut generations = 256;
        let (algorithm, first) = loop {
            let (algorithm, best) = better(world, generations)?;
            if best >= SHORTEST_RUN || generations == MOST_GENERATIONS {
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
    println!("\nOf {}, {} are within 1.3 times, and {} within 2.", ratios.len(), within(1.3), within(2.0));
    Ok(())
}
