//! The values of `--edges`.

use std::ffi::OsStr;

use anyhow::Result;
use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Command};
use lifeboard_engine::Topology;
use lifeboard_engine::model::Surface;

use super::{one_of, words};

/// The words that are understood besides those that the help offers.
const ALIASES: [(&str, Surface); 2] = [("plane", Surface::Plane), ("torus", Surface::Torus)];

pub(super) fn needs_more_lengths(kind: Surface, topology: Topology) -> bool {
    let needed = if matches!(kind, Surface::Tube | Surface::Strip) { 1 } else { 2 };
    topology.lengths().iter().flatten().count() < needed
}

/// The usual surface of a kind with the lengths of another, which has all that it needs. One of that kind stays.
pub(super) fn like(kind: Surface, other: Topology) -> Result<Topology> {
    if other.kind() == kind {
        return Ok(other);
    }
    let lengths = other.lengths().map(|length| length.unwrap_or(0) as i64);
    // A tube or a strip keeps its width if there is one. Otherwise the top and the bottom are shifted or twisted.
    let marked = usize::from(lengths[0] == 0 || !matches!(kind, Surface::Tube | Surface::Strip));
    Ok(Topology::new(kind.axes(lengths, marked, (kind == Surface::ShiftedTorus).into()))?)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edges {
    Of(Surface),
    Exactly(Topology),
}

/// Reads Golly's notation, which has digits, or else a word. Help and completions offer the words.
#[derive(Clone)]
pub(super) struct EdgesParser;

impl TypedValueParser for EdgesParser {
    type Value = Edges;

    fn parse_ref(&self, command: &Command, argument: Option<&Arg>, value: &OsStr) -> Result<Edges, clap::Error> {
        let Some(text) = value.to_str().filter(|text| text.contains(char::is_numeric)) else {
            if let Some(&(_, kind)) = ALIASES.iter().find(|(alias, _)| value == *alias) {
                return Ok(Edges::Of(kind));
            }
            return one_of().parse_ref(command, argument, value).map(Edges::Of);
        };
        text.trim_start_matches(':').parse().map(Edges::Exactly).map_err(|error| {
            command.clone().error(ErrorKind::ValueValidation, format!("invalid value {text:?} for '--edges': {error}"))
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(words::<Surface>().map(PossibleValue::new)))
    }
}
