//! A forum post, or any other text with several patterns.

use std::io::Read;
use std::path::Path;

use lifeboard_formats::Document;
use lifeboard_formats::sequence::patterns_in_post;

use super::rules::read_options;

const MAX_TABS: usize = 32;

pub(super) struct Posted {
    pub(super) documents: Vec<Document>,
    /// What was left out or guessed.
    pub(super) warnings: Vec<String>,
}

/// The patterns of a text, which may be that of a file, if it has several and any can be read.
pub(super) fn read(source: impl Read, file: Option<&Path>) -> Option<Posted> {
    let patterns = patterns_in_post(source, MAX_TABS + 1).ok().filter(|patterns| patterns.len() > 1)?;
    let (options, mut documents, mut warnings) = (read_options(file), Vec::new(), Vec::new());
    let title = file.and_then(Path::file_stem).map_or("Pattern".into(), |stem| stem.to_string_lossy());
    for (number, pattern) in (1..=MAX_TABS).zip(&patterns) {
        match pattern.read(&options) {
            Ok(mut loaded) => {
                warnings.extend(loaded.warnings.iter().map(|warning| format!("in pattern {number}, {warning}")));
                loaded.document.name.get_or_insert_with(|| format!("{title} {number}"));
                documents.push(loaded.document);
            }
            Err(error) => warnings.push(format!("pattern {number} cannot be read: {error}")),
        }
    }
    warnings.extend((patterns.len() > MAX_TABS).then(|| format!("there are more than these {MAX_TABS}")));
    (!documents.is_empty()).then_some(Posted { documents, warnings })
}
