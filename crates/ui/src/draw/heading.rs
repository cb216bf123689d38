//! The line above a group of pods: whose they are, or which node they are on.

use k8s_openapi::api::batch::v1::Job;
use k8s_openapi::api::core::v1::Node;
use ratatui::style::Style;

use super::Context;
use super::spans::{Spans, clip, plain, span, spread, width};
use super::style::{self, ACCENT, BAD, FAINT, GOOD, LEAVING, MARKED, STRONG, WAITING, badge, ink};
use crate::scene::{Group, Owner};
use api::fields::short_image;
use api::kinds::{Amounts, NodeExt, Spec, brief_taint, requested_on, revision};
use api::{Key, Meta, Object, Pod, Text};
use text::{Message, msg};

pub struct Heading<'a> {
    pub group: &'a Group,
    pub is_selected: bool,
    pub is_touched: bool,
    /// Pods for which there is no room.
    pub hidden: usize,
    pub cx: &'a Context<'a>,
}

impl Heading<'_> {
    pub fn spans(&self, columns: usize) -> Spans {
        let cx = self.cx;
        let count = self.hidden;
        let hidden = Vec::from_iter(
            (count > 0).then(|| span(format!("{}  ", cx.text(msg!("grid.hidden", count))), FAINT)),
        );
        let remark = |title: Message, words: String| {
            spread(
                vec![badge(cx.text(title), LEAVING), plain(format!(" {words}"))],
                hidden.clone(),
                columns,
            )
        };
        match &self.group.owner {
            Owner::Set(set) => self.of_set(set, hidden, columns),
            Owner::Node(node) => {
                node.typed().map(|node| self.of_node(node, hidden, columns)).unwrap_or_default()
            }
            Owner::Absent(name) => remark(msg!("grid.owner-gone"), name.clone()),
            Owner::Nobody => remark(msg!("grid.no-owner"), cx.text(msg!("grid.no-owner-means"))),
            Owner::Nowhere => remark(msg!("grid.no-node"), cx.text(msg!("grid.no-node-means"))),
        }
    }

    fn pointer(&self) -> Spans {
        Vec::from_iter(self.is_selected.then(|| span("▶", STRONG)))
    }

    fn of_set(&self, set: &Object, hidden: Spans, columns: usize) -> Spans {
        let (wants, (has, ready)) = (self.group.wanted(), self.group.counts());
        let tone = if self.group.is_idle() { FAINT } else { Style::new() };
        let counts = match set.typed::<Job>() {
            Some(job) => {
                let (wants, done) =
                    (job.spec().completions.unwrap_or(1), job.status().succeeded.unwrap_or(0));
                msg!("grid.job-counts", wants, done, has)
            }
            None => msg!("grid.counts", wants, has, ready),
        };
        let counts =
            [hidden, self.cx.sentence(&counts, if self.is_touched { MARKED } else { tone })]
                .concat();
        let mut left = self.pointer();
        if let number @ 1.. = revision(set) {
            left.extend([
                badge(self.cx.text(msg!("grid.revision", number)), style::revision(number)),
                plain(" "),
            ]);
        }
        let json = set.json();
        let image = short_image(json["spec"]["template"]["spec"]["containers"][0]["image"].text());
        let image = format!("  {image} ");
        let room = columns.saturating_sub(width(&left) + width(&counts) + image.len());
        let short = set.kind().short_names.first().map(|kind| format!("{kind}/{}", set.name()));
        let name =
            short.filter(|_| set.key().to_string().len() > room).unwrap_or(set.key().to_string());
        let style = if self.is_selected {
            MARKED
        } else if self.group.is_idle() {
            FAINT
        } else {
            STRONG
        };
        left.extend(clip(vec![span(name, style)], room.max(12)));
        left.push(span(image, tone));
        let mut pods = self.cx.view.objects.controlled_by::<Pod>(set.uid());
        if pods.next().is_some_and(|pod| self.cx.view.is_stand_in(pod)) {
            let word = span(format!("({}) ", self.cx.text(msg!("card.stand-in"))), FAINT);
            left.extend((width(&left) + word.width() + width(&counts) <= columns).then_some(word));
        }
        spread(left, counts, columns)
    }

    /// The bars are of requests, which is all that the scheduler goes by.
    fn of_node(&self, node: &Node, hidden: Spans, columns: usize) -> Spans {
        let cx = self.cx;
        let mut left = self.pointer();
        let mark = if self.is_touched { "◆" } else { " " };
        left.extend([
            span(node.name(), if self.is_selected { MARKED } else { STRONG }),
            span(mark, STRONG),
        ]);
        left.push(if node.has("Ready") {
            span("✓ Ready", ink(GOOD).patch(STRONG))
        } else {
            badge("! NotReady", BAD)
        });
        let mut remark = |words: String, colour| left.extend([plain(" "), badge(words, colour)]);
        if self.cx.view.is_cut_off(node.name()) && !cx.hides_the_cause() {
            let wait = self
                .cx
                .view
                .countdown(&Key::of(node))
                .map(|countdown| countdown.until - self.cx.view.now);
            let wait = wait.map(|time| format!(" {}", cx.text(msg!("card.wait", time))));
            remark(format!("{}{}", cx.text(msg!("grid.cut-off")), wait.unwrap_or_default()), BAD);
        }
        let mut taints: Vec<_> = node.taints().iter().collect();
        // Of two with one key, the one that evicts says more.
        taints.sort_by_key(|taint| (&taint.key, &taint.effect));
        taints.dedup_by_key(|taint| &taint.key);
        for taint in taints {
            remark(brief_taint(taint), WAITING);
        }

        let asked = requested_on(node, self.cx.view.objects);
        let size = Amounts::of(&node.status().allocatable);
        let cells = (columns.saturating_sub(width(&left) + width(&hidden) + 24) / 2).min(10);
        let bars =
            [bar("cpu", asked.cpu, size.cpu, cells), bar("mem", asked.memory, size.memory, cells)];
        spread(left, [hidden, bars.concat()].concat(), columns)
    }
}

fn bar(name: &str, asked: i128, size: i128, cells: usize) -> Spans {
    let share = |whole: usize| {
        (asked * whole as i128 + size - 1).checked_div(size).unwrap_or(0).max(0) as usize
    };
    let full = share(cells).min(cells);
    vec![
        plain(format!("  {name} ")),
        span("█".repeat(full), ink(if share(100) >= 90 { BAD } else { ACCENT })),
        span("░".repeat(cells - full), FAINT),
        span(format!("{:>4}%", (asked * 100).checked_div(size).unwrap_or(0)), STRONG),
    ]
}
