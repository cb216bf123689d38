//! The menu of lessons.

use lesson::{Library, chapters};
use stored::progress::Progress;
use text::{Message, msg};

#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    Lesson(&'static str),
    Sandbox,
}

pub struct CourseMenu {
    /// The first is the lesson to go on with, if one is left.
    pub entries: Vec<Entry>,
    pub index: usize,
    pub tally: Message,
}

#[derive(Clone)]
pub struct Entry {
    pub destination: Destination,
    pub chapter: Option<&'static str>,
    pub title: String,
    pub summary: String,
    pub is_finished: bool,
    /// How far it has got, if it is begun and not finished.
    pub place: Option<Message>,
}

impl CourseMenu {
    pub fn new(progress: &Progress, library: Library) -> Self {
        let language = library.language;
        let entry = |(chapter, slug): (&'static str, &'static String)| {
            let lesson = library.lesson(slug).ok()?.lesson;
            let stage = progress.lessons.get(slug).map_or(0, |record| lesson.next_stage(record));
            Some(Entry {
                destination: Destination::Lesson(slug),
                chapter: Some(chapter),
                is_finished: progress.is_finished(slug),
                place: (stage > 0).then(|| {
                    msg!("syllabus.stage", stage = stage + 1, count = lesson.stages.len())
                }),
                title: lesson.title,
                summary: lesson.summary,
            })
        };
        let slugs = chapters()
            .iter()
            .flat_map(|chapter| chapter.lessons.iter().map(|slug| (chapter.title(language), slug)));
        let lessons: Vec<Entry> = slugs.filter_map(entry).collect();

        let is_last = |entry: &Entry| matches!(entry.destination, Destination::Lesson(slug) if progress.last.as_deref() == Some(slug));
        let last = lessons.iter().position(is_last);
        let next = lessons
            .iter()
            .skip(last.unwrap_or(0))
            .chain(&lessons)
            .find(|entry| !entry.is_finished)
            .map(|entry| {
                let title = &entry.title;
                let title = if last.is_some() {
                    msg!("syllabus.continue", title)
                } else {
                    msg!("syllabus.start", title)
                };
                Entry { chapter: None, title: title.text(language), ..entry.clone() }
            });
        let sandbox = Entry {
            destination: Destination::Sandbox,
            chapter: None,
            title: msg!("syllabus.sandbox").text(language),
            summary: msg!("syllabus.sandbox-means").text(language),
            is_finished: false,
            place: None,
        };
        let done = lessons.iter().filter(|entry| entry.is_finished).count();
        let tally = msg!("syllabus.progress", done, count = lessons.len());
        Self {
            entries: next.into_iter().chain([sandbox]).chain(lessons).collect(),
            index: 0,
            tally,
        }
    }

    pub fn step(&mut self, by: isize) {
        self.index = self.index.saturating_add_signed(by).min(self.entries.len() - 1);
    }

    pub fn chosen(&self) -> Destination {
        self.entries[self.index].destination
    }
}
