//! Reads a `@TABLE`: three settings, variables, and transitions of which the first that matches applies.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;

use super::matching::{Matcher, StateSet};
use super::{Diagram, Fault, Line, Permutations};
use crate::model::area::Cell;
use crate::model::number::is_digits;
use crate::model::rule::OFFSETS;
use crate::model::rule::generations::parse_states;

/// The most transitions that one line may stand for through its bound variables.
const MAX_BINDINGS: usize = 1 << 20;
/// The most values in a variable, counted with repeats.
const MAX_VALUES: usize = 1 << 12;
const MAX_TRANSITIONS: usize = 500_000;
const TOO_MANY_BINDINGS: &str = "with its bound variables, this line stands for over the limit of 2^20 transitions";
const TOO_MUCH_WORK: &str =
    "the transitions up to here, with all their turns and bindings, take over the limit of 2^29 steps to compile";
const TOO_LARGE: &str = "the table compiles to a tree that is over the limit of 2^24 entries, or 2^29 steps to build";

struct Neighbourhood {
    name: &'static str,
    /// The neighbours in the order of a transition, by their bits in [`Rule::next`](crate::model::Rule::next).
    ring: &'static [usize],
    /// Each with the number of turns of the ring that it allows, and whether it allows mirroring.
    symmetries: &'static [(&'static str, usize, bool)],
}

const NEIGHBOURHOODS: [Neighbourhood; 4] = [
    Neighbourhood {
        name: "vonNeumann",
        ring: &[0, 2, 4, 6],
        symmetries: &[("rotate4", 4, false), ("rotate4reflect", 4, true), ("reflect_horizontal", 1, true)],
    },
    Neighbourhood {
        name: "Moore",
        ring: &[0, 1, 2, 3, 4, 5, 6, 7],
        symmetries: &[
            ("rotate4", 4, false),
            ("rotate8", 8, false),
            ("rotate4reflect", 4, true),
            ("rotate8reflect", 8, true),
            ("reflect_horizontal", 1, true),
        ],
    },
    Neighbourhood {
        name: "hexagonal",
        ring: &[0, 2, 3, 4, 6, 7],
        symmetries: &[("rotate2", 2, false), ("rotate3", 3, false), ("rotate6", 6, false), ("rotate6reflect", 6, true)],
    },
    Neighbourhood { name: "oneDimensional", ring: &[6, 2], symmetries: &[("reflect", 2, false)] },
];

impl Neighbourhood {
    fn named(name: &str) -> Result<&'static Self, String> {
        let found = NEIGHBOURHOODS.iter().find(|known| known.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            format!("the neighborhood {name:.40?} is not vonNeumann, Moore, hexagonal or oneDimensional")
        })
    }

    fn permutations(&self, name: &str) -> Result<Permutations, String> {
        if name.eq_ignore_ascii_case("permute") {
            return Ok(Permutations::Any);
        }
        let known = || [("none", 1, false)].iter().chain(self.symmetries);
        let &(_, turns, mirrors) = known().find(|known| known.0.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = known().map(|known| known.0).collect();
            format!("the symmetries of {} are {} or permute, and not {name:.40?}", self.name, names.join(", "))
        })?;
        let length = self.ring.len();
        let permutation = |turn: usize, step: usize| {
            [0].into_iter()
                .chain((0..length).map(|place| 1 + (turn * length / turns + place * step) % length))
                .collect()
        };
        let steps = [1, length - 1].into_iter().take(1 + usize::from(mirrors));
        Ok(Permutations::These(steps.flat_map(|step| (0..turns).map(move |turn| permutation(turn, step))).collect()))
    }
}

/// An entry of a transition as it is written, and the states that it stands for, in their order.
type Term<'a> = (&'a str, Rc<[u8]>);

#[derive(Default)]
struct Table<'a> {
    states: Option<usize>,
    neighbourhood: Option<&'static Neighbourhood>,
    permutations: Option<Permutations>,
    variables: HashMap<&'a str, Rc<[u8]>>,
    /// Each with its line.
    transitions: Vec<(u64, Vec<Term<'a>>)>,
    /// What was passed over in the line that is being read.
    slip: Option<String>,
}

