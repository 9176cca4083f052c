//! Times the commands for builders beside a search of the same patterns.
//!
//!     cargo bench -p lifeboard-cli --bench building

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use lifeboard_engine::search::{Collision, Collisions};
use lifeboard_engine::{Analysis, NamedPattern, Pattern, Rule, World, soup};
use lifeboard_formats::{Document, Format};

const SOUPS: u32 = 20_000;
const ROUNDS: usize = 3;

fn rle(cells: &Pattern) -> Vec<u8> {
    let mut text = Vec::new();
    lifeboard_formats::write(&Document::new(World::new(cells.clone())), Format::Rle, &mut text).expect("it is small");
    text
}

/// Every collision of three gliders, as RLE after RLE.
fn collisions() -> Result<Vec<u8>> {
    let ship = NamedPattern::find("glider").expect("it is built in").pattern();
    let (glider, shard) = (World::new(ship.clone()), (1, 1.try_into()?));
    let start = |collision: Collision| {
        let ships = collision
            .ships
            .iter()
            .map(|ship| Some(ship.pose.of(&glider, &Default::default()).ok()?.moved_to(&ship.corner)));
        ships.flatten().reduce(|a, b| a | b).as_ref().map(rle)
    };
    let (wanted, mut all) =
        (Collisions { rule: Rule::default(), ship, ships: 3, target: None, spread: 12, shard }, Vec::new());
    Analysis::default().collide(&wanted, start, |text| {
        all.extend(text);
        anyhow::Ok(())
    })?;
    Ok(all)
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let soups = (0..SOUPS).flat_map(|number| rle(&soup(&format!("k_bench{number}"))));
    std::fs::write(folder.path().join("soups.rle"), Vec::from_iter(soups))?;
    std::fs::write(folder.path().join("collisions.rle"), collisions()?)?;
    let seconds = |command: &str| {
        let (start, mut life) = (Instant::now(), Command::new(env!("CARGO_BIN_EXE_life")));
        ensure!(
            life.args(command.split(' ')).current_dir(&folder).stdout(Stdio::null()).status()?.success(),
            "{command}"
        );
        Ok(start.elapsed().as_secs_f64())
    };
    seconds("soup 4096x4096 --seed 1 --edges none -o soup.mc")?;
    seconds("run soup.mc -g 8192 -o ash.mc")?;
    println!("| Command | Seconds |\n|---|--:|");
    for command in [
        "search --input soups.rle",
        "census --each soups.rle --json",
        "search --input collisions.rle",
        "collide --gliders 3 --json",
        "info ash.mc",
        "find block ash.mc --count",
        "find glider ash.mc --up-to symmetry,phase --count",
        "fit Gosper-gun eater --near 44,30",
    ] {
        let times = (0..ROUNDS).map(|_| seconds(command)).collect::<Result<Vec<_>>>()?;
        println!("| `{command}` | {:.2} |", times.into_iter().fold(f64::INFINITY, f64::min));
    }
    Ok(())
}
