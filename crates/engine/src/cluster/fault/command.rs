//! A fault from the words of its command.

use std::num::NonZeroU16;
use std::time::Duration;

use k8s_openapi::api::core::v1::{Pod, Service};

use super::Fault;
use crate::informer::Trouble;
use crate::node::{Mishap, Pressure};
use api::kinds::parse_taint;
use api::{Key, Quantity, Resource};

/// How long a broken watch stays broken, unless the command says.
const USUAL_OUTAGE: Duration = Duration::from_secs(10);
pub const MOST_REQUESTS: u32 = 1_000_000;

/// The words without a closing `-n NAMESPACE`, and the namespace that is meant.
pub fn split_namespace<'w>(words: &'w [&'w str], usual: &'w str) -> (&'w [&'w str], &'w str) {
    match words {
        [words @ .., "-n" | "--namespace", namespace] => (words, namespace),
        _ => (words, usual),
    }
}

/// The fault that a logged command made.
pub fn of_command(line: &str, namespace: &str) -> Option<Fault> {
    let words = shell_words::split(line).ok()?;
    of_words(
        &Vec::from_iter(words.iter().map(String::as_str).skip_while(|word| *word == "$")),
        namespace,
    )
}

pub fn of_words(words: &[&str], namespace: &str) -> Option<Fault> {
    match words {
        ["fault", rest @ ..] => {
            let (rest, namespace) = split_namespace(rest, namespace);
            parse(rest, namespace)
        }
        ["node", "add", taints @ ..] => {
            let taints = taints
                .iter()
                .map(|text| parse_taint(text).ok().filter(|own| !own.effect.is_empty()));
            Some(Fault::AddNode(taints.collect::<Option<_>>()?))
        }
        ["resync", name] => Some(Fault::Resync((*name).into())),
        ["controller", "unload"] => Some(Fault::Script(None)),
        _ => None,
    }
}

fn parse(words: &[&str], namespace: &str) -> Option<Fault> {
    let bare = |word: &str| word.rsplit('/').next().unwrap_or(word).to_owned();
    let on_pod =
        |pod: &str, mishap| Fault::Pod(Key::new(Pod::kind(), namespace, &bare(pod)), mishap);
    let amount = |text: &str| text.parse::<Quantity>().ok().filter(|amount| amount.millis() >= 0);
    Some(match *words {
        ["crash", pod] => on_pod(pod, Mishap::Crash),
        ["oom", pod] => on_pod(pod, Mishap::OutOfMemory),
        ["hang", pod] => on_pod(pod, Mishap::Hang),
        ["unready", pod] => on_pod(pod, Mishap::Unready),
        ["ready", pod] => on_pod(pod, Mishap::Ready),
        ["load", label, cpu] => Fault::Load(label.parse().ok()?, amount(cpu)?.millis()),
        ["memory", label, bytes] => Fault::Memory(label.parse().ok()?, amount(bytes)?.units()),
        ["traffic", service, rate] => Fault::Traffic(
            Key::new(Service::kind(), namespace, &bare(service)),
            rate.parse().ok().filter(|&rate| rate <= MOST_REQUESTS)?,
        ),
        ["stop", node] if node.starts_with("node/") => Fault::CutOff(bare(node)),
        ["start", node] if node.starts_with("node/") => Fault::Connect(bare(node)),
        ["stop", component] => Fault::Stop(component.into()),
        ["start", component] => Fault::Start(component.into()),
        ["pressure", node, "memory"] => Fault::Squeeze(bare(node), Some(Pressure::Memory)),
        ["pressure", node, "disk"] => Fault::Squeeze(bare(node), Some(Pressure::Disk)),
        ["pressure", node, "off"] => Fault::Squeeze(bare(node), None),
        ["chaos", "off"] => Fault::Chaos(None),
        ["chaos", period] => Fault::Chaos(Some(span(period)?)),
        [verb, name, ref how @ ..] => Fault::Trouble(name.into(), trouble(verb, how)?),
        _ => return None,
    })
}

fn trouble(verb: &str, how: &[&str]) -> Option<Trouble> {
    Some(match (verb, how) {
        ("drop", []) => Trouble::Drop(USUAL_OUTAGE),
        ("drop", [seconds]) => Trouble::Drop(span(seconds)?),
        ("delay", ["off"]) => Trouble::Delay(None),
        ("delay", [seconds]) => Trouble::Delay(Some(span(seconds)?)),
        ("duplicate", [] | ["on"]) => Trouble::Duplicate(true),
        ("duplicate", ["off"]) => Trouble::Duplicate(false),
        ("interrupt", []) => Trouble::Interrupt(1),
        ("interrupt", [writes]) => {
            Trouble::Interrupt(writes.parse::<NonZeroU16>().ok()?.get().into())
        }
        ("conflict", []) => Trouble::Conflict,
        ("expectations", [state @ ("on" | "off")]) => Trouble::Expectations(*state == "on"),
        ("mend", []) => Trouble::Mend,
        _ => return None,
    })
}

fn span(seconds: &str) -> Option<Duration> {
    Some(Duration::from_secs(
        seconds.trim_end_matches('s').parse::<NonZeroU16>().ok()?.get().into(),
    ))
}
