//! Reads a bot as a flat list of canonical statements. It takes any text, and skips what is not Lua.

use std::collections::HashMap;
use std::ops::Range;

use super::expressions::{Kind, Value};
use super::form::Form;
use crate::bots::lua::tokens::{Token, is_name, tokens};

/// Blocks and expressions that are nested deeper are read as if they were not nested.
const MAX_DEPTH: u32 = 60;

/// A variable, a function or a field, as a number that is unique in its bot.
pub(super) type Variable = u32;

/// A simple statement, or the head of a block.
#[derive(Clone, Debug, Default)]
pub(super) struct Statement {
    pub form: Form,
    /// The expressions within it.
    pub parts: Vec<Form>,
    pub reads: Vec<Variable>,
    pub writes: Vec<Variable>,
    /// Whether it matters even if nothing reads what it writes.
    pub has_effect: bool,
    /// The index of the head of its block.
    pub parent: Option<usize>,
    /// Its file's index in the bot, and its bytes there.
    pub file: usize,
    pub bytes: Range<usize>,
}

/// The statements of all of a bot's files. The head of a block comes before its body.
pub(super) fn read<'a>(files: impl IntoIterator<Item = &'a str>) -> Vec<Statement> {
    let mut reader = Reader::default();
    for (file, source) in files.into_iter().enumerate() {
        (reader.file, reader.source, reader.tokens, reader.at) = (file, source, tokens(source), 0);
        while reader.at < reader.tokens.len() {
            reader.block(None, &[]);
            reader.at += 1;
        }
    }
    reader.statements
}

#[derive(Default)]
pub(super) struct Reader<'a> {
    file: usize,
    source: &'a str,
    tokens: Vec<Token<'a>>,
    at: usize,
    depth: u32,
    statements: Vec<Statement>,
    /// What has been seen of the statement that is being read.
    pub current: Statement,
    /// The locals of each name that are in scope, and whether each counts through a list.
    locals: HashMap<&'a str, Vec<(Variable, bool)>>,
    declared: Vec<&'a str>,
    /// Globals and fields go by their names alone, so that a function may move into a module.
    globals: HashMap<&'a str, Variable>,
    variables: Variable,
    parent: Option<usize>,
}

