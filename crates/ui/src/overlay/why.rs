//! The page that `w` opens: whom it asks about, and moving among the links of the answer.

use crate::action::Action;
use crate::app::App;
use crate::overlay::{Overlay, Response};
use crate::scene::Focus;
use api::{Meta, Object, Pod};
use engine::why::{Row, Subject, is_deletion, why};
use lesson::Lens;
use text::{Message, msg};

pub struct WhyPage {
    pub subjects: Vec<Subject>,
    pub index: usize,
    pub rows: Vec<Row>,
    /// The row that Enter acts on.
    pub cursor: usize,
}

impl WhyPage {
    pub fn step(&mut self, by: isize) {
        let last = self.rows.len().saturating_sub(1);
        self.cursor = self.cursor.saturating_add_signed(by).min(last);
        if let Some(Row::Heading(_)) = self.rows.get(self.cursor) {
            self.cursor = if by < 0 && self.cursor > 0 {
                self.cursor - 1
            } else {
                (self.cursor + 1).min(last)
            };
        }
    }

    pub fn choose(&self, row: usize) -> Response {
        match self.rows.get(row) {
            Some(Row::Link { step, .. }) => Response::Jump(*step),
            Some(Row::Command(command)) => Response::Type(command.clone()),
            _ => Response::Stay,
        }
    }

    pub fn handle(&self, action: Action) -> Option<Response> {
        match action {
            Action::Workload(by) | Action::Across(by) => Some(Response::Ask(
                (self.index as isize + by).rem_euclid(self.subjects.len() as isize) as usize,
            )),
            Action::Unfold => Some(self.choose(self.cursor)),
            Action::Why => Some(Response::Close),
            _ => None,
        }
    }
}

impl App {
    /// Offers the selection, the pod under the cursor, the pod that was last deleted, and the latest step.
    pub(crate) fn ask_why(&mut self) -> Result<(), Message> {
        let view = self.session.timeline.view();
        let writes = view.steps.iter().rev().flat_map(|step| step.writes());
        let deleted = writes
            .filter(|write| write.object().key().is::<Pod>())
            .find(|write| is_deletion(write));
        let candidates = self.scene.selected().into_iter().chain(&self.scene.cursor);
        let mut objects: Vec<&Object> = Vec::new();
        for object in candidates.chain(deleted.map(|write| write.object())) {
            if objects.iter().all(|known| known.uid() != object.uid()) {
                objects.push(object);
            }
        }
        let step = view
            .steps
            .iter()
            .rfind(|step| self.stops_at(step))
            .map(|step| Subject::Step(step.number));
        // Someone who is going step by step, and has picked nothing, is asking about the step.
        let is_stepping = (self.pace.paused && self.scene.focus == Focus::Workload)
            || self.scene.lens == Lens::ControlPlane;
        let index = if is_stepping && step.is_some() { objects.len() } else { 0 };
        let subjects =
            Vec::from_iter(objects.into_iter().cloned().map(Subject::Object).chain(step));
        if subjects.is_empty() {
            return Err(msg!("notice.no-workload"));
        }
        self.overlay = Some(Overlay::Why(WhyPage { subjects, index, rows: Vec::new(), cursor: 0 }));
        self.ask_about(index);
        Ok(())
    }

    pub(crate) fn ask_about(&mut self, index: usize) {
        if let Some(Overlay::Why(page)) = &mut self.overlay {
            (page.index, page.cursor) = (index, 0);
            page.rows = why(&page.subjects[index], &self.session.timeline).0;
            page.step(0);
        }
    }
}
