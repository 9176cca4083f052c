//! The spellings of Larger than Life and HROT. Each is first put as Golly's fields.

use std::ops::RangeInclusive;

use super::weights::hexadecimal;
use super::{RangeRule, Spans, Weights};
use crate::model::rule::Rule;
use crate::model::rule::generations::parse_states;

/// The longest range, as in Golly.
const MAX_RANGE: i64 = 500;
const EXAMPLES: &str = "write it like R5,C0,M1,S34..58,B34..45,NM or R2,C0,S2-3,5,B3,NN";

/// What follows each letter, and the numbers after that.
#[derive(Default)]
struct Fields<'a> {
    range: &'a str,
    states: Option<&'a str>,
    /// Only Larger than Life has it.
    middle: Option<&'a str>,
    survivals: Vec<&'a str>,
    births: Vec<&'a str>,
    neighbourhood: Vec<&'a str>,
}

impl<'a> Fields<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let (mut fields, mut letters) = (Self::default(), String::new());
        for field in text.split(',') {
            let is_new = field.starts_with(char::is_alphabetic) && !letters.ends_with('n');
            let (letter, value) = field.split_at_checked(usize::from(is_new))?;
            if is_new && letters.contains(letter) {
                return None;
            }
            letters += letter;
            match letters.chars().last()? {
                'r' if is_new => fields.range = value,
                'c' if is_new => fields.states = Some(value),
                'm' if is_new && ["0", "1"].contains(&value) => fields.middle = Some(value),
                's' => fields.survivals.push(value),
                'b' => fields.births.push(value),
                'n' => fields.neighbourhood.push(value),
                _ => return None,
            }
        }
        (letters.contains('s') && letters.contains('b') && fields.neighbourhood.len() <= 2).then_some(fields)
    }
}

/// The counts whose bits are set in a number, as a list. The lowest bit is for 1.
fn counts_in(digits: &str) -> Option<String> {
    let digits = hexadecimal(digits).ok()?;
    let bits = digits.iter().rev().flat_map(|digit| [0, 1, 2, 3].map(|bit| (digit >> bit) & 1 != 0));
    Some((1..).zip(bits).filter(|(_, is_set)| *is_set).map(|(count, _)| format!(",{count}")).collect())
}

/// Golly's fields for Kellie Evans's `5,34,45,34,58`, or Catagolue's `r5b34t45s34t58` or `r2b000008s03ff00`.
fn as_fields(text: &str) -> Option<String> {
    if !text.starts_with('r') {
        let [range, b_low, b_high, s_low, s_high] = text.split(',').collect::<Vec<_>>()[..] else { return None };
        return Some(format!("r{range},m1,s{s_low}..{s_high},b{b_low}..{b_high}"));
    }
    if text.contains(',') {
        return Some(text.into());
    }
    let (range, lists) = text[1..].split_once('b')?;
    let (births, survivals) = lists.split_once('s')?;
    if births.contains('t') {
        return Some(format!("r{range},m1,s{},b{}", survivals.replace('t', ".."), births.replace('t', "..")));
    }
    let (survivals, zero) = survivals.strip_suffix('z').map_or((survivals, ""), |survivals| (survivals, "0"));
    let length = range.parse::<u16>().ok().map(|range| usize::from(range) * (usize::from(range) + 1))?;
    if [births.len(), survivals.len()] != [length; 2] {
        return None;
    }
    Some(format!("r{range},s{zero}{},b{}", counts_in(survivals)?, counts_in(births)?))
}

