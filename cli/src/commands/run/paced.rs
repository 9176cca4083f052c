//! Gathers many small results into few writes, without keeping a reader waiting.

use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

pub(super) const INTERVAL: Duration = Duration::from_millis(20);
const BUFFER_BYTES: usize = 64 << 10;

/// A buffer that ignores a flush within [`INTERVAL`] of the last.
pub(super) struct Paced<W: Write> {
    out: BufWriter<W>,
    due: Instant,
}

impl<W: Write> Paced<W> {
    pub(super) fn new(out: W) -> Self {
        Self { out: BufWriter::with_capacity(BUFFER_BYTES, out), due: Instant::now() }
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl<W: Write> Write for Paced<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let now = Instant::now();
        if now < self.due {
            return Ok(());
        }
        self.due = now + INTERVAL;
        self.out.flush()
    }
}
