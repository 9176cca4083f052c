//! Patterns, workspaces and recovery on the disk.

use std::collections::BTreeMap;
use std::fs;

use lifeboard_formats::Format;
use lifeboard_formats::render::{ImageFormat, RenderOptions};
use lifeboard_formats::store::Workspace;

use super::*;

fn slot_population(workspace: &Path, letter: char) -> u64 {
    let slots = Workspace::load(workspace).unwrap();
    slots.slot(letter).map_or(0, |slot| u64::try_from(&slot.world.pattern().population()).unwrap())
}

fn save_as(fixture: &mut Fixture, name: &str) {
    fixture.send(Action::SaveAs(fixture.path(name), Format::from_path(name).unwrap()));
}

#[test]
fn a_saved_pattern_opens_again() {
    let mut fixture = Fixture::new();
    save_as(fixture.run("i"), "gun.rle");
    assert_eq!(fixture.editor.title(), "gun.rle - Lifeboard");
    assert_eq!(fixture.another(Some("gun.rle")).editor.tab().world(), fixture.editor.tab().world());

    save_as(&mut fixture, "gun.txt");
    assert_eq!((fixture.question(), fixture.path("gun.txt").exists()), (Some("Saving would lose something"), false));
    assert_eq!(fixture.run("?0").another(Some("gun.txt")).editor.tab().cells(), fixture.editor.tab().cells());
}

#[test]
fn save_asks_for_a_name_after_a_run_or_a_warning() {
    let fixture = Fixture::new();
    fs::write(fixture.path("whole.rle"), "3o!").unwrap();
    fs::write(fixture.path("cut.rle"), "x = 3, y = 1\n3o").unwrap();
    let asks = |file, keys| fixture.another(Some(file)).run(keys).transcript.contains("SaveAs");
    assert_eq!(
        [asks("whole.rle", "5 Ctrl+S"), asks("whole.rle", "/ Ctrl+S ?0"), asks("cut.rle", "Ctrl+S")],
        [false, true, true]
    );
    assert_eq!(fixture.another(Some("whole.rle")).population(), 2);
}

#[test]
fn a_file_that_cannot_be_read_leaves_the_work() {
    let mut fixture = Fixture::new();
    fs::write(fixture.path("bad.txt"), "010\n01\n").unwrap();
    let bad = fixture.path("bad.txt");
    fixture.run("g").open(&bad);
    assert!(fixture.editor.feedback().question().unwrap().text.contains("bad.txt"));
    assert_eq!(fixture.population(), 5);
}

#[test]
fn a_failed_save_keeps_the_window_open() {
    let mut fixture = Fixture::new();
    fixture.run("g Ctrl+W ?0");
    save_as(&mut fixture, "no/such.rle");
    assert_eq!((fixture.question(), fixture.has_quit()), (Some("The pattern was not saved"), false));

    fs::write(fixture.path("LIFE.DAT"), "my notes").unwrap();
    fixture.run("?0 A :Exit");
    assert_eq!((fixture.question(), fixture.has_quit()), (Some("The slots were not written"), false));
    assert_eq!(fixture.another(None).question(), Some("The workspace cannot be read"));
    assert_eq!(fs::read_to_string(fixture.path("LIFE.DAT")).unwrap(), "my notes");
}

#[test]
fn exit_writes_the_slots_and_quit_does_not() {
    let mut fixture = Fixture::new();
    assert!(fixture.run("v A :Quit").has_quit() && !fixture.path("LIFE.DAT").exists());
    assert!(fixture.run(":Exit").has_quit());
    assert_eq!(['a', 'i'].map(|letter| slot_population(&fixture.path("LIFE.DAT"), letter)), [3, 36]);
}

#[test]
fn two_editors_keep_each_others_slots() {
    let mut first = Fixture::new();
    let mut second = first.another(None);
    first.run("v A :SaveWorkspace");
    second.run("g B :SaveWorkspace Ctrl+Z Ctrl+Y C :Exit");
    first.run("D :Exit");
    assert_eq!(['a', 'b', 'c', 'd'].map(|letter| slot_population(&first.path("LIFE.DAT"), letter)), [3, 5, 5, 3]);
}

#[test]
fn two_editors_keep_each_others_settings() {
    let mut first = Fixture::new();
    let mut second = first.another(None);
    let folder = first.folder.path().to_owned();
    first.run("Ctrl+D").send(Action::Bind(Command::BigStep, Some(Key::typed('/'))));
    first.send(Action::AddFolder(folder.clone()));
    assert!(second.run("#").editor.settings().dark);

    let mut next = first.another(None);
    let settings = next.editor.settings();
    assert_eq!((settings.dark, settings.grid_lines, &settings.folders), (false, false, &vec![folder]));
    assert_eq!(next.run("g /").generation(), 8);
}

