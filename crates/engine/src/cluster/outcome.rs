//! What came of one step, in the form in which a recording stores it.
//!
//! These types are a promise to saved files: fields may be added, and none may change its meaning.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Chaos, Cluster};
use crate::trace::{Actor, Note, Step};
use api::json_text::merge_patch;
use api::{Change, Key, KeyParts, Object, Reason, Store, Time};
use text::StoredMessage;

fn is_false(value: &bool) -> bool {
    !value
}

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Outcome {
    /// Milliseconds since the epoch of the run.
    pub at: u64,
    /// The controller. An input has none, and no cause: those are in the log.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) about: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cause: Option<StoredMessage>,
    /// How many steps earlier the cause was brought about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) parent: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub writes: Vec<Write>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) notes: Vec<StoredNote>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) countdown: Option<(u64, StoredMessage)>,
    #[serde(skip_serializing_if = "is_false")]
    pub(super) unsettled: bool,
    /// Whether the controller died in the middle of it.
    #[serde(skip_serializing_if = "is_false")]
    pub(super) crashed: bool,
    /// Since the step before: when, to which Service, those served by image tag, and those failed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) requests: Vec<(u64, Name, BTreeMap<String, u32>, u32)>,
    /// The latency of each of those in milliseconds, unless none has any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) latencies: Vec<u32>,
    /// After a round of chaos, the node that it has cut off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cut_off: Option<String>,
}

/// `apiVersion`, kind, namespace and name.
#[derive(Debug, Deserialize, PartialEq, Serialize)]
pub(super) struct Name(String, String, String, String);

/// With neither `whole` nor `patch`, it is a removal.
#[derive(Debug, Deserialize, Serialize)]
pub struct Write {
    pub(super) of: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    whole: Option<Box<RawValue>>,
    /// A JSON merge patch on the version before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    patch: Option<Box<RawValue>>,
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum StoredNote {
    Observe(StoredMessage),
    Compare(StoredMessage),
    Detail(StoredMessage),
    Act(StoredMessage),
    /// The first and the last of the step's writes that it stands for.
    Write(usize, usize, Option<StoredMessage>),
    Refused(Reason, String),
    Error(StoredMessage),
}

/// An object as JSON text. This is where a Secret's values are replaced.
type Encode<'a> = &'a dyn Fn(&Object) -> String;

impl Name {
    fn of(key: &Key) -> Self {
        let KeyParts { kind, namespace, name, .. } = &**key;
        Self(kind.api_version.into(), kind.name.into(), namespace.to_string(), name.to_string())
    }

    pub(super) fn key(&self, store: &Store) -> Option<Key> {
        Some(Key::new(store.kind_of(&self.0, &self.1)?, &self.2, &self.3))
    }
}

impl Write {
    pub fn of(change: &Change, encode: Encode) -> Self {
        let raw = |text| RawValue::from_string(text).ok();
        let mut write = Self { of: Name::of(change.object().key()), whole: None, patch: None };
        match (&change.old, change.new.as_ref().map(encode)) {
            // A merge patch cannot say that a value is null.
            (Some(old), Some(new)) if !new.contains(":null") => {
                write.patch = raw(merge_patch(&encode(old), &new));
            }
            (_, new) => write.whole = new.and_then(raw),
        }
        write
    }

    /// The object as it leaves it. Fails if that cannot be made of what is in `store`.
    pub(super) fn outcome(&self, key: &Key, store: &Store) -> Option<Option<Object>> {
        let json = match (&self.whole, &self.patch) {
            (Some(whole), _) => serde_json::from_str(whole.get()).ok()?,
            (_, Some(patch)) => {
                let mut json = serde_json::from_str(&store.object(key)?.stored_form()).ok()?;
                json_patch::merge(&mut json, &serde_json::from_str(patch.get()).ok()?);
                json
            }
            _ => return Some(None),
        };
        key.kind.restore(json).ok().filter(|object| object.key() == key).map(Some)
    }
}

impl PartialEq for Write {
    fn eq(&self, other: &Self) -> bool {
        let same = |a: &Option<Box<RawValue>>, b: &Option<Box<RawValue>>| {
            let [a, b] = [a, b].map(|raw| raw.as_deref().map_or("null", RawValue::get));
            let value = |text| serde_json::from_str::<serde_json::Value>(text).ok();
            a == b || value(a) == value(b)
        };
        self.of == other.of && same(&self.whole, &other.whole) && same(&self.patch, &other.patch)
    }
}

impl StoredNote {
    fn of(note: &Note, written: &[Change]) -> Option<Self> {
        Some(match note {
            Note::Observe(words) => Self::Observe(words.into()),
            Note::Compare(words) => Self::Compare(words.into()),
            Note::Detail(words) => Self::Detail(words.into()),
            Note::Act(words) => Self::Act(words.into()),
            Note::Error(words) => Self::Error(words.into()),
            Note::Refused(status) => Self::Refused(status.reason, status.without_diff().into()),
            Note::Write(change, words) => {
                let is_about_it = |write: &Change| write.object().key() == change.object().key();
                let last = written
                    .iter()
                    .position(|write| write.new == change.new && is_about_it(write))?;
                let first = written[..=last]
                    .iter()
                    .rposition(|write| write.old == change.old && is_about_it(write));
                Self::Write(first.unwrap_or(last), last, words.as_ref().map(Into::into))
            }
        })
    }
}

impl Outcome {
    /// Only what another run must match: who acted, when, on what, and all that was written.
    pub fn essence(step: &Step, cluster: &Cluster, encode: Encode) -> Self {
        Self {
            at: cluster.world.offset_of(step.time),
            by: if let Actor::Controller(name) = step.actor { Some(name.into()) } else { None },
            about: step.subject.as_ref().map(Name::of),
            writes: cluster.written.iter().map(|change| Write::of(change, encode)).collect(),
            ..Self::default()
        }
    }

