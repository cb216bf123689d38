//! Parsing lists, pipelines and commands.

use super::parser::{Parsed, Parser, SEPARATORS};
use super::{Command, Item, Node, Part, Problem, Redirect, Simple, Word, is_name, plain_text};

/// Each of these ends the list before it.
const CLOSERS: [&str; 8] = ["then", "elif", "else", "fi", "do", "done", "esac", "}"];

fn list_of(mut items: Vec<Item>) -> Node {
    if items.len() == 1 { items.remove(0).command } else { Command::List(items).into() }
}

impl Parser<'_> {
    pub(super) fn list(&mut self) -> Parsed<Node> {
        let mut items = Vec::new();
        loop {
            self.skip_lines();
            let rest = self.rest();
            let is_closed = rest.is_empty() || rest.starts_with(')') || rest.starts_with(";;");
            if is_closed || CLOSERS.contains(&self.peek_word()) {
                return Ok(list_of(items));
            }
            let chain = self.chain()?;
            if self.eat("&") {
                let command = Command::Background(list_of(chain)).into();
                items.push(Item { after_success: None, command });
                continue;
            }
            items.extend(chain);
            let is_last = self.rest().starts_with([')', '\n']) || self.rest().starts_with(";;");
            let is_closed = self.rest().is_empty() || CLOSERS.contains(&self.peek_word());
            if !is_last && !is_closed && !self.eat(";") {
                return self.unexpected("");
            }
        }
    }

    /// A list that has something in it, and ends with one of the keywords or signs of `wanted`.
    fn body(&mut self, wanted: &str) -> Parsed<Node> {
        let list = self.list()?;
        let is_empty = matches!(&*list, Command::List(items) if items.is_empty());
        if is_empty { self.unexpected(wanted) } else { Ok(list) }
    }

    fn body_until(&mut self, keyword: &str) -> Parsed<Node> {
        let body = self.body(keyword)?;
        self.expect_keyword(keyword).map(|()| body)
    }

    /// Pipelines joined by `&&` and `||`.
    fn chain(&mut self) -> Parsed<Vec<Item>> {
        let (mut items, mut after_success) = (Vec::new(), None);
        loop {
            items.push(Item { after_success, command: self.pipeline()? });
            after_success = match () {
                _ if self.eat("&&") => Some(true),
                _ if self.eat("||") => Some(false),
                _ => return Ok(items),
            };
            self.skip_lines();
        }
    }

    fn pipeline(&mut self) -> Parsed<Node> {
        let is_negated = self.eat_keyword("!");
        let mut stages = vec![self.command()?];
        while !self.rest().starts_with("||") && self.eat("|") {
            self.skip_lines();
            stages.push(self.command()?);
        }
        let pipeline =
            if stages.len() == 1 { stages.remove(0) } else { Command::Pipeline(stages).into() };
        Ok(if is_negated { Command::Not(pipeline).into() } else { pipeline })
    }

    fn command(&mut self) -> Parsed<Node> {
        self.skip_blanks();
        let Some(command) = self.nested(Self::compound)? else { return self.simple() };
        let mut redirects = Vec::new();
        while self.redirect(&mut redirects)? {}
        Ok(if redirects.is_empty() {
            command
        } else {
            Command::Redirected(command, redirects).into()
        })
    }

    fn compound(&mut self) -> Parsed<Option<Node>> {
        let word = self.peek_word();
        let command = match () {
            _ if self.rest().starts_with("((") => {
                return self.fail(Problem::NotSimulated("((...))"));
            }
            _ if self.eat("(") => {
                let body = self.body(")")?;
                if self.eat(")") { Command::Subshell(body) } else { return self.unexpected(")") }
            }
            _ if self.eat_keyword("{") => return self.body_until("}").map(Some),
            _ if self.eat_keyword("if") => self.if_clause()?,
            _ if self.eat_keyword("while") || self.eat_keyword("until") => {
                let test = self.body_until("do")?;
                let condition = if word == "until" { Command::Not(test).into() } else { test };
                Command::While { condition, body: self.body_until("done")? }
            }
            _ if self.eat_keyword("for") => self.for_clause()?,
            _ if self.eat_keyword("case") => self.case_clause()?,
            _ if self.eat_keyword("function") => self.function()?,
            _ if is_name(word) && self.rest()[word.len()..].trim_start().starts_with("()") => {
                self.function()?
            }
            _ if CLOSERS.contains(&word) => return self.unexpected(""),
            _ => return Ok(None),
        };
        Ok(Some(command.into()))
    }

    fn if_clause(&mut self) -> Parsed<Command> {
        let (condition, then) = (self.body_until("then")?, self.body("fi")?);
        let otherwise = match () {
            _ if self.eat_keyword("elif") => Some(self.nested(Self::if_clause)?.into()),
            _ if self.eat_keyword("else") => Some(self.body_until("fi")?),
            _ => self.expect_keyword("fi").map(|()| None)?,
        };
        Ok(Command::If { condition, then, otherwise })
    }

    fn name(&mut self, wanted: &str) -> Parsed<String> {
        self.skip_blanks();
        let name = self.peek_word();
        if is_name(name) && self.eat(name) { Ok(name.into()) } else { self.unexpected(wanted) }
    }

    fn for_clause(&mut self) -> Parsed<Command> {
        if self.rest().trim_start().starts_with("((") {
            return self.fail(Problem::NotSimulated("for ((...))"));
        }
        let name = self.name("do")?;
        self.skip_lines();
        let mut words = Vec::new();
        if self.eat_keyword("in") {
            while let Some(word) = self.word()? {
                words.push(word);
            }
        } else {
            words.push(vec![Part::Parameter { name: "@".into(), operation: None, quoted: true }]);
        }
        self.eat(";");
        self.expect_keyword("do")?;
        Ok(Command::For { name, words, body: self.body_until("done")? })
    }

    fn case_clause(&mut self) -> Parsed<Command> {
        let Some(word) = self.word()? else { return self.unexpected("in") };
        self.expect_keyword("in")?;
        let mut arms = Vec::new();
        loop {
            self.skip_lines();
            if self.eat_keyword("esac") {
                return Ok(Command::Case { word, arms });
            }
            self.eat("(");
            let mut patterns = Vec::new();
            while patterns.is_empty() || self.eat("|") {
                let Some(pattern) = self.word()? else { return self.unexpected("esac") };
                patterns.push(pattern);
                self.skip_blanks();
            }
            if !self.eat(")") {
                return self.unexpected(")");
            }
            arms.push((patterns, self.list()?));
            if !self.eat(";;") {
                return self.expect_keyword("esac").map(|()| Command::Case { word, arms });
            }
        }
    }

    fn function(&mut self) -> Parsed<Command> {
        let name = self.name("")?;
        self.skip_blanks();
        self.eat("()");
        self.skip_lines();
        Ok(Command::Function { name, body: self.command()? })
    }

    fn simple(&mut self) -> Parsed<Node> {
        let mut simple = Simple { line: self.line(), ..Simple::default() };
        if self.peek_word() == "[[" {
            simple.words = self.double_brackets()?;
        }
        loop {
            if self.redirect(&mut simple.redirects)? {
                continue;
            }
            let Some(word) = self.word()? else { break };
            match assignment(&word).filter(|_| simple.words.is_empty()) {
                Some(_) if self.rest().starts_with('(') => {
                    return self.fail(Problem::NotSimulated("NAME=(...)"));
                }
                Some(assignment) => simple.assignments.push(assignment),
                None => simple.words.push(word),
            }
        }
        let is_bare = simple.words.is_empty() && simple.redirects.is_empty();
        if !is_bare {
            return Ok(Command::Simple(simple).into());
        } else if simple.assignments.is_empty() {
            return self.unexpected("");
        }
        // One at a time, so that each sees those before it.
        let alone = |assignment| {
            let simple =
                Simple { line: simple.line, assignments: vec![assignment], ..Simple::default() };
            Item { after_success: None, command: Command::Simple(simple).into() }
        };
        Ok(list_of(simple.assignments.into_iter().map(alone).collect()))
    }

    /// `[[ ... ]]`, within which signs are words.
    fn double_brackets(&mut self) -> Parsed<Vec<Word>> {
        let mut words: Vec<Word> = Vec::new();
        while words.last().and_then(plain_text) != Some("]]") {
            self.skip_lines();
            let sign = ["&&", "||", "(", ")", "<", ">"].into_iter().find(|sign| self.eat(sign));
            words.push(match sign {
                Some(sign) => vec![Part::Text { text: sign.into(), quoted: false }],
                None if self.peek_word() == "=~" => return self.fail(Problem::NotSimulated("=~")),
                None if let Some(word) = self.word()? => word,
                None => return self.unexpected("]]"),
            });
        }
        Ok(words)
    }

    /// Says whether there was one.
    fn redirect(&mut self, redirects: &mut Vec<Redirect>) -> Parsed<bool> {
        self.skip_blanks();
        let (start, digits) = (self.at, self.take_while(|letter| letter.is_ascii_digit()));
        let is_both = digits.is_empty() && self.rest().starts_with("&>") && self.eat("&");
        let signs = ["<<<", "<<-", "<<", "<(", ">(", "<&", ">&", ">>", "<", ">"];
        let Some(sign) = signs.into_iter().find(|sign| self.eat(sign)) else {
            self.at = start;
            return Ok(false);
        };
        let descriptor = match (digits, sign) {
            (_, "<(" | ">(") => return self.fail(Problem::NotSimulated("<(...)")),
            ("" | "0", _) if sign.starts_with('<') && sign != "<&" => 0,
            ("" | "1", _) if sign.starts_with('>') => 1,
            ("2", _) if sign.starts_with('>') => 2,
            _ => return self.fail(Problem::NotSimulated("3>")),
        };
        let Some(mut word) = self.word()? else { return self.fail(Problem::NoFile) };
        redirects.push(match (sign, plain_text(&word)) {
            ("<<<", _) => {
                word.push(Part::Text { text: "\n".into(), quoted: true });
                Redirect::Text(word)
            }
            ("<<" | "<<-", _) => Redirect::Text(self.here_document(&word, sign == "<<-")?),
            ("<", _) => Redirect::From(word),
            (">&", Some("1")) => Redirect::Join { descriptor, with: 1 },
            (">&", Some("2")) => Redirect::Join { descriptor, with: 2 },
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
        let next_line = self.rest().find('\n').map_or(self.end, |newline| self.at + newline + 1);
        let start = self.after_documents.unwrap_or(next_line);
        let (mut body, mut after) = (String::new(), start);
        let mut lines = self.from(start).split_inclusive('\n');
        loop {
            let Some(line) = lines.next() else { return self.fail(Problem::Unclosed(end)) };
            after += line.len();
            if (if strips_tabs { line.trim() } else { line.trim_end() }) == end {
                break;
            }
            body += if strips_tabs { line.trim_start_matches('\t') } else { line };
        }
        self.after_documents = Some(after);
        if delimiter.iter().any(|part| matches!(part, Part::Text { quoted: true, .. })) {
            return Ok(vec![Part::Text { text: body, quoted: true }]);
        }
        let mut word = Word::new();
        match Parser::new(&body, self.depth).interpolate(&mut word, None) {
            Ok(()) => Ok(word),
            // The document is over, so more lines would not mend it.
            Err(error) if error.is_unfinished() => self.fail(Problem::BadSubstitution),
            Err(error) => self.fail(error.problem),
        }
    }

    pub(super) fn word(&mut self) -> Parsed<Option<Word>> {
        self.skip_blanks();
        Ok(Some(self.word_until(SEPARATORS, false)?).filter(|word| !word.is_empty()))
    }
}

/// The two sides of `NAME=value`.
pub(crate) fn assignment(word: &Word) -> Option<(String, Word)> {
    let [Part::Text { text, quoted: false }, rest @ ..] = &word[..] else { return None };
    let (name, start) = text.split_once('=').filter(|(name, _)| is_name(name))?;
    Some((name.into(), [&[Part::Text { text: start.into(), quoted: false }], rest].concat()))
}
