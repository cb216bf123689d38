//! The commands that the shell carries out itself.

use super::expand::BLANKS;
use super::{Dialect, Shell, Step, Stop, Task};
use crate::{Context, Failure, FileError, Next, Pid, Read, Signal, tools};
use text::command_line;

const OWN: [&str; 25] = [
    ":", ".", "source", "alias", "unalias", "break", "continue", "cd", "command", "type", "eval",
    "exec", "exit", "export", "readonly", "local", "read", "return", "set", "shift", "trap",
    "unset", "wait", "umask", "[[",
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
        let count =
            |otherwise| operands.first().map_or(Ok(otherwise), |count| count.parse::<i32>());
        let count = |shell: &Self, otherwise| {
            let illegal = |_| shell.error(format!("{name}: Illegal number: {}", operands[0]), 2);
            count(otherwise).map_err(illegal)
        };
        match name {
            ":" | "umask" => {}
            "exit" => {
                self.scope.status = count(self, before)?;
                self.failure = Some(self.scope.status);
                self.unwind(cx, |_| false);
            }
            "return" => {
                self.scope.status = count(self, before)?;
                self.unwind(
                    cx,
                    |task| matches!(task, Task::Return(call) if call.arguments.is_some()),
                );
            }
            "break" | "continue" => self.leave_loops(count(self, 1)?, name == "continue", cx),
            "shift" => {
                match usize::try_from(count(self, 1)?).ok().and_then(|by| self.arguments.get(by..))
                {
                    Some(rest) => self.arguments = rest.into(),
                    None => self.scope.status = 1,
                }
            }
            "eval" => {
                self.scope.status = before;
                cx.spend(operands.iter().map(String::len).sum::<usize>() >> 6);
                self.evaluate(&operands.join(" "))?
            }
            "." | "source" => {
                let text = self.read_script(operands.first().map_or("", String::as_str), cx)?;
                cx.spend(text.len() >> 6);
                self.evaluate(&text)?
            }
            "exec" if operands.is_empty() => self.keep_redirections(cx),
            "exec" => return self.exec(operands, cx),
            "export" | "readonly" | "local" => return self.declare(name, operands, cx),
            "unset" => {
                for name in operands {
                    self.put_back(name.clone(), None);
                    self.scope.functions.remove(name);
                }
            }
            "set" => self.set(operands, cx)?,
            "alias" => self.define_aliases(operands, cx),
            "unalias" => self.scope.aliases.retain(|name, _| !operands.contains(name)),
            "cd" => return self.change_directory(operands.first(), cx),
            "command" | "type" => return self.command(name, operands, cx),
            "trap" => self.trap(operands)?,
            "read" => return self.read(words, cx),
            "wait" => return self.wait(words, cx),
            "echo" if self.dialect == Dialect::Dash => tools::echo_with_escapes(cx, operands),
            "kill" => {
                let operands = Vec::from_iter(operands.iter().map(|word| self.job(word)));
                return self.run_tool(name, &operands, cx);
            }
            _ => return self.run_tool(name, operands, cx),
        }
        Ok(())
    }

    fn run_tool(&mut self, name: &str, operands: &[String], cx: &mut Context) -> Step {
        let outcome = tools::find(name).map(|tool| (tool.start)(cx, operands));
        match outcome.transpose() {
            Ok(Some(Next::Exit(status))) => self.scope.status = status,
            Ok(_) => {}
            Err(Failure::Error(words, status)) => {
                return Err(Stop::Failed(self.error(words, status)));
            }
            Err(failure) => return Err(Stop::Failed(failure)),
        }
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
            Err(Stop::Failed(Failure::Error(why, status))) => {
                let named = format!("{}: ", words[0]);
                let (before, after) = why.rsplit_once(&named).unwrap_or(("", &why));
                Err(Failure::Error(format!("{before}exec: {named}{after}"), status).into())
            }
            step => step,
        }
    }

    fn declare(&mut self, how: &str, operands: &[String], cx: &mut Context) -> Step {
        if operands.is_empty() && how == "export" {
            for (name, value) in self.exports().iter() {
                cx.say(format_args!("export {name}='{value}'"));
            }
        }
        for operand in operands {
            let (name, value) =
                operand.split_once('=').map_or((&**operand, None), |(a, b)| (a, Some(b)));
            let function = self.tasks.iter_mut().rev().find_map(|task| match task {
                Task::Return(call) if call.arguments.is_some() => Some(call),
                _ => None,
            });
            if let Some(call) = function.filter(|_| how == "local")
                && !call.variables.iter().any(|(known, _)| known == name)
            {
                call.variables.push((name.into(), self.scope.variables.get(name).cloned()));
            } else if how == "export" {
                self.export(name);
            }
            if let Some(value) = value {
                self.assign(name.into(), value.into(), cx)?;
            }
        }
        Ok(())
    }

    fn set(&mut self, words: &[String], cx: &mut Context) -> Result<(), Failure> {
        for (name, value) in self.scope.variables.iter().filter(|_| words.is_empty()) {
            cx.say(format_args!("{name}='{value}'"));
        }
        let rest = self.set_options(words)?;
        if !rest.is_empty() || words.last().is_some_and(|word| word == "--") {
            self.arguments = rest.into();
        }
        Ok(())
    }

    fn define_aliases(&mut self, operands: &[String], cx: &mut Context) {
        let aliases = &mut self.scope.aliases;
        for (name, value) in
            aliases.iter().filter(|(name, _)| operands.is_empty() || operands.contains(name))
        {
            cx.say(format_args!("alias {name}={}", command_line(&[value])));
        }
        let definitions = operands.iter().filter_map(|operand| operand.split_once('='));
        aliases.extend(definitions.map(|(name, value)| (name.into(), value.into())));
    }

    fn change_directory(&mut self, to: Option<&String>, cx: &mut Context) -> Step {
        if cx.is_at_the_prompt() {
            return Err(Stop::Failed(Failure::Refused(text::msg!(
                "sh.not-simulated",
                what = "cd"
            ))));
        }
        let variable = |name| self.scope.variables.get(name).map_or("/", String::as_str);
        let to = to.map_or(variable("HOME"), |to| if to == "-" { variable("OLDPWD") } else { to });
        let entry = cx.entry(to, true);
        if let Err(error) =
            entry.and_then(|it| it.is_directory().then_some(()).ok_or(FileError::NotDirectory))
        {
            return Err(Stop::Failed(match self.dialect {
                Dialect::Ash => self.error(format!("cd: can't cd to {to}: {error}"), 2),
                Dialect::Dash => self.error(format!("cd: can't cd to {to}"), 2),
                _ => self.error(format!("cd: {to}: {error}"), 1),
            }));
        }
        let new = cx.plain_path(to);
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
        for name in names {
            let is_own = is_built_in(name) || self.scope.commands().any(|known| known == name);
            match if is_own { Some(name.clone()) } else { tools::locate(cx, name) } {
                Some(path) if how == "command" => cx.say(path),
                Some(_) if is_own => cx.say(format_args!("{name} is a shell builtin")),
                Some(path) => cx.say(format_args!("{name} is {path}")),
                None => self.scope.status = 127,
            }
        }
        Ok(())
    }

    fn trap(&mut self, operands: &[String]) -> Step {
        let operands = operands.strip_prefix(&["--".into()]).unwrap_or(operands);
        let Some((action, signals)) = operands.split_first() else { return Ok(()) };
        for name in signals {
            // Debian's `sh` knows TERM, and not SIGTERM.
            let is_known = self.dialect != Dialect::Dash || !name.starts_with("SIG");
            let Some(signal) = Signal::parse(name).filter(|_| is_known) else {
                return Err(Stop::Failed(Failure::Error(format!("trap: {name}: bad trap"), 1)));
            };
            match &**action {
                "-" => self.traps.remove(&signal),
                _ => self.traps.insert(signal, action.clone()),
            };
        }
        Ok(())
    }

    fn try_again(&mut self, words: Vec<String>) -> Step {
        self.tasks.push(Task::BuiltIn(words));
        Err(Stop::Next(Next::Wait(None)))
    }

    fn read(&mut self, words: Vec<String>, cx: &mut Context) -> Step {
        let (options, mut names): (Vec<&str>, Vec<&str>) =
            words[1..].iter().map(String::as_str).partition(|word| word.starts_with('-'));
        if let Some(option) = options.iter().find(|option| **option != "-r") {
            return Err(Stop::Failed(Failure::not_simulated(format!("read {option}"))));
        }
        let line = match cx.read_line() {
            Read::Pending => return self.try_again(words),
            Read::Data(line) => String::from_utf8_lossy(&line).into_owned(),
            Read::End => String::new(),
        };
        self.scope.status = (!line.ends_with('\n')).into();
        let line = if options.is_empty() { line.replace('\\', "") } else { line };
        let separators = self.scope.variables.get("IFS").map_or(BLANKS, String::as_str).to_owned();
        let is_blank = |letter| separators.contains(letter) && BLANKS.contains(letter);
        let mut rest = line.trim_end_matches('\n').trim_matches(is_blank);
        let last = names.pop().unwrap_or("REPLY");
        for name in names {
            let (value, after) =
                rest.split_once(|letter| separators.contains(letter)).unwrap_or((rest, ""));
            self.assign(name.into(), value.into(), cx)?;
            rest = after.trim_start_matches(is_blank);
        }
        self.assign(last.into(), rest.into(), cx)
    }

    /// The pid that `%1` stands for. Any other word stays as it is.
    fn job(&self, word: &str) -> String {
        let job = match word.strip_prefix('%') {
            Some("" | "%" | "+") => self.jobs.last(),
            number => {
                number.and_then(|it| self.jobs.get(it.parse::<usize>().ok()?.checked_sub(1)?))
            }
        };
        job.map_or(word.into(), Pid::to_string)
    }

    fn wait(&mut self, words: Vec<String>, cx: &Context) -> Step {
        let mut pids = Vec::new();
        for word in &words[1..] {
            let unknown = |_| Stop::Failed(Failure::not_simulated(format!("wait {word}")));
            pids.push(self.job(word).parse::<Pid>().map_err(unknown)?);
        }
        let is_a_child = |pid: &&Pid| self.jobs.contains(pid) || !cx.table.is_running(**pid);
        let awaited = if pids.is_empty() { &self.jobs } else { &pids };
        let statuses = awaited.iter().filter(is_a_child).map(|pid| cx.status_of(*pid));
        let Some(statuses) = statuses.collect::<Option<Vec<i32>>>() else {
            return self.try_again(words);
        };
        self.scope.status =
            if pids.is_empty() { 0 } else { statuses.last().copied().unwrap_or(127) };
        Ok(())
    }
}
