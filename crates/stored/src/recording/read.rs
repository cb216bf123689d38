//! Opening a recording. If its inputs come to the steps that it holds, it is a run like any other.
//! If they do not, those steps are played back. If it holds none, the inputs land as best they can.

use super::chunk::Chunk;
use super::header::{Header, damaged};
use super::{Counterparts, Line, MOST_STEPS};
use api::{Object, Store, Time};
use engine::cluster::{Cluster, ENGINE, Input, Outcome};
use engine::progress::may_go_on;
use engine::timeline::{Segment, Timeline};
use text::{Message, msg};

/// How many more steps than the recording had a replay may take before it is given up.
const SLACK: u64 = 20_000;
const MOST_UNPACKED: usize = 2000 << 20;

pub struct Replay {
    /// At its last step.
    pub timeline: Timeline,
    pub cursor: u64,
    /// Whether it holds outcomes, so that more was checked than the number and times of the steps.
    pub has_outcomes: bool,
    /// Where it first went another way, or why it stops short.
    pub divergence: Option<Message>,
}

type Numbered = (usize, Line);

/// Each line and chunk comes with its number in the file.
struct File<'a> {
    path: &'a str,
    header: Header,
    lines: Vec<Numbered>,
    chunks: Vec<(usize, Chunk)>,
    /// The line in whose middle it ends.
    cut_short: Option<usize>,
}

impl Replay {
    /// At its last step it keeps the time that had passed since.
    pub fn go_to(&mut self, step: u64) {
        if step < self.timeline.mark().step {
            self.timeline.rewind(step);
        }
    }
}

pub fn read(path: &str, text: &str) -> Result<Replay, Message> {
    let file = File::parse(path, text)?;
    let has_outcomes = file.has_outcomes();
    let (timeline, divergence) = match has_outcomes {
        false => file.land_the_inputs(),
        true => match file.reproduce()? {
            Ok(timeline) => (timeline, None),
            Err(step) => {
                let words = match file.header.engine {
                    ENGINE => msg!("recording.played-back-here", step),
                    theirs => msg!("recording.played-back", step, theirs, ours = ENGINE),
                };
                (file.play_back()?, Some(msg!("scripted.in", path, words)))
            }
        },
    };
    may_go_on()?;
    let last = timeline.cluster().position();
    let cursor =
        if file.header.cursor >= file.last_step() { last } else { file.header.cursor.min(last) };
    let cut_short = file.cut_short.map(|line| file.at(line, msg!("recording.cut-short")));
    Ok(Replay { timeline, cursor, has_outcomes, divergence: divergence.or(cut_short) })
}

impl<'a> File<'a> {
    fn at(&self, line: usize, words: Message) -> Message {
        msg!("hint.at", source = self.path, line, words)
    }

    fn parse(path: &'a str, text: &str) -> Result<Self, Message> {
        let mut texts =
            (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()).peekable();
        let header = Header::read(texts.next().map_or("", |(_, text)| text));
        let header = header.map_err(|words| msg!("hint.at", source = path, line = 1, words))?;
        let mut file =
            Self { path, header, lines: Vec::new(), chunks: Vec::new(), cut_short: None };
        while let Some((number, text)) = texts.next() {
            let parsed = match serde_json::from_str(text) {
                Ok(chunk) => {
                    file.chunks.push((number, chunk));
                    Ok(())
                }
                Err(_) => serde_json::from_str(text).map(|line| file.lines.push((number, line))),
            };
            match parsed {
                Ok(()) => {}
                Err(error) if error.is_eof() && texts.peek().is_none() => {
                    file.cut_short = Some(number)
                }
                Err(error) => return Err(file.at(number, damaged(&error))),
            }
        }
        let lines = || file.lines.iter().map(|(_, line)| line);
        let ends = lines().filter(|line| line.ends_a_set_up).chain(lines().next_back());
        if ends.fold(0, |sum: u64, line| sum.saturating_add(line.step)) > MOST_STEPS
            || lines().any(|line| line.step > MOST_STEPS)
        {
            return Err(file.at(1, msg!("lesson.too-long", limit = MOST_STEPS)));
        }
        Ok(file)
    }

    fn last_step(&self) -> u64 {
        self.lines.last().map_or(0, |(_, line)| line.step)
    }

    fn has_outcomes(&self) -> bool {
        let steps =
            self.chunks.iter().fold(0, |sum: u64, (_, chunk)| sum.saturating_add(chunk.steps));
        !self.chunks.is_empty() && steps == self.last_step()
    }

    /// The start, and then each step's. A chunk is unpacked only when it is reached.
    fn outcomes(&self) -> impl Iterator<Item = Result<Outcome, Message>> {
        let mut room = MOST_UNPACKED;
        self.chunks.iter().flat_map(move |(number, chunk)| match chunk.unpack(&mut room) {
            _ if let Err(words) = may_go_on() => vec![Err(words)],
            Ok(outcomes) if outcomes.len() as u64 == chunk.steps.max(1) => {
                outcomes.into_iter().map(Ok).collect()
            }
            Ok(_) => vec![Err(self.at(*number, msg!("recording.miscounted")))],
            Err(words) => vec![Err(self.at(*number, words))],
        })
    }

