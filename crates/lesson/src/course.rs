//! The lessons that are built in, and the chapters that `assets/course.yaml` puts them in.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use text::Language;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    /// By language.
    title: BTreeMap<String, String>,
    pub lessons: Vec<String>,
}

impl Chapter {
    pub fn title(&self) -> &str {
        let tags = [Language::current(), Language::ENGLISH].map(Language::tag);
        tags.iter().find_map(|tag| self.title.get(*tag)).map_or("", String::as_str)
    }
}

pub fn built_in_route(name: &str) -> Option<&'static str> {
    built_in(&format!("routes/{name}"))
}

pub fn chapters() -> &'static [Chapter] {
    static COURSE: LazyLock<Vec<Chapter>> =
        LazyLock::new(|| serde_yaml::from_str(assets::COURSE).expect("the tests list the course"));
    &COURSE
}

/// The built-in translation of a lesson or a route.
pub fn translation(name: &str, language: Language) -> Option<&'static str> {
    built_in(&format!("{}/{name}", language.tag()))
}

/// The text of a built-in lesson's file.
pub fn built_in(slug: &str) -> Option<&'static str> {
    lessons::FILES.get_file(format!("{slug}.yaml"))?.contents_utf8()
}
