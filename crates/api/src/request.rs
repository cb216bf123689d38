//! Requests from outside the control plane. They carry JSON, which may be anything at all.

use serde_json::{Value, json};

use super::admission::{Attributes, Operation};
use super::authorization::Access;
use super::managers::Managers;
use super::patch::Patch;
use super::strategy::Body;
use super::validation::Checks;
use super::write::Writer;
use super::{
    Api, Applied, Columns, DeleteOptions, FieldError, Key, Kind, Meta, Object, Problem, Reason,
    Selector, Status, Text, User, defaults, kinds, schema,
};

/// etcd's limit on one object is half of this.
pub const MAX_BODY_BYTES: usize = 3 << 20;

#[derive(Clone, Debug)]
pub struct Request {
    pub user: User,
    /// The name is empty when the server is to generate one.
    pub key: Key,
    pub verb: Verb,
    pub validation: FieldValidation,
}

#[derive(Clone, Debug)]
pub enum Verb {
    Create(Value),
    Replace(Part, Value),
    Patch(Part, Patch),
    Apply(Part, Applied),
    Delete(DeleteOptions),
    Evict(DeleteOptions),
}

/// The object itself, or one of its subresources.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Whole,
    Status,
    Scale,
    /// Of a pod. Only `spec.ephemeralContainers` is taken from the request.
    EphemeralContainers,
}

/// What to do about fields that the kind does not have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldValidation {
    Strict,
    Warn,
    Ignore,
}

#[derive(Debug)]
pub struct Reply {
    pub object: Object,
    pub warnings: Vec<String>,
}

impl Request {
    /// With strict field validation, as kubectl and controllers send it.
    pub fn new(user: User, key: Key, verb: Verb) -> Self {
        Self { user, key, verb, validation: FieldValidation::Strict }
    }
}

impl Part {
    pub fn name(self) -> &'static str {
        match self {
            Part::Whole => "",
            Part::Status => "status",
            Part::Scale => "scale",
            Part::EphemeralContainers => "ephemeralcontainers",
        }
    }

    pub fn called(name: &str) -> Option<Self> {
        let all = [Part::Whole, Part::Status, Part::Scale, Part::EphemeralContainers];
        all.into_iter().find(|part| part.name() == name)
    }
}

impl Verb {
    pub fn method(&self) -> &'static str {
        match self {
            Verb::Create(_) | Verb::Evict(_) => "POST",
            Verb::Replace(..) => "PUT",
            Verb::Patch(..) | Verb::Apply(..) => "PATCH",
            Verb::Delete(_) => "DELETE",
        }
    }

    /// As RBAC calls it.
    fn name(&self) -> &'static str {
        match self {
            Verb::Create(_) | Verb::Evict(_) => "create",
            Verb::Replace(..) => "update",
            Verb::Patch(..) | Verb::Apply(..) => "patch",
            Verb::Delete(_) => "delete",
        }
    }

    /// Such as `scale`, or nothing.
    pub fn subresource(&self) -> &'static str {
        match self {
            Verb::Evict(_) => "eviction",
            Verb::Replace(part, _) | Verb::Patch(part, _) | Verb::Apply(part, _) => part.name(),
            Verb::Create(_) | Verb::Delete(_) => "",
        }
    }
}

impl Api {
    /// Nothing is stored, so the object keeps the version that it had.
    pub fn dry_run(&self, request: &Request) -> Result<Reply, Status> {
        let mut reply = self.clone().handle(request)?;
        let stored = self.store().object(reply.object.key());
        reply.object.body_mut().set_resource_version(stored.and_then(Meta::resource_version));
        Ok(reply)
    }

