//! A run as a text file: a header, and then a line of JSON for each input and each checkpoint.

mod line;

use serde::{Deserialize, Serialize};

use crate::api::Time;
use crate::cluster::{MAX_NODES, World};
use crate::node::Images;
use crate::text::{Message, msg};
use crate::timeline::{Reel, Timeline};
pub use line::Line;

/// Changes whenever anything does that could change a run. See `build.rs`.
pub const ENGINE: &str = env!("KUBELOOP_ENGINE");
const FORMAT: u64 = 1;
const KIND: &str = "kubeloop recording";
const MOST_STEPS: u64 = 1_000_000;
/// How many more steps than the recording had a replay may take before it is given up.
const SLACK: u64 = 20_000;

#[derive(Deserialize, Serialize)]
struct Header {
    format: u64,
    kind: String,
    engine: String,
    seed: u64,
    /// In seconds since 1970.
    epoch: u32,
    nodes: u16,
    /// The step that was on screen.
    cursor: u64,
    #[serde(default, skip_serializing_if = "std::collections::BTreeMap::is_empty")]
    images: Images,
}

pub struct Replay {
    /// At its last step.
    pub timeline: Timeline,
    pub cursor: u64,
    /// Where it first went another way, or why it stops short.
    pub divergence: Option<Message>,
}

pub fn write(timeline: &Timeline) -> String {
    let World { seed, epoch, nodes, images } = timeline.cluster().world().clone();
    let header = Header {
        format: FORMAT,
        kind: KIND.into(),
        engine: ENGINE.into(),
        seed,
        epoch: (epoch.millis() / 1000) as u32,
        nodes: nodes as u16,
        cursor: timeline.cluster().position(),
        images,
    };
    let reels = timeline.reels();
    let lines_of = |(index, reel): (usize, &Reel)| -> Vec<Line> {
        let checkpoints = reel.checkpoints.iter().map(|mark| Line::at(*mark, epoch));
        let mut lines: Vec<Line> =
            Vec::from_iter(checkpoints.chain(reel.log.iter().map(|entry| Line::of(entry, epoch))));
        lines.sort_by_key(|line| line.step);
        lines.push(Line::at(reel.end, epoch).ending_a_set_up(index + 1 < reels.len()));
        lines
    };
    let lines =
        reels.iter().enumerate().flat_map(lines_of).map(|line: Line| serde_json::to_string(&line));
    [serde_json::to_string(&header)]
        .into_iter()
        .chain(lines)
        .map(|line| line.unwrap_or_default() + "\n")
        .collect()
}

/// Plays a recording to its end. One that this engine plays differently still opens.
pub fn read(path: &str, text: &str) -> Result<Replay, Message> {
    let at = |line: usize, words: Message| msg!("hint.at", source = path, line, words);
    let mut texts = (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()).peekable();
    let header = header(texts.next().map_or("", |(_, text)| text)).map_err(|words| at(1, words))?;
    let (mut lines, mut divergence) = (Vec::<(usize, Line)>::new(), None);
    while let Some((number, text)) = texts.next() {
        match serde_json::from_str::<Line>(text) {
            Ok(line) => lines.push((number, line)),
            Err(error) if error.is_eof() && texts.peek().is_none() => {
                divergence = Some(at(number, msg!("recording.cut-short")))
            }
            Err(error) => return Err(at(number, damaged(&error))),
        }
    }
    let ends = lines.iter().filter(|(_, line)| line.ends_a_set_up).chain(lines.last());
    if ends.fold(0, |sum: u64, (_, line)| sum.saturating_add(line.step)) > MOST_STEPS
        || lines.iter().any(|(_, line)| line.step > MOST_STEPS)
    {
        return Err(at(1, msg!("lesson.too-long", limit = MOST_STEPS)));
    }

    let epoch = Time::from_seconds(header.epoch.into());
    let mut timeline = Timeline::new(World {
        seed: header.seed,
        epoch,
        nodes: header.nodes.into(),
        images: header.images,
    });
    let (mut matched, mut differs) = (0, None);
    for (number, line) in &lines {
        let (mark, last) = (line.mark(epoch), 2 * line.step + SLACK);
        while timeline.cluster().position() < last && !timeline.approach(mark, Time::NEVER) {}
        let (is_same, is_lost) = (timeline.mark() == mark, timeline.cluster().position() >= last);
        let landed = if is_lost { Ok(()) } else { line.land(&mut timeline) };
        if !is_same || landed.is_err() {
            let words = msg!(
                "recording.differs",
                matched,
                step = line.step,
                theirs = header.engine,
                ours = ENGINE
            );
            differs.get_or_insert(at(*number, landed.err().filter(|_| is_same).unwrap_or(words)));
        } else if differs.is_none() {
            matched = line.step;
        }
        if is_lost {
            break;
        } else if line.ends_a_set_up {
            (timeline, matched) = (timeline.begun_afresh(), 0);
        }
    }
    let cursor = header.cursor.min(timeline.cluster().position());
    Ok(Replay { timeline, cursor, divergence: differs.or(divergence) })
}

fn header(text: &str) -> Result<Header, Message> {
    let json: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
    match json["format"].as_u64().filter(|_| json["kind"] == KIND) {
        None | Some(0) => Err(msg!("recording.not-one")),
        Some(format) if format > FORMAT => Err(msg!("recording.newer", format)),
        Some(_) if json["nodes"].as_u64() > Some(MAX_NODES.into()) => {
            Err(msg!("limit.nodes", limit = MAX_NODES))
        }
        Some(_) => serde_json::from_value(json).map_err(|error| damaged(&error)),
    }
}

fn damaged(error: &serde_json::Error) -> Message {
    msg!("recording.damaged", why = error.to_string().split(" at line ").next().unwrap_or_default())
}
