//! `kubeloop lesson`: the commands for authors.

use anyhow::{Result, bail};
use clap::Subcommand;

use super::files::write_new;
use super::now;
use super::output::{print, say};
use crate::host::{lessons_in, open_lesson, open_original, open_route, read_route, translation_of};
use lesson::{Source, chapters, check, skeleton, translate};
use shell::Stream;
use text::{Language, Message, msg, padded};

const TEMPLATE: &str = assets::NEW_LESSON;

#[derive(Subcommand)]
pub enum Command {
    /// Write a small working lesson to start from
    New {
        /// Its name, or the path of its file
        #[arg(default_value = "my-lesson")]
        name: String,
    },
    /// List the built-in lessons
    List,
    /// Print a lesson's texts by id, to be translated
    Texts {
        /// A lesson or a route, by file or by name
        lesson: String,
    },
    /// Prove that lessons say what the simulator does
    Check {
        /// Lesson files, folders of them, or slugs [default: every built-in lesson]
        lessons: Vec<String>,
        /// How many seeds to play each with. With 0, it and its translations are only read
        #[arg(long, value_name = "N", default_value_t = 5)]
        seeds: u64,
    },
}

impl Command {
    pub fn run(&self) -> Result<u8> {
        match self {
            Command::New { name } => new(name),
            Command::List => Ok(list()),
            Command::Texts { lesson } if let Some(mut route) = read_route(lesson)? => {
                print(Stream::Out, &skeleton(route.texts()));
                Ok(0)
            }
            Command::Texts { lesson } => {
                let Ok(mut source) = open_original(lesson).map_err(report) else { return Ok(1) };
                print(Stream::Out, &skeleton(source.lesson.texts()));
                Ok(0)
            }
            Command::Check { lessons, seeds } => check_all(lessons, *seeds),
        }
    }
}

/// Prints its mistakes, if it has any.
pub fn open(name: &str) -> Option<Source> {
    open_lesson(name).map_err(report).ok()
}

fn report(mistakes: impl IntoIterator<Item = Message>) {
    mistakes.into_iter().for_each(|mistake| print(Stream::Err, &format!("{mistake}\n")));
}

fn new(name: &str) -> Result<u8> {
    let has_ending = name.ends_with(".yaml") || name.ends_with(".yml");
    let path = if has_ending { name.to_owned() } else { format!("{name}.yaml") };
    write_new(&path, TEMPLATE)?;
    say(&msg!("lesson.written", path));
    Ok(0)
}

fn list() -> u8 {
    let mut status = 0;
    for chapter in chapters() {
        for slug in &chapter.lessons {
            match open(slug) {
                Some(source) => print(
                    Stream::Out,
                    &format!("{slug:26} {} {}\n", padded(chapter.title(), 28), source.lesson.title),
                ),
                None => status = 1,
            }
        }
    }
    status
}

fn check_all(given: &[String], seeds: u64) -> Result<u8> {
    let names: Vec<String> = match given {
        [] => chapters().iter().flat_map(|chapter| chapter.lessons.clone()).collect(),
        _ => given.iter().flat_map(|name| lessons_in(name)).collect(),
    };
    if names.is_empty() {
        bail!(msg!("lesson.none-here", path = given.join(", ")));
    }
    let mut status = 0;
    for name in &names {
        let mistakes = mistakes_in(name, seeds);
        let verdict = if mistakes.is_empty() {
            msg!("lesson.sound", name)
        } else {
            msg!("lesson.unsound", name)
        };
        say(&verdict);
        status |= u8::from(!mistakes.is_empty());
        report(mistakes);
    }
    Ok(status)
}

fn mistakes_in(name: &str, seeds: u64) -> Vec<Message> {
    if !matches!(read_route(name), Ok(None)) {
        let played = (0..seeds.max(1)).find_map(|seed| open_route(name, seed, now()).err());
        return played.into_iter().chain(mistranslations(name)).collect();
    }
    let source = match open_original(name) {
        Ok(source) => source,
        Err(mistakes) => return mistakes,
    };
    let played = check(&source, seeds, now()).into_iter().map(|mistake| mistake.in_file(name));
    played.chain(mistranslations(name)).collect()
}

fn mistranslations(name: &str) -> Vec<Message> {
    let mut mistakes = Vec::new();
    for (path, text) in Language::all().filter_map(|language| translation_of(name, language)) {
        let flaws = match (text, read_route(name), open_original(name)) {
            (Err(why), ..) => vec![why],
            (Ok(text), Ok(Some(mut route)), _) => translate(route.texts(), &text),
            (Ok(text), _, Ok(mut source)) => translate(source.lesson.texts(), &text),
            _ => Vec::new(),
        };
        mistakes.extend(flaws.into_iter().map(|words| msg!("scripted.in", path, words)));
    }
    mistakes
}
