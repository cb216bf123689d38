//! `test`, `[` and `[[`.

use std::fmt::Display;

use regex_lite::Regex;

use crate::context::is_device;
use crate::{Context, Dialect, Failure, Kind, Next, Outcome, pattern};

const DEEPEST: usize = 64;
const COMPARISONS: [&str; 14] =
    ["=", "==", "!=", "<", ">", "=~", "-eq", "-ne", "-lt", "-le", "-gt", "-ge", "-nt", "-ot"];

pub fn test(cx: &mut Context, words: &[String]) -> Outcome {
    let (holds, _) = evaluate(cx, &cx.name(), words, cx.either(Dialect::Ash, Dialect::Bash))?;
    Ok(Next::Exit((!holds).into()))
}

/// Also returns what the groups of the last `=~` have matched.
pub fn evaluate(
    cx: &mut Context,
    name: &str,
    words: &[String],
    dialect: Dialect,
) -> Result<(bool, Option<Vec<String>>), Failure> {
    let words = Vec::from_iter(words.iter().map(String::as_str));
    let mut test = Test { cx, name, words: &words, dialect, groups: None };
    if name != "test" {
        let end = if name == "[" { "]" } else { "]]" };
        let missing = || test.error("missing ]", "missing ]", "missing `]'");
        test.words = words.strip_suffix(&[end]).ok_or_else(missing)?;
    }
    let (all, holds) = (test.words, test.any(0)?);
    let Some(extra) = test.words.first() else { return Ok((holds, test.groups)) };
    let bash = match all {
        [first, _] => format!("{first}: unary operator expected"),
        [_, second, _] => format!("{second}: binary operator expected"),
        _ => "too many arguments".into(),
    };
    let before = all[(all.len() - test.words.len()).saturating_sub(1)];
    Err(test.error(
        format!("{extra}: unknown operand"),
        format!("{before}: unexpected operator"),
        bash,
    ))
}

struct Test<'a, 'c> {
    cx: &'a mut Context<'c>,
    /// With `[[`, the right side of `==` is a pattern.
    name: &'a str,
    words: &'a [&'a str],
    dialect: Dialect,
    groups: Option<Vec<String>>,
}

type Verdict = Result<bool, Failure>;

impl Test<'_, '_> {
    fn error(&self, ash: impl Display, dash: impl Display, bash: impl Display) -> Failure {
        let words = match self.dialect {
            Dialect::Ash => ash.to_string(),
            Dialect::Dash => format!("{}: {dash}", self.name),
            Dialect::Bash | Dialect::Prompt => format!("{}: {bash}", self.name),
        };
        Failure::Error(words, 2)
    }

    fn is_comparison(&self, sign: &str) -> bool {
        match sign {
            "==" => self.dialect != Dialect::Dash,
            "=~" => self.name == "[[",
            _ => COMPARISONS.contains(&sign),
        }
    }

    fn eat(&mut self, signs: &[&str]) -> bool {
        self.words.first().is_some_and(|word| signs.contains(word))
            && self.words.split_off_first().is_some()
    }

    fn any(&mut self, depth: usize) -> Verdict {
        let mut holds = self.all(depth)?;
        while self.eat(&["-o", "||"]) {
            holds |= self.all(depth)?;
        }
        Ok(holds)
    }

    fn all(&mut self, depth: usize) -> Verdict {
        let mut holds = self.one(depth)?;
        while self.eat(&["-a", "&&"]) {
            holds &= self.one(depth)?;
        }
        Ok(holds)
    }

