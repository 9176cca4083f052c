//! What a piece changes in a scene.
//!
//! The scene and the piece are run to the limit each alone (`baseline`) and together, and only the `things` that differ
//! are looked at (`trial`). So whatever the piece never touches plays no part. `fit` tries a piece in many places.

mod baseline;
mod effect;
mod fit;
mod things;
mod trial;

use baseline::{Baseline, outgrows_its_board};
pub use effect::{Change, Effect, Subject, in_words};
pub use fit::Fit;
use trial::Trial;

use super::Analysis;
use super::cells::near_origin;
use super::classifier::Classifier;
use super::find::piece_for;
use super::history::History;
use super::marks::as_analysed;
use super::rule_on_surface::RuleOnSurface;
use crate::model::{Count, Pattern, Point, Topology, World};
use crate::system::{Error, Tuning, map_in_order};

/// The usual limit is at least this, and leaves half of this for a reaction after a glider has crossed the scene.
const MIN_USUAL_LIMIT: u64 = 2048;
const MAX_USUAL_LIMIT: u64 = 1 << 15;
/// The generations in which a glider goes one cell.
const GLIDER_PACE: u64 = 4;

/// What a piece does in a scene, and when.
#[derive(Clone, Debug, PartialEq)]
pub struct Reaction {
    /// The first generation that is not just the scene and the piece side by side. There is none if all is so at the
    /// limit, and a touch that leaves no trace may be passed over.
    pub contact: Option<Count>,
    /// The first generation from which the difference only repeats or flies away.
    pub settled: Option<Count>,
    /// What differs in the end.
    pub effect: Effect,
}

impl Reaction {
    /// A [limit](Analysis::limit) that suits a piece in a scene: from 2,048 to 32,768 generations, by their size.
    pub fn usual_limit(scene: &World, piece: &Pattern) -> u64 {
        let bounds =
            [scene.extent(), piece.bounds()].into_iter().flatten().reduce(|a, b| a.union(&b)).unwrap_or_default();
        let crossing = bounds.width.max(bounds.height).saturating_u64().min(MAX_USUAL_LIMIT) * GLIDER_PACE;
        (crossing + MIN_USUAL_LIMIT / 2).next_power_of_two().clamp(MIN_USUAL_LIMIT, MAX_USUAL_LIMIT)
    }
}

/// The first age from `first` to `last` of which something holds, given that it does of `last` and, once it does, for good.
fn first_age(first: u64, last: u64, mut holds: impl FnMut(u64) -> Result<bool, Error>) -> Result<u64, Error> {
    let (mut earliest, mut latest) = (first, last);
    while earliest < latest {
        // The steps double, so that no run goes far past an early answer.
        let age = earliest.midpoint(latest).min(2 * earliest - first + 15);
        if holds(age)? { latest = age } else { earliest = age + 1 }
    }
    Ok(latest)
}

/// Tries pieces in one scene, and keeps what it has learnt of that.
struct Reactor {
    /// Its positions count from `origin`.
    scene: World,
    origin: Point,
    rule_on_surface: RuleOnSurface,
    history: History,
    /// It is made when a piece first touches the scene.
    baseline: Option<Baseline>,
    classifier: Option<Classifier>,
    /// Whether the pieces outgrow the board. All are poses of one, so the first tells.
    do_pieces_outgrow: Option<bool>,
    analysis: Analysis,
}

/// A piece alone and in the scene.
struct Runs {
    piece: World,
    alone: History,
    both: History,
}

impl Reactor {
    fn new(scene: &World, limit: u64, tuning: &Tuning) -> Result<Self, Error> {
        let (scene, tuning) = (as_analysed(scene), tuning.unforced().quiet());
        let (cells, origin) = near_origin(&scene);
        let scene = scene.with_pattern(cells);
        let rule_on_surface = RuleOnSurface::of(&scene);
        // Objects are told apart in even generations.
        let limit =
            limit.max(1).next_multiple_of(rule_on_surface.rule_period()) + rule_on_surface.wait_for_even(&scene);
        Ok(Self {
            history: History::of(&scene, &tuning)?,
            classifier: Classifier::if_rule_allows(&scene, &tuning)?,
            baseline: None,
            do_pieces_outgrow: None,
            analysis: Analysis { limit, tuning },
            scene,
            origin,
            rule_on_surface,
        })
    }

    fn runs(&self, piece: &Pattern) -> Result<Runs, Error> {
        let (scene, tuning) = (&self.scene, &self.analysis.tuning);
        let piece = scene.clone().with_pattern(scene.topology().place(&piece.shift(&-&self.origin)));
        let both = scene.clone().with_pattern(scene.pattern() | piece.pattern());
        Ok(Runs { alone: History::of(&piece, tuning)?, both: History::of(&both, tuning)?, piece })
    }

