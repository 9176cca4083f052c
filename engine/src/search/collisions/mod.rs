//! Tries every collision of some spaceships that can come from afar.
//!
//! Time 0 is the last generation before any two objects act on each other, so a collision is known by its cells then.
//! The first two are put in every way in which they meet at once and have not met before. Each further one is put in
//! every way, near them, in which it has met nothing before and does meet what those before it have become.

mod flight;
mod product;

use std::num::NonZeroU64;
use std::sync::Arc;

use flight::{Course, Flight, Path, digest, shape_of};
use foldhash::{HashMap, HashSet};
pub use product::Product;

use super::Bulk;
use crate::analysis::poses::poses;
use crate::analysis::rule_on_surface::RuleOnSurface;
use crate::analysis::{Analysis, Census, Kind, Placement, Pose, cells_of, pattern_of, piece_for};
use crate::model::area::{Area, Cell};
use crate::model::state_cell::StateCell;
use crate::model::{Pattern, Rule, Transform, World};
use crate::system::{Error, Tuning, map_in_order};

/// The most placements that a shard may try, which take about a day on one core.
const MAX_TRIES: f64 = 4e9;
/// The most cells of a ship or a target in all its phases, and its greatest width.
const MAX_CELLS: u64 = 1 << 14;
const MAX_SIDE: u64 = 256;
/// The cells that a reaction is taken to reach beyond the spread.
const REACTION_RADIUS: i64 = 8;

/// Which collisions to try.
#[derive(Clone, Debug)]
pub struct Collisions {
    /// The rule.
    pub rule: Rule,
    /// The spaceship.
    pub ship: Pattern,
    /// How many of it.
    pub ships: usize,
    /// A still life or an oscillator that takes part too.
    pub target: Option<Pattern>,
    /// How far from the first two objects each further one may be when those meet, in cells along each axis.
    pub spread: u8,
    /// The part to do, counted from 1, and the number of parts.
    pub shard: (u64, NonZeroU64),
}

/// One collision, just before any of its objects touch.
#[derive(Clone, Debug, PartialEq)]
pub struct Collision {
    /// Where each spaceship is, beside the target as it was given.
    pub ships: Vec<Placement>,
    /// What it becomes.
    pub census: Census,
}

/// Some objects of a collision, and when the last of them meets the others.
#[derive(Clone)]
struct Partial {
    flights: Vec<Flight>,
    meeting: i64,
}

type Partials<'a> = Box<dyn Iterator<Item = Partial> + Send + 'a>;

struct Enumeration<'a> {
    wanted: &'a Collisions,
    rule: RuleOnSurface,
    turns: Vec<Transform>,
    paths: Vec<Arc<Path>>,
    ship_poses: HashMap<Vec<StateCell>, Pose>,
    /// The target's cells from (0, 0).
    target: Option<Vec<StateCell>>,
    /// The generations in which a ship crosses all that can happen.
    span: i64,
}

impl<'a> Enumeration<'a> {
    fn new(wanted: &'a Collisions, analysis: &Analysis) -> Result<Self, Error> {
        let empty = World::default().with_rule(wanted.rule.clone());
        let rule = RuleOnSurface::of(&empty);
        rule.unlisted_family().map_or(Ok(()), |family| Err(Error::NoObjects(family)))?;
        if wanted.rule.has_background() {
            return Err(Error::Unusable("collisions need a rule without B0".into()));
        }
        let (mut paths, mut ship_poses, mut widest, mut pace) = (Vec::new(), HashMap::default(), 0, 1);
        for (cells, is_target) in
            [(&wanted.ship, false)].into_iter().chain(wanted.target.iter().map(|cells| (cells, true)))
        {
            let unusable =
                |cause: &str| Error::Unusable(format!("the {} {cause}", if is_target { "target" } else { "ship" }));
            let world = piece_for(&empty, cells, if is_target { "target" } else { "ship" })?;
            let object = analysis.object(&world)?.map_err(|reason| unusable(&reason.to_string()))?;
            if object.kind() == Kind::Empty || (object.kind() == Kind::Spaceship) == is_target {
                return Err(unusable(if is_target {
                    "must be a still life or an oscillator"
                } else {
                    "must be a spaceship"
                }));
            }
            let side = cells.bounds().map_or(0, |bounds| bounds.width.max(bounds.height).saturating_u64());
            if side > MAX_SIDE || cells.population().saturating_u64() * object.period() > MAX_CELLS {
                return Err(unusable(&format!(
                    "may be {MAX_SIDE} cells across, and have {MAX_CELLS} in all its phases"
                )));
            }
            widest = widest.max(side as i64);
            for (pose, cells) in poses(&world, object.period(), true, &analysis.tuning)? {
                let cells = cells_of(&cells)?;
                let path =
                    Path::new(cells.clone(), object.period(), &rule, is_target, pose.turn == Transform::Identity);
                paths.push(Arc::new(path.ok_or(Error::TooLargeToAnalyse)?));
                if !is_target {
                    ship_poses.insert(cells, pose);
                    pace = object.period() as i64;
                }
            }
        }
        let target = wanted.target.as_ref().map(|cells| cells_of(&cells.moved_to(&Default::default()))).transpose()?;
        let turns = Transform::ALL.into_iter().filter(|&turn| wanted.rule.has_symmetry(turn)).collect();
        // Any two that do not keep pace get a cell nearer in each period at least.
        let span = pace * 2 * (i64::from(wanted.spread) + widest + REACTION_RADIUS);
        Ok(Self { wanted, rule, turns, paths, ship_poses, target, span })
    }

