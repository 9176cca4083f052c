//! `life run` on a NumPy array of many boards.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};

use anyhow::{Context, Result, ensure};
use lifeboard_engine::{Batch, Count, Size, Topology, Tuning};
use lifeboard_formats::report::Integer;
use lifeboard_formats::{Boards, Format, Output};
use serde::Serialize;

use super::Run;
use crate::Console;
use crate::advice::{explain, suggest};
use crate::console::{input_name, named_file, usage};
use crate::progress::Progress;
use crate::report::write_json;
use crate::saving::{is_input, is_numbered, save};

#[derive(Serialize)]
struct Frame {
    generation: Integer,
    populations: Vec<usize>,
}

impl Run {
    /// Whether the options ask for nothing but the later boards, as an array or as their populations.
    fn suits_boards(&self, console: &Console) -> Result<bool> {
        let (space, output) = (&self.input.reading.space, &self.output);
        let is_array = Output::new(Format::Npy, output.wishes(space.sets(), console)?).format() == Format::Npy;
        let is_whole = self.view.window.is_none() && space.margin.is_none() && self.generations.back.is_zero();
        Ok(is_array && is_whole && !self.csv && !output.notes.are_given() && !output.file().is_some_and(is_numbered))
    }

    /// The boards of the input, if that is an array of three dimensions. One board alone may also be run as a pattern.
    pub(super) fn boards(&self, console: &mut Console) -> Result<Option<Boards>> {
        let (name, suits) = (input_name(self.input.file.as_deref()), self.suits_boards(console)?);
        let mut file;
        let source: &mut dyn BufRead = match named_file(self.input.file.as_deref()) {
            Some(path) if path.is_file() => {
                file = BufReader::new(File::open(path).with_context(|| path.display().to_string())?);
                &mut file
            }
            None if !console.typing => console.stdin,
            _ => return Ok(None),
        };
        match source.fill_buf().ok().and_then(Boards::count_in) {
            None => Ok(None),
            Some(1) if !suits || self.output.json || self.every.is_some() => Ok(None),
            Some(count) if !suits => Err(usage(format!(
                "{} has {count} boards, which go forward together into one .npy; --rule, --edges, --every and --json apply to them",
                name.display()
            ))),
            Some(_) => {
                let empty = self.input.reading.space.empty_world()?;
                Ok(Some(Boards::read(source, empty.rule()).map_err(|error| suggest(error.in_file(name)))?))
            }
        }
    }

    fn batch(&self, size: Size) -> Result<Batch> {
        let space = &self.input.reading.space;
        let empty = space.apply(space.empty_world()?.with_topology(Topology::Bounded(size)))?;
        ensure!(
            empty.topology().size() == Some(size),
            "the boards are {size}, and cannot lie on the {}",
            empty.topology()
        );
        Ok(Batch::new(empty.rule(), empty.topology())?)
    }

    pub(super) fn run_boards(
        &self,
        Boards { size, mut states, is_bright }: Boards,
        console: &mut Console,
    ) -> Result<()> {
        let (batch, destination, cells) =
            (self.batch(size)?, self.output.open()?, (size.width() * size.height()) as usize);
        if destination.is_none() && !self.output.json && console.columns.is_some() {
            return Err(usage("npy is binary; write it to a file or a pipe"));
        }
        let replaces_input = self.output.file().is_some_and(|file| is_input(file, self.input.file.as_deref()));
        if replaces_input && self.every.is_some() && !self.output.force {
            return Err(usage("with --every the result has an axis of time, and cannot take the place of the input"));
        }
        if matches!(size.width(), 3 | 4) && size.height() > 4 {
            console.warn(format_args!(
                "the array is run as boards of {size}; if it is a picture in colour, save one channel"
            ));
        }
        let frames = self.frame_count()?;
        let shape =
            Vec::from_iter(self.every.as_ref().map(|_| frames).into_iter().chain([(states.len() / cells) as u64]));
        let progress = Progress::new(console.interactive);
        let (mut later, mut reached) = (Vec::new(), Count::default());
        later.try_reserve_exact(states.len()).context("the boards do not fit in memory twice")?;
        later.resize(states.len(), 0);

        let mut write = |out: &mut dyn Write, json: &mut dyn Write| {
            if self.takes_pattern() {
                Boards::write_header(&shape, size, &mut *out)?;
            }
            for target in self.targets(&Count::default()) {
                let step = target.checked_sub(&reached).unwrap_or_default();
                let whole = [Count::default(), self.generations.forward.clone()];
                let tuning = Tuning {
                    control: progress.control_for_step([reached.clone(), step.clone()], whole),
                    ..self.tuning.tuning()
                };
                batch.advance(&states, step, &mut later, &tuning).map_err(explain)?;
                std::mem::swap(&mut states, &mut later);
                if is_bright {
                    later.iter_mut().zip(&states).for_each(|(bright, state)| *bright = state * u8::MAX);
                }
                out.write_all(if is_bright { &later } else { &states })?;
                if self.output.json {
                    let population = |board: &[u8]| board.iter().filter(|&&state| state != 0).count();
                    write_json(
                        json,
                        &Frame {
                            generation: (&target).into(),
                            populations: states.chunks(cells).map(population).collect(),
                        },
                    )?;
                }
                reached = target;
            }
            anyhow::Ok(())
        };
        match &destination {
            Some(destination) => {
                Ok(save(destination, |out| Ok(write(out, console.stdout).map_err(std::io::Error::other)?))?)
            }
            None if self.output.json => write(&mut std::io::sink(), console.stdout),
            None => write(console.stdout, &mut std::io::sink()),
        }
    }
}
