//! What a piece makes, destroys, stops and moves, and how that is put in words.

use std::cmp::Reverse;
use std::fmt;

use crate::analysis::{Census, Growth, Object};
use crate::model::Rect;

/// A list names this many kinds of thing, and only counts the rest.
const MAX_NAMED: usize = 4;

/// What a [`Change`] is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// A still life, an oscillator or a spaceship.
    Object(Object),
    /// A stream of such spaceships, and the generations after which it repeats.
    Stream(Object, u64),
    /// A gun, a rake or a puffer.
    Growth(Box<Growth>),
    /// Cells that are none of those.
    Cells,
}

impl Subject {
    /// Its code as Catagolue has it, or `unknown`.
    pub fn apgcode(&self) -> &str {
        match self {
            Self::Object(object) | Self::Stream(object, _) => object.apgcode().as_str(),
            Self::Growth(growth) => growth.apgcode().unwrap_or("unknown"),
            Self::Cells => "unknown",
        }
    }

    /// Its name if it is famous. A gun that is not is called `gun`.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Self::Object(object) | Self::Stream(object, _) => object.name(),
            Self::Growth(growth) => growth.name.or(Some(growth.kind.word())),
            Self::Cells => None,
        }
    }

    /// The period of a stream, or of a gun, a rake or a puffer.
    pub fn period(&self) -> Option<u64> {
        match self {
            Self::Stream(_, period) => Some(*period),
            Self::Growth(growth) => growth.period,
            Self::Object(_) | Self::Cells => None,
        }
    }

    /// What tells it from others, wherever they are.
    pub(super) fn key(&self) -> (&str, Option<u64>) {
        (self.apgcode(), self.period())
    }
}

/// In a few words, such as `period 30 glider stream`.
impl fmt::Display for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |object: &Object| object.name().map_or_else(|| object.apgcode().to_string(), String::from);
        match self {
            Self::Object(object) => formatter.write_str(&name(object)),
            Self::Stream(ship, period) => write!(formatter, "period {period} {} stream", name(ship)),
            Self::Growth(growth) => match (growth.name, growth.period) {
                (Some(name), _) => formatter.write_str(name),
                (None, Some(period)) => write!(formatter, "period {period} {}", growth.kind),
                (None, None) => formatter.write_str("growing pattern"),
            },
            Self::Cells => formatter.write_str("cluster"),
        }
    }
}

/// The things of one kind that a piece has made, destroyed, stopped or moved.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// What they are.
    pub subject: Subject,
    /// The bounds of each at the limit, or where it would be then. Those of a stream are of its newest spaceship.
    pub places: Vec<Rect>,
}

/// `a` or `an`, by how a name is spoken: `a unix`, `an Orion`, `an R-pentomino`.
fn article(name: &str) -> &'static str {
    let begins_with_word = name.chars().nth(1).is_some_and(|second| second.is_ascii_lowercase());
    let (vowel_sounds, name) = (if begins_with_word { "aeioux" } else { "aefhilmnorsx8" }, name.to_lowercase());
    let is_exception = ["eu", "one", "uni"].iter().any(|start| name.starts_with(start));
    if name.starts_with(|first| vowel_sounds.contains(first)) && !is_exception { "an" } else { "a" }
}

/// `a glider`, `3 loaves`, or `2 × eater 1` where a name has no plain plural.
fn counted(name: &str, count: u64) -> String {
    let has_plural = name.ends_with(|last: char| last.is_ascii_lowercase() && !"fhsxy".contains(last))
        && ![" on ", " with ", "_"].iter().any(|word| name.contains(word));
    match (count, name.strip_suffix("loaf")) {
        (1, _) => format!("{} {name}", article(name)),
        (_, Some(start)) => format!("{count} {start}loaves"),
        _ if has_plural => format!("{count} {name}s"),
        _ => format!("{count} × {name}"),
    }
}

