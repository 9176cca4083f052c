//! From an action to the part that carries it out.

use lifeboard_engine::{Count, Point, Topology, Transform};
use lifeboard_formats::Error;

use super::feedback::{Answer, Intent};
use super::storage::Settings;
use super::tab::{Change, Tab};
use super::tools::{PasteMode, board, selection, slots, workbench};
use super::{Action, Command, Dialog, Editor, Effect, Key, Keymap, RunMode, Tool};

/// The sides of the workbench's random squares.
const SMALL_RANDOM_SIDE: u8 = 5;
const LARGE_RANDOM_SIDE: u8 = 10;

impl Editor {
    pub(super) fn act(&mut self, action: Action) {
        let context = &mut self.context;
        match action {
            Action::Command(command) => self.command(command),
            // The key that stops a run "until a key" does nothing else.
            Action::Key(_) | Action::Paste(_) if context.playback.waits_for_key() => context.playback.pause(),
            Action::Key(key) => self.key(&key),
            Action::Pointer(event) => self.pointer.take(event, context, &mut self.floating),
            Action::Resize(screen) => context.camera.resize(screen),
            Action::Zoom(steps) => context.camera.zoom(steps, self.pointer.pixel()),
            Action::Pan(pixels) => context.camera.pan(pixels),
            Action::Paste(text) => self.clipboard.paste(context, text),
            Action::NewBoard(topology) => self.storage.confirm_then(context, Intent::New(topology)),
            Action::Open(path) => self.storage.confirm_then(context, Intent::Open(path)),
            Action::SaveAs(path, format) => self.storage.save_as(context, path, format),
            Action::Export(path, format, options) => self.storage.export(context, path, format, *options),
            Action::WriteSlotsTo(path) => {
                let written = self.storage.write_slots_to(context, path);
                self.report_unwritten_slots(written);
            }
            Action::RenameSlot(letter, name) => slots::rename(context, letter, name),
            Action::SetRule(rule) => board::set_rule(context, rule),
            Action::ChooseState(state) => context.choose_state(state),
            Action::SetTopology(topology) => board::set_topology(context, topology),
            Action::SetNotes(notes) => context.tab.transact(Change::Notes, |edit| edit.set_notes(&notes)),
            Action::GoTo(generation) => context.go_to(generation),
            Action::Scrub(share) => context.playback.scrub(share, &mut context.tab, &mut context.feedback),
            Action::ToggleCensusRow(row) => self.findings.toggle_row(context, row),
            Action::Answer(choice) => self.answer(choice),
            Action::RestoreUnsavedWork => self.storage.confirm_then(context, Intent::Restore),
            Action::DiscardUnsavedWork => self.storage.decline_offer(),
            Action::StopWork => context.stop_work(),
            Action::ShutDown => self.storage.shut_down(context),
        }
    }

    fn key(&mut self, key: &Key) {
        if self.floating.ghost().is_some() && key.as_str() == "Return" {
            self.command(Command::Place);
        } else if let Some(command) = Command::for_key(key, self.keymap) {
            self.command(command);
        }
    }

    fn answer(&mut self, choice: usize) {
        let context = &mut self.context;
        let Some(question) = context.feedback.take_question() else { return };
        match question.choices.into_iter().nth(choice).map_or(Answer::Nothing, |(_, answer)| answer) {
            Answer::Nothing => {}
            Answer::SaveFirst(intent) => self.storage.save(context, Some(intent)),
            Answer::Discard(intent) => self.storage.carry_out(context, intent),
            Answer::SaveAnyway(request) => self.storage.queue_save(context, *request),
            Answer::ChooseFile(then) => self.storage.ask_for_name(context, then),
            Answer::ChooseWorkspace => self.command(Command::SaveWorkspaceAs),
            Answer::SetTopology(topology) => {
                board::set_topology(context, topology);
                self.floating.move_ghost(|_| context.centre());
            }
            Answer::Float(world, rule) => {
                board::set_rule(context, rule);
                self.floating.float_as_it_is(context, &world, None);
            }
            Answer::OpenEntry(path, entry) => self.storage.open_entry(context, path, entry),
            Answer::Quit => self.storage.quit(context),
        }
    }

