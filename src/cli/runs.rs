//! `kubeloop runs` and `--resume`: the sandbox's saved runs.

use std::io::Write;
use std::num::NonZeroUsize;

use anyhow::Result;
use tabwriter::TabWriter;

use super::files::open_recording;
use super::output::{print, say};
use crate::host::home;
use crate::host::runs::{SavedRun, saved_runs};
use api::time::{human_duration, seconds};
use shell::Stream;
use stored::recording::{Replay, Summary};
use text::{Language, Message, msg};

fn all() -> Result<Vec<SavedRun>, Message> {
    let runs = home().map(|home| saved_runs(&home));
    runs.filter(|runs| !runs.is_empty()).ok_or(msg!("recording.none"))
}

/// `number` is its place in the list.
pub fn open(number: NonZeroUsize) -> Result<Replay> {
    let runs = all()?;
    let run = runs.get(number.get() - 1).ok_or(msg!("runs.no-such", count = runs.len()))?;
    let replay = open_recording(&run.path.display().to_string())?;
    run.touch();
    Ok(replay)
}

pub fn list(language: Language) -> Result<u8> {
    let mut table = TabWriter::new(Vec::new()).padding(3);
    writeln!(table, "{}", msg!("runs.headings").text(language))?;
    for (number, run) in (1..).zip(all()?) {
        let ago = human_duration(run.left.elapsed().unwrap_or_default());
        let left = if run.is_open { msg!("runs.open") } else { msg!("runs.ago", ago) };
        let about = run
            .summary()
            .map_or(format!("\t\t{}", msg!("runs.unreadable").text(language)), |summary| {
                cells(summary, language)
            });
        writeln!(table, "{number}\t{}\t{about}", left.text(language))?;
    }
    print(Stream::Out, &String::from_utf8(table.into_inner()?)?);
    say(&msg!("runs.how"), language);
    Ok(0)
}

fn cells(
    Summary { steps, seconds: length, workloads, names }: Summary,
    language: Language,
) -> String {
    let (more, names) = (workloads.saturating_sub(names.len()), names.join(", "));
    let names = if more > 0 { msg!("runs.more", names, more).text(language) } else { names };
    format!("{}\t{steps}\t{names}", human_duration(seconds(length as i64)))
}