    /// Of the step that `cluster` has just taken.
    pub fn of(step: &Step, cluster: &Cluster, encode: Encode) -> Self {
        let offset = |time: Time| cluster.world.offset_of(time);
        let component =
            cluster.components.iter().find(|it| step.actor == Actor::Controller(it.name()));
        let pass = component.and_then(|it| it.informer.as_ref()).zip(step.subject.as_ref());
        let countdown = pass.and_then(|(informer, key)| informer.countdowns().get(key));
        let requests = cluster.meters.last_readings.iter().map(|(at, service, sample)| {
            (offset(*at), Name::of(service), sample.served.clone(), sample.failed)
        });
        let readings = cluster.meters.last_readings.iter();
        let latencies = Vec::from_iter(readings.map(|(.., it)| it.latency.as_millis() as u32));
        let chaos = cluster.chaos.as_ref().filter(|_| component.is_none() && !step.is_input());
        Self {
            cause: (!step.is_input()).then(|| (&step.cause.words()).into()),
            parent: step.parent.map(|parent| step.number - parent),
            notes: step
                .notes
                .iter()
                .filter_map(|note| StoredNote::of(note, &cluster.written))
                .collect(),
            countdown: countdown.map(|wait| (offset(wait.until), (&wait.what).into())),
            unsettled: pass.is_some_and(|(informer, key)| informer.is_unsettled(key)),
            crashed: component.is_some_and(|it| it.is_present && it.informer.is_none()),
            requests: requests.collect(),
            latencies: if latencies.iter().any(|millis| *millis > 0) {
                latencies
            } else {
                Vec::new()
            },
            cut_off: chaos.and_then(Chaos::cut_off_node).map(String::from),
            ..Self::essence(step, cluster, encode)
        }
    }

    /// The objects of a cluster, as if one step had made them all.
    pub fn making(cluster: &Cluster, encode: Encode) -> Self {
        let mut objects = Vec::from_iter(cluster.store().iter().cloned());
        // A custom kind must be defined before it is used.
        objects.sort_by_key(|object| object.kind().is_custom());
        let creation = |object| Write::of(&Change { old: None, new: Some(object) }, encode);
        Self {
            at: cluster.world.offset_of(cluster.now()),
            writes: objects.into_iter().map(creation).collect(),
            cut_off: cluster.chaos.as_ref().and_then(Chaos::cut_off_node).map(String::from),
            ..Self::default()
        }
    }

    /// The wording is left out, since it can change with no change to the run.
    pub fn matches(&self, other: &Self) -> bool {
        (self.at, &self.by, &self.about, &self.writes)
            == (other.at, &other.by, &other.about, &other.writes)
    }

    pub fn messages(&mut self) -> impl Iterator<Item = &mut StoredMessage> {
        use StoredNote::{Act, Compare, Detail, Error, Observe, Refused, Write};
        let notes = self.notes.iter_mut().filter_map(|note| match note {
            Observe(words) | Compare(words) | Detail(words) | Act(words) | Error(words) => {
                Some(words)
            }
            Write(.., words) => words.as_mut(),
            Refused(..) => None,
        });
        notes.chain(&mut self.cause).chain(self.countdown.as_mut().map(|(_, what)| what))
    }

    pub fn refusals(&mut self) -> impl Iterator<Item = (Reason, &mut String)> {
        self.notes.iter_mut().filter_map(|note| match note {
            StoredNote::Refused(reason, message) => Some((*reason, message)),
            _ => None,
        })
    }
}
