//! Hearing Ctrl-C while long work holds up the screen. In raw mode it is a key, and no signal.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

use crate::status_line::SILENCE;

const INTERVAL: Duration = Duration::from_millis(50);

#[derive(Default)]
struct Keyboard {
    /// When it is next read. `None` unless there is work that may be interrupted.
    due: Option<Instant>,
    is_interrupted: bool,
    /// All else that was found there.
    typed_ahead: VecDeque<Event>,
}

thread_local! {
    /// Each thread has its own, so a save in the background is not interrupted.
    static KEYBOARD: RefCell<Keyboard> = RefCell::default();
}

/// Lets Ctrl-C stop `work`, once that has taken long enough for the status line to say so.
pub fn allow<T>(work: impl FnOnce() -> T) -> T {
    engine::progress::listen_to(|| KEYBOARD.with_borrow_mut(Keyboard::is_interrupted));
    KEYBOARD.with_borrow_mut(|keyboard| keyboard.due = Some(Instant::now() + SILENCE));
    let result = work();
    forbid();
    result
}

/// For work that has ended in a panic.
pub fn forbid() {
    KEYBOARD.with_borrow_mut(|keyboard| (keyboard.due, keyboard.is_interrupted) = (None, false));
}

/// It comes before whatever the terminal still holds.
pub fn typed_ahead() -> Option<Event> {
    KEYBOARD.with_borrow_mut(|keyboard| keyboard.typed_ahead.pop_front())
}

impl Keyboard {
    fn is_interrupted(&mut self) -> bool {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            self.due = Some(Instant::now() + INTERVAL);
            let ctrl_c = Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL));
            while !self.is_interrupted
                && event::poll(Duration::ZERO).unwrap_or(false)
                && let Ok(event) = event::read()
            {
                self.is_interrupted = event == ctrl_c;
                self.typed_ahead.extend((!self.is_interrupted).then_some(event));
            }
        }
        self.is_interrupted
    }
}
