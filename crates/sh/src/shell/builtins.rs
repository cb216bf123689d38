//! The commands that the shell carries out itself.

use super::input::read_script;
use super::{Call, Dialect, Shell, Step, Stop, Task};
use crate::syntax::Command;
use crate::{Context, Failure, FileError, Next, tools};
use text::msg;

const OWN: [&str; 27] = [
    ":", ".", "source", "alias", "unalias", "break", "continue", "cd", "command", "type", "eval",
    "exec", "exit", "export", "readonly", "local", "declare", "let", "read", "return", "set",
    "shift", "trap", "unset", "wait", "umask", "[[",
];
/// Tools that are done at once, so that they need no process.
const TOOLS: [&str; 8] = ["true", "false", "echo", "printf", "test", "[", "pwd", "kill"];

pub fn is_built_in(name: &str) -> bool {
    OWN.contains(&name) || TOOLS.contains(&name)
}

impl Shell {
    pub(super) fn built_in(&mut self, words: Vec<String>, cx: &mut Context) -> Step {
        let (name, operands) = (words[0].as_str(), &words[1..]);
        let before = std::mem::take(&mut self.scope.status);
        match name {
            ":" => {}
            "umask" if operands.is_empty() => cx.say("0022"),
            "umask" if operands[0].trim_start_matches('0') == "22" => {}
            "umask" => return Err(Stop::Failed(Failure::not_simulated(words.join(" ")))),
            "exit" => {
                // Within a trap, the status is the one from before it. In bash, only for that of EXIT.
                let depth = if self.dialect.is_like_bash() { 1 } else { usize::MAX };
                let saved = |task: &Task| {
                    if let Task::Status(status) = task { Some(*status) } else { None }
                };
                let before = self.tasks.iter().take(depth).rev().find_map(saved).unwrap_or(before);
                self.scope.status = self.count(&words, before)?;
                self.failure = Some(self.scope.status);
                self.unwind(cx, |_| false);
            }
            "return" => {
                self.scope.status = self.count(&words, before)?;
                let returns = |call: &Call| call.arguments.is_some() || call.is_file;
                self.unwind(cx, |task| match task {
                    Task::Return(call) => returns(call),
                    task => matches!(task, Task::ReadCommands { .. }),
                });
            }
            "break" | "continue" => {
                self.leave_loops(self.count(&words, 1)?, name == "continue", cx)
            }
            "shift" => match self.arguments.get(self.count(&words, 1)? as usize..) {
                Some(rest) => self.arguments = rest.into(),
                None if self.dialect == Dialect::Dash => {
                    Err(self.error_in(name, "can't shift that many", 2))?
                }
                None => self.scope.status = 1,
            },
            "eval" => {
                self.scope.status = before;
                self.evaluate(&operands.join(" "), cx)
            }
            "." | "source" => {
                let path = operands.first().map_or("", String::as_str);
                let text =
                    read_script(path, cx).map_err(|error| self.cannot_source(name, path, error))?;
                self.call(Call { is_file: true, ..Call::default() }, Vec::new(), cx)?;
                self.evaluate(&text, cx)
            }
            "exec" if operands.is_empty() => self.keep_redirections(cx),
            "exec" => return self.exec(operands, cx),
            "export" | "readonly" | "local" | "declare" => return self.declare(name, operands, cx),
            "unset" => self.unset(operands),
            "set" => self.set(operands, cx)?,
            "let" => return self.calculate(operands, cx),
            "alias" => self.define_aliases(operands, cx)?,
            "unalias" if operands == ["-a"] => self.scope.aliases.clear(),
            "unalias" => operands.iter().for_each(|name| _ = self.scope.aliases.remove(name)),
            "cd" => return self.change_directory(operands.first(), cx),
            "command" | "type" => return self.command(name, operands, cx),
            "trap" => return self.trap(operands, cx),
            "read" => return self.read(operands, cx),
            "wait" => return self.wait(words, cx),
            "test" | "[" | "[[" => return self.test(name, operands, cx),
            "echo" if self.dialect == Dialect::Dash => tools::echo_with_escapes(cx, operands),
            "kill" => {
                let operands = Vec::from_iter(operands.iter().map(|word| self.job(word)));
                return self.run_tool(name, &operands, cx);
            }
            _ => return self.run_tool(name, operands, cx),
        }
        Ok(())
    }

    /// The operand of `exit`, `shift` and the like.
    fn count(&self, words: &[String], otherwise: i32) -> Result<i32, Failure> {
        let Some(word) = words.get(1) else { return Ok(otherwise) };
        word.parse().map_err(|_| match self.dialect.is_like_bash() {
            true => self.error_in(&words[0], format!("{word}: numeric argument required"), 2),
            false => self.error_in(&words[0], format!("Illegal number: {word}"), 2),
        })
    }

    fn run_tool(&mut self, name: &str, operands: &[String], cx: &mut Context) -> Step {
        let outcome = tools::find(name).map(|tool| (tool.start)(cx, operands));
        if let Some(Next::Exit(status)) = outcome.transpose().map_err(|it| self.as_its_own(it))? {
            self.scope.status = status;
        }
        Ok(())
    }

