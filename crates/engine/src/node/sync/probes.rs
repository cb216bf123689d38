//! Carrying out probes.

use std::time::Duration;

use k8s_openapi::api::core::v1::{Container, HTTPGetAction, HTTPHeader, Probe, Service};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use sh::http::{Request, Response};
use sh::{ConnectError, Connection, Reply};

use super::PodSync;
use crate::informer::EventType::Warning;
use crate::node::probe::ProbeKind;
use crate::node::process::Running;
use api::kinds::Spec;
use api::time::{go_duration, seconds};
use api::{Items, Meta, Status, Text};
use text::msg;

const TIMED_OUT: &str =
    "context deadline exceeded (Client.Timeout exceeded while awaiting headers)";

/// What comes of one attempt.
pub enum Verdict {
    Pass,
    /// With the output that goes into the Event.
    Fail(String),
    /// The probe could not be made, and counts for nothing.
    Error(String),
    Running(Running),
}

fn port_number(port: &IntOrString, spec: &Container) -> Result<u16, String> {
    let number = match port {
        IntOrString::Int(number) => *number,
        IntOrString::String(name) => {
            let named = spec.ports.items().iter().find(|port| port.name.text() == name);
            named
                .ok_or_else(|| format!("strconv.Atoi: parsing {name:?}: invalid syntax"))?
                .container_port
        }
    };
    number.try_into().map_err(|_| format!("invalid port number: {number}"))
}

impl PodSync<'_, '_> {
    pub(super) fn run_probes(&mut self) -> Result<(), Status> {
        let (now, mut probed) = (self.pass.now, false);
        for index in 0..self.worker.containers.len() {
            for kind in ProbeKind::ALL {
                let spec = self.spec(index);
                if let Some(probe) = kind.of(spec)
                    && self.worker.containers[index]
                        .probe_due(kind, spec, now)
                        .is_some_and(|due| due <= now)
                {
                    probed |= self.probe(index, kind, probe);
                }
            }
        }
        if probed { self.publish() } else { Ok(()) }
    }

    /// Says whether it came to a result.
    fn probe(&mut self, index: usize, kind: ProbeKind, spec: &Probe) -> bool {
        let (now, probe, pod) = (self.pass.now, kind.name(), self.pod.short_name());
        let was_changed = std::mem::take(&mut self.worker.is_changed);
        let verdict = self.attempt(index, kind, spec);
        let is_repeatable = !self.worker.is_changed;
        self.worker.is_changed |= was_changed;

        let prober = &mut self.worker.containers[index].probers[kind as usize];
        let was_running = prober.running.take().is_some();
        if !was_running {
            prober.next_tick = now + seconds(spec.period_seconds.unwrap_or(10).max(1));
        }
        let output = match verdict {
            Verdict::Running(running) => {
                prober.running = Some(running);
                self.pass.observe(msg!("kubelet.probe-running", probe));
                return false;
            }
            Verdict::Error(output) => {
                prober.has_erred = true;
                self.pass.observe(msg!("kubelet.probe-errored", probe, output));
                let message =
                    format!("{kind:?} probe errored and resulted in unknown state: {output}");
                self.event(index, Warning, "Unhealthy", message);
                return true;
            }
            Verdict::Pass => None,
            Verdict::Fail(output) => Some(output),
        };
        let before = prober.verdict;
        let (count, threshold) = prober.record(spec, output.is_none());
        prober.is_resting = prober.is_passing() && is_repeatable && !was_running;
        let decided = prober.verdict != before
            && (kind == ProbeKind::Startup || prober.verdict == Some(false));
        self.worker.sync_wanted |= decided && kind != ProbeKind::Readiness;
        let Some(output) = output else {
            self.pass.observe(msg!("kubelet.probe-passed", probe));
            return true;
        };
        self.pass.observe(msg!("kubelet.probe-failed", probe, output = output.trim_end()));
        self.event(index, Warning, "Unhealthy", format!("{kind:?} probe failed: {output}"));
        if count <= threshold {
            self.pass.act(msg!("kubelet.probe-count", probe, pod, count, threshold));
        }
        true
    }

