//! `attach` with a kubeconfig that names a program for logging in.

use std::time::Duration;

use k8s_openapi::jiff::Timestamp;
use serde_json::{Value, json};

use super::certificates::version_1;
use super::mock::{Mock, Refusal};
use super::mock_proxy::Proxy;

const VERSION: &str = "client.authentication.k8s.io/v1";
/// Notes what it was told, does as `extra.sh` says, and prints `answer` with the number of the run.
const PLUGIN: &str = r#"
echo "$KUBERNETES_EXEC_INFO" >> runs
RUN=$(grep -c . runs)
. ./extra.sh
sed "s/RUN_NUMBER/$RUN/" answer
"#;

fn with_plugin(mode: &str, extra: &str) -> Mock {
    let mut mock = Mock::secure();
    mock.write("plugin.sh", PLUGIN);
    mock.write("extra.sh", extra);
    mock.write("runs", "");
    set_answer(&mock, json!({ "token": "token-RUN_NUMBER" }));
    mock.user["exec"] = json!({ "apiVersion": VERSION, "command": "sh", "args": ["plugin.sh"], "interactiveMode": mode });
    mock
}

fn set_answer(mock: &Mock, status: Value) {
    let answer = json!({ "apiVersion": VERSION, "kind": "ExecCredential", "status": status });
    mock.write("answer", &answer.to_string());
}

/// The `spec` that each run was given.
fn runs(mock: &Mock) -> Vec<Value> {
    let text = std::fs::read_to_string(mock.folder.path().join("runs")).unwrap();
    text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["spec"].take()).collect()
}

fn interactive(mock: &Mock) -> Vec<bool> {
    runs(mock).iter().map(|spec| spec["interactive"].as_bool().unwrap()).collect()
}

#[test]
fn it_runs_once_and_is_told_that_there_is_no_terminal() {
    let [soon, past] = [Timestamp::now() + Duration::from_secs(55), Timestamp::UNIX_EPOCH];
    for expiry in [None, Some(soon.to_string()), Some(past.to_string())] {
        let mock = with_plugin("IfAvailable", "echo Open your browser >&2");
        set_answer(&mock, json!({ "token": "token-RUN_NUMBER", "expirationTimestamp": expiry }));
        assert!(mock.snapshot(&[]).unwrap().contains("Open your browser"));
        assert_eq!(runs(&mock), [json!({ "interactive": false })]);
        assert!(mock.state().log.iter().all(|own| own.head.contains("Bearer token-1")));
    }
}

