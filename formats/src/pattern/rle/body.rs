//! Reads the runs of an RLE file.
//!
//! In a soup, the kind of each character is a coin toss, and branching on it would cost more than all else. So digits,
//! `b` and `o` share one path without branches, which gathers up to 63 cells in a word.

use std::hint::select_unpredictable;

use lifeboard_engine::{Pattern, PatternBuilder};

use crate::Error;
use crate::text::limits;
use crate::text::lines::{Line, is_blank};

/// What the capital letters stand for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum States {
    /// Only `A`, which is alive.
    #[default]
    Two,
    /// The states of a rule such as LifeHistory, of which the odd ones are alive.
    Marked,
    /// The colours that MCell gives to live cells.
    Colours,
}

#[derive(Default)]
pub(crate) struct Body {
    builder: PatternBuilder,
    /// Where the cells in `word` begin.
    x: u64,
    y: u64,
    word: u64,
    /// How many cells `word` holds.
    gathered: u64,
    /// The digits so far. They may go on in the next line.
    count: u64,
    /// Whether a `p` has announced a state above 24.
    high_state: bool,
    pub(crate) states: States,
    pub(super) has_state_6: bool,
    pub(super) ended: bool,
}

fn too_long() -> Error {
    Error::too_large("the runs go past the limit of 2^63 cells")
}

impl Body {
    pub(super) fn restarted(&self) -> Self {
        Self { states: self.states, ..Self::default() }
    }

    pub(super) fn has_rows(&self) -> bool {
        self.y > 0
    }

    /// Reads a line, and returns what follows the `!` if it has one.
    pub(crate) fn read<'a>(&mut self, line: Line<'a>) -> Result<&'a str, Error> {
        let mut offset = 0;
        while !self.ended {
            offset += self.gather(&line.text.as_bytes()[offset..]);
            let Some(mark) = line.text[offset..].chars().next() else { break };
            if !self.take(mark).map_err(|error| line.locate(offset, error))? {
                return Err(line.unexpected(offset, "a count or one of b o $ !"));
            }
            offset += mark.len_utf8();
        }
        Ok(&line.text[offset..])
    }

    /// Takes digits, `b` and `o` while they fit the word, and returns how many.
    fn gather(&mut self, bytes: &[u8]) -> usize {
        let Self { mut word, mut gathered, mut count, .. } = *self;
        let mut taken = 0;
        for &byte in bytes {
            let digit = u64::from(byte.wrapping_sub(b'0'));
            let (is_digit, is_dead, is_alive) = (digit < 10, byte == b'b', byte == b'o');
            let length = select_unpredictable(is_digit, 0, count.max(1));
            if (u8::from(is_digit) + u8::from(is_dead) + u8::from(is_alive) == 0)
                | (count > 63)
                | (gathered + length > 63)
            {
                break;
            }
            word |= (select_unpredictable(is_alive, 1 << length, 1) - 1) << gathered;
            gathered += length;
            count = select_unpredictable(is_digit, 10 * count + digit, 0);
            taken += 1;
        }
        self.word = word;
        self.gathered = gathered;
        self.count = count;
        taken
    }

    /// Takes any character, and returns whether it has a meaning here.
    fn take(&mut self, mark: char) -> Result<bool, Error> {
        match mark {
            '0'..='9' => {
                let count = self.count.checked_mul(10).and_then(|count| count.checked_add(u64::from(mark) - 48));
                self.count = count.filter(|&count| count <= limits::SPAN).ok_or_else(too_long)?;
            }
            'b' | '.' => self.run(false)?,
            'p' if self.states == States::Marked => self.high_state = true,
            'A'..='X' if self.states == States::Colours => self.run(true)?,
            'A'..='X' if self.states == States::Marked => {
                let state = u32::from(mark) - 64 + 24 * u32::from(std::mem::take(&mut self.high_state));
                self.has_state_6 |= state == 6;
                self.run(state % 2 == 1)?;
            }
            'o' | 'A' | 'p'..='z' => self.run(true)?,
            '$' => {
                self.flush()?;
                let rows = std::mem::take(&mut self.count).max(1);
                self.x = 0;
                self.y = self.y.checked_add(rows).filter(|&y| y < limits::SPAN).ok_or_else(too_long)?;
            }
            '!' => self.ended = true,
            _ => return Ok(is_blank(mark)),
        }
        Ok(true)
    }

    fn run(&mut self, alive: bool) -> Result<(), Error> {
        let length = std::mem::take(&mut self.count).max(1);
        if self.gathered + length > 63 {
            self.flush()?;
        }
        if length <= 63 {
            self.word |= if alive { ((1 << length) - 1) << self.gathered } else { 0 };
            self.gathered += length;
            return Ok(());
        }
        let x = self.advance(length)?;
        Ok(self.builder.add_run(x, self.y as i64, if alive { length } else { 0 })?)
    }

    /// Moves right, and returns where the move began.
    fn advance(&mut self, length: u64) -> Result<i64, Error> {
        let end = self.x.checked_add(length).filter(|&end| end <= limits::SPAN).ok_or_else(too_long)?;
        Ok(std::mem::replace(&mut self.x, end) as i64)
    }

    fn flush(&mut self) -> Result<(), Error> {
        let (word, length) = (std::mem::take(&mut self.word), std::mem::take(&mut self.gathered));
        let x = self.advance(length)?;
        Ok(self.builder.add_row(x, self.y as i64, &[word])?)
    }

    pub(crate) fn finish(mut self) -> Result<Pattern, Error> {
        self.flush()?;
        Ok(self.builder.build())
    }
}
