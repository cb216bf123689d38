//! `kubectl config`.

use serde_json::{Map, Value};

use crate::command::{Context, Failure, Next, Outcome, fail};
use crate::kubectl::args::Args;
use crate::kubectl::kubeconfig::Section;
use crate::kubectl::not_simulated;
use crate::kubectl::printer::Format;
use crate::kubectl::table::{Table, cells};

/// Where kubectl would say that it keeps it.
const PATH: &str = "~/.kube/config";
const SECRET_FIELDS: [&str; 2] = ["password", "token"];

fn operands<const N: usize>(args: &Args) -> Result<&[String; N], Failure> {
    let unexpected = |_| fail!("Unexpected args: [{}]", args.operands.join(" "));
    args.operands[..].try_into().map_err(unexpected)
}

/// The section that a command such as `delete-user` or `get-clusters` is about, and its noun.
fn section<'a>(cx: &'a mut Context, args: &Args) -> (&'a mut Section, &'static str) {
    let config = &mut cx.environment.kubeconfig;
    match args.verb.trim_end_matches('s').rsplit('-').next() {
        Some("cluster") => (&mut config.clusters, "cluster"),
        Some("context") => (&mut config.contexts, "context"),
        _ => (&mut config.users, "user"),
    }
}

/// Each flag is named after the field that it sets.
fn set_fields(args: &Args, entry: &mut Map<String, Value>, flags: &[&str]) {
    for flag in flags {
        match args.get(flag) {
            Some("") => drop(entry.remove(*flag)),
            Some(value) => drop(entry.insert((*flag).into(), value.into())),
            None => {}
        }
    }
}

/// Ends a command that has changed the kubeconfig. The prompt's namespace follows it.
fn changed(cx: &mut Context, report: String) -> Outcome {
    let config = &cx.environment.kubeconfig;
    cx.environment.namespace = config.namespace(&config.current).into();
    cx.say(report);
    Ok(Next::Done)
}

pub fn view(cx: &mut Context, args: &Args) -> Outcome {
    let mut config = cx.environment.kubeconfig.clone();
    if args.has("minify") {
        config = config.minified(args.get("context").unwrap_or(&config.current))?;
    }
    if !args.has("raw") && !args.has("flatten") {
        let fields = config.users.values_mut().flatten();
        for (_, value) in fields.filter(|(name, _)| SECRET_FIELDS.contains(&name.as_str())) {
            *value = "REDACTED".into();
        }
    }
    let format = match Format::of(cx, args)? {
        Format::Usual => Format::Yaml,
        format => format,
    };
    format.print(cx, vec![config.to_json()], true, true).map(|()| Next::Done)
}

pub fn current_context(cx: &mut Context, _args: &Args) -> Outcome {
    match cx.environment.kubeconfig.current.clone() {
        name if name.is_empty() => return Err(fail!("current-context is not set")),
        name => cx.say(name),
    }
    Ok(Next::Done)
}

pub fn get_contexts(cx: &mut Context, args: &Args) -> Outcome {
    let (config, mut missing) = (cx.environment.kubeconfig.clone(), Failure::default());
    for name in args.operands.iter().filter(|name| !config.contexts.contains_key(*name)) {
        missing.add(fail!("context {name} not found"));
    }
    let is_wanted = |name: &&String| args.operands.is_empty() || args.operands.contains(name);
    let names = config.contexts.keys().filter(is_wanted);
    match args.get("output") {
        Some("name") => names.for_each(|name| cx.say(name)),
        Some(other) => return Err(not_simulated(&format!("kubectl {} -o {other}", args.verb))),
        None => {
            let row = |name: &String| {
                let mark = if *name == config.current { "*" } else { "" };
                let fields =
                    ["cluster", "user", "namespace"].map(|field| config.field(name, field));
                [mark, name].into_iter().chain(fields).map(String::from).collect()
            };
            let headings =
                (!args.has("no-headers")).then(|| cells("CURRENT,NAME,CLUSTER,AUTHINFO,NAMESPACE"));
            cx.print(
                Table::default()
                    .layout(&Vec::from_iter(headings.into_iter().chain(names.map(row)))),
            );
        }
    }
    missing.outcome()
}

