//! Reads Golly's notation for a surface: <https://golly.sourceforge.io/Help/bounded.html>.

use std::str::FromStr;

use super::{Size, Topology};

/// Why a text does not give a topology.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TopologyError {
    /// It is not Golly's notation.
    #[error("write :P80,50 for dead edges or :T80,50 for a torus")]
    Malformed,
    /// It names a kind of surface that we do not have.
    #[error("{0} are not supported")]
    Unsupported(&'static str),
    /// The board is past the limit.
    #[error("{}", crate::Error::BoardSize)]
    TooLarge,
}

fn length(digits: &str) -> Result<u64, TopologyError> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(TopologyError::Malformed);
    }
    digits.parse().map_err(|_| TopologyError::TooLarge)
}

/// A board from `80,50`, or from `80` for a square.
fn board(lengths: &str, with_size: fn(Size) -> Topology) -> Result<Topology, TopologyError> {
    let (width, height) = lengths.split_once(',').unwrap_or((lengths, lengths));
    match (length(width)?, length(height)?) {
        (0, 0) => Ok(Topology::Plane),
        (0, _) | (_, 0) => Err(TopologyError::Unsupported("tubes and strips of infinite length")),
        (width, height) => Size::new(width, height).map(with_size).map_err(|_| TopologyError::TooLarge),
    }
}

/// Reads what [`Topology::notation`] writes, in either case.
impl FromStr for Topology {
    type Err = TopologyError;

    fn from_str(text: &str) -> Result<Self, TopologyError> {
        let compact = text.replace(char::is_whitespace, "").to_ascii_uppercase();
        match compact.split_at_checked(1).ok_or(TopologyError::Malformed)? {
            ("P", lengths) => board(lengths, Self::Bounded),
            ("T", lengths) if lengths.contains(['+', '-']) => Err(TopologyError::Unsupported("shifted tori")),
            ("T", lengths) => board(lengths, Self::Torus),
            ("K", _) => Err(TopologyError::Unsupported("Klein bottles")),
            ("C", _) => Err(TopologyError::Unsupported("cross-surfaces")),
            ("S", _) => Err(TopologyError::Unsupported("spheres")),
            _ => Err(TopologyError::Malformed),
        }
    }
}
