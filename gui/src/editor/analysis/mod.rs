//! Identifying an object, finding its copies, running until all has settled, and finding the birth of an object.

mod card;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use card::Card;
use lifeboard_engine::analysis::{Census, Fate};
use lifeboard_engine::{Count, Error, Pattern, Point, Rect};

use super::compute::analysis;
use super::context::Context;
use super::feedback::{Effect, Page};
use super::jobs::{Job, Jobs, Visibility};
use super::playback::Playback;
use super::tab::{Change, Snapshot, Tab};
use super::tools::edits;
use super::words::{copies, number};

/// So many copies are marked; all are counted.
const MAX_MARKED: usize = 100_000;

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
    /// The card, or why there is none.
    found: Result<Card, &'static str>,
}

struct Found {
    moment: Moment,
    count: Count,
    places: Vec<Rect>,
}

struct Born {
    revision: u64,
    generation: Count,
    place: Rect,
    /// Which object it is, in words.
    subject: String,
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
    /// The objects that are marked by themselves.
    identified: Option<(Vec<Rect>, Moment)>,
    finding_copies: Job<Result<Found, Error>>,
    /// With the revision that it is about.
    card: Option<(Card, u64)>,
    finding_birth: Job<Result<Born, Error>>,
    /// The row of the census, and the object in it, whose birth was last gone to.
    last_birth: Option<(usize, usize)>,
}

impl Findings {
    /// Identifies the selection, or else the object under the pointer or the cursor.
    pub(super) fn identify(&mut self, tab: &Tab, jobs: &mut Jobs, hovered: Option<Point>) {
        let (moment, world, selection) = (Moment::of(tab), tab.world().clone(), tab.selection().cloned());
        let cell = hovered.unwrap_or_else(|| tab.cursor().clone());
        self.identifying.start(jobs, Visibility::Shown("Identifying"), move |control| {
            let found = card::identify(&world, selection, &cell, control)?;
            Ok(Identified { moment, found })
        });
    }

    /// Marks the copies of some cells.
    pub(super) fn find_copies(&mut self, context: &mut Context, needle: Pattern) {
        context.playback.pause();
        let (moment, world) = (Moment::of(&context.tab), context.tab.world().clone());
        self.finding_copies.start(&mut context.jobs, Visibility::Shown("Finding copies"), move |control| {
            let found = edits::find(&world, &needle, &analysis(control))?;
            Ok(Found { moment, count: found.count(), places: found.bounds(MAX_MARKED) })
        });
    }

    pub(super) fn run_until_settled(&mut self, tab: &Tab, playback: &mut Playback, jobs: &mut Jobs) {
        playback.pause();
        let (from, revision) = (tab.shown().clone(), tab.revision());
        self.settling.start(jobs, Visibility::Shown("Settling"), move |control| {
            let census = analysis(control).census(&from.world, |_| true)?;
            Ok(Settled { revision, from, to: Snapshot::new(census.world.clone()), census })
        });
    }

    /// Returns whether there is a new census.
    pub(super) fn take_results(&mut self, context: &mut Context) -> bool {
        self.take_birth(context);
        let feedback = &mut context.feedback;
        match self.identifying.result(Duration::ZERO, feedback) {
            Some(Ok(Identified { moment, found: Ok(card) })) => {
                feedback.say(&card.summary);
                let (bounds, revision) = (card.bounds.clone(), moment.revision);
                self.identified = Some((vec![bounds], moment));
                self.card = Some((card, revision));
                self.row = None;
            }
            Some(Ok(Identified { found: Err(failure), .. })) => feedback.say(failure),
            Some(Err(error)) => feedback.warn(format!("Cannot identify it: {error}")),
            None => {}
        }
        match self.finding_copies.result(Duration::ZERO, feedback) {
            Some(Ok(Found { moment, count, places })) => {
                feedback.say(format!("Found {} with no other cell beside", copies(&count)));
                self.identified = Some((places, moment));
            }
            Some(Err(error)) => feedback.warn(format!("Cannot find copies: {error}")),
            None => {}
        }
        match self.settling.result(Duration::ZERO, feedback) {
            Some(Ok(settled)) if settled.revision != context.tab.revision() => {
                feedback.say("The census was dropped, since its pattern was edited or left");
            }
            Some(Ok(settled)) if settled.census.fate == Fate::Settled => {
                self.take_census(context, settled);
                return true;
            }
            Some(Ok(Settled { census, to, .. })) if census.fate == Fate::Growing => {
                feedback.say(format!("It was still growing at generation {}", number(to.generation())));
            }
            Some(Ok(Settled { to, .. })) => {
                feedback.say(format!("It has not settled by generation {}", number(to.generation())))
            }
            Some(Err(error)) => feedback.warn(format!("There is no census: {error}")),
            None => {}
        }
        false
    }