/// `get-clusters` and `get-users`.
pub fn get_names(cx: &mut Context, args: &Args) -> Outcome {
    let names = String::from_iter(section(cx, args).0.keys().map(|name| format!("{name}\n")));
    cx.print(format!("NAME\n{names}"));
    Ok(Next::Done)
}

pub fn use_context(cx: &mut Context, args: &Args) -> Outcome {
    let ([name], config) = (operands(args)?, &mut cx.environment.kubeconfig);
    if !config.contexts.contains_key(name) {
        return Err(fail!("no context exists with the name: {name:?}"));
    }
    config.current.clone_from(name);
    changed(cx, format!("Switched to context {name:?}."))
}

pub fn set_context(cx: &mut Context, args: &Args) -> Outcome {
    let config = &mut cx.environment.kubeconfig;
    let name = match (args.operands.is_empty(), args.has("current")) {
        (true, false) => {
            return Err(fail!("you must specify a non-empty context name or --current"));
        }
        (false, true) => return Err(fail!("you cannot specify both a context name and --current")),
        (true, true) if config.current.is_empty() => {
            return Err(fail!("no current context is set"));
        }
        (true, true) => config.current.clone(),
        (false, false) => operands::<1>(args)?[0].clone(),
    };
    let done = if config.contexts.contains_key(&name) { "modified" } else { "created" };
    set_fields(
        args,
        config.contexts.entry(name.clone()).or_default(),
        &["cluster", "user", "namespace"],
    );
    changed(cx, format!("Context {name:?} {done}."))
}

pub fn set_cluster(cx: &mut Context, args: &Args) -> Outcome {
    let [name] = operands(args)?;
    let entry = cx.environment.kubeconfig.clusters.entry(name.clone()).or_default();
    set_fields(args, entry, &["server", "proxy-url", "certificate-authority", "tls-server-name"]);
    changed(cx, format!("Cluster {name:?} set."))
}

pub fn set_credentials(cx: &mut Context, args: &Args) -> Outcome {
    let [name] = operands(args)?;
    let entry = cx.environment.kubeconfig.users.entry(name.clone()).or_default();
    set_fields(args, entry, &["token", "username", "password", "client-certificate", "client-key"]);
    changed(cx, format!("User {name:?} set."))
}

pub fn rename_context(cx: &mut Context, args: &Args) -> Outcome {
    let ([old, new], config) = (operands(args)?, &mut cx.environment.kubeconfig);
    if config.contexts.contains_key(old) && config.contexts.contains_key(new) {
        return Err(fail!(
            "cannot rename the context {old:?}, the context {new:?} already exists in {PATH}"
        ));
    }
    let fields = config.contexts.remove(old);
    let fields =
        fields.ok_or_else(|| fail!("cannot rename the context {old:?}, it's not in {PATH}"))?;
    config.contexts.insert(new.clone(), fields);
    if config.current == *old {
        config.current.clone_from(new);
    }
    changed(cx, format!("Context {old:?} renamed to {new:?}."))
}

/// `delete-cluster`, `delete-context` and `delete-user`.
pub fn delete(cx: &mut Context, args: &Args) -> Outcome {
    let ([name], (section, what)) = (operands(args)?, section(cx, args));
    section.remove(name).ok_or_else(|| fail!("cannot delete {what} {name}, not in {PATH}"))?;
    if what == "context" && cx.environment.kubeconfig.current == *name {
        cx.warn("warning: this removed your active context, use \"kubectl config use-context\" to select a different one");
    }
    changed(cx, format!("deleted {what} {name} from {PATH}"))
}

/// Takes `current-context`, `SECTION.NAME` or `SECTION.NAME.FIELD`.
pub fn unset(cx: &mut Context, args: &Args) -> Outcome {
    let ([path], config) = (operands(args)?, &mut cx.environment.kubeconfig);
    let (first, rest) = path.split_once('.').unwrap_or((path, ""));
    match config.section(first) {
        Some(section) if rest.is_empty() => section.clear(),
        Some(section) if section.contains_key(rest) => drop(section.remove(rest)),
        Some(section) => {
            let (name, field) = rest.rsplit_once('.').unwrap_or_default();
            section.get_mut(name).and_then(|fields| fields.remove(field));
        }
        None if path == "current-context" => config.current.clear(),
        None => return Err(fail!("unable to parse {path} after [] at api.Config")),
    }
    changed(cx, format!("Property {path:?} unset."))
}
