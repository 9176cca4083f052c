//! The search for a pattern that becomes a given one.

use super::learning;
use super::problem::{Literal, MAX_TRANSITIONS, Problem};
use crate::model::rule::OFFSETS;
use crate::model::{Pattern, Point, Rect, Size, Topology, World};
use crate::system::{Error, Tuning, memory};

/// What is asked of the cells outside the bounds of a pattern on the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outside {
    /// They are dead, and every earlier generation stays within so many cells of the bounds.
    Dead {
        /// The cells on each side.
        margin: u16,
    },
    /// They may be anything. If there is no parent one generation back, the pattern is a Garden of Eden.
    Free,
}

/// A search for an earlier generation, under a rule with two states, a range of 1 and no B0.
///
/// ```
/// use lifeboard_engine::solve::{Outside, Parent};
/// use lifeboard_engine::{Tuning, World};
///
/// let letter = World::new("OOO/.O./.O./.O.".parse()?);
/// let search = Parent { generations: 2, outside: Outside::Dead { margin: 2 }, max_population: None };
/// let earlier = search.find(&letter, &Tuning::default())?.expect("it has a grandparent");
/// assert_eq!(earlier.advance(2)?.pattern(), letter.pattern());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Parent {
    /// How far to go back.
    pub generations: u16,
    /// On a board, the board is the space, and this plays no part.
    pub outside: Outside,
    /// The most live cells in the result.
    pub max_population: Option<usize>,
}

/// The cells of a rectangle in one generation, row after row. All others are dead.
struct Layer {
    rect: Rect,
    cells: Vec<Literal>,
}

fn points(rect: &Rect) -> Result<impl Iterator<Item = Point>, Error> {
    let size = Size::of(rect)?;
    Ok((0..size.height()).flat_map(move |y| (0..size.width()).map(move |x| &rect.corner + &Point::new(x, y))))
}

impl Layer {
    fn at(&self, point: &Point) -> Literal {
        let index = || {
            let Point { x, y } = point - &self.rect.corner;
            Some(i64::try_from(&y).ok()? * Size::of(&self.rect).ok()?.width() as i64 + i64::try_from(&x).ok()?)
        };
        self.rect.contains(point).then(index).flatten().map_or(Literal::DEAD, |index| self.cells[index as usize])
    }
}

impl Parent {
    /// The rectangle in which cells are unknown, so many generations before a pattern with these bounds; and that in which
    /// they must give the generation after.
    fn space(&self, topology: Topology, bounds: &Rect, ago: u16) -> [Rect; 2] {
        match self.outside {
            Outside::Dead { margin } => [bounds.padded(margin), bounds.padded(u32::from(margin) + 1)],
            Outside::Free => [bounds.padded(ago), bounds.padded(ago - 1)],
        }
        .map(|rect| topology.widen(rect))
    }

    /// The problem, and its earliest generation.
    fn problem(&self, world: &World) -> Result<(Problem, Layer), Error> {
        let (topology, mut problem) = (world.topology(), Problem::new(world.rule())?);
        let bounds = world.extent().ok_or_else(|| Error::Unusable("the pattern has no cells".into()))?;
        if world.is_one_dimensional() || self.generations == 0 {
            return Err(Error::Unusable("a parent is at least a generation back, and has two dimensions".into()));
        }
        let widest = self.space(topology, &bounds, self.generations).map(|rect| rect.width * rect.height);
        if widest.into_iter().any(|cells| cells * self.generations.into() > MAX_TRANSITIONS.into()) {
            return Err(Error::Unusable("the limit is 2^22 cells, in all the generations together".into()));
        }
        let known = |point: Point| if world.pattern().contains(&point) { Literal::ALIVE } else { Literal::DEAD };
        let mut later = Layer { cells: points(&bounds)?.map(known).collect(), rect: bounds.clone() };
        for ago in 1..=self.generations {
            let [rect, ruled] = self.space(topology, &bounds, ago);
            let cells = points(&rect)?.map(|_| problem.unknown_cell()).collect();
            let earlier = Layer { cells, rect };
            for point in points(&ruled)? {
                let mut transition = [earlier.at(&point); 10];
                for (cell, offset) in transition.iter_mut().zip(OFFSETS) {
                    *cell = earlier.at(&topology.across_edges(&point + &offset.point()));
                }
                transition[9] = later.at(&point);
                problem.transitions.push(transition);
            }
            later = earlier;
        }
        problem.counted = later.cells.iter().map(|cell| cell.variable()).collect();
        problem.max_population = self.max_population.unwrap_or(usize::MAX);
        Ok((problem, later))
    }

    /// A world that becomes this one, in the same place; or `None` if it is proved that there is none in the space.
    /// The result has been run forward to check it. Its generation stops at 0.
    pub fn find(&self, world: &World, tuning: &Tuning) -> Result<Option<World>, Error> {
        let (problem, first) = self.problem(world)?;
        let Some(values) = learning::solve(&problem, memory::cache_budget(tuning.memory), &tuning.control)? else {
            return Ok(None);
        };
        let states = Vec::from_iter(first.cells.iter().map(|cell| u8::from(values[cell.variable()])));
        let cells = Pattern::from_array(&states, Size::of(&first.rect)?.width() as usize)?.shift(&first.rect.corner);
        let generation = world.generation().checked_sub(&self.generations.into()).unwrap_or_default();
        let parent = world.clone().with_pattern(cells).with_generation(generation);

        let result = parent.advance_with(self.generations, &tuning.quiet())?.pattern().clone();
        let prescribed =
            if self.outside == Outside::Free { result.crop(&world.extent().unwrap_or_default()) } else { result };
        assert_eq!(prescribed, *world.pattern(), "the solver and the engine disagree");
        Ok(Some(parent))
    }
}
