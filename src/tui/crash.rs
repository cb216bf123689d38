//! What is left behind if kubeloop panics: a recording, and the keys that led there.

use std::collections::VecDeque;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use crossterm::event::Event;

use crate::host::create_private_folder;
use stored::recording;
use text::{Message, command_line, msg};
use ui::{App, name_of};

const KEYS: usize = 12;

/// A recording holds what was done to the cluster, and these what was done to the screen.
#[derive(Default)]
pub struct LastKeys(VecDeque<String>);

impl LastKeys {
    pub fn note(&mut self, event: &Event, app: &App) {
        let name = match event {
            // What is typed may be a password.
            Event::Key(key) if app.is_typing() && key.code.as_char().is_some() => Some("*".into()),
            Event::Key(key) => name_of(&(*key).into()),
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

/// The recording goes into the first of `folders` that will take it.
pub fn report(app: &App, keys: &LastKeys, mut folders: impl Iterator<Item = PathBuf>) -> Message {
    let (columns, rows) = crossterm::terminal::size().unwrap_or_default();
    let screen = format!("{:?}, {columns}x{rows}", app.lens());
    let saved = folders.find_map(|folder| save(app, &folder).ok());
    let next = saved
        .map_or(msg!("crash.unsaved"), |path| msg!("crash.saved", path = command_line(&[path])));
    msg!("crash.report", screen, keys = Vec::from(keys.0.clone()).join(" "), next)
}

fn save(app: &App, folder: &Path) -> std::io::Result<String> {
    create_private_folder(folder)?;
    let mut file =
        tempfile::Builder::new().prefix("crash-").suffix(".jsonl").tempfile_in(folder)?;
    // The fault may lie in putting a step into words, and would then strike again.
    let timeline = app.timeline();
    let whole = catch_unwind(AssertUnwindSafe(|| recording::write(timeline).ok())).ok().flatten();
    file.write_all(whole.unwrap_or_else(|| recording::write_inputs(timeline)).as_bytes())?;
    Ok(file.keep()?.1.display().to_string())
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyCode;

    use super::*;
    use engine::cluster::World;

    #[test]
    fn a_report_names_the_keys_and_a_recording_and_keeps_secrets_out_of_both() {
        let world = World::new(0, api::Time::from_seconds(1_800_000_000), 3);
        let mut app = App::open(world, ui::Demo::Web, &[], ui::Options::default()).unwrap();
        let mut keys = LastKeys::default();
        let typed = "+:create secret generic s --from-literal=pw=Qz9Qz9".chars();
        for key in
            typed.map(KeyCode::Char).chain([KeyCode::Enter, KeyCode::Esc, KeyCode::Char('x')])
        {
            let event = Event::Key(key.into());
            keys.note(&event, &app);
            app.handle(crate::tui::terminal::event(event).unwrap());
        }
        let folder = tempfile::tempdir().unwrap();
        let words = report(&app, &keys, [folder.path().into()].into_iter()).in_english();
        assert!(
            words.contains("* * * Enter Esc x") && words.contains("kubeloop replay"),
            "{words}"
        );

        let file = std::fs::read_dir(&folder).unwrap().next().unwrap().unwrap();
        let text = std::fs::read_to_string(file.path()).unwrap();
        assert!(text.contains("create secret") && !text.contains("Qz9"));
        assert_eq!(
            recording::read("it", &text).unwrap().timeline.mark().step,
            app.timeline().mark().step
        );
    }
}
