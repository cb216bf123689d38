//! Answers to "why?": the chain of causes behind a step or an object, and what an object waits for.
//!
//! Nothing here guesses. A link is a step that was taken, and a reason is a controller's own note.

mod requests;
mod waiting;

use crate::cluster::CHAOS;
use crate::progress::may_go_on;
use crate::timeline::{Past, Timeline};
use crate::trace::{Actor, Note, Step, mention};
use api::kinds::PodExt;
use api::time::seconds;
use api::{Change, Meta, Object, Pod, Time};
use text::{Language, Message, msg};

/// A chain that is longer than this is a loop feeding itself.
const LONGEST_CHAIN: usize = 500;

#[derive(Clone)]
pub enum Subject {
    /// It may be gone by now.
    Object(Object),
    Step(u64),
}

#[derive(Clone)]
pub enum Row {
    Heading(Message),
    /// With what woke the step, unless it was a command.
    Link {
        step: u64,
        actor: Actor,
        action: Message,
        cause: Option<Message>,
    },
    Fact(Message),
    /// Where to look, or what to do.
    Command(String),
}

pub struct Answer(pub Vec<Row>);

impl Subject {
    pub fn title(&self) -> Message {
        match self {
            Subject::Object(object) => mention(object),
            Subject::Step(step) => msg!("header.step", step),
        }
    }
}

pub fn why(subject: &Subject, timeline: &Timeline) -> Answer {
    let mut explanation = Explanation { timeline, past: timeline.past(), rows: Vec::new() };
    match subject {
        Subject::Object(object) => explanation.object(object),
        Subject::Step(number) => {
            let step = explanation.past.as_mut().and_then(|past| past.step(*number));
            explanation.chain(msg!("why.step", step = number), step.clone(), None);
            explanation.working(msg!("why.working"), step.as_ref());
        }
    }
    // A chain that was cut short would name the wrong first cause.
    Answer(may_go_on().map_or_else(|words| vec![Row::Fact(words)], |()| explanation.rows))
}

/// Whether a change is the one that asked for an object's deletion.
pub fn is_deletion(Change { old, new }: &Change) -> bool {
    old.as_ref().is_some_and(|old| !old.is_being_deleted())
        && new.as_ref().is_none_or(Meta::is_being_deleted)
}

struct Explanation<'a> {
    timeline: &'a Timeline,
    past: Option<Past<'a>>,
    rows: Vec<Row>,
}

