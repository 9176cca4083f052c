//! Tells the notations of a rule apart, and names the families that we do not run.

use std::fmt;
use std::str::FromStr;

use super::names::notation_for;
use super::{Rule, RuleError, Spelling, lists, map, wolfram};

/// A message quotes no more of a rule than this.
const LONGEST_QUOTE: usize = 200;

/// The family of a lower-case rule that we recognise but do not run.
fn other_family(rule: &str) -> Option<&'static str> {
    let digit_after = |prefix: &str| rule.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(char::is_numeric));
    let lists = digit_after("b") || digit_after("s") || digit_after("") || rule.contains('/');
    if ["history", "super", "investigator"].iter().any(|ending| rule.ends_with(ending)) {
        Some("the marked states of History, Super and Investigator rules")
    } else if digit_after("r") && rule.contains(',') {
        Some("Larger than Life rules")
    } else if lists && rule.contains('|') {
        Some("alternating rules")
    } else if rule.matches('/').count() == 2 || digit_after("g") {
        Some("Generations rules")
    } else if digit_after("m") && rule.contains(',') {
        Some("Margolus rules")
    } else if lists && ["l", "le", "lv", "li", "lo", "ht"].iter().any(|ending| rule.ends_with(ending)) {
        Some("triangular and tripod rules")
    } else if !lists && !["b", "s", "bs", "b_s"].contains(&rule.trim_end_matches(['h', 'v'])) && !digit_after("bs") {
        Some("it is not a name we know or B/S notation such as B3/S23, and rule tables")
    } else {
        None
    }
}

fn parse(text: &str) -> Result<Rule, String> {
    if text.contains(':') {
        return Err("what follows a colon is a surface, and here only a rule is wanted".into());
    }
    if let Some((_, table)) = text.split_at_checked(3).filter(|(start, _)| start.eq_ignore_ascii_case("map")) {
        return map::parse(table);
    }
    let rule = text.to_lowercase().split('/').map(str::trim).collect::<Vec<_>>().join("/");
    let is_number = |digits: &&str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if let Some(digits) = rule.strip_prefix('w').or(rule.strip_prefix("rule")).map(str::trim_start).filter(is_number) {
        return wolfram::parse(digits);
    }
    match other_family(&rule) {
        Some(family) => Err(format!("{family} are not supported")),
        None => lists::parse(&rule),
    }
}

/// Reads `B3/S23`, `b3s23`, `S23/B3`, `23/3`, letters as in `B2-a/S12`, a final `H` or `V`, `MAP` with its table, `W110`,
/// and the names of [`Rule::named`].
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let trimmed = text.trim();
        // A pipeline reads a rule for every pattern, and most are not names.
        let parsed = parse(trimmed).or_else(|reason| notation_for(trimmed).map_or(Err(reason), parse));
        parsed.map_err(|reason| RuleError { text: text.chars().take(LONGEST_QUOTE).collect(), reason })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.spelling {
            Spelling::Lists => formatter.write_str(&lists::print(self)),
            Spelling::Map => formatter.write_str(&map::print(self)),
            Spelling::Wolfram(number) => write!(formatter, "W{number}"),
        }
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
            ("B23/S", &["B2-3/S"]),
            ("B03/S23", &["23/30"]),
            ("B2/S34H", &["b2s34h", "34/2h", "B2omp/S34H", "Hexagonal Life"]),
            ("B2o3m56/S2-p4oH", &["b2o3m56s2om4oh"]),
            ("B2/S013V", &["013/2v"]),
            ("MAPARYXfg", &["mapARYXfg==", "MAPARYXfh"]),
            ("W30", &["w030", "Rule 30"]),
            ("W60", &["rule60"]),
        ] {
            for spelling in spellings {
                assert_eq!(spelling.parse::<Rule>().unwrap().to_string(), canonical);
            }
        }
    }

    #[test]
    fn each_name_means_a_rule_of_its_own() {
        for (index, (name, rule)) in Rule::named().enumerate() {
            assert_eq!(name.parse(), Ok(rule.clone()));
            assert_eq!(Rule::named().position(|(_, other)| other == rule), Some(index), "{name}");
        }
    }

    #[test]
    fn a_refusal_names_the_family_or_the_wrong_part() {
        for (text, word) in [
            ("345/2/4", "Generations"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("B45/S34L", "triangular"),
            ("B3/S23|B36/S23", "alternating"),
            ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
            ("B2/S37H", "survivals, '7' is not a number of neighbours (0 to 6)"),
            ("B2a/S3H", "births, there is no 2a: 2 takes the letters m o p"),
            ("B2e/S3V", "2 takes no letters"),
            ("B2H/S34", "H must come at the end"),
            ("MAPARYXf", "86, 22 or 6 characters, and here by 5"),
            ("MAPAR?Xfg", "character 3 after MAP, '?'"),
            ("B3/S23:T9,9", "is a surface"),
            ("MAPARYXfg/3", "Generations"),
            ("B2/S34HHistory", "History"),
            ("W31", "odd"),
            ("W256", "at most 254"),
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
