//! The screen's side of a lesson: its keys, and what changes on screen as it moves on.

use std::path::PathBuf;
use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent};

use super::app::{App, Pane};
use super::keys::{self, Action};
use super::overlay::{Overlay, Page};
use super::scene::Focus;
use super::session::Session;
use super::syllabus::{Destination, Syllabus};
use crate::api::{Key, Time};
use crate::host::{ProgressFile, open_lesson};
use crate::lesson::{Attempt, Phase, Record, Source, Standing, commands_in};
use crate::text::{Message, msg};
use crate::timeline::Timeline;

pub struct Tutor {
    /// Whether the lesson has shrunk to a line, to leave the screen to the learner.
    pub is_folded: bool,
    pub scroll: usize,
    /// Whether the page is yet to scroll to what has just changed on it.
    pub follows: bool,
    /// Whether the learner has gone back to the step that settled a prediction.
    pub is_reviewing: bool,
    pub home: Option<PathBuf>,
    pub seed: Option<u64>,
    /// The lesson file that is reloaded when it is saved.
    pub file: Option<String>,
    epoch: Time,
    /// Opened when first needed, so that the sandbox never touches it.
    progress: Option<ProgressFile>,
    /// Kept as it was, for when the learner comes back to it.
    sandbox: Option<Session>,
    /// The stage and phase that the screen last caught up with.
    shown: Option<(usize, Phase)>,
}

impl Tutor {
    pub fn new(epoch: Time) -> Self {
        let (is_folded, scroll, follows, is_reviewing, home, seed, file, progress, sandbox, shown) =
            Default::default();
        Self {
            is_folded,
            scroll,
            follows,
            is_reviewing,
            home,
            seed,
            file,
            epoch,
            progress,
            sandbox,
            shown,
        }
    }

    fn progress(&mut self) -> &mut ProgressFile {
        self.progress.get_or_insert_with(|| ProgressFile::open(self.home.clone()))
    }
}

impl App {
    /// Whether the learner is at work on a task.
    pub(super) fn is_acting(&self) -> bool {
        self.session.lesson.as_ref().is_some_and(|attempt| attempt.phase == Phase::Act)
    }

    pub(super) fn show_syllabus(&mut self) {
        let file = self.tutor.progress();
        file.reload();
        self.overlay = Some(Overlay::Syllabus(Syllabus::new(&file.progress)));
    }

    pub(super) fn go_to(&mut self, destination: Destination) {
        self.overlay = None;
        match destination {
            Destination::Lesson(slug) => {
                let begun = open_lesson(slug)
                    .and_then(|source| self.begin(source).map_err(|why| vec![why]));
                self.tell_all(begun.err().unwrap_or_default());
            }
            Destination::Sandbox => {
                if let Some(sandbox) = self.tutor.sandbox.take() {
                    (self.session, self.pace.paused) = (sandbox, false);
                    (self.scene, self.refreshed_at) = Default::default();
                }
            }
        }
    }

    /// Starts a lesson where the learner left it.
    pub fn begin(&mut self, source: Source) -> Result<(), Message> {
        let (seed, epoch) = (self.tutor.seed, self.tutor.epoch);
        let mut record =
            self.tutor.progress().progress.lessons.get(&source.slug).cloned().unwrap_or_default();
        let index = record.next_stage(&source.lesson);
        // A challenge takes a new form each time that it is begun.
        let is_drawn = index == 0 && !source.lesson.vary.is_empty();
        record.seed = seed.unwrap_or(if is_drawn {
            epoch.millis().cast_unsigned() / 1000 % 10_000
        } else {
            record.seed
        });
        self.begin_at(source, record, index)
    }

    fn begin_at(&mut self, source: Source, record: Record, index: usize) -> Result<(), Message> {
        let (attempt, timeline) = Attempt::open(Arc::new(source), record, index, self.tutor.epoch)?;
        let earlier = std::mem::replace(&mut self.session, Session::new(timeline, Some(attempt)));
        if earlier.lesson.is_none() {
            self.tutor.sandbox = Some(earlier);
        }
        (self.tutor.shown, self.scene, self.is_new) = Default::default();
        self.refresh();
        Ok(())
    }

    /// Stays at the same stage. A file with mistakes leaves the lesson as it was.
    pub(super) fn reload(&mut self, path: &str) {
        let reloaded = open_lesson(path).and_then(|source| {
            let Some(attempt) =
                self.session.lesson.as_ref().filter(|own| own.source.slug == source.slug)
            else {
                return Ok(());
            };
            let stages = &source.lesson.stages;
            let same = stages.iter().position(|stage| stage.id == attempt.stage().id);
            let (record, index) =
                (attempt.record.clone(), same.unwrap_or(attempt.index.min(stages.len() - 1)));
            self.begin_at(source, record, index).map_err(|why| vec![why])
        });
        self.tell_all(reloaded.err().unwrap_or_else(|| vec![msg!("tutor.reloaded", path)]));
    }

