//! Catagolue's codes for objects: <https://conwaylife.com/wiki/Apgcode>.
//!
//! After a prefix come strips of five rows. Each of `0-9a-v` is a column with its lowest bit on top; `w` is two empty
//! columns, `x` three, `y` and one more digit 4 to 39; `z` starts the next strip.

use std::fmt;
use std::str::FromStr;

use crate::{Pattern, bits};

/// The longest code that is read. It keeps the pattern within some 100 MB.
const LONGEST: usize = 1 << 20;

/// The code of a still life (`xs` and its population), an oscillator (`xp` and its period) or a spaceship (`xq` and its
/// period). Codes are ordered as their texts are.
///
/// ```
/// use lifeboard_engine::{Apgcode, Pattern};
///
/// let block: Apgcode = "xs4_33".parse()?;
/// assert_eq!(block.pattern(), Pattern::from_cells([(0, 0), (1, 0), (0, 1), (1, 1)]));
/// # Ok::<(), lifeboard_engine::ApgcodeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Apgcode(String);

/// Why a text is not an apgcode.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is not an apgcode: {0}")]
pub struct ApgcodeError(String);

fn decode(strips: &str) -> Result<Vec<(i64, i64)>, ApgcodeError> {
    let stray = |mark| ApgcodeError(format!("it holds {mark:?}, which is not a digit or a small letter"));
    let mut digits =
        strips.chars().map(|mark| mark.to_digit(36).filter(|_| !mark.is_uppercase()).ok_or_else(|| stray(mark)));
    let (mut cells, mut x, mut y) = (Vec::new(), 0, 0);
    while let Some(digit) = digits.next().transpose()? {
        match digit {
            0..32 => {
                cells.extend(bits::ones(digit.into()).map(|row| (x, y + i64::from(row))));
                x += 1;
            }
            32 | 33 => x += i64::from(digit) - 30,
            34 => {
                x += 4 + i64::from(digits.next().ok_or_else(|| ApgcodeError("it ends in y, without a count".into()))??)
            }
            _ => (x, y) = (0, y + 5),
        }
    }
    Ok(cells)
}

impl Apgcode {
    /// The cells, with the top-left of the first strip at (0, 0).
    pub fn pattern(&self) -> Pattern {
        Pattern::from_cells(self.0.split_once('_').and_then(|(_, strips)| decode(strips).ok()).unwrap_or_default())
    }

    /// The code as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Checks the spelling, and a still life's population. The code need not be canonical.
impl FromStr for Apgcode {
    type Err = ApgcodeError;

    fn from_str(text: &str) -> Result<Self, ApgcodeError> {
        if text.len() > LONGEST {
            return Err(ApgcodeError("it is over the limit of 1 MiB".into()));
        }
        let parts = text.split_once('_').and_then(|(prefix, strips)| {
            let (kind, number) = prefix.split_at_checked(2)?;
            let number = number.parse::<u64>().ok().filter(|_| !number.starts_with('+'))?;
            (matches!(kind, "xs" | "xp" | "xq") && !strips.is_empty()).then_some((kind, number, strips))
        });
        let (kind, number, strips) =
            parts.ok_or_else(|| ApgcodeError("it should look like xs4_33, xp2_7 or xq4_153".into()))?;
        let population = decode(strips)?.len() as u64;
        if kind == "xs" && number != population {
            return Err(ApgcodeError(format!("its prefix says {number} cells, but it holds {population}")));
        }
        Ok(Self(text.into()))
    }
}

impl fmt::Display for Apgcode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}
