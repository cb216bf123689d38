//! `controller check`: puts a script through the faults, and finds the shortest run that it fails.
//!
//! What is right is what the script itself makes of the same spec when nothing goes wrong. Where the
//! kind has a scale subresource and owns pods, the count of those must be that of the spec too.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::trial::{BAD_NEWS, Bench, Deed, Ending, Hardship, Move, RESTARTS, SHORTAGE};
use api::kinds::pods_available;
use api::{Meta, Seed, scale_of};
use engine::addons::script::Scripted;
use text::{Language, Message, msg};

pub const SEEDS: u64 = 50;
/// At the prompt, someone is waiting.
const QUICK_SEEDS: u64 = 4;
const LONGEST_RUN: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Property {
    Runs,
    Converges,
    Idempotent,
    Restart,
    Status,
}
use Property::*;

pub struct Report {
    runs: usize,
    failures: BTreeMap<Property, Failing>,
}

struct Failing {
    why: Message,
    moves: Vec<Move>,
    /// As a script for `kubeloop run`.
    replay: String,
}

struct Examiner<'a> {
    bench: Bench<'a>,
    /// Runs with no fault, by the size that was asked for at the outset.
    models: BTreeMap<Option<u64>, Ending>,
    report: Report,
}

pub fn check(script: &Scripted, files: &[(String, String)], seeds: u64) -> Result<Report, Message> {
    let mut bench = Bench::new(script, files)?;
    bench.children = bench.run(None, &bench.text(&[])).census(&bench.subject).into_keys().collect();
    let deeds = Vec::from_iter(bench.deeds().into_iter().take(bench.children.len() + 2));
    let mut examiner = Examiner {
        bench,
        models: BTreeMap::new(),
        report: Report { runs: 0, failures: BTreeMap::new() },
    };

    // Every run of one move comes first, so that a failure is as short as it can be.
    examiner.examine(&[]);
    examiner.examine_a_shortage();
    for trouble in [None].into_iter().chain(BAD_NEWS.into_iter().chain(RESTARTS).map(Some)) {
        deeds.iter().for_each(|&deed| examiner.examine(&[Move { trouble, deed }]));
    }
    for seed in 0..seeds {
        let (lot, hardships): (_, &[Hardship]) =
            (Seed::new(seed), if seed % 2 == 0 { &BAD_NEWS } else { &RESTARTS });
        let moves = (0..2 + lot.below(LONGEST_RUN - 1))
            .filter_map(|index| examiner.bench.draw(lot.nth(index), hardships));
        examiner.examine(&Vec::from_iter(moves));
    }
    Ok(examiner.report)
}

impl Examiner<'_> {
    /// Runs `moves`, and then each shorter run that might fail in the same way.
    fn examine(&mut self, moves: &[Move]) {
        if self.report.failures.contains_key(&Runs) {
            return;
        }
        self.report.runs += 1;
        let mut is_news = false;
        for (property, why, text) in self.flaws(moves) {
            if self
                .report
                .failures
                .get(&property)
                .is_none_or(|known| moves.len() < known.moves.len())
            {
                let replay = self.bench.replay(&text);
                self.report.failures.insert(property, Failing { why, moves: moves.into(), replay });
                is_news = true;
            }
        }
        for skipped in (0..moves.len()).filter(|_| is_news && moves.len() > 1) {
            self.examine(&[&moves[..skipped], &moves[skipped + 1..]].concat());
        }
    }

    /// Only a garden that cannot be filled tells a status that counts from one that repeats the spec.
    fn examine_a_shortage(&mut self) {
        let (bench, subject) = (&self.bench, &self.bench.subject);
        if bench.children != ["pods"]
            || !subject.kind.scalable
            || self.report.failures.contains_key(&Runs)
        {
            return;
        }
        self.report.runs += 1;
        let moves = vec![Move { trouble: Some(SHORTAGE), deed: Deed::Delete("pods") }];
        let text = bench.text(&moves);
        let has = |own: &Ending| own.census(subject).get("pods").copied().unwrap_or(0);
        let ending = bench.run(None, &text);
        let says = ending
            .subject(subject)
            .and_then(pods_available)
            .map_or(0, |count| count.unsigned_abs().into());
        if says != has(&ending) && ending.error.is_none() {
            let failing = Failing {
                why: msg!("check.untrue", says, has = has(&ending)),
                moves,
                replay: bench.replay(&text),
            };
            self.report.failures.entry(Status).or_insert(failing);
        }
    }

    /// Each with the text of the run that shows it.
    fn flaws(&mut self, moves: &[Move]) -> Vec<(Property, Message, String)> {
        const AGAIN: &str = "resync script\nsleep 5\n";
        let (bench, subject, text) = (&self.bench, &self.bench.subject, self.bench.text(moves));
        let ending = bench.run(None, &text);
        let flaw = |property, why| (property, why, text.clone());
        if let Some(error) = ending.error.clone() {
            return vec![flaw(Runs, error)];
        }
        let has_restart =
            moves.iter().any(|own| own.trouble.is_some_and(|own| RESTARTS.contains(&own)));
        if !ending.is_at_rest {
            let restless = |property| flaw(property, msg!("check.restless"));
            return vec![
                restless(if has_restart { Restart } else { Converges }),
                restless(Idempotent),
            ];
        }
        let size = moves
            .iter()
            .rev()
            .find_map(|own| if let Deed::Scale(size) = own.deed { Some(size) } else { None });
        let model = self
            .models
            .entry(size)
            .or_insert_with(|| bench.run(size.map(Deed::Scale), &bench.text(&[])));

        let scale = ending.subject(subject).and_then(|own| scale_of(own).ok());
        let count =
            |part: &str| scale.as_ref().map(|own| own[part]["replicas"].as_u64().unwrap_or(0));
        let (mut wanted, census) = (model.census(subject), ending.census(subject));
        let keeps_pods = scale.is_some() && bench.children.iter().all(|kind| *kind == "pods");
        let asked = size.or(model
            .subject(subject)
            .and_then(|own| scale_of(own).ok()?["spec"]["replicas"].as_u64()));
        wanted.extend(asked.filter(|_| keeps_pods).map(|count| ("pods", count)));
        let of = |counts: &BTreeMap<&str, u64>, kind: &str| counts.get(kind).copied().unwrap_or(0);
        let wrong =
            wanted.keys().chain(census.keys()).find(|kind| of(&wanted, kind) != of(&census, kind));
        let gap = wrong.map(|kind| {
            msg!(
                "check.gap",
                object = subject.to_string(),
                kind,
                has = of(&census, kind),
                wants = of(&wanted, kind)
            )
        });

        let observed = ending.subject(subject).and_then(|own| {
            Some((own.json()["status"]["observedGeneration"].as_i64()?, own.meta().generation?))
        });
        let untruth = match (count("status").filter(|_| keeps_pods), observed) {
            _ if let Some(write) = &ending.trespass => Some(msg!("check.trespass", write)),
            _ if ending.status(subject).is_null() => Some(msg!("check.no-status")),
            (Some(says), _) if says != of(&census, "pods") => {
                Some(msg!("check.untrue", says, has = of(&census, "pods")))
            }
            (_, Some((seen, generation))) if seen != generation => {
                Some(msg!("check.stale", seen, generation))
            }
            (None, _) if gap.is_none() && ending.status(subject) != model.status(subject) => {
                Some(msg!(
                    "check.other-status",
                    says = ending.status(subject).to_string(),
                    wants = model.status(subject).to_string()
                ))
            }
            _ => None,
        };
        // A bed that is wrong gives a pass good reason to write.
        let again = gap.is_none().then(|| bench.play(ending.timeline.clone(), AGAIN));
        let repeat = again
            .and_then(|own| own.first_write)
            .map(|write| (Idempotent, msg!("check.repeats", write), format!("{text}{AGAIN}")));
        let gap = gap.map(|why| flaw(if has_restart { Restart } else { Converges }, why));
        [gap, repeat, untruth.map(|why| flaw(Status, why))].into_iter().flatten().collect()
    }
}

