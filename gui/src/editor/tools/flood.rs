//! The region that a flood fill takes.

use lifeboard_engine::{Error, Pattern, Point, Rect, Size, World};

/// The steps to the cells that share a side with a square, and then to the two more that do with a hexagon.
const STEPS: [(i64, i64); 6] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1)];

/// The cells within an area that have the state of `start`, and are joined to it side by side, also across joined edges.
pub(super) fn region(world: &World, area: &Rect, start: &Point) -> Result<Pattern, Error> {
    let (size, topology, states) = (Size::of(area)?, world.topology(), world.pattern().to_array(area)?);
    let (width, height) = (size.width() as i64, size.height() as i64);
    let index =
        |x: i64, y: i64| ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize);
    let index_of = |cell: &Point| {
        let Point { x, y } = cell - &area.corner;
        index(i64::try_from(&x).ok()?, i64::try_from(&y).ok()?)
    };
    let across_edge = |x: i64, y: i64| index_of(&topology.across_edges(&area.corner + &Point::new(x, y)));
    let steps = &STEPS[..if world.rule().is_hexagonal() { 6 } else { 4 }];
    let (state, mut filled) = (world.pattern().state(start), vec![0; states.len()]);
    let mut reached = Vec::from_iter(index_of(start));
    while let Some(cell) = reached.pop() {
        if states[cell] == state && std::mem::replace(&mut filled[cell], 1) == 0 {
            let beside = steps.iter().map(|(right, down)| (cell as i64 % width + right, cell as i64 / width + down));
            reached.extend(beside.filter_map(|(x, y)| index(x, y).or_else(|| across_edge(x, y))));
        }
    }
    Ok(Pattern::from_array(&filled, width as usize)?.shift(&area.corner))
}

#[cfg(test)]
mod tests {
    use lifeboard_engine::Topology;

    use super::*;

    #[test]
    fn a_region_is_what_spreading_by_a_cell_at_a_time_reaches() {
        for (seed, surface) in (0..120).zip(["P9,7", "T9,7", "K9*,7"].into_iter().cycle()) {
            let (topology, start) = (surface.parse::<Topology>().unwrap(), Point::new(seed % 9, seed % 7));
            let (size, is_hexagonal) = (topology.size().unwrap(), seed % 2 == 0 && !surface.starts_with('K'));
            let world = World::new(Pattern::random(size, 0.45, seed).unwrap()).with_topology(topology);
            let world = world.with_rule(if is_hexagonal { "B2/S34H" } else { "B3/S23" }.parse().unwrap());
            let cells = world.pattern();
            let alike = if cells.contains(&start) { cells.clone() } else { Pattern::filled(&size.rect()) - cells };
            let mut expected = Pattern::filled(&Rect::new(start.clone(), 1u8, 1u8));
            for &(x, y) in STEPS[..if is_hexagonal { 6 } else { 4 }].iter().cycle().take(400) {
                expected = &expected | (topology.place(&expected.shift(&Point::new(x, y))) & &alike);
            }
            assert_eq!(region(&world, &size.rect(), &start).unwrap(), expected, "{seed} on {surface}");
        }
    }
}
