//! Drives the real widgets by their labels, with no display.

use std::sync::Arc;

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::App;
use crate::editor::tests::Fixture;
use crate::editor::{Action, Command, Keymap, Menu, TABLE};

struct Window {
    harness: Harness<'static, App>,
    folder: Arc<TempDir>,
}

impl Window {
    fn new() -> Self {
        let Fixture { editor, folder, .. } = Fixture::new();
        let builder = Harness::builder().with_size(vec2(1280.0, 800.0));
        let frame = |ui: &mut eframe::egui::Ui, app: &mut App| {
            app.keep_working(ui.ctx());
            app.show(ui);
        };
        let mut window = Self { harness: builder.build_ui_state(frame, App::new(editor)), folder };
        window.catch_up();
        window
    }

    fn catch_up(&mut self) -> &mut Self {
        self.harness.run_steps(5);
        self.harness.state_mut().editor.wait_until_idle();
        self.harness.run_steps(5);
        self
    }

    fn event(&mut self, event: Event) -> &mut Self {
        self.harness.event(event);
        self.catch_up()
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.event(Event::Text(text.into()))
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.catch_up()
    }

    fn enter(&mut self, text: &str) -> &mut Self {
        self.text(text).press(Modifiers::NONE, Key::Enter)
    }

    /// Clicks the last widget whose label holds this text.
    fn click(&mut self, text: &str) -> &mut Self {
        self.harness.get_all_by_label_contains(text).last().unwrap().click();
        self.catch_up()
    }

    fn middle_of(&self, text: &str) -> Pos2 {
        self.harness.get_all_by_label_contains(text).last().unwrap().rect().center()
    }

    fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.event(Event::PointerMoved(from)).event(button(from, true));
        self.event(Event::PointerMoved(from.lerp(to, 0.5))).event(Event::PointerMoved(to)).event(button(to, false))
    }

    /// Sends keys so fast that one frame has them all.
    fn burst(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.harness.input_mut().events.extend(events);
        self.catch_up().catch_up()
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The generation and the population.
    fn status(&self) -> String {
        let snapshot = self.harness.state().editor.tab().shown();
        format!("{} {}", snapshot.generation(), snapshot.population)
    }
}

