//! `date`, always in UTC.

use jiff::fmt::strtime::{BrokenDownTime, Config, PosixCustom};
use jiff::{Timestamp, civil::DateTime, tz::TimeZone};

use super::inputs::{check_length, error};
use super::options::Options;
use crate::{Context, Failure, Next, Outcome};

/// The most that one conversion prints.
const WIDEST: usize = 255;

pub fn date(cx: &mut Context, words: &[String]) -> Outcome {
    // The value of `-I` is optional, so it is always attached.
    let spell_out = |word: &String| match word.split_once('I') {
        Some(("-", unit)) => vec![format!("--iso-8601={unit}")],
        Some(("-u", unit)) => vec!["-u".into(), format!("--iso-8601={unit}")],
        _ => vec![word.clone()],
    };
    let words = Vec::from_iter(words.iter().flat_map(spell_out));
    let known = "u/utc/universal R/rfc-email/rfc-2822 iso-8601 rfc-3339= d/date=";
    let options = Options::parse(cx, &words, known)?;
    let format = format(cx, &options)?;
    check_length(cx, format.matches('%').count() * WIDEST)?;
    let time = match options.get("d") {
        None | Some("now") => Timestamp::from_millisecond(cx.now().as_millis() as i64).ok(),
        Some(text) if let Some(seconds) = text.strip_prefix('@') => {
            seconds.parse().ok().and_then(|seconds| Timestamp::from_second(seconds).ok())
        }
        Some(text) => {
            let plain = || TimeZone::UTC.to_timestamp(text.parse::<DateTime>()?);
            let time = text.parse().or_else(|_| plain());
            Some(time.map_err(|_| Failure::not_simulated(format!("date -d '{text}'")))?)
        }
    };
    let invalid = format!("invalid date '{}'", options.get("d").unwrap_or_default());
    let time = time.ok_or_else(|| error(cx, &invalid, &invalid, 1))?.to_zoned(TimeZone::UTC);
    let config = Config::new().custom(PosixCustom::new());
    let text = BrokenDownTime::from(&time).to_string_with_config(&config, format);
    cx.say(text.map_err(|_| Failure::not_simulated(format!("date +{format}")))?);
    Ok(Next::Exit(0))
}

fn format<'a>(cx: &Context, options: &'a Options) -> Result<&'a str, Failure> {
    let is = |unit: &str, full: &str| full.starts_with(unit);
    Ok(match (&options.operands[..], options.get("iso-8601"), options.get("rfc-3339")) {
        ([format], ..) if let Some(format) = format.strip_prefix('+') => format,
        ([format, extra, ..], ..) if format.starts_with('+') => {
            return Err(error(cx, "extra operand", format!("extra operand '{extra}'"), 1));
        }
        ([operand, ..], ..) => return Err(Failure::not_simulated(format!("date {operand}"))),
        (_, Some(unit), _) | (_, _, Some(unit)) if is(unit, "date") => "%F",
        (_, Some(unit), _) if is(unit, "hours") => "%FT%H%:z",
        (_, Some(unit), _) if is(unit, "minutes") => "%FT%R%:z",
        (_, Some(unit), _) if is(unit, "seconds") => "%FT%T%:z",
        (_, Some("ns"), _) => "%FT%T,%N%:z",
        (_, _, Some(unit)) if is(unit, "seconds") => "%F %T%:z",
        (_, _, Some("ns")) => "%F %T.%N%:z",
        (_, Some(unit), _) | (_, _, Some(unit)) => {
            let invalid = format!("invalid argument '{unit}'");
            return Err(error(cx, &invalid, &invalid, 1));
        }
        _ if options.has("R") => "%a, %d %b %Y %T %z",
        _ => "%a %b %e %T UTC %Y",
    })
}
