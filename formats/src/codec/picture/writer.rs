//! Writes grids, boards, plaintext, CSV and JSON, in the form that a table came in or else in the plain one.

use std::io::Write;

use lifeboard_engine::{Count, Rect, Size, World};

use super::marks::{BRIGHT, Marks, mark_of};
use crate::codec::size::{check_rows, checked_extent};
use crate::document::form::{Form, Punctuation, Remark};
use crate::document::{Document, notes};
use crate::error::Error;
use crate::format::Format;
use crate::text::fields::is_padding;
use crate::text::lines::{Line, is_blank};
use crate::text::row::{ByteMarks, Row};

/// `is_frame` puts JSON on one line, so that a run is a stream of JSON lines.
fn plain_form(format: Format, is_frame: bool) -> Form {
    let mut form = Form::new(format);
    let (opening, between_rows, closing) = match format {
        Format::Json => ("[[", if is_frame { "],[" } else { "],\n [" }, "]]\n"),
        _ => ("", "\n", "\n"),
    };
    form.punctuation = Punctuation {
        opening: opening.into(),
        between_rows: Some(between_rows.into()),
        closing: closing.into(),
        ..Punctuation::default()
    };
    form.spellings = match format {
        Format::Board => [".", "@"],
        Format::Cells => [".", "O"],
        _ => ["0", "1"],
    }
    .map(|spelling| Some(spelling.into()));
    form
}

/// The spelling of a state that matches another cell's: `3.0` for `0.0`, or `True` for `False`.
fn spelled_like(model: &str, state: usize) -> Option<String> {
    let word = model.trim_matches(is_padding);
    let new = match [["FALSE", "TRUE"], ["False", "True"], ["false", "true"]].iter().find(|pair| pair.contains(&word)) {
        Some(pair) => (*pair.get(state)?).into(),
        None => format!("{state}{}", word.strip_prefix(['0', '1']).filter(|_| mark_of(word).is_some())?),
    };
    Some(model.replacen(word, &new, 1))
}

fn is_full(world: &World, size: Size) -> bool {
    world.pattern().population() == (size.width() * size.height()).into()
}

fn top_row(world: &World, size: Size) -> Rect {
    Rect::new(world.extent().unwrap_or_default().corner, size.width(), 1u8)
}

/// The text of each state that the world may have.
fn spellings(form: &Form, world: &World, size: Size) -> Vec<String> {
    let may_have_states = !world.pattern().is_binary() || (form.size.is_some() && form.format.holds_states());
    let states = if may_have_states { world.rule().states() } else { 2 };
    let numbers = || (0..states).map(|state| state.to_string()).collect();
    if !form.key.is_empty() {
        let is_covered = (form.key.len()..states).all(|state| world.pattern().cells_in(state as u8).is_empty());
        return if is_covered { form.key.iter().map(char::to_string).collect() } else { numbers() };
    }
    let model = form.spellings.iter().flatten().find(|spelling| !spelling.is_empty()).map_or("0", String::as_str);
    let usual =
        if spelled_like(model, 0).is_some() || mark_of(model) == Some(BRIGHT) { ["0", "1"] } else { [".", "@"] };
    let spell = |state: usize| {
        let own = form.spellings.get(state).cloned().flatten();
        // Only numbers go together with the numbers of higher states.
        let own = own.filter(|own| states == 2 || own.is_empty() || spelled_like(own, 2).is_some());
        own.or_else(|| spelled_like(model, state))
            .or_else(|| Some(usual.get(state).filter(|_| states == 2)?.to_string()))
    };
    let Some(spellings) = (0..states).map(spell).collect::<Option<Vec<_>>>() else { return numbers() };
    // With one mark alone, `* *` would read back as another board, and `---` or `,,` as none. With more states,
    // `,1,2` would pass for the numbers of the columns.
    let is_unreadable = match spellings[0].as_str() {
        "" => world.pattern().is_empty() || world.rule().states() > 2,
        // A full row of # above zeros would pass for a ruler.
        "0" if spellings[1] == "#" => world.pattern().crop(&top_row(world, size)).population() == size.width().into(),
        "-" | "_" | "░" | "□" if size.height() == 1 && world.pattern().is_empty() => true,
        _ => {
            let is_spaced = form.punctuation.between_cells.as_deref().is_some_and(|gap| gap.starts_with(is_blank));
            let is_plaintext = ["*", "O", "o"].contains(&spellings[1].as_str());
            form.format == Format::Board && (is_spaced || is_plaintext) && is_full(world, size)
        }
    };
    if is_unreadable { numbers() } else { spellings }
}

