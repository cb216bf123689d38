//! Trying runs, judging each, and shortening those that fail.
//!
//! What is right is what the script itself makes of the same spec when nothing goes wrong. Where the
//! kind has a scale subresource and owns pods, the count of those must be that of the spec too.

use std::collections::BTreeMap;

use crate::fixture::Fixture;
use crate::report::{Failure, Property, Report};
use crate::round::{Action, Disruption, FULL_QUOTA, NETWORK_FAULTS, RESTARTS, Round};
use crate::run::{Counts, Run};
use api::kinds::pods_available;
use api::{Meta, Seed};
use engine::addons::script::Scripted;
use text::{Message, msg};

const MOST_ROUNDS: u64 = 4;
const RESYNC: &str = "resync script\nsleep 5\n";

struct Search<'a> {
    fixture: Fixture<'a>,
    /// Runs with no fault, by the size that was asked for at the outset.
    references: BTreeMap<Option<u64>, Run>,
    report: Report,
}

/// `files` are manifests, each with its path. `seeds` is the number of random runs.
pub fn check(script: &Scripted, files: &[(String, String)], seeds: u64) -> Result<Report, Message> {
    let fixture = Fixture::new(script, files)?;
    let mut actions = fixture.actions();
    actions.truncate(fixture.children.len() + 2);
    let mut search = Search { fixture, references: BTreeMap::new(), report: Report::default() };

    // Every run of one round comes first, so that a failure is as short as it can be.
    search.try_run(&[]);
    search.try_a_full_quota();
    let disruptions = NETWORK_FAULTS.into_iter().chain(RESTARTS).map(Some);
    for disruption in [None].into_iter().chain(disruptions) {
        for &action in &actions {
            search.try_run(&[Round { disruption, action }]);
        }
    }
    for number in 0..seeds {
        let disruptions: &[Disruption] = if number % 2 == 0 { &NETWORK_FAULTS } else { &RESTARTS };
        let seed = Seed::new(number);
        let rounds = (0..2 + seed.below(MOST_ROUNDS - 1))
            .filter_map(|index| search.fixture.random_round(seed.nth(index), disruptions));
        search.try_run(&Vec::from_iter(rounds));
    }
    Ok(search.report)
}

impl Search<'_> {
    /// Plays `rounds`, and then each shorter run that might fail in the same way.
    fn try_run(&mut self, rounds: &[Round]) {
        if !self.report.has(Property::Runs) {
            return;
        }
        self.report.runs += 1;
        let mut is_shortest = false;
        for (property, failure) in self.judge(rounds) {
            let known = self.report.failures.get(&property);
            if known.is_none_or(|known| rounds.len() < known.rounds.len()) {
                self.report.failures.insert(property, failure);
                is_shortest = true;
            }
        }
        if is_shortest && rounds.len() > 1 {
            for skipped in 0..rounds.len() {
                self.try_run(&[&rounds[..skipped], &rounds[skipped + 1..]].concat());
            }
        }
    }

    /// A status that merely repeats the spec looks right until pods cannot be made, so a full quota
    /// is what shows it up.
    fn try_a_full_quota(&mut self) {
        let fixture = &self.fixture;
        let keeps_pods = fixture.children == ["pods"] && fixture.subject.kind.scalable;
        if !keeps_pods || !self.report.has(Property::Runs) {
            return;
        }
        self.report.runs += 1;
        let rounds = vec![Round { disruption: Some(FULL_QUOTA), action: Action::Delete("pods") }];
        let run = fixture.run(None, &rounds);
        let says = run.subject().and_then(pods_available).unwrap_or(0).unsigned_abs();
        if u64::from(says) != run.pods() && run.error.is_none() {
            let why = msg!("check.untrue", says, has = run.pods());
            let failure = Failure { why, replay: fixture.replay(&rounds, ""), rounds };
            self.report.failures.entry(Property::Status).or_insert(failure);
        }
    }

    fn judge(&mut self, rounds: &[Round]) -> Vec<(Property, Failure)> {
        let fixture = &self.fixture;
        let run = fixture.run(None, rounds);
        let failure = |why, more| Failure {
            why,
            rounds: rounds.into(),
            replay: fixture.replay(rounds, more),
        };
        if let Some(error) = run.error {
            return vec![(Property::Runs, failure(error, ""))];
        }
        let restarts = rounds.iter().filter_map(|round| round.disruption).any(|it| it.restarts);
        let convergence = if restarts { Property::Restart } else { Property::Converges };
        if !run.is_at_rest {
            let restless = |property| (property, failure(msg!("check.restless"), ""));
            return vec![restless(convergence), restless(Property::Idempotent)];
        }

        let size = rounds.iter().rev().find_map(|round| match round.action {
            Action::Scale(size) => Some(size),
            Action::Delete(_) => None,
        });
        let reference = self
            .references
            .entry(size)
            .or_insert_with(|| fixture.run(size.map(Action::Scale), &[]));
        let keeps_pods = run.scale().is_some() && fixture.children.iter().all(|it| *it == "pods");
        let mut wanted = reference.children();
        let replicas = size.or_else(|| reference.scale()?["spec"]["replicas"].as_u64());
        if keeps_pods && let Some(replicas) = replicas {
            wanted.insert("pods", replicas);
        }

        let mut failures = Vec::new();
        let gap = first_gap(&wanted, &run.children());
        if let Some((kind, wants, has)) = gap {
            let why = msg!("check.gap", object = fixture.subject.to_string(), kind, has, wants);
            failures.push((convergence, failure(why, "")));
        } else if let Some(why) = run.broken_pod() {
            failures.push((Property::Converges, failure(why, "")));
        } else if let Some(write) =
            Run::play(run.timeline.clone(), &fixture.subject, RESYNC).first_write
        {
            failures.push((Property::Idempotent, failure(msg!("check.repeats", write), RESYNC)));
        }
        // With the wrong children, a true status differs from the reference too.
        let reference = gap.is_none().then_some(&*reference);
        if let Some(why) = wrong_status(&run, reference, keeps_pods) {
            failures.push((Property::Status, failure(why, "")));
        }
        failures
    }
}

/// A kind, how many are wanted, and how many there are.
fn first_gap(wanted: &Counts, found: &Counts) -> Option<(&'static str, u64, u64)> {
    let count = |counts: &Counts, kind| counts.get(kind).copied().unwrap_or(0);
    let kinds = wanted.keys().chain(found.keys());
    let mut counts = kinds.map(|&kind| (kind, count(wanted, kind), count(found, kind)));
    counts.find(|(_, wants, has)| wants != has)
}

fn wrong_status(run: &Run, reference: Option<&Run>, keeps_pods: bool) -> Option<Message> {
    if let Some(write) = &run.spec_write {
        return Some(msg!("check.trespass", write));
    }
    let (status, subject) = (run.status(), run.subject());
    if status.is_null() {
        return Some(msg!("check.no-status"));
    }
    if keeps_pods && let Some(scale) = run.scale() {
        let says = scale["status"]["replicas"].as_u64().unwrap_or(0);
        if says != run.pods() {
            return Some(msg!("check.untrue", says, has = run.pods()));
        }
    }
    if let Some(seen) = subject?.json()["status"]["observedGeneration"].as_i64()
        && let Some(generation) = subject?.meta().generation
        && seen != generation
    {
        return Some(msg!("check.stale", seen, generation));
    }
    let wants = reference?.status();
    (!keeps_pods && status != wants)
        .then(|| msg!("check.other-status", says = status.to_string(), wants = wants.to_string()))
}
