//! Getting a container's image onto its node.

use super::PodSync;
use super::start::NotRunning::{self, Busy, Failed};
use crate::informer::EventType::{Normal, Warning};
use crate::node::image::{Absence, Behaviour};
use api::kinds::ImageName;
use api::time::go_duration;
use api::{Meta, Text};
use text::msg;

const NO_REPOSITORY: &str = "pull access denied, repository does not exist or may require authorization: \
                             server message: insufficient_scope: authorization failed";

impl PodSync<'_, '_> {
    pub(super) fn ensure_image(&mut self, index: usize) -> Result<Behaviour, NotRunning> {
        let (now, spec) = (self.pass.now, self.spec(index));
        let (image, policy) = (spec.image.text(), spec.image_pull_policy.text());
        let Some(name) = ImageName::parse(image) else {
            let mut message = format!(
                "Failed to apply default image tag {image:?}: couldn't parse image name {image:?}: invalid reference format"
            );
            if let Some(lower) = ImageName::parse(&image.to_ascii_lowercase()) {
                let (whole, given) =
                    (lower.full_repository(), &image[..lower.repository.len().min(image.len())]);
                let path = given
                    .split_once('/')
                    .filter(|_| whole == lower.repository)
                    .map_or(given, |(_, path)| path);
                let owner = if given.contains('/') { "" } else { "library/" };
                message += &format!(": repository name ({owner}{path}) must be lowercase");
            }
            return Err(self.image_failure(index, "InspectFailed", "InvalidImageName", message));
        };
        let (behaviour, full) = (self.machine.behaviour_of(image, &name, self.images), name.full());
        let (absence, is_down) = (behaviour.absence, self.faults.is_registry_down);
        let fails = absence.is_some() || is_down;
        let not_found = || {
            let failed = format!(
                "failed to pull and unpack image {full:?}: failed to resolve reference {full:?}"
            );
            match absence {
                _ if is_down => format!("{failed}: failed to do request: dial tcp: i/o timeout"),
                Some(Absence::Repository) => format!("{failed}: {NO_REPOSITORY}"),
                _ => format!("rpc error: code = NotFound desc = {failed}: {full}: not found"),
            }
        };

        let container = &mut self.worker.containers[index];
        if let Some(pull) = container.pull.filter(|pull| now < pull.done) {
            return Err(Busy(pull.done, msg!("kubelet.pull-over", pod = self.pod.short_name())));
        } else if let Some(pull) = container.pull.take() {
            if fails {
                container.pull_backoff.raise(now, now);
                let end = now + container.pull_backoff.delay;
                self.count_down_to_retry(end, msg!("countdown.pull"));
                self.pass.act(match absence {
                    _ if is_down => msg!("kubelet.no-registry", image),
                    Some(Absence::Repository) => msg!("kubelet.no-repository", image),
                    _ => msg!("kubelet.pull-failed", image),
                });
                self.event(
                    index,
                    Warning,
                    "Failed",
                    format!("Failed to pull image {image:?}: {}", not_found()),
                );
                self.event(index, Warning, "Failed", "Error: ErrImagePull".into());
                return Err(Failed("ErrImagePull", not_found()));
            }
            let (took, in_all) =
                (go_duration(pull.done - pull.began), go_duration(pull.done - pull.asked));
            let size = behaviour.image.size;
            self.machine.keep(full);
            self.event(index, Normal, "Pulled", format!("Successfully pulled image {image:?} in {took} ({in_all} including waiting). Image size: {size} bytes."));
            return Ok(behaviour);
        }
        if policy != "Always" && self.machine.has(&full) {
            self.event(
                index,
                Normal,
                "Pulled",
                format!("Container image {image:?} already present on machine"),
            );
            return Ok(behaviour);
        }
        if policy == "Never" {
            let message =
                format!("Container image {image:?} is not present with pull policy of Never");
            return Err(self.image_failure(
                index,
                "ErrImageNeverPull",
                "ErrImageNeverPull",
                message,
            ));
        }
        let backoff = container.pull_backoff;
        if let Some(end) = backoff.pending(backoff.raised, now) {
            self.pass.compare(msg!("kubelet.pull-backoff", delay = backoff.delay));
            self.count_down_to_retry(end, msg!("countdown.pull"));
            self.event(index, Normal, "BackOff", format!("Back-off pulling image {image:?}"));
            self.event(index, Warning, "Failed", "Error: ImagePullBackOff".into());
            return Err(Failed(
                "ImagePullBackOff",
                format!("Back-off pulling image {image:?}: ErrImagePull: {}", not_found()),
            ));
        }
        let pull = self.machine.pull(&full, fails, now, self.pass.seed);
        container.pull = Some(pull);
        self.pass.act(msg!("kubelet.pull", image));
        self.event(index, Normal, "Pulling", format!("Pulling image {image:?}"));
        Err(Busy(pull.done, msg!("kubelet.pull-over", pod = self.pod.short_name())))
    }

    fn image_failure(
        &mut self,
        index: usize,
        event: &'static str,
        reason: &'static str,
        message: String,
    ) -> NotRunning {
        self.pass.compare(msg!("kubelet.cannot-start", why = message));
        self.event(index, Warning, event, message.clone());
        self.event(index, Warning, "Failed", format!("Error: {reason}"));
        Failed(reason, message)
    }
}
