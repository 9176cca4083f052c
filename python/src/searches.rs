//! Soups, searches of many soups, and collisions.

use std::num::NonZeroU64;
use std::path::PathBuf;

use lifeboard_engine::search::{Collision, Collisions, Search, SoupSymmetry};
use lifeboard_engine::{Error, Haul, Rule, World};
use lifeboard_formats::report;
use lifeboard_formats::save::{Content, Destination};
use lifeboard_formats::store::SearchResult;
use num_bigint::BigInt;
use pyo3::prelude::*;

use crate::analysis::{analysis, make_room, placed};
use crate::calls::{Failure, Result, detached, invalid, warn};
use crate::convert::{Pair, json, rule_on_plane, size, small, space};
use crate::document::Document;

fn symmetry_under(py: Python, name: &str, rule: &Rule) -> Result<SoupSymmetry> {
    let names = || Vec::from_iter(SoupSymmetry::all().map(|symmetry| symmetry.to_string())).join(", ");
    let symmetry =
        SoupSymmetry::named(name).ok_or_else(|| invalid(format!("the symmetry {name:?} is none of {}", names())))?;
    warn(
        py,
        (!symmetry.is_kept_by(rule))
            .then(|| format!("{rule} does not keep the symmetry {symmetry}, so soups will lose it")),
    )?;
    Ok(symmetry)
}

fn shard([part, parts]: &Pair) -> Result<(u64, NonZeroU64)> {
    let pair = u64::try_from(part).ok().zip(u64::try_from(parts).ok().and_then(NonZeroU64::new));
    pair.filter(|&(part, parts)| (1..=parts.get()).contains(&part))
        .ok_or_else(|| invalid("a shard is (i, k) with i from 1 to k"))
}

#[pyfunction]
pub(crate) fn random_soup(
    py: Python,
    lengths: Pair,
    seed: BigInt,
    density: f64,
    rule: &str,
    edges: &str,
) -> Result<Document> {
    if !(0.0..=1.0).contains(&density) {
        return Err(invalid("the density is from 0 to 1"));
    }
    let (size, seed) = (size(&lengths)?, small(&seed, "the seed")?);
    let spec = space(rule, edges, size)?;
    let cells = detached(py, |_| Ok(spec.rule.random_soup(size, density, seed)?))?;
    Ok(World::default().with_topology(spec.topology).with_true_states().with_rule(spec.rule).with_pattern(cells).into())
}

#[pyfunction]
pub(crate) fn soup_of_search(py: Python, id: &str, symmetry: &str, rule: &str) -> Result<Document> {
    let rule = rule_on_plane(rule)?;
    let cells = symmetry_under(py, symmetry, &rule)?.soup(id);
    Ok(Document::from(World::default().with_rule(rule)).part(&cells, Some(id)))
}

#[pyclass(frozen, module = "lifeboard._native")]
pub(crate) struct Hauls(SearchResult);

#[pymethods]
impl Hauls {
    #[staticmethod]
    fn read(text: &[u8]) -> Result<Self> {
        Ok(Self(SearchResult::read(text)?))
    }

    #[staticmethod]
    fn load(path: PathBuf) -> Result<Self> {
        Ok(Self(SearchResult::load(path)?))
    }

    #[staticmethod]
    fn sum(parts: Vec<PyRef<Self>>, any_seed: bool) -> Result<Self> {
        let mut sum = SearchResult(Vec::new());
        for (index, part) in parts.iter().enumerate() {
            let added = sum.add(part.0.clone(), any_seed).map_err(|error| PyErr::from(Failure::from(error)));
            added.map_err(|error| {
                invalid(format!("result {index} does not go with those before it: {}", error.value(part.py())))
            })?;
        }
        if parts.is_empty() { Err(invalid("there is nothing to merge")) } else { Ok(Self(sum)) }
    }

    fn write(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.0.write(&mut bytes)?;
        Ok(bytes)
    }

    fn save(&self, path: PathBuf) -> Result<()> {
        Ok(self.0.save(&path, &Destination::open(&path, Content::SearchResult)?)?)
    }

    fn report(&self) -> String {
        json(&report::Search::of(&self.0.0))
    }
}

#[pyfunction]
pub(crate) fn search(
    py: Python,
    seed: String,
    soups: BigInt,
    part: Pair,
    rule: &str,
    symmetry: &str,
    limit: Option<BigInt>,
) -> Result<Hauls> {
    let (rule, soups, (part, shards)) = (rule_on_plane(rule)?, small(&soups, "soups")?, shard(&part)?);
    let symmetry = Some(symmetry_under(py, symmetry, &rule)?);
    detached(py, |tuning| {
        let analysis = analysis(limit.as_ref(), tuning)?;
        let mut haul = Haul::new(Search { seed, soups, limit: analysis.limit, shards, symmetry, rule });
        haul.progress.insert(part, 0);
        haul.run(part, &analysis.tuning, |_| {})?;
        Ok(Hauls(SearchResult(vec![haul])))
    })
}

/// The fields of the Python half's `Setup`.
#[derive(FromPyObject)]
pub(crate) struct Setup<'py> {
    ships: BigInt,
    ship: PyRef<'py, Document>,
    target: Option<PyRef<'py, Document>>,
    makes: Option<PyRef<'py, Document>>,
    spread: BigInt,
    shard: Pair,
    limit: Option<BigInt>,
}

/// The census of each collision, and its cells.
#[pyfunction]
pub(crate) fn collide(py: Python, setup: Setup) -> Result<Vec<(String, Document)>> {
    let ship = setup.ship.world().excerpt(setup.ship.world().pattern().clone());
    let [target, makes] =
        [&setup.target, &setup.makes].map(|part| part.as_ref().map(|part| part.cells_for(&ship)).transpose());
    let (makes, limit) = (makes?, setup.limit);
    let collisions = Collisions {
        rule: ship.rule().clone(),
        ship: ship.pattern().clone(),
        ships: small(&setup.ships, "the number of ships")?,
        target: target?,
        spread: small(&setup.spread, "spread")?,
        shard: shard(&setup.shard)?,
    };
    detached(py, |tuning| {
        let (analysis, mut found) = (analysis(limit.as_ref(), tuning)?, Vec::new());
        let product = makes.map(|cells| analysis.product(&ship.clone().with_pattern(cells))).transpose()?;
        let row = |Collision { ships, census }| {
            let add = |cells, placement| placed(&ship, placement, &analysis.tuning).map(|ship| ship | cells);
            let cells = ships.iter().try_fold(collisions.target.clone().unwrap_or_default(), add)?;
            Ok((json(&report::Census::of(&census, None, false)), ship.clone().with_pattern(cells).into()))
        };
        let select = |collision: Collision| {
            product.as_ref().is_none_or(|product| product.is_left_by(&collision.census)).then(|| row(collision))
        };
        analysis.collide(&collisions, select, |row: std::result::Result<_, Error>| {
            make_room(&found)?;
            row.map(|row| found.push(row))
        })?;
        Ok(found)
    })
}
