//! What mail and forums put around a pattern: `>` before each line, a Markdown fence, or `[code]` tags.

use super::line::{Line, is_blank};

const FENCES: [&str; 2] = ["```", "~~~"];

#[derive(Clone, Copy, Default, PartialEq)]
enum Block {
    /// Every line counts.
    #[default]
    None,
    Ahead,
    Inside,
    Behind,
    /// Behind, and another has been seen.
    Followed,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Wrapping {
    quoted: bool,
    block: Block,
}

/// The line without its quoting marks, each of which may have one space after it.
pub(crate) fn unquoted(mut line: Line) -> Line {
    let marks = line.text.len() - line.text.trim_start_matches(['>', ' ']).len();
    if let Some(last) = line.text[..marks].rfind('>') {
        line = line.after(marks.min(last + 2));
    }
    line
}

/// Where the content begins, in a line that opens a block.
fn content_start(text: &str) -> Option<usize> {
    // A longer line of tildes is more likely an underline.
    if FENCES.iter().any(|fence| text.starts_with(fence)) && !text.starts_with("~~~~") {
        let rest = text.trim_start_matches(['`', '~']);
        let is_language = rest.trim_start_matches(is_blank).chars().all(|mark| mark.is_ascii_alphanumeric());
        return Some(text.len() - if is_language { 0 } else { rest.len() });
    }
    let tag = ["[code]", "[code=", "[CODE]", "[CODE="].iter().find_map(|tag| text.find(tag))?;
    Some(tag + text[tag..].find(']')? + 1)
}

/// What a line has within its quoting marks, and any tags or fences.
pub(crate) fn unwrapped(text: &str) -> &str {
    let text = text.trim_start_matches(['>', ' ']);
    let text = &text[content_start(text).unwrap_or(0)..];
    ["[/code]", "[/CODE]", "```"]
        .iter()
        .find_map(|end| text.split_once(end))
        .map_or(text, |(content, _)| content)
        .trim()
}

pub(crate) fn opens_block(text: &str) -> bool {
    content_start(text).is_some()
}

impl Wrapping {
    pub(crate) fn new(quoted: bool, has_block: bool) -> Self {
        Self { quoted, block: if has_block { Block::Ahead } else { Block::None } }
    }

    pub(super) fn restarted(self) -> Self {
        Self::new(self.quoted, self.has_block())
    }

    pub(crate) fn has_block(self) -> bool {
        self.block != Block::None
    }

    pub(crate) fn has_second_block(self) -> bool {
        self.block == Block::Followed
    }

    /// What is left of the next line, unless it lies outside the first block.
    #[inline]
    pub(crate) fn unwrap<'a>(&mut self, line: Line<'a>) -> Option<Line<'a>> {
        let mut line = if self.quoted { unquoted(line) } else { line };
        let mut is_edge = false;
        match self.block {
            Block::None => return Some(line),
            Block::Inside => {}
            // A tag such as #r belongs to the pattern, where a Markdown heading does not.
            Block::Ahead if line.text.strip_prefix('#').is_some_and(|tag| tag.starts_with(char::is_alphabetic)) => {
                return Some(line);
            }
            Block::Ahead => {
                line = line.after(content_start(line.text)?);
                self.block = Block::Inside;
                is_edge = true;
            }
            Block::Behind if opens_block(line.text) => {
                self.block = Block::Followed;
                return None;
            }
            Block::Behind | Block::Followed => return None,
        }
        if let Some(end) =
            [FENCES[0], FENCES[1], "[/code]", "[/CODE]"].iter().find_map(|closing| line.text.find(closing))
        {
            line = line.before(end);
            self.block = Block::Behind;
            is_edge = true;
        }
        (!is_edge || !line.text.is_empty()).then_some(line)
    }
}