/// The form's punctuation, with what it lacks for these cells, and with its own line ends.
fn punctuation(form: &Form, spellings: &[String], world: &World, size: Size) -> Punctuation {
    let mut own = form.punctuation.clone();
    // With no 0 in the table, the empty fields of a margin would read back as dead cells.
    if form.format != Format::Json && is_full(world, size) {
        [&mut own.row_start, &mut own.row_end]
            .into_iter()
            .for_each(|margin| margin.retain(|mark| !",;\t".contains(mark)));
    }
    let has_long_cells = spellings.iter().any(|spelling| spelling.chars().count() != 1);
    let between_cells = match own.between_cells.as_deref() {
        Some("") | None if has_long_cells => ",",
        None if matches!(form.format, Format::Csv | Format::Json) => ",",
        between => between.unwrap_or_default(),
    };
    // Alone on its line, a number would be read as several digits.
    if spellings.len() > 10 && form.key.is_empty() && size.width() == 1 && form.format != Format::Json {
        own.row_end = ",".into();
    }
    let between_rows = own.between_rows.unwrap_or_else(|| match form.format {
        Format::Json => {
            let [close, open] = [own.closing.trim_start().chars().next(), own.opening.trim_end().chars().next_back()];
            close.into_iter().chain(", ".chars()).chain(open).collect()
        }
        _ => "\n".into(),
    });
    if let Some(old) = form.size {
        // The lengths in a declaration, such as `int grid[3][4]`.
        let [old, new] = [old, size].map(|size| format!("[{}][{}]", size.height(), size.width()));
        own.opening = own.opening.replace(&old, &new);
    }
    let ended = |text: &str| text.replace('\n', form.line_end);
    Punctuation {
        opening: ended(&own.opening),
        row_start: ended(&own.row_start),
        between_cells: Some(ended(between_cells)),
        row_end: ended(&own.row_end),
        between_rows: Some(ended(&between_rows)),
        closing: ended(&own.closing),
    }
}

/// The lines that give the size, one text for each, with the numbers of another size in the same order.
fn resized(lines: &[&str], old: Size, new: Size) -> Vec<String> {
    let numbers = |text: &str| -> Vec<String> {
        text.split(|mark: char| !mark.is_ascii_digit()).filter(|word| !word.is_empty()).map(String::from).collect()
    };
    let (text, given) = (lines.concat(), numbers(&lines.concat()));
    // The size of a square does not show its order. Courses write rows and then columns, but `4x3` is a width first.
    let is_width_first = match old.width() == old.height() {
        true => text.contains(['x', '×']),
        false => given.first().and_then(|first| first.parse().ok()) == Some(old.width()),
    };
    let [first, second] = if is_width_first { [new.width(), new.height()] } else { [new.height(), new.width()] };
    let mut due = match given.len() {
        1 if first != second => vec![format!("{first} {second}")],
        _ => vec![first.to_string(), second.to_string()],
    }
    .into_iter();
    let resize = |&line: &&str| {
        let (mut rest, mut resized) = (line, String::new());
        for (old, new) in numbers(line).iter().zip(&mut due) {
            let (before, after) = rest.split_once(old).unwrap_or((rest, ""));
            resized.extend([before, &new]);
            rest = after;
        }
        resized + rest
    };
    lines.iter().map(resize).collect()
}

/// A title, with so many generations added to the number after the word Generation, if it has that.
fn advanced(title: &str, generations: &Count) -> String {
    let advance = || {
        let after = title.split_once("Generation")?.1.trim_start_matches([':', ' ']);
        let rest = after.trim_start_matches(|mark: char| mark.is_ascii_digit());
        let number: Count = after[..after.len() - rest.len()].parse().ok().filter(|_| !generations.is_zero())?;
        Some(format!("{}{}{rest}", &title[..title.len() - after.len()], &number + generations))
    };
    advance().unwrap_or_else(|| title.into())
}

