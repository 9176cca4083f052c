//! The edits that may take long. Each is given as work for a job, or as the reason why it cannot be made.

use lifeboard_engine::analysis::{Copies, UpTo};
use lifeboard_engine::{Analysis, Count, Error, Pattern, Point, Rect, Size, World};

use super::flood::region;
use super::ghost::Floating;
use super::pointer::painted;
use super::selection::{NOTHING_SELECTED, SELECTION_IS_EMPTY};
use crate::editor::cells::{clip, selected, selection_around, unselected};
use crate::editor::context::Context;
use crate::editor::random::randomised;
use crate::editor::tab::Tab;
use crate::editor::words::copies;

/// A flood fill takes in the whole of a board of up to so many cells, and of a larger one what is in sight.
const MAX_FLOODED: u64 = 1 << 24;

type Work = dyn FnOnce(&World, &Analysis) -> Result<Edited, Error> + Send;
pub(super) type Refusal = &'static str;

pub(in crate::editor) struct Edit {
    /// For its progress, and for Undo.
    pub(super) label: &'static str,
    pub(super) name: &'static str,
    pub(super) work: Box<Work>,
}

pub(super) struct Edited {
    pub(super) cells: Pattern,
    /// With none, the selection stays.
    pub(super) selection: Option<Rect>,
    pub(super) message: Option<String>,
}

impl From<Pattern> for Edited {
    fn from(cells: Pattern) -> Self {
        Self { cells, selection: None, message: None }
    }
}

#[derive(Clone, Copy)]
pub(in crate::editor) enum Part {
    Inside,
    Outside,
}

/// Fills the selection, or else the board or the view.
pub(in crate::editor) fn random_fill(context: &mut Context, density: f64) -> Result<Edit, Refusal> {
    let is_near = context.tab.topology().size().is_some() || context.camera.scale() == 0;
    let rect = context.tab.selection().cloned().or(is_near.then(|| context.board_or_view()));
    let (rect, seed) = (rect.ok_or("Zoom in, or select the rectangle to fill")?, context.seeds.next());
    let work = move |world: &World, _: &Analysis| Ok(randomised(world, &rect, density, seed)?.into());
    Ok(Edit { label: "Filling", name: "random fill", work: Box::new(work) })
}

/// Fills the region around a cell, as far as the selection that it is in, or else the board or the view.
pub(in crate::editor) fn flood_fill(context: &Context, cell: Point, state: u8) -> Edit {
    let whole = context
        .tab
        .topology()
        .size()
        .filter(|size| size.width().saturating_mul(size.height()) <= MAX_FLOODED)
        .map(Size::rect);
    let in_sight = clip(context.tab.topology(), &context.camera.viewport().rect());
    let selection = context.tab.selection().filter(|rect| rect.contains(&cell)).cloned();
    let area = selection.or(whole).or(in_sight).unwrap_or_default();
    let work =
        move |world: &World, _: &Analysis| Ok(painted(world.pattern(), &region(world, &area, &cell)?, state).into());
    Edit { label: "Filling", name: "flood fill", work: Box::new(work) }
}

/// Under a rule with B0, cells belong to the background of their generation.
pub(super) fn check_background(tab: &Tab, generations: &Count) -> Result<(), Refusal> {
    let (rule, generation) = (tab.world().rule(), tab.generation());
    let is_same = rule.background(generation) == rule.background(&(generation + generations));
    is_same.then_some(()).ok_or("This rule's background changes, so a part cannot leave the generation of the rest")
}

/// Takes one part a generation on, as if the other were not there.
pub(in crate::editor) fn advance(tab: &Tab, part: Part) -> Result<Edit, Refusal> {
    let rect = tab.selection().cloned().ok_or(NOTHING_SELECTED)?;
    check_background(tab, &1u8.into())?;
    let work = move |world: &World, _: &Analysis| {
        let (inside, outside) = (selected(world.pattern(), Some(&rect)), unselected(world.pattern(), Some(&rect)));
        let (moving, resting) = match part {
            Part::Inside => (inside, outside),
            Part::Outside => (outside, inside),
        };
        Ok((&resting | world.clone().with_pattern(moving).advance(1)?.pattern()).into())
    };
    Ok(Edit { label: "Advancing", name: "advance", work: Box::new(work) })
}

/// Takes the selected objects back along their paths, and the selection with them. Marks stay where they are.
pub(in crate::editor) fn rewind(tab: &Tab, generations: Count) -> Result<Edit, Refusal> {
    let rect = tab.selection().cloned().ok_or(NOTHING_SELECTED)?;
    check_background(tab, &generations)?;
    let work = move |world: &World, analysis: &Analysis| {
        let chosen = world.clone().with_pattern(world.pattern().crop(&rect)).without_marks();
        let earlier = analysis.rewind(&chosen, &generations)?.pattern().clone();
        Ok(Edited {
            selection: selection_around(world.topology(), &earlier),
            cells: (world.pattern() - chosen.pattern()) | earlier,
            message: None,
        })
    };
    Ok(Edit { label: "Rewinding", name: "rewind the selection", work: Box::new(work) })
}

/// The selected cells, without marks.
pub(in crate::editor) fn needle(tab: &Tab) -> Result<Pattern, Refusal> {
    tab.selection().ok_or(NOTHING_SELECTED)?;
    let cells = tab.world().clone().with_pattern(tab.selected_cells()).without_marks().pattern().clone();
    Some(cells).filter(|cells| !cells.is_empty()).ok_or(SELECTION_IS_EMPTY)
}

/// The copies of some cells in any orientation and, if they repeat, in any phase.
pub(in crate::editor) fn find(world: &World, needle: &Pattern, analysis: &Analysis) -> Result<Copies, Error> {
    match analysis.find(world, needle, UpTo { symmetry: true, phase: true }) {
        Err(Error::Unusable(_)) => analysis.find(world, needle, UpTo { symmetry: true, phase: false }),
        found => found,
    }
}

/// Replaces each copy of the selection by the ghost, which lies to each as it now does to the selection.
pub(in crate::editor) fn replace(tab: &Tab, floating: &Floating) -> Result<Edit, Refusal> {
    let needle = needle(tab)?;
    let new = floating.ghost().ok_or("First float the replacement over the selection")?.cells();
    let work = move |world: &World, analysis: &Analysis| {
        let [from, to] = [&needle, &new].map(|cells| cells.bounds().unwrap_or_default().corner);
        let found = find(world, &needle, analysis)?;
        let cells = analysis.replace(&found, &new, Some(&(&to - &from)))?.pattern().clone();
        let selection = selection_around(world.topology(), &world.topology().place(&new));
        Ok(Edited { cells, selection, message: Some(format!("Replaced {}", copies(&found.count()))) })
    };
    Ok(Edit { label: "Replacing", name: "replace the copies", work: Box::new(work) })
}
