//! How `attach` reaches a server: kubeconfigs, proxies, certificates and retries.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::certificates::{self_signed_server, version_1};
use super::mock::{Mock, Refusal};
use super::mock_proxy::Proxy;

const NAMESPACE: &str = "GET /api/v1/namespaces/shop ";

#[test]
fn a_read_is_repeated_when_the_server_asks_for_that() {
    let mock = Mock::secure();
    mock.state().refusals = vec![
        Refusal::for_now(NAMESPACE, 429, 10),
        Refusal::for_now("/pods?limit", 500, 2),
        Refusal::for_now("/version", 503, 1),
        Refusal { retry_after: Some(1), ..Refusal::for_now("/jobs?watch", 429, 1) },
    ];
    mock.snapshot(&[]).unwrap();
    assert_eq!(mock.received(NAMESPACE).len(), 11);
    assert_eq!(mock.received("/pods?limit").len(), 3);
    let watches = mock.received("/jobs?watch");
    assert!(watches[1].time - watches[0].time >= Duration::from_secs(1));
}

#[test]
fn other_refusals_and_the_eleventh_are_final() {
    for (refusal, attempts) in [
        (Refusal::for_now(NAMESPACE, 429, 99), 11),
        (Refusal::for_now(NAMESPACE, 400, 99), 1),
        (Refusal::always(NAMESPACE, 503), 1),
        (Refusal { retry_after: Some(3600), ..Refusal::always(NAMESPACE, 429) }, 1),
    ] {
        let mock = Mock::plain();
        mock.state().refusals = vec![refusal];
        mock.fails_with(&[], "the cluster says: no");
        assert_eq!(mock.received(NAMESPACE).len(), attempts);
    }
}

#[test]
fn the_screen_is_not_live_while_a_watch_is_put_off() {
    let mock = Mock::plain();
    let mut terminal = mock.screen(&[]);
    terminal.expect("● live");
    mock.state().refusals =
        vec![Refusal { retry_after: Some(1), ..Refusal::always("/pods?watch", 429) }];
    terminal.expect("keeps the watch of pods waiting");
    mock.state().refusals.clear();
    terminal.expect("● live");
}

#[test]
fn a_missing_file_in_the_list_is_skipped_but_a_broken_one_is_not() {
    let mock = Mock::plain();
    mock.write("later", "contexts: [{name: mock, context: {cluster: none}}]");
    mock.write("broken", "contexts: 3");
    mock.snapshot(&[("KUBECONFIG", "gone::kubeconfig:no/folder:later")]).unwrap();
    mock.fails_with(&[("KUBECONFIG", "gone:lost")], "none of the files in KUBECONFIG exists");
    mock.fails_with(&[("KUBECONFIG", "kubeconfig:broken")], "cannot be used: broken: ");
}

#[test]
fn the_environment_sends_no_loopback_server_through_a_proxy() {
    for mock in [Mock::plain(), Mock::secure()] {
        let proxy = Proxy::to(&mock);
        let url = format!("http://{}", proxy.address);
        mock.snapshot(&[("HTTPS_PROXY", &url), ("HTTP_PROXY", &url), ("NO_PROXY", "a,,")]).unwrap();
        assert_eq!(proxy.log(), "");
    }
}

#[test]
fn the_environment_has_a_proxy_for_each_scheme() {
    let (mut secure, mut plain) = (Mock::secure(), Mock::plain());
    secure.cluster["server"] = "https://cluster.invalid".into();
    plain.cluster["server"] = "http://cluster.invalid".into();
    let proxies = [Proxy::to(&secure), Proxy::to(&plain)];
    let urls = proxies.each_ref().map(|own| format!("me:p%40ss@{}", own.address));
    let variables =
        [("https_proxy", &*urls[0]), ("HTTP_PROXY", &urls[1]), ("NO_PROXY", "cluster.invalid:1")];
    for (mock, proxy, start) in [
        (secure, &proxies[0], "CONNECT cluster.invalid:443 "),
        (plain, &proxies[1], "GET http://cluster.invalid/api/"),
    ] {
        mock.snapshot(&variables).unwrap();
        let log = proxy.log();
        assert!(
            log.starts_with(start) && log.contains(&BASE64_STANDARD.encode("me:p@ss")),
            "{log}"
        );
    }
}

#[test]
fn a_proxy_url_is_always_used() {
    for (start, expected) in [
        ("http://", "CONNECT "),
        ("socks5://", "SOCKS "),
        ("socks5://me:p%40ss@", "SOCKS me:p@ss@"),
    ] {
        let mut mock = Mock::secure();
        let proxy = Proxy::to(&mock);
        mock.cluster["proxy-url"] = format!("{start}{}", proxy.address).into();
        mock.user = json!({ "token": "mine" });
        mock.snapshot(&[("NO_PROXY", "*")]).unwrap();
        assert!(proxy.log().starts_with(&format!("{expected}{}", mock.address)), "{}", proxy.log());
        assert!(mock.state().log.iter().all(|own| own.head.contains("Bearer mine")));
        assert!(mock.received("roxy-").is_empty());
    }
}

#[test]
fn a_proxy_that_fails_is_named_without_its_password() {
    let mut mock = Mock::secure();
    let closing = super::mock::listen(|_| Ok(()));
    for (url, words) in [
        (format!("socks5://me:hunter2@{closing}"), format!("through the proxy {closing}: ")),
        (format!("ftp://me:hunter2@{closing}"), "proxy-url must be a URL that starts".into()),
    ] {
        mock.cluster["proxy-url"] = url.into();
        let said = mock.snapshot(&[]).unwrap_err();
        assert!(said.contains(&words) && !said.contains("hunter2"), "{said}");
    }
    assert!(mock.state().log.is_empty());
}

#[test]
fn a_version_1_client_certificate_is_shown_and_a_wrong_key_is_blamed() {
    let (mut mock, mine) = (Mock::secure(), version_1());
    mock.write("mine.crt", &mine.pem);
    let with_key = |key: &str| json!({ "client-certificate": "mine.crt", "client-key-data": BASE64_STANDARD.encode(key) });
    mock.user = with_key(&mine.key);
    mock.snapshot(&[]).unwrap();
    assert_eq!(mock.received(NAMESPACE)[0].certificate, Some(mine.der));

    mock.user = with_key(&version_1().key);
    mock.fails_with(&[], "your client certificate cannot be used: the key belongs to another");
    mock.user = with_key("");
    mock.fails_with(&[], "your client certificate cannot be used: it needs an unencrypted key");
}

#[test]
fn a_self_signed_server_is_trusted_only_as_the_kubeconfig_names_it() {
    let mut mock = Mock::secure();
    mock.cluster["tls-server-name"] = "cluster.invalid".into();
    mock.snapshot(&[]).unwrap();
    mock.cluster["tls-server-name"] = "other.invalid".into();
    mock.fails_with(&[], "not valid for name");
    mock.cluster["tls-server-name"].take();
    mock.cluster["certificate-authority-data"] =
        BASE64_STANDARD.encode(self_signed_server().0).into();
    mock.fails_with(&[], "invalid peer certificate");
    mock.cluster["certificate-authority-data"].take();
    mock.cluster["insecure-skip-tls-verify"] = true.into();
    mock.snapshot(&[]).unwrap();
}
