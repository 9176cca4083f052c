//! What the user can ask the solver for.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Search {
    Parent { generations: u16 },
    Completion,
    Periodic { period: u16, movement: [i16; 2] },
    Catalyst { generations: u16, clean: bool },
}
