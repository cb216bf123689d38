//! The little that we make of a container's command: enough for the ones that tutorials use.
//!
//! It is read once, into what happens when. Nothing is run.

use std::time::Duration;

/// A `for` loop is written out, up to this many statements.
const LONGEST: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub is_empty: bool,
    /// Whether it holds nothing that we had to pass over.
    pub is_understood: bool,
    pub is_endless: bool,
    /// When its `while true` begins, and after how many lines. One round lasts until `length`.
    pub loop_start: Option<(Duration, usize)>,
    pub length: Duration,
    pub exit_code: i32,
    /// `None` stands for the output of `date`.
    pub lines: Vec<(Duration, Option<String>)>,
    /// When a file is made, or removed.
    files: Vec<(Duration, String, bool)>,
}

impl Script {
    pub fn read(words: &[String], env: &[(String, String)]) -> Self {
        let is_shell = |program: &str| program.ends_with("sh");
        let body = match words {
            [shell, options, body, ..]
                if is_shell(shell) && options.starts_with('-') && options.ends_with('c') =>
            {
                body.clone()
            }
            _ => words.join(" "),
        };
        let statements: Vec<&str> = body
            .split([';', '\n', '&'])
            .map(|statement| statement.trim().trim_start_matches("do ").trim())
            .collect();
        let mut script =
            Self { is_empty: words.is_empty(), is_understood: true, ..Self::default() };
        let mut rest = statements.as_slice();
        while let [statement, after @ ..] = rest {
            rest = after;
            let Some((name, values)) =
                statement.strip_prefix("for ").and_then(|head| head.split_once(" in "))
            else {
                if script.follow(statement, env) { continue } else { break }
            };
            let body;
            (body, rest) = rest.split_at(
                rest.iter().position(|statement| *statement == "done").unwrap_or(rest.len()),
            );
            script.is_understood &= !values.contains(['$', '`', '{']);
            for (value, statement) in values
                .split(' ')
                .flat_map(|value| body.iter().map(move |statement| (value, statement)))
                .take(LONGEST)
            {
                script.follow(statement, &[&[(name.into(), value.into())], env].concat());
            }
        }
        // We cannot tell which branch would be taken, so we assume the happy one.
        if statements.iter().any(|statement| {
            ["if ", "case "].iter().any(|word| statement.starts_with(word))
                || statement.contains("||")
        }) {
            (script.exit_code, script.is_understood) = (0, false);
        }
        script
    }

    /// Says whether the statements after it are reached.
    fn follow(&mut self, statement: &str, env: &[(String, String)]) -> bool {
        let (program, rest) = statement
            .split_once(' ')
            .map_or((statement, ""), |(program, rest)| (program, rest.trim()));
        let paths = rest.split(' ').filter(|word| !word.starts_with('-'));
        match (program.rsplit('/').next().unwrap_or_default(), rest) {
            ("while", "true" | ":") => {
                (self.is_endless, self.loop_start) = (true, Some((self.length, self.lines.len())))
            }
            ("sleep", "infinity" | "inf") | ("tail", "-f /dev/null") => self.is_endless = true,
            ("sleep", span) => self.length += sleep_time(span),
            ("echo", text) => match text.rsplit_once('>') {
                Some((_, path)) => self.files.push((self.length, path.trim().into(), true)),
                None => self.lines.push((self.length, Some(expand(text, env)))),
            },
            ("date", _) => self.lines.push((self.length, None)),
            ("touch" | "rm", _) => {
                self.files.extend(paths.map(|path| (self.length, path.into(), program == "touch")))
            }
            ("exit", code) => {
                self.exit_code = code.parse::<u8>().unwrap_or(0).into();
                return false;
            }
            ("false", _) => self.exit_code = 1,
            ("" | "true" | "do" | "done" | "sh" | "bash" | "mkdir" | "set", _) => {}
            _ => self.is_understood = false,
        }
        true
    }

    pub fn changes_files(&self) -> bool {
        !self.files.is_empty()
    }

    /// Whether an exec probe passes after the script has run for `elapsed`, if we can tell.
    pub fn passes(&self, probe: &[String], elapsed: Duration) -> Option<bool> {
        let words: Vec<&str> = probe.iter().flat_map(|word| word.split_whitespace()).collect();
        if let [.., "cat" | "ls" | "-f" | "-e", path] = words[..]
            && self.files.iter().any(|(_, known, _)| known == path)
        {
            return Some(
                self.files
                    .iter()
                    .rfind(|(at, known, _)| known == path && *at <= elapsed)
                    .is_some_and(|(.., exists)| *exists),
            );
        }
        Some(Self::read(probe, &[]))
            .filter(|probe| probe.is_understood)
            .map(|probe| probe.exit_code == 0)
    }
}

fn sleep_time(span: &str) -> Duration {
    let unit = [('m', 60.0), ('h', 3600.0), ('d', 86400.0)]
        .into_iter()
        .find(|(unit, _)| span.ends_with(*unit));
    let count: f64 = span.trim_end_matches(char::is_alphabetic).parse().unwrap_or(0.0);
    Duration::try_from_secs_f64((count * unit.map_or(1.0, |(_, size)| size)).min(1e9))
        .unwrap_or_default()
}

/// Puts in the values of `$NAME`, `${NAME}` and Kubernetes' own `$(NAME)`.
fn expand(text: &str, env: &[(String, String)]) -> String {
    let value_of = |piece: &str| {
        let bare = piece.trim_start_matches(['(', '{']);
        let (name, after) = bare.split_at(
            bare.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(bare.len()),
        );
        let after = if bare == piece { after } else { after.strip_prefix([')', '}'])? };
        env.iter()
            .find(|(known, _)| known == name)
            .map(|(_, value)| format!("{value:.1000}{after}"))
    };
    let text = text.replace(['"', '\''], "");
    let mut pieces = text.split('$');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |line, piece| {
        line + value_of(piece).unwrap_or_else(|| format!("${piece}")).as_str()
    })
}