#[test]
fn unsaved_work_is_offered_back_after_a_crash() {
    let mut crashed = Fixture::new();
    crashed.run("i Z Tab");
    crashed.editor.storage.keep_unsaved_work_now(&crashed.editor.context).unwrap();
    assert!(crashed.another(None).editor.storage().offer().is_none(), "its editor is still running");

    let world = crashed.editor.tab().world().clone();
    let mut next = crashed.crashed_and_restored();
    assert_eq!((next.editor.tab().world(), next.editor.storage.changed_slots(next.editor.tab())), (&world, vec!['z']));
    assert!(next.run("Ctrl+Q ?1").has_quit());
    assert!(next.another(None).editor.storage().offer().is_none());
}

#[test]
fn a_slot_that_changes_again_is_kept_again() {
    let mut fixture = Fixture::new();
    for script in ["i Z Ctrl+Z", "i Right i Z Ctrl+Z Ctrl+Z"] {
        let Editor { storage, context, .. } = &mut fixture.run(script).editor;
        assert!(storage.tick(context, Instant::now()).is_some(), "{script}");
        storage.keep_unsaved_work_now(context).unwrap();
        assert!(storage.tick(context, Instant::now()).is_none(), "{script}");
    }
}

/// An editor that has found these files of its own, and has restored the work.
fn with_own_files(recovery: &str, settings: &str) -> Fixture {
    let fixture = Fixture::new();
    for (name, text) in [("state/recovery/1.ron", recovery), ("config/settings.ron", settings)] {
        fs::create_dir_all(fixture.path(name).parent().unwrap()).unwrap();
        fs::write(fixture.path(name), text).unwrap();
    }
    fixture.restored()
}

#[test]
fn version_2_of_the_editors_own_files_opens() {
    let mut fixture = with_own_files(include_str!("fixtures/recovery-2.ron"), include_str!("fixtures/settings-2.ron"));
    let tabs = fixture.editor.tabs().into_iter().map(|tab| {
        format!(
            "{} {} {}",
            fixture.editor.storage().name(tab),
            fixture.editor.context.target_generation(tab),
            tab.shown().population
        )
    });
    assert_eq!(tabs.collect::<Vec<_>>(), ["Untitled 8 5", "blinker.rle 0 3"]);
    assert_eq!(fixture.editor.storage.changed_slots(fixture.editor.tab()), ['a']);
    let settings = fixture.editor.settings();
    assert_eq!((settings.preview, settings.coloring, settings.folders.len()), (false, Coloring::Trails, 1));
    assert_eq!(fixture.run("F12 Space").generation(), 1);
}

#[test]
fn version_1_of_the_editors_own_files_opens() {
    let fixture = with_own_files(include_str!("fixtures/recovery-1.ron"), include_str!("fixtures/settings-1.ron"));
    assert_eq!(
        (fixture.generation(), fixture.population(), fixture.editor.storage.changed_slots(fixture.editor.tab())),
        (8, 5, vec!['a', 'b'])
    );
    assert_eq!(
        (fixture.editor.title().as_str(), fixture.editor.tab().topology().to_string().as_str()),
        ("glider.rle* - Lifeboard", "80x50 torus")
    );
    let settings = fixture.editor.settings();
    assert_eq!((fixture.editor.keymap(), settings.dark, settings.recent.len()), (Keymap::Classic, false, 1));
}

#[test]
fn work_that_was_left_behind_is_offered_latest_first() {
    let fixture = Fixture::new();
    fs::create_dir_all(fixture.path("state/recovery")).unwrap();
    fs::write(fixture.path("state/recovery/1.ron"), include_str!("fixtures/recovery-1.ron")).unwrap();
    fs::write(fixture.path("state/recovery/2.ron"), include_str!("fixtures/recovery-2.ron")).unwrap();
    let mut editor = fixture.another(None).editor;
    for expected in [("Untitled", 1), ("glider.rle", 0)] {
        let (offer, earlier) = editor.storage().offer().unwrap();
        assert_eq!((offer.names[0].as_str(), earlier), expected);
        // Cancel keeps it.
        for choice in [1, 0] {
            editor.send(Action::DiscardUnsavedWork);
            editor.send(Action::Answer(choice));
        }
    }
    assert!(editor.storage().offer().is_none());
}

