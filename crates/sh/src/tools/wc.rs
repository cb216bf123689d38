//! `wc`

use super::inputs::{Event, Flow, Inputs};
use super::options::Options;
use crate::{Context, Outcome};

/// In the order in which they are printed.
const COLUMNS: [&str; 4] = ["l", "w", "m", "c"];

pub fn wc(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "l/lines w/words m/chars c/bytes")?;
    let asked = COLUMNS.map(|name| options.has(name) || options.given.is_empty() && name != "m");
    let is_one_column = asked.iter().filter(|is_asked| **is_asked).count() == 1;
    let files = options.operands.len();
    let width = match is_one_column && files <= 1 {
        true => 0,
        false if cx.either(true, false) => 9,
        false if files == 0 || options.operands.contains(&"-".into()) => 7,
        false => {
            let size = |path: &String| cx.entry(path, true).map_or(0, |it| it.content().len());
            options.operands.iter().map(size).sum::<usize>().to_string().len()
        }
    };
    let print = move |cx: &mut Context, counts: [u64; 4], name: &str| {
        let shown = counts.iter().zip(asked).filter(|(_, is_asked)| *is_asked);
        let mut columns = Vec::from_iter(shown.map(|(count, _)| format!("{count:width$}")));
        columns.extend((files > 0).then(|| name.into()));
        cx.say(columns.join(" "));
    };
    let (mut counts, mut totals, mut is_in_word) = ([0; 4], [0; 4], false);
    Inputs::new(&options.operands).blocks(move |cx, event| {
        match event {
            Event::Open(_) => (counts, is_in_word) = ([0; 4], false),
            Event::Data(bytes) => {
                for &byte in bytes {
                    let was_in_word =
                        std::mem::replace(&mut is_in_word, !byte.is_ascii_whitespace());
                    counts[0] += u64::from(byte == b'\n');
                    counts[1] += u64::from(is_in_word && !was_in_word);
                    counts[2] += u64::from(byte & 0xc0 != 0x80);
                    counts[3] += 1;
                }
            }
            Event::Close(path) => {
                print(cx, counts, path);
                totals = std::array::from_fn(|column| totals[column] + counts[column]);
            }
            Event::End(_) if files > 1 => print(cx, totals, "total"),
            Event::End(_) => {}
        }
        Ok(Flow::Continue)
    })
}
