//! Reads the runs of an RLE file.
//!
//! In a soup, the kind of each character is unpredictable, and branching on it would cost more than all else. So digits,
//! `b` and `o` share one path without branches, which gathers up to 63 cells in a word.

use std::hint::select_unpredictable;

use lifeboard_engine::Pattern;
use lifeboard_engine::model::PatternBuilder;

use crate::error::Error;
use crate::limits;
use crate::text::lines::{Line, is_blank};

/// The states that capitals stand for by themselves, and so how many more each prefix adds.
pub(super) const CAPITALS: u8 = 24;

/// What the letters stand for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Letters {
    /// Of the capitals there is only `A`, which is alive.
    #[default]
    TwoStates,
    /// `A` to `X` are states, and a higher one has a prefix from this letter on.
    PrefixedFrom(u8),
}

/// The highest state so far, and where it first came.
#[derive(Default)]
pub(super) struct Highest {
    pub(super) state: u8,
    pub(super) line: u64,
    pub(super) column: u64,
}

#[derive(Default)]
pub(crate) struct Body {
    builder: PatternBuilder,
    /// Where the cells in `words` begin.
    x: u64,
    y: u64,
    /// One for each plane.
    words: [u64; 8],
    /// How many cells `words` hold.
    gathered: u64,
    /// The digits so far. They may go on in the next line.
    count: u64,
    pub(super) letters: Letters,
    pub(super) highest: Highest,
    pub(super) ended: bool,
}

fn too_long() -> Error {
    Error::too_large("the runs go past the limit of 2^63 cells")
}

impl Body {
    pub(crate) fn new(letters: Letters) -> Self {
        Self { letters, ..Self::default() }
    }

    pub(super) fn has_rows(&self) -> bool {
        self.y > 0
    }

    /// Reads a line, and returns what follows the `!` if it has one.
    pub(crate) fn read<'a>(&mut self, line: Line<'a>) -> Result<&'a str, Error> {
        let mut offset = 0;
        while !self.ended {
            if let Some((state, length)) = self.state_at(&line.text.as_bytes()[offset..]) {
                let state =
                    u8::try_from(state).map_err(|_| line.locate(offset, Error::malformed("no state is above 255")))?;
                if state > self.highest.state {
                    self.highest = Highest { state, line: line.number, column: line.column(offset) };
                }
                self.run(state).map_err(|error| line.locate(offset, error))?;
                offset += length;
                continue;
            }
            if self.letters == Letters::TwoStates {
                offset += self.gather(&line.text.as_bytes()[offset..]);
            }
            let Some(mark) = line.text[offset..].chars().next() else { break };
            if !self.take(mark).map_err(|error| line.locate(offset, error))? {
                let marks = if self.letters == Letters::TwoStates { "one of b o $ !" } else { "a state, $ or !" };
                return Err(line.unexpected(offset, &format!("a count or {marks}")));
            }
            offset += mark.len_utf8();
        }
        Ok(&line.text[offset..])
    }

    /// The state whose letters come first, and how many they are.
    fn state_at(&self, bytes: &[u8]) -> Option<(u32, usize)> {
        let Letters::PrefixedFrom(first) = self.letters else { return None };
        match *bytes {
            [b'.', ..] => Some((0, 1)),
            [capital @ b'A'..=b'X', ..] => Some(((capital - b'@').into(), 1)),
            [prefix, capital @ b'A'..=b'X', ..] if (first..first + 10).contains(&prefix) => {
                Some((u32::from(CAPITALS) * u32::from(prefix - first + 1) + u32::from(capital - b'@'), 2))
            }
            _ => None,
        }
    }

    /// Takes digits, `b` and `o` while they fit the word, and returns how many.
    fn gather(&mut self, bytes: &[u8]) -> usize {
        let Self { words: [mut word, ..], mut gathered, mut count, .. } = *self;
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
        self.words[0] = word;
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
            'b' | '.' => self.run(0)?,
            'o' | 'A' | 'p'..='z' => self.run(1)?,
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

    fn run(&mut self, state: u8) -> Result<(), Error> {
        let length = std::mem::take(&mut self.count).max(1);
        if self.gathered + length > 63 {
            self.flush()?;
        }
        if length <= 63 {
            let cells = ((1 << length) - 1) << self.gathered;
            for (plane, word) in self.words.iter_mut().enumerate() {
                *word |= cells * u64::from((state >> plane) & 1);
            }
            self.gathered += length;
            return Ok(());
        }
        let x = self.advance(length)?;
        Ok(self.builder.add_run(x, self.y as i64, length, state)?)
    }

    /// Moves right, and returns where the move began.
    fn advance(&mut self, length: u64) -> Result<i64, Error> {
        let end = self.x.checked_add(length).filter(|&end| end <= limits::SPAN).ok_or_else(too_long)?;
        Ok(std::mem::replace(&mut self.x, end) as i64)
    }

    fn flush(&mut self) -> Result<(), Error> {
        let (words, length) = (std::mem::take(&mut self.words), std::mem::take(&mut self.gathered));
        let x = self.advance(length)?;
        let mut planes = words.into_iter().enumerate().filter(|(_, word)| *word != 0);
        Ok(planes.try_for_each(|(plane, word)| self.builder.add_row(x, self.y as i64, &[word], 1 << plane))?)
    }

    pub(crate) fn finish(mut self) -> Result<Pattern, Error> {
        self.flush()?;
        Ok(self.builder.build())
    }
}
