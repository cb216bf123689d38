//! No script makes the shell panic, and none costs much more than it may.

use std::time::Duration;

use crate::machine::{Machine, WEEK};
use kubeloop_sh::{Flavor, Script, Signal, System, tools};
use proptest::prelude::*;
use proptest::sample::select;

const PIECES: &str = r#"if then elif else fi for in do done while until case esac function { } ( ) (( )) [[ ]] [ ] !
    ; ; ; ;; & && || | |& < > >> 2>&1 &> << <<- <<< EOF ' " ` \ $ ${ $( $(( $' $x $@ $* $? $! $1 # ## % / // :- := :? :+ : ^^
    = += == =~ ++ ** , .. * ? ~ - + 0 1 -1 99999999999999999999 x x= f f() é 日 IFS= {1..3} {a,b} /dev/zero . eval exec
    read set shift local export unset alias trap wait let cd break continue return exit command echo cat sleep kill"#;
const ARGUMENTS: &str = "-a -c -d -f -h -i -k -l -L -m -n -o -O -p -r -R -s -t -T -u -v -w -x -z -I -H -9 -- - \
    -name -type -maxdepth --vm --vm-bytes -mem-total --retry +short 0 1 80 99999999999999999999 1e300 inf é %{é} \
    {} [ * u+é a= =b : . .. / /tmp d d/ d/f l web web:80/d web/é http:// void echo sh /dev/zero /dev/null";
const COMMANDS: [&str; 14] = [
    "echo $((i += 1)) $RANDOM",
    "sleep 0.$((RANDOM % 9 + 1))",
    "x=$(sleep 1; echo $i)",
    "seq 3 | while read n; do sleep 0.3; echo $n $x; done",
    "(sleep 1; echo late) &",
    "wait",
    "trap 'echo caught' USR1; (sleep 0.4; kill -USR1 $$) &",
    "date >> f; wc -l f",
    "f() { local i=9; sleep 0.2; echo $i; }; f > g; cat g",
    "httpd 2> /dev/null; wget -qO- web/f",
    "curl -m 1 void",
    "timeout 1 watch -n 0.4 ls",
    "seq 3 | xargs -n 1 sleep",
    "mkdir -p d; cp -r d e; find .",
];

fn config(cases: u32) -> ProptestConfig {
    let mut config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == proptest::test_runner::RngSeed::Random {
        config.rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    }
    config
}

