//! The config file.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::keymap;
use super::look::{Look, Theme};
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
pub struct Settings {
    pub language: Option<Language>,
    pub look: Look,
    pub has_a_theme: bool,
}

pub fn language(name: &str) -> Result<Language, Message> {
    let known = || Vec::from_iter(Language::all().map(Language::tag)).join(", ");
    Language::of(name).ok_or_else(|| msg!("lesson.unknown-word", word = name, known = known()))
}

impl Settings {
    /// Moves the keys as it says, unless it has mistakes.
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
        keymap::remap(&file.keys.unwrap_or_default()).map_err(|all| {
            Vec::from_iter(
                all.into_iter().map(|(action, words)| at(&format!("keys.{action}"), words)),
            )
        })?;
        let look = Look {
            theme: file.theme.unwrap_or_default(),
            ascii: file.ascii,
            reduced_motion: file.reduced_motion,
        };
        Ok(Self { language, look, has_a_theme: file.theme.is_some() })
    }
}