fn words<'a>(text: &'a str, separators: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(move |mark: char| mark.is_whitespace() || separators.contains(mark)).filter(|word| !word.is_empty())
}

impl<'a> Table<'a> {
    /// The digits that a word begins with, if it does. Golly reads no further.
    fn number<'w>(&mut self, word: &'w str) -> &'w str {
        let rest = word.trim_start_matches(|mark: char| mark.is_ascii_digit());
        if rest.is_empty() || rest == word || rest.contains(char::is_control) {
            return word;
        }
        let digits = &word[..word.len() - rest.len()];
        self.slip = Some(format!("{word:.40?} was read as {digits}"));
        digits
    }

    /// Takes a setting that is given again. It must agree with the first if any line depends on that.
    fn repeat(&mut self, key: &str, agrees: bool) -> Result<(), String> {
        if !agrees && (self.variables.len() + self.transitions.len() > 0 || key != "n_states") {
            return Err(format!("{key} is given twice, with different values"));
        }
        self.slip = Some(format!("{key} is given twice"));
        Ok(())
    }

    fn setting(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key.to_ascii_lowercase().as_str() {
            key @ "n_states" => {
                let states = parse_states(self.number(value))?;
                if let Some(first) = self.states.replace(states) {
                    self.repeat(key, first == states)?;
                }
            }
            key @ "neighborhood" => {
                let neighbourhood = Neighbourhood::named(value)?;
                if let Some(first) = self.neighbourhood.replace(neighbourhood) {
                    self.repeat(key, first.name == neighbourhood.name)?;
                }
            }
            "symmetries" => {
                let neighbourhood = self.neighbourhood.ok_or("neighborhood must come before symmetries")?;
                self.permutations = Some(neighbourhood.permutations(value)?);
            }
            _ => return Err(format!("{key:.40?} is not n_states, neighborhood or symmetries")),
        }
        Ok(())
    }

    fn values(&mut self, word: &str, states: usize) -> Result<Rc<[u8]>, String> {
        if let Some(values) = self.variables.get(word) {
            return Ok(values.clone());
        }
        match self.number(word).parse::<usize>() {
            Ok(state) if state < states => Ok([state as u8].into()),
            Ok(state) => Err(format!("there is no state {state}, since n_states is {states}")),
            _ if word.starts_with('{') => Err("a list of states must be given a name by var".into()),
            _ => Err(format!("{word:.40?} is neither a state nor a variable that is defined above")),
        }
    }

    fn variable(&mut self, text: &'a str, states: usize) -> Result<(), String> {
        let mut words = words(text, "={,}");
        let name = words.next().unwrap_or_default();
        let mut values = Vec::new();
        for word in words {
            values.extend_from_slice(&self.values(word, states)?);
            if values.len() > MAX_VALUES {
                return Err(format!("the variable is over the limit of {MAX_VALUES} values"));
            }
        }
        let mut seen = [false; 256];
        values.retain(|&state| !std::mem::replace(&mut seen[usize::from(state)], true));
        if values.is_empty() {
            return Err("write a variable like var a={0,1}".into());
        }
        self.variables.insert(name, values.into());
        Ok(())
    }

    fn transition(&mut self, text: &'a str, states: usize, length: usize) -> Result<Vec<Term<'a>>, String> {
        let mut words: Vec<_> = words(text, ",").take(length + 1).collect();
        if let Some(extra) = words.get(length) {
            self.slip = Some(format!("what follows the transition, from {extra:.40?} on, was skipped"));
            words.pop();
        }
        let is_compact = |word: &&str| word.len() >= length && is_digits(word);
        if let Some(digits) = words.first().copied().filter(is_compact).filter(|_| states <= 10 && !text.contains(','))
        {
            words = (0..length).map(|at| &digits[at..=at]).collect();
        }
        if words.len() < length {
            return Err(format!("a transition has {length} entries here, and this has {}", words.len()));
        }
        let entries = words.iter().map(|&word| Ok((word, self.values(word, states)?)));
        let entries = entries.collect::<Result<Vec<Term>, String>>()?;
        let (output, values) = &entries[length - 1];
        if values.len() > 1 && !words[..length - 1].contains(output) {
            return Err(format!("the next state {output:.40?} has several values, and is not among the inputs"));
        }
        Ok(entries)
    }

    fn line(&mut self, (number, text): Line<'a>) -> Result<(), String> {
        let is_key = |key: &str| key.trim().chars().all(|mark| mark.is_alphabetic() || mark == '_');
        if let Some((key, value)) = text.split_once(':').filter(|(key, _)| is_key(key)) {
            return self.setting(key.trim(), value.trim());
        }
        let (Some(states), Some(neighbourhood), Some(_)) = (self.states, self.neighbourhood, &self.permutations) else {
            return Err("n_states, neighborhood and symmetries must come before this line".into());
        };
        match text.split_once(char::is_whitespace) {
            Some((word, rest)) if word.eq_ignore_ascii_case("var") => self.variable(rest, states)?,
            _ if self.transitions.len() == MAX_TRANSITIONS => {
                return Err(format!("the table is over the limit of {MAX_TRANSITIONS} transitions"));
            }
            _ => {
                let entries = self.transition(text, states, neighbourhood.ring.len() + 2)?;
                self.transitions.push((number, entries));
            }
        }
        Ok(())
    }
}

