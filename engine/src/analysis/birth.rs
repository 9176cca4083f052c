//! When an object of a census was born: the first generation from which its place holds just what it would if the
//! object had always been there.

use super::{Analysis, Object};
use crate::model::{Count, Pattern, Point, Rect, World};
use crate::system::Error;
use crate::universe::Universe;

/// The search samples about so many generations of a span, and then narrows the span to the interval after the last
/// sample that lacks the object.
const SAMPLES: u64 = 256;

/// An object's cells at any time. Time 0 is the settled generation, and those before it are negative.
struct Trajectory {
    place: Rect,
    /// The cells that it may cover in its first period, and what those hold in each phase, as offsets from its place.
    area: Pattern,
    phases: Vec<Pattern>,
    displacement: (i64, i64),
}

impl Trajectory {
    fn new(settled: &World, place: &Rect, period: u64, analysis: &Analysis) -> Result<Self, Error> {
        let (topology, tuning) = (settled.topology(), analysis.tuning.quiet());
        let offsets = |cells: &Pattern, rect: &Rect| topology.offsets_from(&place.corner, &topology.crop(cells, rect));
        // The objects of one code in a census may fly in different directions.
        let alone = settled.excerpt(offsets(settled.pattern(), place));
        let object = Analysis { limit: period, tuning: tuning.clone() }.identity_of(&alone)?;
        let around = place.padded(u8::from(period > 1));
        let (mut universe, mut phases) = (Universe::with_tuning(settled.clone(), tuning)?, Vec::new());
        for phase in 0..period {
            universe.advance(phase.min(1))?;
            phases.push(offsets(&universe.pattern()?, &around));
        }
        let area = Pattern::filled(&around).shift(&-&place.corner);
        Ok(Self {
            place: place.clone(),
            area,
            phases,
            displacement: object.map_or((0, 0), |object| object.displacement()),
        })
    }

    fn corner(&self, time: i64) -> Point {
        let periods = time.div_euclid(self.phases.len() as i64);
        &self.place.corner + &Point::new(self.displacement.0 * periods, self.displacement.1 * periods)
    }

    fn cells(&self, time: i64) -> Pattern {
        self.phases[time.rem_euclid(self.phases.len() as i64) as usize].shift(&self.corner(time))
    }

    fn is_in(&self, world: &World, time: i64) -> bool {
        let topology = world.topology();
        world.pattern() & topology.place(&self.area.shift(&self.corner(time))) == topology.place(&self.cells(time))
    }

    /// The last sample that lacks the object, and its time. Samples are `stride` apart in `from..until`, and `start` is
    /// the world at `from`.
    fn last_without(
        &self,
        start: &World,
        [from, until]: [i64; 2],
        stride: u64,
        analysis: &Analysis,
    ) -> Result<Option<(World, i64)>, Error> {
        let (mut universe, mut last) = (Universe::with_tuning(start.clone(), analysis.tuning.quiet())?, None);
        for time in (from..until).step_by(stride as usize) {
            analysis.report(time.abs_diff(from), until.abs_diff(from));
            universe.advance(if time == from { 0 } else { stride })?;
            let world = universe.world()?;
            if !self.is_in(&world, time) {
                last = Some((world, time));
            }
        }
        Ok(last)
    }
}

impl Analysis {
    /// The generation in which an object of a census was born, and its bounds then. `settled` is the world of the census,
    /// and `place` the object's bounds there. It is not looked for before `start`.
    pub fn birth(&self, start: &World, settled: &World, object: &Object, place: &Rect) -> Result<(Count, Rect), Error> {
        let trajectory = Trajectory::new(settled, place, object.period(), self)?;
        let age = settled.generation().checked_sub(start.generation()).unwrap_or_default();
        let age = u64::try_from(&age).ok().and_then(|age| i64::try_from(age).ok()).ok_or(Error::TooLargeToAnalyse)?;
        let (mut first, mut span, mut born) = (start.clone(), [-age, 0], -age);
        loop {
            let stride = (span[0].abs_diff(span[1]) / SAMPLES).max(1);
            let Some((world, time)) = trajectory.last_without(&first, span, stride, self)? else { break };
            (first, span, born) = (world, [time, span[1].min(time + stride as i64)], time + 1);
            if stride == 1 {
                break;
            }
        }
        let mut bounds = trajectory.cells(born).bounds().unwrap_or_else(|| place.clone());
        bounds.corner = settled.topology().nearest_cell(&bounds.corner);
        Ok((start.generation() + &age.abs_diff(-born).into(), bounds))
    }
}