#[test]
fn a_picture_is_exported() {
    let mut fixture = Fixture::new();
    let file = fixture.path("glider.png");
    fixture.run("g").send(Action::Export(file.clone(), ImageFormat::Png, RenderOptions::default().into()));
    assert!(fs::read(file).unwrap().starts_with(b"\x89PNG"));
}

/// Starts an export, which is under way until the editor's next tick.
fn start_export(fixture: &mut Fixture, name: &str) {
    let action = Action::Export(fixture.path(name), ImageFormat::Png, RenderOptions::default().into());
    fixture.editor.send(action);
}

#[test]
fn a_second_export_leaves_the_first_and_leaving_asks_about_both() {
    for leaving in [Command::Close, Command::Exit, Command::Quit] {
        let mut fixture = opened("blinker.rle", "3o!");
        start_export(&mut fixture, "first.png");
        start_export(&mut fixture, "second.png");
        fixture.editor.send(leaving);
        let text = &fixture.editor.feedback().question().unwrap().text;
        assert!(text.contains("first.png") && text.contains("second.png"), "{text}");
        assert!(!fixture.run("?1").has_quit());
        assert!(fixture.path("first.png").exists() && fixture.path("second.png").exists());

        start_export(&mut fixture, "third.png");
        fixture.editor.send(leaving);
        assert!(fixture.run("?0").has_quit());
    }
}

#[test]
fn work_that_cannot_be_kept_is_not_lost_unasked() {
    for leaving in [":Exit", ":Quit"] {
        let mut fixture = Fixture::new();
        fs::create_dir_all(fixture.path("state")).unwrap();
        fs::write(fixture.path("state/recovery"), "not a folder").unwrap();
        fixture.run("g").run(leaving);
        assert_eq!((fixture.question(), fixture.has_quit()), (Some("The work cannot be kept for next time"), false));
        assert!(!fixture.run("?2").has_quit());
        assert!(fixture.run(leaving).run("?1").has_quit());
    }
}

fn opened(name: &str, text: &str) -> Fixture {
    let fixture = Fixture::new();
    fs::write(fixture.path(name), text).unwrap();
    fixture.another(Some(name))
}

#[test]
fn a_drawing_in_a_later_generation_is_not_lost_unasked() {
    let mut fixture = opened("blinker.rle", "3o!");
    fixture.run("Tab Down Down Down 5 Ctrl+R Ctrl+S");
    assert!(fixture.editor.feedback().question().unwrap().text.contains("up to generation 8"));
    assert_eq!(fixture.run("?0 Ctrl+W").question(), Some("Save the pattern?"));

    fixture.run("?2 :Quit");
    let next = fixture.restored();
    assert_eq!((next.generation(), next.population()), (8, 4));
}

#[test]
fn a_start_that_is_in_no_file_is_unsaved_work() {
    let mut fixture = Fixture::new();
    assert_eq!(fixture.run("5 Right 5 Space Ctrl+S").question(), Some("Save which generation?"));
    save_as(fixture.run("?1"), "dead.rle");
    assert_eq!(
        (fixture.another(Some("dead.rle")).population(), fixture.editor.title().as_str()),
        (0, "dead.rle* - Lifeboard")
    );
    assert!(fixture.run("Ctrl+Q").editor.feedback().question().unwrap().text.contains("the start is in no file"));

    save_as(fixture.run("?0 ?0"), "start.rle");
    assert_eq!(fixture.another(Some("start.rle")).population(), 2);
    assert!(fixture.editor.take_effects().contains(&Effect::Quit));
}

#[test]
fn a_start_is_saved_work_until_its_file_is_replaced() {
    let mut fixture = opened("blinker.rle", "3o!");
    save_as(fixture.run("Space"), "later.rle");
    assert_eq!((fixture.run("Ctrl+S").question(), fixture.editor.title().as_str()), (None, "later.rle - Lifeboard"));
    save_as(&mut fixture, "blinker.rle");
    assert_eq!(fixture.editor.title(), "blinker.rle* - Lifeboard");
}

#[test]
fn a_drawing_after_an_empty_start_counts_as_the_start() {
    let mut fixture = Fixture::new();
    save_as(fixture.run("Tab 5 Space Ctrl+S ?0"), "dot.rle");
    let saved = fixture.another(Some("dot.rle"));
    assert_eq!((saved.generation(), saved.population()), (8, 1));
}

