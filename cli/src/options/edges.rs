//! The values of `--edges`.

use std::ffi::OsStr;

use anyhow::Result;
use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Command, ValueEnum};
use lifeboard_engine::{Size, Topology};

/// The words of [`Topology::edges`].
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Kind {
    None,
    Dead,
    Wrap,
    Tube,
    Strip,
    Shifted,
    Klein,
    Cross,
    Sphere,
}

impl Kind {
    /// The usual surface of this kind that has room for a board of this size.
    pub(super) fn surface(self, size: Size) -> Result<Topology> {
        let (width, height) = (size.width(), size.height());
        let notation = match self {
            Self::None => return Ok(Topology::Plane),
            Self::Dead => format!("P{width},{height}"),
            Self::Wrap => format!("T{width},{height}"),
            Self::Tube => format!("T{width},0"),
            Self::Strip => format!("P{width},0"),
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
