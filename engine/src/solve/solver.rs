//! The ways to ask a question.

use super::cnf::Cnf;
use super::periodic::Keep;
use super::portfolio::{Goal, Portfolio};
use super::problem::Solution;
use super::question::Question;
use crate::model::{Transform, World};
use crate::system::{Error, Tuning};

/// The rounds that [`Solver::small`] waits for a smaller answer, which is up to about a second.
const PATIENCE: u64 = 30;

/// Answers questions under a rule with two states and a range of 1.
///
/// Every world that it gives has been run to check it. `None` is a proof that there is none in the question's box. The
/// answers are the same on any number of threads, and a search runs until it has one or is cancelled.
///
/// ```
/// use lifeboard_engine::solve::{Outside, Parent, Question, Solver};
/// use lifeboard_engine::World;
///
/// let letter = World::new("OOO/.O./.O./.O.".parse()?);
/// let question = Parent { world: letter.clone(), generations: 2, outside: Outside::Dead { margin: 2 } };
/// let earlier = Solver::default().find(&Question::Parent(question))?.expect("it has a grandparent");
/// assert_eq!(earlier.advance(2)?.pattern(), letter.pattern());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    /// The turns and flips about the middle of the box that leave the result as it is.
    pub symmetry: Vec<Transform>,
    /// The most live cells in the result.
    pub max_population: Option<u64>,
    /// The threads, the memory, and the way to cancel.
    pub tuning: Tuning,
}

impl Solver {
    fn start<'a>(&self, question: &'a Question, keep: Keep) -> Result<Portfolio<'a>, Error> {
        let mut portfolio = question.portfolio(&self.symmetry, keep, &self.tuning)?;
        portfolio.limit_population(self.max_population.unwrap_or(u64::MAX));
        Ok(portfolio)
    }

    fn first(&self, question: &Question) -> Result<Option<Solution>, Error> {
        let mut portfolio =
            self.start(question, if self.max_population.is_some() { Keep::EachPhase } else { Keep::Any })?;
        Ok(portfolio.next_solutions(u64::MAX)?.into_iter().next())
    }

    /// Seeks ever smaller answers, until there is none, or none has come in `patience` rounds.
    fn shrink(
        &self,
        question: &Question,
        patience: u64,
        mut improved: impl FnMut(&World),
    ) -> Result<Option<World>, Error> {
        let Some(first) = self.first(question)? else { return Ok(None) };
        let (mut portfolio, mut solution) = (self.start(question, Keep::EachPhase)?, first);
        loop {
            let best = question.confirm(&solution, &self.tuning)?;
            improved(&best);
            let Ok(population @ 1..) = u64::try_from(&solution[0].population()) else { return Ok(Some(best)) };
            portfolio.limit_population(population - 1);
            match portfolio.next_solutions(patience)?.into_iter().min_by_key(|solution| solution[0].population()) {
                Some(smaller) => solution = smaller,
                None => return Ok(Some(best)),
            }
        }
    }

    /// Any answer.
    pub fn find(&self, question: &Question) -> Result<Option<World>, Error> {
        self.first(question)?.map(|solution| question.confirm(&solution, &self.tuning)).transpose()
    }

    /// An answer that has lost the cells that it can easily do without. It need not be the smallest.
    pub fn small(&self, question: &Question) -> Result<Option<World>, Error> {
        self.shrink(question, PATIENCE, |_| {})
    }

    /// An answer with the fewest cells. Each one that is smaller than those before goes to `improved`, so that a caller
    /// who cancels has the best so far.
    pub fn smallest(&self, question: &Question, improved: impl FnMut(&World)) -> Result<Option<World>, Error> {
        self.shrink(question, u64::MAX, improved)
    }

    /// Hands every answer to `each`, once, until that fails. Each placement and each phase is an answer of its own.
    pub fn for_each<E: From<Error>>(
        &self,
        question: &Question,
        mut each: impl FnMut(World) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut portfolio = self.start(question, Keep::All)?;
        loop {
            let findings = portfolio.round(Goal::All)?;
            findings.solutions.iter().try_for_each(|solution| each(question.confirm(solution, &self.tuning)?))?;
            if findings.is_last {
                return Ok(());
            }
        }
    }

    /// How many answers [`Solver::for_each`] would give.
    pub fn count(&self, question: &Question) -> Result<u64, Error> {
        let (mut portfolio, mut count) = (self.start(question, Keep::All)?, 0);
        loop {
            let findings = portfolio.round(Goal::Count)?;
            count += findings.count;
            if findings.is_last {
                return Ok(count);
            }
        }
    }

    /// The question as clauses, for another solver.
    pub fn clauses(&self, question: &Question) -> Result<Cnf, Error> {
        Cnf::new(question.problem(&self.symmetry, &self.tuning)?, self.max_population)
    }
}
