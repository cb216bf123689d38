//! What a command is given, and how it answers.

use std::fmt::Display;
use std::sync::Arc;

use sh::Printed;

use super::{Environment, Host};
use api::{Reason, Status, Store, Time};
use engine::timeline::Timeline;
use text::Message;

pub struct Context<'a> {
    pub timeline: &'a mut Timeline,
    pub host: &'a mut dyn Host,
    pub environment: &'a mut Environment,
    /// The command as the steps show it.
    pub line: Arc<str>,
    /// `None` if nothing is piped or redirected in.
    pub input: Option<&'a mut Pipe>,
    /// `None` if nobody is at the keyboard, or if the input is redirected.
    pub keyboard: Option<&'a mut Keyboard>,
    pub output: Vec<Printed>,
}

#[derive(Default)]
pub struct Pipe {
    pub text: String,
}

#[derive(Default)]
pub struct Keyboard {
    pub typed: Vec<Typed>,
    /// Whether the person's next line is for a command that runs, and is not a new one.
    pub is_claimed: bool,
}

pub enum Typed {
    Line(String),
    /// Ctrl-C and Ctrl-D.
    Interrupt,
    End,
}

impl Context<'_> {
    pub fn now(&self) -> Time {
        self.timeline.cluster().now()
    }

    /// A snapshot, so that a command can write while it reads.
    pub fn store(&self) -> Store {
        self.timeline.cluster().store().clone()
    }

    pub fn print(&mut self, text: impl Into<String>) {
        self.output.push(Printed::Out(text.into().into()));
    }

    pub fn say(&mut self, line: impl Display) {
        self.print(format!("{line}\n"));
    }

    pub fn warn(&mut self, line: impl Display) {
        self.output.push(Printed::Err(format!("{line}\n").into()));
    }

    pub fn note(&mut self, words: &Message) {
        self.output.push(Printed::Note(words.clone()));
    }

    pub fn text(&self, words: &Message) -> String {
        words.text(self.environment.language)
    }
}

pub type Outcome = Result<Next, Failure>;

pub enum Next {
    Done,
    Wait(Waiter),
}

/// A command that is not over. It never moves the clock: it is polled after each step.
pub struct Waiter {
    pub awaits: Awaited,
    /// When it wants to be polled even if nothing has happened.
    pub deadline: Option<Time>,
    pub poll: Box<Poller>,
}

/// What can end a command before its deadline.
#[derive(Clone, Copy, PartialEq)]
pub enum Awaited {
    Anything,
    /// That the cluster comes to rest.
    Rest,
    Nothing,
}

/// Says whether the command is over.
type Poller = dyn FnMut(&mut Context) -> Result<bool, Failure>;

pub fn wait(
    deadline: Option<Time>,
    poll: impl FnMut(&mut Context) -> Result<bool, Failure> + 'static,
) -> Outcome {
    Ok(Next::Wait(Waiter { deadline, awaits: Awaited::Anything, poll: Box::new(poll) }))
}

/// Waits for nothing but the time.
pub fn sleep_until(end: Time) -> Outcome {
    let poll = Box::new(move |cx: &mut Context| Ok(cx.now() >= end));
    Ok(Next::Wait(Waiter { deadline: Some(end), awaits: Awaited::Nothing, poll }))
}

/// All that went wrong in one command. Its exit status is 1, unless it says otherwise.
#[derive(Clone, Default)]
pub struct Failure(Vec<Complaint>);

#[derive(Clone)]
enum Complaint {
    /// A refusal, with what kubectl was doing at the time.
    Server(String, Status),
    Client(String),
    Verbatim(String),
    Note(Message),
    Status(i32),
}

/// One of kubectl's own errors.
macro_rules! fail {
    ($($format:tt)*) => { $crate::command::Failure::client(format!($($format)*)) };
}
pub(crate) use fail;

impl Failure {
    pub fn client(message: String) -> Self {
        Self(vec![Complaint::Client(message)])
    }

    pub fn verbatim(message: String) -> Self {
        Self(vec![Complaint::Verbatim(message)])
    }

    pub fn server(doing: String, status: Status) -> Self {
        Self(vec![Complaint::Server(doing, status)])
    }

    pub fn with_status(mut self, status: i32) -> Self {
        self.0.push(Complaint::Status(status));
        self
    }

    pub fn status(&self) -> i32 {
        self.0
            .iter()
            .find_map(
                |complaint| {
                    if let Complaint::Status(status) = complaint { Some(*status) } else { None }
                },
            )
            .unwrap_or(1)
    }

    pub fn and(mut self, other: impl Into<Self>) -> Self {
        self.add(other);
        self
    }

    pub fn add(&mut self, other: impl Into<Self>) {
        self.0.extend(other.into().0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn ignoring_not_found(mut self) -> Self {
        self.0.retain(
            |it| matches!(it, Complaint::Server(_, status) if status.reason != Reason::NotFound),
        );
        self
    }

    /// Those of kubectl's own errors, as another message quotes them.
    pub fn words(&self) -> String {
        let own = self
            .0
            .iter()
            .filter_map(|it| if let Complaint::Client(words) = it { Some(&**words) } else { None });
        own.map(|words| words.trim_start_matches("Internal error occurred: ")).collect()
    }

    /// The end of a command that goes on past its errors, and reports them last.
    pub fn outcome(self) -> Outcome {
        if self.is_empty() { Ok(Next::Done) } else { Err(self) }
    }

    /// kubectl words a lone error with more care than each of several.
    pub fn report(&self, cx: &mut Context) {
        let alone =
            self.0.iter().filter(|complaint| !matches!(complaint, Complaint::Note(_))).count() == 1;
        for complaint in &self.0 {
            match complaint {
                Complaint::Note(words) => cx.note(words),
                Complaint::Status(_) => {}
                Complaint::Client(message) if alone => cx.warn(format_args!("error: {message}")),
                Complaint::Client(message) | Complaint::Verbatim(message) => cx.warn(message),
                Complaint::Server(_, status) if alone && status.reason == Reason::Invalid => {
                    cx.warn(invalid(status).trim_end_matches('\n'))
                }
                Complaint::Server(doing, status) => match status.reason {
                    Reason::Unknown => cx.warn(format_args!("Error from server: {doing}{status}")),
                    reason => {
                        cx.warn(format_args!("Error from server ({reason:?}): {doing}{status}"))
                    }
                },
            }
        }
    }
}

fn invalid(status: &Status) -> String {
    let (subject, why) =
        status.message.split_once(" is invalid: ").unwrap_or(("", &status.message));
    let Some((kind, name)) = subject.split_once(' ').filter(|(kind, _)| !kind.is_empty()) else {
        return format!("The request is invalid: {why}");
    };
    let kind = kind.split('.').next().unwrap_or(kind);
    match status.causes.as_slice() {
        [_] => format!("The {kind} {name} is invalid: {why}"),
        causes => causes.iter().fold(format!("The {kind} {name} is invalid: "), |text, cause| {
            format!("{text}\n* {cause}")
        }),
    }
}

impl From<Status> for Failure {
    fn from(status: Status) -> Self {
        Self::server(String::new(), status)
    }
}

impl From<Message> for Failure {
    fn from(words: Message) -> Self {
        Self(vec![Complaint::Note(words)])
    }
}
