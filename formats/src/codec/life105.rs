//! Life 1.05: <https://conwaylife.com/wiki/Life_1.05>. Blocks of `.` and `*`, each under its position. An empty line is
//! not a row.

use std::collections::BTreeMap;
use std::io::Write;

use lifeboard_engine::model::PatternBuilder;
use lifeboard_engine::{Pattern, Point};

use super::found::Found;
use super::size::{check_blocks, check_size, listed_bounds};
use super::tags::{Anchor, parse_point, tag_and_value};
use crate::document::{Document, notes};
use crate::error::{Error, ErrorKind, quoted};
use crate::format::Format;
use crate::rules::spec::golly_origin;
use crate::text::lines::{Line, Lines, is_blank};
use crate::text::row::{ByteMarks, Row};

const MARKS: ByteMarks = ByteMarks { dead: b'.', alive: b'*' };
/// The most bytes for a cell: a `#P` line, 63 empty rows and a full one.
const MAX_BYTES_PER_CELL: u8 = 240;

/// Whether a tag is one of XLife's that define a block, include one, or name a rule file.
pub(crate) fn is_xlife(tag: &str, value: &str) -> bool {
    let mut words = value.split(is_blank).filter(|word| !word.is_empty());
    matches!(tag, "B" | "I" | "U") && words.next().is_some() && words.all(|word| word.parse::<i64>().is_ok())
}

fn read_row(line: Line, row: &mut Row) -> Result<(), Error> {
    if row.pack(line.text, MARKS) {
        return Ok(());
    }
    row.clear();
    for (offset, mark) in line.text.char_indices() {
        if !".*Oo".contains(mark) {
            return Err(line.unexpected(offset, "a cell (. or *)"));
        }
        row.push(mark != '.');
    }
    Ok(())
}

pub(crate) fn read(lines: &mut Lines, found: &mut Found) -> Result<Pattern, Error> {
    let (mut builder, mut row, mut anchor) = (PatternBuilder::default(), Row::default(), Anchor::default());
    let mut next_row = None;
    lines.for_each(|line| {
        let is_row_of_hashes =
            next_row.is_some() && line.text.contains('.') && line.text.chars().all(|mark| "#.*".contains(mark));
        match line.text.strip_prefix('#').filter(|_| !is_row_of_hashes).map(tag_and_value) {
            Some((tag, value)) if is_xlife(tag, value) => {
                let cause =
                    format!("XLife's blocks and included files, as in {}, are not supported", quoted(line.text));
                return Err(Error::new(ErrorKind::Unsupported, cause));
            }
            Some(("Life", _)) if next_row.is_some() => return Err(notes::several_patterns()),
            Some(("Life", _) | ("N", "")) => {}
            Some(("R", rule)) => found.set_rule(rule, line.number)?,
            Some(("P", "")) => next_row = Some(anchor.offset(&Point::default())?),
            Some(("P", position)) => {
                let refuse = || Error::malformed(format!("{} is not a position such as -1 4", quoted(position)));
                next_row = Some(anchor.offset(&parse_point(position).ok_or_else(refuse)?)?);
            }
            Some(("D" | "C", comment)) => found.notes.labelled(comment)?,
            Some(_) => found.notes.lettered(&line.text[1..])?,
            None if line.text.is_empty() => {}
            None => {
                let (x, y) = next_row.map_or_else(|| anchor.offset(&Point::default()), Ok)?;
                read_row(line, &mut row)?;
                builder.add_row(x, y, &row.words, 1)?;
                next_row = Some((x, y.checked_add(1).ok_or(lifeboard_engine::Error::TooWide)?));
            }
        }
        Ok(())
    })?;
    Ok(anchor.place(&builder.build()).shift(&golly_origin(found.topology)))
}

/// Blocks of 64x64 cells, which keeps lines within the format's 80 characters and skips empty space.
type Band = BTreeMap<u64, [u64; 64]>;

/// The fewest bytes for a block and its `#P` line, whose x has about as many digits as the gap before it.
fn bytes_for_block(rows: &[u64; 64], gap: u64) -> u64 {
    let from_first = rows.iter().skip_while(|&&row| row == 0).count();
    let after_last = rows.iter().rev().take_while(|&&row| row == 0).count();
    let marks: u64 = rows.iter().map(|row| u64::from(row.checked_ilog2().unwrap_or(0))).sum();
    "#P 0 0\n".len() as u64
        + u64::from(gap.checked_ilog10().unwrap_or(0))
        + marks
        + 2 * (from_first - after_last) as u64
}

pub(crate) fn write(document: &Document, is_frame: bool, out: &mut impl Write) -> Result<(), Error> {
    let world = &document.world;
    let corner = listed_bounds(Format::Life105, world)?.corner;
    check_size(Format::Life105, &world.pattern().population())?;
    check_blocks(Format::Life105, world, world.pattern().population() * MAX_BYTES_PER_CELL.into(), bytes_for_block)?;
    writeln!(out, "#Life 1.05")?;
    notes::write_labelled(out, "#D ", document, is_frame)?;
    let rule = world.rule().to_string();
    match rule.strip_prefix('B').and_then(|lists| lists.split_once("/S")) {
        _ if world.rule().is_life() => writeln!(out, "#N")?,
        Some((birth, survival)) if !survival.contains(char::is_alphabetic) && !birth.contains(char::is_alphabetic) => {
            writeln!(out, "#R {survival}/{birth}")?
        }
        _ => writeln!(out, "#R {rule}")?,
    }

    let table = MARKS.table();
    let mut write_band = |number: u64, band: Band| {
        for (column, rows) in band {
            let first = rows.iter().position(|&row| row != 0).unwrap_or(0);
            let last = rows.iter().rposition(|&row| row != 0).unwrap_or(0);
            let position = &corner + &Point::new(64 * column, 64 * number + first as u64);
            writeln!(out, "#P {} {}", position.x, position.y)?;
            for row in &rows[first..=last] {
                let text = row.to_le_bytes().map(|byte| table[usize::from(byte)]);
                out.write_all(&text.as_flattened()[..=row.checked_ilog2().unwrap_or(0) as usize])?;
                out.write_all(b"\n")?;
            }
        }
        Ok::<(), Error>(())
    };
    let (mut number, mut band) = (0, Band::new());
    world.pattern().for_each_run(|run| {
        if run.y / 64 != number {
            write_band(std::mem::replace(&mut number, run.y / 64), std::mem::take(&mut band))?;
        }
        let (first, last) = (run.x, run.x + (run.length - 1));
        for column in first / 64..=last / 64 {
            let (from, to) = (first.max(64 * column) % 64, last.min(64 * column + 63) % 64);
            band.entry(column).or_insert([0; 64])[(run.y % 64) as usize] |=
                (u64::MAX << from) & (u64::MAX >> (63 - to));
        }
        Ok::<(), Error>(())
    })?;
    write_band(number, band)
}
