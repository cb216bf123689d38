//! The menu of faults: what can go wrong with the selection, from the pod outwards.

use k8s_openapi::api::core::v1::{Node, PersistentVolumeClaim, Pod, Service};
use serde_json::json;

use super::control_plane::CONTROL_PLANE_FAULTS;
use super::{BROKEN, CommandLine, Commands, named};
use crate::action::Action;
use crate::overlay::{Choice, Menu};
use crate::scene;
use api::kinds::{PodExt, Spec, TEMPLATE_HASH, label_list, references, selector_of};
use api::{Entries, File, Labels, Meta, Object, Quantity};
use lesson::Lens;
use text::{Message, msg};

/// Thousandths of a core, for a pod that requests none.
const USUAL_LOAD: i64 = 100;
const CHAOS_PERIOD: u16 = 15;

#[derive(Default)]
struct Offers(Vec<Choice>);

impl Offers {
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
        let faults = CONTROL_PLANE_FAULTS
            .into_iter()
            .filter_map(|fault| self.control_plane_fault(fault).ok());
        if self.scene.lens == Lens::ControlPlane {
            return Menu::new(msg!("menu.control-plane"), faults.collect(), None);
        }
        let mut offers = Offers::default();
        self.on_git(&mut offers);
        let (selected, cursor) = (self.scene.selected(), self.scene.cursor.as_ref());
        let pod = cursor.and_then(Object::typed::<Pod>);
        let node = selected.and_then(Object::typed::<Node>).map(Meta::name);
        if let Some((object, pod)) = cursor.zip(pod).filter(|_| node.is_none()) {
            self.on_pod(&mut offers, object, pod);
            self.on_load(&mut offers, object, pod);
        }
        if node.is_none() {
            self.on_service(&mut offers);
            let chosen = selected.filter(|own| matches!(own.kind().name, "ConfigMap" | "Secret"));
            let read = pod.map(references).unwrap_or_default();
            let mut read = read.iter().filter(|key| !key.is::<PersistentVolumeClaim>());
            if let Some(config) =
                chosen.or_else(|| read.find_map(|key| self.view.objects.object(key)))
            {
                self.on_config(&mut offers, config);
            }
        }
        self.on_nodes(&mut offers, node.or(pod.and_then(Pod::node)));
        self.on_cluster(&mut offers);
        for fault in faults {
            if offers.0.iter().all(|own| own.command != fault.command) {
                offers.0.push(fault);
            }
        }
        Menu::new(msg!("menu.faults"), offers.0, None)
    }

    fn on_pod(&self, offers: &mut Offers, object: &Object, pod: &Pod) {
        let mut offer = |label, effect, command| offers.add_if_possible(label, effect, command);
        offer(
            msg!("faults.kill", pod = pod.short_name()),
            msg!("faults.kill-effect"),
            self.command(Action::Kill),
        );
        offer(msg!("faults.crash"), msg!("faults.crash-effect"), self.fault("crash"));
        offer(msg!("faults.oom"), msg!("faults.oom-effect"), self.fault("oom"));
        if self.view.is_failing_readiness(object.key()) {
            offer(msg!("faults.ready"), msg!("faults.ready-effect"), self.fault("ready"));
        } else if pod.spec().containers.iter().any(|own| own.readiness_probe.is_some()) {
            offer(msg!("faults.unready"), msg!("faults.unready-effect"), self.fault("unready"));
        }
        offer(msg!("faults.hang"), msg!("faults.hang-effect"), self.fault("hang"));
        match self.mending(object) {
            Some(_) => offer(msg!("faults.mend"), msg!("faults.mend-effect"), self.toggle_label()),
            None => offer(msg!("faults.break"), msg!("faults.break-effect"), self.toggle_label()),
        }
        if let Some(set) = scene::controller(object, self.view.objects) {
            let delete = self.line(set, &["kubectl", "delete", &named(set), "--wait=false"]);
            let orphan = format!("{delete} --cascade=orphan");
            offers.add(
                msg!("faults.delete-set", kind = set.kind().name),
                msg!("faults.delete-set-effect"),
                delete,
            );
            offers.add(msg!("faults.orphan"), msg!("faults.orphan-effect"), orphan);
        }
    }

    fn on_load(&self, offers: &mut Offers, object: &Object, pod: &Pod) {
        let selector =
            scene::controller(object, self.view.objects).and_then(selector_of).unwrap_or_default();
        let terms = selector.terms().into_iter().filter(|(key, _)| *key != TEMPLATE_HASH);
        let own = terms.map(|(_, term)| term).next().map(|term| (term, 0));
        let Some((label, load)) = self.view.demand().load_on(pod).cloned().or(own) else { return };
        let set = |load: i64| {
            let amount = Quantity::from_millis(load).to_string();
            (text::command_line(&["fault", "load", &label.to_string(), &amount]), amount)
        };
        let least = i64::try_from(pod.requests().cpu).unwrap_or(0).max(USUAL_LOAD);
        let (command, amount) = set(load.max(least).saturating_mul(2));
        offers.add(msg!("faults.load-up"), msg!("faults.load-effect", amount), command);
        if load > 0 {
            let (command, amount) = set(if load > least { load / 2 } else { 0 });
            offers.add(msg!("faults.load-down"), msg!("faults.load-effect", amount), command);
        }
    }

    fn on_service(&self, offers: &mut Offers) {
        let Some(object) =
            self.scene.service.as_ref().and_then(|key| self.view.objects.object(key))
        else {
            return self.on_no_service(offers);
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
            offers.add(
                label,
                effect,
                self.line(
                    object,
                    &["kubectl", "set", "selector", &named(object), &label_list(&labels)],
                ),
            );
        }
    }

    fn on_no_service(&self, offers: &mut Offers) {
        let workload = self.scene.workload.as_ref();
        let Some(deployment) = workload.filter(|own| own.kind().name == "Deployment") else {
            return;
        };
        let name = named(deployment);
        let mut words = vec!["kubectl", "expose", name.as_str()];
        if deployment.json().pointer("/spec/template/spec/containers/0/ports/0").is_none() {
            words.push("--port=80");
        }
        let command = self.line(deployment, &words);
        offers.add(msg!("faults.expose"), msg!("faults.expose-effect"), command);
    }

    fn on_git(&self, offers: &mut Offers) {
        let Some(application) = self.scene.application.as_ref() else { return };
        let heals = application.json()["spec"]["selfHeal"] == true;
        let patch = json!({ "spec": { "selfHeal": !heals } }).to_string();
        let command = self.line(
            application,
            &["kubectl", "patch", &named(application), "--type=merge", "-p", &patch],
        );
        match heals {
            true => offers.add(msg!("faults.heal-off"), msg!("faults.heal-off-effect"), command),
            false => offers.add(msg!("faults.heal-on"), msg!("faults.heal-on-effect"), command),
        }
        let (Some(workload), Some(head)) = (&self.scene.workload, self.view.repository().head())
        else {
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
            offers.add(
                msg!("faults.commit"),
                msg!("faults.commit-effect"),
                format!("{get} | {commit}"),
            );
        }
        if self.view.repository().log().nth(1).is_some() {
            offers.add(
                msg!("faults.revert"),
                msg!("faults.revert-effect", message = head.message),
                "git revert HEAD".into(),
            );
        }
    }

    fn on_config(&self, offers: &mut Offers, config: &Object) {
        let (name, json) = (named(config), config.to_json());
        if let Some(key) = json["data"].as_object().and_then(|data| data.keys().next()) {
            let patch = json!({ "data": { key: null } }).to_string();
            let command = self.line(config, &["kubectl", "patch", &name, "-p", &patch]);
            offers.add(
                msg!("faults.break-config", kind = config.kind().name),
                msg!("faults.break-config-effect", key),
                command,
            );
        }
        let command = self.line(config, &["kubectl", "delete", &name]);
        offers.add(
            msg!("faults.delete-config", kind = config.kind().name),
            msg!("faults.delete-config-effect"),
            command,
        );
    }

    /// What can befall `node`, and the way back for any that something has befallen.
    fn on_nodes(&self, offers: &mut Offers, node: Option<&str>) {
        let view = self.view;
        if let Some(node) = node.filter(|node| !view.is_cut_off(node)) {
            offers.add(
                msg!("faults.cut-off", node),
                msg!("faults.cut-off-effect"),
                format!("fault stop node/{node}"),
            );
            if !view.is_squeezed(node) {
                offers.add(
                    msg!("faults.memory", node),
                    msg!("faults.pressure-effect"),
                    format!("fault pressure {node} memory"),
                );
                offers.add(
                    msg!("faults.disk", node),
                    msg!("faults.pressure-effect"),
                    format!("fault pressure {node} disk"),
                );
            }
        }
        for node in view.objects.all::<Node>().map(Meta::name) {
            if view.is_cut_off(node) {
                offers.add(
                    msg!("faults.connect", node),
                    msg!("faults.connect-effect"),
                    format!("fault start node/{node}"),
                );
            } else if view.is_squeezed(node) {
                offers.add(
                    msg!("faults.relieve", node),
                    msg!("faults.relieve-effect"),
                    format!("fault pressure {node} off"),
                );
            }
        }
    }

    fn on_cluster(&self, offers: &mut Offers) {
        if self.view.has_chaos() {
            offers.add(msg!("faults.calm"), msg!("faults.calm-effect"), "fault chaos off".into());
        } else {
            let effect = msg!("faults.chaos-effect", seconds = CHAOS_PERIOD);
            offers.add(msg!("faults.chaos"), effect, format!("fault chaos {CHAOS_PERIOD}"));
        }
        let stopped = self.view.stopped();
        for (component, effect) in [
            ("scheduler", msg!("faults.scheduler-effect")),
            ("controller-manager", msg!("faults.manager-effect")),
        ] {
            if !stopped.contains(&component) {
                offers.add(
                    msg!("faults.stop", component),
                    effect,
                    format!("fault stop {component}"),
                );
            }
        }
        for component in stopped.into_iter().filter(|name| {
            *name != engine::cluster::API_SERVER
                && self.view.components().any(|own| own.is_called(name) && own.is_stopped)
        }) {
            offers.add(
                msg!("faults.start", component),
                msg!("faults.start-effect"),
                format!("fault start {component}"),
            );
        }
    }
}
