//! Patterns against plain sets of cells.

mod plain;

use std::hash::{BuildHasher, RandomState};

use lifeboard_engine::model::{Leaves, PatternBuilder, TreeNode, Viewport};
use lifeboard_engine::{Count, Error, Pattern, Point, Rect, Size, Transform};
use plain::{Cells, cells_of, pattern_of};
use proptest::prelude::*;

/// A pattern whose nodes lie at an odd offset from the origin, often under a far larger root, with its cells.
fn patterns() -> impl Strategy<Value = (Pattern, Cells)> {
    (plain::soups(150), -99..99i64, -99..99i64, prop_oneof![Just(0), 0..140u32]).prop_map(|(cells, dx, dy, levels)| {
        let pattern = plain::under_a_deep_root(&pattern_of(&cells), &Point::new(dy, 3), levels);
        (pattern.shift(&Point::new(dx, dy)), cells.iter().map(|(x, y)| (x + dx, y + dy)).collect())
    })
}

fn rects() -> impl Strategy<Value = (Rect, Cells)> {
    (-150..50i64, -150..50i64, 0..200u8, 0..200u8).prop_map(|(left, top, width, height)| {
        let cells = (0..width.into()).flat_map(|x: i64| (0..height.into()).map(move |y: i64| (left + x, top + y)));
        (Rect::new(Point::new(left, top), width, height), cells.collect())
    })
}

proptest! {
    #![proptest_config(plain::seeded(200))]

    #[test]
    fn answers_questions((pattern, cells) in patterns()) {
        prop_assert_eq!(&cells_of(&pattern), &cells);
        prop_assert!(pattern.cells().unwrap().is_sorted_by_key(|(x, y)| (y, x)));
        let corner = pattern.bounds().unwrap_or_default().corner;
        prop_assert_eq!(&pattern.to_string().parse::<Pattern>().unwrap().shift(&corner), &pattern);
        let mut by_runs = Vec::new();
        pattern.for_each_run(|run| {
            by_runs.extend((run.x..run.x + run.length).map(|x| (x as i64, run.y as i64)));
            Ok::<(), Error>(())
        }).unwrap();
        prop_assert_eq!(&Pattern::from_iter(by_runs).shift(&corner), &pattern);
        let hasher = RandomState::new();
        prop_assert_eq!(hasher.hash_one(&pattern), hasher.hash_one(pattern_of(&cells)));
        prop_assert_eq!(pattern.population(), cells.len().into());
        let bounds = cells.iter().map(|&(x, y)| Rect::new(Point::new(x, y), 1u8, 1u8)).reduce(|a, b| a.union(&b));
        prop_assert_eq!(pattern.bounds(), bounds);
        for &(x, y) in cells.iter().take(20) {
            prop_assert_eq!(pattern.contains(&Point::new(x + 1, y)), cells.contains(&(x + 1, y)));
        }
        let cells_in = |rows: &[u64; 64], _| rows.iter().map(|row| u64::from(row.count_ones())).sum();
        prop_assert_eq!(pattern.sum_over_blocks(cells_in), Ok(cells.len().into()));
        prop_assert!(pattern.min_runs() >> 1 <= cells.iter().filter(|(x, y)| !cells.contains(&(x + 1, *y))).count().into());
    }

    #[test]
    fn combines((a, a_cells) in patterns(), (b, b_cells) in patterns()) {
        prop_assert_eq!(cells_of(&(&a | &b)), &a_cells | &b_cells);
        prop_assert_eq!(cells_of(&(&a ^ &b)), &a_cells ^ &b_cells);
        prop_assert_eq!(cells_of(&(&a & &b)), &a_cells & &b_cells);
        prop_assert_eq!(cells_of(&(&a - &b)), &a_cells - &b_cells);
        prop_assert_eq!(a == b, a_cells == b_cells);
        prop_assert_eq!(a, pattern_of(&a_cells));
    }

    #[test]
    fn fills_and_crops((pattern, cells) in patterns(), (rect, inside) in rects()) {
        prop_assert_eq!(&cells_of(&Pattern::filled(&rect)), &inside);
        prop_assert_eq!(cells_of(&pattern.crop(&rect)), &cells & &inside);
    }

    #[test]
    fn turns_and_flips((pattern, cells) in patterns()) {
        type Map = fn(i64, i64) -> (i64, i64);
        let maps: [Map; 8] =
            [|x, y| (x, y), |x, y| (-y, x), |x, y| (-x, -y), |x, y| (y, -x), |x, y| (-x, y), |x, y| (x, -y), |x, y| (y, x), |x, y| (-y, -x)];
        for (transform, map) in Transform::ALL.into_iter().zip(maps) {
            prop_assert_eq!(cells_of(&pattern.transform(transform)), cells.iter().map(|&(x, y)| map(x, y)).collect());
        }
    }

    #[test]
    fn is_built_from_runs(runs in prop::collection::vec((-5000..99i64, -3..3i64, prop_oneof![0..200u64, 4000..4200u64]), 0..6)) {
        let mut builder = PatternBuilder::default();
        runs.iter().try_for_each(|&(x, y, length)| builder.add_run(x, y, length, 1)).unwrap();
        prop_assert_eq!(cells_of(&builder.build()), runs.iter().flat_map(|&(x, y, length)| (x..x + length as i64).map(move |x| (x, y))).collect());
    }

    #[test]
    fn is_read_and_built_by_rows((pattern, cells) in patterns(), (rect, inside) in rects()) {
        let Ok(size) = Size::of(&rect) else { return Ok(()) };
        let (mut builder, (x, mut y)) = (PatternBuilder::default(), *inside.first().unwrap());
        pattern.for_each_row_of_bits(&rect.corner, size, |row| {
            y += 1;
            builder.add_row(x, y - 1, row, 1)
        }).unwrap();
        prop_assert_eq!(cells_of(&builder.build()), &cells & &inside);
    }

    #[test]
    fn goes_through_a_flat_tree((pattern, _) in patterns(), x in -999..999, y in -999..999) {
        let nodes = pattern.to_tree(&Point::new(x, y), Leaves::Bits).unwrap();
        let half = 1 << nodes.last().map_or(0, |root| root.level() - 1);
        prop_assert_eq!(Pattern::from_tree(&nodes, Point::new(x - half, y - half)), Ok(pattern));
    }

    #[test]
    fn draws((pattern, cells) in patterns(), left in -300..50i64, top in -300..50i64, width in 1..150u32, height in 1..150u32, scale in 0..9u32) {
        let mut counts = vec![0u32; (width * height) as usize];
        for (x, y) in cells.iter().map(|(x, y)| ((x - left) >> scale, (y - top) >> scale)) {
            if (0..width.into()).contains(&x) && (0..height.into()).contains(&y) {
                counts[(y * i64::from(width) + x) as usize] += 1;
            }
        }
        let viewport = Viewport::new(Point::new(left, top), width, height, scale);
        let pixels = Vec::from_iter(pattern.draw_in_color(&viewport, &[]).into_iter().map(|[.., share]| share));
        for (&pixel, count) in pixels.iter().zip(counts) {
            prop_assert_eq!(pixel == 0, count == 0);
            prop_assert!(u32::from(pixel).abs_diff((255 * count) >> (2 * scale)) <= 1);
        }
        if scale == 0 {
            prop_assert_eq!(pattern.draw(&viewport), pixels);
        }
    }
}

