//! Python's numbers and words as the engine's values, and reports as JSON.

use lifeboard_engine::model::Surface;
use lifeboard_engine::{Coord, Count, Point, Rect, Size, Topology};
use lifeboard_formats::{ReadOptions, RuleSpec};
use num_bigint::{BigInt, BigUint};
use pyo3::prelude::*;
use serde::Serialize;

use crate::calls::{Result, invalid};

pub(crate) type Pair = [BigInt; 2];
/// The top-left cell, the width and the height.
pub(crate) type Frame = [BigInt; 4];

/// As on the command line.
const MAX_BITS: u64 = 1 << 19;

pub(crate) fn count(number: BigInt, name: &str) -> Result<Count> {
    let number = BigUint::try_from(number).map_err(|_| invalid(format!("{name} must not be negative")))?;
    if number.bits() > MAX_BITS + 1 {
        Err(invalid(format!("the limit of {name} is 2**524288")))
    } else {
        Ok(Count::from_le_bytes(&number.to_bytes_le()))
    }
}

/// A number that must fit a machine word. It raises ValueError, where PyO3 would raise OverflowError.
pub(crate) fn small<T: for<'a> TryFrom<&'a BigInt>>(number: &BigInt, name: &str) -> Result<T> {
    T::try_from(number)
        .map_err(|_| invalid(format!("{name} is {}", if *number < BigInt::ZERO { "negative" } else { "too large" })))
}

pub(crate) fn point([x, y]: Pair) -> Point {
    let [x, y] = [x, y].map(|number| Coord::from_le_bytes(&number.to_signed_bytes_le()));
    Point { x, y }
}

pub(crate) fn rect([x, y, width, height]: Frame) -> Result<Rect> {
    let rect = Rect::new(point([x, y]), count(width, "the width")?, count(height, "the height")?);
    if rect.width.is_zero() || rect.height.is_zero() {
        Err(invalid("the width and the height must be above 0"))
    } else {
        Ok(rect)
    }
}

pub(crate) fn size([width, height]: &Pair) -> Result<Size> {
    Ok(Size::new(small(width, "the width")?, small(height, "the height")?)?)
}

pub(crate) fn integer(number: impl Into<Coord>) -> BigInt {
    BigInt::from_signed_bytes_le(&number.into().to_le_bytes())
}

/// Python's own `int` refuses a text of over 4300 digits.
#[pyfunction]
pub(crate) fn parse_integer(text: &str) -> Result<BigInt> {
    text.parse().map_err(invalid)
}

pub(crate) fn json(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("a report has only text for keys")
}

/// Rule files are looked for in the current folder too.
pub(crate) fn read_options(rule: Option<&str>) -> ReadOptions {
    ReadOptions { rule_name: rule.map(String::from), rule_folders: vec![".".into()], ..ReadOptions::default() }
}

pub(crate) fn rule_spec(text: &str) -> Result<RuleSpec> {
    Ok(read_options(None).find_rule(text)?)
}

/// The surface of a word, or of Golly's notation. A word needs a size, unless it is that of the plane.
pub(crate) fn surface(edges: &str, size: Option<Size>) -> Result<Topology> {
    let topology = match (Surface::named(edges), size) {
        (Some(Surface::Plane), _) => return Ok(Topology::Plane),
        (Some(kind), Some(size)) => Topology::Bounded(size).with_kind(kind).map_err(invalid)?,
        (Some(_), None) => return Err(invalid(format!("edges={edges:?} needs a size"))),
        (None, _) if edges.contains(char::is_numeric) => edges.trim_start_matches(':').parse().map_err(invalid)?,
        (None, _) => {
            let words =
                "none, dead, wrap, klein, cross, sphere, shifted, tube, strip, or Golly's notation such as T80+3,50";
            return Err(invalid(format!("edges={edges:?} is not {words}")));
        }
    };
    match size.zip(topology.size()) {
        Some((wanted, made)) if wanted != made => {
            Err(invalid(format!("the board is {wanted}, and cannot be a {topology}")))
        }
        _ => Ok(topology),
    }
}

/// The rule, and the surface that its suffix or else `edges` gives.
pub(crate) fn space(rule: &str, edges: &str, size: Size) -> Result<RuleSpec> {
    let spec = rule_spec(rule)?;
    Ok(RuleSpec { topology: surface(spec.topology.notation().as_deref().unwrap_or(edges), Some(size))?, ..spec })
}

/// The rule of something that happens on the plane alone.
pub(crate) fn rule_on_plane(text: &str) -> Result<lifeboard_engine::Rule> {
    match rule_spec(text)? {
        RuleSpec { rule, topology: Topology::Plane } => Ok(rule),
        RuleSpec { topology, .. } => {
            Err(invalid(format!("this works on the unbounded plane, and the rule gives a {topology}")))
        }
    }
}
