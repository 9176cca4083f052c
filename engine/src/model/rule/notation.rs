//! Tells the notations of a rule apart, and names the families that we do not run.

use std::fmt;
use std::str::FromStr;

use super::map::Use;
use super::names::{nearest_name, notation_for};
use super::{Family, Rule, RuleError, Spelling, generations, lists, map, marked, range, table, wolfram};
use crate::model::number::is_digits;

fn has_digit_after(rule: &str, prefix: &str) -> bool {
    rule.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(char::is_numeric))
}

/// Why a lower-case rule cannot be run, if it is of a family that other programs have and we lack.
fn foreign_family(rule: &str) -> Option<&'static str> {
    let fields = || rule.split(['/', ',', '_']).skip(1);
    let has_field = |letter| fields().any(|field| has_digit_after(field, letter));
    let is_lists = has_digit_after(rule, "b") || has_digit_after(rule, "") || rule.starts_with(['/', 's']);
    let is_notation = (is_lists && (rule.contains('/') || rule.contains('s'))) || has_digit_after(rule, "r");
    // Extended Generations gives the lengths of its stretches of states, as in 23/3/0-1-1 or b3s23d0-1-1.
    let ending = rule.rsplit(['/', 'd', 'g', 'f']).next().unwrap_or_default();
    let has_stretches = ending.split('-').count() > 1
        && ending.split('-').all(|length| length.parse::<u8>().is_ok())
        && rule[..rule.len() - ending.len()].contains(['d', 'g', 'f']) | (rule.matches('/').count() > 1);
    if rule.starts_with("3d") {
        Some("rules in three dimensions are not supported")
    } else if !is_notation {
        None
    } else if has_stretches {
        Some("extended Generations rules are not supported")
    } else if has_field("i") {
        Some("integer rules are not supported")
    } else if has_field("d") || (is_lists && (rule.ends_with('d') || rule.ends_with("deficient"))) {
        Some("deficient rules are not supported")
    } else if is_lists && (rule.contains('x') || fields().any(|field| ["nv2", "nc2", "nfc", "nk"].contains(&field))) {
        Some("isotropic rules of range 2 are not supported")
    } else {
        None
    }
}

/// Why a lower-case rule cannot be B/S lists, where that says more than an error in reading them would.
fn refusal(rule: &str) -> Option<&'static str> {
    let lists = ["b", "s", ""].iter().any(|prefix| has_digit_after(rule, prefix)) || rule.contains('/');
    let is_bare = ["b", "s", "bs", "b_s"].contains(&rule.trim_end_matches(['h', 'v'])) || has_digit_after(rule, "bs");
    if lists && rule.contains('|') {
        Some("alternating rules are not supported")
    } else if has_digit_after(rule, "m") && rule.contains(',') {
        Some("Margolus rules are not supported")
    } else if lists && ["l", "le", "lv", "li", "lo", "ht"].iter().any(|ending| rule.ends_with(ending)) {
        Some("triangular and tripod rules are not supported")
    } else if ["hutton32", "modjvn-32"].contains(&rule) {
        Some("Hutton32 is not built in, and runs only from a rule file")
    } else if !lists && !is_bare {
        Some("it is not a name that we know, nor a notation such as B3/S23")
    } else {
        None
    }
}

fn parse_notation(text: &str, usage: Use) -> Result<Rule, String> {
    if let Some((_, table)) = text.split_at_checked(3).filter(|(start, _)| start.eq_ignore_ascii_case("map")) {
        return match map::split_states(table) {
            Some((table, states)) => generations::with_states(map::parse(table, Use::WithStates)?, states),
            None => map::parse(table, usage),
        };
    }
    let rule = text.to_lowercase().split('/').map(str::trim).collect::<Vec<_>>().join("/");
    if let Some(digits) = rule.strip_prefix('w').or(rule.strip_prefix("rule")).map(str::trim_start)
        && is_digits(digits)
    {
        return wolfram::parse(digits);
    }
    let parse_lists = |rule: &str| refusal(rule).map_or_else(|| lists::parse(rule), |reason| Err(reason.into()));
    let (base, states) = generations::split(&rule).unwrap_or_else(|| (rule.clone(), "2"));
    match refusal(&rule) {
        _ if has_digit_after(&base, "r") || (has_digit_after(&base, "") && base.contains(',')) => {
            range::parse(&base, generations::parse_states(states)?)
        }
        Some(reason) if !has_digit_after(&rule, "g") => Err(reason.into()),
        _ => generations::with_states(parse_lists(&base)?, states),
    }
}

fn parse_notation_or_name(text: &str, usage: Use) -> Result<Rule, String> {
    // Names are slower to look up, and come last since a pipeline reads a rule for every pattern.
    parse_notation(text, usage).or_else(|reason| {
        let notation =
            notation_for(text).ok_or_else(|| match (foreign_family(&text.to_lowercase()), nearest_name(text)) {
                (Some(family), _) => family.into(),
                (None, Some(name)) => format!("{reason}; the nearest name is {name:?}"),
                (None, None) => reason,
            })?;
        table::built_in(notation).map_or_else(|| parse(notation), Ok)
    })
}

