//! What a pattern is, what it holds, and what a piece does in it. A report goes to Python as JSON.

use lifeboard_engine::analysis::{Copies, Placement, Reaction, UpTo};
use lifeboard_engine::{Analysis, Error, Pattern, Tuning, World, system};
use lifeboard_formats::report;
use num_bigint::BigInt;
use pyo3::prelude::*;

use crate::calls::{Result, detached};
use crate::convert::{Pair, json, point, small};
use crate::document::Document;

/// About what a small pattern takes, with its Python object.
const BYTES_PER_PATTERN: f64 = 4096.0;

pub(crate) fn analysis(limit: Option<&BigInt>, tuning: Tuning) -> Result<Analysis> {
    let usual = Analysis { tuning, ..Analysis::default() };
    Ok(Analysis { limit: limit.map_or(Ok(usual.limit), |limit| small(limit, "limit"))?, ..usual })
}

/// Fails, where to push would abort, if a list of patterns is about to double and cannot.
pub(crate) fn make_room<T>(patterns: &Vec<T>) -> std::result::Result<(), Error> {
    let is_full = patterns.len() == patterns.capacity();
    if is_full { system::ensure_memory((patterns.len() as f64 * BYTES_PER_PATTERN) as u64) } else { Ok(()) }
}

/// The cells of a piece in a pose and a place.
pub(crate) fn placed(piece: &World, placement: &Placement, tuning: &Tuning) -> std::result::Result<Pattern, Error> {
    Ok(placement.pose.of(piece, tuning)?.moved_to(&placement.corner))
}

#[pyfunction]
pub(crate) fn identify(py: Python, document: &Document, limit: Option<BigInt>, full: bool) -> Result<String> {
    detached(py, |tuning| {
        let (analysis, world) = (analysis(limit.as_ref(), tuning)?, document.world());
        let identity = analysis.identify(world)?;
        Ok(json(&match full {
            true => report::Identity::measured(&identity, world, &analysis)?,
            false => report::Identity::of(&identity, world),
        }))
    })
}

/// The report, and the generation that it is about.
#[pyfunction]
pub(crate) fn census(
    py: Python,
    document: &Document,
    limit: Option<BigInt>,
    places: bool,
) -> Result<(String, Document)> {
    detached(py, |tuning| {
        let (analysis, world) = (analysis(limit.as_ref(), tuning)?, document.world());
        let census = analysis.census(world, |_| true)?;
        let growth = analysis.growth_if_unsettled(world, &census)?;
        Ok((json(&report::Census::of(&census, growth.as_ref(), places)), document.with_world(census.world)))
    })
}

#[pyfunction]
pub(crate) fn split(py: Python, document: &Document) -> Result<Vec<Document>> {
    let parts = detached(py, |tuning| Ok(analysis(None, tuning)?.split(document.world())?))?;
    let name =
        |object: &lifeboard_engine::analysis::Object| object.name().unwrap_or(object.apgcode().as_str()).to_owned();
    Ok(parts.iter().map(|part| document.part(&part.cells, part.object.as_ref().map(name).as_deref())).collect())
}

fn copies(scene: &Document, needle: &Document, (symmetry, phase): (bool, bool), tuning: &Tuning) -> Result<Copies> {
    let (analysis, world) = (analysis(None, tuning.clone())?, scene.world());
    Ok(analysis.find(world, &needle.cells_for(world)?, UpTo { symmetry, phase })?)
}

#[pyfunction]
pub(crate) fn find(py: Python, scene: &Document, needle: &Document, up_to: (bool, bool)) -> Result<Vec<Document>> {
    detached(py, |tuning| {
        let (copies, mut found) = (copies(scene, needle, up_to, &tuning)?, Vec::new());
        system::ensure_memory((copies.count().to_f64() * BYTES_PER_PATTERN) as u64)?;
        let (shape, mut last) = (scene.world().excerpt(needle.world().pattern().clone()), None);
        copies.for_each(|Placement { pose, corner }| {
            tuning.control.check()?;
            // The copies come pose by pose.
            let cells = last
                .take()
                .filter(|(known, _)| *known == pose)
                .map_or_else(|| pose.of(&shape, &tuning), |(_, cells)| Ok(cells))?;
            found.push(scene.part(&cells.moved_to(&corner), needle.document.name.as_deref()));
            last = Some((pose, cells));
            Ok::<(), Error>(())
        })?;
        Ok(found)
    })
}

#[pyfunction]
pub(crate) fn replace(
    py: Python,
    scene: &Document,
    old: &Document,
    new: &Document,
    up_to: (bool, bool),
    offset: Option<Pair>,
) -> Result<Document> {
    detached(py, |tuning| {
        let (copies, new) = (copies(scene, old, up_to, &tuning)?, new.cells_for(scene.world())?);
        Ok(scene.edited(analysis(None, tuning)?.replace(&copies, &new, offset.map(point).as_ref())?))
    })
}

/// Each distinct reaction, with a piece that gives it and the number of those.
#[pyfunction]
pub(crate) fn fit(
    py: Python,
    scene: &Document,
    piece: &Document,
    near: Option<Pair>,
    reach: BigInt,
    limit: Option<BigInt>,
) -> Result<Vec<(String, Document, usize)>> {
    let (world, near) = (scene.world(), near.map(point));
    let (cells, name) = (piece.cells_for(world)?, piece.document.name.as_deref());
    let usual = Reaction::usual_limit(world, &near.as_ref().map_or(cells.clone(), |near| cells.moved_to(near)));
    detached(py, |tuning| {
        let analysis = analysis(Some(&limit.unwrap_or(usual.into())), tuning)?;
        let row = |reaction: &Reaction, cells: &Pattern, count| {
            (json(&report::Reaction::from(reaction)), scene.part(cells, name), count)
        };
        let Some(near) = near else { return Ok(vec![row(&analysis.reaction(world, &cells)?, &cells, 1)]) };
        let (fits, shape) = (analysis.fit(world, &cells, &near, small(&reach, "reach")?)?, world.excerpt(cells));
        let rows = fits.iter().zip(analysis.reactions(world, &fits)?);
        rows.map(|(fit, reaction)| {
            Ok(row(&reaction, &placed(&shape, &fit.placements[0], &analysis.tuning)?, fit.placements.len()))
        })
        .collect()
    })
}
