//! What it proves that a question has no answer, in words.

use super::parent::Outside;
use super::question::Question;
use super::solver::Solver;
use crate::model::{Point, Rect, Topology};

fn in_box(Rect { corner, width, height }: &Rect) -> String {
    format!("in the {width}x{height} box at {},{}", corner.x, corner.y)
}

impl Solver {
    /// What is proved if there is no answer, such as "no still life lies in the 1x2 box at 0,0".
    pub fn denial(&self, question: &Question) -> String {
        let cells =
            self.max_population.map(|most| format!(" of at most {most} cell{}", if most == 1 { "" } else { "s" }));
        let such = cells.unwrap_or_default() + if self.symmetry.is_empty() { "" } else { " with this symmetry" };
        match question {
            Question::Parent(parent) => {
                let (topology, bounds) = (parent.world.topology(), parent.world.extent().unwrap_or_default());
                let when = if parent.generations == 1 {
                    "a generation".into()
                } else {
                    format!("{} generations", parent.generations)
                };
                let none = format!(
                    "no pattern{such}{}",
                    if topology == Topology::Plane { String::new() } else { format!(" on the {topology}") }
                );
                match parent.outside {
                    _ if topology.size().is_some() => format!("{none} becomes this in {when}"),
                    Outside::Free => format!("{none} has these {}x{} cells after {when}", bounds.width, bounds.height),
                    Outside::Dead { .. } => {
                        format!("{none} that stays {} becomes this in {when}", in_box(&parent.bounds()))
                    }
                }
            }
            Question::Periodic(periodic) => {
                let (period, Point { x, y }) = (periodic.period, &periodic.movement);
                let what = match period {
                    _ if periodic.movement != Point::default() => {
                        format!("spaceship{such} that has period {period} and moves by {x},{y}")
                    }
                    1 => format!("still life{such}"),
                    _ => format!("oscillator{such} that has period {period}"),
                };
                format!(
                    "no {what} {}lies {}",
                    if periodic.is_free() { "" } else { "has the known cells and " },
                    in_box(&periodic.bounds)
                )
            }
            Question::Catalyst(catalyst) => format!(
                "no still life{such} {} begins apart from this, loses a cell to it and is whole{} in generation {}",
                in_box(&catalyst.region),
                if catalyst.clean { " and alone" } else { "" },
                catalyst.generations
            ),
            Question::Grid(grid) => {
                format!("no pattern{such} fits this {} grid while all beyond it stays dead", grid.size)
            }
        }
    }
}