fn parse(text: &str) -> Result<Rule, String> {
    if text.contains(':') {
        return Err("what follows a colon is a surface, and here only a rule is wanted".into());
    }
    match marked::split(text) {
        Some((base, markers)) => marked::with_markers(parse_notation_or_name(base, Use::WithStates)?, markers),
        None => parse_notation_or_name(text, Use::Alone),
    }
}

/// Reads the names of [`Rule::named`], and these notations in the spellings of Golly, LifeViewer and Catagolue:
///
/// - `B3/S23`, `b3s23`, `S23/B3` or `23/3`, letters as in `B2-a/S12`, a final `H` or `V`, `MAP` with its table, `W110`;
/// - Generations, as in `345/2/4`, `B2/S345/C4` or `g4b2s345`;
/// - a final `History`, `Super` or `Investigator`;
/// - Larger than Life and HROT, as in `R5,C0,M1,S34..58,B34..45,NM` or `R2,C0,S2-3,5,B3,NN`.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse(text.trim()).map_err(|reason| RuleError::new(text, reason, None))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let two_state = |usage| match self.spelling {
            Spelling::Lists if usage == Use::WithStates && self.table == Self::default().table => "Life".into(),
            Spelling::Lists => lists::print(self),
            Spelling::Map => map::print(self, usage),
            Spelling::Wolfram(number) => format!("W{number}"),
        };
        match &self.family {
            Family::TwoState => formatter.write_str(&two_state(Use::Alone)),
            Family::Generations(states) => formatter.write_str(&generations::print(self, *states)),
            Family::Marked(markers) => write!(formatter, "{}{}", two_state(Use::WithStates), markers.word()),
            Family::Range(rule) => formatter.write_str(&rule.notation),
            Family::Table(rule) => formatter.write_str(&rule.name),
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
            ("345/2/4", &["B2/S345/C4", "B2/S345/G4", "S345/B2/4", "g4b2s345", "b2s345g4", "B2_S345_4", "Star Wars"]),
            ("/2/3", &["Brian's Brain", "BriansBrain", "B2/S/3", "g3b2s"]),
            ("345/2/4H", &["345/2H/4", "g4b2s345h"]),
            ("12/2-a/256", &["B2-a/S12/C256"]),
            ("B3/S23", &["23/3/2", "B3/S23/C2"]),
            ("MAPARYXfg/3", &["MAPARYXfg==/3"]),
            ("LifeHistory", &["B3/S23History", "lifehistory", "Life History"]),
            ("B36/S23Super", &["HighLifeSuper"]),
            ("B2/S34HInvestigator", &["b2s34hinvestigator"]),
            (
                "R5,C0,M1,S34..58,B34..45,NM",
                &["5,34,45,34,58", "r5b34t45s34t58", "r5,c2,m1,s34..58,b34..45,nm", "Bosco"],
            ),
            ("R2,C3,M1,S6..9,B7..8,NM", &["g3r2b7t8s6t9"]),
            ("R2,C0,S2-3,5,B3,NN", &["r2, c2, s5,2,3, b3-3, nn"]),
            ("R2,C0,S,B4", &["R2,C1,S,B4,NM", "r2b000008s000000"]),
            ("R2,C4,S0,9-18,B4", &["g4r2b000008s03ff00z"]),
            ("R1,C3,S1,B2,NW1a1101111,012", &["r1,c3,s1,b2,nw1A1101111,012"]),
            ("WireWorld", &["wireworld"]),
            ("Langtons-Ant", &["Langton's ant"]),
            ("JvN29", &["JvN-29"]),
            ("B3/S2-ei3", &["Conway--"]),
            ("2/2/25", &["Faders"]),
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
            ("345/2/257", "from 2 to 256"),
            ("345/02/4", "cannot have B0"),
            ("R501,C0,M1,S34..58,B34..45,NM", "from 1 to 500"),
            ("R2,C0,S2,B25", "at most 24"),
            ("R2,C0,S3-2,B3", "3-2"),
            ("R2,C3,S2,B0", "cannot have B0"),
            ("R2,C0,S2,B3,NL", "triangular"),
            ("R2,C0,S2,B3,N@ff", "6 hexadecimal digits"),
            ("R51,C0,S2,B3,NG", "at most 50"),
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
            ("B03/S23History", "alternates"),
            ("345/2/4Super", "two states"),
            ("Hutton32", "rule file"),
            ("W256", "at most 255"),
            ("3D5..7/6", "three dimensions"),
            ("R1,I10,S2-3,B3,NM", "integer"),
            ("B3/S23/D0", "deficient"),
            ("b2s3d", "deficient"),
            ("23/3/0-1-1", "extended Generations"),
            ("b3s23d0-1-1", "extended Generations"),
            ("B3x/S2x/NV2", "range 2"),
            ("Life--", "not a name that we know"),
            ("brians-brain", "the nearest name is \"Brians Brain\""),
            ("high-life", "the nearest name is \"HighLife\""),
            ("Codd", "not a name that we know"),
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
