//! Signals, time, terminals and users, which a recording cannot show.

use std::time::Duration;

use crate::machine::{Machine, busybox, gnu};
use kubeloop_sh::{Entry, Flavor, Kind, Mount, Signal, Tree, Usage, User};

const SECOND: Duration = Duration::from_secs(1);

/// Sends TERM to the first process. Returns its output, and its status if it ends within 30 seconds.
fn stop(flavor: Flavor, words: &[&str]) -> (String, Option<i32>, f64) {
    let mut machine = Machine::new(flavor);
    let pid = machine.start(words, false);
    machine.wait(pid, SECOND);
    machine.table.signal(pid, Signal::TERM);
    let status = machine.wait(pid, 30 * SECOND);
    (machine.take_output(), status, machine.seconds())
}

#[test]
fn the_first_process_ignores_term_unless_it_has_a_trap() {
    let stop = |script| stop(Flavor::BusyBox, &["sh", "-c", script]);
    assert_eq!(stop("sleep 100"), ("".into(), None, 31.0));
    assert_eq!(stop("while true; do sleep 1; done"), ("".into(), None, 31.0));
    assert_eq!(
        stop("trap 'echo bye; exit 3' TERM; sleep 100 & wait"),
        ("bye\n".into(), Some(3), 1.0)
    );
    assert_eq!(stop("trap exit TERM; while true; do sleep 5; done"), ("".into(), Some(0), 5.0));
    assert_eq!(stop("trap exit TERM; sleep 100"), ("".into(), None, 31.0));
}

#[test]
fn only_bash_runs_its_trap_for_exit_on_term() {
    let script = "trap 'echo bye' EXIT; sleep 100";
    assert_eq!(stop(Flavor::Gnu, &["bash", "-c", script]), ("bye\n".into(), Some(143), 1.0));
    assert_eq!(stop(Flavor::Gnu, &["sh", "-c", script]).1, None);
}

#[test]
fn sleeping_takes_simulated_time() {
    let mut machine = Machine::new(Flavor::BusyBox);
    machine.run("sleep 1h; sleep 0.5 & sleep 0.2; wait; timeout 2 sleep 9");
    assert_eq!(machine.seconds(), 3602.5);
}

#[test]
fn an_interactive_shell_outlasts_errors_and_interruptions() {
    let mut machine = Machine::new(Flavor::BusyBox);
    machine.run("true");
    let pid = machine.start(&["sh"], true);
    let mut press = |keys: &str| {
        match keys {
            "^C" => machine.table.signal_terminal(pid, Signal::INT),
            "^D" => machine.table.feed(pid, b"", true),
            line => machine.table.feed(pid, line.as_bytes(), false),
        }
        let status = machine.wait(pid, SECOND);
        machine.take_output() + &status.map_or("".into(), |status| format!("[exit {status}]"))
    };
    for (keys, shown) in [
        ("", "/tmp # "),
        ("cd; x=1\n", "~ # "),
        ("if true\n", "> "),
        ("then echo $x; fi\n", "1\n~ # "),
        ("fi\n", "sh: syntax error: unexpected \"fi\"\n~ # "),
        ("echo ${y?}; echo no\n", "sh: y: parameter not set\n~ # "),
        ("return\n", "~ # "),
        ("sleep 100 & while true; do sleep 5; done; echo no\n", ""),
        ("^C", "~ # "),
        ("echo $?; ps | grep -c 'sleep 10[0]'\n", "130\n1\n~ # "),
        ("echo 'open\n", "> "),
        ("^C", "~ # "),
        ("x=$(sleep 100)\n", ""),
        ("^C", "~ # "),
        ("cat > f\n", ""),
        ("typed\n", ""),
        ("^D", "~ # "),
        ("read -p 'name? ' name\n", "name? "),
        ("me\n", "~ # "),
        ("touch $name; cat f; ls; ls | cat\n", "typed\nf   me\nf\nme\n~ # "),
        ("getopts\n", "[note] sh.not-simulated\n~ # "),
        ("false\n", "~ # "),
        ("^D", "[exit 1]"),
    ] {
        assert_eq!(press(keys), shown, "after {keys:?}");
    }
}

