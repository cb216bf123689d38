//! How requests fare in a pod, given its load and the pods that it calls.
//!
//! Requests are a flow and not events: load goes down the calls, and failure comes back up.

use std::collections::BTreeMap;
use std::time::Duration;

use sh::ConnectError;

use super::call::Call;
use super::{Application, Arrival, Network, Route, Stop};
use crate::node::{Answer, MILLICORES};
use api::kinds::{Amounts, Spec};
use api::time::go_duration;
use api::{Key, Meta, Pod};
use text::msg;

/// How long a client waits for an answer.
pub const TIMEOUT: Duration = Duration::from_secs(5);
/// The wait in the queue of a pod that uses all its CPU. It is less than a probe's usual timeout,
/// so requests are lost before probes are.
const FULL_QUEUE: f64 = 0.8;
/// How often load and failure are worked out from each other, where there are retries.
const ROUNDS: usize = 24;

#[derive(Clone, Debug)]
pub struct Health {
    /// The share of requests that get a good answer.
    pub success: f64,
    pub latency: Duration,
    /// What stops the first of those that do not.
    pub stop: Option<Stop>,
}

#[derive(Clone, Debug)]
pub struct PodHealth {
    pub application: Option<Application>,
    own: Health,
    with_calls: Health,
}

/// The pods that are applications, and who calls whom.
pub struct CallGraph<'a> {
    network: Network<'a>,
    /// Each comes after those that it calls, unless they call it too.
    pub vertices: Vec<Vertex<'a>>,
    /// By namespace and name. `None` for a pod that is no application, or is still being added.
    places: BTreeMap<(&'a str, &'a str), Option<usize>>,
}

pub struct Vertex<'a> {
    pub pod: &'a Pod,
    pub application: Application,
    pub calls: Vec<Call<'a>>,
    /// Requests a second.
    pub rate: f64,
    pub health: Option<PodHealth>,
}

impl Health {
    const GOOD: Self = Self { success: 1.0, latency: Duration::ZERO, stop: None };

    /// As the caller sees it, who makes so many attempts on average.
    fn retried(self, retries: u8, attempts: f64) -> Self {
        if retries == 0 {
            return self;
        }
        let success = 1.0 - (1.0 - self.success).powi(i32::from(retries) + 1);
        Self { success, latency: self.latency.mul_f64(attempts), ..self }
    }

    fn failed(stop: Stop) -> Self {
        let latency = if stop.error == ConnectError::Refused { Duration::ZERO } else { TIMEOUT };
        Self { success: 0.0, latency, stop: Some(stop) }
    }
}

impl PodHealth {
    pub fn depends_at(&self, path: &str) -> bool {
        self.application.as_ref().is_some_and(|it| !it.calls.is_empty() && it.depends_at(path))
    }

    pub fn at(&self, path: &str) -> &Health {
        if self.depends_at(path) { &self.with_calls } else { &self.own }
    }

    /// The share of requests for `path` that it answers, and does not answer with an error.
    pub fn calls_succeeding(&self, path: &str) -> f64 {
        self.at(path).success / self.own.success
    }

    /// All that a probe can tell apart.
    pub fn for_probes(&self) -> (Duration, Duration, bool) {
        (self.own.latency, self.with_calls.latency, self.with_calls.success == self.own.success)
    }
}

impl Vertex<'_> {
    /// The CPU that its requests would use, if nothing held it back.
    pub fn millicores(&self) -> f64 {
        self.rate * self.application.cpu.as_secs_f64() * 1000.0
    }

    pub fn needs(&self) -> Amounts {
        let memory = self.rate * self.application.memory as f64;
        Amounts { cpu: self.millicores().round() as i128, memory: memory as i128 }
    }

    /// The requests that it has the CPU for, and so makes its calls for.
    pub fn rate_served(&self) -> f64 {
        self.rate / (self.millicores() / cpu_limit(self.pod)).max(1.0)
    }
}

fn cpu_limit(pod: &Pod) -> f64 {
    let limit = pod.spec().containers.first().map(|first| Amounts::limited(first).cpu);
    limit.filter(|&limit| limit > 0).unwrap_or(MILLICORES.into()) as f64
}

