//! `life` with no arguments holds the dialogue on its standard streams.

use std::io::{BufRead, Read};

use anyhow::{Result, bail};
use lifeboard_formats::dialogue::Terminal;

use crate::Console;

/// No path or number that anyone means is longer.
const MAX_ANSWER_LENGTH: u64 = 1 << 16;

impl Terminal for Console<'_> {
    type Error = anyhow::Error;

    fn read_line(&mut self, prompt: &str) -> Result<Vec<u8>> {
        self.print(prompt)?;
        self.stdout.flush()?;
        let mut answer = Vec::new();
        match self.stdin.take(MAX_ANSWER_LENGTH).read_until(b'\n', &mut answer)? as u64 {
            0 => bail!("the input ended before the dialogue did; `life --help` lists the commands for scripts"),
            MAX_ANSWER_LENGTH => bail!("the answer is over the limit of 64 KiB"),
            _ => Ok(answer),
        }
    }

    fn print(&mut self, text: &str) -> Result<()> {
        Ok(self.stdout.write_all(text.as_bytes())?)
    }

    fn warn(&mut self, message: &str) -> Result<()> {
        Console::warn(self, message);
        Ok(())
    }
}
