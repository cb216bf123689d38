//! The controllers of Kubernetes, each under its upstream name, and the scheduler.

mod autoscaler;
mod backends;
mod daemonset;
mod definition;
mod deployment;
mod disruption;
mod endpoints;
mod endpointslice;
pub(crate) mod expectations;
pub(crate) mod garbagecollector;
mod history;
mod job;
mod namespace;
mod nodelifecycle;
pub(crate) mod ownership;
pub(crate) mod pod_control;
mod podgc;
mod replicaset;
mod resourcequota;
mod scheduler;
mod serviceaccount;
mod statefulset;
mod tainteviction;
mod volume;

pub use definition::{CONTROLLER_MANAGER, Colour, Crd, Definition, Program, Runs};
pub use scheduler::SCHEDULER;
pub use volume::PROVISIONER;

/// Of passes due at the same time, the first here goes first.
pub(crate) static ALL: &[&Definition] = &[
    &replicaset::DEFINITION,
    &replicaset::REPLICATION,
    &deployment::DEFINITION,
    &statefulset::DEFINITION,
    &daemonset::DEFINITION,
    &job::DEFINITION,
    &autoscaler::DEFINITION,
    &endpointslice::DEFINITION,
    &endpoints::DEFINITION,
    &nodelifecycle::DEFINITION,
    &tainteviction::DEFINITION,
    &podgc::DEFINITION,
    &disruption::DEFINITION,
    &resourcequota::DEFINITION,
    &volume::DEFINITION,
    &garbagecollector::DEFINITION,
    &namespace::DEFINITION,
    &serviceaccount::DEFINITION,
    &scheduler::DEFINITION,
];

// The screen's names for these, until it has moved.
pub use crate::addons::gardeners::{gardens, plant_counts as census};
pub use crate::addons::gitops::{applications, tracked};
pub use crate::addons::script::Scripted;
pub const MANAGER: &str = "controller-manager";
pub const ADD_ONS: [&str; 3] = ["database-operator", "gitops-agent", "gardeners"];