    fn objects(&self) -> usize {
        self.wanted.ships + usize::from(self.target.is_some())
    }

    /// Whether an object can come next. The target is never second, since that pair is had with it first.
    fn may_follow(&self, flights: &[Flight], path: &Path) -> bool {
        let ships = flights.iter().filter(|flight| !flight.path.is_target).count();
        if path.is_target { ships == flights.len() && ships != 1 } else { ships < self.wanted.ships }
    }

    /// Where an object's cells may begin if it comes next.
    fn window(&self, flights: &[Flight], path: &Path) -> Area {
        let site = flights.iter().take(2).map(|flight| flight.area(0)).reduce(Area::union).unwrap_or_default();
        let reach = match flights.len() {
            1 => site.widened(self.rule.contact),
            _ => Area::of(site.middle()).widened(self.wanted.spread.into()),
        };
        Area { first: reach.first - path.area().last, last: reach.last }
    }

    /// The ways in which an object in one pose can come next. Objects are added in the order in which they meet.
    fn extensions(&self, partial: &Partial, course: &Course, path: &Arc<Path>) -> Vec<Partial> {
        let Area { first, last } = self.window(&partial.flights, path);
        let latest = if partial.flights.len() == 1 { 0 } else { self.span };
        let origins = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell { x, y }));
        let extension = |origin| {
            let flight = Flight { path: path.clone(), origin };
            let meeting =
                course.meeting(&flight, &self.rule).filter(|time| (partial.meeting..=latest).contains(time))?;
            Some(Partial { flights: [&partial.flights[..], &[flight]].concat(), meeting })
        };
        origins.filter_map(extension).collect()
    }

    /// Whether some objects are for this shard. They are shared out by their first three.
    fn is_own(&self, flights: &[Flight]) -> bool {
        let (shard, shards) = self.wanted.shard;
        flights.len() != self.objects().min(3)
            || shards.get() == 1
            || digest(flights, &self.turns) % u128::from(shards.get()) + 1 == shard.into()
    }

    /// The distinct ways to put the first `count` objects.
    fn partials(&self, count: usize) -> Partials<'_> {
        if count == 1 {
            let firsts = self.paths.iter().filter(|path| path.is_upright && (path.is_target || self.wanted.ships > 1));
            return Box::new(firsts.map(|path| Partial {
                flights: vec![Flight { path: path.clone(), origin: Cell::default() }],
                meeting: 0,
            }));
        }
        let extended = self.partials(count - 1).flat_map(|partial| {
            let course = Course::of(&partial.flights, self.span, &self.rule);
            let paths = self.paths.iter().filter(|path| self.may_follow(&partial.flights, path));
            Vec::from_iter(paths.flat_map(|path| self.extensions(&partial, &course, path)))
        });
        let mut seen = HashSet::default();
        Box::new(
            extended.filter(move |partial| {
                self.is_own(&partial.flights) && seen.insert(digest(&partial.flights, &self.turns))
            }),
        )
    }

    /// About how many placements a shard tries, given the number of pairs.
    fn tries(&self, pairs: usize) -> f64 {
        let places = (2.0 * f64::from(self.wanted.spread) + 3.0).powi(2) * self.ship_poses.len() as f64;
        // About half of the placements meet nothing, and those are not extended.
        let tries = pairs as f64 * 2.0 * (places / 2.0).powi(self.objects().min(64) as i32 - 2);
        tries / self.wanted.shard.1.get() as f64
    }

    /// The ships and all the cells of a collision, a little before any touch, and with the target as it was given.
    fn laid_out(&self, flights: &[Flight]) -> (Vec<Placement>, Pattern) {
        let are_apart = |&time: &i64| {
            let is_apart = |(a, at): (&Flight, usize)| {
                flights[..at].iter().all(|b| a.area(time).distance(b.area(time)) > self.rule.contact)
            };
            flights.iter().zip(0..).all(is_apart)
        };
        // Ships that fly close beside each other are never apart.
        let latest = (-self.span..=0).rev().find(are_apart).unwrap_or(-self.span);
        let (time, turn, origin) = match flights.iter().find(|flight| flight.path.is_target).zip(self.target.as_ref()) {
            Some((flight, given)) => (0..)
                .flat_map(|back| self.turns.iter().map(move |&turn| (latest - back, turn)))
                .find_map(|(time, turn)| {
                    let (shape, corner) = shape_of(flight.cells(time), turn);
                    (shape == *given).then_some((time, turn, corner))
                })
                .expect("the target is in one of its poses"),
            None => (
                latest,
                Transform::Identity,
                shape_of(flights.iter().flat_map(|flight| flight.cells(latest)), Transform::Identity).1,
            ),
        };
        let given_corner = self.wanted.target.as_ref().and_then(Pattern::bounds).unwrap_or_default().corner;
        let (mut ships, mut cells) = (Vec::new(), Vec::new());
        for flight in flights {
            let (shape, corner) = shape_of(flight.cells(time), turn);
            cells.extend(shape.iter().map(|&cell| cell + (corner - origin)));
            if !flight.path.is_target {
                ships.push(Placement {
                    pose: self.ship_poses[&shape],
                    corner: &given_corner + &(corner - origin).point(),
                });
            }
        }
        (ships, pattern_of(&cells).shift(&given_corner))
    }
}

