//! JSON values to YAML, laid out and quoted as `kubectl get -o yaml` does it.

use std::fmt::Write;

use serde_json::Value;

use super::scalar;

/// A long string is folded at the first space past this column.
const WIDTH: usize = 80;
/// YAML readers look only so far ahead for the colon after a key.
const LONGEST_SIMPLE_KEY: usize = 128;

pub fn write(value: &Value) -> String {
    let mut out = String::new();
    node(&mut out, value, 0);
    out
}

/// Writes `value` from the cursor to the end of a line. Further lines start at `indent`.
fn node(out: &mut String, value: &Value, indent: usize) {
    let margin = " ".repeat(indent);
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            for (index, (name, field)) in fields.iter().enumerate() {
                out.push_str(if index == 0 { "" } else { &margin });
                key(out, name, &margin);
                let (own_line, inner) = match field {
                    Value::Object(fields) => (!fields.is_empty(), indent + 2),
                    Value::Array(items) => (!items.is_empty(), indent),
                    _ => (false, indent + 2),
                };
                out.push_str(&if own_line { format!("\n{:inner$}", "") } else { " ".into() });
                node(out, field, inner);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                out.push_str(if index == 0 { "" } else { &margin });
                out.push_str("- ");
                node(out, item, indent + 2);
            }
        }
        Value::String(text) if fits_block(text) && indent > 0 => block(out, text, &margin),
        Value::String(text) => fold(out, &quoted(text), indent.max(2)),
        _ => drop(writeln!(out, "{value}")),
    }
}

fn key(out: &mut String, name: &str, margin: &str) {
    let name = quoted(name);
    let _ = match name.len() {
        ..=LONGEST_SIMPLE_KEY => write!(out, "{name}:"),
        _ => write!(out, "? {name}\n{margin}:"),
    };
}

fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}'..)
}

fn fits_block(text: &str) -> bool {
    let clean = |line: &str| !line.ends_with(' ') && !line.contains(needs_escape);
    text.contains('\n') && !text.trim().is_empty() && text.split('\n').all(clean)
}

fn block(out: &mut String, text: &str, margin: &str) {
    let indent_hint = if text.starts_with([' ', '\n']) { "2" } else { "" };
    let ending = match text.strip_suffix('\n') {
        None => "-",
        Some(body) if body.ends_with('\n') => "+",
        Some(_) => "",
    };
    let _ = writeln!(out, "|{indent_hint}{ending}");
    for line in text.lines() {
        let _ = writeln!(out, "{}{line}", if line.is_empty() { "" } else { margin });
    }
}

fn quoted(text: &str) -> String {
    if text.contains(needs_escape) || reads_as_another_type(text) {
        let escaped: String = text.chars().map(escape).collect();
        return format!("\"{escaped}\"");
    }
    let indicator = text.starts_with(|c| " #,[]{}&*!|>'\"%@`".contains(c))
        || ["- ", "? ", "---", "..."].iter().any(|start| text.starts_with(start))
        || matches!(text, "-" | "?")
        || text.ends_with([' ', ':'])
        || text.contains(": ")
        || text.contains(" #");
    if indicator { format!("'{}'", text.replace('\'', "''")) } else { text.to_owned() }
}

fn reads_as_another_type(text: &str) -> bool {
    let shape: String =
        text.chars().take(11).map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
    let is_date = matches!(shape.as_str(), "0000-00-00" | "0000-00-00T");
    let is_base_60 = text.split_once(':').is_some_and(|(first, rest)| {
        let is_digit_pair =
            |part: &str| part.len() <= 2 && part.parse::<u8>().is_ok_and(|n| n < 60);
        first.parse::<i64>().is_ok() && rest.split(':').all(is_digit_pair)
    });
    let unsigned = text.trim_start_matches(['+', '-']).to_lowercase();
    let is_huge = matches!(unsigned.as_str(), ".inf" | ".nan")
        || unsigned.strip_prefix("0x").is_some_and(|hex| u128::from_str_radix(hex, 16).is_ok());
    scalar::resolve(text).is_some() || is_date || is_base_60 || is_huge || text == "<<"
}

fn escape(c: char) -> String {
    match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        '\t' => "\\t".into(),
        '\r' => "\\r".into(),
        '\x1b' => "\\e".into(),
        _ if !needs_escape(c) => c.into(),
        ..='\u{ff}' => format!("\\x{:02X}", u32::from(c)),
        ..='\u{ffff}' => format!("\\u{:04X}", u32::from(c)),
        _ => format!("\\U{:08X}", u32::from(c)),
    }
}

fn fold(out: &mut String, text: &str, indent: usize) {
    let mut column = out.rsplit('\n').next().map_or(0, |line| line.chars().count());
    let letters: Vec<char> = text.chars().collect();
    for (index, &c) in letters.iter().enumerate() {
        let lone_space = c == ' '
            && (2..letters.len().saturating_sub(2)).contains(&index)
            && letters[index - 1] != ' '
            && letters[index + 1] != ' ';
        if lone_space && column > WIDTH {
            let _ = write!(out, "\n{:indent$}", "");
            column = indent;
        } else {
            out.push(c);
            column += 1;
        }
    }
    out.push('\n');
}
