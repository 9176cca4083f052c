//! A running world.

mod cycle;
mod tuning;

use cycle::{CycleWatch, Watched};
pub use tuning::{Algorithm, Tuning};

use crate::dense::Dense;
use crate::kernel::Kernel;
use crate::threads::Threads;
use crate::{Count, Error, Pattern, World};

impl Watched for Dense {
    fn fingerprint(&mut self) -> u64 {
        Dense::fingerprint(self)
    }

    fn pattern(&mut self) -> Result<Pattern, Error> {
        Dense::pattern(self)
    }
}

/// A running world.
pub struct Universe {
    world: World,
    generation: Count,
    tuning: Tuning,
    kernel: Kernel,
    threads: Threads,
    dense: Option<Dense>,
    cycles: CycleWatch,
}

impl Universe {
    /// Prepares to run `world`.
    pub fn new(world: World) -> Result<Self, Error> {
        Self::with_tuning(world, Tuning::default())
    }

    /// Prepares to run `world`, and checks that the tuning can serve it.
    pub fn with_tuning(world: World, tuning: Tuning) -> Result<Self, Error> {
        let (kernel, threads) = (Kernel::new(world.rule(), tuning.simd)?, Threads::new(tuning.threads));
        let generation = world.generation().clone();
        Ok(Self { world, generation, tuning, kernel, threads, dense: None, cycles: CycleWatch::default() })
    }

    /// Advances by exactly this many generations.
    pub fn advance(&mut self, generations: impl Into<Count>) -> Result<(), Error> {
        self.advance_while(generations, |_| true).map(drop)
    }

    /// Advances while `keep_going`, which is told the generation, agrees. Returns how far it got.
    pub fn advance_while(
        &mut self,
        generations: impl Into<Count>,
        mut keep_going: impl FnMut(&Count) -> bool,
    ) -> Result<Count, Error> {
        let (mut remaining, mut done) = (generations.into(), Count::default());
        while !remaining.is_zero() && keep_going(&self.generation) {
            let topology = self.world.topology();
            let size =
                topology.size().ok_or(Error::Unsuitable { algorithm: Algorithm::Dense, reason: "it needs a board" })?;
            let dense = match &mut self.dense {
                Some(dense) => dense,
                None => {
                    let budget = self.tuning.memory.unwrap_or(u64::MAX);
                    let dense = Dense::new(self.world.pattern(), size, topology.wraps(), &self.kernel, budget)?;
                    self.world = self.world.clone().with_pattern(Pattern::default());
                    self.dense.insert(dense)
                }
            };
            let step = match self.cycles.period().filter(|&period| remaining >= period.into()) {
                Some(period) => Count(&remaining.0 / period * period),
                None => {
                    let limit = u64::try_from(&remaining).unwrap_or(u64::MAX).min(self.cycles.leeway());
                    let step = dense.step(limit, &self.threads)?;
                    self.cycles.observe(step, &remaining, dense);
                    step.into()
                }
            };
            remaining.0 -= &step.0;
            done += &step;
            self.generation += &step;
        }
        Ok(done)
    }

    /// The live cells.
    pub fn pattern(&mut self) -> Result<Pattern, Error> {
        self.dense.as_mut().map_or_else(|| Ok(self.world.pattern().clone()), Dense::pattern)
    }

    /// The generation reached.
    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// The population and the bounds.
    pub fn measure(&mut self) -> Result<(Count, Option<crate::Rect>), Error> {
        self.pattern().map(|pattern| (pattern.population(), pattern.bounds()))
    }

    /// The world as it is now.
    pub fn world(&mut self) -> Result<World, Error> {
        Ok(self.world.clone().with_pattern(self.pattern()?).with_generation(self.generation.clone()))
    }
}
