//! An API server that has the objects it is given, and refuses what it is told to.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};
use tokio_rustls::rustls::{ServerConfig, ServerConnection, StreamOwned};

use super::certificates;
use super::terminal::Terminal;

const ATTACH: [&str; 2] = ["attach", "--context=mock"];

pub struct Mock {
    pub folder: TempDir,
    pub address: SocketAddr,
    /// The kubeconfig's entries, which are written whenever kubeloop is started.
    pub cluster: Value,
    pub user: Value,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
pub struct State {
    pub refusals: Vec<Refusal>,
    /// Each with the plural of its kind.
    pub objects: Vec<(&'static str, Value)>,
    pub log: Vec<Received>,
}

/// For requests whose head has the text.
pub struct Refusal {
    pub text: &'static str,
    pub code: u16,
    pub retry_after: Option<u32>,
    pub times: usize,
}

#[derive(Clone)]
pub struct Received {
    /// The first line, and the headers.
    pub head: String,
    pub body: Value,
    pub certificate: Option<Vec<u8>>,
    pub time: Instant,
}

impl Refusal {
    pub fn always(text: &'static str, code: u16) -> Self {
        Self { text, code, retry_after: None, times: usize::MAX }
    }

    pub fn for_now(text: &'static str, code: u16, times: usize) -> Self {
        Self { text, code, retry_after: Some(0), times }
    }
}

pub fn web(replicas: u32) -> (&'static str, Value) {
    let metadata =
        json!({ "name": "web", "namespace": "shop", "resourceVersion": replicas.to_string() });
    (
        "deployments",
        json!({ "metadata": metadata, "spec": { "replicas": replicas, "newer": true } }),
    )
}

/// Gives each connection a thread.
pub fn listen(serve: impl Fn(TcpStream) -> io::Result<()> + Clone + Send + 'static) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let serve = serve.clone();
            std::thread::spawn(move || serve(stream));
        }
    });
    address
}

pub fn read_head(stream: impl BufRead) -> String {
    let lines = stream.lines().map_while(Result::ok).take_while(|own| !own.is_empty());
    lines.map(|line| line + "\r\n").collect()
}

impl Mock {
    pub fn plain() -> Self {
        Self::start(None)
    }

    /// Its certificate is its own authority, and is good for 127.0.0.1 and `cluster.invalid`.
    pub fn secure() -> Self {
        let (authority, tls) = certificates::self_signed_server();
        let mut mock = Self::start(Some(tls.into()));
        mock.cluster["certificate-authority-data"] = BASE64_STANDARD.encode(authority).into();
        mock
    }

    pub fn start(tls: Option<Arc<ServerConfig>>) -> Self {
        let state = Arc::new(Mutex::new(State { objects: vec![web(1)], ..State::default() }));
        let (shared, scheme) = (state.clone(), if tls.is_some() { "https" } else { "http" });
        let address = listen(move |mut stream| {
            let Some(tls) = tls.clone() else { return answer(stream, None, &shared) };
            let mut connection = ServerConnection::new(tls).unwrap();
            connection.complete_io(&mut stream)?;
            let certificate = connection.peer_certificates().map(|chain| chain[0].to_vec());
            answer(StreamOwned::new(connection, stream), certificate, &shared)
        });
        let cluster = json!({ "server": format!("{scheme}://{address}") });
        Self { folder: tempdir().unwrap(), address, cluster, user: json!({}), state }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn received(&self, text: &str) -> Vec<Received> {
        self.state().log.iter().filter(|own| own.head.contains(text)).cloned().collect()
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn write_kubeconfig(&self) {
        let config = json!({
            "clusters": [{ "name": "mock", "cluster": self.cluster }],
            "users": [{ "name": "mock", "user": self.user }],
            "contexts": [{ "name": "mock", "context": { "cluster": "mock", "user": "mock", "namespace": "shop" } }],
        });
        self.write("kubeconfig", &config.to_string());
    }

    /// Attaches with no terminal. Returns standard error, as an error if it failed.
    pub fn snapshot(&self, variables: &[(&str, &str)]) -> Result<String, String> {
        self.write_kubeconfig();
        let output = Command::new(env!("CARGO_BIN_EXE_kubeloop"))
            .args(ATTACH)
            .args(["--lang=en", "--snapshot=saved.yaml"])
            .current_dir(self.folder.path())
            .env_clear()
            .envs(std::env::vars_os().filter(|(name, _)| name == "PATH"))
            .env("KUBELOOP_HOME", self.folder.path())
            .env("KUBECONFIG", "kubeconfig")
            .envs(variables.iter().copied())
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        if output.status.success() { Ok(said) } else { Err(said) }
    }

    #[track_caller]
    pub fn fails_with(&self, variables: &[(&str, &str)], words: &str) {
        let said = self.snapshot(variables).unwrap_err();
        assert!(said.contains(words), "{said}");
    }

    /// Attaches in a terminal, and waits for nothing.
    pub fn screen(&self, flags: &[&str]) -> Terminal {
        self.write_kubeconfig();
        let args = [&ATTACH, &["--kubeconfig=kubeconfig"][..], flags].concat();
        Terminal::of(self.folder.path(), env!("CARGO_BIN_EXE_kubeloop"), &args)
    }
}

fn answer(
    mut stream: impl Read + Write,
    certificate: Option<Vec<u8>>,
    state: &Mutex<State>,
) -> io::Result<()> {
    let mut reader = BufReader::new(&mut stream);
    let head = read_head(&mut reader);
    // kubeloop exits with connections still open on which it has yet to ask anything.
    if head.is_empty() {
        return Ok(());
    }
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let body = serde_json::from_reader(reader.take(length.unwrap_or(0))).unwrap_or_default();
    let (time, is_a_watch) = (Instant::now(), head.contains("watch=true"));
    // A watch is held open for a moment, and has no news.
    std::thread::sleep(Duration::from_millis(if is_a_watch { 200 } else { 0 }));

    let mut state = state.lock().unwrap();
    let refusal = state.refusals.iter_mut().find(|own| own.times > 0 && head.contains(own.text));
    let (code, retry_after) = refusal.map_or((200, None), |own| {
        own.times -= 1;
        (own.code, own.retry_after)
    });
    let listed = state.objects.iter().filter(|(plural, _)| head.contains(&format!("/{plural}?")));
    let reply = match code {
        200 if is_a_watch => String::new(),
        200 => {
            json!({ "metadata": {}, "items": Vec::from_iter(listed.map(|own| &own.1)) }).to_string()
        }
        _ => json!({ "kind": "Status", "status": "Failure", "code": code, "message": "no" })
            .to_string(),
    };
    state.log.push(Received { head, body, certificate, time });
    drop(state);
    let retry_after = retry_after.map_or(String::new(), |own| format!("retry-after: {own}\r\n"));
    let headers = format!("{retry_after}connection: close\r\ncontent-length: {}", reply.len());
    stream.write_all(format!("HTTP/1.1 {code} -\r\n{headers}\r\n\r\n{reply}").as_bytes())?;
    stream.flush()
}
