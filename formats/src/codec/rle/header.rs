//! The header line of RLE, and how to know the runs without one.

use crate::codec::tags::is_rule;
use crate::error::{Error, quoted};
use crate::text::lines::is_blank;

/// Runs are looked for within this many characters of a header's fields.
const MAX_HEADER_BYTES: usize = 1000;

/// What follows `key =`, whatever the case and spacing.
fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (found, rest) = text.trim_start_matches(is_blank).split_at_checked(key.len())?;
    let value = rest.trim_start_matches(is_blank).strip_prefix('=')?;
    found.eq_ignore_ascii_case(key).then(|| value.trim_start_matches(is_blank))
}

/// The number after `key =`, and the text after it and its comma.
fn length_of<'a>(text: &'a str, key: &str) -> Option<(u64, &'a str)> {
    let value = value_of(text, key)?;
    let rest = value.trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == '-');
    let number = &value[..value.len() - rest.len()];
    // The size is only a hint, so one that is negative or too large counts as 0.
    (!number.is_empty())
        .then(|| (number.parse().unwrap_or(0), rest.trim_start_matches(|mark| mark == ',' || is_blank(mark))))
}

pub(crate) fn is_header(text: &str) -> bool {
    length_of(text, "x").is_some()
}

/// The characters of runs that no prose or picture is made of.
fn is_run_mark(mark: char) -> bool {
    matches!(mark, '0'..='9' | 'b' | 'o' | '.' | 'A' | '$') || is_blank(mark)
}

/// Whether a line holds runs up to its `!`, and ends a row or the pattern. Whatever follows the `!` is a comment.
pub(crate) fn ends_row(text: &str) -> bool {
    let runs = text.split('!').next().unwrap_or_default();
    (runs.contains('$') || (runs.len() < text.len() && runs.contains(['b', 'o']))) && runs.chars().all(is_run_mark)
}

/// Whether a line with no header above it may be the first of some runs, sound or damaged.
pub(crate) fn may_begin_runs(text: &str) -> bool {
    text.contains(['$', '!']) || text.chars().all(|mark| is_run_mark(mark) || matches!(mark, 'A'..='X'))
}

/// Whether lines are runs without a header. If they are `cut_short`, the end of the first row may be still to come.
pub(crate) fn is_body<'a>(lines: impl Iterator<Item = &'a str>, cut_short: bool) -> bool {
    let (mut has_dead, mut has_alive) = (false, false);
    for text in lines {
        if ends_row(text) || (text == "!" && (has_dead || has_alive)) {
            return true;
        }
        if !text.chars().all(is_run_mark) {
            return false;
        }
        has_dead |= text.contains('b');
        has_alive |= text.contains('o');
    }
    cut_short && has_dead
}

/// Where the runs begin, if they follow the header on its line. They stand after a blank that is no part of a value.
fn runs_start(text: &str) -> usize {
    let is_mark = |mark| is_run_mark(mark) || matches!(mark, 'A'..='X' | 'p'..='z');
    let Some(end) = text.find(['$', '!']) else { return text.len() };
    let earliest = text[..end].trim_end_matches(is_mark).len();
    let starts = text[earliest..=end].char_indices().map(|(at, _)| earliest + at);
    let is_start = |&at: &usize| {
        at == 0
            || (text[..at].ends_with(is_blank)
                && !text[..at].trim_end_matches(is_blank).ends_with(['=', ',', '/', ':']))
    };
    starts.take(MAX_HEADER_BYTES).find(is_start).unwrap_or(text.len())
}

pub(super) struct Header<'a> {
    pub(super) size: (u64, u64),
    pub(super) rule: Option<&'a str>,
    /// The key of an unknown field whose value is a rule.
    pub(super) skipped_rule: Option<&'a str>,
    pub(super) has_unknown_fields: bool,
    /// The byte at which the runs begin, which is mostly the line's end.
    pub(super) length: usize,
}

/// The keys and values of `key = value` fields. A value may hold blanks and commas, so it ends at the next key.
pub(super) fn fields(text: &str) -> Option<Vec<(&str, &str)>> {
    let trim = |mark| mark == ',' || is_blank(mark);
    let mut parts = text.split('=').peekable();
    let mut key = parts.next()?.trim_matches(trim);
    let mut fields = Vec::new();
    while let Some(part) = parts.next() {
        let part = part.trim_matches(is_blank);
        let value = if parts.peek().is_some() {
            part.trim_end_matches(|mark: char| mark.is_ascii_alphabetic() || mark == '_')
        } else {
            part
        };
        fields.push((key, value.trim_matches(trim)));
        key = &part[value.len()..];
    }
    // Text without a key, or an equals sign within a value.
    (key.is_empty() && fields.iter().all(|(key, _)| !key.is_empty() && !key.contains(is_blank))).then_some(fields)
}

impl<'a> Header<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Error> {
        let refuse =
            || Error::malformed(format!("{} is not a header such as x = 3, y = 3, rule = B3/S23", quoted(text)));
        let (width, rest) = length_of(text, "x").ok_or_else(refuse)?;
        let (height, rest) = length_of(rest, "y").ok_or_else(refuse)?;
        let (settings, runs) = rest.split_at(runs_start(rest));
        let mut header = Self {
            size: (width, height),
            rule: None,
            skipped_rule: None,
            has_unknown_fields: false,
            length: text.len() - runs.len(),
        };
        // A rule's own equals signs, as of MAP, are for the rule to explain.
        let fields =
            fields(settings).or_else(|| Some(vec![("rule", value_of(settings, "rule")?)])).ok_or_else(refuse)?;
        for (key, value) in fields.into_iter().filter(|(_, value)| !value.is_empty()) {
            if key.eq_ignore_ascii_case("rule") {
                header.rule = Some(value);
            } else {
                header.has_unknown_fields = true;
                header.skipped_rule = header.skipped_rule.or(is_rule(value).then_some(key));
            }
        }
        Ok(header)
    }
}

pub(crate) fn rule_in_header(text: &str) -> Option<&str> {
    Header::parse(text).ok()?.rule
}
