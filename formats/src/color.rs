//! Colours.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, quoted};

/// An opaque sRGB colour: red, green and blue. It is read as CSS writes it: `#1e90ff`, `#fff`, `navy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub(super) fn is_dark(self) -> bool {
        self.0.map(u32::from).iter().sum::<u32>() < 3 * 128
    }

    /// The colour that lies `share` of the way to `other`.
    pub(super) fn towards(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|at| {
            (f32::from(self.0[at]) * (1.0 - share) + f32::from(other.0[at]) * share).round() as u8
        }))
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match csscolorparser::parse(text).map(|color| color.to_rgba8()) {
            Ok([red, green, blue, 255]) => Ok(Self([red, green, blue])),
            _ => Err(Error::malformed(format!("{} is not an opaque colour such as #1e90ff or navy", quoted(text)))),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}
