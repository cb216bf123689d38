//! The shapes of Kubernetes' own types, read from `assets/schemas` as they are needed.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, OnceLock};

use super::{Field, Shape, Struct};

/// A line of the table. It is parsed on first use, because a run needs few of them.
struct Line {
    id: &'static str,
    /// Empty for a type that is not a kind.
    api_version: &'static str,
    json: &'static str,
    shape: OnceLock<Shape>,
}

impl Line {
    fn shape(&self) -> &Shape {
        self.shape.get_or_init(|| parse_struct(self.id, self.json))
    }
}

static LINES: LazyLock<BTreeMap<&str, Line>> = LazyLock::new(|| {
    let split = |line: &'static str| {
        let (id, rest) = line.split_once('\t')?;
        let (kind, json) = rest.split_once('\t')?;
        let (api_version, _) = kind.rsplit_once('/').unwrap_or_default();
        Some((id, Line { id, api_version, json, shape: OnceLock::new() }))
    };
    assets::SCHEMAS.lines().filter_map(split).collect()
});

impl Shape {
    /// The shape of a built-in kind, or of a subresource such as `Scale`.
    pub fn of<T: k8s_openapi::Resource>() -> Shape {
        of_kind(T::API_VERSION, T::KIND).clone()
    }

    /// The shape of a type that is not a kind, by its id in Kubernetes' OpenAPI document.
    pub fn named(id: &str) -> Shape {
        of_type(id)
    }
}

pub(crate) fn of_kind(api_version: &'static str, name: &'static str) -> &'static Shape {
    static KINDS: LazyLock<BTreeMap<(&str, &str), &Line>> = LazyLock::new(|| {
        let kinds = LINES.values().filter(|line| !line.api_version.is_empty());
        kinds.map(|line| ((name_in(line.id), line.api_version), line)).collect()
    });
    KINDS.get(&(name, api_version)).map_or(&Shape::Any, |line| line.shape())
}

fn name_in(id: &str) -> &str {
    id.rsplit('.').next().unwrap_or(id)
}

fn of_type(name: &str) -> Shape {
    if let Some(item) = name.strip_prefix("[]") {
        return Shape::List(of_type(item).into());
    }
    if let Some(entry) = name.strip_prefix("map[string]") {
        return Shape::Map(of_type(entry).into());
    }
    match name {
        "string" => Shape::String,
        "int32" => Shape::Int32,
        "int64" => Shape::Int64,
        "number" => Shape::Number,
        "boolean" => Shape::Bool,
        "bytes" => Shape::Bytes,
        "time" => Shape::Time,
        "quantity" => Shape::Quantity,
        "int-or-string" => Shape::IntOrString,
        id => LINES.get(id).map_or(Shape::Any, |line| line.shape().clone()),
    }
}

fn parse_struct(id: &str, json: &str) -> Shape {
    let (description, fields): (String, Vec<(String, String, bool, String)>) =
        serde_json::from_str(json).expect("the table is generated");
    let fields = fields.into_iter().map(|(name, type_name, required, description)| {
        (name, Field { shape: of_type(&type_name), description, required })
    });
    Shape::Struct(Arc::new(Struct {
        id: id.into(),
        name: name_in(id).into(),
        description,
        fields: fields.collect(),
        keeps_unknown: false,
    }))
}
