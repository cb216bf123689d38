//! The forms of credential that a kubeconfig holds itself, and how its files are read.

use serde_json::{Value, json};

use super::mock::{Mock, Refusal};

/// Whether every request has the header.
fn always_sends(mock: &Mock, header: &str) -> bool {
    let log = std::mem::take(&mut mock.state().log);
    !log.is_empty() && log.iter().all(|request| request.head.contains(&format!("{header}\r\n")))
}

fn provider(name: &str, config: Value) -> Value {
    json!({ "auth-provider": { "name": name, "config": config } })
}

#[test]
fn each_form_of_credential_is_sent() {
    let cached = json!({ "access-token": "cached", "expiry": "2999-01-01T00:00:00Z" });
    for (user, authorization) in [
        (json!({ "token": "inline", "tokenFile": "token" }), "Bearer inline"),
        (json!({ "token": "", "tokenFile": "token" }), "Bearer from-file"),
        (json!({ "token": 123, "exec": null }), "Bearer 123"),
        (json!({ "username": "me", "password": "secret" }), "Basic bWU6c2VjcmV0"),
        (json!({ "username": "me", "password": "" }), "Basic bWU6"),
        (provider("oidc", json!({ "id-token": "id" })), "Bearer id"),
        (provider("gcp", cached), "Bearer cached"),
    ] {
        let mut mock = Mock::secure();
        mock.write("token", "from-file\n");
        mock.user = user;
        mock.snapshot(&[]).unwrap();
        assert!(always_sends(&mock, &format!("authorization: {authorization}")), "{}", mock.user);
    }
}

#[test]
fn no_credential_is_sent_without_tls() {
    for user in [json!({ "token": "inline" }), json!({ "username": "me", "password": "secret" })] {
        let mut mock = Mock::plain();
        mock.user = user;
        mock.snapshot(&[]).unwrap();
        assert!(!mock.received("GET ").is_empty());
        assert!(mock.received("authorization:").is_empty(), "{}", mock.user);
    }
}

#[test]
fn the_gcp_provider_runs_its_command_once_when_its_token_has_expired() {
    let mut mock = Mock::secure();
    let answer = json!({ "credential": { "token": "new", "expiry": "2999-01-01T00:00:00Z" } });
    mock.write("gcloud.sh", &format!("echo run >>runs; echo '{answer}'"));
    let config = json!({
        "access-token": "old",
        "expiry": "2001-01-01T00:00:00Z",
        "cmd-path": "sh",
        "cmd-args": "gcloud.sh",
        "token-key": "{.credential.token}",
        "expiry-key": "{.credential.expiry}",
    });
    mock.user = provider("gcp", config);
    mock.snapshot(&[]).unwrap();
    assert!(always_sends(&mock, "authorization: Bearer new"));
    assert_eq!(std::fs::read_to_string(mock.folder.path().join("runs")).unwrap(), "run\n");

    mock.user["auth-provider"]["config"]["token-key"] = "{.token}".into();
    mock.fails_with(&[], "nothing valid at {.token}");
}

#[test]
fn a_credential_that_cannot_be_used_is_named_and_not_shown() {
    let mut mock = Mock::secure();
    for (user, words) in [
        (json!({ "token": "hunter2\nmore" }), "cannot be used: token: "),
        (json!({ "tokenFile": "gone" }), "cannot be used: tokenFile: gone: "),
        (json!({ "as-groups": 3 }), "users[0].user.as-groups: invalid type"),
        (provider("azure", json!({ "id-token": "hunter2" })), "auth-provider azure has no token"),
    ] {
        mock.user = user;
        let said = mock.snapshot(&[]).unwrap_err();
        assert!(said.contains(words) && !said.contains("hunter2"), "{said}");
    }
    assert!(mock.state().log.is_empty());
}

#[test]
fn a_token_file_is_read_again_when_its_token_is_refused() {
    let mut mock = Mock::secure();
    mock.write("token", "first");
    mock.user = json!({ "tokenFile": "token" });
    let mut terminal = mock.screen(&[]);
    terminal.expect("● live");
    mock.write("token", "second");
    mock.state().refusals = vec![Refusal::always("Bearer first", 401)];
    terminal.wait_for("new token", |_| !mock.received("Bearer second").is_empty());
}

#[test]
fn a_user_can_act_as_another() {
    let mut mock = Mock::secure();
    mock.user = json!({
        "as": "jane",
        "as-uid": "7",
        "as-groups": ["dev", "ops"],
        "as-user-extra": { "example.com/team": ["blue"] },
    });
    mock.snapshot(&[]).unwrap();
    let headers = "impersonate-user: jane\r\nimpersonate-uid: 7\r\nimpersonate-group: dev\r\n\
        impersonate-group: ops\r\nimpersonate-extra-example.com%2fteam: blue";
    assert!(always_sends(&mock, headers));
}

#[test]
fn a_path_starts_from_its_own_file_and_the_first_entry_of_a_name_counts() {
    let mut mock = Mock::secure();
    mock.user = json!({ "token": "later" });
    std::fs::create_dir(mock.folder.path().join("team")).unwrap();
    mock.write("team/token", "earlier");
    mock.write("team/users", "users:\n- name: mock\n  user:\n    <<: {tokenFile: token}\n");
    let list = std::env::join_paths(["team/users", "kubeconfig"]).unwrap();
    mock.snapshot(&[("KUBECONFIG", list.to_str().unwrap())]).unwrap();
    assert!(always_sends(&mock, "authorization: Bearer earlier"));
}

#[test]
fn a_server_may_have_a_path() {
    let mut mock = Mock::plain();
    mock.cluster["server"] = format!("http://{}/clusters/one/", mock.address).into();
    mock.snapshot(&[]).unwrap();
    assert_eq!(mock.received("GET /clusters/one/api/v1/namespaces/shop ").len(), 1);
}

/// Only on Linux can a test choose the system's roots.
#[cfg(target_os = "linux")]
#[test]
fn without_an_authority_the_roots_of_the_system_decide() {
    use super::certificates::server_with_authority;

    let (authority, tls) = server_with_authority();
    let mock = Mock::start(Some(tls.into()));
    mock.write("right.pem", &authority);
    mock.write("wrong.pem", &server_with_authority().0);
    mock.snapshot(&[("SSL_CERT_FILE", "right.pem")]).unwrap();
    mock.fails_with(&[("SSL_CERT_FILE", "wrong.pem")], "invalid peer certificate");
}
