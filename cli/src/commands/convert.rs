//! `life convert`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum, ValueHint};
use lifeboard_engine::{Point, Transform};
use lifeboard_formats::{Content, Destination, Format, Loaded};

use crate::console::usage;
use crate::folders::{Listed, list_files};
use crate::options::{Output, Reading, board_help, explain, take_rule_along, unpacked_name, write_pattern};
use crate::progress::Progress;
use crate::report::Summary;
use crate::{Console, interrupt};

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
}

/// Write patterns in another format, turned or flipped if you like
#[derive(Args)]
#[command(after_help = "Examples:
  life convert gun.rle -o gun.cells
  life convert glider.rle --rotate 90 --margin 5 --to grid
  life convert patterns/ --to mc --output-dir converted/")]
#[command(mut_args = board_help(
    "Centre the pattern on a board of this size, before it is turned",
    "Make a pattern of the plane a board: its bounds, and N dead cells on each side",
))]
pub(crate) struct Convert {
    /// The patterns, or folders of them; stdin if there is none
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
    files: Vec<PathBuf>,
    /// Turn clockwise by 90, 180 or 270, or the other way by -90. The bounds keep their top-left cell, and a board turns as a whole
    #[arg(long, value_name = "DEGREES", value_parser = parse_rotation, allow_negative_numbers = true)]
    rotate: Option<Transform>,
    /// Mirror, after any turn; horizontal swaps left and right
    #[arg(long, value_name = "AXIS")]
    flip: Option<Flip>,
    /// Write each input into this folder, carrying on past bad files
    #[arg(long, value_name = "DIR", conflicts_with = "output", value_hint = ValueHint::DirPath)]
    output_dir: Option<PathBuf>,
    /// Also convert subfolders, whose layout --output-dir keeps
    #[arg(long, requires = "output_dir")]
    recursive: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    output: Output,
}