#[test]
fn a_vast_square_costs_only_its_structure() {
    let side = Count::power_of_two(30);
    let square = Pattern::filled(&Rect::new(Point::default(), side.clone(), side));
    let flipped = square.transform(Transform::FlipHorizontal).shift(&Point::new((1 << 30) + 2, 5));
    let rim = &square ^ &flipped;
    assert_eq!(rim.population(), (2 * ((1u64 << 60) - ((1 << 30) - 3) * ((1 << 30) - 5))).into());
    assert_eq!(square.to_string(), "(1152921504606846976 live cells within 1073741824x1073741824)\n");
    assert!(square.shift(&Point::new(i64::MAX, 0)).cells().is_err());
    assert!(rim.to_tree(&Point::default(), Leaves::Bits).unwrap().len() < 1000);
    assert_eq!(square.draw(&Viewport::new(Point::default(), 3, 1, 29)), [255, 255, 0]);
}

#[test]
fn a_very_deep_tree_needs_no_deep_stack() {
    let branches = (4..20_000).map(|level| TreeNode::Branch { level, children: [level - 3, 0, 0, level - 3] });
    let nodes: Vec<_> = std::iter::once(TreeNode::Leaf(1)).chain(branches).collect();
    let diagonal = Pattern::from_tree(&nodes, Point::default()).unwrap();
    assert_eq!(diagonal.population(), Count::power_of_two(19_996));
    assert_eq!(diagonal.transform(Transform::FlipDiagonal), diagonal);
    assert!((&diagonal & diagonal.shift(&Point::new(1, 1))).is_empty());
}

#[test]
fn a_bad_tree_is_refused() {
    for (level, child) in [(5, 1), (4, 2), (1, 0)] {
        let nodes = [TreeNode::Leaf(1), TreeNode::Branch { level, children: [child, 0, 0, 0] }];
        assert!(matches!(Pattern::from_tree(&nodes, Point::default()), Err(Error::BadTree { index: 2, .. })));
    }
}

#[test]
fn a_soup_has_its_density() {
    for (density, low, high) in [(0.0, 0, 0), (0.3, 29_500, 30_500), (1.0, 100_000, 100_000)] {
        let population = Pattern::random(Size::new(1000, 100).unwrap(), density, 1).unwrap().population();
        assert!((low..=high).contains(&u32::try_from(&population).unwrap()), "{population} at {density}");
    }
}
