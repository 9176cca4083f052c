//! Scripts against the editor, with no window.

mod building;
mod files;
mod other_programs;
mod samples;
mod scripts;
mod states;
mod tabs;
mod time;

use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use lifeboard_engine::{Point, Rect};
use tempfile::TempDir;

use super::*;

fn after(world: &World, generations: u64) -> World {
    world.advance(generations).unwrap()
}

/// An editor in a folder of its own, and a transcript of what it showed.
pub(crate) struct Fixture {
    pub(crate) editor: Editor,
    pub(crate) folder: Arc<TempDir>,
    clipboard: String,
    transcript: String,
}

impl Fixture {
    pub(crate) fn new() -> Self {
        Self::start(tempfile::tempdir().unwrap().into(), None)
    }

    fn start(folder: Arc<TempDir>, file: Option<&str>) -> Self {
        let file = file.map(|name| folder.path().join(name));
        let mut editor = Editor::new(file, None, Folders::under(folder.path()), Arc::new(|| ()));
        editor.context.seeds.0 = 1980;
        editor.wait_until_idle();
        Self { editor, folder, clipboard: String::new(), transcript: String::new() }
    }

    /// Another editor in the same folder.
    fn another(&self, file: Option<&str>) -> Self {
        Self::start(self.folder.clone(), file)
    }

    fn on(surface: &str) -> Self {
        let mut fixture = Self::new();
        fixture.editor.send(Action::NewBoard(surface.parse().unwrap()));
        fixture
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn note(&mut self, line: impl std::fmt::Display) {
        let line =
            line.to_string().replace(&format!("{}{}", self.folder.path().display(), std::path::MAIN_SEPARATOR), "");
        writeln!(self.transcript, "{}", line.trim_end()).unwrap();
    }

    /// The middle of a cell that is written `x,y`, on the screen.
    fn pixel(&self, cell: &str) -> [f32; 2] {
        let (x, y) = cell.split_once(',').unwrap();
        let cell = Point::new(x.parse::<i64>().unwrap(), y.parse::<i64>().unwrap());
        let [first, _, last, _] = self.editor.camera().screen_from_rect(&Rect::new(cell, 1u8, 1u8));
        [0, 1].map(|axis| first[axis].midpoint(last[axis]))
    }

    /// Does a word of a script: a key, `:Command`, a small letter to XOR its slot, `'a` for that letter's key, `@x,y` to point, `@x,y>x,y` to drag,
    /// `?N` to answer a question, `^N` to rewind the selection, or `%N` to fill at a density. `~N` solves for a parent, `~N,1` for a
    /// clean catalyst, and `~P,X,Y` for what repeats.
    fn act(&mut self, word: &str) {
        match word.split_at(1) {
            (":", name) => {
                let entry = TABLE.iter().find(|entry| format!("{:?}", entry.command) == name).unwrap();
                self.editor.send(entry.command);
            }
            ("@", path) => match path.split_once('>') {
                None => self.editor.send(Pointer::Move(self.pixel(path))),
                Some((from, rest)) => {
                    self.editor.send(Pointer::Press { pixel: self.pixel(from), shift: false });
                    rest.split_terminator('>').for_each(|cell| self.editor.send(Pointer::Move(self.pixel(cell))));
                    self.editor.send(Pointer::Release);
                    self.editor.send(Pointer::Leave);
                }
            },
            ("?", choice) if !choice.is_empty() => self.editor.send(Action::Answer(choice.parse().unwrap())),
            ("^", generations) => self.editor.send(Action::RewindSelection(generations.parse().unwrap())),
            ("~", numbers) => {
                let numbers = Vec::from_iter(numbers.split(',').map(|number| number.parse::<u16>().unwrap()));
                self.editor.send(Action::Solve(match numbers[..] {
                    [generations] => Search::Parent { generations },
                    [generations, clean] => Search::Catalyst { generations, clean: clean == 1 },
                    _ => Search::Periodic { period: numbers[0], movement: [numbers[1] as i16, numbers[2] as i16] },
                }))
            }
            ("%", density) => self.editor.send(Action::FillAtDensity(density.parse().unwrap())),
            ("'", letter) => self.editor.send(Key::named(letter, false, false, false)),
            (letter, "") if ("a"..="z").contains(&letter) => {
                self.editor.send(Command::FetchSlot(letter.parse().unwrap()))
            }
            _ => self.editor.send(Key::named(word, false, false, false)),
        }
    }

    /// Sends an action, and waits for the work that it starts.
    fn send(&mut self, action: Action) -> &mut Self {
        self.editor.send(action);
        self.editor.wait_until_idle();
        self
    }

    /// Does the words of a line, and writes down their effects.
    fn run(&mut self, line: &str) -> &mut Self {
        self.note(format_args!("> {line}"));
        for word in line.split_whitespace() {
            self.act(word);
            self.editor.wait_until_idle();
            for effect in self.editor.take_effects() {
                match &effect {
                    Effect::WriteClipboard(text) => self.clipboard = text.clone(),
                    Effect::ReadClipboard => self.editor.send(Action::Paste(self.clipboard.clone())),
                    Effect::OpenClipboard => self.editor.send(Action::OpenText(self.clipboard.clone())),
                    _ => {}
                }
                self.editor.wait_until_idle();
                self.note(format_args!("{effect:?}"));
            }
        }
        self
    }

    /// Writes down the status, and the board with `O` alive, a digit for a higher state, `g` the ghost, `:` selected
    /// and the cursor in brackets.
    fn picture(&mut self) {
        let (editor, mut lines) = (&self.editor, Vec::new());
        lines.extend(editor.feedback().message().map(|message| message.text.clone()));
        lines.extend(editor.feedback().question().map(|question| {
            let choices: Vec<_> = question.choices.iter().map(|choice| choice.0.as_str()).collect();
            format!("{} / {} {choices:?}", question.title, question.text)
        }));
        lines.extend(editor.preview().verdict().map(|verdict| format!("verdict: {verdict}")));
        if editor.tabs().len() > 1 {
            let name = |tab: &Tab| {
                format!("{}{}", if tab.file() == editor.tab().file() { ">" } else { "" }, editor.storage().name(tab))
            };
            lines.push(format!("tabs: {}", editor.tabs().into_iter().map(name).collect::<Vec<_>>().join(" ")));
        }
        lines.push(format!("generation {}, {}", editor.tab().world().generation(), editor.tab().topology()));
        let area = editor.tab().topology().widen(Rect::new(Point::new(-5, -3), 11u8, 7u8));
        let ghost =
            editor.floating().ghost().map(|ghost| editor.tab().topology().place(&ghost.cells())).unwrap_or_default();
        let length = |length| u8::try_from(length).ok().filter(|&length| length < 40).unwrap_or(0);
        lines.extend((0..length(&area.height)).map(|y| {
            let cells = (0..length(&area.width)).map(|x| {
                let cell = &area.corner + &Point::new(x, y);
                let mark = match editor.floating().scene(editor.tab()).world.pattern().state(&cell) {
                    _ if ghost.contains(&cell) => 'g',
                    0 if editor.tab().selection().is_some_and(|rect| rect.contains(&cell)) => ':',
                    0 => '.',
                    1 => 'O',
                    state => char::from_digit(state.into(), 10).unwrap_or('+'),
                };
                if cell == *editor.tab().cursor() { format!("[{mark}]") } else { format!(" {mark} ") }
            });
            cells.collect()
        }));
        lines.into_iter().chain([String::new()]).for_each(|line| self.note(line));
    }

    fn population(&self) -> u64 {
        u64::try_from(&self.editor.tab().shown().population).unwrap()
    }

    fn generation(&self) -> u64 {
        u64::try_from(self.editor.tab().world().generation()).unwrap()
    }

    fn question(&self) -> Option<&'static str> {
        self.editor.feedback().question().map(|question| question.title)
    }