impl<'a> Reader<'a> {
    /// The token this far ahead, or nothing at the end of the file.
    pub fn peek(&self, ahead: usize) -> &'a str {
        self.tokens.get(self.at + ahead).map_or("", |token| token.text)
    }

    pub fn next(&mut self) -> &'a str {
        let token = self.peek(0);
        self.at = self.tokens.len().min(self.at + 1);
        token
    }

    pub fn take(&mut self, token: &str) -> bool {
        let is_there = self.peek(0) == token;
        self.at += usize::from(is_there);
        is_there
    }

    /// Does `read`, unless that would nest too deeply.
    pub fn nested<T: Default>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let result = if self.depth < MAX_DEPTH { read(self) } else { T::default() };
        self.depth -= 1;
        result
    }

    /// What a name stands for here, and whether it counts through a list.
    pub fn resolve(&mut self, name: &'a str) -> (Variable, bool) {
        let local = self.locals.get(name).and_then(|shadowed| shadowed.last().copied());
        local.unwrap_or_else(|| (self.global(name), false))
    }

    pub fn is_local(&self, name: &str) -> bool {
        self.locals.get(name).is_some_and(|shadowed| !shadowed.is_empty())
    }

    pub fn global(&mut self, name: &'a str) -> Variable {
        self.variables += 1;
        *self.globals.entry(name).or_insert(self.variables)
    }

    fn declare(&mut self, name: &'a str, is_index: bool) -> Variable {
        self.variables += 1;
        self.locals.entry(name).or_default().push((self.variables, is_index));
        self.declared.push(name);
        self.variables
    }

    /// Ends the statement that began at the token `start`, and gives its index.
    fn finish(&mut self, start: usize, form: Form) -> usize {
        let offset = |token: &Token<'_>| token.text.as_ptr().addr() - self.source.as_ptr().addr();
        let own = &self.tokens[start..self.at];
        let bytes =
            own.first().map_or(0, offset)..own.last().map_or(0, |it| offset(it) + it.text.len());
        let (file, parent, seen) = (self.file, self.parent, std::mem::take(&mut self.current));
        self.statements.push(Statement { form, file, bytes, parent, ..seen });
        self.statements.len() - 1
    }

    /// Reads up to the word that closes a block, in which `names` are declared.
    fn block(&mut self, head: Option<usize>, names: &[(&'a str, bool)]) {
        let (outer, declared) = (self.parent, self.declared.len());
        self.parent = head.or(outer);
        for &(name, is_index) in names {
            let variable = self.declare(name, is_index);
            head.iter().for_each(|&head| self.statements[head].writes.push(variable));
        }
        self.nested(|reader| {
            while !matches!(reader.peek(0), "" | "end" | "else" | "elseif" | "until") {
                let start = reader.at;
                reader.statement();
                reader.at = reader.at.max(start + 1);
            }
        });
        for name in self.declared.split_off(declared) {
            self.locals.entry(name).or_default().pop();
        }
        self.parent = outer;
    }

    fn statement(&mut self) {
        let start = self.at;
        self.current = Statement::default();
        let word = self.next();
        match word {
            "if" => self.branches(start),
            "for" => self.for_loop(start),
            "while" => {
                let test = self.expression();
                let form = match test.kind {
                    Kind::Below(limit) => limit,
                    _ => Form::of("test", &[test.form]),
                };
                self.body(start, form, &[]);
            }
            "do" | "repeat" => {
                self.block(None, &[]);
                let start = self.at;
                if self.next() == "until" {
                    let test = self.expression().form;
                    self.current.has_effect = true;
                    self.finish(start, Form::of("test", &[test]));
                }
            }
            "return" | "break" | "goto" => {
                let values = if word == "break" { Vec::new() } else { self.expressions() };
                self.current.has_effect = true;
                self.finish(
                    start,
                    Form::of(word, &Vec::from_iter(values.iter().map(|it| it.form))),
                );
            }
            "function" => {
                let mut name = self.next();
                while self.take(".") || self.take(":") {
                    name = self.next();
                }
                let variable = self.resolve(name).0;
                self.function(start, Some(variable));
            }
            "local" if self.take("function") => {
                let name = self.next();
                let variable = self.declare(name, false);
                self.function(start, Some(variable));
            }
            "local" => self.assignment(start, true),
            _ if word == "(" || is_name(word) => {
                self.at = start;
                self.assignment(start, false);
            }
            _ => {}
        }
    }

    fn branches(&mut self, mut start: usize) {
        loop {
            let test = self.expression().form;
            self.take("then");
            let head = self.finish(start, Form::of("test", &[test]));
            self.block(Some(head), &[]);
            if self.take("else") {
                self.block(Some(head), &[]);
            }
            start = self.at;
            if !self.take("elseif") {
                self.take("end");
                return;
            }
        }
    }

    /// The ways to go through a list all have one form, and so have the ways to count from 1.
    fn for_loop(&mut self, start: usize) {
        let mut names = Vec::from_iter(self.names().into_iter().map(|name| (name, false)));
        self.next();
        let values = self.expressions();
        let form = match &values[..] {
            [Value { kind: Kind::Walk(list), .. }] => Form::of("each", &[*list]),
            [Value { kind: Kind::One, .. }, last] => {
                names.iter_mut().for_each(|it| it.1 = matches!(last.kind, Kind::Length(_)));
                last.as_limit()
            }
            _ => Form::of("for", &Vec::from_iter(values.iter().map(|it| it.form))),
        };
        self.body(start, form, &names);
    }

    fn body(&mut self, start: usize, form: Form, names: &[(&'a str, bool)]) {
        self.take("do");
        let head = self.finish(start, form);
        self.block(Some(head), names);
        self.take("end");
    }

    fn names(&mut self) -> Vec<&'a str> {
        let mut names = Vec::new();
        while is_name(self.peek(0)) {
            names.push(self.next());
            if self.peek(0) == "<" && self.peek(2) == ">" {
                self.at += 3;
            }
            if !self.take(",") {
                break;
            }
        }
        names
    }

    /// Reads a function that stands in an expression, after its keyword.
    pub fn anonymous_function(&mut self) {
        let outer = std::mem::take(&mut self.current);
        self.function(self.at - 1, None);
        self.current = outer;
    }

    fn function(&mut self, start: usize, name: Option<Variable>) {
        self.take("(");
        let names = Vec::from_iter(self.names().into_iter().map(|name| (name, false)));
        self.take("...");
        self.take(")");
        self.current.writes.extend(name);
        self.body(start, Form::word("function"), &names);
    }

    /// A call, or an assignment. One to several names is read as one to each.
    fn assignment(&mut self, start: usize, is_local: bool) {
        let names = if is_local { self.names() } else { Vec::new() };
        let is_print = matches!(self.peek(0), "print" | "io" | "assert") && !is_local;
        let mut targets = if is_local { Vec::new() } else { self.expressions() };
        let of_targets = std::mem::take(&mut self.current);
        let mut values = Vec::new();
        let mut has_more = self.take("=");
        if !has_more && let [call] = &targets[..] {
            self.current = Statement { has_effect: !is_print, ..of_targets };
            self.finish(start, call.form);
            return;
        }
        while has_more {
            values.push((self.expression().form, std::mem::take(&mut self.current)));
            has_more = self.take(",");
        }
        for name in names {
            let variable = self.declare(name, false);
            targets.push(Value { form: Form::variable(), kind: Kind::Variable(variable, false) });
        }
        let (mut values, mut shared) = (values.into_iter(), of_targets.reads);
        let is_plain = |target: &Value| matches!(target.kind, Kind::Variable(..));
        let (mut previous, is_alone) = (None::<usize>, targets.len() == 1);
        if targets.iter().all(is_plain) {
            shared.clear();
        }
        for target in targets {
            let written = if let Kind::Variable(it, _) | Kind::Field(it) = target.kind {
                Some(it)
            } else {
                None
            };
            let Some((value, seen)) = values.next() else {
                // A further result of the last call.
                previous.iter().for_each(|&it| self.statements[it].writes.extend(written));
                continue;
            };
            self.current = seen;
            self.current.reads.append(&mut shared);
            self.current.writes.extend(written);
            self.current.has_effect |= !is_plain(&target);
            self.current.parts.extend((is_alone && !is_plain(&target)).then_some(target.form));
            previous = Some(self.finish(start, Form::of("set", &[target.form, value])));
        }
    }
}
