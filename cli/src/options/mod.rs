//! The groups of options that subcommands share. Each turns its flags into checked values.

mod analysis;
mod edges;
mod input;
mod notes;
mod output;
mod place;
mod rule;
mod space;
mod symmetry;
mod tuning;

use std::num::NonZeroU64;

pub(crate) use analysis::AnalysisOptions;
use clap::Arg;
use clap::builder::{PossibleValuesParser, TypedValueParser};
pub(crate) use input::{Input, Inputs, Reading, Reports};
use lifeboard_engine::Count;
use lifeboard_engine::model::NumberError;
pub(crate) use notes::NoteOptions;
pub(crate) use output::OutputOptions;
pub(crate) use place::{View, parse_point, parse_rect, parse_size};
pub(crate) use rule::{RuleOnPlane, split_rule, take_rule_along};
pub(crate) use space::{Space, board_help, centred};
use strum::VariantArray;
pub(crate) use symmetry::Symmetry;
pub(crate) use tuning::{ProcessorOptions, TuningOptions};

/// Lets a command name, between blanks, the options that most of its users need. `-h` leaves the rest to `--help`.
pub(crate) fn short_help(options: &'static str) -> impl Fn(Arg) -> Arg {
    move |argument| {
        let is_named = |long| options.split(' ').any(|option| option.strip_prefix("--") == Some(long));
        let is_shown = argument.get_long().is_none_or(is_named);
        argument.hide_short_help(!is_shown)
    }
}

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

pub(crate) fn parse_shard(text: &str) -> Result<(u64, NonZeroU64), &'static str> {
    let shard = text.split_once('/').and_then(|(part, parts)| part.parse().ok().zip(parts.parse::<NonZeroU64>().ok()));
    shard
        .filter(|&(part, parts)| (1..=parts.get()).contains(&part))
        .ok_or("expected I/K with I from 1 to K, such as 3/8")
}

/// Reads the word of any variant of a library's enum. Help and completions offer the words.
pub(crate) fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + Into<&'static str> + Copy + Send + Sync,
{
    PossibleValuesParser::new(words::<T>()).map(|word| variant(&word).expect("it is one of the words"))
}

/// Reads `auto` as `None`, and otherwise as [`one_of`] does.
fn auto_or_one_of<T>() -> impl TypedValueParser<Value = Option<T>>
where
    T: VariantArray + Into<&'static str> + Copy + Send + Sync,
{
    PossibleValuesParser::new(["auto"].into_iter().chain(words::<T>())).map(|word| variant(&word))
}

fn words<T: VariantArray + Into<&'static str> + Copy>() -> impl Iterator<Item = &'static str> {
    T::VARIANTS.iter().map(|&variant| variant.into())
}

fn variant<T: VariantArray + Into<&'static str> + Copy>(word: &str) -> Option<T> {
    T::VARIANTS.iter().copied().find(|&variant| variant.into() == word)
}