/// The lines above and below the rows.
fn remarks(form: &Form, document: &Document, size: Size, is_frame: bool) -> Result<[String; 2], Error> {
    let is_resized = form.size != Some(size);
    let sizes: Vec<_> = form
        .above
        .iter()
        .filter_map(|remark| if let Remark::Size(text) = remark { Some(&**text) } else { None })
        .collect();
    let mut sizes = resized(&sizes, form.size.unwrap_or(size), size);
    // A new size such as `1 1` would read back as a row, and with more states so would `3 3`.
    let highest = document.world.rule().highest_state();
    let is_row = |text: &String| {
        let mut marks = Marks::digits((highest > 1).then_some(highest));
        marks.read_row(Line::new(text), &mut Row::default()).is_ok()
            || (text.trim().len() as u64 == size.width() && !text.contains(' '))
    };
    if (is_resized || highest > 1) && form.key.is_empty() && sizes.iter().any(is_row) {
        sizes.clear();
    }
    let mut sizes = sizes.into_iter();
    let are_notes_edited = form.holds_notes() && !form.has_notes(document.notes());
    let is_dated = is_frame && form.format != Format::Json;
    let (mut above, mut below) = (Vec::new(), Vec::new());
    if are_notes_edited || form.format == Format::Cells {
        let mark = if form.format == Format::Cells { "!" } else { "# " };
        // Without a comment, plaintext of dots would read back as a board.
        if !notes::write_labelled(&mut above, mark, document, is_frame)? && form.format == Format::Cells {
            writeln!(above, "!")?;
        }
    } else if is_dated {
        notes::write_generation(&mut above, "# ", document)?;
    }
    for (remarks, out) in [(&form.above, &mut above), (&form.below, &mut below)] {
        for remark in remarks {
            match remark {
                Remark::Note(_) | Remark::Generation if are_notes_edited => {}
                Remark::Generation if is_dated => {}
                Remark::Generation => notes::write_generation(out, "# ", document)?,
                Remark::Size(_) => out.extend(sizes.next().unwrap_or_default().bytes()),
                Remark::Labels(_) if is_resized => {}
                Remark::Text(title) if !form.holds_generation() => {
                    out.extend(advanced(title, document.world.generation()).bytes());
                }
                // At another width, a ruler could pass for a row.
                Remark::Note(text) if is_resized && text.trim().bytes().all(|byte| byte == b'#') => {}
                Remark::Text(text) | Remark::Note(text) | Remark::Labels(text) => out.extend(text.bytes()),
            }
        }
    }
    Ok([above, below].map(|text| String::from_utf8_lossy(&text).replace('\n', form.line_end)))
}

/// Calls `visit` with the text of each row's cells.
fn for_each_row(
    world: &World,
    rect: &Rect,
    spellings: &[String],
    between: &str,
    mut visit: impl FnMut(&[u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    let size = Size::of(rect)?;
    if let [dead, alive] = spellings
        && let (&[dead], &[alive], "") = (dead.as_bytes(), alive.as_bytes(), between)
    {
        // A byte to a cell can be looked up for eight cells at a time.
        let (table, width) = (ByteMarks { dead, alive }.table(), size.width() as usize);
        let mut text = vec![[0; 8]; width.div_ceil(8)];
        return world.pattern().for_each_row_of_bits(&rect.corner, size, |words| {
            for (text, word) in text.chunks_mut(8).zip(words) {
                text.iter_mut().zip(word.to_le_bytes()).for_each(|(eight, byte)| *eight = table[usize::from(byte)]);
            }
            visit(&text.as_flattened()[..width])
        });
    }
    let cells: Vec<_> = spellings.iter().map(|spelling| [between, spelling].concat()).collect();
    let mut text = Vec::new();
    world.pattern().for_each_row(rect, |row| {
        text.clear();
        row.iter().for_each(|&state| text.extend_from_slice(cells[usize::from(state)].as_bytes()));
        visit(&text[between.len()..])
    })
}

pub(crate) fn write(document: &Document, format: Format, is_frame: bool, out: &mut impl Write) -> Result<(), Error> {
    let (world, rect) = (&document.world, &checked_extent(&document.world, format)?);
    let (size, plain) = (Size::of(rect)?, plain_form(format, is_frame));
    // One column shows no separators, and without them most forms would read back as something else.
    let fits = |form: &&Form| size.width() > 1 || form.size.is_some_and(|own| own.width() == 1);
    // A list of strings has no room for the commas that numbers above 9 need.
    let has_room = |form: &&Form| {
        format != Format::Json || form.punctuation.between_cells.as_deref() != Some("") || world.rule().states() <= 10
    };
    let form = document.form_in(format).filter(fits).filter(has_room).unwrap_or(&plain);
    let spellings = spellings(form, world, size);
    let Punctuation { opening, row_start, between_cells, row_end, between_rows, closing } =
        punctuation(form, &spellings, world, size);
    let (between_cells, between_rows) = (between_cells.unwrap_or_default(), between_rows.unwrap_or_default());
    check_rows(rect, format, between_cells.len() + spellings.iter().map(String::len).min().unwrap_or(0))?;

    let [above, below] = remarks(form, document, size, is_frame)?;
    let mut names = form.row_names.iter().filter(|_| form.size == Some(size));
    let mut before_row = &opening;
    out.write_all(above.as_bytes())?;
    for_each_row(world, rect, &spellings, &between_cells, |cells| {
        let before = std::mem::replace(&mut before_row, &between_rows);
        let name = names.next().map_or("", String::as_str);
        let parts = [before.as_bytes(), name.as_bytes(), row_start.as_bytes(), cells, row_end.as_bytes()];
        Ok(parts.into_iter().try_for_each(|part| out.write_all(part))?)
    })?;
    Ok(write!(out, "{closing}{below}")?)
}
