//! A rule with Golly's suffix for a board, and Golly's centred coordinates.
//!
//! See <https://golly.sourceforge.io/Help/bounded.html>.

use std::fmt;
use std::str::FromStr;

use lifeboard_engine::{Point, Rule, RuleError, Size, Topology, World};

use crate::error::quoted;
use crate::text::lines::is_blank;
use crate::{Error, ErrorKind};

/// A rule and a topology as Golly writes them: `B3/S23`, `B3/S23:P80,50` for dead edges, or `B3/S23:T80,50` for a torus.
///
/// ```
/// use lifeboard_engine::{Size, Topology};
///
/// let spec: lifeboard_formats::RuleSpec = "HighLife:t30".parse()?;
/// assert_eq!(spec.topology, Topology::Torus(Size::new(30, 30)?));
/// assert_eq!(spec.to_string(), "B36/S23:T30,30");
/// # Ok::<(), lifeboard_formats::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleSpec {
    /// The rule.
    pub rule: Rule,
    /// The plane, if there is no suffix.
    pub topology: Topology,
}

impl RuleSpec {
    /// The rule and topology of a world.
    pub fn of(world: &World) -> Self {
        Self { rule: world.rule().clone(), topology: world.topology() }
    }
}

pub(crate) fn parse_rule(text: &str) -> Result<Rule, Error> {
    text.parse().map_err(|error: RuleError| Error::new(ErrorKind::Unsupported, error.to_string()))
}

/// Reads what follows the colon.
pub(crate) fn parse_suffix(suffix: &str) -> Result<Topology, Error> {
    let refuse = |kind, reason: &str| Error::new(kind, format!("cannot run the board {}: {reason}", quoted(suffix)));
    let unsupported = |what: &str| refuse(ErrorKind::Unsupported, &format!("{what} are not supported"));
    let malformed = || refuse(ErrorKind::Malformed, "write :P80,50 for dead edges or :T80,50 for a torus");
    let compact = suffix.replace(is_blank, "").to_ascii_uppercase();
    let (board, lengths): (fn(Size) -> Topology, _) = match compact.split_at_checked(1).ok_or_else(malformed)? {
        ("P", lengths) => (Topology::Bounded, lengths),
        ("T", lengths) if lengths.contains(['+', '-']) => return Err(unsupported("shifted tori")),
        ("T", lengths) => (Topology::Torus, lengths),
        ("K", _) => return Err(unsupported("Klein bottles")),
        ("C", _) => return Err(unsupported("cross-surfaces")),
        ("S", _) => return Err(unsupported("spheres")),
        _ => return Err(malformed()),
    };
    let length = |digits: &str| {
        let valid = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        valid.then(|| digits.parse().unwrap_or(u64::MAX)).ok_or_else(malformed)
    };
    let (width, height) = lengths.split_once(',').unwrap_or((lengths, lengths));
    match (length(width)?, length(height)?) {
        (0, 0) => Ok(Topology::Plane),
        (0, _) | (_, 0) => Err(unsupported("tubes and strips of infinite length")),
        (width, height) => {
            Size::new(width, height).map(board).map_err(|error| refuse(ErrorKind::TooLarge, &error.to_string()))
        }
    }
}

/// Where Golly's cell (0, 0) is for us: the middle of a board.
pub(crate) fn golly_origin(topology: Topology) -> Point {
    topology.size().map_or_else(Point::default, |size| Point::new(size.width() / 2, size.height() / 2))
}

impl FromStr for RuleSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (rule, suffix) = text.split_once(':').map_or((text, None), |(rule, suffix)| (rule, Some(suffix)));
        Ok(Self { rule: parse_rule(rule)?, topology: suffix.map_or(Ok(Topology::Plane), parse_suffix)? })
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.rule)?;
        let letter = if matches!(self.topology, Topology::Torus(_)) { 'T' } else { 'P' };
        self.topology.size().map_or(Ok(()), |size| write!(formatter, ":{letter}{},{}", size.width(), size.height()))
    }
}
