//! Scripts with what the real shells and tools printed for them. `record.py` writes these files.

use crate::machine::Machine;
use kubeloop_sh::Flavor;

/// In the form that `record.py` gives it.
fn run(shell: &str, script: &str) -> String {
    let mut machine = Machine::new(if shell == "ash" { Flavor::BusyBox } else { Flavor::Gnu });
    let (output, status) =
        machine.exec(&[if shell == "bash" { "bash" } else { "sh" }, "-c", script]);
    let mut output = output.replace('\r', "\\r");
    if !output.is_empty() && !output.ends_with('\n') {
        output += "[no newline]\n";
    }
    if status == 0 { output } else { format!("{output}[exit {status}]\n") }
}

fn check(recording: &str) {
    let (mut lines, mut script) = (recording.lines().peekable(), String::new());
    let mut differences = Vec::new();
    while let Some(line) = lines.next() {
        if let Some(shells) = line.strip_prefix("- ") {
            let output =
                std::iter::from_fn(|| lines.next_if(|it| it.is_empty() || it.starts_with(' ')));
            let real =
                String::from_iter(output.map(|line| format!("{}\n", line.get(2..).unwrap_or(""))));
            for shell in shells.split(' ') {
                let ours = run(shell, &script);
                differences.extend(
                    (ours != real)
                        .then(|| format!("{shell}$ {script}\n  real {real:?}\n  ours {ours:?}")),
                );
            }
        } else if let Some(more) = line.strip_prefix('>') {
            script += &format!("\n{}", more.strip_prefix(' ').unwrap_or(more));
        } else if let Some((_, first)) = line.split_once("$ ") {
            script = first.into();
        }
    }
    assert!(!script.is_empty() && differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn words() {
    check(include_str!("../recorded/words.txt"));
}

#[test]
fn commands() {
    check(include_str!("../recorded/commands.txt"));
}

#[test]
fn built_ins() {
    check(include_str!("../recorded/built-ins.txt"));
}

#[test]
fn tools() {
    check(include_str!("../recorded/tools.txt"));
}

#[test]
fn network() {
    check(include_str!("../recorded/network.txt"));
}
