//! Names, authors and comments, in the two ways that formats mark them: by a letter (`#N Glider`) or by a label
//! (`!Name: Glider`).

use std::io::Write;

use lifeboard_engine::Count;

use crate::document::Document;
use crate::error::Error;
use crate::limits;
use crate::text::lines::is_blank;

/// What a line takes in memory besides its text.
pub(crate) const LINE_OVERHEAD: usize = 32;
/// Golly cuts a line at 10,000 bytes and reads the rest as cells, so a note is wrapped well before that.
const MAX_NOTE_LENGTH: usize = 9900;
/// Our own tag in RLE and macrocell, for a board that came from a table and runs under B0: beyond its edges all is dead,
/// where Golly has the background.
const DEAD_BEYOND: &str = "Beyond-edges: dead";
const LABELS: [&str; 3] = ["Name:", "Author:", "Generation:"];

/// Splits the text after a `#` into its tag and the rest. The rest keeps any indentation after the first blank.
pub(crate) fn split_tag(text: &str) -> (&str, &str) {
    text.split_once(is_blank).unwrap_or((text, ""))
}

pub(crate) fn several_patterns() -> Error {
    Error::malformed("a second pattern begins here; a run of frames cannot be read as one pattern")
}

/// The notes of a file that is being read.
#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) name: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) comments: Vec<String>,
    /// From a `Generation:` label, which heads each frame of a run.
    pub(crate) generation: Option<Count>,
    /// Whether the file has the tag [`DEAD_BEYOND`].
    pub(crate) is_dead_beyond: bool,
    bytes: usize,
}

impl Notes {
    pub(crate) fn comment(&mut self, text: &str) -> Result<(), Error> {
        self.count(text)?;
        self.comments.push(text.into());
        Ok(())
    }

    /// Counts text against the limit on comments.
    pub(crate) fn count(&mut self, text: &str) -> Result<(), Error> {
        self.bytes += text.len() + LINE_OVERHEAD;
        if self.bytes > limits::COMMENTS { Err(limits::comments_too_long()) } else { Ok(()) }
    }

    /// Sets the name or the author. A second one becomes a comment.
    fn set(&mut self, field: fn(&mut Self) -> &mut Option<String>, text: &str) -> Result<(), Error> {
        let text = text.trim_start_matches(is_blank);
        if field(self).is_some() {
            return self.comment(text);
        }
        *field(self) = (!text.is_empty()).then(|| text.into());
        self.count(text)
    }

    /// Takes the text after the `#` of RLE or macrocell.
    pub(crate) fn lettered(&mut self, text: &str) -> Result<(), Error> {
        match split_tag(text) {
            _ if text == DEAD_BEYOND => {
                self.is_dead_beyond = true;
                Ok(())
            }
            ("N", name) => self.set(|notes| &mut notes.name, name),
            ("O", author) => self.set(|notes| &mut notes.author, author),
            ("C" | "c" | "D" | "", comment) => self.comment(comment),
            ("Generation:", _) => self.labelled(text),
            _ => self.comment(text),
        }
    }

    /// Takes the text after a comment's mark, which may begin with a label.
    pub(crate) fn labelled(&mut self, text: &str) -> Result<(), Error> {
        let [name, author, generation] = LABELS.map(|label| text.strip_prefix(label));
        if let Some(name) = name {
            self.set(|notes| &mut notes.name, name)
        } else if let Some(author) = author {
            self.set(|notes| &mut notes.author, author)
        } else if let Some(generation) = generation.and_then(|number| number.parse().ok()) {
            self.generation.replace(generation).map_or(Ok(()), |_| Err(several_patterns()))
        } else {
            self.comment(text.strip_prefix(' ').unwrap_or(text))
        }
    }
}

/// Text as one harmless line. Unicode's line separators go too, since some editors break there.
pub(crate) fn one_line(text: &str) -> String {
    let unsafe_mark = |mark: char| (mark.is_control() && mark != '\t') || matches!(mark, '\u{2028}' | '\u{2029}');
    text.replace(unsafe_mark, " ").trim_end_matches(is_blank).into()
}

