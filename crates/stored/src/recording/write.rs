//! Writing a recording. Its steps are taken again on a copy, so a run costs nothing until it is saved.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};

use k8s_openapi::api::apps::v1::{ControllerRevision, ReplicaSet};
use serde::Serialize;

use super::chunk::Chunk;
use super::header::Header;
use super::{Line, MAX_BYTES, MOST_STEPS, Secrets};
use crate::Existing;
use api::{Meta, Object, PinnedHashes};
use engine::cluster::{Cluster, Outcome};
use engine::timeline::{Entry, Timeline};
use engine::trace::Step;
use text::{Message, msg};

const STEPS_IN_A_CHUNK: usize = 512;
const TEXTS_KEPT: usize = 64;

/// Writes one run again and again as it grows, and packs each step only once.
pub struct Writer<Spool> {
    /// Holds the chunks, one after another. If it is a file, memory does not grow with the run.
    spool: Spool,
    /// Where the start ends there, and each chunk that is full.
    ends: Vec<u64>,
    /// The inputs that those came of.
    log: Vec<Entry>,
}

/// A file's text in two parts.
pub struct Recording<'a> {
    /// The header and the inputs.
    pub head: String,
    pub outcomes: io::Take<&'a mut dyn Read>,
}

/// What [`Writer::write_for_others`] gives, all in memory.
pub fn write(timeline: &Timeline) -> Result<String, Message> {
    let mut writer = Writer::new(Cursor::new(Vec::new()));
    let Recording { mut head, mut outcomes } = writer.write_for_others(timeline)?;
    outcomes.read_to_string(&mut head).map_err(failure)?;
    Ok(head)
}

fn failure(error: io::Error) -> Message {
    text::explain(&error)
}

/// The same with no outcomes, for a run whose steps cannot be taken again.
pub fn write_inputs(timeline: &Timeline) -> String {
    head(&Header::of(timeline), &lines_for_others(timeline).0)
}

/// The same for its owner alone, who will not wait for the outcomes. `None` if the run would not
/// come of them again.
pub fn write_private_inputs(timeline: &Timeline) -> Option<String> {
    let (lines, segments) = (lines(timeline), timeline.segments());
    let is_ours = segments.iter().all(|segment| segment.playback.is_none());
    (is_ours && steps_of(&lines) <= MOST_STEPS).then(|| head(&Header::of(timeline), &lines))
}

fn steps_of(lines: &[Line]) -> u64 {
    let ends = lines.iter().filter(|line| line.ends_a_set_up).chain(lines.last());
    ends.map(|line| line.step).sum()
}

fn head(header: &Header, lines: &[Line]) -> String {
    [json_line(header)].into_iter().chain(lines.iter().map(json_line)).collect()
}

pub fn has_secrets(timeline: &Timeline) -> bool {
    lines_for_others(timeline).0 != lines(timeline)
}

/// What would be lost if the recording `new` took the place of the file `old`.
pub fn compare(old: &str, new: &str) -> Existing {
    let read = |text: &str| {
        let header = Header::read(text.lines().next()?).ok()?;
        let lines = text.lines().skip(1).map_while(|line| serde_json::from_str::<Line>(line).ok());
        let inputs = Vec::from_iter(lines.filter(|line| !line.command.is_empty()));
        Some((
            (header.engine, header.seed, header.nodes),
            header.summary.map(|summary| summary.steps),
            inputs,
        ))
    };
    match read(old).zip(read(new)) {
        Some((old, new)) if old.0 == new.0 && old.1 <= new.1 && new.2.starts_with(&old.2) => {
            Existing::Superseded
        }
        Some(_) => Existing::Earlier,
        None => Existing::Foreign,
    }
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a recording is plain data") + "\n"
}

fn lines(timeline: &Timeline) -> Vec<Line> {
    let (segments, world) = (timeline.segments(), timeline.cluster().world());
    let mut lines = Vec::new();
    for (index, segment) in segments.iter().enumerate() {
        lines.extend(segment.log.iter().map(|entry| Line::of(entry, world)));
        lines.push(Line::at(segment.end, world).ending_a_set_up(index + 1 < segments.len()));
    }
    lines
}

fn lines_for_others(timeline: &Timeline) -> (Vec<Line>, Secrets) {
    let mut lines = lines(timeline);
    let secrets = Secrets::in_run(&lines, timeline.secrets());
    lines.iter_mut().for_each(|line| secrets.hide_in_line(line));
    (lines, secrets)
}

