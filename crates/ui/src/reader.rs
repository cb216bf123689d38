//! The sandbox and the lessons line by line, for a screen reader. Nothing is ever redrawn, and the
//! clock runs only between one line and the next.

use std::time::Duration;

use crate::app::App;
use crate::draw::{Context, prose};
use crate::event::{Effect, Event, Key, KeyPress};
use crate::keymap;
use crate::overlay::{Overlay, Response};
use lesson::{Attempt, Phase};
use shell::Question;
use text::msg;

/// As for `settle`.
const LONGEST_RUN: Duration = Duration::from_secs(3600);
/// A sleep of this length is meant to be waited out, so the hour counts from its end.
const LONG_SLEEP: Duration = Duration::from_secs(600);
/// How long an empty line waits, when there is no timer to wait for.
const A_WHILE: Duration = Duration::from_secs(10);
/// More steps than this are counted, and only the first and the last are read out.
const MOST_STEPS: usize = 30;

/// What was read out last, so that only news is.
pub struct Reader {
    step: u64,
    stage: Option<usize>,
    page: String,
    summary: String,
}

impl Reader {
    pub fn new(app: &App) -> Self {
        let stage = app.attempt().map(|attempt| attempt.index);
        Self { step: app.session.position(), stage, page: String::new(), summary: String::new() }
    }

    /// Acts on a line that the person took so much real time to type.
    pub fn take(&mut self, app: &mut App, indented: &str, elapsed: Duration) -> Vec<Effect> {
        if let Some(attempt) = app.session.mode.attempt_mut() {
            attempt.stopwatch.run(elapsed);
            attempt.stopwatch.notice_input();
        }
        app.run_the_exam_clock(elapsed);
        let line = indented.trim_start();
        let numbers: Option<Vec<usize>> =
            line.split([' ', ',', '，']).filter(|word| !word.is_empty()).map(number).collect();
        let numbers = numbers.filter(|numbers| !numbers.is_empty() || line.is_empty());
        let is_asked = matches!(app.session.question(), Some(Question::Overwrite(_)));
        app.session.mode.fold_lesson(false);
        match (app.overlay.take(), numbers.as_deref(), app.attempt().map(|attempt| attempt.phase)) {
            _ if is_asked => press(app, Key::Char(line.chars().next().unwrap_or('n'))),
            _ if !app.prompt.earlier.is_empty() => run(app, indented),
            _ if matches!(line, "exit" | "quit") => app.effects.push(Effect::Quit),
            _ if line == "look" => {
                self.page.clear();
                self.summary.clear();
            }
            (Some(list), Some(&[number]), _) => app.respond(pick(&list, number)),
            (_, Some(numbers @ [_, ..]), Some(Phase::Predict)) => {
                if let Some(attempt) = app.session.mode.attempt_mut() {
                    attempt.answer.picked.clear();
                }
                numbers.iter().for_each(|number| app.pick(number.wrapping_sub(1)));
                press(app, Key::Enter);
            }
            (_, Some(&[number]), Some(Phase::Passed)) => app.pick(number.wrapping_sub(1)),
            (_, Some([]), None | Some(Phase::Act)) => wait(app),
            (_, Some([]), _) => press(app, Key::Enter),
            _ if let Some(key) = keymap::parse(line).filter(|_| line != "k") => press(app, key),
            _ => run(app, line),
        }
        app.prompt.is_open = false;
        self.run_on(app)
    }

    /// Until the cluster is at rest and every command is over, unless the clock has been paused or a
    /// command has a question. Call it again once an editor has been closed.
    pub fn run_on(&self, app: &mut App) -> Vec<Effect> {
        let mut end = app.session.command_deadline().max(app.session.now()) + LONGEST_RUN;
        loop {
            let long = app.session.now() + LONG_SLEEP;
            let sleeps = app.session.ends_of_sleeps().filter(|&over| over >= long);
            end = sleeps.fold(end, |end, over| end.max(over + LONGEST_RUN));
            let is_busy = app.session.is_running_a_command()
                || !app.timeline().cluster().is_at_rest()
                || app.attempt().is_some_and(Attempt::has_a_script);
            if !is_busy || app.is_still() || app.has_a_question() {
                break;
            } else if app.session.now() >= end {
                if app.session.interrupt() {
                    app.tell(msg!("plain.stopped"));
                }
                break;
            }
            app.session.advance(end);
        }
        app.conclude()
    }

