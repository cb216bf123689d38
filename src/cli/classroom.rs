//! `kubeloop progress` and `kubeloop grade`: handing homework in, and marking it.

use std::collections::BTreeSet;
use std::fs;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Result, bail};
use clap::{Args, Subcommand};

use super::files::{read_text, replace_own};
use super::output::{print, say};
use crate::host::{ProgressFile, home, open_lesson};
use crate::lesson::{Grade, HandIn, Poll, Source, built_in, chapters, polls};
use crate::shell::Stream;
use crate::text::{Message, msg};

/// How many of the most-missed predictions are listed.
const MOST_MISSED: usize = 10;
const BYTE_ORDER_MARK: &str = "\u{feff}";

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

#[derive(Args)]
pub struct Grading {
    /// Hand-ins, or folders of them
    #[arg(required = true)]
    files: Vec<String>,
    /// Where the CSV goes
    #[arg(long, short, value_name = "FILE", default_value = "grades.csv")]
    output: String,
    /// A lesson file of your own that was set as homework
    #[arg(long, value_name = "FILE")]
    lesson: Vec<String>,
}

fn read_hand_in(path: &str) -> Result<HandIn> {
    Ok(HandIn::read(&read_text(path)?).map_err(|words| msg!("scripted.in", path, words))?)
}

impl Progress {
    pub fn run(&self) -> Result<u8> {
        let mut own = ProgressFile::open(home());
        let words = match self {
            Progress::Export { name, .. } if name.trim().is_empty() => {
                bail!(msg!("hand-in.no-name"))
            }
            Progress::Export { .. } if own.progress.lessons.is_empty() => {
                bail!(own.warning.unwrap_or(msg!("hand-in.nothing")))
            }
            Progress::Export { name, file } => {
                let plain = String::from_iter(
                    name.trim()
                        .chars()
                        .take(60)
                        .map(|own| if own.is_alphanumeric() { own } else { '_' }),
                );
                let path = file.clone().unwrap_or(format!("{plain}.kubeloop.json"));
                let is_mine = |text: &str| {
                    HandIn::read(text).is_ok_and(|earlier| earlier.name == name.trim())
                };
                replace_own(&path, &HandIn::new(name.trim(), &own.progress).write(), is_mine)?;
                msg!(
                    "hand-in.written",
                    path,
                    count = own.progress.lessons.values().filter(|own| own.finished).count()
                )
            }
            Progress::Import { file } => {
                let hand_in = read_hand_in(file)?;
                own.import(&hand_in.lessons);
                msg!("hand-in.merged", path = file, count = hand_in.lessons.len())
            }
        };
        if let Some(warning) = own.warning {
            bail!(warning);
        }
        say(&words);
        Ok(0)
    }
}

impl Grading {
    pub fn run(&self) -> Result<u8> {
        let own = self.lesson.iter().map(|path| Some((super::lesson::open(path)?.slug, path)));
        let Some(own) = own.collect::<Option<Vec<_>>>() else { return Ok(2) };
        // Only a slug is looked up: a hand-in must not name a file for us to read.
        let open = |slug: &str| -> Option<Source> {
            let path = own.iter().find(|(known, _)| known == slug).map(|(_, path)| path.as_str());
            open_lesson(path.or(built_in(slug).map(|_| slug))?).ok()
        };
        let paths = Vec::from_iter(self.files.iter().flat_map(|own| files_in(own)));
        let mut hand_ins = Vec::new();
        for path in &paths {
            match read_hand_in(path) {
                Ok(hand_in) => hand_ins.push((path.as_str(), hand_in)),
                Err(error) => print(Stream::Err, &format!("{error:#}\n")),
            }
        }
        if hand_ins.is_empty() {
            bail!(msg!("grade.none"));
        }
        hand_ins.sort_by(|(_, a), (_, b)| a.name.cmp(&b.name));
        let taken = BTreeSet::from_iter(hand_ins.iter().flat_map(|(_, own)| own.lessons.keys()));
        let mut slugs = Vec::from_iter(taken);
        slugs.sort_by_key(|slug| {
            chapters()
                .iter()
                .flat_map(|own| &own.lessons)
                .position(|own| own == *slug)
                .unwrap_or(usize::MAX)
        });

        let grades = side_by_side(&hand_ins, |(_, own)| {
            Vec::from_iter(
                slugs
                    .iter()
                    .map(|slug| own.lessons.get(*slug).map(|record| record.grade(|| open(slug)))),
            )
        });
        replace_own(&self.output, &spreadsheet(&slugs, &hand_ins, &grades)?, |text| {
            text.trim_start_matches(BYTE_ORDER_MARK).starts_with("name,file,passed,")
        })?;
        say(&msg!("grade.written", path = self.output, count = hand_ins.len()));

        name_copies(&hand_ins);
        let records = |slug: &str| {
            Vec::from_iter(hand_ins.iter().filter_map(|(_, own)| own.lessons.get(slug)))
        };
        most_missed(
            slugs
                .iter()
                .filter_map(|slug| Some(polls(&open(slug)?, &records(slug))))
                .flatten()
                .collect(),
        );
        Ok(u8::from(hand_ins.len() < paths.len()))
    }
}

