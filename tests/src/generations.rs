//! The engine's generations, side by side as pictures.

use insta::assert_snapshot;
use lifeboard_engine::{Point, Universe};
use lifeboard_formats::read;

fn mark(state: u8) -> char {
    match state {
        0 => '.',
        1 => '@',
        _ => char::from_digit(state.into(), 36).unwrap(),
    }
}

/// Six frames, `every` generations apart, of the board or of the 9x7 cells around the origin.
fn film(rle: &str, every: u32) -> String {
    let world = read(rle.as_bytes()).unwrap().document.world;
    let board = world.topology().size().map(|size| (Point::default(), size.width() as u32, size.height() as u32));
    let (corner, width, height) = board.unwrap_or((Point::new(-2, -2), 9, 7));
    let mut universe = Universe::new(world).unwrap();
    let mut lines = vec![String::new(); height as usize + 1];
    for _ in 0..6 {
        lines[0] += &format!("{:<1$}", universe.generation().to_string(), width as usize + 2);
        let world = universe.world().unwrap();
        for (line, y) in lines[1..].iter_mut().zip(0..) {
            let row = (0..width).map(|x| mark(world.pattern().state(&(&corner + &Point::new(x, y)))));
            line.extend(row.chain("  ".chars()));
        }
        universe.advance(every).unwrap();
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

#[test]
fn films() {
    for (name, rule, cells, every) in [
        ("glider_on_the_plane", "B3/S23", "bo$2bo$3o!", 1),
        ("glider_meets_a_dead_corner", "B3/S23:P5,5", "bo$2bo$3o!", 3),
        ("glider_circles_a_torus", "B3/S23:T5,5", "bo$2bo$3o!", 4),
        ("seeds", "B2/S", "$b2o!", 1),
        ("isotropic_glider", "B2-a/S12", "2bo$o$obo!", 1),
        ("generations_ship", "/2/3", "BA$BA!", 1),
        ("history_marks_a_trail", "LifeHistory", ".A$2.C$2AE!", 2),
        ("super_keeps_a_colour", "LifeSuper", ".M$2.M$3M!", 2),
        ("investigator_wall_kills", "LifeInvestigator", ".A$2.A$3A2$6C!", 1),
        ("larger_than_life_on_a_torus", "R2,C0,M1,S5..9,B5..6,NM:T11,11", "4$4b3o$4b3o$4b2o!", 1),
        ("hrot_with_a_cross", "R2,C3,S1,B2,N+:P9,9", "4$4.2A!", 1),
        ("wireworld_splits_a_signal", "WireWorld", "3.3C$BAC$3.3C!", 1),
        ("langtons_ant", "Langtons-Ant", "$2.B!", 1),
        ("von_neumann_builds_a_cell", "JvN29", "MIIM!", 1),
        (
            "table_with_a_fuse",
            "Fuse",
            "B4A!\n@RULE Fuse\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n120102",
            1,
        ),
        (
            "tree_that_moves_east",
            "East",
            "2A$A!\n@RULE East\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6",
            1,
        ),
    ] {
        assert_snapshot!(name, film(&format!("x = 0, y = 0, rule = {rule}\n{cells}"), every));
    }
}
