//! Timeouts, and the tools of which there is no recording.

use crate::machine::{Machine, busybox, gnu};
use kubeloop_sh::Flavor;

#[test]
fn a_client_waits_as_long_as_it_is_told_to() {
    let kernel = "wget: can't connect to remote host (10.96.0.2): Connection timed out\n";
    for (script, output, status, seconds) in [
        ("wget -q -T 2 void", "wget: download timed out\n", 1, 2.0),
        ("wget -q void", kernel, 1, 127.0),
        ("wget -q mute", "wget: download timed out\n", 1, 900.0),
        ("curl -s --connect-timeout 2 -m 5 void", "", 28, 2.0),
        ("curl -s --connect-timeout 2 -m 5 mute", "", 28, 5.0),
        ("curl -s void", "", 28, 127.0),
        ("curl -s --retry 3 nope", "", 6, 7.0),
        ("nc -zv -w 3 void 80", "nc: void (10.96.0.2:80): Connection timed out\n", 1, 3.0),
        ("nc -zv mute 80", "mute (10.96.0.3:80) open\n", 0, 0.0),
        ("nc -zv web 80", "", 1, 0.0),
        ("(sleep 4; httpd) & until nc -z web 80; do sleep 3; done", "", 0, 6.0),
    ] {
        let mut machine = Machine::new(Flavor::BusyBox);
        assert_eq!(
            (machine.run(script), machine.seconds()),
            ((output.into(), status), seconds),
            "{script}"
        );
    }
}

#[test]
fn a_name_on_the_internet_is_explained() {
    assert_eq!(
        busybox("wget example.com").0,
        "[note] curl.names\nwget: bad address 'example.com'\n"
    );
    assert_eq!(busybox("wget web.shop").0, "wget: bad address 'web.shop'\n");
}

#[test]
fn nc_in_a_loop_is_a_web_server() {
    let script = r"while true; do printf 'HTTP/1.1 200 OK\n\n%s\n' $((n += 1)) > page; nc -lp 80 < page; done > /dev/null &
        for i in 1 2; do sleep 1; curl web; done";
    assert_eq!(busybox(script), ("1\n2\n".into(), 0));
}

#[test]
fn the_nslookup_of_an_old_busybox_finds_a_short_name() {
    let mut machine = Machine::new(Flavor::BusyBox);
    machine.host.has_old_nslookup = true;
    let server =
        "Server:    10.96.0.10\nAddress 1: 10.96.0.10 kube-dns.kube-system.svc.cluster.local\n\n";
    let found = "Name:      web.default\nAddress 1: 10.244.0.3 web.default.svc.cluster.local\n";
    assert_eq!(machine.run("nslookup web.default"), (format!("{server}{found}"), 0));
    assert_eq!(machine.run("nslookup no"), (format!("{server}nslookup: can't resolve 'no'\n"), 1));
}

#[test]
fn dig_searches_only_when_it_is_told_to() {
    let script =
        "dig +short web; echo -; dig +short +search web; dig web.default.svc.cluster.local +short";
    assert_eq!(gnu(script).0, "-\n10.244.0.3\n10.244.0.3\n");
    assert_eq!(gnu("nslookup web > /dev/null && ! nslookup no > /dev/null").1, 0);
}
