//! Tools that tell where they run: `env`, `printenv`, `hostname`, `uname` and `which`. Also `clear`.

use super::executable::{check_command, locate};
use super::options::Options;
use crate::{Context, Failure, Next, Outcome};

pub fn env(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "+ i/ignore-environment u/unset=")?;
    let mut variables = if options.has("i") { Vec::new() } else { cx.variables().to_vec() };
    variables.retain(|(name, _)| options.all("u").all(|unset| unset != name));
    let mut command = &options.operands[..];
    while let Some((name, value)) = command.first().and_then(|word| word.split_once('=')) {
        cx.spend(variables.len() >> 6);
        variables.retain(|(known, _)| known != name);
        variables.push((name.into(), value.into()));
        command = &command[1..];
    }
    cx.process_mut().variables = variables.into();
    if command.is_empty() {
        return printenv(cx, &[]);
    }
    check_command(cx, command).map(|()| Next::Exec(command.into()))
}

pub fn printenv(cx: &mut Context, words: &[String]) -> Outcome {
    let names = Options::parse(cx, words, "")?.operands;
    let lines = match &names[..] {
        [] => {
            Vec::from_iter(cx.variables().iter().map(|(name, value)| format!("{name}={value}\n")))
        }
        _ => names.iter().filter_map(|name| Some(format!("{}\n", cx.variable(name)?))).collect(),
    };
    cx.print(lines.concat());
    Ok(Next::Exit((lines.len() < names.len()).into()))
}

pub fn hostname(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "i/I/ip-address f/fqdn s/short")?;
    if !options.operands.is_empty() {
        let words = cx.either(
            "sethostname: Operation not permitted",
            "you must be root to change the host name",
        );
        return Err(Failure::Error(format!("hostname: {words}"), 1));
    }
    let name = cx.system.hostname();
    let answer = match () {
        _ if options.has("i") => cx.system.look_up(&name, true).addresses.join(" "),
        _ if options.has("f") => full_name(cx, &name).unwrap_or(name),
        _ if options.has("s") => name.split('.').take(1).collect(),
        _ => name,
    };
    cx.say(answer);
    Ok(Next::Exit(0))
}

/// The first name on the line of `/etc/hosts` that has `name`.
fn full_name(cx: &mut Context, name: &str) -> Option<String> {
    let hosts = (!cx.is_at_the_prompt()).then(|| cx.read_file("/etc/hosts").ok())??;
    let hosts = String::from_utf8_lossy(&hosts);
    let line = hosts.lines().find(|line| line.split_whitespace().any(|known| known == name))?;
    line.split_whitespace().nth(1).map(String::from)
}

pub fn uname(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "a/all s n r v m o")?;
    let name = cx.system.hostname();
    let fields = [
        ("s", "Linux"),
        ("n", &name),
        ("r", "6.1.0"),
        ("v", "#1 SMP"),
        ("m", "x86_64"),
        ("o", "GNU/Linux"),
    ];
    let wanted = fields.iter().filter(|(letter, _)| options.has(letter) || options.has("a"));
    let line = Vec::from_iter(wanted.map(|(_, value)| *value)).join(" ");
    cx.say(if line.is_empty() { "Linux" } else { &line });
    Ok(Next::Exit(0))
}

pub fn which(cx: &mut Context, words: &[String]) -> Outcome {
    let names = Options::parse(cx, words, "")?.operands;
    let paths = Vec::from_iter(names.iter().filter_map(|name| locate(cx, name)));
    paths.iter().for_each(|path| cx.say(path));
    Ok(Next::Exit((paths.len() < names.len().max(1)).into()))
}

pub fn clear(cx: &mut Context, _: &[String]) -> Outcome {
    cx.clear_screen();
    Ok(Next::Exit(0))
}
