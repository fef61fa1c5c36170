//! The scopes, names and functions of one file, for advice and lint.
//!
//! Any text can be read, in time that grows with its length alone: each query has a fixed limit.

mod entry;
mod scopes;
mod values;

use std::collections::HashMap;
use std::iter::successors;
use std::ops::Range;

use super::tokens::{Token, is_name};

/// How far ahead a statement is read, in tokens.
pub(super) const LOOK_AHEAD: usize = 100;
/// Lua refuses deeper nesting.
const MAX_DEPTH: usize = 200;

/// What a token stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// The name in a `local`, a `for` or a list of parameters.
    Declaration,
    /// A use of the local that this token declares.
    Local(usize),
    Global,
    /// A name that is looked up in a local `_ENV`.
    InEnvironment,
    /// A name after a dot or a colon.
    Field,
    /// The `a` in `{ a = 1 }`.
    Key,
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ScopeKind {
    /// The file, a branch or a `do`.
    Block,
    Function,
    Loop,
    Table,
    Brackets,
}

/// A block or a pair of brackets.
pub(super) struct Scope {
    pub kind: ScopeKind,
    /// From its keyword or bracket to its closing one. That of a loop starts at `for` or `while`.
    pub tokens: Range<usize>,
    parent: Option<usize>,
}

pub(super) struct Function {
    /// From `function` to `end`.
    pub tokens: Range<usize>,
    /// The last part of its name, as `c` in `function a.b:c()` or in `c = function()`.
    pub name: Option<usize>,
    /// As they are written, so without the `self` that a colon gives.
    pub parameters: Vec<usize>,
    pub has_colon: bool,
}

/// A file that has been read. Its tokens are given by their numbers.
#[derive(Default)]
pub(super) struct Code<'a> {
    pub tokens: Vec<Token<'a>>,
    pub functions: Vec<Function>,
    /// For each token, its role and the number of its scope.
    places: Vec<(Role, usize)>,
    scopes: Vec<Scope>,
    /// Where each name stands, in any role.
    by_name: HashMap<&'a str, Vec<usize>>,
    /// The uses of each local, by its declaration.
    uses: HashMap<usize, Vec<usize>>,
    /// The number of the last function with each name.
    function_names: HashMap<&'a str, usize>,
    /// The number of the function that ttt calls.
    entry: Option<usize>,
}

impl<'a> Code<'a> {
    /// `is_main` tells whether this is the script that ttt runs, and not a module.
    pub fn read(source: &'a str, is_main: bool) -> Code<'a> {
        let mut code = scopes::read(source);
        code.entry = code.find_entry(is_main);
        code
    }

    /// Empty outside the file, so a place before its start may be found by `wrapping_sub`.
    pub fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    pub fn before(&self, at: usize) -> &'a str {
        self.text(at.wrapping_sub(1))
    }

    pub fn has(&self, at: usize, texts: &[&str]) -> bool {
        texts.iter().enumerate().all(|(offset, text)| self.text(at.wrapping_add(offset)) == *text)
    }

    pub fn line(&self, at: usize) -> u32 {
        self.tokens.get(at).or(self.tokens.last()).map_or(1, |token| token.line)
    }

    pub fn on_line(&self, line: u32) -> Range<usize> {
        self.tokens.partition_point(|it| it.line < line)
            ..self.tokens.partition_point(|it| it.line <= line)
    }

    pub fn role(&self, at: usize) -> Role {
        self.places.get(at).map_or(Role::Other, |place| place.0)
    }

    /// Each place where this name stands.
    pub fn named(&self, name: &str) -> impl DoubleEndedIterator<Item = usize> {
        self.by_name.get(name).into_iter().flatten().copied()
    }

