//! An API server that has one Deployment, and refuses what it is told to.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::json;

#[derive(Default)]
pub struct State {
    /// A request whose first line has the text gets the code.
    pub refusals: Vec<(&'static str, u16)>,
    pub replicas: u32,
    /// The first line of each request.
    pub log: Vec<String>,
}

pub fn start(kubeconfig: &Path) -> Arc<Mutex<State>> {
    let (listener, state) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Mutex<State>>::default());
    let config = json!({
        "clusters": [{ "name": "mock", "cluster": { "server": format!("http://{}", listener.local_addr().unwrap()) } }],
        "users": [{ "name": "mock", "user": {} }],
        "contexts": [{ "name": "mock", "context": { "cluster": "mock", "user": "mock", "namespace": "shop" } }],
    });
    std::fs::write(kubeconfig, config.to_string()).unwrap();
    let shared = state.clone();
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let state = shared.clone();
            std::thread::spawn(move || answer(stream, &state));
        }
    });
    state
}

fn answer(mut stream: TcpStream, state: &Mutex<State>) -> std::io::Result<()> {
    let head = Vec::from_iter(
        BufReader::new(&stream).lines().map_while(Result::ok).take_while(|own| !own.is_empty()),
    );
    let line = head.first().cloned().unwrap_or_default();
    // A watch is held open for a moment, and has no news.
    std::thread::sleep(Duration::from_millis(if line.contains("watch=true") { 200 } else { 0 }));
    let mut state = state.lock().unwrap();
    let code =
        state.refusals.iter().find(|(text, _)| line.contains(text)).map_or(200, |(_, code)| *code);
    let metadata = json!({
        "name": "web",
        "namespace": "shop",
        "resourceVersion": state.replicas.to_string(),
    });
    let body = match line.as_str() {
        _ if code != 200 => json!({
            "kind": "Status",
            "status": "Failure",
            "code": code,
            "message": "no",
        }).to_string(),
        _ if line.contains("watch=true") => String::new(),
        _ if line.contains("/deployments") => {
            json!({
                "metadata": {},
                "items": [{ "metadata": metadata, "spec": { "replicas": state.replicas, "newer": true } }],
            }).to_string()
        }
        _ => json!({ "metadata": {}, "items": [] }).to_string(),
    };
    state.log.push(line);
    write!(
        stream,
        "HTTP/1.1 {code} -\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    )
}
