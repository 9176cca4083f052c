//! From an action to the part that carries it out.

use lifeboard_engine::{Count, Point, Topology, Transform};
use lifeboard_formats::Error;

use super::command::Lifted;
use super::context::Context;
use super::feedback::{Answer, Intent};
use super::library::Item;
use super::playback::Speed;
use super::tab::{Change, Coloring, Tab};
use super::tools::edits::{self, Part};
use super::tools::{Click, PasteMode, Symmetry, board, placing, selection, slots, workbench};
use super::{Action, Command, Dialog, Editor, Effect, Key, Keymap, Page, Pointer, RunMode, Search, Tool};

/// The sides of the workbench's random squares.
const SMALL_RANDOM_SIDE: u8 = 5;
const LARGE_RANDOM_SIDE: u8 = 10;

impl Editor {
    pub(super) fn act(&mut self, action: Action) {
        if !action.leaves_afloat() {
            self.land_selection();
        }
        let Context { tab, playback, camera, jobs, feedback, .. } = &mut self.context;
        match action {
            Action::Command(command) => self.command(command),
            // The key that stops a run "until a key" does nothing else.
            Action::Key(_) | Action::Paste(_) if playback.waits_for_key() => playback.pause(),
            Action::Key(key) => self.key(&key),
            Action::Pointer(Pointer::Press { .. }) if self.fits.is_searching() => self.command(Command::Place),
            Action::Pointer(event) => self.point(event),
            Action::Resize(screen) => camera.resize(screen),
            Action::Zoom(steps) => camera.zoom(steps, self.pointer.pixel()),
            Action::Pan(pixels) => camera.pan(pixels),
            Action::Paste(text) => self.tasks.paste(tab, jobs, text),
            Action::NewBoard(topology) => self.storage.begin_empty(&mut self.context, topology),
            Action::OpenText(text) => self.tasks.open_text(tab, jobs, text),
            Action::Open(path) | Action::OpenItem(Item::File(path)) => self.storage.open(&mut self.context, path),
            Action::ShowTab(file) => self.context.show_tab(file),
            Action::CloseTab(file) => self.storage.confirm_then(&mut self.context, Intent::CloseTab(file)),
            Action::Browse(folder) => self.library.browse(jobs, folder),
            Action::AddFolder(folder) => self.add_folder(folder),
            Action::ForgetFolder(folder) => {
                self.library.browse(jobs, None);
                self.change_settings(|settings| settings.folders.retain(|known| *known != folder));
            }
            Action::LookAt(files) => self.library.look_at(files),
            Action::FloatItem(Item::File(path)) => self.tasks.float_file(jobs, path),
            Action::FloatItem(item) => self.float_item(&item),
            Action::OpenItem(item) => self.open_item(&item),
            Action::DropGhost if self.pointer.pixel().is_some() => self.floating.let_go(),
            Action::DropGhost => drop(self.floating.discard()),
            Action::PreviewExport(options) => self.storage.preview_export(tab, jobs, options.map(|options| *options)),
            Action::Bind(command, key) => self.bind(command, key.as_ref()),
            Action::SetStep(generations) => playback.change_speed(|speed| speed.set_step(generations)),
            Action::ChooseOutcome(group) => self.fits.choose(&mut self.floating, group, 0),
            Action::CloseCard => self.findings.close_card(),
            Action::GoToBirth(row) => self.findings.go_to_birth(tab, jobs, row),
            Action::SaveAs(path, format) => self.storage.save_as(&mut self.context, path, format),
            Action::Export(path, format, options) => self.storage.export(tab, jobs, path, format, *options),
            Action::WriteSlotsTo(path) => {
                let written = self.storage.write_slots_to(tab, feedback, path);
                self.report_unwritten_slots(written);
            }
            Action::RenameSlot(letter, name) => slots::rename(tab, letter, name),
            Action::SetRule(rule) => board::set_rule(tab, feedback, rule),
            Action::ChoosePreset(preset) => self.choose_preset(preset),
            Action::OpenExample(preset) => self.open_example(&preset),
            Action::RewindSelection(generations) => self.edit(|editor| edits::rewind(editor.tab(), generations)),
            Action::Solve(search) => self.edit(|editor| search.edit(editor.tab())),
            Action::FillAtDensity(density) => {
                self.change_settings(|settings| settings.density = density);
                self.command(Command::RandomFill);
            }
            Action::SetColors(colors) => self.change_settings(|settings| settings.colors = colors),
            Action::KeepWindowSize(size) => self.change_settings(|settings| settings.window = Some(size)),
            Action::ChooseState(state) => self.context.choose_state(state),
            Action::SetTopology(topology) => board::set_topology(&mut self.context, topology),
            Action::SetNotes(notes) => tab.transact(Change::Part("edit the notes", 0), |edit| edit.set_notes(&notes)),
            Action::GoTo(generation) => self.context.go_to("go to the generation", generation),
            Action::Scrub(share) => playback.scrub(share, tab, feedback),
            Action::ToggleCensusRow(row) => self.findings.toggle_row(&mut self.context, row),
            Action::Answer(choice) => self.answer(choice),
            Action::RestoreUnsavedWork => self.storage.restore(&mut self.context),
            Action::DiscardUnsavedWork => self.storage.ask_to_decline_offer(feedback),
            Action::Warn(text) => feedback.warn(text),
            Action::StopWork => self.context.stop_work(),
            Action::ShutDown => self.storage.shut_down(&mut self.context),
        }
    }

