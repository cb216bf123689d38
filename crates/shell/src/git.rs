//! `git`, on the repository that the GitOps agent follows. No real repository is ever touched.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::command::{Context, Failure};
use api::yaml::{self, Mistake};
use api::{Commit, File};
use engine::cluster::Fault;
use text::msg;

pub const VERBS: [&str; 6] = ["commit", "rm", "revert", "log", "show", "ls-files"];

type Files = BTreeMap<String, Arc<File>>;

pub fn run(cx: &mut Context, words: &[&str]) -> Result<(), Failure> {
    let log = Vec::from_iter(cx.timeline.cluster().api().repository.log().cloned());
    let files = log.first().map(|head| head.files.clone()).unwrap_or_default();
    match *words {
        ["commit", ref rest @ ..] => commit(cx, rest, files)?,
        ["rm", path] => {
            let mut files = files;
            files.remove(path).ok_or_else(|| msg!("git.no-file", path))?;
            push(cx, format!("Remove {path}"), files)?;
        }
        ["revert", revision] => {
            let index = find(&log, revision)?;
            let before = log.get(index + 1).map(|own| own.files.clone()).unwrap_or_default();
            push(
                cx,
                format!("Revert \"{}\"", log[index].message),
                reverted(files, &before, &log[index])?,
            )?;
        }
        ["log"] | ["log", "--oneline"] => {
            log.iter().for_each(|own| cx.say(format_args!("{} {}", own.id, own.message)))
        }
        ["ls-files"] => files.keys().for_each(|path| cx.say(path)),
        ["show", name] if let Some((revision, path)) = name.split_once(':') => {
            let file = log[find(&log, revision)?].files.get(path);
            cx.print(&file.ok_or_else(|| msg!("git.no-file", path))?.text);
        }
        ["push"] => cx.note(&msg!("git.pushed")),
        _ => return Err(msg!("git.usage").into()),
    }
    Ok(())
}

/// The place in the log of `HEAD`, `HEAD~2` or the start of an id.
fn find(log: &[Arc<Commit>], revision: &str) -> Result<usize, Failure> {
    let index = match revision.strip_prefix("HEAD") {
        Some("") => Some(0),
        Some("~" | "^") => Some(1),
        Some(back) => back.strip_prefix('~').and_then(|count| count.parse().ok()),
        None => log.iter().position(|own| revision.len() >= 4 && own.id.starts_with(revision)),
    };
    Ok(index.filter(|&index| index < log.len()).ok_or_else(|| msg!("git.no-revision", revision))?)
}

fn commit(cx: &mut Context, words: &[&str], mut files: Files) -> Result<(), Failure> {
    let (message, paths): (_, Vec<String>) = match *words {
        ["-am", message] | ["-a", "-m", message] => (message, files.keys().cloned().collect()),
        ["-m", message, ref paths @ ..] | [ref paths @ .., "-m", message] if !paths.is_empty() => {
            (message, paths.iter().map(|path| path.trim_start_matches("./").to_owned()).collect())
        }
        _ => return Err(msg!("git.usage").into()),
    };
    let mut piped =
        cx.input.as_mut().filter(|_| paths.len() == 1).map(|own| std::mem::take(&mut own.text));
    for path in paths {
        let text = piped.take().map_or_else(|| cx.host.read_text(&path), Ok)?;
        let file = File::parse(&path, text)?;
        if let Some((line, words)) = yaml::lookalike(&file.text) {
            cx.note(&Mistake { line, words }.in_file(&path));
        }
        files.insert(path, file.into());
    }
    push(cx, message.into(), files)
}

/// Puts back each file that `commit` changed, as long as nothing has changed it since.
fn reverted(mut files: Files, before: &Files, commit: &Commit) -> Result<Files, Failure> {
    let head = files.clone();
    for path in before
        .keys()
        .chain(commit.files.keys())
        .filter(|path| before.get(*path) != commit.files.get(*path))
    {
        if head.get(path) != commit.files.get(path) {
            return Err(msg!("git.conflict", path).into());
        }
        files.remove(path);
        files.extend(before.get(path).map(|file| (path.clone(), file.clone())));
    }
    Ok(files)
}

fn push(cx: &mut Context, message: String, files: Files) -> Result<(), Failure> {
    let head = |cx: &Context| cx.timeline.cluster().api().repository.head().cloned();
    if head(cx).is_some_and(|head| head.files == files) {
        return Err(Failure::verbatim("nothing to commit, working tree clean".into()));
    }
    cx.timeline.fault(&cx.line, Fault::Commit(message, files))?;
    if let Some(own) = head(cx) {
        cx.say(format_args!("[main {}] {}", own.id, own.message));
    }
    Ok(())
}
