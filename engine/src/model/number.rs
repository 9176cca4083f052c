//! Integers without a fixed width, for generations, populations and positions.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Shl, Shr, Sub};
use std::str::FromStr;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{CheckedSub, ToPrimitive, Zero};

/// The most binary digits in a number read from text. It is a little above what the deepest macrocell file needs.
const MAX_BITS: u64 = 1 << 19;

/// A whole number from zero up: a generation, a population or a length.
///
/// ```
/// use lifeboard_engine::Count;
///
/// let far: Count = "2^100".parse()?;
/// assert_eq!((far + Count::from(1u8)).to_string(), "1267650600228229401496703205377");
/// assert_eq!("1e3".parse::<Count>()?, Count::from(1000u32));
/// # Ok::<(), lifeboard_engine::model::NumberError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

/// A signed position along one axis.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coord(pub(crate) BigInt);

/// Why a text or a value does not fit a kind of number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    /// The text is not a number of the kind that was asked for.
    #[error("expected a whole number")]
    Malformed,
    /// The value is too large, or negative where that cannot be.
    #[error("the number is out of range")]
    OutOfRange,
}

impl Count {
    /// Two to the power of `exponent`.
    pub fn power_of_two(exponent: u32) -> Self {
        Self::from(1u8) << exponent
    }

    /// The number whose bytes these are, the lowest first.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(BigUint::from_bytes_le(bytes))
    }

    /// The number of binary digits, which is 0 for zero.
    pub fn bits(&self) -> u64 {
        self.0.bits()
    }

    /// The value, or `u64::MAX` if it is larger: for use as a limit.
    pub(crate) fn saturating_u64(&self) -> u64 {
        self.0.to_u64().unwrap_or(u64::MAX)
    }

    /// The difference, or `None` if `other` is the larger.
    pub fn checked_sub(&self, other: &Self) -> Option<Self> {
        self.0.checked_sub(&other.0).map(Self)
    }

    /// The least common multiple.
    pub fn lcm(&self, other: &Self) -> Self {
        Self(self.0.lcm(&other.0))
    }
}

/// Whether a text is one or more decimal digits. Parsing an integer would let a sign pass too.
pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn digits(text: &str) -> Result<BigUint, NumberError> {
    if !is_digits(text) {
        return Err(NumberError::Malformed);
    }
    if text.trim_start_matches('0').len() as u64 * 3 > MAX_BITS {
        return Err(NumberError::OutOfRange);
    }
    text.parse().map_err(|_| NumberError::Malformed)
}

/// Digits in groups. Commas must mark thousands, so that the decimal comma of `1,5` is not read as 15.
fn grouped_digits(text: &str) -> Result<BigUint, NumberError> {
    let thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    if !thousands || text.split([',', '_']).any(str::is_empty) {
        return Err(NumberError::Malformed);
    }
    digits(&text.replace([',', '_'], ""))
}

fn power(base: BigUint, exponent: &str) -> Result<BigUint, NumberError> {
    let exponent = digits(exponent)?.to_u32().ok_or(NumberError::OutOfRange)?;
    if base.bits().saturating_sub(1) * u64::from(exponent) > MAX_BITS {
        return Err(NumberError::OutOfRange);
    }
    Ok(base.pow(exponent))
}

fn term(text: &str) -> Result<BigUint, NumberError> {
    if let Some((base, exponent)) = text.split_once('^') {
        return power(grouped_digits(base)?, exponent);
    }
    // Programs print a whole float as 1000.0. More zeros could be the thousands of 1.000.
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else {
        return grouped_digits(text.strip_suffix(".0").unwrap_or(text));
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let scaled = grouped_digits(&format!("{whole}{fraction}"))? * power(10u8.into(), exponent)?;
    let divisor = BigUint::from(10u8).pow(fraction.len() as u32);
    if (&scaled % &divisor).is_zero() { Ok(scaled / divisor) } else { Err(NumberError::Malformed) }
}

/// Reads `1000`, `1_000`, `1,000`, `1e9`, `2.5e+06`, `2^100`, and sums of them such as `2^100+12345`.
impl FromStr for Count {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        // The sign of an exponent is no sum.
        let text = text.replace("e+", "e").replace("E+", "E");
        text.split('+').map(|part| term(part.trim())).sum::<Result<BigUint, _>>().map(Self)
    }
}

