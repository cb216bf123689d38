//! `kubectl label` and `annotate`.

use serde_json::Value;

use crate::command::{Context, Failure, Outcome, fail};
use crate::kubectl::args::Args;
use crate::kubectl::requests::edit_each;
use api::validation::names::label_value;
use api::{Labels, Text};

/// The words of a command that names objects and then says `key=value` or `key-`.
pub struct Pairs<'a> {
    pub objects: &'a [String],
    pub set: Vec<(&'a str, &'a str)>,
    pub remove: Vec<&'a str>,
}

impl<'a> Pairs<'a> {
    pub fn parse(words: &'a [String], what: &str) -> Result<Self, Failure> {
        let is_pair = |word: &String| word.contains('=') || (word.ends_with('-') && word != "-");
        let (objects, pairs) =
            words.split_at(words.iter().position(is_pair).unwrap_or(words.len()));
        if let Some(stray) = pairs.iter().find(|word| !is_pair(word)) {
            return Err(fail!("all resources must be specified before {what} changes: {stray}"));
        }
        let remove = pairs
            .iter()
            .filter(|word| !word.contains('='))
            .filter_map(|word| word.strip_suffix('-'))
            .collect();
        Ok(Self {
            objects,
            set: pairs.iter().filter_map(|word| word.split_once('=')).collect(),
            remove,
        })
    }

    fn checked(args: &'a Args, what: &str) -> Result<Self, Failure> {
        let pairs = Self::parse(&args.operands, what)?;
        if pairs.set.is_empty() && pairs.remove.is_empty() && !args.has("list") {
            return Err(fail!("at least one {what} update is required"));
        }
        if pairs.set.iter().any(|(key, _)| pairs.remove.contains(key)) {
            return Err(fail!(
                "can not both modify and remove {} {what} in the same command",
                if what == "label" { "a" } else { "an" }
            ));
        }
        Ok(pairs)
    }

    /// Says which keys already have another value, unless they may be overwritten.
    fn clashes(&self, args: &Args, map: &Value) -> Vec<String> {
        let clashing = self.set.iter().filter(|(key, value)| {
            !args.has("overwrite") && map[key].as_str().is_some_and(|old| old != *value)
        });
        clashing
            .map(|(key, _)| format!("'{key}' already has a value ({})", map[key].text()))
            .collect()
    }

    /// Returns the map as it was.
    fn apply(&self, cx: &mut Context, args: &Args, map: &mut Value) -> Labels {
        let before: Labels = serde_json::from_value(map.take()).unwrap_or_default();
        let mut after = before.clone();
        after.extend(self.set.iter().map(|&(key, value)| (key.into(), value.into())));
        after.retain(|key, _| !self.remove.contains(&key.as_str()));
        for (key, value) in after.iter().filter(|_| args.has("list")) {
            cx.say(format_args!("{key}={value}"));
        }
        *map = if after.is_empty() { Value::Null } else { Value::from_iter(after) };
        before
    }
}

pub fn label(cx: &mut Context, args: &Args) -> Outcome {
    let pairs = Pairs::checked(args, "label")?;
    if let Some((key, value)) = pairs.set.iter().find(|(_, value)| !label_value(value).is_empty()) {
        return Err(fail!(
            "invalid label value: \"{key}={value}\": {}",
            label_value(value).join(";")
        ));
    }
    edit_each(cx, args, pairs.objects, Failure::from, |cx, _, json| {
        let labels = &mut json["metadata"]["labels"];
        if let Some(clash) = pairs.clashes(args, labels).first() {
            return Err(fail!("{clash}, and --overwrite is false"));
        }
        let (old, before) = (labels.clone(), pairs.apply(cx, args, labels));
        let absent: Vec<_> =
            pairs.remove.iter().filter(|key| !before.contains_key(**key)).collect();
        for key in &absent {
            cx.say(format_args!("label {key:?} not found."));
        }
        let done = if old == *labels {
            "not labeled"
        } else if absent.len() < pairs.remove.len() {
            "unlabeled"
        } else {
            "labeled"
        };
        Ok((!args.has("list")).then(|| done.into()))
    })
}

pub fn annotate(cx: &mut Context, args: &Args) -> Outcome {
    let pairs = Pairs::checked(args, "annotation")?;
    edit_each(cx, args, pairs.objects, Failure::from, |cx, _, json| {
        let annotations = &mut json["metadata"]["annotations"];
        let mut clashes = pairs.clashes(args, annotations);
        clashes.retain(|clash| !clash.contains(crate::kubectl::requests::CHANGE_CAUSE));
        if !clashes.is_empty() {
            return Err(fail!(
                "--overwrite is false but found the following declared annotation(s): {}",
                clashes.join("; ")
            ));
        }
        pairs.apply(cx, args, annotations);
        Ok((!args.has("list")).then(|| "annotated".into()))
    })
}
