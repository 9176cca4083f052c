//! B/S notation: the lists of neighbourhoods in which a cell is born, and in which it survives.
//!
//! A digit stands for every neighbourhood with that many live cells. Letters after it pick among the shapes that these
//! can take, up to rotation and reflection: <https://conwaylife.com/wiki/Isotropic_non-totalistic_rule>.

use super::neighbourhood::{Neighbourhood, image};
use super::{Rule, Spelling};

/// Hensel's letters, each with one neighbourhood, for one to four neighbours. Five to seven are their complements.
const MOORE_SHAPES: [&[(char, u8)]; 4] = [
    &[('c', 2), ('e', 1)],
    &[('a', 3), ('c', 10), ('e', 5), ('i', 17), ('k', 9), ('n', 34)],
    &[('a', 7), ('c', 42), ('e', 21), ('i', 14), ('j', 13), ('k', 37), ('n', 11), ('q', 35), ('r', 19), ('y', 41)],
    &[
        ('a', 15),
        ('c', 170),
        ('e', 85),
        ('i', 27),
        ('j', 53),
        ('k', 45),
        ('n', 46),
        ('q', 39),
        ('r', 23),
        ('t', 57),
        ('w', 54),
        ('y', 43),
        ('z', 51),
    ],
];

/// Callahan's letters, for one to three neighbours of six: ortho, meta and para.
const HEXAGONAL_SHAPES: [&[(char, u8)]; 3] =
    [&[], &[('m', 9), ('o', 5), ('p', 17)], &[('m', 21), ('o', 13), ('p', 73)]];

/// For each set of neighbours within the neighbourhood, whether it gives a live cell.
type Outcomes = [bool; 256];

/// The letters for `count` neighbours, in alphabetical order, each with one of its neighbourhoods.
fn shapes(neighbourhood: Neighbourhood, count: u32) -> impl Iterator<Item = (char, u8)> {
    let by_count: &[&[(char, u8)]] = match neighbourhood {
        Neighbourhood::Moore => &MOORE_SHAPES,
        Neighbourhood::Hexagonal => &HEXAGONAL_SHAPES,
        Neighbourhood::VonNeumann => &[],
    };
    let dead = neighbourhood.mask().count_ones() - count;
    let complement = if count > dead { neighbourhood.mask() } else { 0 };
    let shapes = (count.min(dead) as usize).checked_sub(1).and_then(|index| by_count.get(index));
    shapes.copied().unwrap_or_default().iter().map(move |&(letter, shape)| (letter, shape ^ complement))
}

fn with_count(neighbourhood: Neighbourhood, count: u32) -> impl Iterator<Item = usize> {
    (0..=u8::MAX).filter(move |set| set & !neighbourhood.mask() == 0 && set.count_ones() == count).map(usize::from)
}

fn shape_of(neighbourhood: Neighbourhood, count: u32, letter: char) -> Result<u8, String> {
    let found = shapes(neighbourhood, count).find(|&(known, _)| known == letter);
    found.map(|(_, shape)| shape).ok_or_else(|| {
        let known: Vec<_> = shapes(neighbourhood, count).map(|(letter, _)| letter.to_string()).collect();
        match letter {
            'h' | 'v' => format!("{} must come at the end of the rule", letter.to_ascii_uppercase()),
            _ if known.is_empty() => {
                format!("there is no {count}{letter}: {count} takes no letters in this neighbourhood")
            }
            _ => format!("there is no {count}{letter}: {count} takes the letters {}", known.join(" ")),
        }
    })
}

/// The letter of a set of neighbours, unless their number alone decides.
pub(super) fn letter(outcomes: &Outcomes, neighbourhood: Neighbourhood, set: u8) -> Option<char> {
    let count = set.count_ones();
    let is_totalistic = with_count(neighbourhood, count).all(|other| outcomes[other] == outcomes[usize::from(set)]);
    let is_its_shape = |shape| neighbourhood.symmetries().into_iter().any(|symmetry| image(shape, symmetry) == set);
    shapes(neighbourhood, count).find(|&(_, shape)| !is_totalistic && is_its_shape(shape)).map(|(letter, _)| letter)
}

