//! What was run or typed in a container, in the form in which it is stored.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use sh::Signal;

use api::{Key, Pod, Resource};
use engine::faults::Fault;
use engine::node::Exec;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct StoredExec {
    pod: String,
    container: String,
    pub command: Vec<String>,
    session: u32,
    has_tty: bool,
    /// The input, as `text` if it is that, so that the values of Secrets can be found in it.
    pub text: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub base64: String,
    stays_open: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    signal: Option<String>,
}

impl StoredExec {
    pub fn of(pod: &Key, exec: &Exec) -> Self {
        let Exec { container, command, session, has_tty, input, stays_open, signal } = exec.clone();
        let (text, base64) = match String::from_utf8(input) {
            Ok(text) => (text, String::new()),
            Err(error) => (String::new(), BASE64_STANDARD.encode(error.as_bytes())),
        };
        let (pod, signal) = (pod.name.to_string(), signal.map(|signal| signal.name().into()));
        Self { pod, container, command, session, has_tty, text, base64, stays_open, signal }
    }

    pub fn fault(&self, namespace: &str) -> Option<Fault> {
        let Self { pod, container, command, session, has_tty, text, base64, stays_open, signal } =
            self.clone();
        let input = [text.into_bytes(), BASE64_STANDARD.decode(base64).ok()?].concat();
        let signal = signal.as_deref().and_then(Signal::parse);
        let exec = Exec { container, command, session, has_tty, input, stays_open, signal };
        Some(exec.in_pod(Key::new(Pod::kind(), namespace, &pod)))
    }
}
