//! Says in words what decides the next state of a cell.

use super::{Family, OFFSETS, Rule, Spelling, cells_within, lists};
use crate::model::area::Cell;

fn neighbours(count: impl Into<i64>) -> String {
    match count.into() {
        1 => "1 neighbour".into(),
        count => format!("{count} neighbours"),
    }
}

/// `clause` is what would follow the B or the S, if the rule is written with those.
fn sentence(is_alive: bool, surroundings: &str, clause: Option<String>, lives: bool) -> String {
    let (state, list, fates) =
        if is_alive { ("Alive", 'S', ["dies", "survives"]) } else { ("Dead", 'B', ["stays dead", "is born"]) };
    let reason = match clause {
        Some(clause) if lives => format!("by {list}{clause}"),
        Some(clause) => format!("there is no {list}{clause}, so"),
        None => "by the rule's map".into(),
    };
    format!("{state} with {surroundings}: {reason} it {}", fates[usize::from(lives)])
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
                let around: Vec<_> =
                    OFFSETS.into_iter().filter(|cell| rule.diagram.inputs.contains(cell)).map(state_at).collect();
                let count = neighbours(around.iter().filter(|&&state| state != 0).count() as i64);
                let (own, next) = (self.state_in_words(own), self.state_in_words(rule.diagram.next(state_at)));
                format!("State {own} with {count}, {around:?} clockwise: by the table it becomes {next}")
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
                let found = rule.span_with(is_alive, sum);
                let clause = found.map_or(sum.to_string(), |span| format!("{}-{}", span.start(), span.end()));
                sentence(is_alive, &format!("a sum of {sum} within range"), Some(clause), found.is_some())
            }
            _ => {
                let set = self.neighbours().filter(|&(_, cell)| is_alive(cell)).fold(0, |set, (bit, _)| set | bit);
                let is_alive = is_alive(Cell::default());
                let outcomes = &self.table[usize::from(is_alive)];
                let clause =
                    (self.spelling == Spelling::Lists).then(|| lists::clause(outcomes, self.neighbourhood, set));
                sentence(is_alive, &neighbours(set.count_ones()), clause, self.next(is_alive, set))
            }
        }
    }
}
