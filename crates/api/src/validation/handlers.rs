//! The rules for probes and hooks, which say in the same way what the kubelet is to do.

use std::fmt::Display;

use k8s_openapi::api::core::v1::{Container, ExecAction, HTTPGetAction, Probe, TCPSocketAction};

use super::{Checks, names};
use crate::Items;

const ONLY_SIDECARS: &str = "may not be set for init containers without restartPolicy=Always";

enum Handler<'a> {
    Exec(&'a ExecAction),
    HttpGet(&'a HTTPGetAction),
    TcpSocket(&'a TCPSocketAction),
    Grpc {
        port: i32,
    },
    /// With the pod's grace period, which it must fit in.
    Sleep {
        seconds: i64,
        grace: i64,
    },
}

pub fn hooks(
    container: &Container,
    path: &dyn Display,
    runs_to_completion: bool,
    grace: Option<i64>,
    checks: &mut Checks,
) {
    let Some(lifecycle) = &container.lifecycle else { return };
    if runs_to_completion {
        return checks.forbidden(format_args!("{path}.lifecycle"), ONLY_SIDECARS);
    }
    let grace = grace.unwrap_or(i64::MAX);
    for (field, hook) in [("postStart", &lifecycle.post_start), ("preStop", &lifecycle.pre_stop)] {
        let Some(hook) = hook else { continue };
        let given = [
            hook.exec.as_ref().map(Handler::Exec),
            hook.http_get.as_ref().map(Handler::HttpGet),
            hook.tcp_socket.as_ref().map(Handler::TcpSocket),
            hook.sleep.as_ref().map(|sleep| Handler::Sleep { seconds: sleep.seconds, grace }),
        ];
        exactly_one(given, &format_args!("{path}.lifecycle.{field}"), checks);
    }
}

pub fn probes(
    container: &Container,
    path: &dyn Display,
    runs_to_completion: bool,
    checks: &mut Checks,
) {
    let probes = [
        ("livenessProbe", &container.liveness_probe),
        ("readinessProbe", &container.readiness_probe),
        ("startupProbe", &container.startup_probe),
    ];
    for (field, given) in probes {
        let path = format_args!("{path}.{field}");
        match given {
            Some(_) if runs_to_completion => checks.forbidden(path, ONLY_SIDECARS),
            Some(given) => probe(given, field == "readinessProbe", &path, checks),
            None => {}
        }
    }
}

fn probe(probe: &Probe, is_for_readiness: bool, path: &dyn Display, checks: &mut Checks) {
    let given = [
        probe.exec.as_ref().map(Handler::Exec),
        probe.http_get.as_ref().map(Handler::HttpGet),
        probe.tcp_socket.as_ref().map(Handler::TcpSocket),
        probe.grpc.as_ref().map(|grpc| Handler::Grpc { port: grpc.port }),
    ];
    exactly_one(given, path, checks);
    let counts = [
        ("initialDelaySeconds", probe.initial_delay_seconds),
        ("timeoutSeconds", probe.timeout_seconds),
        ("periodSeconds", probe.period_seconds),
        ("successThreshold", probe.success_threshold),
        ("failureThreshold", probe.failure_threshold),
    ];
    for (name, count) in counts {
        checks.not_negative(format_args!("{path}.{name}"), count);
    }
    let grace = probe.termination_grace_period_seconds;
    let why = match grace {
        Some(_) if is_for_readiness => Some("must not be set for readinessProbes"),
        Some(..1) => Some("must be greater than 0"),
        _ => None,
    };
    if let Some(why) = why {
        checks.invalid(format_args!("{path}.terminationGracePeriodSeconds"), &grace, why);
    }
    if !is_for_readiness && probe.success_threshold != Some(1) {
        checks.invalid(
            format_args!("{path}.successThreshold"),
            &probe.success_threshold,
            "must be 1",
        );
    }
}

fn exactly_one(given: [Option<Handler>; 4], path: &dyn Display, checks: &mut Checks) {
    let mut given = given.into_iter().flatten();
    match given.next() {
        Some(first) => first.check(&format_args!("{path}.{}", first.field()), checks),
        None => checks.add(path, "Required value: must specify a handler type"),
    }
    for other in given {
        let why = "may not specify more than 1 handler type";
        checks.forbidden(format_args!("{path}.{}", other.field()), why);
    }
}

impl Handler<'_> {
    fn field(&self) -> &'static str {
        match self {
            Self::Exec(_) => "exec",
            Self::HttpGet(_) => "httpGet",
            Self::TcpSocket(_) => "tcpSocket",
            Self::Grpc { .. } => "grpc",
            Self::Sleep { .. } => "sleep",
        }
    }

    fn check(&self, path: &dyn Display, checks: &mut Checks) {
        match *self {
            Self::Exec(exec) if exec.command.is_none() => {
                checks.required(format_args!("{path}.command"))
            }
            Self::HttpGet(get) => {
                checks.port_or_name(format_args!("{path}.port"), &get.port);
                checks.optional_one_of(
                    format_args!("{path}.scheme"),
                    &get.scheme,
                    &["HTTP", "HTTPS"],
                );
                for header in get.http_headers.items() {
                    checks.name(
                        format_args!("{path}.httpHeaders"),
                        &header.name,
                        names::header_name,
                    );
                }
            }
            Self::TcpSocket(socket) => {
                checks.port_or_name(format_args!("{path}.port"), &socket.port)
            }
            Self::Grpc { port } => checks.port(format_args!("{path}.port"), port),
            Self::Sleep { seconds, grace } if !(0..=grace).contains(&seconds) => {
                let why = format!(
                    "must be non-negative and less than terminationGracePeriodSeconds ({grace})"
                );
                checks.invalid(path, &seconds, &why);
            }
            Self::Exec(_) | Self::Sleep { .. } => {}
        }
    }
}
