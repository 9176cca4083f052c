//! Reads a surface's name with nothing of the engine's, and says what lies just beyond its edges, as Golly's help does.

use super::Cells;

/// A surface such as `K6*+1,9`. A width or a height of 0 is endless.
pub(crate) struct Surface {
    letter: char,
    width: i64,
    height: i64,
    /// What is written after the width, and after the height.
    twists: [bool; 2],
    shifts: [i64; 2],
}

impl Surface {
    pub(crate) fn new(name: &str) -> Self {
        let (width, height) = name[1..].split_once(',').unwrap_or((&name[1..], &name[1..]));
        let length = |side: &str| side.split(['*', '+', '-']).next().unwrap().parse().unwrap();
        let shift = |side: &str| side.find(['+', '-']).map_or(0, |sign| side[sign..].parse().unwrap());
        Self {
            letter: name.chars().next().unwrap(),
            width: length(width),
            height: length(height),
            twists: [width, height].map(|side| side.contains('*')),
            shifts: [width, height].map(shift),
        }
    }

    pub(crate) fn contains(&self, (x, y): (i64, i64)) -> bool {
        (self.width == 0 || (0..self.width).contains(&x)) && (self.height == 0 || (0..self.height).contains(&y))
    }

    /// The cell that is seen at a position just beyond an edge.
    fn seen_at(&self, x: i64, y: i64) -> (i64, i64) {
        let (w, h) = (self.width, self.height);
        let beyond = |at: i64, length: i64| if length == 0 { 0 } else { i64::from(at == length) - i64::from(at == -1) };
        let wrap = |at: i64, length: i64| if length == 0 { at } else { at.rem_euclid(length) };
        let (across, down) = (beyond(x, w), beyond(y, h));
        let [s, t] = self.shifts;
        match self.letter {
            'C' | 'S' if across != 0 && down != 0 => (x - across, y - down),
            'C' if down != 0 => (w - 1 - x, wrap(y, h)),
            'C' => (wrap(x, w), h - 1 - y),
            'S' if down != 0 => (y - down, x),
            'S' => (y, x - across),
            'K' if self.twists[0] && down != 0 => (wrap(w - 1 - s - x, w), wrap(y, h)),
            'K' if self.twists[1] && across != 0 => (wrap(x, w), wrap(h - 1 - t - y, h)),
            'K' => (wrap(x, w), wrap(y, h)),
            _ => (wrap(x + down * s, w), wrap(y + across * t, h)),
        }
    }

    /// The cell that is seen at a position, if any. Only plain joins reach more than one cell beyond an edge.
    pub(crate) fn source(&self, (x, y): (i64, i64)) -> Option<(i64, i64)> {
        if self.contains((x, y)) { Some((x, y)) } else { (self.letter != 'P').then(|| self.seen_at(x, y)) }
    }

    /// The columns and the rows, where they come to an end.
    pub(crate) fn sides(&self) -> [Option<std::ops::Range<i64>>; 2] {
        [self.width, self.height].map(|length| (length > 0).then_some(0..length))
    }

    /// The positions just beyond the edges at which a live cell is seen.
    pub(crate) fn border(&self, cells: &Cells) -> Cells {
        if self.letter == 'P' {
            return Cells::new();
        }
        let columns: Vec<_> =
            if self.width == 0 { cells.iter().map(|cell| cell.0).collect() } else { (-1..=self.width).collect() };
        let rows: Vec<_> =
            if self.height == 0 { cells.iter().map(|cell| cell.1).collect() } else { (-1..=self.height).collect() };
        let above_and_below = columns.into_iter().flat_map(|x| [(x, -1), (x, self.height)]);
        let beside = rows.into_iter().flat_map(|y| [(-1, y), (self.width, y)]);
        let ring = above_and_below.chain(beside).filter(|&position| !self.contains(position));
        ring.filter(|&(x, y)| cells.contains(&self.seen_at(x, y))).collect()
    }
}
