//! Reading a file that a person wrote, and saying what is wrong with it, where and why.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::document::Document;
use super::lookalikes::{hidden_in, misplaced, quoted_in};
use super::read::{Error, documents};
use text::{Message, msg};

#[derive(Debug)]
pub struct Mistake {
    pub line: usize,
    pub words: Message,
}

impl Mistake {
    pub fn in_file(self, source: &str) -> Message {
        msg!("hint.at", source, line = self.line, words = self.words)
    }

    /// For a value that was refused. Names a character in it that only looks like the right one.
    pub fn about_a_value(self, text: &str) -> Self {
        match quoted_in(text, self.line, &self.words.in_english()) {
            Some(cause) => {
                let line = self.line;
                self.caused_by((line, cause))
            }
            None => self,
        }
    }

    /// For a field that is missing, unknown or of the wrong type, whose cause may be on any line.
    pub fn about_the_shape(self, text: &str) -> Self {
        let on_its_line = quoted_in(text, self.line, &self.words.in_english());
        match on_its_line.map(|cause| (self.line, cause)).or_else(|| misplaced(text, None)) {
            Some(cause) => self.caused_by(cause),
            None => self,
        }
    }

    /// A cause is a guess, so what was found wrong is kept beside it.
    fn caused_by(self, (line, cause): (usize, Message)) -> Self {
        let words = match line == self.line {
            true => msg!("yaml.cause", cause, problem = self.words),
            false => msg!("yaml.cause-elsewhere", cause, line = self.line, problem = self.words),
        };
        Self { line, words }
    }
}

/// All of a file's documents. This reader has the limits, and knows the line of every field.
pub fn read(text: &str) -> Result<Vec<Document>, Mistake> {
    match documents(text) {
        (documents, None) => Ok(documents),
        (_, Some(Error::Limit(words))) => Err(Mistake { line: 1, words }),
        (_, Some(Error::Syntax { line, problem, .. })) => {
            let cause = misplaced(text, Some(line)).unwrap_or((line, syntax_hint(text, line)));
            Err(Mistake { line, words: msg!("lesson.problem", problem) }.caused_by(cause))
        }
    }
}

/// What to say of the line at which the parser stopped.
pub fn syntax_hint(text: &str, line: usize) -> Message {
    hidden_in(text, line).unwrap_or_else(|| msg!("hint.syntax"))
}

/// The document of a file that may have only one. `None` if it is empty.
pub fn read_one(text: &str) -> Result<Option<Document>, Mistake> {
    let mut documents = read(text)?.into_iter();
    match (documents.next(), documents.next()) {
        (_, Some(second)) => {
            Err(Mistake { line: second.line_of(""), words: msg!("lesson.second-document") })
        }
        (first, None) => Ok(first),
    }
}

/// For a text in which [`read_one`] has found a document. This reader leaves `no` and `3` as text,
/// where text is wanted.
pub fn typed<T: DeserializeOwned>(text: &str) -> Result<T, Mistake> {
    // A `---` at the top may leave an empty document before the one that is meant.
    let is_empty = |part| <()>::deserialize(part).is_ok();
    let parts = || serde_yaml::Deserializer::from_str(text);
    let part = parts().position(|part| !is_empty(part)).and_then(|index| parts().nth(index));
    T::deserialize(part.unwrap_or_else(parts)).map_err(|error| {
        let message = error.to_string();
        let problem = message.split(" at line ").next().unwrap_or(&message);
        let line = error.location().map_or(1, |place| place.line());
        Mistake { line, words: msg!("lesson.problem", problem) }.about_the_shape(text)
    })
}
