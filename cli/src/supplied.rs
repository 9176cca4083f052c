//! Feeds a search with the user's own soups.

use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use lifeboard_engine::search::Search;
use lifeboard_engine::{Error, Haul, Pattern, Rule, Topology, Tuning};
use lifeboard_formats::quoting::printable;
use lifeboard_formats::{Loaded, ReadOptions, sequence};

use crate::advice::explain;
use crate::console::{input_name, open_input};
use crate::{Console, interrupt};

/// Soups are handed to the threads once there are so many, or so many cells in all, or they have waited so long.
const SOUPS_AT_ONCE: usize = 2048;
const CELLS_AT_ONCE: f64 = 250_000.0;
const MAX_WAIT: Duration = Duration::from_secs(1);
/// A wider soup is refused, as is one with more cells than the search follows.
const MAX_SIDE: u32 = 1 << 20;

/// The soups that have been read and not yet run, each with its first line.
struct Queue {
    soups: Vec<(u64, Pattern)>,
    cells: f64,
    since: Instant,
}

impl Queue {
    fn new() -> Self {
        Self { soups: Vec::new(), cells: 0.0, since: Instant::now() }
    }

    fn push(&mut self, line: u64, soup: Pattern) {
        self.cells += soup.population().to_f64();
        self.soups.push((line, soup));
    }

    fn is_due(&self) -> bool {
        self.soups.len() == SOUPS_AT_ONCE || self.cells >= CELLS_AT_ONCE || self.since.elapsed() >= MAX_WAIT
    }
}

fn cells_of(loaded: &Loaded, rule: &Rule) -> Result<Pattern> {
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
        world.pattern().population() <= Search::MAX_CELLS.into() && bounds.width.max(bounds.height) <= MAX_SIDE.into(),
        "a soup may have {} cells, and be {MAX_SIDE} across",
        Search::MAX_CELLS
    );
    Ok(world.pattern().clone())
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
    mut after_batch: impl FnMut(&Haul),
) -> Result<Result<()>> {
    let (name, rule) = (input_name(Some(input)), haul.search.rule.clone());
    let options = ReadOptions { rule: sets_rule.then(|| rule.clone()), ..ReadOptions::default() };
    let source = open_input(Some(input), console.stdin)?;
    let source: Box<dyn Read> = if input.is_file() { source } else { Box::new(interrupt::Interruptible(source)) };
    // Returns whether all were done.
    let mut run = |soups: Vec<(u64, Pattern)>| match haul.run_supplied(&soups, tuning, &mut after_batch) {
        Err(Error::Cancelled) => Ok(false),
        result => result.map(|()| true),
    };
    let (mut queue, mut bad, mut goes_on) = (Queue::new(), 0, Ok(true));
    let read = sequence::for_each_pattern(source, |text| {
        let (line, loaded) = (text.line(), text.read(&options));
        let on_line = |error| anyhow!("{}: line {line}: {error}", name.display());
        let loaded = loaded.map_err(|error| anyhow!(error.in_file(name)));
        match loaded.and_then(|loaded| cells_of(&loaded, &rule).map_err(on_line)) {
            Ok(cells) => queue.push(line, cells),
            Err(error) => {
                bad += 1;
                // As with any remark, a closed stderr is no reason to stop.
                let _ = writeln!(console.stderr, "life: {}", printable(&error.to_string()));
            }
        }
        if queue.is_due() {
            goes_on = run(std::mem::take(&mut queue.soups));
            queue = Queue::new();
        }
        if let Ok(goes_on) = &mut goes_on {
            *goes_on &= !interrupt::is_pending();
        }
        matches!(goes_on, Ok(true))
    });
    let is_done = goes_on.map_err(explain)? && run(queue.soups).map_err(explain)?;
    Ok(match read {
        Err(error) => Err(error.in_file(name).into()),
        Ok(()) if !is_done => Err(anyhow!("stopped after {} soups", haul.soups())),
        Ok(()) if bad > 0 => Err(anyhow!("{bad} of the {} patterns were left out", bad + haul.soups())),
        Ok(()) => Ok(()),
    })
}
