//! Lessons and catalogues are embedded as folders, and Cargo would not notice a new file in one.
//! The engine's fingerprint is taken here too.

use std::fs;
use std::path::Path;

/// All that decides what a run does.
const ENGINE: [&str; 9] =
    ["api", "informer", "controllers", "node", "cluster", "timeline", "shell", "lesson", "trace"];

fn main() {
    let sources =
        ENGINE.into_iter().flat_map(|name| [format!("src/{name}"), format!("src/{name}.rs")]);
    let paths =
        Vec::from_iter(sources.chain(["assets/images.yaml".into(), "assets/addons".into()]));
    for path in paths.iter().map(String::as_str).chain(["lessons", "assets/messages"]) {
        println!("cargo::rerun-if-changed={path}");
    }
    let hash =
        paths.iter().fold(0xcbf2_9ce4_8422_2325, |hash, path| fingerprint(Path::new(path), hash));
    println!("cargo::rustc-env=KUBELOOP_ENGINE={}+{:08x}", env!("CARGO_PKG_VERSION"), hash >> 32);
}

/// FNV-1a. Line endings are left out, since Git may have changed them.
fn fingerprint(path: &Path, hash: u64) -> u64 {
    let mut inside = Vec::from_iter(
        fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path()),
    );
    inside.sort();
    let bytes = fs::read(path).unwrap_or_default().into_iter().filter(|byte| *byte != b'\r');
    let hash =
        bytes.fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    inside.iter().fold(hash, |hash, path| fingerprint(path, hash))
}
