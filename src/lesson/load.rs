//! Reading a lesson file, and finding the line of each mistake in it.

use serde::de::DeserializeOwned;

use super::format::{FORMAT, Lesson, Stage};
use super::record::Outline;
use super::review::review;
use crate::api::Seed;
use crate::shell::Neighbours;
use crate::text::{Message, msg};
use crate::yaml::{self, Document};

/// A lesson, and where it came from.
pub struct Source {
    /// What its progress is saved under.
    pub slug: String,
    pub lesson: Lesson,
    pub neighbours: Option<Neighbours>,
    pub outline: Outline,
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
        let mistakes = review(&source);
        if mistakes.is_empty() { Ok(source) } else { Err(mistakes) }
    }

    fn parse(slug: &str, text: &str) -> Result<Self, Mistake> {
        let document = document(text, FORMAT)?;
        let lesson = decode(text)?;
        let outline = Outline::of(&lesson, text.lines().fold(Seed::new(0), Seed::of).hex(1));
        Ok(Self { slug: slug.into(), lesson, neighbours: None, outline, document })
    }

    /// All that the lesson itself gives to the cluster, as one text.
    pub(super) fn scripts(&self) -> String {
        let Lesson { setup, files, vary, stages, .. } = &self.lesson;
        let of_stages = stages.iter().flat_map(|own| [&own.setup, &own.solution]);
        let all = of_stages.chain([setup]).chain(files.values()).chain(vary.values().flatten());
        Vec::from_iter(all.map(String::as_str)).join("\n")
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
