//! Editing a file. Someone who has named no editor gets a plain one of ours, and is spared vi.

use ratatui_textarea::{CursorMove, TextArea};

use super::Response;
use crate::action::Action;
use crate::bindings::EDITOR;
use crate::event::{Key, KeyPress};
use crate::keymap::Keymap;

pub struct Editor {
    pub path: String,
    pub text: TextArea<'static>,
    /// The first line in sight.
    pub top: usize,
    /// Whether one more Esc drops the changes.
    pub is_leaving: bool,
    is_changed: bool,
}

impl Editor {
    pub fn new(path: String, text: &str) -> Self {
        let mut text = TextArea::from(text.lines());
        text.set_tab_length(2);
        Self { path, text, top: 0, is_leaving: false, is_changed: false }
    }

    pub fn paste(&mut self, pasted: &str) {
        self.is_changed |= self.text.insert_str(pasted.replace("\r\n", "\n").replace('\r', "\n"));
    }

    pub fn step(&mut self, lines: isize) {
        let way = if lines < 0 { CursorMove::Up } else { CursorMove::Down };
        (0..lines.unsigned_abs()).for_each(|_| self.text.move_cursor(way));
    }

    pub fn handle(&mut self, key: &KeyPress, keymap: &Keymap, page_height: isize) -> Response {
        let was_leaving = std::mem::take(&mut self.is_leaving);
        match (keymap.action(&[&EDITOR], key), key.key) {
            (Some(Action::Save), _) if self.is_changed => {
                return Response::Edited(Some((
                    self.path.clone(),
                    self.text.lines().join("\n") + "\n",
                )));
            }
            (Some(Action::Close), _) if self.is_changed && !was_leaving => self.is_leaving = true,
            (Some(_), _) => return Response::Edited(None),
            (None, Key::PageUp) => self.step(-page_height),
            (None, Key::PageDown) => self.step(page_height),
            (None, Key::Char('z')) if key.ctrl && !key.alt => {
                self.text.undo();
            }
            (None, Key::Enter) => {
                // In YAML the next line nearly always starts where this one does.
                let at = self.text.cursor();
                let indent =
                    self.text.lines()[at.0].chars().take(at.1).take_while(|c| *c == ' ').count();
                self.paste(&format!("\n{}", " ".repeat(indent)));
            }
            (None, _) => self.is_changed |= self.text.input(key.clone()),
        }
        Response::Stay
    }
}