/// Reads decimal digits with an optional sign.
impl FromStr for Coord {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        let size = BigInt::from(digits(text.strip_prefix(['-', '+']).unwrap_or(text))?);
        Ok(Self(if text.starts_with('-') { -size } else { size }))
    }
}

impl Coord {
    /// The number whose bytes these are in two's complement, the lowest first.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(BigInt::from_signed_bytes_le(bytes))
    }

    /// The reverse of [`Coord::from_le_bytes`].
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_signed_bytes_le()
    }
}

macro_rules! operator {
    ($name:ident, $trait:ident, $method:ident) => {
        impl $trait for $name {
            type Output = $name;
            fn $method(self, other: $name) -> $name {
                $name(self.0.$method(other.0))
            }
        }
        impl $trait for &$name {
            type Output = $name;
            fn $method(self, other: &$name) -> $name {
                $name((&self.0).$method(&other.0))
            }
        }
    };
}

macro_rules! number {
    ($name:ident, from: $($small:ty),*) => {
        impl $name {
            /// Whether this is zero.
            pub fn is_zero(&self) -> bool {
                self.0.is_zero()
            }

            /// The nearest floating-point number, which is infinite for a vast value.
            pub fn to_f64(&self) -> f64 {
                self.0.to_f64().unwrap_or(f64::INFINITY)
            }
        }
        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.0, formatter)
            }
        }
        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.0, formatter)
            }
        }
        impl AddAssign<&$name> for $name {
            fn add_assign(&mut self, other: &$name) {
                self.0 += &other.0;
            }
        }
        impl Shl<u32> for $name {
            type Output = $name;
            fn shl(self, bits: u32) -> $name {
                $name(self.0 << bits)
            }
        }
        /// Rounds down.
        impl Shr<u32> for $name {
            type Output = $name;
            fn shr(self, bits: u32) -> $name {
                $name(self.0 >> bits)
            }
        }
        operator!($name, Add, add);
        operator!($name, Mul, mul);
        operator!($name, Div, div);
        $(
            impl From<$small> for $name {
                fn from(value: $small) -> Self {
                    Self(value.into())
                }
            }
            impl TryFrom<&$name> for $small {
                type Error = NumberError;
                fn try_from(value: &$name) -> Result<Self, NumberError> {
                    Self::try_from(&value.0).map_err(|_| NumberError::OutOfRange)
                }
            }
        )*
    };
}

number!(Count, from: u8, u16, u32, u64, u128, usize);
number!(Coord, from: i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
operator!(Coord, Sub, sub);

impl Neg for Coord {
    type Output = Coord;

    fn neg(self) -> Coord {
        Coord(-self.0)
    }
}

impl From<Count> for Coord {
    fn from(count: Count) -> Self {
        Self(count.0.into())
    }
}

macro_rules! count_from_signed {
    ($($signed:ty),*) => {$(
        impl TryFrom<$signed> for Count {
            type Error = NumberError;

            fn try_from(value: $signed) -> Result<Self, NumberError> {
                Self::try_from(&Coord::from(value))
            }
        }
    )*};
}

count_from_signed!(i32, i64);

impl TryFrom<&Coord> for Count {
    type Error = NumberError;

    fn try_from(coord: &Coord) -> Result<Self, NumberError> {
        coord.0.to_biguint().map(Self).ok_or(NumberError::OutOfRange)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_counts_as_people_write_them() {
        for text in [
            "1500",
            "001500",
            "1_500",
            "1,500",
            "15e2",
            "1.5E3",
            "1.5e+03",
            "1E+3+5e+2",
            "1500.0",
            "2^10+476",
            "10^3 + 500",
        ] {
            assert_eq!(text.parse(), Ok(Count::from(1500u32)), "{text}");
        }
    }

    #[test]
    fn refuses_doubtful_counts() {
        for text in [
            "", "-1", "+1", "1,5", "1.5", "1.55e1", "1.000", "1e+", "1e", "e3", "_1", "1__0", "2^-1", "0x10", "\u{663}",
        ] {
            assert_eq!(text.parse::<Count>(), Err(NumberError::Malformed), "{text}");
        }
        for text in ["2^99999999", "1e99999999999"] {
            assert_eq!(text.parse::<Count>(), Err(NumberError::OutOfRange), "{text}");
        }
    }
}
