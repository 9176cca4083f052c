//! Adds up the results of searches.

use std::path::Path;

use lifeboard_engine::Haul;
use lifeboard_engine::search::Search;

use super::search_result::SearchResult;
use crate::error::{Error, ErrorKind, Remedy};
use crate::files::save::Destination;
use crate::text::stored_kind::StoredKind;

fn refusal(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsupported, cause)
}

/// An id that both would have, as the seeds `k` and `k1` both have `k10`.
fn shared_id(short: &Search, long: &Search) -> Option<String> {
    let digits =
        long.seed.strip_prefix(&short.seed).filter(|digits| digits.starts_with(|first| matches!(first, '1'..='9')))?;
    let first: u64 = format!("{digits}0").parse().ok()?;
    (first < short.soups && long.soups > 0 && short.symmetry.is_some()).then(|| long.id(0))
}

/// Whether searches with different seeds can be summed.
fn check_alike(known: &Search, new: &Search, any_seed: bool) -> Result<(), Error> {
    let symmetry_of = |search: &Search| search.symmetry.map_or("none (supplied soups)".into(), |own| own.to_string());
    let facts = |search: &Search| [search.rule.to_string(), symmetry_of(search), search.limit.to_string()];
    let mut pairs = ["rule", "symmetry", "limit"].into_iter().zip(facts(known).into_iter().zip(facts(new)));
    if let Some((name, (ours, theirs))) = pairs.find(|(_, (ours, theirs))| ours != theirs) {
        Err(refusal(format!("its {name} is {theirs}, not {ours}")))
    } else if !any_seed {
        Err(refusal(format!("its seed is {:?}, not {:?}", new.seed, known.seed)).with_remedy(Remedy::AllowAnySeed))
    } else if let Some(id) = shared_id(known, new).or_else(|| shared_id(new, known)) {
        Err(refusal(format!("the soup {id} would be counted twice, since one seed is the other with digits after it")))
    } else {
        Ok(())
    }
}

/// Whether `sum` holds all that `old` does.
fn supersedes(sum: &Haul, old: &Haul) -> bool {
    let is_extended = old.search.shards.get() == 1 && sum.search.soups > old.search.soups;
    let mut search = old.search.clone();
    search.soups = if is_extended { sum.search.soups } else { search.soups };
    let covered = |haul: &Haul| haul.soups().saturating_sub(haul.uncovered);
    sum.search == search
        && covered(sum) >= covered(old)
        && old.progress.iter().all(|(shard, done)| sum.progress.get(shard) >= Some(done))
}

impl SearchResult {
    /// The hauls stay in the order of their seeds.
    fn add_haul(&mut self, haul: Haul, any_seed: bool) -> Result<(), Error> {
        match self.0.binary_search_by(|known| known.search.seed.cmp(&haul.search.seed)) {
            Ok(_) if haul.search.symmetry.is_none() => {
                Err(refusal("its soups have the same ids as another's; give each search its own --seed"))
            }
            Ok(same) => self.0[same].merge(haul).map_err(|error| refusal(error.to_string())),
            Err(place) => {
                self.0.iter().try_for_each(|known| check_alike(&known.search, &haul.search, any_seed))?;
                self.0.insert(place, haul);
                Ok(())
            }
        }
    }

    /// Adds other shards of the same search. With `any_seed` it also takes other searches that have the same rule,
    /// symmetry and limit. No soup is counted twice.
    pub fn add(&mut self, other: Self, any_seed: bool) -> Result<(), Error> {
        // The first may be a sum over seeds already.
        let any_seed = any_seed || self.0.is_empty();
        other.0.into_iter().try_for_each(|haul| self.add_haul(haul, any_seed))
    }

    /// Saves it, unless that would replace a result with soups that this one lacks.
    pub fn save(&self, path: &Path, destination: &Destination) -> Result<(), Error> {
        let is_kept = |old: &Haul| self.0.iter().any(|haul| supersedes(haul, old));
        if StoredKind::at(path).is_some() && !destination.is_stream() && !Self::load(path)?.0.iter().all(is_kept) {
            let cause = "this holds soups that the sum lacks, and was not replaced";
            return Err(Error::new(ErrorKind::Protected, cause).in_file(path));
        }
        destination.save(|out| self.write(out))
    }
}
