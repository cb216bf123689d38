//! One command of a pipeline: where its input comes from, and where its output goes.

use std::sync::Arc;
use std::task::Poll;

use super::Resources;
use super::expander::Expander;
use crate::command::{Context, Failure, Next, Pipe, Waiter};
use crate::syntax::{Command, Redirect};
use crate::{Stream, Writing, builtins, note};
use api::Time;
use text::command_line;
use text::msg;

const NOWHERE: &str = "/dev/null";

pub struct Stage {
    words: Vec<String>,
    line: Arc<str>,
    input: Option<Pipe>,
    input_file: Option<String>,
    /// Where standard output and standard error go.
    sinks: [Sink; 2],
    waiter: Option<Waiter>,
    status: Option<i32>,
}

#[derive(Clone, PartialEq)]
enum Sink {
    /// On down the pipeline, and from its end to the caller.
    Out,
    Err,
    File {
        path: String,
        append: bool,
    },
}

/// The status of the last command, or else when to poll again at the latest.
pub fn poll_pipeline(stages: &mut [Stage], resources: &mut Resources) -> Result<i32, Option<Time>> {
    let (mut piped, mut closed) = (String::new(), true);
    let last = stages.len() - 1;
    for (index, stage) in stages.iter_mut().enumerate() {
        if let Some(input) = stage.input.as_mut().filter(|input| !input.closed) {
            input.text.push_str(&piped);
            input.closed = closed;
        }
        piped.clear();
        if stage.status.is_none() {
            for (stream, text) in stage.poll(resources) {
                if stream == Stream::Out && index < last {
                    piped.push_str(&text)
                } else {
                    resources.output.push((stream, text))
                }
            }
        }
        closed = stage.status.is_some();
    }
    // Once the last command is over, the ones before it have nobody to write to.
    stages[last]
        .status
        .ok_or_else(|| stages.iter().filter_map(|stage| stage.waiter.as_ref()?.deadline).min())
}

impl Stage {
    pub(super) fn new(command: &Command, is_piped: bool, expander: &Expander) -> Self {
        let words: Vec<String> =
            command.words.iter().flat_map(|word| expander.fields(word)).collect();
        let (line, input) = (command_line(&words).into(), is_piped.then(Pipe::default));
        let mut stage = Self {
            words,
            line,
            input,
            input_file: None,
            sinks: [Sink::Out, Sink::Err],
            waiter: None,
            status: None,
        };
        for redirect in &command.redirects {
            match redirect {
                Redirect::HereDocument(body) => {
                    stage.input = Some(Pipe { text: expander.whole(body), closed: true })
                }
                Redirect::From(path) => stage.input_file = Some(expander.whole(path)),
                Redirect::Join { descriptor } => {
                    stage.sinks[usize::from(descriptor - 1)] =
                        stage.sinks[usize::from(2 - descriptor)].clone()
                }
                Redirect::To { descriptor, path, append } => {
                    stage.sinks[usize::from(descriptor - 1)] =
                        Sink::File { path: expander.whole(path), append: *append };
                }
            }
        }
        stage
    }

    fn poll(&mut self, resources: &mut Resources) -> Vec<(Stream, String)> {
        let prepared = self.prepare(resources);
        let Resources { timeline, host, environment, .. } = resources;
        let is_fed = self.input.as_ref().is_none_or(|input| input.closed);
        let mut cx = Context {
            timeline,
            host: *host,
            environment,
            line: self.line.clone(),
            input: self.input.as_mut(),
            output: Vec::new(),
        };
        let result = match prepared {
            Poll::Ready(Ok(()))
                if self.waiter.is_none() && (is_fed || builtins::streams(&self.words)) =>
            {
                builtins::start(&mut cx, &self.words).map(|next| match next {
                    Next::Done => true,
                    Next::Wait(waiter) => self.waiter.replace(waiter).is_some(),
                })
            }
            Poll::Ready(Err(failure)) => {
                self.sinks = [Sink::Out, Sink::Err];
                Err(failure)
            }
            _ => Ok(false),
        };
        let result = result.and_then(|done| {
            self.waiter.as_mut().map_or(Ok(done), |waiter| (waiter.poll)(&mut cx))
        });
        match result {
            Ok(done) => self.status = done.then_some(0),
            Err(failure) => {
                failure.report(&mut cx);
                self.status = Some(failure.status());
            }
        }
        let printed = cx.output;
        printed
            .into_iter()
            .filter_map(|(stream, text)| self.route(stream, text, resources))
            .collect()
    }

    /// Opens the files that it is redirected from and to.
    fn prepare(&mut self, resources: &mut Resources) -> Poll<Result<(), Failure>> {
        if let Some(path) = self.input_file.take() {
            self.input = Some(Pipe { text: resources.host.read_text(&path)?, closed: true });
        }
        for sink in &self.sinks {
            let Sink::File { path, append: false } = sink else { continue };
            if path != NOWHERE && !std::task::ready!(resources.host.may_overwrite(path)) {
                return Poll::Ready(Err(msg!("script.kept", path).into()));
            }
        }
        Poll::Ready(Ok(()))
    }

    /// A file is first touched when there is something to put in it, so a failed command spoils none.
    fn route(
        &mut self,
        stream: Stream,
        text: String,
        resources: &mut Resources,
    ) -> Option<(Stream, String)> {
        let sink = self.sinks[usize::from(stream != Stream::Out)].clone();
        match &sink {
            Sink::File { path, .. } if path == NOWHERE => None,
            _ if stream == Stream::Note => Some((stream, text)),
            Sink::Out => Some((Stream::Out, text)),
            Sink::Err => Some((Stream::Err, text)),
            Sink::File { path, append } => {
                let opened = Sink::File { path: path.clone(), append: true };
                self.sinks
                    .iter_mut()
                    .filter(|same| **same == sink)
                    .for_each(|same| *same = opened.clone());
                let how = if *append { Writing::Append } else { Writing::Replace };
                let written = resources.host.write(path, &text, how);
                if written.is_err() {
                    self.status = Some(1);
                }
                written
                    .unwrap_or_else(Some)
                    .map(|words| note(&words, resources.environment.language))
            }
        }
    }
}
