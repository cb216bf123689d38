//! What is left behind if kubeloop panics: a recording, and the keys that led there.

use std::collections::VecDeque;
use std::io::Write;

use crossterm::event::Event;

use super::app::App;
use super::keymap;
use crate::host::home;
use crate::shell::{command_line, recording};
use crate::text::{Message, msg};

const KEYS: usize = 12;

/// A recording holds what was done to the cluster, and these what was done to the screen.
#[derive(Default)]
pub struct LastKeys(VecDeque<String>);

impl LastKeys {
    pub fn note(&mut self, event: &Event) {
        let name = match event {
            Event::Key(key) => keymap::pressed(*key).map(keymap::name),
            Event::Mouse(mouse) if mouse.kind.is_down() => {
                Some(format!("click@{},{}", mouse.column, mouse.row))
            }
            Event::Resize(columns, rows) => Some(format!("{columns}x{rows}")),
            _ => None,
        };
        self.0.extend(name);
        self.0.drain(..self.0.len().saturating_sub(KEYS));
    }
}

pub fn report(app: &App, keys: &LastKeys) -> Message {
    let (columns, rows) = crossterm::terminal::size().unwrap_or_default();
    let screen = format!("{:?}, {columns}x{rows}", app.scene.lens);
    let saved = match app.remote {
        // What a real cluster holds is not ours to write down.
        Some(_) => None,
        None => home()
            .into_iter()
            .chain([std::env::temp_dir()])
            .find_map(|folder| save(app, &folder).ok()),
    };
    let next = saved
        .map_or(msg!("crash.unsaved"), |path| msg!("crash.saved", path = command_line(&[path])));
    msg!("crash.report", screen, keys = Vec::from(keys.0.clone()).join(" "), next)
}

fn save(app: &App, folder: &std::path::Path) -> std::io::Result<String> {
    std::fs::create_dir_all(folder)?;
    let mut file =
        tempfile::Builder::new().prefix("crash-").suffix(".jsonl").tempfile_in(folder)?;
    file.write_all(recording::write(&app.session.timeline).as_bytes())?;
    Ok(file.keep()?.1.display().to_string())
}
