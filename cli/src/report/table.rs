//! Reports as CSV: some of the fields of their JSON, in a row for each item of a list.

use anyhow::Result;
use lifeboard_formats::quoting::printable;
use serde_json::Value;

/// Whether a spreadsheet would take this text for a formula, a number or a date.
fn is_evaluated(text: &str) -> bool {
    const WORDS: &str = "january february march april may june july august september october november december e am pm";
    let lower = text.to_lowercase();
    let is_of_a_number =
        |word: &str| word.is_empty() || WORDS.split(' ').any(|known| known == word || known.get(..3) == Some(word));
    let is_numeric =
        text.contains(char::is_numeric) && lower.split(|mark: char| !mark.is_alphabetic()).all(is_of_a_number);
    is_numeric || text.trim_start().starts_with(['=', '+', '-', '@']) || ["true", "false"].contains(&&*lower)
}

/// Text that a spreadsheet would evaluate gets an apostrophe before it.
fn cell(value: &Value) -> String {
    let text = match value {
        Value::Null => return String::new(),
        Value::String(text) => printable(text),
        Value::Array(items) => printable(&items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" ")),
        number => return number.to_string().trim_end_matches(".0").into(),
    };
    if is_evaluated(&text) { format!("'{text}") } else { text }
}

/// The columns of a table, between blanks. Each is the path of a field, such as `bounds/x`, and is headed by its last
/// part, or else is given as `heading=path`.
pub(super) struct Columns<'a>(pub(super) &'a str);

impl Columns<'_> {
    fn each(&self) -> impl Iterator<Item = (&str, &str)> {
        let named = |column| (str::rsplit(column, '/').next().unwrap_or(column), column);
        self.0.split_whitespace().map(move |column| column.split_once('=').unwrap_or(named(column)))
    }

    pub(super) fn write_header(&self, out: &mut Vec<u8>) -> Result<()> {
        Ok(csv::Writer::from_writer(out).write_record(self.each().map(|(heading, _)| heading))?)
    }

    /// Writes a row, or one for each item of a list that the columns reach into.
    pub(super) fn write_rows(&self, report: &mut Value, out: &mut Vec<u8>) -> Result<()> {
        let parents =
            self.each().flat_map(|(_, path)| path.match_indices('/').map(|(end, _)| format!("/{}", &path[..end])));
        let Some(list) = { parents }.find(|parent| report.pointer(parent).is_some_and(Value::is_array)) else {
            let cells = self.each().map(|(_, path)| report.pointer(&format!("/{path}")).map(cell).unwrap_or_default());
            return Ok(csv::Writer::from_writer(out).write_record(cells)?);
        };
        let put = |report: &mut Value, item| report.pointer_mut(&list).map(|place| std::mem::replace(place, item));
        let Some(Value::Array(items)) = put(report, Value::Null) else { return Ok(()) };
        if items.is_empty() {
            return self.write_rows(report, out);
        }
        items.into_iter().try_for_each(|item| {
            put(report, item);
            self.write_rows(report, out)
        })
    }
}
