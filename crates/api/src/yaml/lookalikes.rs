//! What looks like YAML and is not. Web pages, input methods and pasting supply it.

use text::{Message, msg};

/// The first such thing where YAML's structure should be, with its line, counted from 1.
pub fn lookalike(text: &str) -> Option<(usize, Message)> {
    lookalikes(text).next()
}

/// The first that can have broken the file's structure, given the line at which the parser stopped,
/// if it did. Prose may well start with a curly quote, so one counts only on that line.
pub(super) fn misplaced(text: &str, stop: Option<usize>) -> Option<(usize, Message)> {
    lookalikes(text)
        .take_while(|(line, _)| stop.is_none_or(|stop| *line <= stop))
        .find(|(line, words)| words.key() != "yaml.curly-quote" || stop == Some(*line))
}

/// What cannot be seen on a line that the parser has refused. On other lines it may be harmless.
pub(super) fn hidden_in(text: &str, line: usize) -> Option<Message> {
    let content = text.lines().nth(line.checked_sub(1)?)?.trim_start_matches([' ', '-']);
    if content.starts_with('\t') {
        return Some(msg!("yaml.tab"));
    }
    content.chars().find_map(unseen)
}

/// An odd character of a line that a complaint about that line quotes.
pub(super) fn quoted_in(text: &str, line: usize, complaint: &str) -> Option<Message> {
    let is_quoted =
        |c: &char| complaint.contains(*c) || complaint.contains(&c.escape_unicode().to_string());
    let mut odd = text.lines().nth(line.checked_sub(1)?)?.chars().filter(|c| !c.is_ascii());
    odd.find_map(|c| unseen(c).or_else(|| mistyped(c)).filter(|_| is_quoted(&c)))
}

fn lookalikes(text: &str) -> impl Iterator<Item = (usize, Message)> {
    let (mut block_indent, mut has_kind) = (None, false);
    (1..).zip(text.lines()).filter_map(move |(number, line)| {
        let indent = line.len() - line.trim_start_matches(' ').len();
        // Inside a `|` or `>` block, anything goes.
        if line.trim_ascii().is_empty() || block_indent.is_some_and(|outer| indent > outer) {
            return None;
        }
        let code = line.split(" #").next().unwrap_or(line).trim_ascii_end();
        let opens_block = code.trim_end().trim_end_matches(['-', '+']).ends_with(['|', '>']);
        // The block of `- key: |` ends at the next key of that item.
        let key_indent = line.len() - line.trim_start_matches([' ', '-']).len();
        block_indent = opens_block.then_some(if code.contains(':') { key_indent } else { indent });
        has_kind &= !code.starts_with("---");
        if code.starts_with("kind:") && std::mem::replace(&mut has_kind, true) {
            return Some((number, msg!("yaml.no-separator")));
        }
        Some((number, in_line(code)?))
    })
}

fn in_line(line: &str) -> Option<Message> {
    let content = line.trim_start_matches(' ');
    if content.starts_with('\t') && !content.trim_start().starts_with('#') {
        return Some(msg!("yaml.tab"));
    }
    let content = content.trim_start_matches(['-', ' ']);
    let after_key =
        content.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "./_-".contains(c));
    let value = after_key.strip_prefix(':').map(|value| value.trim_start_matches([' ', '[']));
    let first = value.unwrap_or(after_key).chars().next()?;
    let starts_token = value.is_some() || after_key.len() == content.len();
    match first {
        '{' if value.unwrap_or(after_key).starts_with("{{") => Some(msg!("yaml.template")),
        '`' | '~' if content.starts_with("```") || line.starts_with("~~~") => {
            Some(msg!("yaml.fence"))
        }
        '：' if value.is_none() && !starts_token => Some(msg!("yaml.wide-colon")),
        '“' | '”' | '‘' | '’' if starts_token => mistyped(first),
        '–' | '—' if starts_token && value.is_none() => {
            Some(msg!("yaml.dash", dash = first, code = code_point(first)))
        }
        _ => unseen(first).filter(|_| starts_token),
    }
}

fn unseen(letter: char) -> Option<Message> {
    let code = || code_point(letter);
    match letter {
        '\u{200b}'..='\u{200d}' | '\u{feff}' => Some(msg!("yaml.invisible", code = code())),
        '\u{a0}' | '\u{202f}' => Some(msg!("yaml.no-break-space", code = code())),
        '\u{3000}' | '\u{2002}'..='\u{200a}' => Some(msg!("yaml.odd-space", code = code())),
        _ => None,
    }
}

fn mistyped(letter: char) -> Option<Message> {
    let code = code_point(letter);
    match letter {
        '“' | '”' | '‘' | '’' => Some(msg!("yaml.curly-quote", quote = letter, code)),
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' => {
            Some(msg!("yaml.wide-letter", letter, code))
        }
        _ => None,
    }
}

fn code_point(letter: char) -> String {
    format!("U+{:04X}", u32::from(letter))
}