impl<'a> Network<'a> {
    /// Under the load that was last worked out.
    pub fn health(self, pod: &'a Pod) -> PodHealth {
        let mut graph = CallGraph::new(self);
        graph.add(pod);
        graph.judge(|vertex| self.api.demand.serving(&Key::of(vertex.pod)).cpu as f64);
        graph.health_of(pod)
    }

    /// Why a pod that takes the connection would give no good answer to a request for `path`.
    pub fn refusal(self, to: &Arrival, path: &str) -> Option<Stop> {
        let pod = to.pod.name();
        let stop = match to.answer {
            Answer::Silence => Stop::unanswered(msg!("network.hung", pod)),
            Answer::Unavailable => Stop::refused(msg!("network.errors", pod)),
            Answer::Served => {
                let status = self.kubelet.error_at(to, path, self.api)?;
                Stop::refused(msg!("network.status", pod, path, status))
            }
        };
        Some(stop.about(Key::of(to.pod)))
    }
}

impl<'a> CallGraph<'a> {
    pub fn new(network: Network<'a>) -> Self {
        Self { network, vertices: Vec::new(), places: BTreeMap::new() }
    }

    pub fn place_of(&self, pod: &Pod) -> Option<usize> {
        *self.places.get(&(pod.namespace(), pod.name()))?
    }

    /// Adds a pod if it is an application, with all that it calls. It does not recurse, since a
    /// chain of calls can be as long as the cluster is large.
    pub fn add(&mut self, pod: &'a Pod) {
        let (mut waiting, mut unfinished) = (vec![Some(pod)], Vec::<Vertex>::new());
        while let Some(next) = waiting.pop() {
            let Some(pod) = next else {
                let vertex = unfinished.pop().expect("one was begun for each gap in the list");
                let name = (vertex.pod.namespace(), vertex.pod.name());
                self.places.insert(name, Some(self.vertices.len()));
                self.vertices.push(vertex);
                continue;
            };
            if self.places.contains_key(&(pod.namespace(), pod.name())) {
                continue;
            }
            self.places.insert((pod.namespace(), pod.name()), None);
            let Some(application) = Application::of(pod, self.network) else { continue };
            let calls = Vec::from_iter(
                application.calls.iter().flat_map(|it| self.network.calls_for(pod, it)),
            );
            let callees = calls.iter().flat_map(|call| &call.routes);
            waiting.push(None);
            waiting.extend(callees.filter_map(|route| Some(Some(route.end.as_ref().ok()?.pod))));
            unfinished.push(Vertex { pod, application, calls, rate: 0.0, health: None });
        }
    }

    /// Has so many requests a second take these routes.
    pub fn send(&mut self, rate: f64, routes: &[Route]) {
        for Route { share, end } in routes {
            if let Ok(Arrival { pod, answer: Answer::Served, .. }) = end
                && let Some(place) = self.place_of(pod)
            {
                self.vertices[place].rate += rate * share;
            }
        }
    }

    /// Works out the load and the health of every pod from what has been sent.
    ///
    /// Failure brings retries, and retries bring load. It starts from the load that there was, so
    /// that a storm of retries can outlast its cause.
    pub fn settle(&mut self) {
        let sent = Vec::from_iter(self.vertices.iter().map(|vertex| vertex.rate));
        let (retries, demand) =
            (self.vertices.iter().any(|it| it.application.retries > 0), &self.network.api.demand);
        if retries {
            self.judge(|vertex| demand.serving(&Key::of(vertex.pod)).cpu as f64);
        }
        for _ in 0..if retries { ROUNDS } else { 1 } {
            self.vertices.iter_mut().zip(&sent).for_each(|(vertex, rate)| vertex.rate = *rate);
            self.spread_load();
            self.judge(|vertex| vertex.millicores().round());
        }
    }

    /// Has each pod pass on what it was sent, callers first.
    fn spread_load(&mut self) {
        for place in (0..self.vertices.len()).rev() {
            let vertex = &mut self.vertices[place];
            let (rate, calls) = (vertex.rate_served(), std::mem::take(&mut vertex.calls));
            calls.iter().for_each(|call| self.send(rate * call.times(), &call.routes));
            self.vertices[place].calls = calls;
        }
    }

