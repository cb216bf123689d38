//! One command: its words, its redirections, and what its name stands for.

use std::task::Poll;

use super::expand::Expander;
use super::{Assignments, Call, Dialect, Shell, Step, Stop, Task, is_built_in};
use crate::syntax::{Node, Redirect, Simple, plain_text};
use crate::table::{Descriptor, Device};
use crate::{Context, Failure, FileError, Found, Next, tools};
use text::command_line;

/// Built-ins of real shells, which must not be said to be missing.
const NOT_SIMULATED: [&str; 16] = [
    "getopts",
    "hash",
    "ulimit",
    "times",
    "jobs",
    "fg",
    "bg",
    "disown",
    "history",
    "shopt",
    "pushd",
    "popd",
    "mapfile",
    "readarray",
    "typeset",
    "builtin",
];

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
            let targets = targets(&simple.redirects, expander)?;
            Ok((words, expander.assignments(&simple.assignments)?, targets))
        })?;
        let (is_last, substituted) = (self.tasks.is_empty(), self.substituted.take());
        self.tasks.push(Task::Finish);
        if self.redirect(&simple.redirects, &targets, cx)?.is_pending() {
            self.tasks.pop();
            return self.ask_again(node, outputs);
        }
        if self.has_option('x') {
            let quote = |word: &String| match self.dialect {
                Dialect::Dash => word.clone(),
                _ => command_line(&[word]),
            };
            let assigned =
                assignments.iter().map(|(name, value)| format!("{name}={}", quote(value)));
            cx.warn(format_args!(
                "+ {}",
                Vec::from_iter(assigned.chain(words.iter().map(quote))).join(" ")
            ));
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
            self.evaluate(&line, cx);
            Ok(())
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
        let is_lacking = match &*words[0] {
            "[[" | "source" | "let" => self.dialect == Dialect::Dash,
            "declare" => !self.dialect.is_like_bash(),
            _ => false,
        };
        is_built_in(&words[0]) && !is_lacking && !cx.system.claims(words)
    }

    fn alias(&self, name: &str) -> Option<&String> {
        let expands_it =
            |task: &Task| matches!(task, Task::Return(call) if call.alias.as_deref() == Some(name));
        self.scope.aliases.get(name).filter(|_| !self.tasks.iter().any(expands_it))
    }

    pub(super) fn call(
        &mut self,
        mut call: Call,
        assignments: Assignments,
        cx: &mut Context,
    ) -> Step {
        for (name, _) in &assignments {
            call.variables.push((name.clone(), self.scope.variables.get(name).cloned()));
            call.exported.extend((!self.scope.exported.contains(name)).then(|| name.clone()));
            self.export(name);
        }
        self.tasks.push(Task::Return(call));
        assignments.into_iter().try_for_each(|(name, value)| self.assign(name, value, cx))
    }

    /// Starts a program as a child, or in the shell's own place.
    pub(super) fn program(
        &mut self,
        words: Vec<String>,
        assignments: Assignments,
        replaces: bool,
        cx: &mut Context,
    ) -> Step {
        let mut variables = self.exports();
        if !assignments.is_empty() {
            let is_kept =
                |(name, _): &&(String, String)| assignments.iter().all(|it| it.0 != *name);
            variables = variables.iter().filter(is_kept).chain(&assignments).cloned().collect();
        }
        // Its children inherit these, and `PATH` is looked up among them.
        cx.process_mut().variables = variables;
        self.check_program(&words, cx).map_err(Stop::Failed)?;
        if replaces {
            cx.process_mut().saved.clear();
            return Err(Stop::Next(Next::Exec(words)));
        }
        let child =
            cx.fork(None, cx.process().streams.clone(), |child| child.words = words.into())?;
        self.tasks.push(Task::Await(vec![child]));
        Ok(())
    }

    pub(super) fn check_program(&self, words: &[String], cx: &mut Context) -> Result<(), Failure> {
        let (name, is_bash) = (&words[0], self.dialect == Dialect::Bash);
        // The image's own programs are in these folders, so a PATH without them hides all of those.
        let search_path =
            self.scope.variables.get("PATH").filter(|_| !cx.process().directory.is_empty());
        let is_hidden = !name.contains('/')
            && search_path.is_some_and(|path| {
                !path.split(':').any(|it| ["/bin", "/usr/bin"].contains(&it.trim_end_matches('/')))
            });
        if !name.contains('/') && !is_hidden && !matches!(cx.system.find(words), Found::Missing) {
            return Ok(());
        }
        let problem = match cx.executable(name) {
            Err(FileError::Denied) => {
                let is_directory =
                    is_bash && cx.entry(name, true).is_ok_and(|it| it.is_directory());
                let error = if is_directory { FileError::IsDirectory } else { FileError::Denied };
                return Err(self.error(format!("{name}: {error}"), 126));
            }
            Ok(_) if let Some(Err(_)) = tools::script_at(cx, words) => {
                if is_bash {
                    "cannot execute: required file not found"
                } else {
                    "not found"
                }
            }
            Err(_) if is_hidden || matches!(cx.system.find(words), Found::Missing) => match name
                .contains('/')
            {
                _ if NOT_SIMULATED.contains(&&**name) => return Err(Failure::not_simulated(name)),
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
        if self.dialect == Dialect::Bash && targets.iter().any(|path| path.starts_with("/dev/tcp/"))
        {
            return Err(Stop::Failed(Failure::not_simulated("/dev/tcp")));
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
            return Err(Stop::Failed(self.cannot_open(
                target,
                matches!(redirect, Redirect::From(_)),
                error,
            )));
        }
        self.tasks.push(Task::Restore);
        if cx.table.pipes.size() > cx.system.longest_text() {
            self.weigh(cx)?;
        }
        Ok(Poll::Ready(()))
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
        Redirect::From(_) if target == "/dev/stdin" => {
            return Poll::Ready(Ok((0, cx.process().streams[0].clone())));
        }
        Redirect::From(_) => cx.read_file(target)?.to_vec(),
        Redirect::Text(_) => target.into(),
    };
    Poll::Ready(Ok((0, Descriptor::From(cx.table.pipes.make(input)))))
}
