//! What the screen must show in a window of any size.

use proptest::prelude::*;
use proptest::sample::select;
use unicode_width::UnicodeWidthStr;

use super::seeded;
use super::viewer::Viewer;
use kubeloop_ui::Demo;
use text::msg;

const SMALLEST: (u16, u16) = (60, 20);

impl Viewer {
    /// Below the smallest size, the request for more room and nothing else. From there up, the
    /// header, panes with something in them, and the bottom line.
    #[track_caller]
    pub fn suits_its_window(&mut self) -> &mut Self {
        let ((width, height), (columns, rows), frame) = (self.size, SMALLEST, self.frame());
        let unwrapped = |text: &str| String::from_iter(text.split_whitespace());
        let request = self.text(msg!("screen.too-small", columns, rows, width, height));
        let (request, shown) = (unwrapped(&request), unwrapped(&frame));
        if width < columns || height < rows {
            let has_room = width >= 20 && height >= 8;
            // One column cannot hold a wide character.
            let is_begun = width == 1 || (!shown.is_empty() && request.starts_with(&shown));
            assert!(
                if has_room { shown == request } else { is_begun },
                "{width}x{height}\n{frame}"
            );
            return self;
        }
        let lines = Vec::from_iter(frame.lines());
        let (header, body, footer) = (lines[0], &lines[1..lines.len() - 1], lines[lines.len() - 1]);
        let clock = regex_lite::Regex::new(r" \d+(:\d\d){1,2} ").unwrap();
        let is_wide = |line: &&&str| line.trim().width() >= usize::from(columns);
        let has_words = |line: &&&str| line.contains(char::is_alphanumeric);
        // A term's meaning may lie over the header.
        let mut terms = self.app.language().sentences_under("term.");
        let explains_a_term = terms.any(|entry| {
            let meaning = unwrapped(entry.split_once(": ").unwrap_or_default().1);
            let start = String::from_iter(meaning.chars().take(8));
            !start.is_empty() && unwrapped(header).contains(&start)
        });
        assert!(
            clock.is_match(header) || explains_a_term,
            "no header at {width}x{height}\n{frame}"
        );
        // The prompt has no sides and a menu is centred, so not every line reaches the edge.
        assert!(
            body.iter().filter(is_wide).count() >= 4 && body.iter().filter(has_words).count() >= 2,
            "no panes at {width}x{height}\n{frame}"
        );
        assert!(!footer.is_empty(), "no bottom line at {width}x{height}\n{frame}");
        self
    }
}

/// Keys, each with a size. Most sizes are narrow, and some are too small.
fn moves(keys: &str) -> impl Strategy<Value = Vec<(char, (u16, u16))>> {
    let size =
        prop_oneof![(1..60_u16, 1..30_u16), (58..80_u16, 18..25_u16), (60..170_u16, 15..50_u16)];
    prop::collection::vec((select(Vec::from_iter(keys.chars())), size), 1..50)
}

#[test]
fn the_panes_appear_at_exactly_the_smallest_size() {
    Viewer::new(59, 20).suits_its_window().shows("needs 60x20, and this window is 59x20");
    Viewer::new(60, 19).suits_its_window().shows("needs 60x20, and this window is 60x19");
    Viewer::new(60, 20).suits_its_window().shows("converged").shows("wants 3");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_lesson_suits_any_window_after_any_keys(
        slug in select(&["who-comes-back", "journey-of-an-apply", "four-operators", "graceful-exit"][..]),
        moves in moves("\n\n\n123aartsxe .,>z:\t␛↓↑⇞"),
    ) {
        let mut viewer = Viewer::learning(slug);
        for (key, size) in moves {
            viewer.size = size;
            viewer.press(&key.to_string()).wait(1).suits_its_window();
        }
    }

    #[test]
    fn the_sandbox_suits_any_window_after_any_keys(
        demo in select(&[Demo::Web, Demo::Shop, Demo::Gardeners][..]),
        moves in moves("\nvvvzxc+-wydf? .,:\t␛␛↓↑⇞"),
    ) {
        let mut viewer = Viewer::of(demo, 80, 24);
        for (key, size) in moves {
            viewer.size = size;
            viewer.press(&key.to_string()).wait(1).suits_its_window();
        }
    }
}
