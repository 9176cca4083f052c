//! Users' text in messages, where it must stay text.

use std::ffi::OsStr;
use std::path::Path;

/// Text that cannot move the cursor or change the colours of a terminal, nor reverse the line.
pub fn printable(text: &str) -> String {
    text.replace(
        |mark: char| mark.is_control() || matches!(mark, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'),
        " ",
    )
}

/// Text as one word of a command that the user can paste into a shell.
pub fn shell_quoted(text: impl AsRef<OsStr>) -> String {
    let bytes = text.as_ref().as_encoded_bytes();
    let plain = str::from_utf8(bytes).ok().filter(|text| printable(text) == *text);
    // What a terminal would not show as it is needs the escapes of $'...'.
    plain
        .and_then(|text| shlex::try_quote(text).ok())
        .map_or_else(|| format!("$'{}'", bytes.escape_ascii()), String::from)
}

/// A path as a shell takes it, so that it is not mistaken for an option.
pub fn shell_word(path: &Path) -> String {
    let is_like_option = path != "-" && path.as_os_str().as_encoded_bytes().starts_with(b"-");
    shell_quoted(if is_like_option { Path::new(".").join(path) } else { path.into() })
}