#[test]
fn recovery_keeps_the_start_and_the_last_edit() {
    let mut first = Fixture::new();
    first.run("g Tab Down Down Down Down Down 5 Space");
    let mut next = first.crashed_and_restored();
    assert_eq!([next.generation(), next.run("Backspace").population(), next.run("Backspace").generation()], [9, 6, 7]);
    assert_eq!((next.run("Ctrl+R").generation(), next.population()), (0, 5));

    // Without the edit in generation 8, replay would give false generations up to 16.
    next.run("Tab Tab 5");
    let mut next = next.crashed_and_restored();
    assert_eq!([next.generation(), next.run("Backspace").generation(), next.run("Space").generation()], [16, 0, 16]);
}

#[test]
fn version_3_of_the_editors_own_files_opens() {
    let mut fixture = with_own_files(include_str!("fixtures/recovery-3.ron"), include_str!("fixtures/settings-3.ron"));
    let Settings { density, colors, window, .. } = *fixture.editor.settings();
    assert_eq!((density, colors, window), (20, Some([[255; 3], [0; 3]]), Some([800, 600])));
    assert_eq!((fixture.generation(), fixture.population()), (50, 6));
    assert_eq!((fixture.run("Ctrl+R").generation(), fixture.population()), (0, 5));
}

#[test]
fn a_table_keeps_its_form_through_a_save_and_a_crash() {
    let mut fixture = opened("mine.txt", "My board\r\n3 3\r\n- X -\r\n- X -\r\n- X -\r\n");
    let (path, saved) =
        (fixture.path("mine.txt"), |row: &str| format!("My board\r\n3 3\r\n- X -\r\n{row}\r\n- X -\r\n"));
    assert_eq!(fixture.run("5 Ctrl+S").question(), None);
    assert_eq!(fs::read_to_string(&path).unwrap(), saved("- - -"));

    fixture.run("Left 5");
    let mut next = fixture.crashed_and_restored();
    save_as(&mut next, "mine.txt");
    assert_eq!(fs::read_to_string(&path).unwrap(), saved("X - -"));
}

#[test]
fn a_stray_letter_changes_nothing_under_the_standard_keys() {
    let (mut standard, mut classic) = (Fixture::new(), Fixture::new());
    assert_eq!((standard.run("'f").population(), standard.editor.tab().next_undo()), (0, None));
    assert_eq!(standard.run("Return").editor.tab().cells(), classic.run(":ClassicKeys 'f").editor.tab().cells());
    assert_eq!(classic.population(), 12);
}

#[test]
fn saves_are_made_in_order() {
    let mut fixture = opened("soup.rle", "x = 1, y = 1, rule = B3/S23:T2000,2000\no!");
    // The first is far slower to write than the second.
    for word in [":RandomFill", "Ctrl+S", "Ctrl+A", "Delete", "5", "Ctrl+S"] {
        fixture.act(word);
        if word == ":RandomFill" {
            fixture.editor.wait_until_idle();
        }
    }
    fixture.editor.wait_until_idle();
    assert_eq!((fixture.question(), fixture.editor.storage.is_modified(fixture.editor.tab())), (None, false));
    assert_eq!(fixture.another(Some("soup.rle")).population(), 1);
}

#[test]
fn an_apgcode_does_not_drop_the_notes_unasked() {
    let mut fixture = opened("named.rle", "#N Blinker\n3o!");
    save_as(&mut fixture, "named.apgcode");
    assert!(fixture.editor.feedback().question().unwrap().text.contains("name, author and comments"));
    assert!(!fixture.path("named.apgcode").exists());
}

#[test]
fn a_file_that_changed_on_disk_is_not_replaced_unasked() {
    let mut fixture = opened("shared.rle", "3o!");
    assert_eq!(fixture.run("5 Ctrl+S").question(), None);
    fs::write(fixture.path("shared.rle"), "2o$2o!").unwrap();
    assert_eq!(fixture.run("5 Ctrl+S").question(), Some("The file has changed on disk"));
    assert_eq!(fixture.another(Some("shared.rle")).population(), 4);
    assert_eq!(fixture.run("?1").another(Some("shared.rle")).population(), 3);
}

#[test]
fn a_file_that_changed_on_disk_does_not_cost_another_its_save() {
    let (mut fixture, names) = (Fixture::new(), ["first.rle", "changed.rle", "last.rle"]);
    for name in names {
        fs::write(fixture.path(name), "3o!").unwrap();
        fixture.open(&fixture.path(name));
        fixture.run("5");
    }
    fs::write(fixture.path("changed.rle"), "2o$2o!").unwrap();
    // No result is taken in between, so the second save and the third wait for the first.
    for _ in names {
        fixture.act("Ctrl+Tab");
        fixture.act("Ctrl+S");
    }
    fixture.editor.wait_until_idle();
    assert!(fixture.editor.feedback().question().unwrap().text.contains("changed.rle"));
    assert_eq!(fixture.editor.title(), "changed.rle* - Lifeboard");
    fixture.run("?1");
    assert_eq!(names.map(|name| fixture.another(Some(name)).population()), [2; 3]);
}

