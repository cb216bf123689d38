//! What the text tools have in common: they stream, and they keep within limits.

use std::time::Duration;

use crate::machine::{Machine, busybox};
use crate::seeded::seeded;
use kubeloop_sh::Flavor;
use proptest::prelude::*;
use proptest::sample::select;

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
    for filter in [
        "cat",
        "grep a",
        "head",
        "tail -n +1",
        "cut -c1",
        "tr x y",
        "uniq",
        "tee f",
        "sed s/x/y/",
        "sed -n '/a/,$p'",
        "awk 1",
        "envsubst",
    ] {
        let script = format!("{{ echo a; sleep infinity; }} | {filter}");
        assert_eq!(busybox(&script), ("a\n".into(), -1), "{filter}");
    }
}

#[test]
fn a_filter_that_has_enough_does_not_wait_for_more() {
    for filter in ["head -1", "head -c2", "grep -m1 a", "sed q", "awk '{print; exit}'"] {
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
        ("printf %3000s | sed -E 's/ *b| |c{200}//g'", TOO_MANY_STEPS, 1),
        ("grep -P a abc", NOT_SIMULATED, 1),
        ("sort -k1M abc", NOT_SIMULATED, 1),
        ("sed 'N;P' abc", NOT_SIMULATED, 1),
        ("seq 9999 | tr -d '\\n' | sed 's/.*/&&&&&&&&/;s/.*/&&&&&&&&/'", TOO_LONG, 1),
        ("awk 'BEGIN{for(;;);}'", TOO_MANY_STEPS, 1),
        ("awk 'BEGIN{s=1; while(1) s=s s}'", TOO_LONG, 1),
        ("awk 'BEGIN{while(1) a[i++]}'", TOO_LONG, 1),
        ("awk 'BEGIN{$999999999=1}'", TOO_LONG, 1),
        ("awk '{getline}' abc", NOT_SIMULATED, 1),
        ("awk '{print > $1}' abc", NOT_SIMULATED, 1),
        ("awk -v RS=: 1 users", NOT_SIMULATED, 1),
        ("date -d yesterday", NOT_SIMULATED, 1),
    ];
    check(busybox, &cases);
}

#[test]
fn deep_nesting_is_refused() {
    let awk = ["(", "{", "!", "$", "1+", "1^", "a=", "1?1:", "a[", "if(1)", "int("]
        .map(|part| vec!["awk".into(), format!("BEGIN{{{}1}}", part.repeat(50_000))]);
    let expr =
        ["(", "length"].map(|word| [vec!["expr".into()], vec![word.to_owned(); 50_000]].concat());
    for words in awk.iter().chain(&expr) {
        let words = Vec::from_iter(words.iter().map(String::as_str));
        let seen = Machine::new(Flavor::Gnu).exec(&words);
        assert_eq!(seen, ("[note] sh.too-large\n".into(), 1), "{:.20}", words[1]);
    }
}

#[test]
fn date_tells_the_simulated_time() {
    assert_eq!(busybox("sleep 90; date"), ("Wed Jan  1 00:01:30 UTC 2025\n".into(), 0));
}

/// Each tool, with pieces that its arguments are made of.
const PIECES: [(&str, &str); 16] = [
    (
        "awk",
        r#"{ } ( ) [ ] $ $1 NF FS a , ; = += ++ - ! ~ ^ % / /a*/ ? : < " "%*.*g" "é" in if else for while print printf delete exit sub( split( substr( match( length"#,
    ),
    ("sed", r"s/ y/ / // , $ ! { } ; a i c d p q = g + & \1 \( \) [ ] ^ * -n -i -E"),
    ("grep", r"-E -o -w -v -c -r -A -B -m ( ) [ ] [: :] { } , | * + ? ^ $ . a \< \b"),
    ("printf", "% %* . * # + d x c s b e g f ' x"),
    ("expr", r"( ) + - * / % : | & < length substr index match \( .*"),
    ("sort", "-k -t -n -h -V -u -r . , b n"),
    ("cut", "-f -c -d -s , --complement"),
    ("tr", "-d -s -c a z [ ] [: :] alpha * 777"),
    ("head", "-n -c + k G"),
    ("tail", "-n -c -f + k G"),
    ("seq", "-w -s . e inf nan"),
    ("date", "-d @ + % : ^ _ N s Y c Z f -I -u"),
    ("base64", "-d -w -i"),
    ("uniq", "-c -d -u -i"),
    ("basename", "/ . -s -a"),
    ("envsubst", "$ { } a"),
];
const SHARED_PIECES: &str = r"0 1 2 - \ é 99999 18446744073709551615 9223372036854775807 1e999";

fn command() -> impl Strategy<Value = Vec<String>> {
    select(&PIECES[..]).prop_flat_map(|(tool, own)| {
        let piece = |pieces: &'static str| select(Vec::from_iter(pieces.split(' ')));
        let piece = prop_oneof![3 => piece(own), 1 => piece(SHARED_PIECES)];
        let (pieces, words) = match tool {
            "awk" | "sed" => (8, 1),
            "expr" => (1, 6),
            _ => (4, 3),
        };
        let word = prop::collection::vec(piece, 1..=pieces).prop_map(move |pieces| match tool {
            "awk" => format!("{{{}}}", pieces.join(" ")),
            _ => pieces.concat(),
        });
        prop::collection::vec(word, 1..=words).prop_map(|words| [vec![tool.into()], words].concat())
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_arguments_make_a_tool_panic(command in command(), is_gnu: bool) {
        let script = r#"printf 'a é:1\n\n\377 -2e9 aa$a' | "$@" | head -c 999"#;
        let mut words = vec!["sh", "-c", script, "sh"];
        words.extend(command.iter().map(String::as_str));
        Machine::new(if is_gnu { Flavor::Gnu } else { Flavor::BusyBox }).exec(&words);
    }
}
