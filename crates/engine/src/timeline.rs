//! A run that can be rewound: the log of inputs, sparse snapshots, and the steps around the cursor.
//!
//! The cluster is deterministic, so any earlier state is a snapshot and a replay away.

mod chart;
mod outbox;
mod past;
mod playback;
mod reel;
mod view;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use imbl::Vector;
use k8s_openapi::api::core::v1::Secret;

use crate::cluster::{Cluster, Input, Observation, World};
use crate::faults::Fault;
use crate::trace::{Actor, Step};
use api::{Object, Reply, Request, Resource, Status, Time};
pub use chart::{Chart, Moment};
pub use outbox::MOST_CHANGES;
use outbox::Outbox;
pub use past::Past;
pub use reel::{Entry, Mark, Reel};
use text::Message;
pub use view::View;

/// The steps that are kept for reading. Earlier ones are rebuilt by replay.
const TRACE: usize = 1000;
const LEAD_IN: u64 = 50;
/// The steps between two recent snapshots, and how many are recent. That is a busy hour.
const SPACING: u64 = 128;
const RECENT: u64 = 90;
/// When there are more older ones than this, every other one is dropped.
const OLDER: usize = 16;
/// How far the timeline looks for the next step that does something.
const FORESIGHT: Duration = Duration::from_secs(3600);
const FORESIGHT_STEPS: usize = 100;

#[derive(Clone)]
pub struct Timeline {
    start: Time,
    cluster: Cluster,
    /// Whom the next input is put down to.
    author: Actor,
    /// `None` for a run that nobody will rewind.
    history: Option<History>,
    outbox: Outbox,
    /// The input that the cluster is at work on. If that is a crash, the recording must have it.
    landing: Option<Entry>,
    /// The run whose place this one has just taken.
    replaced: Option<Box<Timeline>>,
}

#[derive(Clone)]
struct History {
    set_ups: Vec<Arc<Reel>>,
    /// It ends at the furthest step of the present future.
    reel: Reel,
    /// The first is the cluster as it began.
    snapshots: Vec<Cluster>,
    /// Of the older snapshots.
    spacing: u64,
    trace: VecDeque<Step>,
    chart: Chart,
    /// Every version of every Secret, so that a file for others can leave out their values.
    secrets: Vector<Object>,
}

impl Timeline {
    pub fn new(world: World) -> Self {
        Self::starting_with(Cluster::new(world))
    }

    /// How `cluster` came to be is no part of it.
    pub fn starting_with(cluster: Cluster) -> Self {
        let cluster = cluster.counted_afresh();
        let history = History {
            set_ups: Vec::new(),
            reel: Reel { log: Vec::new(), end: Mark::of(&cluster), playback: None },
            snapshots: vec![cluster.clone()],
            spacing: SPACING,
            trace: VecDeque::new(),
            chart: Chart::starting_with(&cluster),
            secrets: cluster.store().list(Secret::kind(), None).cloned().collect(),
        };
        Self { history: Some(history), ..Self::without_history(cluster) }
    }

    pub fn without_history(cluster: Cluster) -> Self {
        Self {
            start: cluster.now(),
            cluster,
            author: Actor::You,
            history: None,
            outbox: Outbox::default(),
            landing: None,
            replaced: None,
        }
    }

    /// Puts another run in this one's place.
    pub fn replace_with(&mut self, other: Self) {
        let earlier = std::mem::replace(self, other);
        self.replaced = Some(Self { replaced: None, ..earlier }.into());
    }

    /// For whoever saves runs: the one that was here before [`Self::replace_with`].
    pub fn take_replaced(&mut self) -> Option<Self> {
        self.replaced.take().map(|own| *own)
    }

    /// A quick copy, with all that a recording needs.
    pub fn without_trace(&mut self) -> Self {
        let trace = self.history.as_mut().map(|own| std::mem::take(&mut own.trace));
        let copy = self.clone();
        if let Some((history, trace)) = self.history.as_mut().zip(trace) {
            history.trace = trace;
        }
        copy
    }

