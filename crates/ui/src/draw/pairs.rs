//! Which field of the spec goes beside which field of the status, and the gap between them.

mod others;
mod pod;
mod workload;

use k8s_openapi::api::core::v1::Pod;
use serde_json::Value;

pub use others::HIDDEN;

use api::Object;
use api::schema::go_value;
use api::yaml;
use engine::timeline::View;
use text::{Language, Message};

pub struct Pair {
    pub spec: Field,
    pub status: Field,
    pub gap: Option<Message>,
}

/// A field in one line, and as YAML for when there is room.
#[derive(Default)]
pub struct Field {
    pub brief: String,
    pub yaml: String,
    /// A sentence that stands in the place of a field.
    remark: Option<Message>,
}

impl Field {
    pub fn text(&self, as_yaml: bool, language: Language) -> String {
        match &self.remark {
            Some(words) => words.text(language),
            None if as_yaml => self.yaml.clone(),
            None => self.brief.clone(),
        }
    }

    /// How many it takes as YAML.
    pub fn rows(&self) -> usize {
        self.yaml.lines().count().max(self.remark.is_some().into())
    }

    fn new(name: &str, value: impl std::fmt::Display) -> Self {
        Self { brief: format!("{name}: {value}"), yaml: format!("{name}: {value}"), remark: None }
    }

    /// The field of that name in `part`.
    fn of(part: &Value, name: &str) -> Self {
        match &part[name] {
            Value::Null => Self::new(name, "<none>"),
            Value::String(text) => Self::new(name, text),
            whole @ (Value::Array(_) | Value::Object(_)) => {
                Self::new(name, whole).in_full(serde_json::json!({ name: whole }))
            }
            other => Self::new(name, go_value(other)),
        }
    }

    /// Kubernetes leaves out a count of zero.
    fn count(part: &Value, name: &str) -> Self {
        Self::new(name, part[name].as_i64().unwrap_or(0))
    }

    fn in_full(self, json: Value) -> Self {
        Self { yaml: yaml::write(&json), ..self }
    }
}

fn pair(spec: Field, status: Field, gap: Option<Message>) -> Pair {
    Pair { spec, status, gap }
}

/// `reveal_key` is for when the person has asked to see them.
/// A Secret's values are hidden if a `reveal_key` is named, which the person can press to see them.
pub fn pairs(object: &Object, view: View, reveal_key: Option<&str>) -> Vec<Pair> {
    let json = object.json();
    if let Some(pod) = object.typed::<Pod>() {
        return pod::pairs(pod, json);
    }
    match object.kind().name {
        "Deployment" | "ReplicaSet" | "ReplicationController" | "StatefulSet" => {
            workload::replicated(object, json)
        }
        "DaemonSet" => workload::daemon_set(object, json),
        "Job" => workload::job(object, json),
        "Service" => others::service(object, json, view),
        "Node" => others::node(object, json, view),
        "HorizontalPodAutoscaler" => others::autoscaler(json),
        "PodDisruptionBudget" => others::budget(object, json),
        "ResourceQuota" => others::quota(json),
        "PersistentVolumeClaim" => others::claim(json),
        "ConfigMap" | "Secret" => others::config(object, view, reveal_key),
        _ => others::any(object, json),
    }
}

/// Without the registry and the folders, which crowd out the tag.
pub fn short_image(image: &str) -> &str {
    image.rsplit('/').next().unwrap_or(image)
}
