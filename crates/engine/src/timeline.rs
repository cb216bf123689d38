//! A run that can be rewound: the log of inputs, sparse snapshots, and the steps around the cursor.
//!
//! The cluster is deterministic, so any earlier state is a snapshot and a replay away.

mod chart;
mod past;
mod playback;
mod recent;
mod segment;
mod snapshots;
mod unread;
mod view;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use imbl::Vector;
use k8s_openapi::api::core::v1::Secret;

use crate::cluster::{Cluster, Input, Observation, World};
use crate::faults::Fault;
use crate::progress::may_go_on;
use crate::trace::{Actor, Step};
use api::{Object, Reply, Request, Resource, Status, Time};
pub use chart::{Chart, Moment};
pub use past::Past;
use recent::RecentSteps;
pub use segment::{Entry, Mark, Segment};
use snapshots::{SPACING, Snapshots};
use text::Message;
pub use unread::MOST_CHANGES;
use unread::UnreadChanges;
pub use view::View;

/// A rewind leaves at least this many steps to show.
const LEAD_IN: u64 = 50;
/// How far the timeline looks for the next step that does something.
const LOOK_AHEAD: Duration = Duration::from_secs(3600);
const LOOK_AHEAD_STEPS: usize = 100;
const LOOK_AHEAD_RUNS: u64 = 100;

#[derive(Clone)]
pub struct Timeline {
    start: Time,
    cluster: Cluster,
    /// Whom the next input is put down to.
    author: Actor,
    /// `None` for a run that nobody will rewind.
    history: Option<History>,
    unread: UnreadChanges,
    /// The input that the cluster is at work on. If that is a crash, the recording must have it.
    pending_input: Option<Entry>,
    /// The run whose place this one has just taken.
    replaced: Option<Box<Timeline>>,
}

