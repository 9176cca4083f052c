//! Finds things by what the user types, for the palette and the library.

use std::cmp::Reverse;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

/// The items that a query finds, the best first. `describe` gives an item's name, and other words by which it is found.
///
/// An item is found if those hold every word of the query, or else if its name holds the query's letters in order.
pub(crate) fn matching<T>(
    query: &str,
    items: impl IntoIterator<Item = T>,
    describe: impl Fn(&T) -> [String; 2],
) -> Vec<T> {
    let (mut matcher, mut buffer) = (Matcher::new(Config::DEFAULT), Vec::new());
    let [words, letters] = [AtomKind::Substring, AtomKind::Fuzzy]
        .map(|kind| Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, kind));
    let typed = query.trim().to_lowercase();
    let rank = |item: T| {
        let [name, other_words] = describe(&item);
        let mut score = |pattern: &Pattern, text: &str| pattern.score(Utf32Str::new(text, &mut buffer), &mut matcher);
        let (has_words, closeness) =
            (score(&words, &format!("{name} {other_words}")).is_some(), score(&letters, &name));
        let name = name.to_lowercase();
        let rank = (name == typed, name.starts_with(&typed), has_words, closeness);
        (has_words || closeness.is_some()).then_some((Reverse(rank), item))
    };
    let mut found: Vec<_> = items.into_iter().filter_map(rank).collect();
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, item)| item).collect()
}
