//! The keys of the prompt.

use crossterm::event::{KeyCode, KeyEvent};

use super::app::App;
use super::keymap::pressed;
use super::keys::{self, Action};
use shell::Stream;
use text::msg;

impl App {
    pub(super) fn prompt_key(&mut self, key: KeyEvent) {
        let is_blank = self.prompt.text().is_empty();
        match keys::action(&keys::PROMPT, key) {
            Some(Action::Submit)
                if is_blank && self.session.lesson.is_some() && !self.is_acting() =>
            {
                self.prompt.is_open = false
            }
            Some(Action::Complete) if is_blank && let Some(command) = self.suggestion() => {
                self.prompt.set(&command)
            }
            Some(Action::Submit) => {
                let Some(script) = self.prompt.submit() else { return };
                if let Err(error) = self.prompt.history.add(&script) {
                    self.session.report(
                        Stream::Note,
                        format!("note: {}\n", msg!("prompt.no-history", why = error.to_string())),
                    );
                }
                match script.trim() {
                    "clear" => self.session.console.clear(),
                    key if key.chars().count() == 1 && key != "k" => self
                        .session
                        .report(Stream::Note, format!("note: {}\n", msg!("prompt.a-key", key))),
                    "exit" => self.prompt.is_open = false,
                    _ => self.run(&script),
                }
            }
            Some(Action::Complete) => self.prompt.complete(&mut self.session),
            Some(Action::Recall(by)) => self.prompt.recall(by),
            Some(Action::Scroll(by)) => {
                self.prompt.scroll =
                    self.prompt.scroll.saturating_add_signed(-by * self.layout.page_height)
            }
            Some(Action::Interrupt) if self.session.interrupt() => {}
            Some(Action::Interrupt) if !is_blank => self.prompt.set(""),
            Some(_) => self.prompt.is_open = false,
            // It opens the prompt, and people press it again without looking.
            None if is_blank && pressed(key) == Some(KeyCode::Char(':')) => {}
            None => self.prompt.edit(key),
        }
    }
}
