//! What users store: recordings, hand-ins, the data folder, and every other file that is written.

#[path = "../common/mod.rs"]
mod common;
mod files;
mod grades;
mod recordings;
mod released;
mod secrets;

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use common::{assert_refused, kubeloop, succeed};
use tempfile::TempDir;

const STORY: &str = "kubectl create deployment web --image=nginx:1.27 --replicas=3; settle
    kubectl annotate deploy web note='</text><script>&'; kubectl set image deploy/web nginx=nginx:1.28; settle; save it.jsonl";

/// A scratch folder with these samples in it.
fn folder_with(samples: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for sample in samples {
        let path = Path::new("tests").join(sample);
        fs::copy(&path, folder.path().join(path.file_name().unwrap())).unwrap();
    }
    folder
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

/// The text of a recording's outcomes, if this line holds some.
fn unpack(line: &serde_json::Value) -> Option<String> {
    let packed = BASE64_STANDARD.decode(line["outcomes"].as_str()?).unwrap();
    String::from_utf8(miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap()).ok()
}

fn script(folder: &Path, text: &str) -> String {
    succeed(folder, &["run", "-"], text)
}

#[track_caller]
fn rewrite(path: &Path, change: impl Fn(&str) -> String) {
    let before = fs::read_to_string(path).unwrap();
    assert_ne!(change(&before), before);
    fs::write(path, change(&before)).unwrap();
}

/// Takes the first lesson line by line.
fn take_the_first_lesson(folder: &Path, answer: u8, pause: usize, ending: &str) {
    let lines = format!("\n\n{answer}\ndelete pod solo\nsleep 0.{pause}\nx\n\n\n{ending}\n\n");
    succeed(folder, &["learn", "who-comes-back", "--plain"], &lines);
}

/// The rows of a CSV, each cell under its heading.
fn rows(folder: &Path, name: &str) -> Vec<std::collections::BTreeMap<String, String>> {
    let mut reader = csv::Reader::from_path(folder.join(name)).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}
