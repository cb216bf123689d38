//! Parsing lists, pipelines and commands.

use super::parser::{Parsed, Parser, SEPARATORS};
use super::{
    Command, Item, Node, Operation, Part, Problem, Redirect, Simple, Word, is_name, plain_text,
};

/// Each of these ends the list before it.
const CLOSERS: [&str; 8] = ["then", "elif", "else", "fi", "do", "done", "esac", "}"];

fn list_of(mut items: Vec<Item>) -> Node {
    if items.len() == 1 { items.remove(0).command } else { Command::List(items).into() }
}

/// `((...))` is another way to write this.
fn arithmetic_command(line: usize, expression: Word) -> Node {
    let name = vec![Part::Text { text: "let".into(), quoted: true }];
    let expression = [vec![Part::Text { text: String::new(), quoted: true }], expression].concat();
    Command::Simple(Simple { line, words: vec![name, expression], ..Simple::default() }).into()
}

impl Parser<'_> {
    pub(super) fn list(&mut self) -> Parsed<Node> {
        let mut items = Vec::new();
        loop {
            self.skip_blanks();
            let ends_a_line = self.depth == 0 && self.rest().starts_with('\n');
            self.skip_lines();
            self.complete = if ends_a_line { self.at } else { self.complete };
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
            if self.dialect.is_like_bash() && self.eat("&") {
                let join = vec![Redirect::Join { descriptor: 2, with: 1 }];
                let last = stages.pop().map(|last| Command::Redirected(last, join).into());
                stages.extend(last);
            }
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
            _ if self.dialect.is_like_bash() && self.eat("((") => {
                return Ok(Some(arithmetic_command(self.line(), self.arithmetic()?)));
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
                Command::While { condition, body: self.body_until("done")?, step: None }
            }
            _ if self.eat_keyword("for") => self.for_clause()?,
            _ if self.eat_keyword("case") => self.case_clause()?,
            _ if !self.is_dash() && self.eat_keyword("function") => self.function()?,
            _ if self.is_function_name(word)
                && empty_parentheses(&self.rest()[word.len()..]).is_some() =>
            {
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
        self.skip_blanks();
        if self.eat("((") {
            let has_it = self.dialect.is_like_bash();
            return if has_it {
                self.counting_loop()
            } else {
                self.fail(Problem::Unexpected("((".into()))
            };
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

    /// What follows `for ((`.
    fn counting_loop(&mut self) -> Parsed<Command> {
        let line = self.line();
        let mut expression = || {
            self.skip_blanks();
            let word = self.word_until(";", true)?;
            if self.eat(";") { Ok(word) } else { self.unexpected("))") }
        };
        let (start, mut test) = (arithmetic_command(line, expression()?), expression()?);
        test.extend(test.is_empty().then(|| Part::Text { text: "1".into(), quoted: true }));
        let step = Some(arithmetic_command(line, self.arithmetic()?));
        self.skip_blanks();
        self.eat(";");
        self.expect_keyword("do")?;
        let (condition, body) = (arithmetic_command(line, test), self.body_until("done")?);
        // A start of 0 is no failure.
        let commands = [Command::Not(start), Command::While { condition, body, step }];
        Ok(Command::List(
            commands.map(|it| Item { after_success: None, command: it.into() }).into(),
        ))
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

    fn is_function_name(&self, word: &str) -> bool {
        is_name(word) || (self.dialect.is_like_bash() && is_name(&word.replace('-', "_")))
    }

    fn function(&mut self) -> Parsed<Command> {
        self.skip_blanks();
        let name = self.peek_word();
        if !self.is_function_name(name) || !self.eat(name) {
            return self.unexpected("");
        }
        self.at += empty_parentheses(self.rest()).unwrap_or(0);
        self.skip_lines();
        Ok(Command::Function { name: name.into(), body: self.command()? })
    }

    fn simple(&mut self) -> Parsed<Node> {
        let mut simple = Simple { line: self.line(), ..Simple::default() };
        if self.peek_word() == "[[" && !self.is_dash() {
            simple.words = self.double_brackets()?;
        }
        loop {
            if self.redirect(&mut simple.redirects)? {
                continue;
            }
            let Some(word) = self.word()? else { break };
            let addition = || addition(&word).filter(|_| self.dialect.is_like_bash());
            match assignment(&word).or_else(addition).filter(|_| simple.words.is_empty()) {
                Some(_) if self.dialect.is_like_bash() && self.rest().starts_with('(') => {
                    return self.fail(Problem::NotSimulated("NAME=(...)"));
                }
                Some(assignment) => simple.assignments.push(assignment),
                None => simple.words.push(word),
            }
        }
        let is_bare = simple.words.is_empty() && simple.redirects.is_empty();
        if is_bare && simple.assignments.is_empty() {
            return self.unexpected("");
        }
        Ok(Command::Simple(simple).into())
    }

    /// `[[ ... ]]`, within which signs are words.
    fn double_brackets(&mut self) -> Parsed<Vec<Word>> {
        let mut words: Vec<Word> = Vec::new();
        while words.last().and_then(plain_text) != Some("]]") {
            self.skip_lines();
            if words.last().and_then(plain_text) == Some("=~") {
                words.push(self.word_until(" \t\n", false)?);
                continue;
            }
            let sign = ["&&", "||", "(", ")", "<", ">"].into_iter().find(|sign| self.eat(sign));
            words.push(match sign {
                Some(sign) => vec![Part::Text { text: sign.into(), quoted: false }],

                None if let Some(word) = self.word()? => word,
                None => return self.unexpected("]]"),
            });
        }
        Ok(words)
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

/// `NAME+=value`, as the assignment that it stands for.
fn addition(word: &Word) -> Option<(String, Word)> {
    let [Part::Text { text, quoted: false }, rest @ ..] = &word[..] else { return None };
    let (name, start) = text.split_once("+=").filter(|(name, _)| is_name(name))?;
    let operation = Some(Operation::Default { sign: '-', has_colon: false, word: Word::new() });
    let old = Part::Parameter { name: name.into(), operation, quoted: true };
    Some((name.into(), [&[old, Part::Text { text: start.into(), quoted: true }], rest].concat()))
}

/// The length of the `()` that `text` starts with.
fn empty_parentheses(text: &str) -> Option<usize> {
    let rest = text.trim_start_matches(' ').strip_prefix('(')?.trim_start_matches(' ');
    Some(text.len() - rest.strip_prefix(')')?.len())
}