#[test]
fn its_version_1_certificate_goes_through_socks_to_a_busy_self_signed_server() {
    let (mut mock, mine) = (with_plugin("Never", r#"test "$GIVEN" = yes || exit 1"#), version_1());
    let proxy = Proxy::to(&mock);
    set_answer(&mock, json!({ "clientCertificateData": mine.pem, "clientKeyData": mine.key }));
    mock.cluster["server"] = "https://cluster.invalid:6443".into();
    mock.cluster["proxy-url"] = format!("socks5://{}", proxy.address).into();
    mock.user["exec"]["provideClusterInfo"] = true.into();
    mock.user["exec"]["env"] = json!([{ "name": "GIVEN", "value": "yes" }]);
    mock.state().refusals = vec![Refusal::for_now("GET ", 429, 5)];
    mock.snapshot(&[("KUBECONFIG", "gone:kubeconfig")]).unwrap();
    let [spec] = &runs(&mock)[..] else { panic!("it ran more than once") };
    assert_eq!(spec["cluster"]["server"], mock.cluster["server"]);
    assert!(proxy.log().starts_with("SOCKS cluster.invalid:6443"));
    assert!(mock.state().log.iter().all(|own| own.certificate.as_ref() == Some(&mine.der)));
}

#[test]
fn it_is_not_run_if_the_kubeconfig_has_a_token_or_it_must_have_a_terminal() {
    let mut mock = with_plugin("Always", "");
    mock.fails_with(&[], "standard input is not a terminal");
    mock.user["token"] = "mine".into();
    mock.snapshot(&[]).unwrap();
    assert!(runs(&mock).is_empty());
}

#[test]
fn its_failures_are_put_down_to_it() {
    for (extra, words) in [
        ("exit 3", "logging in with sh: it failed: exit status: 3"),
        ("echo '{hunter2'; exit", "not an ExecCredential with a valid apiVersion"),
        ("sed s/token/other/ answer; exit", "not an ExecCredential with a valid status.token"),
    ] {
        let mock = with_plugin("Never", extra);
        let said = mock.snapshot(&[]).unwrap_err();
        assert!(said.contains(words) && !said.contains("hunter2"), "{said}");
        assert_eq!((runs(&mock).len(), mock.state().log.len()), (1, 0));
    }
    let mut mock = with_plugin("Never", "");
    mock.user["exec"]["command"] = "./not-installed".into();
    mock.user["exec"]["installHint"] = "Ask your admin.".into();
    mock.fails_with(&[], "Ask your admin.");
}

#[test]
fn it_has_the_terminal_only_until_the_screen_opens() {
    let mock = with_plugin(
        "IfAvailable",
        r#"if [ $RUN = 1 ]; then echo Password: >&2; read word; test "$word" = open || exit 1
        elif [ -t 0 ] || [ -t 2 ] || (echo > /dev/tty); then exit 1
        elif [ $RUN = 2 ]; then echo The session is over >&2; exit 1; fi"#,
    );
    let mut terminal = mock.screen(&[]);
    terminal.expect("Password:");
    terminal.press("open\n", "● live");

    mock.state().refusals = vec![Refusal::always("GET ", 500)];
    terminal.expect("the cluster says: no");
    mock.state().refusals.clear();
    terminal.expect("● live");
    assert_eq!(interactive(&mock), [true], "a lost connection is no reason to log in");

    mock.state().refusals = vec![Refusal::always("Bearer token-1", 401)];
    terminal.expect("logging in with sh: it failed: The session is over");
    terminal.expect("● live");
    assert_eq!(interactive(&mock), [true, false, false]);
}

#[test]
fn one_that_always_needs_the_keyboard_is_not_run_behind_the_screen() {
    let mock = with_plugin("Always", "");
    let mut terminal = mock.screen(&[]);
    terminal.expect("● live");
    mock.state().refusals = vec![Refusal::always("GET ", 401)];
    terminal.expect("it needs the keyboard");
    assert_eq!(interactive(&mock), [true]);
}

#[test]
fn an_expired_certificate_is_replaced_without_a_break() {
    // The first run waits for its answer, so that a slow start cannot use up the certificate.
    let mock = with_plugin(
        "Never",
        "[ $RUN = 2 ] || { echo Waiting >&2; read go < /dev/tty; exec cat answer-1; }",
    );
    let (mut terminal, first, second) = (mock.screen(&[]), version_1(), version_1());
    terminal.expect("Waiting");
    let expiry = (Timestamp::now() + Duration::from_secs(4)).to_string();
    set_answer(
        &mock,
        json!({ "clientCertificateData": first.pem, "clientKeyData": first.key, "expirationTimestamp": expiry }),
    );
    std::fs::rename(mock.folder.path().join("answer"), mock.folder.path().join("answer-1"))
        .unwrap();
    set_answer(&mock, json!({ "clientCertificateData": second.pem, "clientKeyData": second.key }));
    terminal.press("\n", "● live");
    let is_renewed =
        || mock.state().log.iter().any(|own| own.certificate.as_ref() == Some(&second.der));
    terminal.wait_for("new certificate", |_| is_renewed());
    assert_eq!(mock.state().log[0].certificate, Some(first.der));
    assert_eq!(interactive(&mock), [false, false]);
    assert_eq!(mock.received("/pods?limit").len(), 1);
}