    fn one(&mut self, depth: usize) -> Verdict {
        let words = self.words;
        match *words {
            [] => Ok(false),
            [left, sign, right, ref rest @ ..] if self.is_comparison(sign) => {
                self.words = rest;
                self.compare(left, sign, right)
            }
            ["!", _, ..] if depth < DEEPEST && self.eat(&["!"]) => Ok(!self.one(depth + 1)?),
            ["(", _, ..] if depth < DEEPEST && self.eat(&["("]) => {
                let holds = self.any(depth + 1)?;
                Ok(self.eat(&[")"]) && holds)
            }
            [sign, operand, ref rest @ ..] if let Some(holds) = self.unary(sign, operand) => {
                self.words = rest;
                Ok(holds)
            }
            [word, ref rest @ ..] => {
                self.words = rest;
                Ok(!word.is_empty())
            }
        }
    }

    fn unary(&mut self, sign: &str, operand: &str) -> Option<bool> {
        match sign {
            "-z" | "-n" => return Some(operand.is_empty() == (sign == "-z")),
            "-t" if operand == "0" => return Some(self.cx.reads_a_terminal()),
            "-t" => return Some(self.cx.prints_to_a_terminal()),
            // `entry` does not tell the size of one of the person's own files.
            "-s" if self.cx.is_at_the_prompt()
                && let Ok(content) = self.cx.read_file(operand) =>
            {
                return Some(!content.is_empty());
            }
            "-e" | "-f" | "-d" | "-s" | "-r" | "-w" | "-x" | "-L" | "-h" | "-S" | "-p" | "-b" => {}
            "-c" => return Some(is_device(operand)),
            _ => return None,
        }
        let user = self.cx.system.user();
        Some(self.cx.entry(operand, !matches!(sign, "-L" | "-h")).is_ok_and(|entry| match sign {
            "-f" => matches!(entry.kind, Kind::File(_)) && !is_device(operand),
            "-d" => entry.is_directory(),
            "-s" => entry.is_directory() || !entry.content().is_empty(),
            "-r" => entry.allows(&user, 4),
            "-w" => entry.allows(&user, 2),
            "-x" => entry.allows(&user, 1),
            "-L" | "-h" => matches!(entry.kind, Kind::Link(_)),
            _ => sign == "-e",
        }))
    }

    fn search(&mut self, text: &str, expression: &str) -> Verdict {
        pattern::spend(self.cx, expression, text)?;
        let wanted = Regex::new(expression)
            .map_err(|_| Failure::Error(format!("{expression}: bad regex"), 2))?;
        let found = wanted.captures(text);
        let groups = found.iter().flat_map(|groups| groups.iter().take(10));
        self.groups = Some(groups.map(|group| group.map_or("", |it| it.as_str()).into()).collect());
        Ok(found.is_some())
    }

    fn number(&self, text: &str) -> Result<i64, Failure> {
        match text.trim().parse() {
            Ok(number) => Ok(number),
            Err(_) if text.is_empty() && self.name == "[[" && self.dialect.is_like_bash() => Ok(0),
            Err(_) => Err(self.error(
                if text.is_empty() { "bad number".into() } else { format!("{text}: bad number") },
                format!("Illegal number: {text}"),
                format!("{text}: integer expression expected"),
            )),
        }
    }

    fn compare(&mut self, left: &str, sign: &str, right: &str) -> Verdict {
        let order = match sign {
            "=~" => return self.search(left, right),
            "=" | "==" | "!=" if self.name == "[[" => {
                return Ok(pattern::matches(self.cx, right, left)? != (sign == "!="));
            }
            "-nt" | "-ot" => {
                let mut time = |path| self.cx.entry(path, true).ok().map(|entry| entry.modified);
                time(left).cmp(&time(right))
            }
            _ if sign.starts_with('-') => self.number(left)?.cmp(&self.number(right)?),
            _ => left.cmp(right),
        };
        Ok(match sign {
            "!=" | "-ne" => order.is_ne(),
            "<" | "-lt" | "-ot" => order.is_lt(),
            ">" | "-gt" | "-nt" => order.is_gt(),
            "-le" => order.is_le(),
            "-ge" => order.is_ge(),
            _ => order.is_eq(),
        })
    }
}
