//! What the API server fills in. Defaults belong to a struct, wherever in a kind it appears.

use serde_json::{Map, Value, json};

use super::schema::Shape;
use super::{Text, kinds::ImageName};

pub fn apply(shape: &Shape, json: &mut Value) {
    shape.each_struct(json, &|definition, fields| {
        if let Value::Object(defaults) = defaults_of(&definition.name, fields) {
            for (name, value) in defaults.into_iter().filter(|(_, value)| !value.is_null()) {
                fields.entry(name).or_insert(value);
            }
        }
    });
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
        "DeploymentStrategy" => {
            let rolls = matches!(given("type").text(), "" | "RollingUpdate");
            json!({ "type": "RollingUpdate", "rollingUpdate": rolls.then(Map::new) })
        }
        "RollingUpdateDeployment" => json!({ "maxSurge": "25%", "maxUnavailable": "25%" }),
        "ReplicaSetSpec" => json!({ "replicas": 1, "selector": missing_selector() }),
        "StatefulSetSpec" => json!({ "replicas": 1 }),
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
            json!({ "timeoutSeconds": 1, "periodSeconds": 10, "successThreshold": 1, "failureThreshold": 3 })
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
