//! The engine's generations, side by side as pictures.

use insta::assert_snapshot;
use lifeboard_engine::{Point, Universe, Viewport};

/// Six frames, `every` generations apart, of the board or of the 9x7 cells around the origin.
fn film(rle: &str, every: u32) -> String {
    let world = lifeboard_formats::read(rle.as_bytes()).unwrap().document.world;
    let board = world.topology().size().map(|size| (Point::default(), size.width() as u32, size.height() as u32));
    let (corner, width, height) = board.unwrap_or((Point::new(-2, -2), 9, 7));
    let mut universe = Universe::new(world).unwrap();
    let mut lines = vec![String::new(); height as usize + 1];
    for _ in 0..6 {
        lines[0] += &format!("{:<1$}", universe.generation().to_string(), width as usize + 2);
        let pixels = universe.draw(&Viewport::new(corner.clone(), width, height, 0)).unwrap();
        for (line, row) in lines[1..].iter_mut().zip(pixels.chunks(width as usize)) {
            line.extend(row.iter().map(|&pixel| if pixel == 0 { '.' } else { '@' }).chain("  ".chars()));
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
    ] {
        assert_snapshot!(name, film(&format!("x = 0, y = 0, rule = {rule}\n{cells}"), every));
    }
}
