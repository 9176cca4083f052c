//! The standard streams, and how a result becomes a message and an exit status.

use std::fmt::{self, Display};
use std::io::{self, BufRead, Write};
use std::path::Path;

use anyhow::Result;
use lifeboard_formats::ErrorKind;

/// Where a program reads and writes.
pub struct Console<'a> {
    /// Patterns and answers.
    pub stdin: &'a mut dyn BufRead,
    /// Results.
    pub stdout: &'a mut dyn Write,
    /// Errors and warnings.
    pub stderr: &'a mut dyn Write,
    /// Whether a person watches stderr, and so would like to see progress.
    pub interactive: bool,
    /// Whether stdin is a terminal.
    pub typing: bool,
    /// The width of stdout, if that is a terminal. It is 0 if the terminal does not tell.
    pub columns: Option<u16>,
}

/// Ends a command that has exit statuses of its own.
#[derive(Debug)]
pub(crate) struct Exit {
    pub(crate) status: u8,
    /// Without one, nothing is printed.
    pub(crate) cause: Option<anyhow::Error>,
}

impl Display for Exit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.as_ref().map_or(Ok(()), |cause| write!(formatter, "{cause:#}"))
    }
}

impl std::error::Error for Exit {}

/// Wrong usage that only shows once the arguments are taken together. Its exit status is 2.
pub(crate) fn usage(message: impl Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")).into()
}

/// Text that cannot move the cursor or change the colours of a terminal, nor reverse the line.
pub(crate) fn printable(text: &str) -> String {
    text.replace(
        |mark: char| mark.is_control() || matches!(mark, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'),
        " ",
    )
}

/// What messages call an input, which is stdin if it is missing or `-`.
pub(crate) fn input_name(file: Option<&Path>) -> &Path {
    file.filter(|&file| file != "-").unwrap_or(Path::new("stdin"))
}

/// A path as one word of a command that the user can paste into a shell, and that is not taken for an option.
pub(crate) fn shell_word(path: &Path) -> String {
    let name = if path.starts_with("-") || !path.to_string_lossy().starts_with('-') {
        path.into()
    } else {
        Path::new(".").join(path)
    };
    shlex::try_quote(&name.to_string_lossy()).map_or("FILE".into(), String::from)
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        || error
            .downcast_ref::<lifeboard_formats::Error>()
            .is_some_and(|error| error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe))
}

impl Console<'_> {
    /// Writes a line to stderr. If even that fails, there is nobody left to tell.
    pub(crate) fn remark(&mut self, message: impl Display) {
        let _ = writeln!(self.stderr, "{}", printable(&message.to_string()));
    }

    pub(crate) fn warn(&mut self, message: impl Display) {
        self.remark(format_args!("life: warning: {message}"));
    }

    pub(crate) fn finish(&mut self, program: &str, result: Result<()>) -> u8 {
        let Err(error) = result.and_then(|()| Ok(self.stdout.flush()?)) else { return 0 };
        if is_closed_pipe(&error) {
            return 0;
        }
        let (message, status) = match (error.downcast_ref::<clap::Error>(), error.downcast_ref()) {
            (Some(usage), _) => (usage.to_string(), 2),
            (_, Some(&Exit { status, cause: None })) => return status,
            (_, exit) => (format!("{program}: {error:#}"), exit.map_or(1, |exit| exit.status)),
        };
        message.lines().for_each(|line| self.remark(line));
        status
    }
}