impl Explanation<'_> {
    fn object(&mut self, asked: &Object) {
        let view = self.timeline.view();
        let live = view.objects.object(asked.key()).filter(|live| live.uid() == asked.uid());
        let (object, name) = (live.unwrap_or(asked), mention(asked));
        self.rows
            .extend(live.into_iter().flat_map(|live| requests::of(live, self.timeline.cluster())));
        self.rows
            .extend(live.into_iter().flat_map(|live| waiting::of(live, self.timeline.cluster())));

        let is_own = |change: &Change| change.object().uid() == object.uid();
        let find = |at: Time, is_it: &dyn Fn(&Change) -> bool| {
            let matches = |step: &Step| step.writes().any(|change| is_own(change) && is_it(change));
            self.past.as_ref()?.find(at, matches)
        };
        let meta = object.meta();
        let grace = seconds(meta.deletion_grace_period_seconds.unwrap_or(0));
        let asked_to_go = meta.deletion_timestamp.as_ref().map_or(view.now, |end| {
            Time::default() + ((Time::from(end) - Time::default()).saturating_sub(grace))
        });
        let is_going = live.is_none_or(Meta::is_being_deleted);
        let deletion = is_going.then(|| find(asked_to_go, &is_deletion)).flatten();
        let creation = find(object.created(), &|change| change.old.is_none());
        let placed = object.typed::<Pod>().filter(|pod| pod.node().is_some());
        let binding = placed.and_then(|pod| {
            let at = pod.condition("PodScheduled")?.last_transition_time.as_ref()?;
            find(at.into(), &|change| {
                change.sides::<Pod>().0.is_some_and(|old| old.node().is_none())
            })
        });
        let latest = view.steps.iter().rfind(|step| step.writes().any(is_own));
        let is_told = |step: &&Step| {
            [&deletion, &creation].into_iter().flatten().any(|told| told.number == step.number)
        };
        let latest = latest.filter(|step| !is_told(step) && !is_going).cloned();

        if is_going {
            self.chain(msg!("why.going", object = name), deletion.clone(), Some(object));
            self.working(msg!("why.ranking"), deletion.as_ref());
        }
        // For a pod the question is how it came to be. For the rest it is mostly what has just happened.
        let mut chains = [
            (msg!("why.here", object = name), creation, true),
            (msg!("why.latest"), latest, false),
        ];
        chains.rotate_left(usize::from(!object.key().is::<Pod>()));
        for (heading, step, is_origin) in
            chains.into_iter().filter(|(_, step, is_origin)| *is_origin || step.is_some())
        {
            self.chain(heading, step, Some(object));
            if let Some(node) = placed.and_then(Pod::node).filter(|_| is_origin) {
                self.working(msg!("why.placed", node), binding.as_ref());
            }
        }
    }

    /// From `step` back to the command that began it. Of a step's actions, it names the one that led on.
    fn chain(&mut self, heading: Message, step: Option<Step>, about: Option<&Object>) {
        self.rows.push(Row::Heading(heading));
        let (mut next, mut about) = (step, about.map(|live| live.uid().to_owned()));
        for _ in 0..LONGEST_CHAIN {
            let Some(step) = next else { return self.rows.push(Row::Fact(msg!("why.before"))) };
            let led_on = |note: &&Note| matches!(note, Note::Write(change, _) if Some(change.object().uid()) == about.as_deref());
            let action = step
                .notes
                .iter()
                .filter(led_on)
                .min_by_key(|note| note.is_report())
                .filter(|_| !step.is_input())
                .map_or(step.gist(), Note::words);
            let cause = (!step.is_input()).then(|| step.cause.words());
            self.rows.push(Row::Link { step: step.number, actor: step.actor, action, cause });
            if step.is_input() || step.actor == Actor::Controller(CHAOS) {
                return;
            }
            about = step.cause.change().map(|change| change.object().uid().into());
            next = step.parent.and_then(|parent| self.past.as_mut()?.step(parent));
        }
        self.rows.push(Row::Fact(msg!("why.endless", limit = LONGEST_CHAIN)));
    }

    /// A step's details, with what it concluded from them.
    fn working(&mut self, heading: Message, step: Option<&Step>) {
        let step =
            step.filter(|step| step.notes.iter().any(|note| matches!(note, Note::Detail(_))));
        let Some(step) = step.and_then(|step| self.past.as_ref()?.in_full(step.number)) else {
            return;
        };
        self.rows.push(Row::Heading(heading));
        let notes =
            step.notes.iter().filter(|note| matches!(note, Note::Detail(_) | Note::Compare(_)));
        self.rows.extend(notes.map(|note| Row::Fact(note.words())));
    }
}

impl Answer {
    pub fn text(&self, language: Language) -> String {
        let lines = |row: &Row| match row {
            Row::Heading(words) => format!("{}\n", words.text(language)),
            Row::Fact(words) => format!("  {}\n", words.text(language)),
            Row::Command(line) => format!("    $ {line}\n"),
            Row::Link { step, actor, action, cause } => {
                let mut lines =
                    format!("  {step:>4} {:11} {}\n", actor.name(language), action.text(language));
                if let Some(cause) = cause {
                    lines += &format!("{:19}{}\n", "", msg!("steps.woken", cause).text(language));
                }
                lines
            }
        };
        self.0.iter().map(lines).collect()
    }
}
