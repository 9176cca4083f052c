//! The tabs that are not shown, and the change from one tab to another.

use lifeboard_engine::Count;

use super::camera::Camera;
use super::context::Context;
use super::playback::Speed;
use super::tab::Tab;

pub(super) struct HiddenTab {
    tab: Tab,
    camera: Camera,
    speed: Speed,
    /// The generation that was being computed for it, which goes on when it is shown again.
    target: Option<Count>,
}

impl Context {
    /// All the tabs, in the order in which they were opened.
    pub(super) fn tabs(&self) -> Vec<&Tab> {
        let mut tabs: Vec<_> = self.hidden.iter().map(|hidden| &hidden.tab).chain([&self.tab]).collect();
        tabs.sort_by_key(|tab| tab.file());
        tabs
    }

    /// The generation that a tab shows, or will once it has been computed.
    pub(super) fn target_generation<'a>(&'a self, tab: &'a Tab) -> &'a Count {
        let hidden = self.hidden.iter().find(|hidden| hidden.tab.file() == tab.file());
        hidden.map_or(self.playback.target(), |hidden| hidden.target.as_ref()).unwrap_or(tab.generation())
    }

    /// Shows a tab, and returns the one that was shown. All share their slots.
    fn exchange(&mut self, HiddenTab { mut tab, mut camera, speed, target }: HiddenTab) -> HiddenTab {
        tab.adopt_slots(self.tab.slots().clone());
        camera.resize(self.camera.screen());
        let last = HiddenTab {
            target: self.playback.target().cloned(),
            speed: self.playback.replace_speed(speed),
            tab: std::mem::replace(&mut self.tab, tab),
            camera: std::mem::replace(&mut self.camera, camera),
        };
        if let Some(target) = target {
            self.go_to("go to the generation", target);
        }
        last
    }

    pub(super) fn add_tab(&mut self, tab: Tab) {
        let last = self.exchange(HiddenTab { tab, camera: Camera::default(), speed: Speed::default(), target: None });
        self.hidden.push(last);
        self.fit();
    }

    pub(super) fn show_tab(&mut self, file: usize) {
        if let Some(index) = self.hidden.iter().position(|hidden| hidden.tab.file() == file) {
            let next = self.hidden.remove(index);
            let last = self.exchange(next);
            self.hidden.push(last);
        }
    }

    /// Goes round the tabs, by a step of 1 or -1.
    pub(super) fn cycle_tabs(&mut self, step: isize) {
        let tabs = self.tabs();
        let present = tabs.partition_point(|tab| tab.file() < self.tab.file());
        self.show_tab(tabs[(present as isize + step).rem_euclid(tabs.len() as isize) as usize].file());
    }

    /// Drops a tab, unless it is the only one. If it was shown, the one that was shown before it comes back.
    pub(super) fn remove_tab(&mut self, file: usize) {
        if self.tab.file() == file
            && let Some(previous) = self.hidden.last()
        {
            self.show_tab(previous.tab.file());
        }
        for closed in self.hidden.extract_if(.., |hidden| hidden.tab.file() == file) {
            self.tab.inherit_slots(&closed.tab);
        }
    }
}