    pub fn handle(&mut self, request: &Request) -> Result<Reply, Status> {
        if !self.is_reachable {
            return Err(Status::unreachable());
        }
        let mut warnings = Vec::new();
        if request.key.kind.is_custom()
            && !self.store().kinds().any(|kind| kind == request.key.kind)
        {
            return Err(Status::no_such_endpoint());
        }
        let Request { user, key, .. } = request;
        // A new object's name is in the body, where authorization does not look.
        let named = if matches!(request.verb, Verb::Create(_)) { &key.with_name("") } else { key };
        Access::to(request.verb.name(), named)
            .of(request.verb.subresource())
            .check(user, self.store())?;
        let old = self.store().object(key).cloned();
        let object = match &request.verb {
            Verb::Create(json) => {
                let mut body = decode(request, json.clone(), &mut warnings)?;
                body.meta_mut().managed_fields = None;
                self.create_body(Writer::of(user, Part::Whole), key.kind, body)?
            }
            Verb::Replace(part, json) => self.write(request, *part, json.clone(), &mut warnings)?,
            Verb::Patch(part, patch) => {
                let object = self.get(key)?;
                let mut json = match part {
                    Part::Scale => scale_of(object)?,
                    _ if patch.json().to_string().contains("managedFields") => {
                        object.to_json_with_managers()
                    }
                    _ => object.to_json(),
                };
                patch.apply(key.kind.shape(), &mut json)?;
                self.write(request, *part, json, &mut warnings)?
            }
            Verb::Apply(part, applied) => self.apply(request, *part, applied, &mut warnings)?,
            Verb::Delete(options) => self.delete(user, key, options)?,
            Verb::Evict(options) => {
                self.authorize(user, Operation::Evict, key)?;
                self.evict(key, options)?
            }
        };
        warnings.extend(key.kind.deprecation.map(String::from));
        warnings.extend((object.kind().warnings)(&object, old.as_ref()));
        if matches!(request.verb.subresource(), "" | "ephemeralcontainers")
            && !matches!(request.verb, Verb::Delete(_))
        {
            let operation = if old.is_some() { Operation::Update } else { Operation::Create };
            let request = Attributes { user, operation, key, old: old.as_ref() };
            warnings.extend(
                self.admission.iter().flat_map(|plugin| plugin.warnings(&request, &object, self)),
            );
        }
        Ok(Reply { object, warnings })
    }

    fn write(
        &mut self,
        request: &Request,
        part: Part,
        mut json: Value,
        warnings: &mut Vec<String>,
    ) -> Result<Object, Status> {
        let Request { user, key, .. } = request;
        if part == Part::Scale {
            let object = self.get(key)?;
            scale_of(object)?;
            let scale = std::mem::replace(&mut json, object.to_json());
            json["metadata"]["resourceVersion"] = scale["metadata"]["resourceVersion"].clone();
            match &scale["spec"] {
                Value::Null | Value::Object(_) => {
                    let replicas = scale["spec"].get("replicas").cloned().unwrap_or(0.into());
                    let [pointer, _] = scale_pointers(key.kind);
                    json_patch::merge(
                        &mut json,
                        &pointer[1..]
                            .rsplit('/')
                            .fold(replicas, |inner, name| json!({ name: inner })),
                    );
                }
                // Left for decoding to refuse.
                malformed => json["spec"] = malformed.clone(),
            }
        }
        if part == Part::Status && key.kind.pod_spec.is_some() {
            check_counts(key, &json["status"])?;
        }
        if key.kind.namespaced
            && !["", &key.namespace].contains(&json["metadata"]["namespace"].text())
        {
            let why = "the namespace of the provided object does not match the namespace sent on the request";
            return Err(Status::new(Reason::BadRequest, why));
        }
        let mut body = decode(request, json, warnings)?;
        if body.name() != &*key.name {
            let (sent, asked) = (body.name(), &key.name);
            let why = format!(
                "the name of the object ({sent}) does not match the name on the URL ({asked})"
            );
            return Err(Status::new(Reason::BadRequest, why));
        }
        // A client may rewrite the managers. One that only sends back what it read changes nothing by that.
        let sent = body.meta_mut().managed_fields.take().filter(|_| part == Part::Whole);
        let stored = self.get(key)?;
        let is_news = |sent: &Vec<_>| {
            stored.to_json_with_managers()["metadata"]["managedFields"] != json!(sent)
        };
        let managers = sent.filter(is_news).map(|sent| {
            let stored = stored.clone().managed_by(Managers::of(&sent));
            Managers::after_update(key.kind, Some(&stored), body.as_ref(), user, part, self.now())
        });
        self.update_part(Writer { user, part, managers }, key, body)
    }
}

/// Every number at the top of a workload's status is a count.
pub(crate) fn check_counts(key: &Key, status: &Value) -> Result<(), Status> {
    let mut checks = Checks::default();
    for (name, count) in status.as_object().into_iter().flatten() {
        checks.not_negative(format!("status.{name}"), count.as_i64());
    }
    checks.verdict(key)
}

/// The `scale` subresource, which looks the same for every kind that has a replica count.
pub fn scale_of(object: &Object) -> Result<Value, Status> {
    if !object.kind().scalable {
        return Err(Status::no_such_endpoint());
    }
    let (json, meta) = (object.to_json(), object.meta());
    let selector = match object.kind().rules {
        Some(rules) => json
            .pointer(&rules.scale_pointer("labelSelectorPath"))
            .and_then(Value::as_str)
            .map(String::from),
        None => kinds::selector_of(object).as_ref().map(Selector::to_string),
    };
    let [wanted, seen] =
        scale_pointers(object.kind()).map(|pointer| json.pointer(&pointer).and_then(Value::as_i64));
    let replicas = wanted.filter(|&replicas| replicas != 0);
    Ok(json!({
        "apiVersion": "autoscaling/v1",
        "kind": "Scale",
        "metadata": {
            "creationTimestamp": meta.creation_timestamp,
            "name": meta.name,
            "namespace": meta.namespace,
            "resourceVersion": meta.resource_version,
            "uid": meta.uid,
        },
        "spec": replicas.map_or(json!({}), |replicas| json!({ "replicas": replicas })),
        "status": { "replicas": seen.unwrap_or(0), "selector": selector },
    }))
}