impl Report {
    /// The quick check of a script for gardens. A lesson asks for it at every step, so it is kept.
    pub fn of(script: &Scripted) -> Result<Arc<Self>, Message> {
        const KEPT: usize = 32;
        static KNOWN: Mutex<Vec<([String; 2], Arc<Report>)>> = Mutex::new(Vec::new());
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let name = [script.path(), script.source()];
        if let Some((_, report)) = known().iter().find(|(own, _)| *own == name) {
            return Ok(report.clone());
        }
        let (report, mut known) = (Arc::new(check(script, &[], QUICK_SEEDS)?), known());
        known.truncate(KEPT);
        known.insert(0, (name.map(String::from), report.clone()));
        Ok(report)
    }

    /// A script that cannot run has shown nothing.
    pub fn has(&self, property: Property) -> bool {
        !self.failures.contains_key(&property) && !self.failures.contains_key(&Runs)
    }

    pub fn passes(&self) -> bool {
        self.failures.is_empty()
    }

    /// The shortest failing run, as a script.
    pub fn replay(&self, language: Language) -> Option<String> {
        let shortest = self.failures.values().min_by_key(|own| own.moves.len())?;
        Some(format!("# {}\n{}", shortest.why.text(language).replace('\n', " "), shortest.replay))
    }

    /// A line for each property.
    pub fn lines(&self) -> Vec<Message> {
        let mut lines = Vec::new();
        let claims = [
            (Runs, msg!("check.runs")),
            (Converges, msg!("check.converges")),
            (Idempotent, msg!("check.idempotent")),
            (Restart, msg!("check.restart")),
            (Status, msg!("check.status")),
        ];
        for (property, claim) in claims {
            let line = match self.failures.get(&property) {
                Some(failing) => {
                    msg!("check.fails", claim, when = occasion(&failing.moves), why = failing.why)
                }
                None if self.has(property) => msg!("lesson.sound", name = claim),
                None => msg!("check.untried", claim),
            };
            lines.push(line);
        }
        if self.passes() {
            lines.push(msg!("check.passed", runs = self.runs));
        }
        lines
    }
}

/// What was going on, in a few words.
fn occasion(moves: &[Move]) -> Message {
    let deed = |own: &Move| match own.deed {
        Deed::Delete(kind) => msg!("check.deleted", kind),
        Deed::Scale(size) => msg!("check.scaled", size),
    };
    match moves {
        [] => msg!("check.untroubled"),
        [only] => only.trouble.map_or(deed(only), |own| {
            msg!("check.under", deed = deed(only), trouble = (own.words)())
        }),
        all => msg!("check.several", count = all.len()),
    }
}
