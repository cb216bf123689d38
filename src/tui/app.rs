//! The screen's state, and how events change it.

use std::io;
use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::actions::Typist;
use super::draw::{Hit, Layout};
use super::keys::{self, Action};
use super::overlay::{Overlay, Page, Verdict};
use super::pace::Pace;
use super::prompt::Prompt;
use super::scene::{Focus, Scene};
use super::session::Session;
use crate::api::Meta;
use crate::cluster::World;
use crate::host::Question;
use crate::shell::{Output, Stream, command_line};
use crate::text::{Message, msg};
use crate::trace::Step;

const DEMO: &str = include_str!("../../assets/demo.yaml");
const NOTICE_TIME: Duration = Duration::from_secs(8);
/// A key that steps or skips gives up after this much, so that it never freezes the screen.
const LONGEST_LEAP: usize = 20_000;

pub struct App {
    pub(super) session: Session,
    pub(super) pace: Pace,
    pub(super) scene: Scene,
    pub(super) prompt: Prompt,
    pub(super) overlay: Option<Overlay>,
    pub(super) zoom: Option<Pane>,
    pub(super) steps: StepsView,
    /// The next step that will do something.
    pub(super) foreseen: Option<Step>,
    pub(super) notice: Option<Notice>,
    /// Until the first action, the screen says what to press.
    pub(super) is_new: bool,
    /// Where things were in the last frame, for the mouse and the arrows.
    pub(super) layout: Layout,
    /// The step for which `scene` and `foreseen` were worked out.
    refreshed_at: Option<u64>,
    pub(super) has_quit: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Steps,
    Grid,
    Fields,
}

#[derive(Default)]
pub struct StepsView {
    pub unfolded: bool,
    /// Rows hidden below the window.
    pub scroll: usize,
}

pub struct Notice {
    pub text: String,
    pub is_error: bool,
    left: Duration,
}

impl App {
    /// With no files, the demo is up and running. Files are applied, and are seen coming up.
    /// If one is refused, this fails with what kubectl would say.
    pub fn open(world: World, files: &[String]) -> Result<Self, Output> {
        let mut session = Session::new(world);
        let command = if files.is_empty() {
            format!("kubectl apply -f - <<'EOF'\n{DEMO}EOF\nsettle")
        } else {
            apply_command(files)
        };
        let (status, output) = session.finish(&command);
        if status != 0 {
            return Err(output.into_iter().filter(|(stream, _)| *stream != Stream::Out).collect());
        }
        output
            .into_iter()
            .filter(|_| !files.is_empty())
            .for_each(|(stream, text)| session.report(stream, text));
        session.computer.become_interactive();
        let (scene, prompt, overlay, zoom, steps, foreseen, notice, layout, refreshed_at) =
            Default::default();
        let pace = Pace::new(0);
        let mut app = Self {
            session,
            pace,
            scene,
            prompt,
            overlay,
            zoom,
            steps,
            foreseen,
            notice,
            layout,
            refreshed_at,
            is_new: true,
            has_quit: false,
        };
        app.refresh();
        Ok(app)
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.pace.play(&mut self.session, elapsed);
        self.notice = self
            .notice
            .take()
            .and_then(|notice| Some(Notice { left: notice.left.checked_sub(elapsed)?, ..notice }));
        self.refresh();
    }

    #[cfg(test)]
    pub fn timeline(&self) -> &crate::timeline::Timeline {
        &self.session.timeline
    }

