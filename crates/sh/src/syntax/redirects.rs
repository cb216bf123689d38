//! Parsing redirections and here-documents.

use super::parser::{Parsed, Parser};
use super::{Part, Problem, Redirect, Word, plain_text};

const SIGNS: [&str; 11] = ["<<<", "<<-", "<<", "<(", ">(", "<&", ">&", ">>", ">|", "<", ">"];

fn quoted(text: impl Into<String>) -> Part {
    Part::Text { text: text.into(), quoted: true }
}

impl Parser<'_> {
    /// Says whether there was one.
    pub(super) fn redirect(&mut self, redirects: &mut Vec<Redirect>) -> Parsed<bool> {
        self.skip_blanks();
        let (start, digits) = (self.at, self.take_while(|letter| letter.is_ascii_digit()));
        // To Debian's `sh`, `&>` starts a background job.
        let mut is_both =
            digits.is_empty() && !self.is_dash() && self.rest().starts_with("&>") && self.eat("&");
        let Some(sign) = SIGNS.into_iter().find(|sign| self.eat(sign)) else {
            self.at = start;
            return Ok(false);
        };
        let descriptor = match (digits, sign) {
            (_, "<(" | ">(") if self.is_dash() => {
                return self.fail(Problem::Unexpected("(".into()));
            }
            (_, "<(" | ">(") => return self.fail(Problem::NotSimulated("<(...)")),
            (_, "<<<") if !self.dialect.is_like_bash() => {
                return self.fail(Problem::Unexpected(sign.into()));
            }
            ("" | "0", _) if sign.starts_with('<') && sign != "<&" => 0,
            ("" | "1", _) if sign.starts_with('>') => 1,
            ("2", _) if sign.starts_with('>') => 2,
            _ => return self.fail(Problem::NotSimulated("3>")),
        };
        let Some(mut word) = self.word()? else { return self.fail(Problem::NoFile) };
        redirects.push(match (sign, plain_text(&word)) {
            ("<<<", _) => {
                word.push(quoted("\n"));
                Redirect::Text(word)
            }
            ("<<" | "<<-", _) => Redirect::Text(self.here_document(&word, sign == "<<-")?),
            ("<", _) => Redirect::From(word),
            (">&", Some("1")) => Redirect::Join { descriptor, with: 1 },
            (">&", Some("2")) => Redirect::Join { descriptor, with: 2 },
            (">&", Some("-")) => {
                Redirect::To { descriptor, path: vec![quoted("/dev/null")], appends: true }
            }
            (">&", Some(path))
                if digits.is_empty() && !self.is_dash() && path.parse::<u32>().is_err() =>
            {
                is_both = true;
                Redirect::To { descriptor, path: word, appends: false }
            }
            (">&", _) => return self.fail(Problem::NotSimulated(">&3")),
            _ => Redirect::To { descriptor, path: word, appends: sign == ">>" },
        });
        redirects.extend(is_both.then_some(Redirect::Join { descriptor: 2, with: 1 }));
        Ok(true)
    }

    fn here_document(&mut self, delimiter: &Word, strips_tabs: bool) -> Parsed<Word> {
        let text_of = |part: &Part| match part {
            Part::Text { text, .. } => text.clone(),
            _ => String::new(),
        };
        let end = String::from_iter(delimiter.iter().map(text_of));
        let next_line = || self.rest().find('\n').map_or(self.end, |newline| self.at + newline + 1);
        let start = self.after_documents.unwrap_or_else(next_line);
        let (mut body, mut after) = (String::new(), start);
        let mut lines = self.from(start).split_inclusive('\n');
        loop {
            let line = match lines.next() {
                Some(line) => line,
                None if self.is_all => break,
                None => return self.fail(Problem::Unclosed(end)),
            };
            after += line.len();
            if (if strips_tabs { line.trim() } else { line.trim_end() }) == end {
                break;
            }
            body += if strips_tabs { line.trim_start_matches('\t') } else { line };
        }
        self.after_documents = Some(after);
        if delimiter.iter().any(|part| matches!(part, Part::Text { quoted: true, .. })) {
            return Ok(vec![quoted(body)]);
        }
        let mut word = Word::new();
        match Parser::new(&body, self.dialect, self.depth).interpolate(&mut word, None) {
            Ok(()) => Ok(word),
            // The document is over, so more lines would not mend it.
            Err(error) if error.is_unfinished() => self.fail(Problem::BadSubstitution),
            Err(error) => self.fail(error.problem),
        }
    }
}
