//! What the API server fills in. Defaults belong to a struct, wherever in a kind it appears.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::schema::Shape;
use super::{Reason, Resource, Status, Text, kinds::ImageName};

pub fn apply(shape: &Shape, json: &mut Value) {
    shape.each_struct(json, &|definition, fields| {
        if let Value::Object(defaults) = defaults_of(&definition.name, fields) {
            add_missing(fields, defaults);
        }
    });
}

/// For a controller that makes an object from nothing, and not from a template that was defaulted.
pub fn defaulted<T: Resource>(mut json: Value) -> Result<T, Status> {
    apply(T::kind().shape(), &mut json);
    decoded(json)
}

/// For JSON that the server has not checked. What does not fit is an error, never an empty object.
pub fn decoded<T: DeserializeOwned>(json: Value) -> Result<T, Status> {
    serde_json::from_value(json)
        .map_err(|error| Status::new(Reason::BadRequest, format!("unable to decode: {error}")))
}

fn defaults_of(name: &str, fields: &mut Map<String, Value>) -> Value {
    let given = |field: &str| fields.get(field).unwrap_or(&Value::Null);
    match name {
        "DeploymentSpec" => json!({
            "replicas": 1,
            "revisionHistoryLimit": 10,
            "progressDeadlineSeconds": 600,
            "selector": missing_selector(),
        }),
        "DeploymentStrategy" | "DaemonSetUpdateStrategy" => {
            let rolls = matches!(given("type").text(), "" | "RollingUpdate");
            json!({ "type": "RollingUpdate", "rollingUpdate": rolls.then(Map::new) })
        }
        "RollingUpdateDeployment" => json!({ "maxSurge": "25%", "maxUnavailable": "25%" }),
        "ReplicaSetSpec" => json!({ "replicas": 1, "selector": missing_selector() }),
        "StatefulSetSpec" => json!({
            "replicas": 1,
            "revisionHistoryLimit": 10,
            "podManagementPolicy": "OrderedReady",
            "persistentVolumeClaimRetentionPolicy": {},
            "selector": missing_selector(),
        }),
        "StatefulSetPersistentVolumeClaimRetentionPolicy" => {
            json!({ "whenDeleted": "Retain", "whenScaled": "Retain" })
        }
        "StatefulSetUpdateStrategy" => {
            json!({ "type": "RollingUpdate", "rollingUpdate": given("type").is_null().then(Map::new) })
        }
        "RollingUpdateStatefulSetStrategy" => json!({ "partition": 0 }),
        "DaemonSetSpec" => json!({ "revisionHistoryLimit": 10, "selector": missing_selector() }),
        "RollingUpdateDaemonSet" => json!({ "maxSurge": 0, "maxUnavailable": 1 }),
        "Job" => {
            fields.entry("spec").and_modify(job_defaults);
            Value::Null
        }
        "HorizontalPodAutoscalerSpec" => {
            let target = json!({ "type": "Utilization", "averageUtilization": 80 });
            json!({
                "minReplicas": 1,
                "metrics": [{ "type": "Resource", "resource": { "name": "cpu", "target": target } }],
            })
        }
        "HorizontalPodAutoscalerBehavior" => {
            let policy = |kind, value| json!({ "type": kind, "value": value, "periodSeconds": 15 });
            let up = json!({
                "stabilizationWindowSeconds": 0,
                "selectPolicy": "Max",
                "policies": [policy("Pods", 4), policy("Percent", 100)],
            });
            let down = json!({ "selectPolicy": "Max", "policies": [policy("Percent", 100)] });
            fill(fields.entry("scaleUp").or_insert(json!({})), up);
            fill(fields.entry("scaleDown").or_insert(json!({})), down);
            Value::Null
        }
        "PersistentVolumeClaimSpec" => json!({ "volumeMode": "Filesystem" }),
        "PersistentVolumeSpec" => {
            json!({ "volumeMode": "Filesystem", "persistentVolumeReclaimPolicy": "Retain" })
        }
        "EndpointPort" => json!({ "protocol": "TCP" }),
        "CustomResourceDefinitionSpec" => json!({ "conversion": { "strategy": "None" } }),
        "CustomResourceDefinitionNames" => {
            json!({
                "singular": given("kind").text().to_lowercase(),
                "listKind": format!("{}List", given("kind").text()),
            })
        }
        "ReplicationController" => {
            let labels = given("spec")["template"]["metadata"]["labels"].clone();
            if let Some(Value::Object(metadata)) =
                fields.get_mut("metadata").filter(|_| !labels.is_null())
            {
                metadata.entry("labels").or_insert(labels);
            }
            Value::Null
        }
        "ReplicationControllerSpec" => {
            json!({ "replicas": 1, "selector": given("template")["metadata"]["labels"] })
        }
        "PodSpec" => {
            let account =
                fields.get("serviceAccountName").or(fields.get("serviceAccount")).cloned();
            fields.remove("serviceAccount");
            json!({
                "dnsPolicy": "ClusterFirst",
                "restartPolicy": "Always",
                "schedulerName": "default-scheduler",
                "securityContext": {},
                "terminationGracePeriodSeconds": 30,
                "serviceAccount": account,
                "serviceAccountName": account,
            })
        }
        "Container" => json!({
            "imagePullPolicy": if ImageName::parse(given("image").text()).is_some_and(|image| image.is_latest()) {
                "Always"
            } else {
                "IfNotPresent"
            },
            "terminationMessagePath": "/dev/termination-log",
            "terminationMessagePolicy": "File",
        }),
        "ContainerPort" => json!({ "protocol": "TCP" }),
        "Probe" => {
            json!({
                "timeoutSeconds": 1,
                "periodSeconds": 10,
                "successThreshold": 1,
                "failureThreshold": 3,
            })
        }
        "HTTPGetAction" => json!({ "path": "/", "scheme": "HTTP" }),
        "GRPCAction" => json!({ "service": "" }),
        "ObjectFieldSelector" => json!({ "apiVersion": "v1" }),
        "ResourceFieldSelector" => json!({ "divisor": "0" }),
        "Volume" if fields.keys().all(|field| field == "name") => json!({ "emptyDir": {} }),
        "HostPathVolumeSource" => json!({ "type": "" }),
        "ConfigMapVolumeSource"
        | "SecretVolumeSource"
        | "ProjectedVolumeSource"
        | "DownwardAPIVolumeSource" => {
            json!({ "defaultMode": 0o644 })
        }
        "Secret" => json!({ "type": "Opaque" }),
        "ServiceSpec" => json!({ "type": "ClusterIP", "sessionAffinity": "None" }),
        "ServicePort" => json!({ "protocol": "TCP", "targetPort": given("port") }),
        "StorageClass" => json!({ "reclaimPolicy": "Delete", "volumeBindingMode": "Immediate" }),
        "PriorityClass" => json!({ "preemptionPolicy": "PreemptLowerPriority" }),
        _ => Value::Null,
    }
}