    fn attempt(&mut self, index: usize, kind: ProbeKind, probe: &Probe) -> Verdict {
        let (spec, container) = (self.spec(index), &self.worker.containers[index]);
        let is_unready =
            container.process.as_ref().is_some_and(|it| it.behaviour.has(|image| image.unready));
        let is_unready = kind == ProbeKind::Readiness && (self.worker.forced_unready || is_unready);
        let (verdict, failure) = if let Some(get) = &probe.http_get {
            (
                self.http_probe(get, spec, seconds(probe.timeout_seconds.unwrap_or(1))),
                "HTTP probe failed with statuscode: 503".into(),
            )
        } else if let Some(exec) = &probe.exec {
            (self.exec_probe(index, kind, probe, exec.command.items()), String::new())
        } else {
            let tcp = probe.tcp_socket.as_ref().map(|tcp| tcp.port.clone());
            let port = tcp.clone().or(probe.grpc.as_ref().map(|grpc| IntOrString::Int(grpc.port)));
            let port = match port_number(&port.unwrap_or_default(), spec) {
                Ok(port) => port,
                Err(why) => return Verdict::Error(why),
            };
            let refused = format!(
                "dial tcp {}:{port}: connect: connection refused",
                self.worker.address.text()
            );
            let verdict = match self
                .connect(port, if tcp.is_some() { Vec::new() } else { b"PRI".into() })
            {
                // No server that is known here speaks gRPC.
                Ok(_) if tcp.is_none() && !self.is_stand_in_at(port) => {
                    let place = format!("{}:{port}", self.worker.address.text());
                    Verdict::Fail(format!(
                        "timeout: failed to connect service {place:?} within 1s: context deadline exceeded"
                    ))
                }
                Ok(_) => Verdict::Pass,
                Err(ConnectError::Refused) => Verdict::Fail(refused.clone()),
                Err(_) => Verdict::Fail(TIMED_OUT.into()),
            };
            (
                verdict,
                if tcp.is_some() {
                    refused
                } else {
                    "service unhealthy (responded with \"NOT_SERVING\")".into()
                },
            )
        };
        if is_unready && matches!(verdict, Verdict::Pass) {
            Verdict::Fail(failure)
        } else {
            verdict
        }
    }

    fn is_stand_in_at(&self, port: u16) -> bool {
        let mut processes =
            self.worker.containers.iter().filter_map(|container| container.process.as_ref());
        processes.any(|process| process.is_stand_in() && process.listens_on(port, self.pass.now))
    }

    fn connect(&mut self, port: u16, sent: Vec<u8>) -> Reply {
        let connection = Connection { address: self.machine.address(), port, sent };
        self.in_pod(|worker, outside| worker.accept(&connection, true, outside))
    }

    /// The kubelet is on the pod's own node, so no policy or partition stands between the two. What
    /// the path depends on is another matter.
    fn http_probe(&mut self, get: &HTTPGetAction, spec: &Container, timeout: Duration) -> Verdict {
        let verdict = self.http_get(get, spec, "kube-probe/1.34");
        let (Verdict::Pass, Some(health)) = (&verdict, &self.health) else { return verdict };
        let path = format!("/{}", get.path.text().trim_start_matches('/'));
        let (path_alone, now) = (path.split('?').next().unwrap_or_default(), self.pass.now);
        let lot = self.pass.seed.of(self.pod.uid()).nth(now.millis() as u64).below(1000) as f64;
        let (at_path, success) = (health.at(path_alone), health.calls_succeeding(path_alone));
        // Only the traffic of a Service tells a pod that its dependencies have changed.
        let services =
            self.pass.live().selecting::<Service>(self.pod.namespace(), self.pod.labels());
        self.worker.is_changed |=
            health.depends_at(path_alone) && (success < 1.0 || services.is_empty());
        let verdict = if at_path.latency > timeout {
            let port = port_number(&get.port, spec).unwrap_or_default();
            let url = format!("http://{}:{port}{path}", self.worker.address.text());
            self.pass.observe(msg!(
                "kubelet.probe-slow",
                time = go_duration(at_path.latency),
                timeout
            ));
            Verdict::Fail(format!("Get {url:?}: {TIMED_OUT}"))
        } else if lot >= success * 1000.0 {
            Verdict::Fail("HTTP probe failed with statuscode: 502".into())
        } else {
            return verdict;
        };
        if let Some(stop) = &at_path.stop {
            self.pass.observe(stop.first_cause().why.clone());
        }
        verdict
    }

