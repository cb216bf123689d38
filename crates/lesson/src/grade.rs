//! The verdict on a record: what its log shows and, apart from that, whether its runs bear that out.

use std::collections::BTreeSet;

use super::format::{Pick, Stage};
use super::load::Source;
use super::replay::replay;
use engine::cluster::ENGINE;
use stored::progress::{Event, Outline, Record, Run, Sitting};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grade {
    Passed,
    /// A solution was shown on the way.
    Helped,
    /// So many tasks of so many.
    Partly(usize, usize),
    /// It is of format 1, so only the lesson could say what it shows, and the grader lacks that.
    Unverified,
    /// It claims a task that its own commands do not pass, though they should.
    Failed,
    Altered,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    /// Its commands pass every task that it claims.
    Reproduced,
    NotReproduced,
    Altered,
}

pub struct Verdict {
    pub grade: Grade,
    pub check: Check,
    /// Format 1 has no checksum, and counted neither hints nor time.
    pub is_of_format_1: bool,
    pub predictions: usize,
    pub predictions_right: usize,
    pub hints: usize,
    pub seconds: u64,
    /// The seconds to repair and the failed requests of the first drill that was finished, unless
    /// a solution was played in it.
    pub drill: Option<(u64, u64)>,
}

impl Verdict {
    pub fn is_passed(&self) -> bool {
        matches!(self.grade, Grade::Passed | Grade::Helped)
    }

    pub fn is_unaided(&self) -> bool {
        self.grade == Grade::Passed && self.hints == 0
    }
}

/// `open` gives the lesson, if the grader has it.
pub fn verdict(record: &Record, open: impl Fn() -> Option<Source>) -> Verdict {
    let source = open();
    let present = source.as_ref().map(|source| &source.outline);
    let outlines = Vec::from_iter(
        record.sittings.iter().filter_map(|sitting| sitting.outline.as_ref().or(present)),
    );
    let (grade, check) = match doubted_tasks(record, &outlines, &open) {
        _ if record.altered => (Grade::Altered, Check::Altered),
        _ if outlines.is_empty() && !record.sittings.is_empty() => {
            (Grade::Unverified, Check::NotReproduced)
        }
        doubted if doubted.is_empty() => {
            (shown_grade(record, &outlines, present), Check::Reproduced)
        }
        doubted if doubted.iter().all(|task| is_excused(record, task, present)) => {
            (shown_grade(record, &outlines, present), Check::NotReproduced)
        }
        _ => (Grade::Failed, Check::NotReproduced),
    };
    let answers = record.first_answers();
    let is_right = |(stage, (picked, sitting)): &(&&str, &(&[String], &Sitting))| {
        let right = sitting
            .outline
            .as_ref()
            .or(present)
            .and_then(|outline| outline.predictions.get(**stage));
        right.is_some_and(|right| right.is(picked))
    };
    let spent = record.sittings.iter().filter_map(|sitting| sitting.log.last());
    let is_believed = !matches!(grade, Grade::Altered | Grade::Failed);
    Verdict {
        grade,
        check,
        is_of_format_1: record.sittings.iter().any(Sitting::is_of_format_1),
        predictions: answers.len(),
        predictions_right: answers.iter().filter(|answer| is_believed && is_right(answer)).count(),
        hints: record.events().filter(|event| matches!(event, Event::Hint(_))).count(),
        seconds: spent.map(|(seconds, _)| u64::from(*seconds)).sum(),
        drill: drill_figures(record).filter(|_| is_believed),
    }
}

/// It is passed if it meets all that the lesson asked at some time.
fn shown_grade(record: &Record, outlines: &[&Outline], present: Option<&Outline>) -> Grade {
    let answers = record.first_answers();
    let done = |outline: &Outline| outline.tasks.iter().filter(|id| record.has_passed(id)).count();
    let is_met = |outline: &&Outline| {
        done(outline) >= outline.needed
            && outline.predictions.keys().all(|id| answers.contains_key(id.as_str()))
    };
    match outlines.last().copied().or(present) {
        _ if record.is_finished() && outlines.iter().any(is_met) => {
            if record.was_shown_a_solution() { Grade::Helped } else { Grade::Passed }
        }
        Some(latest) => Grade::Partly(done(latest).min(latest.needed), latest.needed),
        None => Grade::Unverified,
    }
}