    fn has_quit(&self) -> bool {
        self.transcript.ends_with("\nQuit\n")
    }

    /// Floats a pattern of the library.
    fn float(&mut self, name: &str) -> &mut Self {
        let found = self.editor.library().search_built_in(name, self.editor.tab().world().rule());
        self.send(Action::FloatItem(found[0].clone()))
    }

    fn message(&self) -> &str {
        self.editor.feedback().message().map_or("", |message| &message.text)
    }

    /// As [`Fixture::restored`], after an end with no chance to ask.
    fn crashed_and_restored(mut self) -> Self {
        self.editor.storage.keep_unsaved_work_now(&self.editor.context).unwrap();
        self.restored()
    }

    /// Ends this editor, and restores the work that is offered to the next in the same folder.
    fn restored(self) -> Self {
        let folder = self.folder.clone();
        drop(self);
        let mut next = Self::start(folder, None);
        next.send(Action::RestoreUnsavedWork);
        next
    }

    fn open(&mut self, path: &Path) {
        self.send(Action::Open(path.into()));
    }
}

#[test]
fn no_key_has_two_commands() {
    for keymap in [Keymap::Standard, Keymap::Classic] {
        for entry in TABLE {
            for key in entry.keys(keymap) {
                assert_eq!(
                    Bindings { keymap, own: &Default::default() }.command(&Key::named(key, false, false, false)),
                    Some(entry.command),
                    "{key}"
                );
            }
        }
    }
}

#[test]
fn the_manual_lists_the_keys_of_the_table() {
    let manual = std::fs::read_to_string("../docs/editor.md").unwrap();
    for entry in TABLE {
        let keys = |keymap| {
            entry.keys(keymap).map(|key| format!("`{}`", key.replace('|', "\\|"))).collect::<Vec<_>>().join(" ")
        };
        let row = format!("| {} | {} | {} |", entry.label, keys(Keymap::Standard), keys(Keymap::Classic));
        assert!(row.ends_with("|  |  |") || manual.contains(&row), "{row}");
    }
}
