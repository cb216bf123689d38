//! What a filter reads: the files that it is given, one after another, or else its standard input.

use std::collections::VecDeque;

use crate::table::Device;
use crate::{Context, Read};

#[derive(Clone, Debug)]
pub struct Inputs {
    /// `-` is the standard input.
    paths: VecDeque<String>,
    /// Whether a file could not be read. That has been told already.
    pub has_failed: bool,
}

impl Inputs {
    pub fn new(paths: &[String]) -> Self {
        let paths =
            if paths.is_empty() { ["-".into()].into() } else { paths.iter().cloned().collect() };
        Self { paths, has_failed: false }
    }

    pub fn read(&mut self, cx: &mut Context) -> Read {
        while let Some(path) = self.paths.front() {
            let read = match &**path {
                "-" | "/dev/stdin" => cx.read(),
                _ if let Some(device) = Device::at(path) => Read::Data(cx.block_of(device)),
                _ => match cx.read_file(path) {
                    Ok(content) => {
                        self.paths.pop_front();
                        Read::Data(content.to_vec())
                    }
                    Err(error) => {
                        let words = cx.either(format!("can't open '{path}'"), path.clone());
                        cx.report(cx.file_failure(error, format!("{}: {words}", cx.name()), 1));
                        self.has_failed = true;
                        Read::End
                    }
                },
            };
            if read != Read::End {
                return read;
            }
            self.paths.pop_front();
        }
        Read::End
    }
}
