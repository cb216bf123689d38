//! The commands that ask about the cluster and not about objects: `explain`, `api-resources`,
//! `version` and `cluster-info`.

use std::collections::BTreeSet;

use k8s_openapi::api::core::v1::Namespace;

use crate::command::{Context, Next, Outcome, fail};
use crate::kubectl::args::Args;
use crate::kubectl::kubeconfig::SERVER;
use crate::kubectl::not_simulated;
use crate::kubectl::query::kind_called;
use crate::kubectl::table::{self, Table};
use api::Kind;
use api::schema::{Shape, Struct};
use text::msg;

const PAGE_WIDTH: usize = 80;

pub fn explain(cx: &mut Context, args: &Args) -> Outcome {
    let Some(word) = args.operands.first() else {
        return Err(fail!(
            "You must specify the type of resource to explain. Use \"kubectl api-resources\" for a complete list of supported resources."
        ));
    };
    let mut path = word.trim_end_matches('.').split('.');
    let kind = kind_called(&cx.store(), path.next().unwrap_or_default())?;
    if !kind.group.is_empty() {
        cx.say(format_args!("GROUP:      {}", kind.group));
    }
    cx.say(format_args!("KIND:       {}\nVERSION:    {}\n", kind.name, kind.version()));
    let (mut shape, mut last) = (kind.shape(), None);
    for name in path {
        let field = definition(shape)
            .and_then(|outer| outer.fields.get(name))
            .ok_or_else(|| fail!("field {name:?} does not exist"))?;
        (shape, last) = (&field.shape, Some((name, &field.description)));
    }
    if let Some((name, _)) = last {
        cx.say(format_args!("FIELD: {name} <{}>\n\n", type_name(shape)));
    }
    cx.say("DESCRIPTION:");
    let descriptions = last
        .map(|(_, description)| description)
        .into_iter()
        .chain(definition(shape).map(|definition| &definition.description));
    for description in descriptions {
        cx.print(paragraphs(description));
    }
    if let Some(definition) = definition(shape) {
        cx.say("\nFIELDS:");
        fields(cx, definition, args.has("recursive"), 1);
    }
    Ok(Next::Done)
}

fn definition(shape: &Shape) -> Option<&Struct> {
    if let Shape::Struct(definition) = shape.item() { Some(definition) } else { None }
}

fn fields(cx: &mut Context, outer: &Struct, recursive: bool, depth: usize) {
    for (name, field) in &outer.fields {
        let required = if field.required { " -required-" } else { "" };
        cx.say(format_args!(
            "{}{name}\t<{}>{required}",
            "  ".repeat(depth),
            type_name(&field.shape)
        ));
        match definition(&field.shape) {
            _ if !recursive => cx.say(paragraphs(&field.description)),
            Some(inner) => fields(cx, inner, recursive, depth + 1),
            None => {}
        }
    }
}

fn type_name(shape: &Shape) -> String {
    match shape {
        Shape::String | Shape::Bytes | Shape::Time => "string".into(),
        Shape::Int32 | Shape::Int64 => "integer".into(),
        Shape::Number => "number".into(),
        Shape::Bool => "boolean".into(),
        Shape::Quantity => "Quantity".into(),
        Shape::IntOrString => "IntOrString".into(),
        Shape::Any => "Object".into(),
        Shape::List(item) => format!("[]{}", type_name(item)),
        Shape::Map(entry) => format!("map[string]{}", type_name(entry)),
        Shape::Struct(definition) => definition.name.clone(),
    }
}

fn paragraphs(text: &str) -> String {
    const INDENT: &str = "    ";
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            if !line.is_empty() && INDENT.len() + line.len() + 1 + word.len() > PAGE_WIDTH {
                lines.push(std::mem::take(&mut line));
            }
            line = format!("{line} {word}").trim_start().to_owned();
        }
        lines.push(line);
    }
    lines.iter().map(|line| format!("{INDENT}{line}\n")).collect()
}

fn verbs(kind: &Kind) -> &'static str {
    match kind.is::<Namespace>() {
        true => "create,delete,get,list,patch,update,watch",
        false => "create,delete,deletecollection,get,list,patch,update,watch",
    }
}

pub fn api_resources(cx: &mut Context, args: &Args) -> Outcome {
    let wanted = |kind: &&Kind| {
        args.get("api-group").is_none_or(|group| group == kind.group)
            && args.get("namespaced").is_none_or(|_| args.has("namespaced") == kind.namespaced)
            && args.list("verbs").iter().all(|verb| verbs(kind).split(',').any(|has| has == *verb))
            && args.list("categories").iter().all(|category| kind.category == Some(category))
    };
    let mut kinds: Vec<&Kind> = cx.store().kinds().filter(wanted).collect();
    match args.get("sort-by") {
        None => kinds.sort_by_key(|kind| (kind.group, kind.plural)),
        Some("name") => kinds.sort_by_key(|kind| kind.plural),
        Some("kind") => kinds.sort_by_key(|kind| kind.name),
        Some(_) => return Err(fail!("--sort-by accepts only name or kind")),
    }
    let columns = match args.get("output") {
        None => 5,
        Some("wide") => 7,
        Some("name") => 0,
        Some(other) => return Err(not_simulated(&format!("kubectl api-resources -o {other}"))),
    };
    let row = |kind: &&Kind| {
        let (short, namespaced) = (kind.short_names.join(","), kind.namespaced.to_string());
        [
            kind.plural,
            &short,
            kind.api_version,
            &namespaced,
            kind.name,
            verbs(kind),
            kind.category.unwrap_or_default(),
        ]
        .map(String::from)
        .to_vec()
    };
    let headings = (!args.has("no-headers"))
        .then(|| table::cells("NAME,SHORTNAMES,APIVERSION,NAMESPACED,KIND,VERBS,CATEGORIES"));
    let rows: Vec<_> = headings
        .into_iter()
        .chain(kinds.iter().map(row))
        .map(|row| row[..columns].to_vec())
        .collect();
    if columns == 0 {
        for kind in kinds.iter() {
            cx.say(kind.resource());
        }
    } else {
        cx.print(Table::default().layout(&rows))
    }
    Ok(Next::Done)
}

pub fn api_versions(cx: &mut Context, _args: &Args) -> Outcome {
    for version in BTreeSet::from_iter(cx.store().kinds().map(|kind| kind.api_version)) {
        cx.say(version);
    }
    Ok(Next::Done)
}

pub fn version(cx: &mut Context, args: &Args) -> Outcome {
    cx.say("Client Version: v1.34.3\nKustomize Version: v5.7.1");
    if !args.has("client") {
        cx.say("Server Version: v1.34.3");
    }
    cx.note(&msg!("kubectl.version", version = env!("CARGO_PKG_VERSION")));
    Ok(Next::Done)
}

pub fn cluster_info(cx: &mut Context, _args: &Args) -> Outcome {
    cx.say(format_args!("Kubernetes control plane is running at {SERVER}\n"));
    cx.say("To further debug and diagnose cluster problems, use 'kubectl cluster-info dump'.");
    Ok(Next::Done)
}
