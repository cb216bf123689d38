//! Writes. Each becomes the same [`Request`] that a typed command would make.

use std::sync::LazyLock;

use axum::http::{Method, StatusCode};
use k8s_openapi::api::autoscaling::v1::Scale;
use k8s_openapi::api::policy::v1::Eviction;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::form::{Form, respond, warn};
use super::refusal::Refusal;
use super::routes::Answer;
use super::target::{OLD_AUTOSCALING, Target};
use super::{Link, Write, body};
use api::kinds::upgrade_autoscaler;
use api::patch::{self, Patch};
use api::schema::Shape;
use api::{
    Applied, DeleteOptions, FieldValidation, IgnoreNotFound, Items, Key, Meta, Part, Propagation,
    Reason, Reply, Request, Status, Text, User, Verb, scale_of,
};

static SCALE: LazyLock<Shape> = LazyLock::new(Shape::of::<Scale>);
static EVICTION: LazyLock<Shape> = LazyLock::new(Shape::of::<Eviction>);
static DELETE_OPTIONS: LazyLock<Shape> =
    LazyLock::new(|| Shape::named("io.k8s.apimachinery.pkg.apis.meta.v1.DeleteOptions"));
static OLD_AUTOSCALER: LazyLock<Shape> =
    LazyLock::new(Shape::of::<k8s_openapi::api::autoscaling::v1::HorizontalPodAutoscaler>);
const PATCH_TYPES: &str =
    "application/json-patch+json, application/merge-patch+json, application/apply-patch+yaml";
/// The most of a client's own name that a step shows.
const LONGEST_NAME: usize = 40;

struct Order<'a> {
    link: &'a Link,
    target: &'a Target<'a>,
    is_dry: bool,
}

pub async fn answer(link: &Link, method: &Method, target: &Target<'_>, bytes: &[u8]) -> Answer {
    let is_dry = match target.options.dry_run.as_str() {
        "" => false,
        "All" => true,
        other => {
            return Err(invalid_option(&format!(
                "dryRun: Unsupported value: [{other:?}]: supported values: \"All\""
            )));
        }
    };
    let (mut order, mut key, address) =
        (Order { link, target, is_dry }, target.key(), &target.address);
    let part = match address.subresource {
        Some("status") => Part::Status,
        Some("scale") => Part::Scale,
        _ => Part::Whole,
    };
    let is_in_one_place = address.namespace.is_some() || !target.kind.namespaced;
    let verb = match (method, address.name, address.subresource) {
        (&Method::POST, Some(_), Some("eviction")) if target.kind.name == "Pod" => {
            Verb::Evict(order.delete_options(
                &body::object(target.header("content-type"), bytes, &EVICTION)?["deleteOptions"],
            )?)
        }
        (_, _, Some("eviction")) => return Err(Refusal::not_allowed()),
        (&Method::POST, None, _) if is_in_one_place => {
            let json = order.object(part, bytes)?;
            if !json["metadata"]["resourceVersion"].text().is_empty() {
                return Err(Status::new(
                    Reason::Unknown,
                    "resourceVersion should not be set on objects to be created",
                )
                .into());
            }
            key = key.with_name(json["metadata"]["name"].text());
            Verb::Create(json)
        }
        (&Method::PUT, Some(_), _) => Verb::Replace(part, order.object(part, bytes)?),
        (&Method::PATCH, Some(_), _) => order.patch(part, bytes)?,
        (&Method::DELETE, name, None) if is_in_one_place => {
            let sent = (!bytes.is_empty())
                .then(|| body::object(target.header("content-type"), bytes, &DELETE_OPTIONS));
            let options = order.delete_options(&sent.transpose()?.unwrap_or_default())?;
            if name.is_none() {
                return order.delete_collection(options).await;
            }
            Verb::Delete(options)
        }
        _ => return Err(Refusal::not_allowed()),
    };
    order.carry_out(key, part, verb).await
}

fn invalid_option(why: &str) -> Refusal {
    Refusal::new(
        StatusCode::UNPROCESSABLE_ENTITY,
        "Invalid",
        format!("the options of the request are invalid: {why}"),
    )
}

