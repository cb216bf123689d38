//! Reading a lesson file, and all that can be found wrong with it before it is played.

use std::cell::RefCell;
use std::collections::BTreeSet;

use serde::de::DeserializeOwned;

use super::condition::Condition;
use super::exercise::expand;
use super::format::{FORMAT, Lesson, Pick, Prediction, Stage};
use super::judge::OWN_IDS;
use crate::api::Seed;
use crate::shell::{Neighbours, Script};
use crate::text::{Message, msg};
use crate::yaml::{self, Document};

const HINTS: usize = 3;
/// Each is picked by one digit.
const MOST_OPTIONS: usize = 9;

/// A lesson, and where it came from.
pub struct Source {
    /// What its progress is saved under.
    pub slug: String,
    pub lesson: Lesson,
    pub neighbours: Option<Neighbours>,
    /// Of the file's text.
    pub fingerprint: String,
    document: Document,
}

#[derive(Debug)]
pub struct Mistake {
    pub line: usize,
    pub words: Message,
}

impl Mistake {
    pub fn in_file(self, source: &str) -> Message {
        msg!("hint.at", source, line = self.line, words = self.words)
    }
}

impl Source {
    pub fn read(slug: &str, text: &str) -> Result<Self, Vec<Mistake>> {
        let source = Self::parse(slug, text).map_err(|mistake| {
            let lookalike = yaml::lookalike(text).map(|(line, words)| Mistake { line, words });
            lookalike.into_iter().chain([mistake]).collect::<Vec<_>>()
        })?;
        let mut review =
            Review { source: &source, variables: variables(&source.lesson), mistakes: Vec::new() };
        review.lesson(&source.lesson);
        let mistakes = review.mistakes;
        if mistakes.is_empty() { Ok(source) } else { Err(mistakes) }
    }

    fn parse(slug: &str, text: &str) -> Result<Self, Mistake> {
        let document = document(text, FORMAT)?;
        let lesson = decode(text)?;
        let fingerprint = text.lines().fold(Seed::new(0), Seed::of).hex(1);
        Ok(Self { slug: slug.into(), lesson, neighbours: None, fingerprint, document })
    }

    /// Keeps only the rounds that `seed` draws, in the order in which it draws them.
    pub fn drawn(mut self, seed: u64) -> Self {
        if let Some(count) = self.lesson.draw {
            let (mut rounds, briefing): (Vec<_>, Vec<_>) =
                self.lesson.stages.into_iter().partition(Stage::is_a_task);
            rounds.sort_by_key(|round| Seed::new(seed).of(&round.id).below(u64::MAX));
            self.lesson.stages =
                briefing.into_iter().chain(rounds.into_iter().take(count)).collect();
        }
        self
    }

    pub(super) fn mistake(&self, path: &str, words: Message) -> Mistake {
        Mistake { line: self.document.line_of(path), words }
    }
}

/// The one document of a file that has a `format`. This reader has the limits, and knows the line of
/// every field.
pub fn document(text: &str, newest: u64) -> Result<Document, Mistake> {
    let at = |line, words| Mistake { line, words };
    let document = match yaml::documents(text) {
        (_, Some(yaml::Error::Limit(words))) => return Err(at(1, words)),
        (_, Some(yaml::Error::Syntax { line, problem, .. })) => {
            return Err(at(line, msg!("lesson.problem", problem)));
        }
        (documents, None) if documents.len() > 1 => {
            return Err(at(documents[1].line_of(""), msg!("lesson.second-document")));
        }
        (documents, None) => {
            documents.into_iter().next().ok_or_else(|| at(1, msg!("lesson.no-format")))?
        }
    };
    match document.value["format"].as_u64() {
        None | Some(0) => Err(at(document.line_of("format"), msg!("lesson.no-format"))),
        Some(format) if format > newest => {
            Err(at(document.line_of("format"), msg!("lesson.newer", format)))
        }
        Some(_) => Ok(document),
    }
}

