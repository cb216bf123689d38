//! Keeps in every namespace what its pods rely on: the `default` ServiceAccount, and the cluster's
//! certificate. Upstream has a small controller for each.

use k8s_openapi::api::core::v1::{ConfigMap, Namespace, ServiceAccount};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use super::Definition;
use crate::informer::{Controller, Pass};
use api::{Change, Key, Kind, Meta, Resource, Status, Store};
use text::msg;

const ACCOUNT: &str = "default";
const CERTIFICATE: &str = "kube-root-ca.crt";

const ROOT_CERTIFICATE: &str = "-----BEGIN CERTIFICATE-----
(kubeloop simulates no certificates)
-----END CERTIFICATE-----
";

pub static DEFINITION: Definition = Definition {
    short_name: "accounts",
    ..Definition::new::<ServiceAccountController>("serviceaccount")
};

#[derive(Clone, Debug, Default)]
pub struct ServiceAccountController;

impl Controller for ServiceAccountController {
    fn watches(&self, kind: &'static Kind) -> bool {
        [Namespace::kind(), ServiceAccount::kind(), ConfigMap::kind()].contains(&kind)
    }

    fn handle(&mut self, change: &Change, _cache: &Store) -> Vec<Key> {
        match change.object().key() {
            key if key.is::<Namespace>() => vec![key.clone()],
            key if change.new.is_none() => vec![Key::new(Namespace::kind(), "", &key.namespace)],
            _ => Vec::new(),
        }
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        if pass.cache.object(key).is_none_or(Meta::is_being_deleted) {
            pass.observe(msg!("pass.being-deleted"));
            return Ok(());
        }
        pass.observe(msg!("serviceaccount.needs", name = key.name));
        let named = |name: &str| ObjectMeta {
            name: Some(name.into()),
            namespace: Some(key.name.to_string()),
            ..Default::default()
        };
        if pass.cache.find::<ServiceAccount>(&key.name, ACCOUNT).is_none() {
            pass.create(ServiceAccount { metadata: named(ACCOUNT), ..Default::default() }, None)?;
        }
        if pass.cache.find::<ConfigMap>(&key.name, CERTIFICATE).is_none() {
            let data = [("ca.crt".to_owned(), ROOT_CERTIFICATE.to_owned())];
            pass.create(
                ConfigMap {
                    metadata: named(CERTIFICATE),
                    data: Some(data.into()),
                    ..Default::default()
                },
                None,
            )?;
        }
        Ok(())
    }
}
