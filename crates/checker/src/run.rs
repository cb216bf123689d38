//! Playing one run, and reading how it ended.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use api::kinds::{PodExt, PodSummary};
use api::{Key, Meta, Object, Pod, Reason, scale_of};
use engine::addons::script::Scripted;
use engine::timeline::Timeline;
use engine::trace::{Actor, Note, Step};
use shell::{Environment, Folder, Job, Mode, Output, Progress, Script};
use text::{Message, msg};

/// A run that takes more steps than this will never come to rest.
const MOST_STEPS: u64 = 3_000;

/// What a pod's status says while one of its containers cannot be made.
const OBSTACLES: [&str; 3] = ["Image", "CreateContainer", "RunContainer"];

/// By the plural of the kind.
pub type Counts = BTreeMap<&'static str, u64>;

pub struct Run {
    pub timeline: Timeline,
    /// The object that the script looks after.
    subject: Key,
    /// The first mistake that the script made, or the first invalid object that it sent.
    pub error: Option<Message>,
    pub first_write: Option<Message>,
    /// The first write that it made to the spec of the subject.
    pub spec_write: Option<Message>,
    pub is_at_rest: bool,
}

impl Run {
    pub fn play(timeline: Timeline, subject: &Key, commands: &str) -> Self {
        let mut job = Job::new(Script::parse(commands).unwrap_or_default(), Mode::KeepGoing);
        let (mut folder, mut environment) = (Folder::default(), Environment::default());
        let last = timeline.cluster().position() + MOST_STEPS;
        let mut run = Self {
            timeline,
            subject: subject.clone(),
            error: None,
            first_write: None,
            spec_write: None,
            is_at_rest: true,
        };
        while run.error.is_none()
            && run.is_at_rest
            && let Progress::Waiting(until) =
                job.poll(&mut run.timeline, &mut folder, &mut environment, &mut Output::new())
        {
            if run.timeline.advance(until)
                && let Some(step) = run.timeline.view().steps.back().cloned()
                && step.actor == Actor::Controller(Scripted::NAME)
            {
                run.inspect(&step);
            }
            run.is_at_rest = run.timeline.cluster().position() < last;
        }
        run
    }

    fn inspect(&mut self, step: &Step) {
        let spec =
            |side: &Option<Object>| side.as_ref().map(|object| object.json()["spec"].clone());
        for note in &step.notes {
            let is_an_error = match note {
                Note::Refused(status) => {
                    matches!(status.reason, Reason::Invalid | Reason::BadRequest)
                }
                _ => matches!(note, Note::Error(_)),
            };
            if is_an_error {
                self.error.get_or_insert_with(|| note.words());
            }
            if let Note::Write(change, _) = note {
                self.first_write.get_or_insert_with(|| note.words());
                if *change.object().key() == self.subject && spec(&change.old) != spec(&change.new)
                {
                    self.spec_write.get_or_insert_with(|| note.words());
                }
            }
        }
    }

    pub fn subject(&self) -> Option<&Object> {
        self.timeline.cluster().store().object(&self.subject)
    }

    /// How many living objects of each kind the subject controls.
    pub fn children(&self) -> Counts {
        let (store, mut counts) = (self.timeline.cluster().store(), Counts::new());
        for child in self.subject().into_iter().flat_map(|subject| store.dependents(subject.uid()))
        {
            if child.typed().map_or(!child.is_being_deleted(), Pod::is_active) {
                *counts.entry(child.kind().plural).or_default() += 1;
            }
        }
        counts
    }

    /// Names a pod under the subject, however far down, that cannot start or keeps failing.
    pub fn broken_pod(&self) -> Option<Message> {
        let (store, mut to_visit) = (self.timeline.cluster().store(), vec![self.subject()?]);
        // Owners may form a circle.
        let mut seen = BTreeSet::new();
        while let Some(object) = to_visit.pop() {
            to_visit.extend(store.dependents(object.uid()).filter(|it| seen.insert(it.uid())));
            let Some(pod) = object.typed::<Pod>().filter(|it| it.is_active()) else { continue };
            let PodSummary { status, restarts, .. } = PodSummary::of(pod);
            if OBSTACLES.iter().any(|it| status.contains(it)) || (restarts > 0 && !pod.is_ready()) {
                return Some(msg!("check.broken-pod", pod = pod.name(), status));
            }
        }
        None
    }

    pub fn pods(&self) -> u64 {
        self.children().get("pods").copied().unwrap_or(0)
    }

    /// The scale subresource, if the kind has one.
    pub fn scale(&self) -> Option<Value> {
        scale_of(self.subject()?).ok()
    }

    /// The status without its observed generation, which depends on how many changes led to it.
    pub fn status(&self) -> Value {
        let status = self.subject().map(|subject| subject.json()["status"].clone());
        let mut status = status.unwrap_or_default();
        if let Some(fields) = status.as_object_mut() {
            fields.remove("observedGeneration");
        }
        status
    }
}
