//! Work on many files, one in each run.

use std::task::Poll;

use crate::{Context, Failure, FileError, Next, Outcome, then};

pub enum Halt {
    /// The others are still worked on.
    Failed(Failure),
    /// A person is being asked, so this one is tried again.
    Pending,
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// What is to be worked on before the rest, such as all that is in a directory.
pub type More<T> = Result<Vec<T>, Halt>;

pub fn each<T: Clone + Send + Sync + 'static>(
    cx: &Context,
    mut items: Vec<T>,
    mut work: impl FnMut(&mut Context, &T) -> More<T> + Clone + Send + Sync + 'static,
) -> Outcome {
    if items.is_empty() {
        return Err(missing_operand(cx));
    }
    items.reverse();
    let mut status = 0;
    then(move |cx| {
        let Some(item) = items.pop() else { return Ok(Next::Exit(status)) };
        match work(cx, &item) {
            Ok(more) => items.extend(more.into_iter().rev()),
            Err(Halt::Failed(failure)) => status = cx.report(failure),
            Err(Halt::Pending) => {
                items.push(item);
                return Ok(Next::Wait(None));
            }
        }
        Ok(Next::Again)
    })
}

pub fn missing_operand(cx: &Context) -> Failure {
    Failure::Error(format!("{}: missing operand", cx.name()), 1)
}

pub fn ready<T>(poll: Poll<T>) -> Result<T, Halt> {
    if let Poll::Ready(value) = poll { Ok(value) } else { Err(Halt::Pending) }
}

/// In the words of BusyBox or of GNU, in which `{}` stands for the path.
pub fn failure(cx: &Context, [busybox, gnu]: [&str; 2], path: &str, error: FileError) -> Failure {
    let words = cx.either(busybox, gnu).replace("{}", path);
    cx.file_failure(error, format!("{}: {words}", cx.name()), 1)
}

pub fn join(directory: &str, name: &str) -> String {
    format!("{}/{name}", directory.strip_suffix('/').unwrap_or(directory))
}

pub fn last_name(path: &str) -> &str {
    path.rsplit('/').find(|name| !name.is_empty()).unwrap_or(path)
}

pub fn names_in(cx: &mut Context, directory: &str) -> Result<Vec<String>, Failure> {
    let whole = cx.path(directory);
    let words = ["can't open '{}'", "cannot open directory '{}'"];
    let names = cx.files().list(&whole).map_err(|error| failure(cx, words, directory, error))?;
    cx.spend(names.len());
    Ok(names)
}

pub fn paths_in(cx: &mut Context, directory: &str) -> Result<Vec<String>, Failure> {
    Ok(names_in(cx, directory)?.iter().map(|name| join(directory, name)).collect())
}

pub fn is_directory(cx: &mut Context, path: &str, follows: bool) -> bool {
    cx.entry(path, follows).is_ok_and(|entry| entry.is_directory())
}

/// Each operand but the last, with where it goes: to the last, or into it if that is a directory.
pub fn with_targets(
    cx: &mut Context,
    operands: &[String],
    follows: bool,
) -> Result<Vec<(String, String)>, Failure> {
    let Some((target, sources)) = operands.split_last() else { return Ok(Vec::new()) };
    match sources {
        _ if is_directory(cx, target, follows) => {
            Ok(sources.iter().map(|from| (from.clone(), join(target, last_name(from)))).collect())
        }
        [] | [_] => Ok(sources.iter().map(|from| (from.clone(), target.clone())).collect()),
        _ => {
            let error = cx.entry(target, true).err().unwrap_or(FileError::NotDirectory);
            Err(failure(cx, ["can't create '{}'", "target '{}'"], target, error))
        }
    }
}
