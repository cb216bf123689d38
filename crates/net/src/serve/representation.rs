//! How objects are sent: whole, as metadata alone, or as the rows of a table.

use axum::http::StatusCode;
use axum::response::Response;
use futures_util::stream;
use serde_json::{Value, json};

use super::error::StatusError;
use super::response::{JSON, stream_response};
use super::target::{OLD_AUTOSCALING, Target};
use api::kinds::downgrade_autoscaler;
use api::{Columns, Kind, Meta, Object, SCALE_COLUMNS, Time};

const META: &str = "meta.k8s.io/v1";

#[derive(Clone, Copy)]
pub struct Representation {
    kind: &'static Kind,
    api_version: &'static str,
    columns: &'static Columns,
    pub is_table: bool,
    /// How much of each object goes out, by itself or in its row.
    content: Content,
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Whole,
    Metadata,
    Nothing,
}

impl Representation {
    /// The first that the client accepts and we can give. It is always JSON.
    pub fn of(target: &Target) -> Result<Self, StatusError> {
        let in_a_row = match target.options.include_object.as_str() {
            "Object" => Content::Whole,
            "None" => Content::Nothing,
            _ => Content::Metadata,
        };
        let offer = |accepted: &str| {
            let parts = Vec::from_iter(accepted.split(';').map(str::trim));
            ["", JSON, "application/*", "*/*"].contains(&parts[0]).then_some(())?;
            match parts.iter().find_map(|part| part.strip_prefix("as=")) {
                None => Some((false, Content::Whole)),
                Some(_) if !parts.contains(&"v=v1") => None,
                Some("Table") => Some((true, in_a_row)),
                Some(other) => {
                    other.starts_with("PartialObjectMetadata").then_some((false, Content::Metadata))
                }
            }
        };
        let (is_table, content) =
            target.header("accept").split(',').find_map(offer).ok_or_else(|| {
                let why = format!("only the following media types are accepted: {JSON}");
                StatusError::new(StatusCode::NOT_ACCEPTABLE, "NotAcceptable", why)
            })?;
        let api_version =
            if target.is_old_autoscaler() { OLD_AUTOSCALING } else { target.kind.api_version };
        let columns = if target.path.subresource == Some("scale") {
            &SCALE_COLUMNS
        } else {
            &target.kind.columns
        };
        Ok(Self { kind: target.kind, api_version, columns, is_table, content })
    }

    pub fn one(self, object: &Object, now: Time) -> Value {
        if !self.is_table {
            return self.content(object);
        }
        let mut table = self.heading(json!({ "resourceVersion": object.resource_version() }));
        table["rows"] = json!([self.item(object, now)]);
        table
    }

    /// An object that has nothing but `metadata`, for a bookmark.
    pub fn empty(self, metadata: Value) -> Value {
        match self.content {
            _ if self.is_table => {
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
        let field = if self.is_table { "rows" } else { "items" };
        // The items are streamed, so the closing brace comes after them.
        let mut head = self.heading(metadata).to_string();
        head.pop();
        let items = objects.into_iter().enumerate().map(move |(index, object)| {
            format!("{}{}", if index == 0 { "" } else { "," }, self.item(&object, now))
        });
        let chunks =
            [format!("{head},\"{field}\":[")].into_iter().chain(items).chain(["]}\n".into()]);
        stream_response(JSON, stream::iter(chunks))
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
        if self.is_table {
            if let Value::Object(fields) = &mut json {
                fields.remove("rows");
            }
            json["columnDefinitions"] = self.columns.headings.split(',').map(column).collect();
        } else {
            json["kind"] = format!("{}List", json["kind"].as_str().unwrap_or_default()).into();
        }
        json
    }

    fn item(self, object: &Object, now: Time) -> Value {
        match self.is_table {
            true => {
                json!({ "cells": (self.columns.cells)(object, now), "object": self.content(object) })
            }
            false => self.content(object),
        }
    }

    fn content(self, object: &Object) -> Value {
        let mut json = match self.content {
            Content::Whole => object.to_json_with_managers(),
            Content::Metadata => Self { is_table: false, ..self }.empty(json!(object.meta())),
            Content::Nothing => return Value::Null,
        };
        if self.content == Content::Whole && self.api_version == OLD_AUTOSCALING {
            downgrade_autoscaler(&mut json);
        }
        json
    }
}
