//! `chmod` and `chown`.

use super::each::{each, failure, is_directory, missing_operand, paths_in};
use super::options::Options;
use super::users::Names;
use crate::{Context, Entry, Failure, FileError, Kind, Outcome};

pub fn chmod(cx: &mut Context, words: &[String]) -> Outcome {
    // `-x` is a mode, and no option.
    let is_mode = |word: &String| word.starts_with('-') && changed_mode(word, 0, false).is_some();
    let words =
        words.iter().map(|word| if is_mode(word) { format!("a{word}") } else { word.clone() });
    let options = Options::parse(cx, &Vec::from_iter(words), "R/recursive")?;
    let mode = options.operands.first().ok_or_else(|| missing_operand(cx))?.clone();
    new_mode(cx, &mode, 0, false)?;
    change(cx, options, "changing permissions of '{}'", move |entry| {
        entry.mode = changed_mode(&mode, entry.mode, entry.is_directory()).unwrap_or(entry.mode)
    })
}

pub fn chown(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "R/recursive")?;
    let owner = options.operands.first().ok_or_else(|| missing_operand(cx))?;
    let (user, group) = owner.split_once(':').unwrap_or((owner, ""));
    let (users, groups) = (Names::users(cx), Names::groups(cx));
    let number = |names: &Names, kind, name: &str| {
        let busybox = match group {
            "" => format!("unknown user {name}"),
            _ => format!("unknown user/group {owner}"),
        };
        let words = format!("chown: {}", cx.either(busybox, format!("invalid {kind}: '{owner}'")));
        (!name.is_empty()).then(|| names.number(name).ok_or(Failure::Error(words, 1))).transpose()
    };
    let (uid, gid) = (number(&users, "user", user)?, number(&groups, "group", group)?);
    change(cx, options, "changing ownership of '{}'", move |entry| {
        (entry.uid, entry.gid) = (uid.unwrap_or(entry.uid), gid.unwrap_or(entry.gid))
    })
}

/// Edits each operand but the first. `gnu` is how GNU tells of a failure.
fn change(
    cx: &Context,
    options: Options,
    gnu: &'static str,
    edit: impl Fn(&mut Entry) + Clone + Send + Sync + 'static,
) -> Outcome {
    each(cx, options.operands[1..].into(), move |cx, path| {
        let whole = cx.path(path);
        cx.files().change(&whole, &edit).map_err(|error| {
            let gnu = if error == FileError::NotFound { "cannot access '{}'" } else { gnu };
            failure(cx, ["{}", gnu], path, error)
        })?;
        let descends = options.has("R") && is_directory(cx, path, false);
        let mut paths = if descends { paths_in(cx, path)? } else { Vec::new() };
        paths
            .retain(|path| !matches!(cx.entry(path, false), Ok(Entry { kind: Kind::Link(_), .. })));
        Ok(paths)
    })
}

pub fn new_mode(cx: &Context, text: &str, old: u32, is_directory: bool) -> Result<u32, Failure> {
    let words = format!("{}: invalid mode{} '{text}'", cx.name(), cx.either("", ":"));
    changed_mode(text, old, is_directory).ok_or(Failure::Error(words, 1))
}

/// `text` is such as `640` or `u+x,go-w`.
fn changed_mode(text: &str, mut mode: u32, is_directory: bool) -> Option<u32> {
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        return u32::from_str_radix(text, 8).ok().filter(|mode| *mode <= 0o7777);
    }
    let bits = |letters: &str, names: &str, values: &[u32]| {
        letters.chars().try_fold(0, |sum, letter| Some(sum | values[names.find(letter)?]))
    };
    for clause in text.split(',') {
        let (who, rest) = clause.split_at(clause.find(['+', '-', '='])?);
        let search = if is_directory || mode & 0o111 != 0 { 0o111 } else { 0 };
        let rights = bits(&rest[1..], "rwxXst", &[0o444, 0o222, 0o111, search, 0o6000, 0o1000])?;
        // With nobody named, the umask applies.
        let who = match bits(who, "ugoa", &[0o4700, 0o2070, 0o1007, 0o7777])? {
            0 => 0o7755,
            who => who,
        };
        mode = match &rest[..1] {
            "+" => mode | (who & rights),
            "-" => mode & !(who & rights),
            _ => (mode & !who) | (who & rights),
        };
    }
    Some(mode)
}
