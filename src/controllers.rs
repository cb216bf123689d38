//! The controllers, each under its upstream name, and the scheduler.

mod deployment;
mod garbagecollector;
mod namespace;
mod ownership;
mod replicaset;
mod scheduler;
mod serviceaccount;

use k8s_openapi::api::apps::v1::ReplicaSet;
use k8s_openapi::api::core::v1::ReplicationController;

use crate::informer::Controller;

/// All that runs inside kube-controller-manager, freshly started.
pub fn controller_manager() -> Vec<Box<dyn Controller>> {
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
        Box::new(garbagecollector::GarbageCollector),
        Box::new(namespace::NamespaceController),
        Box::new(serviceaccount::ServiceAccountController),
    ]
}

pub fn scheduler() -> Box<dyn Controller> {
    Box::new(scheduler::Scheduler::default())
}
