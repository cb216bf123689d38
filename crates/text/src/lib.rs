//! The message catalogue: a key and arguments in, a sentence out.

mod error;
mod language;
mod stored;

use std::borrow::{Borrow, Cow};
use std::fmt::{Display, Write};
use std::time::Duration;

use smol_str::{SmolStr, ToSmolStr, format_smolstr};
use unicode_width::UnicodeWidthStr;

pub use error::explain;
pub use language::Language;
pub use stored::{Sentences, StoredMessage};

/// Builds a [`Message`]: `msg!("replicaset.short", wants = 3, has)`.
#[macro_export]
macro_rules! msg {
    ($key:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::ToArgument;
        $crate::Message::new($key, vec![
            $((stringify!($name), $crate::msg!(@value $name $($value)?).to_argument())),*
        ])
    }};
    (@value $name:ident $value:expr) => { $value };
    (@value $name:ident) => { $name };
}

/// The key of a message that has been put into words already, which are its argument `text`.
const VERBATIM: &str = "";

/// A sentence that has not been put into words yet. It has no `Display`, so that whoever shows it
/// must say in which language.
///
/// In the catalogue, `{name}` stands for an argument and `{name|one|many}` picks a word by it.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    key: &'static str,
    arguments: Vec<(&'static str, Argument)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Text(SmolStr),
    Message(Message),
}

/// A stretch of a sentence. The screen stresses the values, which are what the eye looks for.
pub enum Part<'a> {
    Words(&'a str),
    Value(&'a str),
}

impl Message {
    pub fn new(key: &'static str, arguments: Vec<(&'static str, Argument)>) -> Self {
        Self { key, arguments }
    }

    pub fn key(&self) -> &'static str {
        self.key
    }

    /// The same in a few words, if the catalogue has those under its key and `.brief`.
    pub fn in_brief(&self) -> Self {
        let key = Language::entry(&format!("{}.brief", self.key)).map_or(self.key, |(key, _)| key);
        let brief = |(name, argument): &(&'static str, Argument)| match argument {
            Argument::Message(inner) => (*name, Argument::Message(inner.in_brief())),
            text => (*name, text.clone()),
        };
        Self { key, arguments: self.arguments.iter().map(brief).collect() }
    }

    pub fn argument(&self, name: &str) -> Option<&str> {
        match self.arguments.iter().find(|(known, _)| *known == name)? {
            (_, Argument::Text(text)) => Some(text),
            _ => None,
        }
    }

    pub fn text(&self, language: Language) -> String {
        joined(self.parts(language))
    }

    /// For words that are stored in the cluster, which must be the same in every language.
    pub fn in_english(&self) -> String {
        self.text(Language::ENGLISH)
    }

    pub fn parts(&self, language: Language) -> Vec<Part<'_>> {
        let sentence = match self.key {
            VERBATIM => "{text}",
            key => language.sentence(key).unwrap_or(key),
        };
        parts(sentence, &self.arguments, language)
    }

    /// Words that are the same in every language.
    pub fn verbatim(text: impl Into<String>) -> Self {
        Self::new(VERBATIM, vec![("text", Argument::Text(text.into().into()))])
    }
}

/// One message after another, with `separator` between them.
pub fn join<M: Borrow<Message>>(
    messages: impl IntoIterator<Item = M>,
    separator: &str,
    language: Language,
) -> String {
    Vec::from_iter(messages.into_iter().map(|message| message.borrow().text(language)))
        .join(separator)
}

fn joined(parts: Vec<Part>) -> String {
    parts.into_iter().map(|(Part::Words(text) | Part::Value(text))| text).collect()
}

fn parts<'a>(
    mut rest: &'a str,
    arguments: &'a [(&str, Argument)],
    language: Language,
) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    while let Some((words, tail)) = rest.split_once('{')
        && let Some((placeholder, tail)) = tail.split_once('}')
    {
        parts.push(Part::Words(words));
        let mut choices = placeholder.split('|');
        let name = choices.next().unwrap_or_default();
        let argument = arguments.iter().find(|(known, _)| *known == name);
        match (argument.map(|(_, value)| value), choices.next().zip(choices.next())) {
            (Some(Argument::Text(count)), Some((one, many))) => {
                parts.push(Part::Words(if count == "1" { one } else { many }));
            }
            (Some(Argument::Text(value)), None) => parts.push(Part::Value(value)),
            (Some(Argument::Message(inner)), _) => parts.extend(inner.parts(language)),
            (None, _) => parts.push(Part::Words(placeholder)),
        }
        rest = tail;
    }
    parts.push(Part::Words(rest));
    parts
}

pub trait ToArgument {
    fn to_argument(&self) -> Argument;
}

macro_rules! number_arguments {
    ($($kind:ty),*) => {$(
        impl ToArgument for $kind {
            fn to_argument(&self) -> Argument {
                itoa::Buffer::new().format(*self).to_argument()
            }
        }
    )*};
}
number_arguments!(i32, i64, u16, u32, u64, usize);

impl ToArgument for char {
    fn to_argument(&self) -> Argument {
        Argument::Text(self.to_smolstr())
    }
}

impl ToArgument for str {
    fn to_argument(&self) -> Argument {
        Argument::Text(self.into())
    }
}

impl ToArgument for Message {
    fn to_argument(&self) -> Argument {
        Argument::Message(self.clone())
    }
}

/// Whole seconds, rounded up so that a countdown never shows zero early: `8s`, `1m20s`.
impl ToArgument for Duration {
    fn to_argument(&self) -> Argument {
        Argument::Text(match self.as_millis().div_ceil(1000) {
            seconds @ ..60 => format_smolstr!("{seconds}s"),
            seconds if seconds % 60 == 0 => format_smolstr!("{}m", seconds / 60),
            seconds => format_smolstr!("{}m{:02}s", seconds / 60, seconds % 60),
        })
    }
}

/// Spells out the characters that would steer a terminal, and keeps newlines and tabs.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        reorders || (c.is_control() && c != '\n' && c != '\t')
    };
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::new();
    for c in text.chars() {
        match c {
            _ if !steers(c) => safe.push(c),
            '\0'..='\x1f' => safe.extend(['^', char::from(c as u8 + b'@')]),
            _ => drop(write!(safe, "\\u{:04x}", u32::from(c))),
        }
    }
    Cow::Owned(safe)
}

/// With spaces after it, to fill so many columns of a terminal.
pub fn padded(text: impl Display, columns: usize) -> String {
    let text = text.to_string();
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// Words as a line that reads back as those words.
pub fn command_line<S: AsRef<str>>(words: &[S]) -> String {
    let quote = |word: &S| {
        let word = word.as_ref();
        let plain = !word.is_empty()
            && word.chars().all(|c| c.is_alphanumeric() || "-_./:=,@%+".contains(c));
        if plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}
