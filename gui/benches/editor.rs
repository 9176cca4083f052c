//! What the drawing thread spends on large patterns, and how soon a ghost has its verdict: `cargo bench -p lifeboard-gui`.
//!
//! Two of the patterns come from Golly's collection, which is looked for in `GOLLY_PATTERNS` or where Debian puts it.
#![allow(missing_docs, reason = "criterion's macros write public items")]

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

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
                        editor.tab().world().pattern(),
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

fn gun_and_eater(criterion: &mut Criterion) {
    for (name, is_plane, guns) in [
        ("gun and eater on the plane", true, 1),
        ("gun and eater on the first torus", false, 1),
        ("ten guns and an eater", true, 10),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut editor = Editor::new(None, None, Folders::under(folder.path()), Arc::new(|| ()));
        if is_plane {
            editor.send(Command::NewPlane);
        }
        for gun in 1..=guns {
            editor.send(Command::FetchSlot('i'));
            if gun < guns {
                (0..60).for_each(|_| editor.send(Command::CursorRight));
            }
        }
        (60..60 * guns).for_each(|_| editor.send(Command::CursorLeft));
        editor.send(Command::PlaceSlot('e'));
        let mut group = criterion.benchmark_group(name);
        // The pointer goes across the stream, a cell at a time.
        let mut path = (0..12u8).map(|cell| [590.0 + 11.0 * f32::from(cell), 480.0]).cycle();
        group.sample_size(10).bench_function("verdict", |bencher| {
            bencher.iter(|| {
                editor.send(Pointer::Move(path.next().unwrap()));
                editor.tick(Instant::now());
                while !editor.preview().is_current() {
                    std::thread::sleep(Duration::from_micros(200));
                    editor.tick(Instant::now());
                }
            });
        });
        group.bench_function("fit", |bencher| {
            bencher.iter(|| {
                editor.send(Pointer::Move([660.0, 480.0]));
                editor.send(Command::PlaceSlot('e'));
                editor.send(Command::FindFit);
                editor.wait_until_idle();
                editor.send(Command::Cancel);
            });
        });
    }
}

criterion_group!(benches, large_patterns, gun_and_eater);
criterion_main!(benches);
