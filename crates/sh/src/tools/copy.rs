//! `cp` and `mv`.

use super::each::{Halt, More, each, failure, is_directory, join, names_in, ready, with_targets};
use super::files::remove;
use super::options::Options;
use crate::{Context, Entry, Failure, FileError, Kind, Outcome};

#[derive(Clone, Copy)]
struct Manner {
    descends: bool,
    follows: bool,
    /// Keeps the mode, the owner and the time.
    preserves: bool,
    replaces: bool,
    moves: bool,
}

#[derive(Clone)]
enum Job {
    Copy(String, String),
    /// A directory whose files have been moved.
    Remove(String),
}

pub fn cp(cx: &mut Context, words: &[String]) -> Outcome {
    let known = "r/R/recursive a/archive p L/dereference f/force n/no-clobber";
    let options = Options::parse(cx, words, known)?;
    let descends = options.has("r") || options.has("a");
    let manner = Manner {
        descends,
        follows: options.has("L") || !descends,
        preserves: options.has("p") || options.has("a"),
        replaces: !options.has("n"),
        moves: false,
    };
    manner.start(cx, &options.operands)
}

pub fn mv(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "f/force n/no-clobber")?;
    // Where nothing may be changed, nothing may be removed either, so no copy must be made.
    if let Some(first) = options.operands.first().filter(|_| cx.is_at_the_prompt())
        && let Err(FileError::Refused(why)) = cx.files().change(first, &|_| {})
    {
        return Err(Failure::Refused(why));
    }
    let replaces = !options.has("n");
    let manner = Manner { descends: true, follows: false, preserves: true, replaces, moves: true };
    manner.start(cx, &options.operands)
}

impl Manner {
    fn start(self, cx: &mut Context, operands: &[String]) -> Outcome {
        let pairs = with_targets(cx, operands, true)?.into_iter();
        each(cx, pairs.map(|(from, to)| Job::Copy(from, to)).collect(), move |cx, job| match job {
            Job::Copy(from, to) => self.copy(cx, from, to),
            Job::Remove(path) => Ok(remove(cx, path).map(|()| Vec::new())?),
        })
    }

    fn copy(self, cx: &mut Context, from: &str, to: &str) -> More<Job> {
        let words =
            [if self.moves { "can't rename '{}'" } else { "can't stat '{}'" }, "cannot stat '{}'"];
        let entry =
            cx.entry(from, self.follows).map_err(|error| failure(cx, words, from, error))?;
        let (source, target) = (cx.plain_path(from), cx.plain_path(to));
        let problem = match () {
            _ if source == target => format!("'{from}' and '{to}' are the same file"),
            _ if entry.is_directory() && !self.descends => {
                format!("{}omitting directory '{from}'", cx.either("", "-r not specified; "))
            }
            _ if entry.is_directory()
                && (source.is_empty() || target.starts_with(&join(&source, ""))) =>
            {
                format!("cannot copy a directory, '{from}', into itself, '{to}'")
            }
            _ if entry.is_directory() => return self.copy_directory(cx, &entry, from, to),
            _ => return self.copy_file(cx, &entry, from, to).map(|()| Vec::new()),
        };
        Err(Failure::Error(format!("{}: {problem}", cx.name()), 1).into())
    }

    fn copy_directory(self, cx: &mut Context, entry: &Entry, from: &str, to: &str) -> More<Job> {
        if !is_directory(cx, to, true) {
            let (whole, words) =
                (cx.path(to), ["can't create directory '{}'", "cannot create directory '{}'"]);
            let made = cx.files().create(&whole, Kind::Directory, entry.mode & 0o755 | 0o700);
            made.map_err(|error| failure(cx, words, to, error))?;
        }
        let copies =
            names_in(cx, from)?.into_iter().map(|it| Job::Copy(join(from, &it), join(to, &it)));
        Ok(copies.chain(self.moves.then(|| Job::Remove(from.into()))).collect())
    }

    fn copy_file(self, cx: &mut Context, entry: &Entry, from: &str, to: &str) -> Result<(), Halt> {
        let (whole, is_link) = (cx.path(to), matches!(entry.kind, Kind::Link(_)));
        let is_there = cx.entry(to, false).is_ok();
        if is_there && !self.replaces {
            return Ok(());
        }
        let words = ["can't open '{}'", "cannot open '{}' for reading"];
        let content = (!is_link).then(|| cx.read_file(from)).transpose();
        let content = content.map_err(|error| failure(cx, words, from, error))?;
        if is_there && (is_link || self.moves) {
            remove(cx, to)?;
        }
        let written = match content {
            Some(content) => ready(cx.write_file(to, &content, false))?,
            None => cx.files().create(&whole, entry.kind.clone(), entry.mode),
        };
        let words = ["can't create '{}'", "cannot create regular file '{}'"];
        written.map_err(|error| failure(cx, words, to, error))?;
        let is_root = cx.system.user().uid == 0;
        let keep = |copy: &mut Entry| match self.preserves {
            true if is_root => *copy = Entry { kind: copy.kind.clone(), ..*entry },
            true => (copy.mode, copy.modified) = (entry.mode, entry.modified),
            false => copy.mode = entry.mode & 0o755,
        };
        if !is_link && (self.preserves || !is_there) {
            // A copy that cannot be given these is a copy all the same.
            let _ = cx.files().change(&whole, &keep);
        }
        if self.moves && !cx.process().has_failed_to_write {
            remove(cx, from)?;
        }
        Ok(())
    }
}
