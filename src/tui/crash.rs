//! What is left behind if kubeloop panics: a recording, and the keys that led there.

use std::collections::VecDeque;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crossterm::event::Event;

use super::app::App;
use super::keymap;
use super::overlay::Overlay;
use crate::host::{create_private_folder, home};
use stored::recording;
use text::command_line;
use text::{Message, msg};

const KEYS: usize = 12;

/// A recording holds what was done to the cluster, and these what was done to the screen.
#[derive(Default)]
pub struct LastKeys(VecDeque<String>);

impl LastKeys {
    pub fn note(&mut self, event: &Event, app: &App) {
        let is_typing = app.prompt.is_open || matches!(app.overlay, Some(Overlay::Editor(_)));
        let name = match event {
            // What is typed may be a password.
            Event::Key(key) if is_typing && key.code.as_char().is_some() => Some("*".into()),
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
    create_private_folder(folder)?;
    let mut file =
        tempfile::Builder::new().prefix("crash-").suffix(".jsonl").tempfile_in(folder)?;
    // The fault may lie in putting a step into words, and would then strike again.
    let timeline = &app.session.timeline;
    let whole = catch_unwind(AssertUnwindSafe(|| recording::write(timeline).ok())).ok().flatten();
    file.write_all(whole.unwrap_or_else(|| recording::write_inputs(timeline)).as_bytes())?;
    Ok(file.keep()?.1.display().to_string())
}
