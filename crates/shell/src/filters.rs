//! `cat`, `grep`, `head`, `tail`, `sort` and `wc`, with the options that people use on kubectl's output.

use std::collections::{BTreeMap, VecDeque};

use regex_lite::{Regex, RegexBuilder};

use super::command::{Context, Failure, Next, Outcome, Pipe, wait};
use text::msg;

struct Options {
    flags: BTreeMap<char, String>,
    operands: Vec<String>,
}

impl Options {
    /// `known` is in the style of getopt: a colon follows each letter that takes a value.
    fn parse(name: &str, words: &[&str], known: &str) -> Result<Self, Failure> {
        let mut options = Self { flags: BTreeMap::new(), operands: Vec::new() };
        let mut words = words.iter().copied();
        while let Some(word) = words.next() {
            match word.strip_prefix('-') {
                Some("-") => options.operands.extend(words.by_ref().map(String::from)),
                Some(count) if count.parse::<usize>().is_ok() && known.contains("n:") => {
                    drop(options.flags.insert('n', count.into()))
                }
                Some(letters) if !letters.is_empty() => {
                    for (index, letter) in letters.char_indices() {
                        let at = known.find(letter).filter(|_| letter != ':');
                        let at =
                            at.ok_or_else(|| msg!("script.unknown-option", name, option = word))?;
                        let takes_value = known[at + 1..].starts_with(':');
                        let attached = Some(&letters[index + 1..]).filter(|rest| !rest.is_empty());
                        let value =
                            if takes_value { attached.or_else(|| words.next()) } else { None };
                        let value = value.unwrap_or_default();
                        // Patterns add up, a line each. Any other option replaces itself.
                        let earlier = options.flags.get(&letter).filter(|_| letter == 'e');
                        let value =
                            earlier.map_or(value.into(), |first| format!("{first}\n{value}"));
                        options.flags.insert(letter, value);
                        if takes_value {
                            break;
                        }
                    }
                }
                _ => options.operands.push(word.into()),
            }
        }
        Ok(options)
    }

    fn has(&self, letter: char) -> bool {
        self.flags.contains_key(&letter)
    }

    fn count(&self, letter: char) -> Result<Option<usize>, Failure> {
        let parse =
            |text: &String| text.parse().map_err(|_| msg!("script.not-a-count", text).into());
        self.flags.get(&letter).map(parse).transpose()
    }
}

pub fn start(cx: &mut Context, name: &str, words: &[&str]) -> Outcome {
    let known = match name {
        "grep" => "ivcqowEFe:A:B:C:",
        "head" | "tail" => "n:",
        "sort" => "rnuk:",
        "wc" => "lwc",
        _ => "",
    };
    let mut options = Options::parse(name, words, known)?;
    if name == "grep" && !options.has('e') && !options.operands.is_empty() {
        options.flags.insert('e', options.operands.remove(0));
    }
    let files: Vec<String> =
        options.operands.iter().map(|path| cx.host.read_text(path)).collect::<Result<_, _>>()?;
    let mut own = (!files.is_empty() || cx.input.is_none())
        .then(|| Pipe { text: files.concat(), closed: true });
    let mut take = move |cx: &mut Context| {
        own.as_mut().or(cx.input.as_deref_mut()).map_or((String::new(), true), whole_lines)
    };
    match name {
        "grep" => return grep(&options, take),
        "head" => {
            let mut left = options.count('n')?.unwrap_or(10);
            return wait(None, move |cx| {
                let (text, closed) = take(cx);
                text.split_inclusive('\n').take(left).for_each(|line| cx.print(line));
                left = left.saturating_sub(text.lines().count());
                Ok(closed || left == 0)
            });
        }
        _ => {}
    }
    let (text, _) = take(cx);
    match name {
        "tail" => {
            let count = options.count('n')?.unwrap_or(10);
            let from_start = options.flags.get(&'n').is_some_and(|count| count.starts_with('+'));
            let skip = if from_start {
                count.saturating_sub(1)
            } else {
                text.lines().count().saturating_sub(count)
            };
            cx.print(text.split_inclusive('\n').skip(skip).collect::<String>());
        }
        "sort" => sort(cx, &options, &text)?,
        "wc" => {
            let counts = [
                ('l', text.matches('\n').count()),
                ('w', text.split_whitespace().count()),
                ('c', text.len()),
            ];
            let asked = counts
                .iter()
                .filter(|(letter, _)| options.flags.is_empty() || options.has(*letter));
            cx.say(asked.map(|(_, count)| count.to_string()).collect::<Vec<_>>().join(" "));
        }
        _ => cx.print(text),
    }
    Ok(Next::Done)
}

