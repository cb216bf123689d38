//! The shell. What it has yet to do is a stack of tasks, so it can stop anywhere and be cloned.

mod arithmetic;
mod braces;
mod builtins;
mod compound;
mod declarations;
mod errors;
mod expand;
mod fields;
mod input;
mod jobs;
mod parameters;
mod read;
mod scope;
mod simple;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::syntax::{Command, Node};
use crate::{Context, Failure, Next, Outcome, Pid, Program, Script, Signal, Time, Variables};
pub(crate) use builtins::is_built_in;
pub(crate) use input::start;
pub use scope::Scope;
use text::msg;

/// Functions, `eval` and aliases may call each other until there are this many tasks.
const MOST_TASKS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    /// BusyBox's `sh`.
    Ash,
    /// Debian's `sh`.
    Dash,
    Bash,
    /// kubeloop's own. It is close to bash, and asks the system for any name that it does not know.
    Prompt,
}

impl Dialect {
    pub(crate) fn is_like_bash(self) -> bool {
        matches!(self, Self::Bash | Self::Prompt)
    }
}

#[derive(Clone, Debug)]
pub struct Shell {
    pub scope: Scope,
    /// The latest exit status that was not 0, and that nothing tested.
    pub failure: Option<i32>,
    /// How many commands it has finished.
    pub finished: u64,
    dialect: Dialect,
    /// The last is done first.
    tasks: Vec<Task>,
    /// `$0`, `$1` and so on, and `$$`.
    name: Arc<str>,
    arguments: Arc<[String]>,
    pid: Pid,
    /// Those of `set`, by letter. `-o pipefail` is `p`.
    options: String,
    traps: BTreeMap<Signal, String>,
    /// The trap for `ERR`.
    on_failure: Option<String>,
    caught: Vec<Signal>,
    /// The background jobs that `wait` waits for. The last is `$!`.
    jobs: Vec<Pid>,
    /// The outputs of the present command's `$(...)` so far.
    outputs: Vec<String>,
    /// The exit status of the last of those.
    substituted: Option<i32>,
    /// The environment of its children, until a variable changes.
    exports: Option<Variables>,
    /// Whether a parent shell tests its status, so that `set -e` does not apply.
    is_tested: bool,
    is_interactive: bool,
    /// Whether its script is a file.
    has_file: bool,
    /// Whether its last command may take its place.
    may_exec: bool,
    next_command_at: Time,
    /// For `$SECONDS`.
    started: Option<Time>,
    line: usize,
}

#[derive(Clone, Debug)]
enum Task {
    Run(Node),
    /// The rest of a list, from this item.
    Rest(Node, usize),
    /// An `if` or a `while` whose condition has just run.
    Branch(Node),
    /// A `while` between two rounds, with the status of the last.
    Repeat(Node, i32),
    /// A `for` between two rounds, with the words that are left, last first.
    Each(Node, Vec<String>),
    Negate,
    /// The end of a command: `set -e` looks at its status.
    Finish,
    /// Takes back a redirection.
    Restore,
    Return(Call),
    /// Puts a status back after a trap.
    Status(i32),
    /// For the children of a command in the foreground.
    Await(Vec<Pid>),
    /// For the output of a `$(...)`.
    Collect(Pid, Vec<u8>),
    /// A built-in that has to wait, as `wait` does.
    BuiltIn(Vec<String>),
    Read(Box<read::Reading>),
    /// A syntax error, once the lines before it have run.
    Fail(Box<Failure>),
    /// For commands on standard input, with the lines of one that is not finished.
    ReadCommands {
        text: String,
        has_prompted: bool,
    },
}

/// What is put back when a function, an alias or a command with variables of its own ends.
#[derive(Clone, Debug, Default)]
struct Call {
    /// Only a function has these.
    arguments: Option<Arc<[String]>>,
    variables: Vec<(String, Option<String>)>,
    /// Those of the variables that are exported only until then.
    exported: Vec<String>,
    alias: Option<String>,
    /// A file that `.` runs can be returned from too.
    is_file: bool,
}

