//! The sandbox and the lessons line by line, for a screen reader. Nothing is ever redrawn, and the
//! clock runs only between one line and the next.

use std::io::{self, BufRead};
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode};

use super::app::App;
use super::autosave::Autosave;
use super::draw::prose;
use super::overlay::{Overlay, Verdict};
use super::{editor, keymap};
use crate::host::{home, run_editor};
use lesson::{Attempt, Phase};
use shell::Question;
use text::msg;

/// As for `settle`.
const PATIENCE: Duration = Duration::from_secs(3600);
/// How long an empty line waits, when there is no timer to wait for.
const A_WHILE: Duration = Duration::from_secs(10);
/// More steps than this are counted, and only the first and the last are read out.
const MOST_STEPS: usize = 30;

struct Reader<'a> {
    app: App,
    say: &'a mut dyn FnMut(&str),
    /// The last step, page and summary that were read out.
    step: u64,
    page: String,
    summary: String,
}

pub fn read_out(mut app: App, input: impl BufRead, say: &mut dyn FnMut(&str)) -> io::Result<()> {
    app.has_editor = true;
    let (mut autosave, step) = (Autosave::new(home(), &mut app), app.session.position());
    let mut reader = Reader { app, say, step, page: String::new(), summary: String::new() };
    (reader.say)(&msg!("plain.welcome").to_string());
    reader.report();
    let mut last_line = Instant::now();
    for line in input.split(b'\n') {
        if let Some(attempt) = &mut reader.app.session.lesson {
            attempt.stopwatch.run(last_line.elapsed());
            attempt.stopwatch.notice_input();
        }
        last_line = Instant::now();
        reader.take(String::from_utf8_lossy(&line?).trim_end().trim_start_matches('\u{feff}'));
        autosave.keep_up(&mut reader.app);
        if reader.app.has_quit {
            break;
        }
        reader.report();
    }
    autosave.finish(&mut reader.app).map_err(io::Error::other)
}

