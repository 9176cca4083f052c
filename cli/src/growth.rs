//! Tells how a pattern grows, for `identify` and `census`.

use std::io::Write;

use anyhow::Result;
use lifeboard_engine::{Analysis, Count, Error, Growth, Kind, World};
use serde::Serialize;

use crate::objects::{Row, name_and_code};
use crate::report::{Integer, Record, fields};

/// The growth only adds to a command's answer, and is left out where it cannot be had.
pub(crate) fn find(
    analysis: &Analysis,
    world: &World,
    watch: impl FnMut(f64) -> bool,
) -> Result<Option<Growth>, Error> {
    match analysis.growth(world, watch) {
        Err(Error::Cancelled) => Err(Error::Cancelled),
        other => Ok(other.ok().flatten()),
    }
}

#[derive(Serialize)]
pub(crate) struct Json<'a> {
    kind: &'a str,
    period: Option<u64>,
    speed: Option<&'a str>,
    apgcode: Option<&'a str>,
    output: Vec<Row<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exponent: Option<f64>,
    codes: &'a [String],
    meeting: Option<Integer<&'a Count>>,
}

/// It is an estimate, so further digits would mean nothing.
fn exponent(growth: &Growth) -> f64 {
    (growth.exponent * 10.0).round() / 10.0
}

pub(crate) fn json(growth: &Growth) -> Json<'_> {
    Json {
        kind: growth.kind.word(),
        period: growth.period,
        speed: growth.speed.as_deref(),
        apgcode: growth.apgcode(),
        output: growth.output.iter().map(|(object, count)| Row::new(object.apgcode(), object.name(), *count)).collect(),
        exponent: (growth.kind == Kind::Growing).then(|| exponent(growth)),
        codes: &growth.codes,
        meeting: growth.meeting.as_ref().map(Integer),
    }
}

pub(crate) fn write_text(out: &mut dyn Write, growth: &Growth) -> Result<()> {
    fields(out, "", growth.meeting.iter().map(|at| format!("Near generation {at}, one part of it may meet another.")))?;
    fields(out, "Output:", growth.output.iter().map(|(object, count)| format!("{count} x {}", name_and_code(object))))?;
    fields(out, "Code:", &growth.codes)
}

pub(crate) fn add_columns(record: Record, growth: Option<&Growth>) -> Record {
    record
        .text("growth", growth.map(|growth| growth.kind))
        .number("growth_period", growth.and_then(|growth| growth.period))
        .text("growth_speed", growth.and_then(|growth| growth.speed.as_ref()))
        .text("growth_apgcode", growth.and_then(|growth| growth.apgcode()))
        .number("growth_exponent", growth.map(exponent))
}
