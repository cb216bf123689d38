//! The top line, with the verdict and the clock, and the bottom line, with the keys.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph};

use super::health::Health;
use super::style::{ACCENT, BAD, GOOD, MARKED, STRONG, WAITING, badge, filled, ink};
use super::words::{Spans, plain, sentence, span, spread, width, wrap};
use crate::tui::app::App;
use crate::tui::keys::{self, Action, Binding};
use crate::tui::overlay::Overlay;
use lesson::{Lens, Phase};
use text::msg;

/// `0:42`, `1:02:03` or `3d 0:00:12`.
pub fn clock(elapsed: std::time::Duration) -> String {
    let all = elapsed.as_secs();
    match [all / 86_400, all / 3600 % 24, all / 60 % 60, all % 60] {
        [0, 0, minutes, seconds] => format!("{minutes}:{seconds:02}"),
        [0, hours, minutes, seconds] => format!("{hours}:{minutes:02}:{seconds:02}"),
        [days, hours, minutes, seconds] => format!("{days}d {hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A view's own keys, as many as fit.
pub fn legend(lens: Lens, columns: usize) -> Spans {
    let entry = |binding: &Binding| {
        Some(vec![
            span(binding.label().replace(' ', "/"), ink(ACCENT).patch(STRONG)),
            plain(format!(" {}", binding.hint?())),
        ])
    };
    let mut entries: Vec<Spans> = keys::of_view(lens).iter().filter_map(entry).collect();
    while width(&entries.join(&plain(" "))) > columns {
        entries.pop();
    }
    let roomy = entries.join(&plain("  "));
    if width(&roomy) <= columns { roomy } else { entries.join(&plain(" ")) }
}

pub fn header(frame: &mut Frame, area: Rect, app: &App) {
    let view = app.session.timeline.view();
    let step = match view.ahead {
        // The count would show when a drill strikes.
        _ if view.is_veiled => msg!("drill.failed", failed = view.meters().failures()),
        ahead if ahead == 0 || app.session.talk.is_some() => {
            msg!("header.step", step = view.position)
        }
        ahead => msg!("header.rewound", step = view.position, last = view.position + ahead),
    };
    let motion = if app.is_still() {
        span(format!(" {} ", msg!("header.paused")), MARKED)
    } else {
        plain("▶")
    };
    let right = [
        vec![motion, plain(format!(" {}  {}  ", app.pace.label(), clock(view.elapsed)))],
        sentence(&step, Style::new()),
    ];
    let right = [right.concat(), vec![plain(" ")]].concat();

    let mut verdict = Vec::new();
    if let Some(workload) = &app.scene.workload {
        verdict.push(match Health::of(workload, view) {
            _ if app.is_stale() => badge(format!("? {}", msg!("header.unknown")), BAD),
            Health::Converged => badge(format!("✓ {}", msg!("header.converged")), GOOD),
            Health::Converging => badge(format!("… {}", msg!("header.not-converged")), WAITING),
            Health::Stalled => badge(format!("! {}", msg!("header.stalled")), BAD),
        });
    }
    let name = app.scene.workload.as_ref().map(|own| {
        let namespace =
            Some(&own.key().namespace).filter(|own| ***own != app.session.environment.namespace);
        format!(
            "{}{}  ",
            own.key(),
            namespace.map(|namespace| format!(" -n {namespace}")).unwrap_or_default()
        )
    });
    let room = usize::from(area.width).saturating_sub(width(&right) + width(&verdict) + 1);
    let mut left = vec![
        span(" kubeloop  ", ink(ACCENT).patch(STRONG)),
        span(name.unwrap_or_default(), STRONG),
    ];
    if width(&left) > room {
        left[0] = plain(" ");
    }
    let left = [super::words::clip(left, room), verdict].concat();
    frame.render_widget(Line::from(spread(left, right, area.width.into())), area);
}

pub fn footer(frame: &mut Frame, area: Rect, app: &App) {
    if let Some(notice) = &app.notice {
        // It grows upwards over the panes, for as many lines as it needs.
        let lines = notice.text.lines().flat_map(|line| {
            wrap(vec![plain(" ")], vec![plain(line)], usize::from(area.width) - 1)
        });
        let lines: Vec<Line> = lines.take(6).collect();
        let area =
            Rect { y: area.bottom() - lines.len() as u16, height: lines.len() as u16, ..area };
        frame.render_widget(Clear, area);
        return frame.render_widget(
            Paragraph::new(lines).style(filled(if notice.is_error { BAD } else { Color::Blue })),
            area,
        );
    }
    let mut hints = hints(app);
    // The last hint leads to all the others, so it is the one that stays.
    while hints.len() > 1 && width(&hints.concat()) > usize::from(area.width) + 1 {
        hints.remove(hints.len() - 2);
    }
    frame.render_widget(Line::from(hints.concat()), area);
}

/// The keys that are of use just now, each with a word for what it does.
fn hints(app: &App) -> Vec<Spans> {
    let key = |label: &str, word: &dyn ToString| {
        vec![span(format!(" {label} "), ink(ACCENT).patch(STRONG)), plain(word.to_string() + " ")]
    };
    let hint = |binding: &Binding| {
        let word = if binding.does(Action::Pause) && app.pace.paused {
            msg!("hint-bar.run")
        } else {
            binding.hint?()
        };
        Some(key(&binding.label().replace(' ', "/"), &word))
    };
    match &app.overlay {
        Some(Overlay::Menu(_)) => vec![
            key("↑/↓", &msg!("hint-bar.choose")),
            key("Enter", &msg!("hint-bar.do")),
            key("Esc", &msg!("hint-bar.close")),
        ],
        Some(Overlay::Page { .. }) => vec![
            key("↑/↓ PgUp/PgDn Home/End", &msg!("hint-bar.scroll")),
            key("Esc", &msg!("hint-bar.close")),
        ],
        Some(Overlay::Why(_)) => vec![
            key("↑/↓", &msg!("hint-bar.choose")),
            key("Enter", &msg!("hint-bar.go-there")),
            key("Tab", &msg!("hint-bar.ask-another")),
            key("Esc", &msg!("hint-bar.close")),
        ],
        Some(Overlay::Syllabus(_)) => vec![
            key("↑/↓", &msg!("hint-bar.choose")),
            key("Enter", &msg!("hint-bar.open")),
            key("Esc", &msg!("hint-bar.close")),
            key("q", &msg!("key.quit")),
        ],
        Some(Overlay::Consent(_)) => {
            vec![key("y", &msg!("hint-bar.do")), key("Esc", &msg!("hint-bar.cancel"))]
        }
        Some(Overlay::Editor(_)) => keys::EDITOR.iter().filter_map(hint).collect(),
        None if app.prompt.is_open => {
            let suggests = app.prompt.text().is_empty() && app.suggestion().is_some();
            let tab = |binding: &Binding| {
                (suggests && binding.does(Action::Complete))
                    .then(|| key(&binding.label(), &msg!("hint-bar.suggest")))
            };
            keys::PROMPT.iter().filter_map(|binding| tab(binding).or(hint(binding))).collect()
        }
        None if app.session.talk.is_some() => {
            let clicker =
                [key("PgDn", &msg!("hint-bar.next")), key("PgUp", &msg!("hint-bar.previous"))];
            clicker.into_iter().chain(keys::MAIN.iter().filter_map(hint)).collect()
        }
        None if app.session.lesson.is_some() => {
            // A task names the action keys that it needs, so those give way first.
            let own =
                keys::LESSON.iter().filter(|binding| app.is_acting() || binding.does(Action::Text));
            let mut main: Vec<_> = keys::MAIN.iter().collect();
            let (first, last) =
                (main.iter().position(|binding| binding.does(Action::Pause)), main.len() - 1);
            main[..last].rotate_left(first.unwrap_or(0));
            let is_asking =
                app.session.lesson.as_ref().is_some_and(|attempt| attempt.phase == Phase::Predict);
            main.retain(|binding| !(is_asking && binding.actions().any(Action::moves_the_cluster)));
            let is_veiled = app.session.timeline.is_veiled;
            main.retain(|binding| {
                !(is_veiled && binding.actions().any(Action::gives_a_drill_away))
            });
            own.chain(main).filter_map(hint).collect()
        }
        None => {
            let is_offered =
                |action| app.remote.as_ref().is_none_or(|own| own.offers(action).is_ok());
            keys::MAIN.iter().filter(|own| own.actions().any(is_offered)).filter_map(hint).collect()
        }
    }
}
