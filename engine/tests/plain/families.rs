//! Random rules of the families that have a notation, each with what it does to one cell.

use std::ops::RangeInclusive;

use proptest::prelude::*;

use super::rule::{self, DIRECTIONS, Table};
use super::states::{Around, Definition};

/// A two-state rule that a family is built on.
#[derive(Clone, Debug)]
struct Base {
    name: String,
    table: Table,
}

impl Base {
    /// Whether a cell lives on, where `counts` says which states of a neighbour are alive.
    fn lives(&self, alive: bool, around: Around, counts: impl Fn(u8) -> bool) -> bool {
        let bits = DIRECTIONS.into_iter().enumerate().map(|(bit, (x, y))| usize::from(counts(around(x, y))) << bit);
        self.table[usize::from(alive)][bits.sum::<usize>()]
    }

    fn neighbours(&self, around: Around) -> Vec<u8> {
        let map_length = self.name.strip_prefix("MAP").map(str::len);
        let counts = |&(x, y): &(i64, i64)| match (map_length, self.name.chars().last()) {
            (Some(6), _) | (None, Some('V')) => x * y == 0,
            (Some(22), _) | (None, Some('H')) => x * y >= 0,
            _ => true,
        };
        DIRECTIONS.into_iter().filter(counts).map(|(x, y)| around(x, y)).collect()
    }
}

fn bases() -> impl Strategy<Value = Base> {
    let base = |name: String| Base { table: rule::table_with(&name, "NW N W C E S SE"), name };
    super::rule_names().prop_map(base).prop_filter("B0 or W", |base| !base.table[0][0] && !base.name.starts_with('W'))
}

fn state_counts() -> impl Strategy<Value = usize> {
    prop_oneof![3 => 3..10usize, 1 => 3..=256usize, 1 => Just(256)]
}

/// The next state in Generations, where `lives` is what the two-state rule says.
fn aged(state: u8, lives: bool, states: usize) -> u8 {
    match (state, lives) {
        (0 | 1, true) => 1,
        (0, false) => 0,
        _ => ((usize::from(state) + 1) % states) as u8,
    }
}

pub(crate) fn generations() -> impl Strategy<Value = Definition> {
    (bases(), state_counts()).prop_map(|(base, states)| {
        Definition::new(format!("{}/{states}", base.name), states, 1, move |around| {
            aged(around(0, 0), base.lives(around(0, 0) == 1, around, |state| state == 1), states)
        })
    })
}

/// The state of a cell that is born in Super.
fn inherited(neighbours: &[u8]) -> u8 {
    let mut live: Vec<_> = neighbours.iter().copied().filter(|state| state % 2 == 1).collect();
    live.sort_unstable();
    live.dedup();
    match live[..] {
        [state @ 9..=25] | [3, state @ 13..=25] | [7, state @ (9 | 11)] => state,
        _ if live.iter().all(|&state| state == 7 || state >= 13) => 13,
        _ => 1,
    }
}

/// History is the same with only seven states.
fn next_in_super(base: &Base, around: Around) -> u8 {
    let (state, neighbours, is_odd) = (around(0, 0), base.neighbours(around), |state| state % 2 == 1);
    let near = |state| neighbours.contains(&state);
    let is_erased = neighbours.iter().copied().any(is_odd) || near(14);
    let lives = base.lives(is_odd(state), around, is_odd);
    match state {
        6 => 6,
        7 | 8 | 13.. if near(6) => 0,
        _ if is_odd(state) && lives && !near(6) => state,
        1 | 3 | 7 | 9 | 11 => state + 1,
        5 => 4,
        _ if is_odd(state) => 0,
        4 | 8 if lives => state - 1,
        _ if lives => inherited(&neighbours),
        14 => 0,
        16 if is_erased => 14,
        24 if is_erased || near(18) => 18,
        18 if near(22) => 22,
        22 if near(20) => 20,
        20 if near(18) => 18,
        _ => state,
    }
}

fn next_in_investigator(base: &Base, around: Around) -> u8 {
    let near = |states: &[u8]| base.neighbours(around).iter().any(|state| states.contains(state));
    let counts = |more: [u8; 2]| move |state| [1, 2, 4, 6, 8, 10, 12, 15, 16].contains(&state) || more.contains(&state);
    match around(0, 0) {
        0 if near(&[8, 9, 12, 13, 14]) => 1,
        0 if near(&[15, 16]) && !near(&[1]) => 0,
        0 => base.lives(false, around, counts([17, 19])).into(),
        1 if near(&[2, 3, 6, 7, 14, 16]) => 0,
        1 => base.lives(true, around, counts([18, 20])).into(),
        state @ (6 | 10 | 12 | 19) => state + 1,
        state @ (7 | 11 | 13 | 20) => state - 1,
        state => state,
    }
}

/// History, Super and Investigator.
pub(crate) fn marked() -> impl Strategy<Value = Definition> {
    let families = [("History", 7), ("Super", 26), ("Super", 26), ("Investigator", 21)];
    (bases(), prop::sample::select(families.to_vec())).prop_map(|(base, (word, states))| {
        let next = if word == "Investigator" { next_in_investigator } else { next_in_super };
        Definition::new(format!("{}{word}", base.name), states, 1, move |around| next(&base, around))
    })
}

