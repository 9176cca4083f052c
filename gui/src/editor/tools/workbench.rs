//! The commands of the 1980 workbench that work about the cursor.

use lifeboard_engine::{Coord, Pattern, Point, Transform};

use super::pointer::{painted, state_to_draw};
use super::selection;
use crate::editor::context::Context;
use crate::editor::tab::{Change, Snapshot};

/// Tab stops are 2^this columns apart.
const TAB_BITS: u32 = 3;

fn put_cursor(context: &mut Context, position: &Point) {
    context.tab.set_cursor(context.tab.topology().nearest_cell(position));
    context.camera.reveal(context.tab.cursor());
}

/// Whether a position along an axis is beyond its end, and that is joined to something.
fn is_past_seam(context: &Context, axis: usize, position: &Coord) -> bool {
    context.tab.topology().axes().wraps()
        && context.tab.topology().lengths()[axis].is_some_and(|length| *position >= length.into())
}

pub(in crate::editor) fn move_cursor(context: &mut Context, step: &Point) {
    put_cursor(context, &(context.tab.cursor() + step));
}

pub(in crate::editor) fn cursor_home(context: &mut Context) {
    let top_left = context.board_or_view().corner;
    put_cursor(context, &if *context.tab.cursor() == top_left { context.centre() } else { top_left });
}

pub(in crate::editor) fn cursor_tab(context: &mut Context) {
    let Point { x, y } = context.tab.cursor().clone();
    let next = Point::new(((x >> TAB_BITS) + 1.into()) << TAB_BITS, y);
    // Across a joined edge, the next stop is column 0 whatever the width.
    let wrapped = is_past_seam(context, 0, &next.x);
    put_cursor(context, &if wrapped { Point::new(0, next.y) } else { next });
}

pub(in crate::editor) fn cursor_next_row(context: &mut Context) {
    let y = &context.tab.cursor().y + &1.into();
    let y = if is_past_seam(context, 1, &y) { 0.into() } else { y };
    put_cursor(context, &Point::new(context.board_or_view().corner.x, y));
}

pub(in crate::editor) fn toggle_cell(context: &mut Context) {
    let state = state_to_draw(context.tab.cells(), context.tab.cursor(), context.drawing_state());
    let tab = &mut context.tab;
    tab.edit_cells("toggle the cell", painted(tab.cells(), &Pattern::filled(&tab.cursor_rect()), state));
}

pub(in crate::editor) fn randomise_around_cursor(context: &mut Context, side: u8) {
    if let Some(cells) = context.randomised_around(&context.tab.cursor().clone(), side) {
        context.tab.edit_cells("randomise", cells);
    }
}

pub(in crate::editor) fn transform_about_cursor(context: &mut Context, how: Transform) {
    let (topology, cursor) = (context.tab.topology(), context.tab.cursor().clone());
    let turn = |cells: &Pattern| topology.offsets_from(&cursor, cells).transform(how).shift(&cursor);
    let selection = context.tab.selection().and_then(|rect| topology.place(&turn(&Pattern::filled(rect))).bounds());
    selection::transform(context, selection, turn);
}

/// Empties the board and starts the count of generations again.
pub(in crate::editor) fn clear_board(context: &mut Context) {
    context.playback.pause();
    let empty = context.tab.world().clone().with_pattern(Pattern::default()).with_generation(0u8);
    context.tab.transact(Change::Edit("clear the board"), |edit| edit.start_at(Snapshot::new(empty)));
    put_cursor(context, &context.centre());
}