#[test]
fn a_file_in_a_form_that_we_do_not_write_is_saved_under_a_new_name() {
    assert!(opened("mine.mcl", "#MCell 4.20\n#L 3A\n").run("5 Ctrl+S").transcript.contains("SaveAs"));
}

#[test]
fn settings_that_cannot_be_read_are_left_alone() {
    for text in ["Settings(version: 2, keymap: Vi)", "Settings(version: 99, dark: false)", "Settings(vers"] {
        let fixture = Fixture::new();
        fs::create_dir(fixture.path("config")).unwrap();
        fs::write(fixture.path("config/settings.ron"), text).unwrap();
        let mut fixture = fixture.another(None);
        assert!(fixture.run("#").message().contains("left as it is"));
        assert!(!fixture.editor.settings().grid_lines);
        assert_eq!(fs::read_to_string(fixture.path("config/settings.ron")).unwrap(), text);
    }
}

#[test]
fn a_window_that_is_shut_down_keeps_its_slots_and_its_pattern() {
    let mut fixture = Fixture::new();
    fixture.run("v Z").editor.send(Action::ShutDown);
    assert_eq!(slot_population(&fixture.path("LIFE.DAT"), 'z'), 3);
    let folder = fixture.folder.clone();
    drop(fixture);
    assert_eq!(Fixture::start(folder, None).editor.storage().offer().unwrap().0.names, ["Untitled"]);
}

#[test]
fn a_damaged_workspace_from_the_command_line_stays_the_workspace() {
    let fixture = Fixture::new();
    fs::write(fixture.path("slots"), "Worksp").unwrap();
    let other = fixture.another(Some("slots"));
    assert_eq!(other.question(), Some("The workspace cannot be read"));
    assert_eq!(other.editor.storage().workspace_path(), fixture.path("slots"));
}

#[test]
fn the_preview_of_an_export_has_its_size_and_its_frames() {
    let mut fixture = opened("blinker.rle", "3o!");
    let mut options = RenderOptions::default();
    (options.cell_size, options.margin, options.generations, options.every) = (Some(200), 0, 6u8.into(), 3u8.into());
    fixture.send(Action::PreviewExport(Some(options.into())));
    let preview = fixture.editor.storage().export_preview().cloned().unwrap().unwrap();
    assert_eq!((preview.size, preview.frames.len()), ([601, 601], 3));
    assert!(preview.frames[0] == preview.frames[2] && preview.frames[0] != preview.frames[1]);
}

#[test]
fn a_folder_of_the_library_is_searched_pictured_and_kept() {
    let mut fixture = Fixture::new();
    fs::create_dir_all(fixture.path("mine/small")).unwrap();
    for (name, text) in [("small/blinker.rle", "3o!"), ("broken.rle", "x = 3\n3?"), ("notes.doc", "")] {
        fs::write(fixture.path("mine").join(name), text).unwrap();
    }
    fixture.editor.send(Action::AddFolder(fixture.path("mine")));
    fixture.send(Action::LookAt(vec![fixture.path("mine/broken.rle"), fixture.path("mine/small/blinker.rle")]));
    let library = fixture.editor.library();
    let readable = library
        .search("rle", &Default::default(), library.folder().unwrap())
        .into_iter()
        .map(|item| (item.name(), library.content(&item).unwrap().is_ok()));
    assert_eq!(
        readable.collect::<BTreeMap<_, _>>(),
        [("broken.rle".into(), false), ("blinker.rle".into(), true)].into()
    );
    fixture.editor.take_effects();
    let found = fixture.editor.library().search("SMALL blink", &Default::default(), &fixture.path("mine"));
    fixture.send(Action::FloatItem(found[0].clone()));
    assert_eq!(fixture.run("Return").population(), 3);
    assert_eq!(fixture.another(None).editor.settings().folders, [fixture.path("mine")]);
}

#[test]
fn a_key_is_rebound_taken_from_its_command_and_given_back() {
    let mut fixture = Fixture::new();
    fixture.editor.send(Action::Bind(Command::BigStep, Some(Key::typed('/'))));
    assert_eq!(fixture.message(), "/ is taken from: Step");
    assert_eq!(fixture.another(None).run("g / Tab Space").generation(), 9);
    fixture.editor.send(Action::Bind(Command::BigStep, None));
    assert_eq!(fixture.run("g / Tab Tab").generation(), 17);
}