/// A line of text in pieces that Golly can read, parted at a space where there is one.
fn wrapped(text: &str) -> Vec<String> {
    let line = one_line(text);
    let (mut pieces, mut rest) = (Vec::new(), line.as_str());
    while rest.len() > MAX_NOTE_LENGTH {
        let most = rest.floor_char_boundary(MAX_NOTE_LENGTH);
        let (piece, after) = rest.split_at(rest[..most].rfind(' ').filter(|&space| space > most / 2).unwrap_or(most));
        pieces.push(piece.into());
        rest = after.strip_prefix(' ').unwrap_or(after);
    }
    pieces.push(rest.into());
    pieces
}

/// The notes as they are written. What a name or an author has beyond one line opens the comments.
struct Written {
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
}

impl Written {
    fn of(document: &Document) -> Self {
        let mut comments = Vec::new();
        let [name, author] = [&document.name, &document.author].map(|note| {
            let mut pieces = wrapped(note.as_ref()?).into_iter();
            let first = pieces.next();
            comments.extend(pieces);
            first
        });
        comments.extend(document.comments.iter().flat_map(|comment| comment.split('\n')).flat_map(wrapped));
        Self { name, author, comments }
    }
}

/// Refuses notes that could not be read back.
pub(crate) fn check_length(document: &Document) -> Result<(), Error> {
    let Written { name, author, comments } = Written::of(document);
    let lines = name.into_iter().chain(author).chain(comments);
    let bytes: usize = lines.map(|line| line.len() + LINE_OVERHEAD).sum();
    if bytes > limits::COMMENTS { Err(limits::comments_too_long()) } else { Ok(()) }
}

fn write_line(out: &mut impl Write, line: std::fmt::Arguments) -> Result<(), Error> {
    Ok(writeln!(out, "{}", one_line(&line.to_string()))?)
}

/// The line that heads a frame, or gives the generation in a format with no other place for it.
pub(crate) fn write_generation(out: &mut impl Write, mark: &str, document: &Document) -> Result<(), Error> {
    write_line(out, format_args!("{mark}Generation: {}", document.world.generation()))
}

pub(crate) fn write_lettered(
    out: &mut impl Write,
    document: &Document,
    is_frame: bool,
    is_dead_beyond: bool,
) -> Result<(), Error> {
    if is_frame {
        write_generation(out, "#", document)?;
    }
    if is_dead_beyond {
        writeln!(out, "#{DEAD_BEYOND}")?;
    }
    let notes = Written::of(document);
    if let Some(name) = &notes.name {
        write_line(out, format_args!("#N {name}"))?;
    }
    if let Some(author) = &notes.author {
        write_line(out, format_args!("#O {author}"))?;
    }
    notes.comments.iter().try_for_each(|comment| write_line(out, format_args!("#C {comment}")))
}

/// Writes each note after `mark`, and returns whether there was any.
pub(crate) fn write_labelled(
    out: &mut impl Write,
    mark: &str,
    document: &Document,
    is_frame: bool,
) -> Result<bool, Error> {
    let notes = Written::of(document);
    if let Some(name) = &notes.name {
        write_line(out, format_args!("{mark}Name: {name}"))?;
    }
    if let Some(author) = &notes.author {
        write_line(out, format_args!("{mark}Author: {author}"))?;
    }
    let dated = is_frame || !document.world.generation().is_zero();
    if dated {
        write_generation(out, mark, document)?;
    }
    for comment in notes.comments {
        // The reader takes one space off, and sees no label behind it.
        let escape =
            if comment.starts_with(' ') || LABELS.iter().any(|label| comment.starts_with(label)) { " " } else { "" };
        write_line(out, format_args!("{mark}{escape}{comment}"))?;
    }
    Ok(dated || document.has_notes())
}
