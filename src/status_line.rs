//! A line on the terminal that shows how long work is getting on, while nothing else is printed.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossterm::cursor::{MoveToColumn, MoveToRow};
use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType};

use engine::progress::steps_taken;
use text::{Language, msg};

/// Work that is over sooner shows nothing.
pub const SILENCE: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(200);
/// A terminal stops the cursor at its edge.
const LAST_ROW: u16 = 999;

static TERMINAL: Mutex<Terminal> = Mutex::new(Terminal { last_used: None, has_line: false });

struct Terminal {
    last_used: Option<Instant>,
    has_line: bool,
}

/// The line is kept up for as long as this lives.
pub struct StatusLine(Option<(Sender<()>, JoinHandle<()>)>);

impl StatusLine {
    pub fn start(language: Language) -> Self {
        Self::with(move |time, count| msg!("cli.working", time, count).text(language))
    }

    /// On the screen's last row, for a key whose work holds up the next frame.
    pub fn over_the_screen(language: Language) -> Self {
        Self::with(move |time, count| {
            format!("{}{}", MoveToRow(LAST_ROW), msg!("cli.working", time, count).text(language))
        })
    }

    fn with(line: impl Fn(Duration, u64) -> String + Send + 'static) -> Self {
        Self(io::stderr().is_terminal().then(|| {
            let ((stop, stopped), began, earlier) = (channel(), Instant::now(), steps_taken());
            terminal().last_used = Some(began);
            let thread = thread::spawn(move || {
                while stopped.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                    terminal().show(&line(began.elapsed(), steps_taken() - earlier));
                }
            });
            (stop, thread)
        }))
    }

    /// Takes it away, and says whether it had appeared.
    pub fn end(&mut self) -> bool {
        let Some((stop, thread)) = self.0.take() else { return false };
        drop(stop);
        let _ = thread.join();
        terminal().clear()
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        self.end();
    }
}

/// Takes the line away while something else uses the terminal. After half a line of output
/// there is no room for it.
pub fn without<T>(ends_its_line: bool, use_the_terminal: impl FnOnce() -> T) -> T {
    let mut terminal = terminal();
    terminal.clear();
    let result = use_the_terminal();
    terminal.last_used = ends_its_line.then(Instant::now);
    result
}

fn terminal() -> MutexGuard<'static, Terminal> {
    TERMINAL.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Terminal {
    fn show(&mut self, line: &str) {
        if self.last_used.is_some_and(|used| used.elapsed() >= SILENCE) {
            self.has_line = true;
            let rest = Clear(ClearType::UntilNewLine);
            let _ = execute!(io::stderr(), MoveToColumn(0), Print(line), rest);
        }
    }

    fn clear(&mut self) -> bool {
        let had_line = std::mem::take(&mut self.has_line);
        if had_line {
            let _ = execute!(io::stderr(), MoveToColumn(0), Clear(ClearType::CurrentLine));
        }
        had_line
    }
}
