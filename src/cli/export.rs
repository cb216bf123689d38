//! `kubeloop export`: a recording as a picture or an animation.

use anyhow::{Result, bail};
use clap::Args;
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::files::{earlier_if, open_recording, write};
use super::output::{note, say};
use crate::host::Readers;
use lesson::{Framing, Lens};
use stored::recording;
use text::{Message, msg};
use ui::{App, Options};

const SMALLEST: (u16, u16) = (60, 20);
const LARGEST: (u16, u16) = (300, 100);

#[derive(Args)]
pub struct Export {
    /// The recording
    file: String,
    /// What to write: a name that ends in .svg, or in .cast for asciinema
    output: String,
    /// Only this step, as a still picture
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "to"])]
    step: Option<u64>,
    /// The first step [default: 0]
    #[arg(long, value_name = "N")]
    from: Option<u64>,
    /// The last step [default: the last there is]
    #[arg(long, value_name = "N")]
    to: Option<u64>,
    /// Columns and rows
    #[arg(long, value_name = "WxH", default_value = "80x24", value_parser = size)]
    size: (u16, u16),
    /// owners, nodes, labels, map, controlPlane, timeline or beds
    #[arg(long, default_value = "owners", value_parser = |name: &str| Lens::deserialize(StrDeserializer::<Error>::new(name)))]
    view: Lens,
    /// Whose spec and status to show
    #[arg(long, value_name = "KIND/NAME")]
    select: Option<String>,
}

fn size(text: &str) -> Result<(u16, u16), Message> {
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    let fits = |(width, height): &(u16, u16)| {
        (SMALLEST.0..=LARGEST.0).contains(width) && (SMALLEST.1..=LARGEST.1).contains(height)
    };
    let [least, most] = [SMALLEST, LARGEST].map(|(width, height)| format!("{width}x{height}"));
    size.filter(fits).ok_or_else(|| msg!("export.size", least, most))
}

impl Export {
    pub fn run(&self, options: Options) -> Result<u8> {
        let language = options.library.language;
        let path = &self.output;
        let ending = self.output.rsplit('.').next().unwrap_or_default().to_lowercase();
        if ending != "svg" && ending != "cast" {
            bail!(msg!("export.ending", path));
        }
        let mut replay = open_recording(&self.file)?;
        if let Some(words) = &replay.divergence {
            note(words, language);
        }
        // An autosave, or a recording of format 1, has the values of its Secrets.
        if recording::has_secrets(&replay.timeline) {
            replay = recording::read(&self.file, &recording::write(&replay.timeline)?)?;
        }
        let last = replay.timeline.mark().step;
        let from = self.step.or(self.from).unwrap_or(0);
        let to = self.step.or(self.to).unwrap_or(last);
        if from > to || to > last {
            bail!(msg!("export.no-step", last));
        }
        let app = App::replaying(replay, from, options);
        let framing = Framing {
            view: self.view,
            select: self.select.clone().unwrap_or_default(),
            selector: None,
        };
        let animation = app.animation(&framing, self.size, to)?;
        let text = if ending == "svg" { animation.as_svg() } else { animation.as_cast() };
        write(path, &text, Readers::Anyone, language, |old| {
            earlier_if(
                old.contains("<g id=\"strip\">") || old.contains(r#""o","\u001b[?25l\u001b[2J"#),
            )
        })?;
        say(&msg!("export.written", path), language);
        Ok(0)
    }
}
