//! Where the cells of a hexagonal rule lie in a picture. Each row is half a cell further left than the one above, so that
//! the six neighbours touch, and a rectangle of cells becomes a parallelogram.

/// Its lengths are in half pixels, in which the centres of all cells and pixels are whole.
#[derive(Clone, Copy)]
pub(super) struct Hexagons {
    columns: i64,
    rows: i64,
    /// From a centre to the next in its row, to the next row, and to the hexagon's top.
    across: i64,
    down: i64,
    radius: i64,
}

impl Hexagons {
    /// For cells that are `width` pixels wide.
    pub(super) fn new(columns: u32, rows: u32, width: u32) -> Self {
        let down = 2 * (f64::from(width) * 0.75f64.sqrt()).round() as i64;
        Self { columns: columns.into(), rows: rows.into(), across: 2 * i64::from(width), down, radius: 2 * down / 3 }
    }

    /// The width and the height in pixels.
    pub(super) fn size(&self) -> [u64; 2] {
        let [right, _] = self.centre(self.columns - 1, 0);
        let [_, bottom] = self.centre(0, self.rows - 1);
        [right + self.across / 2, bottom + self.radius].map(|length| length.unsigned_abs().div_ceil(2))
    }

    fn centre(&self, column: i64, row: i64) -> [i64; 2] {
        [column * self.across + (self.rows - row) * self.across / 2, row * self.down + self.radius]
    }

    /// The number, in reading order, of the cell that holds a pixel.
    pub(super) fn cell_at(&self, x: i64, y: i64) -> Option<usize> {
        let (x, y) = (2 * x + 1, 2 * y + 1);
        let above = (y - self.radius).div_euclid(self.down);
        let [a, b] = [above, above + 1].map(|row| {
            let column = (x - self.centre(0, row)[0] + self.across / 2).div_euclid(self.across);
            let [centre_x, centre_y] = self.centre(column, row);
            ((x - centre_x).pow(2) + (y - centre_y).pow(2), column, row)
        });
        let (_, column, row) = a.min(b);
        ((0..self.columns).contains(&column) && (0..self.rows).contains(&row))
            .then(|| (row * self.columns + column) as usize)
    }

    /// A cell's outline, as a path of SVG.
    pub(super) fn outline(&self, column: usize, row: usize) -> String {
        let [x, y] = self.centre(column as i64, row as i64);
        let (tip, side) = (2 * self.radius - self.down, 2 * (self.down - self.radius));
        let [x, top, half, tip, side] =
            [x, y - self.radius, self.across / 2, tip, side].map(|length| length as f64 / 2.0);
        format!("M{x} {top}l{half} {tip}v{side}l-{half} {tip}l-{half}-{tip}v-{side}z")
    }

    /// From the first row to another, in pixels.
    pub(super) fn offset_of(&self, row: usize) -> [f64; 2] {
        [0, 1].map(|axis| (self.centre(0, row as i64)[axis] - self.centre(0, 0)[axis]) as f64 / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_cell_shows_and_touches_just_its_six_neighbours() {
        for width in [1, 2, 3, 7, 12, 24] {
            let hexagons = Hexagons::new(3, 3, width);
            let [right, bottom] = hexagons.size().map(|length| length as i64);
            let pixels = || (0..bottom).flat_map(|y| (0..right).map(move |x| (x, y)));
            assert_eq!(pixels().filter_map(|(x, y)| hexagons.cell_at(x, y)).collect::<BTreeSet<_>>().len(), 9);
            let around_middle = pixels()
                .filter(|&(x, y)| hexagons.cell_at(x, y) == Some(4))
                .flat_map(|(x, y)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])
                .filter_map(|(x, y)| hexagons.cell_at(x, y));
            if width > 1 {
                assert_eq!(Vec::from_iter(around_middle.collect::<BTreeSet<_>>()), [0, 1, 3, 4, 5, 7, 8], "{width}");
            }
        }
    }
}