/// Why the shell does not go on with its next task.
enum Stop {
    Next(Next),
    /// The present command must be run again once this has printed what it prints. It sees
    /// what the command has assigned so far.
    Substitute(Node, Assignments),
    /// The command has failed, and the shell goes on.
    Failed(Failure),
    /// The shell cannot go on, unless it is interactive.
    Fatal(Failure),
}

type Step = Result<(), Stop>;
type Assignments = Vec<(String, String)>;

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Fatal(failure)
    }
}

impl Shell {
    fn new(dialect: Dialect, scope: Scope, name: &str, pid: Pid) -> Self {
        Self {
            scope,
            failure: None,
            finished: 0,
            dialect,
            tasks: Vec::new(),
            name: name.into(),
            arguments: Arc::default(),
            pid,
            options: String::new(),
            traps: BTreeMap::new(),
            on_failure: None,
            caught: Vec::new(),
            jobs: Vec::new(),
            outputs: Vec::new(),
            substituted: None,
            exports: None,
            is_tested: false,
            is_interactive: false,
            has_file: false,
            may_exec: false,
            next_command_at: Time::ZERO,
            started: None,
            line: 1,
        }
    }

    /// For a script or a line of kubeloop's own. It stays in the table until it is taken out, so
    /// that its scope can be read.
    pub fn for_prompt(script: Script, stops_at_a_failure: bool) -> Self {
        let options = if stops_at_a_failure { "e" } else { "" }.into();
        let shell = Self::new(Dialect::Prompt, Scope::default(), "", 1);
        Self { tasks: vec![Task::Run(script.0)], options, ..shell }
    }

    /// Whether it has run all of its script.
    pub fn is_done(&self) -> bool {
        self.tasks.is_empty()
    }

    /// Drops what it has yet to do, and makes that its exit status.
    pub fn abandon(&mut self, status: i32) {
        self.tasks.clear();
        (self.scope.status, self.failure) = (status, Some(status));
    }

    /// A copy that runs one command in a process of its own.
    fn subshell(&self, command: &Node) -> Self {
        // An alias that is being expanded must not be expanded again there.
        let aliases = self.tasks.iter().filter_map(|task| match task {
            Task::Return(call) => call.alias.as_ref(),
            _ => None,
        });
        let mut scope = self.scope.clone();
        aliases.for_each(|alias| drop(scope.aliases.remove(alias)));
        Self {
            tasks: vec![Task::Run(command.clone())],
            arguments: self.arguments.clone(),
            options: self.options.clone(),
            exports: self.exports.clone(),
            is_tested: self.is_tested(),
            may_exec: true,
            has_file: self.has_file,
            started: self.started,
            ..Self::new(self.dialect, scope, &self.name, self.pid)
        }
    }

    fn has_option(&self, letter: char) -> bool {
        self.options.contains(letter)
    }

    /// Whether the status of the present command is an answer to somebody, and so no failure.
    fn is_tested(&self) -> bool {
        let tests = |task: &Task| match task {
            Task::Branch(_) | Task::Negate => true,
            Task::Rest(list, next) if let Command::List(items) = &**list => {
                items[*next].after_success.is_some()
            }
            _ => false,
        };
        self.is_tested || self.tasks.iter().any(tests)
    }

    fn perform(&mut self, task: Task, cx: &mut Context) -> Step {
        match task {
            Task::Run(command) => return self.begin(&command, cx),
            Task::Rest(list, next) => self.go_on(&list, next),
            Task::Branch(command) => self.branch(&command),
            Task::Repeat(command, _) => self.repeat(&command),
            Task::Each(command, words) => return self.each(&command, words, cx),
            Task::Negate => self.scope.status = (self.scope.status == 0).into(),
            Task::Finish => self.finish(cx),
            Task::Status(status) => self.scope.status = status,
            Task::Restore | Task::Return(_) => self.undo(task, cx),
            Task::Await(children) => return self.await_children(children, cx),
            Task::Collect(child, output) => return self.collect(child, output, cx),
            Task::BuiltIn(words) => return self.built_in(words, cx),
            Task::Read(reading) => return self.read_on(reading, cx),
            Task::Fail(failure) => return Err(Stop::Fatal(*failure)),
            Task::ReadCommands { text, has_prompted } => {
                return self.read_commands(text, has_prompted, cx);
            }
        }
        Ok(())
    }