    /// Whether a command is switched on, if it is a switch.
    pub(crate) fn is_on(&self, command: Command) -> Option<bool> {
        use Command::*;
        Some(match command {
            Pencil => self.pointer.tool() == Tool::Pencil,
            Line => self.pointer.tool() == Tool::Line,
            Rectangle => self.pointer.tool() == Tool::Rectangle,
            Select => self.pointer.tool() == Tool::Select,
            Pan => self.pointer.tool() == Tool::Pan,
            Pick => self.pointer.tool() == Tool::Pick,
            PlaceByOr => self.floating.mode() == PasteMode::Or,
            PlaceByXor => self.floating.mode() == PasteMode::Xor,
            PlaceByCopy => self.floating.mode() == PasteMode::Copy,
            Follow => self.camera().is_following(),
            GridLines => self.settings().grid_lines,
            DarkTheme => self.settings().dark,
            SidePanel => self.settings().side_panel,
            StandardKeys => self.keymap == Keymap::Standard,
            ClassicKeys => self.keymap == Keymap::Classic,
            _ => return None,
        })
    }

    pub(crate) fn is_enabled(&self, command: Command) -> bool {
        use Command::*;
        match command {
            Undo => self.tab().can_undo(),
            Redo => self.tab().can_redo(),
            Place | GhostForward | GhostBack => self.floating.ghost().is_some(),
            Pick | NextState | PreviousState => self.tab().world().rule().states() > 2,
            StepBack | Rewind => self.tab().generation() > self.tab().timeline().start(),
            _ => true,
        }
    }

    fn command(&mut self, command: Command) {
        use Command::*;
        self.context.feedback.clear_message();
        self.pointer.end_gesture();
        // Steps add up without waiting; any other command should act on the generation that they reach.
        if !matches!(command, Step | BigStep | StepBack)
            && let Some(patience) = self.context.playback.type_ahead()
        {
            self.context.take_step(patience);
        }
        let hovered = self.hovered();
        let context = &mut self.context;
        match command {
            NewBoard => self.show(Dialog::NewBoard),
            NewPlane => self.storage.confirm_then(context, Intent::New(Topology::Plane)),
            Open => self.show(Dialog::Open),
            Save => self.storage.save(context, None),
            SaveAs => self.storage.ask_for_name(context, None),
            Export => self.show(Dialog::Export),
            SaveWorkspace => {
                let written = self.storage.write_slots(context);
                self.report_unwritten_slots(written);
            }
            SaveWorkspaceAs => self.show(Dialog::SaveWorkspace),
            Exit => self.storage.exit(context),
            Quit => self.storage.quit(context),
            Close => {
                context.feedback.take_question();
                self.storage.confirm_then(context, Intent::Close);
            }

            Undo => context.move_in_history(Tab::undo, "There is nothing to undo"),
            Redo => context.move_in_history(Tab::redo, "There is nothing to redo"),
            Cut => self.clipboard.cut(context),
            Copy => self.clipboard.copy(context),
            Paste => context.feedback.push(Effect::ReadClipboard),
            Delete => selection::delete(context),
            SelectAll => selection::select_all(context),
            Cancel => self.cancel(),
            TurnClockwise => self.transform_in_place(Transform::Rotate90),
            TurnAnticlockwise => self.transform_in_place(Transform::Rotate270),
            FlipLeftRight => self.transform_in_place(Transform::FlipHorizontal),
            FlipTopBottom => self.transform_in_place(Transform::FlipVertical),
            RandomFill => self.clipboard.random_fill(context),

            Pencil => self.pointer.choose(Tool::Pencil),
            Line => self.pointer.choose(Tool::Line),
            Rectangle => self.pointer.choose(Tool::Rectangle),
            Select => self.pointer.choose(Tool::Select),
            Pan => self.pointer.choose(Tool::Pan),
            Pick | NextState | PreviousState if context.tab.world().rule().states() == 2 => {
                context.feedback.say("This rule has only two states");
            }
            Pick => self.pointer.choose(Tool::Pick),
            NextState => context.cycle_state(1),
            PreviousState => context.cycle_state(-1),
            Place => {
                self.floating.stamp(context);
                self.floating.discard();
            }
            GhostForward => self.floating.next_phase(context),
            GhostBack => self.floating.previous_phase(),
            PlaceByOr => self.floating.set_mode(PasteMode::Or),
            PlaceByXor => self.floating.set_mode(PasteMode::Xor),
            PlaceByCopy => self.floating.set_mode(PasteMode::Copy),

            RunOrPause if context.playback.is_advancing() => context.playback.pause(),
            RunOrPause => context.playback.run(RunMode::Free, &context.tab),
            RunUntilKey => context.playback.run(RunMode::UntilKey, &context.tab),
            RunRandomising => context.playback.run(RunMode::Randomising, &context.tab),
            Step => context.playback.step(&Count::from(1u8), &mut context.tab, &mut context.feedback),
            BigStep => {
                context.playback.step(&context.playback.speed().big_step(), &mut context.tab, &mut context.feedback)
            }
            StepBack => context.playback.step_back(&mut context.tab, &mut context.feedback),
            Rewind => context.go_to(context.tab.timeline().start().clone()),
            GoTo => self.show(Dialog::GoTo),
            Faster => context.playback.change_speed(1),
            Slower => context.playback.change_speed(-1),
            RunUntilSettled => self.findings.run_until_settled(context),
            Identify => self.findings.identify(context, hovered),

            ZoomIn => context.camera.zoom(1, self.pointer.pixel()),
            ZoomOut => context.camera.zoom(-1, self.pointer.pixel()),
            Fit => context.fit(),
            Follow => {
                context.camera.toggle_following();
                context.camera.follow(context.tab.shown().bounds.as_ref());
            }
            GridLines => self.change_settings(|settings| settings.grid_lines = !settings.grid_lines),
            DarkTheme => self.change_settings(|settings| settings.dark = !settings.dark),
            SidePanel => self.change_settings(|settings| settings.side_panel = !settings.side_panel),
            Redraw => context.feedback.push(Effect::Redraw),

            ToggleCell => workbench::toggle_cell(context),
            RandomSmall => workbench::randomise_around_cursor(context, SMALL_RANDOM_SIDE),
            RandomLarge => workbench::randomise_around_cursor(context, LARGE_RANDOM_SIDE),
            TurnAboutCursor => self.transform_about_cursor(Transform::Rotate90),
            FlipAboutCursor => self.transform_about_cursor(Transform::FlipDiagonal),
            ClearBoard => workbench::clear_board(context),
            SaveSlot(letter) => slots::save(context, letter),
            FetchSlot(letter) => slots::fetch(context, letter),
            PlaceSlot(letter) => {
                if let Some(world) = slots::look_up(context, letter) {
                    self.floating.float(context, &world, hovered);
                }
            }

            CursorLeft => self.move_ghost_or_cursor(Point::new(-1, 0)),
            CursorRight => self.move_ghost_or_cursor(Point::new(1, 0)),
            CursorUp => self.move_ghost_or_cursor(Point::new(0, -1)),
            CursorDown => self.move_ghost_or_cursor(Point::new(0, 1)),
            CursorHome => workbench::cursor_home(context),
            CursorTab => workbench::cursor_tab(context),
            CursorNextRow => workbench::cursor_next_row(context),

            Help => self.show(Dialog::Help),
            Palette => self.show(Dialog::Palette),
            StandardKeys => self.set_keymap(Keymap::Standard),
            ClassicKeys => self.set_keymap(Keymap::Classic),
        }
    }

