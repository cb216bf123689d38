//! `exec` and `attach`, spoken as kubectl speaks them.

use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use kube::Client;
use serde_json::Value;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::Role;

use super::{JSON, Served, call, config, eventually};

const PODS: &str = "/api/v1/namespaces/default/pods";
const V5: &str = "v5.channel.k8s.io";
const BOX: &str = "run box --image=busybox:1.36 -- sleep 3600; settle";
const SHELL: &str = "box/exec?command=sh&stdin=true&stdout=true&tty=true";

struct Stream {
    socket: WebSocketStream<TokioIo<Upgraded>>,
    /// What has come on each, and has not been asked for yet.
    channels: [Vec<u8>; 4],
}

impl Stream {
    /// Fails with the code of the response.
    async fn speaking(protocol: &str, client: &Client, path: &str) -> Result<Self, u16> {
        let request = hyper::Request::get(format!("{PODS}/{path}"))
            .header("connection", "Upgrade")
            .header("upgrade", "websocket")
            .header("sec-websocket-version", "13")
            .header("sec-websocket-key", "a3ViZWxvb3Aga3ViZWxvbw==")
            .header("sec-websocket-protocol", protocol);
        let response = client.send(request.body(Vec::new().into()).unwrap()).await.unwrap();
        if response.status() != 101 {
            return Err(response.status().as_u16());
        }
        assert_eq!(response.headers()["sec-websocket-protocol"], protocol);
        let upgraded = TokioIo::new(hyper::upgrade::on(response).await.unwrap());
        let socket = WebSocketStream::from_raw_socket(upgraded, Role::Client, None).await;
        Ok(Self { socket, channels: Default::default() })
    }

    async fn open(client: &Client, path: &str) -> Self {
        Self::speaking(V5, client, path).await.unwrap()
    }

    async fn send(&mut self, input: impl AsRef<[u8]>) {
        self.socket.send(Message::binary([&[0], input.as_ref()].concat())).await.unwrap();
    }

    async fn close_input(&mut self) {
        self.socket.send(Message::binary(vec![255, 0])).await.unwrap();
    }

    /// Says whether there may be more.
    async fn receive(&mut self) -> bool {
        let next = tokio::time::timeout(std::time::Duration::from_secs(60), self.socket.next());
        let next = next.await.unwrap_or_else(|_| panic!("nothing after {:?}", self.take(1)));
        let Some(Ok(Message::Binary(bytes))) = next else { return false };
        self.channels[usize::from(bytes[0])].extend(&bytes[1..]);
        true
    }

    fn take(&mut self, channel: usize) -> String {
        String::from_utf8(std::mem::take(&mut self.channels[channel])).unwrap()
    }

    async fn until(&mut self, end: &str) -> String {
        while !self.channels[1].ends_with(end.as_bytes()) {
            assert!(self.receive().await, "{:?} {}", self.take(1), self.take(3));
        }
        self.take(1)
    }

    /// The rest of standard output and standard error, and the `Status`.
    async fn finish(mut self) -> (String, String, Value) {
        while self.receive().await {}
        (self.take(1), self.take(2), serde_json::from_str(&self.take(3)).unwrap())
    }
}

fn sh(script: &str) -> String {
    let script = String::from_iter(script.bytes().map(|byte| format!("%{byte:02x}")));
    format!("box/exec?command=sh&command=-c&command={script}&stdout=true&stderr=true")
}

fn message(status: &Value) -> &str {
    status["message"].as_str().unwrap()
}

#[tokio::test]
async fn exec_passes_on_the_output_and_the_exit_status() {
    let served = Served::after(BOX);
    let (client, path) = (served.client().await, sh("hostname; echo oops >&2; exit 3"));
    for protocol in [V5, "v4.channel.k8s.io"] {
        let stream = Stream::speaking(protocol, &client, &path).await.unwrap();
        let (out, err, status) = stream.finish().await;
        assert_eq!((&*out, &*err), ("box\n", "oops\n"));
        assert_eq!(status["reason"], "NonZeroExitCode");
        assert_eq!(status["details"]["causes"][0]["message"], "3");
    }
    assert_eq!(Stream::speaking("channel.k8s.io", &client, &path).await.err(), Some(400));
}