/// The tasks that it claims, and that no replay passes.
fn doubted_tasks(
    record: &Record,
    outlines: &[&Outline],
    open: &impl Fn() -> Option<Source>,
) -> BTreeSet<String> {
    let tasks = outlines.iter().flat_map(|outline| &outline.tasks);
    let mut doubted = BTreeSet::from_iter(tasks.filter(|id| record.has_passed(id)).cloned());
    for run in record.runs.iter().filter(|_| !record.altered) {
        let proved = open().map(|source| replay(run, &source.drawn(run.seed))).unwrap_or_default();
        doubted.retain(|id| !proved.contains(id));
    }
    doubted
}

/// Whether a task's run may fail to replay and be honest, as the engine or the lesson has changed.
fn is_excused(record: &Record, task: &str, present: Option<&Outline>) -> bool {
    let has_changed = |run: &Run| present.is_none_or(|outline| outline.fingerprint != run.lesson);
    let was_released = |run: &Run| {
        let mut outlines = record.sittings.iter().filter_map(|sitting| sitting.outline.as_ref());
        outlines.any(|outline| outline.fingerprint == run.lesson)
    };
    record.runs.iter().filter(|run| run.stages().contains(task)).any(|run| match run.engine {
        // It had no checksum, so the replay is its only proof for as long as its lesson stands.
        1 => has_changed(run) && was_released(run),
        engine => has_changed(run) || engine != ENGINE,
    })
}

fn drill_figures(record: &Record) -> Option<(u64, u64)> {
    let figures = |sitting: &Sitting| {
        Vec::from_iter(sitting.events().filter_map(|event| match event {
            Event::Repaired { seconds, failed, .. } => Some((*seconds, *failed)),
            _ => None,
        }))
    };
    let is_whole = |sitting: &&Sitting| {
        sitting.events().any(|event| *event == Event::Finished) && !figures(sitting).is_empty()
    };
    let first = record.sittings.iter().find(is_whole)?;
    let was_shown = first.events().any(|event| matches!(event, Event::SolutionShown(_)));
    let add = |a: (u64, u64), b: (u64, u64)| (a.0.saturating_add(b.0), a.1.saturating_add(b.1));
    figures(first).into_iter().reduce(add).filter(|_| !was_shown)
}

/// How a class answered one prediction.
pub struct Poll {
    pub slug: String,
    pub question: String,
    pub answered: usize,
    pub missed: usize,
    /// The wrong option that most chose, for a question that has one right one.
    pub favourite: Option<String>,
}

pub fn polls(source: &Source, records: &[&Record]) -> Vec<Poll> {
    let first_answers = Vec::from_iter(
        records.iter().filter(|record| !record.altered).map(|record| record.first_answers()),
    );
    let poll = |stage: &Stage| {
        let (prediction, right) =
            stage.predict.as_ref().zip(source.outline.predictions.get(&stage.id))?;
        let answers = Vec::from_iter(
            first_answers.iter().filter_map(|answers| Some(answers.get(&*stage.id)?.0)),
        );
        let votes = |id: &String| answers.iter().filter(|given| given.contains(id)).count();
        let wrong = prediction.options.iter().filter(|option| {
            prediction.pick != Pick::Order && !option.right && votes(&option.id) > 0
        });
        Some(Poll {
            slug: source.slug.clone(),
            question: prediction.ask.clone(),
            answered: answers.len(),
            missed: answers.iter().filter(|given| !right.is(given)).count(),
            favourite: wrong
                .max_by_key(|option| votes(&option.id))
                .map(|option| option.text.clone()),
        })
    };
    source.lesson.stages.iter().filter_map(poll).collect()
}