    fn show(&mut self, dialog: Dialog) {
        self.context.feedback.push(Effect::Show(dialog));
    }

    fn report_unwritten_slots(&mut self, written: Result<(), Error>) {
        if let Err(error) = written {
            self.context.feedback.show_error("The slots were not written", error);
        }
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.storage.change_settings(&mut self.context.feedback, change);
    }

    fn set_keymap(&mut self, keymap: Keymap) {
        self.keymap = keymap;
        self.change_settings(|settings| settings.keymap = keymap);
    }

    fn transform_in_place(&mut self, transform: Transform) {
        self.context.warn_of_missing_symmetry(transform);
        if !self.floating.transform(transform) {
            selection::transform_in_place(&mut self.context, transform);
        }
    }

    fn transform_about_cursor(&mut self, transform: Transform) {
        self.context.warn_of_missing_symmetry(transform);
        if !self.floating.transform(transform) {
            workbench::transform_about_cursor(&mut self.context, transform);
        }
    }

    fn move_ghost_or_cursor(&mut self, step: Point) {
        let topology = self.tab().topology();
        if !self.floating.move_ghost(|at| topology.nearest_cell(&(at + &step))) {
            workbench::move_cursor(&mut self.context, &step);
        }
    }

    /// Gives up the first of these that there is: the ghost, the jobs, the run, the selection.
    fn cancel(&mut self) {
        let context = &mut self.context;
        if self.floating.discard() || context.jobs.cancel() {
            return;
        }
        if context.playback.is_advancing() { context.playback.pause() } else { context.tab.select(None) }
    }
}
