//! Turns egui's events into our keys, and keeps them in order when the keyboard passes between the board and a dialog.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;

use eframe::egui::{self, Event, Key as Code, Modifiers};

use crate::editor::{Action, Command, Editor, Key, Menu};

/// A dialog takes so many frames to be measured, be shown and give its field the focus.
const FRAMES_TO_OPEN: u8 = 3;

fn is_modifier(code: Code) -> bool {
    use Code::*;
    matches!(
        code,
        ShiftLeft
            | ShiftRight
            | ControlLeft
            | ControlRight
            | AltLeft
            | AltRight
            | SuperLeft
            | SuperRight
            | CapsLock
            | NumLock
            | Fn
    )
}

fn is_function_key(code: Code) -> bool {
    code.name().strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok())
}

/// A key that typed no text.
fn silent_key(code: Code, physical: Option<Code>, modifiers: Modifiers) -> Key {
    let ctrl = modifiers.ctrl || modifiers.command;
    // With NumLock off the keypad sends arrows and the like, but its physical keys are still digits.
    let digit = physical.and_then(|physical| physical.name().parse::<char>().ok()).filter(char::is_ascii_digit);
    let name = match (code, physical, digit) {
        (.., Some(digit)) if !ctrl && !modifiers.alt => return Key::typed(digit),
        (Code::Enter, Some(Code::F35), _) => "KeypadEnter",
        (Code::Enter, ..) => "Return",
        (Code::Equals, ..) => "=",
        (Code::Minus, ..) => "-",
        // Most layouts need Shift to type it.
        (Code::Plus, ..) => return Key::named("+", ctrl, modifiers.alt, false),
        _ => code.name(),
    };
    Key::named(name, ctrl, modifiers.alt, modifiers.shift)
}

/// The keys that have been typed, and that nobody has taken yet.
#[derive(Default)]
pub(super) struct Keyboard {
    pending: VecDeque<Event>,
    frames_to_wait: u8,
    /// Whether Alt was held with the last key.
    alt: bool,
    /// egui reports Ctrl+C, Ctrl+Insert and the Copy key alike, and with classic keys only the first is to quit. So the
    /// window sets this when it was one of the others, or their like for cutting.
    pub(super) named_clipboard_key: Rc<Cell<bool>>,
}

impl Keyboard {
    /// Hides this frame's keys from the widgets. Returns whether they may be taken now.
    pub(super) fn collect(&mut self, ctx: &egui::Context) -> bool {
        let is_key = |event: &mut Event| {
            matches!(event, Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_))
        };
        ctx.input_mut(|input| self.pending.extend(input.events.extract_if(.., is_key)));
        if self.pending.is_empty() {
            self.named_clipboard_key.set(false);
        }
        if !self.pending.is_empty() || self.frames_to_wait > 0 {
            ctx.request_repaint();
        }
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        self.frames_to_wait == 0
    }

    /// Holds back what is typed until a dialog that is opening can take it, or one that is closing has let go.
    pub(super) fn wait_for_dialog(&mut self) {
        self.frames_to_wait = FRAMES_TO_OPEN;
    }

    /// Gives the widgets the keys up to the first that may close a dialog.
    pub(super) fn hand_to_widgets(&mut self, ctx: &egui::Context) {
        let may_close =
            |event: &Event| matches!(event, Event::Key { key: Code::Enter | Code::Escape, pressed: true, .. });
        self.hand_over(ctx, self.pending.iter().position(may_close).map_or(self.pending.len(), |index| index + 1));
    }

    fn hand_over(&mut self, ctx: &egui::Context, count: usize) {
        ctx.input_mut(|input| input.events.extend(self.pending.drain(..count)));
    }

    /// The first shortcut that has no meaning in a text field. The keys before it are the field's.
    pub(super) fn take_shortcut(&mut self, ctx: &egui::Context, editor: &Editor) -> Option<Command> {
        let shortcut = |event: &Event| match *event {
            Event::Key { key, physical_key, pressed: true, modifiers, .. }
                if modifiers.command || is_function_key(key) =>
            {
                let entry = editor.bindings().command(&silent_key(key, physical_key, modifiers))?.entry()?;
                (!matches!(entry.menu, Menu::Edit | Menu::Selection | Menu::Cursor | Menu::Workbench))
                    .then_some(entry.command)
            }
            _ => None,
        };
        let (index, command) =
            self.pending.iter().enumerate().find_map(|(index, event)| Some((index, shortcut(event)?)))?;
        self.hand_over(ctx, index);
        self.pending.pop_front();
        Some(command)
    }

    /// The next key or paste.
    pub(super) fn next_action(&mut self) -> Option<Action> {
        loop {
            let key = match self.pending.pop_front()? {
                Event::Key { key, physical_key, pressed: true, modifiers, .. } if !is_modifier(key) => {
                    self.alt = modifiers.alt;
                    // What a key types says more than its code, whatever the layout.
                    let typed = matches!(self.pending.front(), Some(Event::Text(text)) if text != " ");
                    (!typed).then(|| silent_key(key, physical_key, modifiers))
                }
                Event::Text(text) => self.first_typed(&text),
                Event::Copy if self.named_clipboard_key.get() => Some(Key::named("Insert", true, false, false)),
                Event::Cut if self.named_clipboard_key.get() => Some(Key::named("Delete", false, false, true)),
                Event::Copy => Some(Key::named("C", true, false, false)),
                Event::Cut => Some(Key::named("X", true, false, false)),
                Event::Paste(text) => return Some(Action::Paste(text)),
                _ => None,
            };
            if let Some(key) = key {
                return Some(key.into());
            }
        }
    }

    /// The first character of a text as a key. The others wait.
    fn first_typed(&mut self, text: &str) -> Option<Key> {
        let mut characters = text.chars();
        let character = characters.next()?;
        self.pending.push_front(Event::Text(characters.collect()));
        match character {
            ' ' => None,
            // Alt is how some layouts type a symbol, but with a letter it must not fetch a slot.
            _ if self.alt && character.is_ascii_alphanumeric() => {
                Some(Key::named(&character.to_string(), false, true, false))
            }
            _ => Some(Key::typed(character)),
        }
    }
}

/// The first key of a command, as this system's menus spell it.
pub(super) fn key_of(editor: &Editor, command: Command) -> Option<String> {
    editor.bindings().keys(command).first().copied().map(spelled)
}

/// The first key of a command in brackets after a space, or nothing if it has none.
pub(super) fn key_in_brackets(editor: &Editor, command: Command) -> String {
    key_of(editor, command).map(|key| format!(" ({key})")).unwrap_or_default()
}

pub(super) fn all_keys(editor: &Editor, command: Command) -> String {
    editor.bindings().keys(command).into_iter().map(spelled).collect::<Vec<_>>().join("   ")
}

/// A key as this system's menus spell it.
fn spelled(key: &str) -> String {
    let key = key.replace("KeypadEnter", "Keypad Enter");
    if cfg!(target_os = "macos") { key.replace("Ctrl+", "Cmd+") } else { key }
}
