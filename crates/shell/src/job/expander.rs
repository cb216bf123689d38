//! Putting values in place of `$NAME` and `$(...)`.

use std::borrow::Cow;

use crate::Environment;
use crate::syntax::{Part, Statement, Word};

pub(super) struct Expander<'a> {
    pub environment: &'a Environment,
    /// Those of the statement's `$(...)`, in order.
    pub outputs: &'a [String],
}

impl Expander<'_> {
    /// A part's text, and whether it is split into words.
    fn value<'p>(&'p self, part: &'p Part) -> (Cow<'p, str>, bool) {
        match part {
            Part::Text { text, .. } => (text.into(), false),
            Part::Variable { name, .. } if name == "?" => {
                (self.environment.status.to_string().into(), false)
            }
            Part::Variable { name, quoted } => {
                (self.environment.variables.get(name).map_or("", String::as_str).into(), !quoted)
            }
            Part::Output { substitution, quoted } => {
                (self.outputs[*substitution].trim_end_matches('\n').into(), !quoted)
            }
        }
    }

    pub fn size(&self, word: &Word) -> usize {
        word.iter().map(|part| self.value(part).0.len()).sum()
    }

    pub fn whole(&self, word: &[Part]) -> String {
        word.iter().map(|part| self.value(part).0).collect()
    }

    pub fn fields(&self, word: &Word) -> Vec<String> {
        let (mut fields, mut current) = (Vec::new(), None::<String>);
        for (text, splits) in word.iter().map(|part| self.value(part)) {
            if !splits {
                current.get_or_insert_default().push_str(&text);
                continue;
            }
            for letter in text.chars() {
                if letter.is_ascii_whitespace() {
                    fields.extend(current.take())
                } else {
                    current.get_or_insert_default().push(letter)
                }
            }
        }
        fields.into_iter().chain(current).collect()
    }

    /// `NAME=value`, alone or after `export`.
    pub fn assignment(&self, statement: &Statement) -> Option<(String, String)> {
        let [command] = statement.pipeline.as_slice() else { return None };
        let word = match command.words.as_slice() {
            [word] => word,
            [first, word] if self.whole(first) == "export" => word,
            _ => return None,
        };
        let [Part::Text { text, quoted: false }, rest @ ..] = word.as_slice() else { return None };
        let (name, start) = text.split_once('=')?;
        let is_name =
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        is_name.then(|| (name.into(), format!("{start}{}", self.whole(rest))))
    }
}
