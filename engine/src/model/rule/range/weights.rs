//! Neighbourhoods of any range: what each cell around counts for.

use crate::model::area::{Area, Cell};
use crate::model::symmetry::Symmetry;

/// The longest range of Gaussian weights, as in Golly.
const MAX_GAUSSIAN: i64 = 50;
const NOT_TRIANGULAR: &str = "triangular neighbourhoods are not supported";

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Weights {
    pub(crate) range: i64,
    /// The square of cells within range, in reading order.
    values: Vec<i16>,
    pub(super) total: i64,
    pub(super) is_hexagonal: bool,
}

/// The test of whether (x, y) is a neighbour at some range, if this letter names a neighbourhood.
fn shape(letter: &str) -> Option<fn(i64, i64, i64) -> bool> {
    Some(match letter {
        "m" => |_, _, _| true,
        "n" => |x, y, range| x.abs() + y.abs() <= range,
        "c" => |x, y, range| x * x + y * y <= range * range + range,
        "2" => |x, y, range| x * x + y * y <= range * range,
        "+" => |x, y, _| x * y == 0,
        "x" => |x, y, _| x.abs() == y.abs(),
        "*" => |x, y, _| x * y == 0 || x.abs() == y.abs(),
        "#" => |x, y, _| x.abs() == 1 || y.abs() == 1,
        "b" => |x, y, _| (x + y) % 2 != 0,
        "d" => |x, y, _| (x + y) % 2 == 0,
        "h" => |x, y, range| (x - y).abs() <= range,
        "a" => |x, y, _| x * y == 0 || x == y,
        "3" => |x, y, _| (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0),
        _ => return None,
    })
}

pub(super) fn hexadecimal(digits: &str) -> Result<Vec<u8>, String> {
    let value = |digit: char| digit.to_digit(16).ok_or_else(|| format!("{digit:?} is not a hexadecimal digit"));
    digits.chars().map(|digit| value(digit).map(|value| value as u8)).collect()
}

/// A bit for each cell but the centre.
fn mask(digits: &[u8], cells: usize) -> Result<Vec<i16>, String> {
    if digits.len() != cells / 4 {
        return Err(format!("at this range N@ takes {} hexadecimal digits, and has {}", cells / 4, digits.len()));
    }
    let bits = digits.iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| i16::from((digit >> bit) & 1)));
    let mut values: Vec<_> = bits.collect();
    values.insert(cells / 2, 0);
    Ok(values)
}

/// One or two digits for each cell, whose top bit is the sign.
fn signed(digits: &[u8], cells: usize) -> Result<Vec<i16>, String> {
    if ![cells, 2 * cells].contains(&digits.len()) {
        let found = digits.len();
        return Err(format!("at this range NW takes {cells} or {} hexadecimal digits, and has {found}", 2 * cells));
    }
    let weight = |digits: &[u8]| {
        let magnitude = digits[1..].iter().fold(digits[0] & 7, |high, low| 16 * high + low);
        if digits[0] < 8 { i16::from(magnitude) } else { -i16::from(magnitude) }
    };
    Ok(digits.chunks(digits.len() / cells).map(weight).collect())
}

/// The offsets up to `range` along each axis, in reading order.
pub(crate) fn cells_within(range: i64) -> impl Iterator<Item = Cell> {
    Area::of(Cell::default()).widened(range).cells()
}

impl Weights {
    /// Reads what follows the `N`, in lower case. Weights that are spelt out or Gaussian give the centre one of its
    /// own. Otherwise it counts if `with_centre`.
    pub(super) fn parse(text: &str, range: i64, with_centre: bool) -> Result<Self, String> {
        let cells = (2 * range + 1).pow(2) as usize;
        let digits = || hexadecimal(text[1..].strip_suffix('h').unwrap_or(&text[1..]));
        let mut values = match shape(text) {
            Some(holds) => cells_within(range).map(|Cell { x, y }| holds(x, y, range).into()).collect(),
            None if text.ends_with('l') => return Err(NOT_TRIANGULAR.into()),
            None if text.starts_with('@') => mask(&digits()?, cells)?,
            None if text.starts_with('w') => signed(&digits()?, cells)?,
            None if text == "g" && range > MAX_GAUSSIAN => {
                return Err(format!("with NG the range is at most {MAX_GAUSSIAN}"));
            }
            None if text == "g" => cells_within(range)
                .map(|Cell { x, y }| ((range + 1 - x.abs()) * (range + 1 - y.abs())) as i16)
                .collect(),
            None => {
                return Err("N must be followed by one of M N C 2 + X * # B D H A 3 G, or by @ or W and digits".into());
            }
        };
        if !text.starts_with(['w', 'g']) {
            values[cells / 2] = with_centre.into();
        }
        let total = values.iter().map(|&value| i64::from(value)).sum();
        let mut weights = Self { range, values, total, is_hexagonal: false };
        let misses_corners = [1, -1].into_iter().all(|x| weights.at(Cell { x, y: -x }) == 0);
        weights.is_hexagonal = (text.ends_with('h') || ["a", "3"].contains(&text)) && misses_corners;
        Ok(weights)
    }

    /// The weight of the cell at an offset, which may be out of range.
    pub(crate) fn at(&self, Cell { x, y }: Cell) -> i64 {
        if x.abs().max(y.abs()) > self.range {
            return 0;
        }
        self.values[((y + self.range) * (2 * self.range + 1) + x + self.range) as usize].into()
    }

    /// The sum of the negative weights, and that of the positive ones.
    pub(super) fn extremes(&self) -> [i64; 2] {
        let least: i64 = self.values.iter().map(|&value| i64::from(value.min(0))).sum();
        [least, self.total - least]
    }

    pub(in crate::model::rule) fn is_kept_by(&self, symmetry: Symmetry) -> bool {
        cells_within(self.range).all(|cell| self.at(cell) == self.at(symmetry.apply(cell)))
    }
}
