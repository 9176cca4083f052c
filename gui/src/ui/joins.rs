//! Marks the edges that are joined: two edges with the same arrow meet, arrow upon arrow.

use eframe::egui::{Painter, Pos2, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use lifeboard_engine::Topology;
use lifeboard_engine::model::Axis;

use super::theme::{self, Colors};

/// The size of an arrowhead, and that of the diagram.
const HEAD: f32 = 5.0;
const DIAGRAM: [f32; 2] = [84.0, 56.0];

/// An edge's arrow. The top and the bottom run east, and the sides run south.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Arrow {
    heads: u8,
    reversed: bool,
    /// Where it is, as a share of the edge.
    at: f32,
}

/// The arrows of the top, the bottom, the left and the right.
fn arrows(topology: Topology) -> [Option<Arrow>; 4] {
    [0, 1, 2, 3].map(|edge| {
        let (along, is_far) = (edge / 2, edge % 2 == 1);
        let plain = Arrow { heads: 1 + along as u8, reversed: false, at: 0.5 };
        let at = |shift: i64| (0.5 - shift as f32 / topology.lengths()[along].unwrap_or(1) as f32).rem_euclid(1.0);
        match topology.axes().0[1 - along] {
            Axis::Unbounded | Axis::Dead(_) => None,
            Axis::Folded(_) => Some(Arrow { heads: 1 + u8::from(is_far), ..plain }),
            Axis::Shifted { shift, .. } if is_far => Some(Arrow { at: at(shift), ..plain }),
            Axis::Twisted { shift, .. } if is_far => Some(Arrow { reversed: true, at: at(shift), ..plain }),
            Axis::Wrapped(_) | Axis::Shifted { .. } | Axis::Twisted { .. } => Some(plain),
        }
    })
}

/// Paints the edges of a board whose corners are given clockwise from the top-left.
pub(super) fn paint(painter: &Painter, topology: Topology, corners: [Pos2; 4], colors: Colors) {
    let edges = [[0, 1], [3, 2], [0, 3], [1, 2]].map(|ends| ends.map(|corner| corners[corner]));
    for (edge, ([from, to], arrow)) in edges.into_iter().zip(arrows(topology)).enumerate() {
        let Some(Arrow { heads, reversed, at }) = arrow else {
            if topology.lengths()[1 - edge / 2].is_some() {
                painter.line_segment([from, to], Stroke::new(1.5, colors.dead_edge));
            }
            continue;
        };
        let stroke = Stroke::new(1.5, if heads == 1 { colors.accent } else { colors.cursor });
        let ahead = (to - from).normalized() * if reversed { -HEAD } else { HEAD };
        painter.line_segment([from, to], stroke);
        for head in 0..heads {
            let tip = from.lerp(to, at) + ahead * f32::from(head);
            painter.line(vec![tip - ahead + ahead.rot90(), tip, tip - ahead - ahead.rot90()], stroke);
        }
    }
}

/// A small picture of a surface, with its name in Golly's notation.
pub(super) fn diagram(ui: &mut Ui, topology: Topology) {
    let Some(notation) = topology.notation() else { return };
    ui.horizontal(|ui| {
        let (area, response) = ui.allocate_exact_size(vec2(DIAGRAM[0], DIAGRAM[1]), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Edges of a {topology}")));
        let (rect, colors) = (area.shrink(HEAD + 2.0), theme::of(ui));
        ui.painter().rect_filled(rect, 0.0, colors.board);
        paint(
            ui.painter(),
            topology,
            [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()],
            colors,
        );
        ui.weak(format!(":{notation}"));
        response.on_hover_text("Edges with the same arrow are joined, arrow upon arrow.");
    });
}

#[cfg(test)]
mod tests {
    use lifeboard_engine::Point;

    use super::*;

    #[test]
    fn what_crosses_an_edge_at_its_arrow_comes_back_at_the_other() {
        const SIDE: i64 = 20;
        for notation in ["T20,20", "T20+3,20", "T20,20-3", "K20*,20", "K20,20*+1", "C20,20", "S20"] {
            let topology: Topology = notation.parse().unwrap();
            let arrows = arrows(topology).map(Option::unwrap);
            // The cell that lies some way ahead of an arrow, just within its edge or just beyond.
            let cell = |edge: usize, beyond: i64| {
                let ahead = if arrows[edge].reversed { -2.5 } else { 2.5 };
                let along = (arrows[edge].at * SIDE as f32 + ahead).floor() as i64;
                let across = if edge % 2 == 1 { SIDE - 1 + beyond } else { -beyond };
                if edge < 2 { Point::new(along, across) } else { Point::new(across, along) }
            };
            for edge in 0..4 {
                let other = (0..4).find(|&other| other != edge && arrows[other].heads == arrows[edge].heads).unwrap();
                assert_eq!(topology.nearest_cell(&cell(edge, 1)), cell(other, 0), "{notation}, edge {edge}");
            }
        }
    }
}
