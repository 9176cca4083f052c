//! The ghost: a pattern that floats over the board until it is placed.

use std::sync::Arc;

use lifeboard_engine::analysis::{Object, Placement};
use lifeboard_engine::model::Surface;
use lifeboard_engine::{Analysis, Count, Error, Pattern, Point, Rect, Rule, Size, Topology, Transform, World};

use super::placing;
use crate::editor::cells::{overwritten, selection_around};
use crate::editor::feedback::{Answer, Feedback};
use crate::editor::tab::{Change, Snapshot, Tab};

/// The longest period of a ghost that is looked for.
const MAX_PERIOD: u64 = 4096;
/// The most cells times generations that this may take, since the window waits for it.
const MAX_WORK: u64 = 1 << 24;
/// The cells that a board has to spare across, once it has been enlarged for a ghost.
const ROOM_TO_SPARE: u8 = 20;

/// How a ghost's cells meet those of the board.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::editor) enum PasteMode {
    #[default]
    Or,
    Xor,
    /// Its whole rectangle replaces what is under it.
    Copy,
}

impl PasteMode {
    /// The cells of a board once those that float have been placed.
    pub(in crate::editor) fn apply(self, board: &World, floating: &Pattern) -> Pattern {
        let placed = || board.topology().place(floating);
        match self {
            Self::Or => board.pattern() | placed(),
            // A mark is no live cell, and gives way.
            Self::Xor => (board.pattern() | placed()) - (board.live_cells() & placed()),
            Self::Copy => overwritten(board, &floating.bounds().unwrap_or_default(), floating),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Ghost {
    /// The cells as offsets from `at`, and those of the phases that led to them.
    offsets: Pattern,
    earlier: Vec<Pattern>,
    at: Point,
    phase: i64,
    /// A generation of the same parity as this phase, which matters under a rule that alternates.
    generation: Count,
}

impl Ghost {
    fn new(offsets: Pattern, at: Point, generation: &Count) -> Self {
        Self { offsets, earlier: Vec::new(), at, phase: 0, generation: generation.clone() }
    }

    pub(super) fn at(&self) -> &Point {
        &self.at
    }

    pub(crate) fn phase(&self) -> i64 {
        self.phase
    }

    /// The cells where they float.
    pub(crate) fn cells(&self) -> Pattern {
        self.offsets.shift(&self.at)
    }

    /// This ghost in a further pose, and in another place.
    pub(in crate::editor) fn placed(&self, Placement { pose, corner }: &Placement, rule: &Rule) -> Result<Self, Error> {
        let mut ghost = self.clone();
        (0..pose.phase).try_for_each(|_| ghost.advance(rule))?;
        ghost.transform(pose.turn);
        Ok(Self { at: corner - &ghost.offsets.bounds().unwrap_or_default().corner, ..ghost })
    }

    fn world(&self, rule: &Rule) -> World {
        World::default()
            .with_rule(rule.clone())
            .with_pattern(self.offsets.clone())
            .with_generation(self.generation.clone())
    }

    /// What it is, if it is soon seen to repeat.
    fn object(&self, rule: &Rule) -> Option<Object> {
        let population = u64::try_from(&self.offsets.population()).ok()?;
        let limit = Some(MAX_PERIOD.min(MAX_WORK / population.max(1))).filter(|&limit| limit > 0)?;
        Analysis::default().with_limit(limit).identity_of(&self.world(rule)).ok()?
    }

    fn count_phase(&mut self, step: i64) {
        self.phase += step;
        self.generation = &self.generation + &1u8.into();
    }

    fn advance(&mut self, rule: &Rule) -> Result<(), Error> {
        let next = self.world(rule).advance(1)?.pattern().clone();
        self.earlier.push(std::mem::replace(&mut self.offsets, next));
        self.count_phase(1);
        Ok(())
    }

    /// Goes back a phase, and returns whether there is one. What repeats always has one: its last, a period ago.
    fn take_back(&mut self, rule: &Rule) -> bool {
        let of_last_period = || {
            let object = self.object(rule)?;
            let (x, y) = object.displacement();
            Some(self.world(rule).advance(object.period() - 1).ok()?.pattern().shift(&Point::new(-x, -y)))
        };
        let Some(previous) = self.earlier.last().cloned().or_else(of_last_period) else { return false };
        self.earlier.pop();
        self.offsets = previous;
        self.count_phase(-1);
        true
    }

    fn transform(&mut self, transform: Transform) {
        let bounds = self.earlier.first().unwrap_or(&self.offsets).bounds();
        let offset = bounds.map(|bounds| -&transform.rect(&bounds).middle()).unwrap_or_default();
        for phase in self.earlier.iter_mut().chain([&mut self.offsets]) {
            *phase = phase.transform(transform).shift(&offset);
        }
    }
}

/// Where a selection was lifted from. The tab keeps its cells until the ghost is placed, so that nothing can be lost.
struct Origin {
    shown: Arc<Snapshot>,
    /// That generation without the selection.
    rest: Arc<Snapshot>,
}

/// The ghost, if there is one, and how the next will be placed.
#[derive(Default)]
pub(crate) struct Floating {
    ghost: Option<Ghost>,
    mode: PasteMode,
    origin: Option<Origin>,
    /// It does not follow the pointer while it shows a fit, nor once a drag has dropped it.
    is_pinned: bool,
    is_dropped: bool,
    /// The number of states that the board's rule had when it was last seen.
    states: usize,
}

/// Asks whether to enlarge the board, if a ghost with these bounds is too large for it.
fn offer_room(tab: &Tab, feedback: &mut Feedback, bounds: &Rect) {
    let topology = tab.topology();
    let [width, height] = topology.lengths();
    let needs = [(&bounds.width, width), (&bounds.height, height)];
    if needs.iter().all(|(needed, present)| present.is_none_or(|present| **needed <= present.into())) {
        return;
    }
    let [width, height] = needs.map(|(needed, present)| {
        present.map_or(1u8.into(), |present| (needed + &ROOM_TO_SPARE.into()).max(present.into()))
    });
    // A sphere is square.
    let side = (topology.kind() == Surface::Sphere).then(|| (&width).max(&height).clone());
    let larger = Rect::new(Point::default(), side.clone().unwrap_or(width), side.unwrap_or(height));
    let describe =
        |topology: Topology| topology.size().map_or_else(|| format!("a {topology}"), |size| size.to_string());
    let mut choices = vec![("Use the unbounded plane".into(), Answer::SetTopology(Topology::Plane))];
    if let Ok(larger) = Size::of(&larger).map(|size| topology.resized(size)) {
        choices.push((format!("Enlarge to {}", describe(larger)), Answer::SetTopology(larger)));
    }
    choices.push(("Keep the board".into(), Answer::Nothing));
    let text = format!("It is {}x{}, and the board is {}.", bounds.width, bounds.height, describe(topology));
    feedback.ask("The pattern is larger than the board", text, choices);
}

impl Floating {
    pub(crate) fn ghost(&self) -> Option<&Ghost> {
        self.ghost.as_ref()
    }

    /// What the ghost floats over.
    pub(crate) fn scene<'a>(&'a self, tab: &'a Tab) -> &'a Arc<Snapshot> {
        self.origin.as_ref().map_or(tab.shown(), |origin| &origin.rest)
    }

    pub(in crate::editor) fn is_lifted(&self) -> bool {
        self.origin.is_some()
    }

    pub(crate) fn follows_pointer(&self) -> bool {
        self.ghost.is_some() && !self.is_pinned && !self.is_dropped
    }

    pub(in crate::editor) fn mode(&self) -> PasteMode {
        self.mode
    }

    pub(in crate::editor) fn set_mode(&mut self, mode: PasteMode) {
        self.mode = mode;
    }

    /// Floats the cells of a world around the cell under the pointer, or else around the cursor. If it has another
    /// rule, it first asks which rule to run.
    pub(in crate::editor) fn float(
        &mut self,
        tab: &Tab,
        feedback: &mut Feedback,
        world: &World,
        hovered: Option<Point>,
    ) {
        let (rule, own) = (world.rule(), tab.world().rule());
        if placing::runs_alike(rule, own) {
            return self.float_as_it_is(tab, feedback, world, hovered);
        }
        let under = |rule: &Rule| Answer::Float(world.clone().into(), rule.clone());
        let choices = [("Switch the rule", under(rule)), ("Keep the rule", under(own)), ("Cancel", Answer::Nothing)];
        let text = format!("It is for {rule}, and the board runs {own}.");
        feedback.ask("The pattern is for another rule", text, choices);
    }

    /// Floats a world's cells as a ghost, with no question about the rule.
    pub(in crate::editor) fn float_as_it_is(
        &mut self,
        tab: &Tab,
        feedback: &mut Feedback,
        world: &World,
        hovered: Option<Point>,
    ) {
        let cells = placing::adopt(world, tab, feedback);
        let Some(bounds) = cells.bounds() else { return };
        let at = tab.topology().nearest_cell(hovered.as_ref().unwrap_or(tab.cursor()));
        self.begin(Ghost::new(cells.shift(&-&bounds.middle()), at, world.generation()));
        offer_room(tab, feedback, &bounds);
    }

    /// Floats cells that are offsets from the cursor, as those of a slot are.
    pub(in crate::editor) fn float_at_cursor(&mut self, tab: &Tab, feedback: &mut Feedback, world: &World) {
        let offsets = placing::adopt(world, tab, feedback);
        let Some(bounds) = offsets.bounds() else { return };
        self.begin(Ghost::new(offsets, tab.cursor().clone(), world.generation()));
        offer_room(tab, feedback, &bounds);
    }

    /// Floats the selected cells where they are, if there are any.
    pub(in crate::editor) fn lift(&mut self, tab: &Tab) {
        let (chosen, rest) = tab.split_by_selection();
        let Some(at) = tab.selection().and(chosen.bounds()).map(|bounds| bounds.middle()) else { return };
        self.begin(Ghost::new(chosen.shift(&-&at), at, tab.generation()));
        let rest = Snapshot::sharing(tab.world().clone().with_pattern(rest), tab.cells(), tab.shown().traces.clone());
        (self.origin, self.is_dropped) = (Some(Origin { shown: tab.shown().clone(), rest }), true);
    }

    fn begin(&mut self, ghost: Ghost) {
        (self.ghost, self.origin, self.is_dropped) = (Some(ghost), None, false);
    }

    /// Leaves the ghost where it is.
    pub(in crate::editor) fn let_go(&mut self) {
        self.is_dropped = true;
    }

    pub(in crate::editor) fn replace(&mut self, ghost: Ghost) {
        self.ghost = Some(ghost);
    }

    pub(in crate::editor) fn pin(&mut self, is_pinned: bool) {
        self.is_pinned = is_pinned;
    }

    /// Returns whether there was a ghost.
    pub(in crate::editor) fn discard(&mut self) -> bool {
        self.origin = None;
        self.ghost.take().is_some()
    }

    /// Discards the ghost if it was lifted from another generation, or if the rule has come to lack a state of it.
    pub(in crate::editor) fn notice_changes(&mut self, tab: &Tab) {
        if self.origin.as_ref().is_some_and(|origin| !Arc::ptr_eq(&origin.shown, tab.shown())) {
            self.discard();
        }
        let rule = tab.world().rule();
        if std::mem::replace(&mut self.states, rule.states()) > rule.states() {
            let empty = World::default().with_rule(rule.clone());
            let is_kept = |phase: &Pattern| empty.clone().with_pattern(phase.clone()).pattern() == phase;
            self.ghost.take_if(|ghost| !ghost.earlier.iter().chain([&ghost.offsets]).all(is_kept));
        }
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
        ghost.transform(transform);
        true
    }

    pub(in crate::editor) fn next_phase(&mut self, tab: &Tab, feedback: &mut Feedback) {
        if let Some(Err(error)) = self.ghost.as_mut().map(|ghost| ghost.advance(tab.world().rule())) {
            feedback.warn(format!("Cannot advance it: {error}"));
        }
    }

    pub(in crate::editor) fn previous_phase(&mut self, tab: &Tab, feedback: &mut Feedback) {
        if self.ghost.as_mut().is_some_and(|ghost| !ghost.take_back(tab.world().rule())) {
            feedback.say("It is not seen to repeat, so it has no earlier phase");
        }
    }

    /// Puts the ghost's cells on the board. The ghost stays, to be placed again or discarded.
    pub(in crate::editor) fn place(&mut self, tab: &mut Tab, feedback: &mut Feedback) {
        let Some(ghost) = &self.ghost else { return };
        placing::warn_of_other_parity(&ghost.generation, tab, feedback);
        let (cells, placed) = (ghost.cells(), tab.topology().place(&ghost.cells()));
        placing::warn_of_lost_cells(&cells.population(), &placed.population(), tab, feedback);
        let both = self.mode.apply(&self.scene(tab).world, &cells);
        if self.origin.take().is_none() {
            tab.edit_cells("place", both);
        } else if both != *tab.cells() {
            let selection = selection_around(tab.topology(), &placed);
            tab.transact(Change::Edit("move"), |edit| {
                edit.set_cells(both);
                edit.select(selection);
            });
        }
    }

    /// Places the ghost for the last time.
    pub(in crate::editor) fn land(&mut self, tab: &mut Tab, feedback: &mut Feedback) {
        self.place(tab, feedback);
        self.discard();
    }
}
