//! Catagolue's codes for objects: <https://conwaylife.com/wiki/Apgcode>.
//!
//! After a prefix come strips of five rows. Each of `0-9a-v` is a column with its lowest bit on top; `w` is two empty
//! columns, `x` three, `y` and one more digit 4 to 39; `z` starts the next strip.
//!
//! With more states there are several layers of strips, parted by `_`. Each is one binary digit of a cell's value.

use std::fmt;
use std::str::FromStr;

use super::kind::Kind;
use super::rule_on_surface::RuleOnSurface;
use crate::model::area::{Area, Cell};
use crate::model::rule::Family;
use crate::model::state_cell::StateCell;
use crate::model::symmetry::Symmetry;
use crate::model::{Combine, Pattern, Rule, bits, is_digits};

/// The longest code that is read. It keeps the pattern within some 100 MB.
const MAX_LENGTH: usize = 1 << 20;
/// Generations with 256 states has so many.
const MAX_LAYERS: usize = 10;

/// The code of a still life (`xs` and its population), an oscillator (`xp` and its period) or a spaceship (`xq` and its
/// period). An object that is too large to spell out has only `ov_`, the letter and the number, as on Catagolue. Codes
/// are ordered as their texts are.
///
/// ```
/// use lifeboard_engine::analysis::Apgcode;
/// use lifeboard_engine::{Pattern, Rule};
///
/// let block: Apgcode = "xs4_33".parse()?;
/// assert_eq!(block.pattern(&Rule::default()), Some(Pattern::from_cells([(0, 0), (1, 0), (0, 1), (1, 1)])));
/// # Ok::<(), lifeboard_engine::analysis::ApgcodeError>(())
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

/// The cells of each layer.
fn layers(strips: &str) -> Result<Vec<Pattern>, ApgcodeError> {
    if strips.split('_').count() > MAX_LAYERS || strips.split('_').any(str::is_empty) {
        return Err(ApgcodeError(format!("after its prefix it should have 1 to {MAX_LAYERS} layers, parted by _")));
    }
    strips.split('_').map(|layer| decode(layer).map(Pattern::from_cells)).collect()
}

fn occupied(layers: &[Pattern]) -> Pattern {
    layers.iter().fold(Pattern::default(), |all, layer| all | layer)
}

/// The number whose digits the layers give to a state. As on Catagolue, a cell that dies as in Generations has the
/// second digit, and after that the generations that it has left.
fn value(rule: &Rule, state: u8) -> usize {
    match (rule.family(), usize::from(state)) {
        (Family::Generations(_) | Family::Range(_), state @ 2..) => 4 * (rule.states() - 1 - state) + 2,
        (_, state) => state,
    }
}

/// The layers of some cells in one orientation, unless they take more than `max_length` characters.
fn encode(cells: &[StateCell], rule: &Rule, symmetry: Symmetry, max_length: usize) -> Option<String> {
    let cells: Vec<_> = cells.iter().map(|cell| cell.at(symmetry.apply(cell.cell()))).collect();
    let corner = Area::around(&cells).first;
    let digits = cells.iter().fold(1, |all, cell| all | value(rule, cell.state()));
    let layers = (0..=digits.ilog2()).map(|layer| {
        let in_layer = cells.iter().filter(|cell| (value(rule, cell.state()) >> layer) & 1 != 0);
        encode_layer(in_layer.map(|cell| cell.cell() - corner).collect(), max_length)
    });
    Some(layers.collect::<Option<Vec<_>>>()?.join("_")).filter(|text| text.len() <= max_length)
}

/// The strips of some cells from (0, 0) on, unless they take well over `max_length` characters.
fn encode_layer(mut cells: Vec<Cell>, max_length: usize) -> Option<String> {
    const DIGITS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyz";
    cells.sort_unstable_by_key(|cell| (cell.y / 5, cell.x));
    let (mut text, mut strip, mut x) = (Vec::new(), 0, 0);
    for column in cells.chunk_by(|a, b| (a.y / 5, a.x) == (b.y / 5, b.x)) {
        let strips = column[0].y / 5 - strip;
        let gap = (column[0].x - if strips > 0 { 0 } else { x }) as usize;
        if text.len() + strips as usize + gap / 39 * 2 >= max_length {
            return None;
        }
        text.extend(std::iter::repeat_n(b'z', strips as usize));
        (0..gap / 39).for_each(|_| text.extend(b"yz"));
        match gap % 39 {
            0 => {}
            short @ 1..4 => text.push(b"0wx"[short - 1]),
            long => text.extend([b'y', DIGITS[long - 4]]),
        }
        text.push(DIGITS[column.iter().map(|cell| 1 << (cell.y % 5)).sum::<usize>()]);
        strip += strips;
        x = column[0].x + 1;
    }
    String::from_utf8(if cells.is_empty() { b"0".into() } else { text }).ok()
}

