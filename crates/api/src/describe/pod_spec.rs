//! The lines that the page of a pod shares with a pod template.

use serde_json::Value;

use super::{Page, count, date, entries, row};
use crate::kinds::or_none;
use crate::schema::go_value;
use crate::{Items, Quantity, Text};

/// Not yet aligned, which is how `rollout history` prints it.
pub fn pod_template(template: &Value) -> String {
    let (mut page, spec) = (Page::default(), &template["spec"]);
    row!(page, "Pod Template:");
    page.labels("  Labels", &template["metadata"]["labels"]);
    if let annotations @ Value::Object(_) = &template["metadata"]["annotations"] {
        page.annotations("  Annotations", annotations);
    }
    page.optional("  Service Account", &spec["serviceAccountName"]);
    containers(&mut page, template, "  ");
    volumes(&mut page, spec, "  ");
    page.optional("  Priority Class Name", &spec["priorityClassName"]);
    placement(&mut page, spec, "  ");
    page.0
}

pub(crate) fn containers(page: &mut Page, pod: &Value, margin: &str) {
    for (title, list, statuses) in [
        ("Init Containers", "initContainers", "initContainerStatuses"),
        ("Containers", "containers", "containerStatuses"),
        ("Ephemeral Containers", "ephemeralContainers", "ephemeralContainerStatuses"),
    ] {
        for (index, spec) in pod["spec"][list].items().iter().enumerate() {
            if index == 0 {
                row!(page, "{margin}{title}:");
            }
            row!(page, "  {margin:.1}{}:", spec["name"].text());
            container(
                page,
                spec,
                pod["status"][statuses]
                    .items()
                    .iter()
                    .find(|status| status["name"] == spec["name"]),
                pod,
            );
        }
    }
}

fn container(page: &mut Page, spec: &Value, status: Option<&Value>, pod: &Value) {
    if let Some(status) = status {
        row!(page, "    Container ID:\t{}", status["containerID"].text());
    }
    row!(page, "    Image:\t{}", spec["image"].text());
    if let Some(status) = status {
        row!(page, "    Image ID:\t{}", status["imageID"].text());
    }
    let ports = spec["ports"].items();
    for (title, field) in [("Port", "containerPort"), ("Host Port", "hostPort")] {
        let port = |port: &Value| {
            let name = port["name"].as_str().map(|name| format!(" ({name})")).unwrap_or_default();
            format!("{}/{}{name}", count(&port[field]), port["protocol"].text())
        };
        row!(
            page,
            "    {title}{}:\t{}",
            if ports.len() > 1 { "s" } else { "" },
            or_none(&ports.iter().map(port).collect::<Vec<_>>().join(", "))
        );
    }
    for (title, words) in [("Command", &spec["command"]), ("Args", &spec["args"])]
        .into_iter()
        .filter(|(_, words)| words.is_array())
    {
        row!(page, "    {title}:");
        for word in words.items().iter().flat_map(|word| word.text().split('\n')) {
            row!(page, "      {word}");
        }
    }
    if let Some(status) = status {
        state(page, "State", &status["state"]);
        if status["lastState"]["terminated"].is_object() {
            state(page, "Last State", &status["lastState"]);
        }
        row!(
            page,
            "    Ready:\t{}\n    Restart Count:\t{}",
            if status["ready"] == true { "True" } else { "False" },
            status["restartCount"]
        );
    }
    for (title, amounts) in
        [("Limits", &spec["resources"]["limits"]), ("Requests", &spec["resources"]["requests"])]
    {
        if amounts.is_object() {
            row!(page, "    {title}:");
        }
        for (name, amount) in entries(amounts) {
            row!(page, "      {name}:\t{}", amount.text());
        }
    }
    for (title, field) in [
        ("Liveness", "livenessProbe"),
        ("Readiness", "readinessProbe"),
        ("Startup", "startupProbe"),
    ] {
        if let Some(settings) = spec.get(field) {
            row!(page, "    {title}:\t{}", probe(settings));
        }
    }
    environment(page, spec, pod);
    let mut mounts = spec["volumeMounts"].items().to_vec();
    mounts.sort_by(|a, b| a["mountPath"].text().cmp(b["mountPath"].text()));
    row!(page, "    Mounts:{}", if mounts.is_empty() { "\t<none>" } else { "" });
    for mount in mounts {
        let within = mount.get("subPath").map(|path| format!(",path={path}")).unwrap_or_default();
        row!(
            page,
            "      {} from {} ({}{within})",
            mount["mountPath"].text(),
            mount["name"].text(),
            if mount["readOnly"] == true { "ro" } else { "rw" }
        );
    }
}

