//! What a scene or a piece does when it is left alone.

use foldhash::HashSet;

use super::things::{Machine, Thing, are_among};
use crate::analysis::Analysis;
use crate::analysis::cells::{cells_of, ensure_listable};
use crate::analysis::classifier::Classifier;
use crate::analysis::clusters::clusters;
use crate::analysis::history::History;
use crate::analysis::pieces::Pieces;
use crate::analysis::rule_on_surface::RuleOnSurface;
use crate::model::state_cell::StateCell;
use crate::model::{Pattern, Topology, World};
use crate::system::{Error, Tuning};

/// After this many active things have turned out to be no machine, the run is taken for chaos, and no more are tried.
const MAX_VAIN_SEARCHES: usize = 6;

pub(super) fn listed(cells: &Pattern) -> Result<Vec<StateCell>, Error> {
    ensure_listable(cells)?;
    cells_of(cells)
}

/// Whether a world is on a board, and would grow for ever on the plane. A gun on a torus soon shoots itself, and a piece
/// is judged by what it does to the gun, and not to its wreck.
pub(super) fn outgrows_its_board(world: &World, analysis: &Analysis) -> Result<bool, Error> {
    let is_board = world.topology().size().is_some() && !world.rule().has_background();
    let analysis = Analysis { limit: analysis.limit, tuning: analysis.tuning.quiet() };
    Ok(is_board && analysis.growth(&world.clone().with_topology(Topology::Plane))?.is_some())
}

pub(super) struct Baseline {
    world: World,
    pub(super) history: History,
    /// There is none under a rule whose objects cannot be told apart.
    classifier: Option<Classifier>,
    /// The generation at the limit, as clusters and as things.
    pub(super) clusters: HashSet<Vec<StateCell>>,
    pub(super) things: Vec<Thing>,
    limit: u64,
    /// What was found at each active thing so far, by its first cell.
    machines: Vec<(StateCell, Option<Machine>)>,
}

impl Baseline {
    pub(super) fn new(world: World, limit: u64, tuning: &Tuning) -> Result<Self, Error> {
        let (mut history, rule_on_surface) = (History::of(&world, tuning)?, RuleOnSurface::of(&world));
        let mut classifier = Classifier::if_rule_allows(&world, tuning)?;
        let cells = listed(&history.at(limit)?)?;
        let clusters = clusters(&cells, rule_on_surface.contact);
        let pieces = match &mut classifier {
            Some(classifier) => classifier.take_apart(&cells)?,
            None => Pieces { rest: clusters.clone(), ..Pieces::default() },
        };
        Ok(Self {
            things: Thing::all_of(pieces, rule_on_surface.axes),
            clusters: clusters.into_iter().collect(),
            machines: Vec::new(),
            world,
            history,
            classifier,
            limit,
        })
    }

    /// The machine at an active thing.
    pub(super) fn machine_around(&mut self, thing: &Thing, tuning: &Tuning) -> Result<Option<Machine>, Error> {
        let holds_it = |machine: &Machine| are_among(&thing.cells, &machine.cells);
        let is_known =
            |(seed, machine): &&(_, Option<Machine>)| *seed == thing.cells[0] || machine.iter().any(holds_it);
        if let Some((_, machine)) = self.machines.iter().find(is_known) {
            return Ok(machine.clone());
        }
        let is_chaos = self.machines.iter().filter(|(_, machine)| machine.is_none()).count() == MAX_VAIN_SEARCHES;
        let Some(classifier) = self.classifier.as_mut().filter(|_| !is_chaos) else { return Ok(None) };
        let machine = classifier.machine_around(thing, &self.things, tuning)?;
        self.machines.push((thing.cells[0], machine.clone()));
        Ok(machine)
    }

    /// The still lifes and oscillators that lay at the start where an active thing is now, such as an eater that is in
    /// the midst of eating.
    pub(super) fn at_rest(&mut self, thing: &Thing) -> Result<Vec<Thing>, Error> {
        let Some(classifier) = &mut self.classifier else { return Ok(Vec::new()) };
        let (axes, start) = (classifier.rule_on_surface.axes, classifier.rule_on_surface.wait_for_even(&self.world));
        let near = thing.area.widened(4 * classifier.rule_on_surface.contact).rect();
        let pieces = classifier.take_apart(&listed(&self.world.topology().crop(&self.history.at(start)?, &near))?)?;
        let objects = pieces.objects.into_iter().map(|group| Thing::object(group, (self.limit - start) as i64, axes));
        let is_there = |object: &Thing| object.cells.iter().any(|cell| thing.cells.contains(cell));
        Ok(objects.filter(|object| object.is_fixed() && is_there(object)).collect())
    }
}
