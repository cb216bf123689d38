//! asciinema's format, version 2: a header, and then what is written to the terminal and when.

use std::fmt::Write;
use std::time::Duration;

use ratatui::style::{Color, Modifier, Style};
use serde_json::json;

use super::{Animation, rows, runs};

const MODIFIERS: [(Modifier, u8); 4] =
    [(Modifier::BOLD, 1), (Modifier::DIM, 2), (Modifier::ITALIC, 3), (Modifier::REVERSED, 7)];
const NAMED: [Color; 7] = [
    Color::Black,
    Color::Red,
    Color::Green,
    Color::Yellow,
    Color::Blue,
    Color::Magenta,
    Color::Cyan,
];

impl Animation {
    pub fn as_cast(&self) -> String {
        let area = self.0[0].0.area;
        let mut lines = vec![json!({ "version": 2, "width": area.width, "height": area.height })];
        let mut at = Duration::ZERO;
        for (index, (frame, stay)) in self.0.iter().enumerate() {
            let mut before =
                index.checked_sub(1).into_iter().flat_map(|previous| rows(&self.0[previous].0));
            let mut output = String::from(if index == 0 { "\x1b[?25l\x1b[2J" } else { "" });
            for (number, row) in
                (1..).zip(rows(frame)).filter(|(_, row)| before.next() != Some(row))
            {
                let _ = write!(output, "\x1b[{number};1H");
                output.extend(
                    runs(row, |_| false)
                        .into_iter()
                        .map(|run| format!("\x1b[{}m{}", codes(run.style), run.text)),
                );
            }
            lines.push(json!([at.as_millis() as f64 / 1000.0, "o", output]));
            at += *stay;
        }
        lines.push(json!([at.as_millis() as f64 / 1000.0, "o", "\x1b[0m\x1b[?25h"]));
        lines.iter().map(|line| format!("{line}\n")).collect()
    }
}

fn codes(style: Style) -> String {
    let colour = |colour: Option<Color>, base: usize| match colour? {
        Color::DarkGray => Some(format!(";{}", base + 60)),
        Color::White => Some(format!(";{}", base + 67)),
        Color::Indexed(index) => Some(format!(";{};5;{index}", base + 8)),
        named => Some(format!(";{}", base + NAMED.iter().position(|known| *known == named)?)),
    };
    let modifiers = MODIFIERS
        .iter()
        .filter(|(flag, _)| style.add_modifier.contains(*flag))
        .map(|(_, code)| format!(";{code}"));
    ["0".into()]
        .into_iter()
        .chain(modifiers)
        .chain(colour(style.fg, 30))
        .chain(colour(style.bg, 40))
        .collect()
}
