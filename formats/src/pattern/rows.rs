//! Rows with one byte for each cell, to and from rows of bits.

use wide::u8x16;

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
    pub(crate) words: Vec<u64>,
    pub(crate) length: u64,
}

impl Row {
    pub(crate) fn clear(&mut self) {
        self.words.clear();
        self.length = 0;
    }

    pub(crate) fn push(&mut self, alive: bool) {
        self.words.resize((self.length / 64 + 1) as usize, 0);
        self.words[(self.length / 64) as usize] |= u64::from(alive) << (self.length % 64);
        self.length += 1;
    }

    /// Becomes the cells of `text`, if that holds nothing but these two marks.
    #[inline]
    pub(crate) fn pack(&mut self, text: &str, marks: ByteMarks) -> bool {
        self.length = text.len() as u64;
        marks.pack(text.as_bytes(), &mut self.words)
    }

    pub(crate) fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}
