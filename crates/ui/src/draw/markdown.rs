//! The Markdown of lessons: paragraphs, emphasis, code, lists, headings and rules.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use ratatui::style::Style;
use ratatui::text::Line;

use super::Context;
use super::spans::{Spans, is_wide, plain, span, width, wrap};
use super::style::{ACCENT, LEAVING, STRONG, badge, ink};
use lesson::is_key;

const CODE: Style = STRONG.fg(ACCENT);
/// Stands for a space while lines are wrapped, to keep a key or a command in one piece.
const GLUE: &str = "\u{a0}";

struct Writer<'a> {
    cx: &'a Context<'a>,
    columns: usize,
    lines: Vec<Line<'static>>,
    /// What stands before the first line of the paragraph that is being gathered.
    lead: Spans,
    paragraph: Spans,
    styles: Vec<Style>,
    /// The lists that it is in, each with its next number if it has numbers.
    lists: Vec<Option<u64>>,
    is_code: bool,
}

pub fn render(cx: &Context, text: &str, columns: usize) -> Vec<Line<'static>> {
    let mut writer = Writer {
        cx,
        columns,
        lines: Vec::new(),
        lead: Vec::new(),
        paragraph: Vec::new(),
        styles: Vec::new(),
        lists: Vec::new(),
        is_code: false,
    };
    Parser::new(text).for_each(|event| writer.take(event));
    writer.flush();
    writer.lines
}

/// Follows `lead` on its first line, and is indented to match on the others.
pub fn render_after(cx: &Context, lead: Spans, text: &str, columns: usize) -> Vec<Line<'static>> {
    let (indent, mut lead) = (width(&lead), Some(lead));
    let indented = |line: Line<'static>| {
        Line::from(
            [lead.take().unwrap_or_else(|| vec![plain(" ".repeat(indent))]), line.spans].concat(),
        )
    };
    render(cx, text, columns.saturating_sub(indent)).into_iter().map(indented).collect()
}

impl Writer<'_> {
    fn take(&mut self, event: Event) {
        let style = self.styles.last().copied().unwrap_or_default();
        match event {
            Event::Text(text) if self.is_code => {
                let line = |line| wrap(vec![plain("  ")], vec![span(line, CODE)], self.columns);
                self.lines.extend(text.lines().flat_map(line));
            }
            // `<none>` is likelier in a lesson than HTML is.
            Event::Text(text) | Event::InlineHtml(text) | Event::Html(text) => {
                self.paragraph.push(span(text, style))
            }
            Event::Code(key) if is_key(&key) => {
                let key = self.cx.key(&key);
                self.paragraph.push(span(format!("{GLUE}{key}{GLUE}"), badge("", ACCENT).style));
            }
            Event::Code(code) if code.len() < self.columns * 2 / 3 => {
                self.paragraph.push(span(code.replace(' ', GLUE), CODE))
            }
            Event::Code(code) => self.paragraph.push(span(code, CODE)),
            // Chinese has no spaces for a line break to stand for.
            Event::SoftBreak
                if self
                    .paragraph
                    .last()
                    .and_then(|last| last.content.chars().next_back())
                    .is_some_and(is_wide) => {}
            Event::SoftBreak => self.paragraph.push(span(" ", style)),
            Event::HardBreak => self.flush(),
            Event::Rule => {
                self.begin_block();
                self.lines.push(span("─".repeat(self.columns), ink(LEAVING)).into());
            }
            Event::Start(Tag::Strong) => self.styles.push(style.bold()),
            Event::Start(Tag::Emphasis) => self.styles.push(style.italic()),
            Event::Start(Tag::Heading { .. }) => {
                self.begin_block();
                self.styles.push(CODE);
            }
            Event::End(TagEnd::Strong | TagEnd::Emphasis | TagEnd::Heading(_)) => {
                self.styles.pop();
            }
            Event::Start(Tag::Paragraph | Tag::HtmlBlock) => self.begin_block(),
            Event::Start(Tag::CodeBlock(_)) => {
                self.begin_block();
                self.is_code = true;
            }
            Event::End(TagEnd::CodeBlock) => self.is_code = false,
            Event::Start(Tag::List(first)) => {
                self.begin_block();
                self.lists.push(first);
            }
            Event::End(TagEnd::List(_)) => drop(self.lists.pop()),
            Event::Start(Tag::Item) => {
                self.flush();
                let indent = "  ".repeat(self.lists.len().min(8).saturating_sub(1));
                let number = self.lists.last_mut().and_then(|next| next.replace((*next)? + 1));
                self.lead = vec![plain(
                    number.map_or(format!("{indent}• "), |number| format!("{indent}{number}. ")),
                )];
            }
            _ => {}
        }
    }

    /// Blocks have an empty line between them, but not within a list.
    fn begin_block(&mut self) {
        self.flush();
        if !self.lines.is_empty() && self.lists.is_empty() {
            self.lines.push(Line::default());
        }
    }

    fn flush(&mut self) {
        if !self.paragraph.is_empty() {
            let (lead, paragraph) =
                (std::mem::take(&mut self.lead), std::mem::take(&mut self.paragraph));
            let unglued = |line: Line| {
                Line::from_iter(
                    line.iter().map(|part| span(part.content.replace(GLUE, " "), part.style)),
                )
            };
            self.lines.extend(wrap(lead, paragraph, self.columns).into_iter().map(unglued));
        }
    }
}
