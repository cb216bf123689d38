//! `--output`: the formats that are not a kind's own table.

use serde::Serialize;
use serde_json::{Value, json};

use super::args::{Args, DryRun};
use super::table::Table;
use super::template::Template;
use super::{files, not_simulated};
use crate::command::{Context, Failure, fail};
use crate::host::as_text;
use api::schema::go_value;
use api::yaml;
use api::{JsonPath, Kind, Text, escape_html};

#[derive(Clone)]
pub enum Format {
    /// A table for `get`, and a line such as `pod/a created` for the rest.
    Usual,
    Name,
    Yaml,
    Json,
    JsonPath {
        source: String,
        path: JsonPath,
        as_json: bool,
    },
    CustomColumns(Vec<(String, JsonPath)>),
    Template(Template),
}

impl Format {
    pub fn of(cx: &mut Context, args: &Args) -> Result<Self, Failure> {
        let template = args.get("template").filter(|template| !template.is_empty());
        let given = args.get("output").or(template.and(Some("go-template"))).unwrap_or_default();
        let (name, inline) = given.split_once('=').unwrap_or((given, ""));
        let (source, is_get) = (template.unwrap_or(inline), args.verb == "get");
        Ok(match name {
            "" => Format::Usual,
            "wide" if is_get => Format::Usual,
            "name" => Format::Name,
            "yaml" => Format::Yaml,
            "json" => Format::Json,
            "jsonpath" | "jsonpath-as-json" | "jsonpath-file" | "go-template" | "template"
            | "go-template-file" | "templatefile"
                if source.is_empty() =>
            {
                return Err(fail!("template format specified but no template given"));
            }
            "jsonpath" => json_path(source, false)?,
            "jsonpath-as-json" => json_path(source, true)?,
            "jsonpath-file" => json_path(&template_file(cx, source)?, false)?,
            "go-template" | "template" => Format::Template(Template::parse(source)?),
            "go-template-file" | "templatefile" => {
                Format::Template(Template::parse(&template_file(cx, source)?)?)
            }
            "custom-columns" if is_get => Format::CustomColumns(custom_columns(source)?),
            "custom-columns-file" if is_get => {
                Format::CustomColumns(columns_in_file(&template_file(cx, source)?)?)
            }
            "kyaml" => return Err(not_simulated("-o kyaml")),
            _ => {
                let (columns, wide) = if is_get {
                    ("custom-columns,custom-columns-file,", ",wide")
                } else {
                    ("", "")
                };
                return Err(fail!(
                    "unable to match a printer suitable for the output format {given:?}, allowed formats are: {columns}go-template,\
                     go-template-file,json,jsonpath,jsonpath-as-json,jsonpath-file,name,template,templatefile{wide},yaml"
                ));
            }
        })
    }

    /// Prints one object if `single`, and otherwise a list of them.
    pub fn print(
        &self,
        cx: &mut Context,
        mut items: Vec<Value>,
        single: bool,
        headings: bool,
    ) -> Result<(), Failure> {
        let whole = |items: &mut Vec<Value>| match items.pop_if(|_| single) {
            Some(only) => only,
            None => {
                let mut list = json!({
                    "apiVersion": "v1",
                    "kind": "List",
                    "metadata": { "resourceVersion": "" },
                });
                list["items"] = std::mem::take(items).into();
                list
            }
        };
        match self {
            Format::Usual | Format::Name => items.iter().for_each(|item| cx.say(name_of(item))),
            Format::Yaml => cx.print(yaml::write(&whole(&mut items))),
            Format::Json => cx.say(pretty_json(&whole(&mut items))),
            Format::Template(template) => template.print(cx, &whole(&mut items))?,
            Format::JsonPath { source, path, as_json } => {
                let json = whole(&mut items);
                let text = if *as_json {
                    path.find(&json).map(|found| pretty_json(&json!(found)) + "\n")
                } else {
                    path.render(&json)
                };
                cx.print(text.map_err(|why| {
                    fail!(
                        "error executing jsonpath {source:?}: Error executing template: {why}. Printing more information for \
                         debugging the template:\n\ttemplate was:\n\t\t{source}\n\tobject given to jsonpath engine was:\n\t\t{}\n", go_syntax(&json)
                    )
                })?);
            }
            Format::CustomColumns(columns) => {
                let cell = |path: &JsonPath, item: &Value| match path
                    .find(item)
                    .map_err(Failure::client)?
                {
                    found if found.is_empty() => Ok("<none>".to_owned()),
                    found => Ok(found.into_iter().map(go_value).collect::<Vec<_>>().join(",")),
                };
                let heading = headings
                    .then(|| Ok(columns.iter().map(|(heading, _)| heading.clone()).collect()));
                let rows = items
                    .iter()
                    .map(|item| columns.iter().map(|(_, path)| cell(path, item)).collect());
                let rows: Vec<Vec<String>> =
                    heading.into_iter().chain(rows).collect::<Result<_, Failure>>()?;
                cx.print(Table::for_custom_columns().layout(&rows));
            }
        }
        Ok(())
    }
}

