//! `labels`, `commonLabels` and `commonAnnotations`.

use super::file::Kustomization;
use super::resource::{Resource, as_map, extend_at};
use api::Labels;

/// The kinds that have a template, and the paths to its metadata.
const TEMPLATES: [(&str, &str); 3] = [
    (
        "Deployment ReplicaSet ReplicationController DaemonSet StatefulSet Job",
        "spec/template/metadata",
    ),
    ("CronJob", "spec/jobTemplate/metadata"),
    ("CronJob", "spec/jobTemplate/spec/template/metadata"),
];
const CLAIM_TEMPLATES: (&str, &str) = ("StatefulSet", "spec/volumeClaimTemplates[]/metadata");

/// Selectors that are made if they are missing.
const REQUIRED_SELECTORS: [(&str, &str); 2] = [
    ("Service ReplicationController", "spec/selector"),
    ("Deployment ReplicaSet DaemonSet StatefulSet", "spec/selector/matchLabels"),
];
const OPTIONAL_SELECTORS: [(&str, &str); 6] = [
    ("Job PodDisruptionBudget", "spec/selector/matchLabels"),
    ("CronJob", "spec/jobTemplate/spec/selector/matchLabels"),
    (
        "Deployment StatefulSet",
        "spec/template/spec/topologySpreadConstraints/labelSelector/matchLabels",
    ),
    ("NetworkPolicy", "spec/podSelector/matchLabels"),
    ("NetworkPolicy", "spec/ingress/from/podSelector/matchLabels"),
    ("NetworkPolicy", "spec/egress/to/podSelector/matchLabels"),
];
const AFFINITY_TERMS: [&str; 2] = [
    "requiredDuringSchedulingIgnoredDuringExecution",
    "preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm",
];

pub fn add(file: &Kustomization, resource: &mut Resource) {
    for set in &file.labels {
        let in_templates = set.include_templates || set.include_selectors;
        add_labels(resource, &set.pairs, in_templates, set.include_selectors);
    }
    add_labels(resource, &file.common_labels, true, true);
    let annotations = as_map(&file.common_annotations);
    for path in paths(resource, &TEMPLATES).into_iter().chain(["metadata"]) {
        extend_at(&mut resource.json, &format!("{path}/annotations"), true, &annotations);
    }
}

fn add_labels(resource: &mut Resource, labels: &Labels, in_templates: bool, in_selectors: bool) {
    let labels = as_map(labels);
    let mut metadata = vec!["metadata"];
    if in_templates {
        metadata.extend(paths(resource, &TEMPLATES));
        metadata.extend(paths(resource, &[CLAIM_TEMPLATES]));
    }
    for path in metadata {
        extend_at(&mut resource.json, &format!("{path}/labels"), true, &labels);
    }
    if !in_selectors {
        return;
    }
    for (table, creates) in [(&REQUIRED_SELECTORS[..], true), (&OPTIONAL_SELECTORS, false)] {
        for path in paths(resource, table) {
            extend_at(&mut resource.json, path, creates, &labels);
        }
    }
    if matches!(resource.kind(), "Deployment" | "StatefulSet") {
        for affinity in ["podAffinity", "podAntiAffinity"] {
            for terms in AFFINITY_TERMS {
                let path = format!(
                    "spec/template/spec/affinity/{affinity}/{terms}/labelSelector/matchLabels"
                );
                extend_at(&mut resource.json, &path, false, &labels);
            }
        }
    }
}

/// Those of a table's paths that are for the resource's kind.
fn paths(resource: &Resource, table: &[(&str, &'static str)]) -> Vec<&'static str> {
    let applies = |kinds: &str| kinds.split(' ').any(|kind| kind == resource.kind());
    table.iter().filter(|(kinds, _)| applies(kinds)).map(|(_, path)| *path).collect()
}
