//! How each shell words its errors.

use std::fmt::Display;

use super::{Dialect, Shell, Stop};
use crate::syntax::{Problem, SyntaxError};
use crate::{Failure, FileError};

impl Shell {
    pub(super) fn error(&self, words: impl Display, status: i32) -> Failure {
        self.error_at(self.line, words, status)
    }

    fn error_at(&self, line: usize, words: impl Display, status: i32) -> Failure {
        let name = &self.name;
        let words = match self.dialect {
            Dialect::Prompt => words.to_string(),
            Dialect::Dash => format!("{name}: {line}: {words}"),
            Dialect::Bash if !self.is_interactive => format!("{name}: line {line}: {words}"),
            Dialect::Ash if self.has_file => format!("{name}: line {line}: {words}"),
            Dialect::Bash | Dialect::Ash => format!("{name}: {words}"),
        };
        Failure::Error(words, status)
    }

    /// An error of a built-in.
    pub(super) fn error_in(&self, command: &str, words: impl Display, status: i32) -> Failure {
        if self.dialect != Dialect::Ash || self.is_interactive {
            return self.error(format_args!("{command}: {words}"), status);
        }
        // The lines of `-c` are counted from 0.
        let line = self.line.saturating_sub(usize::from(!self.has_file));
        Failure::Error(format!("{}: {command}: line {line}: {words}", self.name), status)
    }

    /// The misuse of a built-in such as `export` ends `sh`, and not bash.
    pub(super) fn misuse(&self, command: &str, sh: impl Display, bash: impl Display) -> Stop {
        match self.dialect.is_like_bash() {
            true => Stop::Failed(self.error_in(command, bash, 1)),
            false => Stop::Fatal(self.error_in(command, sh, 2)),
        }
    }

    /// For the file of a redirection.
    pub(super) fn cannot_open(&self, path: &str, reads: bool, error: FileError) -> Failure {
        let is_dash = self.dialect == Dialect::Dash;
        let why = match error {
            FileError::Refused(why) => return Failure::Refused(why),
            _ if self.dialect.is_like_bash() => return self.error(format!("{path}: {error}"), 1),
            FileError::NotFound if reads && is_dash => "No such file".into(),
            FileError::NotFound if reads => "no such file".into(),
            FileError::NotFound if is_dash => "Directory nonexistent".into(),
            FileError::NotFound => "nonexistent directory".into(),
            error => error.to_string(),
        };
        let (cannot, status) = if is_dash { ("cannot", 2) } else { ("can't", 1) };
        let verb = if reads { "open" } else { "create" };
        self.error(format!("{cannot} {verb} {path}: {why}"), status)
    }

    fn unreadable(&self, path: &str, error: &FileError) -> String {
        match (self.dialect, error) {
            (Dialect::Ash, _) => format!("can't open '{path}': {error}"),
            (Dialect::Dash, FileError::NotFound) => format!("cannot open {path}: No such file"),
            (Dialect::Dash, _) => format!("cannot open {path}: {error}"),
            _ => format!("{path}: {error}"),
        }
    }

    /// For the script that the shell was to run.
    pub(super) fn cannot_start(&self, path: &str, error: FileError) -> Failure {
        let words = self.unreadable(path, &error);
        match error {
            FileError::Refused(why) => Failure::Refused(why),
            _ if self.dialect == Dialect::Bash => {
                Failure::Error(format!("{}: {words}", self.name), 127)
            }
            _ => self.error_at(0, words, 2),
        }
    }

    /// For the file of `.`.
    pub(super) fn cannot_source(&self, command: &str, path: &str, error: FileError) -> Stop {
        let words = self.unreadable(path, &error);
        match error {
            FileError::Refused(why) => Stop::Failed(Failure::Refused(why)),
            _ if self.dialect.is_like_bash() => Stop::Failed(self.error(words, 1)),
            _ => Stop::Fatal(self.error_in(command, words, 2)),
        }
    }

    pub(super) fn syntax_error(&self, error: &SyntaxError, text: &str) -> Failure {
        let is_dash = self.dialect == Dialect::Dash;
        let unexpected = |what: &str, rest: &str| match is_dash {
            true => format!("Syntax error: {what} unexpected{rest}"),
            false => format!("syntax error: unexpected {what}{rest}"),
        };
        let words = match &error.problem {
            _ if self.dialect == Dialect::Prompt => return Failure::Refused(error.words()),
            Problem::TooDeep | Problem::NotSimulated(_) => {
                return Failure::NotSimulated(error.words());
            }
            Problem::BadSubstitution if is_dash => "Bad substitution".into(),
            Problem::BadSubstitution => "syntax error: bad substitution".into(),
            _ if self.dialect == Dialect::Bash => return self.bash_syntax_error(error, text),
            Problem::Unexpected(token) if token == "((" => match is_dash {
                true => "Syntax error: Bad for loop variable".into(),
                false => "syntax error: bad for loop variable".into(),
            },
            Problem::Unexpected(token) if token == "<<<" => unexpected("redirection", ""),
            Problem::Unexpected(token) => {
                let wanted = error.wanted.as_ref().map(|word| format!(" (expecting \"{word}\")"));
                unexpected(&format!("\"{token}\""), &wanted.unwrap_or_default())
            }
            Problem::Unclosed(end) if end == "'" || end == "\"" => match is_dash {
                true => "Syntax error: Unterminated quoted string".into(),
                false => "syntax error: unterminated quoted string".into(),
            },
            Problem::Unclosed(end) => unexpected("end of file", &format!(" (expecting \"{end}\")")),
            Problem::NoCommand | Problem::NoFile => unexpected("end of file", ""),
        };
        self.error_at(error.line, words, 2)
    }

    fn bash_syntax_error(
        &self,
        SyntaxError { line, problem, .. }: &SyntaxError,
        text: &str,
    ) -> Failure {
        let at = |line: usize| match () {
            _ if self.is_interactive => self.name.to_string(),
            _ if self.has_option('c') => format!("{}: -c: line {line}", self.name),
            _ => format!("{}: line {line}", self.name),
        };
        let near = |token: &str| {
            let source = text.lines().nth(line - 1).filter(|_| !self.is_interactive);
            let source = source.map_or("".into(), |source| format!("\n{}: `{source}'", at(*line)));
            format!("{}: syntax error near unexpected token `{token}'{source}", at(*line))
        };
        let words = match problem {
            Problem::Unexpected(token) => near(token),
            Problem::NoFile => near("newline"),
            Problem::Unclosed(end) if ["'", "\"", "`"].contains(&&**end) => {
                format!("{}: unexpected EOF while looking for matching `{end}'", at(*line))
            }
            _ => format!("{}: syntax error: unexpected end of file", at(text.lines().count() + 1)),
        };
        Failure::Error(words, 2)
    }
}