    /// The lines of the set-ups, and those of the run itself.
    fn parts(&self) -> (&[Numbered], &[Numbered]) {
        let last = self.lines.iter().rposition(|(_, line)| line.ends_a_set_up);
        self.lines.split_at(last.map_or(0, |index| index + 1))
    }

    /// The run that this engine makes of the inputs, or else the first step at which it differs.
    fn reproduce(&self) -> Result<Result<Timeline, u64>, Message> {
        let (world, (set_ups, run)) = (self.header.world(), self.parts());
        let (mut timeline, mut stored) = (Timeline::new(world.clone()), self.outcomes());
        for (_, line) in set_ups {
            if !reach(line, &mut timeline) || line.land(&mut timeline).is_err() {
                return Ok(Err(0));
            } else if line.ends_a_set_up {
                timeline = timeline.begun_afresh();
            }
        }
        let start = Outcome::making(timeline.cluster(), &Object::stored_form);
        if !stored.next().transpose()?.is_some_and(|outcome| outcome.matches(&start)) {
            return Ok(Err(0));
        }
        let mut checked = 0;
        let mut agrees = |timeline: &Timeline| -> Result<bool, Message> {
            may_go_on()?;
            let step = timeline.view().steps.back().filter(|step| step.number > checked);
            let Some(step) = step else { return Ok(true) };
            checked = step.number;
            let ours = Outcome::essence(step, timeline.cluster(), &Object::stored_form);
            // The input that crashed a run has no outcome.
            Ok(stored.next().transpose()?.map_or(step.is_input(), |outcome| outcome.matches(&ours)))
        };
        for (_, line) in run {
            let mark = line.mark(&world);
            while !timeline.approach(mark, Time::NEVER) {
                if !agrees(&timeline)? {
                    return Ok(Err(timeline.mark().step));
                }
            }
            let step = timeline.mark().step;
            if step < mark.step || line.land(&mut timeline).is_err() || !agrees(&timeline)? {
                return Ok(Err(step + 1));
            }
        }
        Ok(Ok(timeline))
    }

    fn play_back(&self) -> Result<Timeline, Message> {
        let (world, (set_ups, run)) = (self.header.world(), self.parts());
        let mut outcomes = self.outcomes();
        let start = outcomes.next().transpose()?.unwrap_or_default();
        let inputs = Vec::from_iter(
            set_ups.iter().filter_map(|(_, line)| line.input(&Store::default()).ok()?),
        );
        let faults = inputs.iter().filter_map(|input| match input {
            Input::Fault(fault) => Some(fault),
            _ => None,
        });
        let cluster = Cluster::for_playback(world.clone(), &Vec::from_iter(faults), &start);
        let segments =
            set_ups.split_inclusive(|(_, line)| line.ends_a_set_up).filter_map(|lines| {
                let log = lines
                    .iter()
                    .filter_map(|(_, line)| line.entry(&world, cluster.store()).ok()?);
                Some(Segment {
                    log: log.collect(),
                    end: lines.last()?.1.mark(&world),
                    playback: None,
                })
            });
        let (segments, end) = (
            segments.collect(),
            run.last().map_or(cluster.now(), |(_, line)| line.mark(&world).time),
        );
        let mut timeline =
            Timeline::playing(cluster, segments, outcomes.collect::<Result<_, _>>()?, end);
        for (number, line) in run {
            while timeline.mark().step < line.step.min(self.last_step()) {
                may_go_on()?;
                timeline.advance(Time::NEVER);
            }
            let entry = line.entry(&world, timeline.cluster().store());
            match entry.map_err(|words| self.at(*number, words))? {
                Some(entry)
                    if entry.mark.step == timeline.mark().step && line.step < self.last_step() =>
                {
                    timeline.schedule(entry);
                    timeline.advance(Time::NEVER);
                }
                _ => {}
            }
        }
        timeline.advance(end.just_before());
        Ok(timeline)
    }

    /// With the first input that could not land, or else the first place where the runs differ.
    fn land_the_inputs(&self) -> (Timeline, Option<Message>) {
        let mut timeline = Timeline::new(self.header.world());
        let mut counterparts = Counterparts::for_lines(self.lines.iter().map(|(_, line)| line));
        let (mut matched, mut differs, mut failure) = (0, None, None);
        for (index, (number, line)) in self.lines.iter().enumerate() {
            let is_reached = reach(line, &mut timeline);
            if timeline.mark() != line.mark(timeline.cluster().world()) {
                differs.get_or_insert(
                    self.at(*number, msg!("recording.differs", matched, step = line.step)),
                );
            }
            if !is_reached {
                break;
            }
            let next = self.lines.get(index + 1).map(|(_, next)| next);
            if let Err(words) = counterparts.land(line, next, &mut timeline) {
                failure.get_or_insert(self.at(*number, words));
            }
            matched = line.step;
            if line.ends_a_set_up {
                (timeline, matched) = (timeline.begun_afresh(), 0);
            }
        }
        (timeline, failure.or(differs))
    }
}

/// Goes to the moment of `line`, unless that takes far more steps than it did.
pub(super) fn reach(line: &Line, timeline: &mut Timeline) -> bool {
    let (mark, last) = (line.mark(timeline.cluster().world()), 2 * line.step + SLACK);
    while timeline.cluster().position() < last && may_go_on().is_ok() {
        if timeline.approach(mark, Time::NEVER) {
            return true;
        }
    }
    false
}
