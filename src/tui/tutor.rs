//! The screen's side of a lesson: beginning one, and what changes on screen as it moves on.

mod keys;

use std::path::PathBuf;
use std::sync::Arc;

use super::app::App;
use super::overlay::Overlay;
use super::presenter::Talk;
use super::scene::Focus;
use super::session::Session;
use super::syllabus::{Destination, Syllabus};
use crate::host::{ProgressFile, open_lesson};
use api::{Key, Time};
use lesson::{Attempt, Framing, Phase, Record, Source, built_in};
use text::{Language, Message, msg};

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
    /// The drills that are still to come, the next one last.
    pub queue: Vec<Source>,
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
            queue: Vec::new(),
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
        let index = if source.lesson.drill { 0 } else { record.next_stage(&source.lesson) };
        // A challenge takes a new form each time that it is begun.
        let is_drawn = index == 0 && (!source.lesson.vary.is_empty() || source.lesson.drill);
        record.seed = seed.unwrap_or(if is_drawn {
            epoch.millis().cast_unsigned() / 1000 % 10_000
        } else {
            record.seed
        });
        self.begin_at(source, record, index)
    }

    pub(super) fn put_the_sandbox_aside(&mut self, session: Session) {
        let earlier = std::mem::replace(&mut self.session, session);
        if earlier.lesson.is_none() && earlier.talk.is_none() {
            self.tutor.sandbox = Some(earlier);
        }
    }

    pub(super) fn sandbox(&mut self) -> Option<&mut Session> {
        let is_on_screen = self.session.lesson.is_none() && self.session.talk.is_none();
        let sandbox =
            if is_on_screen { Some(&mut self.session) } else { self.tutor.sandbox.as_mut() };
        sandbox.filter(|_| self.remote.is_none())
    }

    /// Changes the words, and nothing else.
    pub(super) fn speak(&mut self, language: Language) {
        language.speak();
        if let Some(attempt) = &mut self.session.lesson {
            let name = self
                .tutor
                .file
                .as_ref()
                .filter(|_| built_in(&attempt.source.slug).is_none())
                .unwrap_or(&attempt.source.slug);
            // A file that has been changed meanwhile is for the watcher to load.
            if let Some(mut source) =
                open_lesson(name).ok().filter(|own| own.outline == attempt.source.outline)
            {
                source.lesson.drill = attempt.source.lesson.drill;
                attempt.source = source.drawn(attempt.record.seed).into();
            }
        }
        self.session.talk.iter_mut().for_each(Talk::translate);
        if let Some(Overlay::Syllabus(earlier)) = &self.overlay {
            let index = earlier.index;
            self.show_syllabus();
            self.overlay.iter_mut().for_each(|own| own.scroll(index as isize));
        }
    }

    fn begin_at(&mut self, source: Source, record: Record, index: usize) -> Result<(), Message> {
        let (attempt, timeline) =
            Attempt::open(Arc::new(source.drawn(record.seed)), record, index, self.tutor.epoch)?;
        self.put_the_sandbox_aside(Session::new(timeline, Some(attempt)));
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
            let source = source.drawn(attempt.record.seed);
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
        if let Some(attempt) = &mut self.session.lesson
            && std::mem::take(&mut attempt.is_unsaved)
        {
            self.tutor.progress().record(&attempt.source.slug, &attempt.record);
        }
        if let Some(attempt) = &self.session.lesson
            && self.tutor.shown != Some((attempt.index, attempt.phase))
        {
            let earlier = self.tutor.shown.replace((attempt.index, attempt.phase));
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
        if attempt.source.lesson.drill {
            self.session.console.clear();
        }
        self.pace.paused = attempt.stage().paused && !self.session.timeline.is_veiled;
        (self.refreshed_at, self.steps, self.zoom) = Default::default();
        self.frame(&attempt.framing());
    }

    pub(super) fn frame(&mut self, framing: &Framing) {
        let objects = self.session.timeline.view().objects;
        (self.scene.focus, self.scene.selector) =
            (Focus::Workload, framing.selector.clone().map(Into::into));
        self.scene.look_through(framing.view, objects);
        self.scene.controller = framing.select.strip_prefix("controller/").map(String::from);
        let key = framing
            .select
            .split_once('/')
            .and_then(|(kind, name)| Some(Key::new(objects.kind_called(kind)?, "default", name)));
        if let Some(object) = key.and_then(|key| objects.object(&key)) {
            self.scene.select(object, objects);
        }
    }
}
