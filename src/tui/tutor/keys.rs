//! What the keys do during a lesson.

use crossterm::event::{KeyCode, KeyEvent};

use crate::tui::app::{App, Pane};
use crate::tui::keymap::pressed;
use crate::tui::keys::{self, Action};
use crate::tui::overlay::{Overlay, Page};
use engine::timeline::Timeline;
use lesson::{Attempt, Phase, Standing, commands_in};
use text::{Message, msg};

impl App {
    fn with_lesson<T>(
        &mut self,
        change: impl FnOnce(&mut Attempt, &mut Timeline) -> Result<T, Message>,
    ) -> Result<T, Message> {
        let attempt = self.session.lesson.as_mut().ok_or_else(|| msg!("tutor.no-hint"))?;
        change(attempt, &mut self.session.timeline)
    }

    /// `None` if the key is not the lesson's.
    pub(in crate::tui) fn lesson_key(&mut self, key: KeyEvent) -> Option<Result<(), Message>> {
        let attempt = self.session.lesson.as_mut()?;
        let (phase, is_open) = (attempt.phase, !self.tutor.is_folded);
        let lists = is_open
            && attempt.stage().predict.is_some()
            && matches!(phase, Phase::Predict | Phase::Passed);
        if let (Some(KeyCode::Char(digit @ '1'..='9')), true) = (pressed(key), lists) {
            self.pick(digit as usize - '1' as usize);
            return Some(Ok(()));
        }
        let tables = [&keys::LESSON, keys::of_view(self.scene.lens), &keys::MAIN];
        match (tables.into_iter().find_map(|table| keys::action(table, key))?, phase) {
            (Action::ShowStep, _) if self.session.timeline.is_veiled => {
                return Some(self.act(Action::ShowStep));
            }
            (Action::Proceed, Phase::Act) if is_open => self.tutor.is_folded = true,
            (Action::Proceed, Phase::Act) => return None,
            (Action::Proceed | Action::Text, _) if !is_open => self.tutor.is_folded = false,
            (Action::Proceed, Phase::Takeaway) => match self.tutor.queue.pop() {
                Some(next) => return Some(self.begin(next)),
                None => self.show_syllabus(),
            },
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

    pub(in crate::tui) fn pick(&mut self, row: usize) {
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
        if let Some((calm, soon)) =
            self.session.lesson.as_ref().and_then(|own| Some(own.debrief()?.calm))
        {
            self.session.rewind(calm);
            self.session.advance(soon);
            (self.pace.paused, self.tutor.is_reviewing, self.tutor.is_folded) = (false, true, true);
            return Ok(());
        }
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
    pub(in crate::tui) fn suggestion(&self) -> Option<String> {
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
