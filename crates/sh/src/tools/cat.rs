//! `cat` and `tee`, which copy their input.

use std::task::Poll;

use super::inputs::{Event, Flow, Inputs};
use super::options::Options;
use crate::{Context, Next, Outcome, then};

pub fn cat(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "n/number u")?;
    let (is_numbered, mut count) = (options.has("n"), 0_u64);
    let copy = move |cx: &mut Context, event: Event| {
        if let Event::Data(bytes) = event {
            if is_numbered {
                count += 1;
                cx.print(format!("{count:6}\t"));
            }
            cx.print(bytes);
            if is_numbered && !bytes.ends_with(b"\n") {
                cx.print(cx.either("\n", ""));
            }
        }
        Ok(Flow::Continue)
    };
    let inputs = Inputs::new(&options.operands);
    if is_numbered { inputs.lines(copy) } else { inputs.blocks(copy) }
}

pub fn tee(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "a/append")?;
    let (mut files, mut opened, mut status) = (Vec::new(), 0, 0);
    then(move |cx| {
        for path in &options.operands[opened..] {
            match cx.open(path, options.has("a")) {
                Poll::Pending => return Ok(Next::Wait(None)),
                Poll::Ready(Ok(file)) => files.push(file),
                Poll::Ready(Err(error)) => {
                    status = cx.report(cx.file_failure(error, format!("tee: {path}"), 1));
                }
            }
            opened += 1;
        }
        let files = files.clone();
        Inputs::new(&[]).blocks(move |cx, event| {
            match event {
                Event::Data(bytes) => {
                    cx.print(bytes);
                    files.iter().for_each(|file| cx.write(file.clone(), bytes));
                }
                Event::End(_) => return Ok(Flow::Return(Next::Exit(status))),
                _ => {}
            }
            Ok(Flow::Continue)
        })
    })
}
