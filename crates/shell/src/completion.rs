//! What Tab offers at the prompt.

use super::{Host, builtins, controller, git, kubectl};
use api::{Items, Key, Kind, Meta, Store, Text};
use engine::cluster::Cluster;
use engine::{addons, faults};

/// The words that the last word of `line` could grow into.
pub fn complete(
    line: &str,
    cluster: &Cluster,
    namespace: &str,
    host: &mut dyn Host,
) -> Vec<String> {
    let store = cluster.store();
    let command = line.rsplit(['|', ';', '(', '&', '\n']).next().unwrap_or(line);
    let (typed, start) = command.rsplit_once(' ').unwrap_or(("", command));
    let mut words: Vec<&str> = typed.split_whitespace().collect();
    let prefixed = matches!(words.first(), Some(&("kubectl" | "k")));
    words.drain(..usize::from(prefixed));
    let namespace = words
        .windows(2)
        .find(|pair| matches!(pair[0], "-n" | "--namespace"))
        .map_or(namespace, |pair| pair[1]);
    let names = |kind: &str| -> Vec<String> {
        let objects =
            store.kind_called(kind).into_iter().flat_map(|kind| store.list(kind, Some(namespace)));
        objects.map(|object| object.name().to_owned()).collect()
    };
    let fixed = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();

    let (verb, operands) = kubectl::split_verb(&words);
    // `--flag=val` completes as `--flag val` does.
    let (flag, start) =
        start.split_once('=').filter(|_| start.starts_with('-')).unwrap_or(("", start));
    words.extend(Some(flag).filter(|flag| !flag.is_empty()));
    let mut options = match (&words[..], &operands[..]) {
        ([], _) if !prefixed => {
            [fixed(&Vec::from_iter(builtins::names())), kubectl::subcommands("")].concat()
        }
        (["why", kind], _) => names(kind),
        (["addon", ..], _) => fixed(&addons::manifest_names()),
        (["git"], _) => fixed(&git::VERBS),
        (["controller"], _) => fixed(&controller::VERBS),
        (["controller", _] | ["git", ..], _) => files(host, start),
        _ if let Some(options) = faults::complete(&words, cluster, namespace) => options,
        (["curl"], _) => names("services"),
        ([.., "-n" | "--namespace"], _) => names("namespaces"),
        ([.., "-o" | "--output"], _) => {
            fixed(&["wide", "yaml", "json", "name", "jsonpath=", "custom-columns="])
        }
        ([.., "-f" | "--filename" | ">" | "<"] | ["cat" | "vi" | "vim" | "nano" | "load"], _)
            if verb != "logs" =>
        {
            files(host, start)
        }
        ([.., "-l" | "--selector"], _) => faults::operands::labels(cluster, namespace),
        (_, [target]) if verb == "set image" && target.contains('/') => {
            containers(store, namespace, target.split_once('/'))
        }
        (_, [kind, name]) if verb == "set image" => {
            containers(store, namespace, Some((kind, name)))
        }
        _ if start.starts_with('-') => kubectl::flags_of(&verb),
        (_, []) if !kubectl::subcommands(&verb).is_empty() => kubectl::subcommands(&verb),
        _ if start.contains('/') => {
            let kind = start.split('/').next().unwrap_or_default();
            names(kind).iter().map(|name| format!("{kind}/{name}")).collect()
        }
        (_, _) if ["cordon", "uncordon", "drain", "top node"].contains(&verb.as_str()) => {
            names("nodes")
        }
        (_, [])
            if ["top pod", "logs", "exec", "attach", "debug", "port-forward"].contains(&&*verb) =>
        {
            names("pods")
        }
        (_, []) => {
            let wanted = |kind: &&Kind| kind.simulated || !start.is_empty();
            store.kinds().filter(wanted).map(|kind| kind.plural.to_owned()).collect()
        }
        (_, [kind, ..]) => names(kind),
    };
    options.retain(|option| option.starts_with(start));
    options.sort();
    options.dedup();
    options
        .into_iter()
        .map(|option| if flag.is_empty() { option } else { format!("{flag}={option}") })
        .collect()
}

fn files(host: &mut dyn Host, start: &str) -> Vec<String> {
    let folder = &start[..start.rfind('/').map_or(0, |slash| slash + 1)];
    let entries = host.list(if folder.is_empty() { "." } else { folder }).unwrap_or_default();
    let shown = |path: &String| {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        format!("{folder}{name}{}", if host.list(path).is_some() { "/" } else { "" })
    };
    entries.iter().map(shown).collect()
}

/// `name=` for each container of a workload.
fn containers(store: &Store, namespace: &str, target: Option<(&str, &str)>) -> Vec<String> {
    let spec = target.and_then(|(kind, name)| {
        let kind = store.kind_called(kind)?;
        store.object(&Key::new(kind, namespace, name))?.to_json().pointer(kind.pod_spec?).cloned()
    });
    spec.unwrap_or_default()["containers"]
        .items()
        .iter()
        .map(|container| format!("{}=", container["name"].text()))
        .collect()
}
