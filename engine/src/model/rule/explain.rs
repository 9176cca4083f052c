//! Says in words what decides the next state of a cell.

use super::{Family, OFFSETS, Rule, Spelling, cells_within, lists};
use crate::model::area::Cell;

fn neighbours(count: impl Into<i64>) -> String {
    match count.into() {
        1 => "1 neighbour".into(),
        count => format!("{count} neighbours"),
    }
}

fn sentence(is_alive: bool, surroundings: &str, lives: bool) -> String {
    let (state, fates) = if is_alive { ("Alive", ["dies", "survives"]) } else { ("Dead", ["stays dead", "is born"]) };
    format!("{state} with {surroundings}, so it {}", fates[usize::from(lives)])
}

impl Rule {
    fn state_in_words(&self, state: u8) -> String {
        self.state_name(state).map_or_else(|| state.to_string(), |name| format!("{state} ({name})"))
    }

    /// `background` inverts the cells, which are kept as they differ from it.
    pub(crate) fn explain(&self, state_at: &dyn Fn(Cell) -> u8, background: bool) -> String {
        let (own, is_alive) = (state_at(Cell::default()), |cell| (state_at(cell) == 1) != background);
        match &self.family {
            Family::Table(rule) => {
                let around = OFFSETS.into_iter().filter(|cell| rule.diagram.inputs.contains(cell)).map(state_at);
                let count = neighbours(around.filter(|&state| state != 0).count() as i64);
                let (own, next) = (self.state_in_words(own), self.state_in_words(rule.diagram.next(state_at)));
                format!("State {own} with {count}: it becomes {next}")
            }
            _ if own > 1 => {
                let next = (usize::from(own) + 1) % self.states();
                format!("Dying in state {own}: whatever its neighbours, it becomes {next}")
            }
            Family::Range(rule) => {
                let cells = cells_within(self.range());
                let counts_for = |cell| rule.state_weights.get(usize::from(state_at(cell) ^ u8::from(background)));
                let sum: i64 =
                    cells.map(|cell| rule.weights.at(cell) * counts_for(cell).copied().map_or(0, i64::from)).sum();
                let is_alive = is_alive(Cell::default());
                sentence(is_alive, &format!("a sum of {sum} within range"), rule.span_with(is_alive, sum).is_some())
            }
            _ => {
                let set = self.neighbours().filter(|&(_, cell)| is_alive(cell)).fold(0, |set, (bit, _)| set | bit);
                let is_alive = is_alive(Cell::default());
                let outcomes = &self.table[usize::from(is_alive)];
                let letter =
                    lists::letter(outcomes, self.neighbourhood, set).filter(|_| self.spelling == Spelling::Lists);
                let shape = letter.map(|letter| format!(" in the shape {}{letter}", set.count_ones()));
                let surroundings = neighbours(set.count_ones()) + &shape.unwrap_or_default();
                sentence(is_alive, &surroundings, self.next(is_alive, set))
            }
        }
    }
}