fn files_in(path: &str) -> Vec<String> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.into()] };
    let visible =
        entries.flatten().filter(|own| !own.file_name().to_string_lossy().starts_with('.'));
    let paths = visible
        .map(|own| own.path())
        .filter(|own| own.is_file() && own.extension().is_none_or(|end| end != "csv"));
    Vec::from_iter(BTreeSet::from_iter(paths.map(|own| own.display().to_string())))
}

/// On as many threads as there are cores, with the results in order.
fn side_by_side<T: Sync, R: Send + Sync>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let results: Vec<OnceLock<R>> = items.iter().map(|_| OnceLock::new()).collect();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { break };
                    results[index].get_or_init(|| work(item));
                }
            });
        }
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// A row for each hand-in, and a column for each lesson.
fn spreadsheet(
    slugs: &[&String],
    hand_ins: &[(&str, HandIn)],
    grades: &[Vec<Option<Grade>>],
) -> Result<String> {
    let mut table = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    let headings =
        ["name", "file", "passed"].into_iter().chain(slugs.iter().map(|slug| slug.as_str()));
    table.write_record(headings.map(as_text))?;
    for ((path, hand_in), grades) in hand_ins.iter().zip(grades) {
        let passed =
            grades.iter().filter(|own| matches!(own, Some(Grade::Passed | Grade::Helped))).count();
        let mut row = vec![as_text(&hand_in.name), as_text(path), passed.to_string()];
        row.extend(
            grades.iter().map(|own| own.map(|own| words(own).to_string()).unwrap_or_default()),
        );
        table.write_record(row)?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

/// A spreadsheet would take a cell that starts so for a formula.
fn as_text(cell: &str) -> String {
    let cell = crate::text::printable(cell).replace(['\n', '\t'], " ");
    if cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{cell}")
    } else {
        cell
    }
}

fn words(grade: Grade) -> Message {
    match grade {
        Grade::Passed => msg!("grade.passed"),
        Grade::Helped => msg!("grade.helped"),
        Grade::Partly(done, count) => msg!("grade.partly", done, count),
        Grade::Unverified => msg!("grade.unverified"),
        Grade::Failed => msg!("grade.failed"),
    }
}

fn name_copies(hand_ins: &[(&str, HandIn)]) {
    for (index, (_, one)) in hand_ins.iter().enumerate() {
        let twin = hand_ins[..index]
            .iter()
            .find(|(_, other)| other.name != one.name && other.shares_a_run_with(one));
        if let Some((_, other)) = twin {
            say(&msg!("grade.same", one = one.name, other = other.name));
        }
    }
}

fn most_missed(mut polls: Vec<Poll>) {
    polls.retain(|poll| poll.missed > 0);
    polls.sort_by_key(|poll| (std::cmp::Reverse(poll.missed), poll.answered));
    let line = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ").replace("**", "");
    say(&if polls.is_empty() { msg!("grade.none-missed") } else { msg!("grade.most-missed") });
    for Poll { slug, question, answered, missed, favourite } in polls.iter().take(MOST_MISSED) {
        say(&msg!("grade.missed", missed, answered, slug, question = line(question)));
        if let Some(text) = favourite {
            say(&msg!("grade.favourite", text = line(text)));
        }
    }
}