    fn as_its_own(&self, failure: Failure) -> Stop {
        Stop::Failed(match failure {
            Failure::Error(words, status) => self.error(words, status),
            failure => failure,
        })
    }

    fn test(&mut self, name: &str, operands: &[String], cx: &mut Context) -> Step {
        let verdict = tools::evaluate_test(cx, name, operands, self.dialect);
        let (holds, groups) = verdict.map_err(|failure| self.as_its_own(failure))?;
        if let Some(groups) = groups {
            self.scope.variables.retain(|name, _| !name.starts_with("BASH_REMATCH["));
            for (index, group) in groups.into_iter().enumerate() {
                self.put_back(format!("BASH_REMATCH[{index}]"), Some(group));
            }
        }
        self.scope.status = (!holds).into();
        Ok(())
    }

    /// `let`
    fn calculate(&mut self, operands: &[String], cx: &mut Context) -> Step {
        let nothing = Command::List(Vec::new()).into();
        let last = self.expand(&nothing, cx, |expander| {
            operands.iter().try_fold(0, |_, text| expander.calculate(text))
        });
        self.scope.status = match last {
            Err(Stop::Fatal(failure)) => return Err(Stop::Failed(failure)),
            last => (last? == 0).into(),
        };
        Ok(())
    }

    fn leave_loops(&mut self, count: i32, goes_on: bool, cx: &mut Context) {
        let is_loop = |task: &Task| matches!(task, Task::Repeat(..) | Task::Each(..));
        let count =
            self.tasks.iter().filter(|task| is_loop(task)).count().min(count.max(1) as usize);
        for left in (0..count).rev() {
            self.unwind(cx, is_loop);
            self.tasks.pop_if(|_| left > 0 || !goes_on);
        }
    }

    /// `exec > file`
    fn keep_redirections(&mut self, cx: &mut Context) {
        if self.tasks.pop_if(|task| matches!(task, Task::Restore)).is_some() {
            cx.process_mut().saved.pop();
        }
    }

    fn exec(&mut self, words: &[String], cx: &mut Context) -> Step {
        match self.program(words.into(), Vec::new(), true, cx) {
            Err(Stop::Failed(Failure::Error(_, status))) => {
                let why = if status == 127 { "not found" } else { "Permission denied" };
                Err(self.error_in("exec", format!("{}: {why}", words[0]), status).into())
            }
            step => step,
        }
    }

    fn change_directory(&mut self, operand: Option<&String>, cx: &mut Context) -> Step {
        if cx.is_at_the_prompt() {
            return Err(Stop::Failed(Failure::Refused(msg!("sh.not-simulated", what = "cd"))));
        }
        let goes_back = operand.is_some_and(|to| to == "-");
        let known = self.scope.variables.get(if goes_back { "OLDPWD" } else { "HOME" });
        let to = operand.filter(|_| !goes_back).or(known).map_or("/", String::as_str);
        let user = cx.system.user();
        let error = match cx.entry(to, true) {
            Ok(entry) if !entry.is_directory() => Some(FileError::NotDirectory),
            Ok(entry) => (!entry.allows(&user, 1)).then_some(FileError::Denied),
            Err(error) => Some(error),
        };
        if let Some(error) = error {
            return Err(Stop::Failed(match self.dialect {
                Dialect::Ash => self.error_in("cd", format!("can't cd to {to}: {error}"), 2),
                Dialect::Dash => self.error_in("cd", format!("can't cd to {to}"), 2),
                _ => self.error_in("cd", format!("{to}: {error}"), 1),
            }));
        }
        let new = cx.plain_path(to);
        if goes_back {
            cx.say(&new);
        }
        let old = std::mem::replace(&mut cx.process_mut().directory, new.as_str().into());
        self.put_back("OLDPWD".into(), Some(old.to_string()));
        self.assign("PWD".into(), new, cx)
    }

    fn command(&mut self, how: &str, operands: &[String], cx: &mut Context) -> Step {
        let names = match operands {
            [] => operands,
            [option, names @ ..] if option == "-v" => names,
            _ if how == "type" => operands,
            _ if self.has_built_in(operands, cx) => {
                self.tasks.push(Task::BuiltIn(operands.into()));
                return Ok(());
            }
            _ => return self.program(operands.into(), Vec::new(), false, cx),
        };
        cx.process_mut().variables = self.exports();
        for name in names {
            let kind = match () {
                _ if self.scope.aliases.contains_key(name) => Some("an alias"),
                _ if self.scope.functions.contains_key(name) => Some("a function"),
                _ => is_built_in(name).then_some("a shell builtin"),
            };
            match kind.map(|_| name.clone()).or_else(|| tools::locate(cx, name)) {
                Some(path) if how == "command" => cx.say(path),
                Some(path) => cx.say(format_args!("{name} is {}", kind.unwrap_or(&path))),
                None if self.dialect.is_like_bash() => {
                    let failure = self.error_in(how, format!("{name}: not found"), 1);
                    self.scope.status = if how == "type" { cx.report(failure) } else { 1 };
                }
                None => {
                    cx.print(if how == "type" {
                        format!("{name}: not found\n")
                    } else {
                        "".into()
                    });
                    self.scope.status = 127
                }
            }
        }
        Ok(())
    }
}
