//! Writes RLE.

use std::io::Write;

use lifeboard_engine::{Count, Point, Topology};

use super::body::CAPITALS;
use crate::codec::size::{check_blocks, check_size, listed_bounds};
use crate::document::{Document, notes};
use crate::error::Error;
use crate::format::Format;
use crate::rules::embedded;
use crate::rules::spec::{RuleSpec, golly_origin};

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
    fn push(&mut self, count: u64, mark: &[u8]) -> Result<(), Error> {
        let start = self.length;
        if count < 10 {
            // Whether a digit is needed is unpredictable, so it is written either way and kept or not.
            self.line[start] = b'0' + count as u8;
            self.length += usize::from(count > 1);
        } else {
            let mut buffer = itoa::Buffer::new();
            let digits = buffer.format(count).as_bytes();
            self.line[start..][..digits.len()].copy_from_slice(digits);
            self.length += digits.len();
        }
        self.line[self.length..][..mark.len()].copy_from_slice(mark);
        self.length += mark.len() * usize::from(count > 0);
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

/// The most bytes for a cell: the ends of rows and the dead cells before it, each with a count of 19 digits.
const MAX_BYTES_PER_CELL: u8 = 42;

/// The fewest bytes for the runs that end within a block, which has at least `gap` dead columns before it.
fn bytes_for_block(rows: &[u64; 64], gap: u64) -> u64 {
    let item = |count: u64| if count < 2 { count } else { u64::from(count.ilog10()) + 2 };
    let mut bytes = 0;
    for &row in rows.iter().filter(|&&row| row != 0) {
        let (mut rest, mut dead_before) = (row, gap);
        while rest != 0 {
            let dead = rest.trailing_zeros();
            let alive = (rest >> dead).trailing_ones();
            rest = rest.unbounded_shr(dead + alive);
            let may_go_on = rest == 0 && row >> 63 != 0;
            bytes += item(dead_before.saturating_add(dead.into())) + if may_go_on { 0 } else { item(alive.into()) };
            dead_before = 0;
        }
    }
    bytes
}

pub(crate) fn write(
    document: &Document,
    is_frame: bool,
    is_dead_beyond: bool,
    out: &mut impl Write,
) -> Result<(), Error> {
    let (world, pattern) = (&document.world, document.world.pattern());
    let bounds = listed_bounds(Format::Rle, world)?;
    // A run takes a byte at least. The counts are shortest if the cells fill whole rows.
    let full_rows = pattern.population().to_f64() / bounds.width.to_f64().max(1.0);
    let min_bytes =
        pattern.min_runs().to_f64().max(2.0 * full_rows) + full_rows * bounds.width.to_f64().max(1.0).log10();
    check_size(Format::Rle, &Count::from(min_bytes as u64))?;
    let as_picture = &(&bounds.width + &1u8.into()) * &bounds.height;
    let most = as_picture.min(pattern.population() * MAX_BYTES_PER_CELL.into());
    check_blocks(Format::Rle, world, most, bytes_for_block)?;

    let position = if pattern.is_empty() { Point::default() } else { &bounds.corner - &golly_origin(world.topology()) };
    if position != Point::default() || world.topology() != Topology::Plane || !world.generation().is_zero() {
        // Golly honours this only as the first line.
        let generation =
            if world.generation().is_zero() { String::new() } else { format!(" Gen={}", world.generation()) };
        writeln!(out, "#CXRLE Pos={},{}{generation}", position.x, position.y)?;
    }
    notes::write_lettered(out, document, is_frame, is_dead_beyond)?;
    writeln!(out, "x = {}, y = {}, rule = {}", bounds.width, bounds.height, RuleSpec::of(world))?;

    let mut items = Items { out: &mut *out, line: [0; 128], length: 0 };
    let (mut x, mut y) = (0, 0);
    let has_letters = world.rule().states() > 2;
    world.pattern().for_each_run(|run| {
        if run.y > y {
            items.push(run.y - y, b"$")?;
            x = 0;
            y = run.y;
        }
        items.push(run.x - x, &[if has_letters { b'.' } else { b'b' }])?;
        x = run.x + run.length;
        match ((run.state - 1) / CAPITALS, b'A' + (run.state - 1) % CAPITALS) {
            (0, capital) => items.push(run.length, &[if has_letters { capital } else { b'o' }]),
            (prefix, capital) => items.push(run.length, &[b'o' + prefix, capital]),
        }
    })?;
    items.push(1, b"!")?;
    items.break_line(items.length)?;
    embedded::write(document, "", out)
}
