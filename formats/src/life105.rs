//! Life 1.05: <https://conwaylife.com/wiki/Life_1.05>. Blocks of `.` and `*`, each under its position. An empty line is
//! not a row.

use std::collections::BTreeMap;
use std::io::Write;

use lifeboard_engine::{Pattern, PatternBuilder, Point};

use crate::error::quoted;
use crate::lines::Lines;
use crate::notes::{self, split_tag};
use crate::picture::{self, Marks};
use crate::read::{Anchor, Found, parse_point};
use crate::rule_spec::golly_origin;
use crate::write::{check_size, listed_bounds};
use crate::{Document, Error, Format};

pub(crate) fn read(lines: &mut Lines, found: &mut Found) -> Result<Pattern, Error> {
    let (mut builder, mut words, mut anchor) = (PatternBuilder::new(), Vec::new(), Anchor::default());
    let mut next_row = None;
    lines.for_each(|line| {
        match line.text.strip_prefix('#').map(split_tag) {
            Some(("Life", _)) if next_row.is_some() => return Err(notes::several_patterns()),
            Some(("Life", _) | ("N", "")) => {}
            Some(("R", rule)) => drop(found.set_rule(rule)?),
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
                picture::read_row(line, "*Oo", false, &mut words)?;
                builder.add_row(x, y, &words)?;
                next_row = Some((x, y.checked_add(1).ok_or(lifeboard_engine::Error::TooWide)?));
            }
        }
        Ok(())
    })?;
    Ok(anchor.place(&builder.build()).shift(&golly_origin(found.topology)))
}

/// Blocks of 64x64 cells, which keeps lines within the format's 80 characters and skips empty space.
type Band = BTreeMap<u64, [u64; 64]>;

pub(crate) fn write(document: &Document, frame: bool, out: &mut impl Write) -> Result<(), Error> {
    let world = &document.world;
    let corner = listed_bounds(Format::Life105, world)?.corner;
    check_size(Format::Life105, &world.pattern().population())?;
    writeln!(out, "#Life 1.05")?;
    notes::write_labelled(out, "#D ", document, frame)?;
    let rule = world.rule().to_string();
    match rule[1..].split_once("/S") {
        _ if world.rule().is_life() => writeln!(out, "#N")?,
        Some((birth, survival)) if !rule.contains(char::is_lowercase) => writeln!(out, "#R {survival}/{birth}")?,
        _ => writeln!(out, "#R {rule}")?,
    }

    let table = Marks { dead: b'.', alive: b'*' }.table();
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
