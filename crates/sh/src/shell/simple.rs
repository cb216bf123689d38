//! One command: its words, its redirections, and what its name stands for.

use std::task::Poll;

use super::expand::Expander;
use super::{Call, Dialect, Shell, Step, Stop, Task, is_built_in};
use crate::syntax::{Node, Redirect, Simple, plain_text};
use crate::table::{Descriptor, Device};
use crate::{Context, Failure, FileError, Found, Next};
use text::command_line;

type Assignments = Vec<(String, String)>;

pub(super) fn restore_streams(cx: &mut Context) {
    if let Some(streams) = cx.process_mut().saved.pop() {
        cx.process_mut().streams = streams;
    }
    cx.table.pipes.drop_unread(&cx.table.processes);
    cx.table.activity += 1;
}

fn targets(redirects: &[Redirect], expander: &mut Expander) -> Result<Vec<String>, Stop> {
    let target = |redirect: &Redirect| match redirect {
        Redirect::Text(word) | Redirect::From(word) | Redirect::To { path: word, .. } => {
            expander.whole(word)
        }
        Redirect::Join { .. } => Ok(String::new()),
    };
    redirects.iter().map(target).collect()
}

impl Shell {
    pub(super) fn simple(&mut self, node: &Node, simple: &Simple, cx: &mut Context) -> Step {
        self.line = simple.line;
        let outputs = if simple.redirects.is_empty() { Vec::new() } else { self.outputs.clone() };
        let (words, assignments, targets) = self.expand(node, cx, |expander| {
            let words = expander.command(&simple.words)?;
            let values = simple.assignments.iter();
            let assignments = values.map(|(name, word)| Ok((name.clone(), expander.whole(word)?)));
            let assignments = assignments.collect::<Result<Assignments, Stop>>()?;
            Ok((words, assignments, targets(&simple.redirects, expander)?))
        })?;
        let (is_last, substituted) = (self.tasks.is_empty(), self.substituted.take());
        self.tasks.push(Task::Finish);
        if self.redirect(&simple.redirects, &targets, cx)?.is_pending() {
            self.tasks.pop();
            return self.ask_again(node, outputs);
        }
        if self.has_option('x') {
            let assigned = assignments.iter().map(|(name, value)| format!("{name}={value}"));
            cx.warn(format_args!("+ {}", Vec::from_iter(assigned.chain(words.clone())).join(" ")));
        }
        let Some(name) = words.first() else {
            self.scope.status = substituted.unwrap_or(0);
            return assignments
                .into_iter()
                .try_for_each(|(name, value)| self.assign(name, value, cx));
        };
        let is_literal = simple.words.first().and_then(plain_text) == Some(name);
        if let Some(value) = self.alias(name).filter(|_| is_literal) {
            let line = format!("{value} {}", command_line(&words[1..]));
            self.call(Call { alias: Some(name.clone()), ..Call::default() }, assignments, cx)?;
            self.evaluate(&line)
        } else if let Some(body) = self.scope.functions.get(name).cloned() {
            let arguments = Some(std::mem::replace(&mut self.arguments, words[1..].into()));
            self.call(Call { arguments, ..Call::default() }, assignments, cx)?;
            self.tasks.push(Task::Run(body));
            Ok(())
        } else if self.has_built_in(&words, cx) {
            if !assignments.is_empty() {
                self.call(Call::default(), assignments, cx)?;
            }
            self.built_in(words, cx)
        } else {
            let replaces = is_last && self.may_exec && self.traps.is_empty();
            self.program(words, assignments, replaces, cx)
        }
    }

    pub(super) fn has_built_in(&self, words: &[String], cx: &Context) -> bool {
        let is_lacking = self.dialect == Dialect::Dash && matches!(&*words[0], "[[" | "source");
        is_built_in(&words[0]) && !is_lacking && !cx.system.claims(words)
    }

    fn alias(&self, name: &str) -> Option<&String> {
        let expands_it =
            |task: &Task| matches!(task, Task::Return(call) if call.alias.as_deref() == Some(name));
        self.scope.aliases.get(name).filter(|_| !self.tasks.iter().any(expands_it))
    }

    fn call(&mut self, mut call: Call, assignments: Assignments, cx: &Context) -> Step {
        for (name, value) in assignments {
            call.variables.push((name.clone(), self.scope.variables.get(&name).cloned()));
            self.assign(name, value, cx)?;
        }
        self.tasks.push(Task::Return(call));
        Ok(())
    }

