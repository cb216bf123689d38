//! The simulated cluster: controllers, the kubelet, time, and the steps that they take.

pub mod addons;
pub mod cluster;
pub mod controllers;
pub mod faults;
pub mod informer;
pub mod network;
pub mod node;
pub mod progress;
pub mod remote;
pub mod timeline;
pub mod trace;
mod unsimulated;
pub mod why;

pub use unsimulated::{stored_only, without_effect};
