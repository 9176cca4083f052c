//! The edits that the solver works out.

use lifeboard_engine::solve::{Catalyst, Outside, Parent, Periodic, Question, Solver};
use lifeboard_engine::{Analysis, Error, Pattern, Point, Rect, Topology, World};

use super::edits::{Edit, Edited, Refusal, check_background};
use super::selection::{NOTHING_SELECTED, SELECTION_IS_EMPTY};
use crate::editor::cells::{clip, selected, selection_around, unselected};
use crate::editor::search::Search;
use crate::editor::tab::Tab;

/// How far a still life may reach beyond the cells that it completes.
const MARGIN: u8 = 5;
/// Cells that are further apart than this have no neighbour in common.
const REACH: i64 = 2;

/// The answer, or else an error that says what has been proved.
fn answer(solver: &Solver, question: &Question, found: Option<World>) -> Result<Pattern, Error> {
    found.map(|world| world.pattern().clone()).ok_or_else(|| Error::Unusable(solver.denial(question)))
}

/// A board is far more room than most patterns need, so one that keeps clear of its edges is solved for on the plane.
fn parent(solver: &Solver, world: &World, generations: u16) -> Result<Pattern, Error> {
    let (margin, bounds) = (generations + 1, world.pattern().bounds().unwrap_or_default());
    let reach = bounds.padded(margin + 1);
    let is_clear = clip(world.topology(), &reach) == Some(reach) && !world.departs_from_golly();
    let world = if is_clear { world.clone().with_topology(Topology::Plane) } else { world.clone() };
    let question = Question::Parent(Parent { world, generations, outside: Outside::Dead { margin } });
    answer(solver, &question, solver.find(&question)?)
}

/// The cells of a rectangle where new ones would meet neither these others nor their own across an edge.
fn room(world: &World, rect: &Rect, others: &Pattern) -> Pattern {
    let (topology, offsets) = (world.topology(), || -REACH..=REACH);
    let near = others.crop(&rect.padded(REACH as u8));
    let taken = offsets().flat_map(|x| offsets().map(move |y| Point::new(x, y))).map(|offset| near.shift(&offset));
    let board = Pattern::filled(&topology.widen(rect.padded(REACH as u8)));
    let inner = &board & &board.shift(&Point::new(REACH, REACH)) & board.shift(&Point::new(-REACH, -REACH));
    let usable = Pattern::filled(rect) & if topology.axes().wraps() { inner } else { board };
    taken.fold(usable, |room, taken| room - taken)
}

/// Only if the selection's dead cells cannot all stay dead are some of them used.
fn completion(solver: &Solver, world: &World, rect: &Rect) -> Result<Pattern, Error> {
    let (known, others) = (selected(world.pattern(), Some(rect)), unselected(world.pattern(), Some(rect)));
    let whole = Periodic::in_box(world, rect.padded(MARGIN), 1);
    let (start, room) = (world.excerpt(known), room(world, &whole.bounds, &others));
    let with = |unknown| Question::Periodic(Periodic { world: start.clone(), unknown, ..whole.clone() });
    let (around, anywhere) = (with(&room - &Pattern::filled(rect)), with(room));
    let found = solver.small(&around)?.map_or_else(|| solver.small(&anywhere), |found| Ok(Some(found)))?;
    Ok(answer(solver, &anywhere, found)? | others)
}

fn periodic(solver: &Solver, world: &World, rect: &Rect, period: u16, [x, y]: [i16; 2]) -> Result<Pattern, Error> {
    let movement = Point::new(i64::from(x), i64::from(y));
    let others = unselected(world.pattern(), Some(rect));
    let free = room(world, rect, &others);
    // Every phase may fill the box, so all of that must be free.
    let bounds = free.bounds().filter(|bounds| free == Pattern::filled(bounds));
    let bounds =
        bounds.ok_or_else(|| Error::Unusable("other cells are too near the selection, and would disturb it".into()))?;
    let question = Question::Periodic(Periodic { movement, ..Periodic::in_box(world, bounds, period) });
    Ok(answer(solver, &question, solver.small(&question)?)? | others)
}

impl Search {
    /// What the status bar says once it has been found.
    fn message(self) -> String {
        match self {
            Self::Parent { generations: 1 } => "Found a parent: it becomes your pattern in a generation".into(),
            Self::Parent { generations } => format!("Found a pattern that becomes yours in {generations} generations"),
            Self::Completion | Self::Periodic { period: 1, movement: [0, 0] } => "Found a still life".into(),
            Self::Periodic { period, movement: [0, 0] } => format!("Found an oscillator of period {period}"),
            Self::Periodic { period, .. } => format!("Found a spaceship of period {period}"),
            Self::Catalyst { generations, .. } => {
                format!("Found a catalyst that is whole again after {generations} generations")
            }
        }
    }

    /// The live cells after the edit.
    fn solve(self, solver: &Solver, world: &World, rect: &Rect) -> Result<Pattern, Error> {
        match self {
            Self::Parent { generations } => parent(solver, world, generations),
            Self::Completion => completion(solver, world, rect),
            Self::Periodic { period, movement } => periodic(solver, world, rect, period, movement),
            Self::Catalyst { generations, clean } => {
                let question =
                    Question::Catalyst(Catalyst { world: world.clone(), region: rect.clone(), generations, clean });
                answer(solver, &question, solver.small(&question)?)
            }
        }
    }

    pub(in crate::editor) fn edit(self, tab: &Tab) -> Result<Edit, Refusal> {
        let name = match self {
            Self::Parent { .. } => "find a parent",
            Self::Completion => "stabilise",
            Self::Periodic { .. } => "find an oscillator or a ship",
            Self::Catalyst { .. } => "find a catalyst",
        };
        let rect = match self {
            Self::Parent { generations } => check_background(tab, &generations.into()).map(|()| Rect::default())?,
            Self::Completion if tab.selection().is_some() && tab.selected_cells().is_empty() => {
                return Err(SELECTION_IS_EMPTY);
            }
            _ => tab.selection().cloned().ok_or(NOTHING_SELECTED)?,
        };
        let work = move |world: &World, analysis: &Analysis| {
            let (solver, plain) =
                (Solver { tuning: analysis.tuning.clone(), ..Solver::default() }, world.without_marks());
            let alive = self.solve(&solver, &plain, &rect)?;
            let (added, removed) = (&alive - plain.pattern(), plain.pattern() - &alive);
            let grown = selection_around(world.topology(), &added).map(|added| added.union(&rect));
            Ok(Edited {
                cells: (world.pattern() - &removed - &added) | &added,
                selection: grown.filter(|_| self == Self::Completion),
                message: Some(self.message()),
            })
        };
        Ok(Edit { label: "Searching", name, work: Box::new(work) })
    }
}
