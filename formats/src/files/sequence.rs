//! Patterns one after another in a stream: RLE after RLE, an apgcode to a line, a table that begins with apgcodes,
//! or a forum post.

use std::io::Read;

use lifeboard_engine::analysis::Apgcode;

use crate::codec::{ReadOptions, is_header, may_begin_runs, rule_in_header};
use crate::container::gunzipped;
use crate::document::Loaded;
use crate::error::{Error, quoted};
use crate::format::Format;
use crate::text::fields::fields;
use crate::text::lines::Lines;
use crate::text::wrapping::unwrapped;

/// The longest text of one pattern.
const MAX_LENGTH: usize = 1 << 20;
/// How Catagolue's codes begin that do not spell out an object.
const CODES_WITHOUT_CELLS: [&str; 6] = ["yl", "ov_", "zz_", "PATHOLOGICAL", "methuselah_", "messless_"];

/// The text of one pattern of a stream. It can be read on any thread.
#[derive(Debug, Default)]
pub struct Unread {
    text: String,
    /// The numbers of the first line and the last.
    first: u64,
    last: u64,
    /// There is none while all its lines are comments.
    format: Option<Format>,
}

impl Unread {
    /// The number of its first line.
    pub fn line(&self) -> u64 {
        self.first
    }

    /// The bytes that it takes.
    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    fn push(&mut self, number: u64, text: &str) {
        if self.text.is_empty() {
            (self.first, self.last) = (number, number);
        }
        if self.text.len() <= MAX_LENGTH {
            self.text += &"\n".repeat((number - self.last) as usize);
            self.text += text;
        }
        self.last = number;
    }

    /// A line that stands alone. Unless it is an apgcode, reading it fails.
    fn lone(number: u64, text: &str) -> Self {
        Self { text: text.into(), first: number, last: number, format: Some(Format::Apgcode) }
    }

    fn append(&mut self, later: Unread) {
        if !later.text.is_empty() {
            self.push(later.first, &later.text);
            self.last = later.last;
        }
    }

    /// Reads it, whatever format the options ask for. An error has its line in the stream.
    pub fn read(&self, options: &ReadOptions) -> Result<Loaded, Error> {
        let loaded = if self.text.len() > MAX_LENGTH {
            Err(Error::too_large("a pattern in a sequence is over the limit of 1 MiB"))
        } else if self.format == Some(Format::Apgcode) && !Apgcode::is_meant_by(&self.text) {
            Err(Error::malformed(format!("{} does not spell out any cells", quoted(&self.text))))
        } else {
            ReadOptions { format: self.format, ..options.clone() }.read(self.text.as_bytes())
        };
        loaded.map_err(|error| error.counted_from(self.first))
    }
}

fn is_code(word: &str) -> bool {
    Apgcode::is_meant_by(word) || CODES_WITHOUT_CELLS.iter().any(|start| word.starts_with(start))
}

/// Hands each line of a text that is not blank to `take`, with its number and without the blanks around it.
pub fn for_each_line(source: impl Read, mut take: impl FnMut(u64, &str) -> bool) -> Result<(), Error> {
    Lines::new(gunzipped(source)?).for_each_while(|line| Ok(line.text.is_empty() || take(line.number, line.text)))
}

/// Cuts a stream into patterns, each of which begins on a new line, and holds only one at a time. `take` returns whether
/// to go on. A stray line counts as a bad pattern of its own, and takes no other with it.
pub fn for_each_pattern(source: impl Read, mut take: impl FnMut(Unread) -> bool) -> Result<(), Error> {
    // Comments wait for the line below them, which tells whose they are.
    let (mut pattern, mut comments) = (Unread::default(), Unread::default());
    let mut finish =
        |pattern: &mut Unread| Some(std::mem::take(pattern)).filter(|done| done.format.is_some()).is_none_or(&mut take);
    for_each_line(source, |number, text| {
        if text.starts_with('#') {
            comments.push(number, text);
            return true;
        }
        let (is_header, word) = (is_header(text), fields(text).next().unwrap_or_default());
        // Either also ends a pattern that lacks its `!`.
        if (is_header || is_code(word)) && !finish(&mut pattern) {
            return false;
        }
        if is_code(word) {
            comments = Unread::default();
            return finish(&mut Unread::lone(number, word));
        }
        if pattern.format.is_none() && !is_header {
            // A comment of Plaintext would pass for an empty pattern.
            if text.starts_with('!') || word.eq_ignore_ascii_case("apgcode") {
                return true;
            } else if !may_begin_runs(text) {
                return finish(&mut Unread::lone(number, text));
            }
        }
        pattern.append(std::mem::take(&mut comments));
        pattern.push(number, text);
        pattern.format = Some(Format::Rle);
        !text.contains('!') || finish(&mut pattern)
    })?;
    finish(&mut pattern);
    Ok(())
}