    pub fn secrets(&self) -> impl Iterator<Item = &Object> {
        self.history.iter().flat_map(|history| &history.secrets)
    }

    /// Puts the inputs that `act` makes down to someone else.
    pub fn on_behalf_of<T>(&mut self, author: Actor, act: impl FnOnce(&mut Self) -> T) -> T {
        let usual = std::mem::replace(&mut self.author, author);
        let result = act(self);
        self.author = usual;
        result
    }

    pub fn cluster(&self) -> &Cluster {
        &self.cluster
    }

    pub fn view(&self) -> View<'_> {
        let (cluster, history) = (&self.cluster, self.history.as_ref());
        let latest = history
            .and_then(|history| entry_after(&history.reel.log, cluster.position().checked_sub(1)?));
        View {
            objects: cluster.store(),
            position: cluster.position(),
            now: cluster.now(),
            elapsed: cluster.now() - self.start,
            steps: history.map_or(const { &VecDeque::new() }, |history| &history.trace),
            ahead: history.map_or(0, |history| history.reel.end.step - cluster.position()),
            request: latest.and_then(|own| {
                if let Input::Request(request) = &own.input { Some(request) } else { None }
            }),
            chart: history.map(|history| &history.chart),
            cluster,
        }
    }

    /// Takes the next step if one is due by `limit`, and says so. Otherwise moves the clock to `limit`.
    /// After a rewind, the inputs of the old future land again where they did.
    fn step(&mut self, limit: Time) -> bool {
        let step = step(&mut self.cluster, self.history.as_ref().map(|own| &own.reel), limit);
        step.map(|step| self.record(step)).is_some()
    }

    /// Like [`Self::step`], but also stops at each watch event, which may be all that a command awaits.
    pub fn advance(&mut self, limit: Time) -> bool {
        self.step(self.next_deadline().map_or(limit, |next| next.min(limit)))
    }

    /// The next step that does something, found on a copy of the cluster.
    pub fn foresee(&self) -> Option<Step> {
        let (mut copy, limit) = (self.cluster.clone(), self.cluster.now() + FORESIGHT);
        let reel = self.history.as_ref().map(|history| &history.reel);
        std::iter::from_fn(|| step(&mut copy, reel, limit))
            .take(FORESIGHT_STEPS)
            .find(|step| !step.is_quiet())
    }

    /// When the next step or watch event is due.
    pub fn next_deadline(&self) -> Option<Time> {
        let (reel, position) =
            (self.history.as_ref().map(|own| &own.reel), self.cluster.position());
        let playback = reel.and_then(|reel| reel.playback.as_ref()?.next_due(&self.cluster));
        let input = reel.and_then(|reel| entry_after(&reel.log, position)).map(|own| own.mark.time);
        playback.or(input).or(self.cluster.next_deadline())
    }

    pub fn request(&mut self, command: &Arc<str>, request: Request) -> Result<Reply, Status> {
        self.expect(command, Input::Request(request.clone()));
        let (step, result) = self.cluster.request(command.clone(), &request);
        self.branch(Some(step));
        result
    }

    pub fn fault(&mut self, command: &Arc<str>, fault: Fault) -> Result<(), Message> {
        self.expect(command, Input::Fault(fault.clone()));
        let result = self.cluster.fault(command.clone(), &fault);
        self.branch(result.as_ref().ok().cloned());
        result.map(drop)
    }

    pub fn observe(&mut self, observation: Observation) {
        self.on_behalf_of(Actor::Observed, |own| {
            own.expect(&"".into(), Input::Observation(observation.clone()))
        });
        let step = self.cluster.observe(&observation);
        self.branch(step);
    }

    fn expect(&mut self, command: &Arc<str>, input: Input) {
        self.landing =
            Some(Entry { mark: self.mark(), author: self.author, command: command.clone(), input });
    }

    /// Logs the input that was expected, if it came to a step. Whatever had been rewound can then
    /// no longer happen.
    fn branch(&mut self, step: Option<Step>) {
        let Some((entry, step)) = self.landing.take().zip(step) else { return };
        let actor = entry.author;
        if let Some(History { reel, snapshots, chart, .. }) = &mut self.history {
            snapshots.retain(|snapshot| snapshot.position() <= entry.mark.step);
            chart.truncate(entry.mark.step);
            reel.branch(entry);
        }
        self.record(Step { actor, ..step });
    }

    fn record(&mut self, step: Step) {
        self.outbox.add(self.cluster.written());
        let Some(history) = &mut self.history else { return };
        if step.number > history.reel.end.step {
            history.reel.end = Mark::of(&self.cluster);
            let written = self.cluster.written().iter().filter_map(|change| change.new.as_ref());
            history.secrets.extend(written.filter(|own| own.key().is::<Secret>()).cloned());
            history.chart.record(&step);
            if step.number.is_multiple_of(SPACING) {
                history.keep(self.cluster.clone());
            }
        }
        if history.trace.len() == TRACE {
            history.trace.pop_front();
        }
        history.trace.push_back(step);
    }

    /// Whether the person has done anything since step `position`.
    pub fn has_input_after(&self, position: u64) -> bool {
        self.inputs_after(position).iter().any(|entry| entry.author == Actor::You)
    }

    /// Plays again all that has been rewound.
    pub fn catch_up(&mut self) {
        while self.view().ahead > 0 && self.step(Time::NEVER) {}
    }

    /// Goes back to just after step `position`.
    pub fn rewind(&mut self, position: u64) {
        if position <= self.cluster.position() {
            self.seek(position);
        }
    }

    /// The same, or forward over steps that have been rewound.
    pub fn seek(&mut self, position: u64) {
        let Some(history) = &mut self.history else { return };
        // Start early enough to have steps to show, if the trace does not hold those before.
        let (position, trace) = (position.min(history.reel.end.step), &history.trace);
        let wanted = position.saturating_sub(LEAD_IN);
        let reaches = trace.front().is_some_and(|first| first.number <= wanted + 1)
            && position <= self.cluster.position();
        let from = if reaches { position } else { wanted };
        let Some(snapshot) = history.snapshots.iter().rfind(|snapshot| snapshot.position() <= from)
        else {
            return;
        };
        (self.cluster, self.outbox) = (snapshot.clone(), Outbox::default());
        history.trace.retain(|step| step.number <= snapshot.position());
        if history.trace.back().is_some_and(|last| last.number < snapshot.position()) {
            history.trace.clear();
        }
        while self.cluster.position() < position && self.step(Time::NEVER) {}
    }
}

