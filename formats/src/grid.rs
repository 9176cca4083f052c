//! Grids of `0` and `1` and boards of `@` and `.`: full rectangles, which are boards with dead edges.

use std::io::Write;

use lifeboard_engine::{Pattern, PatternBuilder, Size, Topology};

use crate::error::quoted;
use crate::lines::{Line, Lines, is_blank};
use crate::picture::{self, Marks, push_cell};
use crate::read::Found;
use crate::{Document, Error, Format, WarningKind, notes};

const DIGITS: Marks = Marks { dead: b'0', alive: b'1' };
const BOARD: Marks = Marks { dead: b'.', alive: b'@' };

fn is_padding(mark: char) -> bool {
    is_blank(mark) || matches!(mark, ',' | ';' | '"')
}

/// Whether a line is blank, or holds only a spreadsheet's empty cells.
pub(crate) fn is_empty_row(text: &str) -> bool {
    text.chars().all(is_padding)
}

/// Whether a line is meant as a row of a grid, mistyped or not: it is all numbers, or mostly `0` and `1`.
pub(crate) fn could_be_row(text: &str) -> bool {
    let marks = || text.chars().filter(|&mark| !is_padding(mark));
    marks().all(|mark| mark.is_ascii_digit())
        || 2 * marks().filter(|mark| matches!(mark, '0' | '1')).count() > marks().count()
}

/// The same for a board.
fn could_be_board_row(text: &str) -> bool {
    2 * text.matches(['.', '@', '*']).count() >= text.chars().filter(|&mark| !is_blank(mark)).count()
}

/// Reads a row whose cells are separated, as spreadsheets and numpy write it. Returns its length, and the number of
/// empty fields before it.
fn read_fields(line: Line, words: &mut Vec<u64>) -> Result<(u64, usize), Error> {
    // Semicolons and tabs come first, because a comma between them is a decimal comma.
    let separator = [';', '\t', ','].into_iter().find(|&separator| line.text.contains(separator));
    let is_filler = |mark| is_blank(mark) || mark == '"';
    let fields = || {
        let fields = line.text.split(move |mark| separator.map_or(is_blank(mark), |separator| mark == separator));
        fields
            .map(move |field| field.trim_matches(is_filler))
            .filter(move |field| separator.is_some() || !field.is_empty())
    };
    let offset = |field: &str| field.as_ptr().addr() - line.text.as_ptr().addr();
    let leading = fields().take_while(|field| field.is_empty()).count();
    let filled = fields().filter(|field| !field.is_empty()).count();
    let mut length = 0;
    words.clear();
    for field in fields().skip(leading).take(filled) {
        let alive = match field {
            "0" | "1" => field == "1",
            "" => {
                return Err(line.locate(offset(field), Error::malformed("this cell is empty; write 0 for a dead cell")));
            }
            _ if field.contains(['.', ',']) => match field.replace(',', ".").parse::<f64>() {
                Ok(value @ (0.0 | 1.0)) => value == 1.0,
                _ => {
                    return Err(
                        line.locate(offset(field), Error::malformed(format!("{} is not 0 or 1", quoted(field))))
                    );
                }
            },
            _ if filled == 1 && DIGITS.pack(field.as_bytes(), words) => return Ok((field.len() as u64, leading)),
            _ => {
                return Err(match field.find(|mark| !matches!(mark, '0' | '1')) {
                    Some(stray) => line.unexpected(offset(field) + stray, "0 or 1"),
                    None => line.locate(offset(field), Error::malformed(format!("{} is not one cell", quoted(field)))),
                });
            }
        };
        push_cell(words, &mut length, alive);
    }
    Ok((length, leading + if separator == Some('\t') { line.indent.matches('\t').count() } else { 0 }))
}

pub(crate) fn read_grid(lines: &mut Lines, found: &mut Found) -> Result<Pattern, Error> {
    read(lines, found, could_be_row, |line, words| {
        if DIGITS.pack(line.text.as_bytes(), words) {
            Ok((line.text.len() as u64, 0))
        } else {
            read_fields(line, words)
        }
    })
}

pub(crate) fn read_board(lines: &mut Lines, found: &mut Found) -> Result<Pattern, Error> {
    read(lines, found, could_be_board_row, |line, words| Ok((picture::read_row(line, "@*", true, words)?, 0)))
}

fn read(
    lines: &mut Lines,
    found: &mut Found,
    could_be_row: fn(&str) -> bool,
    read_row: impl Fn(Line, &mut Vec<u64>) -> Result<(u64, usize), Error>,
) -> Result<Pattern, Error> {
    let (mut builder, mut words) = (PatternBuilder::new(), Vec::new());
    let (mut first_row, mut height, mut titled) = (None, 0, false);
    lines.for_each(|line| {
        if let Some(comment) = line.text.strip_prefix('#') {
            return found.notes.labelled(comment.trim_start_matches(is_blank));
        }
        if is_empty_row(line.text) {
            return Ok(());
        }
        let (length, leading) = match read_row(line, &mut words) {
            Err(_) if height == 0 && !titled && !could_be_row(line.text) => {
                titled = true;
                found.warn(WarningKind::TextSkipped, format!("the line {} was taken as a title", quoted(line.text)));
                return Ok(());
            }
            row => row?,
        };
        let (width, margin) = *first_row.get_or_insert((length, leading));
        if length != width {
            return Err(Error::malformed(format!("this row has {length} cells, but the first row has {width}")));
        }
        if leading != margin {
            return Err(Error::malformed("this row begins in another column than the first; write 0 for a dead cell"));
        }
        height += 1;
        Size::new(width, height)?;
        Ok(builder.add_row(0, height as i64 - 1, &words)?)
    })?;
    let (width, _) = first_row.ok_or_else(|| Error::malformed("there are no rows of cells"))?;
    found.topology = Topology::Bounded(Size::new(width, height)?);
    Ok(builder.build())
}

pub(crate) fn write(document: &Document, format: Format, frame: bool, out: &mut impl Write) -> Result<(), Error> {
    let rect = picture::frame(&document.world, format)?;
    if frame {
        notes::write_generation(out, "# ", document)?;
    }
    picture::write_rows(&document.world, rect, if format == Format::Grid { DIGITS } else { BOARD }, out)
}
