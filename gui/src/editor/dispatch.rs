//! From a key or a command to the module that carries it out.

use lifeboard_engine::{Count, Transform};

use super::ghost::Landing;
use super::question::Intent;
use super::time::Run;
use super::{Command, Dialog, Editor, Effect, Key, Keymap, Tool};

impl Editor {
    /// Ends a run that lasts until a key, and returns whether there was one. The key then does nothing else.
    pub(crate) fn stop_for_key(&mut self) -> bool {
        let waiting = matches!(self.clock.run, Some(Run::UntilKey | Run::Stirring));
        if waiting {
            self.pause();
        }
        waiting
    }

    /// Cancels the step and the jobs under way.
    pub(crate) fn stop_work(&mut self) {
        self.jobs.cancel();
        self.pause();
    }

    pub(crate) fn key(&mut self, key: &Key) {
        if self.stop_for_key() {
            return;
        }
        match Command::for_key(key, self.keymap) {
            _ if self.ghost.is_some() && key.as_str() == "Return" => self.command(Command::Place),
            Some(command) => self.command(command),
            None => {}
        }
    }

    /// Whether a command is switched on, if it is a switch.
    pub(crate) fn is_on(&self, command: Command) -> Option<bool> {
        use Command::*;
        Some(match command {
            Pencil => self.tool == Tool::Pencil,
            Line => self.tool == Tool::Line,
            Rectangle => self.tool == Tool::Rectangle,
            Select => self.tool == Tool::Select,
            Pan => self.tool == Tool::Pan,
            PlaceByOr => self.landing == Landing::Or,
            PlaceByXor => self.landing == Landing::Xor,
            PlaceByCopy => self.landing == Landing::Copy,
            Follow => self.following,
            GridLines => self.settings.grid_lines,
            DarkTheme => self.settings.dark,
            SidePanel => self.settings.side_panel,
            StandardKeys => self.keymap == Keymap::Standard,
            ClassicKeys => self.keymap == Keymap::Classic,
            _ => return None,
        })
    }

    pub(crate) fn is_enabled(&self, command: Command) -> bool {
        use Command::*;
        match command {
            Undo => self.history.can_undo(),
            Redo => self.history.can_redo(),
            Place | GhostForward | GhostBack => self.ghost.is_some(),
            StepBack | Rewind => self.world().generation() > self.state.timeline.start(),
            _ => true,
        }
    }

    pub fn command(&mut self, command: Command) {
        use Command::*;
        self.message = None;
        self.gesture = None;
        if !matches!(command, Step | BigStep | StepBack) {
            self.await_step();
        }
        match command {
            NewBoard => self.effects.push(Effect::Show(Dialog::NewBoard)),
            NewPlane => self.intend(Intent::New(Default::default())),
            Open => self.effects.push(Effect::Show(Dialog::Open)),
            Save => self.save(None),
            SaveAs => self.ask_save_path(None),
            Export => self.effects.push(Effect::Show(Dialog::Export)),
            SaveWorkspace => self.write_slots_or_complain(),
            SaveWorkspaceAs => self.effects.push(Effect::Show(Dialog::SaveWorkspace)),
            Exit => self.exit(),
            Quit => self.quit(),
            Close => self.intend(Intent::Close),

            Undo => self.undo(),
            Redo => self.redo(),
            Cut => self.copy(true),
            Copy => self.copy(false),
            Paste => self.effects.push(Effect::ReadClipboard),
            Delete => self.delete(),
            SelectAll => self.select_all(),
            Cancel => self.cancel(),
            TurnClockwise => self.transform_in_place(Transform::Rotate90),
            TurnAnticlockwise => self.transform_in_place(Transform::Rotate270),
            FlipLeftRight => self.transform_in_place(Transform::FlipHorizontal),
            FlipTopBottom => self.transform_in_place(Transform::FlipVertical),
            RandomFill => self.random_fill(),

            Pencil => self.tool = Tool::Pencil,
            Line => self.tool = Tool::Line,
            Rectangle => self.tool = Tool::Rectangle,
            Select => self.tool = Tool::Select,
            Pan => self.tool = Tool::Pan,
            Place => self.place(false),
            GhostForward => self.advance_ghost(true),
            GhostBack => self.advance_ghost(false),
            PlaceByOr => self.landing = Landing::Or,
            PlaceByXor => self.landing = Landing::Xor,
            PlaceByCopy => self.landing = Landing::Copy,

            RunOrPause if self.is_advancing() => self.pause(),
            RunOrPause => self.run(Run::Free),
            RunUntilKey => self.run(Run::UntilKey),
            RunStirring => self.run(Run::Stirring),
            Step => self.step(&Count::from(1u8)),
            BigStep => self.step(&self.clock.speed.big_step()),
            StepBack => self.step_back(),
            Rewind => self.go_to(self.state.timeline.start().clone()),
            GoTo => self.effects.push(Effect::Show(Dialog::GoTo)),
            Faster => self.change_speed(1),
            Slower => self.change_speed(-1),
            RunUntilSettled => self.run_until_settled(),
            Identify => self.identify(),

            ZoomIn => self.zoom(1, self.pointer),
            ZoomOut => self.zoom(-1, self.pointer),
            Fit => self.fit(),
            Follow => self.follow(!self.following),
            GridLines => self.change_settings(|settings| settings.grid_lines ^= true),
            DarkTheme => self.change_settings(|settings| settings.dark ^= true),
            SidePanel => self.change_settings(|settings| settings.side_panel ^= true),
            Redraw => self.effects.push(Effect::Redraw),

            ToggleCell => self.toggle_cell(),
            RandomSmall => self.randomise_around_cursor(5),
            RandomLarge => self.randomise_around_cursor(10),
            TurnAboutCursor => self.transform_about_cursor(Transform::Rotate90),
            FlipAboutCursor => self.transform_about_cursor(Transform::FlipDiagonal),
            ClearBoard => self.clear_board(),
            SaveSlot(letter) => self.save_slot(letter),
            FetchSlot(letter) => self.fetch_slot(letter),
            PlaceSlot(letter) => self.float_slot(letter),

            CursorLeft => self.move_cursor(-1, 0),
            CursorRight => self.move_cursor(1, 0),
            CursorUp => self.move_cursor(0, -1),
            CursorDown => self.move_cursor(0, 1),
            CursorHome => self.cursor_home(),
            CursorTab => self.cursor_tab(),
            CursorNextRow => self.cursor_next_row(),

            Help => self.effects.push(Effect::Show(Dialog::Help)),
            Palette => self.effects.push(Effect::Show(Dialog::Palette)),
            StandardKeys | ClassicKeys => {
                let keymap = if command == ClassicKeys { Keymap::Classic } else { Keymap::Standard };
                self.keymap = keymap;
                self.change_settings(|settings| settings.keymap = keymap);
            }
        }
    }

    /// Gives up the one thing that is most in the way.
    fn cancel(&mut self) {
        if self.ghost.take().is_some() || self.jobs.cancel() {
            return;
        }
        if self.is_advancing() { self.pause() } else { self.state.selection = None }
    }
}
