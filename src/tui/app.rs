//! The screen's state, and how events change it.

use std::io;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind};

use tui_input::backend::crossterm::EventHandler;

use super::demos::Demo;
use super::draw::Layout;
use super::editor::Editor;
use super::keymap::pressed;
use super::keys::{self, Action};
use super::look::Look;
use super::overlay::{Overlay, Verdict};
use super::pace::{Pace, is_a_flood};
use super::prompt::Prompt;
use super::remote::Remote;
use super::scene::{Focus, Scene};
use super::session::Session;
use super::tutor::Tutor;
use engine::cluster::World;
use engine::timeline::Timeline;
use engine::trace::Step;
use lesson::Lens;
use net::serve::Server;
use shell::{Output, Question, Stream, Writing};
use text::command_line;
use text::{Language, Message, msg};

const NOTICE_TIME: Duration = Duration::from_secs(8);

pub struct App {
    pub look: Look,
    pub(super) session: Session,
    pub(super) pace: Pace,
    pub(super) scene: Scene,
    pub(super) prompt: Prompt,
    pub(super) tutor: Tutor,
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
    /// The steps for which `scene` and `foreseen` were worked out.
    pub(super) refreshed_at: Option<u64>,
    foreseen_at: Option<u64>,
    pub(super) is_flooded: bool,
    /// Whether the person has an editor of their own. If not, ours is used.
    pub(super) has_editor: bool,
    pub(super) has_quit: bool,
    /// The script that is loaded again when it is saved.
    controller: Option<String>,
    pub(super) server: Option<(Server, Message)>,
    pub(super) remote: Option<Remote>,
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
    pub fn open(world: World, demo: Demo, files: &[String]) -> Result<Self, Output> {
        let mut session = Session::new(Timeline::new(world), None);
        let command = if files.is_empty() { demo.script() } else { apply_command(files) };
        let (status, output) = session.finish(&command);
        if status != 0 {
            return Err(output.into_iter().filter(|(stream, _)| *stream != Stream::Out).collect());
        }
        output
            .into_iter()
            .filter(|_| !files.is_empty())
            .for_each(|(stream, text)| session.report(stream, text));
        let mut app = Self::on(session);
        if files.is_empty() {
            demo.frame(&mut app.scene, app.session.timeline.view().objects);
        }
        app.refresh();
        Ok(app)
    }

    pub(super) fn on(mut session: Session) -> Self {
        session.dialogue().is_attended = true;
        let (scene, prompt, overlay, zoom, steps, foreseen, notice, layout, refreshed_at) =
            Default::default();
        let (look, has_editor, has_quit, controller, server, remote) = Default::default();
        let (pace, tutor) = (Pace::new(0), Tutor::new(session.timeline.cluster().world().epoch));
        Self {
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
            foreseen_at: None,
            is_flooded: false,
            tutor,
            look,
            has_editor,
            is_new: true,
            has_quit,
            controller,
            server,
            remote,
        }
    }

    /// Starts a scripted controller, which is then seen at its work.
    pub fn with_controller(mut self, path: Option<&str>) -> Result<Self, Output> {
        let Some(path) = path else { return Ok(self) };
        let (status, output) = self.session.finish(&load_command(path));
        if status != 0 {
            return Err(output);
        }
        output.into_iter().for_each(|(stream, text)| self.session.report(stream, text));
        self.controller = Some(path.into());
        self.refresh();
        Ok(self)
    }

    #[cfg(test)]
    pub fn tick(&mut self, elapsed: Duration) {
        self.tick_until(elapsed, &|| false);
    }

    pub(super) fn tick_until(&mut self, elapsed: Duration, is_due: &dyn Fn() -> bool) {
        if let Some(attempt) = &mut self.session.lesson {
            attempt.stopwatch.run(elapsed);
        }
        match self.remote {
            Some(_) => self.follow_the_real_cluster(),
            None => self.pace.play(&mut self.session, elapsed, is_due),
        }
        self.notice = self
            .notice
            .take()
            .and_then(|notice| Some(Notice { left: notice.left.checked_sub(elapsed)?, ..notice }));
        self.refresh();
    }

    #[cfg(test)]
    pub fn timeline(&self) -> &engine::timeline::Timeline {
        &self.session.timeline
    }

    #[cfg(test)]
    pub fn lesson(&self) -> &lesson::Attempt {
        self.session.lesson.as_ref().expect("a lesson is open")
    }

    pub(super) fn idle_time(&self) -> Duration {
        let least = Duration::from_secs(self.look.reduced_motion.into());
        self.pace.idle_time(&self.session).max(least)
    }

