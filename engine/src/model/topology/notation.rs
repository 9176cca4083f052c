//! Golly's notation for a surface: <https://golly.sourceforge.io/Help/bounded.html>.
//!
//! A letter is followed by the width and the height. A twist or a shift is written on the length of the edges that have
//! it, so one after the width belongs to the top and the bottom, which end the y axis.

use std::str::FromStr;

use super::{Axes, Axis, Surface, Topology};
use crate::model::number::is_digits;

/// Why a text or two axes do not give a topology.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TopologyError {
    /// It is not Golly's notation.
    #[error(
        "it must begin with P (dead edges), T (torus), K (Klein bottle), C (cross-surface) or S (sphere), as in :T80,50"
    )]
    Malformed,
    /// The board has no cells, or is past the limit.
    #[error("{}", crate::system::Error::BoardSize)]
    BadSize,
    /// The width or the height, as named here, cannot be read.
    #[error("its {0} must be a number, with at most a twist and a shift after it, as in 80, 80+3 or 80*+1")]
    BadLength(&'static str),
    /// Its parts do not go together, for this reason.
    #[error("{0}")]
    Inconsistent(&'static str),
}

/// A width or a height, and what follows it.
#[derive(Clone, Copy, Default)]
struct Side {
    /// 0 is endless.
    length: i64,
    twisted: bool,
    shift: i64,
}

fn side(text: &str, name: &'static str) -> Result<Side, TopologyError> {
    let number = |text: &str, digits: &str, too_large| {
        if !is_digits(digits) {
            return Err(TopologyError::BadLength(name));
        }
        text.parse::<i64>().map_err(|_| too_large)
    };
    let (rest, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let length = rest.strip_suffix('*').unwrap_or(rest);
    Ok(Side {
        length: if text.is_empty() { 0 } else { number(length, length, TopologyError::BadSize)? },
        twisted: length != rest,
        shift: if shift.is_empty() {
            0
        } else {
            number(shift, &shift[1..], TopologyError::Inconsistent("its shift is too large"))?
        },
    })
}

/// Why these sides cannot follow this letter, if they cannot.
fn inconsistency(letter: char, [width, height]: [Side; 2]) -> Option<&'static str> {
    let is_shifted = width.shift != 0 || height.shift != 0;
    let is_endless = width.length == 0 || height.length == 0;
    let faults = [
        (letter != 'K' && (width.twisted || height.twisted), "only a Klein bottle (K) takes a twist (*)"),
        (width.twisted && height.twisted, "only one side can have a twist (*); with both it is a cross-surface (C)"),
        (is_shifted && !"TK".contains(letter), "only a torus (T) or a Klein bottle (K) takes a shift"),
        (width.shift != 0 && height.shift != 0, "only one side can have a shift"),
        (
            letter == 'K' && [width, height].iter().any(|side| side.shift != 0 && !side.twisted),
            "the shift of a Klein bottle must follow its twist (*)",
        ),
        (is_endless && is_shifted, "a shift cannot go with an endless side (0)"),
        (is_endless && !"PT".contains(letter), "only P and T can have an endless side (0)"),
    ];
    faults.into_iter().find(|(is_fault, _)| *is_fault).map(|(_, reason)| reason)
}

/// Reads what [`Topology::notation`] writes, in either case. A missing height is the width.
impl FromStr for Topology {
    type Err = TopologyError;

    fn from_str(text: &str) -> Result<Self, TopologyError> {
        let compact = text.replace(char::is_whitespace, "").to_ascii_uppercase();
        let Some(letter) = compact.chars().next() else { return Ok(Self::Plane) };
        let lengths = compact.strip_prefix(['P', 'T', 'K', 'C', 'S']).ok_or(TopologyError::Malformed)?;
        let (width, height) = lengths.split_once(',').unwrap_or((lengths, ""));
        if letter == 'S' && !height.is_empty() {
            return Err(TopologyError::Inconsistent("a sphere is square, and takes one length, as in S50"));
        }
        let width = side(width, "width")?;
        let mut height =
            if height.is_empty() { Side { length: width.length, ..Side::default() } } else { side(height, "height")? };
        if let Some(reason) = inconsistency(letter, [width, height]) {
            return Err(TopologyError::Inconsistent(reason));
        }
        height.twisted |= letter == 'K' && !width.twisted;
        let axis = |length: i64, Side { twisted, shift, .. }: Side| match letter {
            _ if length == 0 => Axis::Unbounded,
            'P' => Axis::Dead(length),
            'S' => Axis::Folded(length),
            _ if twisted || letter == 'C' => Axis::Twisted { length, shift },
            _ if shift != 0 => Axis::Shifted { length, shift },
            _ => Axis::Wrapped(length),
        };
        Self::new(Axes([axis(width.length, height), axis(height.length, width)]))
    }
}

impl Topology {
    /// As Golly writes it after a rule and a colon, such as `T80,50`. The plane needs no such suffix.
    pub fn notation(self) -> Option<String> {
        let [width, height] = [0, 1].map(|axis| {
            let length = self.lengths()[axis].unwrap_or(0);
            match (self.kind(), self.axes().0[1 - axis]) {
                (_, Axis::Shifted { shift, .. }) => format!("{length}{shift:+}"),
                (Surface::KleinBottle, Axis::Twisted { shift: 0, .. }) => format!("{length}*"),
                (Surface::KleinBottle, Axis::Twisted { shift, .. }) => format!("{length}*{shift:+}"),
                _ => length.to_string(),
            }
        });
        let letter = match self.kind() {
            Surface::Plane => return None,
            Surface::Sphere => return Some(format!("S{width}")),
            Surface::Bounded | Surface::Strip => 'P',
            Surface::Torus | Surface::Tube | Surface::ShiftedTorus => 'T',
            Surface::KleinBottle => 'K',
            Surface::CrossSurface => 'C',
        };
        Some(format!("{letter}{width},{height}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_are_reduced_as_in_golly() {
        for (typed, canonical) in [
            ("t5", "T5,5"),
            ("T5,", "T5,5"),
            ("T,5", "T0,5"),
            ("T6-8,5", "T6-2,5"),
            ("T6,5+5", "T6,5"),
            ("T5+1", "T5+1,5"),
            ("K4,6", "K4,6*"),
            ("K6*+2,5", "K6*+1,5"),
            ("K6*+6,5", "K6*,5"),
            ("K5*+1,5", "K5*,5"),
            ("C5", "C5,5"),
            ("S1", "S1"),
            ("P7,0", "P7,0"),
            ("T", ""),
            ("P0,0", ""),
            ("", ""),
        ] {
            assert_eq!(typed.parse::<Topology>().unwrap().notation().unwrap_or_default(), canonical);
        }
    }

    #[test]
    fn axes_make_a_surface_only_if_golly_has_it() {
        let (shifted, twisted) = (Axis::Shifted { length: 6, shift: 1 }, Axis::Twisted { length: 6, shift: 0 });
        let all = [Axis::Unbounded, Axis::Dead(6), Axis::Wrapped(6), shifted, twisted, Axis::Folded(6), Axis::Dead(0)];
        let surfaces = all.into_iter().flat_map(|x| all.map(|y| Topology::new(Axes([x, y])))).flatten();
        let notations = Vec::from_iter(surfaces.filter_map(Topology::notation));
        assert_eq!(notations.join(" "), "P0,6 T0,6 P6,0 P6,6 T6,0 T6,6 T6+1,6 K6*,6 T6,6+1 K6,6* C6,6 S6");
    }

    #[test]
    fn a_refusal_names_the_wrong_part() {
        for (typed, words) in [
            ("Q5", "must begin with"),
            ("T5x4", "its width must"),
            ("T5,4,3", "its height must"),
            ("T5,4+", "its height must"),
            ("T-5,4", "its width must"),
            ("T5*,4", "only a Klein bottle"),
            ("K4*,4*", "only one side can have a twist"),
            ("T8+2,6+1", "only one side can have a shift"),
            ("C8+2,6", "takes a shift"),
            ("K4*,6+1", "must follow its twist"),
            ("T0,6+1", "endless"),
            ("K0,6", "endless"),
            ("T5+99999999999999999999,5", "its shift is too large"),
            ("S4,4", "one length"),
            ("T0,68719476737", "2^36"),
        ] {
            let message = typed.parse::<Topology>().unwrap_err().to_string();
            assert!(message.contains(words), "{typed}: {message}");
        }
    }
}
