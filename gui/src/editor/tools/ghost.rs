//! The ghost: a pattern that floats over the board until it is placed.

use lifeboard_engine::{
    Combine, Count, Error, Pattern, Point, Rect, Rule, Size, States, Topology, Transform, Universe, World,
};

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
    phases: Vec<States>,
    at: Point,
    /// That of the first phase, which matters under a rule that alternates.
    first_generation: Count,
}

impl Ghost {
    pub(crate) fn phase(&self) -> usize {
        self.phases.len() - 1
    }

    /// The cells where they float.
    pub(crate) fn cells(&self) -> States {
        self.phases[self.phase()].shift(&self.at)
    }

    fn generation(&self) -> Count {
        &self.first_generation + &self.phase().into()
    }

    fn next_phase(&self, rule: &Rule) -> Result<States, Error> {
        let world = World::default().with_rule(rule.clone()).with_states(self.phases[self.phase()].clone());
        let mut universe = Universe::new(world.with_generation(self.generation()))?;
        universe.advance(1)?;
        Ok(universe.world()?.states().clone())
    }
}

/// The ghost, if there is one, and how the next will be placed.
#[derive(Default)]
pub(crate) struct Floating {
    ghost: Option<Ghost>,
    mode: PasteMode,
}

/// Asks whether to enlarge the board, if a ghost with these bounds is too large for it.
fn offer_room(context: &mut Context, bounds: &Rect) {
    let topology = context.tab.topology();
    let [width, height] = topology.lengths();
    let needs = [(&bounds.width, width), (&bounds.height, height)];
    if needs.iter().all(|(needed, present)| present.is_none_or(|present| **needed <= present.into())) {
        return;
    }
    let [width, height] = needs.map(|(needed, present)| {
        present.map_or(1u8.into(), |present| (needed + &ROOM_TO_SPARE.into()).max(present.into()))
    });
    // A sphere is square.
    let side = (topology.edges() == "sphere").then(|| (&width).max(&height).clone());
    let larger = Rect::new(Point::default(), side.clone().unwrap_or(width), side.unwrap_or(height));
    let describe =
        |topology: Topology| topology.size().map_or_else(|| format!("a {topology}"), |size| size.to_string());
    let mut choices = Vec::new();
    if let Ok(larger) = Size::of(&larger).map(|size| topology.resized(size)) {
        choices.push((format!("Enlarge to {}", describe(larger)), Answer::SetTopology(larger)));
    }
    choices.push(("Use the unbounded plane".into(), Answer::SetTopology(Topology::Plane)));
    choices.push(("Keep the board".into(), Answer::Nothing));
    let text = format!("It is {}x{}, and the board is {}.", bounds.width, bounds.height, describe(topology));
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

    /// Floats the cells of a world around the cell under the pointer, or else around the cursor. If their states are
    /// those of another rule, it first asks which rule to run.
    pub(in crate::editor) fn float(&mut self, context: &mut Context, world: &World, hovered: Option<Point>) {
        let (rule, own) = (world.rule(), context.tab.world().rule());
        if rule == own || world.states().planes().len() == 1 {
            return self.float_as_it_is(context, world, hovered);
        }
        let under = |rule: &Rule| Answer::Float(world.clone().into(), rule.clone());
        let choices = [("Switch the rule", under(rule)), ("Keep the rule", under(own)), ("Cancel", Answer::Nothing)];
        let text = format!("Its states are those of {rule}, and the board runs {own}.");
        context.feedback.ask("The pattern is for another rule", text, choices);
    }

    /// The same, with no question about the rule.
    pub(in crate::editor) fn float_as_it_is(&mut self, context: &mut Context, world: &World, hovered: Option<Point>) {
        let cells = context.adopt(world);
        let Some(bounds) = cells.pattern().bounds() else { return };
        let at = context.tab.topology().nearest_cell(hovered.as_ref().unwrap_or(context.tab.cursor()));
        let phases = vec![cells.shift(&-&middle(&bounds))];
        self.ghost = Some(Ghost { phases, at, first_generation: world.generation().clone() });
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
        let offset =
            ghost.phases[0].pattern().bounds().map(|bounds| -&middle(&transform.rect(&bounds))).unwrap_or_default();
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
        let Some(ghost) = &self.ghost else { return };
        context.warn_of_other_parity(&ghost.generation());
        let floating = ghost.cells();
        let placed = context.place(&floating);
        let cells = context.tab.cells();
        context.tab.edit_cells(match self.mode {
            PasteMode::Or => cells.combine(Combine::Or, &placed),
            PasteMode::Xor => cells.combine(Combine::Xor, &placed),
            PasteMode::Copy => {
                let covered = Pattern::filled(&floating.pattern().bounds().unwrap_or_default());
                cells
                    .combine(Combine::AndNot, &context.tab.topology().place(&covered).into())
                    .combine(Combine::Or, &placed)
            }
        });
    }
}
