//! The grids of Logic Life Search. See <https://conwaylife.com/wiki/Tutorials/LLS>.

use std::collections::HashMap;
use std::io::Read;

use lifeboard_engine::solve::{Grid, GridCell, MAX_CELLS, Term};
use lifeboard_engine::{Rule, Size};

use crate::container::gunzipped;
use crate::error::{Error, quoted};
use crate::text::lines::{Lines, is_blank};

#[derive(Default)]
struct Reader {
    cells: Vec<GridCell>,
    variables: HashMap<String, u32>,
    width: Option<usize>,
    /// It is known once the first generation has ended.
    height: Option<usize>,
    /// Those of the generation that is being read, and the line of the last.
    rows: usize,
    last_row: u64,
}

impl Reader {
    fn cell(&mut self, word: &str) -> Result<GridCell, Error> {
        // Word processors make the apostrophe curly.
        let signed = word.trim_end_matches(['\'', '’']);
        let name = signed.trim_start_matches('-');
        let is_negated = (signed.len() - name.len()) % 2 == 1;
        let is_run_together = name.len() > 1 && name.chars().all(|mark| "01*".contains(mark));
        let term = match name {
            "0" | "1" => Term::Known((name == "1") != is_negated),
            "*" => Term::Free,
            _ if is_run_together => {
                return Err(Error::malformed(format!("{} is not one cell; put a space between cells", quoted(word))));
            }
            _ if name.is_empty() || !name.chars().all(|mark| mark.is_alphanumeric() || mark == '_') => {
                return Err(Error::malformed(format!("{} is not 0, 1, * or the name of a variable", quoted(word))));
            }
            _ => {
                let next = self.variables.len() as u32;
                let number = *self.variables.entry(name.into()).or_insert(next);
                if is_negated { Term::Opposite(number) } else { Term::Same(number) }
            }
        };
        Ok(GridCell { term, is_exempt: signed.len() < word.len() })
    }

    fn row<'a>(&mut self, words: impl Iterator<Item = &'a str>, line: u64) -> Result<(), Error> {
        let before = self.cells.len();
        for word in words {
            if self.cells.len() as u64 == MAX_CELLS {
                return Err(Error::too_large("the grid is over the limit of 2^22 cells"));
            }
            let cell = self.cell(word)?;
            self.cells.push(cell);
        }
        (self.rows, self.last_row) = (self.rows + 1, line);
        let found = self.cells.len() - before;
        match *self.width.get_or_insert(found) {
            width if width != found => {
                Err(Error::malformed(format!("this row has {found} cells, but the first row has {width}")))
            }
            _ => Ok(()),
        }
    }

    fn end_generation(&mut self) -> Result<(), Error> {
        let rows = std::mem::take(&mut self.rows);
        if rows > 0
            && let height = *self.height.get_or_insert(rows)
            && height != rows
        {
            let cause = format!("the generation that ends here has {rows} rows, but the first has {height}");
            return Err(Error::malformed(cause).on_line(self.last_row));
        }
        Ok(())
    }
}

/// Reads generations with a blank line between them. Blanks or commas part the cells, and `#` begins a comment.
///
/// A cell is `0`, `1`, `*` for either, or the name of a variable. A `-` before it negates it, and a `'` after it exempts
/// it from the rule.
pub fn read_grid(source: impl Read, rule: Rule) -> Result<Grid, Error> {
    let mut reader = Reader::default();
    Lines::new(gunzipped(source)?).for_each(|line| {
        let text = line.text.split('#').next().unwrap_or_default();
        let parts = text.split(|mark| is_blank(mark) || matches!(mark, ',' | ';'));
        let mut words = parts.map(|word| word.trim_matches('"')).filter(|word| !word.is_empty()).peekable();
        match words.peek() {
            Some(_) => reader.row(words, line.number),
            None if line.text.starts_with('#') => Ok(()),
            None => reader.end_generation(),
        }
    })?;
    reader.end_generation()?;
    let (Some(width), Some(height)) = (reader.width, reader.height) else {
        return Err(Error::malformed("the grid has no cells"));
    };
    if reader.cells.len() == width * height {
        return Err(Error::malformed("the grid has only one generation; a blank line comes before the next"));
    }
    Ok(Grid { rule, size: Size::new(width as u64, height as u64)?, cells: reader.cells })
}