    fn tell_all(&mut self, mistakes: Vec<Message>) {
        if !mistakes.is_empty() {
            let lines: Vec<_> = mistakes.iter().map(Message::to_string).collect();
            self.tell(msg!("lesson.problem", problem = lines.join("\n")));
        }
    }

    /// Saves progress and turns the page, if the lesson has moved on.
    pub(super) fn follow_the_lesson(&mut self) {
        if let Some(attempt) = &self.session.lesson
            && self.tutor.shown != Some((attempt.index, attempt.phase))
        {
            let earlier = self.tutor.shown.replace((attempt.index, attempt.phase));
            self.tutor.progress().record(&attempt.source.slug, &attempt.record);
            // After a remark the learner goes on with a task that they have read already.
            self.tutor.is_folded =
                matches!((earlier, attempt.phase), (Some((_, Phase::Remark(_))), Phase::Act));
            (self.tutor.scroll, self.tutor.is_reviewing) = (0, false);
            if attempt.phase != Phase::Act {
                self.zoom = None;
            }
            if earlier.is_none_or(|(index, _)| index != attempt.index) {
                self.set_the_stage();
            }
        }
        if let Some(warning) = self.tutor.progress.as_mut().and_then(|file| file.warning.take()) {
            self.tell(warning);
        }
    }

    /// For when the lesson has put another run in place of the one on screen.
    fn set_the_stage(&mut self) {
        self.session.forget_the_run();
        let Some(attempt) = &self.session.lesson else { return };
        let (stage, objects) = (attempt.stage(), self.session.timeline.view().objects);
        (self.pace.paused, self.scene.focus) = (stage.paused, Focus::Workload);
        (self.refreshed_at, self.steps, self.zoom) = Default::default();
        self.scene.selector = stage.selector.as_ref().map(|text| attempt.fill(text).into());
        self.scene.look_through(stage.view, objects);
        let name = attempt.fill(stage.select.as_deref().unwrap_or_default());
        self.scene.controller = name.strip_prefix("controller/").map(String::from);
        let key = name
            .split_once('/')
            .and_then(|(kind, name)| Some(Key::new(objects.kind_called(kind)?, "default", name)));
        if let Some(object) = key.and_then(|key| objects.object(&key)) {
            self.scene.select(object, objects);
        }
    }

    fn with_lesson<T>(
        &mut self,
        change: impl FnOnce(&mut Attempt, &mut Timeline) -> Result<T, Message>,
    ) -> Result<T, Message> {
        let attempt = self.session.lesson.as_mut().ok_or_else(|| msg!("tutor.no-hint"))?;
        change(attempt, &mut self.session.timeline)
    }

