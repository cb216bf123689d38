//! The controllers, each under its upstream name, and the scheduler.

mod autoscaler;
mod backends;
mod daemonset;
mod deployment;
mod disruption;
mod endpoints;
mod endpointslice;
mod expectations;
mod garbagecollector;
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
mod serviceaccount;
mod statefulset;
mod tainteviction;
mod volume;

use k8s_openapi::api::apps::v1::ReplicaSet;
use k8s_openapi::api::core::v1::ReplicationController;

use crate::informer::Controller;
pub use volume::PROVISIONER;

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

pub fn scheduler() -> Box<dyn Controller> {
    Box::new(scheduler::Scheduler::default())
}
