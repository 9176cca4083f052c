//! Questions for the solver.

use std::time::Duration;

use lifeboard_engine::solve::{self, Catalyst, Outside, Parent, Periodic, Solver};
use lifeboard_engine::{Error, Transform, World};
use lifeboard_formats::solving::{Partial, read_grid};
use num_bigint::BigInt;
use pyo3::prelude::*;

use crate::analysis::make_room;
use crate::calls::{Result, detached_for, invalid, warn};
use crate::convert::{Frame, Pair, point, read_options, rect, rule_on_plane, size, small};
use crate::document::Document;

#[pyclass(frozen, module = "lifeboard._native")]
pub(crate) struct Question(solve::Question);

/// Whether it came to its end, the patterns, their number, and what it proves if there is none.
type Answer = (bool, Vec<Document>, u64, String);

#[pymethods]
impl Question {
    /// With no margin, the outside is free.
    #[staticmethod]
    fn parent(pattern: &Document, generations: BigInt, margin: Option<BigInt>) -> Result<Self> {
        let margin = margin.map(|margin| small(&margin, "margin")).transpose()?;
        let (world, outside) =
            (pattern.world().without_marks(), margin.map_or(Outside::Free, |margin| Outside::Dead { margin }));
        Ok(Self(solve::Question::Parent(Parent { world, generations: small(&generations, "generations")?, outside })))
    }

    #[staticmethod]
    fn periodic_in_box(lengths: Pair, period: BigInt, movement: Pair, rule: &str) -> Result<Self> {
        let world = World::default().with_rule(rule_on_plane(rule)?);
        let in_box = Periodic::in_box(&world, size(&lengths)?.rect(), small(&period, "period")?);
        Ok(Self(solve::Question::Periodic(Periodic { movement: point(movement), ..in_box })))
    }

    #[staticmethod]
    fn periodic_from(
        py: Python,
        text: &str,
        margin: BigInt,
        period: BigInt,
        movement: Pair,
        rule: Option<&str>,
    ) -> Result<Self> {
        let partial = Partial::read(text.as_bytes(), None, &read_options(rule))?;
        warn(py, &partial.loaded.warnings)?;
        let Partial { loaded, unknown, bounds } = partial.with_margin(small(&margin, "margin")?);
        if unknown.is_empty() {
            return Err(invalid("no cell is unknown; mark some with ?, or give a margin"));
        }
        let (world, period) = (loaded.document.world, small(&period, "period")?);
        Ok(Self(solve::Question::Periodic(Periodic { world, unknown, bounds, period, movement: point(movement) })))
    }

    #[staticmethod]
    fn catalyst(pattern: &Document, region: Frame, generations: BigInt, clean: bool) -> Result<Self> {
        let (world, generations) = (pattern.world().without_marks(), small(&generations, "generations")?);
        Ok(Self(solve::Question::Catalyst(Catalyst { world, region: rect(region)?, generations, clean })))
    }

    #[staticmethod]
    fn grid(text: &str, rule: &str) -> Result<Self> {
        Ok(Self(solve::Question::Grid(read_grid(text.as_bytes(), rule_on_plane(rule)?)?)))
    }

    fn ask(
        &self,
        py: Python,
        goal: &str,
        symmetry: Vec<String>,
        max_population: Option<BigInt>,
        seconds: Option<f64>,
    ) -> Result<Answer> {
        let symmetry = symmetry.iter().map(|step| Transform::named(step).map_err(invalid)).collect::<Result<_>>()?;
        let max_population = max_population.map(|most| small(&most, "max_population")).transpose()?;
        let limit = seconds
            .map_or(Ok(Duration::MAX), Duration::try_from_secs_f64)
            .map_err(|_| invalid("seconds must not be negative"))?;
        detached_for(py, limit, |tuning| {
            let (solver, mut found, mut count) = (Solver { symmetry, max_population, tuning }, Vec::new(), None);
            let outcome = match goal {
                "any" => solver.find(&self.0).map(|world| found.extend(world)),
                "smallest" => solver.smallest(&self.0, |world| found = vec![world.clone()]).map(drop),
                "all" => solver.for_each(&self.0, |world| make_room(&found).map(|()| found.push(world))),
                "count" => solver.count(&self.0).map(|total| count = Some(total)),
                _ => return Err(invalid(format!("goal={goal:?} is not any, smallest, all or count"))),
            };
            let is_done = outcome != Err(Error::Cancelled);
            if is_done {
                outcome?;
            }
            let count = count.unwrap_or(found.len() as u64);
            Ok((is_done, found.into_iter().map(Document::from).collect(), count, solver.denial(&self.0)))
        })
    }
}
