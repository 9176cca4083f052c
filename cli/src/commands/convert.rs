//! `life convert`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum, ValueHint};
use lifeboard_engine::Transform;
use lifeboard_formats::{Format, Loaded};

use crate::Console;
use crate::console::usage;
use crate::options::{Output, Reading};
use crate::progress::Progress;
use crate::report::Summary;

#[derive(Clone, Copy, ValueEnum)]
enum Rotation {
    #[value(name = "90")]
    Quarter,
    #[value(name = "180")]
    Half,
    #[value(name = "270")]
    ThreeQuarters,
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
pub(crate) struct Convert {
    /// The patterns, or folders of them; stdin if there is none
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
    files: Vec<PathBuf>,
    /// Turn clockwise. The bounds keep their top-left cell, and a board turns as a whole
    #[arg(long, value_name = "DEGREES")]
    rotate: Option<Rotation>,
    /// Mirror, after any turn; horizontal swaps left and right
    #[arg(long, value_name = "AXIS")]
    flip: Option<Flip>,
    /// Write each input into this folder, carrying on past bad files
    #[arg(long, value_name = "DIR", conflicts_with = "output", value_hint = ValueHint::DirPath)]
    output_dir: Option<PathBuf>,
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
                let loaded = self.load(file.first().map(PathBuf::as_path), console)?;
                self.output.deliver(&loaded.document, self.output.format(loaded.format)?, console)
            }
        }
    }

    fn load(&self, file: Option<&Path>, console: &mut Console) -> Result<Loaded> {
        let mut loaded = self.reading.load(file, console)?;
        let turn = self.rotate.map(|rotation| match rotation {
            Rotation::Quarter => Transform::Rotate90,
            Rotation::Half => Transform::Rotate180,
            Rotation::ThreeQuarters => Transform::Rotate270,
        });
        let flip = self.flip.map(|flip| match flip {
            Flip::Horizontal => Transform::FlipHorizontal,
            Flip::Vertical => Transform::FlipVertical,
            Flip::Diagonal => Transform::FlipDiagonal,
        });
        let world =
            turn.into_iter().chain(flip).fold(loaded.document.world, |world, transform| world.transformed(transform));
        loaded.document.world = self.reading.space.with_margin(world)?;
        Ok(loaded)
    }

    /// The files, with each folder replaced by the visible files in it.
    fn inputs(&self) -> Result<Vec<PathBuf>> {
        let mut inputs = Vec::new();
        for path in &self.files {
            if !path.is_dir() {
                inputs.push(path.clone());
                continue;
            }
            let entries = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
            let mut files: Vec<PathBuf> = entries.with_context(|| path.display().to_string())?;
            files.retain(|file| {
                !file.is_dir() && !file.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".")
            });
            files.sort();
            inputs.append(&mut files);
        }
        Ok(inputs)
    }

    /// The name of an input's output: the same, with the extension of `--to` if that is given.
    fn output_name(&self, input: &Path) -> PathBuf {
        let name = PathBuf::from(input.file_name().unwrap_or_default());
        let Some(format) = self.output.to else { return name };
        let packed = name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
        if packed { name.with_extension("") } else { name }.with_extension(format.extension())
    }

    /// Refuses, before anything is written, outputs that would replace each other or another input.
    fn check_clashes(&self, inputs: &[PathBuf], folder: &Path) -> Result<()> {
        let real = |path: &Path| fs::canonicalize(path).ok();
        let sources: HashMap<_, _> = inputs.iter().filter_map(|input| Some((real(input)?, input))).collect();
        let mut taken = HashMap::new();
        for input in inputs {
            let output = folder.join(self.output_name(input));
            // Many file systems do not tell capitals from small letters.
            if let Some(other) = taken.insert(output.to_string_lossy().to_lowercase(), input) {
                bail!(
                    "{} and {} would both be written to {}; nothing was converted",
                    other.display(),
                    input.display(),
                    output.display()
                );
            }
            if let Some(other) = real(&output).and_then(|output| sources.get(&output)).filter(|&&other| other != input)
            {
                bail!("{} would be written over the input {}; nothing was converted", input.display(), other.display());
            }
        }
        Ok(())
    }

    fn convert_one(&self, input: &Path, folder: &Path, console: &mut Console) -> Result<()> {
        let Loaded { document, format, .. } = self.load(Some(input), console)?;
        let (format, output): (Format, _) = (self.output.to.unwrap_or(format), folder.join(self.output_name(input)));
        for warning in lifeboard_formats::save(&output, &document, format)? {
            console.warn(format_args!("{}: {warning}", output.display()));
        }
        if self.output.json { Summary::of(&document, format).write_json(console.stdout) } else { Ok(()) }
    }

    fn convert_all(&self, folder: &Path, console: &mut Console) -> Result<()> {
        if self.files.iter().any(|file| file == "-") {
            return Err(usage("stdin has no name to give its output; use -o in place of --output-dir"));
        }
        self.reading.space.rule()?;
        let inputs = self.inputs()?;
        ensure!(!inputs.is_empty(), "there are no files to convert");
        self.check_clashes(&inputs, folder)?;
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        let (mut progress, mut failures) = (Progress::new(console.interactive), Vec::new());
        for (done, input) in inputs.iter().enumerate() {
            progress.show(|| (done as f64 / inputs.len() as f64, format!("{done} of {} files", inputs.len())));
            if let Err(error) = progress.aside(|| self.convert_one(input, folder, console)) {
                let (name, message) = (input.display().to_string(), format!("{error:#}"));
                failures.push(if message.starts_with(&name) {
                    format!("  {message}")
                } else {
                    format!("  {name}: {message}")
                });
            }
        }
        ensure!(
            failures.is_empty(),
            "{} of {} files were not converted:\n{}",
            failures.len(),
            inputs.len(),
            failures.join("\n")
        );
        Ok(())
    }
}
