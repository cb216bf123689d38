//! Records of format 1, which held their conclusions and no log.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;

use super::{Event, Outline, Record, Run, Scripts, Sitting};

/// The built-in lessons of the only release that wrote format 1, by slug.
static RELEASED: LazyLock<BTreeMap<String, Outline>> = LazyLock::new(|| {
    serde_json::from_str(assets::LESSONS_OF_FORMAT_1)
        .expect("the tests grade a hand-in of format 1")
});

#[derive(Deserialize)]
struct OldRecord {
    seed: u64,
    passed: BTreeSet<String>,
    helped: BTreeSet<String>,
    answers: BTreeMap<String, Vec<String>>,
    finished: bool,
    #[serde(default)]
    runs: Vec<Run>,
}

pub fn read(slug: &str, json: Value, scripts: Scripts) -> serde_json::Result<Record> {
    let may_have_secrets = json.to_string().to_lowercase().contains("secret");
    let OldRecord { seed, passed, helped, answers, finished, mut runs } =
        serde_json::from_value(json)?;
    if may_have_secrets {
        let scripts = scripts(slug).unwrap_or_default();
        runs.iter_mut().for_each(|run| run.hide_secrets(&scripts));
    }
    let outline = RELEASED.get(slug).cloned();
    let was_released = |run: &Run| {
        run.engine == 1 && outline.as_ref().is_none_or(|outline| outline.fingerprint == run.lesson)
    };
    let altered = !runs.iter().all(was_released);
    let events = (answers.into_iter().map(|(stage, picked)| Event::Answered(stage, picked)))
        .chain(helped.into_iter().map(Event::SolutionShown))
        .chain(passed.into_iter().map(Event::Passed))
        .chain(finished.then_some(Event::Finished));
    let sitting = Sitting { began: 0, outline, log: events.map(|event| (0, event)).collect() };
    Ok(Record { seed, sittings: vec![sitting], runs, altered })
}
