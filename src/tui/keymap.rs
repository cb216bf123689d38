//! From the key that was pressed to the key that the tables know: through an input method's
//! full-width forms, and through the person's own choice of keys.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crossterm::event::KeyCode::{self, BackTab, Char, Down, F, Left, PageDown, PageUp, Right, Up};
use crossterm::event::{KeyEvent, KeyModifiers};

use text::{Message, msg};

/// What the config file calls each key that can be moved.
const NAMES: [(&str, char); 37] = [
    ("kill", 'x'),
    ("crash", 'c'),
    ("label", 'b'),
    ("image", 'i'),
    ("undo", 'u'),
    ("more", '+'),
    ("fewer", '-'),
    ("edit", 'e'),
    ("faults", 'f'),
    ("pause", ' '),
    ("step", '.'),
    ("back", ','),
    ("slower", '['),
    ("faster", ']'),
    ("skip", '>'),
    ("why", 'w'),
    ("prompt", ':'),
    ("view", 'v'),
    ("plane", 'p'),
    ("timeline", 'T'),
    ("selector", '/'),
    ("yaml", 'y'),
    ("describe", 'd'),
    ("reveal", 'S'),
    ("zoom", 'z'),
    ("lessons", 'm'),
    ("language", 'L'),
    ("help", '?'),
    ("quit", 'q'),
    ("left", 'h'),
    ("right", 'l'),
    ("up", 'k'),
    ("down", 'j'),
    ("text", 't'),
    ("hint", 'a'),
    ("restart", 'r'),
    ("show", 's'),
];
/// What a Chinese input method types for these keys, where that is not their full-width form.
const PUNCTUATION: [(char, char); 9] = [
    ('。', '.'),
    ('、', '/'),
    ('【', '['),
    ('】', ']'),
    ('「', '['),
    ('」', ']'),
    ('》', '>'),
    ('〉', '>'),
    ('\u{3000}', ' '),
];
/// Ctrl-C, Ctrl-S and Ctrl-Z have their uses, and terminals cannot tell the rest from Tab, Enter and Backspace.
const TAKEN_CONTROLS: &str = "cszhijm";

thread_local! {
    /// By its usual key. Any text that names a key asks here, so it is not passed down to them all.
    static MOVED: RefCell<BTreeMap<char, KeyCode>> = const { RefCell::new(BTreeMap::new()) };
}

/// A control character stands for the keys that type it.
const fn control(letter: char) -> KeyCode {
    Char((letter as u8 & 0x1f) as char)
}

pub const CTRL_C: KeyCode = control('c');
pub const CTRL_S: KeyCode = control('s');

pub fn pressed(key: KeyEvent) -> Option<KeyCode> {
    // Windows reports AltGr as Ctrl and Alt together, and many layouts need it for `[` and `]`.
    Some(match (key.code, key.modifiers.intersection(KeyModifiers::CONTROL | KeyModifiers::ALT)) {
        (Char(letter @ 'a'..='z'), KeyModifiers::CONTROL) => control(letter),
        (Char(_), KeyModifiers::CONTROL | KeyModifiers::ALT) => return None,
        (Char(wide @ '！'..='～'), _) => Char(char::from_u32(u32::from(wide) - 0xfee0)?),
        (Char(letter), _) => Char(
            PUNCTUATION
                .iter()
                .find(|(wide, _)| *wide == letter)
                .map_or(letter, |(_, plain)| *plain),
        ),
        (code, _) => code,
    })
}

/// The key that now does what `usual` usually does.
pub fn bound(usual: KeyCode) -> KeyCode {
    MOVED
        .with_borrow(|moved| usual.as_char().and_then(|letter| moved.get(&letter).copied()))
        .unwrap_or(usual)
}

pub fn label(usual: KeyCode) -> String {
    name(bound(usual))
}

pub fn name(code: KeyCode) -> String {
    match code {
        Char(' ') => "space".into(),
        Char(letter) if letter.is_ascii_control() => {
            format!("Ctrl-{}", char::from(letter as u8 | 0x40))
        }
        Char(letter) => letter.to_string(),
        F(number) => format!("F{number}"),
        Left => "←".into(),
        Right => "→".into(),
        Up => "↑".into(),
        Down => "↓".into(),
        BackTab => "⇧Tab".into(),
        PageUp => "PgUp".into(),
        PageDown => "PgDn".into(),
        other => format!("{other:?}"),
    }
}

/// The label of the key that a text calls by its usual name.
pub fn shown(usual: &str) -> String {
    parse(usual).map_or(usual.into(), label)
}

pub fn parse(text: &str) -> Option<KeyCode> {
    let (lower, mut letters) = (text.to_lowercase(), text.chars());
    match (letters.next()?, letters.next()) {
        (letter, None) if !letter.is_control() => pressed(Char(letter).into()),
        _ if lower == "space" => Some(Char(' ')),
        _ if let Some(letter) = lower.strip_prefix("ctrl-") => letter
            .parse()
            .ok()
            .filter(|own: &char| own.is_ascii_lowercase() && !TAKEN_CONTROLS.contains(*own))
            .map(control),
        _ => {
            lower.strip_prefix('f')?.parse().ok().filter(|number| (1..=12).contains(number)).map(F)
        }
    }
}

/// Moves all of `wishes` or none. Each mistake comes with the name that it is about.
pub fn remap(wishes: &BTreeMap<String, String>) -> Result<(), Vec<(String, Message)>> {
    let (mut moved, mut mistakes) = (BTreeMap::new(), Vec::new());
    for (action, key) in wishes {
        match (NAMES.iter().find(|(own, _)| own == action), parse(key)) {
            (None, _) => {
                let known = NAMES.map(|(own, _)| own).join(", ");
                mistakes.push((action.clone(), msg!("lesson.unknown-word", word = action, known)));
            }
            (_, None | Some(Char('0'..='9'))) => {
                mistakes.push((action.clone(), msg!("config.bad-key", key)))
            }
            (Some((_, usual)), Some(code)) => drop(moved.insert(*usual, code)),
        }
    }
    for (action, code) in
        NAMES.iter().filter_map(|(action, usual)| Some((action, *moved.get(usual)?)))
    {
        let clashes = |(other, usual): &&(&str, char)| {
            other != action && moved.get(usual).copied().unwrap_or(Char(*usual)) == code
        };
        let clash = NAMES
            .iter()
            .find(clashes)
            .map(|(other, _)| msg!("config.clash", key = name(code), action, other));
        mistakes.extend(clash.map(|words| ((*action).into(), words)));
    }
    if !mistakes.is_empty() {
        return Err(mistakes);
    }
    MOVED.set(moved);
    Ok(())
}
