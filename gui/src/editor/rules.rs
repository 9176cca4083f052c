//! How the editor finds rule files.

use std::path::Path;

use lifeboard_formats::ReadOptions;

/// Rule files are looked for in the folder of `file` too.
pub(crate) fn read_options(file: Option<&Path>) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.rule_folders.extend(file.and_then(Path::parent).map(Path::to_owned));
    options
}
