//! The figures by which collectors compare objects.

use super::cells::{cells_of, ensure_listable, near_origin};
use super::rule_on_surface::{ALIVE, RuleOnSurface};
use super::runner::Runner;
use super::{Analysis, Kind, Object};
use crate::model::{Pattern, Rect, Rule, Transform, World};
use crate::system::Error;

/// The figures of an object, over one period.
#[derive(Clone, Debug, PartialEq)]
pub struct Measures {
    /// The fewest cells in a phase.
    pub min_population: u64,
    /// The most cells in a phase.
    pub max_population: u64,
    /// The cells that change in a generation, on average.
    pub heat: f64,
    /// The number of cells that ever change. A spaceship has none, since it leaves all its cells behind.
    pub rotor: Option<u64>,
    /// The number of live cells that never change. A spaceship has none.
    pub stator: Option<u64>,
    /// The bounds of all phases together.
    pub envelope: Option<Rect>,
    /// Its symmetry as Catagolue names it, such as `D8_4`. Hexagons have none.
    pub symmetry: Option<&'static str>,
    /// The isotropic rules with the fewest and with the most births and survivals in which it evolves alike, if its own
    /// is such a rule, without B0.
    pub rules: Option<[Rule; 2]>,
}

impl Measures {
    /// The share of the cells that are ever alive that change.
    pub fn volatility(&self) -> Option<f64> {
        let (rotor, stator) = self.rotor.zip(self.stator)?;
        (rotor + stator > 0).then(|| rotor as f64 / (rotor + stator) as f64)
    }
}

/// The name of the turns and flips that keep a shape. Its ending tells whether their centre is a cell, an edge or a corner.
fn symmetry(cells: &Pattern) -> Option<&'static str> {
    let bounds = cells.bounds()?;
    let has = |transform| cells.displacement_to(&cells.transform(transform)).is_some();
    let [wide, high] = [bounds.width, bounds.height].map(|length| usize::from(!length.0.bit(0)));
    let mirrors = [Transform::FlipHorizontal, Transform::FlipVertical].map(has);
    let diagonals = [Transform::FlipDiagonal, Transform::FlipAntidiagonal].map(has);
    Some(match (mirrors, diagonals) {
        ([true, true], [true, true]) => ["D8_1", "D8_4"][wide],
        ([true, true], _) => ["D4_+1", "D4_+2", "D4_+4"][wide + high],
        (_, [true, true]) => ["D4_x1", "D4_x4"][wide],
        ([true, _], _) => ["D2_+1", "D2_+2"][wide],
        ([_, true], _) => ["D2_+1", "D2_+2"][high],
        (_, [true, _] | [_, true]) => "D2_x",
        _ if has(Transform::Rotate90) => ["C4_1", "C4_4"][wide],
        _ if has(Transform::Rotate180) => ["C2_1", "C2_2", "C2_4"][wide + high],
        _ => "C1",
    })
}

/// For each neighbourhood of a dead cell, and then of a live one, whether it has occurred.
struct Occurred([bool; 512]);

impl Occurred {
    /// It begins with empty space. There is none for a rule that has no range of isotropic ones around it.
    fn new(rule: &Rule) -> Option<Self> {
        let is_isotropic =
            rule.neighbours().count() == 8 && Transform::ALL.into_iter().all(|turn| rule.has_symmetry(turn));
        (rule.is_binary() && is_isotropic && !rule.next(false, 0)).then(|| Self(std::array::from_fn(|bits| bits == 0)))
    }

    fn add(&mut self, rule_on_surface: &RuleOnSurface, cells: &Pattern) -> Result<(), Error> {
        for site in rule_on_surface.influences(&cells_of(cells)?).chunk_by(|a, b| a.site == b.site) {
            self.0[usize::from(site.iter().fold(0, |all, influence| all | influence.bit))] = true;
        }
        Ok(())
    }

    fn rules(&self, rule: &Rule) -> [Rule; 2] {
        let occurred =
            Rule::isotropic(|alive, neighbours| self.0[usize::from(u16::from(alive) * ALIVE + u16::from(neighbours))]);
        [false, true].map(|otherwise| {
            Rule::isotropic(
                |alive, neighbours| {
                    if occurred.next(alive, neighbours) { rule.next(alive, neighbours) } else { otherwise }
                },
            )
        })
    }
}

impl Analysis {
    /// Measures a world that [`Analysis::object`] has found to be this object. One of over 2^24 cells is refused.
    pub fn measure(&self, world: &World, object: &Object) -> Result<Measures, Error> {
        let measure = |world: &World| self.measure_states(world, object);
        self.without_marks(world, measure, |_| Some(object.period()))
    }

    fn measure_states(&self, world: &World, object: &Object) -> Result<Measures, Error> {
        ensure_listable(world.pattern())?;
        let rule_on_surface = RuleOnSurface::of(world);
        let (first, origin) = near_origin(world);
        let mut runner = Runner::new(world.clone().with_pattern(first.clone()), &self.tuning)?;
        let count = |cells: &Pattern| cells.population().saturating_u64();

        let (mut cells, mut occurred) = (first.clone(), Occurred::new(world.rule()));
        let (mut ever, mut rotor) = (Pattern::default(), Pattern::default());
        let (mut min_population, mut max_population, mut changed) = (u64::MAX, 0, 0.0);
        for age in 0..object.period() {
            self.report(age, object.period());
            min_population = min_population.min(count(&cells));
            max_population = max_population.max(count(&cells));
            ever = ever | cells.in_state(1);
            occurred.iter_mut().try_for_each(|occurred| occurred.add(&rule_on_surface, &cells))?;
            let next = runner.advance(1)?;
            let changes = cells.differences(&next);
            changed += count(&changes) as f64;
            rotor = rotor | changes;
            cells = next;
        }
        let stays = object.kind() != Kind::Spaceship;
        Ok(Measures {
            min_population,
            max_population,
            heat: changed / object.period() as f64,
            rotor: stays.then(|| count(&rotor)),
            stator: stays.then(|| count(&ever) - count(&rotor)),
            envelope: ever.shift(&origin).bounds(),
            symmetry: symmetry(&first).filter(|_| !world.rule().is_hexagonal()),
            rules: occurred.map(|occurred| occurred.rules(world.rule())),
        })
    }
}
