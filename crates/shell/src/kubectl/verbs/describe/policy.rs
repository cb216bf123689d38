//! The pages of autoscalers, disruption budgets and quotas.

use serde_json::Value;

use super::{Page, Subject, count, entries, row};
use api::schema::go_value;
use api::{Items, Selector, Text};

pub fn autoscaler(page: &mut Page, subject: &Subject) {
    let (spec, status) = (&subject.json["spec"], &subject.json["status"]);
    let kind = spec["scaleTargetRef"]["kind"].text();
    page.heading(subject);
    page.created(subject);
    row!(
        page,
        "Reference:\t{kind}/{}\nMetrics:\t( current / target )",
        spec["scaleTargetRef"]["name"].text()
    );
    for (index, metric) in spec["metrics"].items().iter().enumerate() {
        let (name, target) = (metric["resource"]["name"].text(), &metric["resource"]["target"]);
        let current = &status["currentMetrics"][index]["resource"]["current"];
        let amount = current["averageValue"].as_str().unwrap_or("<unknown>");
        match (target["averageValue"].as_str(), current["averageUtilization"].as_i64()) {
            (Some(target), _) => row!(page, "  resource {name} on pods:\t{amount} / {target}"),
            (None, percent) => {
                let current =
                    percent.map_or("<unknown>".into(), |percent| format!("{percent}% ({amount})"));
                row!(
                    page,
                    "  resource {name} on pods  (as a percentage of request):\t{current} / {}%",
                    target["averageUtilization"]
                );
            }
        }
    }
    row!(page, "Min replicas:\t{}\nMax replicas:\t{}", spec["minReplicas"], spec["maxReplicas"]);
    if spec["behavior"].is_object() {
        row!(page, "Behavior:");
        rules(page, "Scale Up", &spec["behavior"]["scaleUp"]);
        rules(page, "Scale Down", &spec["behavior"]["scaleDown"]);
    }
    row!(
        page,
        "{kind} pods:\t{} current / {} desired",
        count(&status["currentReplicas"]),
        count(&status["desiredReplicas"])
    );
    if status["conditions"].is_array() {
        row!(page, "Conditions:\n  Type\tStatus\tReason\tMessage\n  ----\t------\t------\t-------");
    }
    for own in status["conditions"].items() {
        row!(
            page,
            "  {}",
            ["type", "status", "reason", "message"].map(|field| own[field].text()).join("\t")
        );
    }
}

fn rules(page: &mut Page, title: &str, rules: &Value) {
    row!(page, "  {title}:");
    if let Some(window) = rules.get("stabilizationWindowSeconds") {
        row!(page, "    Stabilization Window: {window} seconds");
    }
    row!(page, "    Select Policy: {}\n    Policies:", rules["selectPolicy"].text());
    for own in rules["policies"].items() {
        row!(
            page,
            "      - Type: {}\tValue: {}\tPeriod: {} seconds",
            own["type"].text(),
            own["value"],
            own["periodSeconds"]
        );
    }
}

pub fn budget(page: &mut Page, subject: &Subject) {
    let (spec, status) = (&subject.json["spec"], &subject.json["status"]);
    page.name(subject);
    page.optional("Min available", &spec["minAvailable"]);
    page.optional("Max unavailable", &spec["maxUnavailable"]);
    let selector =
        serde_json::from_value(spec["selector"].clone()).map(|own| Selector::of(&own).to_string());
    row!(page, "Selector:\t{}\nStatus:", selector.unwrap_or("<unset>".into()));
    for (title, field) in [
        ("Allowed disruptions", "disruptionsAllowed"),
        ("Current", "currentHealthy"),
        ("Desired", "desiredHealthy"),
        ("Total", "expectedPods"),
    ] {
        row!(page, "    {title}:\t{}", count(&status[field]));
    }
}

pub fn quota(page: &mut Page, subject: &Subject) {
    page.name(subject);
    row!(page, "Resource\tUsed\tHard\n--------\t----\t----");
    for (name, hard) in entries(&subject.json["status"]["hard"]) {
        row!(page, "{name}\t{}\t{}", go_value(&subject.json["status"]["used"][name]), hard.text());
    }
}