/// Lets validation tell no selector from an empty one. No other empty list survives decoding.
fn missing_selector() -> Value {
    json!({ "matchExpressions": [] })
}

fn fill(target: &mut Value, defaults: Value) {
    if let (Value::Object(fields), Value::Object(defaults)) = (target, defaults) {
        add_missing(fields, defaults);
    }
}

fn add_missing(fields: &mut Map<String, Value>, defaults: Map<String, Value>) {
    for (name, value) in defaults.into_iter().filter(|(_, value)| !value.is_null()) {
        fields.entry(name).or_insert(value);
    }
}

/// These are a Job's own, and not those of the template in a CronJob.
fn job_defaults(spec: &mut Value) {
    let defaults = json!({
        "completions": spec["parallelism"].is_null().then_some(1),
        "parallelism": 1,
        "backoffLimit": 6,
        "completionMode": "NonIndexed",
        "manualSelector": false,
        "suspend": false,
        "podReplacementPolicy": if spec["podFailurePolicy"].is_null() { "TerminatingOrFailed" } else { "Failed" },
    });
    fill(spec, defaults);
}

#[test]
fn what_cannot_be_decoded_is_an_error_and_not_an_empty_object() {
    let pod = defaulted::<k8s_openapi::api::core::v1::Pod>(json!({ "spec": { "containers": 3 } }));
    assert!(pod.is_err_and(|status| status.message.contains("invalid type: integer `3`")));
}
