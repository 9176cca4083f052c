//! The tools whose cost follows the cells. Each runs as a job, and input waits for it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use lifeboard_engine::{Pattern, Point, Rect, Rule};
use lifeboard_formats::{Document, Error, Loaded};

use super::clipboard::{as_text, from_text};
use super::edits::{Edit, Edited};
use super::ghost::Floating;
use crate::editor::cells::{selected, selection_around, unselected};
use crate::editor::compute::analysis;
use crate::editor::context::Context;
use crate::editor::feedback::Feedback;
use crate::editor::jobs::{Job, Jobs, Visibility};
use crate::editor::playback::Playback;
use crate::editor::post::{self, Posted};
use crate::editor::rules::read_options;
use crate::editor::tab::{Change, Snapshot, Tab};

/// An edit that a job has worked out. It holds only for the generation that it began from.
struct PreparedEdit {
    name: &'static str,
    from: Arc<Snapshot>,
    to: Arc<Snapshot>,
    selection: Option<Rect>,
    message: Option<String>,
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

    fn prepare(self, name: &'static str, Edited { cells, selection, message }: Edited) -> PreparedEdit {
        let to = Snapshot::sharing(self.from.world.clone().with_pattern(cells), &self.kept, None);
        PreparedEdit { name, from: self.from, to, selection, message }
    }
}

impl PreparedEdit {
    fn apply(self, tab: &mut Tab, feedback: &mut Feedback) {
        if Arc::ptr_eq(&self.from, tab.shown()) {
            let selection = self.selection.or(tab.selection().cloned());
            if self.to.world.pattern() != tab.cells() {
                tab.transact(Change::Edit(self.name), |edit| {
                    edit.set_snapshot(self.to);
                    edit.select(selection);
                });
            }
            if let Some(message) = self.message {
                feedback.say(message);
            }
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

/// The result of a job.
enum Finished {
    Copied(Result<Option<Copied>, Error>),
    Read(Purpose, Result<Box<Loaded>, Error>),
    Edited(Result<PreparedEdit, lifeboard_engine::Error>),
    Posted(Posted),
    /// The cells of what was clicked.
    Pointed(Result<Option<Pattern>, lifeboard_engine::Error>),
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
    Posted(Posted),
}

/// It has one job at a time, since input waits while that runs.
#[derive(Default)]
pub(in crate::editor) struct Tasks {
    job: Job<Finished>,
    /// Whether the job is about the generation shown.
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
    Ok(Some(Copied { text, message, removal: rest.map(|rest| base.prepare("cut", rest.into())) }))
}

impl Tasks {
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
        self.read(jobs, move || match post::read(text.as_bytes(), None) {
            Some(posted) => Finished::Posted(posted),
            None => Finished::Read(Purpose::Open, from_text(&text, rule).map(Box::new)),
        });
    }

    pub(in crate::editor) fn float_file(&mut self, jobs: &mut Jobs, path: PathBuf) {
        self.read(jobs, move || Finished::Read(Purpose::Float, read_options(None).load(&path).map(Box::new)));
    }

    /// Works out an edit, or says why there is none.
    pub(in crate::editor) fn edit(&mut self, context: &mut Context, edit: Result<Edit, &str>) {
        let Edit { label, name, work } = match edit {
            Ok(edit) => edit,
            Err(reason) => return context.feedback.say(reason),
        };
        context.playback.drop_step();
        let base = EditBase::of(&context.tab);
        self.edits = true;
        self.job.start(&mut context.jobs, Visibility::Shown(label), move |control| {
            Finished::Edited(work(&base.from.world, &analysis(control)).map(|edited| base.prepare(name, edited)))
        });
    }

    /// Selects the whole object, gun or circuit at a cell.
    pub(in crate::editor) fn select_whole(&mut self, context: &mut Context, cell: Point) {
        context.playback.drop_step();
        let world = context.tab.world().clone();
        self.edits = true;
        self.job.start(&mut context.jobs, Visibility::Shown("Selecting"), move |control| {
            Finished::Pointed(analysis(control).whole_at(&world, &cell))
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
            Finished::Posted(posted) => return Some(Delivery::Posted(posted)),
            Finished::Pointed(Ok(cells)) => {
                let topology = tab.topology();
                tab.select(cells.as_ref().and_then(|cells| selection_around(topology, &topology.place(cells))));
                if cells.is_some() && tab.selection().is_none() {
                    feedback.say("It lies across a joined edge, where a rectangle cannot take it");
                }
            }
            Finished::Pointed(Err(error)) => feedback.warn(format!("Cannot select it: {error}")),
            Finished::Edited(Ok(edit)) => edit.apply(tab, feedback),
            Finished::Edited(Err(error)) => feedback.warn(format!("Nothing was changed: {error}")),
        }
        None
    }
}