fn key(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

#[test]
fn keys_reach_the_board_and_tab_does_not_leave_it() {
    let mut window = Window::new();
    window.enter("v").press(Modifiers::NONE, Key::Tab).press(Modifiers::NONE, Key::Space).text("/");
    assert_eq!(window.status(), "10 3");
    assert!(window.harness.get_by_label("Board").is_focused());
}

#[test]
fn the_toolbar_and_the_timeline_move_in_time() {
    let mut window = Window::new();
    window.enter("r").press(Modifiers::NONE, Key::Tab).click("Step back");
    assert_eq!(window.status(), "7 11");
    assert_eq!(window.click("Timeline").status(), "4 8");
    assert_eq!(window.click("Back to the start").status(), "0 5");
}

#[test]
fn the_pointer_draws_and_places() {
    let mut window = Window::new();
    assert_eq!(window.click("Board").status(), "0 1");
    assert_eq!(window.click("Undo").click("Slot p: Pulsar").click("Later").click("Board").status(), "0 56");
    assert_eq!(window.event(Event::Paste("hello".into())).status(), "0 56");
    assert!(window.shows("Cannot paste"));
}

#[test]
fn under_the_classic_keys_every_command_is_in_a_menu() {
    let mut window = Window::new();
    assert!(!window.shows("Cursor") && !window.click("File").shows("Quit without writing"));
    assert!(window.press(Modifiers::NONE, Key::Escape).text("5").shows("Cursor"));
    window.harness.state_mut().editor.send(Command::ClassicKeys);
    assert!(TABLE.iter().all(|entry| entry.is_in_menu(Keymap::Classic)));
    window.catch_up();
    for menu in Menu::ALL {
        window.harness.get_all_by_label(&format!("{menu:?}")).next().unwrap().click();
        window.catch_up();
        TABLE
            .iter()
            .filter(|entry| entry.menu == menu)
            .for_each(|entry| assert!(window.shows(entry.label), "{}", entry.label));
        window.press(Modifiers::NONE, Key::Escape);
    }
    assert!(window.press(Modifiers::NONE, Key::F1).shows("Run, randomising the centre") && window.shows("What to try"));
    assert!(!window.press(Modifiers::NONE, Key::Escape).shows("What to try"));
}

#[test]
fn a_preset_brings_its_states_to_draw_in() {
    let mut window = Window::new();
    assert!(!window.shows("Draw in"));
    window.click("Pattern").click("Presets").click("WireWorld");
    assert_eq!(window.status(), "0 23");
    window.click("Clear the board").click("State 2").click("Board");
    let cells = window.harness.state().editor.tab().cells();
    assert!(!cells.is_empty() && cells.in_state(2) == *cells);
}

#[test]
fn the_palette_runs_a_command() {
    let mut window = Window::new();
    window.enter("g").press(Modifiers::COMMAND, Key::P).enter("go to").enter("1e6");
    assert_eq!(window.status(), "1000000 5");
}

#[test]
fn typing_in_a_field_fetches_no_slot() {
    let mut window = Window::new();
    window.click("Pattern").harness.get_by_role_and_label(eframe::egui::Role::TextInput, "Name").click();
    assert_eq!(window.catch_up().text("gun").status(), "0 0");
    assert_eq!(window.harness.state().editor.tab().notes().name.as_deref(), Some("gun"));
}

#[test]
fn the_file_dialog_saves_and_opens() {
    let mut window = Window::new();
    let file = window.folder.path().join("gun.rle").display().to_string();
    window.enter("i").press(Modifiers::COMMAND, Key::S).enter(&file);
    window.press(Modifiers::COMMAND, Key::N).click("Create").click("Close gun.rle");
    assert_eq!(window.status(), "0 0");
    assert_eq!(window.press(Modifiers::COMMAND, Key::O).enter(&file).status(), "0 36");
    assert!(window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S).enter(&file).shows("Replace it?"));
}

#[test]
fn a_row_of_the_census_marks_its_objects_and_finds_their_birth() {
    let mut window = Window::new();
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::N).enter("r").click("Census").click("Run until settled");
    assert_eq!(window.status(), "1103 116");
    assert_eq!(window.click("Mark 4: beehive").harness.state().editor.marks().len(), 4);
    assert!(window.click("loaf").shows("The loaf is there from generation"));
}

#[test]
fn closing_a_hidden_window_asks_first() {
    use eframe::egui::{Context, RawInput, ViewportCommand, ViewportEvent, ViewportId};

    let mut app = App::new(Fixture::new().editor);
    app.editor.send(Command::RandomLarge);
    let mut input = RawInput::default();
    input.viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    let output = Context::default().run_logic(&input, |ctx| app.keep_working(ctx));
    let commands = &output.viewport_commands[&ViewportId::ROOT];
    assert!(commands.contains(&ViewportCommand::CancelClose) && commands.contains(&ViewportCommand::Minimized(false)));
    assert_eq!(app.editor.feedback().question().map(|question| question.title), Some("Save the pattern?"));
}

#[test]
fn with_classic_keys_only_the_letter_c_quits() {
    let mut window = Window::new();
    window.harness.state_mut().editor.send(Command::ClassicKeys);
    window.enter("g");
    for (event, message) in [(Event::Copy, "Copied 5 cells"), (Event::Cut, "Cut 5 cells")] {
        window.harness.state().keyboard.named_clipboard_key.set(true);
        window.event(event).harness.get_by_label(message);
    }
    assert!(!window.harness.state().quitting);
    assert!(window.event(Event::Copy).harness.state().quitting);
}

#[test]
fn what_is_typed_at_once_after_a_shortcut_reaches_its_dialog() {
    let typed = |text: &str| Event::Text(text.into());
    let keys = [
        typed("g"),
        key(Modifiers::NONE, Key::Enter),
        key(Modifiers::COMMAND, Key::G),
        key(Modifiers::NONE, Key::Num1),
        typed("1"),
        key(Modifiers::NONE, Key::Num2),
        typed("2"),
        typed("36"),
        key(Modifiers::NONE, Key::Enter),
        key(Modifiers::NONE, Key::Slash),
        typed("/"),
    ];
    assert_eq!(Window::new().burst(keys).status(), "1237 5");
}

