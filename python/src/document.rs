//! A pattern with its notes, and what is done to its cells.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lifeboard_engine::model::PatternBuilder;
use lifeboard_engine::{Analysis, Combine, Count, NamedPattern, Pattern, Point, Topology, Transform, World, system};
use lifeboard_formats::Loaded;
use num_bigint::BigInt;
use pyo3::prelude::*;

use crate::calls::{Result, detached, invalid, warn};
use crate::convert::{Frame, Pair, count, integer, point, rect, rule_spec, size, small, surface};

/// About what a cell takes in a list of tuples.
const BYTES_PER_LISTED_CELL: f64 = 256.0;

#[pyclass(frozen, module = "lifeboard._native")]
pub(crate) struct Document {
    pub(crate) document: lifeboard_formats::Document,
    /// The file that it comes of, so that a save keeps its form and loses nothing of it.
    pub(crate) source: Option<Arc<Loaded>>,
}

/// A board holds true states wherever that changes nothing about its future, so that equal boards have equal cells.
fn normal(world: World) -> World {
    let has_background_beyond_edges = world.rule().has_background() && !world.topology().axes().wraps();
    if has_background_beyond_edges { world } else { world.with_true_states() }
}

impl From<World> for Document {
    fn from(world: World) -> Self {
        Self { document: lifeboard_formats::Document::new(normal(world)), source: None }
    }
}

/// A world with other cells, which go across its joined edges. It fails if a cell or a state would be lost.
pub(crate) fn holding(world: &World, cells: Pattern) -> Result<World> {
    let (rule, topology, state) = (world.rule(), world.topology(), cells.highest_state());
    if state > rule.highest_state() {
        return Err(invalid(format!(
            "a cell has state {state}, but {rule} has only the states 0 to {}",
            rule.highest_state()
        )));
    }
    let refusal =
        |lost| invalid(format!("the {topology} has no room there for {lost} of the live cells; crop() cuts cells off"));
    Ok(world.clone().with_pattern(topology.try_place(&cells).map_err(refusal)?))
}

impl Document {
    pub(crate) fn world(&self) -> &World {
        &self.document.world
    }

    pub(crate) fn with_world(&self, world: World) -> Self {
        Self { document: self.document.with_world(normal(world)), source: self.source.clone() }
    }

    /// What it was loaded as, if that was from this file.
    pub(crate) fn source_at(&self, path: &Path) -> Option<&Loaded> {
        // To open a pipe would be to wait for its other end.
        let is_same = |own: &Path| path.is_file() && same_file::is_same_file(own, path).unwrap_or(false);
        self.source.as_deref().filter(|source| source.path.as_deref().is_some_and(is_same))
    }

    /// It keeps the notes of a file, but not those of a famous pattern that it no longer is.
    pub(crate) fn edited(&self, world: World) -> Self {
        let is_famous = self.document.name.as_deref().and_then(NamedPattern::find).is_some();
        let mut edited = self.with_world(world);
        if is_famous && self.source.as_ref().is_none_or(|source| source.path.is_none()) {
            (edited.document.name, edited.document.author, edited.document.comments) = Default::default();
        }
        edited
    }

    /// Some cells in its rule, surface and generation, under a name of their own.
    pub(crate) fn part(&self, cells: &Pattern, name: Option<&str>) -> Self {
        let mut part = Self::from(self.world().clone().with_pattern(self.world().topology().place(cells)));
        (part.document.name, part.document.embeds_rule) = (name.map(String::from), self.document.embeds_rule);
        part
    }

    /// Its cells, which are to go with those of another world.
    pub(crate) fn cells_for(&self, other: &World) -> Result<Pattern> {
        let own = self.world();
        if own.rule() != other.rule() {
            let rules = format!("one pattern has the rule {}, and the other {}", other.rule(), own.rule());
            return Err(invalid(format!("{rules}; with_rule() changes a rule")));
        } else if own.background() != other.background() {
            return Err(invalid("empty space is alive in one pattern and dead in the other; advance one of them by 1"));
        }
        Ok(own.pattern().clone())
    }
}

#[pymethods]
impl Document {
    #[staticmethod]
    fn from_cells(cells: Vec<(BigInt, BigInt, BigInt)>, rule: &str) -> Result<Self> {
        let (spec, mut builder) = (rule_spec(rule)?, PatternBuilder::default());
        let origin = cells.first().map(|(x, y, _)| (x.clone(), y.clone())).unwrap_or_default();
        for (x, y, state) in &cells {
            let [x, y] = [x - &origin.0, y - &origin.1]
                .map(|offset| i64::try_from(offset).ok().filter(|offset| offset.unsigned_abs() >> 62 == 0));
            let (x, y) =
                x.zip(y).ok_or_else(|| invalid("the cells are over 2**62 apart; shift() takes a pattern further"))?;
            builder.add_cell(x, y, small(state, "a state")?)?;
        }
        let empty = World::default().with_rule(spec.rule).with_topology(spec.topology);
        Ok(holding(&empty, builder.build().shift(&point(origin.into())))?.into())
    }

    fn notes(&self) -> (Option<String>, Option<String>, Vec<String>) {
        (self.document.name.clone(), self.document.author.clone(), self.document.comments.clone())
    }

    fn with_notes(&self, name: Option<String>, author: Option<String>, comments: Vec<String>) -> Self {
        let mut noted = self.with_world(self.world().clone());
        (noted.document.name, noted.document.author, noted.document.comments) = (name, author, comments);
        noted
    }