/// For a text that [`document`] has passed. This reader leaves `no` and `3` as text, where text is wanted.
pub fn decode<T: DeserializeOwned>(text: &str) -> Result<T, Mistake> {
    let first = serde_yaml::Deserializer::from_str(text).next();
    T::deserialize(first.ok_or_else(|| Mistake { line: 1, words: msg!("lesson.no-format") })?)
        .map_err(|error| {
            let message = error.to_string();
            let problem = message.split(" at line ").next().unwrap_or(&message);
            Mistake {
                line: error.location().map_or(1, |place| place.line()),
                words: msg!("lesson.problem", problem),
            }
        })
}

/// Those that the seed picks, and those that a set-up assigns.
fn variables(lesson: &Lesson) -> BTreeSet<&str> {
    let scripts = [&lesson.setup].into_iter().chain(lesson.stages.iter().map(|stage| &stage.setup));
    let assigned = scripts
        .flat_map(|script| script.split(['\n', ';']))
        .filter_map(|line| Some(line.trim().split_once('=')?.0));
    lesson.vary.keys().map(String::as_str).chain(assigned).collect()
}

struct Review<'a> {
    source: &'a Source,
    variables: BTreeSet<&'a str>,
    mistakes: Vec<Mistake>,
}

impl Review<'_> {
    fn require(&mut self, holds: bool, path: &str, words: Message) {
        if !holds {
            self.mistakes.push(self.source.mistake(path, words));
        }
    }

    fn lesson(&mut self, lesson: &Lesson) {
        self.script("setup", &lesson.setup);
        self.require(!lesson.stages.is_empty(), "stages", msg!("lesson.empty", field = "stages"));
        for (name, values) in &lesson.vary {
            self.require(
                !values.is_empty(),
                &format!("vary.{name}"),
                msg!("lesson.empty", field = name),
            );
        }
        self.ids(
            lesson
                .stages
                .iter()
                .enumerate()
                .map(|(index, stage)| (format!("stages[{index}]"), &stage.id)),
        );
        for (index, stage) in lesson.stages.iter().enumerate() {
            let path = format!("stages[{index}]");
            self.stage(&path, stage);
            self.require(
                lesson.drill || stage.inject.is_empty(),
                &format!("{path}.inject"),
                msg!("lesson.needs-drill"),
            );
            self.require(
                lesson.draw.is_none() || stage.fresh || !stage.is_a_task(),
                &path,
                msg!("lesson.draw-needs-fresh"),
            );
        }
        self.require(lesson.draw != Some(0), "draw", msg!("lesson.empty", field = "draw"));
    }

    fn stage(&mut self, path: &str, stage: &Stage) {
        let (has_goals, at) = (!stage.goals.is_empty(), |field: &str| format!("{path}.{field}"));
        let is_exercise = has_goals || stage.predict.is_some();
        self.require(stage.explain.is_some() != is_exercise, path, msg!("lesson.stage-kind"));
        let needs_goals = [
            ("task", stage.task.is_some(), true),
            ("solution", !stage.solution.is_empty(), true),
            ("hints", !stage.hints.is_empty(), true),
            ("rules", !stage.rules.is_empty(), false),
            ("pauses", !stage.pauses.is_empty(), false),
            ("wrong", !stage.wrong.is_empty(), false),
            ("inject", !stage.inject.is_empty(), false),
            ("cause", stage.cause.is_some(), false),
            ("lasts", stage.lasts.is_some(), false),
            ("surprise", stage.surprise.is_some(), false),
        ];
        for (field, is_given, is_required) in needs_goals {
            self.require(has_goals || !is_given, &at(field), msg!("lesson.needs-goals", field));
            self.require(
                !has_goals || is_given || !is_required,
                path,
                msg!("lesson.goals-need", field),
            );
        }
        self.require(
            [0, HINTS].contains(&stage.hints.len()),
            &at("hints"),
            msg!("lesson.hint-count", count = HINTS),
        );
        self.require(
            !stage.in_order || (stage.lasts.is_none() && stage.surprise.is_none()),
            &at("inOrder"),
            msg!("lesson.order-and-trial"),
        );

        let goals = stage
            .goals
            .iter()
            .enumerate()
            .map(|(index, goal)| (at(&format!("goals[{index}]")), &goal.id, &goal.when));
        let rules = stage
            .rules
            .iter()
            .enumerate()
            .map(|(index, rule)| (at(&format!("rules[{index}]")), &rule.id, &rule.always));
        let options = stage.options().iter().enumerate().map(|(index, option)| {
            (at(&format!("predict.options[{index}]")), &option.id, &option.when)
        });
        let pauses = stage
            .pauses
            .iter()
            .enumerate()
            .map(|(index, pause)| (at(&format!("pauses[{index}]")), &pause.id, &pause.when));
        let checklist: Vec<_> = goals.chain(rules).collect();
        for list in [&checklist, &options.collect(), &pauses.collect()] {
            self.ids(list.iter().map(|(path, id, _)| (path.clone(), *id)));
            list.iter().for_each(|(path, _, condition)| self.condition(path, condition));
        }
        if let Some(prediction) = &stage.predict {
            self.prediction(&at("predict"), prediction);
        }

        self.script(&at("setup"), &stage.setup);
        self.script(&at("inject"), &stage.inject);
        self.script(&at("solution"), &stage.solution);
        self.script(&at("surprise"), stage.surprise.as_deref().unwrap_or_default());
        let known: Vec<&str> =
            checklist.iter().map(|(_, id, _)| id.as_str()).chain(OWN_IDS).collect();
        for (index, wrong) in stage.wrong.iter().enumerate() {
            self.script(&at(&format!("wrong[{index}].script")), &wrong.script);
            let words = msg!("lesson.unknown-word", word = wrong.fails, known = known.join(", "));
            self.require(
                known.contains(&wrong.fails.as_str()),
                &at(&format!("wrong[{index}].fails")),
                words,
            );
        }
    }

    fn prediction(&mut self, path: &str, prediction: &Prediction) {
        let count = prediction.options.len();
        self.require(
            (2..=MOST_OPTIONS).contains(&count),
            path,
            msg!("lesson.option-count", limit = MOST_OPTIONS),
        );
        let marked = prediction.options.iter().filter(|option| option.right).count();
        let fits = match prediction.pick {
            Pick::One => marked == 1,
            Pick::Several => marked >= 1,
            Pick::Order => marked == 0,
        };
        self.require(fits, path, msg!("lesson.right-count"));
        if let Some(settled) = &prediction.settled {
            self.condition(&format!("{path}.settled"), settled);
        }
    }

    fn ids<'a>(&mut self, ids: impl Iterator<Item = (String, &'a String)>) {
        let mut seen = BTreeSet::new();
        for (path, id) in ids {
            let is_plain = !id.is_empty()
                && id.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-');
            self.require(is_plain, &path, msg!("lesson.bad-id"));
            self.require(seen.insert(id) || !is_plain, &path, msg!("lesson.same-id", id));
        }
    }

    /// Values are not known yet, and `1` will do for a name, a label or a number.
    fn condition(&mut self, path: &str, condition: &Condition) {
        let unknown = RefCell::new(None);
        let stand_in = |name: &str| {
            if !self.variables.contains(name) {
                unknown.replace(Some(msg!("lesson.unknown-variable", name)));
            }
            Some("1".into())
        };
        let error = condition.compile(&|text| expand(text, stand_in)).err();
        if let Some(words) = unknown.take().or(error) {
            self.mistakes.push(self.source.mistake(path, words));
        }
    }

    fn script(&mut self, path: &str, script: &str) {
        if let Err(error) = Script::parse(script) {
            self.require(
                false,
                path,
                msg!("lesson.bad-script", line = error.line, problem = error.problem),
            );
        }
    }
}
