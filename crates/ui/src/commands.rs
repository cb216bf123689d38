//! What the action keys type. A key does nothing that a command could not.

mod fault_menu;
mod garden;

use k8s_openapi::api::apps::v1::ReplicaSet;
use k8s_openapi::api::core::v1::ReplicationController;

use crate::action::Action;
use crate::keymap::Keymap;
use crate::overlay::{Choice, Menu};
use crate::scene::{self, Focus, Scene};
use api::kinds::{ImageName, PodSet, replicas, selector_of};
use api::{Entries, Labels, Meta, Object, Text};
use engine::node::faulty_tags;
use engine::timeline::View;
pub use garden::GardenFault;
use text::{Message, command_line, msg};

const BROKEN: &str = "-broken";

pub struct Commands<'a> {
    pub scene: &'a Scene,
    pub view: View<'a>,
    pub namespace: &'a str,
    pub keymap: &'a Keymap,
}

type CommandLine = Result<String, Message>;

fn named(object: &Object) -> String {
    object.key().to_string()
}

impl Commands<'_> {
    fn line(&self, about: &Object, words: &[&str]) -> String {
        let namespace = if ["", self.namespace].contains(&about.namespace()) {
            &[][..]
        } else {
            &["-n", about.namespace()]
        };
        command_line(&[words, namespace].concat())
    }

    fn pod(&self) -> Result<&Object, Message> {
        self.scene
            .cursor
            .as_ref()
            .ok_or_else(|| msg!("notice.no-pod", key = self.keymap.shown(":")))
    }

    /// What a change of size or image is meant for.
    fn workload(&self) -> Result<&Object, Message> {
        let is_bare = self.scene.focus == Focus::Pod
            && self.scene.cursor.as_ref().is_some_and(|pod| pod.controller().is_none());
        let chosen = if is_bare
            || self.scene.focus != Focus::Pod
                && self.scene.selected().is_some_and(|object| object.kind().pod_spec.is_some())
        {
            self.scene.selected()
        } else {
            self.scene.workload.as_ref()
        };
        chosen.ok_or_else(|| msg!("notice.no-workload"))
    }

    pub fn command(&self, action: Action) -> CommandLine {
        let selected = || self.scene.selected().ok_or_else(|| msg!("notice.no-workload"));
        Ok(match action {
            Action::Kill => self.line(
                self.pod()?,
                &["kubectl", "delete", "pod", self.pod()?.name(), "--wait=false"],
            ),
            Action::Crash => self.fault("crash")?,
            Action::BreakLabel => self.toggle_label()?,
            Action::Undo => {
                let deployment = self
                    .scene
                    .workload
                    .as_ref()
                    .filter(|workload| workload.kind().rollout.is_some())
                    .ok_or_else(|| msg!("notice.no-rollout"))?;
                self.line(deployment, &["kubectl", "rollout", "undo", &named(deployment)])
            }
            Action::Scale(by) => {
                let workload = self.workload()?;
                let size =
                    i64::from(replicas(workload).ok_or_else(|| msg!("notice.no-replicas"))?) + by;
                if size < 0 {
                    return Err(msg!("notice.already-empty"));
                }
                self.line(
                    workload,
                    &["kubectl", "scale", &named(workload), &format!("--replicas={size}")],
                )
            }
            Action::Edit => self.line(selected()?, &["kubectl", "edit", &named(selected()?)]),
            _ => self.line(selected()?, &["kubectl", "describe", &named(selected()?)]),
        })
    }

    fn fault(&self, name: &str) -> CommandLine {
        Ok(self.line(self.pod()?, &["fault", name, self.pod()?.name()]))
    }

    fn toggle_label(&self) -> CommandLine {
        let pod = self.pod()?;
        let changes = self
            .mending(pod)
            .or_else(|| self.breaking(pod))
            .ok_or_else(|| msg!("notice.no-label"))?;
        let changes = changes.iter().map(String::as_str);
        Ok(self.line(
            pod,
            &["kubectl", "label", "pod", pod.name()]
                .into_iter()
                .chain(changes)
                .chain(["--overwrite"])
                .collect::<Vec<_>>(),
        ))
    }

    /// The labels to put back: those that were marked as broken, or else those of its template.
    fn mending(&self, pod: &Object) -> Option<Vec<String>> {
        let marked = pod
            .labels()
            .iter()
            .filter_map(|(key, value)| Some(format!("{key}={}", value.strip_suffix(BROKEN)?)));
        let maker = self
            .scene
            .groups
            .iter()
            .filter_map(|group| group.owner.set())
            .find(|set| pod.meta().generate_name.text().strip_suffix('-') == Some(set.name()));
        let template = maker.and_then(|set| {
            set.typed()
                .and_then(ReplicaSet::template)
                .or(set.typed().and_then(ReplicationController::template))
        });
        let stamped = template
            .and_then(|template| template.metadata.as_ref())
            .into_iter()
            .flat_map(|meta| meta.labels.entries());
        let missing = stamped
            .filter(|(key, _)| !pod.labels().contains_key(*key) && pod.controller().is_none());
        Some(marked.chain(missing.map(|(key, value)| format!("{key}={value}"))).collect::<Vec<_>>())
            .filter(|changes| !changes.is_empty())
    }

    /// The smallest change that takes a pod out of its owner's selector.
    fn breaking(&self, pod: &Object) -> Option<Vec<String>> {
        let selector = scene::controller(pod, self.view.objects).and_then(selector_of);
        let escapes =
            |labels: &Labels| selector.as_ref().is_none_or(|selector| !selector.matches(labels));
        let mut by_preference: Vec<(&String, &String)> = pod.labels().iter().collect();
        by_preference.sort_by_key(|(key, _)| *key == api::kinds::TEMPLATE_HASH);
        by_preference.into_iter().find_map(|(key, value)| {
            let (mut labels, broken) = (pod.labels().clone(), format!("{value}{BROKEN}"));
            labels.insert(key.clone(), broken.clone());
            if escapes(&labels) && api::validation::names::label_value(&broken).is_empty() {
                return Some(vec![format!("{key}={broken}")]);
            }
            labels.remove(key);
            escapes(&labels).then(|| vec![format!("{key}-")])
        })
    }

    pub fn image_menu(&self) -> Result<Menu, Message> {
        let workload = self.workload()?;
        let json = workload.to_json();
        let spec = workload
            .kind()
            .pod_spec
            .and_then(|pointer| json.pointer(pointer))
            .ok_or_else(|| msg!("notice.no-workload"))?;
        let (container, current) =
            (spec["containers"][0]["name"].text(), spec["containers"][0]["image"].text());
        let next = ImageName::parse(current).map_or("nginx:1.28".into(), |name| {
            format!("{}:{}", name.repository, next_version(name.tag()))
        });
        let start = ["kubectl", "set", "image", &named(workload)].map(String::from);
        let namespace = (workload.namespace() != self.namespace)
            .then(|| format!("--namespace={}", workload.namespace()));
        let prefix = format!(
            "{} {container}=",
            command_line(&start.into_iter().chain(namespace).collect::<Vec<_>>())
        );
        let has_probe = spec["containers"][0]["readinessProbe"].is_object();
        let release = |(image, effect): (String, Message)| Choice {
            command: format!("{prefix}{}", command_line(&[&image])),
            label: Message::verbatim(image),
            effect,
        };
        let bad = faulty_tags().map(|tag| (format!("{next}-{tag}"), effect_of(tag, has_probe)));
        // Those tags mean nothing to a real registry.
        let made_up = [(next.clone(), msg!("image.good"))].into_iter().chain(bad);
        let choices = made_up.filter(|_| !self.view.is_observed()).map(release).collect();
        Ok(Menu::new(msg!("menu.image", object = named(workload)), choices, Some(prefix)))
    }
}

/// `1.28` after `1.27` or `1.27-crash`, and `v2` after a tag with no number.
fn next_version(tag: &str) -> String {
    let version = tag.split('-').next().unwrap_or_default();
    let stem = version.trim_end_matches(|c: char| c.is_ascii_digit());
    version[stem.len()..]
        .parse::<u32>()
        .map_or("v2".into(), |number| format!("{stem}{}", u64::from(number) + 1))
}

fn effect_of(tag: &str, has_probe: bool) -> Message {
    match tag {
        "missing" => msg!("image.missing"),
        "crash" => msg!("image.crash"),
        "unready" if has_probe => msg!("image.unready"),
        "unready" => msg!("image.unready-unprobed"),
        "leak" => msg!("image.leak"),
        "slow" => msg!("image.slow"),
        _ => msg!("image.stubborn"),
    }
}
