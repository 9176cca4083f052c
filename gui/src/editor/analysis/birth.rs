//! When an object of a census was born: the first generation from which its place holds just what it would if the
//! object had always been there.

use lifeboard_engine::{Analysis, Combine, Count, Error, Pattern, Point, Rect, States, World};

use crate::editor::cells::{taken_from, within};
use crate::editor::compute::{advance, job_universe};
use crate::editor::jobs::Control;

/// The search samples about so many generations of a span, and then narrows the span to the interval after the last
/// sample that lacks the object.
const SAMPLES: u64 = 256;

/// An object's cells at any time. Time 0 is the settled generation, and those before it are negative.
struct Trajectory {
    place: Rect,
    /// The cells that it may cover in its first period, and what those hold in each phase, as offsets from its place.
    area: Pattern,
    phases: Vec<States>,
    displacement: (i64, i64),
}

impl Trajectory {
    fn new(settled: &World, place: &Rect, period: u64, control: &Control) -> Result<Self, Error> {
        let topology = settled.topology();
        let offsets = |world: &World, rect: &Rect| {
            world.states().map(|cells| topology.offsets_from(&place.corner, &within(topology, cells, rect)))
        };
        let alone = taken_from(settled, offsets(settled, place));
        let object = Analysis::default().with_limit(period).identity_of(&alone)?;
        let margin = Point::new(u8::from(period > 1), u8::from(period > 1));
        let around = Rect::spanning(&(&place.corner - &margin), &(&place.last() + &margin));
        let (mut universe, mut phases) = (job_universe(settled)?, Vec::new());
        for phase in 0..period {
            phases.push(offsets(&advance(&mut universe, phase.min(1), control)?, &around));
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

    fn cells(&self, time: i64) -> States {
        self.phases[time.rem_euclid(self.phases.len() as i64) as usize].shift(&self.corner(time))
    }

    fn is_in(&self, world: &World, time: i64) -> bool {
        let place = |cells: &Pattern| world.topology().place(cells);
        let area = place(&self.area.shift(&self.corner(time)));
        world.states().combine(Combine::And, &area.into()) == self.cells(time).map(place)
    }

    /// The last sample that lacks the object, and its time. Samples are `stride` apart in `from..until`, and `start` is
    /// the world at `from`.
    fn last_without(
        &self,
        start: &World,
        [from, until]: [i64; 2],
        stride: u64,
        control: &Control,
    ) -> Result<Option<(World, i64)>, Error> {
        let (mut universe, mut last) = (job_universe(start)?, None);
        for time in (from..until).step_by(stride as usize) {
            control.keep_going((time - from) as f64 / (until - from) as f64);
            let world = advance(&mut universe, if time == from { 0 } else { stride }, control)?;
            if !self.is_in(&world, time) {
                last = Some((world, time));
            }
        }
        Ok(last)
    }
}

/// The generation of the birth, and the object's bounds then. It is not looked for before `start`.
pub(super) fn find(
    start: &World,
    settled: &World,
    place: &Rect,
    period: u64,
    control: &Control,
) -> Result<(Count, Rect), Error> {
    let trajectory = Trajectory::new(settled, place, period, control)?;
    let age = settled.generation().checked_sub(start.generation()).unwrap_or_default();
    let age = u64::try_from(&age).ok().and_then(|age| i64::try_from(age).ok()).ok_or(Error::TooLargeToAnalyse)?;
    let (mut first, mut span, mut born) = (start.clone(), [-age, 0], -age);
    loop {
        let stride = (span[0].abs_diff(span[1]) / SAMPLES).max(1);
        let Some((world, time)) = trajectory.last_without(&first, span, stride, control)? else { break };
        (first, span, born) = (world, [time, span[1].min(time + stride as i64)], time + 1);
        if stride == 1 {
            break;
        }
    }
    let mut bounds = trajectory.cells(born).pattern().bounds().unwrap_or_else(|| place.clone());
    bounds.corner = settled.topology().nearest_cell(&bounds.corner);
    Ok((start.generation() + &age.abs_diff(-born).into(), bounds))
}
