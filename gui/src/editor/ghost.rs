//! A pattern that floats over the board until it is placed.

use lifeboard_engine::{Combine, Pattern, Point, Rect, Rule, Size, Transform, Universe, World};

use super::camera::middle;
use super::question::Answer;
use super::{Editor, board};

/// How a ghost's cells meet those of the board.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Landing {
    Or,
    Xor,
    /// Its whole rectangle replaces what is under it.
    Copy,
}

pub(crate) struct Ghost {
    /// The cells as offsets from `at`, for each phase up to the present one.
    phases: Vec<Pattern>,
    pub(crate) at: Point,
}

impl Ghost {
    pub(crate) fn phase(&self) -> usize {
        self.phases.len() - 1
    }

    /// The cells where they float.
    pub(crate) fn cells(&self) -> Pattern {
        self.phases[self.phase()].shift(&self.at)
    }
}

impl Editor {
    /// Floats the pattern in a text of any format.
    pub(crate) fn paste(&mut self, text: &str) {
        match lifeboard_formats::read(text.as_bytes()) {
            Ok(loaded) if loaded.document.world.pattern().is_empty() => {
                self.say("The pattern on the clipboard is empty")
            }
            Ok(loaded) => {
                self.message = None;
                self.float(loaded.document.world);
                loaded.warnings.iter().for_each(|warning| self.warn(format!("In the pasted pattern, {warning}")));
            }
            Err(error) => self.warn(format!("Cannot paste: {error}")),
        }
    }

    pub(super) fn mention_rule(&mut self, rule: &Rule) {
        if rule != self.world().rule() {
            self.warn(format!("This pattern is for the rule {rule}, and the board runs {}", self.world().rule()));
        }
    }

    pub(super) fn float(&mut self, world: World) {
        let Some(bounds) = world.pattern().bounds() else { return };
        self.mention_rule(world.rule());
        let at = self.pointer.map_or_else(|| self.state.cursor.clone(), |pixel| self.camera.cell_from_screen(pixel));
        self.ghost = Some(Ghost {
            phases: vec![world.pattern().shift(&-&middle(&bounds))],
            at: board::confine(self.topology(), &at),
        });
        self.offer_room();
    }

    /// Asks whether to enlarge the board, if the ghost is too large for it.
    fn offer_room(&mut self) {
        let (Some(size), Some(bounds)) =
            (self.topology().size(), self.ghost.as_ref().and_then(|ghost| ghost.cells().bounds()))
        else {
            return;
        };
        if bounds.width <= size.width().into() && bounds.height <= size.height().into() {
            return;
        }
        let room = |needed: &lifeboard_engine::Count, present: u64| (needed + &20u8.into()).max(present.into());
        let larger = Size::of(&Rect::new(
            Point::default(),
            room(&bounds.width, size.width()),
            room(&bounds.height, size.height()),
        ));
        let enlarge = larger.map(|size| (format!("Enlarge to {size}"), Answer::Reshape(self.topology().resized(size))));
        let others = [
            ("Use the unbounded plane".into(), Answer::Reshape(Default::default())),
            ("Keep the board".into(), Answer::Nothing),
        ];
        let text = format!("It is {}x{}, and the board is {size}.", bounds.width, bounds.height);
        self.ask("The pattern is larger than the board", text, enlarge.into_iter().chain(others));
    }

    /// The ghost's cells as they would land.
    pub(crate) fn ghost_cells(&self) -> Option<Pattern> {
        self.ghost.as_ref().map(|ghost| board::land(self.topology(), &ghost.cells()))
    }

    /// Turns or flips the ghost, and returns whether there is one.
    pub(super) fn transform_ghost(&mut self, transform: Transform) -> bool {
        let Some(ghost) = &mut self.ghost else { return false };
        let offset = ghost.phases[0].bounds().map(|bounds| -&middle(&transform.rect(&bounds))).unwrap_or_default();
        ghost.phases.iter_mut().for_each(|phase| *phase = phase.transform(transform).shift(&offset));
        true
    }

    pub(super) fn advance_ghost(&mut self, forward: bool) {
        let rule = self.world().rule().clone();
        let Some(ghost) = &mut self.ghost else { return };
        if !forward {
            return ghost.phases.truncate(ghost.phase().max(1));
        }
        let next =
            Universe::new(World::new(ghost.phases[ghost.phase()].clone()).with_rule(rule)).and_then(|mut universe| {
                universe.advance(1u8)?;
                universe.pattern()
            });
        match next {
            Ok(next) => ghost.phases.push(next),
            Err(error) => self.warn(format!("Cannot advance it: {error}")),
        }
    }

    /// Lands the ghost. With `again` it stays, to be placed once more.
    pub(super) fn place(&mut self, again: bool) {
        let Some(floating) = self.ghost.as_ref().map(Ghost::cells) else { return };
        self.ghost.take_if(|_| !again);
        let landed = self.land(&floating);
        self.edit(match self.landing {
            Landing::Or => self.cells().combine(Combine::Or, &landed),
            Landing::Xor => self.cells().combine(Combine::Xor, &landed),
            Landing::Copy => {
                let covered = board::land(self.topology(), &Pattern::filled(&floating.bounds().unwrap_or_default()));
                self.cells().combine(Combine::AndNot, &covered).combine(Combine::Or, &landed)
            }
        });
    }
}
