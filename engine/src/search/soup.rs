//! The cells of a soup, from its id.

use sha2::{Digest, Sha256};

use crate::{Pattern, bits};

pub(super) fn soup_rows(id: &str) -> [u64; 16] {
    let digest = Sha256::digest(id);
    std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).into())
}

/// The 16x16 soup that Catagolue makes from this id, under the symmetry C1.
///
/// Row y is the big-endian word in bytes 2y and 2y + 1 of the id's SHA-256, and column x is bit x of that word.
pub fn soup(id: &str) -> Pattern {
    pattern_of(&soup_rows(id))
}

pub(super) fn pattern_of(rows: &[u64; 16]) -> Pattern {
    Pattern::from_cells((0..).zip(rows).flat_map(|(y, &row)| bits::ones(row).map(move |x| (x.into(), y))))
}