#[test]
fn the_palette_finds_other_words_rules_and_patterns() {
    let mut window = Window::new();
    for (query, found) in [("rotate", "Turn clockwise"), ("rule", "HighLife"), ("glider", "Gosper glider gun")] {
        assert!(window.press(Modifiers::COMMAND, Key::P).text(query).shows(found), "{query}");
        window.press(Modifiers::NONE, Key::Escape);
    }
    window.press(Modifiers::COMMAND, Key::P).enter("highlife");
    assert_eq!(window.harness.state().editor.tab().world().rule().to_string(), "B36/S23");
}

#[test]
fn a_gun_from_the_library_is_stopped_by_a_fit() {
    let mut window = Window::new();
    window
        .press(Modifiers::COMMAND | Modifiers::SHIFT, Key::N)
        .press(Modifiers::COMMAND, Key::B)
        .text("gun")
        .press(Modifiers::COMMAND, Key::B)
        .text("gosper");
    assert!(window.click("Gosper glider gun").catch_up().shows("Alone, it keeps growing"));
    window.press(Modifiers::NONE, Key::Enter).press(Modifiers::COMMAND, Key::B).enter("eater 1");
    window.burst([Key::ArrowRight, Key::ArrowDown].repeat(18).into_iter().map(|arrow| key(Modifiers::NONE, arrow)));
    assert!(window.press(Modifiers::NONE, Key::F7).shows("Outcomes nearby"));
    assert!(window.shows("Stops a period 30 glider stream. Contact"));
    assert_eq!(window.press(Modifiers::NONE, Key::Enter).status(), "0 43");
}

#[test]
fn the_library_lists_the_source_that_is_chosen() {
    let mut window = Window::new();
    let folder = window.folder.path().to_owned();
    std::fs::write(folder.join("row.rle"), "3o!").unwrap();
    window.press(Modifiers::COMMAND, Key::B);
    for (source, has_file) in [(Some(folder), true), (None, false)] {
        window.harness.state_mut().editor.send(Action::Browse(source));
        assert_eq!(window.catch_up().shows("row.rle"), has_file);
    }
}

#[test]
fn the_cell_under_the_pointer_is_explained_and_has_a_menu() {
    let mut window = Window::new();
    assert!(window.click("Board").shows("Alive with 0 neighbours, so it dies"));
    window.click("Undo").enter("v").harness.get_by_label("Board").click_secondary();
    assert!(window.catch_up().click("Identify the object").shows("Volatility"));
}

#[test]
fn a_key_is_changed_in_its_dialog() {
    let mut window = Window::new();
    window.enter("g").press(Modifiers::COMMAND, Key::P).enter("change keys").text("big").click("Big step");
    window
        .press(Modifiers::NONE, Key::F12)
        .click("Done")
        .press(Modifiers::COMMAND | Modifiers::SHIFT, Key::G)
        .enter("30");
    assert_eq!(window.press(Modifiers::NONE, Key::F12).press(Modifiers::NONE, Key::Tab).status(), "30 5");
}

#[test]
fn the_file_dialog_filters_previews_and_takes_arrows() {
    let mut window = Window::new();
    for (name, text) in [("blinker.rle", "3o!"), ("block.rle", "2o$2o!"), ("dot.rle", "o!"), ("blurb.doc", "")] {
        std::fs::write(window.folder.path().join(name), text).unwrap();
    }
    let folder = window.folder.path().display().to_string();
    window.press(Modifiers::COMMAND, Key::O).enter(&folder).text("bl");
    assert_eq!(["block.rle", "dot.rle", "blurb.doc"].map(|name| window.shows(name)), [true, false, false]);
    assert!(window.press(Modifiers::NONE, Key::ArrowDown).press(Modifiers::NONE, Key::ArrowDown).shows("2x2, 4 cells"));
    assert_eq!(window.press(Modifiers::NONE, Key::Enter).status(), "0 4");
    window
        .press(Modifiers::COMMAND, Key::E)
        .harness
        .get_by_role_and_label(eframe::egui::Role::TextInput, "Pixels to a cell")
        .click();
    window.catch_up().text("3").harness.get_by_label_contains("12x12 pixels");
}