    pub(super) fn idle_time(&self) -> Duration {
        self.pace.idle_time(&self.session)
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Mouse(mouse) => self.mouse(mouse),
            Event::Paste(text) => match &mut self.overlay {
                Some(Overlay::Menu(menu)) => menu.type_text(&text),
                _ => {
                    (self.overlay, self.prompt.is_open) = (None, true);
                    self.prompt.paste(&text);
                }
            },
            _ => {}
        }
        self.refresh();
    }

    pub(super) fn question(&self) -> Option<&Question> {
        self.session.computer.question()
    }

    pub(super) fn answer(&mut self, answer: io::Result<bool>) {
        self.session.computer.answer(answer);
        self.session.poll();
        self.refreshed_at = None;
        self.refresh();
    }

    pub(super) fn apply_file(&mut self, path: &str) {
        self.notice = None;
        self.run(&apply_command(&[path.into()]));
        self.refresh();
    }

    fn run(&mut self, command: &str) {
        (self.is_new, self.steps.scroll, self.refreshed_at) = (false, 0, None);
        self.session.start(command);
    }

    fn refresh(&mut self) {
        if self.refreshed_at.replace(self.session.position()) != Some(self.session.position()) {
            self.scene.update(self.session.timeline.view().objects);
            self.scene.skip_the_dying();
            self.foreseen = self.session.timeline.foresee();
        }
        let mut complaints = std::mem::take(&mut self.session.complaints);
        // There is little room, and a note says more than a refusal that quotes a whole patch.
        complaints.sort_by_key(|(stream, _)| *stream != Stream::Note);
        if !complaints.is_empty() && !self.prompt.is_open {
            let is_error = complaints.iter().any(|(stream, _)| *stream == Stream::Err);
            self.notice = Some(Notice {
                text: complaints.into_iter().map(|(_, text)| text).collect(),
                is_error,
                left: NOTICE_TIME,
            });
        }
    }

    fn tell(&mut self, words: Message) {
        self.notice = Some(Notice { text: words.to_string(), is_error: false, left: NOTICE_TIME });
    }

    fn key(&mut self, key: KeyEvent) {
        self.notice = None;
        if let Some(Question::Overwrite(_)) = self.question() {
            self.answer(Ok(matches!(key.code, KeyCode::Char('y' | 'Y'))));
        } else if let Some(overlay) = &mut self.overlay {
            match overlay.handle(key, self.layout.page_height) {
                Verdict::Stay => {}
                Verdict::Close => self.overlay = None,
                Verdict::Run(command) => self.choose(&command),
            }
        } else if self.prompt.is_open {
            self.prompt_key(key);
        } else if let Some(Err(why)) = keys::action(&keys::MAIN, key).map(|action| self.act(action))
        {
            self.tell(why);
        }
    }

    fn choose(&mut self, command: &str) {
        (self.overlay, self.scene.focus) = (None, Focus::Workload);
        self.run(command);
    }

    fn prompt_key(&mut self, key: KeyEvent) {
        match keys::action(&keys::PROMPT, key) {
            Some(Action::Submit) => {
                let Some(script) = self.prompt.submit() else { return };
                if let Err(error) = self.prompt.history.add(&script) {
                    self.session.report(
                        Stream::Note,
                        format!("note: {}\n", msg!("prompt.no-history", why = error.to_string())),
                    );
                }
                match script.trim() {
                    "clear" => self.session.console.clear(),
                    "exit" => self.prompt.is_open = false,
                    _ => self.run(&script),
                }
            }
            Some(Action::Complete) => self.prompt.complete(&mut self.session),
            Some(Action::Recall(by)) => self.prompt.recall(by),
            Some(Action::Scroll(by)) => {
                self.prompt.scroll =
                    self.prompt.scroll.saturating_add_signed(-by * self.layout.page_height)
            }
            Some(Action::Interrupt) if self.session.interrupt() => {}
            Some(Action::Interrupt) if !self.prompt.text().is_empty() => self.prompt.set(""),
            Some(_) => self.prompt.is_open = false,
            None => self.prompt.edit(key),
        }
    }

    fn typist(&self) -> Typist<'_> {
        Typist {
            scene: &self.scene,
            view: self.session.timeline.view(),
            namespace: &self.session.environment.namespace,
        }
    }

    fn act(&mut self, action: Action) -> Result<(), Message> {
        match action {
            Action::Across(by) => self.scene.move_across(by),
            Action::Along(by) => self.scene.move_along(by, self.layout.columns),
            Action::Workload(by) => {
                let next = (self.scene.workload_index() as isize + by)
                    .rem_euclid(self.scene.workloads.len().max(1) as isize);
                self.scene.select_workload(next as usize, self.session.timeline.view().objects);
            }
            Action::Kill | Action::BreakLabel => {
                let (command, is_owned) = (
                    self.typist().command(action)?,
                    self.scene.cursor.as_ref().is_some_and(|pod| pod.controller().is_some()),
                );
                // What happens next happens to the workload, so its spec and status come back.
                if is_owned || action == Action::BreakLabel {
                    self.choose(&command)
                } else {
                    self.run(&command)
                }
            }
            Action::Crash | Action::Undo | Action::Scale(_) | Action::Edit => {
                self.run(&self.typist().command(action)?)
            }
            Action::Image => self.overlay = Some(Overlay::Menu(self.typist().image_menu()?)),
            Action::Faults => self.overlay = Some(Overlay::Menu(self.typist().fault_menu())),
            Action::Describe => {
                let command = self.typist().command(action)?;
                let text =
                    self.session.finish(&command).1.into_iter().map(|(_, text)| text).collect();
                self.overlay = Some(Overlay::page(Page::Output { command, text }));
            }
            Action::Yaml => {
                let key =
                    self.scene.selected().ok_or_else(|| msg!("notice.no-workload"))?.key().clone();
                self.overlay = Some(Overlay::page(Page::Yaml(key)));
            }
            Action::Help => self.overlay = Some(Overlay::page(Page::Help)),
            Action::Pause => self.pace.paused = !self.pace.paused,
            Action::Speed(by) => self.pace.change_speed(by),
            Action::StepForward => self.step_forward()?,
            Action::StepBack => self.step_back()?,
            Action::Skip => self.skip()?,
            Action::Zoom => {
                let order = [None, Some(Pane::Steps), Some(Pane::Grid), Some(Pane::Fields), None];
                self.zoom =
                    order.windows(2).find(|pair| pair[0] == self.zoom).and_then(|pair| pair[1]);
            }
            Action::Unfold => (self.steps.unfolded, self.is_new) = (!self.steps.unfolded, false),
            Action::Scroll(by) => {
                self.steps.scroll =
                    self.steps.scroll.saturating_add_signed(-by * self.layout.page_height)
            }
            Action::Prompt => (self.prompt.is_open, self.zoom) = (true, None),
            Action::Close => {
                (self.zoom, self.scene.focus, self.steps, self.is_new) = Default::default()
            }
            Action::Interrupt if self.session.interrupt() => {}
            Action::Interrupt | Action::Quit => self.has_quit = true,
            Action::Submit | Action::Complete | Action::Recall(_) => {}
        }
        Ok(())
    }

    /// Whether stepping stops at a step. While the steps are folded, quiet passes go by.
    fn stops_at(&self, step: &Step) -> bool {
        self.steps.unfolded || !step.is_quiet()
    }

    fn step_forward(&mut self) -> Result<(), Message> {
        (self.pace.paused, self.steps.scroll) = (true, 0);
        let due = self
            .foreseen
            .as_ref()
            .map(|step| step.time)
            .or(self.session.next_poll())
            .or(self.session.timeline.next_deadline());
        let due = due.ok_or_else(|| msg!("notice.at-rest"))?;
        for _ in 0..LONGEST_LEAP {
            let stepped = self.session.advance(due);
            let latest = self.session.timeline.view().steps.back();
            let is_through = self.session.now() >= due
                && self.session.timeline.next_deadline().is_none_or(|next| next > due);
            if is_through || (stepped && latest.is_some_and(|step| self.stops_at(step))) {
                break;
            }
        }
        Ok(())
    }

    fn step_back(&mut self) -> Result<(), Message> {
        (self.pace.paused, self.is_new, self.steps.scroll) = (true, false, 0);
        let steps = self.session.timeline.view().steps;
        let first = steps.front().ok_or_else(|| msg!("notice.at-start"))?.number;
        let target = steps
            .iter()
            .rev()
            .filter(|step| self.stops_at(step))
            .nth(1)
            .map_or(first - 1, |step| step.number);
        self.session.rewind(target);
        Ok(())
    }

    /// Runs to the end of the next countdown, or until that is called off.
    fn skip(&mut self) -> Result<(), Message> {
        let countdown = self
            .session
            .timeline
            .view()
            .next_countdown()
            .map(|(key, countdown)| (key.clone(), countdown.until));
        let next = || self.foreseen.as_ref().map(|step| step.time).or(self.session.next_poll());
        let until = countdown
            .as_ref()
            .map(|(_, until)| *until)
            .or_else(next)
            .ok_or_else(|| msg!("notice.no-timer"))?;
        for _ in 0..LONGEST_LEAP {
            self.session.advance(until);
            let called_off = countdown
                .as_ref()
                .is_some_and(|(key, _)| self.session.timeline.view().countdown(key).is_none());
            if called_off || self.session.now() >= until {
                break;
            }
        }
        Ok(())
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        let by = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                return self.click(Position::new(mouse.column, mouse.row));
            }
            MouseEventKind::ScrollUp => -3,
            MouseEventKind::ScrollDown => 3,
            _ => return,
        };
        match &mut self.overlay {
            Some(overlay) => overlay.scroll(by),
            None if self.prompt.is_open => {
                self.prompt.scroll = self.prompt.scroll.saturating_add_signed(-by)
            }
            None => self.steps.scroll = self.steps.scroll.saturating_add_signed(-by),
        }
    }

    fn click(&mut self, at: Position) {
        let hit = self
            .layout
            .hits
            .iter()
            .rfind(|(area, _)| area.contains(at))
            .map(|(_, hit)| hit.clone());
        match (hit, self.overlay.take()) {
            (Some(Hit::Command(command)), _) => self.choose(&command),
            (None, _) | (_, Some(_)) => {}
            (Some(Hit::Pod(pod)), _) => self.scene.select_pod(pod),
            (Some(Hit::Owner(index)), _) => self.scene.focus = Focus::Owner(index),
            (Some(Hit::Workload(index)), _) => {
                self.scene.select_workload(index, self.session.timeline.view().objects)
            }
            (Some(Hit::Steps), _) => {
                (self.steps.unfolded, self.is_new) = (!self.steps.unfolded, false)
            }
        }
    }
}

fn apply_command(files: &[String]) -> String {
    let flags = files.iter().flat_map(|file| ["-f", file]);
    command_line(&["kubectl", "apply"].into_iter().chain(flags).collect::<Vec<_>>())
}
