//! The rules that have names, each with an example and a state to draw in.

use lifeboard_engine::{Pattern, Point, Rule, Size, World};
use lifeboard_formats::Document;

use super::first_board;
use super::rules::read_options;

/// An example that is not drawn is a square of random cells: the first of these sides and densities that is still
/// changing after some generations.
const SOUPS: [(u64, f64); 5] = [(24, 0.5), (24, 0.3), (40, 0.7), (40, 0.15), (8, 0.5)];
const TRIED_GENERATIONS: u8 = 40;

/// A rule that a course is likely to visit.
#[derive(Debug, PartialEq)]
pub struct Classic {
    label: &'static str,
    /// A name that finds the rule.
    pub(super) rule: &'static str,
    description: &'static str,
    /// A name, and rows of states between slashes, as digits up to `z`.
    pub(super) example: Option<[&'static str; 2]>,
    /// The state to draw in at first.
    state: u8,
}

const fn classic(label: &'static str, description: &'static str) -> Classic {
    Classic { label, rule: label, description, example: None, state: 1 }
}

pub(super) const CLASSICS: &[Classic] = &[
    Classic {
        example: Some(["R-pentomino", ".11/11./.1."]),
        ..classic("Life", "Conway's rule: a cell is born with 3 neighbours, and survives with 2 or 3.")
    },
    Classic {
        example: Some(["HighLife's replicator", "..111/.1..1/1...1/1..1./111.."]),
        ..classic("HighLife", "Life with births at 6 too. Nathan Thompson's replicator copies itself.")
    },
    classic("Seeds", "No cell survives, yet almost everything explodes."),
    classic("Day and Night", "Dead and live cells behave alike. Fill the board at random."),
    classic("Maze", "A few random cells grow into corridors."),
    classic("Hexagonal Life", "Each cell has six neighbours."),
    Classic {
        example: Some(["Rule 30 from one cell", "1"]),
        ..classic("Rule 30", "One dimension, with time running down. A single cell makes chaos.")
    },
    classic("Brian's Brain", "A cell fires, and must then rest. Random cells send ships in all directions."),
    classic("Star Wars", "Dying cells fade over two generations. Random cells build forts and fleets."),
    Classic {
        example: Some(["WireWorld clock", ".213333/3......3333333333/.333333"]),
        state: 3,
        ..classic("WireWorld", "Electronics. Draw a loop of wire, and on it a head with a tail behind.")
    },
    Classic {
        rule: "Langtons-Ant",
        example: Some(["Langton's ant", "2"]),
        state: 2,
        ..classic("Langton's Ant", "After about 10,000 steps the ant builds a highway. A click adds another.")
    },
    Classic {
        rule: "Langtons-Loops",
        example: Some([
            "Langton's loop",
            ".22222222/217.14.142/2.222222.2/272....212/212....212/2.2....212/272....212/21222222122222/\
            2.71.71.7111112/.2222222222222",
        ]),
        state: 2,
        ..classic("Langton's Loops", "Chris Langton's loop makes a copy of itself in 151 generations.")
    },
    Classic {
        rule: "JvN29",
        example: Some(["Von Neumann's wires", "d9999c/a....c/a....c/abbbbb"]),
        state: 9,
        ..classic("Von Neumann's rule", "The first cellular automaton. Each wire passes a pulse on where it points.")
    },
    classic("Bosco's Rule", "Larger than Life: a cell sees 5 cells each way. Random cells hatch bugs."),
    Classic {
        example: Some(["R-pentomino", ".11/11./.1."]),
        ..classic("LifeHistory", "Life that marks every cell that has lived, with states for notes.")
    },
];

#[derive(Clone)]
pub struct Preset {
    pub(crate) label: &'static str,
    pub(crate) rule: Rule,
    classic: Option<&'static Classic>,
}

impl Classic {
    /// There is none if the rule's file is not installed.
    pub(super) fn preset(&'static self) -> Option<Preset> {
        Some(Preset {
            label: self.label,
            rule: read_options(None).find_rule(self.rule).ok()?.rule,
            classic: Some(self),
        })
    }
}

/// The classics, and then the other rules that have names.
pub(crate) fn all() -> Vec<Preset> {
    let others =
        Rule::named().filter(|(label, _)| CLASSICS.iter().all(|known| ![known.label, known.rule].contains(label)));
    let others = others.map(|(label, rule)| Preset { label, rule, classic: None });
    CLASSICS.iter().filter_map(Classic::preset).chain(others).collect()
}

/// What people call a rule.
pub(crate) fn name_of(rule: &Rule) -> String {
    let named = || Rule::named().find(|(_, named)| named == rule).map(|(name, _)| name.into());
    if rule.is_life() { "Life".into() } else { named().unwrap_or_else(|| rule.to_string()) }
}

/// The state that does most when it is drawn.
pub(super) fn usual_state(rule: &Rule) -> u8 {
    let name = rule.to_string();
    let state = CLASSICS.iter().find(|classic| classic.rule == name).map_or(1, |classic| classic.state);
    state.min(rule.highest_state())
}

fn drawn(rows: &str) -> Pattern {
    let row = |(y, row): (i64, &str)| {
        Vec::from_iter((0..).zip(row.chars()).filter_map(|(x, mark)| Some((x, y, mark.to_digit(36)? as u8))))
    };
    Pattern::from_states((0..).zip(rows.split('/')).flat_map(row))
}

fn lively_soup(rule: &Rule) -> World {
    let board = World::default().with_rule(rule.clone()).with_topology(first_board());
    let middle = board.extent().unwrap_or_default().middle();
    let soups = SOUPS.into_iter().filter_map(|(side, density)| {
        let soup = rule.random_soup(Size::new(side, side).ok()?, density, 1).ok()?;
        Some(board.clone().with_pattern(soup.shift(&(&middle - &Point::new(side / 2, side / 2)))))
    });
    let still_changes = |soup: &World| {
        let later = soup.advance(TRIED_GENERATIONS).ok()?;
        Some(later.advance(1).ok()?.pattern() != later.pattern())
    };
    soups.clone().find(|soup| still_changes(soup) == Some(true)).or(soups.into_iter().next()).unwrap_or(board.clone())
}

impl Preset {
    /// What to know or to try, if it is a classic.
    pub(crate) fn description(&self) -> Option<&'static str> {
        self.classic.map(|classic| classic.description)
    }

    pub(super) fn example(&self) -> Document {
        let (name, world) = match self.classic.and_then(|classic| classic.example) {
            Some([name, rows]) => (name, World::default().with_rule(self.rule.clone()).with_pattern(drawn(rows))),
            None => (self.label, lively_soup(&self.rule)),
        };
        let mut document = Document::new(world);
        document.name = Some(name.into());
        document.comments.extend(self.description().map(String::from));
        document
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_runs_and_those_of_the_classics_keep_going() {
        for preset in all() {
            let start = preset.example().world;
            let later = start.advance(if preset.classic.is_some() { TRIED_GENERATIONS } else { 0 }).unwrap();
            assert_ne!(later.advance(1).unwrap().pattern(), later.pattern(), "{}", preset.label);
        }
    }
}