#[test]
fn a_user_who_is_not_root_is_held_back() {
    let mut machine = Machine::new(Flavor::BusyBox);
    machine.host.files.user = User { uid: 1000, gid: 3000, groups: vec![65534, 2000] };
    let script =
        "id; whoami; touch /etc/f; ls /root; cd /root; chmod 777 /etc; touch f; chown 0 f; ls -l f";
    let expected = "uid=1000 gid=3000 groups=2000,3000,65534(nogroup)
whoami: unknown uid 1000
touch: /etc/f: Permission denied
ls: can't open '/root': Permission denied
sh: cd: line 0: can't cd to /root: Permission denied
chmod: /etc: Operation not permitted
chown: f: Operation not permitted
-rw-r--r--    1 1000     3000             0 Jan  1 00:00 f
";
    assert_eq!(machine.run(script).0, expected);
}

#[test]
fn a_read_only_volume_is_copied_from_and_never_changed() {
    let mut machine = Machine::new(Flavor::Gnu);
    let mut tree = Tree::new(Entry::new(Kind::Directory, 0o755, Duration::ZERO));
    tree.put("/..data/key", Entry::file("value\n", 0o644, Duration::ZERO));
    tree.put("/key", Entry::new(Kind::Link("..data/key".into()), 0o777, Duration::ZERO));
    machine.host.files.trees.push(tree);
    let mount = Mount { point: "/config".into(), tree: 1, within: "".into(), is_read_only: true };
    machine.host.files.mounts.push(mount);
    let expected = "value
rm: cannot remove '/config/key': Read-only file system
sh: 1: cannot create /config/key: Read-only file system
total 0
lrwxrwxrwx 1 root root 10 Jan  1  1970 key -> ..data/key
";
    let script = "cp /config/* .; cat key; rm /config/key; echo a > /config/key; ls -l /config";
    assert_eq!(machine.run(script).0, expected);
}

#[test]
fn processes_are_listed_and_signalled_by_name() {
    let script =
        "sleep 5 & sleep 6 & sleep 0.1; ps > f; sed 2,3d f; pkill -f '^sleep 5'; wait %1; echo $?
        killall -9 nope; pkill nope; echo $?; killall -9 sleep; wait $!; echo $?";
    let expected = "PID   USER     TIME  COMMAND
    3 root      0:00 sleep 5
    4 root      0:00 sleep 6
    6 root      0:00 ps
143
killall: nope: no process killed
1
137
";
    assert_eq!(busybox(script).0, expected);
}

#[test]
fn watch_clears_the_screen_before_each_round() {
    let round = "[clear]\nb\n";
    assert_eq!(gnu("timeout 7 watch -t -n 3 'echo a | tr a b'"), (round.repeat(3), 124));
}

#[test]
fn stress_claims_memory_and_cpu() {
    let usage = |line: &str| {
        let mut machine = Machine::new(Flavor::BusyBox);
        let pid = machine.start(&Vec::from_iter(line.split(' ')), false);
        machine.wait(pid, 3 * SECOND);
        let Usage { millicores, bytes } = machine.table.usage();
        (millicores, bytes >> 20)
    };
    assert_eq!(usage("stress --vm 2 --vm-bytes 150M --vm-hang 1"), (0, 300));
    assert_eq!(usage("stress --cpu 2 --vm 1"), (3000, 256));
    assert_eq!(
        usage("stress -cpus 2 -mem-total 1Gi -mem-alloc-size 10Mi -mem-alloc-sleep 1s"),
        (2000, 40)
    );
    let lines = "stress: info: [2] dispatching hogs: 1 cpu, 0 io, 0 vm, 0 hdd
stress: info: [2] successful run completed in 60s
";
    assert_eq!(busybox("stress -c 1 -t 1m"), (lines.into(), 0));
}

#[test]
fn what_is_real_and_not_simulated_is_said_to_be() {
    for script in [
        "ls -S",
        "bash -c 'echo ${@:2}'",
        "find -newer x",
        "ln a b",
        "curl https://web",
        "umask 077",
        "ulimit -n",
    ] {
        assert_eq!(busybox(script), ("[note] sh.not-simulated\n".into(), 1), "{script}");
    }
}
