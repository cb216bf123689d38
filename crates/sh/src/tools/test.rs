//! `test`, `[` and `[[`.

use crate::{Context, Failure, Kind, Next, Outcome, pattern};

const DEEPEST: usize = 64;
const COMPARISONS: [&str; 11] =
    ["=", "==", "!=", "<", ">", "-eq", "-ne", "-lt", "-le", "-gt", "-ge"];

pub fn test(cx: &mut Context, words: &[String]) -> Outcome {
    evaluate(cx, words, false)
}

pub fn bracket(cx: &mut Context, words: &[String]) -> Outcome {
    let missing = || Failure::Error(cx.either("missing ]", "[: missing ]").into(), 2);
    let words = words.strip_suffix(&["]".into()]).ok_or_else(missing)?;
    evaluate(cx, words, false)
}

/// The right side of `==` is a pattern here.
pub fn double_bracket(cx: &mut Context, words: &[String]) -> Outcome {
    evaluate(cx, words.strip_suffix(&["]]".into()]).unwrap_or(words), true)
}

fn evaluate(cx: &mut Context, words: &[String], has_patterns: bool) -> Outcome {
    let mut test =
        Test { cx, words: &Vec::from_iter(words.iter().map(String::as_str)), has_patterns };
    let holds = test.any(0)?;
    match test.words {
        [] => Ok(Next::Exit((!holds).into())),
        [word, ..] => Err(Failure::Error(
            test.cx.either(
                format!("{word}: unknown operand"),
                format!("[: {word}: unexpected operator"),
            ),
            2,
        )),
    }
}

struct Test<'a, 'c> {
    cx: &'a mut Context<'c>,
    words: &'a [&'a str],
    has_patterns: bool,
}

type Verdict = Result<bool, Failure>;

impl Test<'_, '_> {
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
            [left, sign, right, ref rest @ ..] if COMPARISONS.contains(&sign) => {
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
            "-t" => return Some(self.cx.reads_a_terminal()),
            "-e" | "-f" | "-d" | "-s" | "-r" | "-w" | "-x" | "-L" | "-h" | "-S" | "-p" => {}
            _ => return None,
        }
        let user = self.cx.system.user();
        Some(self.cx.entry(operand, !matches!(sign, "-L" | "-h")).is_ok_and(|entry| match sign {
            "-f" => matches!(entry.kind, Kind::File(_)),
            "-d" => entry.is_directory(),
            "-s" => entry.is_directory() || !entry.content().is_empty(),
            "-r" => entry.allows(&user, 4),
            "-w" => entry.allows(&user, 2),
            "-x" => entry.allows(&user, 1),
            "-L" | "-h" => matches!(entry.kind, Kind::Link(_)),
            _ => sign == "-e",
        }))
    }

    fn compare(&self, left: &str, sign: &str, right: &str) -> Verdict {
        let number = |text: &str| {
            let words =
                self.cx.either(format!("{text}: bad number"), format!("[: Illegal number: {text}"));
            text.trim().parse::<i64>().map_err(|_| Failure::Error(words, 2))
        };
        let order = match sign {
            "=" | "==" | "!=" if self.has_patterns => {
                return Ok(pattern::matches(right, left) != (sign == "!="));
            }
            _ if sign.starts_with('-') => number(left)?.cmp(&number(right)?),
            _ => left.cmp(right),
        };
        Ok(match sign {
            "!=" | "-ne" => order.is_ne(),
            "<" | "-lt" => order.is_lt(),
            ">" | "-gt" => order.is_gt(),
            "-le" => order.is_le(),
            "-ge" => order.is_ge(),
            _ => order.is_eq(),
        })
    }
}