    /// `None` if the key is not the lesson's.
    pub(super) fn lesson_key(&mut self, key: KeyEvent) -> Option<Result<(), Message>> {
        let attempt = self.session.lesson.as_mut()?;
        let (phase, is_open) = (attempt.phase, !self.tutor.is_folded);
        let lists = is_open
            && attempt.stage().predict.is_some()
            && matches!(phase, Phase::Predict | Phase::Passed);
        if let (KeyCode::Char(digit @ '1'..='9'), true) = (key.code, lists) {
            self.pick(digit as usize - '1' as usize);
            return Some(Ok(()));
        }
        let tables = [&keys::LESSON, keys::of_view(self.scene.lens), &keys::MAIN];
        match (tables.into_iter().find_map(|table| keys::action(table, key))?, phase) {
            (Action::Proceed, Phase::Act) if is_open => self.tutor.is_folded = true,
            (Action::Proceed, Phase::Act) => return None,
            (Action::Proceed | Action::Text, _) if !is_open => self.tutor.is_folded = false,
            (Action::Proceed, Phase::Takeaway) => self.show_syllabus(),
            (Action::Proceed, _) => return Some(self.proceed()),
            (Action::Pause, Phase::Remark(_)) => {
                return Some(self.proceed().map(|()| self.pace.paused = false));
            }
            (action @ (Action::StepForward | Action::Skip), Phase::Remark(_)) => {
                return Some(
                    self.proceed()
                        .and_then(|()| if self.is_acting() { self.act(action) } else { Ok(()) }),
                );
            }
            (Action::Text, _) => {
                let content = Page::Notebook {
                    title: attempt.source.lesson.title.clone(),
                    text: attempt.notebook(),
                };
                self.overlay = Some(Overlay::Page { content, scroll: usize::MAX });
            }
            (Action::Hint, Phase::Act) => return Some(self.help()),
            (Action::Hint, _) => return Some(Err(msg!("tutor.no-hint"))),
            (Action::Restart, _) => return Some(self.restart()),
            (Action::ShowStep, Phase::Act) if let Some(step) = attempt.before_the_breach() => {
                self.session.rewind(step);
                self.pace.paused = true;
            }
            (Action::ShowStep, _) => return Some(self.review()),
            (Action::Close, _) if is_open && self.zoom.is_none() => self.tutor.is_folded = true,
            (Action::Scroll(by), _) if self.layout.lesson_overflows => {
                self.tutor.scroll = self.tutor.scroll.saturating_add_signed(by * 5)
            }
            (Action::Along(by), _) if lists => {
                let answer = &mut attempt.answer;
                let row = answer
                    .cursor()
                    .map_or(0, |row| row.saturating_add_signed(by).min(answer.listed.len() - 1));
                answer.point_at(row);
                self.tutor.follows = true;
            }
            (Action::Pause, Phase::Predict) if lists => {
                let row = attempt.answer.row;
                self.pick(row);
            }
            (action, Phase::Predict) if action.moves_the_cluster() => {
                return Some(Err(msg!("tutor.predict-first")));
            }
            (
                Action::StepForward | Action::StepBack | Action::Skip | Action::Pause | Action::Why,
                Phase::Act,
            ) => {
                self.tutor.is_folded = true;
                return None;
            }
            _ => return None,
        }
        Some(Ok(()))
    }

    pub(super) fn pick(&mut self, row: usize) {
        let Some(attempt) = &mut self.session.lesson else { return };
        self.tutor.follows = true;
        attempt.answer.toggle(row);
    }

    fn proceed(&mut self) -> Result<(), Message> {
        let Some(attempt) = &mut self.session.lesson else { return Ok(()) };
        let locks_in = attempt.phase == Phase::Predict;
        let notice = attempt.proceed(&mut self.session.timeline)?;
        if locks_in {
            self.set_the_stage();
        }
        self.session.poll();
        self.tell_all(Vec::from_iter(notice));
        Ok(())
    }

    fn restart(&mut self) -> Result<(), Message> {
        self.with_lesson(Attempt::restart)?;
        self.tutor.shown = None;
        self.tell(msg!("tutor.restarted"));
        Ok(())
    }

    fn help(&mut self) -> Result<(), Message> {
        if self.with_lesson(|attempt, timeline| {
            attempt.give_help(timeline).map(|()| attempt.shows_solution())
        })? {
            self.set_the_stage();
            self.pace.paused = false;
            let solution =
                self.session.lesson.as_ref().map(|attempt| attempt.fill(&attempt.stage().solution));
            self.session.echo(&solution.unwrap_or_default());
        }
        (self.tutor.is_folded, self.tutor.follows, self.zoom) = (false, true, None::<Pane>);
        Ok(())
    }

    /// Goes back to the step that settled the prediction.
    fn review(&mut self) -> Result<(), Message> {
        let step = self
            .session
            .lesson
            .as_ref()
            .and_then(Attempt::settling_step)
            .ok_or_else(|| msg!("tutor.no-step"))?;
        self.session.timeline.catch_up();
        self.session.rewind(step);
        (self.pace.paused, self.tutor.is_reviewing, self.tutor.is_folded) = (true, true, true);
        self.steps = Default::default();
        Ok(())
    }

    /// The command that the first open goal spells out.
    pub(super) fn suggestion(&self) -> Option<String> {
        let attempt = self.session.lesson.as_ref()?;
        if let Some(text) =
            attempt.stage().explain.as_ref().filter(|_| attempt.phase == Phase::Explain)
        {
            // The prompt covers the page, so each of its commands is offered in turn.
            let commands = commands_in(&attempt.fill(text));
            let typed = self.session.console.iter().filter(|(stream, _)| stream.is_none());
            let is_new =
                |own: &String| !typed.clone().any(|(_, line)| line.trim().ends_with(own.as_str()));
            return commands.into_iter().find(is_new);
        }
        let goal = attempt
            .checklist(self.session.now())
            .into_iter()
            .find(|mark| mark.standing == Standing::Open && self.is_acting())?;
        let commands = commands_in(&goal.caption);
        (!commands.is_empty()).then(|| commands.join("; "))
    }
}
