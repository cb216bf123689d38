//! What every pane is drawn from.

use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::time::Duration;

use ratatui::style::Style;

use super::spans::{Spans, span};
use super::style::STRONG;
use crate::app::App;
use crate::bindings::Binding;
use crate::scene::Scene;
use api::Key;
use engine::timeline::View;
use engine::trace::Step;
use text::{Language, Message, Part};

/// How long, on the cluster's clock, what a step touched stays marked.
const MARK_TIME: Duration = Duration::from_millis(1500);

pub struct Context<'a> {
    pub app: &'a App,
    pub scene: &'a Scene,
    pub view: View<'a>,
    /// The latest step that did something, while it is fresh.
    pub latest_step: Option<&'a Step>,
    pub spotlight: Spotlight<'a>,
}

/// The step whose work is marked, and the objects that it touched.
pub struct Spotlight<'a> {
    pub step: Option<&'a Step>,
    pub touched: BTreeSet<&'a Key>,
}

impl<'a> Spotlight<'a> {
    fn on(step: Option<&'a Step>) -> Self {
        let written = step.into_iter().flat_map(Step::writes).map(|change| change.object().key());
        Self { step, touched: written.chain(step.and_then(|step| step.subject.as_ref())).collect() }
    }
}

impl<'a> Context<'a> {
    pub fn new(app: &'a App) -> Self {
        let view = app.timeline().view();
        let is_shown = !app.is_new && !app.session.mode.hides_the_cause();
        let latest_step = view.steps.iter().rfind(|step| !step.is_quiet());
        let latest_step = latest_step.filter(|step| is_shown && view.now - step.time < MARK_TIME);
        // Marks come and go with every step.
        let marked = latest_step.filter(|_| !app.options.appearance.reduced_motion);
        Self { app, scene: &app.scene, view, latest_step, spotlight: Spotlight::on(marked) }
    }

    pub fn hides_the_cause(&self) -> bool {
        self.app.session.mode.hides_the_cause()
    }

    pub fn has_reduced_motion(&self) -> bool {
        self.app.options.appearance.reduced_motion
    }

    pub fn language(&self) -> Language {
        self.app.language()
    }

    pub fn text(&self, message: impl Borrow<Message>) -> String {
        message.borrow().text(self.language())
    }

    /// A sentence with its values stressed.
    pub fn sentence(&self, message: &Message, style: Style) -> Spans {
        let part = |part| match part {
            Part::Words(words) => span(words, style),
            Part::Value(value) => span(value, style.patch(STRONG)),
        };
        message.parts(self.language()).into_iter().map(part).collect()
    }

    /// The label of the key that is usually called so.
    pub fn key(&self, usual: &str) -> String {
        self.app.options.keymap.shown(usual)
    }

    pub fn label(&self, binding: &Binding) -> String {
        self.app.options.keymap.label(binding)
    }
}
