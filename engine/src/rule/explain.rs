//! Says in words what decides the next state of a cell.

use super::{Family, OFFSETS, Rule, Spelling, cells_within, lists};
use crate::area::Cell;
use crate::{Pattern, Point, Topology, World};

/// A wider neighbourhood would take too long to read cell by cell.
const LONGEST_RANGE: i64 = 32;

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
    fn explain(&self, state_at: &dyn Fn(Cell) -> u8, background: bool) -> String {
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

impl World {
    fn state_beside(&self, cell: &Point, offset: Cell) -> u8 {
        let position = cell + &offset.point();
        // No surface has both joined and dead edges, and a world has no cells beyond the dead ones.
        let position = if self.topology().axes().wraps() { self.topology().nearest_cell(&position) } else { position };
        self.pattern().state(&position)
    }

    /// A sentence for people on what becomes of a cell in the next generation: its neighbours, and the clause of the
    /// rule that decides. There is none off the board, for a range over 32, or where a marked cell acts on others.
    ///
    /// ```
    /// use lifeboard_engine::{Pattern, Point, World};
    ///
    /// let blinker = World::new(Pattern::from_cells([(0, 0), (1, 0), (2, 0)]));
    /// assert_eq!(blinker.explain(&Point::new(1, 1)).unwrap(), "Dead with 3 neighbours: by B3 it is born");
    /// ```
    pub fn explain(&self, cell: &Point) -> Option<String> {
        if self.topology().nearest_cell(cell) != *cell || self.rule().range() > LONGEST_RANGE {
            return None;
        }
        if let Family::Marked(_) = self.rule().family() {
            let near =
                OFFSETS.into_iter().chain([Cell::default()]).map(|offset| (offset, self.state_beside(cell, offset)));
            let near = Pattern::from_states(near.map(|(cell, state)| (cell.x, cell.y, state)));
            let plain = self.clone().with_topology(Topology::Plane).with_pattern(near).without_marks();
            return (!plain.rule().has_marks()).then(|| plain.explain(&Point::default()))?;
        }
        let background = self.background();
        let text = self.acting_rule().explain(&|offset| self.state_beside(cell, offset), background);
        Some(if background { text + " (the dead cells are those shown)" } else { text })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_are_seen_across_the_seam_anywhere_along_a_tube() {
        for y in [0, 1 << 55] {
            let blinker = World::new(Pattern::from_cells([(4, y - 1), (4, y), (4, y + 1)]));
            let explain = |surface: &str| {
                blinker.clone().with_topology(surface.parse().unwrap()).explain(&Point::new(0, y)).unwrap()
            };
            assert_eq!(explain("T5,0"), "Dead with 3 neighbours: by B3 it is born");
            assert_eq!(explain("P5,0"), "Dead with 0 neighbours: there is no B0, so it stays dead");
        }
    }
}
