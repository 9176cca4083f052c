//! `life render`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use lifeboard_engine::Count;
use lifeboard_formats::render::{Color, ImageFormat, RenderOptions};
use lifeboard_formats::save::{Content, Destination};
use lifeboard_formats::{Document, Error};

use crate::Console;
use crate::batch::Batch;
use crate::console::{named_file, usage};
use crate::options::{
    Inputs, TuningOptions, View, board_help, one_of, parse_count, parse_positive, parse_size, short_help,
};
use crate::saving::{frame_file, is_input, is_numbered, save, save_or_print, unpacked_name};

#[derive(Clone, Copy, PartialEq)]
enum Background {
    Transparent,
    Of(Color),
}

fn parse_background(text: &str) -> Result<Background, Error> {
    if text.eq_ignore_ascii_case("transparent") {
        Ok(Background::Transparent)
    } else {
        text.parse().map(Background::Of)
    }
}

/// Refuses a picture that would replace the one that it was drawn from.
fn spare_input(file: &Path, input: Option<&Path>) -> Result<()> {
    ensure!(!is_input(file, input), "{}: this is the input, and was not replaced", file.display());
    Ok(())
}

/// Draw patterns as PNG or SVG pictures, or as animated GIFs
///
/// An animation shows where something happens, and lets spaceships that leave it fly out of the picture.
#[derive(Args)]
#[command(after_help = "Examples:
  life render gun.rle -o gun.png --cell-size 12
  life render gun.rle --loop -o gun.gif --alive gold --dead '#101820'
  life render puffer.rle -g 300 --follow --fit 1280x720 -o 'frame-{gen}.png'
  life render patterns/ --fit 128x128 --output-dir thumbnails/
  life render breeder.mc -g 2^20 -o breeder.png")]
#[command(mut_args = board_help(
    "Centre the pattern on a board of this size, which is run and drawn whole",
    "The dead cells shown around a pattern of the plane [default: 1]. With --edges, they are part of a board",
))]
#[command(mut_args = short_help("--output --output-dir --generations --loop --follow --every --cell-size --fit --alive --dead"))]
pub(crate) struct Render {
    /// The picture: a .png, .svg or .gif file, or - for stdout. A name that holds {gen} gets a file for each frame
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, required_unless_present = "output_dir")]
    output: Option<PathBuf>,
    /// Write each input into this folder, carrying on past bad files; subfolders keep their layout
    #[arg(long, value_name = "DIR", conflicts_with = "output", value_hint = ValueHint::DirPath)]
    output_dir: Option<PathBuf>,
    /// The kind of picture [default: by the output's extension, and png in a folder]
    #[arg(long, value_name = "KIND", value_parser = one_of::<ImageFormat>())]
    to: Option<ImageFormat>,
    /// An animation shows the start and N more generations; one PNG or SVG shows the last of them
    #[arg(short, long, value_name = "N", value_parser = parse_count, default_value = "0")]
    generations: Count,
    /// Animate one period of an object, a gun or a puffer, so that it repeats without a seam
    #[arg(long = "loop", conflicts_with = "generations")]
    seamless: bool,
    /// Move the frame along with a spaceship or a puffer, or else with the middle of the pattern
    #[arg(long)]
    follow: bool,
    /// The generations from one frame to the next
    #[arg(long, value_name = "K", value_parser = parse_positive, default_value = "1")]
    every: Count,
    /// How long each frame of a GIF is shown, in milliseconds
    #[arg(long, value_name = "MS", default_value = "100")]
    delay: u32,
    /// The pixels along a cell's side [default: enlarged or reduced to a sensible picture]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    cell_size: Option<u32>,
    /// Make the picture exactly this many pixels wide and high, with the largest cells that fit
    #[arg(long, value_name = "WxH", value_parser = parse_size, conflicts_with = "cell_size")]
    fit: Option<(u64, u64)>,
    #[command(flatten)]
    view: View,
    /// Draw lines between the cells [default: if they are 6 pixels or more]
    #[arg(long, overrides_with = "no_grid")]
    grid: bool,
    /// Draw no lines between the cells
    #[arg(long)]
    no_grid: bool,
    /// The colour of live cells, as in CSS: navy, #1e90ff [default: the rule's, if it has one]
    #[arg(long, value_name = "COLOR")]
    alive: Option<Color>,
    /// The colour of dead cells, or transparent [default: the rule's, if it has one]
    #[arg(long, value_name = "COLOR", value_parser = parse_background)]
    dead: Option<Background>,
    /// The colour of the lines
    #[arg(long, value_name = "COLOR", alias = "grid-colour")]
    grid_color: Option<Color>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    tuning: TuningOptions,
}

