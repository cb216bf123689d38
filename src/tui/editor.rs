//! Editing a file. Someone who has named no editor gets a plain one of ours, and is spared vi.

use std::io;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui_textarea::{CursorMove, TextArea};

use super::keys::{self, Action};
use super::overlay::Verdict;
use super::session::Session;
use api::yaml;
use shell::{Host, Writing};

pub struct Editor {
    pub path: String,
    pub text: TextArea<'static>,
    /// The first line in sight.
    pub top: usize,
    /// Whether one more Esc drops the changes.
    pub is_leaving: bool,
    is_changed: bool,
}

/// A file that does not exist yet is empty.
fn read(host: &mut dyn Host, path: &str) -> io::Result<String> {
    match host.read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        bytes => yaml::decode(&bytes?).map_err(io::Error::other),
    }
}

/// Runs the person's own editor. A lesson's file lives in memory, so that gets a copy.
pub fn outside(
    session: &mut Session,
    path: &str,
    run: fn(&str) -> io::Result<()>,
) -> io::Result<()> {
    if session.lesson.is_none() {
        return run(path);
    }
    let text = read(session.host(), path)?;
    let copy = session.computer.scratch_file(&text)?;
    let edited = run(&copy).and_then(|()| read(&mut session.computer, &copy));
    session.computer.remove(&copy);
    session.host().write(path, &edited?, Writing::Replace).map(drop).map_err(io::Error::other)
}

impl Editor {
    pub fn open(path: String, host: &mut dyn Host) -> io::Result<Self> {
        let mut text = TextArea::from(read(host, &path)?.lines());
        text.set_tab_length(2);
        Ok(Self { path, text, top: 0, is_leaving: false, is_changed: false })
    }

    pub fn paste(&mut self, pasted: &str) {
        self.is_changed |= self.text.insert_str(pasted.replace("\r\n", "\n").replace('\r', "\n"));
    }

    pub fn step(&mut self, lines: isize) {
        let way = if lines < 0 { CursorMove::Up } else { CursorMove::Down };
        (0..lines.unsigned_abs()).for_each(|_| self.text.move_cursor(way));
    }

    pub fn handle(&mut self, key: KeyEvent, page_height: isize) -> Verdict {
        let was_leaving = std::mem::take(&mut self.is_leaving);
        match (keys::action(&keys::EDITOR, key), key.code) {
            (Some(Action::Save), _) if self.is_changed => {
                return Verdict::Edited(Some((
                    self.path.clone(),
                    self.text.lines().join("\n") + "\n",
                )));
            }
            (Some(Action::Close), _) if self.is_changed && !was_leaving => self.is_leaving = true,
            (Some(_), _) => return Verdict::Edited(None),
            (None, KeyCode::PageUp) => self.step(-page_height),
            (None, KeyCode::PageDown) => self.step(page_height),
            (None, KeyCode::Char('z')) if key.modifiers == KeyModifiers::CONTROL => {
                self.text.undo();
            }
            (None, KeyCode::Enter) => {
                // In YAML the next line nearly always starts where this one does.
                let at = self.text.cursor();
                let indent =
                    self.text.lines()[at.0].chars().take(at.1).take_while(|c| *c == ' ').count();
                self.paste(&format!("\n{}", " ".repeat(indent)));
            }
            (None, _) => self.is_changed |= self.text.input(key),
        }
        Verdict::Stay
    }
}
