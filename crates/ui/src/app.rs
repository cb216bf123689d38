//! The screen's state, and how events change it.

mod act;
mod editing;
mod explaining;
mod keyboard;
mod mouse;
mod moving;
mod resting_pass;
mod stepping;

use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Position;

use crate::action::Action;
use crate::appearance::Appearance;
use crate::draw::Layout;
use crate::event::{Effect, Event};
use crate::keymap::Keymap;
use crate::mode::{Course, Mode};
use crate::motion::Motion;
use crate::overlay::Overlay;
use crate::pace::{FRAME, Pace, is_a_flood};
use crate::picture::{DOT_TIME, Picture};
use crate::prompt::Prompt;
use crate::scene::{Focus, Scene};
use crate::session::Session;
use crate::tour::Tour;
use api::Key;
use engine::timeline::Timeline;
use engine::trace::Step;
use lesson::{Attempt, Framing, Lens, Library};
use shell::{Folder, Host, Stream};
use text::{Language, Message};

const NOTICE_TIME: Duration = Duration::from_secs(8);

pub struct App {
    pub options: Options,
    /// The run that is on screen, and the mode that it is in.
    pub(crate) session: Session,
    /// Kept as it was while a lesson or a talk is on screen.
    pub(crate) sandbox: Option<Session>,
    pub(crate) course: Course,
    pub(crate) pace: Pace,
    pub(crate) scene: Scene,
    pub(crate) next_step: NextStep,
    pub(crate) prompt: Prompt,
    pub(crate) overlay: Option<Overlay>,
    pub(crate) notice: Option<Notice>,
    pub(crate) zoom: Option<Pane>,
    pub(crate) steps: StepsPane,
    /// Until the first action, the screen says what to press.
    pub(crate) is_untouched: bool,
    pub(crate) tour: Tour,
    /// The term that is being explained is the one nearest to this place.
    pub(crate) term: Option<Position>,
    /// The picture of the last frame, as it is once its motion is over. The next motion starts from
    /// it.
    picture: Arc<Picture>,
    pub(crate) motion: Option<Motion>,
    /// The step that was last animated, and the stop that its request had reached.
    moved_for: (u64, Option<usize>),
    /// What the loop shows between steps.
    pub(crate) resting_pass: Option<Step>,
    /// The selection for which `resting_pass` was worked out, and whether a prediction was open.
    resting_for: Option<(Option<Key>, bool)>,
    /// Where things were in the last frame, for the mouse and the arrows.
    pub(crate) layout: Layout,
    /// The step for which `scene` was worked out.
    pub(crate) refreshed_at: Option<u64>,
    /// Whether the person's own editor is open.
    is_editing: bool,
    pub(crate) effects: Vec<Effect>,
}

/// What the screen is told of the person and of the computer.
#[derive(Clone)]
pub struct Options {
    pub appearance: Appearance,
    pub keymap: Keymap,
    /// It has the language too.
    pub library: Library,
    /// Makes what a sandbox's commands read and write files through.
    pub new_host: fn() -> Box<dyn Host>,
    /// Whether the person has an editor of their own. If not, ours is used.
    pub has_editor: bool,
}

/// In English, with files that live in memory.
impl Default for Options {
    fn default() -> Self {
        Self {
            appearance: Appearance::default(),
            keymap: Keymap::default(),
            library: Library::default(),
            new_host: || Box::new(Folder::default().with_checker(checker::verdict)),
            has_editor: false,
        }
    }
}

#[derive(Default)]
pub struct NextStep {
    /// The next one that will do something.
    pub step: Option<Step>,
    /// Whether too much is going on to look ahead. Looking ahead computes each step twice.
    pub is_flooded: bool,
    is_known: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Steps,
    Grid,
    Fields,
}

