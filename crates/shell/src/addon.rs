//! `addon NAME`: the manifests of what is no part of Kubernetes, ready to pipe into `kubectl apply`.

use super::command::{Context, Failure};
use engine::addons::{manifest, manifest_names};
use text::msg;

pub fn print(cx: &mut Context, names: &[&str]) -> Result<(), Failure> {
    let manifests: Option<Vec<String>> = names.iter().map(|name| manifest(name)).collect();
    match manifests {
        Some(manifests) if !names.is_empty() => cx.print(manifests.join("---\n")),
        _ => return Err(msg!("addon.usage", known = manifest_names().join(", ")).into()),
    }
    Ok(())
}
