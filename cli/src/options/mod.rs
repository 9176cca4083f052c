//! The groups of options that subcommands share. Each turns its flags into checked values.

mod analysis;
mod edges;
mod input;
mod output;
mod place;
mod rule;
mod space;
mod symmetry;
mod tuning;

pub(crate) use analysis::AnalysisOptions;
use clap::builder::{PossibleValuesParser, TypedValueParser};
pub(crate) use input::{Input, Inputs, Reading};
use lifeboard_engine::{Count, NumberError};
use lifeboard_formats::Format;
pub(crate) use output::OutputOptions;
pub(crate) use place::{View, parse_point, parse_rect, parse_size};
pub(crate) use rule::{split_rule, take_rule_along};
pub(crate) use space::{Space, board_help, centred};
pub(crate) use symmetry::Symmetry;
pub(crate) use tuning::{ProcessorOptions, TuningOptions};

pub(crate) fn parse_count(text: &str) -> Result<Count, String> {
    text.parse().map_err(|error| match error {
        NumberError::Malformed => "expected a whole number such as 1000, 1_000, 1,000, 1e9 or 2^100".into(),
        _ => "the limit is 2^524288".into(),
    })
}

pub(crate) fn parse_positive(text: &str) -> Result<Count, String> {
    Some(parse_count(text)?).filter(|count| !count.is_zero()).ok_or_else(|| "it must be at least 1".into())
}

pub(crate) fn parse_u64(text: &str) -> Result<u64, String> {
    u64::try_from(&parse_count(text)?).map_err(|_| "it must be below 2^64".into())
}

pub(crate) fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name())).try_map(|name| name.parse::<Format>())
}
