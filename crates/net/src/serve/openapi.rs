//! OpenAPI v3: enough for `kubectl explain`, and for clients to leave validation to the server.

use axum::extract::{Path, State};
use axum::response::Response;
use serde_json::{Map, Value, json};

use super::response::{HandlerResult, json_response};
use super::target::OLD_AUTOSCALING;
use super::{Backend, discovery};
use api::schema::Shape;
use api::{Kind, Status};

fn root(api_version: &str) -> String {
    format!("{}/{api_version}", if api_version.contains('/') { "apis" } else { "api" })
}

pub async fn index(State(backend): State<Backend>) -> Response {
    let entry = |version| {
        (root(version), json!({ "serverRelativeURL": format!("/openapi/v3/{}", root(version)) }))
    };
    let paths =
        Map::from_iter(discovery::api_versions(backend.snapshot().store()).into_iter().map(entry));
    json_response(&json!({ "paths": paths }))
}

pub async fn document(State(backend): State<Backend>, Path(path): Path<String>) -> HandlerResult {
    let snapshot = backend.snapshot();
    let api_version =
        discovery::api_versions(snapshot.store()).into_iter().find(|version| root(version) == path);
    let api_version = api_version.ok_or_else(Status::no_such_endpoint)?;
    let (mut paths, mut schemas) = (Map::new(), Map::new());
    for kind in discovery::kinds_in(snapshot.store(), api_version) {
        let name = json!({
            "group": kind.group,
            "version": api_version.rsplit('/').next(),
            "kind": kind.name,
        });
        let parameter =
            |name| json!({ "name": name, "in": "query", "schema": { "type": "string" } });
        let operation = json!({
            "x-kubernetes-group-version-kind": name,
            "parameters": (["dryRun", "fieldManager", "fieldValidation"].map(parameter)),
        });
        let scope = if kind.namespaced { "/namespaces/{namespace}" } else { "" };
        paths.insert(
            format!("/{path}{scope}/{}/{{name}}", kind.plural),
            json!({ "patch": operation }),
        );
        if api_version != OLD_AUTOSCALING {
            let id = define(kind, &mut schemas);
            schemas[&id]["x-kubernetes-group-version-kind"] = json!([name]);
        }
    }
    let info = json!({ "title": "Kubernetes", "version": "v1.34.3" });
    Ok(json_response(
        &json!({ "openapi": "3.0.0", "info": info, "paths": paths, "components": { "schemas": schemas } }),
    ))
}

/// Adds the schemas of a kind, and returns the name of its own.
fn define(kind: &Kind, schemas: &mut Map<String, Value>) -> String {
    match (kind.custom_schema(), kind.shape()) {
        (None, shape @ Shape::Struct(definition)) => {
            schema(shape, schemas);
            definition.id.clone()
        }
        (custom, _) => {
            let id = format!("{}.{}", kind.api_version.replace('/', "."), kind.name);
            schemas.insert(id.clone(), custom.cloned().unwrap_or(json!({})));
            id
        }
    }
}

fn schema(shape: &Shape, schemas: &mut Map<String, Value>) -> Value {
    let plain = |sort: &str, format: &str| json!({ "type": sort, "format": format });
    let (id, definition) = match shape {
        Shape::String => return json!({ "type": "string" }),
        Shape::Bool => return json!({ "type": "boolean" }),
        Shape::Any => return json!({ "type": "object" }),
        Shape::Bytes => return plain("string", "byte"),
        Shape::Time => return plain("string", "date-time"),
        Shape::Int32 => return plain("integer", "int32"),
        Shape::Int64 => return plain("integer", "int64"),
        Shape::Number => return plain("number", "double"),
        Shape::List(item) => return json!({ "type": "array", "items": schema(item, schemas) }),
        Shape::Map(entry) => {
            return json!({ "type": "object", "additionalProperties": schema(entry, schemas) });
        }
        Shape::Quantity => {
            ("Quantity", json!({ "oneOf": [{ "type": "string" }, { "type": "number" }] }))
        }
        Shape::IntOrString => {
            ("IntOrString", json!({ "oneOf": [{ "type": "integer" }, { "type": "string" }] }))
        }
        Shape::Struct(own) if schemas.contains_key(&own.id) => (own.id.as_str(), Value::Null),
        Shape::Struct(own) => {
            let property = |(name, field): (&String, &api::schema::Field)| {
                let mut json = schema(&field.shape, schemas);
                json["description"] = field.description.as_str().into();
                (name.clone(), json)
            };
            let properties = Map::from_iter(own.fields.iter().map(property));
            let required = Vec::from_iter(
                own.fields.iter().filter(|(_, field)| field.required).map(|(name, _)| name),
            );
            (
                own.id.as_str(),
                json!({
                    "type": "object",
                    "description": own.description,
                    "properties": properties,
                    "required": required,
                }),
            )
        }
    };
    schemas.entry(id).or_insert(definition);
    json!({ "allOf": [{ "$ref": format!("#/components/schemas/{id}") }] })
}
