//! The message catalogue: a key and arguments in, a sentence out.

mod language;
mod stored;

use std::borrow::Cow;
use std::fmt::{self, Display, Write};
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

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

/// A sentence that has not been put into words yet.
///
/// In the catalogue, `{name}` stands for an argument and `{name|one|many}` picks a word by it.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    key: &'static str,
    arguments: Vec<(&'static str, Argument)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Text(String),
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

    /// For words that are stored in the cluster, which must be the same in every language.
    pub fn in_english(&self) -> String {
        Language::ENGLISH.during(|| self.to_string())
    }

    pub fn parts(&self) -> Vec<Part<'_>> {
        match self.key {
            VERBATIM => parts("{text}", &self.arguments),
            key => parts(Language::current().sentence(key).unwrap_or(key), &self.arguments),
        }
    }
}

fn parts<'a>(mut rest: &'a str, arguments: &'a [(&str, Argument)]) -> Vec<Part<'a>> {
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
            (Some(Argument::Message(inner)), _) => parts.extend(inner.parts()),
            (None, _) => parts.push(Part::Words(placeholder)),
        }
        rest = tail;
    }
    parts.push(Part::Words(rest));
    parts
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.parts()
            .iter()
            .try_for_each(|(Part::Words(text) | Part::Value(text))| f.write_str(text))
    }
}

impl std::error::Error for Message {}

pub trait ToArgument {
    fn to_argument(&self) -> Argument;
}

macro_rules! displayed_arguments {
    ($($kind:ty),*) => {$(
        impl ToArgument for $kind {
            fn to_argument(&self) -> Argument {
                Argument::Text(self.to_string())
            }
        }
    )*};
}
displayed_arguments!(str, char, i32, i64, u16, u32, u64, usize);

impl ToArgument for Message {
    fn to_argument(&self) -> Argument {
        Argument::Message(self.clone())
    }
}

/// Whole seconds, rounded up so that a countdown never shows zero early: `8s`, `1m20s`.
impl ToArgument for Duration {
    fn to_argument(&self) -> Argument {
        Argument::Text(match self.as_millis().div_ceil(1000) {
            seconds @ ..60 => format!("{seconds}s"),
            seconds if seconds % 60 == 0 => format!("{}m", seconds / 60),
            seconds => format!("{}m{:02}s", seconds / 60, seconds % 60),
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
