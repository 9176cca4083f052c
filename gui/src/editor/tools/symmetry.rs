//! Drawing with a symmetry: each shape comes with its mirror images or its turned copies.

use lifeboard_engine::{Coord, Pattern, Point, Rect, Transform};

use crate::editor::Command;
use crate::editor::feedback::Feedback;
use crate::editor::tab::Tab;

pub(crate) struct Symmetry {
    /// The command that chose it.
    pub(in crate::editor) command: Command,
    /// Twice the position of its centre, which may lie between cells.
    doubled_centre: Point,
}

impl Symmetry {
    /// About the middle of the selection, or else of the board, or else about the cursor.
    pub(in crate::editor) fn new(tab: &Tab, feedback: &mut Feedback, command: Command) -> Self {
        let (rect, name) = match (tab.selection(), tab.topology().size()) {
            (Some(selection), _) => (selection.clone(), "the middle of the selection"),
            (None, Some(size)) => (size.rect(), "the middle of the board"),
            (None, None) => (tab.cursor_rect(), "the cursor"),
        };
        let mut symmetry = Self { command, doubled_centre: &rect.corner + &rect.last() };
        // A quarter turn takes cells to cells only about the middle of one, or about a corner.
        let Rect { width, height, .. } = symmetry.centre();
        if width != height && symmetry.transforms().iter().any(|transform| transform.swaps_axes()) {
            symmetry.doubled_centre.y = &symmetry.doubled_centre.y + &Coord::from(1);
        }
        feedback.say(format!("Drawing with a symmetry about {name}"));
        symmetry
    }

    pub(crate) fn transforms(&self) -> &'static [Transform] {
        use Transform::*;
        match self.command {
            Command::MirrorLeftRight => &[FlipHorizontal],
            Command::MirrorTopBottom => &[FlipVertical],
            Command::MirrorBoth => &[FlipHorizontal, FlipVertical, Rotate180],
            Command::HalfTurn => &[Rotate180],
            Command::QuarterTurn => &[Rotate90, Rotate180, Rotate270],
            _ => &Transform::ALL,
        }
    }

    /// The one, two or four cells that touch the centre.
    pub(crate) fn centre(&self) -> Rect {
        let half = |point: &Point| Point::new(point.x.clone() >> 1, point.y.clone() >> 1);
        Rect::spanning(&half(&self.doubled_centre), &half(&(&self.doubled_centre + &Point::new(1, 1))))
    }

    pub(super) fn with_images(&self, shape: &Pattern) -> Pattern {
        let centre = self.centre();
        self.transforms().iter().fold(shape.clone(), |all, &transform| {
            let image = shape.transform(transform).shift(&(&centre.corner - &transform.rect(&centre).corner));
            &all | &image
        })
    }
}