impl Convert {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        match (&self.output_dir, &self.files[..]) {
            (Some(_), []) => Err(usage("--output-dir needs the files to convert")),
            (Some(folder), _) => self.convert_all(folder, console),
            (None, [_, _, ..]) => Err(usage("several files need --output-dir; to name the output of one, use -o")),
            (None, [folder]) if folder.is_dir() => Err(usage("a folder of files needs --output-dir")),
            (None, file) => {
                let destination = self.output.open()?;
                let file = file.first().map(PathBuf::as_path);
                let mut loaded = self.load(file, console)?;
                take_rule_along(&mut loaded.document, file, self.output.file());
                self.output.deliver(destination.as_ref(), &loaded.document, self.output.format(loaded.format)?, console)
            }
        }
    }

    fn load(&self, file: Option<&Path>, console: &mut Console) -> Result<Loaded> {
        let mut loaded = self.reading.load(file, console)?;
        let flip = self.flip.map(|flip| match flip {
            Flip::Horizontal => Transform::FlipHorizontal,
            Flip::Vertical => Transform::FlipVertical,
            Flip::Diagonal => Transform::FlipDiagonal,
        });
        let mut world = loaded.document.world;
        let transforms = self.rotate.into_iter().chain(flip);
        // Two that the rule lacks may add up to one that it has.
        let moved = |cell: Point| transforms.clone().fold(cell, |cell, transform| transform.point(&cell));
        let probe = Point::new(1, 2);
        let both = Transform::ALL.into_iter().find(|transform| transform.point(&probe) == moved(probe.clone()));
        if let Some(transform) = both.filter(|&transform| transform != Transform::Identity) {
            let name = file.unwrap_or(Path::new("stdin")).display();
            if !world.rule().has_symmetry(transform) {
                let rule = world.rule();
                let verdict = match rule.definition() {
                    Some(_) => "does not state this symmetry, so the result may evolve differently",
                    None => "lacks this symmetry, so the result evolves differently",
                };
                console.warn(format_args!("{name}: {rule} {verdict}"));
            }
            if !world.topology().can_turn(transform) {
                let surface = world.topology();
                console.warn(format_args!(
                    "{name}: the joins of a {surface} cannot turn this way, so other cells now meet"
                ));
            }
            world.states().ensure_memory_for_copy().map_err(explain)?;
            world = world.transformed(transform);
        }
        loaded.document.world = self.reading.space.with_margin(world)?;
        Ok(loaded)
    }

    /// The name of an input's output: the same, with the extension of `--to` if that is given, or of the format that
    /// stands in for one that we do not write.
    fn output_name(&self, name: &Path, loaded: &Loaded) -> PathBuf {
        let misnamed = loaded.foreign && Format::from_path(name) != Some(loaded.format);
        let Some(format) = self.output.to.or(misnamed.then_some(loaded.format)) else { return name.into() };
        unpacked_name(name).as_deref().unwrap_or(name).with_extension(format.extension())
    }

    fn convert_one<'a>(
        &self,
        input: &'a Listed,
        folder: &Path,
        claims: &mut Claims<'a>,
        console: &mut Console,
    ) -> Result<()> {
        let mut loaded = self.load(Some(&input.path), console)?;
        let format = self.output.to.unwrap_or(loaded.format);
        let output = folder.join(self.output_name(&input.name, &loaded));
        take_rule_along(&mut loaded.document, Some(&input.path), Some(&output));
        claims.claim(&output, &input.path)?;
        if let Some(subfolder) = output.parent() {
            fs::create_dir_all(subfolder).with_context(|| subfolder.display().to_string())?;
        }
        let destination = Destination::open(&output, Content::Pattern)?;
        for warning in write_pattern(Some(&destination), &loaded.document, format, false, console)? {
            console.warn(format_args!("{}: {warning}", output.display()));
        }
        if self.output.json { Summary::of(&loaded.document, format).write_json(console.stdout) } else { Ok(()) }
    }

    fn convert_all(&self, folder: &Path, console: &mut Console) -> Result<()> {
        if self.files.iter().any(|file| file == "-") {
            return Err(usage("stdin has no name to give its output; use -o in place of --output-dir"));
        }
        self.reading.space.rule_name()?;
        let (inputs, mut failures) = list_files(&self.files, self.recursive, Some(folder), console);
        let total = inputs.len() + failures.len();
        ensure!(total > 0, "there are no files to convert");
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        let (mut progress, mut claims) = (Progress::new(console.interactive), Claims::new(&inputs));
        for (done, input) in inputs.iter().enumerate() {
            progress.show(|| (done as f64 / inputs.len() as f64, format!("{done} of {} files", inputs.len())));
            if let Err(error) = progress.aside(|| self.convert_one(input, folder, &mut claims, console)) {
                let (name, message) = (input.path.display().to_string(), format!("{error:#}"));
                failures.push(if message.starts_with(&name) { message } else { format!("{name}: {message}") });
            }
            ensure!(!interrupt::is_pending(), "interrupted at {}", input.path.display());
        }
        ensure!(
            failures.is_empty(),
            "{} of {total} files were not converted:\n  {}",
            failures.len(),
            failures.join("\n  ")
        );
        Ok(())
    }
}

/// Keeps the outputs of a batch from replacing each other, or another input.
struct Claims<'a> {
    /// Each input under its real path.
    inputs: HashMap<PathBuf, &'a Path>,
    /// The input of each output so far, under its name in small letters: many file systems do not tell the difference.
    outputs: HashMap<String, &'a Path>,
}

impl<'a> Claims<'a> {
    fn new(inputs: &'a [Listed]) -> Self {
        let inputs =
            inputs.iter().filter_map(|input| Some((fs::canonicalize(&input.path).ok()?, input.path.as_path())));
        Self { inputs: inputs.collect(), outputs: HashMap::new() }
    }

    fn claim(&mut self, output: &Path, input: &'a Path) -> Result<()> {
        let replaced = fs::canonicalize(output).ok().and_then(|output| self.inputs.get(&output));
        if let Some(other) = replaced.filter(|&&other| other != input) {
            bail!("its output would replace the input {}", other.display());
        }
        let first = *self.outputs.entry(output.to_string_lossy().to_lowercase()).or_insert(input);
        ensure!(first == input, "its output {} is that of {} already", output.display(), first.display());
        Ok(())
    }
}
