//! Splits a pattern that repeats into objects: the smallest groups of cells that evolve alone as they do together.
//!
//! The cells of all phases are first joined into islands: a cell goes with those that touch it, and with those around
//! it one generation before. Alone, an island then has all its survivals and births. It can only go wrong by a birth
//! too many, at a site that other islands used to crowd. Islands are joined until no such site is left.

use super::disjoint_sets::Sets;
use super::rule_on_surface::{ITSELF, Influence, RuleOnSurface};
use crate::model::area::Cell;
use crate::model::state_cell::StateCell;

/// Among more islands than this, the first way to mend a site is taken, since trying all could take too long.
const MAX_ISLANDS_TO_COMPARE: usize = 12;

/// A dead cell that stays dead.
struct Site {
    time: i64,
    /// The bits that islands give to its neighbourhood.
    shares: Vec<(usize, u16)>,
}

/// A group that alone would give birth at a site, and the other groups there, one of which it must join.
fn fault(rule_on_surface: &RuleOnSurface, site: &Site, groups: &mut Sets) -> Option<(usize, Vec<usize>)> {
    let shares: Vec<_> = site.shares.iter().map(|&(island, bit)| (groups.find(island), bit)).collect();
    let mut present: Vec<_> = shares.iter().map(|share| share.0).collect();
    present.sort_unstable();
    present.dedup();
    let bits = |group| shares.iter().filter(move |share| share.0 == group).map(|share| share.1);
    let faulty = present.iter().position(|&group| rule_on_surface.lives(site.time, bits(group)))?;
    Some((present.remove(faulty), present))
}

/// Joins as few islands as leaves no fault.
fn join_islands(rule_on_surface: &RuleOnSurface, sites: &[Site], mut groups: Sets, compare: bool) -> Sets {
    loop {
        let (mut joined, mut choice) = (false, None);
        for site in sites {
            match fault(rule_on_surface, site, &mut groups) {
                Some((faulty, others)) if others.len() == 1 => {
                    groups.join(faulty, others[0]);
                    joined = true;
                }
                found => choice = choice.or(found),
            }
        }
        match choice {
            _ if joined => {}
            None => return groups,
            Some((faulty, others)) if compare => {
                let attempts = others.into_iter().map(|other| {
                    let mut groups = groups.clone();
                    groups.join(faulty, other);
                    join_islands(rule_on_surface, sites, groups, compare)
                });
                return attempts.max_by_key(|groups| groups.clone().labels().1).unwrap_or(groups);
            }
            Some((faulty, others)) => groups.join(faulty, others[0]),
        }
    }
}

/// The phases of each object. The last phase is followed by the first, moved by `shift`.
pub(super) fn split(
    rule_on_surface: &RuleOnSurface,
    phases: &[Vec<StateCell>],
    shift: Cell,
) -> Vec<Vec<Vec<StateCell>>> {
    let (mut islands, mut sites) = (Sets::new(phases.iter().map(Vec::len).sum()), Vec::<Site>::new());
    let mut first = 0;
    for (time, cells) in phases.iter().enumerate() {
        let (next, next_first, moved) = match phases.get(time + 1) {
            Some(next) => (next, first + cells.len(), Cell::default()),
            None => (&phases[0], 0, shift),
        };
        let influences = rule_on_surface.influences(cells);
        let mut dead = Vec::with_capacity(influences.len());
        let source = |influence: &Influence| first + influence.source as usize;
        for site in influences.chunk_by(|a, b| a.site == b.site) {
            let alive = site.iter().find(|influence| influence.bit & ITSELF != 0);
            if alive.is_none() && !rule_on_surface.lives(time as i64, site.iter().map(|influence| influence.bit)) {
                dead.push(site);
                continue;
            }
            let successor = rule_on_surface
                .axes
                .locate(site[0].site - moved)
                .and_then(|cell| next.binary_search_by_key(&cell, |next| next.cell()).ok());
            if let Some(cell) = successor.map(|index| next_first + index).or(alive.map(source)) {
                site.iter().for_each(|influence| islands.join(cell, source(influence)));
            }
        }
        // Nearly all of these border one island only, and cannot go wrong.
        dead.retain(|site| site[1..].iter().any(|other| islands.find(source(other)) != islands.find(source(&site[0]))));
        let shares = |site: &[Influence]| site.iter().map(|influence| (source(influence), influence.bit)).collect();
        sites.extend(dead.into_iter().map(|site| Site { time: time as i64, shares: shares(site) }));
        first += cells.len();
    }

    let (island_of, count) = islands.labels();
    sites.iter_mut().flat_map(|site| &mut site.shares).for_each(|source| source.0 = island_of[source.0] as usize);
    sites.retain(|Site { shares, .. }| shares.iter().any(|share| share.0 != shares[0].0));
    let (object_of, count) =
        join_islands(rule_on_surface, &sites, Sets::new(count), count <= MAX_ISLANDS_TO_COMPARE).labels();
    let mut objects = vec![vec![Vec::new(); phases.len()]; count];
    let cells = phases.iter().enumerate().flat_map(|(time, cells)| cells.iter().map(move |&cell| (time, cell)));
    for ((time, cell), island) in cells.zip(island_of) {
        objects[object_of[island as usize] as usize][time].push(cell);
    }
    objects
}
