//! Reads and writes B/S notation.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::names::notation_for;
use super::{Rule, RuleError, hensel};

/// A message quotes no more of a rule than this.
const LONGEST_QUOTE: usize = 200;

/// The family of a lower-case rule that we recognise but do not run.
fn other_family(rule: &str) -> Option<&'static str> {
    let digit_after = |prefix: &str| rule.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(char::is_numeric));
    let lists = digit_after("b") || digit_after("s") || digit_after("") || rule.contains('/');
    if digit_after("r") && rule.contains(',') {
        Some("Larger than Life rules")
    } else if rule.matches('/').count() == 2 || digit_after("g") {
        Some("Generations rules")
    } else if lists && rule.ends_with('h') {
        Some("hexagonal rules")
    } else if lists && rule.ends_with('v') {
        Some("von Neumann rules")
    } else if !lists && !["b", "s", "bs", "b_s"].contains(&rule) && !digit_after("bs") {
        Some("it is not a name we know or B/S notation such as B3/S23, and rule tables")
    } else {
        None
    }
}

/// Splits a lower-case rule into its birth and survival lists.
fn lists(rule: &str) -> Option<(&str, &str)> {
    let (first, second) = match rule.split_once(['/', '_']) {
        Some(halves) => halves,
        None if rule.starts_with('b') => rule.split_at(rule.find('s').unwrap_or(rule.len())),
        None if rule.starts_with('s') => rule.split_at(rule.find('b').unwrap_or(rule.len())),
        None => return None,
    };
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    Some((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

/// Reads `B3/S23`, `b3s23`, `S23/B3`, `23/3`, Hensel notation such as `B2-a/S12`, and the names of [`Rule::named`].
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let refuse = |reason: String| RuleError { text: text.chars().take(LONGEST_QUOTE).collect(), reason };
        let rule = notation_for(text.trim()).unwrap_or(text).to_lowercase();
        let rule = rule.split('/').map(str::trim).collect::<Vec<_>>().join("/");
        if let Some(family) = other_family(&rule) {
            return Err(refuse(format!("{family} are not supported")));
        }
        let (birth, survival) = lists(&rule).ok_or_else(|| refuse("write it like B3/S23".into()))?;
        let table = [hensel::parse(birth).map_err(refuse)?, hensel::parse(survival).map_err(refuse)?];
        if table[0][0] {
            return Err(refuse("B0 rules are not supported".into()));
        }
        Ok(Self { table: Arc::new(table) })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "B{}/S{}", hensel::print(&self.table[0]), hensel::print(&self.table[1]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_have_one_canonical_name() {
        for (canonical, spellings) in [
            ("B3/S23", &["b3s23", "S23/B3", "s23b3", "23/3", "B3_S23", " B3 / S32 ", "LIFE", "Conway's Life"][..]),
            ("B2/S", &["/2", "B2", "Seeds"]),
            ("B/S", &["/", "B/S"]),
            ("B3678/S34678", &["DayAndNight", "Day & Night"]),
            ("B2-a/S12", &["B2cekin/S12", "B2-a/S1ce2"]),
            ("B2ace/S1c", &["B2-ikn/S1-e"]),
            ("B3/S2-i34q", &["tlife"]),
        ] {
            for spelling in spellings {
                assert_eq!(spelling.parse::<Rule>().unwrap().to_string(), canonical);
            }
        }
        assert_eq!(Rule::named().count(), super::super::names::NAMED.len());
    }

    #[test]
    fn other_families_are_refused_by_name() {
        for (text, word) in [
            ("B03/S23", "B0 rules"),
            ("345/2/4", "Generations"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("B2/S34H", "hexagonal"),
            ("B2/S013V", "von Neumann"),
            ("WireWorld", "rule tables"),
            ("B9/S23", "0 to 8"),
            ("B2z/S", "no 2z"),
            ("B3/B3", "'b' is not a number of neighbours"),
            ("23", "write it like B3/S23"),
            ("", "B3/S23"),
        ] {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(word) && message.contains(text), "{message}");
        }
    }
}
