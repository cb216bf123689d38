//! The rules for a Job's spec, which a CronJob's template must meet too.

use k8s_openapi::api::batch::v1::{
    JobSpec, PodFailurePolicyOnExitCodesRequirement, PodFailurePolicyRule, SuccessPolicy,
};

use super::indexes::parse_indexes;
use crate::internal_form::quoted;
use crate::validation::{self, Checks};
use crate::{Items, Selector, Text};

const NEEDS_INDEXES: &str = "requires indexed completion mode";

pub fn spec(spec: &JobSpec, checks: &mut Checks) {
    checks.not_negative("spec.parallelism", spec.parallelism);
    checks.not_negative("spec.completions", spec.completions);
    checks.not_negative("spec.activeDeadlineSeconds", spec.active_deadline_seconds);
    checks.not_negative("spec.backoffLimit", spec.backoff_limit);
    checks.not_negative("spec.ttlSecondsAfterFinished", spec.ttl_seconds_after_finished);
    if let Some(mode) = &spec.completion_mode {
        checks.one_of("spec.completionMode", mode, &["NonIndexed", "Indexed"]);
    }
    indexes(spec, checks);
    for (index, rule) in spec.pod_failure_policy.iter().flat_map(|it| &it.rules).enumerate() {
        failure_rule(rule, spec, &format!("spec.podFailurePolicy.rules[{index}]"), checks);
    }
    spec.success_policy.iter().for_each(|policy| success_policy(policy, spec, checks));
    if let Some(policy) = &spec.pod_replacement_policy {
        let all = ["Failed", "TerminatingOrFailed"];
        checks.one_of(
            "spec.podReplacementPolicy",
            policy,
            &all[..if spec.pod_failure_policy.is_some() { 1 } else { 2 }],
        );
    }
    validation::template(
        &spec.selector.as_ref().map(Selector::of).unwrap_or_default(),
        &spec.template,
        checks,
    );
    let path = "spec.template.spec.restartPolicy";
    match spec.template.spec.as_ref().map(|pod| pod.restart_policy.text()) {
        Some(policy @ "OnFailure") if spec.pod_failure_policy.is_some() => {
            checks.invalid(
                path,
                policy,
                r#"only "Never" is supported when podFailurePolicy is specified"#,
            );
        }
        None | Some("OnFailure" | "Never") => {}
        Some(_) => checks.add(path, r#"Required value: valid values: "OnFailure", "Never""#),
    }
}

fn indexes(spec: &JobSpec, checks: &mut Checks) {
    let limits = [
        ("spec.backoffLimitPerIndex", spec.backoff_limit_per_index),
        ("spec.maxFailedIndexes", spec.max_failed_indexes),
    ];
    limits.into_iter().for_each(|(path, limit)| checks.not_negative(path, limit));
    if spec.max_failed_indexes.is_some() && spec.backoff_limit_per_index.is_none() {
        checks
            .add("spec.backoffLimitPerIndex", "Required value: when maxFailedIndexes is specified");
    }
    if spec.completion_mode.text() != "Indexed" {
        for (path, limit) in limits.into_iter().filter(|(_, limit)| limit.is_some()) {
            checks.invalid(path, &limit, NEEDS_INDEXES);
        }
    } else if spec.completions.is_none() {
        checks.add("spec.completions", "Required value: when completion mode is Indexed");
    } else if spec.max_failed_indexes > spec.completions {
        checks.invalid(
            "spec.maxFailedIndexes",
            &spec.max_failed_indexes,
            "must be less than or equal to completions",
        );
    }
}

fn failure_rule(rule: &PodFailurePolicyRule, spec: &JobSpec, path: &str, checks: &mut Checks) {
    checks.within(path, |checks| {
        match rule.action.as_str() {
            "" => checks.add(
                "action",
                r#"Required value: valid values: ["Count" "FailIndex" "FailJob" "Ignore"]"#,
            ),
            action @ "FailIndex" if spec.backoff_limit_per_index.is_none() => {
                checks.invalid("action", action, "requires the backoffLimitPerIndex to be set");
            }
            action => checks.one_of("action", action, &["Count", "FailIndex", "FailJob", "Ignore"]),
        }
        if let Some(codes) = &rule.on_exit_codes {
            checks.within("onExitCodes", |checks| exit_codes(codes, spec, checks));
        }
        for (index, pattern) in rule.on_pod_conditions.items().iter().enumerate() {
            checks.one_of(
                format!("onPodConditions[{index}].status"),
                &pattern.status,
                &["False", "True", "Unknown"],
            );
        }
    });
    match (&rule.on_exit_codes, &rule.on_pod_conditions) {
        (Some(_), Some(_)) => checks.add(
            path,
            "Invalid value: specifying both OnExitCodes and OnPodConditions is not supported",
        ),
        (None, None) => checks.add(
            path,
            "Invalid value: specifying one of OnExitCodes and OnPodConditions is required",
        ),
        _ => {}
    }
}

fn exit_codes(codes: &PodFailurePolicyOnExitCodesRequirement, spec: &JobSpec, checks: &mut Checks) {
    checks.one_of("operator", &codes.operator, &["In", "NotIn"]);
    let mut containers = spec
        .template
        .spec
        .iter()
        .flat_map(|it| it.containers.iter().chain(it.init_containers.items()));
    if let Some(name) =
        codes.container_name.as_ref().filter(|name| !containers.any(|it| it.name == **name))
    {
        checks.invalid(
            "containerName",
            name,
            "must be one of the container or initContainer names in the pod template",
        );
    }
    if codes.values.is_empty() {
        checks.invalid("values", &codes.values, "at least one value is required");
    }
    for (index, code) in codes.values.iter().enumerate() {
        if *code == 0 && codes.operator == "In" {
            checks.invalid(format!("values[{index}]"), code, "must not be 0 for the In operator");
        } else if codes.values[..index].contains(code) {
            checks.add(format!("values[{index}]"), format!("Duplicate value: {code}"));
        }
    }
    if !codes.values.is_sorted() {
        checks.invalid("values", &codes.values, "must be ordered");
    }
}

fn success_policy(policy: &SuccessPolicy, spec: &JobSpec, checks: &mut Checks) {
    if spec.completion_mode.text() != "Indexed" {
        return checks.add(
            "spec.successPolicy",
            format!("Invalid value: {}: {NEEDS_INDEXES}", quoted("batch.v1.SuccessPolicy", policy)),
        );
    } else if policy.rules.is_empty() {
        checks.add("spec.successPolicy.rules", "Required value: at least one rules must be specified when the successPolicy is specified");
    }
    for (index, rule) in policy.rules.iter().enumerate() {
        let (path, completions) =
            (format!("spec.successPolicy.rules[{index}]"), spec.completions.unwrap_or(0));
        let mut bounds = vec![(completions, "specified completions")];
        match rule.succeeded_indexes.as_ref().map(|text| parse_indexes(text, completions)) {
            Some(Ok(indexes)) => bounds
                .push((indexes.len() as i32, "indexes in the specified succeededIndexes field")),
            Some(Err(why)) => {
                checks.invalid(
                    format!("{path}.succeededIndexes"),
                    &rule.succeeded_indexes,
                    &format!("error parsing succeededIndexes: {why}"),
                );
            }
            None if rule.succeeded_count.is_none() => {
                checks.add(&path, "Required value: at least one of succeededCount or succeededIndexes must be specified");
            }
            None => {}
        }
        checks.not_negative(format!("{path}.succeededCount"), rule.succeeded_count);
        for (most, of) in bounds.into_iter().filter(|(most, _)| rule.succeeded_count > Some(*most))
        {
            let why = format!("must be less than or equal to {most} (the number of {of})");
            checks.invalid(format!("{path}.succeededCount"), &rule.succeeded_count, &why);
        }
    }
}
