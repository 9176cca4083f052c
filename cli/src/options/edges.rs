//! The values of `--edges`.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Command};
use lifeboard_engine::Topology;
use lifeboard_engine::model::Surface;

use super::{one_of, words};

pub(super) fn needs_more_lengths(kind: Surface, topology: Topology) -> bool {
    let needed = if matches!(kind, Surface::Tube | Surface::Strip) { 1 } else { 2 };
    topology.lengths().iter().flatten().count() < needed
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
            let kind = value.to_str().and_then(Surface::named);
            return kind.map_or_else(|| one_of().parse_ref(command, argument, value), Ok).map(Edges::Of);
        };
        text.trim_start_matches(':').parse().map(Edges::Exactly).map_err(|error| {
            command.clone().error(ErrorKind::ValueValidation, format!("invalid value {text:?} for '--edges': {error}"))
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(words::<Surface>().map(PossibleValue::new)))
    }
}