    /// The scopes around a token, innermost first and without the file's own.
    pub fn scopes_of(&self, at: usize) -> impl Iterator<Item = &Scope> {
        let innermost = self.places.get(at).map(|place| &self.scopes[place.1]);
        let all = successors(innermost, |scope| Some(&self.scopes[scope.parent?]));
        all.take(MAX_DEPTH).filter(|scope| scope.parent.is_some())
    }

    /// Whether a token is in no block and no brackets.
    pub fn is_top_level(&self, at: usize) -> bool {
        self.scopes_of(at).next().is_none()
    }

    pub fn is_in_function(&self, at: usize) -> bool {
        self.scopes_of(at).any(|scope| scope.kind == ScopeKind::Function)
    }

    fn is_in_same_scope(&self, a: usize, b: usize) -> bool {
        self.places.get(a).map(|it| it.1) == self.places.get(b).map(|it| it.1)
    }

    /// The names of the locals that are in scope at a token, the latest first.
    pub fn locals_at(&self, at: usize) -> impl Iterator<Item = &'a str> {
        let is_known = move |&it: &usize| {
            self.role(it) == Role::Declaration
                && self.scopes[self.places[it].1].tokens.contains(&at)
        };
        (0..at).rev().filter(is_known).map(|it| self.text(it))
    }

    pub fn function_called(&self, name: &str) -> Option<&Function> {
        Some(&self.functions[*self.function_names.get(name)?])
    }

    /// Whether the variable or field that ends at `at` is called.
    pub fn is_called(&self, at: usize) -> bool {
        let next = self.text(at + 1);
        matches!(next, "(" | "{") || super::tokens::is_string(next)
    }

    pub fn is_indexed(&self, at: usize) -> bool {
        matches!(self.text(at + 1), "." | ":" | "[")
    }

    /// Whether the code asks if the value at `at` is nil, as in `if x then` or `x or 1`.
    pub fn is_tested(&self, at: usize) -> bool {
        let is_whole = !self.is_indexed(at) && !self.is_called(at);
        matches!(self.text(at + 1), "and" | "or" | "then") && is_operand_start(self.before(at))
            || self.before(at) == "not" && is_whole
            || matches!(self.text(at + 1), "==" | "~=") && self.text(at + 2) == "nil"
            || self.has(at.wrapping_sub(2), &["type", "("]) && is_whole
    }

    /// Whether the name at `at` is given a value, as `a` is in `a, b.c[1] = 1, 2` or `function a()`.
    pub fn is_assigned(&self, at: usize) -> bool {
        if self.text(at + 1) == "(" {
            return self.before(self.path_start(at)) == "function";
        }
        let mut next = at + 1;
        while next < at + LOOK_AHEAD {
            next = match self.text(next) {
                "=" => {
                    return self.scopes_of(at).next().is_none_or(|it| it.kind != ScopeKind::Table);
                }
                "," => next + 2,
                "." if next > at + 1 => next + 2,
                "[" if next > at + 1 => self.after_brackets(next),
                _ => break,
            };
        }
        false
    }

    /// The place after the bracket that closes the one at `at`.
    pub fn after_brackets(&self, at: usize) -> usize {
        self.scopes_of(at).next().map_or(at + 1, |scope| scope.tokens.end)
    }

    /// Where the `a.b:c` starts whose last name is at `at`.
    pub fn path_start(&self, at: usize) -> usize {
        let outer = |&at: &usize| {
            at.checked_sub(2).filter(|&it| self.role(at) == Role::Field && is_name(self.text(it)))
        };
        successors(Some(at), outer).take(LOOK_AHEAD).last().unwrap_or(at)
    }

    /// The text of that path.
    pub fn path(&self, at: usize) -> String {
        (self.path_start(at)..=at).map(|it| self.text(it)).collect()
    }
}

/// Whether a value after this token stands alone, and is not the right side of `==` or `+`.
fn is_operand_start(text: &str) -> bool {
    matches!(text, "if" | "elseif" | "=" | "(" | "," | "[" | "{" | "and" | "or" | "return")
}