impl Order<'_> {
    /// A whole object, which may leave out what the path says already.
    fn object(&self, part: Part, bytes: &[u8]) -> Result<Value, Refusal> {
        let Target { kind, address, .. } = self.target;
        let shape = match part {
            Part::Scale => &SCALE,
            _ if self.target.is_old_autoscaler() => &OLD_AUTOSCALER,
            _ => kind.shape(),
        };
        let mut json = body::object(self.target.header("content-type"), bytes, shape)?;
        for (field, usual) in [("apiVersion", address.api_version.as_str()), ("kind", kind.name)] {
            if json[field].text().is_empty() {
                json[field] = usual.into();
            }
        }
        if address
            .namespace
            .is_some_and(|own| !["", own].contains(&json["metadata"]["namespace"].text()))
        {
            return Err(Refusal::bad_request(
                "the namespace of the provided object does not match the namespace sent on the request",
            ));
        }
        upgrade_autoscaler(&mut json);
        Ok(json)
    }

    fn patch(&self, part: Part, bytes: &[u8]) -> Result<Verb, Refusal> {
        let Target { kind, options, .. } = self.target;
        let sort = match body::media_type(self.target.header("content-type")) {
            "application/json-patch+json" => Patch::Json,
            "application/merge-patch+json" => Patch::Merge,
            "application/strategic-merge-patch+json" if !kind.is_custom() => Patch::Strategic,
            "application/apply-patch+yaml" => {
                let (configuration, manager) =
                    (self.object(part, bytes)?, options.field_manager.clone());
                return match configuration["metadata"]["name"].text() {
                    _ if manager.is_empty() => Err(invalid_option(
                        "fieldManager: Required value: is required for apply patch",
                    )),
                    _ if part == Part::Scale => {
                        Err(Refusal::not_simulated("server-side apply to the scale subresource"))
                    }
                    sent if Some(sent) != self.target.address.name && !sent.is_empty() => {
                        let asked = self.target.key().name.clone();
                        Err(Refusal::bad_request(format!(
                            "the name of the object ({sent}) does not match the name on the URL ({asked})"
                        )))
                    }
                    _ => Ok(Verb::Apply(
                        part,
                        Applied { configuration, manager, force: options.force.0 },
                    )),
                };
            }
            _ if kind.is_custom() => return Err(Refusal::unsupported(PATCH_TYPES)),
            _ => {
                return Err(Refusal::unsupported(&format!(
                    "{PATCH_TYPES}, application/strategic-merge-patch+json"
                )));
            }
        };
        let mut json = patch::parse(bytes)?;
        if self.target.is_old_autoscaler() && json.is_object() {
            (json["apiVersion"], json["kind"]) = (OLD_AUTOSCALING.into(), kind.name.into());
            upgrade_autoscaler(&mut json);
        }
        Ok(Verb::Patch(part, sort(json)))
    }

    /// From the body, or else from the query.
    fn delete_options(&mut self, sent: &Value) -> Result<DeleteOptions, Refusal> {
        let query = &self.target.options;
        self.is_dry |= !sent["dryRun"].items().is_empty();
        let propagation =
            match sent["propagationPolicy"].as_str().or(query.propagation_policy.as_deref()) {
                None => (sent["orphanDependents"] == true).then_some(Propagation::Orphan),
                Some("Background") => Some(Propagation::Background),
                Some("Foreground") => Some(Propagation::Foreground),
                Some("Orphan") => Some(Propagation::Orphan),
                Some(other) => {
                    return Err(invalid_option(&format!(
                        "propagationPolicy: Unsupported value: {other:?}"
                    )));
                }
            };
        let precondition = |name: &str| sent["preconditions"][name].as_str().map(String::from);
        let grace_period = sent["gracePeriodSeconds"].as_i64().or(query.grace_period_seconds);
        Ok(DeleteOptions {
            // As upstream has it.
            grace_period: grace_period.map(|seconds| if seconds < 0 { 1 } else { seconds }),
            propagation,
            uid: precondition("uid"),
            version: precondition("resourceVersion"),
        })
    }

    async fn carry_out(&self, key: Key, part: Part, verb: Verb) -> Answer {
        let (form, existed) =
            (Form::of(self.target)?, self.link.snapshot().store().object(&key).is_some());
        let (is_eviction, is_post) = (matches!(verb, Verb::Evict(_)), verb.method() == "POST");
        let Reply { object, warnings } = self.send(key, verb).await??;
        let mut response = respond(&match part {
            _ if is_eviction => {
                json!({
                    "kind": "Status",
                    "apiVersion": "v1",
                    "metadata": {},
                    "status": "Success",
                    "code": 201,
                })
            }
            Part::Scale => scale_of(&object)?,
            _ => form.one(&object, self.link.snapshot().cluster.now()),
        });
        *response.status_mut() =
            if is_post || !existed { StatusCode::CREATED } else { StatusCode::OK };
        warn(&mut response, warnings);
        Ok(response)
    }

    async fn delete_collection(&self, options: DeleteOptions) -> Answer {
        let (snapshot, form) = (self.link.snapshot(), Form::of(self.target)?);
        let doomed = Vec::from_iter(self.target.filter()?.select(snapshot.store()).cloned());
        for object in &doomed {
            let options = DeleteOptions { uid: Some(object.uid().into()), ..options.clone() };
            self.send(object.key().clone(), Verb::Delete(options)).await?.ignore_not_found()?;
        }
        Ok(form.list(
            json!({ "resourceVersion": snapshot.version().to_string() }),
            doomed,
            snapshot.cluster.now(),
        ))
    }

    async fn send(&self, key: Key, verb: Verb) -> Result<Result<Reply, Status>, Refusal> {
        let validation = match self.target.options.field_validation.as_str() {
            "" | "Warn" => FieldValidation::Warn,
            "Strict" => FieldValidation::Strict,
            "Ignore" => FieldValidation::Ignore,
            other => {
                return Err(invalid_option(&format!(
                    "fieldValidation: Unsupported value: {other:?}"
                )));
            }
        };
        let command =
            format!("{}: {} {key}{}", self.client(), verb.method(), verb.subresource()).into();
        let request = Request { user: User::admin(), key, verb, validation };
        if self.is_dry {
            return Ok(self.link.snapshot().cluster.api().dry_run(&request));
        }
        let (reply, replied) = oneshot::channel();
        // If the driver has gone, so has the other end of `replied`.
        let _ = self.link.writes.send(Write { command, request, reply }).await;
        Ok(replied.await.unwrap_or_else(|_| Err(Status::unreachable())))
    }

    /// `kubectl scale`, `helm`, or whatever else it calls itself.
    fn client(&self) -> String {
        let agent = self.target.header("user-agent").split(['/', ' ']).next().unwrap_or_default();
        let names = [
            self.target.header("kubectl-command"),
            agent,
            &self.target.options.field_manager,
            "client",
        ];
        names
            .into_iter()
            .find(|own| !own.is_empty())
            .unwrap_or_default()
            .chars()
            .take(LONGEST_NAME)
            .collect()
    }
}