    /// Starts a program as a child, or in the shell's own place.
    pub(super) fn program(
        &mut self,
        words: Vec<String>,
        assignments: Assignments,
        replaces: bool,
        cx: &mut Context,
    ) -> Step {
        self.check_program(&words, cx).map_err(Stop::Failed)?;
        let mut variables = self.exports();
        if !assignments.is_empty() {
            let is_kept =
                |(name, _): &&(String, String)| assignments.iter().all(|it| it.0 != *name);
            variables = variables.iter().filter(is_kept).chain(&assignments).cloned().collect();
        }
        if replaces {
            cx.process_mut().variables = variables;
            cx.process_mut().saved.clear();
            return Err(Stop::Next(Next::Exec(words)));
        }
        let child = cx.fork(None, cx.process().streams.clone(), |child| {
            (child.words, child.variables) = (words.into(), variables)
        })?;
        self.tasks.push(Task::Await(vec![child]));
        Ok(())
    }

    pub(super) fn check_program(&self, words: &[String], cx: &mut Context) -> Result<(), Failure> {
        let (name, is_bash) = (&words[0], self.dialect == Dialect::Bash);
        let problem = match cx.executable(name) {
            Err(FileError::Denied) => {
                return Err(self.error(format!("{name}: Permission denied"), 126));
            }
            Err(_) if matches!(cx.system.find(words), Found::Missing) => match name.contains('/') {
                true if is_bash => "No such file or directory",
                _ if is_bash => "command not found",
                _ => "not found",
            },
            _ => return Ok(()),
        };
        Err(self.error(format!("{name}: {problem}"), 127))
    }

    pub(super) fn redirected(
        &mut self,
        node: &Node,
        command: &Node,
        redirects: &[Redirect],
        cx: &mut Context,
    ) -> Step {
        let outputs = self.outputs.clone();
        let targets = self.expand(node, cx, |expander| targets(redirects, expander))?;
        match self.redirect(redirects, &targets, cx) {
            Ok(Poll::Pending) => return self.ask_again(node, outputs),
            Ok(Poll::Ready(())) => self.tasks.push(Task::Run(command.clone())),
            Err(stop) => {
                self.tasks.push(Task::Finish);
                return Err(stop);
            }
        }
        Ok(())
    }

    /// For while a person is asked whether a file may be replaced.
    fn ask_again(&mut self, node: &Node, outputs: Vec<String>) -> Step {
        self.outputs = outputs;
        self.tasks.push(Task::Run(node.clone()));
        Err(Stop::Next(Next::Wait(None)))
    }

    /// Puts the redirections in force until the tasks that are pushed next are done.
    fn redirect(
        &mut self,
        redirects: &[Redirect],
        targets: &[String],
        cx: &mut Context,
    ) -> Result<Poll<()>, Stop> {
        if redirects.is_empty() {
            return Ok(Poll::Ready(()));
        }
        let before = cx.process().streams.clone();
        cx.process_mut().saved.push(before);
        for (redirect, target) in redirects.iter().zip(targets) {
            let opened = open(redirect, target, cx);
            if let Poll::Ready(Ok((index, descriptor))) = opened {
                cx.process_mut().streams[index] = descriptor;
                continue;
            }
            restore_streams(cx);
            let Poll::Ready(Err(error)) = opened else { return Ok(Poll::Pending) };
            return Err(Stop::Failed(self.cannot_open(redirect, target, error)));
        }
        self.tasks.push(Task::Restore);
        Ok(Poll::Ready(()))
    }

    fn cannot_open(&self, redirect: &Redirect, path: &str, error: FileError) -> Failure {
        let (reads, is_dash) =
            (matches!(redirect, Redirect::From(_)), self.dialect == Dialect::Dash);
        let why = match error {
            FileError::Refused(why) => return Failure::Refused(why),
            _ if matches!(self.dialect, Dialect::Bash | Dialect::Prompt) => {
                return self.error(format!("{path}: {error}"), 1);
            }
            FileError::NotFound if reads => {
                if is_dash { "No such file" } else { "no such file" }.into()
            }
            FileError::NotFound if is_dash => "Directory nonexistent".into(),
            FileError::NotFound => "nonexistent directory".into(),
            error => error.to_string(),
        };
        let (cannot, status) = if is_dash { ("cannot", 2) } else { ("can't", 1) };
        self.error(
            format!("{cannot} {} {path}: {why}", if reads { "open" } else { "create" }),
            status,
        )
    }
}

/// Which stream is redirected, and where to.
fn open(
    redirect: &Redirect,
    target: &str,
    cx: &mut Context,
) -> Poll<Result<(usize, Descriptor), FileError>> {
    let input = match *redirect {
        Redirect::Join { descriptor, with } => {
            return Poll::Ready(Ok((descriptor, cx.process().streams[with].clone())));
        }
        Redirect::To { descriptor, appends, .. } => {
            return cx.open(target, appends).map_ok(|file| (descriptor, file));
        }
        Redirect::From(_) if let Some(device) = Device::at(target) => {
            return Poll::Ready(Ok((0, Descriptor::Device(device))));
        }
        Redirect::From(_) => cx.read_file(target)?.to_vec(),
        Redirect::Text(_) => target.into(),
    };
    Poll::Ready(Ok((0, Descriptor::From(cx.table.pipes.make(input)))))
}
