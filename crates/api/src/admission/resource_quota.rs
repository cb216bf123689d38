//! Refuses an object that a quota has no room for, and otherwise charges the quota for it.

use k8s_openapi::api::core::v1::{self as core, Container};

use super::{Attributes, Operation, Plugin};
use crate::kinds::{COMPUTE_RESOURCES, Spec, usage};
use crate::{Api, Entries, Items, Meta, Object, Pod, Quantity, Status, User};

#[derive(Debug)]
pub struct ResourceQuota;

impl Plugin for ResourceQuota {
    fn validate(&self, request: &Attributes, new: &Object, api: &mut Api) -> Result<(), Status> {
        let Attributes { operation, key, old, .. } = *request;
        if operation == Operation::Delete {
            return Ok(());
        }
        let mut charged = Vec::new();
        for quota in api.store().within(&key.namespace) {
            charged.extend(charge(quota, new, old).map_err(|why| Status::forbidden(key, why))?);
        }
        for quota in charged {
            // The server is about to refuse a name that is taken.
            if old.is_none() && api.store().object(key).is_some() {
                break;
            }
            // Admission itself writes down what is used, so that two requests cannot both take the last.
            api.update_status(&User::api_server(), quota)?;
        }
        Ok(())
    }
}

/// The quota as it will be once `new` has drawn on it, if it does.
fn charge(
    quota: &core::ResourceQuota,
    new: &Object,
    old: Option<&Object>,
) -> Result<Option<core::ResourceQuota>, String> {
    let (name, mut asked) = (quota.name(), usage(quota, new));
    if let Some(old) = old {
        for (resource, had) in usage(quota, old) {
            asked.entry(resource).and_modify(|amount| *amount = *amount - had);
        }
    } else if let Some(pod) = new.typed().filter(|_| !asked.is_empty()) {
        let missing = unspecified(quota, pod);
        if !missing.is_empty() {
            return Err(format!("failed quota: {name}: must specify {}", missing.join("; ")));
        }
    }
    let (hard, used) = (quota.status().hard.entries(), quota.status().used.entries());
    asked.retain(|resource, amount| amount.millis() > 0 && hard.contains_key(resource));
    if asked.is_empty() {
        return Ok(None);
    }

    let requested = |resource: &str| asked[resource];
    let used = |resource: &str| used.get(resource).map(Quantity::of).unwrap_or_default();
    let limited = |resource: &str| Quantity::of(&hard[resource]);
    let total = |resource: &str| used(resource) + requested(resource);
    let over = Vec::from_iter(asked.keys().filter(|name| total(name).exceeds(limited(name))));
    if !over.is_empty() {
        let list = |amount: &dyn Fn(&str) -> Quantity| {
            Vec::from_iter(over.iter().map(|name| format!("{name}={}", amount(name)))).join(",")
        };
        let (requested, used, limited) = (list(&requested), list(&used), list(&limited));
        return Err(format!(
            "exceeded quota: {name}, requested: {requested}, used: {used}, limited: {limited}"
        ));
    }
    let mut quota = quota.clone();
    let totals = asked.keys().map(|resource| (resource.clone(), total(resource).stored()));
    quota.status.get_or_insert_default().used.get_or_insert_default().extend(totals);
    Ok(Some(quota))
}

/// `requests.cpu for: app`, for each amount that the quota counts and a container leaves open.
fn unspecified(quota: &core::ResourceQuota, pod: &Pod) -> Vec<String> {
    let lacking = |name: &str| {
        let lacks = |container: &&Container| {
            let resources = container.resources.clone().unwrap_or_default();
            let list =
                if name.starts_with("limits") { resources.limits } else { resources.requests };
            !list.entries().contains_key(name.rsplit('.').next().unwrap_or(name))
        };
        let containers = pod.spec().containers.iter().chain(pod.spec().init_containers.items());
        let mut names: Vec<&str> =
            containers.filter(lacks).map(|container| container.name.as_str()).collect();
        names.sort_unstable();
        (!names.is_empty()).then(|| format!("{name} for: {}", names.join(",")))
    };
    COMPUTE_RESOURCES
        .iter()
        .copied()
        .filter(|name| quota.spec().hard.entries().contains_key(*name))
        .filter_map(lacking)
        .collect()
}