/// Reads items such as `3`, `3-5` and `3..5`, none of which may be over `most`.
fn parse_spans(items: &[&str], most: i64) -> Result<Spans, String> {
    let parse = |item: &&str| {
        let (low, high) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        match (low.parse::<u32>(), high.parse::<u32>()) {
            (Ok(_), Ok(high)) if i64::from(high) > most => Err(format!("a count is at most {most} here, not {high}")),
            (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
            _ => Err(format!("{item:.20} is neither a count, nor a lower and a higher one")),
        }
    };
    let mut spans: Spans = items.iter().filter(|item| !item.is_empty()).map(parse).collect::<Result<_, _>>()?;
    spans.sort_by_key(|span| *span.start());
    spans.dedup_by(|later, earlier| {
        let adjoins = *later.start() <= earlier.end() + 1;
        if adjoins {
            *earlier = *earlier.start()..=*earlier.end().max(later.end());
        }
        adjoins
    });
    Ok(spans)
}

fn print_list(spans: &Spans) -> String {
    let item = |span: &RangeInclusive<u32>| match (span.start(), span.end()) {
        (low, high) if low == high => low.to_string(),
        (low, high) => format!("{low}-{high}"),
    };
    spans.iter().map(item).collect::<Vec<_>>().join(",")
}

fn print(rule: &RangeRule, fields: &Fields) -> Result<String, String> {
    let start = format!("R{},C{}", rule.weights.range, if rule.states == 2 { 0 } else { rule.states });
    let spelt = fields.neighbourhood.join(",");
    let (letter, digits) = spelt.split_at_checked(1).unwrap_or(("m", ""));
    let neighbourhood = format!(",N{}{}", letter.to_uppercase(), digits.replace('h', "H"));
    match (fields.middle, &rule.survivals[..], &rule.births[..]) {
        (None, ..) => {
            let (survivals, births) = (print_list(&rule.survivals), print_list(&rule.births));
            Ok(format!("{start},S{survivals},B{births}{}", if letter == "m" { "" } else { &neighbourhood }))
        }
        (Some(middle), [survivals], [births]) => {
            let [survivals, births] = [survivals, births].map(|span| format!("{}..{}", span.start(), span.end()));
            Ok(format!("{start},M{middle},S{survivals},B{births}{neighbourhood}"))
        }
        _ => Err("after M, each of S and B takes one span of counts, as in S34..58".into()),
    }
}

/// Reads a rule in lower case. It has so many `states` unless it says otherwise.
pub(in crate::model::rule) fn parse(text: &str, states: usize) -> Result<Rule, String> {
    let text = as_fields(&text.replace(char::is_whitespace, "")).ok_or(EXAMPLES)?;
    let fields = Fields::of(&text).ok_or(EXAMPLES)?;
    let range = fields.range.parse().ok().filter(|range| (1..=MAX_RANGE).contains(range));
    let range = range.ok_or_else(|| format!("the range must be from 1 to {MAX_RANGE}"))?;
    let states = match fields.states {
        None => states,
        Some("0" | "1") => 2,
        Some(digits) => parse_states(digits)?,
    };
    let neighbourhood = fields.neighbourhood.first().unwrap_or(&"m");
    let (state_weights, ending) = match fields.neighbourhood.get(1) {
        None => (vec![0, 1], ""),
        Some(text) => {
            let digits = text.trim_end_matches(['h', 'l']);
            if !neighbourhood.starts_with('w') || digits.len() != states {
                return Err(format!("only NW can be followed by weights for the states, and takes {states} digits"));
            }
            (hexadecimal(digits)?, &text[digits.len()..])
        }
    };
    let weights = Weights::parse(&format!("{neighbourhood}{ending}"), range, fields.middle == Some("1"))?;
    let mut rule = RangeRule {
        notation: String::new(),
        states,
        weights,
        state_weights,
        births: Vec::new(),
        survivals: Vec::new(),
    };
    // Larger than Life lets a span reach as far as it would with the centre.
    let most = rule.extremes()[1] + i64::from(fields.middle == Some("0"));
    rule.births = parse_spans(&fields.births, most)?;
    rule.survivals = parse_spans(&fields.survivals, most)?;
    rule.notation = print(&rule, &fields)?;
    rule.into_rule()
}