fn state(page: &mut Page, title: &str, state: &Value) {
    let (name, details) =
        entries(state).next().map_or(("waiting", state), |(name, details)| (name, details));
    row!(page, "    {title}:\t{}{}", name[..1].to_uppercase(), &name[1..]);
    page.optional("      Reason", &details["reason"]);
    if name == "terminated" {
        page.optional("      Message", &details["message"]);
        page.optional("      Exit Code", &details["exitCode"]);
    }
    for (title, field) in [("Started", "startedAt"), ("Finished", "finishedAt")] {
        if let Some(stamp) = details.get(field) {
            row!(page, "      {title}:\t{}", date(stamp));
        }
    }
}

fn probe(probe: &Value) -> String {
    let (get, socket) = (&probe["httpGet"], &probe["tcpSocket"]);
    let action = if get.is_object() {
        let (scheme, host) = (get["scheme"].text().to_lowercase(), get["host"].text());
        format!("http-get {scheme}://{host}:{}{}", go_value(&get["port"]), get["path"].text())
    } else if socket.is_object() {
        format!("tcp-socket {}:{}", socket["host"].text(), go_value(&socket["port"]))
    } else if probe["grpc"].is_object() {
        format!("grpc <pod>:{} {}", probe["grpc"]["port"], probe["grpc"]["service"].text())
    } else {
        format!("exec {}", go_value(&probe["exec"]["command"]))
    };
    let [delay, timeout, period, success, failure] = [
        "initialDelaySeconds",
        "timeoutSeconds",
        "periodSeconds",
        "successThreshold",
        "failureThreshold",
    ]
    .map(|name| count(&probe[name]));
    format!(
        "{action} delay={delay}s timeout={timeout}s period={period}s #success={success} #failure={failure}"
    )
}

fn environment(page: &mut Page, spec: &Value, pod: &Value) {
    if spec.get("envFrom").is_some() {
        row!(page, "    Environment Variables from:");
    }
    for from in spec["envFrom"].items() {
        let (kind, source) = from
            .get("secretRef")
            .map_or(("ConfigMap", &from["configMapRef"]), |secret| ("Secret", secret));
        let prefix = from["prefix"]
            .as_str()
            .map(|prefix| format!(" with prefix '{prefix}'"))
            .unwrap_or_default();
        row!(
            page,
            "      {}\t{kind}{prefix}\tOptional: {}",
            source["name"].text(),
            source["optional"] == true
        );
    }
    row!(page, "    Environment:{}", if spec["env"].is_null() { "\t<none>" } else { "" });
    for variable in spec["env"].items() {
        let keyed = |source: &Value, place: &str| {
            format!(
                "<set to the key '{}' {place} '{}'>\tOptional: {}",
                source["key"].text(),
                source["name"].text(),
                source["optional"] == true
            )
        };
        let value = match entries(&variable["valueFrom"])
            .next()
            .map(|(kind, source)| (kind.as_str(), source))
        {
            Some(("configMapKeyRef", source)) => keyed(source, "of config map"),
            Some(("secretKeyRef", source)) => keyed(source, "in secret"),
            Some(("fieldRef", source)) => {
                let path = source["fieldPath"].text();
                format!(
                    "{} (v1:{path})",
                    path.strip_prefix("metadata.")
                        .map_or("", |field| pod["metadata"][field].text())
                )
            }
            Some((_, source)) => resource_field(source, spec),
            None => variable["value"].text().replace('\n', "\n      \t"),
        };
        row!(page, "      {}:\t{value}", variable["name"].text());
    }
}

/// A request or a limit, in units of the divisor and rounded up.
fn resource_field(source: &Value, container: &Value) -> String {
    let resource = source["resource"].text();
    let (list, name) = resource.split_once('.').unwrap_or_default();
    let millis = |amount: &Value| amount.text().parse().map_or(0, Quantity::millis).unsigned_abs();
    let divisor = Some(millis(&source["divisor"])).filter(|&divisor| divisor > 0).unwrap_or(1000);
    match millis(&container["resources"][list][name]).div_ceil(divisor) {
        0 if matches!(resource, "limits.cpu" | "limits.memory") => {
            format!("node allocatable ({resource})")
        }
        amount => format!("{amount} ({resource})"),
    }
}

