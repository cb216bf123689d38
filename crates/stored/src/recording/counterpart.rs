//! Replaying inputs that another version of the engine stored. Its random choices were different,
//! so an input may name a pod that is not here, or a uid that nothing has. The input then goes to
//! the object that has the same role here.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde_json::{Value, json};

use super::Line;
use super::read::reach;
use api::kinds::PodExt;
use api::{Items, Key, Meta, Object, Pod, Request, Text, Time, Verb, looks_generated};
use engine::cluster::Input;
use engine::timeline::Timeline;
use engine::trace::Step;
use text::{Message, msg};

const UID_LENGTH: usize = 36;
/// How much two engines may differ on when an object was created.
const LEEWAY: Duration = Duration::from_secs(2);

pub struct Counterparts {
    /// What the file calls each object that it has named so far, and what it is called here.
    names: BTreeMap<String, String>,
    /// Every name in the file. These are the last to stand in for another.
    named: BTreeSet<String>,
    /// The names that an input has deleted. Those objects were terminating in the stored run too.
    deleted: BTreeSet<String>,
}

fn is_in_a_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '-'
}

fn looks_like_a_uid(text: &str) -> bool {
    text.len() == UID_LENGTH && text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
}

/// A name without what was generated: `web` of `web-6cdf5f4b8f-q9fpj`, and `pvc` of a volume's.
fn family(name: &str) -> &str {
    if name.strip_prefix("pvc-").is_some_and(looks_like_a_uid) {
        return "pvc";
    }
    name.rsplit_once('-')
        .filter(|(_, end)| looks_generated(end))
        .map_or(name, |(start, _)| family(start))
}

fn target(input: &Input) -> Option<&Key> {
    match input {
        Input::Request(request) if !matches!(request.verb, Verb::Create(_)) => Some(&request.key),
        Input::Fault(fault) => fault.subject(),
        _ => None,
    }
}

impl Counterparts {
    pub fn for_lines<'a>(lines: impl Iterator<Item = &'a Line>) -> Self {
        let words = lines.flat_map(|line| {
            let name = line.request.as_ref().map(|call| call.name.as_str());
            line.command.split(|letter| !is_in_a_name(letter)).chain(name)
        });
        let named = words.filter(|word| family(word) != *word).map(String::from).collect();
        Self { names: BTreeMap::new(), named, deleted: BTreeSet::new() }
    }

    /// `next` is the line that follows. Its step number tells how many steps this one led to.
    pub fn land(
        &mut self,
        line: &Line,
        next: Option<&Line>,
        timeline: &mut Timeline,
    ) -> Result<(), Message> {
        let Some(input) = line.input(timeline.cluster().store())? else { return Ok(()) };
        let mut is_lost = false;
        if let Some(key) = target(&input)
            && family(&key.name) != key.name
            && !self.deleted.contains(&*key.name)
        {
            let name = self.choose(key, line, next, timeline);
            is_lost = name.is_none();
            self.names.extend(name.map(|name| (key.name.to_string(), name)));
            if matches!(&input, Input::Request(request) if matches!(request.verb, Verb::Delete(_)))
            {
                self.deleted.insert(key.name.to_string());
            }
        }
        self.translate(line, timeline).land(timeline)?;
        let is_last = next.is_none_or(|next| (&next.command, next.at) != (&line.command, line.at));
        if let Input::Request(Request { key, verb: Verb::Delete(_), .. }) = &input
            && is_last
            && line.command.split(' ').any(|word| word == "--all")
        {
            return delete_the_rest(line, key, timeline);
        }
        if is_lost { Err(msg!("recording.no-counterpart", command = line.command)) } else { Ok(()) }
    }

    /// The object itself if it is here and fit, and otherwise the most alike of its family.
    fn choose(
        &self,
        key: &Key,
        line: &Line,
        next: Option<&Line>,
        timeline: &Timeline,
    ) -> Option<String> {
        let store = timeline.cluster().store();
        let is_free = |object: &&Object| {
            self.names.iter().all(|(theirs, ours)| ours != object.name() || *theirs == key.name)
        };
        let is_unfit = |object: &Object| match line.input(store) {
            Ok(Some(Input::Fault(fault)))
                if let Some(fault) = fault.with_subject(object.key().clone()) =>
            {
                timeline.cluster().clone().fault("".into(), &fault).is_err()
            }
            _ => false,
        };
        let so_far = self.names.get(&*key.name).map_or(&*key.name, String::as_str);
        let itself = store.object(&Key::new(key.kind, &key.namespace, so_far));
        let itself = itself.filter(|object| is_free(object) && !is_unfit(object));
        if itself.is_some_and(|object| !object.is_being_deleted()) {
            return Some(so_far.into());
        }
        let prefix = |name: &str| name.rsplit_once('-').map(|(prefix, _)| prefix.to_owned());
        let kin = store.list(key.kind, Some(&key.namespace));
        let kin = Vec::from_iter(kin.filter(|object| family(object.name()) == family(&key.name)));
        let best = kin.into_iter().min_by_key(|object| {
            (
                is_unfit(object),
                prefix(object.name()) != prefix(&key.name),
                !is_free(object),
                object.is_being_deleted(),
                object.typed::<Pod>().is_some_and(|pod| !pod.is_ready()),
                object.name() != so_far,
                self.named.contains(object.name()),
            )
        })?;
        // The named object is terminating here. It may have been in the stored run too, so it is
        // kept if only it reproduces the number of steps up to the next input.
        let leads_on = |name: &str| {
            let (mut copy, names) =
                (timeline.clone(), [(key.name.to_string(), name.to_owned())].into());
            let landed = renamed(line, &names).land(&mut copy).is_ok();
            next.is_some_and(|next| {
                landed && reach(next, &mut copy) && copy.mark().step == next.step
            })
        };
        match itself {
            Some(same) if same != best && leads_on(same.name()) && !leads_on(best.name()) => {
                Some(same.name().into())
            }
            _ => Some(best.name().into()),
        }
    }

    /// With this engine's names, uids and resource versions.
    fn translate(&mut self, line: &Line, timeline: &Timeline) -> Line {
        let (store, named) = (timeline.cluster().store(), renamed(line, &self.names));
        let (Some(call), Ok(Some(Input::Request(request)))) = (&named.request, named.input(store))
        else {
            return named;
        };
        let metadata = &call.body["metadata"];
        for owner in metadata["ownerReferences"].items() {
            let kind = store.kind_of(owner["apiVersion"].text(), owner["kind"].text());
            let key = kind.map(|kind| Key::new(kind, &request.key.namespace, owner["name"].text()));
            self.pair_uids(owner["uid"].text(), key.and_then(|key| store.object(&key)));
        }
        let object = store.object(&request.key).filter(|found| !is_a_namesake(metadata, found));
        self.pair_uids(call.uid.as_deref().unwrap_or(metadata["uid"].text()), object);

        let mut line = renamed(line, &self.names);
        if let Some((call, object)) = line.request.as_mut().zip(object) {
            let sent = call
                .resource_version
                .clone()
                .or(metadata["resourceVersion"].as_str().map(String::from));
            if sent.is_some() && !was_stale(&call.body, object, timeline) {
                let version = object.resource_version().map(String::from);
                if let Some(field) = call.body.pointer_mut("/metadata/resourceVersion") {
                    *field = version.clone().into();
                }
                call.resource_version = call.resource_version.take().and(version);
            }
        }
        line
    }

    fn pair_uids(&mut self, theirs: &str, object: Option<&Object>) {
        if let Some(object) = object.filter(|_| looks_like_a_uid(theirs)) {
            self.names.entry(theirs.into()).or_insert(object.uid().into());
        }
    }
}

