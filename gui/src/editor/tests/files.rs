//! Patterns, workspaces and recovery on the disk.

use std::fs;

use lifeboard_formats::{Format, ImageFormat, RenderOptions};

use super::*;

fn slot_population(workspace: &Path, letter: char) -> u64 {
    let slots = Workspace::load(workspace).unwrap();
    slots.slot(letter).map_or(0, |slot| u64::try_from(&slot.world.pattern().population()).unwrap())
}

fn save_as(bench: &mut Bench, name: &str) {
    bench.editor.save_as(bench.path(name), Format::from_path(name).unwrap());
    bench.editor.settle();
}

#[test]
fn a_saved_pattern_opens_again() {
    let mut bench = Bench::new();
    save_as(bench.run("i"), "gun.rle");
    assert_eq!(bench.editor.title(), "gun.rle - Lifeboard");
    assert_eq!(bench.another(Some("gun.rle")).editor.world(), bench.editor.world());

    save_as(&mut bench, "gun.txt");
    assert_eq!((bench.question(), bench.path("gun.txt").exists()), (Some("Saving would lose something"), false));
    assert_eq!(bench.run("?0").another(Some("gun.txt")).editor.cells(), bench.editor.cells());
}

#[test]
fn save_asks_for_a_name_after_a_run_or_a_warning() {
    let bench = Bench::new();
    fs::write(bench.path("whole.rle"), "3o!").unwrap();
    fs::write(bench.path("cut.rle"), "x = 3, y = 1\n3o").unwrap();
    let asks = |file, keys| bench.another(Some(file)).run(keys).transcript.contains("SaveAs");
    assert_eq!(
        [asks("whole.rle", "5 Ctrl+S"), asks("whole.rle", "/ Ctrl+S"), asks("cut.rle", "Ctrl+S")],
        [false, true, true]
    );
    assert_eq!(bench.another(Some("whole.rle")).population(), 2);
}

#[test]
fn a_file_that_cannot_be_read_leaves_the_work() {
    let mut bench = Bench::new();
    fs::write(bench.path("bad.txt"), "010\n01\n").unwrap();
    let bad = bench.path("bad.txt");
    bench.run("g").open(&bad);
    assert_eq!(bench.question(), Some("Save the pattern?"));
    assert!(bench.run("?1").editor.question.as_ref().unwrap().text.contains("bad.txt"));
    assert_eq!(bench.population(), 5);
}

#[test]
fn a_failed_save_keeps_the_window_open() {
    let mut bench = Bench::new();
    bench.run("g Ctrl+W ?0");
    save_as(&mut bench, "no/such.rle");
    assert_eq!((bench.question(), bench.has_quit()), (Some("The pattern was not saved"), false));

    fs::write(bench.path("LIFE.DAT"), "my notes").unwrap();
    bench.run("?0 A :Exit");
    assert_eq!((bench.question(), bench.has_quit()), (Some("The slots were not written"), false));
    assert_eq!(bench.another(None).question(), Some("The workspace cannot be read"));
    assert_eq!(fs::read_to_string(bench.path("LIFE.DAT")).unwrap(), "my notes");
}

#[test]
fn exit_writes_the_slots_and_quit_does_not() {
    let mut bench = Bench::new();
    assert!(bench.run("v A :Quit").has_quit() && !bench.path("LIFE.DAT").exists());
    assert!(bench.run(":Exit").has_quit());
    assert_eq!(['a', 'i'].map(|letter| slot_population(&bench.path("LIFE.DAT"), letter)), [3, 36]);
}

#[test]
fn two_editors_keep_each_others_slots() {
    let mut first = Bench::new();
    let mut second = first.another(None);
    first.run("v A :SaveWorkspace");
    second.run("g B :SaveWorkspace Ctrl+Z Ctrl+Y C :Exit");
    first.run("D :Exit");
    assert_eq!(['a', 'b', 'c', 'd'].map(|letter| slot_population(&first.path("LIFE.DAT"), letter)), [3, 5, 5, 3]);
}

#[test]
fn unsaved_work_is_offered_back_after_a_crash() {
    let mut crashed = Bench::new();
    crashed.run("i Z Tab");
    crashed.editor.keep_unsaved_work_now();
    assert_eq!(crashed.another(None).editor.recovery.offers(), 0, "its editor is still running");

    let (world, folder) = (crashed.editor.world().clone(), crashed.folder.clone());
    drop(crashed);
    let mut next = Bench::start(folder, None);
    next.editor.restore();
    next.editor.settle();
    assert_eq!((next.editor.world(), next.editor.changed_slots()), (&world, vec!['z']));
    assert!(next.run("Ctrl+W ?1").has_quit());
    assert_eq!(next.another(None).editor.recovery.offers(), 0);
}

