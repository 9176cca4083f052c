//! Several searches take turns at one question, since none is best at all.
//!
//! A round gives each a counted amount of work, and only between rounds does one hear of another. So the answer is the
//! same on any number of threads.

use std::collections::VecDeque;

use super::problem::Solution;
use super::search::{Search, Stop};
use crate::system::threads::Threads;
use crate::system::{Control, Error, Tuning};

/// The work in a slice of the first round. It grows by a quarter in each.
const FIRST_SLICE: u64 = 10_000;
/// The most work in a slice, which is about ten milliseconds.
const MAX_SLICE: u64 = 2_000_000;
/// With less work in a slice, another thread costs more than it gains.
const MIN_SLICE_FOR_THREADS: u64 = 100_000;
/// The scouts that are out at a time.
const SCOUTS: usize = 2;
/// A search is split once more after so many rounds, so that a long one has work for many threads.
const ROUNDS_PER_PART: usize = 32;
/// The most parts that a search is split into.
const MAX_PARTS: usize = 16;

/// What a search does with a solution.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// It stops there.
    One,
    /// It keeps it, and goes on.
    All,
    /// It counts it, and goes on.
    Count,
}

struct Part {
    search: Box<dyn Search>,
    stop: Stop,
    /// From this round.
    solutions: Vec<Solution>,
    count: u64,
}

impl Part {
    fn new(search: Box<dyn Search>) -> Self {
        Self { search, stop: Stop::Paused, solutions: Vec::new(), count: 0 }
    }

    fn run(&mut self, work: u64, goal: Goal) {
        let until = self.search.trail().work + work;
        loop {
            self.stop = self.search.run(until);
            if self.stop != Stop::Found {
                return;
            }
            self.count += 1;
            self.solutions.extend((goal != Goal::Count).then(|| self.search.trail().solution()));
            if goal == Goal::One {
                return;
            }
            self.search.pass_over();
        }
    }
}

/// One search, in the parts that it has been split into.
pub(super) struct Team {
    parts: Vec<Part>,
    /// Its work in a round, in slices.
    share: u64,
    /// Whether it has the whole problem, so that its end is a proof.
    is_complete: bool,
    /// The rounds that pass before it takes part.
    delay: usize,
}

impl Team {
    pub(super) fn new(search: impl Search + 'static, share: u64) -> Self {
        Self { parts: vec![Part::new(Box::new(search))], share, is_complete: true, delay: 0 }
    }

    pub(super) fn joining_after(self, rounds: usize) -> Self {
        Self { delay: rounds, ..self }
    }

    /// Drops the parts that have ended, and splits the others until there are `count`.
    fn regroup(&mut self, count: usize) {
        self.is_complete &= self.parts.iter().all(|part| part.stop != Stop::GaveUp);
        self.parts.retain(|part| !matches!(part.stop, Stop::Exhausted | Stop::GaveUp));
        for index in 0..self.parts.len() {
            if self.parts.len() < count {
                let other = self.parts[index].search.split();
                self.parts.extend(other.map(Part::new));
            }
        }
    }
}

/// Starts a search of a narrower problem, whose solutions are solutions of the whole.
pub(super) type Scout<'a> = Box<dyn FnOnce() -> Result<Team, Error> + 'a>;

pub(super) struct Portfolio<'a> {
    teams: Vec<Team>,
    /// Those that have not begun.
    scouts: VecDeque<Scout<'a>>,
    max_population: u64,
    slice: u64,
    rounds: usize,
    threads: Threads,
    control: Control,
}

/// What a round has found.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) solutions: Vec<Solution>,
    pub(super) count: u64,
    /// Whether it is proved that there are no others.
    pub(super) is_last: bool,
}

impl<'a> Portfolio<'a> {
    pub(super) fn new(teams: Vec<Team>, scouts: VecDeque<Scout<'a>>, tuning: &Tuning) -> Self {
        let (threads, control) = (Threads::new(tuning.threads), tuning.control.clone());
        Self { teams, scouts, max_population: u64::MAX, slice: FIRST_SLICE, rounds: 0, threads, control }
    }

    fn parts(&mut self) -> impl Iterator<Item = &mut Part> {
        self.teams.iter_mut().flat_map(|team| &mut team.parts)
    }

    pub(super) fn limit_population(&mut self, most: u64) {
        self.max_population = most;
        self.parts().for_each(|part| part.search.limit_population(most));
    }

    fn send_scouts(&mut self) -> Result<(), Error> {
        while self.teams.iter().filter(|team| !team.is_complete).count() < SCOUTS
            && let Some(scout) = self.scouts.pop_front()
        {
            let mut team = Team { is_complete: false, ..scout()? };
            team.parts.iter_mut().for_each(|part| part.search.limit_population(self.max_population));
            self.teams.push(team);
        }
        Ok(())
    }

    fn share_lessons(&mut self) {
        let lessons = Vec::from_iter(self.parts().map(|part| part.search.lessons()));
        for (student, part) in self.parts().enumerate() {
            let others = lessons.iter().enumerate().filter(|&(teacher, _)| teacher != student);
            others.for_each(|(_, lessons)| part.search.study(lessons));
        }
    }

    pub(super) fn round(&mut self, goal: Goal) -> Result<Findings, Error> {
        self.control.check()?;
        self.send_scouts()?;
        let (slice, mut tasks) = (self.slice, Vec::new());
        for team in self.teams.iter_mut().filter(|team| team.delay <= self.rounds) {
            let work = slice * team.share / team.parts.len() as u64;
            tasks.extend(team.parts.iter_mut().map(|part| (part, work)));
        }
        let threads = self.threads.count_for(if slice < MIN_SLICE_FOR_THREADS { 1 } else { tasks.len() });
        self.threads.for_each(threads, tasks.into_iter(), |(part, work)| part.run(work, goal));

        let mut findings = Findings::default();
        for part in self.parts() {
            findings.solutions.append(&mut part.solutions);
            findings.count += std::mem::take(&mut part.count);
        }
        self.share_lessons();
        (self.rounds, self.slice) = (self.rounds + 1, (slice + slice / 4).min(MAX_SLICE));
        let parts = (self.rounds / ROUNDS_PER_PART + 1).min(MAX_PARTS);
        self.teams.iter_mut().for_each(|team| team.regroup(if team.is_complete { parts } else { 1 }));
        findings.is_last = self.teams.iter().any(|team| team.is_complete && team.parts.is_empty());
        self.teams.retain(|team| !team.parts.is_empty());
        Ok(findings)
    }

    /// The solutions of the next round that has any. It is empty if there are none, or none has come in so many rounds.
    pub(super) fn next_solutions(&mut self, rounds: u64) -> Result<Vec<Solution>, Error> {
        for _ in 0..rounds {
            let findings = self.round(Goal::One)?;
            if findings.is_last || findings.count > 0 {
                return Ok(findings.solutions);
            }
        }
        Ok(Vec::new())
    }
}
