//! Finding a value where the words before it say that it is a password.
//!
//! This is for one such as `postgres`, which the run also uses for other things. To replace it in
//! those would spoil the run, and show what the stand-in stands for.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::Value;

use api::go_json;

type Visitor<'a> = &'a dyn Fn(&[u8]) -> Option<String>;

/// A setting, a flag, or the login of a URL, and then the value.
static PASSWORD: LazyLock<Regex> = LazyLock::new(|| {
    let name = r"(?:pass(?:word|wd|phrase)?|pwd?|token|(?:\b|_)(?:pin|secret)|(?:api|access|secret)[_.-]?key)";
    let leads = [
        &format!(r#"{name}["']?\s*(?:,"value":|[=:])\s*"#),
        &format!(r"--[\w-]*{name}\s+"),
        r"(?:://|\s-u\s?|--user[\s=])[^\s/:@]*:",
        r"(?:^|\s)-p",
    ];
    let pattern = format!(r#"(?i)(?:{})["']?([^\s"',;&@=:}}]+)"#, leads.join("|"));
    Regex::new(&pattern).expect("the tests use it")
});

pub fn in_json(json: &mut Value, visit: Visitor) {
    after("", json, visit);
}

pub fn in_text(text: &mut String, visit: Visitor) {
    in_text_after("", text, visit);
}

/// `lead` is what would come before `json` in a line of text.
fn after(lead: &str, json: &mut Value, visit: Visitor) {
    match json {
        Value::String(text) => in_text_after(lead, text, visit),
        Value::Array(items) => {
            let mut lead = String::new();
            for item in items {
                after(&lead, item, visit);
                lead = format!(" {} ", item.as_str().unwrap_or_default());
            }
        }
        Value::Object(fields) => {
            let name = fields.get("name").and_then(Value::as_str).map(String::from);
            for (field, inner) in fields {
                let name = name.as_ref().filter(|_| field == "value").unwrap_or(field);
                after(&format!("{name}="), inner, visit);
            }
        }
        _ => {}
    }
}

fn in_text_after(lead: &str, text: &mut String, visit: Visitor) {
    // Such as a patch, or the copy that an apply leaves.
    if let Ok(original @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(text) {
        let mut hidden = original.clone();
        in_json(&mut hidden, visit);
        if hidden != original {
            *text = go_json(&hidden) + &text[text.trim_end().len()..];
        }
        return;
    }
    let line = format!("{lead}{text}");
    let values = Vec::from_iter(PASSWORD.captures_iter(&line).filter_map(|found| found.get(1)));
    // A switch such as `USE_TOKEN=true` is no password.
    for value in values.into_iter().rev().filter(|it| it.as_str().parse::<bool>().is_err()) {
        if let Some(start) = value.start().checked_sub(lead.len())
            && let Some(stand_in) = visit(value.as_str().as_bytes())
        {
            text.replace_range(start..start + value.len(), &stand_in);
        }
    }
}
