//! A pattern that is given by a word: its name, its apgcode, or the runs of its RLE.

use lifeboard_engine::analysis::Apgcode;
use lifeboard_engine::{NamedPattern, World};

use crate::codec::{ReadOptions, write};
use crate::document::{Document, Loaded};
use crate::error::Error;
use crate::format::Format;

/// Whether a word is the runs of an RLE, such as `2o$o!`.
fn is_runs(word: &str) -> bool {
    word.strip_suffix('!')
        .is_some_and(|runs| runs.chars().all(|mark| mark.is_ascii_alphanumeric() || "$.".contains(mark)))
}

/// The text of a file that would hold the pattern of this name, apgcode or runs, and its format.
fn built_in(word: &str) -> Option<(Vec<u8>, Option<Format>)> {
    let Some(known) = NamedPattern::find(word) else {
        return (Apgcode::is_meant_by(word) || is_runs(word))
            .then(|| (word.into(), is_runs(word).then_some(Format::Rle)));
    };
    let (mut document, mut text) = (Document::new(World::new(known.pattern())), Vec::new());
    document.name = Some(known.name.into());
    document.author = known.discoverer.map(String::from);
    document.comments.extend(known.description.map(String::from));
    document.comments.extend(known.year.map(|year| format!("Found in {year}.")));
    document.comments.extend(known.signal.map(|signal| format!("It takes {signal}")));
    document.comments.extend(known.repeat_time.map(|time| format!("Its repeat time is {time}.")));
    document.comments.extend(known.delay.map(|time| format!("The Herschel comes out after {time} generations.")));
    write(&document, Format::Rle, &mut text).ok().map(|_| (text, None))
}

impl ReadOptions {
    /// Reads the pattern that a word stands for, if it is a built-in name, an apgcode or runs such as `2o$o!`.
    pub fn read_word(&self, word: &str) -> Option<Result<Loaded, Error>> {
        let (text, format) = built_in(word)?;
        let mut options = Self { format, marks: None, ..self.clone() };
        options.rule_folders.insert(0, ".".into());
        Some(options.read(&text[..]).map(|loaded| Loaded { format: Format::Rle, ..loaded }))
    }
}
