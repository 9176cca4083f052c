//! Tells a file's format from its content.

use crate::error::quoted;
use crate::lines::{Lines, is_blank};
use crate::versioned::Kind;
use crate::{Error, ErrorKind, Format, apgcode, grid, limits, rle};

/// How much besides comments is looked through for an RLE header, or for the first live cell of a picture.
const WINDOW: usize = 256 << 10;

/// What the lines so far have in common.
struct Evidence {
    first: String,
    lines: usize,
    /// Whether the first line, and whether the second, could be a row of a grid.
    grid_rows: [bool; 2],
    /// The number of leading lines that are not rows of a picture, and the number of rows after them.
    before_picture: usize,
    picture_rows: usize,
    board_marks: bool,
    cells_marks: bool,
    ragged: bool,
    placed: bool,
    only_runs: bool,
    ends_rows: bool,
}

impl Evidence {
    fn add(&mut self, text: &str, previous_length: usize) {
        let text = &text[..text.floor_char_boundary(WINDOW)];
        if self.lines == 0 {
            self.first = text.into();
        }
        if let Some(row) = self.grid_rows.get_mut(self.lines) {
            *row = grid::could_be_row(text);
        }
        if text.chars().all(|mark| matches!(mark, '.' | '@' | '*' | 'O' | 'o') || is_blank(mark)) {
            self.board_marks |= text.contains('@') || text.contains(is_blank);
            self.cells_marks |= text.contains(['*', 'O', 'o']);
            self.ragged |= self.picture_rows > 0 && text.len() != previous_length;
            self.picture_rows += 1;
        } else if self.picture_rows == 0 {
            self.before_picture += 1;
        }
        // Whatever follows the `!` is a comment.
        if !self.ends_rows {
            let runs = text.split('!').next().unwrap_or_default();
            self.only_runs &=
                runs.chars().all(|mark| matches!(mark, '0'..='9' | 'b' | 'o' | '.' | 'A' | '$') || is_blank(mark));
            self.ends_rows = text.contains('$') || (text.contains('!') && runs.contains(['b', 'o']));
        }
        self.lines += 1;
    }

    fn verdict(&self) -> Result<Format, Error> {
        let picture = self.picture_rows > 0 && self.before_picture == 0;
        let titled_picture = self.picture_rows > 1 && self.before_picture == 1;
        Ok(match self {
            _ if self.lines == 0 => {
                return Err(Error::new(ErrorKind::Unrecognized, "there is no pattern in the input"));
            }
            _ if apgcode::could_be(&self.first) => Format::Apgcode,
            _ if self.only_runs && self.ends_rows => Format::Rle,
            _ if picture && self.placed => Format::Life105,
            _ if (picture || titled_picture) && self.board_marks => Format::Board,
            _ if picture && (self.cells_marks || self.ragged) => Format::Cells,
            _ if picture => Format::Board,
            _ if self.grid_rows.contains(&true) => Format::Grid,
            _ => {
                let cause =
                    format!("this is not a pattern in any format that we read; it begins {}", quoted(&self.first));
                return Err(Error::new(ErrorKind::Unrecognized, cause));
            }
        })
    }
}

/// The format of the lines. It reads ahead, so the caller must rewind.
pub(crate) fn detect(lines: &mut Lines) -> Result<Format, Error> {
    let mut evidence = Evidence {
        first: String::new(),
        lines: 0,
        grid_rows: [false; 2],
        before_picture: 0,
        picture_rows: 0,
        board_marks: false,
        cells_marks: false,
        ragged: false,
        placed: false,
        only_runs: true,
        ends_rows: false,
    };
    let (mut seen, mut previous_length) = (0, 0);
    while seen < WINDOW {
        if lines.consumed() > limits::COMMENTS + WINDOW && evidence.lines == 0 {
            return Err(limits::comments_too_long());
        }
        let Some(line) = lines.next()? else { break };
        let text = line.text;
        if rle::is_header(text) {
            return Ok(Format::Rle);
        }
        if evidence.lines == 0 {
            match text.strip_prefix("#Life").map(|version| version.trim_start_matches(is_blank)) {
                Some(version) if version.starts_with("1.05") => return Ok(Format::Life105),
                Some(version) if version.starts_with("1.06") => return Ok(Format::Life106),
                _ if text.starts_with("[M2]") => return Ok(Format::Macrocell),
                _ if text.starts_with('!') => return Ok(Format::Cells),
                _ => evidence.placed |= text.split(is_blank).next() == Some("#P"),
            }
            if let Some(kind) = Kind::of_line(text) {
                return Err(Error::new(
                    ErrorKind::Unrecognized,
                    format!("this is {}, not a pattern; {}", kind.description(), kind.advice()),
                ));
            }
        }
        if !text.starts_with('#') && !grid::is_empty_row(text) {
            evidence.add(text, previous_length);
            previous_length = text.len().min(WINDOW);
        }
        seen += if evidence.lines == 0 { 0 } else { text.len() + 1 };
    }
    evidence.verdict()
}
