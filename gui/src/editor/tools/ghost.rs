//! The ghost: a pattern that floats over the board until it is placed.

use lifeboard_engine::{Combine, Count, Error, Pattern, Point, Rect, Rule, Size, Topology, Transform, Universe, World};

use crate::editor::camera::middle;
use crate::editor::context::Context;
use crate::editor::feedback::Answer;

/// The cells that a board has to spare across, once it has been enlarged for a ghost.
const ROOM_TO_SPARE: u8 = 20;

/// How a ghost's cells meet those of the board.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum PasteMode {
    #[default]
    Or,
    Xor,
    /// Its whole rectangle replaces what is under it.
    Copy,
}

pub(crate) struct Ghost {
    /// The cells as offsets from `at`, for each phase up to the present one.
    phases: Vec<Pattern>,
    at: Point,
}

impl Ghost {
    pub(crate) fn phase(&self) -> usize {
        self.phases.len() - 1
    }

    /// The cells where they float.
    pub(crate) fn cells(&self) -> Pattern {
        self.phases[self.phase()].shift(&self.at)
    }

    fn next_phase(&self, rule: &Rule) -> Result<Pattern, Error> {
        let mut universe = Universe::new(World::new(self.phases[self.phase()].clone()).with_rule(rule.clone()))?;
        universe.advance(1)?;
        universe.pattern()
    }
}

/// The ghost, if there is one, and how the next will be placed.
#[derive(Default)]
pub(crate) struct Floating {
    ghost: Option<Ghost>,
    mode: PasteMode,
}

pub(super) fn warn_of_other_rule(context: &mut Context, rule: &Rule) {
    let own = context.tab.world().rule();
    if rule != own {
        context.feedback.warn(format!("This pattern is for the rule {rule}, and the board runs {own}"));
    }
}

/// Asks whether to enlarge the board, if a ghost with these bounds is too large for it.
fn offer_room(context: &mut Context, bounds: &Rect) {
    let topology = context.tab.topology();
    let Some(size) = topology.size() else { return };
    if bounds.width <= size.width().into() && bounds.height <= size.height().into() {
        return;
    }
    let room = |needed: &Count, present: u64| (needed + &ROOM_TO_SPARE.into()).max(present.into());
    let larger = Rect::new(Point::default(), room(&bounds.width, size.width()), room(&bounds.height, size.height()));
    let mut choices = Vec::new();
    if let Ok(larger) = Size::of(&larger) {
        choices.push((format!("Enlarge to {larger}"), Answer::SetTopology(topology.resized(larger))));
    }
    choices.push(("Use the unbounded plane".into(), Answer::SetTopology(Topology::Plane)));
    choices.push(("Keep the board".into(), Answer::Nothing));
    let text = format!("It is {}x{}, and the board is {size}.", bounds.width, bounds.height);
    context.feedback.ask("The pattern is larger than the board", text, choices);
}

impl Floating {
    pub(crate) fn ghost(&self) -> Option<&Ghost> {
        self.ghost.as_ref()
    }

    pub(in crate::editor) fn mode(&self) -> PasteMode {
        self.mode
    }

    pub(in crate::editor) fn set_mode(&mut self, mode: PasteMode) {
        self.mode = mode;
    }

    /// Floats the cells of a world around the cell under the pointer, or else around the cursor.
    pub(in crate::editor) fn float(&mut self, context: &mut Context, world: &World, hovered: Option<Point>) {
        let Some(bounds) = world.pattern().bounds() else { return };
        warn_of_other_rule(context, world.rule());
        let at = context.tab.topology().nearest_cell(hovered.as_ref().unwrap_or(context.tab.cursor()));
        self.ghost = Some(Ghost { phases: vec![world.pattern().shift(&-&middle(&bounds))], at });
        offer_room(context, &bounds);
    }

    /// Returns whether there was a ghost.
    pub(in crate::editor) fn discard(&mut self) -> bool {
        self.ghost.take().is_some()
    }

    /// Moves the ghost to where `to` says, from where it is. Returns whether there is one.
    pub(in crate::editor) fn move_ghost(&mut self, to: impl FnOnce(&Point) -> Point) -> bool {
        let Some(ghost) = &mut self.ghost else { return false };
        ghost.at = to(&ghost.at);
        true
    }

    /// Turns or flips the ghost, and returns whether there is one.
    pub(in crate::editor) fn transform(&mut self, transform: Transform) -> bool {
        let Some(ghost) = &mut self.ghost else { return false };
        let offset = ghost.phases[0].bounds().map(|bounds| -&middle(&transform.rect(&bounds))).unwrap_or_default();
        ghost.phases.iter_mut().for_each(|phase| *phase = phase.transform(transform).shift(&offset));
        true
    }

    pub(in crate::editor) fn next_phase(&mut self, context: &mut Context) {
        let Some(ghost) = &mut self.ghost else { return };
        match ghost.next_phase(context.tab.world().rule()) {
            Ok(next) => ghost.phases.push(next),
            Err(error) => context.feedback.warn(format!("Cannot advance it: {error}")),
        }
    }

    pub(in crate::editor) fn previous_phase(&mut self) {
        if let Some(ghost) = self.ghost.as_mut().filter(|ghost| ghost.phase() > 0) {
            ghost.phases.pop();
        }
    }

    /// Puts the ghost's cells on the board. The ghost stays, to be placed again or discarded.
    pub(in crate::editor) fn stamp(&self, context: &mut Context) {
        let Some(floating) = self.ghost.as_ref().map(Ghost::cells) else { return };
        let placed = context.place(&floating);
        let cells = context.tab.cells();
        context.tab.edit_cells(match self.mode {
            PasteMode::Or => cells.combine(Combine::Or, &placed),
            PasteMode::Xor => cells.combine(Combine::Xor, &placed),
            PasteMode::Copy => {
                let covered = context.tab.topology().place(&Pattern::filled(&floating.bounds().unwrap_or_default()));
                cells.combine(Combine::AndNot, &covered).combine(Combine::Or, &placed)
            }
        });
    }
}