pub(crate) fn volumes(page: &mut Page, spec: &Value, margin: &str) {
    row!(page, "{margin}Volumes:{}", if spec["volumes"].is_null() { "\t<none>" } else { "" });
    for volume in spec["volumes"].items() {
        row!(page, "  {margin:.1}{}:", volume["name"].text());
        if let Some((kind, source)) = entries(volume).find(|(field, _)| *field != "name") {
            volume_source(page, kind, source);
        }
    }
}

/// What a volume is made of, in a pod or in a PersistentVolume.
pub(crate) fn volume_source(page: &mut Page, kind: &str, source: &Value) {
    let text = |field: &str| source[field].text();
    let (optional, read_only) = (source["optional"] == true, source["readOnly"] == true);
    let details = match kind {
        "emptyDir" => format!(
            "EmptyDir (a temporary directory that shares a pod's lifetime)\nMedium:\t{}\nSizeLimit:\t{}",
            text("medium"),
            source["sizeLimit"].as_str().unwrap_or("<unset>")
        ),
        "configMap" => format!(
            "ConfigMap (a volume populated by a ConfigMap)\nName:\t{}\nOptional:\t{optional}",
            text("name")
        ),
        "secret" => format!(
            "Secret (a volume populated by a Secret)\nSecretName:\t{}\nOptional:\t{optional}",
            text("secretName")
        ),
        "hostPath" => format!(
            "HostPath (bare host directory volume)\nPath:\t{}\nHostPathType:\t{}",
            text("path"),
            text("type")
        ),
        "local" => format!(
            "LocalVolume (a persistent volume backed by local storage on a node)\nPath:\t{}",
            text("path")
        ),
        "nfs" => format!(
            "NFS (an NFS mount that lasts the lifetime of a pod)\nServer:\t{}\nPath:\t{}\nReadOnly:\t{read_only}",
            text("server"),
            text("path")
        ),
        "persistentVolumeClaim" => format!(
            "PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)\nClaimName:\t{}\nReadOnly:\t{read_only}",
            text("claimName")
        ),
        "downwardAPI" => format!(
            "DownwardAPI (a volume populated by information about the pod)\nItems:{}",
            String::from_iter(source["items"].items().iter().map(downward_item))
        ),
        "projected" => {
            let sources = source["sources"].items().iter().flat_map(entries);
            format!(
                "Projected (a volume that contains injected data from multiple sources){}",
                String::from_iter(sources.map(|(kind, source)| projected(kind, source)))
            )
        }
        other => other.into(),
    };
    row!(page, "    Type:\t{}", details.replace('\n', "\n    "));
}

fn downward_item(item: &Value) -> String {
    let field = item["fieldRef"]["fieldPath"].as_str();
    let from = field.unwrap_or(item["resourceFieldRef"]["resource"].text());
    format!("\n  {from} -> {}", item["path"].text())
}

fn projected(kind: &str, source: &Value) -> String {
    let (name, optional) = (source["name"].text(), source["optional"] == true);
    match kind {
        "serviceAccountToken" => {
            format!("\nTokenExpirationSeconds:\t{}", count(&source["expirationSeconds"]))
        }
        "configMap" => format!("\nConfigMapName:\t{name}\nOptional:\t{optional}"),
        "secret" => format!("\nSecretName:\t{name}\nOptional:\t{optional}"),
        _ => "\nDownwardAPI:\ttrue".into(),
    }
}

pub(crate) fn placement(page: &mut Page, spec: &Value, margin: &str) {
    page.labels(&format!("{margin}Node-Selectors"), &spec["nodeSelector"]);
    let mut tolerations = spec["tolerations"].items().to_vec();
    tolerations.sort_by(|a, b| a["key"].text().cmp(b["key"].text()));
    let toleration = |toleration: &Value| {
        let part = |field: &str, before: &str, after: &str| {
            toleration
                .get(field)
                .map(|value| format!("{before}{}{after}", go_value(value)))
                .unwrap_or_default()
        };
        let exists = if toleration["operator"] == "Exists" { " op=Exists" } else { "" };
        [
            part("key", "", ""),
            part("value", "=", ""),
            part("effect", ":", ""),
            exists.into(),
            part("tolerationSeconds", " for ", "s"),
        ]
        .concat()
        .trim()
        .to_owned()
    };
    page.list(&format!("{margin}Tolerations"), tolerations.iter().map(toleration));
}
