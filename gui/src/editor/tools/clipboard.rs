//! Copy, cut, paste, random fill and advancing a part. Their cost follows the cells, so they run as jobs.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use lifeboard_engine::{Pattern, Point, Rect, Rule, Size, World};
use lifeboard_formats::{Document, Error, Format, Loaded, ReadOptions, Remedy};

use super::ghost::Floating;
use super::selection::NOTHING_SELECTED;
use crate::editor::cells::{selected, unselected};
use crate::editor::context::Context;
use crate::editor::feedback::Feedback;
use crate::editor::jobs::{Job, Jobs, Visibility};
use crate::editor::playback::Playback;
use crate::editor::random::randomised;
use crate::editor::rules::{embed_unless_found, read_options};
use crate::editor::tab::{Change, Snapshot, Tab};

/// More runs than this go to the clipboard as macrocell, which is far smaller for a regular pattern.
const MAX_RUNS_AS_RLE: u32 = 10_000_000;
/// So does a pattern whose width has this many binary digits, which RLE cannot hold.
const WIDTH_BITS_FOR_MACROCELL: u64 = 63;

/// An edit that a job has worked out. It holds only for the generation that it began from.
struct PreparedEdit {
    name: &'static str,
    from: Arc<Snapshot>,
    to: Arc<Snapshot>,
}

/// What a job needs to work out an edit.
struct EditBase {
    from: Arc<Snapshot>,
    kept: Pattern,
}

impl EditBase {
    fn of(tab: &Tab) -> Self {
        Self { from: tab.shown().clone(), kept: tab.kept_cells().clone() }
    }

    fn with_cells(self, name: &'static str, cells: Pattern) -> PreparedEdit {
        let to = Snapshot::sharing(self.from.world.clone().with_pattern(cells), &self.kept, None);
        PreparedEdit { name, from: self.from, to }
    }
}

impl PreparedEdit {
    fn apply(self, tab: &mut Tab, feedback: &mut Feedback) {
        if Arc::ptr_eq(&self.from, tab.shown()) {
            tab.transact(Change::Edit(self.name), |edit| edit.set_snapshot(self.to));
        } else {
            feedback.warn("The pattern changed in the meantime, so it was left as it is");
        }
    }
}

struct Copied {
    text: String,
    message: String,
    /// For a cut.
    removal: Option<PreparedEdit>,
}

/// The cells as RLE or macrocell, at the origin.
fn as_text(world: &World, cells: &Pattern) -> Result<String, Error> {
    let bounds = cells.bounds().unwrap_or_default();
    let mut document = Document::new(world.excerpt(cells.shift(&-&bounds.corner)));
    embed_unless_found(&mut document, None);
    let runs = (cells.min_runs() >> 1).max(bounds.height.min(cells.population()));
    let is_small = runs <= MAX_RUNS_AS_RLE.into() && bounds.width.bits() < WIDTH_BITS_FOR_MACROCELL;
    let mut text = Vec::new();
    lifeboard_formats::write(&document, if is_small { Format::Rle } else { Format::Macrocell }, &mut text)?;
    Ok(String::from_utf8_lossy(&text).into())
}

/// Reads a text of any format. States that come with no rule for them are taken to be those of the board's.
fn from_text(text: &str, own: Rule) -> Result<Loaded, Error> {
    read_options(None).read(text.as_bytes()).or_else(|error| match error.remedy() {
        Some(Remedy::ChooseRule) => {
            ReadOptions { rule: Some(own), ..read_options(None) }.read(text.as_bytes()).or(Err(error))
        }
        _ => Err(error),
    })
}

/// The result of a job.
enum Finished {
    Copied(Result<Option<Copied>, Error>),
    Read(Purpose, Result<Box<Loaded>, Error>),
    Edited(Result<PreparedEdit, lifeboard_engine::Error>),
}

