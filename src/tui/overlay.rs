//! What can lie over the panes: a menu, a page to read, or the editor.

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use super::editor::Editor;
use super::inquiry::Inquiry;
use super::keys::{self, Action};
use super::syllabus::{Destination, Syllabus};
use api::Key;
use lesson::Lens;
use net::attach::Command;
use text::Message;
use text::command_line;

pub enum Overlay {
    Menu(Menu),
    Syllabus(Syllabus),
    Editor(Box<Editor>),
    Why(Inquiry),
    /// Asks before a real cluster is changed.
    Consent(Command),
    Page {
        content: Page,
        scroll: usize,
    },
}

pub enum Page {
    Help {
        in_lesson: bool,
        lens: Lens,
    },
    /// All that a lesson has said so far, in Markdown.
    Notebook {
        title: String,
        text: String,
    },
    /// It follows the object as that changes.
    Yaml {
        key: Key,
        shows_secrets: bool,
    },
    Output {
        command: String,
        text: String,
    },
}

pub struct Menu {
    pub title: Message,
    pub choices: Vec<Choice>,
    /// One past the choices is the typed one.
    pub index: usize,
    /// For a menu that also takes a typed answer: the command up to that answer, and the answer.
    pub typed: Option<(String, Input)>,
}

pub struct Choice {
    pub label: String,
    pub effect: Message,
    pub command: String,
}

pub enum Verdict {
    Stay,
    Close,
    Quit,
    Consent,
    Run(String),
    Go(Destination),
    /// Why, of the subject at this index.
    Ask(usize),
    Jump(u64),
    /// Puts a command at the prompt.
    Type(String),
    /// With the path and the text, if it is to be saved.
    Edited(Option<(String, String)>),
}

impl Menu {
    pub fn new(title: Message, choices: Vec<Choice>, prefix: Option<String>) -> Self {
        Self { title, choices, index: 0, typed: prefix.map(|prefix| (prefix, Input::default())) }
    }

    pub fn command(&self) -> Option<String> {
        let typed = self.typed.as_ref().filter(|(_, input)| !input.value().trim().is_empty());
        let typed = typed
            .map(|(prefix, input)| format!("{prefix}{}", command_line(&[input.value().trim()])));
        self.choices.get(self.index).map(|choice| choice.command.clone()).or(typed)
    }

    pub fn type_text(&mut self, text: &str) {
        if let Some((_, input)) = &mut self.typed {
            *input = Input::new(format!("{}{}", input.value(), text.trim()));
            self.index = self.choices.len();
        }
    }
}

impl Overlay {
    pub fn page(content: Page) -> Self {
        Overlay::Page { content, scroll: 0 }
    }

    /// A page's scroll is clamped when it is drawn, where its length is known.
    pub fn scroll(&mut self, by: isize) {
        match self {
            Overlay::Page { scroll, .. } => *scroll = scroll.saturating_add_signed(by),
            Overlay::Syllabus(syllabus) => syllabus.step(by),
            Overlay::Editor(editor) => editor.step(by),
            Overlay::Why(inquiry) => inquiry.step(by),
            Overlay::Consent(_) => {}
            Overlay::Menu(menu) => {
                let rows = menu.choices.len() + usize::from(menu.typed.is_some());
                menu.index =
                    (menu.index as isize + by.signum()).rem_euclid(rows.max(1) as isize) as usize;
            }
        }
    }

    pub fn handle(&mut self, key: KeyEvent, page_height: isize) -> Verdict {
        if let Overlay::Editor(editor) = self {
            return editor.handle(key, page_height);
        } else if let Overlay::Consent(_) = self {
            let agrees = matches!(super::keymap::pressed(key), Some(KeyCode::Char('y' | 'Y')));
            return if agrees { Verdict::Consent } else { Verdict::Close };
        }
        let action = keys::action(&keys::MAIN, key).or(keys::action(&keys::LESSON, key));
        if let Overlay::Menu(Menu { typed: Some((_, input)), index, choices, .. }) = self
            && action != Some(Action::Interrupt)
            && input.handle_event(&Event::Key(key)).is_some()
        {
            *index = choices.len();
            return Verdict::Stay;
        }
        match (action, &*self) {
            (Some(action), Overlay::Why(inquiry)) if let Some(verdict) = inquiry.handle(action) => {
                return verdict;
            }
            (Some(Action::Unfold), Overlay::Menu(menu)) => {
                return menu.command().map_or(Verdict::Stay, Verdict::Run);
            }
            (Some(Action::Unfold), Overlay::Syllabus(syllabus)) => {
                return Verdict::Go(syllabus.chosen());
            }
            (Some(Action::Quit | Action::Interrupt), Overlay::Syllabus(_)) => return Verdict::Quit,
            (Some(Action::Along(by)), _) => self.scroll(by),
            (Some(Action::Scroll(by)), _) => self.scroll(by * page_height),
            (Some(Action::Pause), Overlay::Page { .. }) => self.scroll(page_height),
            (Some(Action::Close | Action::Quit | Action::Interrupt | Action::Unfold), _) => {
                return Verdict::Close;
            }
            (
                Some(Action::Help | Action::Yaml | Action::Describe | Action::Text),
                Overlay::Page { .. },
            ) => {
                return Verdict::Close;
            }
            (_, Overlay::Page { .. }) if key.code == KeyCode::Home => self.scroll(isize::MIN),
            (_, Overlay::Page { .. }) if key.code == KeyCode::End => self.scroll(isize::MAX),
            _ => {}
        }
        Verdict::Stay
    }
}
