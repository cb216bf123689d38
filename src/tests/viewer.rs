//! Someone in front of the screen.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::{Buffer, Cell};
use unicode_width::UnicodeWidthStr;

use super::world;
use crate::tui::{App, Demo};

pub struct Viewer {
    pub app: App,
    pub size: (u16, u16),
}

impl Viewer {
    pub fn new(width: u16, height: u16) -> Self {
        Self::of(Demo::Web, width, height)
    }

    pub fn of(demo: Demo, width: u16, height: u16) -> Self {
        Self { app: App::open(world(0), demo, &[]).unwrap(), size: (width, height) }
    }

    /// `\n` is Enter, `␛` is Esc, `␃` is Ctrl-C, `␓` is Ctrl-S, `⇥` is End, and arrows are arrows.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let key = match key {
                '\n' => KeyCode::Enter.into(),
                '\t' => KeyCode::Tab.into(),
                '␛' => KeyCode::Esc.into(),
                '↓' => KeyCode::Down.into(),
                '←' => KeyCode::Left.into(),
                '→' => KeyCode::Right.into(),
                '⇥' => KeyCode::End.into(),
                '⌫' => KeyCode::Backspace.into(),
                '␓' => KeyEvent::new(KeyCode::Char('s'), KeyModifiers::CONTROL),
                '↑' => KeyCode::Up.into(),
                '⇟' => KeyCode::PageDown.into(),
                '⇞' => KeyCode::PageUp.into(),
                '␃' => KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL),
                letter => KeyCode::Char(letter).into(),
            };
            self.app.handle(Event::Key(key));
        }
        self
    }

    pub fn wait(&mut self, seconds: u32) -> &mut Self {
        (0..seconds).for_each(|_| self.app.tick(Duration::from_secs(1)));
        self
    }

    pub fn buffer(&mut self) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal.draw(|frame| self.app.draw(frame)).unwrap();
        terminal.backend().buffer().clone()
    }

    pub fn frame(&mut self) -> String {
        let buffer = self.buffer();
        let rows = buffer.content.chunks(self.size.0.max(1).into());
        rows.map(|row| {
            format!("{}\n", visible(row).map(Cell::symbol).collect::<String>().trim_end())
        })
        .collect()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        let frame = self.frame();
        assert!(frame.contains(text), "no {text:?} in\n{frame}");
        self
    }

    /// The frame after each run of keys.
    pub fn story(&mut self, moves: &[&str]) -> String {
        moves.iter().map(|keys| format!("keys: {keys:?}\n{}\n", self.press(keys).frame())).collect()
    }
}

/// Without the cells that wide characters cover.
pub fn visible(cells: &[Cell]) -> impl Iterator<Item = &Cell> {
    let is_covered = |index: usize| index > 0 && cells[index - 1].symbol().width() > 1;
    cells.iter().enumerate().filter(move |(index, _)| !is_covered(*index)).map(|(_, cell)| cell)
}