    fn point(&mut self, event: Pointer) {
        match self.pointer.take(event, &mut self.context, &mut self.floating) {
            Some(Click::Fill(cell, state)) => self.edit(|editor| Ok(edits::flood_fill(&editor.context, cell, state))),
            Some(Click::Select(cell)) => self.tasks.select_whole(&mut self.context, cell),
            None => {}
        }
    }

    fn edit(&mut self, prepare: impl FnOnce(&mut Self) -> Result<edits::Edit, &'static str>) {
        let edit = prepare(self);
        self.tasks.edit(&mut self.context, edit);
    }

    fn land_selection(&mut self) {
        if self.floating.is_lifted() {
            self.floating.land(&mut self.context.tab, &mut self.context.feedback);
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
        let Context { tab, jobs, feedback, .. } = &mut self.context;
        let Some(question) = feedback.take_question() else { return };
        match question.choices.into_iter().nth(choice).map_or(Answer::Nothing, |(_, answer)| answer) {
            Answer::Nothing => {}
            Answer::SaveFirst(intent) => self.storage.save(&mut self.context, Some(intent)),
            Answer::Discard(intent) => self.storage.carry_out(&mut self.context, intent),
            Answer::SaveAnyway(request) => self.storage.queue_save(&mut self.context, *request),
            Answer::Save(plan) => self.storage.save_as_planned(&mut self.context, plan),
            Answer::ChooseFile(plan) => self.storage.ask_for_name(feedback, plan),
            Answer::ChooseWorkspace => self.command(Command::SaveWorkspaceAs),
            Answer::SetTopology(topology) => {
                board::set_topology(&mut self.context, topology);
                self.floating.move_ghost(|_| self.context.centre());
            }
            Answer::Float(world, rule) => {
                board::set_rule(tab, feedback, rule);
                self.floating.float_as_it_is(tab, feedback, &world, None);
            }
            Answer::OpenEntry(path, entry) => self.storage.read_file(jobs, path, Some(entry)),
            Answer::Reload(path) => self.storage.read_file(jobs, path, None),
            Answer::DeclineOffer => self.storage.decline_offer(),
            Answer::SaveAll => self.storage.confirm_then(&mut self.context, Intent::SaveAllAndClose),
            Answer::KeepAll => self.storage.keep_all_and_close(&mut self.context),
            Answer::DiscardAll => self.storage.close(&mut self.context),
            Answer::RestoreSamples(letters) => slots::restore_samples(tab, feedback, &letters),
            Answer::StopExports(leaving) => {
                self.storage.stop_exports();
                self.command(leaving);
            }
            Answer::Quit => self.storage.quit(&mut self.context),
            Answer::QuitAnyway => feedback.push(Effect::Quit),
        }
    }

    /// Whether a command is switched on, if it is a switch.
    pub(crate) fn is_on(&self, command: Command) -> Option<bool> {
        use Command::*;
        Some(match command {
            Pencil => self.pointer.tool() == Tool::Pencil,
            Line => self.pointer.tool() == Tool::Line,
            Rectangle => self.pointer.tool() == Tool::Rectangle,
            Fill => self.pointer.tool() == Tool::Fill,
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
            Place | GhostForward | GhostBack => self.floating.ghost().is_some(),
            FindFit => self.floating.ghost().is_some() || self.tab().selection().is_some(),
            ReplaceCopies => self.floating.ghost().is_some() && self.tab().selection().is_some(),
            PreviousOutcome | NextFit => !self.fits.groups().is_empty(),
            Shrink | FitSelection | ClearOutside | AdvanceInside | AdvanceOutside | NudgeLeft | NudgeRight
            | NudgeUp | NudgeDown | RewindInside | FindCopies | Stabilise | FindPeriodic | FindCatalyst => {
                self.tab().selection().is_some()
            }
            NextTab | PreviousTab => !self.context.hidden.is_empty(),
            Pick | NextState | PreviousState => self.tab().world().rule().states() > 2,
            FindParent => !self.tab().cells().is_empty(),
            StepBack if self.offers_parent() => true,
            StepBack | Rewind => self.tab().generation() > self.tab().timeline().start(),
            _ => true,
        }
    }

    fn command(&mut self, command: Command) {
        use Command::*;
        self.context.feedback.clear_message();
        if matches!(command, Exit | Quit | Close)
            && self.storage.ask_to_stop_exports(&mut self.context.feedback, command)
        {
            return;
        }
        self.pointer.end_gesture();
        match self.floating.is_lifted().then(|| command.fate_of_lifted()) {
            Some(Lifted::Lands) => self.land_selection(),
            Some(Lifted::GoesBack) => {
                self.floating.discard();
                if command == Undo {
                    return;
                }
            }
            _ => {}
        }
        self.cursor_was_used |= command.uses_cursor() || (command == Delete && self.tab().selection().is_none());
        // Steps add up without waiting; any other command should act on the generation that they reach.
        if !matches!(command, Step | BigStep | StepBack)
            && let Some(timeout) = self.context.playback.type_ahead()
        {
            self.context.take_step(timeout);
        }
        let (hovered, offers_parent) = (self.hovered(), self.offers_parent());
        let Context { tab, playback, camera, jobs, feedback, .. } = &mut self.context;
        match command {
            NewBoard => self.show(Dialog::NewBoard),
            NewPlane => self.storage.begin_empty(&mut self.context, Topology::Plane),
            Open => {
                self.library.forget_pictures();
                self.show(Dialog::Open);
            }
            OpenClipboard => feedback.push(Effect::OpenClipboard),
            Library => self.show_page(Page::Library),
            AddFolder => self.show(Dialog::AddFolder),
            Save => self.storage.save(&mut self.context, None),
            SaveAs => self.storage.save_under_new_name(tab, playback, feedback),
            Export => self.show(Dialog::Export),
            SaveWorkspace => {
                let written = self.storage.write_slots(tab, feedback);
                self.report_unwritten_slots(written);
            }
            SaveWorkspaceAs => self.show(Dialog::SaveWorkspace),
            Exit => self.storage.exit(&mut self.context),
            Quit => self.storage.quit(&mut self.context),
            CloseTab => self.act(Action::CloseTab(self.tab().file())),
            Close => {
                feedback.take_question();
                self.storage.ask_to_close(&mut self.context);
            }

            Undo => self.context.move_in_history(Tab::undo, ["Undone:", "There is nothing to undo"]),
            Redo => self.context.move_in_history(Tab::redo, ["Redone:", "There is nothing to redo"]),
            Cut => self.tasks.cut(tab, playback, jobs),
            Copy => self.tasks.copy(tab, jobs),
            Paste => feedback.push(Effect::ReadClipboard),
            Delete => selection::delete(tab),
            Cancel => self.cancel(),
            TurnClockwise => self.transform_in_place(Transform::Rotate90),
            TurnAnticlockwise => self.transform_in_place(Transform::Rotate270),
            FlipLeftRight => self.transform_in_place(Transform::FlipHorizontal),
            FlipTopBottom => self.transform_in_place(Transform::FlipVertical),
            RandomFill => {
                let density = f64::from(self.settings().density.min(100)) / 100.0;
                self.edit(|editor| edits::random_fill(&mut editor.context, density));
            }
            RandomDensity => self.show(Dialog::Density),
            ChangeRule => self.show_page(Page::Pattern),

            SelectAll => selection::select_all(tab),
            Shrink => selection::shrink(tab, feedback),
            FitSelection => selection::fit(tab, camera, feedback),
            ClearOutside => selection::clear_outside(tab, feedback),
            AdvanceInside => self.edit(|editor| edits::advance(editor.tab(), Part::Inside)),
            AdvanceOutside => self.edit(|editor| edits::advance(editor.tab(), Part::Outside)),
            RewindInside | FindPeriodic | FindCatalyst if tab.selection().is_none() => {
                feedback.say(selection::NOTHING_SELECTED)
            }
            RewindInside => self.show(Dialog::Rewind),
            Stabilise => self.act(Action::Solve(Search::Completion)),
            FindPeriodic => self.show(Dialog::Solve(Search::Periodic { period: 2, movement: [0, 0] })),
            FindCatalyst => self.show(Dialog::Solve(Search::Catalyst { generations: 20, clean: false })),
            FindCopies => match edits::needle(tab) {
                Ok(needle) => self.findings.find_copies(&mut self.context, needle),
                Err(reason) => feedback.say(reason),
            },
            ReplaceCopies => {
                self.edit(|editor| edits::replace(editor.tab(), &editor.floating));
                if self.tasks.is_busy() {
                    self.floating.discard();
                }
            }
            NudgeLeft => self.nudge(Point::new(-1, 0)),
            NudgeRight => self.nudge(Point::new(1, 0)),
            NudgeUp => self.nudge(Point::new(0, -1)),
            NudgeDown => self.nudge(Point::new(0, 1)),

            Pencil => self.pointer.choose(Tool::Pencil),
            Line => self.pointer.choose(Tool::Line),
            Rectangle => self.pointer.choose(Tool::Rectangle),
            Fill => self.pointer.choose(Tool::Fill),
            Select => self.pointer.choose(Tool::Select),
            Pan => self.pointer.choose(Tool::Pan),
            Pick | NextState | PreviousState if tab.world().rule().states() == 2 => {
                feedback.say("This rule has only two states");
            }
            Pick => self.pointer.choose(Tool::Pick),
            NextState => self.context.cycle_state(1),
            PreviousState => self.context.cycle_state(-1),
            NoSymmetry => self.pointer.symmetry = None,
            MirrorLeftRight | MirrorTopBottom | MirrorBoth | HalfTurn | QuarterTurn | FullSymmetry => {
                self.pointer.symmetry = Some(Symmetry::new(tab, feedback, command));
            }

            Place if self.fits.is_searching() => self.fits.places_first = true,
            Place => self.floating.land(tab, feedback),
            GhostForward => self.floating.next_phase(tab, feedback),
            GhostBack => self.floating.previous_phase(tab, feedback),
            FindFit => self.fits.next_outcome(&mut self.context, &mut self.floating, 1),
            PreviousOutcome => self.fits.next_outcome(&mut self.context, &mut self.floating, -1),
            NextFit => self.fits.next_fit(&mut self.floating),
            Preview => self.change_settings(|settings| settings.preview = !settings.preview),
            PlaceByOr => self.floating.set_mode(PasteMode::Or),
            PlaceByXor => self.floating.set_mode(PasteMode::Xor),
            PlaceByCopy => self.floating.set_mode(PasteMode::Copy),

            RunOrPause if playback.is_advancing() => playback.pause(),
            RunOrPause => playback.run(RunMode::Free, tab),
            RunUntilKey => playback.run(RunMode::UntilKey, tab),
            RunRandomising => playback.run(RunMode::Randomising, tab),
            Step => playback.step(&Count::from(1u8), tab, feedback),
            BigStep => playback.step(&playback.speed().big_step(), tab, feedback),
            StepBack if offers_parent => self.command(FindParent),
            StepBack => playback.step_back(tab, feedback),
            FindParent => self.show(Dialog::Solve(Search::Parent { generations: 1 })),
            Rewind => self.context.go_to("go back to the start", self.tab().timeline().start().clone()),
            GoTo => self.show(Dialog::GoTo),
            Faster => playback.change_speed(Speed::faster),
            Slower => playback.change_speed(Speed::slower),
            StepSize => self.show(Dialog::StepSize),
            RunUntilSettled => self.findings.run_until_settled(tab, playback, jobs),
            Identify => self.findings.identify(tab, jobs, hovered),

            ZoomIn => camera.zoom(1, self.pointer.pixel()),
            ZoomOut => camera.zoom(-1, self.pointer.pixel()),
            Fit => self.context.fit(),
            Follow => {
                camera.toggle_following();
                camera.follow(tab.shown().bounds.as_ref());
            }
            GridLines => self.change_settings(|settings| settings.grid_lines = !settings.grid_lines),
            Trails => self.toggle_coloring(Coloring::Trails),
            Ages => self.toggle_coloring(Coloring::Ages),
            DarkTheme => self.change_settings(|settings| settings.dark = !settings.dark),
            Colors => self.show(Dialog::Colors),
            SidePanel => self.change_settings(|settings| settings.side_panel = !settings.side_panel),
            NextTab => self.context.cycle_tabs(1),
            PreviousTab => self.context.cycle_tabs(-1),
            Redraw => feedback.push(Effect::Redraw),

            ToggleCell => workbench::toggle_cell(&mut self.context),
            RandomSmall => workbench::randomise_around_cursor(&mut self.context, SMALL_RANDOM_SIDE),
            RandomLarge => workbench::randomise_around_cursor(&mut self.context, LARGE_RANDOM_SIDE),
            TurnAboutCursor => self.transform_about_cursor(Transform::Rotate90),
            FlipAboutCursor => self.transform_about_cursor(Transform::FlipDiagonal),
            ClearBoard => workbench::clear_board(&mut self.context),
            RestoreSamples => slots::offer_samples(tab, feedback),
            SaveSlot(letter) => slots::save(tab, feedback, letter),
            FetchSlot(letter) => slots::fetch(tab, feedback, letter),
            FloatSlot(letter) => {
                if let Some(world) = slots::look_up(tab, feedback, letter) {
                    self.floating.float_at_cursor(tab, feedback, &world);
                }
            }
            PlaceSlot(letter) => {
                match slots::look_up(tab, feedback, letter) {
                    // Slots serve every rule, so only one with more than two states asks which rule to run.
                    Some(world) if world.pattern().is_binary() => {
                        self.floating.float_as_it_is(tab, feedback, &world, hovered)
                    }
                    Some(world) => self.floating.float(tab, feedback, &world, hovered),
                    None => {}
                }
            }

            CursorLeft => self.move_ghost_or_cursor(Point::new(-1, 0)),
            CursorRight => self.move_ghost_or_cursor(Point::new(1, 0)),
            CursorUp => self.move_ghost_or_cursor(Point::new(0, -1)),
            CursorDown => self.move_ghost_or_cursor(Point::new(0, 1)),
            CursorHome => workbench::cursor_home(&mut self.context),
            CursorTab => workbench::cursor_tab(tab, camera),
            CursorNextRow => workbench::cursor_next_row(&mut self.context),

            Help => self.show(Dialog::Help),
            Palette => self.show(Dialog::Palette),
            StandardKeys => self.set_keymap(Keymap::Standard),
            ClassicKeys => self.set_keymap(Keymap::Classic),
            ChangeKeys => self.show(Dialog::Keys),
        }
    }

    /// Whether a step back would go before the start, to a generation that the solver might find.
    fn offers_parent(&self) -> bool {
        let (tab, rule) = (self.tab(), self.tab().world().rule().without_marks());
        let is_at_start = tab.generation() == tab.timeline().start() && !self.playback().is_seeking();
        is_at_start && !tab.cells().is_empty() && rule.states() == 2 && rule.range() == 1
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
        placing::warn_of_missing_symmetry(transform, &self.context.tab, &mut self.context.feedback);
        if !self.floating.transform(transform) {
            selection::transform_in_place(&mut self.context.tab, &mut self.context.feedback, transform);
        }
    }

    fn transform_about_cursor(&mut self, transform: Transform) {
        placing::warn_of_missing_symmetry(transform, &self.context.tab, &mut self.context.feedback);
        if !self.floating.transform(transform) {
            workbench::transform_about_cursor(&mut self.context.tab, &mut self.context.feedback, transform);
        }
    }

    fn nudge(&mut self, step: Point) {
        if self.floating.is_lifted() {
            self.move_ghost_or_cursor(step);
        } else {
            selection::nudge(&mut self.context.tab, &mut self.context.feedback, &mut self.nudges, &step);
        }
    }

    fn move_ghost_or_cursor(&mut self, step: Point) {
        let topology = self.tab().topology();
        if !self.floating.move_ghost(|at| topology.nearest_cell(&(at + &step))) {
            workbench::move_cursor(&mut self.context.tab, &mut self.context.camera, &step);
        }
    }

    /// Gives up the first of these that there is: the fits, the ghost, the jobs, the run, the selection and its card.
    fn cancel(&mut self) {
        let Context { tab, playback, jobs, .. } = &mut self.context;
        if self.fits.forget(&mut self.floating) || self.floating.discard() || jobs.cancel() {
            return;
        }
        if playback.is_advancing() {
            playback.pause();
        } else {
            self.findings.close_card();
            tab.select(None);
        }
    }
}
