//! `addon NAME`: the manifests of what is no part of Kubernetes, ready to pipe into `kubectl apply`.

use super::command::{Context, Failure};
use engine::controllers::ADD_ONS;
use text::msg;

const DEFINITIONS: [(&str, &str); 3] = [
    ("database-crd", assets::addons::DATABASE),
    ("application-crd", assets::addons::APPLICATION),
    ("garden-crd", assets::addons::GARDEN),
];
const PROGRAM: &str = assets::addons::PROGRAM;

pub fn names() -> Vec<&'static str> {
    DEFINITIONS.iter().map(|(name, _)| *name).chain(ADD_ONS).collect()
}

pub fn print(cx: &mut Context, wanted: &[&str]) -> Result<(), Failure> {
    let manifest = |name: &&str| {
        let definition =
            DEFINITIONS.iter().find(|(own, _)| own == name).map(|(_, text)| (*text).to_owned());
        definition.or(ADD_ONS.contains(name).then(|| PROGRAM.replace("PROGRAM", name)))
    };
    let texts: Option<Vec<String>> = wanted.iter().map(manifest).collect();
    let texts = texts
        .filter(|own| !own.is_empty())
        .ok_or_else(|| msg!("addon.usage", known = names().join(", ")))?;
    cx.print(texts.join("---\n"));
    Ok(())
}
