//! `life run --every` into one NumPy array.

use std::io::{self, Write};

use anyhow::{Result, anyhow, ensure};
use lifeboard_engine::{Count, Rect, Universe, World};
use lifeboard_formats::{Document, Format};

use super::Run;
use crate::Console;
use crate::advice::explain;
use crate::progress::Progress;
use crate::saving::save;

impl Run {
    pub(super) fn frame_count(&self) -> Result<u64> {
        let last = self.generations.forward.checked_sub(&1u8.into()).zip(self.every.clone());
        let frames = last.map_or(1u8.into(), |(last, every)| last / every + Count::from(2u8));
        u64::try_from(&frames).map_err(|_| anyhow!("an array cannot hold 2^64 frames"))
    }

    /// The view, or the board, or else the bounds of all frames, which a first run finds.
    fn window(&self, world: &World, frames: u64, console: &mut Console) -> Result<Rect> {
        if let Some(rect) = self.view.window.clone().or(world.topology().size().map(|size| size.rect())) {
            return Ok(rect);
        }
        let mut universe = Universe::with_tuning(world.clone(), self.tuning.tuning()).map_err(explain)?;
        let (mut all, progress) = (None::<Rect>, Progress::new(console.interactive));
        for target in self.targets(world.generation()) {
            self.advance(&mut universe, world.generation(), &target, &progress, console)?;
            if let Some(bounds) = universe.bounds() {
                all = Some(all.as_ref().unwrap_or(&bounds).union(&bounds));
            }
            // Past its limit the writer will refuse the array, however the run goes on.
            let bytes = all.as_ref().map_or(1.0, |all| all.width.to_f64() * all.height.to_f64()) * frames as f64;
            if bytes > lifeboard_formats::MAX_OUTPUT_BYTES as f64 {
                break;
            }
        }
        Ok(self.input.reading.space.extent_with_margin(all, world.topology()))
    }

    pub(super) fn write_array(&self, document: &Document, source: Format, console: &mut Console) -> Result<()> {
        let (world, destination) = (&document.world, self.output.open()?);
        let frames = self.frame_count()?;
        let window = self.window(world, frames, console)?;
        let mut universe = Universe::with_tuning(world.clone(), self.tuning.tuning()).map_err(explain)?;
        let (mut targets, progress) = (self.targets(world.generation()), Progress::new(console.interactive));
        let mut next = |console: &mut Console| {
            let target = targets.next().unwrap_or_default();
            ensure!(self.advance(&mut universe, world.generation(), &target, &progress, console)?, "interrupted");
            let frame = universe.world().map_err(explain)?;
            self.describe_result(
                &document.with_world(self.framed(frame.clone(), Format::Npy)?),
                source,
                Format::Npy,
                console,
            )?;
            Ok(frame)
        };
        let mut write = |out: &mut dyn Write, console: &mut Console| {
            let next = || next(console).map_err(|error| io::Error::other(error).into());
            lifeboard_formats::write_array(frames, &window, next, out)
        };
        Ok(match &destination {
            Some(destination) => save(destination, |out| write(out, console)),
            None => {
                // The array takes stdout, and then nothing else does.
                let (stdin, stdout, stderr) = (&mut *console.stdin, &mut io::sink(), &mut *console.stderr);
                write(console.stdout, &mut Console { stdin, stdout, stderr, ..*console })
            }
        }?)
    }
}
