//! Making and removing files: `touch`, `mkdir`, `rm`, `rmdir`, `ln` and `readlink`.

use super::each::{
    each, failure, is_directory, last_name, missing_operand, paths_in, ready, with_targets,
};
use super::options::Options;
use super::permissions::new_mode;
use crate::{Context, Entry, Failure, FileError, Kind, Next, Outcome};

const MOST_LINKS: usize = 40;

pub fn touch(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "c/no-create")?;
    each(cx, options.operands.clone(), move |cx, path| {
        let (whole, now) = (cx.path(path), cx.now());
        let touched = match cx.entry(path, true) {
            Ok(_) => cx.files().change(&whole, &|entry| entry.modified = now),
            Err(_) if options.has("c") => Ok(()),
            Err(_) => ready(cx.write_file(path, &[], true))?,
        };
        touched.map_err(|error| failure(cx, ["{}", "cannot touch '{}'"], path, error))?;
        Ok(Vec::new())
    })
}

pub fn mkdir(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "p/parents m/mode=")?;
    let mode = options.get("m").map_or(Ok(0o755), |mode| new_mode(cx, mode, 0o777, true))?;
    each(cx, options.operands.clone(), move |cx, path| {
        let parents = path.match_indices('/').filter(|(end, _)| options.has("p") && *end > 0);
        for (path, mode) in parents.map(|(end, _)| (&path[..end], 0o755)).chain([(&**path, mode)]) {
            cx.spend(1 + (path.len() >> 4));
            if !options.has("p") || !is_directory(cx, path, true) {
                let whole = cx.path(path);
                let words = ["can't create directory '{}'", "cannot create directory '{}'"];
                let made = cx.files().create(&whole, Kind::Directory, mode);
                made.map_err(|error| failure(cx, words, path, error))?;
            }
        }
        Ok(Vec::new())
    })
}

pub fn remove(cx: &mut Context, path: &str) -> Result<(), Failure> {
    let whole = cx.path(path);
    cx.files().remove(&whole).map_err(|error| cannot_remove(cx, path, error))
}

fn cannot_remove(cx: &Context, path: &str, error: FileError) -> Failure {
    failure(cx, ["can't remove '{}'", "cannot remove '{}'"], path, error)
}

pub fn rm(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "r/R/recursive f/force")?;
    if options.has("f") && options.operands.is_empty() {
        return Ok(Next::Exit(0));
    }
    let unopened = |paths: Vec<String>| Vec::from_iter(paths.into_iter().map(|path| (path, false)));
    each(cx, unopened(options.operands.clone()), move |cx, (path, is_emptied)| {
        match cx.entry(path, false) {
            Err(FileError::NotFound) if options.has("f") => {}
            Ok(_) if matches!(last_name(path), "." | "..") => {
                let gnu =
                    format!("rm: refusing to remove '.' or '..' directory: skipping '{path}'");
                Err(Failure::Error(cx.either("rm: can't remove '.' or '..'".into(), gnu), 1))?
            }
            Ok(entry) if entry.is_directory() && !options.has("r") => {
                let gnu = format!("rm: cannot remove '{path}': Is a directory");
                Err(Failure::Error(cx.either(format!("rm: '{path}' is a directory"), gnu), 1))?
            }
            // At the prompt one refusal is enough.
            Ok(entry) if entry.is_directory() && !is_emptied && !cx.is_at_the_prompt() => {
                return Ok([unopened(paths_in(cx, path)?), vec![(path.clone(), true)]].concat());
            }
            _ => remove(cx, path)?,
        }
        Ok(Vec::new())
    })
}

pub fn rmdir(cx: &mut Context, words: &[String]) -> Outcome {
    each(cx, Options::parse(cx, words, "")?.operands, |cx, path| {
        let whole = cx.path(path);
        let removed = match cx.entry(path, false) {
            Ok(entry) if !entry.is_directory() => Err(FileError::NotDirectory),
            _ => cx.files().remove(&whole),
        };
        removed.map_err(|error| failure(cx, ["'{}'", "failed to remove '{}'"], path, error))?;
        Ok(Vec::new())
    })
}

pub fn ln(cx: &mut Context, words: &[String]) -> Outcome {
    let mut options = Options::parse(cx, words, "s/symbolic f/force n/no-dereference")?;
    if !options.has("s") {
        return Err(Failure::not_simulated("ln FILE LINK"));
    }
    options.operands.extend((options.operands.len() == 1).then(|| ".".into()));
    let links = with_targets(cx, &options.operands, !options.has("n"))?;
    each(cx, links, move |cx, (target, path)| {
        if options.has("f") && cx.entry(path, false).is_ok() {
            remove(cx, path)?;
        }
        let (whole, words) = (cx.path(path), ["{}", "failed to create symbolic link '{}'"]);
        let made = cx.files().create(&whole, Kind::Link(target.clone()), 0o777);
        made.map_err(|error| failure(cx, words, path, error))?;
        Ok(Vec::new())
    })
}

pub fn readlink(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "f/canonicalize")?;
    if options.operands.is_empty() {
        return Err(missing_operand(cx));
    }
    let mut has_failed = false;
    for path in &options.operands {
        match if options.has("f") { without_links(cx, path) } else { target_of(cx, path) } {
            Some(target) => cx.say(target),
            None => has_failed = true,
        }
    }
    Ok(Next::Exit(has_failed.into()))
}

fn target_of(cx: &mut Context, path: &str) -> Option<String> {
    cx.spend(1);
    let Ok(Entry { kind: Kind::Link(target), .. }) = cx.entry(path, false) else { return None };
    Some(target)
}

fn without_links(cx: &mut Context, path: &str) -> Option<String> {
    let mut path = cx.plain_path(path);
    for _ in 0..MOST_LINKS {
        let mut ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]).take(256);
        let Some((end, target)) = ends.find_map(|end| Some((end, target_of(cx, &path[..end])?)))
        else {
            return Some(path);
        };
        let start =
            if target.starts_with('/') { "".into() } else { format!("{}/../", &path[..end]) };
        path = cx.plain_path(&format!("{start}{target}{}", &path[end..]));
    }
    None
}