fn template_file(cx: &mut Context, path: &str) -> Result<String, Failure> {
    let bytes = files::read(cx, path)
        .map_err(|why| fail!("error reading --template {path}, open {path}: {why}"))?;
    Ok(as_text(path, Ok(bytes))?)
}

fn json_path(source: &str, as_json: bool) -> Result<Format, Failure> {
    let path =
        JsonPath::parse(source).map_err(|why| fail!("error parsing jsonpath {source}, {why}\n"))?;
    Ok(Format::JsonPath { source: source.into(), path, as_json })
}

/// A line of headings, and then a line of paths.
fn columns_in_file(text: &str) -> Result<Vec<(String, JsonPath)>, Failure> {
    let mut lines = text.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    let (headings, paths) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    if headings.len() != paths.len() {
        let (headings, paths) = (headings.len(), paths.len());
        return Err(fail!(
            "number of headers ({headings}) and field specifications ({paths}) don't match"
        ));
    }
    let column = |(heading, path): (&str, &str)| {
        Ok((heading.to_owned(), JsonPath::relaxed(path).map_err(Failure::client)?))
    };
    headings.into_iter().zip(paths).map(column).collect()
}

fn custom_columns(source: &str) -> Result<Vec<(String, JsonPath)>, Failure> {
    if source.is_empty() {
        return Err(fail!("custom-columns format specified but no custom columns given"));
    }
    let column = |spec: &str| {
        let (heading, path) = spec.split_once(':').ok_or_else(|| {
            fail!("unexpected custom-columns spec: {spec}, expected <header>:<json-path-expr>")
        })?;
        Ok((heading.to_owned(), JsonPath::relaxed(path).map_err(Failure::client)?))
    };
    source.split(',').map(column).collect()
}

/// `deployment.apps/web`.
fn name_of(json: &Value) -> String {
    let kind = json["kind"].text().to_lowercase();
    let qualified = json["apiVersion"]
        .text()
        .split_once('/')
        .map_or(kind.clone(), |(group, _)| format!("{kind}.{group}"));
    format!("{qualified}/{}", json["metadata"]["name"].text())
}

pub fn dry_run_suffix(args: &Args) -> &'static str {
    match args.dry_run {
        // The real ones do not say so either.
        _ if matches!(args.verb, "patch" | "taint") => "",
        Some(DryRun::Client) => " (dry run)",
        Some(DryRun::Server) => " (server dry run)",
        None => "",
    }
}

/// Says what became of an object: `pod/a created`, or the object itself in the format asked for.
pub fn report(cx: &mut Context, args: &Args, json: Value, done: &str) -> Result<(), Failure> {
    match Format::of(cx, args)? {
        Format::Usual => cx.say(format_args!("{} {done}{}", name_of(&json), dry_run_suffix(args))),
        format => format.print(cx, vec![json], true, true)?,
    }
    Ok(())
}

pub fn no_resources(cx: &mut Context, args: &Args, kinds: &[&Kind]) {
    if kinds.iter().any(|kind| kind.namespaced) && !args.has("all-namespaces") {
        cx.warn(format_args!("No resources found in {} namespace.", args.namespace));
    } else {
        cx.warn("No resources found");
    }
}

/// As Go's `%#v` prints decoded JSON.
fn go_syntax(json: &Value) -> String {
    match json {
        Value::Null => "interface {}(nil)".into(),
        Value::Array(items) => format!(
            "[]interface {{}}{{{}}}",
            Vec::from_iter(items.iter().map(go_syntax)).join(", ")
        ),
        Value::Object(fields) => {
            let fields =
                fields.iter().map(|(name, value)| format!("{name:?}:{}", go_syntax(value)));
            format!("map[string]interface {{}}{{{}}}", Vec::from_iter(fields).join(", "))
        }
        other => other.to_string(),
    }
}

fn pretty_json(json: &Value) -> String {
    let mut bytes = Vec::new();
    let formatter = serde_json::ser::PrettyFormatter::with_indent(b"    ");
    let _ = json.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, formatter));
    escape_html(String::from_utf8_lossy(&bytes).into())
}
