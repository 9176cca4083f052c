//! Finds the name that a misspelt word was meant to be.

/// A word is near a name if it has at most one slip for this many letters, or is a part of it that is at least this long.
const LETTERS_PER_SLIP: usize = 3;
const MIN_PART_OF_NAME: usize = 4;
/// No name is near a longer word, and a file may hold one that would take long to compare.
const MAX_WORD_BYTES: usize = 200;

/// A name without what people spell in different ways.
pub(crate) fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|mark| !" -_'’".contains(*mark)).map(|mark| mark.to_ascii_lowercase())
}

/// The name that is nearest to a word, if any is near enough to have been meant.
pub(crate) fn nearest(word: &str, names: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    if word.len() > MAX_WORD_BYTES {
        return None;
    }
    let word = String::from_iter(letters(word));
    let distance = |name: &str| {
        let name = String::from_iter(letters(name));
        let is_part = word.len() >= MIN_PART_OF_NAME && name.contains(&word);
        strsim::osa_distance(&name, &word).min(if is_part { word.len() / LETTERS_PER_SLIP } else { usize::MAX })
    };
    let nearest = names.map(|name| (distance(name), name.len().abs_diff(word.len()), name)).min()?;
    (nearest.0 <= word.len() / LETTERS_PER_SLIP).then_some(nearest.2)
}
