//! The config file.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::appearance::Theme;
use crate::keymap::Keymap;
use api::yaml;
use lesson::{Mistake, document};
use text::{Language, Message, msg};

const FORMAT: u64 = 1;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct File {
    /// Checked before the rest is read.
    #[serde(rename = "format")]
    _format: u64,
    language: Option<String>,
    theme: Option<Theme>,
    ascii: bool,
    reduced_motion: bool,
    keys: Option<BTreeMap<String, String>>,
}

#[derive(Default)]
pub struct Config {
    pub language: Option<Language>,
    pub theme: Option<Theme>,
    pub ascii: bool,
    pub reduced_motion: bool,
    pub keymap: Keymap,
}

pub fn language(name: &str) -> Result<Language, Message> {
    let known = || Vec::from_iter(Language::all().map(Language::tag)).join(", ");
    Language::of(name).ok_or_else(|| msg!("lesson.unknown-word", word = name, known = known()))
}

impl Config {
    pub fn read(text: &str) -> Result<Self, Vec<Mistake>> {
        if text.lines().all(|line| line.trim().is_empty() || line.trim().starts_with('#')) {
            return Ok(Self::default());
        }
        let document = document(text, FORMAT).map_err(|mistake| vec![mistake])?;
        let file: File = yaml::typed(text).map_err(|mistake| vec![mistake])?;
        let at =
            |path: &str, words| Mistake { line: document.line_of(path), words }.about_a_value(text);
        let language = file
            .language
            .as_deref()
            .map(language)
            .transpose()
            .map_err(|words| vec![at("language", words)])?;
        let keymap = Keymap::new(&file.keys.unwrap_or_default()).map_err(|all| {
            Vec::from_iter(
                all.into_iter().map(|(action, words)| at(&format!("keys.{action}"), words)),
            )
        })?;
        let File { theme, ascii, reduced_motion, .. } = file;
        Ok(Self { language, theme, ascii, reduced_motion, keymap })
    }
}
