//! `base64`, `md5sum` and `sha256sum`.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use sha2::Digest;

use super::inputs::{Event, Flow, Inputs, State, error};
use super::options::Options;
use crate::{Context, Outcome};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub fn base64(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "d/decode w/wrap= i/ignore-garbage")?;
    let inputs = Inputs::new(&options.operands);
    if options.has("d") {
        return decode(inputs, cx.either(true, options.has("i")));
    }
    let width = options.get("w").unwrap_or("76");
    let width: u64 = width.parse().map_err(|_| {
        error(cx, format!("invalid number '{width}'"), format!("invalid wrap size: '{width}'"), 1)
    })?;
    let (mut held, mut column) = (Vec::new(), 0);
    inputs.blocks(move |cx, event| {
        let length = match event {
            Event::Data(bytes) => {
                held.extend(bytes);
                held.len() / 3 * 3
            }
            _ => held.len(),
        };
        let mut printed = Vec::new();
        for letter in BASE64.encode(held.drain(..length)).bytes() {
            printed.push(letter);
            column += 1;
            if column == width {
                printed.push(b'\n');
                column = 0;
            }
        }
        printed
            .extend((matches!(event, Event::End(_)) && width > 0 && column > 0).then_some(b'\n'));
        cx.print(printed);
        Ok(Flow::Continue)
    })
}

fn decode(inputs: Inputs, skips_garbage: bool) -> Outcome {
    let mut group = Vec::new();
    inputs.blocks(move |cx, event| {
        let (mut printed, mut is_valid) = (Vec::new(), true);
        let bytes = if let Event::Data(bytes) = event { bytes } else { &[] };
        for &byte in bytes {
            if byte.is_ascii_alphanumeric() || b"+/=".contains(&byte) {
                group.push(byte);
            } else {
                is_valid = byte == b'\n' || skips_garbage;
            }
            if group.len() == 4 {
                let decoded = BASE64.decode(group.drain(..));
                is_valid = decoded.map(|bytes| printed.extend(bytes)).is_ok();
            }
            if !is_valid {
                break;
            }
        }
        is_valid &= group.is_empty() || !matches!(event, Event::End(_));
        // Only GNU's prints what it can of a group that is cut short.
        if !is_valid && cx.either(false, true) {
            printed.extend(BASE64.decode(&group).unwrap_or_default());
        }
        cx.print(printed);
        if is_valid {
            Ok(Flow::Continue)
        } else {
            Err(error(cx, "truncated input", "invalid input", 1))
        }
    })
}

pub fn checksum<Hasher: Digest + State>(cx: &mut Context, words: &[String]) -> Outcome {
    let mut hasher = Hasher::new();
    Inputs::new(&Options::parse(cx, words, "")?.operands).blocks(move |cx, event| {
        match event {
            Event::Data(bytes) => {
                cx.spend(bytes.len() >> 8);
                hasher.update(bytes);
            }
            Event::Close(path) => {
                let sum = std::mem::replace(&mut hasher, Hasher::new()).finalize();
                let digits = String::from_iter(sum.iter().map(|byte| format!("{byte:02x}")));
                cx.say(format_args!("{digits}  {path}"));
            }
            _ => {}
        }
        Ok(Flow::Continue)
    })
}