#[test]
fn tabs_are_shown_and_the_clipboard_opens_in_one() {
    let mut window = Window::new();
    window.enter("g").burst([key(Modifiers::COMMAND | Modifiers::SHIFT, Key::O)]);
    assert!(window.shows("The clipboard holds no text"));
    window.harness.input_mut().events.push(key(Modifiers::COMMAND | Modifiers::SHIFT, Key::O));
    window.harness.step();
    assert_eq!(window.event(Event::Paste("#N Row\n3o!".into())).status(), "0 3");
    assert_eq!(window.click("Untitled*").status(), "0 5");
}

#[test]
fn a_slot_is_dragged_to_a_gun_and_fitted_by_mouse() {
    let mut window = Window::new();
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::N).enter("i").press(Modifiers::NONE, Key::Home);
    let (slot, board) = (window.middle_of("Slot e"), window.middle_of("Board"));
    assert!(!window.drag(slot, slot + vec2(0.0, 90.0)).shows("Find a fit"));
    window.drag(slot, board + vec2(10.0, 9.0) * 24.0).click("Find a fit");
    assert!(window.shows("Wrecks a Gosper glider gun") && !window.shows("Destroys a Gosper glider gun"));
    assert!(window.click("Wrecks a Gosper glider gun").shows("Destroys a Gosper glider gun"));
    assert_eq!(window.click("Wrecks a Gosper glider gun").click("Place").status(), "0 43");
}

#[test]
fn a_ghost_stays_where_it_rested_when_the_pointer_goes_to_its_buttons() {
    let mut window = Window::new();
    let board = window.click("Slot g").middle_of("Board");
    let cells = |window: &Window| window.harness.state().editor.floating().ghost().unwrap().cells();
    let rested = cells(window.event(Event::PointerMoved(board)));
    window.burst([Event::PointerMoved(board - vec2(0.0, 200.0)), Event::PointerMoved(Pos2::new(board.x, 40.0))]);
    assert_eq!(cells(&window), rested);
}

#[test]
fn a_grid_is_saved_in_a_new_folder() {
    let mut window = Window::new();
    let folder = window.folder.path().to_owned();
    window.enter("v").press(Modifiers::COMMAND, Key::S).enter(&folder.display().to_string());
    window.click("New folder").enter("mine").text("row").click("Grid of 0 and 1").click("Save").click("Save anyway");
    assert_eq!(std::fs::read_to_string(folder.join("mine/row.txt")).unwrap().matches('1').count(), 3);
}

#[test]
fn dialogs_set_the_density_and_the_colours_and_rewind() {
    let mut window = Window::new();
    assert!(!window.shows("Timeline"));
    window.enter("g").press(Modifiers::COMMAND, Key::A).press(Modifiers::COMMAND, Key::Backspace).enter("8");
    assert_eq!(window.harness.state().editor.tab().next_undo(), Some("rewind the selection"));
    window.press(Modifiers::COMMAND, Key::Num6).click("Fill");
    assert_eq!(window.harness.state().editor.tab().next_undo(), Some("random fill"));
    window.press(Modifiers::COMMAND, Key::P).enter("colours").click("Black on white").click("Done");
    assert_eq!(window.harness.state().editor.settings().colors, Some([[255; 3], [0; 3]]));
}

#[test]
fn a_small_window_keeps_every_button_in_sight() {
    let mut window = Window::new();
    window.harness.set_size(super::window_size::LEAST);
    let screen = eframe::egui::Rect::from_min_size(Pos2::ZERO, super::window_size::LEAST);
    assert!(screen.contains(window.catch_up().middle_of("Follow the pattern")));
    assert!(screen.contains(window.text("g").middle_of("Zoom in")));
}
