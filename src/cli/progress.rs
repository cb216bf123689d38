//! `kubeloop progress`: handing homework in, and taking it to another computer.

use anyhow::{Result, bail};
use clap::Subcommand;

use super::files::{read_text, write};
use super::output::{note, say};
use crate::host::{ProgressFile, Readers, home};
use lesson::{Library, Source};
use stored::Existing;
use stored::progress::HandIn;
use text::{Language, Message, msg};

#[derive(Subcommand)]
pub enum Progress {
    /// Write all your progress to one file, to hand in or to take to another computer
    Export {
        /// Your name, as your instructor knows it
        #[arg(long)]
        name: String,
        /// [default: NAME.kubeloop.json]
        file: Option<String>,
    },
    /// Merge such a file into your progress
    Import { file: String },
}

/// Only a slug is looked up: a hand-in must not name a file for us to read.
pub fn open_built_in(slug: &str, language: Language) -> Option<Source> {
    Library { language, ..Library::default() }.lesson(slug).ok()
}

pub fn read_hand_in(path: &str, open: &dyn Fn(&str) -> Option<Source>) -> Result<HandIn> {
    let scripts = |slug: &str| Some(open(slug)?.scripts());
    Ok(HandIn::read(&read_text(path)?, &scripts)
        .map_err(|words| msg!("scripted.in", path, words))?)
}

impl Progress {
    pub fn run(&self, language: Language) -> Result<u8> {
        let mut saved = ProgressFile::open(home());
        let words = match self {
            Progress::Export { name, file } => export(&saved, name, file.as_deref(), language)?,
            Progress::Import { file } => {
                let mut hand_in = read_hand_in(file, &|slug| open_built_in(slug, language))?;
                // These would spoil the honest work that is here.
                if let Some(lessons) = altered(&hand_in) {
                    note(&msg!("hand-in.left-out", lessons), language);
                }
                hand_in.lessons.retain(|_, record| !record.altered);
                saved.import(&hand_in.lessons);
                msg!("hand-in.merged", path = file, count = hand_in.lessons.len())
            }
        };
        if let Some(warning) = saved.warning {
            bail!(warning);
        }
        say(&words, language);
        Ok(0)
    }
}

fn altered(hand_in: &HandIn) -> Option<String> {
    let slugs =
        hand_in.lessons.iter().filter(|(_, record)| record.altered).map(|(slug, _)| slug.as_str());
    Some(Vec::from_iter(slugs).join(", ")).filter(|slugs| !slugs.is_empty())
}

fn export(
    saved: &ProgressFile,
    name: &str,
    file: Option<&str>,
    language: Language,
) -> Result<Message> {
    let hand_in = HandIn::new(name, saved.progress.lessons.clone())?;
    if hand_in.lessons.is_empty() {
        bail!(saved.warning.clone().unwrap_or(msg!("hand-in.nothing")));
    }
    let plain = hand_in
        .name
        .chars()
        .take(60)
        .map(|letter| if letter.is_alphanumeric() { letter } else { '_' });
    let path =
        file.map_or_else(|| format!("{}.kubeloop.json", String::from_iter(plain)), String::from);
    let is_a_file = std::path::Path::new(&path).is_file();
    let earlier = is_a_file
        .then(|| read_hand_in(&path, &|slug| open_built_in(slug, language)).ok())
        .flatten();
    let existing = match earlier.filter(|earlier| earlier.name == hand_in.name) {
        Some(earlier) if hand_in.covers(&earlier) => Existing::Superseded,
        // Keeping a copy would not do: the emptier one would be handed in.
        Some(_) => bail!(msg!("hand-in.fuller", path)),
        None => Existing::Foreign,
    };
    write(&path, &hand_in.write(), Readers::Anyone, language, |_| existing)?;
    if let Some(lessons) = altered(&hand_in) {
        note(&msg!("hand-in.altered", lessons), language);
    }
    let count = hand_in.lessons.values().filter(|record| record.is_finished()).count();
    Ok(msg!("hand-in.written", path, count))
}
