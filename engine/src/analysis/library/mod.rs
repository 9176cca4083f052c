//! The famous patterns of Life that are built in. `patterns.tsv` holds them, and says what its columns are.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::analysis::apgcode::Apgcode;
use crate::analysis::kind::Kind;
use crate::model::spelling::{letters, nearest};
use crate::model::{Count, Pattern, Rule, Topology, Transform, World};

/// A pattern of Life that is known by name.
///
/// ```
/// use lifeboard_engine::NamedPattern;
///
/// let acorn = NamedPattern::find("Acorn").expect("it is built in");
/// assert_eq!((acorn.discoverer, acorn.lifespan), (Some("Charles Corderman"), Some(5206)));
/// assert_eq!(acorn.pattern().population(), 7u8.into());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedPattern {
    /// What it is called.
    pub name: &'static str,
    /// What [`Analysis::identify`](crate::analysis::Analysis::identify) finds it to be.
    pub kind: Kind,
    /// Who found it, if that is known.
    pub discoverer: Option<&'static str>,
    /// When it was found, if that is known.
    pub year: Option<u16>,
    /// The period of an object, or of the part of a growing pattern that repeats.
    pub period: Option<u64>,
    /// A spaceship's speed, such as `c/4 diagonal`.
    pub speed: Option<&'static str>,
    /// That of a methuselah, as [`Census::lifespan`](crate::analysis::Census::lifespan).
    pub lifespan: Option<u64>,
    /// Catagolue's code for an object, or for linear growth.
    pub apgcode: Option<&'static str>,
    /// The fewest generations between two gliders that an eater or a reflector can take.
    pub repeat_time: Option<u64>,
    /// The generations from a Herschel's entering a conduit to its coming out.
    pub delay: Option<u64>,
    /// The glider or the Herschel that it takes, as the runs of an RLE, `!@`, and where they begin.
    pub signal: Option<&'static str>,
    /// A line about it.
    pub description: Option<&'static str>,
    /// All its names, parted by `|`.
    names: &'static str,
    /// The body of an RLE. Without one, the apgcode gives the cells.
    runs: Option<&'static str>,
}

static PATTERNS: LazyLock<Vec<NamedPattern>> = LazyLock::new(|| {
    include_str!("patterns.tsv").lines().filter(|line| !line.starts_with('#')).map(NamedPattern::of_line).collect()
});

fn cells_of_runs(runs: &str) -> Pattern {
    let (mut cells, mut x, mut y) = (Vec::new(), 0, 0);
    for run in runs.split_inclusive(['b', 'o', '$']) {
        let (count, mark) = run.split_at(run.len() - 1);
        let count = if count.is_empty() { 1 } else { count.parse().expect("the library is tested") };
        if mark == "o" {
            cells.extend((x..x + count).map(|x| (x, y)));
        }
        (x, y) = if mark == "$" { (0, y + count) } else { (x + count, y) };
    }
    Pattern::from_cells(cells)
}

impl NamedPattern {
    fn of_line(line: &'static str) -> Self {
        let mut fields = line.split('\t');
        let [
            names,
            kind,
            period,
            speed,
            lifespan,
            apgcode,
            discoverer,
            year,
            description,
            runs,
            signal,
            repeat_time,
            delay,
        ] = std::array::from_fn(|_| fields.next().filter(|field| !field.is_empty()));
        let kind = kind.and_then(|word| word.parse().ok());
        let (names, kind) = names.zip(kind).expect("the library is tested");
        let number = |field: &str| field.parse::<u64>().expect("the library is tested");
        let (period, lifespan, year) = (period.map(number), lifespan.map(number), year.map(|year| number(year) as u16));
        let name = names.split_once('|').map_or(names, |(first, _)| first);
        let [repeat_time, delay] = [repeat_time, delay].map(|field| field.map(number));
        Self {
            name,
            kind,
            discoverer,
            year,
            period,
            speed,
            lifespan,
            apgcode,
            repeat_time,
            delay,
            signal,
            description,
            names,
            runs,
        }
    }

    /// The famous ones, which have a description, by kind. Many more still lifes and oscillators have only a name.
    pub fn famous() -> impl Iterator<Item = &'static Self> {
        PATTERNS.iter().filter(|pattern| pattern.description.is_some())
    }

    /// The one with this name or a usual other, in any case, and with or without its spaces, hyphens and apostrophes.
    pub fn find(name: &str) -> Option<&'static Self> {
        PATTERNS.iter().find(|pattern| pattern.names.split('|').any(|own| letters(own).eq(letters(name))))
    }

    /// The name that is nearest to a word, if any is near enough to have been meant.
    pub fn nearest_name(word: &str) -> Option<&'static str> {
        nearest(word, PATTERNS.iter().flat_map(|pattern| pattern.names.split('|')))
    }

    /// The one whose cells a world of Life on the plane has, in any place and orientation. The phase must be the same,
    /// so an object is better known by [`Object::name`](crate::analysis::Object::name).
    pub fn of(world: &World) -> Option<&'static Self> {
        static CELLS: LazyLock<Vec<(Count, Pattern)>> = LazyLock::new(|| {
            PATTERNS.iter().map(NamedPattern::pattern).map(|cells| (cells.population(), cells)).collect()
        });
        if !world.rule().is_life() || world.topology() != Topology::Plane {
            return None;
        }
        let population = world.pattern().population();
        let is_alike = |(own, cells): &(Count, Pattern)| {
            *own == population
                && Transform::ALL
                    .into_iter()
                    .any(|turn| cells.transform(turn).displacement_to(world.pattern()).is_some())
        };
        CELLS.iter().position(is_alike).map(|index| &PATTERNS[index])
    }

    /// The first with this code.
    pub(crate) fn with_code(code: &str) -> Option<&'static Self> {
        static BY_CODE: LazyLock<HashMap<&str, &NamedPattern>> =
            LazyLock::new(|| PATTERNS.iter().rev().filter_map(|pattern| Some((pattern.apgcode?, pattern))).collect());
        BY_CODE.get(code).copied()
    }

    /// Its cells, with the top-left of their bounds at (0, 0).
    pub fn pattern(&self) -> Pattern {
        let of_code = || self.apgcode?.parse::<Apgcode>().ok()?.pattern(&Rule::default());
        self.runs.map(cells_of_runs).or_else(of_code).expect("the library is tested")
    }
}

#[cfg(test)]
mod tests;