/// The weight of a cell in the neighbourhood of a letter. `noise` is a random number for that cell.
fn weight(letter: char, range: i64, (x, y): (i64, i64), noise: i8) -> i64 {
    let is_neighbour = match letter {
        'W' => return (noise / 2).into(),
        'w' => return (noise % 8).into(),
        'G' => return (range + 1 - x.abs()) * (range + 1 - y.abs()),
        'M' => true,
        'N' => x.abs() + y.abs() <= range,
        'C' => ((x * x + y * y) as f64).sqrt() < range as f64 + 0.5,
        '2' => ((x * x + y * y) as f64).sqrt() <= range as f64,
        '+' => x == 0 || y == 0,
        'X' => x == y || x == -y,
        '*' => x == 0 || y == 0 || x == y || x == -y,
        '#' => x * x == 1 || y * y == 1,
        'B' => (x ^ y) & 1 == 1,
        'D' => (x ^ y) & 1 == 0,
        'H' => (x - y).abs() <= range,
        'A' => x == 0 || y == 0 || x == y,
        '3' => [(0, -1), (-1, 0)].contains(&(x.signum(), y.signum())) || (x > 0 && x == y),
        _ => noise < 0,
    };
    i64::from(is_neighbour && (x, y) != (0, 0))
}

/// What follows the `N`. A `w` stands for weights of one digit.
fn spelt(letter: char, weights: &[i64]) -> String {
    let signed = |sign: i64, digits: usize| -> String {
        weights.iter().map(|&weight| format!("{:0digits$x}", if weight < 0 { sign - weight } else { weight })).collect()
    };
    match letter {
        'W' => format!("W{}", signed(0x80, 2)),
        'w' => format!("W{}", signed(0x8, 1)),
        '@' => {
            let bits = [&weights[..weights.len() / 2], &weights[weights.len() / 2 + 1..]].concat();
            let digit = |bits: &[i64]| format!("{:x}", 8 * bits[0] + 4 * bits[1] + 2 * bits[2] + bits[3]);
            format!("@{}", bits.chunks(4).map(digit).collect::<String>())
        }
        _ => letter.into(),
    }
}

/// Spans of sums, as fractions of the highest. Low ones are likely, since soups are thin.
fn spans() -> impl Strategy<Value = Vec<[f64; 2]>> {
    let start = prop_oneof![1 => Just(0.0), 8 => 0.0..0.3, 1 => 0.0..1.0];
    prop::collection::vec((start, 0.0..0.4).prop_map(|(start, length): (f64, f64)| [start, start + length]), 1..4)
}

/// Larger than Life and HROT.
pub(crate) fn ranges() -> impl Strategy<Value = Definition> {
    let letters = prop::sample::select("MMNC2+X*#BDHA3G@Ww".chars().collect::<Vec<_>>());
    let (range, states) = (prop_oneof![4 => 1..5i64, 1 => 1..11i64], prop_oneof![Just(2), state_counts()]);
    let noise = prop::collection::vec(any::<i8>(), 21 * 21);
    let parts = (letters, range, states, prop::option::of(0..2i64), noise, spans(), spans());
    parts.prop_map(|(letter, range, states, middle, noise, births, survivals)| {
        let square: Vec<_> = (-range..=range).flat_map(|y| (-range..=range).map(move |x| (x, y))).collect();
        let mut weights: Vec<_> = square.iter().zip(&noise).map(|(&at, &by)| weight(letter, range, at, by)).collect();
        let (mut neighbourhood, mut counts_for) = (spelt(letter, &weights), vec![0; states]);
        counts_for[1] = 1;
        if letter == 'W' && states > 2 {
            (1..states).for_each(|state| counts_for[state] = i64::from(noise[state] & 15));
            neighbourhood += &format!(",{}", counts_for.iter().map(|digit| format!("{digit:x}")).collect::<String>());
        }
        let middle = middle.filter(|_| "MNC".contains(letter));
        weights[square.len() / 2] += middle.unwrap_or(0);

        let highest = weights.iter().map(|&weight| weight.max(0)).sum::<i64>() * counts_for.iter().max().unwrap();
        let sums = |spans: Vec<[f64; 2]>, lowest: i64| -> Vec<RangeInclusive<i64>> {
            let sum = |fraction: f64| ((fraction * highest as f64) as i64).max(lowest).min(highest);
            let spans = spans.into_iter().map(|[low, high]| sum(low)..=sum(high)).filter(|_| highest > 0);
            spans.take(if middle.is_some() { 1 } else { 3 }).collect()
        };
        // Only two states allow B0.
        let lowest_birth = i64::from(states > 2 || births[0][0] > 0.0);
        let lists = [sums(births, lowest_birth), sums(survivals, 0)];
        let [births, survivals] = lists.each_ref().map(|list| {
            let dash = if middle.is_some() { ".." } else { "-" };
            list.iter().map(|sums| format!("{}{dash}{}", sums.start(), sums.end())).collect::<Vec<_>>().join(",")
        });
        let middle = middle.map_or(String::new(), |middle| format!("M{middle},"));
        let name = format!("R{range},C{states},{middle}S{survivals},B{births},N{neighbourhood}");
        Definition::new(name, states, range, move |around| {
            let terms = square.iter().zip(&weights).map(|(&(x, y), by)| by * counts_for[usize::from(around(x, y))]);
            let sum = terms.sum();
            aged(around(0, 0), lists[usize::from(around(0, 0) == 1)].iter().any(|sums| sums.contains(&sum)), states)
        })
    })
}
