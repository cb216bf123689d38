//! Splitting expanded words, and putting files in place of patterns.

use super::expand::{BLANKS, Expanded, Expander, Piece};
use super::{Shell, braces};
use crate::pattern;
use crate::syntax::{Part, Word, assignment, plain_text};

impl Shell {
    pub(super) fn separators(&self) -> &str {
        self.scope.variables.get("IFS").map_or(BLANKS, |all| &all[..all.floor_char_boundary(256)])
    }
}

impl Expander<'_, '_> {
    fn fields<'p>(
        &mut self,
        parts: impl IntoIterator<Item = &'p Part>,
        all: &mut Vec<String>,
    ) -> Expanded<()> {
        let mut pieces = Vec::new();
        self.pieces(parts, &mut pieces)?;
        for field in split(pieces, self.shell.separators()) {
            let (mut paths, mut seen) = (Vec::new(), 0);
            if field.has_wildcards && !self.shell.has_option('f') {
                paths = pattern::paths(&field.pattern, self.cx, &mut seen);
                self.count(16 * seen + paths.iter().map(String::len).sum::<usize>())?;
            }
            if paths.is_empty() { all.push(field.text) } else { all.extend(paths) }
        }
        Ok(())
    }

    pub fn all_fields(&mut self, words: &[Word]) -> Expanded<Vec<String>> {
        let mut all = Vec::new();
        for word in words {
            match braces::choices(word, self.shell.dialect)? {
                Some(choices) => {
                    braces::words(&choices).try_for_each(|word| self.fields(word, &mut all))?
                }
                None => self.fields(word, &mut all)?,
            }
        }
        self.cx.spend(all.len() >> 4);
        Ok(all)
    }

    /// The words of a command. A few commands take theirs whole.
    pub fn command(&mut self, words: &[Word]) -> Expanded<Vec<String>> {
        let (name, mut all) = (words.first().and_then(plain_text), Vec::<String>::new());
        for word in words {
            match (name, all.last().map(String::as_str)) {
                (Some("[["), Some("=" | "==" | "!=")) => all.push(self.pattern(word)?),
                (Some("[["), Some("=~")) => all.push(self.joined(word, regex_lite::escape)?),
                (Some("[["), _) => all.push(self.whole(word)?),
                (Some("export" | "local" | "readonly" | "declare" | "alias"), _)
                    if assignment(word).is_some() =>
                {
                    all.push(self.whole(word)?)
                }
                _ => all.extend(self.all_fields(std::slice::from_ref(word))?),
            }
        }
        Ok(all)
    }
}

/// Blanks around a separator belong to it. Two other separators have an empty field between them.
fn split(pieces: Vec<Piece>, separators: &str) -> Vec<Field> {
    let (mut fields, mut current, mut follows_blanks) = (Vec::new(), None::<Field>, false);
    for piece in pieces {
        match piece {
            Piece::Gap => fields.extend(current.take()),
            Piece::Literal(text) => current.get_or_insert_default().push(&text, false),
            Piece::Quoted(text) => current.get_or_insert_default().push(&text, true),
            Piece::Loose(text) => {
                for part in text.split_inclusive(|letter| separators.contains(letter)) {
                    let bare = part.strip_suffix(|letter| separators.contains(letter));
                    let is_blank = part.ends_with(|letter| BLANKS.contains(letter));
                    if bare != Some("") || !(is_blank || follows_blanks) {
                        current.get_or_insert_default().push(bare.unwrap_or(part), false);
                    }
                    follows_blanks = is_blank && (follows_blanks || current.is_some());
                    fields.extend(current.take_if(|_| bare.is_some()));
                }
            }
        }
    }
    fields.extend(current);
    fields
}

#[derive(Default)]
struct Field {
    text: String,
    pattern: String,
    has_wildcards: bool,
}

impl Field {
    fn push(&mut self, text: &str, quoted: bool) {
        self.text += text;
        self.pattern += &if quoted { pattern::escape(text) } else { text.replace('\\', "\\\\") };
        self.has_wildcards |= !quoted && text.len() > 1 && text.contains('[');
        self.has_wildcards |= !quoted && text.contains(['*', '?']);
    }
}