    /// Works out the health of each pod, callees first, given the CPU that it would like.
    fn judge(&mut self, millicores: impl Fn(&Vertex) -> f64) {
        self.vertices.iter_mut().for_each(|vertex| vertex.health = None);
        for place in 0..self.vertices.len() {
            let vertex @ Vertex { pod, application, calls, .. } = &self.vertices[place];
            let own = self.own_health(pod, Some(application), millicores(vertex));
            let (mut all, mut attempts) = (own.clone(), Vec::new());
            for Call { target, routes, queries, .. } in calls {
                let callee = self.meet(routes);
                let failure = 1.0 - callee.success;
                let own: f64 =
                    (0..=application.retries).map(|again| failure.powi(again.into())).sum();
                // A name is looked up for each attempt at the call before it.
                let count = queries.and(attempts.last().copied()).unwrap_or(own);
                attempts.push(count);
                let callee = callee.retried(application.retries, own);
                let why = msg!("network.call-fails", pod = pod.name(), target);
                all.stop = all.stop.or(callee.stop.map(|it| Stop::refused(why).because_of(it)));
                all.success *= callee.success;
                all.latency = all.latency.saturating_add(callee.latency);
            }
            let application = Some(application.clone());
            let vertex = &mut self.vertices[place];
            vertex.calls.iter_mut().zip(attempts).for_each(|(call, count)| call.attempts = count);
            vertex.health = Some(PodHealth { application, own, with_calls: all });
        }
    }

    fn health_of(&self, pod: &Pod) -> PodHealth {
        let Some(place) = self.place_of(pod) else {
            let own = self.own_health(pod, None, 0.0);
            return PodHealth { application: None, with_calls: own.clone(), own };
        };
        self.vertices[place].health.clone().unwrap_or_else(|| {
            let stop = Stop::unanswered(msg!("network.circle", pod = pod.name()));
            PodHealth { application: None, own: Health::GOOD, with_calls: Health::failed(stop) }
        })
    }

    /// A request waits longer the nearer the pod is to its limit. Beyond that, the excess is lost.
    fn own_health(&self, pod: &Pod, application: Option<&Application>, millicores: f64) -> Health {
        let added = self.network.faults().latency_of(pod).map(|(_, latency)| *latency);
        let mut health = Health { latency: added.unwrap_or_default(), ..Health::GOOD };
        let Some(application) = application else { return health };
        let limit = cpu_limit(pod);
        let (work, load) =
            (application.cpu.as_secs_f64() * (1000.0 / limit).max(1.0), millicores / limit);
        let queue = if load < 1.0 {
            (work * load / (1.0 - load)).min(FULL_QUEUE)
        } else {
            FULL_QUEUE * load
        };
        health.latency += application.time
            + Duration::from_millis(((work + queue) * 1000.0).round() as u32 as u64);
        if load > 1.0 {
            let (wanted, limit) = (millicores as i64, limit as i64);
            let why = msg!("network.overloaded", pod = pod.name(), wanted, limit);
            (health.success, health.stop) = (1.0 / load, Some(Stop::unanswered(why)));
        }
        health
    }

    /// What a request for `path` meets at the end of one route.
    pub fn at_end_of(&self, route: &Route, path: &str) -> Health {
        let pod = match &route.end {
            Err(stop) => return Health::failed(stop.clone()),
            Ok(arrival) if let Some(stop) = self.network.refusal(arrival, path) => {
                return Health::failed(stop);
            }
            Ok(arrival) => arrival.pod,
        };
        let health = self.health_of(pod).with_calls;
        if health.latency <= TIMEOUT {
            return health;
        }
        let why = msg!(
            "network.too-slow",
            pod = pod.name(),
            time = go_duration(health.latency),
            limit = TIMEOUT
        );
        let mut slow = Stop::unanswered(why);
        if let Some((label, _)) = self.network.faults().latency_of(pod) {
            let command = text::command_line(&["fault", "latency", &label.to_string(), "off"]);
            slow = slow.with_remedy(&command);
        }
        Health { latency: TIMEOUT, ..Health::failed(health.stop.unwrap_or(slow)) }
    }

    /// The same for all the routes of a call together.
    fn meet(&self, routes: &[Route]) -> Health {
        let mut all = Health::GOOD;
        for route in routes {
            let Health { success, latency, stop } = self.at_end_of(route, "/");
            all.success -= route.share * (1.0 - success);
            all.latency += latency.mul_f64(route.share);
            all.stop = all.stop.or(stop);
        }
        Health { success: all.success.max(0.0), ..all }
    }
}
