//! A rule with Golly's suffix for a board, and Golly's centred coordinates.
//!
//! See <https://golly.sourceforge.io/Help/bounded.html>.

use std::fmt;
use std::str::FromStr;

use lifeboard_engine::model::{RuleError, TopologyError};
use lifeboard_engine::{Point, Rule, Topology, World};

use crate::error::{Error, ErrorKind, quoted};
use crate::text::lines::is_blank;

/// A rule and a topology as Golly writes them: `B3/S23`, `B3/S23:P80,50` for dead edges, `B3/S23:T80,50` for a torus,
/// and so on.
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

    pub(crate) fn parse_with(text: &str, find_rule: impl FnOnce(&str) -> Result<Rule, Error>) -> Result<Self, Error> {
        let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
        let rule = find_rule(name)?;
        Ok(Self { topology: parse_suffix(suffix, &rule)?, rule })
    }
}

pub(crate) fn parse_rule(text: &str) -> Result<Rule, Error> {
    text.parse().map_err(|error: RuleError| Error::new(ErrorKind::Unsupported, error.to_string()))
}

/// Whether it is a rule of Larger than Life or HROT, which alone are written with commas.
pub(crate) fn has_range_notation(rule: &Rule) -> bool {
    rule.to_string().contains(',')
}

/// Reads what follows the colon after a rule. Larger than Life has a size for a board that gives none.
pub(crate) fn parse_suffix(suffix: &str, rule: &Rule) -> Result<Topology, Error> {
    let mut compact = suffix.replace(is_blank, "");
    if ["T", "t", "P", "p"].contains(&compact.as_str()) && has_range_notation(rule) {
        compact += "400";
    }
    compact.parse().map_err(|error| {
        let kind = match error {
            TopologyError::BadSize => ErrorKind::TooLarge,
            _ => ErrorKind::Malformed,
        };
        Error::new(kind, format!("cannot run the board {}: {error}", quoted(suffix)))
    })
}

/// Where Golly's cell (0, 0) is for us: the middle of a board.
pub(crate) fn golly_origin(topology: Topology) -> Point {
    let [x, y] = topology.lengths().map(|length| length.unwrap_or(0) / 2);
    Point::new(x, y)
}

impl FromStr for RuleSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse_with(text, parse_rule)
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.rule)?;
        self.topology.notation().map_or(Ok(()), |notation| write!(formatter, ":{notation}"))
    }
}
