//! What an image does when it is run, from `assets/images.yaml`.

use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use api::kinds::ImageName;

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    serde_yaml::from_str(assets::IMAGES).expect("every test that starts a pod reads this")
});

#[derive(Deserialize)]
struct Catalogue {
    unknown: Arc<Image>,
    images: Images,
    tags: BTreeMap<String, Image>,
}

/// By `name` or by `name:tag`.
pub type Images = Arc<BTreeMap<String, Arc<Image>>>;

/// The fields are described at the top of the file.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Image {
    pub ports: Option<Vec<i32>>,
    pub size: u64,
    pub shell: bool,
    pub pull_fails: bool,
    pub exit_code: Option<i32>,
    pub unready: bool,
    pub leak_per_second: Option<NonZeroU16>,
    pub startup_seconds: Option<u16>,
    pub ignores_sigterm: bool,
    pub logs: BTreeMap<Moment, Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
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
    pub image: Arc<Image>,
    tags: Vec<&'static Image>,
}

impl Behaviour {
    /// A lesson's `own` images come before the catalogue's.
    pub fn of(name: &ImageName, extra: &Images) -> Self {
        let tags = CATALOGUE.tags.iter().filter(|(word, _)| name.tag().contains(word.as_str()));
        let tagged = extra.get(&format!("{}:{}", name.base(), name.tag()));
        let image = tagged.or(extra.get(name.base())).or(CATALOGUE.images.get(name.base()));
        Self {
            image: image.unwrap_or(&CATALOGUE.unknown).clone(),
            tags: tags.map(|(_, effect)| effect).collect(),
        }
    }

    pub fn has(&self, quality: fn(&Image) -> bool) -> bool {
        self.get(|image| quality(image).then_some(())).is_some()
    }

    pub fn get<T>(&self, field: impl Fn(&Image) -> Option<T>) -> Option<T> {
        self.tags.iter().copied().chain([&*self.image]).find_map(field)
    }

    pub fn logs(&self, moment: Moment) -> impl Iterator<Item = &String> {
        let is_silent = self.image.logs.is_empty() && !self.image.shell;
        let image: &Image = if is_silent { &CATALOGUE.unknown } else { &self.image };
        [image]
            .into_iter()
            .chain(self.tags.iter().copied())
            .filter_map(move |entry| entry.logs.get(&moment))
            .flatten()
    }
}

/// The words that make a tag misbehave.
pub fn faulty_tags() -> impl Iterator<Item = &'static str> {
    CATALOGUE.tags.keys().map(String::as_str)
}
