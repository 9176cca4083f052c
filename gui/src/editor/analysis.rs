//! Identifying an object, and running until the pattern has settled.

use std::sync::Arc;

use lifeboard_engine::{Analysis, Census, Count, Fate, Object, Pattern, Rect};

use super::history::Change;
use super::{Editor, Effect, Frame};

/// The revision and the generation that a finding is about.
type Moment = (u64, Count);

#[derive(Default)]
pub(super) struct Findings {
    census: Option<(Census, u64)>,
    /// The row of the census whose objects are marked.
    row: Option<usize>,
    identified: Option<(Rect, Moment)>,
}

fn describe(object: &Object) -> String {
    let name = object.name().map(|name| format!("{name}: ")).unwrap_or_default();
    format!("{name}{object} ({})", object.apgcode())
}

impl Editor {
    fn moment(&self) -> Moment {
        (self.state.revision, self.world().generation().clone())
    }

    /// Identifies the selection, or else the object under the pointer or the cursor.
    pub(super) fn identify(&mut self) {
        let (moment, selection) = (self.moment(), self.state.selection.clone());
        let world = self.world().clone().with_pattern(self.split_by_selection().0);
        let cell = self.hovered().unwrap_or_else(|| self.state.cursor.clone());
        let failure = match selection {
            Some(_) => "The selection does not come back as it is",
            None => "There is nothing here that repeats; point at an object, or select it",
        };
        self.jobs.start(
            "Identifying",
            true,
            move |control| {
                let (analysis, watch) = (Analysis::default(), |share| control.keep_going(share));
                match selection {
                    Some(rect) => Ok(analysis.identify(&world, watch)?.map(|object| (object, rect))),
                    None => analysis.identify_at(&world, &cell, watch),
                }
            },
            move |editor, found| match found {
                Ok(Some((object, rect))) => {
                    editor.say(describe(&object));
                    (editor.findings.identified, editor.findings.row) = (Some((rect, moment)), None);
                }
                Ok(None) => editor.say(failure),
                Err(error) => editor.warn(format!("Cannot identify it: {error}")),
            },
        );
    }

    pub(super) fn run_until_settled(&mut self) {
        self.pause();
        let (from, revision) = (self.state.frame.clone(), self.state.revision);
        let world = from.world.clone();
        self.jobs.start(
            "Settling",
            true,
            move |control| {
                let census = Analysis::default().census(&world, |share| control.keep_going(share));
                census.map(|census| (Frame::new(census.world.clone(), &Pattern::default()), census))
            },
            move |editor, result| match result {
                Ok(_) if editor.state.revision != revision => {
                    editor.say("The pattern was edited, so its census was dropped")
                }
                Ok((frame, census)) => editor.take_census(&from, frame, census),
                Err(error) => editor.warn(format!("There is no census: {error}")),
            },
        );
    }

    fn take_census(&mut self, from: &Arc<Frame>, frame: Arc<Frame>, census: Census) {
        let generation = census.world.generation();
        match census.fate {
            Fate::Settled => {}
            Fate::Growing => {
                return self.say(format!("It keeps growing at generation {generation}, as a gun or a puffer does"));
            }
            _ => return self.say(format!("It has not settled by generation {generation}")),
        }
        self.say(format!("It settles at generation {generation}"));
        self.pause();
        // The census knows nothing of edits in later generations, so they are dropped, undoably.
        if self.state.timeline.last_edit(generation).generation() > from.generation() {
            self.remember(Change::Edit);
            self.state.timeline.edit(from);
            self.revise();
        }
        self.arrive(frame);
        self.findings = Findings { census: Some((census, self.state.revision)), ..Findings::default() };
        self.settings.side_panel = true;
        self.effects.push(Effect::ShowCensus);
    }

    /// The last census, unless the pattern has been edited since, and the row that is marked.
    pub(crate) fn census(&self) -> Option<(&Census, Option<usize>)> {
        let (census, _) = self.findings.census.as_ref().filter(|(_, revision)| *revision == self.state.revision)?;
        Some((census, self.findings.row))
    }

    /// Marks the objects of a row of the census, in the generation that it is about, or else takes the marks away.
    pub(crate) fn toggle_row(&mut self, row: usize) {
        let Some((census, marked)) = self.census() else { return };
        let generation = census.world.generation().clone();
        let on = marked != Some(row) || generation != *self.world().generation();
        (self.findings.row, self.findings.identified) = (on.then_some(row), None);
        self.go_to(generation);
    }

    /// The rectangles to mark on the board.
    pub(crate) fn marks(&self) -> &[Rect] {
        match (&self.findings.identified, self.census()) {
            (Some((rect, moment)), _) if *moment == self.moment() => std::slice::from_ref(rect),
            (_, Some((census, Some(row)))) if census.world.generation() == self.world().generation() => {
                census.objects.get(row).map_or(&[], |kind| &kind.places)
            }
            _ => &[],
        }
    }
}
