//! Keeping the values of Secrets out of a file that is meant for others.
//!
//! Each value gets a stand-in. Within a Secret it is always replaced. Copies elsewhere are replaced
//! too. If the value is a word that the run needs anyway, a copy is one that is given as a password.

mod copies;
mod passwords;
mod places;
mod stand_in;

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use k8s_openapi::api::core::v1::Secret;
use serde_json::Value;

use super::Line;
use api::yaml;
use api::{Items, Object, Reason, Text, each_password};
use copies::Copies;
use engine::cluster::Outcome;
use engine::trace::Step;
pub(super) use places::each_text;
use text::Language;
use text::command_line;

const SHORTEST_COPY: usize = 4;

#[derive(Default)]
pub struct Secrets {
    /// The name of each value's stand-in.
    stand_ins: BTreeMap<Vec<u8>, String>,
    /// Of the values that can be told from other words.
    distinct: Copies,
    /// The rest, with their stand-ins.
    ordinary: BTreeMap<Vec<u8>, String>,
    /// Of all the values, for text that is known to be about a Secret.
    all: Copies,
}

impl Secrets {
    /// `stored` are the Secrets that the run held. A value of theirs counts if some input has it,
    /// as a controller's source may. Otherwise it was generated, and is made again from the seed.
    /// A password in a variable, a ConfigMap or a URL counts too.
    pub fn in_run<'a>(lines: &[Line], stored: impl Iterator<Item = &'a Object>) -> Self {
        let mut values = given_in(lines, &[]);
        let (mut others, mut inputs) = (BTreeSet::new(), None);
        for secret in stored {
            places::in_secret(&mut secret.to_json(), &mut |value| {
                others.insert(value.to_vec());
                None
            });
        }
        for value in others {
            let inputs =
                inputs.get_or_insert_with(|| serde_json::to_string(lines).unwrap_or_default());
            if !values.contains(&value) && Copies::of([(&value[..], "")]).are_in(inputs) {
                values.push(value);
            }
        }
        for call in
            lines.iter().filter_map(|line| line.request.as_ref()).filter(|it| it.kind != "Secret")
        {
            each_password(&mut call.body.clone(), &mut |password| {
                if !values.iter().any(|known| known == password.as_bytes()) {
                    values.push(password.into());
                }
                None
            });
        }
        Self::of(values, lines, &[])
    }

    /// Values that the lesson's own `scripts` give are nobody's secret, and its goals may ask for them.
    pub fn in_lesson(lines: &[Line], files: &[&String], scripts: &str) -> Self {
        let mut values = given_in(lines, files);
        values.retain(|value| !Copies::of([(&value[..], "")]).are_in(scripts));
        Self::of(values, lines, files)
    }

    fn of(mut values: Vec<Vec<u8>>, lines: &[Line], files: &[&String]) -> Self {
        let taken = values.iter().filter_map(|value| stand_in::name_of(value));
        let taken = BTreeSet::from_iter(taken.map(String::from));
        values.retain(|value| stand_in::is_needed_for(value) && stand_in::name_of(value).is_none());
        if values.is_empty() {
            return Self::default();
        }
        let free = stand_in::names().filter(|name| !taken.contains(name));
        let stand_ins = BTreeMap::from_iter(values.into_iter().zip(free));
        let pairs = Vec::from_iter(stand_ins.iter().flat_map(|(value, name)| {
            copies::parts(value).into_iter().map(|part| {
                let stand_in = stand_in::shaped_like(&part, name);
                (part, stand_in)
            })
        }));
        let names = places::names(lines, files);
        let (ordinary, mut distinct): (Vec<_>, Vec<_>) =
            pairs.iter().cloned().partition(|(value, _)| is_ordinary(value, &names));
        // In base64 it is no ordinary word.
        let encodable = ordinary.iter().filter(|(value, _)| !value.is_empty());
        distinct.extend(encodable.map(|(value, stand_in)| {
            (BASE64_STANDARD.encode(value).into(), BASE64_STANDARD.encode(stand_in))
        }));
        Self {
            distinct: Copies::of(distinct),
            all: Copies::of(pairs),
            ordinary: ordinary.into_iter().collect(),
            stand_ins,
        }
    }

    fn hide_in_text(&self, text: &mut String) {
        self.distinct.replace(text);
        if !self.ordinary.is_empty() && self.all.are_in(text) {
            passwords::in_text(text, &|value| self.ordinary.get(value).cloned());
        }
    }

    fn hide_in_json(&self, json: &mut Value) {
        each_text(json, &|text| self.distinct.replace(text));
        if !self.ordinary.is_empty() {
            passwords::in_json(json, &|value| self.ordinary.get(value).cloned());
        }
    }

    fn hide_in_words(&self, words: &mut Vec<String>) {
        let mut json = Value::from(std::mem::take(words));
        self.hide_in_json(&mut json);
        *words = json.items().iter().map(|word| word.text().into()).collect();
    }

    fn stand_in(&self) -> impl FnMut(&[u8]) -> Option<String> {
        |value| self.stand_ins.get(value).map(|name| stand_in::shaped_like(value, name))
    }

    pub fn hide_in_line(&self, line: &mut Line) {
        if self.stand_ins.is_empty() {
            return;
        }
        places::in_line(line, &mut self.stand_in());
        let hide = |text: &mut String| self.hide_in_text(text);
        // Quoting may have split a value, so the command is taken word by word.
        let words = shell_words::split(&line.command).unwrap_or_default();
        let mut hidden = words.clone();
        self.hide_in_words(&mut hidden);
        if hidden != words {
            line.command = command_line(&hidden).into();
        }
        line.edit_command(hide);
        if let Some(call) = &mut line.request {
            self.hide_in_json(&mut call.body);
        }
        if let Some(exec) = &mut line.exec {
            self.hide_in_words(&mut exec.command);
            [&mut exec.text, &mut exec.base64].into_iter().for_each(hide);
        }
        line.script.iter_mut().for_each(|(_, source)| hide(source));
        if let Some((message, files)) = &mut line.commit {
            hide(message);
            files.values_mut().for_each(|text| self.hide_in_file(text));
        }
    }

    pub fn hide_in_file(&self, text: &mut String) {
        if self.stand_ins.is_empty() && !text.to_lowercase().contains("secret") {
            return;
        }
        places::in_file(text, &mut self.stand_in());
        let (documents, error) = yaml::documents(text);
        let mut manifests = Vec::from_iter(documents.into_iter().map(|document| document.value));
        if error.is_some() || !manifests.iter().any(|manifest| manifest["kind"].is_string()) {
            return self.all.replace(text);
        }
        // YAML can spell a value in many ways, so it is looked for in what the text means.
        let before = manifests.clone();
        manifests.iter_mut().for_each(|manifest| self.hide_in_json(manifest));
        if manifests != before || self.distinct.are_in(text) {
            *text = places::as_yaml(&manifests);
        }
    }

    /// An object's stored form.
    pub(super) fn encode(&self, object: &Object) -> String {
        let (text, is_a_secret) = (object.stored_form(), object.key().is::<Secret>());
        if self.stand_ins.is_empty() || !(is_a_secret || self.all.are_in(&text)) {
            return text;
        }
        let mut json: Value = serde_json::from_str(&text).expect("it was JSON just now");
        let before = json.clone();
        if is_a_secret {
            places::in_secret(&mut json, &mut self.stand_in());
        }
        self.hide_in_json(&mut json);
        if json == before { text } else { json.to_string() }
    }

    /// In its words. Its writes have been through [`Self::encode`].
    pub(super) fn hide_in_outcome(&self, outcome: &mut Outcome, step: &Step) {
        for message in outcome.messages() {
            message.edit_arguments(&|text| self.hide_in_text(text));
        }
        let is_about_a_secret = step.subject.as_ref().is_some_and(|key| key.is::<Secret>());
        for (reason, message) in outcome.refusals() {
            // These refusals quote what was sent.
            let quotes = matches!(reason, Reason::Invalid | Reason::BadRequest | Reason::Unknown);
            if is_about_a_secret && quotes {
                self.all.replace(message);
            }
            self.hide_in_text(message);
        }
    }
}

/// Each value once, in the order in which they were given.
fn given_in(lines: &[Line], files: &[&String]) -> Vec<Vec<u8>> {
    let (mut values, mut seen) = (Vec::new(), BTreeSet::new());
    let mut note = |value: &[u8]| {
        values.extend(seen.insert(value.to_vec()).then(|| value.to_vec()));
        None
    };
    lines.iter().for_each(|line| places::in_line(&mut line.clone(), &mut note));
    files.iter().for_each(|text| places::in_file(&mut text.to_string(), &mut note));
    values
}

/// Whether replacing it everywhere would spoil more than it hid.
fn is_ordinary(value: &[u8], names: &BTreeSet<String>) -> bool {
    let Ok(text) = str::from_utf8(value) else { return false };
    text.len() < SHORTEST_COPY
        || text.parse::<u16>().is_ok()
        || text.parse::<bool>().is_ok()
        || names.iter().any(|name| name.contains(text))
        || Language::is_plain_word(text)
}