pub static SCALE_COLUMNS: Columns = Columns {
    headings: "NAME,DESIRED,AVAILABLE,AGE",
    cells: |object, now| {
        let scale = scale_of(object).unwrap_or_default();
        let count = |part: &str| scale[part]["replicas"].as_i64().unwrap_or(0).to_string();
        vec![object.name().into(), count("spec"), count("status"), kinds::age(object, now)]
    },
};

/// Where a kind keeps the replicas that it wants, and those that it has.
pub(crate) fn scale_pointers(kind: &Kind) -> [String; 2] {
    [("specReplicasPath", "/spec/replicas"), ("statusReplicasPath", "/status/replicas")].map(
        |(name, usual)| {
            kind.rules
                .map(|rules| rules.scale_pointer(name))
                .filter(|pointer| pointer.starts_with('/'))
                .unwrap_or(usual.into())
        },
    )
}

/// The one place where JSON becomes an object: checked, then defaulted, then typed.
pub(crate) fn decode(
    request: &Request,
    mut json: Value,
    warnings: &mut Vec<String>,
) -> Result<Box<dyn Body>, Status> {
    let kind = request.key.kind;
    if json.to_string().len() > MAX_BODY_BYTES {
        return Err(Status::new(
            Reason::Unknown,
            format!("Request entity too large: limit is {MAX_BODY_BYTES}"),
        ));
    }
    let sent_kind = json["kind"].text().to_owned();
    let refuse = |why: String, causes| undecodable(request, &sent_kind, &why, causes);
    if sent_kind != kind.name || json["apiVersion"] != kind.api_version {
        let version = json["apiVersion"].text();
        let why = format!(
            "no kind {sent_kind:?} is registered for version {version:?} in scheme \"pkg/api/legacyscheme/scheme.go:30\""
        );
        return Err(refuse(why, Vec::new()));
    }
    let problems = schema::check(kind.shape(), &mut json);
    let (unknown, fatal): (Vec<_>, Vec<_>) =
        problems.into_iter().partition(|error| matches!(error.problem, Problem::Unknown { .. }));
    // A custom resource is held to its schema later, and in other words.
    if let Some(first) =
        fatal.into_iter().find(|error| !kind.is_custom() || error.path.starts_with("metadata"))
    {
        return Err(refuse(first.to_string(), vec![first]));
    }
    let listed: Vec<String> = unknown.iter().map(ToString::to_string).collect();
    match request.validation {
        FieldValidation::Strict if !listed.is_empty() => {
            return Err(refuse(format!("strict decoding error: {}", listed.join(", ")), unknown));
        }
        FieldValidation::Warn => warnings.extend(listed),
        _ => {}
    }
    schema::omit_empty(kind.shape(), &mut json);
    defaults::apply(kind, &mut json);
    if let Some(rules) = kind.rules {
        rules.apply_defaults(&mut json);
    }
    json["metadata"]["namespace"] = request.key.namespace.as_str().into();
    (kind.decode)(kind, json).map_err(|error| refuse(error.to_string(), Vec::new()))
}

fn undecodable(request: &Request, sent_kind: &str, why: &str, causes: Vec<FieldError>) -> Status {
    let kind = request.key.kind;
    let (reason, message) = match &request.verb {
        Verb::Patch(_, patch) => {
            let why = match (patch, causes.first().map(|cause| &cause.problem)) {
                (Patch::Strategic(_), Some(Problem::Type { found, wanted, .. })) => {
                    conversion_error(found, wanted)
                }
                _ => why.to_owned(),
            };
            let patch = serde_json::to_string(&schema::go_value(patch.json())).unwrap_or_default();
            (Reason::Invalid, format!(" \"\" is invalid: patch: Invalid value: {patch}: {why}"))
        }
        _ => {
            let (version, name) = (kind.version(), kind.name);
            (
                Reason::BadRequest,
                format!("{sent_kind} in version {version:?} cannot be handled as a {name}: {why}"),
            )
        }
    };
    Status { causes, ..Status::new(reason, message) }
}

/// A strategic patch takes another road into Go's structs, and fails in other words.
fn conversion_error(found: &str, wanted: &str) -> String {
    match (found, wanted) {
        ("number", "string") => "cannot convert int64 to string".into(),
        ("object", _) if wanted.starts_with("[]") => "cannot restore slice from map".into(),
        (_, _) if wanted.starts_with("[]") => format!("cannot restore slice from {found}"),
        _ => format!("unrecognized type: {wanted}"),
    }
}