    /// Whether at some age the scene and the piece are not simply side by side.
    fn have_met(&mut self, runs: &mut Runs, age: u64) -> Result<bool, Error> {
        let (scene, piece) = (self.history.at(age)?, runs.alone.at(age)?);
        Ok(runs.both.at(age)? != &scene | &piece || (age == 0 && !(scene & piece).is_empty()))
    }

    fn baseline_of(&self, world: &World, outgrows: bool) -> Result<Baseline, Error> {
        let world = if outgrows { world.clone().with_topology(Topology::Plane) } else { world.clone() };
        Baseline::new(world, self.analysis.limit, &self.analysis.tuning)
    }

    /// The effect of a piece that has met the scene. If it is given the age of contact, also the age at which it settles.
    fn effect(&mut self, runs: Runs, contact: Option<u64>) -> Result<(Effect, Option<u64>), Error> {
        let outgrows = self.do_pieces_outgrow.map_or_else(|| outgrows_its_board(&runs.piece, &self.analysis), Ok)?;
        self.do_pieces_outgrow = Some(outgrows);
        let mut piece = self.baseline_of(&runs.piece, outgrows)?;
        let scene = match self.baseline.take() {
            Some(known) => known,
            None => self.baseline_of(&self.scene, outgrows_its_board(&self.scene, &self.analysis)?)?,
        };
        let mut trial = Trial {
            baselines: [self.baseline.insert(scene), &mut piece],
            both: runs.both,
            rule_on_surface: &self.rule_on_surface,
            classifier: self.classifier.as_mut(),
            tuning: &self.analysis.tuning,
            limit: self.analysis.limit,
        };
        let (effect, steady) = trial.effect(&self.origin)?;
        let settled = steady
            .zip(contact)
            .map(|(steady, contact)| first_age(contact, self.analysis.limit, |age| trial.is_steady_at(&steady, age)));
        Ok((effect, settled.transpose()?))
    }

    fn reaction(&mut self, piece: &Pattern) -> Result<Reaction, Error> {
        let (mut runs, limit) = (self.runs(piece)?, self.analysis.limit);
        let contact = match (self.have_met(&mut runs, 0)?, self.have_met(&mut runs, limit)?) {
            (true, _) => 0,
            (false, true) => first_age(1, limit, |age| self.have_met(&mut runs, age))?,
            (false, false) => {
                return Ok(Reaction {
                    contact: None,
                    settled: None,
                    effect: Effect { is_settled: true, ..Effect::default() },
                });
            }
        };
        let (effect, settled) = self.effect(runs, Some(contact))?;
        let generation = |age: u64| self.scene.generation() + &age.into();
        Ok(Reaction { contact: Some(generation(contact)), settled: settled.map(generation), effect })
    }
}

/// The cells of a piece that act on a scene.
fn acting_piece(scene: &World, piece: &Pattern) -> Result<Pattern, Error> {
    let piece = piece_for(scene, piece, "piece")?;
    Ok(if as_analysed(scene).rule().has_marks() {
        piece.pattern().clone()
    } else {
        as_analysed(&piece).pattern().clone()
    })
}

impl Analysis {
    /// What a piece changes in a scene by the limit, for which [`Reaction::usual_limit`] is a good choice. The piece's
    /// cells are given where they lie.
    ///
    /// On a board, a scene or a piece that would grow for ever on the plane is compared with how it would be there. It
    /// serves every rule, but names things only under those that [`Analysis::census`] serves.
    ///
    /// ```
    /// use lifeboard_engine::{Analysis, NamedPattern, Point, World};
    ///
    /// let [gun, eater] = ["Gosper gun", "eater"].map(|name| NamedPattern::find(name).unwrap().pattern());
    /// let reaction = Analysis::default().with_limit(2048).reaction(&World::new(gun), &eater.shift(&Point::new(44, 30)))?;
    /// assert_eq!(reaction.effect.to_string(), "Stops a period 30 glider stream");
    /// # Ok::<(), lifeboard_engine::Error>(())
    /// ```
    pub fn reaction(&self, scene: &World, piece: &Pattern) -> Result<Reaction, Error> {
        Reactor::new(scene, self.capped_limit(), &self.tuning)?.reaction(&acting_piece(scene, piece)?)
    }

    /// Does some work in a scene for each item, on all threads.
    fn try_each<Item: Sync, T: Send>(
        &self,
        scene: &World,
        items: &[Item],
        work: impl Fn(&mut Reactor, &Item) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let (work, mut results) = (&work, Vec::new());
        let worker = |tuning: Tuning| {
            let mut reactor = Reactor::new(scene, self.capped_limit(), &tuning);
            move |item| work(reactor.as_mut().map_err(|error| error.clone())?, item)
        };
        map_in_order(&self.tuning, items.iter(), worker, |result: Result<T, Error>| {
            self.report(results.len() as u64, items.len() as u64);
            result.map(|result| results.push(result))
        })?;
        Ok(results)
    }
}
