//! `kubectl get`.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::command::{Context, Failure, Outcome, fail, wait};
use crate::kubectl::args::Args;
use crate::kubectl::printer::{Format, no_resources};
use crate::kubectl::query::{BareKind, Query};
use crate::kubectl::requests::shown;
use crate::kubectl::table::{self, Columns, Table};
use api::{JsonPath, Key, Kind, Meta, Object, Part, Quantity, SCALE_COLUMNS, Status, scale_of};

pub fn run(cx: &mut Context, args: &Args) -> Outcome {
    if args.names_nothing() {
        cx.warn("You must specify the type of resource to get. Use \"kubectl api-resources\" for a complete list of supported resources.\n");
        let advice = "Use \"kubectl explain <resource>\" for a detailed description of that resource (e.g. kubectl explain pods).";
        return Err(args.misuse(format!("Required resource not specified.\n{advice}")));
    }
    let query = Query::parse(cx, args, &args.operands, BareKind::Everything)?;
    query.warn_of_deprecation(cx);
    let (mut objects, mut missing) = query.run(&cx.store());
    if args.has("ignore-not-found") {
        missing = missing.ignoring_not_found();
    }
    let several_kinds = query
        .named()
        .next()
        .is_none_or(|_| objects.iter().any(|object| object.kind() != objects[0].kind()));
    let mut printer = Printer {
        format: Format::of(cx, args)?,
        columns: Columns::new(args, query.kinds().len() > 1 && several_kinds),
        table: Table::default(),
        headings: !args.has("no-headers"),
        part: subresource(args)?,
        kind: None,
        args: args.clone(),
    };
    if let Some(path) = args.get("sort-by") {
        objects = sorted(objects, path, &printer.format)?;
    }
    if args.has("watch") || args.has("watch-only") {
        return missing.outcome().and_then(|_| watch(args, query, objects, printer));
    }

    let excused = !missing.is_empty() || args.has("ignore-not-found");
    if !(objects.is_empty() && excused && query.single) {
        printer.print(cx, &objects, query.single, None)?;
    }
    if objects.is_empty() && !excused && matches!(printer.format, Format::Usual) {
        no_resources(cx, args, &query.kinds());
    }
    missing.outcome()
}

pub fn subresource(args: &Args) -> Result<Part, Failure> {
    match args.get("subresource") {
        None => Ok(Part::Whole),
        Some("status") => Ok(Part::Status),
        Some("scale") => Ok(Part::Scale),
        Some("ephemeralcontainers") => Ok(Part::EphemeralContainers),
        Some("resize") => Err(crate::kubectl::not_simulated("--subresource=resize")),
        Some(_) => Err(Status::no_such_endpoint().into()),
    }
}

struct Printer {
    args: Args,
    format: Format,
    columns: Columns,
    table: Table,
    headings: bool,
    part: Part,
    /// The kind whose table is open.
    kind: Option<&'static Kind>,
}

impl Printer {
    /// `event` is for `--output-watch-events`.
    fn print(
        &mut self,
        cx: &mut Context,
        objects: &[Object],
        single: bool,
        event: Option<&str>,
    ) -> Result<(), Failure> {
        match self.format {
            Format::Name if self.part != Part::Scale => {
                for object in objects.iter() {
                    cx.say(format_args!("{}/{}", object.kind().qualified(), object.name()));
                }
            }
            Format::Usual => objects
                .chunk_by(|a, b| a.kind() == b.kind())
                .try_for_each(|group| self.print_table(cx, group, event))?,
            _ => {
                let json = |object: &Object| {
                    if self.part == Part::Scale {
                        scale_of(object)
                    } else {
                        Ok(shown(&self.args, object))
                    }
                };
                let items = objects.iter().map(json).collect::<Result<_, _>>()?;
                self.format.print(cx, items, single, std::mem::take(&mut self.headings))?;
            }
        }
        Ok(())
    }

