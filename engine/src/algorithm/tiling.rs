//! What `tiles` and `general_tiles` have in common.

use crate::model::pattern::bit_plane::BitPlane;
use crate::model::rule::Parity;
use crate::model::{Axes, Count, Point};
use crate::system::{Algorithm, Error};

/// The cell from which tiles count their positions, so that those leave room to grow within `i64`.
pub(super) fn origin_for_tiles(pattern: &BitPlane, axes: Axes) -> Result<Point, Error> {
    const MAX_LEVEL: u32 = 60;
    let tight = pattern.clone().recentred();
    if tight.level() > MAX_LEVEL {
        let reason = "the pattern is more than 2^59 cells across";
        return Err(Error::Unsuitable { algorithm: Algorithm::Tiles, reason });
    }
    let (Point { x, y }, [width, height]) = (tight.corner, axes.lengths());
    Ok(Point { x: if width.is_none() { x } else { 0.into() }, y: if height.is_none() { y } else { 0.into() } })
}

/// Takes steps of up to `depth` generations until `limit` is reached or `max_work` is done, and returns the
/// generations. Each `step` returns its work, and changes nothing if it fails.
#[inline]
pub(super) fn advance_in_steps(
    parity: Parity,
    limit: &Count,
    depth: usize,
    max_work: u64,
    mut step: impl FnMut(Parity, usize) -> Result<u64, Error>,
) -> Result<Count, Error> {
    let (limit, mut done, mut work) = (limit.saturating_u64(), 0, 0);
    while done < limit && work < max_work {
        let generations = (limit - done).min(depth as u64);
        match step(parity.after(done as usize), generations as usize) {
            Ok(more) => work += more,
            // The generations so far must be counted; the next call meets the error again.
            Err(_) if done > 0 => break,
            Err(error) => return Err(error),
        }
        done += generations;
    }
    Ok(done.into())
}