/// Takes the lines that are complete, and says whether they are the last.
fn whole_lines(pipe: &mut Pipe) -> (String, bool) {
    let end = if pipe.closed {
        pipe.text.len()
    } else {
        pipe.text.rfind('\n').map_or(0, |newline| newline + 1)
    };
    (pipe.text.drain(..end).collect(), pipe.closed)
}

fn sort(cx: &mut Context, options: &Options, text: &str) -> Result<(), Failure> {
    let skipped = options.count('k')?.unwrap_or(1).saturating_sub(1);
    let mut lines: Vec<&str> = text.lines().collect();
    lines.sort_by_cached_key(|&line| {
        let key = if skipped == 0 {
            line.to_owned()
        } else {
            line.split_whitespace().skip(skipped).collect::<Vec<_>>().join(" ")
        };
        let digits: String = key.trim_start().chars().take_while(char::is_ascii_digit).collect();
        (digits.parse::<u128>().ok().filter(|_| options.has('n')), key, line)
    });
    if options.has('u') {
        lines.dedup();
    }
    if options.has('r') {
        lines.reverse();
    }
    lines.into_iter().for_each(|line| cx.say(line));
    Ok(())
}

fn grep(
    options: &Options,
    mut take: impl FnMut(&mut Context) -> (String, bool) + 'static,
) -> Outcome {
    let pattern = pattern(options)?;
    let [invert, count_only, quiet, only_matches] =
        ['v', 'c', 'q', 'o'].map(|letter| options.has(letter));
    let around = options.count('C')?;
    let before = options.count('B')?.or(around).unwrap_or(0);
    let after = options.count('A')?.or(around).unwrap_or(0);
    let (mut matches, mut still_after, mut held, mut gap) = (0, 0, VecDeque::new(), false);
    wait(None, move |cx| {
        let (text, closed) = take(cx);
        for line in text.lines() {
            let selected = pattern.is_match(line) != invert;
            matches += usize::from(selected);
            if count_only || quiet {
                continue;
            }
            if selected && only_matches {
                pattern.find_iter(line).for_each(|found| cx.say(found.as_str()));
            } else if selected || still_after > 0 {
                if std::mem::take(&mut gap) && matches > 1 && before + after > 0 {
                    cx.say("--");
                }
                held.drain(..).chain([line.to_owned()]).for_each(|line| cx.say(line));
                still_after = if selected { after } else { still_after - 1 };
            } else {
                held.push_back(line.to_owned());
                gap |= held.len() > before && held.pop_front().is_some();
            }
        }
        if closed && count_only {
            cx.say(matches);
        }
        if closed && matches == 0 {
            Err(Failure::default())
        } else {
            Ok(closed || (quiet && matches > 0))
        }
    })
}

fn pattern(options: &Options) -> Result<Regex, Failure> {
    let given = options.flags.get(&'e').ok_or_else(|| msg!("script.no-pattern"))?;
    let mut pattern = if options.has('F') { regex_lite::escape(given) } else { given.clone() };
    if !options.has('F') && !options.has('E') {
        // In a basic expression these are special only after a backslash.
        for special in ["|", "(", ")", "{", "}", "+", "?"] {
            let escaped = format!("\\{special}");
            pattern = pattern
                .split(&escaped)
                .map(|part| part.replace(special, &escaped))
                .collect::<Vec<_>>()
                .join(special);
        }
    }
    let pattern = pattern.replace('\n', "|");
    let pattern = if options.has('w') { format!(r"\b(?:{pattern})\b") } else { pattern };
    let built = RegexBuilder::new(&pattern).case_insensitive(options.has('i')).build();
    built.map_err(|error| msg!("script.bad-pattern", why = error.to_string()).into())
}