    fn print_table(
        &mut self,
        cx: &mut Context,
        objects: &[Object],
        event: Option<&str>,
    ) -> Result<(), Failure> {
        let (kind, now, mut rows) = (objects[0].kind(), cx.now(), Vec::new());
        let with_event = |event: Option<&str>, row: Vec<String>| {
            event.map(String::from).into_iter().chain(row).collect()
        };
        if self.kind != Some(kind) {
            self.table = Table::default();
            if self.kind.replace(kind).is_some() && self.headings {
                cx.say("");
            }
            let headings = if self.part == Part::Scale {
                table::cells(SCALE_COLUMNS.headings)
            } else {
                self.columns.headings(kind)
            };
            rows.extend(self.headings.then(|| with_event(event.and(Some("EVENT")), headings)));
        }
        for object in objects {
            let cells = if self.part == Part::Scale {
                scale_of(object)?;
                (SCALE_COLUMNS.cells)(object, now)
            } else {
                self.columns.cells(object, now)
            };
            rows.push(with_event(event, cells));
        }
        cx.print(self.table.layout(&rows));
        Ok(())
    }
}

fn watch(args: &Args, query: Query, objects: Vec<Object>, mut printer: Printer) -> Outcome {
    if query.kinds().len() > 1 {
        return Err(fail!("you may only specify a single resource type"));
    }
    let with_events = args.has("output-watch-events");
    let mut changes = Changes::since(&objects);
    let mut first = (!args.has("watch-only")).then_some(objects);
    wait(None, move |cx| {
        let label = |event| with_events.then_some(event);
        let listed = first.take().unwrap_or_default();
        let listed = if matches!(printer.format, Format::Usual) {
            listed.chunks(usize::MAX)
        } else {
            listed.chunks(1)
        };
        let news = changes.poll(cx, &query);
        let batches = listed
            .map(|batch| ("ADDED", batch))
            .chain(news.iter().map(|(event, object)| (*event, std::slice::from_ref(object))));
        for (event, batch) in batches {
            printer.print(cx, batch, true, label(event))?;
            if matches!(printer.format, Format::Yaml) {
                cx.say("---");
            }
        }
        query.may("watch", cx.timeline.cluster().store())?;
        Ok(false)
    })
}

/// A watch, made by comparing the store with how it was after the step before.
pub struct Changes {
    known: BTreeMap<Key, Object>,
    version: u64,
}

impl Changes {
    pub fn since(objects: &[Object]) -> Self {
        Self {
            known: objects.iter().map(|object| (object.key().clone(), object.clone())).collect(),
            version: 0,
        }
    }

    pub fn poll(&mut self, cx: &Context, query: &Query) -> Vec<(&'static str, Object)> {
        let version = cx.timeline.cluster().api().version();
        if std::mem::replace(&mut self.version, version) == version {
            return Vec::new();
        }
        let (objects, _) = query.run(&cx.store());
        let mut before = std::mem::replace(&mut self.known, Self::since(&objects).known);
        let changed = objects.into_iter().filter_map(|object| match before.remove(object.key()) {
            Some(old) if old.is_same_version(&object) => None,
            old => Some((if old.is_some() { "MODIFIED" } else { "ADDED" }, object)),
        });
        let changed: Vec<_> = changed.collect();
        changed.into_iter().chain(before.into_values().map(|object| ("DELETED", object))).collect()
    }
}

fn sorted(objects: Vec<Object>, source: &str, format: &Format) -> Result<Vec<Object>, Failure> {
    let path = JsonPath::relaxed(source).map_err(Failure::client)?;
    let key = |object: &Object| {
        let json = object.to_json();
        let value: &Value = path.find(&json).ok()?.first()?;
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        Some((text.parse::<Quantity>().ok().map(Quantity::millis), natural(&text)))
    };
    let mut keyed: Vec<_> = objects.into_iter().map(|object| (key(&object), object)).collect();
    if !keyed.is_empty() && keyed.iter().all(|(key, _)| key.is_none()) {
        return match format {
            Format::Usual if keyed.len() == 1 => Ok(vec![keyed.remove(0).1]),
            Format::Usual => Ok(Vec::new()),
            _ => Err(fail!(
                "couldn't find any field with path \"{{{source}}}\" in the list of objects"
            )),
        };
    }
    keyed.sort_by(|(a, _), (b, _)| a.cmp(b));
    Ok(keyed.into_iter().map(|(_, object)| object).collect())
}

/// Pads runs of digits, so that `web-2` sorts before `web-10`.
fn natural(text: &str) -> Vec<u8> {
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding =
        |run: &[u8]| if run[0].is_ascii_digit() { 20_usize.saturating_sub(run.len()) } else { 0 };
    runs.flat_map(|run| std::iter::repeat_n(b'0', padding(run)).chain(run.iter().copied()))
        .collect()
}
