//! What looks like YAML and is not. Web pages, input methods and pasting supply it.

use crate::text::{Message, msg};

/// The first such thing where YAML's structure should be, with its line, counted from 1.
pub fn lookalike(text: &str) -> Option<(usize, Message)> {
    let (mut block_indent, mut has_kind) = (None, false);
    for (index, line) in text.lines().enumerate() {
        let indent = line.len() - line.trim_start_matches(' ').len();
        // Inside a `|` or `>` block, anything goes.
        if line.trim().is_empty() || block_indent.is_some_and(|outer| indent > outer) {
            continue;
        }
        let code = line.split(" #").next().unwrap_or(line).trim_end();
        let opens_block = code.trim_end_matches(['-', '+']).ends_with(['|', '>']);
        block_indent = opens_block.then_some(indent);
        has_kind &= !code.starts_with("---");
        if code.starts_with("kind:") && std::mem::replace(&mut has_kind, true) {
            return Some((index + 1, msg!("yaml.no-separator")));
        }
        if let Some(found) = in_line(code) {
            return Some((index + 1, found));
        }
    }
    None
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
    let code = format!("U+{:04X}", u32::from(first));
    match first {
        '\u{200b}'..='\u{200d}' | '\u{feff}' if starts_token => Some(msg!("yaml.invisible", code)),
        '{' if value.unwrap_or(after_key).starts_with("{{") => Some(msg!("yaml.template")),
        '`' if content.starts_with("```") => Some(msg!("yaml.fence")),
        '：' if value.is_none() && !starts_token => Some(msg!("yaml.wide-colon")),
        '\u{a0}' | '\u{202f}' if starts_token => Some(msg!("yaml.no-break-space", code)),
        '\u{3000}' | '\u{2002}'..='\u{200a}' if starts_token => Some(msg!("yaml.odd-space", code)),
        '“' | '”' | '‘' | '’' if starts_token => {
            Some(msg!("yaml.curly-quote", quote = first, code))
        }
        '–' | '—' if starts_token && value.is_none() => {
            Some(msg!("yaml.dash", dash = first, code))
        }
        _ => None,
    }
}
