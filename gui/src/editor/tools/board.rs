//! Changes of the rule, and of the board's size and edges.

use lifeboard_engine::{Rect, Rule, Topology};

use super::placing;
use crate::editor::context::Context;
use crate::editor::feedback::Feedback;
use crate::editor::tab::{Change, Tab};

pub(in crate::editor) fn set_rule(tab: &mut Tab, feedback: &mut Feedback, rule: Rule) {
    let before = tab.world().clone();
    if rule == *before.rule() {
        return;
    }
    let world = before.clone().with_rule(rule);
    if world.pattern() != before.pattern() {
        feedback.warn(format!("{} lacks some of the pattern's states; Undo brings them back", world.rule()));
    }
    tab.transact(Change::Edit("change the rule"), |edit| edit.set_world(world));
}

/// Changes the size or the edges. A board keeps its middle; from the plane, the pattern comes to the middle.
pub(in crate::editor) fn set_topology(context: &mut Context, topology: Topology) {
    let before = context.tab.shown().clone();
    if topology == before.world.topology() {
        return;
    }
    let old_middle = before.world.extent().map_or_else(|| context.tab.cursor().clone(), |extent| extent.middle());
    let offset = &topology.widen(Rect::new(old_middle.clone(), 1u8, 1u8)).middle() - &old_middle;
    let cursor = topology.nearest_cell(&(context.tab.cursor() + &offset));
    let world = before.world.clone().with_topology(topology).with_pattern(before.world.pattern().shift(&offset));
    context.tab.transact(Change::Edit("change the board"), |edit| {
        edit.set_world(world);
        edit.set_cursor(cursor);
        edit.select(None);
    });
    placing::warn_of_lost_cells(
        &before.population,
        &context.tab.shown().population.clone(),
        &context.tab,
        &mut context.feedback,
    );
    if topology != Topology::Plane && topology.lengths() != before.world.topology().lengths() {
        context.fit();
    }
}