/// Some kinds of thing and how many there are of each, in words such as `3 blocks and a glider`.
pub fn in_words(kinds: impl IntoIterator<Item = (Subject, u64)>) -> String {
    let kinds = Vec::from_iter(kinds);
    let (named, others) = kinds.split_at(if kinds.len() > MAX_NAMED { MAX_NAMED - 1 } else { kinds.len() });
    let others =
        others.iter().map(|(_, count)| *count).reduce(|a, b| a + b).map(|count| format!("{count} other objects"));
    let mut words =
        Vec::from_iter(named.iter().map(|(subject, count)| counted(&subject.to_string(), *count)).chain(others));
    let last = words.pop().unwrap_or("nothing".into());
    if words.is_empty() { last } else { format!("{} and {last}", words.join(", ")) }
}

impl Census {
    /// Its objects in words, such as `3 blocks and a glider`.
    pub fn objects_in_words(&self) -> String {
        in_words(self.objects.iter().map(|kind| (Subject::Object(kind.object.clone()), kind.places.len() as u64)))
    }
}

/// One change for each kind of thing, with guns first, and then by falling count.
pub(super) fn tally(things: impl IntoIterator<Item = (Subject, Rect)>) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    for (subject, place) in things {
        match changes.iter_mut().find(|change| change.subject.key() == subject.key()) {
            Some(change) => change.places.push(place),
            None => changes.push(Change { subject, places: vec![place] }),
        }
    }
    let order = |change: &Change| (change.subject.period().is_none(), Reverse(change.places.len()));
    changes.sort_by(|a, b| (order(a), a.subject.key()).cmp(&(order(b), b.subject.key())));
    changes
}

fn count(changes: &[Change]) -> usize {
    changes.iter().map(|change| change.places.len()).sum()
}

/// How a scene with a piece differs in the end from the scene and the piece each left alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effect {
    /// Whether the difference only repeats or flies away by the limit. If not, nothing counts as made or moved yet.
    pub is_settled: bool,
    /// What is there only with the piece, besides the piece.
    pub made: Vec<Change>,
    /// What the scene or the piece has lost, but for spaceships.
    pub destroyed: Vec<Change>,
    /// The streams and spaceships that no longer get away.
    pub stopped: Vec<Change>,
    /// The objects that end up elsewhere, or in another phase.
    pub moved: Vec<Change>,
    /// Whether any of what is destroyed was the scene's.
    pub harms_scene: bool,
}

impl Effect {
    fn lists(&self) -> [(&'static str, &[Change]); 4] {
        [("destroys", &self.destroyed), ("stops", &self.stopped), ("moves", &self.moved), ("makes", &self.made)]
    }

    /// Whether all is in the end as it would have been.
    pub fn is_none(&self) -> bool {
        self.is_settled && self.lists().iter().all(|(_, changes)| changes.is_empty())
    }

    /// What tells it from other effects, wherever they are.
    pub(super) fn key(&self) -> impl std::hash::Hash + Eq + use<> {
        let entry =
            |change: &Change| (change.subject.apgcode().to_owned(), change.subject.period(), change.places.len());
        (self.is_settled, self.harms_scene, self.lists().map(|(_, changes)| Vec::from_iter(changes.iter().map(entry))))
    }

    /// The cleanest effect is the lowest.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let wrecks_a_gun = self.destroyed.iter().any(|change| change.subject.period().is_some());
        let harm = (self.harms_scene, wrecks_a_gun, !self.is_settled, count(&self.destroyed));
        (harm, count(&self.made) + count(&self.moved), count(&self.made))
    }
}

/// In one line, such as `Destroys a block; stops a glider; makes 2 beehives`.
impl fmt::Display for Effect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists = self.lists().into_iter().filter(|(_, changes)| !changes.is_empty());
        let kind = |change: &Change| (change.subject.clone(), change.places.len() as u64);
        let clauses = lists.map(|(verb, changes)| format!("{verb} {}", in_words(changes.iter().map(kind))));
        let line = Vec::from_iter(clauses.chain((!self.is_settled).then(|| "stays active".into()))).join("; ");
        match line.split_at_checked(1) {
            Some((first, rest)) => write!(formatter, "{}{rest}", first.to_uppercase()),
            None => formatter.write_str("Changes nothing"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_article_goes_by_the_sound() {
        let all = "an Achim's p4, a unix, a Eureka, an eater 1, an R-bee and snake, a T-nosed p4, a loaf, an xp2_7";
        for words in all.split(", ") {
            assert_eq!(counted(words.split_once(' ').unwrap().1, 1), words);
        }
    }
}
