//! Blocks and rows of bits. In every word, bit 0 is the leftmost cell.

/// 64 rows of 64 cells.
pub(crate) type Block = [u64; 64];

/// The lowest bit of each byte.
pub(crate) const BYTES: u64 = u64::MAX / 255;

/// Moves bit i to the bottom of byte i.
#[inline(always)]
pub(crate) fn spread(byte: u8) -> u64 {
    static TABLE: [u64; 256] = {
        let (mut table, mut byte) = ([0; 256], 0);
        while byte < 256 {
            table[byte] = (((byte as u64 * BYTES) & 0x8040_2010_0804_0201) + 0x7f * BYTES) >> 7 & BYTES;
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// The reverse of [`spread`]. The higher bits of each byte are ignored.
#[inline(always)]
pub(crate) fn gather(bytes: u64) -> u8 {
    ((bytes & BYTES).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// One binary digit of each of sixteen states.
#[inline(always)]
pub(crate) fn digit_of_each(states: [u8; 16], digit: u32) -> u64 {
    // The digit moves to the top of each byte, where one instruction collects them.
    let on_top = bytemuck::cast::<_, wide::u16x8>(states) << (7 - digit);
    bytemuck::cast::<_, wide::u8x16>(on_top).to_bitmask().into()
}

/// One binary digit of each of up to 64 states, as a word.
#[inline(always)]
pub(crate) fn pack(states: &[u8], digit: u32) -> u64 {
    let mut padded = [0; 64];
    let states: &[u8; 64] = states.first_chunk().unwrap_or_else(|| {
        padded[..states.len()].copy_from_slice(states);
        &padded
    });
    states.as_chunks().0.iter().rfold(0, |word, &sixteen| word << 16 | digit_of_each(sixteen, digit))
}

/// A state of 0 or 1 for each bit of some words, as far as there is room.
pub(crate) fn unpack(words: &[u64], states: &mut [u8]) {
    let spread_word = |word: u64| bytemuck::cast::<_, [u8; 64]>(word.to_le_bytes().map(|byte| spread(byte).to_le()));
    let (whole, rest) = states.as_chunks_mut();
    whole.iter_mut().zip(words).for_each(|(states, &word)| *states = spread_word(word));
    if let Some(&word) = words.get(whole.len()) {
        rest.copy_from_slice(&spread_word(word)[..rest.len()]);
    }
}

/// A word whose lowest `count` bits are set, or all of them.
#[inline(always)]
pub(crate) fn low_bits(count: u64) -> u64 {
    if count >= 64 { !0 } else { (1 << count) - 1 }
}

/// The 64 bits that begin `shift` bits into `low` and go on in `high`.
#[inline(always)]
pub(crate) fn straddle(low: u64, high: u64, shift: u32) -> u64 {
    debug_assert!(shift < 64);
    (low >> shift) | (high << 1 << (63 - shift))
}

/// Exchanges rows and columns, by swapping ever smaller squares across the diagonal.
pub(crate) fn transpose(block: &mut Block) {
    fn swap<const SIDE: usize>(block: &mut Block) {
        let left = u64::MAX / ((1 << SIDE) + 1);
        for rows in block.chunks_exact_mut(2 * SIDE) {
            let (upper, lower) = rows.split_at_mut(SIDE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = ((*upper >> SIDE) ^ *lower) & left;
                *upper ^= difference << SIDE;
                *lower ^= difference;
            }
        }
    }
    swap::<32>(block);
    swap::<16>(block);
    swap::<8>(block);
    swap::<4>(block);
    swap::<2>(block);
    swap::<1>(block);
}

/// The positions of the set bits, lowest first.
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let position = std::num::NonZeroU64::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(position)
    })
}

/// Which columns and which rows of a block hold a live cell, as two masks.
pub(crate) fn occupancy<W: Copy + Into<u64>>(rows: &[W]) -> [u64; 2] {
    rows.iter()
        .rev()
        .fold([0, 0], |[columns, occupied], &row| [columns | row.into(), (occupied << 1) | u64::from(row.into() != 0)])
}

#[inline(always)]
pub(crate) fn population(rows: &[u64]) -> u64 {
    rows.iter().map(|row| u64::from(row.count_ones())).sum()
}

/// A well-mixed hash that is the same throughout a process.
#[inline]
pub(crate) fn hash(value: impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&foldhash::quality::FixedState::default(), value)
}
