//! A pattern with the way to place it, as in `glider.rle@10,20,rot90,gen2`. `compose` reads this, and `diff` writes it.

use std::fmt;
use std::path::PathBuf;

use lifeboard_engine::{Count, Point, Transform};

use crate::options::{parse_count, parse_point};

const TURNS: [(&str, Transform); 7] = [
    ("rot90", Transform::Rotate90),
    ("rot180", Transform::Rotate180),
    ("rot270", Transform::Rotate270),
    ("flip-horizontal", Transform::FlipHorizontal),
    ("flip-vertical", Transform::FlipVertical),
    ("flip-diagonal", Transform::FlipDiagonal),
    ("flip-antidiagonal", Transform::FlipAntidiagonal),
];

#[derive(Clone)]
pub(crate) enum Operation {
    Turn(Transform),
    Advance(Count),
}

impl Operation {
    fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim().to_ascii_lowercase();
        if let Some(generations) = text.strip_prefix("gen") {
            return parse_count(generations).map(Self::Advance).map_err(|error| format!("after gen, {error}"));
        }
        let turn = TURNS.iter().find(|(name, _)| *name == text).map(|&(_, turn)| Self::Turn(turn));
        turn.ok_or_else(|| {
            format!("{text:?} is no step; there are {} and genN", TURNS.map(|(name, _)| name).join(", "))
        })
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Advance(generations) => write!(formatter, "gen{generations}"),
            Self::Turn(turn) => {
                formatter.write_str(TURNS.iter().find(|(_, own)| own == turn).map_or("rot0", |(name, _)| name))
            }
        }
    }
}

#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) file: PathBuf,
    /// Where the top-left of its bounds goes after the steps. Without it, the cells stay where they are.
    pub(crate) corner: Option<Point>,
    pub(crate) steps: Vec<Operation>,
}

impl Part {
    /// A word that names an existing file is that file, even if it holds an `@`.
    pub(crate) fn parse(word: PathBuf) -> Result<Self, String> {
        let Some((file, place)) = word.to_str().filter(|_| !word.exists()).and_then(|word| word.rsplit_once('@'))
        else {
            return Ok(Self { file: word, corner: None, steps: Vec::new() });
        };
        let fields: Vec<_> = place.split(',').collect();
        let (corner, steps) = fields.split_at(fields.len().min(2));
        let corner = parse_point(&corner.join(",")).map_err(|error| format!("after @, {error}"))?;
        let steps = steps.iter().copied().map(Operation::parse).collect::<Result<_, _>>()?;
        Ok(Self { file: file.into(), corner: Some(corner), steps })
    }
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.file.display())?;
        if let Some(Point { x, y }) = &self.corner {
            write!(formatter, "@{x},{y}")?;
        }
        self.steps.iter().try_for_each(|step| write!(formatter, ",{step}"))
    }
}
