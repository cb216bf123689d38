//! `-k` and `kubectl kustomize`: manifests that are built from a kustomization and its bases.

mod file;
mod generators;
mod labels;
mod patches;
mod references;
mod resource;
mod transformers;

use serde_json::Value;

use super::args::Args;
use super::config_data::name_hash;
use super::manifests::MAX_OBJECTS;
use super::{files, not_simulated};
use crate::command::{Context, Failure, Next, Outcome, fail};
use crate::host::as_text;
use api::{Text, yaml};
use file::Kustomization;
use resource::Resource;
use text::msg;

const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
const MAX_KUSTOMIZATIONS: usize = 500;
const MAX_DEPTH: usize = 32;

pub fn print(cx: &mut Context, args: &Args) -> Outcome {
    let text = match &args.operands[..] {
        [] => build(cx, ".")?,
        [folder] => build(cx, folder)?,
        _ => return Err(fail!("specify one path to kustomization.yaml")),
    };
    cx.print(text);
    Ok(Next::Done)
}

/// The objects of the kustomization in `folder`, as YAML.
pub fn build(cx: &mut Context, folder: &str) -> Result<String, Failure> {
    let mut resources = Build::default().kustomization(cx, &join(".", folder)?)?;
    // The hash comes last, since any overlay may still change the data.
    references::rename(&mut resources, |resource| match resource.wants_hash {
        true => format!("{}-{}", resource.name(), name_hash(&resource.json, "", "".into())),
        false => resource.name().into(),
    });
    resources.sort_by_cached_key(Resource::order);
    Ok(Vec::from_iter(resources.iter().map(|resource| yaml::write(&resource.json))).join("---\n"))
}

#[derive(Default)]
struct Build {
    /// The folders that are being built, the outermost first.
    open: Vec<String>,
    count: usize,
}

impl Build {
    fn kustomization(&mut self, cx: &mut Context, folder: &str) -> Result<Vec<Resource>, Failure> {
        if self.open.iter().any(|open| open == folder) {
            return Err(fail!(
                "accumulating resources: cycle detected: candidate root '{folder}' contains visited root '{folder}'"
            ));
        } else if self.count == MAX_KUSTOMIZATIONS || self.open.len() == MAX_DEPTH {
            let words = msg!("limit.kustomizations", limit = MAX_KUSTOMIZATIONS, depth = MAX_DEPTH);
            return Err(words.into());
        }
        let text = find_kustomization(cx, folder).ok_or_else(|| missing(cx, folder))?;
        let file = Kustomization::read(cx, &as_text(folder, Ok(text))?)?;
        self.count += 1;
        self.open.push(folder.into());
        let mut resources = self.accumulate(cx, folder, &file)?;
        self.open.pop();
        generators::generate(cx, folder, &file, &mut resources)?;
        transform(cx, folder, &file, &mut resources)?;
        Ok(resources)
    }

    fn accumulate(
        &mut self,
        cx: &mut Context,
        folder: &str,
        file: &Kustomization,
    ) -> Result<Vec<Resource>, Failure> {
        let mut resources = Vec::<Resource>::new();
        for entry in file.resources.iter().chain(&file.bases) {
            let path = join(folder, entry)?;
            let is_folder =
                cx.host.list(&path).is_some() || find_kustomization(cx, &path).is_some();
            let found = match is_folder {
                true => self.kustomization(cx, &path)?,
                false => Resource::all_in(entry, &read_text(cx, folder, entry)?)?,
            };
            if resources.len() + found.len() > MAX_OBJECTS {
                let why = msg!("limit.objects", limit = MAX_OBJECTS);
                return Err(msg!("script.cannot-read", path = folder, why).into());
            }
            for resource in found {
                if resources.iter().any(|known| known.is_same_object(&resource)) {
                    return Err(fail!(
                        "accumulating resources: merging resources from '{entry}': may not add resource with an already registered id: {resource}"
                    ));
                }
                resources.push(resource);
            }
        }
        Ok(resources)
    }
}

