//! Writes RLE.

use std::io::Write;

use lifeboard_engine::{Count, Point, Topology};

use crate::rule_spec::golly_origin;
use crate::write::{check_size, listed_bounds};
use crate::{Document, Error, Format, RuleSpec, notes};

const LINE_LENGTH: usize = 70;

/// Fills lines with items, and never splits one.
struct Items<W> {
    out: W,
    /// With room for one item more than a line holds.
    line: [u8; 128],
    length: usize,
}

impl<W: Write> Items<W> {
    /// Adds `count` of `mark`; a count of 0 adds nothing.
    #[inline(always)]
    fn push(&mut self, count: u64, mark: u8) -> Result<(), Error> {
        let start = self.length;
        if count < 10 {
            // Whether a digit is needed is a coin toss, so it is written either way and kept or not.
            self.line[start] = b'0' + count as u8;
            self.length += usize::from(count > 1);
        } else {
            let mut buffer = itoa::Buffer::new();
            let digits = buffer.format(count).as_bytes();
            self.line[start..][..digits.len()].copy_from_slice(digits);
            self.length += digits.len();
        }
        self.line[self.length] = mark;
        self.length += usize::from(count > 0);
        if self.length > LINE_LENGTH { self.break_line(start) } else { Ok(()) }
    }

    fn break_line(&mut self, at: usize) -> Result<(), Error> {
        self.out.write_all(&self.line[..at])?;
        self.out.write_all(b"\n")?;
        self.line.copy_within(at..self.length, 0);
        self.length -= at;
        Ok(())
    }
}

pub(crate) fn write(document: &Document, frame: bool, out: &mut impl Write) -> Result<(), Error> {
    let (world, pattern) = (&document.world, document.world.pattern());
    let bounds = listed_bounds(Format::Rle, world)?;
    // A run takes two bytes with what parts it from the next. The counts are shortest if the cells fill whole rows.
    let full_rows = pattern.population().to_f64() / bounds.width.to_f64().max(1.0);
    let fewest_bytes =
        2.0 * pattern.fewest_runs().to_f64().max(full_rows) + full_rows * bounds.width.to_f64().max(1.0).log10();
    check_size(Format::Rle, &Count::from(fewest_bytes as u64))?;

    let position = if pattern.is_empty() { Point::default() } else { &bounds.corner - &golly_origin(world.topology()) };
    if position != Point::default() || world.topology() != Topology::Plane || !world.generation().is_zero() {
        // Golly honours this only as the first line.
        let generation =
            if world.generation().is_zero() { String::new() } else { format!(" Gen={}", world.generation()) };
        writeln!(out, "#CXRLE Pos={},{}{generation}", position.x, position.y)?;
    }
    notes::write_lettered(out, document, frame)?;
    writeln!(out, "x = {}, y = {}, rule = {}", bounds.width, bounds.height, RuleSpec::of(world))?;

    let mut items = Items { out, line: [0; 128], length: 0 };
    let (mut x, mut y) = (0, 0);
    pattern.for_each_run(|run| {
        if run.y > y {
            items.push(run.y - y, b'$')?;
            (x, y) = (0, run.y);
        }
        items.push(run.x - x, b'b')?;
        x = run.x + run.length;
        items.push(run.length, b'o')
    })?;
    items.push(1, b'!')?;
    items.break_line(items.length)
}
