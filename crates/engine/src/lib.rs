//! The simulated cluster: controllers, the kubelet, time, and the steps that they take.

pub mod cluster;
pub mod controllers;
pub mod informer;
pub mod node;
pub mod timeline;
pub mod trace;
pub mod why;
