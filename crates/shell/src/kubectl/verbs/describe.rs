//! `kubectl describe`: an object as a page, ending in its Events.
//!
//! Pages are written with tabs between columns, and aligned at the end as kubectl aligns them.

mod network;
mod node;
mod others;
mod pod;
mod policy;
mod storage;
mod workloads;

use std::io::Write;

use k8s_openapi::api::core::v1::Event;
use serde_json::Value;
use tabwriter::TabWriter;

use super::events::{by_time, when};
use crate::command::{Context, Outcome, fail};
use crate::kubectl::args::Args;
use crate::kubectl::printer::no_resources;
use crate::kubectl::query::{BareKind, Query};
use api::schema::go_value;
use api::{Meta, Object, Resource, Store, Text, Time};
pub use pod::pod_template;
use text::{msg, printable};

const LONGEST_ANNOTATION: usize = 140;

/// Writes one line of a page.
macro_rules! row {
    ($page:expr, $($format:tt)*) => { $page.line(format!($($format)*)) };
}
use row;

#[derive(Default)]
struct Page(String);

/// What a page is about.
struct Subject<'a> {
    object: &'a Object,
    json: Value,
    store: &'a Store,
    now: Time,
}

pub fn run(cx: &mut Context, args: &Args) -> Outcome {
    if args.names_nothing() {
        return Err(fail!(
            "You must specify the type of resource to describe. Use \"kubectl api-resources\" for a complete list of supported resources."
        ));
    }
    let query = Query::parse(cx, args, &args.operands, BareKind::Everything)?;
    let store = cx.store();
    query.warn_of_deprecation(cx);
    let (mut objects, mut missing) = query.run(&store);
    // A name that matches nothing is tried as the start of names.
    if let Some((key, _)) = query.named().next().filter(|_| objects.is_empty() && query.single) {
        objects.extend(
            store
                .list(key.kind, Some(&key.namespace))
                .filter(|object| object.name().starts_with(&*key.name))
                .cloned(),
        );
        missing = if objects.is_empty() { missing } else { Default::default() };
    }
    if objects.is_empty() && missing.is_empty() {
        no_resources(cx, args, &query.kinds());
    }
    for (index, object) in objects.iter().enumerate() {
        let subject = Subject { object, json: object.to_json(), store: &store, now: cx.now() };
        let mut page = Page::default();
        match object.kind().name {
            "Pod" => pod::describe(&mut page, &subject),
            "Deployment" => workloads::deployment(&mut page, &subject),
            "ReplicaSet" | "ReplicationController" => workloads::pod_set(&mut page, &subject),
            "ConfigMap" => others::config_map(&mut page, &subject),
            "Secret" => others::secret(&mut page, &subject),
            "Namespace" => others::namespace(&mut page, &subject),
            "ServiceAccount" => others::service_account(&mut page, &subject),
            "StatefulSet" => workloads::stateful_set(&mut page, &subject),
            "DaemonSet" => workloads::daemon_set(&mut page, &subject),
            "Job" => workloads::job(&mut page, &subject),
            "Service" => network::service(&mut page, &subject),
            "Endpoints" => network::endpoints(&mut page, &subject),
            "EndpointSlice" => network::endpoint_slice(&mut page, &subject),
            "HorizontalPodAutoscaler" => policy::autoscaler(&mut page, &subject),
            "PodDisruptionBudget" => policy::budget(&mut page, &subject),
            "ResourceQuota" => policy::quota(&mut page, &subject),
            "PersistentVolumeClaim" => storage::claim(&mut page, &subject),
            "PersistentVolume" => storage::volume(&mut page, &subject),
            _ if object.kind().is_custom() => others::custom(&mut page, &subject),
            "Node" => node::describe(&mut page, &subject),
            kind => {
                page.heading(&subject);
                cx.note(&msg!("kubectl.short-description", kind));
            }
        }
        if !args.lacks("show-events")
            && !matches!(object.kind().name, "Secret" | "Namespace" | "ResourceQuota")
        {
            page.events(&subject);
        }
        cx.print(format!("{}{}", if index == 0 { "" } else { "\n\n" }, page.aligned()));
    }
    missing.outcome()
}

impl Page {
    fn line(&mut self, line: String) {
        self.0 += &printable(&line);
        self.0.push('\n');
    }

    fn aligned(&self) -> String {
        let mut writer = TabWriter::new(Vec::new()).minwidth(0).padding(2);
        let _ = writer.write_all(self.0.as_bytes());
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
    }

    /// `title:` and then one item a line, or `<none>`.
    fn list(&mut self, title: &str, items: impl IntoIterator<Item = String>) {
        let items: Vec<String> = items.into_iter().collect();
        row!(
            self,
            "{title}:\t{}",
            if items.is_empty() { "<none>".into() } else { items.join("\n\t") }
        );
    }

    fn labels(&mut self, title: &str, map: &Value) {
        self.list(title, entries(map).map(|(key, value)| format!("{key}={}", value.text())));
    }

    fn annotations(&mut self, title: &str, map: &Value) {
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

    fn name(&mut self, subject: &Subject) {
        row!(self, "Name:\t{}", subject.object.name());
        self.optional("Namespace", &subject.json["metadata"]["namespace"]);
    }

    fn tags(&mut self, subject: &Subject) {
        self.labels("Labels", &subject.json["metadata"]["labels"]);
        self.annotations("Annotations", &subject.json["metadata"]["annotations"]);
    }

    fn heading(&mut self, subject: &Subject) {
        self.name(subject);
        self.tags(subject);
    }

    fn created(&mut self, subject: &Subject) {
        row!(self, "CreationTimestamp:\t{}", date(&subject.json["metadata"]["creationTimestamp"]));
    }

    fn controller(&mut self, subject: &Subject) {
        if let Some(owner) = subject.object.controller() {
            row!(self, "Controlled By:\t{}/{}", owner.kind, owner.name);
        }
    }

    /// A line that is left out when its field is.
    fn optional(&mut self, title: &str, value: &Value) {
        if !value.is_null() {
            row!(self, "{title}:\t{}", go_value(value));
        }
    }

    fn events(&mut self, subject: &Subject) {
        let is_about = |event: &&Object| {
            event.typed().is_some_and(|event: &Event| {
                event.involved_object.uid.text() == subject.object.uid()
            })
        };
        let mut events: Vec<Object> = subject
            .store
            .list(Event::kind(), Some(subject.object.namespace()))
            .filter(is_about)
            .cloned()
            .collect();
        if events.is_empty() {
            return row!(self, "Events:\t<none>");
        }
        by_time(&mut events);
        row!(
            self,
            "Events:\n  Type\tReason\tAge\tFrom\tMessage\n  ----\t------\t----\t----\t-------"
        );
        for event in events.iter().filter_map(Object::typed::<Event>) {
            let [kind, reason, from, message] =
                [&event.type_, &event.reason, &event.reporting_component, &event.message]
                    .map(Text::text);
            row!(
                self,
                "  {kind}\t{reason}\t{}\t{from}\t{}",
                when(event, subject.now),
                message.trim()
            );
        }
    }
}

fn entries(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().into_iter().flatten()
}

fn count(value: &Value) -> i64 {
    value.as_i64().unwrap_or(0)
}

fn date(stamp: &Value) -> String {
    let parsed = stamp.text().parse::<k8s_openapi::jiff::Timestamp>();
    parsed.map_or("Mon, 01 Jan 0001 00:00:00 +0000".into(), |time| {
        time.strftime("%a, %d %b %Y %H:%M:%S +0000").to_string()
    })
}
