//! Identifying an object, and running until the pattern has settled.

use std::sync::Arc;

use lifeboard_engine::{Analysis, Census, Count, Error, Fate, Object, Point, Rect, States};

use super::context::Context;
use super::feedback::Effect;
use super::jobs::{Cancel, Job, Wait};
use super::tab::{Change, Snapshot, Tab};

/// The revision and the generation that a finding is about.
#[derive(PartialEq)]
struct Moment {
    revision: u64,
    generation: Count,
}

impl Moment {
    fn of(tab: &Tab) -> Self {
        Self { revision: tab.revision(), generation: tab.generation().clone() }
    }
}

struct Identified {
    moment: Moment,
    /// The object and its bounds, or else what to say.
    found: Result<(Object, Rect), &'static str>,
}

struct Settled {
    revision: u64,
    from: Arc<Snapshot>,
    to: Arc<Snapshot>,
    census: Census,
}

#[derive(Default)]
pub(super) struct Findings {
    identifying: Job<Result<Identified, Error>>,
    settling: Job<Result<Settled, Error>>,
    /// With the revision that it is about.
    census: Option<(Census, u64)>,
    /// The row of the census whose objects are marked.
    row: Option<usize>,
    identified: Option<(Rect, Moment)>,
}

fn describe(object: &Object) -> String {
    let name = object.name().map(|name| format!("{name}: ")).unwrap_or_default();
    format!("{name}{object} ({})", object.apgcode())
}

impl Findings {
    /// Identifies the selection, or else the object under the pointer or the cursor.
    pub(super) fn identify(&mut self, context: &mut Context, hovered: Option<Point>) {
        let tab = &context.tab;
        let (moment, world, selection) = (Moment::of(tab), tab.world().clone(), tab.selection().cloned());
        let cell = hovered.unwrap_or_else(|| tab.cursor().clone());
        self.identifying.start(&mut context.jobs, "Identifying", Cancel::Allowed, move |control| {
            let watch = |share| control.keep_going(share);
            let found = match selection {
                Some(rect) => {
                    let chosen = world.clone().with_pattern(world.pattern().crop(&rect));
                    let object = Analysis::default().identify(&chosen, watch)?;
                    object.map(|object| (object, rect)).ok_or("The selection does not come back as it is")
                }
                None => Analysis::default()
                    .identify_at(&world, &cell, watch)?
                    .ok_or("There is nothing here that repeats; point at an object, or select it"),
            };
            Ok(Identified { moment, found })
        });
    }

    pub(super) fn run_until_settled(&mut self, context: &mut Context) {
        context.playback.pause();
        let (from, revision) = (context.tab.shown().clone(), context.tab.revision());
        self.settling.start(&mut context.jobs, "Settling", Cancel::Allowed, move |control| {
            let census = Analysis::default().census(&from.world, |share| control.keep_going(share))?;
            Ok(Settled { revision, from, to: Snapshot::new(census.world.clone(), &States::default()), census })
        });
    }

    /// Returns whether there is a new census.
    pub(super) fn take_results(&mut self, context: &mut Context) -> bool {
        let feedback = &mut context.feedback;
        match self.identifying.result(Wait::No, feedback) {
            Some(Ok(Identified { moment, found: Ok((object, rect)) })) => {
                feedback.say(describe(&object));
                self.identified = Some((rect, moment));
                self.row = None;
            }
            Some(Ok(Identified { found: Err(failure), .. })) => feedback.say(failure),
            Some(Err(error)) => feedback.warn(format!("Cannot identify it: {error}")),
            None => {}
        }
        match self.settling.result(Wait::No, feedback) {
            Some(Ok(settled)) if settled.revision != context.tab.revision() => {
                feedback.say("The pattern was edited, so its census was dropped");
            }
            Some(Ok(settled)) if settled.census.fate == Fate::Settled => {
                self.take_census(context, settled);
                return true;
            }
            Some(Ok(Settled { census, to, .. })) if census.fate == Fate::Growing => {
                feedback.say(format!("It keeps growing at generation {}, as a gun or a puffer does", to.generation()));
            }
            Some(Ok(Settled { to, .. })) => {
                feedback.say(format!("It has not settled by generation {}", to.generation()))
            }
            Some(Err(error)) => feedback.warn(format!("There is no census: {error}")),
            None => {}
        }
        false
    }

    fn take_census(&mut self, context: &mut Context, Settled { from, to, census, .. }: Settled) {
        context.feedback.say(format!("It settles at generation {}", to.generation()));
        context.playback.pause();
        // The census knows nothing of edits in later generations, so they are dropped, undoably.
        if context.tab.timeline().last_edit(to.generation()).generation() > from.generation() {
            context.tab.transact(Change::Edit, |edit| edit.drop_future_of(&from));
        }
        context.playback.show(to, &mut context.tab);
        self.census = Some((census, context.tab.revision()));
        self.row = None;
        self.identified = None;
        context.feedback.push(Effect::ShowCensus);
    }

    /// The last census, unless the pattern has been edited since, and the row that is marked.
    pub(super) fn census(&self, tab: &Tab) -> Option<(&Census, Option<usize>)> {
        let (census, _) = self.census.as_ref().filter(|(_, revision)| *revision == tab.revision())?;
        Some((census, self.row))
    }

    /// Marks the objects of a row of the census, in the generation that it is about, or else takes the marks away.
    pub(super) fn toggle_row(&mut self, context: &mut Context, row: usize) {
        let Some((census, marked)) = self.census(&context.tab) else { return };
        let generation = census.world.generation().clone();
        let on = marked != Some(row) || generation != *context.tab.generation();
        self.row = on.then_some(row);
        self.identified = None;
        context.go_to(generation);
    }

    /// The rectangles to mark on the board.
    pub(super) fn marks(&self, tab: &Tab) -> &[Rect] {
        match (&self.identified, self.census(tab)) {
            (Some((rect, moment)), _) if *moment == Moment::of(tab) => std::slice::from_ref(rect),
            (_, Some((census, Some(row)))) if census.world.generation() == tab.generation() => {
                census.objects.get(row).map_or(&[], |kind| &kind.places)
            }
            _ => &[],
        }
    }
}
