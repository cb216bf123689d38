//! Running the real binary.
#![allow(dead_code, reason = "each test crate uses a part")]

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

/// The exit status, and standard output and standard error as one text.
pub fn kubeloop(folder: &Path, args: &[&str], input: &str) -> (i32, String) {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_kubeloop"))
        .args(args)
        .current_dir(folder)
        .env("KUBELOOP_HOME", folder.join("home"))
        .env("LC_ALL", "C")
        .stdin(Stdio::piped())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    // It may refuse its arguments and never read.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let mut output = String::new();
    reader.read_to_string(&mut output).unwrap();
    (child.wait().unwrap().code().expect("it was not killed"), output)
}

#[track_caller]
pub fn succeed(folder: &Path, args: &[&str], input: &str) -> String {
    let (status, output) = kubeloop(folder, args, input);
    assert_eq!(status, 0, "{output}");
    output
}

#[track_caller]
pub fn assert_refused(folder: &Path, args: &[&str], words: &str) {
    let (status, output) = kubeloop(folder, args, "");
    assert!(status != 0 && output.contains(words), "no {words:?} in\n{output}");
}