#[derive(Clone)]
struct History {
    set_ups: Vec<Arc<Segment>>,
    /// It ends at the furthest step of the present future.
    segment: Segment,
    snapshots: Snapshots,
    recent: RecentSteps,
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
            segment: Segment { log: Vec::new(), end: Mark::of(&cluster), playback: None },
            snapshots: Snapshots::starting_with(cluster.clone()),
            recent: RecentSteps::default(),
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
            unread: UnreadChanges::default(),
            pending_input: None,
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
        self.replaced.take().map(|replaced| *replaced)
    }

    /// A quick copy, with all that a recording needs.
    pub fn without_trace(&mut self) -> Self {
        let Some(history) = &mut self.history else { return self.clone() };
        let recent = std::mem::take(&mut history.recent);
        let copy = self.clone();
        if let Some(history) = &mut self.history {
            history.recent = recent;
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
        let latest = history.and_then(|history| {
            entry_after(&history.segment.log, cluster.position().checked_sub(1)?)
        });
        View {
            objects: cluster.store(),
            position: cluster.position(),
            now: cluster.now(),
            elapsed: cluster.now() - self.start,
            steps: history.map_or(const { &VecDeque::new() }, |history| history.recent.steps()),
            ahead: history.map_or(0, |history| history.segment.end.step - cluster.position()),
            request: latest.and_then(|entry| {
                if let Input::Request(request) = &entry.input { Some(request) } else { None }
            }),
            chart: history.map(|history| &history.chart),
            cluster,
        }
    }

    /// Takes the next step if one is due by `limit`, and says so. Otherwise moves the clock to `limit`.
    /// After a rewind, the inputs of the old future land again where they did.
    fn step(&mut self, limit: Time) -> bool {
        let segment = self.history.as_ref().map(|history| &history.segment);
        let Some(step) = step(&mut self.cluster, segment, limit) else { return false };
        self.record(step);
        true
    }

    /// Like [`Self::step`], but also stops at each watch event, which may be all that a command awaits.
    pub fn advance(&mut self, limit: Time) -> bool {
        let has_future =
            self.cluster.is_in_playback() || !self.inputs_after(self.cluster.position()).is_empty();
        if has_future {
            return self.step(self.next_deadline().map_or(limit, |next| next.min(limit)));
        }
        self.cluster.advance(limit).map(|step| self.record(step)).is_some()
    }

    /// The next step that does something, found on a copy of the cluster.
    pub fn foresee(&self) -> Option<Step> {
        let (mut copy, limit) = (self.cluster.clone(), self.cluster.now() + LOOK_AHEAD);
        let (mut steps, runs) = (0, self.cluster.kubelet().program_runs());
        while steps < LOOK_AHEAD_STEPS && copy.kubelet().program_runs() < runs + LOOK_AHEAD_RUNS {
            let next = copy.kubelet().next_program().map_or(limit, |next| next.min(limit));
            match step(&mut copy, self.segment(), next) {
                Some(step) if !step.is_quiet() => return Some(step),
                Some(_) => steps += 1,
                None if next == limit => break,
                None => {}
            }
        }
        None
    }

    /// When the next step or watch event is due.
    pub fn next_deadline(&self) -> Option<Time> {
        let (segment, position) = (self.segment(), self.cluster.position());
        let playback =
            segment.and_then(|segment| segment.playback.as_ref()?.next_due(&self.cluster));
        let input = segment
            .and_then(|segment| entry_after(&segment.log, position))
            .map(|entry| entry.mark.time);
        playback.or(input).or(self.cluster.next_deadline())
    }

    pub fn request(&mut self, command: &Arc<str>, request: Request) -> Result<Reply, Status> {
        self.begin_input(command, Input::Request(request.clone()));
        let (step, result) = self.cluster.request(command.clone(), &request);
        self.end_input(Some(step));
        result
    }

    pub fn fault(&mut self, command: &Arc<str>, fault: Fault) -> Result<(), Message> {
        self.begin_input(command, Input::Fault(fault.clone()));
        let result = self.cluster.fault(command.clone(), &fault);
        self.end_input(result.as_ref().ok().cloned());
        result.map(drop)
    }

    pub fn observe(&mut self, observation: Observation) {
        self.on_behalf_of(Actor::Observed, |timeline| {
            timeline.begin_input(&"".into(), Input::Observation(observation.clone()))
        });
        let step = self.cluster.observe(&observation);
        self.end_input(step);
    }

    fn begin_input(&mut self, command: &Arc<str>, input: Input) {
        self.pending_input =
            Some(Entry { mark: self.mark(), author: self.author, command: command.clone(), input });
    }

    /// Logs the pending input, if it came to a step. Whatever had been rewound can then
    /// no longer happen.
    fn end_input(&mut self, step: Option<Step>) {
        let Some((entry, step)) = self.pending_input.take().zip(step) else { return };
        let actor = entry.author;
        if let Some(History { segment, snapshots, chart, .. }) = &mut self.history {
            snapshots.truncate(entry.mark.step);
            chart.truncate(entry.mark.step);
            segment.branch(entry);
        }
        self.record(Step { actor, ..step });
    }

    fn record(&mut self, step: Step) {
        self.unread.add(self.cluster.written());
        let Some(history) = &mut self.history else { return };
        if step.number > history.segment.end.step {
            history.segment.end = Mark::of(&self.cluster);
            let written = self.cluster.written().iter().filter_map(|change| change.new.as_ref());
            history.secrets.extend(written.filter(|new| new.key().is::<Secret>()).cloned());
            history.chart.record(&step);
            if history.snapshots.is_due(&self.cluster) {
                history.snapshots.add(&self.cluster);
            }
        }
        history.recent.push(step);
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

    /// The same, or forward over steps that have been rewound. If it is interrupted, it stops short.
    pub fn seek(&mut self, position: u64) {
        let Some(history) = &mut self.history else { return };
        let position = position.min(history.segment.end.step);
        // Start early enough to have steps to show, unless the recent ones include those.
        let lead_in = position.saturating_sub(LEAD_IN);
        let has_lead_in = position <= self.cluster.position()
            && history.recent.steps().front().is_some_and(|first| first.number <= lead_in + 1);
        self.cluster =
            history.snapshots.up_to(if has_lead_in { position } else { lead_in }).clone();
        self.unread = UnreadChanges::default();
        history.recent.resume_from(self.cluster.position());

        // After a long replay, a snapshot near its end makes the next small moves quick.
        let nearby = position.saturating_sub(2 * SPACING);
        if nearby > self.cluster.position() + SPACING {
            self.replay_to(nearby);
            if let Some(history) = &mut self.history {
                history.snapshots.add(&self.cluster);
            }
        }
        self.replay_to(position);
    }

    fn replay_to(&mut self, position: u64) {
        while self.cluster.position() < position && may_go_on().is_ok() && self.step(Time::NEVER) {}
    }

    fn segment(&self) -> Option<&Segment> {
        self.history.as_ref().map(|history| &history.segment)
    }
}

fn entry_after(log: &[Entry], position: u64) -> Option<&Entry> {
    log.binary_search_by_key(&position, |entry| entry.mark.step).ok().map(|index| &log[index])
}

fn step(cluster: &mut Cluster, segment: Option<&Segment>, limit: Time) -> Option<Step> {
    let entry = segment.and_then(|segment| entry_after(&segment.log, cluster.position()));
    if let Some(playback) = segment.and_then(|segment| segment.playback.as_ref())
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
