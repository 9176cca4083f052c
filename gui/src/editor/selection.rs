//! What is done to the selection, or to everything when there is none.

use lifeboard_engine::{Combine, Pattern, Rect, Size, Transform, World};
use lifeboard_formats::{Document, Format};

use super::camera::middle;
use super::history::Change;
use super::{Editor, Effect, board};

/// More runs than this go to the clipboard as macrocell, which is far smaller for a regular pattern.
const MOST_RUNS_AS_RLE: u32 = 10_000_000;

impl Editor {
    /// The selected cells, and the others.
    pub(super) fn split_by_selection(&self) -> (Pattern, Pattern) {
        match &self.state.selection {
            Some(rect) => (self.cells().crop(rect), self.cells().combine(Combine::AndNot, &Pattern::filled(rect))),
            None => (self.cells().clone(), Pattern::default()),
        }
    }

    /// Lands the moved cells among the others, as one step of the history.
    pub(super) fn put_back(&mut self, moved: &Pattern, rest: &Pattern, selection: Option<Rect>) {
        self.remember(Change::Edit);
        let landed = self.land(moved);
        self.amend_cells(rest.combine(Combine::Or, &landed));
        self.state.selection = selection;
    }

    pub(super) fn select_all(&mut self) {
        self.state.selection = self.state.frame.bounds.clone();
    }

    pub(super) fn delete(&mut self) {
        let rect = self.state.selection.clone().unwrap_or_else(|| self.cursor_rect());
        self.edit(self.cells().combine(Combine::AndNot, &Pattern::filled(&rect)));
    }

    pub(super) fn copy(&mut self, cut: bool) {
        let (chosen, rest) = self.split_by_selection();
        let Some(bounds) = chosen.bounds() else { return self.say("There is nothing to copy") };
        let document = Document::new(World::new(chosen.shift(&-&bounds.corner)).with_rule(self.world().rule().clone()));
        let small = chosen.fewest_runs().max(bounds.height.min(chosen.population())) <= MOST_RUNS_AS_RLE.into()
            && bounds.width.bits() < 63;
        let (format, mut text) = (if small { Format::Rle } else { Format::Macrocell }, Vec::new());
        if let Err(error) = lifeboard_formats::write(&document, format, &mut text) {
            return self.warn(format!("Cannot copy it: {error}"));
        }
        self.effects.push(Effect::WriteClipboard(String::from_utf8_lossy(&text).into()));
        self.say(format!("{} {} cells", if cut { "Cut" } else { "Copied" }, chosen.population()));
        if cut {
            self.edit(rest);
        }
    }

    /// Turns or flips the ghost, the selection or the pattern about its own middle.
    pub(super) fn transform_in_place(&mut self, transform: Transform) {
        if self.transform_ghost(transform) {
            return;
        }
        let Some(rect) = self.state.selection.as_ref().or(self.state.frame.bounds.as_ref()) else { return };
        let turned = transform.rect(rect);
        let (offset, (chosen, rest)) = (&middle(rect) - &middle(&turned), self.split_by_selection());
        let turned = Rect { corner: &turned.corner + &offset, ..turned };
        let selection = self.state.selection.as_ref().and_then(|_| board::clip(self.topology(), &turned));
        self.put_back(&chosen.transform(transform).shift(&offset), &rest, selection);
    }

    pub(super) fn random_fill(&mut self) {
        match self.state.selection.clone().or(self.topology().size().map(Size::rect)) {
            Some(rect) => {
                let cells = self.randomised(&rect);
                self.edit(cells);
            }
            None => self.say("Select the rectangle to fill first"),
        }
    }
}
