//! Controllers that are no part of Kubernetes. The rest of the engine knows only this list of them.

mod apply;
mod database;
pub mod gardeners;
pub mod gitops;
pub mod script;

use crate::controllers::{Crd, Definition, Runs};
use api::Kind;

pub(crate) static ALL: &[&Definition] = &[
    &database::DEFINITION,
    &gitops::DEFINITION,
    &gardeners::edge::DEFINITION,
    &gardeners::level::DEFINITION,
    &script::DEFINITION,
];

/// The API group of their kinds.
const GROUP: &str = "kubeloop.example";

fn is_add_on_kind(kind: &Kind, name: &str) -> bool {
    kind.name == name && kind.group == GROUP
}

/// The image of each program that runs in a pod, and the definition of its kind.
fn installable() -> Vec<(&'static str, &'static Crd)> {
    let programs = ALL.iter().filter_map(|controller| match &controller.program.runs {
        Runs::InPod(crd) => Some((controller.program.name, crd)),
        _ => None,
    });
    let mut programs = Vec::from_iter(programs);
    programs.dedup();
    programs
}

pub fn is_image(name: &str) -> bool {
    let mut programs = ALL.iter().map(|controller| controller.program);
    programs.any(|program| program.name == name && matches!(program.runs, Runs::InPod(_)))
}

/// All that [`manifest`] knows: first the definitions, and then the programs.
pub fn manifest_names() -> Vec<&'static str> {
    let (images, crds): (Vec<_>, Vec<_>) = installable().into_iter().unzip();
    crds.into_iter().map(|crd| crd.name).chain(images).collect()
}

/// What to apply to install a CustomResourceDefinition or a program.
pub fn manifest(name: &str) -> Option<String> {
    if is_image(name) {
        return Some(assets::addons::PROGRAM.replace("PROGRAM", name));
    }
    let (_, crd) = installable().into_iter().find(|(_, crd)| crd.name == name)?;
    Some(crd.manifest.into())
}
