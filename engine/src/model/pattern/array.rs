//! A pattern from and to an array with a byte for each cell.

use super::{Pattern, PatternBuilder};
use crate::model::bits;
use crate::model::geometry::Rect;
use crate::model::size::Size;
use crate::system::{Error, memory};

impl PatternBuilder {
    /// Adds cells with these states, from (x, y) to the right.
    pub fn add_states(&mut self, x: i64, y: i64, states: &[u8]) -> Result<(), Error> {
        let digits = states.iter().fold(0, |all, state| all | state);
        bits::ones(digits.into()).try_for_each(|plane| {
            let words = Vec::from_iter(states.chunks(64).map(|states| bits::pack(states, plane)));
            self.add_row(x, y, &words, 1 << plane)
        })
    }
}

impl Pattern {
    /// The pattern whose states are these, row after row from (0, 0). Each row has `width` cells.
    ///
    /// ```
    /// use lifeboard_engine::{Pattern, Point, Rect};
    ///
    /// let pattern = Pattern::from_array(&[0, 1, 0, 2, 0, 0], 3)?;
    /// assert_eq!(pattern.to_array(&Rect::new(Point::new(0, 0), 2u8, 2u8))?, [0, 1, 2, 0]);
    /// # Ok::<(), lifeboard_engine::Error>(())
    /// ```
    pub fn from_array(states: &[u8], width: usize) -> Result<Self, Error> {
        let mut builder = PatternBuilder::default();
        (0..).zip(states.chunks(width.max(1))).try_for_each(|(y, row)| builder.add_states(0, y, row))?;
        Ok(builder.build())
    }

    /// The states of a rectangle, row after row.
    pub fn to_array(&self, rect: &Rect) -> Result<Vec<u8>, Error> {
        let cells = Size::of(rect)?.cells();
        memory::ensure(cells)?;
        let mut states = Vec::with_capacity(cells as usize);
        self.for_each_row(rect, |row| {
            states.extend_from_slice(row);
            Ok::<(), Error>(())
        })?;
        Ok(states)
    }

    /// Calls `visit` with the states of each row of a rectangle, from the top down.
    pub fn for_each_row<E: From<Error>>(
        &self,
        rect: &Rect,
        mut visit: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let size = Size::of(rect)?;
        let width = size.width() as usize;
        memory::ensure(size.width())?;
        let mut row = vec![0; width];
        if self.is_binary() {
            return self.for_each_row_of_bits(&rect.corner, size, |words| {
                bits::unpack(words, &mut row);
                visit(&row)
            });
        }
        let mut y = 0;
        let mut finish_rows_above = |row: &mut [u8], next: u64| {
            for _ in y..next {
                visit(row)?;
                row.fill(0);
            }
            y = next;
            Ok::<(), E>(())
        };
        let inside = self.crop(rect);
        if let Some(bounds) = inside.bounds() {
            let margin = &bounds.corner - &rect.corner;
            let [left, top] = [margin.x, margin.y].map(|margin| u64::try_from(&margin).expect("it was cropped"));
            inside.for_each_run(|run| {
                finish_rows_above(&mut row, top + run.y)?;
                row[(left + run.x) as usize..][..run.length as usize].fill(run.state);
                Ok::<(), E>(())
            })?;
        }
        finish_rows_above(&mut row, size.height())
    }
}
