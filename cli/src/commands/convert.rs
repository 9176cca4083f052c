//! `life convert`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum, ValueHint};
use lifeboard_engine::{Point, Rect, Transform, World};
use lifeboard_formats::{Content, Format, Loaded};

use crate::batch::Outputs;
use crate::folders::Listed;
use crate::options::{Inputs, Output, board_help, parse_point, parse_rect, take_rule_along};
use crate::report::Style;
use crate::saving::{unpacked_name, write_pattern};
use crate::summary::Summary;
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
    output: Output,
}

impl Convert {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let folder = self.output_dir.as_deref();
        if let Some((batch, folder)) = self.inputs.batch_into(folder, console)?.zip(folder) {
            let mut outputs = batch.outputs_in(folder, Content::Pattern)?;
            // Nothing is read ahead: the disk sets the pace, and large patterns would pile up.
            let convert = |input, (), console: &mut Console| self.convert_one(input, folder, &mut outputs, console);
            return batch.run("converted", None, console, |_, _| Ok(()), convert);
        }
        let destination = self.output.open()?;
        let mut loaded = self.load(self.inputs.first(), console)?;
        take_rule_along(&mut loaded.document, self.inputs.first(), self.output.file());
        let format = self.output.format(loaded.format, console)?;
        self.output.deliver(destination.as_ref(), &loaded.document, format, console)
    }

    fn load(&self, file: Option<&Path>, console: &mut Console) -> Result<Loaded> {
        let mut loaded = self.inputs.reading.load(file, console)?;
        let name = file.unwrap_or(Path::new("stdin")).display().to_string();
        let world = self.rearrange(loaded.document.world, &name, console)?;
        loaded.document.world = self.inputs.reading.space.with_margin(world)?;
        Ok(loaded)
    }

    fn rearrange(&self, mut world: World, name: &str, console: &mut Console) -> Result<World> {
        if let Some(window) = &self.crop {
            let inside = world.states().crop(window);
            world = world.with_states(inside);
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
        let moved = orientation::placed(&world.states().shift(offset), world.topology(), name, console)?;
        Ok(world.with_states(moved))
    }

    /// The name of an input's output: the same, with the extension of `--to` if that is given, or of the format that
    /// stands in for one that we do not write.
    fn output_name(&self, name: &Path, loaded: &Loaded) -> PathBuf {
        let misnamed = loaded.foreign && Format::from_path(name) != Some(loaded.format_for(name));
        let Some(format) = self.output.to.or(misnamed.then_some(loaded.format)) else { return name.into() };
        unpacked_name(name).as_deref().unwrap_or(name).with_extension(format.extension())
    }

    fn convert_one<'a>(
        &self,
        input: &'a Listed,
        folder: &Path,
        outputs: &mut Outputs<'a>,
        console: &mut Console,
    ) -> Result<()> {
        let mut loaded = self.load(Some(&input.path), console)?;
        let format = self.output.to.unwrap_or(loaded.format_for(&input.name));
        let output = folder.join(self.output_name(&input.name, &loaded));
        take_rule_along(&mut loaded.document, Some(&input.path), Some(&output));
        let destination = outputs.open(&output, &input.path)?;
        for warning in write_pattern(Some(&destination), &loaded.document, format, false, console)? {
            console.warn(format_args!("{}: {warning}", output.display()));
        }
        if self.output.json {
            Style::JSON
                .format(Some(&input.path), &Summary::of(&loaded.document, format))?
                .print(false, console.stdout)?;
        }
        Ok(())
    }
}