impl Apgcode {
    /// The shortest code over all phases and the orientations that the rule cannot tell apart, and of those the first.
    pub(super) fn canonical(
        letter: char,
        number: u64,
        phases: &[Vec<StateCell>],
        rule_on_surface: &RuleOnSurface,
    ) -> Self {
        let prefix = format!("x{letter}{number}_");
        let mut best: Option<String> = None;
        for cells in phases {
            for &symmetry in &rule_on_surface.symmetries {
                let max_length = best.as_ref().map_or(MAX_LENGTH - prefix.len(), String::len);
                if let Some(strips) = encode(cells, &rule_on_surface.rule, symmetry, max_length)
                    && best.as_ref().is_none_or(|best| (strips.len(), &strips) < (best.len(), best))
                {
                    best = Some(strips);
                }
            }
        }
        Self(best.map_or_else(|| format!("ov_{letter}{number}"), |strips| prefix + &strips))
    }

    fn layers(&self) -> Option<Vec<Pattern>> {
        layers(self.0.split_once('_').filter(|(prefix, _)| *prefix != "ov")?.1).ok()
    }

    /// Whether the object is too large to be spelt out.
    pub fn is_oversized(&self) -> bool {
        self.0.starts_with("ov_")
    }

    /// The cells under a rule, with the top-left of the first strip at (0, 0). There are none if the code is oversized,
    /// or holds a state that the rule lacks.
    pub fn pattern(&self, rule: &Rule) -> Option<Pattern> {
        let layers = self.layers()?;
        let (all, mut states) = (occupied(&layers), Pattern::default());
        for state in
            (1..rule.states()).map(|state| state as u8).filter(|&state| value(rule, state) >> layers.len() == 0)
        {
            let how =
                |layer: usize| if (value(rule, state) >> layer) & 1 != 0 { Combine::And } else { Combine::AndNot };
            let cells = (0..layers.len()).fold(all.clone(), |cells, layer| cells.combine(how(layer), &layers[layer]));
            states = &states | cells.in_state(state);
        }
        (states.in_state(1) == all).then_some(states)
    }

    /// The kind and the period that its prefix says the object has.
    pub fn claim(&self) -> (Kind, u64) {
        let prefix = self.0.trim_start_matches("ov_").trim_start_matches('x').split('_').next().unwrap_or_default();
        let number = prefix[1..].parse().unwrap_or(u64::MAX);
        match &prefix[..1] {
            "s" if number == 0 => (Kind::Empty, 1),
            "s" => (Kind::StillLife, 1),
            "p" => (Kind::Oscillator, number),
            _ => (Kind::Spaceship, number),
        }
    }

    /// Whether a word begins as a code does, be it a right one or not.
    pub fn is_meant_by(word: &str) -> bool {
        let prefix = word.split_once('_').map_or("", |(prefix, _)| prefix);
        matches!(prefix.as_bytes(), [b'x', b's' | b'p' | b'q', number @ ..] if number.iter().all(u8::is_ascii_digit))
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
        if text.len() > MAX_LENGTH {
            return Err(ApgcodeError("it is over the limit of 1 MiB".into()));
        }
        if text.strip_prefix("ov_").and_then(|rest| rest.strip_prefix(['s', 'p', 'q'])).is_some_and(is_digits) {
            return Ok(Self(text.into()));
        }
        let parts = text.split_once('_').and_then(|(prefix, strips)| {
            let (kind, number) = prefix.split_at_checked(2)?;
            let number = number.parse::<u64>().ok().filter(|_| is_digits(number))?;
            (matches!(kind, "xs" | "xp" | "xq") && !strips.is_empty()).then_some((kind, number, strips))
        });
        let (kind, number, strips) =
            parts.ok_or_else(|| ApgcodeError("it should look like xs4_33, xp2_7 or xq4_153".into()))?;
        let population = occupied(&layers(strips)?).population().saturating_u64();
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
