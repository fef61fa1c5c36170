//! Follows the scopes of a file, to tell what each name in it stands for.

use std::collections::HashMap;

use super::{Code, Function, Role, Scope, ScopeKind};
use crate::bots::lua::tokens::{is_name, tokens};

/// A scope that has not ended yet.
#[derive(Default)]
struct Open<'a> {
    number: usize,
    function: Option<usize>,
    locals: Vec<&'a str>,
    /// The keyword and the variables of a loop, until its `do`.
    header: Option<(usize, Vec<usize>)>,
}

#[derive(Default)]
struct Reader<'a> {
    code: Code<'a>,
    /// The file's own scope is always the first.
    open: Vec<Open<'a>>,
    /// The declarations in scope, by name, the innermost last.
    locals: HashMap<&'a str, Vec<usize>>,
}

pub(super) fn read(source: &str) -> Code<'_> {
    let mut reader = Reader::default();
    reader.code.tokens = tokens(source);
    reader.code.places = vec![(Role::Other, 0); reader.code.tokens.len()];
    reader.open(ScopeKind::Block, 0);
    for at in 0..reader.code.tokens.len() {
        reader.read(at);
    }
    reader.code
}

impl<'a> Reader<'a> {
    fn innermost(&mut self) -> &mut Open<'a> {
        self.open.last_mut().expect("the file's scope stays open")
    }

    fn open(&mut self, kind: ScopeKind, start: usize) {
        let parent = self.open.last().map(|it| it.number);
        self.open.push(Open { number: self.code.scopes.len(), ..Open::default() });
        self.code.scopes.push(Scope { kind, tokens: start..self.code.tokens.len(), parent });
    }

    /// Ends the innermost scope, and gives the locals that end with it.
    fn close(&mut self, at: usize) -> Vec<&'a str> {
        let is_inner = self.open.len() > 1;
        let Some(Open { number, function, locals, .. }) = self.open.pop_if(|_| is_inner) else {
            return Vec::new();
        };
        self.code.scopes[number].tokens.end = at + 1;
        function.into_iter().for_each(|it| self.code.functions[it].tokens.end = at + 1);
        locals
    }

    fn declare(&mut self, at: usize) {
        // A method's `self` is declared by its colon.
        let name = Some(self.code.text(at)).filter(|it| *it != ":").unwrap_or("self");
        self.code.places[at] = (Role::Declaration, self.innermost().number);
        self.innermost().locals.push(name);
        self.locals.entry(name).or_default().push(at);
    }

    fn declaration(&self, name: &str) -> Option<usize> {
        self.locals.get(name)?.last().copied()
    }

    fn read(&mut self, at: usize) {
        let text = self.code.text(at);
        if is_name(text) {
            self.code.by_name.entry(text).or_default().push(at);
        }
        // A declaration, or a function's name, has been read with its keyword.
        if self.code.role(at) != Role::Other {
            return;
        }
        if matches!(text, "end" | "else" | "elseif" | ")" | "]" | "}") {
            self.code.places[at].1 = self.innermost().number;
            self.close(at).into_iter().for_each(|it| _ = self.locals.entry(it).or_default().pop());
        }
        match text {
            "function" => self.read_function(at),
            "local" => {
                let first = at + 1 + usize::from(self.code.text(at + 1) == "function");
                self.names(first).into_iter().for_each(|it| self.declare(it));
            }
            "for" => {
                let names = self.names(at + 1);
                names.iter().for_each(|&it| self.code.places[it].0 = Role::Declaration);
                self.innermost().header = Some((at, names));
            }
            "while" => self.innermost().header = Some((at, Vec::new())),
            "do" => match self.innermost().header.take() {
                Some((start, names)) => {
                    self.open(ScopeKind::Loop, start);
                    names.into_iter().for_each(|it| self.declare(it));
                }
                None => self.open(ScopeKind::Block, at),
            },
            "repeat" => self.open(ScopeKind::Loop, at),
            // Its locals are still known in the condition, whose end is not looked for.
            "until" => {
                self.code.places[at].1 = self.innermost().number;
                let mut locals = self.close(at);
                let outer = &mut self.innermost().locals;
                if locals.len() > outer.len() {
                    std::mem::swap(&mut locals, outer);
                }
                return outer.extend(locals);
            }
            "then" | "else" => self.open(ScopeKind::Block, at),
            "(" | "[" => self.open(ScopeKind::Brackets, at),
            "{" => self.open(ScopeKind::Table, at),
            "end" | ")" | "]" | "}" => return,
            _ if is_name(text) => self.code.places[at].0 = self.resolve(at),
            _ => {}
        }
        self.code.places[at].1 = self.innermost().number;
    }

    fn resolve(&mut self, at: usize) -> Role {
        let scope = self.innermost().number;
        let (before, next) = (self.code.before(at), self.code.text(at + 1));
        let is_attribute = (before, next) == ("<", ">");
        if is_attribute || before == "goto" || (before, next) == ("::", "::") {
            Role::Other
        } else if matches!(before, "." | ":") {
            Role::Field
        } else if next == "=" && self.code.scopes[scope].kind == ScopeKind::Table {
            Role::Key
        } else if let Some(declaration) = self.declaration(self.code.text(at)) {
            self.code.uses.entry(declaration).or_default().push(at);
            Role::Local(declaration)
        } else if self.declaration("_ENV").is_some() {
            Role::InEnvironment
        } else {
            Role::Global
        }
    }

    /// The list of names that starts at `at`.
    fn names(&self, mut at: usize) -> Vec<usize> {
        let mut names = Vec::new();
        while is_name(self.code.text(at)) {
            names.push(at);
            // An attribute, such as <const>.
            at += if self.code.text(at + 1) == "<" { 4 } else { 1 };
            if self.code.text(at) != "," {
                break;
            }
            at += 1;
        }
        names
    }

    fn read_function(&mut self, start: usize) {
        let code = &self.code;
        let is_in_name = |&at: &usize| is_name(code.text(at)) || matches!(code.text(at), "." | ":");
        let last = (start + 1..).take_while(is_in_name).last();
        let colon = last.map(|it| it - 1).filter(|&it| code.text(it) == ":");
        let assigned = start.checked_sub(2).filter(|_| code.before(start) == "=");
        let name = last.or(assigned).filter(|&it| is_name(code.text(it)));
        let parameters = self.names(last.unwrap_or(start) + 2);

        // Its name belongs to the scope around it, where no parameter hides a variable.
        if last.is_some() && self.code.role(start + 1) != Role::Declaration {
            self.code.places[start + 1] = (self.resolve(start + 1), self.innermost().number);
        }
        let number = self.code.functions.len();
        self.code.function_names.extend(name.map(|it| (self.code.tokens[it].text, number)));
        self.open(ScopeKind::Function, start);
        self.innermost().function = Some(number);
        colon.iter().chain(&parameters).for_each(|&it| self.declare(it));
        let tokens = start..self.code.tokens.len();
        self.code.functions.push(Function { tokens, name, parameters, has_colon: colon.is_some() });
    }
}