#[derive(Default)]
pub struct StepsPane {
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
    pub(crate) fn new(mut session: Session, options: Options) -> Self {
        session.host().dialogue_mut().is_attended = true;
        Self {
            options,
            course: Course::new(session.timeline.cluster().world().epoch),
            session,
            sandbox: None,
            pace: Pace::new(0),
            scene: Scene::default(),
            next_step: NextStep::default(),
            prompt: Prompt::default(),
            overlay: None,
            notice: None,
            zoom: None,
            steps: StepsPane::default(),
            is_untouched: false,
            tour: Tour::default(),
            term: None,
            picture: Arc::default(),
            motion: None,
            moved_for: (0, None),
            resting_pass: None,
            resting_for: None,
            layout: Layout::default(),
            refreshed_at: None,
            is_editing: false,
            effects: Vec::new(),
        }
    }

    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        if let Event::Key(_) | Event::Mouse(..) | Event::Paste(_) = event
            && let Some(attempt) = self.session.mode.attempt_mut()
        {
            attempt.stopwatch.notice_input();
        }
        // A key or a click cuts the motion short, so that its effect shows at once.
        if let Event::Key(_) | Event::Mouse(..) = event {
            self.end_motion();
        }
        match event {
            Event::Key(key) => self.key(&key),
            Event::Mouse(mouse, at) => self.mouse(mouse, at),
            Event::Paste(text) => self.paste(&text),
            Event::Drawn(layout) => self.take_layout(*layout),
            Event::FileSaved(path) => self.reload(&path),
            Event::Progress(progress) => self.take_progress(progress),
            Event::Edited(result) => self.finish_editing(result),
            Event::Notice(words) => self.tell(words),
            Event::Note(words) => self.session.note(&words),
        }
        self.conclude()
    }

    /// Lets `elapsed` of real time pass. It takes no more steps once the frame `is_due`.
    pub fn tick(&mut self, elapsed: Duration, is_due: &dyn Fn() -> bool) -> Vec<Effect> {
        if let Some(attempt) = self.session.mode.attempt_mut() {
            attempt.stopwatch.run(elapsed);
        }
        self.run_the_exam_clock(elapsed);
        self.motion = self.motion.take().and_then(|motion| motion.after(elapsed));
        if self.session.mode.is_simulated() {
            self.pace.play(&mut self.session, elapsed, is_due);
        }
        self.notice.take_if(|notice| notice.left < elapsed);
        if let Some(notice) = &mut self.notice {
            notice.left -= elapsed;
        }
        self.conclude()
    }

    /// Whether so much is going on that the next step may write hundreds of objects.
    pub fn is_flooded(&self) -> bool {
        is_a_flood(&self.session)
    }

    /// How long nothing on screen needs to change.
    pub fn idle_time(&self) -> Duration {
        let least = Duration::from_secs(self.options.appearance.reduced_motion.into());
        let picture = if self.motion.is_some() {
            FRAME
        } else if self.picture.has_flow() && !self.is_still() {
            self.pace.real_time(DOT_TIME).max(FRAME)
        } else {
            Duration::MAX
        };
        self.pace.idle_time(&self.session).min(picture).max(least)
    }

    /// Whether the steps are shown as a list, where there is no column for that.
    pub(crate) fn shows_log(&self) -> bool {
        self.steps.unfolded || self.steps.scroll > 0
    }

    /// A drill hides the controllers' work, and a real cluster does not report it.
    pub(crate) fn hides_reconcile_loop(&self) -> bool {
        self.session.mode.hides_the_cause() || !self.session.mode.is_simulated()
    }

    pub fn language(&self) -> Language {
        self.options.library.language
    }

    /// The run that is on screen.
    pub fn timeline(&self) -> &Timeline {
        &self.session.timeline
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.session.mode.attempt()
    }

    pub fn lens(&self) -> Lens {
        self.scene.lens
    }

    /// Whether keys are text just now, and may therefore spell a password.
    pub fn is_typing(&self) -> bool {
        match &self.overlay {
            Some(Overlay::Editor(_) | Overlay::Name(_)) => true,
            Some(Overlay::Menu(menu)) => menu.typed.is_some(),
            _ => self.prompt.is_open || self.scene.is_typing,
        }
    }

    /// Whether a command waits for the person to answer a question or to close an editor.
    pub fn has_a_question(&self) -> bool {
        self.session.question().is_some()
    }

    /// What was typed at the prompt in earlier runs, oldest first.
    pub fn set_history(&mut self, entries: Vec<String>) {
        self.prompt.history = entries;
    }

    /// Whether the clock stands still, at the person's wish or at a lesson's.
    pub(crate) fn is_still(&self) -> bool {
        self.pace.paused || self.session.is_held()
    }

    pub(crate) fn allows(&self, action: Action) -> bool {
        self.session.mode.allows(action).is_ok()
    }

    pub(crate) fn tell(&mut self, words: Message) {
        let text = words.text(self.language());
        self.notice = Some(Notice { text, is_error: false, left: NOTICE_TIME });
    }

    pub(crate) fn run(&mut self, command: &str) {
        if self.session.mode.is_simulated() {
            self.prepare_for_input();
            self.session.start(command);
        } else {
            self.propose(command);
        }
    }

    /// Runs a command whose effects are the workload's, and brings its spec and status back.
    pub(crate) fn run_on_the_workload(&mut self, command: &str) {
        self.overlay = None;
        if self.scene.selected().is_none_or(|object| object.kind().pod_spec.is_some()) {
            self.scene.focus = Focus::Workload;
        }
        self.run(command);
    }

    pub(crate) fn prepare_for_input(&mut self) {
        self.session.mode.notice_input();
        self.is_untouched = false;
        self.steps.scroll = 0;
        self.refreshed_at = None;
    }

    /// Sets the view and the selection that a lesson, a slide or an export asks for.
    pub(crate) fn apply_framing(&mut self, framing: &Framing) {
        let objects = self.session.timeline.view().objects;
        self.scene.focus = Focus::Workload;
        self.scene.selector = framing.selector.clone().map(Into::into);
        self.scene.set_lens(framing.view, objects);
        self.scene.controller = framing.select.strip_prefix("controller/").map(String::from);
        if let Some((kind, name)) = framing.select.split_once('/')
            && let Some(kind) = objects.kind_called(kind)
            && let Some(object) = objects.object(&Key::new(kind, "default", name))
        {
            self.scene.select(object, objects);
        }
    }

    /// For when another run has been put on screen.
    pub(crate) fn reset_panes(&mut self) {
        self.refreshed_at = None;
        self.steps = StepsPane::default();
        self.zoom = None;
        self.picture = Arc::default();
    }

    /// Keeps each scroll within what the frame had room for.
    fn take_layout(&mut self, mut layout: Layout) {
        self.picture = Arc::new(take(&mut layout.picture));
        self.steps.scroll = layout.steps_scroll.unwrap_or(self.steps.scroll);
        (self.prompt.scroll, self.prompt.shift) =
            layout.prompt_scroll.unwrap_or((self.prompt.scroll, self.prompt.shift));
        if let Some(scroll) = layout.lesson_scroll
            && let Some(pane) = self.session.mode.lesson_pane_mut()
        {
            pane.scroll = scroll;
            pane.follows = false;
        }
        match (layout.overlay_scroll, &mut self.overlay) {
            (Some(shown), Some(Overlay::Page { scroll, .. })) => *scroll = shown,
            (Some(shown), Some(Overlay::Editor(editor))) => editor.top = shown,
            _ => {}
        }
        self.layout = layout;
    }

    /// Brings the screen up to date and hands over the pending effects. Every event ends with this.
    /// Call it too once the screen has been set up.
    pub fn conclude(&mut self) -> Vec<Effect> {
        self.refresh();
        take(&mut self.effects)
    }

    /// Brings all that follows from the run up to date.
    pub(crate) fn refresh(&mut self) {
        for run in take(&mut self.session.replaced) {
            self.scene = Scene::default();
            self.steps = StepsPane::default();
            self.refreshed_at = None;
            if let Mode::Sandbox(_) = self.session.mode {
                self.effects.push(Effect::RunReplaced(run.into()));
            }
        }
        self.follow_the_lesson();
        self.offer_an_editor();
        self.pace.follow(&self.session, self.scene.lens == Lens::ControlPlane);
        let position = self.session.position();
        if self.refreshed_at.replace(position) != Some(position) {
            self.scene.update(self.session.timeline.view().objects);
            self.scene.skip_terminating_pod();
            self.next_step = NextStep::default();
            self.resting_for = None;
        }
        if let Mode::Sandbox(sandbox) = &mut self.session.mode
            && position < sandbox.last_set_up_step
        {
            sandbox.last_set_up_step = 0;
        }
        self.start_motion();
        self.next_step.is_flooded = !self.is_still() && is_a_flood(&self.session);
        if !self.next_step.is_flooded && !self.next_step.is_known {
            self.next_step.step = self.session.timeline.foresee();
            self.next_step.is_known = true;
        }
        let subject =
            (self.scene.selected().map(|object| object.key().clone()), self.session.is_asking());
        if self.next_step.is_flooded || self.hides_reconcile_loop() {
            (self.resting_pass, self.resting_for) = (None, None);
        } else if self.resting_for.replace(subject.clone()) != Some(subject) {
            self.resting_pass = self.find_the_resting_pass();
        }
        self.point_out_complaints();
    }

    fn point_out_complaints(&mut self) {
        let mut complaints = take(&mut self.session.console.complaints);
        // There is little room, and a note says more than a refusal that quotes a whole patch.
        complaints.sort_by_key(|(stream, _)| *stream != Stream::Note);
        if !complaints.is_empty() && !self.prompt.is_open {
            let is_error = complaints.iter().any(|(stream, _)| *stream == Stream::Err);
            let text = complaints.into_iter().map(|(_, text)| text).collect();
            self.notice = Some(Notice { text, is_error, left: NOTICE_TIME });
        }
    }
}