#[tokio::test]
async fn input_ends_when_the_client_closes_it_or_at_the_limit() {
    let served = Served::after(BOX);
    let (client, path) = (served.client().await, sh("wc -c") + "&stdin=true");
    let mut stream = Stream::open(&client, &path).await;
    stream.send("one\r\x03").await;
    stream.close_input().await;
    let (out, _, status) = stream.finish().await;
    assert_eq!((out.trim(), &status["status"]), ("5", &"Success".into()));

    let mut stream = Stream::open(&client, &(sh("sleep 3600") + "&stdin=true")).await;
    for _ in 0..17 {
        stream.send(vec![b'x'; 512 << 10]).await;
    }
    assert!(message(&stream.finish().await.2).contains("limit of 8 MiB"));
}

#[tokio::test]
async fn exec_is_refused_as_the_api_server_refuses_it() {
    let mut served =
        Served::after(&format!("run done --image=busybox:1.36 --restart=Never -- true; {BOX}"));
    let client = served.client().await;
    for (path, code, words) in [
        ("absent/exec?command=ls&stdout=true", 404, "pods \"absent\" not found"),
        ("box/exec?container=other", 400, "container other is not valid for pod box"),
        ("box/exec?command=ls", 400, "at least 1 of stdin, stdout, stderr"),
        ("box/exec?stdout=true", 400, "at least 1 command"),
        ("box/exec?command=ls&stdout=true", 400, "Upgrade request required"),
        ("box/portforward", 400, "does not simulate"),
    ] {
        let (got, status) = call(&client, &format!("POST {PODS}/{path}"), JSON, "").await;
        assert!(got == code && message(&status).contains(words), "{path}: {status}");
    }
    for (path, words) in [
        ("done/exec?command=ls&stdout=true", "container not found (\"done\")"),
        ("box/exec?command=bash&stdout=true", "executable file not found in $PATH"),
    ] {
        let (_, _, status) = Stream::open(&client, path).await.finish().await;
        assert!(status["code"] == 500 && message(&status).contains(words), "{status}");
    }

    let mut stranger = config(&served.kubeconfig()).await;
    stranger.auth_info.token = None;
    assert_eq!(Stream::speaking(V5, &stranger.try_into().unwrap(), SHELL).await.err(), Some(401));
    served.run("fault stop apiserver");
    eventually("down", async || Stream::speaking(V5, &client, SHELL).await.err() == Some(503))
        .await;
}

#[tokio::test]
async fn commands_that_come_all_at_once_each_keep_their_output() {
    let served = Served::after(BOX);
    let client = served.client().await;
    let echo = async |number: usize| {
        let stream = Stream::open(&client, &sh(&format!("echo {number}"))).await;
        assert_eq!(stream.finish().await.0, format!("{number}\n"));
    };
    futures_util::future::join_all((0..40).map(echo)).await;
}

#[tokio::test]
async fn streams_are_limited_and_given_back() {
    let served = Served::after(BOX);
    let (client, mut streams) = (served.client().await, Vec::new());
    for _ in 0..64 {
        streams.push(Stream::open(&client, SHELL).await);
    }
    assert_eq!(Stream::speaking(V5, &client, SHELL).await.err(), Some(429));
    streams.pop();
    eventually("room", async || Stream::speaking(V5, &client, SHELL).await.is_ok()).await;
}

#[tokio::test]
async fn a_terminal_edits_a_line_and_makes_one_step_of_it() {
    let mut served = Served::after(BOX);
    let mut stream = Stream::open(&served.client().await, SHELL).await;
    stream.until("/ # ").await;
    for key in "no\x15echo 中\x7fx\x1b[1;5D\x1bOAy z\x17>&2\r".bytes() {
        stream.send([key]).await;
    }
    let shown = stream.until("/ # ").await.replace("\x08 \x08", "<");
    assert_eq!(shown, "no<<echo 中<<xy z<>&2\r\nxy\r\n/ # ");

    stream.send("cat >file\rtext\r\x04").await;
    stream.until("/ # ").await;
    stream.send("cat file; sleep 3600\r").await;
    stream.until("text\r\n").await;
    stream.send("lost\x03").await;
    stream.until("/ # ").await;
    stream.send("echo $?\r").await;
    assert_eq!(stream.until("/ # ").await, "echo $?\r\n130\r\n/ # ");
    stream.send("\x04").await;
    assert_eq!(stream.finish().await.2["status"], "Success");

    served.run("save run.jsonl");
    let recording = std::fs::read_to_string(served.folder.path().join("run.jsonl")).unwrap();
    assert_eq!(recording.matches(": echo xy >&2\"").count(), 1);
}

