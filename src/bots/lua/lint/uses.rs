//! Follows the scopes of a file, to tell what each name in it stands for.

use std::collections::HashMap;

use crate::bots::lua::tokens::{Token, is_name, is_string};

/// How far ahead a statement is read, in tokens, so that no file takes long.
const LOOK_AHEAD: usize = 100;

/// Something that a file does, and that may be a mistake.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Use<'a> {
    Declares(&'a str),
    ReadsGlobal(&'a str),
    /// As in `if DEBUG then`.
    TestsGlobal(&'a str),
    SetsGlobal(&'a str),
    /// Of any table.
    SetsField(&'a str),
    ReadsGameField(&'a str),
    /// As in `game.position()`.
    CallsWithDot(&'a str),
    /// The row or the column of a cell that the host has handed out.
    ChangesCell(&'a str),
    /// As in `game.board[1][1] == "X"`.
    ComparesBoardWithText,
    /// As in `game:wins(row, col)`.
    SplitsCell,
}

/// What a local variable is known to hold.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Game,
    Cell,
    Other,
}

/// A block or a pair of brackets.
#[derive(Default)]
struct Scope<'a> {
    is_table: bool,
    locals: Vec<&'a str>,
}

#[derive(Default)]
struct Reader<'a, 't> {
    tokens: &'t [Token<'a>],
    scopes: Vec<Scope<'a>>,
    /// By name, the innermost last.
    locals: HashMap<&'a str, Vec<Holds>>,
    /// A loop's variables, until its `do`.
    waiting: Vec<(&'a str, Holds)>,
    uses: Vec<(Use<'a>, u32)>,
}

/// Each use with its line, in order.
pub(super) fn uses<'a>(tokens: &[Token<'a>]) -> Vec<(Use<'a>, u32)> {
    let (mut reader, mut at) = (Reader { tokens, ..Reader::default() }, 0);
    reader.open(false);
    while at < tokens.len() {
        at = reader.read(at);
    }
    reader.uses
}

impl<'a> Reader<'a, '_> {
    fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    fn has(&self, at: usize, texts: &[&str]) -> bool {
        (at..).zip(texts).all(|(at, text)| self.text(at) == *text)
    }

    fn note(&mut self, at: usize, what: Use<'a>) {
        self.uses.extend(self.tokens.get(at).map(|token| (what, token.line)));
    }

    fn holds(&self, at: usize) -> Option<Holds> {
        self.locals.get(self.text(at))?.last().copied()
    }

    fn open(&mut self, is_table: bool) {
        self.scopes.push(Scope { is_table, locals: Vec::new() });
    }

    fn close(&mut self) {
        for name in self.scopes.pop().unwrap_or_default().locals {
            self.locals.entry(name).or_default().pop();
        }
    }

    fn declare(&mut self, name: &'a str, holds: Holds) {
        self.scopes.last_mut().into_iter().for_each(|scope| scope.locals.push(name));
        self.locals.entry(name).or_default().push(holds);
        self.uses.push((Use::Declares(name), 0));
    }

    /// Takes in the token at `at` with any that belong to it, and gives the place of the next.
    fn read(&mut self, at: usize) -> usize {
        match self.text(at) {
            "function" => return self.read_function(at),
            "local" if self.text(at + 1) == "function" => {
                self.declare(self.text(at + 2), Holds::Other)
            }
            "local" => {
                let (names, end) = self.names(at + 1);
                let is_cell =
                    names.len() == 1 && self.text(end) == "=" && self.cell_end(end + 1).is_some();
                let holds = if is_cell { Holds::Cell } else { Holds::Other };
                names.into_iter().for_each(|name| self.declare(name, holds));
                return end;
            }
            "for" => {
                let (names, end) = self.names(at + 1);
                let is_over_moves = matches!(self.text(end + 1), "ipairs" | "pairs")
                    && (self.holds(end + 3) == Some(Holds::Game)
                        && self.has(end + 4, &[".", "moves", ")"]));
                let holds = [Holds::Other, if is_over_moves { Holds::Cell } else { Holds::Other }];
                self.waiting.extend(
                    names.into_iter().zip(holds.into_iter().chain([Holds::Other; LOOK_AHEAD])),
                );
                return end;
            }
            "do" => {
                self.open(false);
                std::mem::take(&mut self.waiting)
                    .into_iter()
                    .for_each(|(name, holds)| self.declare(name, holds));
            }
            // `repeat` opens none, since its locals are still known after `until`.
            "then" | "(" | "[" | "{" => self.open(self.text(at) == "{"),
            "end" | "elseif" | ")" | "]" | "}" => self.close(),
            "else" => {
                self.close();
                self.open(false);
            }
            "goto" => return at + 2,
            "::" => return at + 3,
            "." | ":" if is_name(self.text(at + 1)) => {
                if self.is_assigned(at + 1) {
                    self.note(at, Use::SetsField(self.text(at + 1)));
                }
                return at + 2;
            }
            name if is_name(name) => self.read_variable(at),
            _ => {}
        }
        at + 1
    }

    /// The list of names that starts at `at`, and the place after it.
    fn names(&self, mut at: usize) -> (Vec<&'a str>, usize) {
        let mut names = Vec::new();
        while is_name(self.text(at)) {
            names.push(self.text(at));
            // An attribute, such as <const>.
            at += if self.text(at + 1) == "<" { 4 } else { 1 };
            if self.text(at) != "," {
                break;
            }
            at += 1;
        }
        (names, at)
    }

    fn read_function(&mut self, start: usize) -> usize {
        let mut at = start + 1;
        while is_name(self.text(at)) || matches!(self.text(at), "." | ":") {
            at += 1;
        }
        let name = self.text(at - 1);
        match at - start {
            1 => {}
            2 if self.holds(at - 1).is_some() => {}
            2 => self.note(start, Use::SetsGlobal(name)),
            _ => {
                self.read_variable(start + 1);
                self.note(start, Use::SetsField(name));
            }
        }
        self.open(false);
        if at > start + 2 && self.text(at - 2) == ":" {
            self.declare("self", Holds::Other);
        }
        let (parameters, end) = self.names(at + 1);
        let is_global = at - start == 2 && self.holds(at - 1).is_none();
        let is_entry = is_global && name == "move" && parameters.len() == 1;
        for parameter in parameters {
            let is_game = is_entry || parameter == "game";
            self.declare(parameter, if is_game { Holds::Game } else { Holds::Other });
        }
        end + if self.text(end) == "..." { 2 } else { 1 }
    }

    fn read_variable(&mut self, at: usize) {
        let (name, field) = (self.text(at), self.text(at + 2));
        if self.scopes.last().is_some_and(|scope| scope.is_table) && self.text(at + 1) == "=" {
            return self.note(at, Use::SetsField(name));
        }
        if let Some(end) = self.cell_end(at)
            && self.text(end) == "."
            && matches!(self.text(end + 1), "row" | "col")
            && self.is_assigned(end + 1)
        {
            self.note(at, Use::ChangesCell(self.text(end + 1)));
        }
        let is_tested = at > 0 && self.text(at - 1) == "if" && self.text(at + 1) == "then";
        match self.holds(at) {
            None if self.is_assigned(at) => self.note(at, Use::SetsGlobal(name)),
            None if is_tested => self.note(at, Use::TestsGlobal(name)),
            None => self.note(at, Use::ReadsGlobal(name)),
            Some(_) if self.is_assigned(at) => self
                .locals
                .entry(name)
                .or_default()
                .last_mut()
                .into_iter()
                .for_each(|it| *it = Holds::Other),
            Some(Holds::Game) if matches!(self.text(at + 1), "." | ":") => {
                self.note(at, Use::ReadsGameField(field));
                if self.has(at + 1, &[".", field, "("]) && self.text(at + 4) != name {
                    self.note(at, Use::CallsWithDot(field));
                }
                if self.is_compared_with_text(at + 1) {
                    self.note(at, Use::ComparesBoardWithText);
                }
                if self.has(at + 1, &[":", "wins", "("]) && self.ends_with_a_column(at + 4) {
                    self.note(at, Use::SplitsCell);
                }
            }
            Some(_) => {}
        }
    }

    /// Whether `.board[row][col] == "text"` stands at `at`.
    fn is_compared_with_text(&self, at: usize) -> bool {
        let index =
            |at| Some(at).filter(|&at| self.text(at) == "[").and_then(|at| self.index_end(at));
        self.has(at, &[".", "board"])
            && index(at + 2).and_then(index).is_some_and(|end| {
                matches!(self.text(end), "==" | "~=") && is_string(self.text(end + 1))
            })
    }

    /// Whether the arguments from `at` on end as `row, col)` or `cell.row, cell.col)` does.
    fn ends_with_a_column(&self, at: usize) -> bool {
        let end = (at..at + LOOK_AHEAD).find(|&at| matches!(self.text(at), "(" | ")"));
        end.is_some_and(|end| {
            let is_named = matches!(self.text(end - 1), "col" | "column");
            self.text(end) == ")" && (is_named || self.has(at, &["r", ",", "c", ")"]))
        })
    }

    /// If one of the host's cells is named at `at`, the place after it.
    fn cell_end(&self, at: usize) -> Option<usize> {
        match self.holds(at)? {
            Holds::Cell => Some(at + 1),
            Holds::Game if self.has(at + 1, &[".", "last"]) => Some(at + 3),
            Holds::Game if self.has(at + 1, &[".", "moves", "["]) => self.index_end(at + 3),
            _ => None,
        }
    }

    /// The place after the `]` that closes the `[` at `at`.
    fn index_end(&self, at: usize) -> Option<usize> {
        let mut depth = 0;
        (at + 1..at + LOOK_AHEAD).find(|&after| {
            depth +=
                i32::from(self.text(after - 1) == "[") - i32::from(self.text(after - 1) == "]");
            depth == 0
        })
    }

    /// Whether the name at `at` ends a target of an assignment, as `a` does in `a, b.c[1] = 1, 2`.
    fn is_assigned(&self, at: usize) -> bool {
        let mut next = at + 1;
        while next < at + LOOK_AHEAD {
            next = match self.text(next) {
                "=" => return self.scopes.last().is_none_or(|scope| !scope.is_table),
                "," => next + 2,
                "." if next > at + 1 => next + 2,
                "[" if next > at + 1 => self.index_end(next).unwrap_or(usize::MAX),
                _ => break,
            };
        }
        false
    }
}