    fn finish(&mut self, cx: &mut Context) {
        if std::mem::take(&mut cx.process_mut().has_failed_to_write) {
            self.scope.status = 1;
        }
        (self.finished, self.next_command_at) = (self.finished + 1, cx.system.next_command_at());
        if self.scope.status != 0 && !self.is_tested() {
            self.failure = Some(self.scope.status);
            if self.has_option('e') {
                self.unwind(cx, |_| false);
            }
            if let Some(action) = self.on_failure.clone() {
                // What is negated is tested, so a failure within the trap does not set it off again.
                self.tasks.extend([Task::Status(self.scope.status), Task::Negate]);
                self.evaluate(&action, cx);
            }
        }
    }

    /// Drops tasks until `stays` holds for the next, and takes back what they would have.
    fn unwind(&mut self, cx: &mut Context, stays: impl Fn(&Task) -> bool) {
        self.outputs.clear();
        while let Some(task) = self.tasks.pop_if(|task| !stays(task)) {
            self.undo(task, cx);
        }
    }

    fn undo(&mut self, task: Task, cx: &mut Context) {
        match task {
            Task::Restore | Task::Collect(..) => simple::restore_streams(cx),
            Task::Return(Call { arguments, variables, exported, .. }) => {
                self.arguments = arguments.unwrap_or(self.arguments.clone());
                for (name, value) in variables.into_iter().rev() {
                    self.put_back(name, value);
                }
                exported.iter().for_each(|name| _ = self.scope.exported.remove(name));
            }
            _ => {}
        }
    }

    fn back_to_the_prompt(&mut self, cx: &mut Context) {
        self.unwind(cx, |task| matches!(task, Task::ReadCommands { .. }));
    }

    fn step(&mut self, cx: &mut Context) -> Step {
        self.started.get_or_insert(cx.now());
        self.run_trap(cx);
        if self.tasks.len() > MOST_TASKS {
            return Err(Failure::NotSimulated(msg!("sh.too-deep")).into());
        }
        if let Some(task) = self.tasks.pop() {
            return self.perform(task, cx);
        }
        if let Some(action) = self.traps.remove(&Signal::EXIT) {
            self.tasks.push(Task::Status(self.scope.status));
            self.evaluate(&action, cx);
            return Ok(());
        }
        let stays = self.dialect == Dialect::Prompt && cx.pid() == self.pid;
        Err(Stop::Next(if stays { Next::Wait(None) } else { Next::Exit(self.scope.status) }))
    }
}

impl Program for Shell {
    fn run(&mut self, cx: &mut Context) -> Outcome {
        let failure = match self.step(cx) {
            Ok(()) => return Ok(Next::Again),
            Err(Stop::Next(next)) => return Ok(next),
            Err(Stop::Substitute(script, assigned)) => match self.substitute(&script, assigned, cx)
            {
                Ok(()) => return Ok(Next::Again),
                Err(failure) => failure,
            },
            Err(Stop::Failed(failure @ (Failure::Error(..) | Failure::Refused(_)))) => {
                self.scope.status = cx.report(failure);
                return Ok(Next::Again);
            }
            Err(Stop::Failed(failure) | Stop::Fatal(failure)) => failure,
        };
        let goes_on = self.is_interactive || self.dialect == Dialect::Prompt;
        if matches!(failure, Failure::NotSimulated(_)) && !goes_on {
            return Err(failure);
        }
        self.scope.status = cx.report(failure);
        self.failure = Some(self.scope.status);
        match self.is_interactive {
            true => self.back_to_the_prompt(cx),
            false => self.unwind(cx, |_| false),
        }
        Ok(Next::Again)
    }

    fn catch(&mut self, signal: Signal) -> bool {
        self.note_signal(signal)
    }
}
