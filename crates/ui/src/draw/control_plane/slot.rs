//! One box beside the API server, for the person or for a controller, and its wires to the server.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Padding, Paragraph};

use super::{BOX_HEIGHT, Moment, brief_name};
use crate::draw::spans::{Spans, clip, plain, span, width};
use crate::draw::style::{self, ACCENT, BAD, LEAVING, STRONG, WAITING, badge, filled, ink};
use crate::draw::{Context, latest_step, log};
use crate::motion::Beat;
use crate::picture::{End, Figure, Id, Picture, Transition, Trip};
use api::{Change, Meta};
use engine::cluster::{API_SERVER, Component};
use engine::informer::Informer;
use engine::trace::{Actor, Note, Step};
use text::msg;

/// A box, and the stretch between it and the API server.
pub struct Slot {
    pub area: Rect,
    pub wires: Rect,
    pub is_left: bool,
    pub is_yours: bool,
}

impl Slot {
    pub fn draw_you(&self, frame: &mut Frame, moment: Moment, picture: &mut Picture) {
        let step =
            moment.step.filter(|step| step.is_input() && moment.stop.is_none_or(|stop| stop == 0));
        let title = match step {
            Some(_) => vec![style::actor_badge(Actor::You, moment.cx.language())],
            None => style::actor_name(Actor::You, moment.cx.language(), STRONG),
        };
        self.draw_box(
            frame,
            title,
            [vec![plain("kubectl")], Vec::new()],
            Vec::new(),
            step.map(|_| Color::Reset),
        );
        self.wire(frame, true, step.and(moment.stop).map(|_| span("", STRONG)), "─");
        if let Some(step) = step {
            self.add_trips(step, moment.cx, picture);
        }
    }

    pub fn draw_controller(
        &self,
        frame: &mut Frame,
        component: &Component,
        is_chosen: bool,
        moment: Moment,
        picture: &mut Picture,
    ) {
        let cx = moment.cx;
        let (name, view) = (component.name(), moment.view);
        let step = moment.step.filter(|step| step.actor == Actor::Controller(name));
        let actor = Actor::Controller(name);
        let colour = style::actor(actor);
        let words = format!("{} {} ", if is_chosen { "▶" } else { "" }, log::short_name(name));
        let title = match step {
            Some(_) => {
                vec![span(format!(" {}{words}", style::mark(actor)), style::actor_fill(actor))]
            }
            None => {
                vec![span(format!(" {}", style::mark(actor)), ink(colour)), span(words, STRONG)]
            }
        };
        let tone = if component.informer.is_some() { WAITING } else { BAD };
        let problems =
            component.problems().iter().map(|problem| badge(cx.text(problem), tone)).collect();
        let Some(informer) = &component.informer else {
            return self.draw_box(frame, title, Default::default(), problems, None);
        };
        // Until a request is shown reaching the watch, its events are not drawn on the wires.
        let in_flight = informer.watch().in_flight();
        let is_early = |change: &Change| {
            moment.stop.is_some_and(|stop| stop < 3)
                && moment.step.is_some_and(|step| {
                    step.writes().any(|write| write.object() == change.object())
                })
        };
        let coming = Vec::from_iter(
            in_flight.iter().map(|event| &event.news.change).filter(|change| !is_early(change)),
        );
        // Only the cache of a controller that counts pods is compared with the store.
        let counts_pods = component.has_expectations() && component.lists();
        let (cached, stored) = (
            moment.pods_in(informer.cache()).filter(|_| counts_pods),
            moment.pods_in(view.objects),
        );
        let marks = cached.map(|marks| {
            let differs = (cached != stored).then(|| span(" ≠ ", filled(WAITING)));
            [vec![plain(" ")], marks.spans(), vec![differs.unwrap_or(plain(" "))]].concat()
        });
        let behind = coming.len() + informer.watch().outage().map_or(0, |outage| outage.lost);
        let cache = match (component.lists(), behind) {
            (false, _) => msg!("plane.no-cache"),
            (true, 0) => msg!("plane.cache", count = informer.cached_count()),
            (true, _) => msg!("plane.stale", count = informer.cached_count(), behind),
        };
        let (title, cache) = match marks {
            Some(marks) if self.area.height < BOX_HEIGHT => ([title, marks].concat(), Vec::new()),
            Some(marks) => (title, [vec![plain(cx.text(msg!("plane.its-cache")))], marks].concat()),
            None => (title, cx.sentence(&cache, Style::new())),
        };
        self.draw_box(frame, title, [cache, queue(cx, informer)], problems, step.map(|_| colour));

        let is_cut = view.stopped().contains(&API_SERVER);
        let event_label = coming.first().map(|first| {
            let (kind, count) = (
                first.event_type(),
                if coming.len() > 1 { coming.len().to_string() } else { String::new() },
            );
            let labels = [
                format!("●{count} {kind} {}", first.object().short_name()),
                format!("●{count} {kind}"),
                format!("●{count}"),
                "●".into(),
            ];
            let fits = |label: &String| width(&[plain(label)]) < self.wires.width.into();
            span(labels.into_iter().find(fits).unwrap_or_default(), filled(ACCENT))
        });
        let broken =
            (is_cut || informer.watch().outage().is_some()).then(|| span("✗", filled(BAD)));
        let is_refused =
            step.is_some_and(|step| step.notes.iter().any(|note| matches!(note, Note::Refused(_))));
        let write = step
            .filter(|step| step.writes().next().is_some())
            .map(|_| span("", ink(colour).patch(STRONG)));
        let write = (is_cut || is_refused).then(|| span("✗", filled(BAD))).or(write);
        if self.area.height > 1 || write.is_none() {
            let is_broken = broken.is_some();
            self.wire(frame, false, broken, "┄");
            if let Some(event_label) = event_label.filter(|_| !is_broken) {
                let (length, [near, far]) = (event_label.width() as u16, self.ends(false));
                let spot = Rect::new((near.x + far.x + 1 - length) / 2, near.y, length, 1);
                let id = Id("event", format!("{name} {}", coming.len()));
                picture.figures.push(Figure {
                    transition: Transition::From(far),
                    ..Figure::row(id, spot, vec![event_label])
                });
            }
        }
        if self.area.height > 1 || write.is_some() {
            self.wire(frame, true, write, "─");
        }
        if let Some(step) = step {
            self.add_trips(step, moment.cx, picture);
        }
    }

