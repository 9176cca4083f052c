//! `life convert`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum, ValueHint};
use lifeboard_engine::{Point, Rect, Transform, World};
use lifeboard_formats::report::Summary;
use lifeboard_formats::save::Content;
use lifeboard_formats::{Document, Format, Loaded, Output, WriteOptions};

use crate::batch::Outputs;
use crate::console::input_name;
use crate::folders::Listed;
use crate::options::{Inputs, OutputOptions, board_help, parse_point, parse_rect, short_help};
use crate::report::{Origin, Style};
use crate::saving::{unpacked_name, write_pattern};
use crate::{Console, orientation};

fn parse_rotation(text: &str) -> Result<Transform, &'static str> {
    match text.parse::<i32>().map(|degrees| degrees.rem_euclid(360)) {
        Ok(0) => Ok(Transform::Identity),
        Ok(90) => Ok(Transform::Rotate90),
        Ok(180) => Ok(Transform::Rotate180),
        Ok(270) => Ok(Transform::Rotate270),
        _ => Err("expected a multiple of 90, such as 90, 180 or -90"),
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Flip {
    Horizontal,
    Vertical,
    Diagonal,
    Antidiagonal,
}

/// Write patterns in another format, cropped, turned or moved if you like
///
/// The cells are first cropped, then turned, and then shifted.
#[derive(Args)]
#[command(after_help = "Examples:
  life convert gun.rle -o gun.cells
  life convert glider.rle --rotate 90 --margin 5 --to grid
  life convert huge.mc --crop 0,0,100x100 --shift -50,-50 -o part.rle
  life convert patterns/ --to mc --output-dir converted/")]
#[command(mut_args = board_help(
    "Centre the pattern on a board of this size, before it is turned",
    "Make a pattern of the plane a board: its bounds, and N dead cells on each side",
))]
#[command(mut_args = short_help("--crop --rotate --flip --shift --output-dir --margin --output --to"))]
pub(crate) struct Convert {
    /// Keep the cells in this window, in their places
    #[arg(long, value_name = "X,Y,WxH", value_parser = parse_rect, allow_hyphen_values = true)]
    crop: Option<Rect>,
    /// Turn clockwise by 90, 180 or 270, or the other way by -90. The bounds keep their top-left cell, and a board turns as a whole
    #[arg(long, value_name = "DEGREES", value_parser = parse_rotation, allow_negative_numbers = true)]
    rotate: Option<Transform>,
    /// Mirror, after any turn; horizontal swaps left and right
    #[arg(long, value_name = "AXIS")]
    flip: Option<Flip>,
    /// Take one fixed choice of the turns and flips that the rule allows, with its bounds at (0, 0)
    #[arg(long, conflicts_with_all = ["rotate", "flip"])]
    canonical: bool,
    /// Move the cells so far right and down
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    shift: Option<Point>,
    /// Write each input into this folder, carrying on past bad files; subfolders keep their layout
    #[arg(long, value_name = "DIR", conflicts_with = "output", value_hint = ValueHint::DirPath)]
    output_dir: Option<PathBuf>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: OutputOptions,
}

impl Convert {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let folder = self.output_dir.as_deref();
        if let Some((batch, folder)) = self.inputs.batch_into(folder, console)?.zip(folder) {
            let mut outputs = batch.outputs_in(folder, Content::Pattern)?;
            // Nothing is read ahead: the disk sets the pace, and large patterns would pile up.
            let convert = |input, (), console: &mut Console| self.convert_one(input, folder, &mut outputs, console);
            return console.working_on_files(|console| batch.run("converted", None, console, |_, _| Ok(()), convert));
        }
        let (input, destination) = (self.inputs.first(), self.output.open()?);
        let (source, mut result, output) = self.convert(input, console)?;
        self.output.prepare(self.output.file(), (input, &source), &mut result, output)?;
        self.output.deliver(destination.as_ref(), &result, output, console)
    }

    /// A file as it was read, what comes of it, and the way to write that.
    fn convert(&self, file: Option<&Path>, console: &mut Console) -> Result<(Loaded, Document, Output)> {
        let reading = &self.inputs.reading;
        let wishes =
            WriteOptions { sets_position: self.shift.is_some(), ..self.output.wishes(reading.space.sets(), console)? };
        let source = reading.load(file, console)?;
        let name = input_name(file).display().to_string();
        let world = reading.space.with_margin(self.rearrange(source.document.world.clone(), &name, console)?)?;
        let output = self.output.choose(&source, &world, wishes, console);
        let result = source.document.with_world(world);
        Ok((source, result, output))
    }

    fn rearrange(&self, mut world: World, name: &str, console: &mut Console) -> Result<World> {
        if let Some(window) = &self.crop {
            let inside = world.pattern().crop(window);
            world = world.with_pattern(inside);
        }
        let flip = self.flip.map(|flip| match flip {
            Flip::Horizontal => Transform::FlipHorizontal,
            Flip::Vertical => Transform::FlipVertical,
            Flip::Diagonal => Transform::FlipDiagonal,
            Flip::Antidiagonal => Transform::FlipAntidiagonal,
        });
        world = if self.canonical {
            orientation::canonical(world)?
        } else {
            orientation::turned(world, &Vec::from_iter(self.rotate.into_iter().chain(flip)), name, console)?
        };
        let Some(offset) = &self.shift else { return Ok(world) };
        let moved = orientation::placed(&world.pattern().shift(offset), world.topology(), name)?;
        Ok(world.with_pattern(moved))
    }

    /// The name of an input's output: the same, unless that would now be the name of another format.
    fn output_name(&self, name: &Path, source: &Loaded, format: Format) -> PathBuf {
        let is_unwrapped = !source.omitted.is_empty() && Format::from_path(name) != Some(format);
        if self.output.to.is_none() && format == source.format && !is_unwrapped {
            return name.into();
        }
        unpacked_name(name).as_deref().unwrap_or(name).with_extension(format.extension())
    }

    fn convert_one<'a>(
        &self,
        input: &'a Listed,
        folder: &Path,
        outputs: &mut Outputs<'a>,
        console: &mut Console,
    ) -> Result<()> {
        let (source, mut result, output) = self.convert(Some(&input.path), console)?;
        let file = folder.join(self.output_name(&input.name, &source, output.format()));
        let destination = outputs.open(&file, &input.path)?;
        self.output.prepare(Some(&file), (Some(&input.path), &source), &mut result, output)?;
        let result = self.output.notes.apply(result);
        for warning in write_pattern(Some(&destination), &result, output, false, console)? {
            console.warn(format_args!("{}: {warning}", file.display()));
        }
        if self.output.json {
            Style::JSON
                .format(Origin { path: Some(&input.path), line: None }, &Summary::of(&result, output.format()))?
                .print(false, console.stdout)?;
        }
        Ok(())
    }
}
