//! The values of `--edges`.

use std::ffi::OsStr;

use anyhow::Result;
use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Command, ValueEnum};
use lifeboard_engine::Topology;

/// The words of [`Topology::edges`].
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Kind {
    #[value(alias = "plane")]
    None,
    Dead,
    #[value(alias = "torus")]
    Wrap,
    Tube,
    Strip,
    Shifted,
    Klein,
    Cross,
    Sphere,
}

impl Kind {
    pub(super) fn needs_more_lengths_than(self, topology: Topology) -> bool {
        let needed = if matches!(self, Self::Tube | Self::Strip) { 1 } else { 2 };
        topology.lengths().iter().flatten().count() < needed
    }

    /// The usual surface of this kind with the lengths of another, which has all that it needs. One of this kind stays.
    pub(super) fn like(self, other: Topology) -> Result<Topology> {
        if self.to_possible_value().is_some_and(|word| word.get_name() == other.edges()) {
            return Ok(other);
        }
        let [width, height] = other.lengths().map(|length| length.unwrap_or(0));
        let height_if_lying = if width == 0 { height } else { 0 };
        let notation = match self {
            Self::None => return Ok(Topology::Plane),
            Self::Dead => format!("P{width},{height}"),
            Self::Wrap => format!("T{width},{height}"),
            Self::Tube => format!("T{width},{height_if_lying}"),
            Self::Strip => format!("P{width},{height_if_lying}"),
            Self::Shifted => format!("T{width}+1,{height}"),
            Self::Klein => format!("K{width}*,{height}"),
            Self::Cross => format!("C{width},{height}"),
            Self::Sphere => format!("S{}", width.max(height)),
        };
        Ok(notation.parse()?)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edges {
    Of(Kind),
    Exactly(Topology),
}

/// Reads Golly's notation, which has digits, or else a word. Help and completions offer the words.
#[derive(Clone)]
pub(super) struct EdgesParser;

impl TypedValueParser for EdgesParser {
    type Value = Edges;

    fn parse_ref(&self, command: &Command, argument: Option<&Arg>, value: &OsStr) -> Result<Edges, clap::Error> {
        let Some(text) = value.to_str().filter(|text| text.contains(char::is_numeric)) else {
            return EnumValueParser::new().parse_ref(command, argument, value).map(Edges::Of);
        };
        text.trim_start_matches(':').parse().map(Edges::Exactly).map_err(|error| {
            command.clone().error(ErrorKind::ValueValidation, format!("invalid value {text:?} for '--edges': {error}"))
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Kind::value_variants().iter().filter_map(Kind::to_possible_value)))
    }
}