#[tokio::test]
async fn control_characters_reach_only_a_terminal_and_notes_are_marked() {
    let served = Served::after(BOX);
    let (client, path) = (served.client().await, sh(r"printf '\033[1m\302'; printf '\233\r\n'"));
    let (out, err, _) = Stream::open(&client, &path).await.finish().await;
    assert_eq!(out, "^[[1m\\u009b\r\n");
    assert!(err.starts_with("note: kubeloop replaced"), "{err}");
    let (out, _, _) = Stream::open(&client, &(path + "&tty=true")).await.finish().await;
    assert_eq!(out, "\x1b[1m\u{9b}\r\r\n");

    let (out, err, status) = Stream::open(&client, &sh("vi")).await.finish().await;
    assert!(out.is_empty() && err.starts_with("note: "), "{err}");
    assert_eq!(message(&status), "kubeloop could not simulate all of this command");
}

#[tokio::test]
async fn a_client_that_goes_away_hangs_up() {
    let mut served = Served::after(BOX);
    let mut stream = Stream::open(&served.client().await, &sh("echo up; sleep 77777")).await;
    stream.until("up\n").await;
    assert!(served.run("exec box -- ps").contains("77777"));
    drop(stream);
    eventually("hung up", async || !served.run("exec box -- ps").contains("77777")).await;
}

#[tokio::test]
async fn going_back_ends_a_stream() {
    let mut served = Served::after(&format!("{BOX}; save before.jsonl"));
    let mut stream = Stream::open(&served.client().await, SHELL).await;
    stream.until("/ # ").await;
    served.run("load before.jsonl");
    assert!(message(&stream.finish().await.2).contains("went back in time"));
}

#[tokio::test]
async fn attach_joins_the_command_of_a_container_and_leaves_it_running() {
    let served = Served::after(
        r#"run box --image=busybox:1.36 --overrides='{"spec":{"containers":[
            {"name":"box","image":"busybox:1.36","stdin":true,"tty":true}]}}'; settle"#,
    );
    let (client, path) = (served.client().await, "box/attach?stdin=true&stdout=true&tty=true");
    let mut first = Stream::open(&client, path).await;
    first.send("kept=yes\r").await;
    assert_eq!(first.until("/ # ").await, "kept=yes\r\n/ # ");
    drop(first);
    let mut second = Stream::open(&client, path).await;
    second.send("echo $kept; exit 3\r").await;
    let (out, _, status) = second.finish().await;
    assert_eq!((&*out, &status["status"]), ("echo $kept; exit 3\r\nyes\r\n", &"Success".into()));
}

#[tokio::test]
async fn tar_copies_files_out_of_a_container_and_into_it() {
    let mut served = Served::after(BOX);
    served.run(r"exec box -- sh -c 'mkdir -p /a/b; cd /a; printf \\033\\377 >b/file; chmod 700 b/file; ln -s b link'");
    let client = served.client().await;
    let tar = |words: &str| {
        format!(
            "box/exec?stdout=true&stderr=true&command=tar&command={}",
            words.replace(' ', "&command=")
        )
    };
    let mut out = Stream::open(&client, &tar("cf - /a")).await;
    while out.receive().await {}
    assert_eq!(out.take(2), "tar: removing leading '/' from member names\n");
    for (words, printed) in [
        ("-t", "a/\na/b/\na/b/file\na/link\n"),
        (
            "-xmf - -C /absent",
            "tar: can't change directory to '/absent': No such file or directory\n",
        ),
        ("-xmf - -C /tmp", ""),
    ] {
        let mut stream = Stream::open(&client, &(tar(words) + "&stdin=true")).await;
        stream.send(&out.channels[1]).await;
        stream.close_input().await;
        let (out, err, _) = stream.finish().await;
        assert_eq!(out + err.as_str(), printed);
    }
    let copy = served.run("exec box -- sh -c 'test -x /tmp/a/b/file && base64 /tmp/a/link/file'");
    assert_eq!(copy, "G/8=\n");
}
