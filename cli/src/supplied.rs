//! Feeds a search with the user's own soups.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use lifeboard_engine::{Haul, Rule, States, Topology, Tuning};
use lifeboard_formats::{Error, Loaded, ReadOptions};

use crate::console::printable;
use crate::advice::explain;
use crate::{Console, interrupt};

/// Soups are handed to the threads once there are so many, or so many cells in all, or they have waited so long.
const SOUPS_AT_ONCE: usize = 2048;
const CELLS_AT_ONCE: f64 = 250_000.0;
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// A search counts a larger soup as unsettled.
const MOST_CELLS: u32 = 50_000;
const LONGEST_SIDE: u32 = 1 << 20;

pub(crate) fn name(input: &Path) -> &Path {
    if input == "-" { Path::new("stdin") } else { input }
}

fn cells_of(loaded: &Loaded, rule: &Rule) -> Result<States> {
    let world = &loaded.document.world;
    if let Some(warning) = loaded.warnings.first() {
        bail!("{warning}");
    }
    ensure!(world.rule() == rule, "it is for {}, and the search runs {rule}; --rule chooses", world.rule());
    ensure!(world.topology() == Topology::Plane, "it is on a {}, and a search runs on the plane", world.topology());
    ensure!(
        rule.background(world.generation()) == rule.background(&0u8.into()),
        "it is in an odd generation of a rule that alternates, and a soup begins in an even one"
    );
    let bounds = world.pattern().bounds().unwrap_or_default();
    ensure!(
        world.pattern().population() <= MOST_CELLS.into() && bounds.width.max(bounds.height) <= LONGEST_SIDE.into(),
        "a soup may have {MOST_CELLS} cells, and be {LONGEST_SIDE} across"
    );
    Ok(world.without_markers().as_ref().unwrap_or(world).states().clone())
}

/// Searches the patterns of a file, and reports the bad ones. Unless `sets_rule`, one for another rule is bad.
///
/// The outer error ends the search with no result. The inner one says why the result lacks some soups.
pub(crate) fn search(
    input: &Path,
    haul: &mut Haul,
    sets_rule: bool,
    tuning: &Tuning,
    console: &mut Console,
    mut keep_going: impl FnMut(&Haul) -> bool,
) -> Result<Result<()>> {
    let (name, rule, mut options) =
        (name(input), haul.search.rule.clone(), ReadOptions::default().with_keep_states(true));
    options.rule = sets_rule.then(|| rule.clone());
    let source: Box<dyn Read> = match input == "-" {
        true => Box::new(&mut *console.stdin),
        false => Box::new(File::open(input).map_err(|error| Error::from(error).in_file(input))?),
    };
    let source: Box<dyn Read> = if input.is_file() { source } else { Box::new(interrupt::Waiting(source)) };
    // Returns whether all were done.
    let mut run = |soups: &mut Vec<(u64, States)>| {
        let wanted = haul.soups() + soups.len() as u64;
        haul.run_supplied(&std::mem::take(soups), tuning, &mut keep_going)?;
        Ok(haul.soups() == wanted)
    };
    let (mut soups, mut bad, mut done) = (Vec::new(), 0, Ok(true));
    let (mut cells_waiting, mut last_run) = (0.0, Instant::now());
    let mut is_cut_short = false;
    let read = options.read_each(source, |line, loaded| {
        let placed = |error| anyhow!("{}: line {line}: {error}", name.display());
        match loaded
            .map_err(|error| anyhow!(error.in_file(name)))
            .and_then(|loaded| cells_of(&loaded, &rule).map_err(placed))
        {
            Ok(cells) => {
                cells_waiting += cells.pattern().population().to_f64();
                soups.push((line, cells));
            }
            Err(error) => {
                bad += 1;
                // As with any remark, a closed stderr is no reason to stop.
                let _ = writeln!(console.stderr, "life: {}", printable(&error.to_string()));
            }
        }
        if soups.len() == SOUPS_AT_ONCE || cells_waiting >= CELLS_AT_ONCE || last_run.elapsed() >= LONGEST_WAIT {
            done = run(&mut soups);
            (cells_waiting, last_run) = (0.0, Instant::now());
        }
        is_cut_short = interrupt::is_pending();
        matches!(done, Ok(true)) && !is_cut_short
    });
    let is_done = done.and_then(|is_done| Ok(is_done && !is_cut_short && run(&mut soups)?)).map_err(explain)?;
    Ok(match read {
        Err(error) => Err(error.in_file(name).into()),
        Ok(()) if !is_done => Err(anyhow!("stopped after {} soups", haul.soups())),
        Ok(()) if bad > 0 => Err(anyhow!("{bad} of the {} patterns were left out", bad + haul.soups())),
        Ok(()) => Ok(()),
    })
}