    pub(super) fn http_get(
        &mut self,
        get: &HTTPGetAction,
        spec: &Container,
        agent: &str,
    ) -> Verdict {
        let port = match port_number(&get.port, spec) {
            Ok(port) => port,
            Err(why) => return Verdict::Error(why),
        };
        // The kubelet is on the node, so `localhost` is not the pod.
        let is_elsewhere = matches!(get.host.text(), "localhost" | "127.0.0.1")
            && self.pod.spec().host_network != Some(true);
        let place = format!(
            "{}:{port}",
            if is_elsewhere { "127.0.0.1" } else { self.worker.address.text() }
        );
        let target = format!("/{}", get.path.text().trim_start_matches('/'));
        let mut request = Request::get(&place, &target, agent);
        for HTTPHeader { name, value } in get.http_headers.items() {
            request.headers.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
            request.headers.push((name.clone(), value.clone()));
        }
        let reply = match is_elsewhere {
            true => Err(ConnectError::Refused),
            false => self.connect(port, request.bytes()),
        };
        let problem = match reply.map(|bytes| Response::parse(&bytes)) {
            Ok(Some(_)) if get.scheme.text() == "HTTPS" && !self.is_stand_in_at(port) => {
                "http: server gave HTTP response to HTTPS client".into()
            }
            Ok(Some(Response { status: 200..400, .. })) => return Verdict::Pass,
            Ok(Some(Response { status, .. })) => {
                return Verdict::Fail(format!("HTTP probe failed with statuscode: {status}"));
            }
            Ok(None) => "EOF".into(),
            Err(ConnectError::Refused) => format!("dial tcp {place}: connect: connection refused"),
            Err(_) => TIMED_OUT.into(),
        };
        Verdict::Fail(format!(
            "Get \"{}://{place}{target}\": {problem}",
            get.scheme.text().to_lowercase()
        ))
    }

    fn exec_probe(
        &mut self,
        index: usize,
        kind: ProbeKind,
        probe: &Probe,
        command: &[String],
    ) -> Verdict {
        let (now, timeout) = (self.pass.now, seconds(probe.timeout_seconds.unwrap_or(1).max(1)));
        let running = self.worker.containers[index].probers[kind as usize].running;
        let spec = self.spec(index);
        let given = |name: &str| {
            spec.env.items().iter().rfind(|it| it.name == name).and_then(|it| it.value.as_ref())
        };
        let command = Vec::from_iter(
            command.iter().map(|word| crate::node::environment::expand_with(word, given)),
        );
        let timed_out = format!(
            "command timed out: {:?} timed out after {}",
            command.join(" "),
            go_duration(timeout)
        );
        let mut guess = None;
        let verdict = self.inside(index, |process, around| {
            let running = match running {
                _ if process.is_hung => return Verdict::Fail(timed_out),
                // Nobody knows what files or ports it would have by now.
                None if process.is_stand_in() && process.is_starting() => {
                    return Verdict::Fail(String::new());
                }
                None if process.is_stand_in() => return Verdict::Pass,
                None => match process.begin_action(&command, around) {
                    Ok(pid) => Running { pid: Some(pid), until: now + timeout },
                    Err(why) => {
                        return Verdict::Error(format!("rpc error: code = Unknown desc = {why}"));
                    }
                },
                Some(running) => running,
            };
            let Running { pid: Some(pid), until } = running else { return Verdict::Pass };
            if !process.has_ended(pid) && now < until {
                return Verdict::Running(Running { pid: Some(pid), until });
            }
            match process.end_action(pid) {
                Some(action) if action.status == 0 => {
                    guess = action.guess;
                    Verdict::Pass
                }
                Some(action) => Verdict::Fail(action.output),
                None => Verdict::Fail(timed_out),
            }
        });
        if let Some(why) = guess {
            self.pass.observe(msg!("kubelet.action-made-up", why));
        }
        verdict.unwrap_or(Verdict::Fail(String::new()))
    }
}
