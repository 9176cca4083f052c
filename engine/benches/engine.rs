//! The engine's speed: `cargo bench -p lifeboard-engine`. For boards, an element is one cell in one generation.
#![allow(missing_docs, reason = "criterion's macros write public items")]

use std::num::NonZeroUsize;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use lifeboard_engine::search::Search;
use lifeboard_engine::solve::{Outside, Parent, Periodic, Question, Solver};
use lifeboard_engine::system::{Algorithm, Simd};
use lifeboard_engine::{Count, Haul, Pattern, Point, Rect, Rule, Size, Topology, Transform, Tuning, Universe, World};

fn soup(width: u64, height: u64) -> Pattern {
    Pattern::random(Size::new(width, height).unwrap(), 0.5, 1).unwrap()
}

fn universe(world: &World, algorithm: Option<Algorithm>, simd: Option<Simd>) -> Universe {
    let mut tuning = Tuning::default();
    (tuning.algorithm, tuning.simd, tuning.threads) = (algorithm, simd, NonZeroUsize::new(1));
    Universe::with_tuning(world.clone(), tuning).unwrap()
}

fn boards(criterion: &mut Criterion) {
    let sizes = [(80, 50), (512, 512), (513, 512), (1025, 1024), (4096, 4096), (4097, 4096), (32_768, 32_768)];
    let by_size = sizes.map(|size| (size, "B3/S23", None));
    let by_rule = ["HighLife", "tlife", "Snowflakes"].map(|rule| ((4096, 4096), rule, None));
    let by_simd =
        Simd::available().flat_map(|simd| ["B3/S23", "HighLife"].map(|rule| ((4096, 4096), rule, Some(simd))));
    let mut group = criterion.benchmark_group("dense");
    for ((width, height), rule, simd) in by_size.into_iter().chain(by_rule).chain(by_simd) {
        let name = format!("{width}x{height} {rule} {}", simd.map_or("auto".into(), |simd| simd.to_string()));
        group.sample_size(10).throughput(Throughput::Elements(width * height * 32)).bench_function(name, |bencher| {
            let torus = Topology::Torus(Size::new(width, height).unwrap());
            let world = World::new(soup(width, height)).with_topology(torus).with_rule(rule.parse().unwrap());
            let mut universe = universe(&world, Some(Algorithm::Dense), simd);
            universe.advance(32u8).unwrap();
            // So short an advance is never worth a proof that the board repeats, and every generation is computed.
            bencher.iter(|| universe.advance(32u8).unwrap());
        });
    }
}

/// The first generations of a soup under a rule of each family, while all of it is busy.
fn families(criterion: &mut Criterion) {
    let torus = Topology::Torus(Size::new(2048, 2048).unwrap());
    let mut group = criterion.benchmark_group("families");
    for rule in ["Star Wars", "LifeHistory", "LifeSuper", "Bosco's Rule", "R50,C0,S3000-5200,B3000-5100", "WireWorld"] {
        let world = World::new(soup(2048, 2048)).with_topology(torus).with_rule(rule.parse().unwrap());
        group.sample_size(10).throughput(Throughput::Elements(2048 * 2048 * 8)).bench_function(rule, |bencher| {
            let start = || {
                let mut universe = universe(&world, None, None);
                universe.advance(1u8).unwrap();
                universe
            };
            bencher.iter_batched_ref(start, |universe| universe.advance(8u8).unwrap(), BatchSize::LargeInput);
        });
    }
}

fn compiler(criterion: &mut Criterion) {
    // More rules than are remembered, so that each is compiled anew.
    let circuits = || Rule::named().map(|(_, rule)| rule).filter(|rule| rule.states() == 2 && rule.range() == 1);
    let rules = |family: fn(&str) -> bool| circuits().filter(move |rule| family(&rule.to_string()));
    let life_like: Vec<_> =
        rules(|name| !name.contains(|mark: char| mark.is_lowercase() || "HW".contains(mark))).skip(1).collect();
    let isotropic: Vec<_> = rules(|name| name.contains(char::is_lowercase)).collect();
    for (name, rules) in [("Life-like", life_like), ("isotropic", isotropic)] {
        let mut worlds = rules.into_iter().map(|rule| World::default().with_rule(rule)).cycle();
        criterion.bench_function(&format!("compile a named rule, {name}"), |bencher| {
            bencher.iter(|| worlds.next().map(Universe::new));
        });
    }
}

fn plane(criterion: &mut Criterion) {
    let acorn = Pattern::from_cells([(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)]);
    let mut group = criterion.benchmark_group("plane");
    for (name, pattern, generations) in [("acorn", acorn, 5206u32), ("soup of 512x512", soup(512, 512), 2000)] {
        let world = World::new(pattern);
        for algorithm in [None, Some(Algorithm::Tiles), Some(Algorithm::HashLife)] {
            let name = format!("{name} {}", algorithm.map_or("auto".into(), |algorithm| algorithm.to_string()));
            group.sample_size(10).bench_function(name, |bencher| {
                bencher.iter(|| universe(&world, algorithm, None).advance(generations))
            });
        }
    }
}

fn patterns(criterion: &mut Criterion) {
    let square = Pattern::filled(&Rect::new(Point::default(), Count::power_of_two(30), Count::power_of_two(30)));
    criterion.bench_function("flip 2^60 cells and xor them at an odd offset", |bencher| {
        let offset = Point::new((1 << 30) + 12_345, 777);
        bencher.iter(|| &square ^ square.transform(Transform::FlipHorizontal).shift(&offset));
    });
}

fn search(criterion: &mut Criterion) {
    let tuning = Tuning { threads: NonZeroUsize::new(1), ..Tuning::default() };
    let mut group = criterion.benchmark_group("search");
    group.sample_size(10).throughput(Throughput::Elements(4000)).bench_function("soups on one thread", |bencher| {
        bencher.iter(|| Haul::new(Search::new("k_bench", 4000)).run(1, &tuning, |_| ()).unwrap());
    });
}

/// Luck decides how soon one solution is found, so the parents are of several soups and the others are proofs.
fn solving(criterion: &mut Criterion) {
    let parent = |side: u64, generations: u16, seed: u64| {
        let start = World::new(Pattern::random(Size::new(side, side).unwrap(), 0.4, seed).unwrap());
        Question::Parent(Parent {
            world: start.advance(8).unwrap(),
            generations,
            outside: Outside::Dead { margin: generations },
        })
    };
    let periodic = |side: u8, period: u16, up: i64| {
        let in_box = Periodic::in_box(&World::default(), Rect::new(Point::default(), side, side), period);
        vec![Question::Periodic(Periodic { movement: Point::new(0, -up), ..in_box })]
    };
    let rows = [
        ("ten parents of 50x50", Vec::from_iter((0..10).map(|seed| parent(50, 1, seed)))),
        ("ten grandparents of 16x16", Vec::from_iter((0..10).map(|seed| parent(16, 2, seed)))),
        ("no c/4 in 9x9", periodic(9, 4, 1)),
        ("no period 3 in 6x6", periodic(6, 3, 0)),
    ];
    let solver = Solver { tuning: Tuning { threads: NonZeroUsize::new(1), ..Tuning::default() }, ..Solver::default() };
    let mut group = criterion.benchmark_group("solving");
    for (name, questions) in rows {
        let solve = || Vec::from_iter(questions.iter().map(|question| solver.find(question).unwrap()));
        group.sample_size(10).bench_function(name, |bencher| bencher.iter(solve));
    }
}

criterion_group!(benches, boards, families, compiler, plane, patterns, search, solving);
criterion_main!(benches);
