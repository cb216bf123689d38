//! Signals, time and terminals.

use crate::machine::{Machine, busybox, gnu};
use kubeloop_sh::Flavor;

#[test]
fn sleeping_takes_simulated_time() {
    assert_eq!(busybox("echo a | cat; exit 3"), ("a\n".into(), 3));
    assert_eq!(gnu("nope"), ("sh: 1: nope: not found\n".into(), 127));
    let mut machine = Machine::new(Flavor::BusyBox);
    machine.run("sleep 1h; sleep 0.5");
    assert_eq!(machine.seconds(), 3600.5);
}
