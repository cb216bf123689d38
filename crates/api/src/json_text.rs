//! Working on JSON as `serde_json` has written it, with no spaces, and without parsing it again.
//!
//! Saving a run compares every version of every object with the one before, and most fields are the same.

use std::collections::BTreeMap;

/// The JSON merge patch that turns `old` into `new`.
pub fn merge_patch(old: &str, new: &str) -> String {
    let mut patch = String::new();
    add_differences(old, new, &mut patch);
    patch
}

fn add_differences(old: &str, new: &str, patch: &mut String) {
    if !(old.starts_with('{') && new.starts_with('{')) {
        return patch.push_str(new);
    }
    let mut before = BTreeMap::from_iter(fields(old));
    patch.push('{');
    let mut rest = new;
    while let Some((name, tail)) = split_name(rest) {
        let was = before.remove(name).unwrap_or_default();
        // The end of a value that has not changed is known without reading it.
        if let Some(after) = tail.strip_prefix(was).filter(|it| it.starts_with([',', '}'])) {
            rest = after;
            continue;
        }
        let value;
        (value, rest) = tail.split_at(length_of_value(tail.as_bytes()));
        patch.extend([name, ":"]);
        add_differences(was, value, patch);
        patch.push(',');
    }
    patch.extend(before.into_keys().flat_map(|name| [name, ":null,"]));
    patch.truncate(patch.trim_end_matches(',').len());
    patch.push('}');
}

/// Where the value of one of an object's own fields begins. `name` is in its quotes.
pub(crate) fn position_of(object: &str, name: &str) -> Option<usize> {
    let earlier = fields(object).take_while(|(other, _)| *other != name);
    let start = 1 + earlier.map(|(name, value)| name.len() + value.len() + 2).sum::<usize>();
    (start < object.len()).then_some(start + name.len() + 1)
}

/// Each name, in its quotes, with its value.
fn fields(object: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = object;
    std::iter::from_fn(move || {
        let (name, tail) = split_name(rest)?;
        let value;
        (value, rest) = tail.split_at(length_of_value(tail.as_bytes()));
        Some((name, value))
    })
}

/// From the `{` or `,` before a field: its name, and all that follows the colon.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let text = text.get(1..).filter(|text| text.starts_with('"'))?;
    let (name, tail) = text.split_at(1 + length_of_string(&text.as_bytes()[1..]));
    Some((name, &tail[1..]))
}

/// From after its opening quote, to the end of its closing one.
fn length_of_string(text: &[u8]) -> usize {
    let mut length = 0;
    while let Some(&byte) = text.get(length) {
        length += 1;
        match byte {
            b'"' => break,
            b'\\' => length += 1,
            _ => {}
        }
    }
    length
}

fn length_of_value(text: &[u8]) -> usize {
    let (mut length, mut depth) = (0, 0);
    while let Some(&byte) = text.get(length) {
        match byte {
            b'"' => length += length_of_string(&text[length + 1..]),
            b',' | b'}' if depth == 0 => break,
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth -= 1,
            _ => {}
        }
        length += 1;
    }
    length
}
