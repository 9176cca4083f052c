//! The 26 slots, and the workspace file that keeps them.

use std::path::PathBuf;
use std::sync::Arc;

use lifeboard_engine::{Combine, World};
use lifeboard_formats::{Document, Error, ErrorKind, Workspace};

use super::history::Change;
use super::{Editor, board};

pub(super) fn samples() -> Workspace {
    Workspace::read(include_str!("samples.ron").as_bytes()).expect("the samples are a valid workspace")
}

impl Editor {
    /// Fills or empties a slot, as part of the change that was last remembered.
    pub(super) fn set_slot(&mut self, letter: char, document: Option<Document>) {
        Arc::make_mut(&mut self.state.slots).set_slot(letter, document);
    }

    pub(super) fn save_slot(&mut self, letter: char) {
        let cells = board::offsets(self.topology(), &self.split_by_selection().0, &self.state.cursor);
        self.say(if cells.is_empty() {
            format!("Emptied slot {letter}")
        } else {
            format!("Saved {} cells in slot {letter}", cells.population())
        });
        let document =
            (!cells.is_empty()).then(|| Document::new(World::new(cells).with_rule(self.world().rule().clone())));
        self.remember(Change::Edit);
        self.set_slot(letter, document);
    }

    pub(crate) fn rename_slot(&mut self, letter: char, name: &str) {
        let Some(mut document) = self.state.slots.slot(letter).cloned() else { return };
        document.name = (!name.is_empty()).then(|| name.into());
        self.remember(Change::SlotName(letter));
        self.set_slot(letter, Some(document));
    }

    fn slot_or_complain(&mut self, letter: char) -> Option<World> {
        let Some(document) = self.state.slots.slot(letter) else {
            self.say(format!("Slot {letter} is empty"));
            return None;
        };
        let world = document.world.clone();
        self.say(format!("Slot {letter}: {}", document.name.as_deref().unwrap_or("unnamed")));
        Some(world)
    }

    pub(super) fn fetch_slot(&mut self, letter: char) {
        let Some(world) = self.slot_or_complain(letter) else { return };
        self.mention_rule(world.rule());
        let landed = self.land(&world.pattern().shift(&self.state.cursor));
        self.edit(self.cells().combine(Combine::Xor, &landed));
    }

    pub(super) fn float_slot(&mut self, letter: char) {
        if let Some(world) = self.slot_or_complain(letter) {
            self.float(world);
        }
    }

    /// The slots that differ from the workspace file.
    pub(super) fn changed_slots(&self) -> Vec<char> {
        self.state.slots.changes_from(&self.written_slots)
    }

    /// Takes what the workspace file holds as the slots.
    fn adopt_slots(&mut self, slots: Workspace) {
        // Earlier states get the news too, or undo would take it for a change of ours and write the old slot back.
        let news = slots.changes_from(&self.state.slots);
        for state in self.history.states_mut().filter(|_| !news.is_empty()) {
            news.iter()
                .for_each(|&letter| Arc::make_mut(&mut state.slots).set_slot(letter, slots.slot(letter).cloned()));
        }
        self.written_slots = Arc::new(slots);
        self.state.slots = self.written_slots.clone();
    }

    /// Makes a file the workspace. One that is missing starts with the samples; one that cannot be read is reported.
    pub(super) fn open_workspace(&mut self, path: PathBuf) {
        match Workspace::load(&path) {
            Ok(slots) => self.adopt_slots(slots),
            Err(error) if error.kind() == ErrorKind::Io(std::io::ErrorKind::NotFound) => {}
            Err(error) => {
                self.complain("The workspace cannot be read", format!("{error}\n\nThe file will be left as it is."))
            }
        }
        self.workspace_path = path;
    }

    /// Changes to another workspace, after writing the slots of this one.
    pub(super) fn switch_workspace(&mut self, path: PathBuf) {
        match self.write_changed_slots().and_then(|()| Workspace::load(&path)) {
            Ok(slots) => {
                self.adopt_slots(slots);
                self.say(format!("The slots are now those of {}", path.display()));
                self.workspace_path = path;
            }
            Err(error) => self.complain("The workspace was not opened", error.to_string()),
        }
    }

    pub(super) fn write_slots(&mut self) -> Result<(), Error> {
        if self.workspace_path.starts_with(&self.folders.data) {
            std::fs::create_dir_all(&self.folders.data)?;
        }
        let merged = self.state.slots.save_changes(&self.written_slots, &self.workspace_path)?;
        self.adopt_slots(merged);
        self.say(format!("Wrote the slots to {}", self.workspace_path.display()));
        Ok(())
    }

    pub(super) fn write_changed_slots(&mut self) -> Result<(), Error> {
        if self.changed_slots().is_empty() { Ok(()) } else { self.write_slots() }
    }

    pub(super) fn write_slots_or_complain(&mut self) {
        if let Err(error) = self.write_slots() {
            self.complain("The slots were not written", error.to_string());
        }
    }

    /// Writes the filled slots to another file, which becomes the workspace.
    pub(crate) fn write_slots_to(&mut self, path: PathBuf) {
        match self.state.slots.save_changes(&Workspace::default(), &path) {
            Ok(merged) => {
                self.adopt_slots(merged);
                self.say(format!("Wrote the slots to {}", path.display()));
                self.workspace_path = path;
            }
            Err(error) => self.complain("The slots were not written", error.to_string()),
        }
    }
}
