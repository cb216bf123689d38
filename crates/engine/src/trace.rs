//! Steps as data: who acted, what woke them, what they saw, decided and wrote.

mod change;

use std::sync::Arc;

use api::{Change, Key, Pod, Status, Time};
pub use change::{changed_fields, mention, news};
use k8s_openapi::api::core::v1::Endpoints;
use text::{Language, Message, msg};

/// One pass of one controller, or one input from a person.
#[derive(Clone, Debug)]
pub struct Step {
    /// Counted from 1.
    pub number: u64,
    pub time: Time,
    pub actor: Actor,
    /// The object that the step is about.
    pub subject: Option<Key>,
    pub cause: Cause,
    /// The step that brought the cause about, if that was since the run began.
    pub parent: Option<u64>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Actor {
    You,
    /// A lesson's own script.
    Lesson,
    Controller(&'static str),
    /// Someone on a real cluster. Only the outcome was seen.
    Observed,
}

#[derive(Clone, Debug)]
pub enum Cause {
    Command(Arc<str>),
    /// A watch reported this change, and `more` others before the key's turn came.
    Watch {
        change: Change,
        more: usize,
    },
    /// The controller has just started, and listed what exists.
    Started,
    /// Its watch had broken. It listed again, and found this difference and `more` others.
    Relisted {
        change: Change,
        more: usize,
    },
    /// It was told to look again at all that is in its cache.
    Resync,
    Timer(Message),
    /// For a step that was only observed, this is all that there is to say.
    Sighted(Message),
    Retry {
        failures: u32,
    },
    /// As a recording tells it, with the change that a watch brought, if that is known.
    Recorded(Message, Option<Change>),
}

#[derive(Clone, Debug)]
pub enum Note {
    Observe(Message),
    Compare(Message),
    /// Such as one node's verdict.
    Detail(Message),
    /// Something done where the API server does not see it.
    Act(Message),
    /// A write to the API server. Without words of its own, it is described by what it changed.
    Write(Change, Option<Message>),
    Refused(Status),
    /// A mistake in a scripted controller.
    Error(Message),
}

impl Step {
    /// Whether it came from outside the cluster.
    pub fn is_input(&self) -> bool {
        matches!(self.actor, Actor::You | Actor::Lesson)
    }

    /// Whether somebody has run something in a container, which like a fault writes nothing.
    pub fn is_an_exec(&self) -> bool {
        matches!(&self.notes[..], [Note::Act(words)] if words.key().starts_with("exec."))
    }

    /// Whether it did nothing but look.
    pub fn is_quiet(&self) -> bool {
        !self.is_input() && !self.notes.iter().any(Note::is_action)
    }

    /// Whether all that it did was to write the status of something other than a pod, or the
    /// Endpoints that repeat what the EndpointSlices say.
    pub fn is_bookkeeping(&self) -> bool {
        let is_dull = |note: &Note| {
            let Note::Write(change, _) = note else { return false };
            let key = change.object().key();
            (note.is_report() && !key.is::<Pod>()) || key.is::<Endpoints>()
        };
        !self.is_input() && self.notes.iter().filter(|note| note.is_action()).all(is_dull)
    }

    /// What it saw, the comparison that led to its deed, and that deed.
    pub fn outline(&self) -> [Option<&Note>; 3] {
        let notes = &self.notes;
        let is_comparison = |note: &Note| matches!(note, Note::Compare(_));
        let compared = notes.iter().position(is_comparison).unwrap_or(0);
        let mut deeds = (compared..notes.len()).chain(0..compared);
        let deed =
            deeds.find(|index| notes[*index].is_deed()).or(notes.iter().rposition(Note::is_action));
        let reason = notes[..deed.unwrap_or(notes.len())].iter().rfind(|note| is_comparison(note));
        [
            notes.iter().find(|note| matches!(note, Note::Observe(_))),
            reason.or(notes.get(compared).filter(|note| is_comparison(note))),
            deed.map(|index| &notes[index]),
        ]
    }

    /// What it comes down to: its first action that is not a report, or else its last note.
    pub fn gist(&self) -> Message {
        let actions = || self.notes.iter().filter(|note| note.is_action());
        let action = actions()
            .find(|note| !note.is_report())
            .or(actions().next_back())
            .or(self.notes.last());
        action.filter(|_| !self.is_input()).map_or_else(|| self.cause.words(), Note::words)
    }

    pub fn writes(&self) -> impl Iterator<Item = &Change> {
        self.notes
            .iter()
            .filter_map(|note| if let Note::Write(change, _) = note { Some(change) } else { None })
    }
}

impl Actor {
    pub fn name(self, language: Language) -> String {
        match self {
            Actor::You => msg!("steps.you").text(language),
            Actor::Lesson => msg!("steps.lesson").text(language),
            Actor::Controller(name) => name.into(),
            Actor::Observed => msg!("steps.observed").text(language),
        }
    }
}

impl Cause {
    /// The change that a watch or a list brought.
    pub fn change(&self) -> Option<&Change> {
        match self {
            Cause::Watch { change, .. } | Cause::Relisted { change, .. } => Some(change),
            Cause::Recorded(_, change) => change.as_ref(),
            _ => None,
        }
    }

    pub fn words(&self) -> Message {
        match self {
            Cause::Command(line) => msg!("cause.command", line),
            Cause::Watch { change, more } => several(change, *more),
            Cause::Relisted { change, more } => {
                msg!("cause.relisted", found = several(change, *more))
            }
            Cause::Resync => msg!("cause.resync"),
            Cause::Started => msg!("cause.started"),
            Cause::Timer(why) | Cause::Sighted(why) | Cause::Recorded(why, _) => why.clone(),
            Cause::Retry { failures } => msg!("cause.retry", failures),
        }
    }
}

fn several(change: &Change, more: usize) -> Message {
    if more == 0 { news(change) } else { msg!("cause.several", first = news(change), more) }
}

impl Note {
    pub fn is_action(&self) -> bool {
        !matches!(self, Note::Observe(_) | Note::Compare(_) | Note::Detail(_))
    }

    /// Whether it does more than look or report.
    pub fn is_deed(&self) -> bool {
        self.is_action() && !self.is_report()
    }

    /// Whether it only writes down a status.
    pub fn is_report(&self) -> bool {
        matches!(self, Note::Write(Change { old: Some(_), new: Some(_) }, None))
    }

    /// The same for notes that differ only in names and numbers.
    pub fn kind(&self) -> &'static str {
        match self {
            Note::Observe(words)
            | Note::Compare(words)
            | Note::Detail(words)
            | Note::Act(words)
            | Note::Error(words)
            | Note::Write(_, Some(words)) => words.key(),
            Note::Write(..) if self.is_report() => "report",
            Note::Write(..) => "create",
            Note::Refused(_) => "refusal",
        }
    }

    pub fn words(&self) -> Message {
        match self {
            Note::Observe(words)
            | Note::Compare(words)
            | Note::Detail(words)
            | Note::Act(words)
            | Note::Error(words)
            | Note::Write(_, Some(words)) => words.clone(),
            Note::Write(change, None) => change::describe_write(change),
            Note::Refused(status) => msg!("write.refused", why = status.without_diff()),
        }
    }
}
