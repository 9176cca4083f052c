//! What the drawing thread spends on large patterns: `cargo bench -p lifeboard-gui`.
//!
//! Two of the patterns come from Golly's collection, which is looked for in `GOLLY_PATTERNS` or where Debian puts it.
#![allow(missing_docs, reason = "criterion's macros write public items")]

use std::path::PathBuf;
use std::sync::Arc;

use criterion::{Criterion, criterion_group, criterion_main};
use eframe::egui::Color32;
use lifeboard_engine::{Count, Pattern, Size, Topology, World};
use lifeboard_formats::{Document, Format};
use lifeboard_gui::editor::{Action, Command, Editor, Folders, Pointer};

fn large_patterns(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let (soup, size) = (folder.path().join("soup.rle"), Size::new(4096, 4096).unwrap());
    let world = World::new(Pattern::random(size, 0.5, 1).unwrap()).with_topology(Topology::Torus(size));
    lifeboard_formats::save(&soup, &Document::new(world), Format::Rle).unwrap();
    let golly = PathBuf::from(std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into()));
    for (name, file, generation) in [
        ("soup of 4096x4096", soup, 0),
        ("metapixel galaxy", golly.join("HashLife/metapixel-galaxy.mc.gz"), 0),
        ("breeder at 2^30", golly.join("Life/Breeders/breeder.lif"), 1u32 << 30),
    ] {
        if !file.exists() {
            eprintln!("{} is missing, so {name} is left out", file.display());
            continue;
        }
        let mut editor = Editor::new(Some(file), None, Folders::under(folder.path()), Arc::new(|| ()));
        editor.send(Action::Resize([1920.0, 1080.0]));
        editor.wait_until_idle();
        editor.send(Action::GoTo(Count::from(generation)));
        editor.wait_until_idle();
        editor.send(Command::Fit);
        let mut group = criterion.benchmark_group(name);
        group.sample_size(10);
        for view in ["whole", "a cell to a pixel"] {
            let viewport = editor.camera().viewport();
            group.bench_function(format!("draw, {view}"), |bencher| {
                bencher.iter(|| {
                    lifeboard_gui::image(
                        editor.tab().world().states(),
                        &viewport,
                        editor.camera().squares(),
                        &[Color32::BLACK, Color32::WHITE],
                    )
                });
            });
            while editor.camera().scale() > 0 {
                editor.send(Command::ZoomIn);
            }
        }
        group.bench_function("pencil stroke", |bencher| {
            bencher.iter(|| {
                editor.send(Pointer::Press { pixel: [900.0, 500.0], shift: false });
                editor.send(Pointer::Move([1000.0, 560.0]));
                editor.send(Pointer::Release);
            });
        });
    }
}

criterion_group!(benches, large_patterns);
criterion_main!(benches);