impl Analysis {
    /// Runs every distinct collision of some spaceships, up to symmetry and time, on all threads. Each ship can come from
    /// afar, and takes part. With four objects or more, a few collisions may be in several shards.
    ///
    /// `select` is called for each on any thread. What it returns is handed to `visit`, always in the same order.
    ///
    /// ```
    /// use lifeboard_engine::search::Collisions;
    /// use lifeboard_engine::{Analysis, Error, Rule};
    ///
    /// let (ship, shard) = (".O./..O/OOO".parse()?, (1, 1.try_into()?));
    /// let two_gliders = Collisions { rule: Rule::default(), ship, ships: 2, target: None, spread: 0, shard };
    /// let mut count = 0;
    /// Analysis::default().collide(&two_gliders, Some, |_| Ok::<_, Error>(count += 1))?;
    /// assert_eq!(count, 71);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn collide<T: Send, E: From<Error>>(
        &self,
        collisions: &Collisions,
        select: impl Fn(Collision) -> Option<T> + Sync,
        mut visit: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let all =
            &Enumeration::new(collisions, &Analysis { limit: self.limit, tuning: self.tuning.unforced().quiet() })?;
        if all.objects() < 2 || collisions.ships == 0 {
            return Err(Error::Unusable("a collision needs two ships, or a ship and a target".into()).into());
        }
        let tries = all.tries(all.partials(2).count());
        if tries > MAX_TRIES {
            let cause =
                format!("that is about {tries:.0e} collisions to try in each shard, and the limit is {MAX_TRIES:.0e}");
            return Err(Error::Unusable(cause).into());
        }

        // A task is all the ways to add the last object in one pose.
        let tasks = all.partials(all.objects() - 1).flat_map(|partial| {
            let paths = Vec::from_iter(all.paths.iter().filter(|path| all.may_follow(&partial.flights, path)));
            let shared = Arc::new((Course::of(&partial.flights, all.span, &all.rule), partial));
            paths.into_iter().map(move |path| (shared.clone(), path))
        });
        let (empty, select) = (&World::default().with_rule(collisions.rule.clone()), &select);
        let worker = |tuning: Tuning| {
            let mut bulk = Bulk::new(Analysis { limit: self.limit, tuning });
            move |(shared, path): (Arc<(Course, Partial)>, &Arc<Path>)| {
                let mut found = all.extensions(&shared.1, &shared.0, path);
                found.retain(|partial| all.is_own(&partial.flights));
                let (ships, cells): (Vec<_>, Vec<_>) =
                    found.iter().map(|partial| all.laid_out(&partial.flights)).unzip();
                let censuses =
                    bulk.censuses(&Vec::from_iter(cells.into_iter().map(|cells| empty.clone().with_pattern(cells))))?;
                let mut selected = Vec::new();
                for ((partial, ships), census) in found.iter().zip(ships).zip(censuses) {
                    let result = select(Collision { ships, census: census? });
                    selected.extend(result.map(|result| (digest(&partial.flights, &all.turns), result)));
                }
                Ok((all.window(&shared.1.flights, path).size().iter().product::<usize>(), selected))
            }
        };
        let (mut seen, mut tried) = (HashSet::default(), 0);
        map_in_order(&self.tuning, tasks, worker, |task: Result<(usize, Vec<(u128, T)>), Error>| {
            let (tries_of_task, selected) = task?;
            tried += tries_of_task;
            let shards = if all.objects() > 3 { 1 } else { collisions.shard.1.get() };
            self.tuning.control.report(|| tried as f64 / (tries * shards as f64));
            selected.into_iter().filter(|(digest, _)| seen.insert(*digest)).try_for_each(|(_, result)| visit(result))
        })
    }
}