    /// What there is to say, paragraph by paragraph.
    pub fn report(&mut self, app: &mut App) -> Vec<String> {
        let printed = app.session.console.printed();
        app.session.console.lines.clear();
        let notice = app.notice.take().map(|notice| notice.text);
        let notice =
            notice.filter(|text| !text.lines().all(|line| printed.iter().any(|said| said == line)));

        let explains = app.term.take().is_some();
        let cx = Context::new(app);
        let mut said = printed;
        if explains {
            said.extend(crate::terms::explained(&prose::summary(&cx), cx.language()));
        }
        said.extend(self.new_steps(&cx));
        said.extend(notice.map(|text| text.trim_end().into()));
        if let Some(Question::Overwrite(path)) = app.session.question() {
            said.push(cx.text(msg!("prompt.overwrite", path)));
        } else if let Some(overlay) = &app.overlay {
            said.push(prose::overlay(&cx, overlay));
        } else {
            for (last, now) in
                [(&mut self.summary, prose::summary(&cx)), (&mut self.page, prose::page(&cx))]
            {
                if now != *last && !now.is_empty() {
                    said.push(now.clone());
                }
                *last = now;
            }
        }
        said
    }

    fn new_steps(&mut self, cx: &Context) -> Vec<String> {
        let stage = cx.app.attempt().map(|attempt| attempt.index);
        let is_another_stage = std::mem::replace(&mut self.stage, stage) != stage;
        let mut last_said = std::mem::replace(&mut self.step, cx.view.position);
        // A new stage may be a new run, whose set-up is not for the learner to hear.
        if is_another_stage || cx.hides_the_cause() {
            return Vec::new();
        }
        let steps = cx.view.steps.iter().filter(|step| !step.is_quiet());
        // After a rewind, the step that has been gone back to is said again.
        if cx.view.position < last_said {
            last_said = steps.clone().next_back().map_or(0, |step| step.number.saturating_sub(1));
        }
        let steps = Vec::from_iter(steps.filter(|step| step.number > last_said));
        let mut said = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            if index.min(steps.len() - 1 - index) < MOST_STEPS / 2 {
                said.push(prose::step(cx, step, cx.app.is_still()));
            } else if index == MOST_STEPS / 2 {
                said.push(cx.text(msg!("plain.skipped", count = steps.len() - MOST_STEPS)));
            }
        }
        said
    }
}

fn press(app: &mut App, key: Key) {
    app.effects = app.handle(Event::Key(KeyPress { key, ..KeyPress::default() }));
}

fn run(app: &mut App, line: &str) {
    app.prompt.set(&format!("{}{line}", app.prompt.earlier));
    if let Some(script) = app.prompt.submit() {
        app.pace.paused = false;
        app.run(&script);
    }
}

fn wait(app: &mut App) {
    app.pace.paused = false;
    let timer = app.timeline().view().next_countdown().map(|(_, countdown)| countdown.until);
    let end = timer.unwrap_or(app.session.now() + A_WHILE);
    while app.session.now() < end && !app.session.is_held() {
        app.session.advance(end);
    }
}

/// Full-width digits too.
fn number(text: &str) -> Option<usize> {
    let digits = String::from_iter(text.chars().map(keymap::half_width));
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

fn pick(list: &Overlay, number: usize) -> Response {
    let index = number.wrapping_sub(1);
    match list {
        Overlay::Menu(menu) => {
            menu.choices.get(index).map(|choice| Response::Run(choice.command.clone()))
        }
        Overlay::CourseMenu(menu) => {
            menu.entries_to_read_out().nth(index).map(|entry| Response::Go(entry.destination))
        }
        _ => None,
    }
    .unwrap_or(Response::Close)
}