#[test]
fn version_1_of_the_editors_own_files_opens() {
    let bench = Bench::new();
    for (name, text) in [
        ("state/recovery/1.ron", include_str!("fixtures/recovery-1.ron")),
        ("config/settings.ron", include_str!("fixtures/settings-1.ron")),
    ] {
        fs::create_dir_all(bench.path(name).parent().unwrap()).unwrap();
        fs::write(bench.path(name), text).unwrap();
    }
    let mut bench = bench.another(None);
    bench.editor.restore();
    bench.editor.settle();
    assert_eq!((bench.generation(), bench.population(), bench.editor.changed_slots()), (8, 5, vec!['a', 'b']));
    assert_eq!(
        (bench.editor.title().as_str(), bench.editor.topology().to_string().as_str()),
        ("glider.rle* - Lifeboard", "80x50 torus")
    );
    let settings = &bench.editor.settings;
    assert_eq!((bench.editor.keymap, settings.dark, settings.recent.len()), (Keymap::Classic, false, 1));
}

#[test]
fn a_picture_is_exported() {
    let mut bench = Bench::new();
    let file = bench.path("glider.png");
    bench.run("g").editor.export(file.clone(), ImageFormat::Png, RenderOptions::default());
    bench.editor.settle();
    assert!(fs::read(file).unwrap().starts_with(b"\x89PNG"));
}

fn opened(name: &str, text: &str) -> Bench {
    let bench = Bench::new();
    fs::write(bench.path(name), text).unwrap();
    bench.another(Some(name))
}

#[test]
fn a_drawing_in_a_later_generation_is_not_lost_unasked() {
    let mut bench = opened("blinker.rle", "3o!");
    bench.run("Tab Down Down Down 5 Ctrl+R Ctrl+S");
    assert!(bench.editor.question.as_ref().unwrap().text.contains("up to generation 8"));
    assert_eq!(bench.run("?0 Ctrl+W").question(), Some("Save the pattern?"));

    bench.run("?2 :Quit");
    let folder = bench.folder.clone();
    drop(bench);
    let mut next = Bench::start(folder, None);
    next.editor.intend(Intent::Restore);
    next.editor.settle();
    assert_eq!((next.generation(), next.population()), (8, 4));
}

#[test]
fn saves_are_made_in_order() {
    let mut bench = opened("soup.rle", "x = 1, y = 1, rule = B3/S23:T2000,2000\no!");
    // The first is far slower to write than the second.
    for word in [":RandomFill", "Ctrl+S", "Ctrl+A", "Delete", "5", "Ctrl+S"] {
        bench.act(word);
        if word == ":RandomFill" {
            bench.editor.settle();
        }
    }
    bench.editor.settle();
    assert_eq!((bench.question(), bench.editor.is_modified()), (None, false));
    assert_eq!(bench.another(Some("soup.rle")).population(), 1);
}

#[test]
fn an_apgcode_does_not_drop_the_notes_unasked() {
    let mut bench = opened("named.rle", "#N Blinker\n3o!");
    save_as(&mut bench, "named.apgcode");
    assert!(bench.editor.question.as_ref().unwrap().text.contains("name, author and comments"));
    assert!(!bench.path("named.apgcode").exists());
}

#[test]
fn a_file_that_changed_on_disk_is_not_replaced_unasked() {
    let mut bench = opened("shared.rle", "3o!");
    assert_eq!(bench.run("5 Ctrl+S").question(), None);
    fs::write(bench.path("shared.rle"), "2o$2o!").unwrap();
    assert_eq!(bench.run("5 Ctrl+S").question(), Some("The file has changed on disk"));
    assert_eq!(bench.another(Some("shared.rle")).population(), 4);
    assert_eq!(bench.run("?1").another(Some("shared.rle")).population(), 3);
}

#[test]
fn a_file_in_a_form_that_we_do_not_write_is_saved_under_a_new_name() {
    assert!(opened("mine.mcl", "#MCell 4.20\n#L 3A\n").run("5 Ctrl+S").transcript.contains("SaveAs"));
}

#[test]
fn settings_that_cannot_be_read_are_left_alone() {
    for text in ["Settings(version: 2, keymap: Vi)", "Settings(version: 2, dark: false)", "Settings(vers"] {
        let bench = Bench::new();
        fs::create_dir(bench.path("config")).unwrap();
        fs::write(bench.path("config/settings.ron"), text).unwrap();
        let mut bench = bench.another(None);
        assert!(bench.run("#").editor.message.as_ref().unwrap().text.contains("left as it is"));
        assert!(!bench.editor.settings.grid_lines);
        assert_eq!(fs::read_to_string(bench.path("config/settings.ron")).unwrap(), text);
    }
}

#[test]
fn a_window_that_is_shut_down_keeps_its_slots_and_its_pattern() {
    let mut bench = Bench::new();
    bench.run("v Z").editor.shut_down();
    assert_eq!(slot_population(&bench.path("LIFE.DAT"), 'z'), 3);
    let folder = bench.folder.clone();
    drop(bench);
    assert_eq!(Bench::start(folder, None).editor.recovery.offers(), 1);
}
