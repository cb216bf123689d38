//! Finding a lesson: built in, or in a file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::read_bounded;
use api::Time;
use api::yaml;
use lesson::{
    Mistake, Route, Slide, Source, built_in, built_in_route, chapters, slides, translate,
    translation,
};
use shell::Neighbours;
use text::{Language, Message, msg};

/// By slug or by path, in the language being spoken as far as that is translated. Fails with a line
/// for each mistake.
pub fn open_lesson(name: &str) -> Result<Source, Vec<Message>> {
    let mut source = open_original(name)?;
    if let Some((_, Ok(text))) = translation_of(name, Language::current()) {
        translate(source.lesson.texts(), &text);
    }
    Ok(source)
}

/// Where it is, and its text. That of `a/b.yaml` is `a/zh-CN/b.yaml`.
pub fn translation_of(name: &str, language: Language) -> Option<(String, Result<String, Message>)> {
    if let Some(text) = translation(name, language) {
        return Some((format!("{}/{name}", language.tag()), Ok(text.into())));
    }
    let path = Path::new(name).with_file_name(language.tag()).join(Path::new(name).file_name()?);
    let text = yaml::decode(&File::open(&path).and_then(read_bounded).ok()?);
    Some((path.display().to_string(), text))
}

pub fn open_original(name: &str) -> Result<Source, Vec<Message>> {
    let locate = |mistakes: Vec<Mistake>| {
        mistakes.into_iter().map(|mistake| mistake.in_file(name)).collect::<Vec<_>>()
    };
    if let Some(text) = built_in(name) {
        return Source::read(name, text).map_err(locate);
    }
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound if !name.contains(['.', '/', '\\']) => vec![no_such_slug(name)],
        _ => vec![msg!("script.cannot-read", path = name, why = error.to_string())],
    };
    let path = fs::canonicalize(name).map_err(unreadable)?;
    let bytes = File::open(&path).and_then(read_bounded).map_err(unreadable)?;
    let text =
        yaml::decode(&bytes).map_err(|why| vec![msg!("script.cannot-read", path = name, why)])?;
    // Not the bare name, which would share its progress with a built-in lesson.
    let slug = format!("file/{}", path.file_stem().unwrap_or_default().display());
    let mut source = Source::read(&slug, &text).map_err(locate)?;
    source.neighbours = path.parent().map(|folder| neighbours(folder.into()));
    Ok(source)
}

/// As it was written. `None` if the name is not a route's.
pub fn read_route(name: &str) -> Result<Option<Route>, Message> {
    let text = match built_in_route(name) {
        Some(text) => Some(text.to_owned()),
        None if built_in(name).is_some() => None,
        None => text_of(Path::new(name)).filter(|text| text.contains("scenes")),
    };
    text.map_or(Ok(None), |text| Route::read(&text).map_err(|mistake| mistake.in_file(name)))
}

/// A route by name or by path, or a lesson as a route of one scene, played out and ready to show.
pub fn open_route(name: &str, seed: u64, epoch: Time) -> Result<Vec<Slide>, Message> {
    let route = read_route(name)?;
    let is_a_route = route.is_some();
    let mut route = route.unwrap_or_else(|| Route::of_lesson(name));
    if let Some((_, Ok(text))) = translation_of(name, Language::current()).filter(|_| is_a_route) {
        translate(route.texts(), &text);
    }
    // A route names its lessons' files from where it lies.
    let open = |lesson: &str| {
        let beside = Path::new(name).with_file_name(lesson).display().to_string();
        let is_a_file = is_a_route && lesson.contains('.') && built_in(lesson).is_none();
        open_lesson(if is_a_file { beside.as_str() } else { lesson }).map_err(|all| {
            let problem = Vec::from_iter(all.iter().map(Message::to_string)).join("\n");
            msg!("lesson.problem", problem)
        })
    };
    slides(&route, &open, seed, epoch)
        .map_err(|mistake| if is_a_route { mistake.in_file(name) } else { mistake.words })
}

fn no_such_slug(name: &str) -> Message {
    let slugs = chapters().iter().flat_map(|chapter| &chapter.lessons);
    match slugs
        .min_by_key(|slug| strsim::levenshtein(slug, name))
        .filter(|slug| strsim::jaro_winkler(slug, name) > 0.8)
    {
        Some(meant) => msg!("lesson.misspelled", name, meant),
        None => msg!("lesson.no-such", name),
    }
}

/// Reads ordinary files under `folder`, and follows no link out of it.
fn neighbours(folder: PathBuf) -> Neighbours {
    Arc::new(move |name| match fs::canonicalize(folder.join(name))? {
        path if path.starts_with(&folder) && path.is_file() => read_bounded(File::open(path)?),
        _ => Err(io::Error::other(msg!("lesson.outside"))),
    })
}

/// The lessons that a name stands for: itself, or those in the folder that it is.
pub fn lessons_in(name: &str) -> Vec<String> {
    let Some(entries) = fs::read_dir(name).ok().filter(|_| built_in(name).is_none()) else {
        return vec![name.into()];
    };
    let is_yaml =
        |path: &PathBuf| path.extension().is_some_and(|end| end == "yaml" || end == "yml");
    let mut paths: Vec<_> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(is_yaml)
        .filter(|path| !is_manifest(path))
        .collect();
    paths.sort();
    paths.iter().map(|path| path.display().to_string()).collect()
}

/// Lessons may keep their manifests beside them.
fn is_manifest(path: &Path) -> bool {
    text_of(path).is_some_and(|text| text.lines().any(|line| line.starts_with("apiVersion:")))
}

fn text_of(path: &Path) -> Option<String> {
    yaml::decode(&File::open(path).and_then(read_bounded).ok()?).ok()
}
