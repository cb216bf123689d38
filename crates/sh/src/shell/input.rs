//! Where a shell's commands come from: `-c`, a file, `eval`, or its standard input.

use super::{Dialect, Scope, Shell, Step, Stop, Task};
use crate::{Context, Failure, FileError, Next, Outcome, Read, Script, Signal, tools};

/// `sh`, `bash` and the like.
pub fn start(cx: &mut Context, words: &[String]) -> Outcome {
    let dialect = match &*cx.name() {
        "bash" => Dialect::Bash,
        _ => cx.either(Dialect::Ash, Dialect::Dash),
    };
    let (called, scope) = (cx.words()[0].clone(), Scope::inheriting(&cx.variables()));
    let mut shell = Shell::new(dialect, scope, &called, cx.pid());
    shell.weigh(cx)?;
    shell.introduce(cx);
    let operands = shell.set_options(words)?;
    let script = match operands {
        [] if shell.has_option('c') => return Err(shell.error("-c requires an argument", 2)),
        [text, rest @ ..] if shell.has_option('c') => {
            shell.name = rest.first().unwrap_or(&called).as_str().into();
            shell.arguments = rest.iter().skip(1).cloned().collect();
            // Debian's `sh` stays, so a signal for the container never reaches its last command.
            shell.may_exec = dialect != Dialect::Dash;
            text.clone()
        }
        [path, rest @ ..] if !shell.has_option('s') => {
            let text = read_script(path, cx).map_err(|error| shell.cannot_start(path, error))?;
            shell.has_file = true;
            (shell.name, shell.arguments) = (path.as_str().into(), rest.into());
            text
        }
        _ => {
            shell.arguments = operands.into();
            shell.is_interactive = cx.reads_a_terminal() || shell.has_option('i');
            shell.tasks.push(Task::ReadCommands { text: String::new(), has_prompted: false });
            return Ok(Next::Become(Box::new(shell)));
        }
    };
    shell.evaluate(&script, cx);
    Ok(Next::Become(Box::new(shell)))
}

pub(super) fn read_script(path: &str, cx: &mut Context) -> Result<String, FileError> {
    Ok(String::from_utf8_lossy(&cx.read_file(path)?).into())
}

impl Shell {
    /// Sets the variables that a shell adds to its environment.
    fn introduce(&mut self, cx: &Context) {
        let directory = cx.process().directory.to_string();
        let depth = self.scope.variables.get("SHLVL").and_then(|depth| depth.parse::<u16>().ok());
        let depth = (self.dialect != Dialect::Dash)
            .then(|| depth.unwrap_or(0).saturating_add(1).to_string());
        for (name, value) in [("PWD", Some(directory)), ("SHLVL", depth)] {
            self.put_back(name.into(), value);
            self.export(name);
        }
    }

    /// Reads options, as `sh` and `set` take them, and returns the words after them.
    pub(super) fn set_options<'w>(
        &mut self,
        mut words: &'w [String],
    ) -> Result<&'w [String], Failure> {
        while let [word, rest @ ..] = words
            && let Some(letters) = word.strip_prefix(['-', '+'])
        {
            words = rest;
            if matches!(letters, "" | "-") {
                break;
            }
            for mut letter in letters.chars().filter(|_| letters != "-login") {
                if letter == 'o' {
                    letter = match words.split_off_first().map(String::as_str) {
                        Some("errexit") => 'e',
                        Some("nounset") => 'u',
                        Some("xtrace") => 'x',
                        Some("allexport") => 'a',
                        Some("noglob") => 'f',
                        Some("errtrace") => 'E',
                        Some("pipefail") if self.dialect == Dialect::Dash => {
                            return Err(self.error("set: Illegal option -o pipefail", 2));
                        }
                        Some("pipefail") => 'p',
                        name => {
                            return Err(Failure::not_simulated(format!(
                                "set -o {}",
                                name.unwrap_or("")
                            )));
                        }
                    };
                } else if !"euxafcsilmE".contains(letter) {
                    return Err(Failure::not_simulated(format!("sh {word}")));
                }
                self.options.retain(|known| known != letter);
                self.options.extend(word.starts_with('-').then_some(letter));
            }
        }
        Ok(words)
    }

    /// Has the shell run `text` next.
    pub(super) fn evaluate(&mut self, text: &str, cx: &mut Context) {
        cx.spend(text.len() >> 6);
        let (script, error) = Script::parse_lines(text, self.dialect);
        self.tasks.extend(error.map(|error| Task::Fail(self.syntax_error(&error, text).into())));
        self.tasks.push(Task::Run(script.0));
    }

    pub(super) fn read_commands(
        &mut self,
        mut text: String,
        has_prompted: bool,
        cx: &mut Context,
    ) -> Step {
        if self.is_interactive && !has_prompted {
            let prompt = if text.is_empty() { self.prompt(cx) } else { "> ".into() };
            cx.print(prompt);
        }
        let ask_for = |text, has_prompted| Task::ReadCommands { text, has_prompted };
        match cx.read_line() {
            Read::Data(line) => text += &String::from_utf8_lossy(&line),
            Read::Pending => {
                self.tasks.push(ask_for(text, true));
                return Err(Stop::Next(Next::Wait(None)));
            }
            Read::End => {
                if !text.is_empty() {
                    self.evaluate(&text, cx);
                }
                return Ok(());
            }
        }
        cx.spend(text.len() >> 6);
        let is_unfinished =
            Script::parse_in(&text, self.dialect).is_err_and(|error| error.is_unfinished());
        if is_unfinished && text.len() < cx.system.longest_text() {
            self.tasks.push(ask_for(text, false));
            return Ok(());
        }
        self.tasks.push(ask_for(String::new(), false));
        if !text.trim().is_empty() {
            self.evaluate(&text, cx);
        }
        Ok(())
    }

    /// What Ctrl-C does at the prompt.
    pub(super) fn forget_the_line(&mut self, signal: Signal) {
        self.scope.status = signal.status();
        if let Some(task) = self.tasks.last_mut() {
            *task = Task::ReadCommands { text: String::new(), has_prompted: false };
        }
    }

    fn prompt(&self, cx: &mut Context) -> String {
        let (uid, users) = (cx.system.user().uid, tools::Names::users(cx));
        let is_root = uid == 0;
        let (sign, directory) = (if is_root { '#' } else { '$' }, &*cx.process().directory);
        let is_home = self.scope.variables.get("HOME").is_some_and(|home| home == directory);
        let directory = if is_home && directory != "/" { "~" } else { directory };
        match self.dialect {
            Dialect::Ash => format!("{directory} {sign} "),
            Dialect::Bash => {
                let user =
                    users.name(uid).unwrap_or(if is_root { "root" } else { "I have no name!" });
                format!("{user}@{}:{directory}{sign} ", cx.system.hostname())
            }
            Dialect::Dash | Dialect::Prompt => format!("{sign} "),
        }
    }
}