    fn is_loaded_from(&self, path: PathBuf) -> bool {
        self.source_at(&path).is_some()
    }

    fn rule(&self) -> String {
        self.world().rule().to_string()
    }

    fn edges(&self) -> &'static str {
        self.world().topology().kind().into()
    }

    fn surface(&self) -> Option<String> {
        self.world().topology().notation()
    }

    fn size(&self) -> Option<(u64, u64)> {
        self.world().topology().size().map(|size| (size.width(), size.height()))
    }

    fn generation(&self) -> BigInt {
        integer(self.world().generation().clone())
    }

    fn population(&self) -> BigInt {
        integer(self.world().pattern().population())
    }

    fn bounds(&self) -> Option<Frame> {
        let bounds = self.world().pattern().bounds()?;
        Some([integer(bounds.corner.x), integer(bounds.corner.y), integer(bounds.width), integer(bounds.height)])
    }

    fn state(&self, cell: Pair) -> u8 {
        self.world().pattern().state(&point(cell))
    }

    /// As offsets from the top-left of the bounds.
    fn offsets(&self) -> Result<Vec<(i64, i64)>> {
        let cells = self.world().pattern().moved_to(&Point::default());
        system::ensure_memory((cells.population().to_f64() * BYTES_PER_LISTED_CELL) as u64)?;
        Ok(cells.cells()?.collect())
    }

    fn has_cells_of(&self, other: &Self) -> bool {
        self.cells_for(other.world()).is_ok_and(|cells| cells == *other.world().pattern())
    }

    fn hash_of_cells(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self.world().pattern())
    }

    fn advance(&self, py: Python, generations: BigInt) -> Result<Self> {
        let is_back = generations < BigInt::ZERO;
        let generations: Count = count(if is_back { -generations } else { generations }, "generations")?;
        let world = detached(py, |tuning| match is_back {
            true => Ok(Analysis { tuning, ..Analysis::default() }.rewind(self.world(), &generations)?),
            false => Ok(self.world().advance_with(generations, &tuning)?),
        })?;
        Ok(self.with_world(world))
    }

    fn shift(&self, offset: Pair) -> Result<Self> {
        Ok(self.with_world(holding(self.world(), self.world().pattern().shift(&point(offset)))?))
    }

    fn transform(&self, py: Python, step: &str) -> Result<Self> {
        let (transform, world) = (Transform::named(step).map_err(invalid)?, self.world());
        let is_kept = world.rule().has_symmetry(transform) && world.topology().can_turn(transform);
        warn(
            py,
            (!is_kept).then(|| format!("after {step} the pattern may evolve differently under its rule and edges")),
        )?;
        Ok(self.with_world(detached(py, |_| Ok(world.clone().transformed(transform)?))?))
    }

    fn crop(&self, window: Frame) -> Result<Self> {
        Ok(self.edited(self.world().clone().with_pattern(self.world().pattern().crop(&rect(window)?))))
    }

    /// The result lies on the board that either has.
    fn combine(&self, py: Python, operator: char, other: &Self) -> Result<Self> {
        let (own, theirs) = (self.world(), other.world());
        let base = match (own.topology(), theirs.topology()) {
            (Topology::Plane, _) if theirs.topology() != Topology::Plane => {
                &theirs.clone().with_generation(own.generation().clone())
            }
            (board, other) if other == Topology::Plane || other == board => own,
            (board, other) => {
                return Err(invalid(format!("one pattern lies on a {board}, and the other on a {other}")));
            }
        };
        let how = match operator {
            '|' => Combine::Or,
            '&' => Combine::And,
            '^' => Combine::Xor,
            _ => Combine::AndNot,
        };
        let cells = detached(py, |_| {
            let (own, theirs) = (self.cells_for(base)?, other.cells_for(base)?);
            [&own, &theirs].into_iter().try_for_each(Pattern::ensure_memory_for_copy)?;
            // Cells that only take others away may hang over an edge.
            let adds = matches!(how, Combine::Or | Combine::Xor);
            let theirs = if adds { holding(base, theirs)?.pattern().clone() } else { base.topology().place(&theirs) };
            Ok(holding(base, own)?.pattern().combine(how, &theirs))
        })?;
        Ok(self.edited(base.clone().with_pattern(cells)))
    }

    fn with_rule(&self, rule: &str) -> Result<Self> {
        let (spec, own) = (rule_spec(rule)?, self.world());
        let refusal = || invalid(format!("the pattern has states of {} that {} lacks", own.rule(), spec.rule));
        let ruled = self.with_world(own.clone().try_with_rule(spec.rule.clone()).ok_or_else(refusal)?);
        match spec.topology.notation() {
            Some(edges) => ruled.with_edges(&edges, None),
            None => Ok(ruled),
        }
    }

    /// The cells keep their places if the lengths stay, and are else centred.
    pub(crate) fn with_edges(&self, edges: &str, lengths: Option<Pair>) -> Result<Self> {
        let (world, is_word) = (self.world().clone(), !edges.contains(char::is_numeric));
        let size = lengths.as_ref().map(size).transpose()?.or(world.topology().size().filter(|_| is_word));
        let topology = surface(edges, size)?;
        if topology == Topology::Plane || topology.lengths() == world.topology().lengths() {
            return Ok(self.with_world(world.with_topology(topology)));
        }
        let centred =
            world.centred_in(topology).ok_or_else(|| invalid(format!("the pattern does not fit a {topology}")))?;
        Ok(self.with_world(centred))
    }
}
