//! A run that can be rewound: the log of inputs, sparse snapshots, and the steps around the cursor.
//!
//! The cluster is deterministic, so any earlier state is a snapshot and a replay away.

mod chart;
mod past;
mod view;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crate::api::{Reply, Request, Status, Time};
use crate::cluster::{Cluster, Fault, Input, World};
use crate::text::Message;
use crate::trace::{Actor, Step};
pub use chart::{Chart, Moment};
pub use past::Past;
pub use view::View;

/// The steps that are kept for reading. Earlier ones are rebuilt by replay.
const TRACE: usize = 1000;
/// When there are more snapshots than this, every other one is dropped.
const SNAPSHOTS: usize = 64;
const FIRST_SPACING: u64 = 64;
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
}

#[derive(Clone)]
struct History {
    log: Vec<Entry>,
    /// The first is the cluster as it began.
    snapshots: Vec<Cluster>,
    spacing: u64,
    trace: VecDeque<Step>,
    /// The furthest step of the present future.
    end: u64,
    chart: Chart,
}

/// An input, resolved, with the command that made it and the moment at which it landed.
#[derive(Clone, Debug)]
struct Entry {
    after_step: u64,
    time: Time,
    author: Actor,
    command: Arc<str>,
    input: Input,
}

impl Timeline {
    pub fn new(world: World) -> Self {
        Self::starting_with(Cluster::new(world))
    }

    /// How `cluster` came to be is no part of it.
    pub fn starting_with(cluster: Cluster) -> Self {
        let cluster = cluster.counted_afresh();
        let history = History {
            log: Vec::new(),
            snapshots: vec![cluster.clone()],
            spacing: FIRST_SPACING,
            trace: VecDeque::new(),
            end: 0,
            chart: Chart::starting_with(&cluster),
        };
        Self { history: Some(history), ..Self::without_history(cluster) }
    }

    pub fn without_history(cluster: Cluster) -> Self {
        Self { start: cluster.now(), cluster, author: Actor::You, history: None }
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
            .and_then(|history| entry_after(&history.log, cluster.position().checked_sub(1)?));
        View {
            objects: cluster.store(),
            position: cluster.position(),
            now: cluster.now(),
            elapsed: cluster.now() - self.start,
            steps: history.map_or(const { &VecDeque::new() }, |history| &history.trace),
            ahead: history.map_or(0, |history| history.end - cluster.position()),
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
        let step = step(
            &mut self.cluster,
            self.history.as_ref().map_or(&[], |history| &history.log),
            limit,
        );
        step.map(|step| self.record(step)).is_some()
    }

    /// Like [`Self::step`], but also stops at each watch event, which may be all that a command awaits.
    pub fn advance(&mut self, limit: Time) -> bool {
        self.step(self.next_deadline().map_or(limit, |next| next.min(limit)))
    }

    /// The next step that does something, found on a copy of the cluster.
    pub fn foresee(&self) -> Option<Step> {
        let (mut copy, limit) = (self.cluster.clone(), self.cluster.now() + FORESIGHT);
        let log = self.history.as_ref().map_or(&[][..], |history| &history.log);
        std::iter::from_fn(|| step(&mut copy, log, limit))
            .take(FORESIGHT_STEPS)
            .find(|step| !step.is_quiet())
    }

    /// When the next step or watch event is due.
    pub fn next_deadline(&self) -> Option<Time> {
        let replayed = self
            .history
            .as_ref()
            .and_then(|history| entry_after(&history.log, self.cluster.position()));
        replayed.map(|entry| entry.time).or(self.cluster.next_deadline())
    }

    pub fn request(&mut self, command: &Arc<str>, request: Request) -> Result<Reply, Status> {
        let (step, result) = self.cluster.request(command.clone(), &request);
        self.branch(step, command, Input::Request(request));
        result
    }

    pub fn fault(&mut self, command: &Arc<str>, fault: Fault) -> Result<(), Message> {
        let step = self.cluster.fault(command.clone(), &fault)?;
        self.branch(step, command, Input::Fault(fault));
        Ok(())
    }

    /// Logs an input. Whatever had been rewound can no longer happen.
    fn branch(&mut self, step: Step, command: &Arc<str>, input: Input) {
        let (after_step, author) = (step.number - 1, self.author);
        if let Some(history) = &mut self.history {
            history
                .log
                .truncate(history.log.partition_point(|entry| entry.after_step < after_step));
            history.snapshots.retain(|snapshot| snapshot.position() <= after_step);
            history.log.push(Entry {
                after_step,
                time: step.time,
                author,
                command: command.clone(),
                input,
            });
            history.end = after_step;
            history.chart.truncate(after_step);
        }
        self.record(Step { actor: author, ..step });
    }

    fn record(&mut self, step: Step) {
        let Some(history) = &mut self.history else { return };
        if step.number > history.end {
            history.chart.record(&step);
        }
        if step.number > history.end && step.number.is_multiple_of(history.spacing) {
            history.snapshots.push(self.cluster.clone());
        }
        if history.snapshots.len() > SNAPSHOTS {
            history.spacing *= 2;
            let spacing = history.spacing;
            history.snapshots.retain(|snapshot| snapshot.position().is_multiple_of(spacing));
        }
        history.end = history.end.max(step.number);
        if history.trace.len() == TRACE {
            history.trace.pop_front();
        }
        history.trace.push_back(step);
    }

    /// Whether the person has done anything since step `position`.
    pub fn has_input_after(&self, position: u64) -> bool {
        let log = self.history.iter().flat_map(|history| history.log.iter().rev());
        log.take_while(|entry| entry.after_step >= position).any(|entry| entry.author == Actor::You)
    }

    /// Plays again all that has been rewound.
    pub fn catch_up(&mut self) {
        while self.view().ahead > 0 && self.step(Time::NEVER) {}
    }

    /// Goes back to just after step `position`.
    pub fn rewind(&mut self, position: u64) {
        let Some(history) = self.history.as_mut().filter(|_| position <= self.cluster.position())
        else {
            return;
        };
        // Start early enough to have steps to show, if the trace does not reach back that far.
        let wanted = position.saturating_sub(TRACE as u64 / 10);
        let reaches = history.trace.front().is_some_and(|first| first.number <= wanted + 1);
        let from = if reaches { position } else { wanted };
        let Some(snapshot) = history.snapshots.iter().rfind(|snapshot| snapshot.position() <= from)
        else {
            return;
        };
        self.cluster = snapshot.clone();
        history.trace.retain(|step| step.number <= snapshot.position());
        while self.cluster.position() < position && self.step(Time::NEVER) {}
    }
}

fn entry_after(log: &[Entry], position: u64) -> Option<&Entry> {
    log.binary_search_by_key(&position, |entry| entry.after_step).ok().map(|index| &log[index])
}

fn step(cluster: &mut Cluster, log: &[Entry], limit: Time) -> Option<Step> {
    let Some(entry) = entry_after(log, cluster.position()) else { return cluster.step(limit) };
    cluster.wait_until(entry.time.min(limit));
    let step = match &entry.input {
        _ if limit < entry.time => None,
        Input::Request(request) => Some(cluster.request(entry.command.clone(), request).0),
        Input::Fault(fault) => cluster.fault(entry.command.clone(), fault).ok(),
    };
    step.map(|step| Step { actor: entry.author, ..step })
}
