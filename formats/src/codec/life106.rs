//! Life 1.06: <https://conwaylife.com/wiki/Life_1.06>. One signed, absolute `x y` for each live cell.

use std::io::Write;

use lifeboard_engine::model::PatternBuilder;
use lifeboard_engine::{Coord, Count, Pattern};

use super::found::Found;
use super::size::{check_size, listed_bounds};
use super::tags::{Anchor, parse_point, tag_and_value};
use crate::document::{Document, notes};
use crate::error::{Error, quoted};
use crate::format::Format;
use crate::text::lines::Lines;

/// Whether a line is the heading of a table whose columns are x and y, in that order.
fn names_columns(text: &str) -> bool {
    text.split([',', ' ', '\t', '"']).filter(|word| !word.is_empty()).map(str::to_lowercase).eq(["x", "y"])
}

pub(crate) fn read(lines: &mut Lines, found: &mut Found) -> Result<Pattern, Error> {
    let (mut builder, mut anchor, mut begun) = (PatternBuilder::default(), Anchor::default(), false);
    lines.for_each(|line| {
        match line.text.strip_prefix('#').map(tag_and_value) {
            Some(("Life", _)) if begun => return Err(notes::several_patterns()),
            Some(("Life", _) | ("N", "")) => {}
            Some(("R", rule)) => found.set_rule(rule, line.number)?,
            Some(("P", _)) => return Err(Error::malformed("Life 1.06 has no #P lines; its positions are absolute")),
            Some(("D" | "C", comment)) => found.notes.labelled(comment)?,
            Some(_) => found.notes.lettered(&line.text[1..])?,
            None if line.text.is_empty() || (!begun && names_columns(line.text)) => {}
            None => {
                begun = true;
                let small = line.text.split_once(' ').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
                if let Some((x, y)) = small.filter(|_| anchor.at_zero) {
                    return Ok(builder.add_cell(x, y, 1)?);
                }
                // Programs print their pairs in brackets, often many to a line.
                let pairs = line.text.split(['[', ']', '(', ')', '{', '}']).map(|pair| pair.trim_matches([',', ' ']));
                for pair in pairs.filter(|pair| !pair.is_empty()) {
                    let refuse = || Error::malformed(format!("{} is not a cell such as -1 4", quoted(pair)));
                    let (x, y) = anchor.offset(&parse_point(pair).ok_or_else(refuse)?)?;
                    builder.add_cell(x, y, 1)?;
                }
            }
        }
        Ok(())
    })?;
    Ok(anchor.place(&builder.build()))
}

/// The fewest characters in any position from `start` on, for `length` cells.
fn fewest_digits(start: &Coord, length: &Count) -> usize {
    let end = start + &length.clone().into();
    if (start..=&end).contains(&&Coord::default()) { 1 } else { start.to_string().len().min(end.to_string().len()) - 1 }
        .max(1)
}

pub(crate) fn write(document: &Document, is_frame: bool, out: &mut impl Write) -> Result<(), Error> {
    let bounds = listed_bounds(Format::Life106, &document.world)?;
    let (pattern, corner) = (document.world.pattern(), &bounds.corner);
    // n cells cannot all have short coordinates: nine in ten need as many digits in all as n / 1000 has.
    let population = pattern.population();
    let crowded = population.to_string().len().saturating_sub(3);
    let digits = crowded.max(fewest_digits(&corner.x, &bounds.width) + fewest_digits(&corner.y, &bounds.height));
    check_size(Format::Life106, &(population * Count::from(digits + 2)))?;
    writeln!(out, "#Life 1.06")?;
    if is_frame {
        notes::write_generation(out, "#D ", document)?;
    }
    let small_left = i64::try_from(&corner.x).ok();
    let (mut number, mut row, mut row_ending) = (itoa::Buffer::new(), None, String::new());
    pattern.for_each_run(|run| {
        if row.replace(run.y) != Some(run.y) {
            row_ending = format!(" {}\n", &corner.y + &run.y.into());
        }
        for x in run.x..run.x + run.length {
            match small_left.and_then(|left| left.checked_add_unsigned(x)) {
                Some(x) => out.write_all(number.format(x).as_bytes())?,
                None => write!(out, "{}", &corner.x + &x.into())?,
            }
            out.write_all(row_ending.as_bytes())?;
        }
        Ok(())
    })
}
