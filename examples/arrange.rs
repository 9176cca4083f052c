//! Shifts, combines and crops patterns: builds a scene from parts, runs it, and cuts one object out again.

use lifeboard_engine::{Analysis, Combine, Pattern, Point, Rect, Transform, Universe, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let glider: Pattern = ".O./..O/OOO".parse()?;
    let block: Pattern = [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().collect();

    let mirrored = glider.transform(Transform::FlipHorizontal).shift(&Point::new(14, 0));
    let scene = glider.combine(Combine::Or, &mirrored).combine(Combine::Or, &block.shift(&Point::new(0, 6)));
    println!("{scene}");

    let mut universe = Universe::new(World::new(scene))?;
    universe.advance(8)?;
    let top_left = universe.pattern()?.crop(&Rect::new(Point::new(0, 0), 7u8, 5u8));
    println!("{top_left}");
    println!("{:?}", Vec::from_iter(top_left.cells()?));

    if let Some(object) = Analysis::default().with_limit(100).identity_of(&World::new(top_left))? {
        println!("{object}");
    }
    Ok(())
}