/// What a pattern is read for.
enum Purpose {
    Float,
    /// Its text names no rule, so there is none to offer.
    FloatInOwnRule,
    Open,
}

/// What a job leaves for others to do.
pub(in crate::editor) enum Delivery {
    /// For the system's clipboard.
    Text(String),
    /// For a tab of its own.
    Document(Box<Document>),
}

#[derive(Clone, Copy)]
pub(in crate::editor) enum Part {
    Inside,
    Outside,
}

/// The cells with one part a generation later, as if the other were not there.
fn advanced(world: &World, rect: &Rect, part: Part) -> Result<Pattern, lifeboard_engine::Error> {
    let (inside, outside) = (selected(world.pattern(), Some(rect)), unselected(world.pattern(), Some(rect)));
    let (moving, resting) = match part {
        Part::Inside => (inside, outside),
        Part::Outside => (outside, inside),
    };
    Ok(&resting | world.clone().with_pattern(moving).advance(1)?.pattern())
}

/// It has one job at a time, since input waits while that runs.
#[derive(Default)]
pub(in crate::editor) struct Clipboard {
    job: Job<Finished>,
    /// Whether the job works out an edit.
    edits: bool,
}

fn copy_from(base: EditBase, selection: Option<&Rect>, cut: bool) -> Result<Option<Copied>, Error> {
    let world = &base.from.world;
    let chosen = selected(world.pattern(), selection);
    if chosen.is_empty() {
        return Ok(None);
    }
    let text = as_text(world, &chosen)?;
    let message = format!("{} {} cells", if cut { "Cut" } else { "Copied" }, chosen.population());
    let rest = cut.then(|| unselected(world.pattern(), selection));
    Ok(Some(Copied { text, message, removal: rest.map(|rest| base.with_cells("cut", rest)) }))
}

impl Clipboard {
    pub(in crate::editor) fn is_busy(&self) -> bool {
        self.job.is_running()
    }

    /// Whether an edit is being worked out, for which the generation shown should stay.
    pub(in crate::editor) fn holds_run(&self) -> bool {
        self.edits && self.is_busy()
    }

    pub(in crate::editor) fn copy(&mut self, tab: &Tab, jobs: &mut Jobs) {
        self.start_copying(tab, jobs, false);
    }

    pub(in crate::editor) fn cut(&mut self, tab: &Tab, playback: &mut Playback, jobs: &mut Jobs) {
        playback.drop_step();
        self.start_copying(tab, jobs, true);
    }

    fn start_copying(&mut self, tab: &Tab, jobs: &mut Jobs, cut: bool) {
        let (base, selection) = (EditBase::of(tab), tab.selection().cloned());
        self.edits = cut;
        self.job.start(jobs, Visibility::Shown("Copying"), move |_| {
            Finished::Copied(copy_from(base, selection.as_ref(), cut))
        });
    }

    fn read(&mut self, jobs: &mut Jobs, work: impl FnOnce() -> Finished + Send + 'static) {
        self.edits = false;
        self.job.start(jobs, Visibility::Shown("Reading"), move |_| work());
    }

    /// Floats the pattern in a text of any format.
    pub(in crate::editor) fn paste(&mut self, tab: &Tab, jobs: &mut Jobs, text: String) {
        let rule = tab.world().rule().clone();
        self.read(jobs, move || {
            let loaded = from_text(&text, rule);
            // Life is also what a text gets that names no rule.
            let is_life = loaded.as_ref().is_ok_and(|loaded| *loaded.document.world.rule() == Rule::default());
            let purpose = if is_life && !text.contains("rule") { Purpose::FloatInOwnRule } else { Purpose::Float };
            Finished::Read(purpose, loaded.map(Box::new))
        });
    }

    pub(in crate::editor) fn open_text(&mut self, tab: &Tab, jobs: &mut Jobs, text: String) {
        let rule = tab.world().rule().clone();
        self.read(jobs, move || Finished::Read(Purpose::Open, from_text(&text, rule).map(Box::new)));
    }

