//! A tool's command line.

use crate::{Context, Failure};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// In the order given, each with its value if it takes one.
    pub given: Vec<(&'static str, String)>,
    pub operands: Vec<String>,
}

impl Options {
    /// `known` lists the options that are simulated, such as `"q/quiet n/lines= retry="`: the names of
    /// each with a slash between them, and `=` if it takes a value. It is then asked for by its first name.
    /// Any other option is answered as not simulated, and never ignored. A `+` in front makes the
    /// first operand end the options, for a tool that runs a command.
    pub fn parse(cx: &Context, words: &[String], known: &'static str) -> Result<Self, Failure> {
        let (mut options, mut words) = (Self::default(), words.iter());
        let find = |name: &str, word: &str| {
            let mut entries = known.split_whitespace();
            let entry =
                entries.find(|entry| entry.trim_end_matches('=').split('/').any(|it| it == name));
            let entry =
                entry.ok_or_else(|| Failure::not_simulated(format!("{} {word}", cx.name())))?;
            Ok((entry.split(['/', '=']).next().unwrap_or(entry), entry.ends_with('=')))
        };
        let missing = |name: &str| {
            Failure::Error(format!("{}: option requires an argument -- '{name}'", cx.name()), 1)
        };
        while let Some(word) = words.next() {
            match word.strip_prefix('-') {
                None if known.starts_with('+') => {
                    options.operands.extend([word].into_iter().chain(words.by_ref()).cloned())
                }
                None | Some("") => options.operands.push(word.clone()),
                Some("-") => options.operands.extend(words.by_ref().cloned()),
                Some(long) if let Some(long) = long.strip_prefix('-') => {
                    let (long, attached) =
                        long.split_once('=').map_or((long, None), |(a, b)| (a, Some(b)));
                    let (name, takes_value) = find(long, word)?;
                    let value = attached.or_else(|| {
                        if takes_value { words.next().map(|it| &**it) } else { Some("") }
                    });
                    options.given.push((name, value.ok_or_else(|| missing(long))?.into()));
                }
                Some(mut letters) => {
                    while let Some(first) = letters.chars().next() {
                        let (letter, rest) = letters.split_at(first.len_utf8());
                        let (name, takes_value) = find(letter, &format!("-{letter}"))?;
                        let value = match rest {
                            _ if !takes_value => "",
                            "" => words.next().ok_or_else(|| missing(letter))?,
                            attached => attached,
                        };
                        options.given.push((name, value.into()));
                        letters = if takes_value { "" } else { rest };
                    }
                }
            }
        }
        Ok(options)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.given.iter().filter(move |(known, _)| *known == name).map(|(_, value)| value.as_str())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.all(name).last()
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }
}
