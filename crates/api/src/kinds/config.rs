//! What pods are configured with: ConfigMaps, Secrets and ServiceAccounts.

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::{ConfigMap, Secret, ServiceAccount};

use super::{cells, resource};
use crate::validation::{Checks, names};
use crate::{Api, Columns, Entries, Items, Kind, Status, Strategy, Text};

const IMMUTABLE: &str = "field is immutable when `immutable` is set";

pub static CONFIG_MAP: Kind = Kind::typed::<ConfigMap>(
    &["cm"],
    Columns {
        headings: "NAME,DATA,AGE",
        cells: |object, now| {
            cells(object, now, |map: &ConfigMap| {
                [(map.data.entries().len() + map.binary_data.entries().len()).to_string()]
            })
        },
    },
);
resource!(ConfigMap, CONFIG_MAP);

impl Strategy for ConfigMap {
    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        let old = old.map(|old| (old.immutable, &old.data));
        validate_frozen((self.immutable, &self.data), old, checks);
        validate_keys(self.data.entries().keys(), checks);
    }
}

pub static SECRET: Kind = Kind::typed::<Secret>(
    &[],
    Columns {
        headings: "NAME,TYPE,DATA,AGE",
        cells: |object, now| {
            cells(object, now, |secret: &Secret| {
                [secret.type_.text().into(), secret.data.entries().len().to_string()]
            })
        },
    },
)
.selectable_by(&["type"]);
resource!(Secret, SECRET);

impl Strategy for Secret {
    /// `stringData` is a way to write, and is never stored.
    fn admit(&mut self, _old: Option<&Self>, _api: &Api) -> Result<(), Status> {
        for (key, text) in self.string_data.take().unwrap_or_default() {
            self.data.get_or_insert_default().insert(key, ByteString(text.into()));
        }
        Ok(())
    }

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        checks.immutable("type", &self.type_, old.map(|old| &old.type_));
        let old = old.map(|old| (old.immutable, &old.data));
        validate_frozen((self.immutable, &self.data), old, checks);
        validate_keys(self.data.entries().keys(), checks);
    }
}

pub static SERVICE_ACCOUNT: Kind = Kind::typed::<ServiceAccount>(
    &["sa"],
    Columns {
        headings: "NAME,SECRETS,AGE",
        cells: |object, now| {
            cells(object, now, |account: &ServiceAccount| {
                [account.secrets.items().len().to_string()]
            })
        },
    },
);
resource!(ServiceAccount, SERVICE_ACCOUNT);

impl Strategy for ServiceAccount {}

/// Each is `immutable` with the data.
fn validate_frozen<T: PartialEq>(
    new: (Option<bool>, T),
    old: Option<(Option<bool>, T)>,
    checks: &mut Checks,
) {
    let Some(old) = old.filter(|old| old.0 == Some(true)) else { return };
    for (path, is_changed) in [("immutable", new.0 != old.0), ("data", new.1 != old.1)] {
        if is_changed {
            checks.forbidden(path, IMMUTABLE);
        }
    }
}

fn validate_keys<'a>(keys: impl Iterator<Item = &'a String>, checks: &mut Checks) {
    keys.for_each(|key| checks.name(format_args!("data[{key}]"), key, names::config_key));
}