/// Notes the hash of each revision that `cluster` has just made of a template with a Secret's value.
fn pin_hashes(cluster: &Cluster, secrets: &Secrets, hashes: &mut PinnedHashes) {
    let is_a_revision = |object: &Object| {
        object.key().is::<ReplicaSet>() || object.key().is::<ControllerRevision>()
    };
    for change in cluster.written().iter().filter(|change| change.old.is_none()) {
        let revision = change.object();
        if is_a_revision(revision)
            && secrets.encode(revision) != revision.stored_form()
            && let Some((owner, (_, hash))) =
                revision.controller().zip(revision.name().rsplit_once('-'))
        {
            hashes.pin(&owner.uid, cluster.now(), hash);
        }
    }
}

/// A write is stored as its difference from the one before, which was seldom long ago.
fn encode_once(
    object: &Object,
    secrets: &Secrets,
    latest: &mut VecDeque<(Object, String)>,
) -> String {
    if let Some((_, text)) = latest.iter().find(|(known, _)| known == object) {
        return text.clone();
    }
    let text = secrets.encode(object);
    latest.truncate(TEXTS_KEPT);
    latest.push_front((object.clone(), text.clone()));
    text
}

impl<Spool: Read + Write + Seek> Writer<Spool> {
    pub fn new(spool: Spool) -> Self {
        Self { spool, ends: Vec::new(), log: Vec::new() }
    }

    /// A recording for its owner alone, with the values of its Secrets.
    pub fn write_private(&mut self, timeline: &Timeline) -> Result<Recording<'_>, Message> {
        self.write_with(timeline, &lines(timeline), &Secrets::default())
    }

    /// A recording with a stand-in for every value of a Secret. A later value could change those
    /// in the earlier steps, so it packs them all.
    pub fn write_for_others(&mut self, timeline: &Timeline) -> Result<Recording<'_>, Message> {
        let (lines, secrets) = lines_for_others(timeline);
        self.ends.clear();
        self.write_with(timeline, &lines, &secrets)
    }

    /// Puts a chunk after the full ones. Returns where it ends.
    fn add(&mut self, outcomes: Vec<Outcome>, steps: usize) -> Result<u64, Message> {
        let start = self.ends.last().copied().unwrap_or(0);
        let line = json_line(&Chunk::pack(outcomes, steps as u64));
        self.spool.seek(SeekFrom::Start(start)).map_err(failure)?;
        self.spool.write_all(line.as_bytes()).map_err(failure)?;
        within_the_limit(start + line.len() as u64)
    }

    /// Drops the chunks of a future that a new input has replaced.
    fn follow(&mut self, log: &[Entry]) {
        let same = self.log.iter().zip(log).take_while(|(old, new)| old.is(new)).count();
        let parting = [self.log.get(same), log.get(same)].into_iter().flatten();
        if let Some(step) = parting.map(|entry| entry.mark.step).min() {
            self.ends.truncate(1 + step as usize / STEPS_IN_A_CHUNK);
        }
        self.log.truncate(same);
        self.log.extend_from_slice(&log[same..]);
    }

    fn write_with(
        &mut self,
        timeline: &Timeline,
        lines: &[Line],
        secrets: &Secrets,
    ) -> Result<Recording<'_>, Message> {
        if steps_of(lines) > MOST_STEPS {
            return Err(msg!("lesson.too-long", limit = MOST_STEPS));
        }
        let (past, mut header) =
            (timeline.past().ok_or(msg!("recording.no-past"))?, Header::of(timeline));
        let latest = RefCell::new(VecDeque::new());
        let encode = |object: &Object| encode_once(object, secrets, &mut latest.borrow_mut());
        self.follow(timeline.inputs_after(0));
        if self.ends.is_empty() {
            let end = self.add(vec![Outcome::making(past.start(), &encode)], 0)?;
            self.ends.push(end);
        }
        let mut pending = Vec::new();
        let packed = (self.ends.len() - 1) * STEPS_IN_A_CHUNK;
        past.each_step_after(packed as u64, |step: &Step, cluster| {
            let mut outcome = Outcome::of(step, cluster, &encode);
            secrets.hide_in_outcome(&mut outcome, step);
            pin_hashes(cluster, secrets, &mut header.pinned_hashes);
            pending.push(outcome);
            if pending.len() == STEPS_IN_A_CHUNK {
                let end = self.add(std::mem::take(&mut pending), STEPS_IN_A_CHUNK)?;
                self.ends.push(end);
            }
            Ok(())
        })?;
        let end = match pending.len() {
            0 => self.ends[self.ends.len() - 1],
            steps => self.add(pending, steps)?,
        };
        let head = head(&header, lines);
        within_the_limit(head.len() as u64 + end)?;
        self.spool.rewind().map_err(failure)?;
        Ok(Recording { head, outcomes: (&mut self.spool as &mut dyn Read).take(end) })
    }
}

fn within_the_limit(bytes: u64) -> Result<u64, Message> {
    match bytes > MAX_BYTES as u64 {
        true => Err(msg!("yaml.too-large", limit = MAX_BYTES >> 20)),
        false => Ok(bytes),
    }
}
