//! The commands of the 1980 workbench that work about the cursor.

use lifeboard_engine::{Coord, Pattern, Point, Transform};

use super::pointer::{painted, state_to_draw};
use super::selection;
use crate::editor::camera::Camera;
use crate::editor::context::Context;
use crate::editor::feedback::Feedback;
use crate::editor::tab::{Change, Snapshot, Tab};

/// Tab stops are 2^this columns apart.
const TAB_BITS: u32 = 3;

fn put_cursor(tab: &mut Tab, camera: &mut Camera, position: &Point) {
    tab.set_cursor(tab.topology().nearest_cell(position));
    camera.reveal(tab.cursor());
}

/// Whether a position along an axis is beyond its end, and that is joined to something.
fn is_past_seam(tab: &Tab, axis: usize, position: &Coord) -> bool {
    tab.topology().axes().wraps() && tab.topology().lengths()[axis].is_some_and(|length| *position >= length.into())
}

pub(in crate::editor) fn move_cursor(tab: &mut Tab, camera: &mut Camera, step: &Point) {
    put_cursor(tab, camera, &(tab.cursor() + step));
}

pub(in crate::editor) fn cursor_home(context: &mut Context) {
    let top_left = context.board_or_view().corner;
    let position = if *context.tab.cursor() == top_left { context.centre() } else { top_left };
    put_cursor(&mut context.tab, &mut context.camera, &position);
}

pub(in crate::editor) fn cursor_tab(tab: &mut Tab, camera: &mut Camera) {
    let Point { x, y } = tab.cursor().clone();
    let next = Point::new(((x >> TAB_BITS) + 1.into()) << TAB_BITS, y);
    // Across a joined edge, the next stop is column 0 whatever the width.
    let wrapped = is_past_seam(tab, 0, &next.x);
    put_cursor(tab, camera, &if wrapped { Point::new(0, next.y) } else { next });
}

pub(in crate::editor) fn cursor_next_row(context: &mut Context) {
    let y = &context.tab.cursor().y + &1.into();
    let y = if is_past_seam(&context.tab, 1, &y) { 0.into() } else { y };
    let position = Point::new(context.board_or_view().corner.x, y);
    put_cursor(&mut context.tab, &mut context.camera, &position);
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

pub(in crate::editor) fn transform_about_cursor(tab: &mut Tab, feedback: &mut Feedback, how: Transform) {
    let (topology, cursor) = (tab.topology(), tab.cursor().clone());
    let turn = |cells: &Pattern| topology.offsets_from(&cursor, cells).transform(how).shift(&cursor);
    let selection = tab.selection().and_then(|rect| topology.place(&turn(&Pattern::filled(rect))).bounds());
    selection::transform(tab, feedback, selection, turn);
}

/// Empties the board and starts the count of generations again.
pub(in crate::editor) fn clear_board(context: &mut Context) {
    context.playback.pause();
    let empty = context.tab.world().clone().with_pattern(Pattern::default()).with_generation(0u8);
    context.tab.transact(Change::Edit("clear the board"), |edit| edit.start_at(Snapshot::new(empty)));
    let position = context.centre();
    put_cursor(&mut context.tab, &mut context.camera, &position);
}