/// In kustomize's order, which is why a patch does not see the new names of its own file.
fn transform(
    cx: &mut Context,
    folder: &str,
    file: &Kustomization,
    resources: &mut Vec<Resource>,
) -> Result<(), Failure> {
    for patch in file.patches_strategic_merge.iter().map(|entry| patches::old_form(entry)) {
        patches::apply(cx, folder, &patch, resources)?;
    }
    file.patches.iter().try_for_each(|patch| patches::apply(cx, folder, patch, resources))?;
    transformers::set_namespace(&cx.store(), &file.namespace, resources);
    references::rename(resources, |resource| match resource.kind() {
        "Namespace" | "CustomResourceDefinition" | "APIService" => resource.name().into(),
        _ => format!("{}{}{}", file.name_prefix, resource.name(), file.name_suffix),
    });
    resources.iter_mut().for_each(|resource| labels::add(file, resource));
    file.patches_json6902
        .iter()
        .try_for_each(|patch| patches::apply(cx, folder, patch, resources))?;
    file.replicas
        .iter()
        .try_for_each(|replicas| transformers::set_replicas(replicas, resources))?;
    file.images.iter().for_each(|image| transformers::set_image(image, resources));
    Ok(())
}

fn find_kustomization(cx: &mut Context, folder: &str) -> Option<Vec<u8>> {
    FILE_NAMES.iter().find_map(|name| cx.host.read(&join(folder, name).ok()?).ok())
}

fn missing(cx: &mut Context, folder: &str) -> Failure {
    match cx.host.list(folder) {
        Some(_) => fail!(
            "unable to find one of 'kustomization.yaml', 'kustomization.yml' or 'Kustomization' in directory '{folder}'"
        ),
        None => fail!("must build at directory: not a valid directory: '{folder}'"),
    }
}

/// A file that a kustomization names, which must lie in or below its folder.
fn read(cx: &mut Context, folder: &str, entry: &str) -> Result<Vec<u8>, Failure> {
    let path = join(folder, entry)?;
    let is_below = match folder {
        "." => !path.starts_with("../") && !path.starts_with('/'),
        _ => path
            .strip_prefix(folder)
            .is_some_and(|rest| rest.starts_with('/') && !rest.starts_with("/../")),
    };
    if !is_below {
        return Err(fail!("security; file '{path}' is not in or below '{folder}'"));
    }
    files::read(cx, &path).map_err(|why| fail!("loading '{entry}': open {path}: {why}"))
}

fn read_text(cx: &mut Context, folder: &str, entry: &str) -> Result<String, Failure> {
    Ok(as_text(entry, Ok(read(cx, folder, entry)?))?)
}

/// The plain form of `path`, as seen from `folder`.
fn join(folder: &str, path: &str) -> Result<String, Failure> {
    if path.contains("://") || path.starts_with("github.com/") || path.starts_with("git@") {
        return Err(not_simulated("-k URL"));
    }
    let whole = if path.starts_with('/') { path.into() } else { format!("{folder}/{path}") };
    let mut parts = Vec::new();
    for part in whole.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    Ok(match parts.join("/") {
        plain if whole.starts_with('/') => format!("/{plain}"),
        plain if plain.is_empty() => ".".into(),
        plain => plain,
    })
}

/// Each document of a file, with the items of a `List` in its place.
fn documents(source: &str, text: &str) -> Result<Vec<Value>, Failure> {
    match yaml::documents_with(text, yaml::Booleans::TrueAndFalse) {
        (_, Some(yaml::Error::Limit(why))) => {
            Err(msg!("script.cannot-read", path = source, why).into())
        }
        (_, Some(error)) => Err(fail!("MalformedYAMLError: {error} in File: {source}")),
        (documents, None) => {
            let values = documents.into_iter().flat_map(|document| {
                let is_list = document.value["kind"].text().ends_with("List");
                if is_list { document.items() } else { vec![document] }
            });
            Ok(values.map(|document| document.value).collect())
        }
    }
}
