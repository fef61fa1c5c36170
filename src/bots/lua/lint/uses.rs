//! Lists what a file does that may be a mistake.

use std::collections::HashMap;

use crate::bots::lua::code::{Code, LOOK_AHEAD, Role};
use crate::bots::lua::hints;
use crate::bots::lua::tokens::is_string;

/// Something that a file does, and that may be a mistake.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Use<'a> {
    Declares(&'a str),
    ReadsGlobal(&'a str),
    /// As in `if DEBUG then`.
    TestsGlobal(&'a str),
    /// As in `love and love.math`, for a local too.
    AllowsNil(&'a str),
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
    /// A `position:play` in a loop over the moves to choose from, with no `undo`.
    LacksUndo,
}

/// What a local variable is known to hold.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Game,
    Cell,
}

struct Reader<'a, 'c> {
    code: &'c Code<'a>,
    /// By declaration.
    locals: HashMap<usize, Holds>,
    uses: Vec<(Use<'a>, usize)>,
}

/// Each use with its token, in order.
pub(super) fn uses<'a>(code: &Code<'a>) -> Vec<(Use<'a>, usize)> {
    // A name proves nothing: a ported program often has a `game` of its own.
    let given = match code.entry().map(|it| code.own_parameters(it)) {
        Some(&[only]) => code.holders(only),
        Some(&[first, ..]) if code.text(first) == "game" => code.holders(first),
        _ => Vec::new(),
    };
    let locals = given.into_iter().map(|it| (it, Holds::Game)).collect();
    let mut reader = Reader { code, locals, uses: Vec::new() };
    (0..code.tokens.len()).for_each(|at| reader.read(at));
    let plays = code.named("play").filter(|&at| code.has(at.wrapping_sub(1), &[":", "play", "("]));
    let lacks_undo = plays.take(super::MAX_SUSPECTS).find(|&at| hints::lacks_undo(code, at));
    reader.uses.extend(lacks_undo.map(|at| (Use::LacksUndo, at)));
    reader.uses
}

impl<'a> Reader<'a, '_> {
    fn holds(&self, at: usize) -> Option<Holds> {
        let Role::Local(declaration) = self.code.role(at) else { return None };
        self.locals.get(&declaration).copied()
    }

    fn read(&mut self, at: usize) {
        let (code, name) = (self.code, self.code.text(at));
        let role = code.role(at);
        if matches!(role, Role::Global | Role::Local(_)) && code.is_tested(at) {
            self.uses.push((Use::AllowsNil(name), at));
        }
        let what = match role {
            Role::Declaration => {
                self.locals.extend(self.is_declared_as_cell(at).then_some((at, Holds::Cell)));
                Use::Declares(name)
            }
            Role::Key => Use::SetsField(name),
            Role::Field if code.is_assigned(at) => Use::SetsField(name),
            // Setting `_ENV` changes what every name after it means.
            Role::Global if code.is_assigned(at) && name != "_ENV" => Use::SetsGlobal(name),
            Role::Global if code.has(at.wrapping_sub(1), &["if", name, "then"]) => {
                Use::TestsGlobal(name)
            }
            Role::Global => Use::ReadsGlobal(name),
            Role::Local(declaration) if code.is_assigned(at) => {
                self.locals.remove(&declaration);
                return;
            }
            Role::Local(_) => return self.read_local(at),
            Role::Field | Role::InEnvironment | Role::Other => return,
        };
        self.uses.push((what, at));
    }

    /// Whether `at` is the `cell` of `local cell = game.last` or `for _, cell in ipairs(game.moves)`.
    fn is_declared_as_cell(&self, at: usize) -> bool {
        let code = self.code;
        let is_copy =
            code.has(at.wrapping_sub(1), &["local", code.text(at), "="]) && self.is_cell(at + 2);
        let is_over_moves = code.text(at.wrapping_sub(3)) == "for"
            && matches!(code.text(at + 2), "ipairs" | "pairs")
            && self.holds(at + 4) == Some(Holds::Game)
            && code.has(at + 5, &[".", "moves", ")"]);
        is_copy || is_over_moves
    }

    fn read_local(&mut self, at: usize) {
        let (code, field) = (self.code, self.code.text(at + 2));
        if let Some(end) = self.cell_end(at)
            && code.text(end) == "."
            && matches!(code.text(end + 1), "row" | "col")
            && code.is_assigned(end + 1)
        {
            self.uses.push((Use::ChangesCell(code.text(end + 1)), at));
        }
        if self.holds(at) != Some(Holds::Game) || !matches!(code.text(at + 1), "." | ":") {
            return;
        }
        let is_dot_call =
            code.has(at + 1, &[".", field, "("]) && code.text(at + 4) != code.text(at);
        let splits_cell = code.has(at + 1, &[":", "wins", "("]) && self.ends_with_a_column(at + 4);
        let found = [
            Some(Use::ReadsGameField(field)),
            is_dot_call.then_some(Use::CallsWithDot(field)),
            self.is_compared_with_text(at + 1).then_some(Use::ComparesBoardWithText),
            splits_cell.then_some(Use::SplitsCell),
        ];
        self.uses.extend(found.into_iter().flatten().map(|what| (what, at)));
    }

    /// Whether `.board[row][col] == "text"` stands at `at`.
    fn is_compared_with_text(&self, at: usize) -> bool {
        let code = self.code;
        let index = |at| (code.text(at) == "[").then(|| code.after_brackets(at));
        code.has(at, &[".", "board"])
            && index(at + 2).and_then(index).is_some_and(|end| {
                matches!(code.text(end), "==" | "~=") && is_string(code.text(end + 1))
            })
    }

    /// Whether the arguments from `at` on end as `row, col)` or `cell.row, cell.col)` does.
    fn ends_with_a_column(&self, at: usize) -> bool {
        let code = self.code;
        let end = (at..at + LOOK_AHEAD).find(|&at| matches!(code.text(at), "(" | ")"));
        end.is_some_and(|end| {
            let is_named = matches!(code.text(end - 1), "col" | "column");
            let has_cell = self.is_cell(at) || code.value_of(at).is_some_and(|it| self.is_cell(it));
            code.text(end) == ")" && !has_cell && (is_named || code.has(at, &["r", ",", "c", ")"]))
        })
    }

    /// Whether the whole value that starts at `at` is one of the host's cells.
    fn is_cell(&self, at: usize) -> bool {
        self.cell_end(at).is_some_and(|end| self.code.ends_value(end - 1))
    }

    /// If one of the host's cells is named at `at`, the place after it.
    fn cell_end(&self, at: usize) -> Option<usize> {
        let code = self.code;
        match self.holds(at)? {
            Holds::Cell => Some(at + 1),
            Holds::Game if code.has(at + 1, &[".", "last"]) => Some(at + 3),
            Holds::Game if code.has(at + 1, &[".", "moves", "["]) => {
                Some(code.after_brackets(at + 3))
            }
            Holds::Game => None,
        }
    }
}
