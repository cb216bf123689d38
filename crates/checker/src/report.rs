//! What a check has found.

use std::collections::BTreeMap;

use crate::round::{Round, describe};
use text::{Language, Message, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Property {
    Runs,
    Converges,
    Idempotent,
    Restart,
    Status,
}

#[derive(Default)]
pub struct Report {
    pub(crate) runs: usize,
    /// The shortest that is known for each property.
    pub(crate) failures: BTreeMap<Property, Failure>,
}

pub(crate) struct Failure {
    pub why: Message,
    pub rounds: Vec<Round>,
    /// As a script for `kubeloop run`.
    pub replay: String,
}

impl Report {
    /// A script that cannot run has shown nothing.
    pub fn has(&self, property: Property) -> bool {
        !self.failures.contains_key(&property) && !self.failures.contains_key(&Property::Runs)
    }

    pub fn passes(&self) -> bool {
        self.failures.is_empty()
    }

    /// The shortest failing run, as a script.
    pub fn replay(&self, language: Language) -> Option<String> {
        let shortest = self.failures.values().min_by_key(|failure| failure.rounds.len())?;
        Some(format!("# {}\n{}", shortest.why.text(language).replace('\n', " "), shortest.replay))
    }

    /// A line for each property.
    pub fn lines(&self) -> Vec<Message> {
        let claims = [
            (Property::Runs, msg!("check.runs")),
            (Property::Converges, msg!("check.converges")),
            (Property::Idempotent, msg!("check.idempotent")),
            (Property::Restart, msg!("check.restart")),
            (Property::Status, msg!("check.status")),
        ];
        let mut lines = Vec::new();
        for (property, claim) in claims {
            lines.push(match self.failures.get(&property) {
                Some(Failure { why, rounds, .. }) => {
                    msg!("check.fails", claim, when = describe(rounds), why)
                }
                None if self.has(property) => msg!("lesson.sound", name = claim),
                None => msg!("check.untried", claim),
            });
        }
        if self.passes() {
            lines.push(msg!("check.passed", runs = self.runs));
        }
        lines
    }
}
