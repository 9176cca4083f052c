//! Rows with one byte for each cell, to and from rows of bits.

use lifeboard_engine::model::PatternBuilder;
use wide::u8x16;

use crate::error::Error;

/// The characters for a dead and a live cell.
#[derive(Clone, Copy)]
pub(crate) struct ByteMarks {
    pub(crate) dead: u8,
    pub(crate) alive: u8,
}

impl ByteMarks {
    /// Packs a row into `words`, if it holds nothing but these two marks.
    #[inline]
    fn pack(self, row: &[u8], words: &mut Vec<u64>) -> bool {
        let (dead, alive, mut valid) = (u8x16::splat(self.dead), u8x16::splat(self.alive), u8x16::splat(!0));
        let mut pack = |cells: &[u8; 64]| {
            let mut word = 0;
            for (index, &sixteen) in cells.as_chunks().0.iter().enumerate() {
                let marks = u8x16::from_array(sixteen);
                valid &= marks.simd_eq(dead) | marks.simd_eq(alive);
                word |= u64::from(marks.simd_eq(alive).to_bitmask()) << (16 * index);
            }
            word
        };
        let (whole, rest) = row.as_chunks();
        words.clear();
        words.extend(whole.iter().map(&mut pack));
        if !rest.is_empty() {
            let mut padded = [self.dead; 64];
            padded[..rest.len()].copy_from_slice(rest);
            words.push(pack(&padded));
        }
        valid.all()
    }

    /// The marks for each byte of cells.
    pub(crate) fn table(self) -> [[u8; 8]; 256] {
        std::array::from_fn(|byte| {
            std::array::from_fn(|bit| if (byte >> bit) & 1 != 0 { self.alive } else { self.dead })
        })
    }
}

/// The cells of a row that is being read.
#[derive(Default)]
pub(crate) struct Row {
    /// The lowest binary digit of each state, and any higher ones.
    pub(crate) words: Vec<u64>,
    higher: Vec<Vec<u64>>,
    pub(crate) length: u64,
}

impl Row {
    pub(crate) fn clear(&mut self) {
        self.words.clear();
        self.higher.clear();
        self.length = 0;
    }

    pub(crate) fn push(&mut self, state: impl Into<u8>) {
        let (state, word) = (state.into(), (self.length / 64) as usize);
        self.higher.resize(self.higher.len().max(state.max(1).ilog2() as usize), Vec::new());
        for (plane, words) in [&mut self.words].into_iter().chain(&mut self.higher).enumerate() {
            words.resize(word + 1, 0);
            words[word] |= u64::from((state >> plane) & 1) << (self.length % 64);
        }
        self.length += 1;
    }

    /// Adds it to some cells, from (x, y) to the right.
    pub(crate) fn add_to(&self, builder: &mut PatternBuilder, x: i64, y: i64) -> Result<(), Error> {
        let mut planes = [&self.words].into_iter().chain(&self.higher).enumerate();
        Ok(planes.try_for_each(|(plane, words)| builder.add_row(x, y, words, 1 << plane))?)
    }

    /// Becomes the cells of `text`, if that holds nothing but these two marks.
    #[inline]
    pub(crate) fn pack(&mut self, text: &str, marks: ByteMarks) -> bool {
        self.higher.clear();
        self.length = text.len() as u64;
        marks.pack(text.as_bytes(), &mut self.words)
    }

    pub(crate) fn state(&self, x: u64) -> u8 {
        let bit = |words: &Vec<u64>| words.get((x / 64) as usize).map_or(0, |word| (word >> (x % 64)) as u8 & 1);
        self.higher.iter().rfold(0, |state, words| state << 1 | bit(words)) << 1 | bit(&self.words)
    }

    /// The cells whose state is odd, which with two states are the live ones.
    pub(crate) fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}
