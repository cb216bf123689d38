//! Lists, conditions, loops, pipelines and subshells.

use super::expand::Expander;
use super::simple::restore_streams;
use super::{Assignments, Dialect, Shell, Step, Stop, Task};
use crate::syntax::{Command, Node};
use crate::table::{Descriptor, End, Streams};
use crate::{Context, Failure, Next, Pid, Read, Signal};

impl Shell {
    pub(super) fn begin(&mut self, node: &Node, cx: &mut Context) -> Step {
        let is_a_command =
            matches!(**node, Command::Simple(_) | Command::Pipeline(_) | Command::Background(_));
        if is_a_command && cx.now() < self.next_command_at {
            self.tasks.push(Task::Run(node.clone()));
            return Err(Stop::Next(Next::Sleep(self.next_command_at)));
        }
        let streams = || cx.process().streams.clone();
        match &**node {
            Command::Simple(simple) => return self.simple(node, simple, cx),
            Command::Redirected(command, redirects) => {
                return self.redirected(node, command, redirects, cx);
            }
            Command::List(items) if items.is_empty() => self.scope.status = 0,
            Command::List(_) => self.go_on(node, 0),
            Command::Pipeline(stages) => return self.pipeline(stages, cx),
            Command::Not(command) => self.tasks.extend([Task::Negate, Task::Run(command.clone())]),
            Command::Subshell(command) => {
                let child = self.fork(self.subshell(command), streams(), false, cx)?;
                self.tasks.extend([Task::Finish, Task::Await(vec![child])]);
            }
            Command::Background(command) => {
                let [_, out, err] = streams();
                let child =
                    self.fork(self.subshell(command), [Descriptor::Null, out, err], true, cx)?;
                self.jobs.retain(|job| cx.table.is_running(*job));
                self.jobs.push(child);
                self.scope.status = 0;
                self.tasks.push(Task::Finish);
            }
            Command::If { condition, .. } => {
                self.tasks.extend([Task::Branch(node.clone()), Task::Run(condition.clone())])
            }
            Command::While { .. } => self.loop_again(node, 0),
            Command::For { words, .. } => {
                let mut words = self.expand(node, cx, |expander| expander.all_fields(words))?;
                words.reverse();
                self.scope.status = 0;
                self.tasks.push(Task::Each(node.clone(), words));
            }
            Command::Case { word, arms } => {
                let choose = |expander: &mut Expander| {
                    let text = expander.whole(word)?;
                    for (patterns, body) in arms {
                        for word in patterns {
                            if expander.matches(word, &text)? {
                                return Ok(Some(Task::Run(body.clone())));
                            }
                        }
                    }
                    Ok(None)
                };
                let chosen = self.expand(node, cx, choose)?;
                self.tasks.push(chosen.unwrap_or(Task::Status(0)));
            }
            Command::Function { name, body } => {
                self.scope.functions.insert(name.clone(), body.clone());
                self.weigh(cx)?;
                self.scope.status = 0;
            }
        }
        Ok(())
    }

    /// Starts the next item of a list that `&&` and `||` do not skip.
    pub(super) fn go_on(&mut self, list: &Node, from: usize) {
        let Command::List(items) = &**list else { return };
        let succeeded = self.scope.status == 0;
        let runs = |index: &usize| items[*index].after_success.is_none_or(|it| it == succeeded);
        if let Some(index) = (from..items.len()).find(runs) {
            self.tasks
                .extend((index + 1 < items.len()).then(|| Task::Rest(list.clone(), index + 1)));
            self.tasks.push(Task::Run(items[index].command.clone()));
        }
    }

    pub(super) fn branch(&mut self, node: &Node) {
        let task = match (&**node, self.scope.status) {
            (Command::If { then: chosen, .. } | Command::While { body: chosen, .. }, 0)
            | (Command::If { otherwise: Some(chosen), .. }, _) => Task::Run(chosen.clone()),
            (Command::While { .. }, _) if let Some(Task::Repeat(_, status)) = self.tasks.pop() => {
                Task::Status(status)
            }
            _ => Task::Status(0),
        };
        self.tasks.push(task);
    }

    pub(super) fn repeat(&mut self, node: &Node) {
        self.loop_again(node, self.scope.status);
        if let Command::While { step: Some(step), .. } = &**node {
            self.tasks.push(Task::Run(step.clone()));
        }
    }

