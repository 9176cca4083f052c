//! The tags that give a rule, a position or a generation, and their values.

use lifeboard_engine::{Count, Pattern, Point};

use crate::document::notes::split_tag;
use crate::error::{Error, quoted};
use crate::rules::spec::RuleSpec;
use crate::text::lines::is_blank;

/// Whether a text is meant as a rule, be it one that we cannot run.
pub(crate) fn is_rule(text: &str) -> bool {
    let is_notation =
        !text.contains(is_blank) && text.contains(['/', ',']) && text.contains(|mark: char| mark.is_ascii_digit());
    is_notation || text.parse::<RuleSpec>().is_ok()
}

/// Splits the text after a `#` into its tag and the rest. A tag needs no blank after it if a value of that tag follows.
pub(crate) fn tag_and_value(text: &str) -> (&str, &str) {
    let spaced = split_tag(text);
    let Some((tag, value)) = text.split_at_checked(1).filter(|_| spaced.0.len() > 1) else { return spaced };
    let is_value = match tag {
        "P" => parse_point(value).is_some(),
        "R" => parse_point(value).is_some() || is_rule(value),
        "r" => is_rule(value),
        "G" => value.parse::<Count>().is_ok(),
        _ => false,
    };
    if is_value { (tag, value) } else { spaced }
}

/// Reads two signed integers with blanks or a comma between them.
pub(crate) fn parse_point(text: &str) -> Option<Point> {
    let mut numbers = text.split(|mark| is_blank(mark) || mark == ',').filter(|word| !word.is_empty());
    let point = Point { x: numbers.next()?.parse().ok()?, y: numbers.next()?.parse().ok()? };
    numbers.next().is_none().then_some(point)
}

pub(crate) fn parse_generation(text: &str) -> Result<Count, Error> {
    text.parse().map_err(|error| Error::malformed(format!("{} is not a generation: {error}", quoted(text))))
}

/// Keeps cells at positions of any size within `i64`, by counting from the first position given.
#[derive(Default)]
pub(crate) struct Anchor {
    origin: Option<Point>,
    /// Set once a position has been given that is small as it stands, which makes (0, 0) the origin.
    pub(crate) at_zero: bool,
}

impl Anchor {
    pub(crate) fn offset(&mut self, position: &Point) -> Result<(i64, i64), Error> {
        let small = |point: &Point| i64::try_from(&point.x).ok().zip(i64::try_from(&point.y).ok());
        let origin = self.origin.get_or_insert_with(|| {
            self.at_zero = small(position).is_some_and(|(x, y)| x.unsigned_abs().max(y.unsigned_abs()) < 1 << 32);
            if self.at_zero { Point::default() } else { position.clone() }
        });
        Ok(small(&(position - origin)).ok_or(lifeboard_engine::Error::TooWide)?)
    }

    pub(crate) fn place(self, pattern: &Pattern) -> Pattern {
        pattern.shift(&self.origin.unwrap_or_default())
    }
}
