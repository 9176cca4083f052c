//! `life render`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum, ValueHint};
use lifeboard_engine::Count;
use lifeboard_formats::{Color, Content, Destination, ImageFormat, RenderOptions};

use crate::console::usage;
use crate::options::{Input, TuningOptions, board_help, parse_count, parse_positive, save};
use crate::progress::Progress;
use crate::{Console, interrupt};

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Png,
    Svg,
    Gif,
}

/// Draw a pattern as a PNG or SVG picture, or as an animated GIF
#[derive(Args)]
#[command(after_help = "Examples:
  life render gun.rle -o gun.png --cell-size 12
  life render gun.rle -g 59 -o gun.gif --alive gold --dead '#101820'
  life render breeder.mc -g 2^20 -o breeder.png")]
#[command(mut_args = board_help(
    "Centre the pattern on a board of this size, which is run and drawn whole",
    "The dead cells shown around a pattern of the plane [default: 1]. With --edges, they are part of a board",
))]
pub(crate) struct Render {
    /// The picture: a .png, .svg or .gif file, or - for stdout
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// The kind of picture [default: by the output's extension]
    #[arg(long, value_name = "KIND")]
    to: Option<Kind>,
    /// A GIF shows the start and N more generations; a PNG or SVG shows the last of them
    #[arg(short, long, value_name = "N", value_parser = parse_count, default_value = "0")]
    generations: Count,
    /// The generations from one frame of a GIF to the next
    #[arg(long, value_name = "K", value_parser = parse_positive, default_value = "1")]
    every: Count,
    /// How long each frame of a GIF is shown, in milliseconds
    #[arg(long, value_name = "MS", default_value = "100")]
    delay: u32,
    /// The pixels along a cell's side [default: enlarged or reduced to a sensible picture]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    cell_size: Option<u32>,
    /// Draw lines between the cells [default: if they are 6 pixels or more]
    #[arg(long, overrides_with = "no_grid")]
    grid: bool,
    /// Draw no lines between the cells
    #[arg(long)]
    no_grid: bool,
    /// The colour of live cells, as in CSS: navy, #1e90ff [default: the rule's, if it has one]
    #[arg(long, value_name = "COLOR")]
    alive: Option<Color>,
    /// The colour of dead cells [default: the rule's, if it has one]
    #[arg(long, value_name = "COLOR")]
    dead: Option<Color>,
    /// The colour of the lines
    #[arg(long, value_name = "COLOR", alias = "grid-colour")]
    grid_color: Option<Color>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    tuning: TuningOptions,
}

impl Render {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let format = match self.to {
            Some(Kind::Png) => ImageFormat::Png,
            Some(Kind::Svg) => ImageFormat::Svg,
            Some(Kind::Gif) => ImageFormat::Gif,
            None => ImageFormat::from_path(&self.output)
                .ok_or_else(|| usage("the output must end in .png, .svg or .gif, or --to must say which"))?,
        };
        let destination =
            (self.output != Path::new("-")).then(|| Destination::open(&self.output, Content::Picture)).transpose()?;
        let mut options = RenderOptions::default()
            .with_generations(self.generations)
            .with_every(self.every)
            .with_delay(Duration::from_millis(self.delay.into()))
            .with_tuning(self.tuning.tuning());
        options.cell_size = self.cell_size;
        options.grid = (self.grid || self.no_grid).then_some(self.grid);
        options.grid_color = self.grid_color;
        options.margin = self.input.reading.space.margin.unwrap_or(options.margin);

        let document = self.input.load(console)?.document;
        let usual = options.colors(document.world.rule());
        let options = options.with_dead(self.dead.unwrap_or(usual[0])).with_alive(self.alive.unwrap_or(usual[1]));
        let mut progress = Progress::new(console.interactive);
        let mut render = |out: &mut dyn std::io::Write| {
            options.render_while(&document, format, out, |share| {
                progress.show(|| (share, String::new()));
                !interrupt::is_pending()
            })
        };
        Ok(match &destination {
            Some(destination) => save(destination, render),
            None => render(console.stdout),
        }?)
    }
}
