//! The commands of the 1980 workbench that work about the cursor.

use lifeboard_engine::{Combine, Pattern, Point, Rect, Size, Transform};

use super::Editor;
use super::board::{self, confine};
use super::history::Change;
use super::timeline::Timeline;

impl Editor {
    fn put_cursor(&mut self, cell: &Point) {
        self.state.cursor = confine(self.topology(), cell);
        self.camera.reveal(&self.state.cursor);
    }

    /// Moves the ghost, if there is one, and otherwise the cursor.
    pub(super) fn move_cursor(&mut self, x: i64, y: i64) {
        let (topology, step) = (self.topology(), Point::new(x, y));
        match &mut self.ghost {
            Some(ghost) => ghost.at = confine(topology, &(&ghost.at + &step)),
            None => self.put_cursor(&(&self.state.cursor + &step)),
        }
    }

    /// The top-left of the board, or of the view on the plane.
    fn top_left(&self) -> Point {
        self.topology().size().map_or_else(|| self.camera.visible(), Size::rect).corner
    }

    pub(super) fn cursor_home(&mut self) {
        self.put_cursor(&if self.state.cursor == self.top_left() { self.centre() } else { self.top_left() });
    }

    pub(super) fn cursor_tab(&mut self) {
        let Point { x, y } = self.state.cursor.clone();
        let next = Point::new(((x >> 3) + 1.into()) << 3, y);
        // Round a torus, the next stop is column 0 whatever the width.
        let wrapped = confine(self.topology(), &next).x < self.state.cursor.x;
        self.put_cursor(&if wrapped { Point::new(0, next.y) } else { next });
    }

    pub(super) fn cursor_next_row(&mut self) {
        self.put_cursor(&Point::new(self.top_left().x, &self.state.cursor.y + &1.into()));
    }

    pub(crate) fn cursor_rect(&self) -> Rect {
        Rect::new(self.state.cursor.clone(), 1u8, 1u8)
    }

    pub(super) fn toggle_cell(&mut self) {
        self.edit(self.cells().combine(Combine::Xor, &Pattern::filled(&self.cursor_rect())));
    }

    /// The cells, with those of `rect` replaced by random ones.
    pub(super) fn randomised(&mut self, rect: &Rect) -> Pattern {
        self.seed = self.seed.wrapping_add(1);
        match Size::of(rect).and_then(|size| Pattern::random(size, 0.5, self.seed)) {
            Ok(soup) => {
                let land = |cells: &Pattern| board::land(self.topology(), cells);
                self.cells()
                    .combine(Combine::AndNot, &land(&Pattern::filled(rect)))
                    .combine(Combine::Or, &land(&soup.shift(&rect.corner)))
            }
            Err(error) => {
                self.warn(format!("Cannot fill it: {error}"));
                self.cells().clone()
            }
        }
    }

    fn randomised_around(&mut self, centre: &Point, side: u8) -> Pattern {
        self.randomised(&Rect::new(centre - &Point::new(side / 2, side / 2), side, side))
    }

    pub(super) fn randomise_around_cursor(&mut self, side: u8) {
        let cells = self.randomised_around(&self.state.cursor.clone(), side);
        self.edit(cells);
    }

    pub(super) fn stir(&mut self) {
        let cells = self.randomised_around(&self.centre(), 5);
        self.amend_cells(cells);
    }

    pub(super) fn transform_about_cursor(&mut self, transform: Transform) {
        if self.transform_ghost(transform) {
            return;
        }
        let (cursor, (chosen, rest)) = (self.state.cursor.clone(), self.split_by_selection());
        let turned = board::offsets(self.topology(), &chosen, &cursor).transform(transform).shift(&cursor);
        let selection = self.state.selection.as_ref().and_then(|rect| {
            let area =
                board::offsets(self.topology(), &Pattern::filled(rect), &cursor).transform(transform).shift(&cursor);
            board::land(self.topology(), &area).bounds()
        });
        self.put_back(&turned, &rest, selection);
    }

    /// Empties the board and starts the count of generations again.
    pub(super) fn clear_board(&mut self) {
        self.pause();
        self.remember(Change::Edit);
        self.amend(self.world().clone().with_pattern(Pattern::default()).with_generation(0u8));
        self.state.timeline = Timeline::new(&self.state.frame);
        self.state.selection = None;
        self.put_cursor(&self.centre());
    }
}
