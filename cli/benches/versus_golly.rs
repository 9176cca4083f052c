//! Times `life` and Golly's `bgolly` on the same work, and checks that they end with the same cells.
//!
//! `cargo bench -p lifeboard-cli --bench versus_golly` runs every row, and with `-- WORD` those whose name holds the word.
//! It needs `bgolly` on the path, and Golly's patterns in `GOLLY_PATTERNS` or where Debian puts them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use lifeboard_engine::Pattern;

const LIFE: &str = env!("CARGO_BIN_EXE_life");
const ROUNDS: usize = 3;

/// The name, a pattern of Golly's or the arguments of `life soup`, the generations, and bgolly's better algorithm.
const ROWS: &[(&str, &str, u64, &str)] = &[
    ("4096x4096 torus", "4096x4096 --edges wrap", 200, "QuickLife"),
    ("1024x1024 torus, HighLife", "1024x1024 --edges wrap --rule B36/S23", 1000, "QuickLife"),
    ("1024x1024 torus, B3/S2-i34q", "1024x1024 --edges wrap --rule B3/S2-i34q", 1000, "QuickLife"),
    ("1024x1024 torus, Snowflakes", "1024x1024 --edges wrap --rule Snowflakes", 1000, "QuickLife"),
    ("1024x1024 Klein bottle", "1024x1024 --edges klein", 1000, "QuickLife"),
    ("1024x1024 soup, B026/S1", "1024x1024 --edges none --rule B026/S1", 1000, "QuickLife"),
    ("2048x2048 soup", "2048x2048 --edges none", 10_000, "QuickLife"),
    ("2048x2048 soup, HighLife", "2048x2048 --edges none --rule B36/S23", 10_000, "QuickLife"),
    ("2048x2048 soup, B3/S2-i34q", "2048x2048 --edges none --rule B3/S2-i34q", 10_000, "QuickLife"),
    ("Lidka", "Life/Methuselahs/lidka-predecessor.rle", 29_056, "QuickLife"),
    ("metapixel-galaxy", "HashLife/metapixel-galaxy.mc.gz", 1 << 20, "HashLife"),
    ("catacryst", "HashLife/catacryst.mc", 1 << 24, "HashLife"),
    ("totalperiodic", "HashLife/totalperiodic.mc", 1 << 20, "HashLife"),
    ("ruler", "HashLife/ruler.mc", 1 << 36, "HashLife"),
    ("gotts-dots", "HashLife/gotts-dots.mc", 1 << 24, "HashLife"),
    ("unlimited-novelty", "HashLife/unlimited-novelty.mc", 1 << 16, "HashLife"),
    ("1024x1024 torus, Star Wars", "1024x1024 --edges wrap --rule 345/2/4", 80, "Generations"),
    ("512x512 soup, Brian's Brain", "512x512 --edges none --rule /2/3", 600, "Generations"),
    ("1024x1024 torus, Bosco's Rule", "1024x1024 --edges wrap --rule 5,34,45,34,58", 1000, "Larger than Life"),
    ("WireWorld's primes", "WireWorld/primes.mc", 1 << 22, "RuleLoader"),
    ("Evoloop", "Loops/Evoloop.rle", 12_000, "RuleLoader"),
];

/// Runs a command to its end, and returns the seconds that it took.
fn run(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let output = command.stdout(Stdio::null()).output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(start.elapsed().as_secs_f64())
}

/// The cells of a file without their position, which bgolly does not keep.
fn shape(file: &Path) -> Result<Pattern> {
    let cells = lifeboard_formats::load(file)?.document.world.pattern().clone();
    Ok(cells.shift(&-&cells.bounds().unwrap_or_default().corner))
}

fn main() -> Result<()> {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let collection = PathBuf::from(std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into()));
    let rules = format!("{}/../Rules/", collection.display());
    let folder = tempfile::tempdir()?;
    println!("| Work | Generations | `life`, s | `bgolly`, s | Times as fast |\n|---|--:|--:|--:|--:|");
    for &(name, source, generations, algorithm) in ROWS.iter().filter(|row| row.0.contains(&wanted)) {
        let mut input = collection.join(source);
        if source.contains(" --") {
            input = folder.path().join("soup.rle");
            run(Command::new(LIFE).args(["soup", "--seed", "1", "-o"]).arg(&input).args(source.split(' ')))?;
        }
        let count = generations.to_string();
        // bgolly is told the generation to end at.
        let last = (lifeboard_formats::load(&input)?.document.world.generation() + &generations.into()).to_string();
        let command = |program: &str, args: &[&str]| {
            let mut command = Command::new(program);
            command.args(args);
            command
        };
        let ours = || command(LIFE, &["run", "-g", &count, "--json"]);
        let theirs = || command("bgolly", &["-q", "-q", "-a", algorithm, "-s", &rules, "-M", "4000", "-m", &last]);

        let extension = if algorithm == "HashLife" { "mc" } else { "rle" };
        let [our_file, their_file] = ["ours", "theirs"].map(|stem| folder.path().join(stem).with_extension(extension));
        run(ours().arg("-o").args([&our_file, &input]))?;
        run(theirs().arg("-o").args([&their_file, &input]))?;
        ensure!(shape(&our_file)? == shape(&their_file)?, "{name}: the results differ");

        // They take turns, so that a slow spell of the machine falls on both.
        let mut seconds = [[0.0; ROUNDS]; 2];
        for round in 0..ROUNDS {
            for (seconds, mut command) in seconds.iter_mut().zip([ours(), theirs()]) {
                seconds[round] = run(command.arg(&input))?;
            }
        }
        seconds.iter_mut().for_each(|seconds| seconds.sort_by(f64::total_cmp));
        let [ours, theirs] = seconds.map(|seconds| seconds[ROUNDS / 2]);
        let count = if generations.is_power_of_two() { format!("2^{}", generations.ilog2()) } else { count };
        println!("| {name} | {count} | {ours:.3} | {theirs:.2} | {:.1} |", theirs / ours);
    }
    Ok(())
}
