//! What Tab offers at the prompt.

use super::{builtins, kubectl};
use crate::api::{Kind, Meta, Store, kinds};
use crate::cluster::components;

/// The words that the last word of `line` could grow into.
pub fn complete(line: &str, store: &Store, namespace: &str) -> Vec<String> {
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
            Kind::called(kind).into_iter().flat_map(|kind| store.list(kind, Some(namespace)));
        objects.map(|object| object.name().to_owned()).collect()
    };
    let fixed = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();

    let (verb, operands) = kubectl::split_verb(&words);
    let mut options = match (&words[..], &operands[..]) {
        ([], _) if !prefixed => [fixed(&builtins::NAMES), kubectl::subcommands("")].concat(),
        (["fault"], _) => fixed(&builtins::FAULTS),
        (["fault", "stop" | "start"], _) => fixed(&components()),
        (["fault", _], _) => names("pods"),
        ([.., "-n" | "--namespace"], _) => names("namespaces"),
        ([.., "-o" | "--output"], _) => {
            fixed(&["wide", "yaml", "json", "name", "jsonpath=", "custom-columns="])
        }
        _ if start.starts_with('-') => kubectl::flags_of(&verb),
        (_, []) if !kubectl::subcommands(&verb).is_empty() => kubectl::subcommands(&verb),
        _ if start.contains('/') => {
            let kind = start.split('/').next().unwrap_or_default();
            names(kind).iter().map(|name| format!("{kind}/{name}")).collect()
        }
        (_, []) if verb == "logs" || verb == "exec" => names("pods"),
        (_, []) => {
            let wanted = |kind: &&&Kind| kind.simulated || !start.is_empty();
            kinds::ALL.iter().filter(wanted).map(|kind| kind.plural.to_owned()).collect()
        }
        (_, [kind, ..]) => names(kind),
    };
    options.retain(|option| option.starts_with(start));
    options.sort();
    options.dedup();
    options
}
