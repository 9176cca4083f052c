//! Turns egui's events into our keys.

use eframe::egui::{self, Event, Key as Code, Modifiers};

use crate::editor::{Action, Editor, Key};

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

/// A key that typed no text.
fn silent_key(code: Code, physical: Option<Code>, modifiers: Modifiers) -> Key {
    let ctrl = modifiers.ctrl || modifiers.command;
    // With NumLock off the keypad sends arrows and the like, but its physical keys are still digits.
    let digit = physical.and_then(|physical| physical.name().parse::<char>().ok()).filter(char::is_ascii_digit);
    let name = match (code, physical, digit) {
        (.., Some(digit)) if !ctrl && !modifiers.alt => return Key::typed(digit),
        (Code::Enter, Some(Code::F35), _) => "KeypadEnter",
        (Code::Enter, ..) => "Return",
        _ => code.name(),
    };
    Key::named(name, ctrl, modifiers.alt, modifiers.shift)
}

/// Gives the editor this frame's keys, and hides them from the widgets.
///
/// egui reports Ctrl+C, Ctrl+Insert and the Copy key alike, and with classic keys only the first is to quit. So
/// `named_clipboard_key` tells that it was one of the others, or their like for cutting.
pub(super) fn feed(ctx: &egui::Context, editor: &mut Editor, named_clipboard_key: bool) {
    let is_key = |event: &mut Event| {
        matches!(event, Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_))
    };
    let events: Vec<Event> = ctx.input_mut(|input| input.events.extract_if(.., is_key).collect());
    let (mut events, mut alt) = (events.into_iter().peekable(), false);
    while let Some(event) = events.next() {
        match event {
            Event::Key { key, physical_key, pressed: true, modifiers, .. } if !is_modifier(key) => {
                // What a key types says more than its code, whatever the layout.
                let typed = matches!(events.peek(), Some(Event::Text(text)) if text != " ");
                alt = modifiers.alt;
                if !typed {
                    editor.send(silent_key(key, physical_key, modifiers));
                }
            }
            Event::Text(text) => {
                for character in text.chars().filter(|&character| character != ' ') {
                    // Alt is how some layouts type a symbol, but with a letter it must not fetch a slot.
                    let chord = alt && character.is_ascii_alphanumeric();
                    editor.send(if chord { Key::named(&text, false, true, false) } else { Key::typed(character) });
                }
            }
            Event::Copy if named_clipboard_key => editor.send(Key::named("Insert", true, false, false)),
            Event::Cut if named_clipboard_key => editor.send(Key::named("Delete", false, false, true)),
            Event::Copy => editor.send(Key::named("C", true, false, false)),
            Event::Cut => editor.send(Key::named("X", true, false, false)),
            Event::Paste(text) => editor.send(Action::Paste(text)),
            _ => {}
        }
    }
}

/// A key as this system's menus spell it.
pub(super) fn spelled(key: &str) -> String {
    let key = key.replace("KeypadEnter", "Keypad Enter");
    if cfg!(target_os = "macos") { key.replace("Ctrl+", "Cmd+") } else { key }
}