/// `--all` was stored as the objects that there were then. Here there may be others.
fn delete_the_rest(line: &Line, key: &Key, timeline: &mut Timeline) -> Result<(), Message> {
    let store = timeline.cluster().store().clone();
    let mut rest = store.list(key.kind, Some(&key.namespace)).filter(|it| !it.is_being_deleted());
    rest.try_for_each(|object| {
        let mut line = line.clone();
        line.request.iter_mut().for_each(|call| call.name = object.name().into());
        line.land(timeline)
    })
}

/// Whether a copy was taken of an earlier object with the same name.
fn is_a_namesake(metadata: &Value, object: &Object) -> bool {
    let created = metadata["creationTimestamp"].text().parse::<k8s_openapi::jiff::Timestamp>();
    created.is_ok_and(|created| object.created() - Time::from(created) > LEEWAY)
}

/// Whether a copy was out of date when it was sent, and so must be refused again. Resource versions
/// differ between engines, so this goes by which version the copy is most like.
fn was_stale(copy: &Value, object: &Object, timeline: &Timeline) -> bool {
    let written = |json: &Value| {
        let mut json = json.clone();
        let meta = json["metadata"].take();
        (json["metadata"], json["status"]) =
            (json!([meta["labels"], meta["annotations"]]), Value::Null);
        json
    };
    let distance =
        |version: &Object| json_patch::diff(&written(version.json()), &written(copy)).len();
    let writes = timeline.view().steps.iter().flat_map(Step::writes);
    let mut earlier =
        writes.filter_map(|change| change.old.as_ref()).filter(|old| old.uid() == object.uid());
    let generation = copy["metadata"]["generation"].as_i64();
    generation.is_some_and(|generation| Some(generation) != object.meta().generation)
        || (copy["kind"].is_string() && earlier.any(|old| distance(old) < distance(object)))
}

fn renamed(line: &Line, names: &BTreeMap<String, String>) -> Line {
    let rename = |text: &mut String| {
        let pieces = text.split_inclusive(|letter| !is_in_a_name(letter)).map(|piece| {
            let word = piece.trim_end_matches(|letter| !is_in_a_name(letter));
            [names.get(word).map_or(word, String::as_str), &piece[word.len()..]].concat()
        });
        *text = pieces.collect();
    };
    let mut line = line.clone();
    line.edit_command(rename);
    if let Some(call) = &mut line.request {
        [&mut call.name].into_iter().chain(&mut call.uid).for_each(rename);
        super::secrets::each_text(&mut call.body, &rename);
    }
    line
}