/// The first patterns of a text that has RLE among prose, quoted or in code blocks, as a forum post has. Each takes the
/// comments above its header and right below its end.
pub fn patterns_in_post(source: impl Read, most: usize) -> Result<Vec<Unread>, Error> {
    let (mut patterns, mut comments, mut is_in_runs) = (Vec::<Unread>::new(), Unread::default(), false);
    let settle = |patterns: &mut [Unread], comments: Unread| {
        if let Some(above) = patterns.last_mut().filter(|above| above.last + 1 == comments.first) {
            (comments.first..).zip(comments.text.lines()).for_each(|(number, text)| above.push(number, text));
        }
    };
    for_each_line(source, |number, text| {
        let text = unwrapped(text);
        let is_below_end = patterns.last().is_some_and(|above| above.last + 1 == comments.first);
        if (is_below_end && comments.last + 1 != number) || !(text.starts_with('#') || is_header(text)) {
            settle(&mut patterns, std::mem::take(&mut comments));
        }
        if is_header(text) {
            patterns.push(Unread { format: Some(Format::Rle), ..std::mem::take(&mut comments) });
            is_in_runs = true;
        }
        match patterns.last_mut().filter(|_| is_in_runs) {
            Some(pattern) => pattern.push(number, text),
            None if text.starts_with('#') => comments.push(number, text),
            None => {}
        }
        is_in_runs &= text.starts_with('#') || !text.contains('!');
        patterns.len() <= most
    })?;
    settle(&mut patterns, comments);
    patterns.truncate(most);
    Ok(patterns)
}

/// The rule that RLE, macrocell or MCell names above its cells, without any board. Nothing more is read, and no rule is compiled.
pub fn named_rule(source: impl Read) -> Result<Option<String>, Error> {
    let mut rule = None;
    for_each_line(source, |_, text| {
        let named = ["#R ", "#RULE "].iter().find_map(|tag| text.strip_prefix(tag)).or_else(|| rule_in_header(text));
        rule = named.and_then(|named| named.split(':').next()).map(String::from).or(rule.take());
        text.starts_with(['#', '['])
    })?;
    Ok(rule)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_pattern_takes_no_other_with_it() {
        for (stream, expected) in [
            ("xs4_33\nhello\nxq4_153\nxp2_7", "1:4 2:bad 3:5 4:3"),
            ("hello\nbo$2bo$3o!\nsoup\n3o!", "1:bad 2:5 3:bad 4:3"),
            ("x = 3, y = 2\n3o$?\nxs4_33\nxp2_7", "1:bad 3:4 4:3"),
            ("x = 3, y = 2\n3o$?\n#N Next\n#C Its own\nx = 3, y = 1\n3o!", "1:bad 3:3"),
            // The rest of a damaged pattern is no pattern.
            ("x = 3, y = 2\nhello\n2o!\n3o$h\n2o!", "1:bad 4:bad"),
            ("#N Wrapped\n\n#C twice\n2o\no$\no!", "1:4"),
        ] {
            let mut found = Vec::new();
            let take = |text: Unread| {
                let population = |loaded: Loaded| loaded.document.world.pattern().population().to_string();
                let result = text.read(&ReadOptions::default()).map_or("bad".into(), population);
                found.push(format!("{}:{result}", text.line()));
                true
            };
            for_each_pattern(stream.as_bytes(), take).unwrap();
            assert_eq!(found.join(" "), expected, "{stream}");
        }
    }

    #[test]
    fn a_post_gives_each_pattern_with_its_own_comments() {
        let post = "Look!\n[code]#N One\nx = 3, y = 1\n3o!\n#C [[ ZOOM 8 ]][/code]\nOr this: x = 2.\n\n\
            > ```\n> #N Two\n\n> x = 2, y = 2, rule = B36/S23\n> 2o$\n> 2o!\n> ```\n#N Three\nx = 1, y = 1\no!\nBye!";
        let read = |pattern: &Unread| {
            let document = pattern.read(&ReadOptions::default()).unwrap().document;
            format!("{:?} {} {:?}", document.name, document.world.pattern().population(), document.comments)
        };
        let expected = [r#"Some("One") 3 ["[[ ZOOM 8 ]]"]"#, r#"Some("Two") 4 []"#, r#"Some("Three") 1 []"#];
        for most in 0..=3 {
            let patterns = patterns_in_post(post.as_bytes(), most).unwrap();
            assert_eq!(Vec::from_iter(patterns.iter().map(read)), expected[..most]);
        }
    }

    #[test]
    fn the_named_rule_is_that_above_the_cells() {
        for (text, rule) in [
            ("#C A loop\nx = 1, y = 1, rule = Codd:T9,9\nA!", Some("Codd")),
            ("[M2] (golly 4.2)\n#R WireWorld\n1 0 0 0 1\n", Some("WireWorld")),
            ("#MCell 4.20\n#RULE 345/2/4\n#L 3A\n", Some("345/2/4")),
            ("x = 1, y = 1\no!\nx = 1, y = 1, rule = Codd", None),
        ] {
            assert_eq!(named_rule(text.as_bytes()).unwrap().as_deref(), rule);
        }
    }
}
