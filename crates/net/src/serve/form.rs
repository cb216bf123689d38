//! The forms in which objects go out: whole, as metadata alone, or as the rows of a table.

use std::convert::Infallible;
use std::fmt::Debug;

use axum::body::Body;
use axum::http::header::{CONTENT_TYPE, WARNING};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};
use serde_json::{Value, json};

use super::refusal::Refusal;
use super::target::{OLD_AUTOSCALING, Target};
use api::kinds::downgrade_autoscaler;
use api::{Columns, Kind, Meta, Object, SCALE_COLUMNS, Time};

const JSON: &str = "application/json";
const META: &str = "meta.k8s.io/v1";

pub fn respond(json: &Value) -> Response {
    ([(CONTENT_TYPE, JSON)], format!("{json}\n")).into_response()
}

pub fn warn(response: &mut Response, warnings: impl IntoIterator<Item = impl Debug>) {
    let values = warnings
        .into_iter()
        .filter_map(|text| HeaderValue::try_from(format!("299 - {text:?}")).ok());
    response.headers_mut().extend(values.map(|value| (WARNING, value)));
}

/// Each piece is made only when the client has taken the last.
pub fn respond_in_pieces(
    content_type: &'static str,
    pieces: impl Stream<Item = String> + Send + 'static,
) -> Response {
    ([(CONTENT_TYPE, content_type)], Body::from_stream(pieces.map(Ok::<_, Infallible>)))
        .into_response()
}

#[derive(Clone, Copy)]
pub struct Form {
    kind: &'static Kind,
    api_version: &'static str,
    columns: &'static Columns,
    pub is_a_table: bool,
    /// How much of each object goes out, by itself or in its row.
    content: Content,
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Whole,
    Metadata,
    Nothing,
}

impl Form {
    /// The first that the client accepts and we can give. It is always JSON.
    pub fn of(target: &Target) -> Result<Self, Refusal> {
        let in_a_row = match target.options.include_object.as_str() {
            "Object" => Content::Whole,
            "None" => Content::Nothing,
            _ => Content::Metadata,
        };
        let offer = |accepted: &str| {
            let parts = Vec::from_iter(accepted.split(';').map(str::trim));
            ["", JSON, "application/*", "*/*"].contains(&parts[0]).then_some(())?;
            match parts.iter().find_map(|own| own.strip_prefix("as=")) {
                None => Some((false, Content::Whole)),
                Some(_) if !parts.contains(&"v=v1") => None,
                Some("Table") => Some((true, in_a_row)),
                Some(other) => {
                    other.starts_with("PartialObjectMetadata").then_some((false, Content::Metadata))
                }
            }
        };
        let (is_a_table, content) =
            target.header("accept").split(',').find_map(offer).ok_or_else(|| {
                let why = format!("only the following media types are accepted: {JSON}");
                Refusal::new(StatusCode::NOT_ACCEPTABLE, "NotAcceptable", why)
            })?;
        let api_version =
            if target.is_old_autoscaler() { OLD_AUTOSCALING } else { target.kind.api_version };
        let columns = if target.address.subresource == Some("scale") {
            &SCALE_COLUMNS
        } else {
            &target.kind.columns
        };
        Ok(Self { kind: target.kind, api_version, columns, is_a_table, content })
    }

    pub fn one(self, object: &Object, now: Time) -> Value {
        if !self.is_a_table {
            return self.content(object);
        }
        let mut table = self.heading(json!({ "resourceVersion": object.meta().resource_version }));
        table["rows"] = json!([self.item(object, now)]);
        table
    }

    /// An object that has nothing but `metadata`, for a bookmark.
    pub fn empty(self, metadata: Value) -> Value {
        match self.content {
            _ if self.is_a_table => {
                json!({ "kind": "Table", "apiVersion": META, "metadata": metadata, "rows": [] })
            }
            Content::Whole => {
                json!({ "kind": self.kind.name, "apiVersion": self.api_version, "metadata": metadata })
            }
            _ => {
                json!({ "kind": "PartialObjectMetadata", "apiVersion": META, "metadata": metadata })
            }
        }
    }

    pub fn list(self, metadata: Value, objects: Vec<Object>, now: Time) -> Response {
        let (mut head, field) =
            (self.heading(metadata).to_string(), if self.is_a_table { "rows" } else { "items" });
        head.pop();
        let items = objects.into_iter().enumerate().map(move |(index, object)| {
            format!("{}{}", if index == 0 { "" } else { "," }, self.item(&object, now))
        });
        let pieces =
            [format!("{head},\"{field}\":[")].into_iter().chain(items).chain(["]}\n".into()]);
        respond_in_pieces(JSON, stream::iter(pieces))
    }

    /// A list without its items.
    fn heading(self, metadata: Value) -> Value {
        let column = |heading: &str| {
            let name = heading.trim_start_matches('+').split_inclusive([' ', '-']).map(|word| {
                let first = word.chars().next().map_or(0, char::len_utf8);
                format!("{}{}", &word[..first], word[first..].to_lowercase())
            });
            json!({
                "name": name.collect::<String>(),
                "type": "string",
                "format": if heading.trim_start_matches('+') == "NAME" { "name" } else { "" },
                "description": "",
                "priority": u8::from(heading.starts_with('+')),
            })
        };
        let mut json = self.empty(metadata);
        if self.is_a_table {
            json.as_object_mut().map(|own| own.remove("rows"));
            json["columnDefinitions"] = self.columns.headings.split(',').map(column).collect();
        } else {
            json["kind"] = format!("{}List", json["kind"].as_str().unwrap_or_default()).into();
        }
        json
    }

    fn item(self, object: &Object, now: Time) -> Value {
        match self.is_a_table {
            true => {
                json!({ "cells": (self.columns.cells)(object, now), "object": self.content(object) })
            }
            false => self.content(object),
        }
    }

    fn content(self, object: &Object) -> Value {
        let mut json = match self.content {
            Content::Whole => object.to_json(),
            Content::Metadata => Self { is_a_table: false, ..self }.empty(json!(object.meta())),
            Content::Nothing => return Value::Null,
        };
        if let Some(managers) = &object.meta().managed_fields {
            json["metadata"]["managedFields"] = json!(managers);
        }
        if self.content == Content::Whole && self.api_version == OLD_AUTOSCALING {
            downgrade_autoscaler(&mut json);
        }
        json
    }
}
