//! The functions of text: conversions, formats such as `@tsv`, and regular expressions.

use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::prelude::{BASE64_STANDARD, Engine};
use regex_lite::{Captures, Match, Regex, RegexBuilder};

use super::budget::{Budget, OVERHEAD, Outcome, Stop, describe, error, not_simulated, too_large};
use super::value::Value;

/// The sizes in bytes that an expression is tried at. The first that fits tells what it costs.
const SIZES: [usize; 3] = [1 << 10, 1 << 12, 1 << 15];
const LENIENT_BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

pub fn call(budget: &Budget, name: &str, input: &Value, given: &[Value]) -> Outcome {
    use Value::{Array, Bool, Null, Number, Text};
    let refusal = |why: &str| error(format!("{} {why}", describe(input)));
    budget.spend(input.size())?;
    match (name, input, given) {
        (_, _, []) if name.starts_with('@') => budget.text(&format(budget, name, input)?),
        ("tonumber", Number(_), []) => Ok(input.clone()),
        ("tonumber", Text(text), []) if let Ok(number) = text.trim().parse() => Ok(Number(number)),
        ("tonumber", _, []) => Err(refusal("cannot be parsed as a number")),
        ("fromjson", Text(text), []) => {
            budget.spend(2 * text.len())?;
            serde_json::from_str(text)
                .map_err(|why| error(format!("{why} (while parsing '{text}')")))
        }
        ("utf8bytelength", Text(text), []) => Ok(text.len().into()),
        ("ascii_downcase", Text(text), []) => budget.text(&text.to_ascii_lowercase()),
        ("ascii_upcase", Text(text), []) => budget.text(&text.to_ascii_uppercase()),
        ("ltrim", Text(text), []) => budget.text(text.trim_start()),
        ("rtrim", Text(text), []) => budget.text(text.trim_end()),
        ("explode", Text(text), []) => {
            budget.spend(text.len())?;
            budget.array(text.chars().map(|letter| (letter as usize).into()).collect())
        }
        (
            "fromjson" | "utf8bytelength" | "ascii_downcase" | "ascii_upcase" | "ltrim" | "rtrim"
            | "explode",
            _,
            [],
        ) => Err(error(format!("{name} input must be a string"))),
        ("implode", Array(codes), []) => {
            let letter = |code: &Value| {
                if let Number(code) = code { char::from_u32(*code as u32) } else { None }
            };
            let text: Option<String> = codes.items.iter().map(letter).collect();
            budget.text(&text.ok_or_else(|| refusal("can't be imploded"))?)
        }
        ("implode", _, []) => Err(error("implode input must be an array")),
        ("startswith", Text(text), [Text(start)]) => Ok(Bool(text.starts_with(&**start))),
        ("endswith", Text(text), [Text(end)]) => Ok(Bool(text.ends_with(&**end))),
        ("startswith" | "endswith", _, [_]) => {
            Err(error(format!("{name}() requires string inputs")))
        }
        ("_matches", Text(text), [Text(pattern), Null]) => matches(budget, text, pattern, ""),
        ("_matches", Text(text), [Text(pattern), Text(flags)]) => {
            matches(budget, text, pattern, flags)
        }
        ("_matches", Text(_), [_, _]) => {
            Err(error("a regular expression and its flags must be strings"))
        }
        ("_matches", _, [_, _]) => Err(refusal("cannot be matched, as it is not a string")),
        _ => Err(Stop::Undefined(format!("{name}/{}", given.len()))),
    }
}

