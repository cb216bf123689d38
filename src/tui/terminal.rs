//! Taking over the terminal, and giving it back however the program ends.

use std::cell::RefCell;
use std::io::{self, Write, stdout};
use std::rc::Rc;
use std::time::Duration;

use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, Event,
    KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind,
};
use crossterm::execute;
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};

use ui::Mouse;

pub struct Screen {
    terminal: Terminal<CrosstermBackend<Draft>>,
    draft: Draft,
    /// All that was written for the last frame that changed anything.
    sent: Vec<u8>,
}

/// Holds a frame back, to be written in one piece or not at all.
#[derive(Clone, Default)]
struct Draft(Rc<RefCell<Vec<u8>>>);

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        // The terminal comes back first, or the panic's message would vanish with the screen.
        let (report, owner) = (std::panic::take_hook(), std::thread::current().id());
        std::panic::set_hook(Box::new(move |panic| {
            if std::thread::current().id() == owner {
                leave();
            }
            report(panic);
        }));
        let draft = Draft::default();
        let screen = Self {
            terminal: Terminal::new(CrosstermBackend::new(draft.clone()))?,
            draft,
            sent: Vec::new(),
        };
        enter().map(|()| screen)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.draw(draw)?;
        // Every frame ends by setting the colours and the cursor, even one with no changes.
        let bytes = self.draft.0.take();
        if self.sent.ends_with(&bytes) {
            return Ok(());
        }
        self.sent = bytes;
        stdout().write_all(&self.sent).and_then(|()| stdout().flush())
    }

    /// Lends the terminal to another program.
    pub fn suspended<T>(&mut self, run: impl FnOnce() -> T) -> io::Result<T> {
        leave();
        let result = run();
        self.resume().map(|()| result)
    }

    /// Takes the terminal back, whatever has been done to it.
    pub fn resume(&mut self) -> io::Result<()> {
        // Forgetting the last frame makes the next one draw everything.
        self.terminal.swap_buffers();
        self.sent.clear();
        disable_raw_mode().and_then(|()| enter())
    }
}

/// `None` for what the screen has no use for.
pub fn event(event: Event) -> Option<ui::Event> {
    match event {
        Event::Key(key) if !key.is_release() => Some(ui::Event::Key(key.into())),
        Event::Paste(text) => Some(ui::Event::Paste(text)),
        Event::Mouse(mouse) => {
            let kind = match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Mouse::Click,
                MouseEventKind::Drag(MouseButton::Left) => Mouse::Drag,
                MouseEventKind::ScrollUp => Mouse::ScrollUp,
                MouseEventKind::ScrollDown => Mouse::ScrollDown,
                _ => return None,
            };
            Some(ui::Event::Mouse(kind, (mouse.column, mouse.row).into()))
        }
        _ => None,
    }
}

/// In raw mode it is a key like any other, and we must do its work ourselves.
pub fn is_ctrl_z(event: &Event) -> bool {
    cfg!(unix) && *event == Event::Key(KeyEvent::new(KeyCode::Char('z'), KeyModifiers::CONTROL))
}

/// Returns when the shell lets it go on.
pub fn stop_this_process() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::raise(signal_hook::consts::SIGTSTP);
}

/// Each Ctrl-C that comes while the screen is closed.
#[cfg(unix)]
pub fn interrupts() -> io::Result<tokio::signal::unix::Signal> {
    tokio::signal::unix::signal(tokio::signal::unix::SignalKind::interrupt())
}

#[cfg(windows)]
pub use tokio::signal::windows::ctrl_c as interrupts;

impl Drop for Screen {
    fn drop(&mut self) {
        leave();
    }
}

fn enter() -> io::Result<()> {
    enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture)?;
    // The old Windows console has no such mode, and pastes as keystrokes.
    let _ = execute!(stdout(), EnableBracketedPaste);
    Ok(())
}

/// Tries every step, since there is nobody left to report a failure to.
fn leave() {
    if crossterm::terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(stdout(), DisableBracketedPaste);
        let _ = execute!(stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
        let _ = disable_raw_mode();
    }
}

pub enum Signal {
    /// With the exit status that a shell expects.
    End(u8),
    /// After having been stopped.
    #[cfg_attr(not(unix), expect(dead_code))]
    Continue,
}

#[cfg(unix)]
pub struct Signals([tokio::signal::unix::Signal; 5]);

#[cfg(unix)]
impl Signals {
    pub fn new() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        let kinds = [
            SignalKind::hangup(),
            SignalKind::interrupt(),
            SignalKind::quit(),
            SignalKind::terminate(),
            SignalKind::from_raw(signal_hook::consts::SIGCONT),
        ];
        let [hangup, interrupt, quit, terminate, resume] = kinds.map(signal);
        Ok(Self([hangup?, interrupt?, quit?, terminate?, resume?]))
    }

    pub async fn next(&mut self) -> Signal {
        let [hangup, interrupt, quit, terminate, resume] = &mut self.0;
        tokio::select! {
            _ = hangup.recv() => Signal::End(129),
            _ = interrupt.recv() => Signal::End(130),
            _ = quit.recv() => Signal::End(131),
            _ = terminate.recv() => Signal::End(143),
            _ = resume.recv() => Signal::Continue,
        }
    }

    /// A Ctrl-C that was typed at the editor was not meant for us.
    pub async fn forget_interrupt(&mut self) {
        let _ = tokio::time::timeout(Duration::from_millis(1), self.0[1].recv()).await;
    }
}

#[cfg(not(unix))]
pub struct Signals;

#[cfg(not(unix))]
impl Signals {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    pub async fn next(&mut self) -> Signal {
        let _ = tokio::signal::ctrl_c().await;
        Signal::End(130)
    }

    pub async fn forget_interrupt(&mut self) {}
}

/// Only Windows reports a release, so the tests on a real terminal never see one.
#[test]
fn releasing_a_key_is_no_event() {
    let key = |kind| Event::Key(KeyEvent { kind, ..KeyCode::Char('x').into() });
    assert!(event(key(crossterm::event::KeyEventKind::Press)).is_some());
    assert!(event(key(crossterm::event::KeyEventKind::Release)).is_none());
}
