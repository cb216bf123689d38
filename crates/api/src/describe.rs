//! The page that `kubectl describe` prints. Each kind writes its own with what is here.
//!
//! Columns are separated by tabs, for kubectl to align.

mod events;
pub(crate) mod pod_spec;

use serde_json::Value;

use crate::schema::go_value;
use crate::{Meta, Subject, Text};
pub use events::{event_age, sort_events};
pub use pod_spec::pod_template;
use text::printable;

const LONGEST_ANNOTATION: usize = 140;

/// Writes one line of a page.
macro_rules! row {
    ($page:expr, $($format:tt)*) => { $page.line(format!($($format)*)) };
}
pub(crate) use row;

#[derive(Default)]
pub struct Page(String);

pub fn page(subject: &Subject, with_events: bool) -> String {
    let (kind, mut page) = (subject.object.kind(), Page::default());
    kind.describe.unwrap_or(Page::heading)(&mut page, subject);
    if with_events && kind.describes_events {
        events::describe(&mut page, subject);
    }
    page.0
}

impl Page {
    pub(crate) fn line(&mut self, line: String) {
        self.0 += &printable(&line);
        self.0.push('\n');
    }

    /// `title:` and then one item a line, or `<none>`.
    pub(crate) fn list(&mut self, title: &str, items: impl IntoIterator<Item = String>) {
        let items: Vec<String> = items.into_iter().collect();
        row!(
            self,
            "{title}:\t{}",
            if items.is_empty() { "<none>".into() } else { items.join("\n\t") }
        );
    }

    pub(crate) fn labels(&mut self, title: &str, map: &Value) {
        self.list(title, entries(map).map(|(key, value)| format!("{key}={}", value.text())));
    }

    pub(crate) fn annotations(&mut self, title: &str, map: &Value) {
        let mut lines = Vec::new();
        for (key, value) in
            entries(map).filter(|(key, _)| !key.ends_with("last-applied-configuration"))
        {
            let value = value.text().trim_end_matches('\n');
            if key.len() + value.len() + 2 <= LONGEST_ANNOTATION && !value.contains('\n') {
                lines.push(format!("{key}: {value}"));
                continue;
            }
            lines.push(format!("{key}:"));
            let room = LONGEST_ANNOTATION - 2;
            lines.extend(value.lines().map(|line| {
                format!("  {line:.room$}{}", if line.len() > room { "..." } else { "" })
            }));
        }
        self.list(title, lines);
    }

    pub(crate) fn name(&mut self, subject: &Subject) {
        row!(self, "Name:\t{}", subject.object.name());
        self.optional("Namespace", &subject.json["metadata"]["namespace"]);
    }

    pub(crate) fn labels_and_annotations(&mut self, subject: &Subject) {
        self.labels("Labels", &subject.json["metadata"]["labels"]);
        self.annotations("Annotations", &subject.json["metadata"]["annotations"]);
    }

    pub(crate) fn heading(&mut self, subject: &Subject) {
        self.name(subject);
        self.labels_and_annotations(subject);
    }

    pub(crate) fn pod_template(&mut self, template: &Value) {
        self.0 += &pod_template(template);
    }

    pub(crate) fn created(&mut self, subject: &Subject) {
        row!(self, "CreationTimestamp:\t{}", date(&subject.json["metadata"]["creationTimestamp"]));
    }

    pub(crate) fn controller(&mut self, subject: &Subject) {
        if let Some(owner) = subject.object.controller() {
            row!(self, "Controlled By:\t{}/{}", owner.kind, owner.name);
        }
    }

    /// A line that is left out when its field is.
    pub(crate) fn optional(&mut self, title: &str, value: &Value) {
        if !value.is_null() {
            row!(self, "{title}:\t{}", go_value(value));
        }
    }
}

pub(crate) fn entries(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().into_iter().flatten()
}

pub(crate) fn count(value: &Value) -> i64 {
    value.as_i64().unwrap_or(0)
}

pub(crate) fn date(stamp: &Value) -> String {
    let parsed = stamp.text().parse::<k8s_openapi::jiff::Timestamp>();
    parsed.map_or("Mon, 01 Jan 0001 00:00:00 +0000".into(), |time| {
        time.strftime("%a, %d %b %Y %H:%M:%S +0000").to_string()
    })
}

pub(crate) fn or_unset(value: &Value) -> String {
    if value.is_null() || value == "" { "<unset>".into() } else { go_value(value) }
}
