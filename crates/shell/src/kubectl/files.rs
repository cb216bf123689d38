//! Files that flags name, with errors in Go's words.

use std::io::ErrorKind;

use crate::command::Context;

pub fn read(cx: &mut Context, path: &str) -> Result<Vec<u8>, String> {
    cx.host.read(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => "no such file or directory".into(),
        _ => cx.text(&text::explain(&error)),
    })
}

pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
