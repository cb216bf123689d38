//! What an image does when it is run, from `assets/images.yaml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::api::kinds::ImageName;

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("../../assets/images.yaml"))
        .expect("every test that starts a pod reads this")
});

#[derive(Deserialize)]
struct Catalogue {
    unknown: Image,
    images: BTreeMap<String, Image>,
    tags: BTreeMap<String, Image>,
}

/// The fields are described at the top of the file.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Image {
    pub ports: Option<Vec<i32>>,
    pub size: u64,
    pub shell: bool,
    pub pull_fails: bool,
    pub exit_code: Option<i32>,
    pub unready: bool,
    pub leak_per_second: Option<i64>,
    pub startup_seconds: Option<u64>,
    pub ignores_sigterm: bool,
    pub logs: BTreeMap<Moment, Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Moment {
    Start,
    Up,
    Stop,
    Crash,
}

/// An image's own entry, and those of the words in its tag.
#[derive(Clone, Debug)]
pub struct Behaviour {
    pub image: &'static Image,
    tags: Vec<&'static Image>,
}

impl Behaviour {
    pub fn of(name: &ImageName) -> Self {
        let tags = CATALOGUE.tags.iter().filter(|(word, _)| name.tag().contains(word.as_str()));
        Self {
            image: CATALOGUE.images.get(name.base()).unwrap_or(&CATALOGUE.unknown),
            tags: tags.map(|(_, effect)| effect).collect(),
        }
    }

    pub fn has(&self, quality: fn(&Image) -> bool) -> bool {
        self.tags.iter().chain([&self.image]).any(|entry| quality(entry))
    }

    pub fn get<T>(&self, field: fn(&Image) -> Option<T>) -> Option<T> {
        self.tags.iter().chain([&self.image]).find_map(|entry| field(entry))
    }

    pub fn logs(&self, moment: Moment) -> impl Iterator<Item = &'static String> {
        let own = if self.image.logs.is_empty() && !self.image.shell {
            &CATALOGUE.unknown
        } else {
            self.image
        };
        [own]
            .into_iter()
            .chain(self.tags.clone())
            .filter_map(move |entry| entry.logs.get(&moment))
            .flatten()
    }
}

/// The words that make a tag misbehave.
pub fn faulty_tags() -> impl Iterator<Item = &'static str> {
    CATALOGUE.tags.keys().map(String::as_str)
}
