//! What a filter reads: the files that it is given, one after another, or else its standard input.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::table::Device;
use crate::{Context, Failure, FileError, Next, Outcome, Read, then};

/// What one run of a filter takes on.
const EVENTS_AT_ONCE: usize = 16;
const LARGEST_BLOCK: usize = 16 << 10;

#[derive(Clone, Debug)]
pub struct Inputs {
    /// `-` is the standard input.
    paths: VecDeque<String>,
    /// Of the first path, once it is open.
    source: Option<Source>,
    /// What has been read, and how much of it has been handed on.
    bytes: Arc<Vec<u8>>,
    taken: usize,
    /// The start of a line whose end has yet to come.
    line: Vec<u8>,
    has_failed: bool,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Standard,
    Device(Device),
    Ended,
}

#[derive(Clone, Copy)]
pub enum Event<'a> {
    Open(&'a str),
    Data(&'a [u8]),
    Close(&'a str),
    /// Says whether a file could not be read. That has been told already.
    End(bool),
}

pub enum Flow {
    /// After the end, this is to exit, with 1 if a file could not be read.
    Continue,
    SkipRestOfFile,
    Return(Next),
}

/// What a filter's closure captures is its state.
pub trait State: Clone + Send + Sync + 'static {}
impl<T: Clone + Send + Sync + 'static> State for T {}

pub type Handled = Result<Flow, Failure>;

impl Inputs {
    pub fn new(paths: &[String]) -> Self {
        let paths =
            if paths.is_empty() { ["-".into()].into() } else { paths.iter().cloned().collect() };
        let (bytes, line) = Default::default();
        Self { paths, source: None, bytes, taken: 0, line, has_failed: false }
    }

    /// Hands on bytes as they come.
    pub fn blocks(self, handle: impl FnMut(&mut Context, Event) -> Handled + State) -> Outcome {
        self.run(false, handle)
    }

    /// Hands on each line with its newline, which the last of a file may lack.
    pub fn lines(self, handle: impl FnMut(&mut Context, Event) -> Handled + State) -> Outcome {
        self.run(true, handle)
    }

    fn run(
        mut self,
        by_line: bool,
        mut handle: impl FnMut(&mut Context, Event) -> Handled + State,
    ) -> Outcome {
        then(move |cx| {
            for _ in 0..EVENTS_AT_ONCE {
                match self.step(cx, by_line, &mut handle)? {
                    Flow::Continue => {}
                    Flow::SkipRestOfFile => {
                        self.source = self.source.and(Some(Source::Ended));
                        self.taken = self.bytes.len();
                    }
                    Flow::Return(next) => return Ok(next),
                }
            }
            Ok(Next::Again)
        })
    }

    fn step(
        &mut self,
        cx: &mut Context,
        by_line: bool,
        handle: &mut dyn FnMut(&mut Context, Event) -> Handled,
    ) -> Handled {
        let Some(path) = self.paths.front() else {
            return Ok(match handle(cx, Event::End(self.has_failed))? {
                Flow::Return(next) => Flow::Return(next),
                _ => Flow::Return(Next::Exit(self.has_failed.into())),
            });
        };
        let rest = &self.bytes[self.taken..];
        let block = &rest[..rest.len().min(LARGEST_BLOCK)];
        let read = match self.source {
            None => return self.open(cx, handle),
            _ if !block.is_empty() && !by_line => {
                self.taken += block.len();
                return handle(cx, Event::Data(block));
            }
            _ if let Some(part) = block.split_inclusive(|&byte| byte == b'\n').next() => {
                self.taken += part.len();
                self.line.extend(part);
                check_length(cx, self.line.len())?;
                if !part.ends_with(b"\n") {
                    return Ok(Flow::Continue);
                }
                return handle(cx, Event::Data(&std::mem::take(&mut self.line)));
            }
            Some(Source::Standard) => cx.read(),
            Some(Source::Device(device)) => Read::Data(cx.block_of(device)),
            Some(Source::Ended) if !self.line.is_empty() => {
                return handle(cx, Event::Data(&std::mem::take(&mut self.line)));
            }
            Some(Source::Ended) => {
                let flow = handle(cx, Event::Close(path));
                self.paths.pop_front();
                self.source = None;
                return flow;
            }
        };
        match read {
            Read::Data(bytes) => (self.bytes, self.taken) = (bytes.into(), 0),
            Read::Pending => return Ok(Flow::Return(Next::Wait(None))),
            Read::End => self.source = Some(Source::Ended),
        }
        Ok(Flow::Continue)
    }

    fn open(
        &mut self,
        cx: &mut Context,
        handle: &mut dyn FnMut(&mut Context, Event) -> Handled,
    ) -> Handled {
        let path = &self.paths[0];
        self.source = Some(match &**path {
            "-" | "/dev/stdin" => Source::Standard,
            _ if let Some(device) = Device::at(path) => Source::Device(device),
            _ => match cx.read_file(path) {
                Ok(content) => {
                    (self.bytes, self.taken) = (content, 0);
                    Source::Ended
                }
                Err(error) => {
                    cx.report(unreadable(cx, path, error));
                    self.has_failed = true;
                    self.paths.pop_front();
                    return Ok(Flow::Continue);
                }
            },
        });
        handle(cx, Event::Open(path))
    }
}

/// Each tool has its own words for a file that it cannot read.
pub fn unreadable(cx: &Context, path: &str, error: FileError) -> Failure {
    let name = cx.name();
    let words = match (cx.either("busybox", "gnu"), &*name) {
        ("busybox", "cat") if error == FileError::IsDirectory => "read error".into(),
        _ if error == FileError::IsDirectory => path.into(),
        ("busybox", "cat" | "tail" | "uniq" | "md5sum" | "sha256sum") => {
            format!("can't open '{path}'")
        }
        ("gnu", "head" | "tail") => format!("cannot open '{path}' for reading"),
        ("gnu", "sort") => format!("cannot read: {path}"),
        ("gnu", "sed") => format!("can't read {path}"),
        ("gnu", "awk") if error == FileError::NotFound => {
            return Failure::Error(format!("awk: cannot open {path} ({error})"), 2);
        }
        ("gnu", "rev") => format!("cannot open {path}"),
        _ => path.into(),
    };
    cx.file_failure(error, format!("{name}: {words}"), 1)
}

/// An error in the tool's name, in BusyBox's words or in GNU's.
pub fn error(cx: &Context, busybox: impl AsRef<str>, gnu: impl AsRef<str>, status: i32) -> Failure {
    Failure::Error(format!("{}: {}", cx.name(), cx.either(busybox.as_ref(), gnu.as_ref())), status)
}

/// Fails if a tool may not hold so many bytes.
pub fn check_length(cx: &Context, bytes: usize) -> Result<(), Failure> {
    let longest = cx.system.longest_text();
    if bytes > longest { Err(Failure::too_long(longest)) } else { Ok(()) }
}

pub fn without_newline(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\n").unwrap_or(line)
}
