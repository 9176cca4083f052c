//! How the editor finds rule files, and what it must write so that they are found again.

use std::path::Path;

use lifeboard_formats::{Document, ReadOptions};

/// Rule files are looked for in the folder of `file` too.
pub(crate) fn read_options(file: Option<&Path>) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.rule_folders.extend(file.and_then(Path::parent).map(Path::to_owned));
    options
}

/// Embeds the rule's definition in a document, unless that very rule would be found from `file` without it.
pub(super) fn embed_unless_found(document: &mut Document, file: Option<&Path>) {
    let rule = document.world.rule();
    let is_found = || read_options(file).find_rule(&rule.to_string()).is_ok_and(|found| found.rule == *rule);
    document.embeds_rule |= rule.definition().is_some() && !is_found();
}