    pub fn handle(&mut self, event: Event) {
        if let Some(attempt) = &mut self.session.lesson {
            attempt.stopwatch.notice_input();
        }
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Mouse(mouse) => self.mouse(mouse),
            Event::Paste(text) => match &mut self.overlay {
                Some(Overlay::Menu(menu)) => menu.type_text(&text),
                Some(Overlay::Editor(editor)) => editor.paste(&text),
                None if self.scene.is_typing => {
                    self.scene.selector = Some((self.scene.selector_text() + text.trim()).into())
                }
                _ if self.remote.is_some() => {}
                _ => {
                    (self.overlay, self.prompt.is_open) = (None, true);
                    self.prompt.paste(&text);
                }
            },
            _ => {}
        }
        self.refresh();
    }

    /// Whether the clock stands still, at the person's wish or at a lesson's.
    pub(super) fn is_still(&self) -> bool {
        self.pace.paused || self.session.is_held()
    }

    pub(super) fn answer(&mut self, answer: io::Result<bool>) {
        self.session.dialogue().answer(answer);
        self.session.poll();
        self.refreshed_at = None;
        self.refresh();
    }

    /// A watched file is a lesson to reload, or a manifest or a controller for the sandbox.
    pub(super) fn notice_save(&mut self, path: &str) {
        self.notice = None;
        if self.tutor.file.is_some() {
            self.reload(path);
        } else if self.session.lesson.is_none() {
            let is_script = self.controller.as_deref() == Some(path);
            self.run(&if is_script { load_command(path) } else { apply_command(&[path.into()]) });
        }
        self.refresh();
    }

    pub(super) fn run(&mut self, command: &str) {
        if self.remote.is_some() {
            return self.propose(command);
        }
        self.prepare_for_input();
        self.session.start(command);
    }

    pub(super) fn prepare_for_input(&mut self) {
        self.leave_the_script();
        self.tutor.is_folded |= self.is_acting();
        (self.is_new, self.steps.scroll, self.refreshed_at) = (false, 0, None);
    }

    pub(super) fn refresh(&mut self) {
        if std::mem::take(&mut self.session.is_another_run) {
            (self.scene, self.steps, self.refreshed_at) = Default::default();
        }
        self.follow_the_lesson();
        self.offer_an_editor();
        self.pace.follow(&self.session, self.scene.lens == Lens::ControlPlane);
        if self.refreshed_at.replace(self.session.position()) != Some(self.session.position()) {
            self.scene.update(self.session.timeline.view().objects);
            self.scene.skip_the_dying();
            (self.foreseen, self.foreseen_at) = (None, None);
        }
        // Looking ahead takes the steps twice.
        self.is_flooded = !self.is_still() && is_a_flood(&self.session);
        if !self.is_flooded
            && self.foreseen_at.replace(self.session.position()) != self.refreshed_at
        {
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

    fn offer_an_editor(&mut self) {
        if let Some(Question::Edit(path)) = self.session.question().cloned()
            && !self.has_editor
            && !matches!(self.overlay, Some(Overlay::Editor(_)))
        {
            match Editor::open(path, self.session.host()) {
                Ok(editor) => self.overlay = Some(Overlay::Editor(editor.into())),
                Err(error) => self.answer(Err(error)),
            }
        }
    }

    pub(super) fn tell(&mut self, words: Message) {
        self.notice = Some(Notice { text: words.to_string(), is_error: false, left: NOTICE_TIME });
    }

    fn key(&mut self, key: KeyEvent) {
        self.notice = None;
        if let Some(Question::Overwrite(_)) = self.session.question() {
            self.answer(Ok(matches!(pressed(key), Some(KeyCode::Char('y' | 'Y')))));
        } else if self.clicker(key) {
            self.tutor.scroll = 0;
        } else if matches!(self.overlay, Some(Overlay::Syllabus(_)))
            && keys::action(&keys::MAIN, key) == Some(Action::NextLanguage)
        {
            self.speak(Language::current().next());
        } else if let Some(overlay) = &mut self.overlay {
            let verdict = overlay.handle(key, self.layout.page_height);
            self.follow(verdict);
        } else if self.prompt.is_open {
            self.prompt_key(key);
        } else if let Some(input) = self.scene.selector.as_mut().filter(|_| self.scene.is_typing) {
            let leaves = matches!(
                keys::action(&keys::PROMPT, key),
                Some(Action::Submit | Action::Close | Action::Interrupt)
            );
            if leaves {
                self.scene.is_typing = false;
            } else {
                input.handle_event(&Event::Key(key));
            }
        } else {
            let main = |app: &mut Self| {
                let action = keys::action(keys::of_view(app.scene.lens), key)
                    .or(keys::action(&keys::MAIN, key));
                action.map(|action| app.act(action))
            };
            if let Some(Err(why)) = self.lesson_key(key).or_else(|| main(self)) {
                self.tell(why);
            }
        }
    }

    pub(super) fn follow(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Stay => {}
            Verdict::Close => self.overlay = None,
            Verdict::Consent => self.consent(),
            Verdict::Quit => self.has_quit = true,
            Verdict::Run(command) => self.choose(&command),
            Verdict::Go(destination) => self.go_to(destination),
            Verdict::Ask(index) => self.ask_about(index),
            Verdict::Jump(step) => {
                self.overlay = None;
                self.jump(step).unwrap_or_else(|why| self.tell(why));
            }
            Verdict::Type(command) => {
                (self.overlay, self.prompt.is_open) = (None, true);
                self.prompt.set(&command);
            }
            Verdict::Edited(saved) => {
                let host = self.session.host();
                match saved
                    .map_or(Ok(None), |(path, text)| host.write(&path, &text, Writing::Replace))
                {
                    Ok(note) => {
                        self.overlay = None;
                        self.answer(Ok(true));
                        note.into_iter().for_each(|words| self.tell(words));
                    }
                    // The editor stays open, so that the text is not lost.
                    Err(why) => self.tell(msg!("editor.unsaved", why)),
                }
            }
        }
    }

    pub(super) fn choose(&mut self, command: &str) {
        self.overlay = None;
        // What happens next to a pod or its set happens to the workload.
        if self.scene.selected().is_none_or(|own| own.kind().pod_spec.is_some()) {
            self.scene.focus = Focus::Workload;
        }
        self.run(command);
    }
}

fn apply_command(files: &[String]) -> String {
    let flags = files.iter().flat_map(|file| ["-f", file]);
    command_line(&["kubectl", "apply"].into_iter().chain(flags).collect::<Vec<_>>())
}

fn load_command(path: &str) -> String {
    command_line(&["controller", "load", path])
}
