//! Tells how a pattern grows, for `identify` and `census`.

use std::io::Write;

use anyhow::Result;
use lifeboard_engine::{Analysis, Error, Growth, GrowthKind, World};
use serde::Serialize;

use crate::objects::{Row, name_and_code};
use crate::report::{Record, field, fields};

/// A result that only adds to a command's answer, and is left out where it cannot be had.
pub(crate) fn if_possible<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Cancelled) => Err(Error::Cancelled),
        other => Ok(other.ok()),
    }
}

pub(crate) fn find(
    analysis: &Analysis,
    world: &World,
    watch: impl FnMut(f64) -> bool,
) -> Result<Option<Growth>, Error> {
    Ok(if_possible(analysis.growth(world, watch))?.flatten())
}

#[derive(Serialize)]
pub(crate) struct Json<'a> {
    kind: String,
    period: Option<u64>,
    speed: Option<&'a str>,
    apgcode: Option<&'a str>,
    output: Vec<Row<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exponent: Option<f64>,
}

/// It is an estimate, so further digits would mean nothing.
fn exponent(growth: &Growth) -> f64 {
    (growth.exponent * 10.0).round() / 10.0
}

pub(crate) fn json(growth: &Growth) -> Json<'_> {
    Json {
        kind: growth.kind.to_string(),
        period: growth.period,
        speed: growth.speed.as_deref(),
        apgcode: growth.apgcode.as_deref(),
        output: growth.output.iter().map(|(object, count)| Row::new(object.apgcode(), object.name(), *count)).collect(),
        exponent: (growth.kind == GrowthKind::Other).then(|| exponent(growth)),
    }
}

pub(crate) fn write_text(out: &mut dyn Write, growth: &Growth) -> Result<()> {
    field(out, "Growth:", growth)?;
    fields(out, "Output:", growth.output.iter().map(|(object, count)| format!("{count} x {}", name_and_code(object))))?;
    fields(out, "Code:", &growth.apgcode)
}

pub(crate) fn add_columns(record: Record, growth: Option<&Growth>) -> Record {
    record
        .text("growth", growth.map(|growth| growth.kind))
        .number("growth_period", growth.and_then(|growth| growth.period))
        .text("growth_speed", growth.and_then(|growth| growth.speed.as_ref()))
        .text("growth_apgcode", growth.and_then(|growth| growth.apgcode.as_ref()))
        .number("growth_exponent", growth.map(exponent))
}
