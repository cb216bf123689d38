//! Secrets.

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use serde_json::json;

use super::resource;
use super::shared::columns::cells;
use super::shared::config::{self, decoded_size, validate_immutable, validate_keys};
use super::{Known, known};
use crate::defaults::fill;
use crate::describe::{Page, entries, row};
use crate::fields::{Field, HIDDEN, Pair};
use crate::json_error;
use crate::relations::Role;
use crate::validation::Checks;
use crate::{Api, Attach, Columns, Entries, Kind, Meta, Status, Strategy, Subject, Text};

const TOKEN_TYPE: &str = "kubernetes.io/service-account-token";
const ACCOUNT: &str = "kubernetes.io/service-account.name";

const COLUMNS: Columns = Columns {
    headings: "NAME,TYPE,DATA,AGE",
    cells: |object, now| {
        cells(object, now, |secret: &Secret| {
            [secret.type_.text().into(), secret.data.entries().len().to_string()]
        })
    },
};
const KNOWN: &[Known] = &[known("Secret", "data immutable stringData type", "")];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    unsimulated_values: |json| {
        let is_filled_in = json["type"] == TOKEN_TYPE;
        Vec::from_iter(is_filled_in.then(|| format!("the type {TOKEN_TYPE}")))
    },
    defaults: |json| fill(json, "", json!({ "type": "Opaque" })),
    warnings: |secret, _| Vec::from_iter(secret.typed().and_then(crate::warnings::about_secret)),
    selectable: &["type"],
    columns: COLUMNS,
    describe: Some(describe),
    describes_events: false,
    fields: |subject| fields(subject, |_| HIDDEN.into()),
    revealed_fields: Some(|subject| fields(subject, |bytes| String::from_utf8_lossy(bytes).into())),
    role: Some(Role::Value),
    // Even its metadata can hold the values, in kubectl's annotation.
    attach: Attach::Ignore,
    ..Kind::simulated::<Secret>()
};
resource!(Secret, KIND);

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
        validate_immutable((self.immutable, &self.data), old, checks);
        validate_keys(self.data.entries().keys(), checks);
        let has = |key: &&str| self.data.entries().contains_key(*key);
        let needed: &[&str] = match self.type_.text() {
            "kubernetes.io/tls" => &["tls.crt", "tls.key"],
            "kubernetes.io/basic-auth" if !["username", "password"].iter().any(has) => {
                &["username", "password"]
            }
            "kubernetes.io/ssh-auth" => &["ssh-privatekey"],
            "kubernetes.io/dockercfg" => &[".dockercfg"],
            "kubernetes.io/dockerconfigjson" => &[".dockerconfigjson"],
            _ => &[],
        };
        needed
            .iter()
            .filter(|key| !has(key))
            .for_each(|key| checks.required(format_args!("data[{key}]")));
        for key in needed.iter().filter(|key| key.starts_with(".docker")) {
            let content = self.data.entries().get(*key).map(|it| String::from_utf8_lossy(&it.0));
            if let Some(why) = content.and_then(|it| json_error::of_object(&it)) {
                checks.invalid(format_args!("data[{key}]"), "<secret contents redacted>", &why);
            }
        }
        if self.type_.text() == TOKEN_TYPE {
            let account = self.annotation(ACCOUNT).unwrap_or_default();
            checks.not_empty(format_args!("metadata.annotations[{ACCOUNT}]"), account);
        }
    }
}

fn describe(page: &mut Page, subject: &Subject) {
    page.heading(subject);
    row!(page, "\nType:\t{}\n\nData\n====", subject.json["type"].text());
    for (key, value) in entries(&subject.json["data"]) {
        row!(page, "{key}:\t{} bytes", decoded_size(value));
    }
}

fn fields(subject: &Subject, show: fn(&[u8]) -> String) -> Vec<Pair> {
    let Some(secret) = subject.object.typed::<Secret>() else { return Vec::new() };
    let data = secret.data.entries().iter().map(|(key, value)| Field::new(key, show(&value.0)));
    config::fields(subject, data.collect())
}