fn words(all: &'static str) -> impl Strategy<Value = &'static str> {
    select(Vec::from_iter(all.split_whitespace()))
}

/// Scripts that are nearly right reach further than pieces at random do.
fn damaged_script() -> impl Strategy<Value = String> {
    let recordings = [
        include_str!("../recorded/words.txt"),
        include_str!("../recorded/commands.txt"),
        include_str!("../recorded/built-ins.txt"),
    ];
    let lines = recordings.into_iter().flat_map(str::lines).filter(|line| !line.starts_with(' '));
    let scripts = Vec::from_iter(lines.filter_map(|line| Some(line.split_once("$ ")?.1)));
    let edit =
        (any::<prop::sample::Index>(), 0..4usize, words(PIECES), select(&["", " ", "\n"][..]));
    (select(scripts), prop::collection::vec(edit, 1..5)).prop_map(|(script, edits)| {
        edits.into_iter().fold(script.to_owned(), |mut script, (place, length, piece, gap)| {
            let start = script.floor_char_boundary(place.index(script.len()));
            let end = script.floor_char_boundary(start + length);
            script.replace_range(start..end, &format!("{gap}{piece}{gap}"));
            script
        })
    })
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn no_text_panics_the_parser(pieces in prop::collection::vec((words(PIECES), "[ \n]?"), 0..24)) {
        let text = String::from_iter(pieces.iter().flat_map(|(piece, gap)| [*piece, gap]));
        let _ = Script::parse(&text).map(|script| script.programs().len()).map_err(|error| error.words());
    }

    #[test]
    fn no_script_panics_the_shell(script in damaged_script(), shell in select(&["sh", "bash"][..]), is_gnu: bool) {
        let mut machine = Machine::new(if is_gnu { Flavor::Gnu } else { Flavor::BusyBox });
        let pid = machine.start(&[shell, "-c", &script], false);
        machine.wait(pid, Duration::from_secs(1));
    }

    #[test]
    fn no_arguments_panic_a_tool(
        name in select(Vec::from_iter(tools::ALL.iter().map(|tool| tool.name))),
        arguments in prop::collection::vec(prop_oneof![20 => words(ARGUMENTS), 1 => Just("")], 0..5),
        is_gnu: bool,
    ) {
        let mut machine = Machine::new(if is_gnu { Flavor::Gnu } else { Flavor::BusyBox });
        machine.run("mkdir d; echo a > d/f; ln -s l l; httpd");
        let pid = machine.start(&[&[name], &arguments[..]].concat(), false);
        machine.wait(pid, Duration::from_secs(1));
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_copy_goes_on_as_the_original_does(
        commands in prop::collection::vec(select(&COMMANDS[..]), 1..12),
        moment in 0..5000u64,
    ) {
        let mut whole = Machine::new(Flavor::BusyBox);
        whole.run("true");
        let pid = whole.start(&["sh", "-c", &format!("{}\nsleep 5", commands.join("\n"))], false);
        let mut original = whole.clone();
        original.wait(pid, Duration::from_millis(moment));
        let [whole, copy, original] = [whole, original.clone(), original].map(|mut machine| {
            (machine.wait(pid, WEEK), machine.take_output(), machine.host.now(), machine.host.files.trees)
        });
        prop_assert_eq!(&copy, &original);
        prop_assert_eq!(&copy, &whole);
    }
}

#[test]
fn what_grows_without_end_meets_a_limit() {
    for (script, note) in [
        ("x=a; while :; do x=$x$x; done", "script.too-long"),
        ("set a; while :; do set -- \"$@\" \"$@\"; done", "script.too-long"),
        ("x=$(yes)", "script.too-long"),
        ("yes | xargs", "script.too-long"),
        ("x=$(seq 99999); while :; do eval v$((i += 1))='$x'; done", "script.too-long"),
        ("x=$(seq 99999); f() { f \"$x\"; }; f", "script.too-long"),
        ("f() { for i in $(seq 99999); do f; done; }; f", "script.too-long"),
        ("x=$(seq 99999); case $x in *$x) ;; esac", "script.too-long"),
        ("x=$(seq 9999); echo {1..999}$x", "script.too-long"),
        ("echo {1..999}{1..999}", "sh.too-many-words"),
        ("f() { f; }; f", "sh.too-deep"),
        ("x='eval $x; :'; eval $x", "sh.too-deep"),
        ("echo '. ./s' > s; . ./s", "sh.too-deep"),
        ("while :; do sleep 9999 & done", "sh.too-many-processes"),
        ("f() { echo $(f); }; f > /dev/null", "sh.too-many-processes"),
        ("cat /dev/zero > f", "sh.full"),
        ("ln -s \"$(seq 9999)\" l", "sh.full"),
        ("while mkdir $((i += 1)); do :; done", "sh.full"),
    ] {
        let (output, status) = Machine::new(Flavor::Gnu).exec(&["bash", "-c", script]);
        assert_eq!(output, format!("[note] {note}\n"), "{script}");
        assert_ne!(status, -1, "{script}");
    }
}

#[test]
fn what_never_rests_takes_a_core_and_does_little() {
    let hour = Duration::from_hours(1);
    for (script, span) in [
        ("while :; do printf .; done", WEEK),
        ("while :; do date > /dev/null; printf .; done", hour),
        ("trap 'printf .' USR1; while :; do kill -USR1 $$; done", hour),
        ("yes | while read line; do printf .; done", hour),
    ] {
        let mut machine = Machine::new(Flavor::BusyBox);
        let pid = machine.start(&["sh", "-c", script], false);
        assert_eq!(machine.wait(pid, span), None, "{script}");
        assert_eq!(machine.table.usage().millicores, 1000, "{script}");
        assert!((1000..5_000_000).contains(&machine.host.output.len()), "{script}");
    }
}

#[test]
fn a_path_is_followed_only_so_far() {
    let script = "mkdir -p $(yes a | head -n 2000 | tr '\\n' /) 2>&1 | sed 's/.*: //'";
    assert_eq!(Machine::new(Flavor::Gnu).run(script).0, "Too many levels of symbolic links\n");
}

#[test]
fn a_fork_bomb_meets_the_limit_on_processes() {
    let mut machine = Machine::new(Flavor::BusyBox);
    let pid = machine.start(&["sh", "-c", "f() { f | f & }; f; sleep infinity"], false);
    assert_eq!(machine.wait(pid, WEEK), None);
    assert!(machine.take_output().starts_with("[note] sh.too-many-processes"));
}

#[test]
fn a_sleeper_keeps_time_beside_a_loop_that_never_rests() {
    let mut machine = Machine::new(Flavor::BusyBox);
    let script = "yes > /dev/null & for i in $(seq 600); do date > f; sleep 1; done; kill $!
        timeout 600 sh -c 'while :; do :; done'";
    assert_eq!(machine.run(script).1, 143);
    assert!((1200.0..1201.0).contains(&machine.seconds()), "{}", machine.seconds());
}

#[test]
fn a_loop_that_never_rests_runs_its_trap_at_once() {
    let mut machine = Machine::new(Flavor::BusyBox);
    let pid = machine.start(&["sh", "-c", "trap 'exit 3' TERM; while :; do :; done"], false);
    machine.wait(pid, Duration::from_hours(1));
    machine.table.signal(pid, Signal::TERM);
    assert_eq!(machine.wait(pid, Duration::ZERO), Some(3));
}

#[test]
fn a_writer_waits_for_its_reader() {
    for writer in
        ["yes", "yes 2>&1 >&2", "while :; do echo aaaaaaaaaaaaaaaa >&2; done 2>&1 > /dev/null"]
    {
        let mut machine = Machine::new(Flavor::BusyBox);
        let pid = machine.start(&["sh", "-c", &format!("{writer} | sleep infinity")], false);
        machine.wait(pid, Duration::from_mins(1));
        assert!(machine.table.next_wake() > Some(machine.host.now() + WEEK), "{writer}");
    }
}