    /// The event that woke it comes from the server, and its write goes there.
    fn add_trips(&self, step: &Step, cx: &Context, picture: &mut Picture) {
        let inside = |end: Position, towards_the_box: bool| {
            let x =
                if towards_the_box == self.is_left { end.x.saturating_sub(6) } else { end.x + 6 };
            End::At(Position { x, ..end })
        };
        if let Some(change) = step.cause.change() {
            let ([near, far], token) =
                (self.ends(false), latest_step::event_token(change.event_type()));
            picture.trips.push(Trip {
                beat: Beat::Observe,
                from: End::At(far),
                to: inside(near, true),
                token,
            });
        }
        if let Some(change) = step.writes().next() {
            let ([near, far], token) =
                (self.ends(true), latest_step::write_token(step.actor, Some(change), cx));
            picture.trips.push(Trip {
                beat: Beat::Act,
                from: inside(near, true),
                to: inside(far, false),
                token,
            });
        }
    }

    /// Of one of its wires: the end at the box, and the end at the server.
    fn ends(&self, is_write: bool) -> [Position; 2] {
        let y = self.wires.y
            + u16::from(self.area.height == BOX_HEIGHT)
            + u16::from(is_write && self.area.height > 1);
        let [left, right] = [self.wires.left(), self.wires.right() - 1].map(|x| Position { x, y });
        if self.is_left { [left, right] } else { [right, left] }
    }

    /// With little room there is no border, and the lines are run together.
    fn draw_box(
        &self,
        frame: &mut Frame,
        title: Spans,
        lines: [Spans; 2],
        foot: Spans,
        glow: Option<Color>,
    ) {
        let columns = usize::from(self.area.width);
        if self.area.height < BOX_HEIGHT {
            let [first, second] = lines;
            let lines = match (self.area.height, foot.is_empty()) {
                (1, _) => [[title, foot].concat(), Vec::new()],
                (_, false) => [title, foot],
                (_, true) => {
                    [title, [vec![plain(" ")], if self.is_yours { first } else { second }].concat()]
                }
            };
            return frame.render_widget(
                Paragraph::new(Vec::from(lines.map(|line| Line::from(clip(line, columns))))),
                self.area,
            );
        }
        let block = Block::bordered()
            .border_type(if glow.is_some() { BorderType::Thick } else { BorderType::Rounded })
            .border_style(ink(glow.unwrap_or(LEAVING)))
            .padding(Padding::left(1))
            .title(Line::from(title).style(ink(Color::Reset)))
            .title_bottom(Line::from(clip(foot, columns - 2)).right_aligned());
        frame.render_widget(
            Paragraph::new(Vec::from(lines.map(|line| Line::from(clip(line, columns - 3)))))
                .block(block),
            self.area,
        );
    }

    /// A write runs to the server, and a watch from it. A load with no text only lights the wire up.
    fn wire(
        &self,
        frame: &mut Frame,
        is_write: bool,
        load: Option<ratatui::text::Span<'static>>,
        thread: &str,
    ) {
        let (thread, style) = match &load {
            Some(load) if load.content.is_empty() => ("━", load.style),
            _ => (thread, ink(LEAVING)),
        };
        let length = usize::from(self.wires.width)
            .saturating_sub(1 + load.as_ref().map_or(0, |load| load.width()));
        let half = |length: usize| span(thread.repeat(length), style);
        let mut spans = vec![half(length / 2), load.unwrap_or_default(), half(length.div_ceil(2))];
        if is_write == self.is_left {
            spans.push(span("▶", style))
        } else {
            spans.insert(0, span("◀", style))
        }
        frame.render_widget(
            Line::from(spans),
            Rect { y: self.ends(is_write)[0].y, height: 1, ..self.wires },
        );
    }
}

/// The keys whose turn has come, or else the next timer.
fn queue(cx: &Context, informer: &Informer) -> Spans {
    let Context { view, .. } = *cx;
    let mut entries = informer.queue().entries();
    let words = match entries.next() {
        None => msg!("plane.no-queue"),
        Some((_, due, _)) if (due - view.now).as_secs() > 0 => {
            msg!("plane.timer", time = due - view.now)
        }
        Some((key, ..)) => {
            let name = view.objects.object(key).map_or(&*key.name, brief_name);
            match entries.take_while(|(_, due, _)| *due <= view.now).count() {
                0 => msg!("plane.queue", name),
                more => msg!("plane.long-queue", name = format!("{name:.7}"), more),
            }
        }
    };
    cx.sentence(&words, Style::new())
}