    fn take_census(&mut self, context: &mut Context, Settled { from, to, census, .. }: Settled) {
        context.feedback.say(format!("It settles at generation {}", number(to.generation())));
        context.playback.pause();
        // The census knows nothing of edits in later generations, so they are dropped, undoably.
        if context.tab.timeline().last_edit(to.generation()).generation() > from.generation() {
            context.tab.transact(Change::Edit("drop the later edits"), |edit| edit.drop_future_of(&from));
        }
        context.playback.begin_move("run until settled");
        context.playback.show(to, &mut context.tab);
        self.census = Some((census, context.tab.revision()));
        self.row = None;
        self.identified = None;
        self.last_birth = None;
        context.feedback.push(Effect::ShowPage(Page::Census));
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
        context.go_to("go to the census", generation);
    }

    /// Goes to the birth of an object in a row of the census: of its first, and of the next each time after that.
    pub(super) fn go_to_birth(&mut self, tab: &Tab, jobs: &mut Jobs, row: usize) {
        let Some((census, _)) = self.census(tab) else { return };
        let Some(kind) = census.objects.get(row) else { return };
        let index =
            self.last_birth.filter(|(last, _)| *last == row).map_or(0, |(_, index)| (index + 1) % kind.places.len());
        let name = kind.object.name().unwrap_or("object");
        let subject = match kind.places.len() {
            1 => format!("The {name}"),
            count => format!("This {name}, {} of {count},", index + 1),
        };
        let (settled, object, place) = (census.world.clone(), kind.object.clone(), kind.places[index].clone());
        let (start, revision) = (tab.timeline().last_edit(settled.generation()).clone(), tab.revision());
        self.last_birth = Some((row, index));
        self.finding_birth.start(jobs, Visibility::Shown("Tracing"), move |control| {
            let (generation, place) = analysis(control).birth(&start.world, &settled, &object, &place)?;
            Ok(Born { revision, generation, place, subject })
        });
    }

    fn take_birth(&mut self, context: &mut Context) {
        match self.finding_birth.result(Duration::ZERO, &mut context.feedback) {
            Some(Ok(Born { revision, generation, place, subject })) if revision == context.tab.revision() => {
                context.go_to("go to the birth", generation.clone());
                context.feedback.say(format!("{subject} is there from generation {}", number(&generation)));
                context.camera.reveal(&place.corner);
                context.camera.reveal(&place.last());
                self.identified = Some((vec![place], Moment { revision, generation }));
                self.row = None;
            }
            Some(Err(error)) => context.feedback.warn(format!("Cannot trace it: {error}")),
            _ => {}
        }
    }

    /// The card of what was last identified, unless the pattern has been edited since.
    pub(super) fn card(&self, tab: &Tab) -> Option<&Card> {
        self.card.as_ref().filter(|(_, revision)| *revision == tab.revision()).map(|(card, _)| card)
    }

    pub(super) fn close_card(&mut self) {
        (self.card, self.identified) = (None, None);
    }

    /// The rectangles to mark on the board.
    pub(super) fn marks(&self, tab: &Tab) -> &[Rect] {
        match (&self.identified, self.census(tab)) {
            (Some((rects, moment)), _) if *moment == Moment::of(tab) => rects,
            (_, Some((census, Some(row)))) if census.world.generation() == tab.generation() => {
                census.objects.get(row).map_or(&[], |kind| &kind.places)
            }
            _ => &[],
        }
    }
}
