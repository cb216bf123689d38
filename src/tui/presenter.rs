//! Giving a talk: two keys go through the slides, and any other leaves them for a while.

use crossterm::event::{KeyCode, KeyEvent};

use super::app::App;
use super::keymap;
use super::session::Session;
use crate::host::open_route;
use api::Time;
use lesson::Slide;
use text::{Message, msg};

pub struct Talk {
    /// What it was opened from, to open it again in another language.
    route: (String, u64, Time),
    pub slides: Vec<Slide>,
    pub index: usize,
    /// Whether the presenter has taken the cluster somewhere else.
    pub is_off_script: bool,
    pub last_key: Option<String>,
}

impl Talk {
    pub fn open(route: &str, seed: u64, epoch: Time) -> Result<Self, Message> {
        let slides = open_route(route, seed, epoch)?;
        Ok(Self {
            route: (route.into(), seed, epoch),
            slides,
            index: 0,
            is_off_script: false,
            last_key: None,
        })
    }

    pub fn slide(&self) -> &Slide {
        &self.slides[self.index]
    }

    pub fn is_playing(&self, position: u64) -> bool {
        !self.is_off_script && position < self.slide().until
    }

    /// Its captions in the language that is now spoken. A route that has since been spoiled keeps the old.
    pub(super) fn translate(&mut self) {
        let (route, seed, epoch) = &self.route;
        let slides =
            open_route(route, *seed, *epoch).ok().filter(|own| own.len() == self.slides.len());
        self.slides = slides.unwrap_or(std::mem::take(&mut self.slides));
    }
}

impl App {
    pub fn present(&mut self, talk: Talk) {
        let session = Session::new((*talk.slide().timeline).clone(), None);
        self.put_the_sandbox_aside(session);
        (self.session.talk, self.is_new) = (Some(talk), false);
        self.session.dialogue().is_attended = true;
        self.show_slide(0, true);
    }

    /// Says whether the key was the clicker's. It notes every key, to show it.
    pub(super) fn clicker(&mut self, key: KeyEvent) -> bool {
        let (position, is_typing) = (self.session.position(), self.prompt.is_open);
        let Some(talk) = &mut self.session.talk else { return false };
        talk.last_key = keymap::pressed(key).map(keymap::name).filter(|_| !is_typing);
        let (index, last) = (talk.index, talk.slides.len() - 1);
        let (index, plays) = match key.code {
            // A page or a menu has its own use for these.
            KeyCode::PageDown | KeyCode::PageUp if self.overlay.is_some() => return false,
            KeyCode::PageDown | KeyCode::PageUp if talk.is_off_script => (index, false),
            KeyCode::PageDown if talk.is_playing(position) => (index, false),
            KeyCode::PageDown if index == last => {
                self.tell(msg!("present.end"));
                return true;
            }
            KeyCode::PageDown => (index + 1, true),
            KeyCode::PageUp => (index.saturating_sub(1), false),
            KeyCode::Home | KeyCode::End if self.overlay.is_none() && !is_typing => {
                let starts = Vec::from_iter((0..=last).filter(|&own| {
                    own == 0 || talk.slides[own - 1].title != talk.slides[own].title
                }));
                let start = if key.code == KeyCode::Home {
                    starts.iter().rfind(|&&own| own < index)
                } else {
                    starts.iter().find(|&&own| own > index)
                };
                (start.copied().unwrap_or(index), false)
            }
            _ => return false,
        };
        self.show_slide(index, plays);
        true
    }

    /// From its beginning if it `plays`, and otherwise as it ends.
    fn show_slide(&mut self, index: usize, plays: bool) {
        self.session.forget_the_run();
        let Some(talk) = &mut self.session.talk else { return };
        let was_framed = talk.index != index
            && !talk.is_off_script
            && talk.slide().framing == talk.slides[index].framing
            && talk.slide().title == talk.slides[index].title;
        (talk.index, talk.is_off_script) = (index, false);
        let slide = talk.slide().clone();
        self.session.timeline = (*slide.timeline).clone();
        self.session.timeline.rewind(if plays { slide.from } else { slide.until });
        (self.pace.paused, self.prompt.is_open, self.tutor.is_folded) = Default::default();
        (self.refreshed_at, self.steps, self.zoom) = Default::default();
        self.pace.forget_the_stop(self.session.position());
        if !was_framed {
            self.frame(&slide.framing);
        }
    }

    /// For anything that moves the cluster, other than the slide's own steps.
    pub(super) fn leave_the_script(&mut self) {
        if let Some(talk) = &mut self.session.talk {
            talk.is_off_script = true;
        }
    }
}
