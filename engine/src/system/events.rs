//! Lets a test see that a mechanism ran, where the result alone would not show it. Outside tests it does nothing.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Event {
    SpaceshipLifted,
    SpaceshipLanded,
    GarbageCollected,
    NodeMisguessed,
    WorkShared,
    StreamsPassed,
    MachineCodeRan,
}

#[cfg(test)]
thread_local! {
    static SEEN: std::cell::RefCell<std::collections::HashSet<Event>> = Default::default();
}

#[inline(always)]
pub(crate) fn record(_event: Event) {
    #[cfg(test)]
    SEEN.with_borrow_mut(|seen| seen.insert(_event));
}

/// Whether this thread has recorded the event since it last asked.
#[cfg(test)]
pub(crate) fn happened(event: Event) -> bool {
    SEEN.with_borrow_mut(|seen| seen.remove(&event))
}
