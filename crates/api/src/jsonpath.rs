//! kubectl's JSONPath: templates such as `{range .items[*]}{.metadata.name}{"\n"}{end}`.

use std::cmp::Ordering;

use serde_json::Value;

const MAX_NESTING: usize = 8;
/// Each `..` or union multiplies the matches.
const MAX_MATCHES: usize = 1 << 22;

#[derive(Clone, Debug)]
pub struct JsonPath(Vec<Node>);

#[derive(Clone, Debug)]
enum Node {
    Text(String),
    Path(Path),
    Range(Path, Vec<Node>),
}

type Path = Vec<Step>;

#[derive(Clone, Debug)]
enum Step {
    Literal(Value),
    Field(String),
    Children,
    Descendants,
    Index(i64),
    Slice([Option<i64>; 3]),
    Union(Vec<Path>),
    /// Items for which the first path exists, or compares as stated with the second.
    Filter(Path, Option<(&'static str, Path)>),
}

impl JsonPath {
    pub fn parse(mut template: &str) -> Result<Self, String> {
        let (mut open, mut nodes) = (Vec::new(), Vec::new());
        let close = |open: &mut Vec<(Path, Vec<Node>)>, nodes: &mut Vec<Node>| {
            let (path, outer) = open.pop()?;
            let body = std::mem::replace(nodes, outer);
            nodes.push(Node::Range(path, body));
            Some(())
        };
        while let Some((text, rest)) = template.split_once('{') {
            nodes.push(Node::Text(text.into()));
            let Some((action, rest)) = split_outside(rest, "}") else {
                return Err(path(rest, 0).err().unwrap_or("unclosed action".into()));
            };
            match (action.trim(), action.trim().strip_prefix("range ")) {
                ("end", _) => close(&mut open, &mut nodes).ok_or("not in range, nothing to end")?,
                (_, Some(over)) => open.push((path(over, open.len())?, std::mem::take(&mut nodes))),
                (action, None) => nodes.push(Node::Path(path(action, 0)?)),
            }
            template = rest;
        }
        nodes.push(Node::Text(template.into()));
        while close(&mut open, &mut nodes).is_some() {}
        Ok(Self(nodes))
    }

    /// For `--sort-by` and custom columns, where the braces and the first dot may be left out.
    pub fn relaxed(text: &str) -> Result<Self, String> {
        let bare = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')).unwrap_or(text);
        Self::parse(&format!("{{.{}}}", bare.strip_prefix('.').unwrap_or(bare)))
    }

    pub fn render(&self, json: &Value) -> Result<String, String> {
        let mut out = String::new();
        render(&self.0, json, &mut out).map(|()| out)
    }

    pub fn find<'a>(&'a self, json: &'a Value) -> Result<Vec<&'a Value>, String> {
        let paths = self
            .0
            .iter()
            .filter_map(|node| if let Node::Path(path) = node { Some(path) } else { None });
        Ok(paths.map(|path| follow(path, json)).collect::<Result<Vec<_>, _>>()?.concat())
    }
}

/// Splits at the first `separator` that is not inside quotes or brackets.
fn split_outside<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let (mut quote, mut depth, mut escaped) = (None, 0_usize, false);
    for (index, letter) in text.char_indices() {
        match letter {
            _ if std::mem::take(&mut escaped) => {}
            '\\' => escaped = true,
            _ if quote.is_some() => quote = quote.filter(|&end| end != letter),
            _ if depth == 0 && text[index..].starts_with(separator) => {
                return Some((&text[..index], &text[index + separator.len()..]));
            }
            '"' | '\'' => quote = Some(letter),
            '[' => depth += 1,
            ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

fn path(text: &str, depth: usize) -> Result<Path, String> {
    if depth > MAX_NESTING {
        return Err("nested too deeply".into());
    }
    let mut rest = text.trim();
    if let Some(literal) = literal(rest) {
        return Ok(vec![Step::Literal(literal)]);
    }
    let mut steps = Vec::new();
    while !rest.is_empty() {
        if let Some(tail) = rest.strip_prefix(['$', '@', ' ']) {
            rest = tail;
        } else if let Some(tail) = rest.strip_prefix('[') {
            let (inside, tail) = split_outside(tail, "]").ok_or("unterminated array")?;
            steps.push(subscript(inside.trim(), depth + 1)?);
            rest = tail;
        } else if rest.starts_with("..") {
            steps.push(Step::Descendants);
            rest = &rest[1..];
        } else if let Some(tail) = rest.strip_prefix('.') {
            let ends = [".", "[", " "]
                .into_iter()
                .filter_map(|end| split_outside(tail, end))
                .map(|(name, _)| name.len());
            let (name, tail) = tail.split_at(ends.min().unwrap_or(tail.len()));
            match name {
                "" => {}
                "*" => steps.push(Step::Children),
                _ => steps.push(Step::Field(name.replace('\\', ""))),
            }
            rest = tail;
        } else {
            return Err(format!(
                "unrecognized identifier {}",
                rest.split(['.', '[']).next().unwrap_or(rest)
            ));
        }
    }
    Ok(steps)
}

fn literal(text: &str) -> Option<Value> {
    let single_quoted = text.strip_prefix('\'').and_then(|text| text.strip_suffix('\''));
    let json =
        single_quoted.map_or(text.to_owned(), |text| format!("\"{}\"", text.replace('"', "\\\"")));
    serde_json::from_str(&json).ok().filter(|value: &Value| !value.is_array())
}

fn subscript(inside: &str, depth: usize) -> Result<Step, String> {
    if let Some(test) = inside.strip_prefix("?(") {
        let test = test.strip_suffix(')').ok_or("unterminated filter")?;
        let split =
            |operator| split_outside(test, operator).map(|(left, right)| (left, operator, right));
        return Ok(match ["==", "!=", "<=", ">=", "<", ">"].into_iter().find_map(split) {
            Some((left, operator, right)) => {
                Step::Filter(path(left, depth)?, Some((operator, path(right, depth)?)))
            }
            None => Step::Filter(path(test, depth)?, None),
        });
    }
    if inside.contains(',') {
        let branches =
            inside.split(',').map(|branch| subscript(branch.trim(), depth).map(|step| vec![step]));
        return branches.collect::<Result<_, _>>().map(Step::Union);
    }
    if let Some(name) = inside.strip_prefix('\'').and_then(|name| name.strip_suffix('\'')) {
        return Ok(Step::Union(vec![path(&format!(".{name}"), depth)?]));
    }
    let bound = |text: &str| {
        if text.is_empty() || inside == "*" {
            Ok(None)
        } else {
            text.parse::<i32>().map(|n| Some(n.into()))
        }
    };
    match inside.split(':').map(bound).collect::<Result<Vec<_>, _>>().as_deref() {
        Ok(&[Some(index)]) => Ok(Step::Index(index)),
        Ok(bounds) if bounds.len() <= 3 => {
            Ok(Step::Slice([0, 1, 2].map(|i| bounds.get(i).copied().flatten())))
        }
        _ => Err(format!("invalid array index {inside}")),
    }
}

fn render(nodes: &[Node], json: &Value, out: &mut String) -> Result<(), String> {
    for node in nodes {
        match node {
            Node::Text(text) => out.push_str(text),
            Node::Range(path, body) => {
                follow(path, json)?.into_iter().try_for_each(|item| render(body, item, out))?
            }
            Node::Path(path) => {
                for (index, value) in follow(path, json)?.into_iter().enumerate() {
                    out.push_str(if index == 0 { "" } else { " " });
                    out.push_str(&value.as_str().map_or_else(|| go_json(value), String::from));
                }
            }
        }
    }
    Ok(())
}

/// A missing field is no error: it matches nothing.
fn follow<'a>(path: &'a [Step], json: &'a Value) -> Result<Vec<&'a Value>, String> {
    path.iter().try_fold(vec![json], |values, step| {
        let mut found = Vec::new();
        for value in values {
            take(step, value, &mut found)?;
            if found.len() > MAX_MATCHES {
                return Err("too many matches".into());
            }
        }
        Ok(found)
    })
}

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    value
        .as_array()
        .into_iter()
        .flatten()
        .chain(value.as_object().into_iter().flat_map(|fields| fields.values()))
}

fn take<'a>(step: &'a Step, value: &'a Value, found: &mut Vec<&'a Value>) -> Result<(), String> {
    let items = || match value {
        Value::Array(items) => Ok(items.as_slice()),
        Value::Null => Ok(&[][..]),
        Value::Object(_) => Err("map[string]interface {} is not array or slice"),
        _ => Err("string is not array or slice"),
    };
    let position = |index: i64, length: usize, past_end: usize| {
        let at = usize::try_from(if index < 0 { index + length as i64 } else { index })
            .ok()
            .filter(|&at| at < length + past_end);
        at.ok_or_else(|| {
            format!("array index out of bounds: index {}, length {length}", index - past_end as i64)
        })
    };
    match step {
        Step::Literal(literal) => found.push(literal),
        Step::Field(name) => found.extend(value.get(name)),
        Step::Children => found.extend(children(value)),
        Step::Descendants => {
            found.push(value);
            children(value).try_for_each(|child| take(step, child, found))?;
        }
        Step::Index(index) => found.push(&items()?[position(*index, items()?.len(), 0)?]),
        Step::Slice([start, end, stride]) => {
            let (items, stride) =
                (items()?, usize::try_from(stride.unwrap_or(1)).ok().filter(|&stride| stride > 0));
            let bound = |bound: &Option<i64>, otherwise| {
                bound.map_or(Ok(otherwise), |bound| position(bound, items.len(), 1))
            };
            let slice = items
                .get(bound(start, 0)?..bound(end, items.len())?)
                .ok_or("starting index is greater than ending index")?;
            found.extend(slice.iter().step_by(stride.ok_or("step must be > 0")?));
        }
        Step::Union(branches) => {
            for branch in branches {
                found.extend(follow(branch, value)?);
            }
        }
        Step::Filter(left, test) => {
            for item in items()? {
                let passes = match (follow(left, item).unwrap_or_default().first(), test) {
                    (None, _) => false,
                    (Some(_), None) => true,
                    (Some(left), Some((operator, right))) => follow(right, item)?
                        .first()
                        .is_some_and(|right| holds(left, operator, right)),
                };
                if passes {
                    found.push(item);
                }
            }
        }
    }
    Ok(())
}

fn holds(left: &Value, operator: &str, right: &Value) -> bool {
    let order = match (left, right) {
        (Value::Number(_), Value::Number(_)) => left.as_f64().partial_cmp(&right.as_f64()),
        (Value::String(left), Value::String(right)) => Some(left.cmp(right)),
        _ => (left == right).then_some(Ordering::Equal),
    };
    match order {
        Some(Ordering::Equal) => matches!(operator, "==" | "<=" | ">="),
        Some(Ordering::Less) => matches!(operator, "!=" | "<" | "<="),
        Some(Ordering::Greater) => matches!(operator, "!=" | ">" | ">="),
        None => operator == "!=",
    }
}

/// Go escapes what could be taken for HTML.
pub fn escape_html(json: String) -> String {
    json.replace('<', r"\u003c").replace('>', r"\u003e").replace('&', r"\u0026")
}

pub fn go_json(json: &Value) -> String {
    escape_html(json.to_string())
}
