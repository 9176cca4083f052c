//! From an action to the part that carries it out.

use lifeboard_engine::{Count, Point, Topology, Transform};
use lifeboard_formats::Error;

use super::feedback::{Answer, Intent};
use super::library::{self, Item};
use super::tab::{Change, Coloring, Tab};
use super::tools::{Part, PasteMode, Symmetry, board, selection, slots, workbench};
use super::{Action, Command, Dialog, Editor, Effect, Key, Keymap, Page, Pointer, RunMode, Tool};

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
            Action::Pointer(Pointer::Press { .. }) if self.fits.is_searching() => self.command(Command::Place),
            Action::Pointer(event) => self.pointer.take(event, context, &mut self.floating),
            Action::Resize(screen) => context.camera.resize(screen),
            Action::Zoom(steps) => context.camera.zoom(steps, self.pointer.pixel()),
            Action::Pan(pixels) => context.camera.pan(pixels),
            Action::Paste(text) => self.clipboard.paste(context, text),
            Action::NewBoard(topology) => self.storage.begin_empty(context, topology),
            Action::OpenText(text) => self.clipboard.open_text(context, text),
            Action::Open(path) | Action::OpenItem(Item::File(path)) => self.storage.open(context, path),
            Action::ShowTab(file) => context.show_tab(file),
            Action::CloseTab(file) => self.storage.confirm_then(context, Intent::CloseTab(file)),
            Action::Browse(folder) => self.library.browse(context, folder),
            Action::AddFolder(folder) => self.add_folder(folder),
            Action::ForgetFolder(folder) => {
                self.library.browse(context, None);
                self.change_settings(|settings| settings.folders.retain(|known| *known != folder));
            }
            Action::LookAt(files) => self.library.look_at(files),
            Action::FloatItem(Item::File(path)) => self.clipboard.float_file(context, path),
            Action::FloatItem(Item::BuiltIn(known)) => {
                context.feedback.say(known.description.unwrap_or(known.name));
                self.floating.float(context, &library::document(known).world, self.pointer.hovered(&context.camera));
            }
            Action::OpenItem(Item::BuiltIn(known)) => self.storage.begin_document(context, &library::document(known)),
            Action::PreviewExport(options) => self.storage.preview_export(context, options.map(|options| *options)),
            Action::Bind(command, key) => self.bind(command, key.as_ref()),
            Action::SetStep(generations) => context.playback.set_step(generations),
            Action::ChooseOutcome(group) => self.fits.choose(&mut self.floating, group, 0),
            Action::CloseCard => self.findings.close_card(),
            Action::GoToBirth(row) => self.findings.go_to_birth(context, row),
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
            Action::SetNotes(notes) => {
                context.tab.transact(Change::Part("edit the notes", 0), |edit| edit.set_notes(&notes))
            }
            Action::GoTo(generation) => context.go_to("go to the generation", generation),
            Action::Scrub(share) => context.playback.scrub(share, &mut context.tab, &mut context.feedback),
            Action::ToggleCensusRow(row) => self.findings.toggle_row(context, row),
            Action::Answer(choice) => self.answer(choice),
            Action::RestoreUnsavedWork => self.storage.restore(context),
            Action::DiscardUnsavedWork => self.storage.decline_offer(),
            Action::Warn(text) => context.feedback.warn(text),
            Action::StopWork => context.stop_work(),
            Action::ShutDown => self.storage.shut_down(context),
        }
    }

    fn key(&mut self, key: &Key) {
        if self.floating.ghost().is_some() && key.as_str() == "Return" {
            self.command(Command::Place);
        } else if let Some(command) = self.bindings().command(key) {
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
            Answer::Save(plan) => self.storage.save_as_planned(context, plan),
            Answer::ChooseFile(plan) => self.storage.ask_for_name(context, plan),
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
            Answer::RestoreSamples(letters) => slots::restore_samples(context, &letters),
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
            NoSymmetry => self.pointer.symmetry.is_none(),
            MirrorLeftRight | MirrorTopBottom | MirrorBoth | HalfTurn | QuarterTurn | FullSymmetry => {
                self.pointer.symmetry.as_ref().is_some_and(|symmetry| symmetry.command == command)
            }
            Preview => self.settings().preview,
            Trails => self.settings().coloring == Coloring::Trails,
            Ages => self.settings().coloring == Coloring::Ages,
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
            Undo => self.tab().next_undo().is_some(),
            Redo => self.tab().next_redo().is_some(),
            Place | GhostForward | GhostBack | FindFit => self.floating.ghost().is_some(),
            PreviousOutcome | NextFit => !self.fits.groups().is_empty(),
            Shrink | FitSelection | ClearOutside | AdvanceInside | AdvanceOutside | NudgeLeft | NudgeRight
            | NudgeUp | NudgeDown => self.tab().selection().is_some(),
            NextTab | PreviousTab => !self.context.hidden.is_empty(),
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
            && let Some(timeout) = self.context.playback.type_ahead()
        {
            self.context.take_step(timeout);
        }
        let hovered = self.hovered();
        let context = &mut self.context;
        match command {
            NewBoard => self.show(Dialog::NewBoard),
            NewPlane => self.storage.begin_empty(context, Topology::Plane),
            Open => {
                self.library.forget_pictures();
                self.show(Dialog::Open);
            }
            OpenClipboard => context.feedback.push(Effect::OpenClipboard),
            Library => self.show_page(Page::Library),
            AddFolder => self.show(Dialog::AddFolder),
            Save => self.storage.save(context, None),
            SaveAs => self.storage.save_under_new_name(context),
            Export => self.show(Dialog::Export),
            SaveWorkspace => {
                let written = self.storage.write_slots(context);
                self.report_unwritten_slots(written);
            }
            SaveWorkspaceAs => self.show(Dialog::SaveWorkspace),
            Exit => self.storage.exit(context),
            Quit => self.storage.quit(context),
            CloseTab => self.storage.confirm_then(context, Intent::CloseTab(context.tab.file())),
            Close => {
                context.feedback.take_question();
                self.storage.ask_to_close(context);
            }

            Undo => context.move_in_history(Tab::undo, ["Undone:", "There is nothing to undo"]),
            Redo => context.move_in_history(Tab::redo, ["Redone:", "There is nothing to redo"]),
            Cut => self.clipboard.cut(context),
            Copy => self.clipboard.copy(context),
            Paste => context.feedback.push(Effect::ReadClipboard),
            Delete => selection::delete(context),
            Cancel => self.cancel(),
            TurnClockwise => self.transform_in_place(Transform::Rotate90),
            TurnAnticlockwise => self.transform_in_place(Transform::Rotate270),
            FlipLeftRight => self.transform_in_place(Transform::FlipHorizontal),
            FlipTopBottom => self.transform_in_place(Transform::FlipVertical),
            RandomFill => self.clipboard.random_fill(context),
            ChangeRule => self.show_page(Page::Pattern),

            SelectAll => selection::select_all(context),
            Shrink => selection::shrink(context),
            FitSelection => selection::fit(context),
            ClearOutside => selection::clear_outside(context),
            AdvanceInside => self.clipboard.advance(context, Part::Inside),
            AdvanceOutside => self.clipboard.advance(context, Part::Outside),
            NudgeLeft => selection::nudge(context, &mut self.nudges, &Point::new(-1, 0)),
            NudgeRight => selection::nudge(context, &mut self.nudges, &Point::new(1, 0)),
            NudgeUp => selection::nudge(context, &mut self.nudges, &Point::new(0, -1)),
            NudgeDown => selection::nudge(context, &mut self.nudges, &Point::new(0, 1)),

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
            NoSymmetry => self.pointer.symmetry = None,
            MirrorLeftRight | MirrorTopBottom | MirrorBoth | HalfTurn | QuarterTurn | FullSymmetry => {
                self.pointer.symmetry = Some(Symmetry::new(context, command));
            }

            Place if self.fits.is_searching() => self.fits.places_first = true,
            Place => {
                self.floating.place(context);
                self.floating.discard();
            }
            GhostForward => self.floating.next_phase(context),
            GhostBack => self.floating.previous_phase(context),
            FindFit => self.fits.next_outcome(context, &mut self.floating, 1),
            PreviousOutcome => self.fits.next_outcome(context, &mut self.floating, -1),
            NextFit => self.fits.next_fit(&mut self.floating),
            Preview => self.change_settings(|settings| settings.preview = !settings.preview),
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
            Rewind => context.go_to("go back to the start", context.tab.timeline().start().clone()),
            GoTo => self.show(Dialog::GoTo),
            Faster => context.playback.change_speed(1),
            Slower => context.playback.change_speed(-1),
            StepSize => self.show(Dialog::StepSize),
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
            Trails => self.toggle_coloring(Coloring::Trails),
            Ages => self.toggle_coloring(Coloring::Ages),
            DarkTheme => self.change_settings(|settings| settings.dark = !settings.dark),
            SidePanel => self.change_settings(|settings| settings.side_panel = !settings.side_panel),
            NextTab => context.cycle_tabs(1),
            PreviousTab => context.cycle_tabs(-1),
            Redraw => context.feedback.push(Effect::Redraw),

            ToggleCell => workbench::toggle_cell(context),
            RandomSmall => workbench::randomise_around_cursor(context, SMALL_RANDOM_SIDE),
            RandomLarge => workbench::randomise_around_cursor(context, LARGE_RANDOM_SIDE),
            TurnAboutCursor => self.transform_about_cursor(Transform::Rotate90),
            FlipAboutCursor => self.transform_about_cursor(Transform::FlipDiagonal),
            ClearBoard => workbench::clear_board(context),
            RestoreSamples => slots::offer_samples(context),
            SaveSlot(letter) => slots::save(context, letter),
            FetchSlot(letter) => slots::fetch(context, letter),
            FloatSlot(letter) => {
                if let Some(world) = slots::look_up(context, letter) {
                    self.floating.float_at_cursor(context, &world);
                }
            }
            PlaceSlot(letter) => {
                match slots::look_up(context, letter) {
                    // Slots serve every rule, so only one with more than two states asks which rule to run.
                    Some(world) if world.pattern().is_binary() => {
                        self.floating.float_as_it_is(context, &world, hovered)
                    }
                    Some(world) => self.floating.float(context, &world, hovered),
                    None => {}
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
            ChangeKeys => self.show(Dialog::Keys),
        }
    }

    fn show(&mut self, dialog: Dialog) {
        self.context.feedback.push(Effect::Show(dialog));
    }

    pub(super) fn show_page(&mut self, page: Page) {
        // The list of fits would hide the page.
        self.fits.forget(&mut self.floating);
        self.storage.show_side_panel();
        self.context.feedback.push(Effect::ShowPage(page));
    }

    fn report_unwritten_slots(&mut self, written: Result<(), Error>) {
        if let Err(error) = written {
            self.context.feedback.show_error("The slots were not written", error);
        }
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

    /// Gives up the first of these that there is: the fits, the ghost, the jobs, the run, the selection and its card.
    fn cancel(&mut self) {
        let context = &mut self.context;
        if self.fits.forget(&mut self.floating) || self.floating.discard() || context.jobs.cancel() {
            return;
        }
        if context.playback.is_advancing() {
            context.playback.pause();
        } else {
            self.findings.close_card();
            context.tab.select(None);
        }
    }
}
