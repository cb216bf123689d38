//! Reads the rules and statements of a program of `awk`.

use super::syntax::{Expression, Jump, Program, Rule, Statement};
use crate::tools::format::{eat, take};
use crate::tools::inputs::error;
use crate::tools::steps::{Steps, too_large};
use crate::{Context, Failure};

const DEEPEST: usize = 100;
/// The longer before the shorter.
const SIGNS: [&str; 16] = [
    "&&", "||", "==", "!=", "<=", ">=", "!~", "++", "--", "+=", "-=", "*=", "/=", "%=", "^=", ">>",
];

pub type Parsed<T> = Result<T, Failure>;

pub struct Parser<'a, 'c> {
    pub cx: &'a mut Context<'c>,
    pub rest: &'a str,
    pub steps: Steps,
    /// Whether `>` would redirect, and not compare.
    pub is_printing: bool,
    /// Those in the current statement.
    pub operators: usize,
    source: &'a str,
    depth: usize,
}

pub fn parse(cx: &mut Context, source: &str) -> Parsed<Program> {
    let (steps, is_printing, operators, depth) = Default::default();
    Parser { cx, rest: source, steps, is_printing, operators, source, depth }.program()
}

pub fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// Tokens.
impl<'a> Parser<'a, '_> {
    /// The next word or sign, or nothing at the end.
    pub fn peek(&mut self) -> &'a str {
        while eat(&mut self.rest, "\\\n")
            || !take(&mut self.rest, |it| " \t\r".contains(it)).is_empty()
        {}
        if self.rest.starts_with('#') {
            take(&mut self.rest, |letter| letter != '\n');
        }
        match take(&mut { self.rest }, is_name_letter) {
            "" if let Some(sign) = SIGNS.iter().find(|sign| self.rest.starts_with(**sign)) => sign,
            "" => &self.rest[..self.rest.chars().next().map_or(0, char::len_utf8)],
            word => word,
        }
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.peek() == token && eat(&mut self.rest, token)
    }

    pub fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected()) }
    }

    pub fn skip_newlines(&mut self) {
        while self.eat("\n") {}
    }

    fn skip_separators(&mut self) {
        while self.eat("\n") || self.eat(";") {}
    }

    pub fn unexpected(&mut self) -> Failure {
        let token = self.peek();
        let line = 1 + self.source[..self.source.len() - self.rest.len()].matches('\n').count();
        let near = if token.is_empty() { "end of file" } else { token };
        let busybox = format!("cmd. line:{line}: Unexpected token");
        let gnu = format!("line {line}: syntax error at or near {near}");
        error(self.cx, busybox, gnu, self.cx.either(1, 2))
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST {
            return Err(too_large(self.cx, DEEPEST));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}

impl Parser<'_, '_> {
    fn program(&mut self) -> Parsed<Program> {
        let mut program = Program::default();
        loop {
            self.skip_separators();
            self.operators = 0;
            match self.peek() {
                "" => return Ok(program),
                _ if self.eat("BEGIN") => program.begin.push(self.block()?),
                _ if self.eat("END") => program.end.push(self.block()?),
                _ => program.rules.push(self.rule()?),
            }
        }
    }

    fn rule(&mut self) -> Parsed<Rule> {
        let pattern = self.expression_unless("{")?;
        let until = if self.eat(",") { Some(self.expression()?) } else { None };
        let action = match self.peek() {
            "" | "\n" | ";" => Statement::Print {
                values: vec![Expression::record()],
                is_formatted: false,
                is_error: false,
            },
            _ => self.block()?,
        };
        Ok(Rule { pattern, until, action })
    }

    fn expression_unless(&mut self, end: &str) -> Parsed<Option<Expression>> {
        (self.peek() != end).then(|| self.expression()).transpose()
    }

    fn block(&mut self) -> Parsed<Statement> {
        self.expect("{")?;
        let mut statements = Vec::new();
        loop {
            self.skip_separators();
            if self.eat("}") {
                return Ok(Statement::Block(statements));
            }
            statements.push(*self.statement()?);
        }
    }

    fn statement(&mut self) -> Parsed<Box<Statement>> {
        self.skip_newlines();
        self.operators = 0;
        let statement = self.nested(|parser| match parser.peek() {
            "{" => parser.block(),
            _ if parser.eat(";") => Ok(Statement::Block(Vec::new())),
            _ if parser.eat("if") => parser.branches(),
            _ if parser.eat("for") => parser.for_loop(),
            _ if parser.eat("while") => {
                let condition = Some(parser.condition()?);
                Ok(Statement::Loop { condition, step: None, body: parser.statement()? })
            }
            _ => {
                let statement = parser.simple()?;
                if parser.is_at_end() { Ok(statement) } else { Err(parser.unexpected()) }
            }
        });
        statement.map(Box::new)
    }

    /// Of a statement.
    fn is_at_end(&mut self) -> bool {
        matches!(self.peek(), "" | "\n" | ";" | "}")
    }

    fn condition(&mut self) -> Parsed<Expression> {
        self.expect("(")?;
        let condition = self.expression()?;
        self.expect(")").map(|()| condition)
    }

    fn branches(&mut self) -> Parsed<Statement> {
        let (condition, then) = (self.condition()?, self.statement()?);
        self.skip_separators();
        let otherwise = self.eat("else").then(|| self.statement()).transpose()?;
        Ok(Statement::If(condition, then, otherwise))
    }

    fn for_loop(&mut self) -> Parsed<Statement> {
        self.expect("(")?;
        let first = self.expression_unless(";")?;
        if let Some(Expression::In(variable, array)) = &first
            && let Some(variable) = variable.name()
            && self.eat(")")
        {
            let (variable, array) = (variable.into(), array.clone());
            return Ok(Statement::ForEach { variable, array, body: self.statement()? });
        }
        self.expect(";")?;
        let condition = self.expression_unless(";")?;
        self.expect(";")?;
        let step = self.expression_unless(")")?;
        self.expect(")")?;
        let rest = Statement::Loop { condition, step, body: self.statement()? };
        Ok(Statement::Block(first.map(Statement::Expression).into_iter().chain([rest]).collect()))
    }

    fn simple(&mut self) -> Parsed<Statement> {
        Ok(match () {
            _ if self.eat("print") => self.print(false)?,
            _ if self.eat("printf") => self.print(true)?,
            _ if self.eat("break") => Statement::Jump(Jump::Break),
            _ if self.eat("continue") => Statement::Jump(Jump::Continue),
            _ if self.eat("next") => Statement::Jump(Jump::Next),
            _ if self.eat("exit") => {
                Statement::Exit((!self.is_at_end()).then(|| self.expression()).transpose()?)
            }
            _ if self.eat("delete") => {
                let array = self.name()?;
                Statement::Delete(
                    array,
                    if self.eat("[") { self.list_until("]")? } else { Vec::new() },
                )
            }
            _ => Statement::Expression(self.expression()?),
        })
    }

    fn print(&mut self, is_formatted: bool) -> Parsed<Statement> {
        let is_over =
            |parser: &mut Self| parser.is_at_end() || matches!(parser.peek(), ">" | ">>" | "|");
        // In `print (a), b` the parentheses do not hold the whole list.
        let start = (self.rest, self.operators);
        let mut values = if self.eat("(") { self.list_until(")")? } else { Vec::new() };
        if !is_over(self) {
            (self.rest, self.operators) = start;
            self.is_printing = true;
            values = self.list()?;
            self.is_printing = false;
        }
        values.extend(values.is_empty().then(Expression::record));
        let is_error = self.eat(">") || self.eat(">>");
        if self.peek() == "|" || is_error && !eat(&mut self.rest, "\"/dev/stderr\"") {
            return Err(Failure::not_simulated(if is_error {
                "awk print >"
            } else {
                "awk print |"
            }));
        }
        Ok(Statement::Print { values, is_formatted, is_error })
    }
}