impl Reader<'_> {
    fn press(&mut self, code: KeyCode) {
        self.app.handle(Event::Key(code.into()));
    }

    fn take(&mut self, indented: &str) {
        let line = indented.trim_start();
        let phase = self.app.session.lesson.as_ref().map(|attempt| (attempt.index, attempt.phase));
        let numbers: Option<Vec<usize>> =
            line.split([' ', ',', '，']).filter(|own| !own.is_empty()).map(number).collect();
        let numbers = numbers.filter(|own| !own.is_empty() || line.is_empty());
        let is_asked = matches!(self.app.session.question(), Some(Question::Overwrite(_)));
        let key = keymap::parse(line).filter(|_| self.app.prompt.earlier.is_empty());
        let overlay = self.app.overlay.take();
        self.app.tutor.is_folded = false;
        match (overlay, numbers.as_deref(), phase.map(|(_, own)| own)) {
            _ if is_asked => self.press(KeyCode::Char(line.chars().next().unwrap_or('n'))),
            _ if !self.app.prompt.earlier.is_empty() => self.command(indented),
            _ if matches!(line, "exit" | "quit") => self.app.has_quit = true,
            _ if line == "look" => (self.page, self.summary) = Default::default(),
            (Some(list), Some(&[number]), _) => self.app.follow(pick(&list, number)),
            (_, Some(numbers @ [_, ..]), Some(Phase::Predict)) => {
                self.app
                    .session
                    .lesson
                    .iter_mut()
                    .for_each(|attempt| attempt.answer.picked.clear());
                numbers.iter().for_each(|number| self.app.pick(number.wrapping_sub(1)));
                self.press(KeyCode::Enter);
            }
            (_, Some(&[number]), Some(Phase::Passed)) => self.app.pick(number.wrapping_sub(1)),
            (_, Some([]), None | Some(Phase::Act)) => self.wait(),
            (_, Some([]), _) => self.press(KeyCode::Enter),
            _ if let Some(key) = key.filter(|_| line != "k") => self.press(key),
            _ => self.command(line),
        }
        self.app.prompt.is_open = false;
        self.run_on();
        // A new stage may be a new run, whose set-up is not for the learner to hear.
        if phase.map(|(index, _)| index)
            != self.app.session.lesson.as_ref().map(|attempt| attempt.index)
        {
            self.step = self.app.session.position();
        }
    }

    fn command(&mut self, line: &str) {
        self.app.prompt.set(&format!("{}{line}", self.app.prompt.earlier));
        if let Some(script) = self.app.prompt.submit() {
            self.app.pace.paused = false;
            self.app.run(&script);
        }
    }

    fn wait(&mut self) {
        self.app.pace.paused = false;
        let timer = self.app.session.timeline.view().next_countdown().map(|(_, own)| own.until);
        let end = timer.unwrap_or(self.app.session.now() + A_WHILE);
        while self.app.session.now() < end && !self.app.session.is_held() {
            self.app.session.advance(end);
        }
    }

    /// Until the cluster is at rest and every command is over, unless the clock has been paused.
    fn run_on(&mut self) {
        let app = &mut self.app;
        let end = app.session.command_deadline().max(app.session.now()) + PATIENCE;
        loop {
            if let Some(Question::Edit(path)) = app.session.question().cloned() {
                let result = editor::outside(&mut app.session, &path, run_editor);
                app.answer(result.map(|()| true));
            }
            let session = &app.session;
            let is_busy = session.is_running_a_command()
                || !session.timeline.cluster().is_at_rest()
                || session.lesson.as_ref().is_some_and(Attempt::has_a_script);
            if !is_busy || app.is_still() || session.question().is_some() {
                break;
            } else if session.now() >= end {
                app.session.interrupt();
                break;
            }
            app.session.advance(end);
        }
        app.refresh();
    }

    fn report(&mut self) {
        let (app, say) = (&mut self.app, &mut self.say);
        let printed = std::mem::take(&mut app.session.console)
            .into_iter()
            .filter(|(stream, _)| stream.is_some());
        let printed = Vec::from_iter(printed.map(|(_, line)| line));
        let view = app.session.timeline.view();
        let last = view
            .steps
            .iter()
            .rfind(|step| !step.is_quiet())
            .map_or(0, |step| step.number.saturating_sub(1));
        let first = if view.position < self.step { last } else { self.step };
        let steps = Vec::from_iter(
            view.steps
                .iter()
                .filter(|step| step.number > first && !step.is_quiet() && !view.is_veiled),
        );
        self.step = view.position;
        printed.iter().for_each(|line| say(line));
        for (index, step) in steps.iter().enumerate() {
            match index.min(steps.len() - 1 - index) {
                near if near < MOST_STEPS / 2 => say(&prose::step(step, app.is_still())),
                _ if index == MOST_STEPS / 2 => {
                    say(&msg!("plain.skipped", count = steps.len() - MOST_STEPS).to_string())
                }
                _ => {}
            }
        }
        let notice = app
            .notice
            .take()
            .map(|own| own.text)
            .filter(|text| !text.lines().all(|line| printed.iter().any(|own| own == line)));
        notice.iter().for_each(|text| say(text.trim_end()));
        if let Some(Question::Overwrite(path)) = app.session.question() {
            return say(&msg!("prompt.overwrite", path).to_string());
        }
        if let Some(overlay) = &app.overlay {
            return say(&prose::overlay(overlay, app.session.timeline.view()));
        }
        for (said, now) in
            [(&mut self.summary, prose::summary(app)), (&mut self.page, prose::page(app))]
        {
            if std::mem::replace(said, now) != *said && !said.is_empty() {
                say(said);
            }
        }
    }
}

/// Full-width digits too.
fn number(text: &str) -> Option<usize> {
    let digits = text.chars().map(|own| keymap::pressed(KeyCode::Char(own).into())?.as_char());
    digits.collect::<Option<String>>().filter(|own| !own.starts_with('+'))?.parse().ok()
}

fn pick(list: &Overlay, number: usize) -> Verdict {
    let index = number.wrapping_sub(1);
    match list {
        Overlay::Menu(menu) => {
            menu.choices.get(index).map(|choice| Verdict::Run(choice.command.clone()))
        }
        Overlay::Syllabus(syllabus) => {
            syllabus.entries.get(index).map(|entry| Verdict::Go(entry.destination))
        }
        _ => None,
    }
    .unwrap_or(Verdict::Close)
}