impl Render {
    fn format(&self) -> Result<ImageFormat> {
        let format = match (self.to, &self.output) {
            (Some(format), _) => format,
            (None, None) => ImageFormat::Png,
            (None, Some(file)) => ImageFormat::from_path(file)
                .ok_or_else(|| usage("the output must end in .png, .svg or .gif, or --to must say which"))?,
        };
        if (self.seamless || self.follow)
            && format != ImageFormat::Gif
            && !self.output.as_deref().is_some_and(is_numbered)
        {
            return Err(usage("--loop and --follow are for animations: a GIF, or frames whose name holds {gen}"));
        }
        Ok(format)
    }

    fn load(&self, file: Option<&Path>, console: &mut Console) -> Result<(Document, RenderOptions)> {
        let usual = RenderOptions::default();
        let document = self.inputs.reading.load(file, console)?.document;
        let colors = usual.colors(document.world.rule());
        let options = RenderOptions {
            cell_size: self.cell_size,
            grid: (self.grid || self.no_grid).then_some(self.grid),
            alive: self.alive.unwrap_or(colors[1]),
            dead: if let Some(Background::Of(color)) = self.dead { color } else { colors[0] },
            rule_colors: false,
            grid_color: self.grid_color,
            margin: self.inputs.reading.space.margin.unwrap_or(usual.margin),
            generations: self.generations.clone(),
            every: self.every.clone(),
            delay: Duration::from_millis(self.delay.into()),
            fit: self.fit.map(|(width, height)| [width, height].map(|length| length.try_into().unwrap_or(u32::MAX))),
            view: self.view.window.clone(),
            follow: self.follow,
            seamless: self.seamless,
            transparent: self.dead == Some(Background::Transparent),
            tuning: self.tuning.with_progress("", console),
        };
        Ok((document, options))
    }

    fn render_all(&self, batch: &Batch, folder: &Path, format: ImageFormat, console: &mut Console) -> Result<()> {
        let mut outputs = batch.outputs_in(folder, Content::Picture)?;
        batch.run(
            "drawn",
            self.tuning.tuning().threads,
            console,
            |input, console| {
                let ((document, options), mut picture) = (self.load(Some(&input.path), console)?, Vec::new());
                options.render(&document, format, &mut picture)?;
                Ok(picture)
            },
            |input, picture, _| {
                let extension = <&str>::from(format);
                let name = unpacked_name(&input.name).unwrap_or(input.name.clone()).with_extension(extension);
                let file = folder.join(name);
                spare_input(&file, Some(&input.path))?;
                Ok(save(&outputs.open(&file, &input.path)?, |out| Ok(out.write_all(&picture)?))?)
            },
        )
    }

    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let (format, folder) = (self.format()?, self.output_dir.as_deref());
        if let Some((batch, folder)) = self.inputs.batch_into(folder, console)?.zip(folder) {
            return self.render_all(&batch, folder, format, console);
        }
        let file = named_file(self.output.as_deref());
        file.map_or(Ok(()), |file| spare_input(file, self.inputs.first()))?;
        let frames = file.filter(|file| is_numbered(file));
        let destination =
            file.filter(|_| frames.is_none()).map(|file| Destination::open(file, Content::Picture)).transpose()?;
        let (document, options) = self.load(self.inputs.first(), console)?;
        if let Some(file) = frames {
            return Ok(options.render_frames(&document, format, |generation, picture| {
                let file = frame_file(file, generation);
                spare_input(&file, self.inputs.first()).map_err(std::io::Error::other)?;
                save(&Destination::open(file, Content::Picture)?, |out| Ok(out.write_all(picture)?))
            })?);
        }
        Ok(save_or_print(destination.as_ref(), console, |out| options.render(&document, format, out))?)
    }
}
