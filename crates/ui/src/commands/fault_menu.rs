//! The menu of faults: what can go wrong with the selection, from the pod outwards.
//!
//! The faults offer their own rows. Those added here are ordinary kubectl and git commands.

use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::{ConfigMap, Node, PersistentVolumeClaim, Secret, Service};
use serde_json::json;

use super::{BROKEN, CommandLine, Commands, named};
use crate::action::Action;
use crate::overlay::{Choice, Menu};
use crate::scene;
use api::kinds::{PodExt, Spec, label_list, references};
use api::{Entries, Labels, Meta, Object, Pod};
use engine::addons::gitops::{File, repository};
use engine::faults::menu;
use lesson::Lens;
use text::{Message, msg};

#[derive(Default)]
struct Choices(Vec<Choice>);

impl Choices {
    fn add(&mut self, label: Message, effect: Message, command: String) {
        self.0.push(Choice { label, effect, command });
    }

    fn add_if_possible(&mut self, label: Message, effect: Message, command: CommandLine) {
        if let Ok(command) = command {
            self.add(label, effect, command);
        }
    }
}

impl Commands<'_> {
    pub fn fault_menu(&self) -> Menu {
        let cluster = self.view.cluster();
        let controller = self.scene.controller(self.view);
        let faults = controller.map(|it| menu::for_controller(cluster, it)).unwrap_or_default();
        if self.scene.lens == Lens::ControlPlane {
            return Menu::new(msg!("menu.control-plane"), faults, None);
        }
        let mut choices = Choices::default();
        self.on_git(&mut choices);
        let (selected, cursor) = (self.scene.selected(), self.scene.cursor.as_ref());
        let pod = cursor.and_then(Object::typed::<Pod>);
        let node = selected.and_then(Object::typed::<Node>).map(Meta::name);
        if let Some((object, pod)) = cursor.zip(pod).filter(|_| node.is_none()) {
            self.on_pod(&mut choices, object, pod);
            choices.0.extend(menu::for_workload(cluster, pod));
        }
        if node.is_none() {
            self.on_service(&mut choices);
            let chosen = selected
                .filter(|object| object.key().is::<ConfigMap>() || object.key().is::<Secret>());
            let read = pod.map(references).unwrap_or_default();
            let mut read = read.iter().filter(|key| !key.is::<PersistentVolumeClaim>());
            if let Some(config) =
                chosen.or_else(|| read.find_map(|key| self.view.objects.object(key)))
            {
                self.on_config(&mut choices, config);
            }
        }
        choices.0.extend(menu::for_cluster(cluster, node.or(pod.and_then(Pod::node))));
        for fault in faults {
            if choices.0.iter().all(|choice| choice.command != fault.command) {
                choices.0.push(fault);
            }
        }
        Menu::new(msg!("menu.faults"), choices.0, None)
    }

    pub fn control_plane_fault(&self, digit: char) -> CommandLine {
        let chosen = self.scene.controller(self.view).zip(menu::on_shortcut(digit));
        let (controller, entry) = chosen.ok_or_else(|| msg!("notice.no-workload"))?;
        Ok((entry.row)(self.view.cluster(), controller)?.command)
    }

    fn on_pod(&self, choices: &mut Choices, object: &Object, pod: &Pod) {
        choices.add_if_possible(
            msg!("faults.kill", pod = pod.short_name()),
            msg!("faults.kill-effect"),
            self.command(Action::Kill),
        );
        choices.0.extend(menu::for_pod(self.view.cluster(), pod, self.namespace));
        let mut offer = |label, effect| choices.add_if_possible(label, effect, self.toggle_label());
        match self.mending(object) {
            Some(_) => offer(msg!("faults.mend"), msg!("faults.mend-effect")),
            None => offer(msg!("faults.break"), msg!("faults.break-effect")),
        }
        if let Some(set) = scene::controller(object, self.view.objects) {
            let delete = self.line(set, &["kubectl", "delete", &named(set), "--wait=false"]);
            let orphan = format!("{delete} --cascade=orphan");
            choices.add(
                msg!("faults.delete-set", kind = set.kind().name),
                msg!("faults.delete-set-effect"),
                delete,
            );
            choices.add(msg!("faults.orphan"), msg!("faults.orphan-effect"), orphan);
        }
    }

    fn on_service(&self, choices: &mut Choices) {
        let Some(object) =
            self.scene.service.as_ref().and_then(|key| self.view.objects.object(key))
        else {
            return self.on_no_service(choices);
        };
        let Some(service) = object.typed::<Service>() else { return };
        let selector = service.spec().selector.entries();
        let mended =
            |(key, value): (&String, &String)| (key.clone(), value.trim_end_matches(BROKEN).into());
        let mut labels: Labels = selector.iter().map(mended).collect();
        let (label, effect) = if labels == *selector {
            if let Some(first) = labels.values_mut().next() {
                first.push_str(BROKEN);
            }
            (msg!("faults.unselect"), msg!("faults.unselect-effect"))
        } else {
            (msg!("faults.reselect"), msg!("faults.reselect-effect"))
        };
        if !labels.is_empty() {
            choices.add(
                label,
                effect,
                self.line(
                    object,
                    &["kubectl", "set", "selector", &named(object), &label_list(&labels)],
                ),
            );
        }
    }

    fn on_no_service(&self, choices: &mut Choices) {
        let workload = self.scene.workload.as_ref();
        let Some(deployment) = workload.filter(|workload| workload.key().is::<Deployment>()) else {
            return;
        };
        let name = named(deployment);
        let mut words = vec!["kubectl", "expose", name.as_str()];
        if deployment.json().pointer("/spec/template/spec/containers/0/ports/0").is_none() {
            words.push("--port=80");
        }
        let command = self.line(deployment, &words);
        choices.add(msg!("faults.expose"), msg!("faults.expose-effect"), command);
    }

    fn on_git(&self, choices: &mut Choices) {
        let Some(application) = self.scene.application.as_ref() else { return };
        let heals = application.json()["spec"]["selfHeal"] == true;
        let patch = json!({ "spec": { "selfHeal": !heals } }).to_string();
        let command = self.line(
            application,
            &["kubectl", "patch", &named(application), "--type=merge", "-p", &patch],
        );
        match heals {
            true => choices.add(msg!("faults.heal-off"), msg!("faults.heal-off-effect"), command),
            false => choices.add(msg!("faults.heal-on"), msg!("faults.heal-on-effect"), command),
        }
        let repository = repository(self.view.cluster());
        let (Some(workload), Some(head)) = (&self.scene.workload, repository.head()) else {
            return;
        };
        let is_its_own = |file: &File| {
            let [only] = &file.manifests[..] else { return false };
            only["kind"] == workload.kind().name && only["metadata"]["name"] == workload.name()
        };
        let file = head.files.iter().find(|(_, file)| is_its_own(file));
        if let Some((path, _)) =
            file.filter(|_| application.json()["status"]["sync"] == "OutOfSync")
        {
            let get = self.line(workload, &["kubectl", "get", &named(workload), "-o", "yaml"]);
            let commit = text::command_line(&["git", "commit", "-m", "Keep the live change", path]);
            choices.add(
                msg!("faults.commit"),
                msg!("faults.commit-effect"),
                format!("{get} | {commit}"),
            );
        }
        if repository.log().nth(1).is_some() {
            choices.add(
                msg!("faults.revert"),
                msg!("faults.revert-effect", message = head.message),
                "git revert HEAD".into(),
            );
        }
    }

    fn on_config(&self, choices: &mut Choices, config: &Object) {
        let (name, json) = (named(config), config.to_json());
        if let Some(key) = json["data"].as_object().and_then(|data| data.keys().next()) {
            let patch = json!({ "data": { key: null } }).to_string();
            let command = self.line(config, &["kubectl", "patch", &name, "-p", &patch]);
            choices.add(
                msg!("faults.break-config", kind = config.kind().name),
                msg!("faults.break-config-effect", key),
                command,
            );
        }
        let command = self.line(config, &["kubectl", "delete", &name]);
        choices.add(
            msg!("faults.delete-config", kind = config.kind().name),
            msg!("faults.delete-config-effect"),
            command,
        );
    }
}
