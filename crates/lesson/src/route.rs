//! A route: the scenes of a talk. Each is a lesson, or a caption with a script of its own.

use serde::Deserialize;

use super::format::{Lens, Pointer};
use super::load::{Mistake, document};
use super::translation::Texts;
use api::yaml;
use shell::Script;
use text::msg;

const FORMAT: u64 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    /// Checked before the rest is read.
    #[serde(rename = "format")]
    _format: u64,
    pub title: String,
    pub scenes: Vec<Scene>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scene {
    pub lesson: Option<String>,
    /// The ids of the lesson's stages to show. With none, all of them.
    pub stages: Vec<String>,
    pub id: String,
    pub say: Option<String>,
    /// Makes a new cluster. Without it, the scene goes on with the last scene's that had one.
    pub setup: Option<String>,
    pub run: String,
    pub view: Lens,
    pub select: Option<String>,
    pub point: Vec<Pointer>,
    #[serde(skip)]
    pub line: usize,
}

impl Route {
    pub fn of_lesson(name: &str) -> Self {
        Self {
            _format: FORMAT,
            title: String::new(),
            scenes: vec![Scene { lesson: Some(name.into()), line: 1, ..Scene::default() }],
        }
    }

    /// `None` for a file that is a lesson, and no route.
    pub fn read(text: &str) -> Result<Option<Self>, Mistake> {
        let document = document(text, FORMAT)?;
        if document.value.get("stages").is_some() {
            return Ok(None);
        }
        let mut route: Self = yaml::typed(text)?;
        for (index, scene) in route.scenes.iter_mut().enumerate() {
            scene.line = document.line_of(&format!("scenes[{index}]"));
            let is_bare = scene.setup.is_none()
                && scene.run.is_empty()
                && scene.select.is_none()
                && scene.point.is_empty()
                && scene.view == Lens::default();
            let is_sound = if scene.lesson.is_some() {
                scene.say.is_none() && is_bare
            } else {
                scene.say.is_some() && scene.stages.is_empty()
            };
            if !is_sound {
                return Err(Mistake { line: scene.line, words: msg!("route.scene-kind") });
            }
            for script in scene.setup.iter().chain([&scene.run]) {
                if let Err(error) = Script::parse(script) {
                    let words = msg!(
                        "lesson.bad-script",
                        line = error.line,
                        problem = error.problem.words()
                    );
                    return Err(Mistake { line: scene.line, words });
                }
            }
        }
        if route.scenes.is_empty() {
            let words = msg!("lesson.empty", field = "scenes");
            return Err(Mistake { line: document.line_of("scenes"), words });
        }
        Ok(Some(route))
    }

    /// A scene with no id cannot be translated.
    pub fn texts(&mut self) -> Texts<'_> {
        let scenes = self.scenes.iter_mut().filter(|scene| !scene.id.is_empty());
        let captions =
            scenes.filter_map(|scene| Some((format!("{}.say", scene.id), scene.say.as_mut()?)));
        [("title".into(), &mut self.title)].into_iter().chain(captions).collect()
    }
}
