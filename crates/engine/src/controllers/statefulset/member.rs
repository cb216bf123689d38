//! One pod of a StatefulSet, with its identity and its claims.

use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::PersistentVolumeClaim;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;

use crate::controllers::history::Revision;
use crate::controllers::ownership::controller_reference;
use crate::controllers::pod_control::{add_labels, pod_from_template};
use crate::informer::EventType::{Normal, Warning};
use crate::informer::Pass;
use api::kinds::{REVISION_HASH, Spec, mount_claims};
use api::{DeleteOptions, Entries, Items, Key, Meta, Object, Pod, Resource, Status, Text};
use text::{Message, msg};

/// A claim that is already there is used again, and that is how the data outlives the pod.
pub fn create(
    pass: &mut Pass,
    set: &StatefulSet,
    ordinal: i32,
    revision: &Revision,
) -> Result<(), Status> {
    let (spec, name) = (set.spec(), format!("{}-{ordinal}", set.name()));
    pass.compare(msg!("statefulset.missing", pod = name));
    for mut claim in spec.volume_claim_templates.items().iter().cloned() {
        let claim_name = format!("{}-{name}", claim.name());
        match pass.live().find::<PersistentVolumeClaim>(set.namespace(), &claim_name) {
            Some(old) if old.is_being_deleted() => {
                return report(
                    pass,
                    set,
                    "create",
                    &name,
                    Err(Status::conflict(&Key::of(old), "it is being deleted")),
                );
            }
            Some(_) => continue,
            None => {}
        }
        (claim.metadata.name, claim.metadata.namespace) =
            (Some(claim_name.clone()), Some(set.namespace().into()));
        claim
            .metadata
            .labels
            .get_or_insert_default()
            .extend(spec.selector.match_labels.entries().clone());
        claim.metadata.owner_references = claim_owner(set, None).map(|owner| vec![owner]);
        if let refused @ Err(_) = pass.create(claim, None) {
            return report(pass, set, "create", &name, refused);
        }
        pass.event(
            set,
            Normal,
            "SuccessfulCreate",
            format!("create Claim {claim_name} Pod {name} in StatefulSet {} success", set.name()),
        );
    }

    let mut pod = pod_from_template(set, revision.template.clone());
    pod.metadata.name = Some(name.clone());
    let labels = [
        (REVISION_HASH, revision.name.clone()),
        ("statefulset.kubernetes.io/pod-name", name.clone()),
        ("apps.kubernetes.io/pod-index", ordinal.to_string()),
    ];
    add_labels(&mut pod, labels);
    let pod_spec = pod.spec.get_or_insert_default();
    (pod_spec.hostname, pod_spec.subdomain) = (Some(name.clone()), spec.service_name.clone());
    mount_claims(pod_spec, spec, &name);
    let created =
        pass.create(pod, Some(msg!("statefulset.create", pod = name, revision = revision.number)));
    report(pass, set, "create", &name, created)
}

pub fn delete(pass: &mut Pass, set: &StatefulSet, pod: &Pod, why: Message) -> Result<(), Status> {
    let options = DeleteOptions { uid: Some(pod.uid().into()), ..Default::default() };
    let deleted = pass.delete(&Key::of(pod), &options, msg!("pod.delete", pod = pod.name(), why));
    report(pass, set, "delete", pod.name(), deleted)
}

/// Who a claim should go with, by the retention policy. `condemned` is a pod that is being scaled away.
fn claim_owner(set: &StatefulSet, condemned: Option<&Pod>) -> Option<OwnerReference> {
    let policy = set.spec().persistent_volume_claim_retention_policy.as_ref()?;
    let with_pod =
        condemned.filter(|_| policy.when_scaled.text() == "Delete").map(controller_reference);
    with_pod.or((policy.when_deleted.text() == "Delete").then(|| controller_reference(set)))
}

/// The controller never deletes a claim. It gives it an owner, and the garbage collector does the rest.
pub fn update_claim_owners(
    pass: &mut Pass,
    set: &StatefulSet,
    pod: &Pod,
    is_condemned: bool,
) -> Result<(), Status> {
    let owner = claim_owner(set, is_condemned.then_some(pod));
    for template in set.spec().volume_claim_templates.items() {
        let key = Key::new(
            PersistentVolumeClaim::kind(),
            set.namespace(),
            &format!("{}-{}", template.name(), pod.name()),
        );
        let Some(claim) =
            pass.live().object(&key).filter(|claim| claim.controller() != owner.as_ref()).cloned()
        else {
            continue;
        };
        let updated = pass.patch_meta(
            &key,
            claim.uid(),
            msg!("statefulset.retention", claim = key.name),
            |meta| {
                let owners = meta.owner_references.get_or_insert_default();
                owners.retain(|owner| owner.controller != Some(true));
                owners.extend(owner.clone());
            },
        );
        report(pass, set, "update", pod.name(), updated)?;
    }
    Ok(())
}

fn report(
    pass: &mut Pass,
    set: &StatefulSet,
    verb: &str,
    pod: &str,
    result: Result<Object, Status>,
) -> Result<(), Status> {
    let (success, failure) = match verb {
        "create" => ("SuccessfulCreate", "FailedCreate"),
        "update" => ("SuccessfulUpdate", "FailedUpdate"),
        _ => ("SuccessfulDelete", "FailedDelete"),
    };
    let deed = format!("{verb} Pod {pod} in StatefulSet {}", set.name());
    match &result {
        Ok(_) => pass.event(set, Normal, success, format!("{deed} successful")),
        Err(refusal) => {
            pass.event(set, Warning, failure, format!("{deed} failed error: {refusal}"))
        }
    }
    result.map(drop)
}
