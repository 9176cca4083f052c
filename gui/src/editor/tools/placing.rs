//! Brings cells from elsewhere onto a board, with a warning where they will not behave as they did.

use lifeboard_engine::{Count, Pattern, Rule, Transform, World};

use crate::editor::feedback::Feedback;
use crate::editor::tab::Tab;

/// The cells as they come to lie on the board. Says so if some collide or fall off.
pub(in crate::editor) fn onto_board(cells: &Pattern, tab: &Tab, feedback: &mut Feedback) -> Pattern {
    let placed = tab.topology().place(cells);
    warn_of_lost_cells(&cells.population(), &placed.population(), tab, feedback);
    placed
}

pub(super) fn warn_of_lost_cells(before: &Count, after: &Count, tab: &Tab, feedback: &mut Feedback) {
    if let Some(lost) = before.checked_sub(after).filter(|lost| !lost.is_zero()) {
        let fate = if tab.topology().axes().wraps() { "collided or fell off" } else { "fell off" };
        feedback.warn(format!("{lost} of {before} cells {fate} the board; Undo brings them back"));
    }
}

/// Whether cells of one rule evolve as they should under the board's, which may add marks to it.
pub(super) fn runs_alike(rule: &Rule, own: &Rule) -> bool {
    rule == own || *rule == own.without_marks()
}

/// The cells of another world, in states that the board's rule has. Says so if they will not evolve here as they did
/// there.
pub(super) fn adopt(from: &World, tab: &Tab, feedback: &mut Feedback) -> Pattern {
    let (rule, own) = (from.rule(), tab.world().rule());
    let cells = from.clone().with_rule(own.clone()).pattern().clone();
    if runs_alike(rule, own) {
        warn_of_other_parity(from.generation(), tab, feedback);
    } else {
        let loss = if cells == *from.pattern() { "" } else { ", which lacks some of its states" };
        feedback.warn(format!("This pattern is for the rule {rule}, and the board runs {own}{loss}"));
    }
    cells
}

/// Says so if cells of the board's rule, from this generation, will not evolve here as they did there.
pub(super) fn warn_of_other_parity(generation: &Count, tab: &Tab, feedback: &mut Feedback) {
    let own = tab.world();
    if own.rule().background(generation) != own.rule().background(own.generation()) {
        feedback.warn("This rule alternates, and the pattern is from a generation of the other parity");
    }
}

pub(in crate::editor) fn warn_of_missing_symmetry(transform: Transform, tab: &Tab, feedback: &mut Feedback) {
    if !tab.world().rule().has_symmetry(transform) {
        feedback.warn("The rule lacks this symmetry, so the pattern now evolves differently");
    }
}
