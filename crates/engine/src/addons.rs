//! Controllers that are no part of Kubernetes. The rest of the engine knows only this list of them.

mod apply;
mod database;
pub mod gardeners;
pub mod gitops;
pub mod ingress;
mod node_autoscaler;
pub mod script;

use crate::controllers::{Definition, Manifest, Runs};
use api::kinds::Spec;
use api::{Kind, Pod, Text};

pub(crate) static ALL: &[&Definition] = &[
    &database::DEFINITION,
    &gitops::DEFINITION,
    &gardeners::edge::DEFINITION,
    &gardeners::level::DEFINITION,
    &ingress::DEFINITION,
    &node_autoscaler::DEFINITION,
    &script::DEFINITION,
];

/// It has no controller. The network finds its pods by their Service.
static COREDNS: Manifest = Manifest { name: "coredns", text: assets::addons::COREDNS };

/// The API group of their kinds.
const GROUP: &str = "kubeloop.example";

fn is_add_on_kind(kind: &Kind, name: &str) -> bool {
    kind.name == name && kind.group == GROUP
}

/// Each program that runs in a pod, with its manifests.
fn installable() -> impl Iterator<Item = (&'static str, &'static [Manifest])> {
    ALL.iter().filter_map(|controller| match controller.program.runs {
        Runs::InPod(manifests) => Some((controller.program.name, manifests)),
        _ => None,
    })
}

pub fn is_image(name: &str) -> bool {
    installable().any(|(program, _)| program == name)
}

/// The add-on whose image a pod runs.
pub fn program_in(pod: &Pod) -> Option<&'static str> {
    let image = pod.spec().containers.first()?.image.text();
    // It is asked at every write of a pod, and bytes are quicker than characters.
    let last = image.as_bytes().rsplit(|byte| *byte == b'/').next()?;
    let name = last.split(|byte| b":@".contains(byte)).next()?;
    installable().map(|(program, _)| program).find(|program| program.as_bytes() == name)
}

/// All that [`manifest`] knows, each program after what goes with it.
pub fn manifest_names() -> Vec<&'static str> {
    let mut names = vec![COREDNS.name];
    for (program, manifests) in installable() {
        for name in manifests.iter().map(|manifest| manifest.name).chain([program]) {
            names.extend((!names.contains(&name)).then_some(name));
        }
    }
    names
}

/// What to apply to install a program, or something that goes with one.
pub fn manifest(name: &str) -> Option<String> {
    let mut all = installable().flat_map(|(_, manifests)| manifests).chain([&COREDNS]);
    let listed = all.find(|it| it.name == name);
    let usual = || is_image(name).then(|| assets::addons::PROGRAM.replace("PROGRAM", name));
    listed.map(|manifest| manifest.text.into()).or_else(usual)
}
