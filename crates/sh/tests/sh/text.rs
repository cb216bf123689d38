//! What the text tools have in common: they stream, and they keep within limits.

use std::time::Duration;

use crate::machine::{Machine, busybox};
use kubeloop_sh::Flavor;

/// A command, all that it prints, and its exit status.
pub type Case = (&'static str, &'static str, i32);

const FILES: &str = r"
printf 'NAME READY STATUS AGE\nweb-1  1/1 Running 10\nweb-2  0/1 Pending 9\ndb  1/1 Running 100\n' >pods
printf 'a\nb\nc\nd\ne\n' >abc
printf 'root:x:0\nbin:x:10\nlp:y:7' >users
";

pub fn check(run: fn(&str) -> (String, i32), cases: &[Case]) {
    let wrong = Vec::from_iter(cases.iter().filter_map(|&(command, output, status)| {
        let (seen, expected) = (run(&format!("{FILES}{command}")), (output.into(), status));
        (seen != expected).then(|| format!("{command}\n  gave {seen:?}\n   not {expected:?}"))
    }));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_line_is_printed_as_soon_as_it_comes() {
    for filter in ["cat", "grep a", "head", "tail -n +1", "cut -c1", "tr x y", "uniq", "tee f"] {
        let script = format!("{{ echo a; sleep infinity; }} | {filter}");
        assert_eq!(busybox(&script), ("a\n".into(), -1), "{filter}");
    }
}

#[test]
fn a_filter_that_has_enough_does_not_wait_for_more() {
    for filter in ["head -1", "head -c2", "grep -m1 a"] {
        let script = format!("{{ echo a; sleep infinity; }} | {{ {filter}; echo done; }}");
        assert_eq!(busybox(&script).0, "a\ndone\n", "{filter}");
    }
}

#[test]
fn tail_follows_a_file() {
    let script = "echo a >f; tail -f f & sleep 2; echo b >>f; sleep 2; echo >f; sleep 2; kill $!";
    assert_eq!(busybox(script), ("a\nb\n\n".into(), 0));
    let script = "tail -F f 2>/dev/null & sleep 2; echo a >f; sleep 2; kill $!";
    assert_eq!(busybox(script), ("a\n".into(), 0));
}

#[test]
fn tail_sleeps_for_good_on_a_device() {
    for (words, bytes) in [
        (&["tail", "-f", "/dev/null"][..], 0),
        (&["tail", "-f"], 0),
        (&["tail", "/dev/zero"], i64::MAX),
    ] {
        let mut machine = Machine::new(Flavor::Gnu);
        assert_eq!(machine.exec(words), (String::new(), -1));
        let next_year = machine.host.files.now + Duration::from_hours(365 * 24);
        assert!(machine.table.next_wake().is_none_or(|wake| wake > next_year));
        assert_eq!(machine.table.usage().bytes, bytes);
    }
}

#[test]
fn what_is_past_a_limit_or_not_simulated_is_said_to_be() {
    const TOO_LONG: &str = "[note] script.too-long\n";
    const TOO_MANY_STEPS: &str = "[note] sh.too-many-steps\n";
    const NOT_SIMULATED: &str = "[note] sh.not-simulated\n";
    let cases = [
        ("printf %999999999d 1", TOO_LONG, 1),
        ("yes aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa | sort", TOO_LONG, 1),
        ("grep a /dev/zero", TOO_LONG, 1),
        ("tail -c 1G /dev/zero", TOO_LONG, 1),
        ("grep -E '(a{999}){999}' abc", TOO_MANY_STEPS, 1),
        (r"grep '\(a\)\1' abc", NOT_SIMULATED, 1),
        ("grep -P a abc", NOT_SIMULATED, 1),
        ("sort -k1M abc", NOT_SIMULATED, 1),
    ];
    check(busybox, &cases);
}