    pub(in crate::editor) fn float_file(&mut self, jobs: &mut Jobs, path: PathBuf) {
        self.read(jobs, move || Finished::Read(Purpose::Float, read_options(None).load(&path).map(Box::new)));
    }

    pub(in crate::editor) fn random_fill(&mut self, context: &mut Context) {
        let Some(rect) = context.tab.selection().cloned().or(context.tab.topology().size().map(Size::rect)) else {
            return context.feedback.say("Select the rectangle to fill first");
        };
        let seed = context.seeds.next();
        self.edit(&context.tab, &mut context.playback, &mut context.jobs, "Filling", "random fill", move |world| {
            randomised(world, &rect, seed)
        });
    }

    pub(in crate::editor) fn advance(&mut self, context: &mut Context, part: Part) {
        let Some(rect) = context.tab.selection().cloned() else { return context.feedback.say(NOTHING_SELECTED) };
        let (rule, generation) = (context.tab.world().rule(), context.tab.generation());
        if rule.background(generation) != rule.background(&(generation + &1u8.into())) {
            return context.feedback.warn("This rule's background changes, so a part cannot go ahead of the rest");
        }
        self.edit(&context.tab, &mut context.playback, &mut context.jobs, "Advancing", "advance", move |world| {
            advanced(world, &rect, part)
        });
    }

    /// Works out new cells in a job. `label` is for its progress, and `name` for Undo.
    fn edit(
        &mut self,
        tab: &Tab,
        playback: &mut Playback,
        jobs: &mut Jobs,
        label: &'static str,
        name: &'static str,
        cells: impl FnOnce(&World) -> Result<Pattern, lifeboard_engine::Error> + Send + 'static,
    ) {
        playback.drop_step();
        let base = EditBase::of(tab);
        self.edits = true;
        self.job.start(jobs, Visibility::Shown(label), move |_| {
            Finished::Edited(cells(&base.from.world).map(|cells| base.with_cells(name, cells)))
        });
    }

    pub(in crate::editor) fn take_result(
        &mut self,
        timeout: Duration,
        tab: &mut Tab,
        feedback: &mut Feedback,
        floating: &mut Floating,
        hovered: Option<Point>,
    ) -> Option<Delivery> {
        match self.job.result(timeout, feedback)? {
            Finished::Copied(Ok(Some(Copied { text, message, removal }))) => {
                feedback.say(message);
                if let Some(removal) = removal {
                    removal.apply(tab, feedback);
                }
                return Some(Delivery::Text(text));
            }
            Finished::Copied(Ok(None)) => feedback.say("There is nothing to copy"),
            Finished::Copied(Err(error)) => feedback.warn(format!("Cannot copy it: {error}")),
            Finished::Read(_, Ok(loaded)) if loaded.document.world.pattern().is_empty() => {
                feedback.say("That pattern is empty")
            }
            Finished::Read(purpose, Ok(loaded)) => {
                feedback.clear_message();
                match purpose {
                    Purpose::Float => floating.float(tab, feedback, &loaded.document.world, hovered),
                    Purpose::FloatInOwnRule => floating.float_as_it_is(tab, feedback, &loaded.document.world, hovered),
                    Purpose::Open => {}
                }
                if let Some(warning) = loaded.warnings.last() {
                    feedback.warn(format!("In that pattern, {warning}"));
                }
                return matches!(purpose, Purpose::Open).then(|| Delivery::Document(loaded.document.into()));
            }
            Finished::Read(Purpose::Open, Err(error)) => feedback.warn(format!("Cannot open the clipboard: {error}")),
            Finished::Read(_, Err(error)) => feedback.warn(format!("Cannot paste: {error}")),
            Finished::Edited(Ok(edit)) => edit.apply(tab, feedback),
            Finished::Edited(Err(error)) => feedback.warn(format!("Nothing was changed: {error}")),
        }
        None
    }
}
