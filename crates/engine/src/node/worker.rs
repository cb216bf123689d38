//! What the kubelet remembers about one pod.

use k8s_openapi::api::core::v1 as core;

use super::container::{Container, Role, Seen, specs};
use super::front_page::KnownStatus;
use super::probe::ProbeKind;
use super::volumes::{Volume, Volumes};
use api::kinds::{Amounts, Spec, TOKEN_VOLUME_PREFIX, as_container};
use api::{Items, Meta, Pod, Text, Time};
use text::Message;

#[derive(Clone, Debug, Default)]
pub struct Worker {
    pub uid: String,
    pub start_time: Time,
    pub containers: Vec<Container>,
    pub volumes: Volumes,
    pub failed_mounts: u32,
    /// The sandbox's address, once there is a sandbox.
    pub address: Option<String>,
    pub sync_wanted: bool,
    /// The next sync that nothing in particular has asked for.
    pub resync: Option<(Time, Message)>,
    /// A sync waits for the runtime to be polled afresh after the last one.
    pub not_before: Time,
    pub blocked: Option<Blocked>,
    /// A wait that the person watching should see.
    pub waiting: Option<(Time, Message)>,
    pub ending: Option<Ending>,
    pub torn_down: bool,
    /// Whether the last status that it wrote failed to reach the API server.
    pub is_unreported: bool,
    pub forced_unready: bool,
    /// Whether the outcome of the first attempt, or of the latest fault, is in the pod's status.
    pub outcome_published: bool,
    /// When to look again at a container that may have been about to end.
    pub undecided_until: Option<Time>,
    /// When its programs next run, the step that last set them off, and what they use.
    pub due: Option<Time>,
    pub cause: u64,
    pub usage: Amounts,
    /// Whether a probe that passed could come out otherwise now.
    pub is_changed: bool,
    pub last_exec: Option<Time>,
    pub known_status: KnownStatus,
}

/// A sync that is waiting for a pull, a hook, or a container to stop.
#[derive(Clone, Debug)]
pub struct Blocked {
    pub until: Time,
    pub why: Message,
    /// The container at which it goes on.
    pub cursor: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Deleted,
    /// Its containers have finished for good.
    Finished,
    /// The kubelet has given up on it: a reason and a message.
    Failed(String, String),
}

impl Worker {
    pub fn new(pod: &Pod, now: Time) -> Self {
        let init = pod.spec().init_containers.items().len();
        let new = |(index, spec): (usize, &core::Container)| {
            let role = match (index < init, spec.restart_policy.text()) {
                (false, _) => Role::Regular,
                (true, "Always") => Role::Sidecar,
                (true, _) => Role::Init,
            };
            Container::new(spec, role, now)
        };
        let mut containers = Vec::from_iter(specs(pod).enumerate().map(new));
        containers.shrink_to_fit();
        Self {
            uid: pod.uid().into(),
            start_time: now,
            containers,
            sync_wanted: true,
            ..Self::default()
        }
    }

    /// Takes on any that are new, and returns the specs of all in its own order, which a patch cannot change.
    pub fn ephemeral_containers(&mut self, pod: &Pod, now: Time) -> Vec<core::Container> {
        let mut all =
            Vec::from_iter(pod.spec().ephemeral_containers.items().iter().map(as_container));
        for spec in &all {
            if self.containers.iter().all(|known| known.name != spec.name) {
                self.containers.push(Container::new(spec, Role::Ephemeral, now));
            }
        }
        all.sort_by_key(|spec| self.containers.iter().position(|known| known.name == spec.name));
        all
    }

    pub fn has_projected_files(&self) -> bool {
        let mut volumes = self.volumes.iter();
        volumes.any(|(name, volume)| {
            matches!(volume, Volume::Projected(..)) && name != TOKEN_VOLUME_PREFIX
        })
    }

    pub fn is_running(&self, now: Time) -> bool {
        self.containers.iter().any(|container| container.is_running(now))
    }

    pub fn is_initialized(&self, pod: &Pod) -> bool {
        let began = self
            .containers
            .iter()
            .any(|container| container.role == Role::Regular && container.process.is_some());
        began
            || self
                .containers
                .iter()
                .zip(specs(pod))
                .all(|(container, spec)| container.is_initialized(spec))
    }

    /// Whether nothing but sidecars will ever run again.
    pub fn is_finished(&self, pod: &Pod) -> bool {
        let over = |container: &Container| {
            container.exit().filter(|_| !container.is_wanted(pod.spec().restart_policy.text()))
        };
        let with_role =
            |role| self.containers.iter().filter(move |container| container.role == role);
        with_role(Role::Init).filter_map(over).any(|exit| exit.code != 0)
            || with_role(Role::Regular).all(|c| over(c).is_some())
    }

    /// Whether, as just published, every container that can be tried yet shows how its attempt went.
    pub fn shows_outcome(&self, pod: &Pod, now: Time) -> bool {
        for (container, spec) in self.containers.iter().zip(specs(pod)) {
            let shown = match (&container.process, container.seen) {
                (Some(process), Seen::Running) => {
                    let about_to_end =
                        !process.is_running(now) || container.undecided_until(now).is_some();
                    let kind = if container.has_started(spec) {
                        ProbeKind::Readiness
                    } else {
                        ProbeKind::Startup
                    };
                    let prober = &container.probers[kind as usize];
                    let judged = match prober.streak {
                        Some((passed, _)) => {
                            prober.verdict.unwrap_or(false) == passed && !process.is_starting()
                        }
                        None => kind.of(spec).is_none() || prober.has_erred,
                    };
                    judged
                        && !about_to_end
                        && container.failed_probe().is_none()
                        && process.image == spec.image.text()
                }
                (Some(_), Seen::Nothing) => false,
                _ => {
                    container.failure.is_some()
                        || !container.is_wanted(pod.spec().restart_policy.text())
                }
            };
            if !shown || (!container.is_initialized(spec) && !self.is_initialized(pod)) {
                return shown;
            }
        }
        true
    }
}
