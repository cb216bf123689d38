//! `cat`

use super::inputs::Inputs;
use super::options::Options;
use crate::{Context, Next, Outcome, Read, then};

pub fn cat(cx: &mut Context, words: &[String]) -> Outcome {
    let mut inputs = Inputs::new(&Options::parse(cx, words, "")?.operands);
    then(move |cx| {
        Ok(match inputs.read(cx) {
            Read::Data(bytes) => {
                cx.print(bytes);
                Next::Again
            }
            Read::Pending => Next::Wait(None),
            Read::End => Next::Exit(inputs.has_failed.into()),
        })
    })
}