impl History {
    fn keep(&mut self, snapshot: Cluster) {
        let first_recent = snapshot.position().saturating_sub(RECENT * SPACING);
        self.snapshots.push(snapshot);
        if self.snapshots.iter().filter(|own| own.position() < first_recent).count() > OLDER {
            self.spacing *= 2;
        }
        let spacing = self.spacing;
        self.snapshots
            .retain(|own| own.position() >= first_recent || own.position().is_multiple_of(spacing));
    }
}

fn entry_after(log: &[Entry], position: u64) -> Option<&Entry> {
    log.binary_search_by_key(&position, |entry| entry.mark.step).ok().map(|index| &log[index])
}

fn step(cluster: &mut Cluster, reel: Option<&Reel>, limit: Time) -> Option<Step> {
    let entry = reel.and_then(|reel| entry_after(&reel.log, cluster.position()));
    if let Some(playback) = reel.and_then(|reel| reel.playback.as_ref())
        && cluster.is_in_playback()
        && let ControlFlow::Break(step) = playback.step(cluster, entry, limit)
    {
        return step;
    }
    let Some(entry) = entry else { return cluster.step(limit) };
    cluster.wait_until(entry.mark.time.min(limit));
    let step = match &entry.input {
        _ if limit < entry.mark.time => None,
        Input::Request(request) => Some(cluster.request(entry.command.clone(), request).0),
        Input::Fault(fault) => cluster.fault(entry.command.clone(), fault).ok(),
        Input::Observation(observation) => cluster.observe(observation),
    };
    step.map(|step| Step { actor: entry.author, ..step })
}
