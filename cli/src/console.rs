//! The standard streams, and how a result becomes a message and an exit status.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use anyhow::Result;
use lifeboard_formats::quoting::printable;
use lifeboard_formats::{Error, ErrorKind};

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

/// Ends a command that answers a question as `grep` does: with status 0 for yes, 1 for no, and 2 for trouble.
pub(crate) fn answer_by_status(answer: Result<bool>) -> Result<()> {
    match answer {
        Ok(true) => Ok(()),
        Ok(false) => Err(Exit { status: 1, cause: None }.into()),
        Err(error) if error.is::<clap::Error>() || is_closed_pipe(&error) => Err(error),
        Err(error) => Err(Exit { status: 2, cause: Some(error) }.into()),
    }
}

/// Wrong usage that only shows once the arguments are taken together. Its exit status is 2.
pub(crate) fn usage(message: impl Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")).into()
}

/// The file that an argument names. One that is missing or `-` stands for stdin or stdout, and names none.
pub(crate) fn named_file(argument: Option<&Path>) -> Option<&Path> {
    argument.filter(|&file| file != "-")
}

/// What messages call an input.
pub(crate) fn input_name(file: Option<&Path>) -> &Path {
    named_file(file).unwrap_or(Path::new("stdin"))
}

/// Opens the file that an argument names, or else gives stdin.
pub(crate) fn open_input<'a>(file: Option<&Path>, stdin: &'a mut dyn BufRead) -> Result<Box<dyn Read + 'a>, Error> {
    match named_file(file) {
        Some(file) => Ok(Box::new(File::open(file).map_err(|error| Error::from(error).in_file(file))?)),
        None => Ok(Box::new(stdin)),
    }
}

/// A stream whose reader may leave, after which what is written is dropped.
struct Optional<'a>(&'a mut dyn Write);

fn unless_closed<T>(result: io::Result<T>, instead: T) -> io::Result<T> {
    result.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(instead) } else { Err(error) })
}

impl Write for Optional<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        || error.downcast_ref::<Error>().is_some_and(|error| error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe))
}

impl Console<'_> {
    /// Writes a line to stderr. If even that fails, there is nobody left to tell.
    pub(crate) fn remark(&mut self, message: impl Display) {
        let _ = writeln!(self.stderr, "{}", printable(&message.to_string()));
    }

    pub(crate) fn warn(&mut self, message: impl Display) {
        self.remark(format_args!("life: warning: {message}"));
    }

    /// Does work whose results are files. What it prints is only about them, so a closed stdout does not end it.
    pub(crate) fn working_on_files<T>(&mut self, work: impl FnOnce(&mut Console) -> T) -> T {
        let (stdin, stdout, stderr) = (&mut *self.stdin, &mut Optional(self.stdout), &mut *self.stderr);
        work(&mut Console { stdin, stdout, stderr, ..*self })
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