pub fn format(budget: &Budget, name: &str, value: &Value) -> Outcome<String> {
    let text = |value: &Value| match value {
        Value::Text(text) => budget.spend(value.size()).map(|()| text.to_string()),
        _ => budget.json(value, false, false),
    };
    let row = |items: &[Value], separator: &str, null: &str, quote: fn(&str) -> String| {
        let cell = |item: &Value| match item {
            Value::Null => Ok(null.to_owned()),
            Value::Text(_) => {
                budget.spend(OVERHEAD * item.size()).and(text(item)).map(|it| quote(&it))
            }
            _ if item.depth() == 0 => text(item),
            _ => Err(error(format!("{} is not valid in a csv row", describe(item)))),
        };
        budget.spend(OVERHEAD * items.len())?;
        Ok(items.iter().map(cell).collect::<Outcome<Vec<_>>>()?.join(separator))
    };
    let for_sh = |text: &str| format!("'{}'", text.replace('\'', r"'\''"));
    match (name, value) {
        ("@text", _) => text(value),
        ("@json", _) => budget.json(value, false, false),
        ("@base64", _) => Ok(BASE64_STANDARD.encode(text(value)?)),
        ("@base64d", _) => match LENIENT_BASE64.decode(text(value)?) {
            Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into()),
            Err(_) => Err(error(format!("{} is not valid base64 data", describe(value)))),
        },
        ("@tsv", Value::Array(cells)) => row(&cells.items, "\t", "", |text| {
            text.replace('\\', r"\\").replace('\t', r"\t").replace('\n', r"\n").replace('\r', r"\r")
        }),
        ("@csv", Value::Array(cells)) => {
            row(&cells.items, ",", "", |text| format!("\"{}\"", text.replace('"', "\"\"")))
        }
        ("@tsv" | "@csv", _) => Err(error(format!(
            "{} cannot be {}-formatted, only array",
            describe(value),
            &name[1..]
        ))),
        ("@sh", Value::Array(words)) => row(&words.items, " ", "null", for_sh),
        ("@sh", _) => row(std::slice::from_ref(value), " ", "null", for_sh),
        ("@uri" | "@urid" | "@html" | "@base32" | "@base32d", _) => Err(not_simulated(name)),
        _ => Err(error(format!("{} is not a valid format", &name[1..]))),
    }
}

/// Also returns the steps that it takes for a byte of text.
fn compile(budget: &Budget, pattern: &str, flags: &str) -> Outcome<(Regex, usize)> {
    budget.spend(pattern.len() + flags.len())?;
    if !flags.chars().all(|flag| "gixn".contains(flag)) {
        return Err(not_simulated(&format!("match(...; \"{flags}\")")));
    } else if let Some(sign) =
        ["(?=", "(?!", "(?<=", "(?<!"].into_iter().find(|it| pattern.contains(it))
    {
        return Err(not_simulated(&format!("match(\"{sign}...)\")")));
    }
    let mut builder = RegexBuilder::new(pattern);
    builder.case_insensitive(flags.contains('i')).ignore_whitespace(flags.contains('x'));
    for size in SIZES {
        budget.spend(size >> 5)?;
        match builder.size_limit(size).build() {
            Ok(regex) => {
                let steps = (size >> 10) * (1 + regex.captures_len() / 16);
                return Ok((regex, steps));
            }
            Err(why) if why.to_string().contains("size limit") => {}
            Err(why) => return Err(error(format!("{pattern} is not a valid regex: {why}"))),
        }
    }
    Err(too_large(SIZES[SIZES.len() - 1]))
}

fn matches(budget: &Budget, text: &str, pattern: &str, flags: &str) -> Outcome {
    let (regex, steps_per_byte) = compile(budget, pattern, flags)?;
    let object = |found: Option<Match>, last: (&str, Value)| {
        budget.spend(text.len() / 64)?;
        let offset =
            found.map_or(Value::Number(-1.0), |it| text[..it.start()].chars().count().into());
        let length = found.map_or(0, |it| it.as_str().chars().count()).into();
        let string = found.map_or(Ok(Value::Null), |it| budget.text(it.as_str()))?;
        let fields = [("offset", offset), ("length", length), ("string", string), last];
        budget.object(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
    };
    let with_groups = |groups: &Captures| {
        let named = groups.iter().zip(regex.capture_names()).skip(1);
        let all = named.map(|(it, name)| {
            object(it, ("name", name.map_or(Ok(Value::Null), |it| budget.text(it))?))
        });
        object(groups.get(0), ("captures", budget.array(all.collect::<Outcome<_>>()?)?))
    };
    budget.spend(text.len().saturating_mul(steps_per_byte))?;
    let mut all = Vec::new();
    for groups in regex.captures_iter(text).take(if flags.contains('g') { usize::MAX } else { 1 }) {
        let whole = groups.get(0).map_or(0..0, |whole| whole.range());
        // A search may read to the end of the text, though its match is short.
        budget.spend((text.len() - whole.end).saturating_mul(steps_per_byte) / 2)?;
        if !(whole.is_empty() && flags.contains('n')) {
            all.push(with_groups(&groups)?);
        }
    }
    budget.array(all)
}
