//! Matches all the transitions of a table at once, one input after another.
//!
//! What is remembered of the inputs so far is the list of what remains to be matched of each transition that still can
//! be, in the order of the table. Equal remainders share a number, so many inputs lead to the same list. Under
//! `permute`, a neighbour may fill any slot that is left, and so a transition is never spelt out in all its orders.

use std::ops::Range;

use foldhash::HashMap;

use super::diagram::Reading;

/// The steps after which to give up. They take a second or two.
const MAX_WORK: usize = 1 << 29;
/// The steps that it takes to keep a remainder in a list, to look a list up, and to make a remainder.
const WORK_TO_KEEP: usize = 4;
const WORK_TO_LOOK_UP: usize = 12;
const WORK_TO_MAKE: usize = 128;

/// A set of states.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct StateSet([u64; 4]);

impl StateSet {
    pub(super) fn of(states: impl IntoIterator<Item = u8>) -> Self {
        let mut set = Self::default();
        states.into_iter().for_each(|state| set.0[usize::from(state / 64)] |= 1 << (state % 64));
        set
    }

    fn contains(&self, state: u8) -> bool {
        (self.0[usize::from(state / 64)] >> (state % 64)) & 1 != 0
    }

    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

/// A set of states by its number.
pub(super) type Slot = u32;
/// The slot that takes any state.
const ANY: Slot = 0;

/// The slots that are still to be filled, and the next state if they all are. With none, the cell stays as it is.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Remainder {
    slots: Vec<Slot>,
    outcome: Option<u8>,
}

/// What is worked out once for each remainder.
struct Known {
    outcome: Option<u8>,
    /// Whether it matches whatever follows, so that no later transition matters.
    is_certain: bool,
    /// Its part of [`Matcher::moves`].
    moves: Range<usize>,
    /// The last reading that listed it.
    listed_in: u64,
}

pub(super) struct Matcher {
    /// The slots of a whole transition: one for the cell, and one for each neighbour.
    inputs: usize,
    permutes: bool,
    sets: Vec<StateSet>,
    slots: HashMap<StateSet, Slot>,
    numbers: HashMap<Remainder, u32>,
    known: Vec<Known>,
    /// The states that can fill a slot, each with what then remains.
    moves: Vec<(StateSet, u32)>,
    readings: u64,
    work: usize,
}

impl Matcher {
    pub(super) fn new(states: usize, inputs: usize, permutes: bool) -> Self {
        let any = StateSet::of((0..states).map(|state| state as u8));
        Self {
            inputs,
            permutes,
            sets: vec![any],
            slots: HashMap::from_iter([(any, ANY)]),
            numbers: HashMap::default(),
            known: Vec::new(),
            moves: Vec::new(),
            readings: 0,
            work: 0,
        }
    }

    pub(super) fn slot(&mut self, set: StateSet) -> Slot {
        *self.slots.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as Slot - 1
        })
    }

    /// Counts some work, and returns `None` once there has been too much.
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work += work;
        (self.work <= MAX_WORK).then_some(())
    }

    /// The number of a transition, for the list that is remembered at the start. `None` if there are too many.
    pub(super) fn transition(&mut self, mut slots: Vec<Slot>, outcome: u8) -> Option<u32> {
        if self.permutes {
            slots[1..].sort_unstable();
        }
        let outcome = (self.sets[slots[0] as usize] != StateSet::of([outcome])).then_some(outcome);
        self.number(Remainder { slots, outcome })
    }

    /// The last transition: where nothing else matches, a cell stays as it is.
    pub(super) fn staying(&mut self) -> Option<u32> {
        self.number(Remainder { slots: vec![ANY; self.inputs], outcome: None })
    }

    fn number(&mut self, remainder: Remainder) -> Option<u32> {
        self.spend(WORK_TO_MAKE / 4)?;
        if let Some(&number) = self.numbers.get(&remainder) {
            return Some(number);
        }
        self.spend(WORK_TO_MAKE)?;
        let Remainder { slots, outcome } = &remainder;
        let open = if self.permutes && slots.len() < self.inputs { &slots[..] } else { &slots[..slots.len().min(1)] };
        let mut moves = Vec::new();
        for (index, &slot) in open.iter().enumerate().filter(|&(index, slot)| !open[..index].contains(slot)) {
            // A state that fits a narrower slot fills that one, which leaves this one for other states.
            let own = self.sets[slot as usize];
            let others = open.iter().filter(|&&other| other != slot).map(|&other| self.sets[other as usize]);
            let states = others.filter(|other| other.without(own) == StateSet::default()).fold(own, StateSet::without);
            let slots = [&slots[..index], &slots[index + 1..]].concat();
            moves.push((states, self.number(Remainder { slots, outcome: *outcome })?));
        }
        let (first, is_certain) = (self.moves.len(), slots.iter().all(|&slot| slot == ANY));
        self.moves.extend(moves);
        self.known.push(Known { outcome: *outcome, is_certain, moves: first..self.moves.len(), listed_in: 0 });
        self.numbers.insert(remainder, self.known.len() as u32 - 1);
        Some(self.known.len() as u32 - 1)
    }
}

impl Reading for Matcher {
    type Memory = Vec<u32>;

    fn read(&mut self, remainders: &Vec<u32>, _: usize, state: u8) -> Option<Vec<u32>> {
        self.readings += 1;
        let mut list = Vec::new();
        'list: for &remainder in remainders {
            for (states, next) in &self.moves[self.known[remainder as usize].moves.clone()] {
                if !states.contains(state) {
                    continue;
                }
                let known = &mut self.known[*next as usize];
                if std::mem::replace(&mut known.listed_in, self.readings) != self.readings {
                    list.push(*next);
                }
                if known.is_certain {
                    break 'list;
                }
            }
        }
        // The order among those with one outcome does not matter, nor do those that end like the certain one.
        let outcome = |remainder: &u32| self.known[*remainder as usize].outcome;
        let certain = list.pop().expect("a state stays if nothing matches");
        while list.pop_if(|last| outcome(last) == outcome(&certain)).is_some() {}
        list.chunk_by_mut(|a, b| outcome(a) == outcome(b)).for_each(<[u32]>::sort_unstable);
        list.push(certain);
        self.spend(remainders.len() + WORK_TO_KEEP * list.len() + WORK_TO_LOOK_UP)?;
        Some(list)
    }

    fn outcome(&self, remainders: &Vec<u32>) -> Option<u8> {
        self.known[remainders[0] as usize].outcome
    }
}
