//! `tail`

use std::time::Duration;

use super::head::{Count, Titles, parse};
use super::inputs::{Event, Flow, Inputs, error};
use super::parse_seconds;
use crate::table::Descriptor;
use crate::{Context, Next, Outcome, Usage, then};

const POLL: Duration = Duration::from_secs(1);

pub fn tail(cx: &mut Context, words: &[String]) -> Outcome {
    let options = parse(cx, words, "n/lines= c/bytes= q/quiet v/verbose f/follow F retry")?;
    let (count, mut titles) = (Count::new(cx, &options)?, Titles::new(&options));
    let follows = options.has("f") || options.has("F");
    let waits_for_files = options.has("F") || follows && options.has("retry");
    // Each file with its length, if it could be read.
    let mut files = Vec::from_iter(options.operands.iter().map(|path| (path.clone(), None)));
    let (mut skipped, mut held, mut length, mut has_opened) = (count, Vec::new(), 0_usize, false);
    Inputs::new(&options.operands).blocks(move |cx, event| {
        match event {
            // It looks for the end of a line that has none, until it runs out of memory.
            Event::Open("/dev/zero") if !count.is_of_bytes => {
                cx.set_usage(Usage { millicores: 0, bytes: i64::MAX });
                return sleep_for_good().map(Flow::Return);
            }
            Event::Open(path) => {
                titles.show(cx, path);
                (skipped.number, length, has_opened) = (count.number.saturating_sub(1), 0, true);
            }
            Event::Data(bytes) => {
                length = length.saturating_add(bytes.len());
                match count.sign {
                    Some('+') => cx.print(&bytes[skipped.take_first(bytes)..]),
                    _ => drop(count.keep_last(cx, &mut held, bytes)?),
                }
            }
            Event::Close(path) => {
                cx.print(std::mem::take(&mut held));
                files.iter_mut().filter(|it| it.0 == path).for_each(|it| it.1 = Some(length));
            }
            Event::End(_) if !has_opened && !waits_for_files && cx.either(true, follows) => {
                return Err(error(cx, "no files", "no files remaining", 1));
            }
            // GNU's does not follow a pipe.
            Event::End(_) if files.is_empty() && cx.either(false, reads_a_pipe(cx)) => {}
            Event::End(_) if follows => {
                files.retain(|(path, length)| {
                    (waits_for_files || length.is_some())
                        && path != "-"
                        && !path.starts_with("/dev/")
                });
                return follow(files.clone(), titles.clone()).map(Flow::Return);
            }
            Event::End(_) => {}
        }
        Ok(Flow::Continue)
    })
}

fn reads_a_pipe(cx: &Context) -> bool {
    matches!(cx.process().streams[0], Descriptor::From(_))
}

fn sleep_for_good() -> Outcome {
    then(|cx| Ok(Next::Sleep(cx.now() + parse_seconds("infinity").unwrap_or(POLL))))
}

fn follow(mut files: Vec<(String, Option<usize>)>, mut titles: Titles) -> Outcome {
    if files.is_empty() {
        return sleep_for_good();
    }
    then(move |cx| {
        for (path, known) in &mut files {
            let Ok(entry) = cx.entry(path, true) else { continue };
            let content = entry.content();
            let start = match known.replace(content.len()) {
                Some(length) if length <= content.len() => length,
                Some(_) => {
                    cx.print_error(cx.either("".into(), format!("tail: {path}: file truncated\n")));
                    0
                }
                None => {
                    cx.warn(cx.either(
                        format!("tail: {path} has appeared; following end of new file"),
                        format!("tail: '{path}' has appeared;  following new file"),
                    ));
                    0
                }
            };
            if start < content.len() {
                titles.show(cx, path);
                cx.print(&content[start..]);
            }
        }
        Ok(Next::Sleep(cx.now() + POLL))
    })
}