    fn loop_again(&mut self, node: &Node, status: i32) {
        let Command::While { condition, .. } = &**node else { return };
        let (again, test) = (Task::Repeat(node.clone(), status), Task::Run(condition.clone()));
        self.tasks.extend([again, Task::Branch(node.clone()), test]);
    }

    pub(super) fn each(&mut self, node: &Node, mut words: Vec<String>, cx: &mut Context) -> Step {
        if let (Command::For { name, body, .. }, Some(word)) = (&**node, words.pop()) {
            self.assign(name.clone(), word, cx)?;
            self.tasks.extend([Task::Each(node.clone(), words), Task::Run(body.clone())]);
        }
        Ok(())
    }

    fn fork(
        &mut self,
        subshell: Shell,
        streams: Streams,
        in_background: bool,
        cx: &mut Context,
    ) -> Result<Pid, Failure> {
        subshell.weigh(cx)?;
        cx.fork(Some(Box::new(subshell)), streams, |child| child.is_in_background |= in_background)
    }

    fn pipeline(&mut self, stages: &[Node], cx: &mut Context) -> Step {
        let ([mut input, last_output, errors], mut children) =
            (cx.process().streams.clone(), Vec::new());
        for (index, stage) in stages.iter().enumerate() {
            let pipe = (index + 1 < stages.len()).then(|| cx.table.pipes.make(Vec::new()));
            let output = pipe.map_or(last_output.clone(), Descriptor::To);
            let input =
                std::mem::replace(&mut input, pipe.map_or(Descriptor::Null, Descriptor::From));
            children.push(self.fork(
                self.subshell(stage),
                [input, output, errors.clone()],
                false,
                cx,
            )?);
        }
        self.tasks.extend([Task::Finish, Task::Await(children)]);
        Ok(())
    }

    pub(super) fn await_children(&mut self, children: Vec<Pid>, cx: &mut Context) -> Step {
        let statuses: Option<Vec<i32>> =
            children.iter().map(|child| cx.status_of(*child)).collect();
        let Some(statuses) = statuses else {
            self.tasks.push(Task::Await(children));
            return Err(Stop::Next(Next::Wait(None)));
        };
        match children.last().and_then(|last| cx.end_of(*last)) {
            _ if self.dialect == Dialect::Prompt => {}
            Some(End::Signal(Signal::TERM)) => cx.warn("Terminated"),
            Some(End::Signal(Signal::KILL)) => cx.warn("Killed"),
            _ => {}
        }
        let counts = |status: &i32| *status != 0 || !self.has_option('p');
        self.scope.status = statuses.into_iter().rfind(counts).unwrap_or(0);
        Ok(())
    }

    /// Starts a `$(...)`. The shell reads its output in place of its own input meanwhile.
    pub(super) fn substitute(
        &mut self,
        script: &Node,
        assigned: Assignments,
        cx: &mut Context,
    ) -> Result<(), Failure> {
        let mut subshell = self.subshell(script);
        assigned.into_iter().for_each(|(name, value)| subshell.put_back(name, Some(value)));
        subshell.options.retain(|letter| letter != 'e' || self.dialect == Dialect::Dash);
        let (pipe, streams) = (cx.table.pipes.make(Vec::new()), cx.process().streams.clone());
        let [input, _, errors] = streams.clone();
        let child = self.fork(subshell, [input, Descriptor::To(pipe), errors], false, cx)?;
        cx.process_mut().saved.push(streams);
        cx.process_mut().streams[0] = Descriptor::From(pipe);
        self.tasks.push(Task::Collect(child, Vec::new()));
        Ok(())
    }

    pub(super) fn collect(&mut self, child: Pid, mut output: Vec<u8>, cx: &mut Context) -> Step {
        let step = match (cx.read(), cx.status_of(child)) {
            (Read::Data(bytes), _) => {
                output.extend(bytes);
                let limit = cx.system.longest_text();
                if output.len() > limit { Err(Failure::too_long(limit).into()) } else { Ok(()) }
            }
            (Read::End, Some(status)) => {
                restore_streams(cx);
                self.outputs.push(String::from_utf8_lossy(&output).trim_end_matches('\n').into());
                self.substituted = Some(status);
                return Ok(());
            }
            _ => Err(Stop::Next(Next::Wait(None))),
        };
        self.tasks.push(Task::Collect(child, output));
        step
    }
}
