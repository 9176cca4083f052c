//! Brings the patterns that are built in onto the board, or into a tab.

use std::sync::Arc;

use lifeboard_engine::Topology;
use lifeboard_formats::Document;

use super::Editor;
use super::library::Item;
use super::presets::Preset;
use super::tools::board;

impl Editor {
    fn document_of(&mut self, item: &Item) -> Option<Arc<Document>> {
        self.library.content(item)?.map_err(|reason| self.context.feedback.warn(reason)).ok()
    }

    pub(super) fn float_item(&mut self, item: &Item) {
        let (Some(document), hovered) = (self.document_of(item), self.hovered()) else { return };
        self.context.feedback.say(document.comments.first().cloned().unwrap_or_else(|| item.name()));
        self.floating.float(&self.context.tab, &mut self.context.feedback, &document.world, hovered);
    }

    pub(super) fn open_item(&mut self, item: &Item) {
        if let Some(document) = self.document_of(item) {
            self.storage.begin_document(&mut self.context, &document);
        }
    }

    /// Whether the tab holds an example as it was opened.
    fn shows_example(&self) -> bool {
        self.example == Some(self.tab().revision()) && self.storage.path(self.tab()).is_none()
    }

    pub(super) fn choose_preset(&mut self, preset: Preset) {
        if self.shows_example() || (self.tab().is_blank() && self.storage.path(self.tab()).is_none()) {
            self.open_example(&preset);
        } else {
            board::set_rule(&mut self.context.tab, &mut self.context.feedback, preset.rule);
        }
    }

    /// Opens an example, in place of the last if that has not been changed.
    pub(super) fn open_example(&mut self, preset: &Preset) {
        let last = self.shows_example().then(|| self.tab().file());
        self.storage.begin_document(&mut self.context, &preset.example());
        if let Some(file) = last {
            self.context.remove_tab(file);
        }
        if self.tab().topology() == Topology::Plane {
            self.context.camera.toggle_following();
        }
        (self.example, self.context.chosen_state) = (Some(self.tab().revision()), None);
        self.context.feedback.say(preset.description().unwrap_or("Some random cells, ready to run"));
    }
}
