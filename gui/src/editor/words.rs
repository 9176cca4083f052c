//! Numbers and comments as people read them.

use lifeboard_engine::{Count, Point};

use super::viewer_script::without_scripts;

/// A line of comment that is at least this long was broken only because it was full.
const FULL_LINE: usize = 50;

/// A number with its thousands marked, or as a power of ten once it is too long to read.
pub(crate) fn number(value: &impl ToString) -> String {
    let text = value.to_string();
    let (sign, digits) = text.split_at(text.starts_with('-').into());
    if digits.len() > 15 {
        return format!("{sign}{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1);
    }
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{sign}{}", groups.join(","))
}

pub(crate) fn position(cell: &Point) -> String {
    format!("({}, {})", number(&cell.x), number(&cell.y))
}

pub(super) fn copies(count: &Count) -> String {
    format!("{} {}", number(count), if *count == 1u8.into() { "copy" } else { "copies" })
}

/// Comments as paragraphs, without scripts for LifeViewer. Lists, links and pictures keep their lines.
pub(crate) fn paragraphs(comments: &[String]) -> Vec<String> {
    let (mut paragraphs, mut is_open) = (Vec::<String>::new(), false);
    for line in without_scripts(&comments.join("\n")).lines().map(str::trim_end) {
        let first_word = line.split(' ').next().unwrap_or_default();
        let is_item = first_word.trim_end_matches(['.', ')']).parse::<u8>().is_ok() && first_word.ends_with(['.', ')']);
        let is_prose = first_word.contains(char::is_alphanumeric) && !is_item && !first_word.contains("://");
        match paragraphs.last_mut().filter(|_| is_open && is_prose) {
            Some(paragraph) => paragraph.extend([" ", line]),
            None => paragraphs.extend((!line.is_empty()).then(|| line.into())),
        }
        is_open = line.chars().count() >= FULL_LINE;
    }
    paragraphs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_lines_are_joined_and_lists_are_not() {
        let full = "This line goes on for so long that it was broken at";
        let lines =
            [full, "its end.", full, "1. An item", "[[ ZOOM 4", "GPS 2 ]]", full, "https://example.org", "", "End"];
        let expected = [&format!("{full} its end."), full, "1. An item", full, "https://example.org", "End"];
        assert_eq!(paragraphs(&lines.map(String::from)), expected);
    }
}
