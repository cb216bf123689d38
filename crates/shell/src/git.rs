//! `git`, on the repository that the GitOps agent follows. No real repository is ever touched.

use super::command::{Context, Failure};
use api::yaml::{self, Mistake};
use engine::addons::gitops::{File, Files, Push, repository};
use text::msg;

pub const VERBS: [&str; 6] = ["commit", "rm", "revert", "log", "show", "ls-files"];

pub fn run(cx: &mut Context, words: &[&str]) -> Result<(), Failure> {
    let repository = repository(cx.timeline.cluster()).clone();
    match *words {
        ["commit", ref rest @ ..] => commit(cx, rest, repository.files())?,
        ["rm", path] => push(cx, repository.remove(path)?)?,
        ["revert", revision] => push(cx, repository.revert(revision)?)?,
        ["log"] | ["log", "--oneline"] => {
            for commit in repository.log() {
                cx.say(format_args!("{} {}", commit.id, commit.message));
            }
        }
        ["ls-files"] => repository.files().keys().for_each(|path| cx.say(path)),
        ["show", name] if let Some((revision, path)) = name.split_once(':') => {
            let file = repository.find(revision)?.files.get(path);
            cx.print(&file.ok_or_else(|| msg!("git.no-file", path))?.text);
        }
        ["push"] => cx.note(&msg!("git.pushed")),
        _ => return Err(msg!("git.usage").into()),
    }
    Ok(())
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
        cx.input.as_mut().filter(|_| paths.len() == 1).map(|pipe| std::mem::take(&mut pipe.text));
    for path in paths {
        let text = piped.take().map_or_else(|| cx.host.read_text(&path), Ok)?;
        let file = File::parse(&path, text)?;
        if let Some((line, words)) = yaml::lookalike(&file.text) {
            cx.note(&Mistake { line, words }.in_file(&path));
        }
        files.insert(path, file.into());
    }
    push(cx, Push { message: message.into(), files })
}

fn push(cx: &mut Context, push: Push) -> Result<(), Failure> {
    if repository(cx.timeline.cluster()).head().is_some_and(|head| head.files == push.files) {
        return Err(Failure::verbatim("nothing to commit, working tree clean".into()));
    }
    cx.timeline.fault(&cx.line, push.into())?;
    if let Some(head) = repository(cx.timeline.cluster()).head().cloned() {
        cx.say(format_args!("[main {}] {}", head.id, head.message));
    }
    Ok(())
}