/// Adds to `list` what a line stands for: each value of its bound variables, under each permutation.
fn expand(
    entries: &[Term],
    permutations: &[Vec<usize>],
    matcher: &mut Matcher,
    list: &mut Vec<u32>,
) -> Result<(), &'static str> {
    let is_bound = |(name, _): &&Term| entries.iter().filter(|other| other.0 == *name).count() > 1;
    // As in Golly, the first in alphabetical order goes through its values fastest.
    let bound: BTreeMap<_, _> = entries.iter().filter(is_bound).map(|(name, values)| (*name, values)).collect();
    let count = bound.values().try_fold(1usize, |count, values| count.checked_mul(values.len()));
    let mut slots: Vec<_> = entries.iter().map(|entry| matcher.slot(StateSet::of(entry.1.iter().copied()))).collect();
    let (output, values) = &entries[entries.len() - 1];
    for mut binding in 0..count.filter(|&count| count <= MAX_BINDINGS).ok_or(TOO_MANY_BINDINGS)? {
        let mut outcome = values[0];
        for (name, values) in &bound {
            let state = values[binding % values.len()];
            binding /= values.len();
            let single = matcher.slot(StateSet::of([state]));
            slots.iter_mut().zip(entries).filter(|(_, entry)| entry.0 == *name).for_each(|(slot, _)| *slot = single);
            if name == output {
                outcome = state;
            }
        }
        for permutation in permutations {
            let slots = permutation.iter().map(|&input| slots[input]).collect();
            list.push(matcher.transition(slots, outcome).ok_or(TOO_MUCH_WORK)?);
        }
    }
    Ok(())
}

pub(super) fn parse<'a>(
    heading: u64,
    lines: impl Iterator<Item = Line<'a>>,
    slips: &mut Vec<Fault>,
) -> Result<(Diagram, Permutations), Fault> {
    let mut table = Table::default();
    for line in lines {
        table.line(line).map_err(|reason| (line.0, reason))?;
        slips.extend(table.slip.take().map(|slip| (line.0, slip)));
    }
    let (Some(states), Some(neighbourhood), Some(permutations)) =
        (table.states, table.neighbourhood, table.permutations)
    else {
        return Err((heading, "the table must give n_states, neighborhood and symmetries".into()));
    };
    let inputs: Vec<_> =
        [Cell::default()].into_iter().chain(neighbourhood.ring.iter().map(|&bit| OFFSETS[bit])).collect();
    let unchanged = vec![(0..inputs.len()).collect()];
    let (permutes, spelt_out) = match &permutations {
        Permutations::Any => (true, &unchanged),
        Permutations::These(permutations) => (false, permutations),
    };
    let (mut matcher, mut list) = (Matcher::new(states, inputs.len(), permutes), Vec::new());
    for (number, entries) in &table.transitions {
        expand(entries, spelt_out, &mut matcher, &mut list).map_err(|reason| (*number, reason.into()))?;
    }
    let diagram =
        matcher.staying().and_then(|last| Diagram::build(states, inputs, matcher, [list, vec![last]].concat()));
    Ok((diagram.ok_or_else(|| (heading, TOO_LARGE.into()))?, permutations))
}
