//! What each action does to the screen, or types for the cluster.

use super::actions::Typist;
use super::app::{App, Pane};
use super::keys::Action;
use super::overlay::{Overlay, Page};
use api::Meta;
use engine::controllers::gardens;
use lesson::Lens;
use text::{Language, Message, msg};

impl App {
    fn typist(&self) -> Typist<'_> {
        Typist {
            scene: &self.scene,
            view: self.session.timeline.view(),
            namespace: &self.session.environment.namespace,
        }
    }

    pub(super) fn act(&mut self, action: Action) -> Result<(), Message> {
        if self.session.timeline.is_veiled && action.gives_a_drill_away() {
            return Err(msg!("drill.hidden"));
        }
        self.check_with_the_real_cluster(action)?;
        let is_playing = self.session.is_playing_a_slide();
        match action {
            // Within a slide these only go through its own steps.
            Action::Pause | Action::StepForward if is_playing => {}
            Action::Pause if self.session.talk.is_some() && self.session.is_held() => {
                self.leave_the_script();
                self.pace.paused = true;
            }
            Action::StepForward | Action::StepBack | Action::Skip => self.leave_the_script(),
            _ => {}
        }
        let store = self.session.timeline.view().objects;
        match action {
            Action::Along(by) if self.scene.lens == Lens::Map => {
                self.scene.select_map_row(self.scene.map_row.saturating_add_signed(by), store)
            }
            Action::Along(by) | Action::Across(by) if self.scene.lens == Lens::ControlPlane => {
                self.scene.choose_controller(by, self.session.timeline.view())
            }
            Action::Across(by) if self.scene.lens == Lens::Timeline => self.scrub(by)?,
            Action::Along(by) if self.scene.lens == Lens::Timeline => self.leap(by)?,
            Action::NextLens => {
                let beds = gardens(store).next().map(|_| Lens::Beds);
                let order = [
                    Lens::Owners,
                    Lens::Nodes,
                    Lens::Labels,
                    Lens::Map,
                    Lens::ControlPlane,
                    Lens::Timeline,
                ];
                let view = self.session.timeline.view();
                let order = order.into_iter().filter(|own| match own {
                    Lens::ControlPlane => !view.is_veiled && !view.is_observed(),
                    Lens::Timeline => !view.is_veiled,
                    _ => true,
                });
                let next = order.chain(beds).skip_while(|own| *own != self.scene.lens).nth(1);
                self.scene.look_through(next.unwrap_or_default(), store);
                self.is_new = false;
            }
            Action::Look(lens) => {
                let back = if gardens(store).nth(1).is_some() { Lens::Beds } else { Lens::Owners };
                self.scene.look_through(if self.scene.lens == lens { back } else { lens }, store);
                self.is_new = false;
            }
            Action::NextLanguage => self.speak(Language::current().next()),
            Action::Save => self.save_a_recording()?,
            Action::Why => self.ask_why()?,
            Action::Pull(lever) => self.run(&self.typist().lever(lever)?.command),
            Action::Forecast(weather) => self.run(&self.typist().weather(weather)?),
            Action::TypeSelector => {
                self.scene.selector = Some(self.scene.selector_text().into());
                self.scene.look_through(Lens::Labels, store);
                (self.scene.is_typing, self.is_new) = (true, false);
                self.zoom = self.zoom.filter(|pane| *pane == Pane::Grid);
            }
            Action::Reveal => {
                let secret = self.scene.selected().filter(|own| own.kind().name == "Secret");
                let key = secret
                    .ok_or_else(|| msg!("notice.no-secret", key = crate::tui::keymap::shown("v")))?
                    .key()
                    .clone();
                self.scene.revealed = (self.scene.revealed.as_ref() != Some(&key)).then_some(key);
            }
            Action::Across(by) => self.scene.move_across(by),
            Action::Along(by) => self.scene.move_along(by, self.layout.columns),
            Action::Workload(by) => {
                let next = (self.scene.workload_index() as isize + by)
                    .rem_euclid(self.scene.workloads.len().max(1) as isize);
                self.scene.select_workload(next as usize, store);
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
                let shows_secrets = self.scene.revealed.as_ref() == Some(&key);
                self.overlay = Some(Overlay::page(Page::Yaml { key, shows_secrets }));
            }
            Action::Help => {
                self.overlay = Some(Overlay::page(Page::Help {
                    in_lesson: self.session.lesson.is_some(),
                    lens: self.scene.lens,
                }))
            }
            Action::Pause => self.pace.paused = !self.pace.paused,
            Action::Speed(by) => self.pace.change_speed(by),
            Action::StepForward if self.pace.move_stop(1) => {}
            Action::StepBack if self.pace.move_stop(-1) => {}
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
                self.tutor.is_folded ^= self.session.talk.is_some() && self.zoom.is_none();
                (self.zoom, self.scene.focus, self.steps, self.is_new) = Default::default();
                (self.scene.selector, self.scene.revealed, self.refreshed_at) = Default::default();
            }
            Action::Interrupt if self.session.interrupt() => {}
            Action::Interrupt | Action::Quit => self.has_quit = true,
            Action::Lessons => self.show_syllabus(),
            _ => {}
        }
        Ok(())
    }
}
