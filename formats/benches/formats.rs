//! Reading and writing soups, in memory: `cargo bench -p lifeboard-formats`. The larger has ten times the cells.
#![allow(missing_docs, reason = "criterion's macros write public items")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use lifeboard_engine::{Pattern, Size, Topology, World};
use lifeboard_formats::{Document, Format, read, write};

fn soups(criterion: &mut Criterion) {
    for side in [2000, 6325] {
        let size = Size::new(side, side).unwrap();
        let soup =
            Document::new(World::new(Pattern::random(size, 0.5, 1).unwrap()).with_topology(Topology::Bounded(size)));
        for format in [Format::Grid, Format::Rle, Format::Macrocell] {
            let mut text = Vec::new();
            write(&soup, format, &mut text).unwrap();
            let mut group = criterion.benchmark_group(format!("{format} {size}"));
            group.sample_size(10).throughput(Throughput::Bytes(text.len() as u64));
            group.bench_function("read", |bencher| bencher.iter(|| read(&text[..]).unwrap()));
            group.bench_function("write", |bencher| {
                bencher.iter(|| {
                    text.clear();
                    write(&soup, format, &mut text).unwrap()
                });
            });
        }
    }
}

criterion_group!(benches, soups);
criterion_main!(benches);
