//! Comparing on a torus or a tube, where a pattern may lie across a seam.

use std::collections::HashSet;

use lifeboard_engine::{Error, Pattern, Point, Topology};

/// The offset that carries `a` onto `b` round the joined edges, if there is one that `is_allowed`.
pub(super) fn offset_between(
    a: &Pattern,
    b: &Pattern,
    topology: Topology,
    is_allowed: impl Fn([i64; 2]) -> bool,
) -> Result<Option<Point>, Error> {
    let (cells, targets): (Vec<_>, Vec<_>) = (a.cells()?.collect(), b.cells()?.collect());
    let Some(&(left, top)) = cells.first() else { return Ok(None) };
    let (occupied, [width, height]) = (HashSet::<_>::from_iter(targets.iter().copied()), topology.lengths());
    let wrap = |at: i64, length: Option<u64>| length.map_or(at, |length| at.rem_euclid(length as i64));
    // The first cell must land on some cell, and for most of those one of the next few then lands on none.
    let offsets = targets.iter().map(|&(x, y)| [x - left, y - top]).filter(|&[right, down]| {
        cells.iter().all(|&(x, y)| occupied.contains(&(wrap(x + right, width), wrap(y + down, height))))
    });
    let mut offsets = offsets.filter(|&offset| is_allowed(offset)).map(|[right, down]| Point::new(right, down));
    Ok(offsets.find(|offset| topology.place(&a.shift(offset)) == *b))
}

/// Whether some number of `step`s, ahead or back, comes to `offset` round the joined edges.
pub(super) fn is_on_path(offset: [i64; 2], step: [i64; 2], lengths: [Option<u64>; 2]) -> bool {
    let arrives = |axis: usize, steps: i128| {
        let miss = steps * i128::from(step[axis]) - i128::from(offset[axis]);
        lengths[axis].map_or(miss, |length| miss % i128::from(length)) == 0
    };
    // The counts that suit one axis are tried on the other.
    let Some(axis) = (0..2).filter(|&axis| step[axis] != 0).min_by_key(|&axis| lengths[axis]) else {
        return arrives(0, 0) && arrives(1, 0);
    };
    let Some(lap) = lengths[axis].map(i128::from) else {
        let steps = (offset[axis] / step[axis]).into();
        return arrives(0, steps) && arrives(1, steps);
    };
    let laps = lengths[1 - axis].map_or(1, i128::from);
    (0..lap)
        .filter(|&steps| arrives(axis, steps))
        .any(|steps| (0..laps).any(|laps| arrives(1 - axis, steps + laps * lap)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_where_stepping_leads() {
        for lengths in [[Some(6), Some(4)], [Some(5), Some(7)], [None, Some(6)], [Some(4), None]] {
            for step in [[0, 0], [1, 1], [2, 0], [0, -2], [-2, 1]] {
                let reduce = |at: [i64; 2]| {
                    [0, 1].map(|axis| lengths[axis].map_or(at[axis], |length| at[axis].rem_euclid(length as i64)))
                };
                let visited: HashSet<_> = (-50..50).map(|steps| reduce(step.map(|along| along * steps))).collect();
                for offset in (-7..8).flat_map(|x| (-7..8).map(move |y| [x, y])) {
                    assert_eq!(
                        is_on_path(offset, step, lengths),
                        visited.contains(&reduce(offset)),
                        "{offset:?} {step:?} {lengths:?}"
                    );
                }
            }
        }
    }
}
