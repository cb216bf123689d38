//! The kinds of rule, each in the words of its refusal.

use std::fmt::Display;

use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use serde::Serialize;

use super::names;
use crate::status::shown;
use crate::{FieldError, Key, Labels, Problem, Status};

const MAX_ANNOTATION_BYTES: usize = 256 << 10;

/// Collects every broken rule, so that one refusal can name them all.
#[derive(Default)]
pub struct Checks(Vec<FieldError>);

impl Checks {
    pub(crate) fn verdict(self, key: &Key) -> Result<(), Status> {
        if self.0.is_empty() { Ok(()) } else { Err(Status::invalid(key, self.0)) }
    }

    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn add(&mut self, path: impl Display, rule: impl Into<String>) {
        let error = FieldError { path: path.to_string(), problem: Problem::Rule(rule.into()) };
        if !self.0.contains(&error) {
            self.0.push(error);
        }
    }

    /// Whether any of the broken rules says one of these things.
    pub(crate) fn has_any(&self, phrases: &[&str]) -> bool {
        self.0.iter().any(|error| phrases.iter().any(|phrase| error.to_string().contains(phrase)))
    }

    /// Holds a struct that another embeds to its own rules, whose paths start where it does.
    pub(crate) fn within(&mut self, prefix: &str, check: impl FnOnce(&mut Checks)) {
        let mut inner = Checks::default();
        check(&mut inner);
        self.0.extend(
            inner
                .0
                .into_iter()
                .map(|it| FieldError { path: format!("{prefix}.{}", it.path), ..it }),
        );
    }

    pub(crate) fn required(&mut self, path: impl Display) {
        self.add(path, "Required value");
    }

    pub(crate) fn forbidden(&mut self, path: impl Display, why: &str) {
        self.add(path, format!("Forbidden: {why}"));
    }

    pub(crate) fn duplicate(&mut self, path: impl Display, value: &str) {
        self.add(path, format!("Duplicate value: {value:?}"));
    }

    pub(crate) fn invalid(
        &mut self,
        path: impl Display,
        value: &(impl Serialize + ?Sized),
        why: &str,
    ) {
        self.add(path, format!("Invalid value: {}: {why}", shown(value)));
    }

    /// Holds `value` to one of the rules in [`names`].
    pub(crate) fn name(&mut self, path: impl Display, value: &str, rule: fn(&str) -> Vec<String>) {
        for why in rule(value) {
            self.invalid(&path, value, &why);
        }
    }

    pub(crate) fn optional_name(
        &mut self,
        path: impl Display,
        value: &Option<String>,
        rule: fn(&str) -> Vec<String>,
    ) {
        value.iter().for_each(|value| self.name(&path, value, rule));
    }

    pub(crate) fn required_name(
        &mut self,
        path: impl Display,
        value: &str,
        rule: fn(&str) -> Vec<String>,
    ) {
        if value.is_empty() { self.required(path) } else { self.name(path, value, rule) }
    }

    pub(crate) fn not_empty(&mut self, path: impl Display, value: &str) {
        if value.is_empty() {
            self.required(path);
        }
    }

    pub(crate) fn optional_one_of(
        &mut self,
        path: impl Display,
        value: &Option<String>,
        supported: &[&str],
    ) {
        value.iter().for_each(|value| self.one_of(&path, value, supported));
    }

    pub(crate) fn one_of(&mut self, path: impl Display, value: &str, supported: &[&str]) {
        if !supported.contains(&value) {
            let supported: Vec<String> = supported.iter().map(shown).collect();
            self.add(
                path,
                format!("Unsupported value: {value:?}: supported values: {}", supported.join(", ")),
            );
        }
    }

    pub(crate) fn not_negative(&mut self, path: impl Display, value: Option<impl Into<i64>>) {
        if let Some(value @ ..0) = value.map(Into::into) {
            self.invalid(path, &value, "must be greater than or equal to 0");
        }
    }

    pub(super) fn between(
        &mut self,
        path: impl Display,
        value: Option<i64>,
        least: i64,
        most: i64,
    ) {
        if value.is_some_and(|value| !(least..=most).contains(&value)) {
            self.invalid(path, &value, &format!("must be between {least} and {most}, inclusive"));
        }
    }

    pub(crate) fn port(&mut self, path: impl Display, port: i32) {
        self.between(path, Some(port.into()), 1, 65535);
    }

    pub(crate) fn port_or_name(&mut self, path: impl Display, port: &IntOrString) {
        match port {
            IntOrString::Int(number) => self.port(path, *number),
            IntOrString::String(name) => self.name(path, name, names::port_name),
        }
    }

    pub(crate) fn immutable<T: Serialize + PartialEq>(
        &mut self,
        path: &str,
        new: &T,
        old: Option<&T>,
    ) {
        if old.is_some_and(|old| old != new) {
            self.invalid(path, new, "field is immutable");
        }
    }

    pub(crate) fn labels(&mut self, path: impl Display, labels: &Labels) {
        for (key, value) in labels {
            self.name(&path, key, names::qualified_name);
            self.name(&path, value, names::label_value);
        }
    }

    pub(super) fn annotations(&mut self, path: &str, annotations: &Labels) {
        for key in annotations.keys() {
            self.name(path, key, |key| names::qualified_name(&key.to_lowercase()));
        }
        if annotations.iter().map(|(key, value)| key.len() + value.len()).sum::<usize>()
            > MAX_ANNOTATION_BYTES
        {
            self.add(path, format!("Too long: may not be more than {MAX_ANNOTATION_BYTES} bytes"));
        }
    }
}
