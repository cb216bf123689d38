//! The controllers, each under its upstream name, and the scheduler.

mod apply;
mod autoscaler;
mod backends;
mod daemonset;
mod database;
mod deployment;
mod disruption;
mod endpoints;
mod endpointslice;
mod expectations;
mod garbagecollector;
mod gardeners;
mod gitops;
mod history;
mod job;
mod namespace;
mod nodelifecycle;
mod ownership;
mod pod_control;
mod podgc;
mod replicaset;
mod resourcequota;
mod scheduler;
mod scripted;
mod serviceaccount;
mod statefulset;
mod tainteviction;
mod volume;

use k8s_openapi::api::apps::v1::ReplicaSet;
use k8s_openapi::api::core::v1::ReplicationController;

use crate::informer::Controller;
use api::Kind;
pub use gardeners::{census, gardens};
pub use gitops::{applications, tracked};
pub use scripted::Scripted;
pub use volume::PROVISIONER;

pub const MANAGER: &str = "controller-manager";
/// Programs that are no part of Kubernetes. Each runs in a pod, from the image of this name.
pub const ADD_ONS: [&str; 3] = ["database-operator", "gitops-agent", "gardeners"];
/// The API group of their kinds.
const GROUP: &str = "kubeloop.example";

/// Every controller, freshly started, with the program that it is part of.
pub fn all() -> Vec<(&'static str, Box<dyn Controller>)> {
    let [operator, agent, gardeners] = ADD_ONS;
    let others: [(_, Box<dyn Controller>); 6] = [
        ("scheduler", Box::new(scheduler::Scheduler::default())),
        (operator, Box::new(database::DatabaseOperator)),
        (agent, Box::new(gitops::GitOps::default())),
        (gardeners, Box::new(gardeners::EdgeGardener::default())),
        (gardeners, Box::new(gardeners::LevelGardener::default())),
        (Scripted::NAME, Box::new(Scripted::default())),
    ];
    controller_manager().into_iter().map(|own| (MANAGER, own)).chain(others).collect()
}

fn is_add_on_kind(kind: &Kind, name: &str) -> bool {
    kind.name == name && kind.group == GROUP
}

fn controller_manager() -> Vec<Box<dyn Controller>> {
    vec![
        Box::new(replicaset::ReplicaSetController::<ReplicaSet>::new(
            "replicaset",
            "replicaset-controller",
        )),
        Box::new(replicaset::ReplicaSetController::<ReplicationController>::new(
            "replication",
            "replication-controller",
        )),
        Box::new(deployment::DeploymentController),
        Box::new(statefulset::StatefulSetController),
        Box::new(daemonset::DaemonSetController::default()),
        Box::new(job::JobController::default()),
        Box::new(autoscaler::Autoscaler::default()),
        Box::new(endpointslice::EndpointSliceController),
        Box::new(endpoints::EndpointsController),
        Box::new(nodelifecycle::NodeLifecycleController::default()),
        Box::new(tainteviction::TaintEvictionController::default()),
        Box::new(podgc::PodCollector::default()),
        Box::new(disruption::DisruptionController),
        Box::new(resourcequota::ResourceQuotaController),
        Box::new(volume::VolumeController),
        Box::new(garbagecollector::GarbageCollector),
        Box::new(namespace::NamespaceController),
        Box::new(serviceaccount::ServiceAccountController),
    ]
}
