//! What may change in the spec of a Job that exists.

use k8s_openapi::api::batch::v1::Job;
use k8s_openapi::api::core::v1::PodTemplateSpec;
use serde::Serialize;

use super::is_indexed;
use crate::internal_form::quoted;
use crate::kinds::Spec;
use crate::kinds::pod::update::copy_choice_of_nodes;
use crate::validation::Checks;

pub fn validate(job: &Job, before: &Job, checks: &mut Checks) {
    let (new, old) = (job.spec(), before.spec());
    if !is_indexed(job) {
        checks.immutable("spec.completions", &new.completions, Some(&old.completions));
    } else if new.completions != old.completions && new.completions != new.parallelism {
        let why = "can only be modified in tandem with spec.parallelism";
        checks.invalid("spec.completions", &new.completions, why);
    }
    checks.immutable("spec.selector", &new.selector, Some(&old.selector));
    let may_be_placed = old.suspend == Some(true) && before.status().start_time.is_none();
    let allowed = may_be_placed.then(|| with_placement_of(&new.template, old.template.clone()));
    let allowed = allowed.as_ref().unwrap_or(&old.template);
    unchanged("template", "core.v1.PodTemplateSpec", [&new.template, allowed], checks);
    checks.immutable("spec.completionMode", &new.completion_mode, Some(&old.completion_mode));
    let policies = [new, old].map(|it| &it.pod_failure_policy);
    unchanged("podFailurePolicy", "batch.v1.PodFailurePolicy", policies, checks);
    let limit = &new.backoff_limit_per_index;
    checks.immutable("spec.backoffLimitPerIndex", limit, Some(&old.backoff_limit_per_index));
    checks.immutable("spec.managedBy", &new.managed_by, Some(&old.managed_by));
    let policies = [new, old].map(|it| &it.success_policy);
    unchanged("successPolicy", "batch.v1.SuccessPolicy", policies, checks);
}

fn unchanged<T: PartialEq + Serialize>(
    field: &str,
    struct_name: &str,
    [new, old]: [&T; 2],
    checks: &mut Checks,
) {
    if new != old {
        let rule = format!("Invalid value: {}: field is immutable", quoted(struct_name, new));
        checks.add(format!("spec.{field}"), rule);
    }
}

/// Where its pods go may change while a Job is suspended, as long as it has never run.
fn with_placement_of(new: &PodTemplateSpec, mut old: PodTemplateSpec) -> PodTemplateSpec {
    if let (Some(new), Some(old)) = (&new.metadata, &mut old.metadata) {
        old.labels.clone_from(&new.labels);
        old.annotations.clone_from(&new.annotations);
    }
    if let (Some(new), Some(old)) = (&new.spec, &mut old.spec) {
        copy_choice_of_nodes(new, old);
        old.tolerations.clone_from(&new.tolerations);
        old.scheduling_gates.clone_from(&new.scheduling_gates);
    }
    old
}