/// Reads a list such as `2-i34q`.
fn parse_list(list: &str, neighbourhood: Neighbourhood) -> Result<Outcomes, String> {
    let most = neighbourhood.mask().count_ones();
    let mut outcomes = [false; 256];
    let mut symbols = list.chars().peekable();
    while let Some(digit) = symbols.next() {
        let count =
            digit.to_digit(most + 1).ok_or_else(|| format!("{digit:?} is not a number of neighbours (0 to {most})"))?;
        let except = symbols.next_if_eq(&'-').is_some();
        let mut named = [false; 256];
        while let Some(letter) = symbols.next_if(char::is_ascii_alphabetic) {
            let shape = shape_of(neighbourhood, count, letter)?;
            for symmetry in neighbourhood.symmetries() {
                named[usize::from(image(shape, symmetry))] = true;
            }
        }
        let lettered = named.contains(&true);
        for neighbours in with_count(neighbourhood, count) {
            outcomes[neighbours] |= !lettered || named[neighbours] != except;
        }
    }
    Ok(outcomes)
}

/// Splits a lower-case rule into its birth and survival lists.
fn split(rule: &str) -> Option<(&str, &str)> {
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

/// Reads a rule in lower case.
pub(super) fn parse(rule: &str) -> Result<Rule, String> {
    let (rule, neighbourhood) = match (rule.strip_suffix('h'), rule.strip_suffix('v')) {
        (Some(rule), _) => (rule, Neighbourhood::Hexagonal),
        (_, Some(rule)) => (rule, Neighbourhood::VonNeumann),
        _ => (rule, Neighbourhood::Moore),
    };
    let (birth, survival) = split(rule).ok_or("write it like B3/S23")?;
    let lists = [
        parse_list(birth, neighbourhood).map_err(|reason| format!("among the births, {reason}"))?,
        parse_list(survival, neighbourhood).map_err(|reason| format!("among the survivals, {reason}"))?,
    ];
    Ok(Rule::new(neighbourhood, Spelling::Lists, |alive, neighbours| {
        lists[usize::from(alive)][usize::from(neighbours)]
    }))
}

/// The canonical list: alphabetical and shortest. On a tie Golly drops the minus, and hexagonal rules keep it.
fn print_list(outcomes: &Outcomes, neighbourhood: Neighbourhood) -> String {
    let mut list = String::new();
    for count in 0..=neighbourhood.mask().count_ones() {
        if !with_count(neighbourhood, count).any(|neighbours| outcomes[neighbours]) {
            continue;
        }
        let letters = |outcome: bool| -> String {
            let shapes = shapes(neighbourhood, count).filter(|&(_, shape)| outcomes[usize::from(shape)] == outcome);
            shapes.map(|(letter, _)| letter).collect()
        };
        let (present, absent) = (letters(true), letters(false));
        let cost_of_minus = usize::from(neighbourhood == Neighbourhood::Moore);
        list += &match absent.len() {
            0 => format!("{count}"),
            missing if missing + cost_of_minus < present.len() => format!("{count}-{absent}"),
            _ => format!("{count}{present}"),
        };
    }
    list
}

/// The list of births, that of survivals, and the letter of the neighbourhood.
pub(super) fn parts(rule: &Rule) -> [String; 3] {
    let [birth, survival] = rule.table.each_ref().map(|outcomes| print_list(outcomes, rule.neighbourhood));
    let ending = match rule.neighbourhood {
        Neighbourhood::Moore => "",
        Neighbourhood::Hexagonal => "H",
        Neighbourhood::VonNeumann => "V",
    };
    [birth, survival, ending.into()]
}

pub(super) fn print(rule: &Rule) -> String {
    let [birth, survival, ending] = parts(rule);
    format!("B{birth}/S{survival}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_neighbourhood_has_exactly_one_letter() {
        for (neighbourhood, counts) in [(Neighbourhood::Moore, 1..8), (Neighbourhood::Hexagonal, 2..5)] {
            for (count, set) in counts.flat_map(|count| with_count(neighbourhood, count).map(move |set| (count, set))) {
                let holds = |&(_, shape): &(char, u8)| {
                    neighbourhood.symmetries().into_iter().any(|symmetry| usize::from(image(shape, symmetry)) == set)
                };
                assert_eq!(shapes(neighbourhood, count).filter(holds).count(), 1, "{set:08b}");
            }
        }
    }
}
